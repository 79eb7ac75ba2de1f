#include "shuffle.h"
#include "state.h"

#define WORDS 32

/* A large number, with its most significant word first. */
typedef struct {
    uint32_t words[WORDS];
    int first; /* the words before this one are zero */
} Number;

/* Divides in place, and returns the remainder. */
static uint32_t divide(Number *number, uint32_t divisor)
{
    uint64_t rest = 0;
    while (number->first < WORDS && !number->words[number->first])
        number->first++;
    for (int i = number->first; i < WORDS; i++) {
        rest = rest << 32 | number->words[i];
        number->words[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint32_t)rest;
}

/* A Fisher-Yates shuffle, whose random choices are the digits of `number` in a mixed
 * radix. To save time, each long division extracts as many digits as fit in a word. */
static void shuffle(uint8_t *ranks, uint32_t count, Number *number)
{
    while (count > 1) {
        uint32_t product = 1, end = count;
        for (; end > 1 && (uint64_t)product * end <= UINT32_MAX; end--)
            product *= end;
        for (uint32_t digits = divide(number, product); count > end;
             digits /= count--) {
            uint8_t *chosen = &ranks[digits % count], rank = *chosen;
            *chosen = ranks[count - 1];
            ranks[count - 1] = rank;
        }
    }
}

int shuffle_cards(Counts cards, const uint8_t *bytes, int length,
                  uint8_t ranks[MAX_SIZE])
{
    Number number = {{0}, 0};
    for (int at = 4 * WORDS - length; at < 4 * WORDS; at++)
        number.words[at / 4] = number.words[at / 4] << 8 | *bytes++;
    int count = 0;
    for (int rank = 0; rank < RANKS; rank++)
        for (int n = count_of(cards, rank); n; n--)
            ranks[count++] = (uint8_t)rank;
    shuffle(ranks, (uint32_t)count, &number);
    return count;
}

PyObject *deal_hands(PyObject *Py_UNUSED(module), PyObject *const *args,
                     Py_ssize_t count)
{
    Counts cards, hands[MAX_HANDS] = {0};
    if (!require_arguments("deal_hands", count, 3) ||
        !convert_counts(args[0], &cards) || !require_tuple(args[1]) ||
        !require(PyTuple_GET_SIZE(args[1]) <= MAX_HANDS, "too many hands") ||
        !require(PyBytes_Check(args[2]) && PyBytes_GET_SIZE(args[2]) <= 4 * WORDS,
                 "not a number of up to 128 bytes"))
        return NULL;
    uint8_t ranks[MAX_SIZE];
    int left = shuffle_cards(cards, (const uint8_t *)PyBytes_AS_STRING(args[2]),
                             (int)PyBytes_GET_SIZE(args[2]), ranks);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(args[1]); i++) {
        long size;
        if (!convert_long(PyTuple_GET_ITEM(args[1], i), &size) ||
            !require(size >= 0 && size <= left, "too few cards"))
            return NULL;
        while (size--)
            hands[i] += cards_of(ranks[--left], 1);
    }
    return tuple_of_counts(hands, PyTuple_GET_SIZE(args[1]));
}
