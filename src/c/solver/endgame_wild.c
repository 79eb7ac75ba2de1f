/* Who wins with best play, while some wild card is still in play.
 *
 * Ranks cannot be renumbered here, so this has fewer cuts than solve.c. It hands over
 * to that once the last wild card has gone, and no bomb of them is left to beat.
 */
#include "solver.h"

#include <stdlib.h>

/* Sure wins, as in solve.c. A play is safe if no opponent can answer it. */

/* Splitting a large hand in every way costs more than it saves. */
#define MOST_TRIES 40

static Selection safe_plays(const WildTable *wild, const State *state)
{
    Selection safe = {{{0}}, -1};
    GroupSet theirs = {{0}};
    for (int i = 0; i < state->hand_count; i++) {
        if ((i == 0) == (state->turn == 0))
            continue;
        int top = wild_top_bomb(wild, state->hands[i]);
        safe.first_bomb = top > safe.first_bomb ? top : safe.first_bomb;
    }
    /* A bomb answers every ordinary play, but not a bomb that is just as strong. */
    if (safe.first_bomb >= 0)
        return safe;
    safe.first_bomb = 0;
    for (int i = 0; i < state->hand_count; i++) {
        if ((i == 0) == (state->turn == 0))
            continue;
        GroupSet more = wild->ordinary;
        wild_narrow(wild, state->hands[i], &more);
        for (int w = 0; w < SET_WORDS; w++)
            theirs.words[w] |= more.words[w];
    }
    GroupSet own = wild->ordinary;
    wild_narrow(wild, state->hands[state->turn], &own);
    FOR_EACH_GROUP (index, own) {
        Selection answers = wild_answers(wild, index);
        uint64_t threats = 0;
        for (int w = 0; w < SET_WORDS; w++)
            threats |= answers.groups.words[w] & theirs.words[w];
        safe.groups.words[index / 64] |= (uint64_t)!threats << index % 64;
    }
    return safe;
}

static bool runs_out(Search *search, Counts hand, const Selection *safe, bool one_more,
                     int *tries)
{
    if (!hand || --*tries < 0)
        return !hand;
    PlayList *plays = &search->plays;
    size_t first = plays->count;
    Selection selection = one_more ? wild_answers(search->wild, LEAD) : *safe;
    search_push_wild(search, &selection, hand);
    Counts needed = first_rank(search, hand);
    bool found = false;
    for (size_t i = plays->count; i > first && !found; i--) {
        Play play = plays->items[i - 1];
        found = play.cards & needed &&
                runs_out(search, hand - play.cards, safe,
                         one_more && is_selected(search->wild, play.entry->group, safe),
                         tries);
    }
    plays->count = first;
    return found;
}

/* The mover's plays are on the stack from `first` on. */
NOT_INLINED static bool surely_wins(Search *search, const State *state, size_t first)
{
    Counts hand = state->hands[state->turn];
    Selection safe = safe_plays(search->wild, state);
    int tries = MOST_TRIES;
    if (state->last == LEAD)
        return runs_out(search, hand, &safe, true, &tries);
    for (size_t i = first; i < search->plays.count; i++) {
        Play play = search->plays.items[i];
        if (is_selected(search->wild, play.entry->group, &safe) &&
            runs_out(search, hand - play.cards, &safe, true, &tries))
            return true;
    }
    return false;
}

/* Leaving out and ordering the plays on the stack from `first` on */

static int by_cards(const void *first, const void *second)
{
    const Play *a = first, *b = second;
    if (a->cards != b->cards)
        return a->cards < b->cards ? -1 : 1;
    return b->cost - a->cost;
}

/* Of two readings of the same cards, one that beats the other leaves the opponents no
 * answer that they did not have. That never harms a hand that plays alone, though it
 * may shut out a partner. */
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

