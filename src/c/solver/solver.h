/* What the Solver type and its three searches share. */
#ifndef DOUDIZHU_SOLVER_H
#define DOUDIZHU_SOLVER_H

#include "../dfpn/dfpn.h"
#include "canonical.h"

typedef struct {
    PyObject_HEAD
    PyObject *table, *check;
    Tables tables; /* borrowed from `table` */
    uint32_t forbidden;
    void *user; /* set during a call, to turn away a second one */
    unsigned long long nodes;
    unsigned cuts;    /* those that are on */
    char is_portable; /* whether to do without vector code */
    Dfpn *dfpn;       /* or NULL. If there is one, it has all the memory. */
    PyObject *net;    /* the bytes that it borrows */
    int threads;
    size_t max_bytes;
    Memo results, profiles, names;
    uint64_t name_count;
    Search search;
} Solver;

/* What is worth knowing about one hand, whatever the others hold. */

typedef struct {
    unsigned links; /* bit r: ranks r and r + 1 are in a body that the hand holds */
    int plays;      /* about how many moves it takes; this only orders moves */
} Profile;

Profile profile_of(Solver *solver, Counts hand);

/* Whether a state has wild cards, or a bomb of them to beat. */
static inline bool is_beyond_the_table(const WildTable *wild, const State *state)
{
    Counts held = state->hands[0] | state->hands[1] | state->hands[2];
    return wild && (held & wild->wild || state->last >= MAX_GROUPS);
}

/* These say whether hand 0 wins. Only the second takes a state that is beyond the
 * table. If `winning` is given and the mover wins, it is set to the
 * move, with no entry for the pass. The answers mean nothing once the status is not
 * RUNNING. */
bool landlord_wins(Solver *solver, State state, const Entry **winning);
bool landlord_wins_wild(Solver *solver, State state, Play *winning);

/* Remembers a result. A full memo keeps those that took the most nodes to find. */
static inline void remember(Solver *solver, Key key, bool wins,
                            unsigned long long nodes_before)
{
    uint64_t effort = 0;
    for (unsigned long long nodes = solver->nodes - nodes_before; nodes; nodes >>= 1)
        effort++;
    memo_put(&solver->results, &solver->search, key, effort << 1 | wins);
}

#endif
