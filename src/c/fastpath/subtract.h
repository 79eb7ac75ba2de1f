/* The fast path of `hand - move`, for a hand from one deck. */
#pragma once

#include "fastpath.h"

PyObject *fast_subtract(PyObject *module, PyObject *args);
