#include "endgame.h"
#include "../search/cuts.h"
#include "canonical.h"
#include "ordering.h"
#include "safe_plays.h"

void endgame_init(Endgame *endgame, Py_ssize_t max_bytes)
{
    Py_ssize_t sixteenth = max_bytes / 16;
    endgame->cuts = ALL_CUTS;
    memo_init(&endgame->results, (1 << KEY_VALUE_BITS) - 1, 12 * sixteenth);
    memo_init(&endgame->profiles, UINT64_MAX, 2 * sixteenth);
    memo_init(&endgame->overflow_ids, (UINT64_C(1) << OVERFLOW_ID_BITS) - 1,
              2 * sixteenth);
}

void endgame_free(Endgame *endgame)
{
    memo_free(&endgame->results);
    memo_free(&endgame->profiles);
    memo_free(&endgame->overflow_ids);
}

/* Stores whether the mover wins. A full memo keeps the results that took most nodes. */
static inline void remember(Endgame *endgame, Key key, bool wins,
                            unsigned long long nodes_before)
{
    uint64_t log_nodes = 0;
    for (unsigned long long nodes = endgame->nodes - nodes_before; nodes; nodes >>= 1)
        log_nodes++;
    memo_put(&endgame->results, &endgame->search, key, log_nodes << 1 | wins);
}

/* The memo has no moves, so a stored win is not enough if the move is wanted. */
static inline bool recall(const Endgame *endgame, Key key, bool wants_move, bool *wins)
{
    uint64_t value = 0;
    bool found = memo_get(&endgame->results, key, &value);
    *wins = value & 1;
    return found && !(wants_move && *wins);
}

/* In the functions below, the mover's plays are on the stack from index `first` on.
 * Those that return a bool say whether the side to move wins. */

static inline bool can_go_out(const PlayList *plays, const State *state, size_t first,
                              Play *winning)
{
    for (size_t i = first; i < plays->count; i++)
        if (goes_out(state, plays->items[i].cards)) {
            if (winning)
                *winning = plays->items[i];
            return true;
        }
    return false;
}

/* Adds the pass, sorts the plays, and searches each. */
static inline bool try_plays(Endgame *endgame, const State *state, bool is_wild,
                             size_t first, Play *winning)
{
    Search *search = &endgame->search;
    if (state->last != LEAD)
        plays_add(&search->plays, 0, NULL);
    if (search->plays.out_of_memory)
        return search_out_of_memory(search);
    if (is_wild)
        order_wild_plays(search, &endgame->profiles, state->hands[state->turn], first);
    else
        order_plays(search, &endgame->profiles, state->hands[state->turn], first);
    for (size_t i = first; i < search->plays.count && search_add_work(search, 300);
         i++) {
        State next = *state;
        state_apply(&next, search->plays.items[i]);
        if (landlord_wins(endgame, next, NULL) == (state->turn == 0)) {
            if (winning)
                *winning = search->plays.items[i];
            return true;
        }
    }
    return false;
}

/* No id is used twice. So if the memo forgets one, results are lost but not wrong. */
static uint64_t overflow_id(Endgame *endgame, Key overflow)
{
    uint64_t id;
    if (memo_get(&endgame->overflow_ids, overflow, &id))
        return id;
    id = ++endgame->id_count;
    if (id >> OVERFLOW_ID_BITS) /* only after days of searching */
        search_out_of_memory(&endgame->search);
    memo_put(&endgame->overflow_ids, &endgame->search, overflow, id);
    return id;
}

