/* Depth-first proof-number search.
 *
 * The mover's side needs only one branch, so its effort is the least of theirs. The
 * other side needs all of them, so its effort is their sum. The search goes down the
 * mover's easiest branch, and stays there until an effort passes a limit, which says
 * that some other branch, here or above, now looks clearly easier.
 */
#include "dfpn.h"

#define ENDLESS (4 * VAST) /* a limit that is never reached */
#define NODES_PER_LOOK 64

/* A branch is left when it looks so many times as hard as the next, and the slack more.
 * If the mover is losing, all its branches will be needed, so there is little to
 * choose. */
#define PATIENCE 1.5f
#define LOSERS_PATIENCE 500.0f
#define SLACK 15
/* A branch looks so many times as hard while another thread is under it. So threads
 * part where the mover is losing, and mostly stay together where one good branch will
 * do. */
#define SHUNNING 1.3f
#define LOSERS_SHUNNING 100.0f
#define STALE_AFTER 50 /* nodes; then a node's branches are looked up again */

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline bool is_losing(Efforts efforts, int side)
{
    return efforts.of[side] > efforts.of[!side];
}

static inline Efforts proof_for(int side, float size)
{
    Efforts efforts;
    efforts.of[side] = 0;
    efforts.of[!side] = lesser(size, VAST);
    return efforts;
}

static inline void recall(const Prover *prover, Branch *branch)
{
    uint32_t value = proofs_get(&prover->proofs, branch->key);
    if (value) {
        branch->efforts = efforts_in(value);
        branch->work = work_in(value);
        branch->is_guessed = true;
        if (is_proved(branch->efforts))
            return;
    }
    int winner = winner_by_precedent(&prover->precedents, &prover->setting,
                                     &branch->node, branch->key);
    if (winner != NO_SIDE) {
        branch->efforts = proof_for(winner, 1);
        branch->is_guessed = true;
    }
}

static inline void store(Explorer *explorer, const Branch *branch)
{
    Proofs *proofs = &explorer->prover->proofs;
    explorer->stored += proofs_put(proofs, branch->key, branch->efforts, branch->work);
}

static inline Flag *busy_mark(Prover *prover, uint64_t key)
{
    return &prover->busy[key * GOLDEN >> 52];
}

/* Sees whether to stop, and whether another thread has proved a node above this one. */
NOT_INLINED static void look_around(Explorer *explorer)
{
    Prover *prover = explorer->prover;
    if (explorer->is_out_of_memory || explorer->stored > explorer->most_stored ||
        explorer->nodes > explorer->most_nodes ||
        (explorer->search && !search_spend(explorer->search, 1500 * NODES_PER_LOOK)))
        raise_flag(&prover->should_stop);
    if (is_raised(&prover->should_stop))
        explorer->retreat = -1;
    if (!prover->proofs.is_shared)
        return;
    for (int depth = 1; depth < explorer->depth && depth <= explorer->retreat;
         depth++) {
        uint32_t value = proofs_get(&prover->proofs, explorer->path[depth]);
        if (value && is_proved(efforts_in(value)))
            explorer->retreat = depth - 1;
    }
}

typedef struct {
    Efforts efforts;
    Branch *best;
    float runner_up; /* the mover's effort on its next best branch */
} Survey;

/* Unlikely branches are left alone until all the others have lost. */
static inline Survey survey(Explorer *explorer, size_t first, int side, float shunning)
{
    Prover *prover = explorer->prover;
    Branch *start = explorer->branches + first;
    Branch *end = explorer->branches + explorer->count;
    float size = 1;
    for (Branch *branch = start; branch < end; branch++) {
        if (!branch->is_guessed)
            continue;
        if (branch->efforts.of[side] == 0)
            return (Survey){proof_for(side, 1 + branch->efforts.of[!side]), branch, 0};
        if (branch->efforts.of[!side] == 0)
            size += branch->efforts.of[side];
    }
    for (int unlikely = 0; unlikely < 2; unlikely++) {
        float least = ENDLESS, second = ENDLESS, sum = 0, easiest = VAST;
        Branch *best = NULL;
        for (Branch *branch = start; branch < end; branch++) {
            if (branch->is_unlikely != unlikely)
                continue;
            if (!branch->is_guessed) {
                branch->efforts = guess_efforts(prover->guide, prover->network,
                                                &prover->setting, &branch->node);
                branch->is_guessed = true;
                store(explorer, branch);
            }
            if (branch->efforts.of[!side] == 0)
                continue;
            float effort = branch->efforts.of[side];
            sum += branch->efforts.of[!side];
            easiest = lesser(easiest, effort);
            if (prover->proofs.is_shared && is_raised(busy_mark(prover, branch->key)))
                effort = lesser(effort * shunning, VAST);
            second = lesser(second, greater(least, effort));
            if (effort < least) {
                least = effort;
                best = branch;
            }
        }
        if (best) {
            Survey found = {.best = best, .runner_up = second};
            found.efforts.of[side] = easiest;
            found.efforts.of[!side] = lesser(sum, VAST);
            return found;
        }
    }
    return (Survey){proof_for(!side, size), NULL, 0};
}

