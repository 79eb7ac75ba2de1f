/* Dealing some cards out by a number, as _cards/shuffling.py specifies. */
#include "core.h"

PyObject *tuple_of_counts(const Counts *counts, Py_ssize_t count)
{
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *number = PyLong_FromUnsignedLongLong(counts[i]);
        if (number)
            PyTuple_SET_ITEM(tuple, i, number);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* A large number, with its most significant word first. */
typedef struct {
    uint32_t words[32];
    int first; /* those before it are zero */
} Number;

#define WORDS ((int)(sizeof((Number *)0)->words / sizeof(uint32_t)))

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

/* Takes as many digits as fit in a word from each long division. */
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

PyObject *deal_hands(PyObject *module, PyObject *const *args, Py_ssize_t count)
{
    (void)module;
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
        long size = PyLong_AsLong(PyTuple_GET_ITEM(args[1], i));
        if ((size == -1 && PyErr_Occurred()) ||
            !require(size >= 0 && size <= left, "too few cards"))
            return NULL;
        while (size--)
            hands[i] += (Counts)1 << 4 * ranks[--left];
    }
    return tuple_of_counts(hands, PyTuple_GET_SIZE(args[1]));
}
