/* The Packer type, which converts simple text such as "8886" or "3s 3h" to cards. It
 * gives up on any other text, which is left to the full parser in _text/. */
#pragma once

#include "counts.h"

typedef struct {
    Object base;
    Counts weights[128]; /* the card that each ASCII character stands for */
    uint8_t flags[128];
    PyObject *forms; /* a tuple of private dicts, from a word like "3s" to its bit */
} Packer;

/* Cards with suits. Each card is one of the four bits in the digit of its rank. */
typedef struct {
    uint64_t first, second; /* `second` has the cards that are held twice */
} CardBits;

/* Adds a card, or returns false if the deck has no more copies of it. */
static inline bool add_card(CardBits *cards, uint64_t bit, Counts deck)
{
    if (cards->first & bit) {
        if (cards->second & bit || !has_two_copies(deck))
            return false;
        cards->second |= bit;
    }
    cards->first |= bit;
    return true;
}

/* Adds up the four bits of each digit: 0xB01 gives 0x301. */
static inline Counts counts_of_bits(uint64_t bits)
{
    uint64_t pairs = bits - (bits >> 1 & 5 * ONES);
    return (pairs & 3 * ONES) + (pairs >> 2 & 3 * ONES);
}

static inline Counts counts_of_copies(CardBits cards)
{
    return counts_of_bits(cards.first) + counts_of_bits(cards.second);
}

/* Reads text without suits. Returns 0 if it gives up, and never sets an exception. */
Counts packer_pack(const Packer *packer, PyObject *text, Counts deck);
/* Reads text with suits. `cards` is empty if it gives up. False means an exception. */
bool packer_pack_suited(const Packer *packer, PyObject *text, Counts deck,
                        CardBits *cards);

extern PyType_Spec packer_spec;
