/* Splitting a hand into as few moves as possible, by iterative deepening. */
#pragma once

#include "search.h"

PyObject *fewest_moves(PyObject *module, PyObject *args);
PyObject *plan_lengths(PyObject *module, PyObject *args);