static int by_cost(const void *first, const void *second)
{
    const Play *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost - b->cost;
    /* Without ties, every system's qsort gives the same order. Only the pass has no
     * cards. */
    if (a->cards != b->cards)
        return a->cards < b->cards ? -1 : 1;
    return a->entry && b->entry ? b->entry->group - a->entry->group : 0;
}

/* This changes only the speed. The weights were tuned on random positions: they are as
 * in solve.c, but a wild card that is kept saves nearly a play, and bombs come late. */
NOT_INLINED static void order_plays(Solver *solver, const State *state, size_t first)
{
    PlayList *list = &solver->search.plays;
    const WildTable *wild = solver->search.wild;
    for (Play *play = list->items + first; play < list->items + list->count; play++) {
        Counts left = state->hands[state->turn] - play->cards;
        play->cost = 16 * profile_of(solver, left & ~wild->wild).plays -
                     12 * size_of(left & wild->wild) - 3 * size_of(play->cards);
        if (!play->entry)
            play->cost += 20;
        else if (play->entry->group < MAX_GROUPS)
            play->cost += wild->table->top_ranks[play->entry->group];
        else
            play->cost += 30;
    }
    qsort(list->items + first, list->count - first, sizeof(Play), by_cost);
}

/* The search */

static bool try_plays(Solver *solver, const State *state, size_t first, Play *winning)
{
    Search *search = &solver->search;
    PlayList *plays = &search->plays;
    bool alone = state->turn == 0 || state->hand_count == 2;
    if (solver->cuts & CUT_READINGS && alone &&
        state->hands[state->turn] & search->wild->wild)
        drop_weaker_readings(search, first);
    if (state->last != LEAD)
        plays_add(plays, 0, NULL);
    if (plays->out_of_memory)
        return search_out_of_memory(search);
    order_plays(solver, state, first);
    for (size_t i = first; i < plays->count && search_add_work(search, 300); i++) {
        Play play = plays->items[i];
        State next = *state;
        if (play.entry)
            state_play(&next, play.cards, play.entry->group);
        else
            state_pass(&next);
        if (landlord_wins_wild(solver, next, NULL) == (state->turn == 0)) {
            if (winning)
                *winning = play;
            return true;
        }
    }
    return false;
}

static bool mover_wins(Solver *solver, const State *state, size_t first, Play *winning)
{
    Search *search = &solver->search;
    solver->nodes++;
    Counts hand = state->hands[state->turn];
    for (size_t i = first; i < search->plays.count; i++)
        if (is_out(state, state->turn, hand - search->plays.items[i].cards)) {
            if (winning)
                *winning = search->plays.items[i];
            return true;
        }
    if (!winning && solver->cuts & CUT_QUICK_WINS && surely_wins(search, state, first))
        return true;
    return try_plays(solver, state, first, winning);
}

bool landlord_wins_wild(Solver *solver, State state, Play *winning)
{
    Search *search = &solver->search;
    if (!is_beyond_the_table(search->wild, &state)) {
        const Entry *entry = NULL;
        bool result = landlord_wins(solver, state, winning ? &entry : NULL);
        if (entry)
            *winning = (Play){entry->cards, entry, 0};
        return result;
    }
    Key key = exact_key(&state);
    uint64_t known;
    if (memo_get(&solver->results, key, &known) && !(winning && known & 1))
        return (known & 1) == (state.turn == 0);
    unsigned long long nodes_before = solver->nodes;
    size_t first = search->plays.count;
    Selection answers = wild_answers(search->wild, state.last);
    bool wins = false;
    if (search_push_wild(search, &answers, state.hands[state.turn])) {
        if (search->plays.count == first && state.last != LEAD) {
            state_pass(&state); /* there is no choice, so nothing to remember */
            return landlord_wins_wild(solver, state, NULL);
        }
        wins = mover_wins(solver, &state, first, winning);
    }
    search->plays.count = first;
    remember(solver, key, wins, nodes_before);
    return wins == (state.turn == 0);
}
