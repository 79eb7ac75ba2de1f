/* One thread of the proof-number search.
 *
 * The side to move needs only one winning child, so its proof number is the minimum of
 * the children's. The other side must win them all, so its number is their sum. The
 * search enters the mover's easiest child. It stays there until a number passes a
 * limit, which means that another child, here or higher up, now looks clearly easier.
 */
#pragma once

#include "../base/threads.h"
#include "children.h"

#define MAX_DEPTH (SEATS * SEATS * MAX_HAND_SIZE)

typedef struct {
    Dfpn *dfpn;
    Search *search; /* only the calling thread's worker has this */
    Thread *thread; /* only the other workers have this */
    ChildStack stack;
    QuickWinCache cache;
    uint64_t nodes, stored;         /* nodes expanded, and entries added to the table */
    uint64_t max_nodes, max_stored; /* if it passes either, all threads stop */
    int depth, unwind_to;     /* nodes deeper than `unwind_to` must return at once */
    uint64_t path[MAX_DEPTH]; /* the key at each depth */
    Child root;
    const SeatMove *winning;  /* at the root */
    char padding[CACHE_LINE]; /* keeps workers out of each other's cache lines */
} Worker;

/* Searches until the root is proved or the threads are told to stop. It is a Task. */
void worker_search(void *worker);