static bool mover_wins(Endgame *endgame, const State *state, const GroupSet *bodies,
                       size_t first, Play *winning)
{
    Search *search = &endgame->search;
    PlayList *plays = &search->plays;
    unsigned long long nodes_before = endgame->nodes++;
    if (can_go_out(plays, state, first, winning))
        return true;
    unsigned links[MAX_HANDS] = {0};
    for (int i = 0; i < state->hand_count; i++)
        links[i] = profile_of(search, &endgame->profiles, state->hands[i]).links;
    Canonical canonical;
    canonical_init(&canonical, search->table, state, links,
                   endgame->cuts & CUT_CANONICAL_KEYS);
    if (canonical.overflow.first)
        canonical_add_id(&canonical, overflow_id(endgame, canonical.overflow));
    memo_prefetch(&endgame->results, canonical.key);
    if (!winning && endgame->cuts & CUT_QUICK_WINS &&
        wins_by_safe_plays(search, NULL, state, bodies, first))
        return true;
    bool wins;
    if (recall(endgame, canonical.key, winning, &wins))
        return wins;
    size_t kept = first;
    for (size_t i = first; i < plays->count; i++)
        if (!(endgame->cuts & CUT_SWAPS) ||
            !is_redundant(&canonical, search->table, state, plays->items[i].entry))
            plays->items[kept++] = plays->items[i];
    plays->count = kept;
    wins = try_plays(endgame, state, false, first, winning);
    remember(endgame, canonical.key, wins, nodes_before);
    return wins;
}

static int by_cards(const void *first, const void *second)
{
    const Play *a = first, *b = second;
    if (a->cards != b->cards)
        return a->cards < b->cards ? -1 : 1;
    return b->cost - a->cost;
}

/* If one reading of some cards beats another reading of them, the stronger one gives
 * the opponents no new answer. So a player with no partner never needs the weaker one.
 * With a partner this is false, because the stronger play may block the partner. */
NOT_INLINED static void drop_weaker_readings(Search *search, size_t first)
{
    PlayList *list = &search->plays;
    Play *plays = list->items + first;
    size_t count = list->count - first, kept = 0;
    for (size_t i = 0; i < count; i++)
        plays[i].cost = (int)i; /* a stronger play is listed later */
    qsort(plays, count, sizeof *plays, by_cards);
    for (size_t i = 0; i < count; i++) {
        if (kept && plays[kept - 1].cards == plays[i].cards) {
            Selection answers = wild_answers(search->wild, plays[i].entry->group);
            if (is_selected(search->wild, plays[kept - 1].entry->group, &answers))
                continue;
        }
        plays[kept++] = plays[i];
    }
    list->count = first + kept;
}

/* Ranks cannot be renumbered while a card is wild, so this has fewer cuts. */
static bool mover_wins_wild(Endgame *endgame, const State *state, size_t first,
                            Play *winning)
{
    Search *search = &endgame->search;
    endgame->nodes++;
    if (can_go_out(&search->plays, state, first, winning) ||
        (!winning && endgame->cuts & CUT_QUICK_WINS &&
         wins_by_safe_plays(search, search->wild, state, NULL, first)))
        return true;
    if (endgame->cuts & CUT_READINGS && has_no_partner(state) &&
        state->hands[state->turn] & search->wild->wild)
        drop_weaker_readings(search, first);
    return try_plays(endgame, state, true, first, winning);
}

bool landlord_wins(Endgame *endgame, State state, Play *winning)
{
    Search *search = &endgame->search;
    const WildTable *wild = is_wild_state(search->wild, &state) ? search->wild : NULL;
    bool wins = false;
    /* Wild plays are slow to generate, so look a wild state up before doing that. */
    Key key = wild ? exact_key(&state) : (Key){0, 0};
    if (wild && recall(endgame, key, winning, &wins))
        return wins == (state.turn == 0);
    size_t first = search->plays.count;
    GroupSet bodies = bodies_in(search->table, state.hands[state.turn]);
    if (!search_push_legal(search, wild, &state, bodies))
        return false;
    if (search->plays.count == first && state.last != LEAD) {
        state_pass(&state); /* the pass is forced, so there is nothing to remember */
        return landlord_wins(endgame, state, NULL);
    }
    if (wild) {
        unsigned long long nodes_before = endgame->nodes;
        wins = mover_wins_wild(endgame, &state, first, winning);
        remember(endgame, key, wins, nodes_before);
    } else {
        wins = mover_wins(endgame, &state, &bodies, first, winning);
    }
    search->plays.count = first;
    return wins == (state.turn == 0);
}
