#include "children.h"
#include "swaps.h"
#include "waiting.h"

typedef struct {
    const Dfpn *dfpn;
    ChildStack *stack;
    const Node *node;
    const QuickWins *wins[SEATS]; /* the quick wins that still hold after the move */
    bool has_quick_wins;
} Expansion;

/* Pushes the child for a move, or for the pass if `move` is NULL, unless a cut decides
 * that child. Returns true if the move wins at once. */
static inline bool try_child(const Expansion *expansion, const SeatMove *move)
{
    const Dfpn *dfpn = expansion->dfpn;
    const Problem *problem = &dfpn->problem;
    ChildStack *stack = expansion->stack;
    Child *child = &stack->items[stack->count];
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
    PREFETCH(tt_bucket(&dfpn->tt, child->key));
    PREFETCH(dominance_row(&dfpn->dominance, problem, next, child->key));
    stack->count++;
    return false;
}

/* Tries the plays of families `first` to `last`. Returns one that wins at once. */
static inline const SeatMove *try_plays(const Expansion *expansion, int first, int last,
                                        int min_rank)
{
    const Seat *seat = &expansion->dfpn->problem.seats[expansion->node->turn];
    const SubHand *hand = expansion->node->hands[expansion->node->turn];
    const SeatMove *end = seat->by_family + seat->family_start[last + 1];
    /* List the plays first, so that the subhands they leave can be prefetched. */
    Child *listed = expansion->stack->items + expansion->stack->count;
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

static bool make_room(ChildStack *stack, size_t more)
{
    if (stack->capacity - stack->count >= more)
        return true;
    size_t capacity = 2 * (stack->count + more);
    Child *children = PyMem_RawRealloc(stack->items, capacity * sizeof(Child));
    if (!children)
        return false;
    stack->items = children;
    stack->capacity = capacity;
    return true;
}

int push_children(const Dfpn *dfpn, ChildStack *stack, QuickWinCache *cache,
                  const Node *node, bool is_new, const SeatMove **winning)
{
    const Problem *problem = &dfpn->problem;
    QuickWins wins[SEATS];
    Expansion expansion = {dfpn, stack, node, {&wins[0], &wins[1], &wins[2]}, false};
    int side = side_of(node->turn), plays = plays_against(node, node->turn);
    bool is_root = winning != NULL;
    for (int i = 0, seat = node->turn; i < SEATS; i++, seat = seat_after(seat)) {
        find_quick_wins(problem, cache, node, seat, &wins[seat]);
        if (!i && !is_root &&
            has_quick_win(&wins[seat], plays, node->family, node->min_rank))
            return side;
        expansion.has_quick_wins |= wins[seat].fewest != NO_QUICK_WIN;
    }
    int winner = NO_SIDE;
    if (expansion.has_quick_wins && is_new) {
        winner = quick_winner(problem, node, expansion.wins);
        for (int i = 0; i < 2 && winner == NO_SIDE; i++)
            if (problem->cuts & CUT_WAITING &&
                wins_by_waiting(problem, node, expansion.wins, i))
                winner = i;
    }
    if (winner != NO_SIDE && !(is_root && winner == side))
        return winner;
    size_t first = stack->count;
    if (!make_room(stack, problem->seats[node->turn].family_start[FAMILIES] + 2)) {
        stack->is_out_of_memory = true;
        return NO_SIDE;
    }
    const SeatMove *move;
    if (!try_moves(&expansion, &move))
        return stack->count == first ? !side : NO_SIDE;
    if (is_root)
        *winning = move;
    stack->count = first;
    return side;
}
