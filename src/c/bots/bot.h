/* The bots' policy: choosing a move from what one player knows.
 *
 * A *plan* splits a hand into *pieces*, as cheaply as it can: *runs*, which span
 * several ranks, and the *lot* that is left of each rank. The *options* of a turn are
 * one play of each group, with the kickers that the plan misses least, and the pass.
 *
 * The turn is described by some *scene* features, and each option by some *option*
 * features. A feature is a row of weights, and an option's rating is
 *
 *     sum(max(0, bias + option's rows) * gate)
 *
 * where the scene's rows add up to the bias and the gate. All of it is in integers, so
 * that every machine and both back ends choose alike.
 *
 * A State has all the hands, but a feature reads only the mover's cards, how many the
 * others have, and all the unseen cards as one pile. Python gives the costs and
 * weights.
 */
#ifndef DOUDIZHU_BOTS_H
#define DOUDIZHU_BOTS_H

#include "../search/search.h"

#define MAX_HELD                                                                       \
    40 /* cards in a hand, whose plans grow with the number of its parts               \
        */

/* What Python says about each group of a table. */
typedef struct {
    int16_t kind;    /* below PASS_KIND */
    int16_t cost;    /* of having its body as a piece */
    int16_t carries; /* how many singles or pairs that piece can take along */
    int16_t is_bomb;
} Shape;

enum { PASS_KIND = 14, WILD_BOMB_KIND, KINDS };

#define MAX_CHAINS 6

typedef struct {
    Counts hand;
    Counts unchained; /* the lots */
    int32_t cost;
    uint16_t chains[MAX_CHAINS]; /* each a group plus 1, and then zeros */
} Plan;

/* Features. Each name is the first row of a block, and _core/features.py explains it.
 */

enum { THREATS = 14, RELATIONS = 9, MARGINS = 5, SIZES = 15, PLAYS = 12, FEW = 5 };

enum {
    PIECE = 0,
    MOVE_KIND = PIECE + KINDS * THREATS,
    MOVE_RANK = MOVE_KIND + KINDS * THREATS,
    MARGIN = MOVE_RANK + RANKS,
    PLAYS_LEFT = MARGIN + RELATIONS * MARGINS,
    WEAK_PLAYS = PLAYS_LEFT + PLAYS,
    CARDS_LEFT = WEAK_PLAYS + 3 * PLAYS,
    WILDS_LEFT = CARDS_LEFT + SIZES,
    DAMAGE = WILDS_LEFT + FEW,
    OPTION_ROWS = DAMAGE + 20
};

enum {
    GAME = 0,
    SPARED = GAME + 2 * MAX_HANDS,
    TRICK = SPARED + FEW,
    LAST_KIND = TRICK + MAX_HANDS * 5,
    LAST_THREAT = LAST_KIND + 2 * KINDS,
    OTHER = LAST_THREAT + 2 * THREATS,
    PLAYS_NOW = OTHER + RELATIONS * SIZES,
    UNSEEN_HIGH = PLAYS_NOW + PLAYS,
    UNSEEN_SETS = UNSEEN_HIGH + 7 * FEW,
    UNSEEN_WILDS = UNSEEN_SETS + 4 * RANKS,
    SCENE_ROWS = UNSEEN_WILDS + FEW
};

typedef struct {
    int count;
    uint16_t rows[40];
} Features;

#define WIDTH 64

typedef struct {
    int16_t options[OPTION_ROWS][WIDTH];
    int16_t scenes[SCENE_ROWS][2 * WIDTH]; /* the bias, and then the gate */
} Weights;

/* A play, or else the pass: no cards, and LEAD for a group. */
typedef struct {
    Counts cards;
    int group;
    const Entry *entry; /* if it was listed here */
} Option;

#define PLAN_CACHE_SIZE 4096

/* One call into the policy. It is too large for a small thread's stack. */
typedef struct {
    Search search;
    const Shape *shapes;
    const Weights *weights;
    Counts undealt; /* the cards that were not dealt */
    Counts wild;    /* whole digits */
    GroupSet chains;
    uint16_t sets[RANKS][MAX_OF_A_RANK + 1];
    int16_t set_costs[RANKS][MAX_OF_A_RANK + 1];
    uint16_t rivals[MAX_GROUPS]; /* a bit for each group after it in its family */
    long long work;              /* so far: a measure of time that no machine changes */
    int option_count;
    Option options[MAX_GROUPS + MAX_WILD_BOMBS + 1];
    Plan plans[PLAN_CACHE_SIZE];
} Bot;

/* Who might beat a play: the bodies among some cards, and the largest hand. */
typedef struct {
    GroupSet bodies;
    int max_cards;
} Opposition;

/* What the options of a turn share. */
typedef struct {
    const State *state;
    Opposition opposition;
    int cost;                                   /* of the mover's plan */
    int relations[MAX_HANDS], sizes[MAX_HANDS]; /* of the others, from 1 for the next */
} Scene;

static inline bool is_bomb(const Bot *bot, int group)
{
    return group >= MAX_GROUPS || (group != LEAD && bot->shapes[group].is_bomb);
}

static inline bool goes_out(const State *state, Counts cards)
{
    return is_out(state, state->turn, state->hands[state->turn] - cards);
}

static inline void state_take(State *state, Option option)
{
    if (option.cards)
        state_play(state, option.cards, option.group);
    else
        state_pass(state);
}

static inline Counts draw_card(Counts cards, uint64_t *seed)
{
    int place = (int)random_below(seed, (uint32_t)size_of(cards)), rank = 0;
    while ((place -= count_of(cards, rank)) >= 0)
        rank++;
    return (Counts)1 << 4 * rank;
}

/* bot.c. These need the GIL, and NULL or false comes with an exception. */

/* The hands of `state` are among the `live` cards. A bot that began must end. */
Bot *bot_begin(Tables tables, const State *state, Counts live, uint32_t forbidden,
               PyObject *check, PyObject *shapes, PyObject *weights);
/* Does the same from Python's (table, state, live, forbidden, check, shapes, weights).
 */
Bot *bot_read(PyObject *module, PyObject *turn, State *state);
bool bot_end(Bot *bot);
/* Reads a tuple of pairs of cards and a group's number, into memory to be freed. */
Option *read_options(const Bot *bot, PyObject *tuple);
Option *read_held_options(const Bot *bot, PyObject *tuple, Counts hand);

/* plan.c */

void prepare_plans(Bot *bot);
/* Wild cards are left out. */
Plan plan_for(Bot *bot, Counts hand);

/* options.c */

/* Fills in bot->options, in the order of legal_moves, and says whether to go on. */
bool list_options(Bot *bot, const State *state);

/* features.c */

void describe_scene(Bot *bot, const State *state, Scene *scene, Features *features);
void describe_option(Bot *bot, const Scene *scene, Option option, Features *features);

/* rate.c */

typedef struct {
    Scene scene;
    int16_t sums[2 * WIDTH];
} Rater;

void rater_init(Rater *rater, Bot *bot, const State *state);
int32_t rate(const Rater *rater, Bot *bot, Option option);
/* Returns the first of the best listed options, of which there must be some. */
Option best_option(const Rater *rater, Bot *bot, int32_t *rating);

PyObject *bot_options(PyObject *module, PyObject *args);
PyObject *bot_ratings(PyObject *module, PyObject *args);
PyObject *bot_deals(PyObject *module, PyObject *args);
PyObject *bot_rollouts(PyObject *module, PyObject *args);

#endif
