#include "options.h"

#define BREAK_COST 200 /* for a kicker that is wild, or is taken from a chain */

static int cost_of_kickers(const Bot *bot, Counts unchained, Counts kickers)
{
    int cost = 0;
    for (Counts ranks = present(kickers); ranks; ranks &= ranks - 1) {
        int rank = lowest_rank(ranks), set = count_of(unchained, rank);
        int left = set - count_of(kickers, rank);
        cost += (left < 0 ? -left * BREAK_COST : bot->plans.set_costs[rank][left]) -
                bot->plans.set_costs[rank][set];
    }
    return cost;
}

static inline Counts without(const Bot *bot, Counts cards, Counts body)
{
    return bot->wild ? excess(cards, body) : cards - body;
}

/* Adds the best of the plays from `first` up to `end`, which are all in one group. */
static inline void add_best(Bot *bot, const State *state, size_t first, size_t end)
{
    const Search *search = &bot->search;
    Play best = search->plays.items[first];
    int group = best.entry->group, lowest = INT_MAX;
    if (end - first > 1) {
        Counts body = group < MAX_GROUPS ? search->table->bodies[group] : 0;
        Plan plan = plan_for(bot, without(bot, state->hands[state->turn], body));
        for (size_t i = first; i < end; i++) {
            Play play = search->plays.items[i];
            int cost =
                cost_of_kickers(bot, plan.unchained, without(bot, play.cards, body));
            if (goes_out(state, play.cards))
                cost = INT_MIN;
            if (cost < lowest) {
                lowest = cost;
                best = play;
            }
        }
    }
    bot->options[bot->option_count++] = (Option){best.cards, group, best.entry};
}

/* Removes the wild cards that a body does not need. Those of its own ranks are kept. */
static Counts without_spare_wilds(const Bot *bot, Counts hand, Counts body)
{
    Counts spare = excess(hand & bot->wild, body);
    for (int n = size_of(excess(body, hand)); n && spare; n--)
        spare -= cards_of(lowest_rank(spare), 1);
    return hand - spare;
}

/* Four wild cards give thousands of plays, so skip those that waste a wild card. */
static bool push_wild(Bot *bot, const State *state)
{
    Search *search = &bot->search;
    const WildTable *wild = search->wild;
    Counts hand = state->hands[state->turn];
    int size = size_of(hand);
    Selection selection = wild_answers(wild, state->last);
    wild_narrow(wild, hand, &selection.groups);
    if (!search_load(search, &selection.groups))
        return false;
    FOR_EACH_GROUP (index, selection.groups) {
        Selection one = {{{0}}, wild->bomb_count};
        add_group(&one.groups, index);
        bool is_last = search->table->sizes[index] == size;
        Counts cards =
            is_last ? hand
                    : without_spare_wilds(bot, hand, search->table->bodies[index]);
        wild_add_plays(wild, &one, cards, search->forbidden, &search->plays);
    }
    Selection bombs = {{{0}}, selection.first_bomb};
    return search_push_wild(search, &bombs, hand);
}

static bool push_plain(Search *search, const State *state)
{
    Counts hand = state->hands[state->turn];
    GroupSet groups = bodies_in(search->table, hand);
    if (state->last != LEAD)
        intersect(&groups, &loaded_group(search->table, state->last)->answers);
    return search_load(search, &groups) && search_push(search, &groups, hand);
}

bool list_options(Bot *bot, const State *state)
{
    Search *search = &bot->search;
    search->plays.count = 0;
    bot->option_count = 0;
    if (!(search->wild ? push_wild(bot, state) : push_plain(search, state)))
        return false;
    for (size_t first = 0, end, count = search->plays.count; first < count;
         first = end) {
        int group = search->plays.items[first].entry->group;
        for (end = first + 1; end < count; end++)
            if (search->plays.items[end].entry->group != group)
                break;
        add_best(bot, state, first, end);
    }
    /* A player on lead can have no play only if singles are forbidden. */
    if (state->last != LEAD || !bot->option_count)
        bot->options[bot->option_count++] = (Option){0, LEAD, NULL};
    bot->work += bot->option_count * (size_of(state->hands[state->turn]) + 4);
    return search_add_work(search, 200 * bot->option_count);
}

PyObject *bot_options(PyObject *module, PyObject *turn)
{
    PyObject *moves = NULL;
    State state;
    Bot *bot = bot_begin(module, turn, &state);
    if (!bot)
        return NULL;
    bool listed = list_options(bot, &state);
    search_take_gil(&bot->search);
    if (listed)
        moves = PyTuple_New(bot->option_count);
    for (int i = 0; moves && i < bot->option_count; i++) {
        Option option = bot->options[i];
        Play play = {option.cards, option.entry, 0};
        set_item(&moves, i,
                 option.cards ? move_of_play(bot->search.wild, play)
                              : Py_NewRef(bot->search.table->pass_move));
    }
    if (!bot_end(bot))
        Py_CLEAR(moves);
    return moves;
}
