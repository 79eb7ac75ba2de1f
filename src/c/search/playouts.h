/* Playing games to the end with uniformly random moves. */
#pragma once

#include "search.h"

PyObject *playouts(PyObject *module, PyObject *args);
