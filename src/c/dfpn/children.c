/* The branches of a node: its moves, less those that a cut settles. */
#include "dfpn.h"
#include "quick_wins.h"

typedef struct {
    Explorer *explorer;
    const Setting *setting;
    const Node *node;
    const Runs *runs[SEATS]; /* those that are still good after the move */
    bool has_runs;
} Fork;

/* Pushes the branch for a play or the pass, unless it is settled. True if it wins. */
static inline bool try_branch(const Fork *fork, const Ply *ply)
{
    const Setting *setting = fork->setting;
    Explorer *explorer = fork->explorer;
    Branch *branch = &explorer->branches[explorer->count];
    Node *next = &branch->node;
    int turn = fork->node->turn;
    Need need = NEEDED;
    *next = *fork->node;
    if (ply) {
        const Seat *seat = &setting->seats[turn];
        const Part *hand = next->hands[turn];
        if (hand->cards == ply->cards)
            return true;
        next->hands[turn] = part_at(seat, part_number(setting, next, turn) - ply->step,
                                    hand->cards - ply->cards);
        need = need_for(setting, fork->node, ply, next->hands[turn]);
        if (need == NEEDLESS)
            return false;
        next->turn = (uint8_t)seat_after(turn);
        next->passes = 0;
        next->family = ply->family;
        next->floor = (uint8_t)(ply->rank + 1);
    } else {
        node_pass(next);
    }
    pass_while_forced(next);
    int winner = fork->has_runs ? side_that_runs(setting, next, fork->runs) : NO_SIDE;
    if (winner != NO_SIDE)
        return winner == side_of(turn);
    branch->ply = ply;
    branch->key = key_of(setting, next);
    branch->is_unlikely = need == UNLIKELY;
    PREFETCH(shelf_of(&explorer->prover->proofs, branch->key));
    PREFETCH(row_of(&explorer->prover->precedents, setting, next, branch->key));
    explorer->count++;
    return false;
}

/* Tries the mover's plays in some families, and returns one that wins at once. */
static inline const Ply *try_plays(const Fork *fork, int first, int last, int floor)
{
    const Seat *seat = &fork->setting->seats[fork->node->turn];
    const Part *hand = fork->node->hands[fork->node->turn];
    const Ply *end = seat->by_family + seat->family_start[last + 1];
    /* They are listed first, while the parts that they leave are fetched. */
    Branch *listed = fork->explorer->branches + fork->explorer->count;
    size_t count = 0;
    for (const Ply *ply = seat->by_family + seat->family_start[first]; ply < end;
         ply++) {
        listed[count].ply = ply;
        count += (ply->rank >= floor) & holds(hand->cards, ply->cards);
    }
    for (size_t i = 0; i < count; i++) {
        const Part *left = hand - listed[i].ply->step;
        PREFETCH(left);
        PREFETCH(&left->tops[BOMBS]);
    }
    for (size_t i = 0; i < count; i++) {
        const Ply *ply = listed[i].ply;
        if (try_branch(fork, ply))
            return ply;
    }
    return NULL;
}

static bool try_moves(Fork *fork, const Ply **winning)
{
    static const Runs none = {.fewest = NO_RUN};
    const Node *node = fork->node;
    *winning = NULL;
    if (node->family != FREE_LEAD && try_branch(fork, NULL))
        return true;
    fork->runs[node->turn] = &none;
    if (node->family == FREE_LEAD)
        return (*winning = try_plays(fork, 0, BOMBS, 0));
    *winning = try_plays(fork, node->family, node->family, node->floor);
    if (!*winning && node->family != BOMBS && node->hands[node->turn]->tops[BOMBS])
        *winning = try_plays(fork, BOMBS, BOMBS, 0);
    return *winning;
}

static int sure_winner(const Fork *fork)
{
    int winner = side_that_runs(fork->setting, fork->node, fork->runs);
    if (fork->setting->cuts & CUT_WAITING)
        for (int side = 0; side < 2 && winner == NO_SIDE; side++)
            if (wins_by_waiting(fork->setting, fork->node, fork->runs, side))
                winner = side;
    return winner;
}

static bool make_room(Explorer *explorer, size_t more)
{
    if (explorer->capacity - explorer->count >= more)
        return true;
    size_t capacity = 2 * (explorer->count + more);
    Branch *branches = PyMem_RawRealloc(explorer->branches, capacity * sizeof(Branch));
    if (!branches)
        return false;
    explorer->branches = branches;
    explorer->capacity = capacity;
    return true;
}

int push_branches(Explorer *explorer, const Node *node, bool is_new)
{
    const Setting *setting = &explorer->prover->setting;
    Runs runs[SEATS];
    Fork fork = {explorer, setting, node, {&runs[0], &runs[1], &runs[2]}, false};
    int side = side_of(node->turn), plays = plays_against(node, node->turn);
    bool is_root = !explorer->depth;
    for (int i = 0, seat = node->turn; i < SEATS; i++, seat = seat_after(seat)) {
        find_runs(setting, node, seat, &runs[seat]);
        if (!i && !is_root && runs_from(&runs[seat], plays, node->family, node->floor))
            return side;
        fork.has_runs |= runs[seat].fewest != NO_RUN;
    }
    int winner = fork.has_runs && is_new ? sure_winner(&fork) : NO_SIDE;
    if (winner != NO_SIDE && !(is_root && winner == side))
        return winner;
    size_t first = explorer->count;
    if (!make_room(explorer, setting->seats[node->turn].family_start[FAMILIES] + 2)) {
        explorer->is_out_of_memory = true;
        return NO_SIDE;
    }
    const Ply *winning;
    if (!try_moves(&fork, &winning))
        return explorer->count == first ? !side : NO_SIDE;
    if (is_root)
        explorer->winning = winning;
    explorer->count = first;
    return side;
}
