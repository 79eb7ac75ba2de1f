/* Who wins with best play. Hand 0 plays against the others.
 *
 * This is the twin's memoised minimax, made to search less. It merges like positions
 * and moves (outline.h), sees some wins without searching, and tries the likeliest
 * moves first. Each cut says why it cannot change the answer.
 */
#include "solver.h"

#define MOST_CARDS_TO_PLAN 20 /* planning more would cost more than it saves */

Profile profile_of(Solver *solver, Counts hand)
{
    Search *search = &solver->search;
    Key key = {hand, 0};
    uint64_t known;
    if (!hand)
        return (Profile){0, 0};
    if (memo_get(&solver->profiles, key, &known))
        return (Profile){known & 0xFFFF, (int)(known >> 16)};
    Profile profile = {0, size_of(present(hand))};
    GroupSet bodies = bodies_in(search->table, hand);
    Counts links = 0;
    FOR_EACH_GROUP (index, bodies) {
        Counts ranks = present(search->table->bodies[index]);
        links |= ranks & ranks >> 4;
    }
    for (; links; links &= links - 1)
        profile.links |= 1u << lowest_bit(links) / 4;
    size_t first = search->moves.count;
    if (search_add_work(search, 300) && size_of(hand) <= MOST_CARDS_TO_PLAN)
        search_push(search, &bodies, hand);
    int lowest = lowest_bit(hand) / 4;
    for (size_t i = first; i < search->moves.count && search_add_work(search, 10);
         i++) {
        Counts cards = search->moves.items[i]->cards;
        int plays = count_of(cards, lowest) ? 1 + profile_of(solver, hand - cards).plays
                                            : MAX_SIZE;
        if (plays < profile.plays)
            profile.plays = plays;
    }
    search->moves.count = first;
    memo_put(&solver->profiles, search, key,
             (uint64_t)profile.plays << 16 | profile.links);
    return profile;
}

/* Sure wins. A group is *safe* if no opponent holds a body that answers it. Opponents
 * only lose cards, and a partner can pass, so a safe play keeps the lead. A leader who
 * can split their hand into safe plays and one more, to be played last, has won.
 * A handicap takes nothing from that: the leader can only go out sooner, and the other
 * hand never gets to play. */

static GroupSet safe_groups(const Search *search, const State *state,
                            const GroupSet *own)
{
    const MoveTable *table = search->table;
    GroupSet theirs = bodies_in(table, state->hands[state->turn == 0]), safe = {{0}};
    for (int i = 2; state->turn == 0 && i < state->hand_count; i++) {
        GroupSet more = bodies_in(table, state->hands[i]);
        for (int w = 0; w < SET_WORDS; w++)
            theirs.words[w] |= more.words[w];
    }
    FOR_EACH_GROUP (index, *own) {
        const GroupSet *answers = &search_group(search, index)->answers;
        uint64_t threats = 0;
        for (int w = 0; w < SET_WORDS; w++)
            threats |= answers->words[w] & theirs.words[w];
        safe.words[index / 64] |= (uint64_t)!threats << index % 64;
    }
    return safe;
}

static bool runs_out(Search *search, Counts hand, const GroupSet *safe, bool one_more)
{
    if (!hand)
        return true;
    GroupSet groups = bodies_in(search->table, hand);
    if (!one_more)
        intersect(&groups, safe);
    size_t first = search->moves.count;
    search_push(search, &groups, hand);
    int lowest = lowest_bit(hand) / 4; /* some play must have it */
    bool found = false;
    for (size_t i = search->moves.count;
         i > first && !found && search->status == RUNNING; i--) {
        const Entry *entry = search->moves.items[i - 1];
        found = count_of(entry->cards, lowest) &&
                runs_out(search, hand - entry->cards, safe,
                         one_more && has_group(safe, entry->group));
    }
    search->moves.count = first;
    return found;
}

/* The mover's plays are on the stack from `first` on. */
static bool surely_wins(Search *search, const State *state, const GroupSet *own,
                        size_t first)
{
    Counts hand = state->hands[state->turn];
    GroupSet safe = safe_groups(search, state, own);
    if (state->last == LEAD)
        return runs_out(search, hand, &safe, true);
    for (size_t i = first; i < search->moves.count; i++) {
        const Entry *entry = search->moves.items[i];
        if (has_group(&safe, entry->group) &&
            runs_out(search, hand - entry->cards, &safe, true))
            return true;
    }
    return false;
}

/* Ordering, which changes only the speed. The weights were tuned on random positions:
 * a move is good if it leaves few plays, and then if it is low and long. */

#define MOST_SORTED 256

