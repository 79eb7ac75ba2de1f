#include "worker.h"

#define NO_LIMIT (4 * MAX_NUMBER) /* greater than any proof number */
#define NODES_PER_POLL 64

/* The search leaves a child when its proof number exceeds that of the next best child
 * by this ratio, plus the margin. If the mover seems to be losing, every child must be
 * searched anyway, so there is little reason to switch. */
#define SWITCH_RATIO 1.5f
#define LOSING_SWITCH_RATIO 500.0f
#define SWITCH_MARGIN 15
/* A child's proof number is multiplied by this while another thread is searching it. So
 * threads spread out where the mover is losing, and mostly stay together where one
 * winning child is enough. */
#define BUSY_PENALTY 1.3f
#define LOSING_BUSY_PENALTY 100.0f
#define STALE_AFTER 50 /* after this many nodes, look up a node's children again */

static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline bool is_losing(ProofNumbers numbers, int side)
{
    return numbers.of[side] > numbers.of[!side];
}

/* The numbers of a node that `side` has won. The winner's is 0, and the other one holds
 * the size of the proof. */
static inline ProofNumbers proof_for(int side, float size)
{
    ProofNumbers numbers;
    numbers.of[side] = 0;
    numbers.of[!side] = min_float(size, MAX_NUMBER);
    return numbers;
}

static inline void look_up(const Dfpn *dfpn, Child *child)
{
    uint32_t value = tt_probe(&dfpn->tt, child->key);
    if (value) {
        child->numbers = numbers_in(value);
        child->work = work_in(value);
        child->has_numbers = true;
        if (is_proved(child->numbers))
            return;
    }
    int winner =
        dominance_probe(&dfpn->dominance, &dfpn->problem, &child->node, child->key);
    if (winner != NO_SIDE) {
        child->numbers = proof_for(winner, 1);
        child->has_numbers = true;
    }
}

static inline void store(Worker *worker, const Child *child)
{
    TransTable *tt = &worker->dfpn->tt;
    worker->stored += tt_store(tt, child->key, child->numbers, child->work);
}

/* The top 12 bits of a key's hash choose its flag. */
static inline Flag *busy_flag(Dfpn *dfpn, uint64_t key)
{
    return &dfpn->busy[key * GOLDEN_RATIO >> 52];
}

/* Checks whether to stop, and whether another thread has proved an ancestor. */
NOT_INLINED static void poll_for_stop(Worker *worker)
{
    Dfpn *dfpn = worker->dfpn;
    if (worker->stack.is_out_of_memory || worker->stored > worker->max_stored ||
        worker->nodes > worker->max_nodes ||
        (worker->search && !search_add_work(worker->search, 1500 * NODES_PER_POLL)))
        try_set_flag(&dfpn->should_stop);
    if (is_flag_set(&dfpn->should_stop))
        worker->unwind_to = -1; /* leave the whole search */
    if (!dfpn->tt.is_shared)
        return;
    for (int depth = 1; depth < worker->depth && depth <= worker->unwind_to; depth++) {
        uint32_t value = tt_probe(&dfpn->tt, worker->path[depth]);
        if (value && is_proved(numbers_in(value)))
            worker->unwind_to = depth - 1;
    }
}

typedef struct {
    ProofNumbers numbers;
    Child *best;
    float runner_up; /* the mover's proof number for the second best child */
} Summary;

/* Computes a node's proof numbers from its children, and picks the child to search
 * next. A child that swaps.h marks as unlikely is ignored until all the others have
 * lost. */
static inline Summary summarize(Worker *worker, size_t first, int side,
                                float busy_penalty)
{
    Dfpn *dfpn = worker->dfpn;
    Child *start = worker->stack.items + first;
    Child *end = worker->stack.items + worker->stack.count;
    float size = 1;
    for (Child *child = start; child < end; child++) {
        if (!child->has_numbers)
            continue;
        if (child->numbers.of[side] == 0)
            return (Summary){proof_for(side, 1 + child->numbers.of[!side]), child, 0};
        if (child->numbers.of[!side] == 0)
            size += child->numbers.of[side];
    }
    for (int unlikely = 0; unlikely < 2; unlikely++) {
        float least = NO_LIMIT, second = NO_LIMIT, sum = 0, easiest = MAX_NUMBER;
        Child *best = NULL;
        /* A separate loop lets the processor work on several estimates at once. */
        for (Child *child = start; child < end; child++)
            if (child->is_unlikely == unlikely && !child->has_numbers)
                child->numbers = estimate_proof_numbers(dfpn->net, dfpn->kernels,
                                                        &dfpn->problem, &child->node);
        for (Child *child = start; child < end; child++) {
            if (child->is_unlikely != unlikely)
                continue;
            if (!child->has_numbers) {
                child->has_numbers = true;
                store(worker, child);
            }
            if (child->numbers.of[!side] == 0)
                continue;
            float number = child->numbers.of[side];
            sum += child->numbers.of[!side];
            easiest = min_float(easiest, number);
            if (dfpn->tt.is_shared && is_flag_set(busy_flag(dfpn, child->key)))
                number = min_float(number * busy_penalty, MAX_NUMBER);
            second = min_float(second, max_float(least, number));
            if (number < least) {
                least = number;
                best = child;
            }
        }
        if (best) {
            Summary found = {.best = best, .runner_up = second};
            found.numbers.of[side] = easiest;
            found.numbers.of[!side] = min_float(sum, MAX_NUMBER);
            return found;
        }
    }
    return (Summary){proof_for(!side, size), NULL, 0};
}

