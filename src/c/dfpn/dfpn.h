/* The prover: who wins, for two or three hands from one deck, up to a whole deal.
 *
 * It is a depth-first proof-number search (explore.c). For each node it keeps how much
 * more effort each side's proof seems to need, and it works where that is least.
 *
 *   parts.h, node.h   hands and positions, as numbers
 *   branches.c        the moves that are worth trying
 *   swaps.c           which of them are needless
 *   sure.h            wins that need no search: runs.c, team.c and waiting.c
 *   guide.h           first guesses at the efforts: clues.c and network.c
 *   proofs.h          what has been found
 *   dominance.h       what follows from that for other cards of the landlord's
 *   prover.c          memory and threads
 *
 * Efforts and guesses only choose where to look. A node is proved only by its branches,
 * or by a cut whose reason stands beside it.
 */
#ifndef DOUDIZHU_PROVER_H
#define DOUDIZHU_PROVER_H

#include "../base/threads.h"
#include "dominance.h"
#include "net.h"

typedef enum { NEEDED, UNLIKELY, NEEDLESS } Need;

/* `left` is what the play leaves of the mover's hand. */
Need need_for(const Problem *problem, const Node *node, const SeatMove *move,
              const SubHand *left);

typedef struct {
    Node node;
    const SeatMove *move; /* that leads to it; NULL for the pass */
    uint64_t key;
    ProofNumbers numbers;
    float work; /* nodes that have been opened under it */
    bool is_unlikely, has_numbers;
    uint16_t visits;
} Child;

typedef struct Dfpn Dfpn;

#define MAX_DEPTH (SEATS * SEATS * MAX_HAND_SIZE)

/* One thread's share of a search. */
typedef struct {
    Dfpn *dfpn;
    Search *search;  /* NULL except in the calling thread */
    Thread *thread;  /* NULL in the calling thread */
    Child *children; /* a stack: each node pushes its own, and pops them when done */
    size_t count, capacity;
    uint64_t nodes, stored;         /* how many it has opened, and added to the table */
    uint64_t max_nodes, max_stored; /* past either, all threads stop */
    bool is_out_of_memory;
    int depth, unwind_to; /* nodes deeper than `unwind_to` are to be left at once */
    uint64_t path[MAX_DEPTH];
    Child root;
    const SeatMove *winning;  /* at the root */
    char padding[CACHE_LINE]; /* from the next thread's */
} Worker;

#define BUSY_FLAGS 4096

struct Dfpn {
    Problem problem;
    const Net *net;
    ForwardPass *forward;
    TransTable tt;
    DominanceTable dominance;
    uint64_t stored; /* entries in `tt` */
    Flag should_stop;
    char padding[CACHE_LINE];
    Flag busy[BUSY_FLAGS]; /* by a hash of the key: some thread is under this node */
};

/* Pushes a node's branches, leaving out those that surely lose. If the node is decided
 * without them, it pushes none and returns the side that wins. At the root, a win for
 * the mover comes with its move, in `winning`. Only a new node is tried for a win by
 * waiting, as a second try would fail like the first. */
int push_children(Worker *worker, const Node *node, bool is_new);

/* Searches until the root is proved or the threads are told to stop. */
void worker_search(Worker *worker);

/* Returns the memory that the prover needs beside its table, or 0 for a state that it
 * cannot take. The state must have no wild cards. */
size_t dfpn_bytes(const MoveTable *table, const State *state);
/* NULL means that the search has stopped. */
Dfpn *dfpn_new(Search *search, const State *state, const Net *net, bool is_portable,
               unsigned cuts, size_t max_bytes);
void dfpn_free(Dfpn *dfpn);
/* Grows the table if it is half full, and says how many entries it takes until then. */
uint64_t dfpn_make_room(Dfpn *dfpn, Search *search);
/* Whether the hands are parts of those that it was made for. */
bool dfpn_covers(const Dfpn *dfpn, const State *state);
/* Does as `landlord_wins`, and adds to `nodes`. */
bool dfpn_solve(Dfpn *dfpn, Search *search, const State *state, int threads,
                const Entry **winning, unsigned long long *nodes);

#endif
