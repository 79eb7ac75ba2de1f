/* The data that all threads of one df-pn search share. */
#pragma once

#include "dominance.h"
#include "net.h"

#define BUSY_FLAGS 4096

typedef struct {
    Problem problem;
    const Net *net;
    const Kernels *kernels;
    TransTable tt;
    DominanceTable dominance;
    uint64_t stored; /* the number of entries in `tt` */
    Flag should_stop;
    char padding[CACHE_LINE];
    Flag busy[BUSY_FLAGS]; /* by a hash of a key: a thread is searching that node */
} Dfpn;