static void explore(Explorer *explorer, Branch *here, Efforts limits);

static inline void visit(Explorer *explorer, const Survey *found, int side,
                         Efforts limits)
{
    Prover *prover = explorer->prover;
    size_t place = (size_t)(found->best - explorer->branches);
    Branch branch = *found->best; /* a copy, as the stack may move */
    float patience = is_losing(found->efforts, side) ? LOSERS_PATIENCE : PATIENCE;
    /* The node's limit is for its easiest branch, which this thread may have shunned.
     */
    if (branch.efforts.of[side] > found->efforts.of[side])
        limits.of[side] = greater(limits.of[side], patience * branch.efforts.of[side]);
    limits.of[side] = lesser(limits.of[side], patience * found->runner_up + SLACK);
    if (limits.of[!side] < ENDLESS)
        limits.of[!side] -= found->efforts.of[!side] - branch.efforts.of[!side];
    /* A small table forgets, and efforts could then go round in a circle. So a branch's
     * limits have a floor that doubles with each visit, until they are endless. */
    float floor = branch.visits < 64 ? (float)(UINT64_C(1) << branch.visits) : ENDLESS;
    branch.visits++;
    for (int i = 0; i < 2; i++) {
        float least = branch.efforts.of[i] + floor;
        limits.of[i] = lesser(greater(limits.of[i], least), ENDLESS);
    }
    Flag *mark = prover->proofs.is_shared ? busy_mark(prover, branch.key) : NULL;
    bool is_marked = mark && raise_flag(mark);
    explorer->depth++;
    explore(explorer, &branch, limits);
    explorer->depth--;
    if (is_marked)
        lower_flag(mark);
    explorer->branches[place] = branch;
}

/* Opens a node, and works on it until it is proved or an effort reaches its limit. */
static void explore(Explorer *explorer, Branch *here, Efforts limits)
{
    Prover *prover = explorer->prover;
    size_t first = explorer->count;
    uint64_t nodes_before = explorer->nodes++;
    int side = side_of(here->node.turn), depth = explorer->depth;
    explorer->path[depth] = here->key;
    int winner = push_branches(explorer, &here->node, here->work == 0);
    if (explorer->nodes % NODES_PER_LOOK == 0 || explorer->is_out_of_memory)
        look_around(explorer);
    if (explorer->is_out_of_memory)
        return;
    if (winner != NO_SIDE)
        here->efforts = proof_for(winner, 1);
    for (size_t i = first; i < explorer->count; i++) {
        Branch *branch = &explorer->branches[i];
        branch->work = 0;
        branch->visits = 0;
        branch->is_guessed = false;
        recall(prover, branch);
    }
    while (winner == NO_SIDE) {
        float shunning = is_losing(here->efforts, side) ? LOSERS_SHUNNING : SHUNNING;
        Survey found = survey(explorer, first, side, shunning);
        here->efforts = found.efforts;
        if (!depth && found.efforts.of[side] == 0)
            explorer->winning = found.best->ply;
        if (is_proved(found.efforts) || depth > explorer->retreat ||
            found.efforts.of[0] >= limits.of[0] || found.efforts.of[1] >= limits.of[1])
            break;
        uint64_t nodes = explorer->nodes;
        visit(explorer, &found, side, limits);
        bool has_news = depth == explorer->retreat;
        if (has_news)
            explorer->retreat = MOST_TURNS;
        /* Meanwhile the others may have been reached in other ways. */
        if (has_news || explorer->nodes - nodes > STALE_AFTER)
            for (size_t i = first; i < explorer->count; i++)
                if (!explorer->branches[i].is_guessed ||
                    !is_proved(explorer->branches[i].efforts))
                    recall(prover, &explorer->branches[i]);
    }
    explorer->count = first;
    here->work = lesser(here->work + (float)(explorer->nodes - nodes_before), VAST);
    store(explorer, here);
    if (is_proved(here->efforts) && prover->setting.cuts & CUT_DOMINANCE)
        add_precedent(&prover->precedents, &prover->setting, &here->node, here->key,
                      here->efforts.of[PEASANT_SIDE] == 0);
}

void explore_root(Explorer *explorer)
{
    explorer->retreat = MOST_TURNS;
    explore(explorer, &explorer->root, (Efforts){{ENDLESS, ENDLESS}});
    raise_flag(&explorer->prover->should_stop);
}
