/* The branches of a node: its moves, less those that a cut settles. */
#include "dfpn.h"
#include "quick_wins.h"

typedef struct {
    Worker *worker;
    const Problem *problem;
    const Node *node;
    const QuickWins *wins[SEATS]; /* those that are still good after the move */
    bool has_quick_wins;
} Expansion;

/* Pushes the branch for a play or the pass, unless it is settled. True if it wins. */
static inline bool try_child(const Expansion *expansion, const SeatMove *move)
{
    const Problem *problem = expansion->problem;
    Worker *worker = expansion->worker;
    Child *child = &worker->children[worker->count];
    Node *next = &child->node;
    int turn = expansion->node->turn;
    Need need = NEEDED;
    *next = *expansion->node;
    if (move) {
        const Seat *seat = &problem->seats[turn];
        const SubHand *hand = next->hands[turn];
        if (hand->cards == move->cards)
            return true;
        next->hands[turn] =
            subhand_at(seat, subhand_number(problem, next, turn) - move->step,
                       hand->cards - move->cards);
        need = need_for(problem, expansion->node, move, next->hands[turn]);
        if (need == NEEDLESS)
            return false;
        next->turn = (uint8_t)seat_after(turn);
        next->passes = 0;
        next->family = move->family;
        next->min_rank = (uint8_t)(move->rank + 1);
    } else {
        node_pass(next);
    }
    pass_while_forced(next);
    int winner = expansion->has_quick_wins
                     ? quick_winner(problem, next, expansion->wins)
                     : NO_SIDE;
    if (winner != NO_SIDE)
        return winner == side_of(turn);
    child->move = move;
    child->key = key_of(problem, next);
    child->is_unlikely = need == UNLIKELY;
    PREFETCH(tt_bucket(&worker->dfpn->tt, child->key));
    PREFETCH(dominance_row(&worker->dfpn->dominance, problem, next, child->key));
    worker->count++;
    return false;
}

/* Tries the mover's plays in some families, and returns one that wins at once. */
static inline const SeatMove *try_plays(const Expansion *expansion, int first, int last,
                                        int min_rank)
{
    const Seat *seat = &expansion->problem->seats[expansion->node->turn];
    const SubHand *hand = expansion->node->hands[expansion->node->turn];
    const SeatMove *end = seat->by_family + seat->family_start[last + 1];
    /* They are listed first, while the parts that they leave are fetched. */
    Child *listed = expansion->worker->children + expansion->worker->count;
    size_t count = 0;
    for (const SeatMove *move = seat->by_family + seat->family_start[first]; move < end;
         move++) {
        listed[count].move = move;
        count += (move->rank >= min_rank) & holds(hand->cards, move->cards);
    }
    for (size_t i = 0; i < count; i++) {
        const SubHand *left = hand - listed[i].move->step;
        PREFETCH(left);
        PREFETCH(&left->tops[BOMBS]);
    }
    for (size_t i = 0; i < count; i++) {
        const SeatMove *move = listed[i].move;
        if (try_child(expansion, move))
            return move;
    }
    return NULL;
}

static bool try_moves(Expansion *expansion, const SeatMove **winning)
{
    static const QuickWins none = {.fewest = NO_QUICK_WIN};
    const Node *node = expansion->node;
    *winning = NULL;
    if (node->family != FREE_LEAD && try_child(expansion, NULL))
        return true;
    expansion->wins[node->turn] = &none;
    if (node->family == FREE_LEAD)
        return (*winning = try_plays(expansion, 0, BOMBS, 0));
    *winning = try_plays(expansion, node->family, node->family, node->min_rank);
    if (!*winning && node->family != BOMBS && node->hands[node->turn]->tops[BOMBS])
        *winning = try_plays(expansion, BOMBS, BOMBS, 0);
    return *winning;
}

static int winner_without_search(const Expansion *expansion)
{
    int winner = quick_winner(expansion->problem, expansion->node, expansion->wins);
    if (expansion->problem->cuts & CUT_WAITING)
        for (int side = 0; side < 2 && winner == NO_SIDE; side++)
            if (wins_by_waiting(expansion->problem, expansion->node, expansion->wins,
                                side))
                winner = side;
    return winner;
}

static bool make_room(Worker *worker, size_t more)
{
    if (worker->capacity - worker->count >= more)
        return true;
    size_t capacity = 2 * (worker->count + more);
    Child *children = PyMem_RawRealloc(worker->children, capacity * sizeof(Child));
    if (!children)
        return false;
    worker->children = children;
    worker->capacity = capacity;
    return true;
}

int push_children(Worker *worker, const Node *node, bool is_new)
{
    const Problem *problem = &worker->dfpn->problem;
    QuickWins wins[SEATS];
    Expansion expansion = {
        worker, problem, node, {&wins[0], &wins[1], &wins[2]}, false};
    int side = side_of(node->turn), plays = plays_against(node, node->turn);
    bool is_root = !worker->depth;
    for (int i = 0, seat = node->turn; i < SEATS; i++, seat = seat_after(seat)) {
        find_quick_wins(problem, node, seat, &wins[seat]);
        if (!i && !is_root &&
            has_quick_win(&wins[seat], plays, node->family, node->min_rank))
            return side;
        expansion.has_quick_wins |= wins[seat].fewest != NO_QUICK_WIN;
    }
    int winner = expansion.has_quick_wins && is_new ? winner_without_search(&expansion)
                                                    : NO_SIDE;
    if (winner != NO_SIDE && !(is_root && winner == side))
        return winner;
    size_t first = worker->count;
    if (!make_room(worker, problem->seats[node->turn].family_start[FAMILIES] + 2)) {
        worker->is_out_of_memory = true;
        return NO_SIDE;
    }
    const SeatMove *winning;
    if (!try_moves(&expansion, &winning))
        return worker->count == first ? !side : NO_SIDE;
    if (is_root)
        worker->winning = winning;
    worker->count = first;
    return side;
}
