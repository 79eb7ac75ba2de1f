/* The Solver type, which finds who wins with best play and keeps its results between
 * calls. It uses df-pn if use_dfpn accepted the position, or else the endgame
 * search. */
#pragma once

#include "../dfpn/dfpn.h"
#include "endgame.h"

typedef struct {
    Object base;
    Flag in_use;
    int vector_path; /* an index into VECTOR_PATHS; tests and benchmarks change it */
    Dfpn *dfpn;      /* may be NULL; otherwise it may use all of max_bytes */
    PyObject *net;   /* the bytes from which `dfpn` borrows its weights */
    int threads;
    Py_ssize_t max_bytes;
    Endgame endgame; /* `dfpn` also uses its search, cuts and node count */
} Solver;

extern PyType_Spec solver_spec;