/* Sorts the plays on the stack from `first` on, where NULL is the pass. Inlined, its
 * array would take stack at every turn of the search. */
NOT_INLINED static void order_moves(Solver *solver, const State *state, size_t first)
{
    MoveList *moves = &solver->search.moves;
    const MoveTable *table = solver->search.table;
    Counts hand = state->hands[state->turn];
    int costs[MOST_SORTED];
    for (size_t i = 0; i < MOST_SORTED && first + i < moves->count; i++) {
        const Entry *entry = moves->items[first + i];
        int cost = entry ? 16 * profile_of(solver, hand - entry->cards).plays +
                               table->top_ranks[entry->group] -
                               3 * table->sizes[entry->group]
                         : 16 * profile_of(solver, hand).plays + 36;
        const Entry **sorted = moves->items + first; /* profile_of may move the stack */
        size_t index = i;
        for (; index && costs[index - 1] > cost; index--) {
            costs[index] = costs[index - 1];
            sorted[index] = sorted[index - 1];
        }
        costs[index] = cost;
        sorted[index] = entry;
    }
}

/* The search */

/* No name is given twice. If the memo forgets one, the results under it are only lost.
 */
static uint64_t name_of(Solver *solver, Key overflow)
{
    uint64_t name;
    if (memo_get(&solver->names, overflow, &name))
        return name;
    name = ++solver->name_count;
    if (name >> OVERFLOW_ID_BITS) /* after days of searching */
        search_out_of_memory(&solver->search);
    memo_put(&solver->names, &solver->search, overflow, name);
    return name;
}

/* Tries the plays on the stack from `first` on, and the pass. */
static bool try_moves(Solver *solver, const State *state, const Canonical *canonical,
                      size_t first, const Entry **winning)
{
    Search *search = &solver->search;
    MoveList *moves = &search->moves;
    size_t kept = first;
    for (size_t i = first; i < moves->count; i++)
        if (!(solver->cuts & CUT_SWAPS) ||
            !is_redundant(canonical, search->table, state, moves->items[i]))
            moves->items[kept++] = moves->items[i];
    moves->count = kept;
    if (state->last != LEAD && !search_push_pass(search))
        return false;
    order_moves(solver, state, first);
    for (size_t i = first; i < moves->count && search_add_work(search, 300); i++) {
        const Entry *entry = moves->items[i];
        State next = *state;
        if (entry)
            state_play(&next, entry->cards, entry->group);
        else
            state_pass(&next);
        if (landlord_wins(solver, next, NULL) == (state->turn == 0)) {
            if (winning)
                *winning = entry;
            return true;
        }
    }
    return false;
}

/* The mover's plays are on the stack from `first` on. If `winning` is given, a win
 * must come with its move (NULL for the pass), and so cannot be cut short. */
static bool mover_wins(Solver *solver, const State *state, const GroupSet *own,
                       size_t first, const Entry **winning)
{
    Search *search = &solver->search;
    unsigned long long nodes_before = solver->nodes++;
    Counts hand = state->hands[state->turn];
    for (size_t i = first; i < search->moves.count; i++)
        if (is_out(state, state->turn, hand - search->moves.items[i]->cards)) {
            if (winning)
                *winning = search->moves.items[i];
            return true;
        }
    unsigned links[MAX_HANDS];
    for (int i = 0; i < MAX_HANDS; i++)
        links[i] = profile_of(solver, state->hands[i]).links;
    Canonical canonical;
    canonical_init(&canonical, search->table, state, links,
                   solver->cuts & CUT_CANONICAL_KEYS);
    if (canonical.overflow.first)
        canonical_add_id(&canonical, name_of(solver, canonical.overflow));
    memo_prefetch(&solver->results, canonical.key);
    if (!winning && solver->cuts & CUT_QUICK_WINS &&
        surely_wins(search, state, own, first))
        return true;
    uint64_t known;
    if (memo_get(&solver->results, canonical.key, &known) && !(winning && known & 1))
        return known & 1;
    bool wins = try_moves(solver, state, &canonical, first, winning);
    remember(solver, canonical.key, wins, nodes_before);
    return wins;
}

bool landlord_wins(Solver *solver, State state, const Entry **winning)
{
    Search *search = &solver->search;
    size_t first = search->moves.count;
    GroupSet own = bodies_in(search->table, state.hands[state.turn]);
    bool wins = false;
    if (search_push_plays(search, &state, own)) {
        if (search->moves.count == first && state.last != LEAD) {
            state_pass(&state); /* there is no choice, so nothing to remember */
            return landlord_wins(solver, state, NULL);
        }
        wins = mover_wins(solver, &state, &own, first, winning);
    }
    search->moves.count = first;
    return wins == (state.turn == 0);
}
