/* The fast paths of Position.legal_moves and Position.play. */
#pragma once

#include "fastpath.h"

PyObject *fast_position_moves(PyObject *module, PyObject *args);
PyObject *fast_position_play(PyObject *module, PyObject *args);
