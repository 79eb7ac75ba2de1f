/* The fast paths of classify and legal_moves. */
#pragma once

#include "fastpath.h"

PyObject *fast_classify(PyObject *module, PyObject *args);
PyObject *fast_legal_moves(PyObject *module, PyObject *args);
