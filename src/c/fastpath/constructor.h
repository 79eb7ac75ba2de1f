/* A C replacement for a Python function that only fills the slots of a new object. */
#pragma once

#include "fastpath.h"

PyObject *fast_constructor(PyObject *module, PyObject *args);