static void search_node(Worker *worker, Child *here, ProofNumbers limits);

static inline void visit(Worker *worker, const Summary *found, int side,
                         ProofNumbers limits)
{
    Dfpn *dfpn = worker->dfpn;
    size_t place = (size_t)(found->best - worker->stack.items);
    Child child = *found->best; /* a copy, as the stack may move */
    float ratio = is_losing(found->numbers, side) ? LOSING_SWITCH_RATIO : SWITCH_RATIO;
    /* This thread may have skipped the easiest child because another thread is busy
     * with it. Then raise the limit to fit the chosen child. */
    if (child.numbers.of[side] > found->numbers.of[side])
        limits.of[side] = max_float(limits.of[side], ratio * child.numbers.of[side]);
    limits.of[side] =
        min_float(limits.of[side], ratio * found->runner_up + SWITCH_MARGIN);
    if (limits.of[!side] < NO_LIMIT)
        limits.of[!side] -= found->numbers.of[!side] - child.numbers.of[!side];
    /* A small table forgets entries, which could make the search loop forever. So a
     * child's limits exceed its numbers by a step that doubles with each visit. */
    float min_step =
        child.visits < 64 ? (float)(UINT64_C(1) << child.visits) : NO_LIMIT;
    child.visits++;
    for (int i = 0; i < 2; i++) {
        float least = child.numbers.of[i] + min_step;
        limits.of[i] = min_float(max_float(limits.of[i], least), NO_LIMIT);
    }
    Flag *mark = dfpn->tt.is_shared ? busy_flag(dfpn, child.key) : NULL;
    bool is_marked = mark && try_set_flag(mark);
    worker->depth++;
    search_node(worker, &child, limits);
    worker->depth--;
    if (is_marked)
        clear_flag(mark);
    worker->stack.items[place] = child;
}

/* Expands a node, and searches it until it is proved or a number reaches its limit. */
static void search_node(Worker *worker, Child *here, ProofNumbers limits)
{
    Dfpn *dfpn = worker->dfpn;
    size_t first = worker->stack.count;
    uint64_t nodes_before = worker->nodes++;
    int side = side_of(here->node.turn), depth = worker->depth;
    worker->path[depth] = here->key;
    int winner = push_children(dfpn, &worker->stack, &worker->cache, &here->node,
                               here->work == 0, depth ? NULL : &worker->winning);
    if (worker->nodes % NODES_PER_POLL == 0 || worker->stack.is_out_of_memory)
        poll_for_stop(worker);
    if (worker->stack.is_out_of_memory) {
        worker->stack.count = first; /* the parent must not see unfinished children */
        return;
    }
    if (winner != NO_SIDE)
        here->numbers = proof_for(winner, 1);
    for (size_t i = first; i < worker->stack.count; i++) {
        Child *child = &worker->stack.items[i];
        child->work = 0;
        child->visits = 0;
        child->has_numbers = false;
        look_up(dfpn, child);
    }
    while (winner == NO_SIDE) {
        float busy_penalty =
            is_losing(here->numbers, side) ? LOSING_BUSY_PENALTY : BUSY_PENALTY;
        Summary found = summarize(worker, first, side, busy_penalty);
        here->numbers = found.numbers;
        if (!depth && found.numbers.of[side] == 0)
            worker->winning = found.best->move;
        if (is_proved(found.numbers) || depth > worker->unwind_to ||
            found.numbers.of[0] >= limits.of[0] || found.numbers.of[1] >= limits.of[1])
            break;
        uint64_t nodes = worker->nodes;
        visit(worker, &found, side, limits);
        bool was_proved_elsewhere = depth == worker->unwind_to;
        if (was_proved_elsewhere)
            worker->unwind_to = MAX_DEPTH;
        /* The other children may have been searched through other paths by now. */
        if (was_proved_elsewhere || worker->nodes - nodes > STALE_AFTER)
            for (size_t i = first; i < worker->stack.count; i++)
                if (!worker->stack.items[i].has_numbers ||
                    !is_proved(worker->stack.items[i].numbers))
                    look_up(dfpn, &worker->stack.items[i]);
    }
    worker->stack.count = first;
    here->work =
        min_float(here->work + (float)(worker->nodes - nodes_before), MAX_NUMBER);
    store(worker, here);
    if (is_proved(here->numbers) && dfpn->problem.cuts & CUT_DOMINANCE)
        dominance_store(&dfpn->dominance, &dfpn->problem, &here->node, here->key,
                        here->numbers.of[PEASANT_SIDE] == 0);
}

void worker_search(void *argument)
{
    Worker *worker = argument;
    worker->unwind_to = MAX_DEPTH; /* there is no depth to return to */
    search_node(worker, &worker->root, (ProofNumbers){{NO_LIMIT, NO_LIMIT}});
    try_set_flag(&worker->dfpn->should_stop);
}
