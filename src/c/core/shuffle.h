/* Shuffling and dealing by a large number, as _cards/shuffle.py specifies. */
#pragma once

#include "counts.h"

/* Writes the rank of each card, in shuffled order, and returns the number of cards.
 * `bytes` is a big-endian number of at most 128 bytes. */
int shuffle_cards(Counts cards, const uint8_t *bytes, int length,
                  uint8_t ranks[MAX_SIZE]);
PyObject *deal_hands(PyObject *module, PyObject *const *args, Py_ssize_t count);
