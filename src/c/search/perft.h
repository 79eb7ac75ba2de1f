/* Perft: counting the sequences of moves of a given length, to test move generation. */
#pragma once

#include "search.h"

PyObject *perft(PyObject *module, PyObject *args);
