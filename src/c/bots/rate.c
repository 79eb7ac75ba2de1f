#include "rate.h"

/* This keeps the sums in vector registers. gcc does not vectorise a plain loop. */
static inline void add_rows(int16_t *sums, const int16_t *rows, size_t stride,
                            const Features *features)
{
    Lanes totals[WIDTH / 8];
    memcpy(totals, sums, sizeof totals);
    for (int i = 0; i < features->count; i++) {
        const int16_t *row = rows + features->rows[i] * stride;
        for (int j = 0; j < WIDTH / 8; j++, row += 8) {
            Lanes part;
            memcpy(&part, row, sizeof part);
            totals[j] = add_lanes(totals[j], part);
        }
    }
    memcpy(sums, totals, sizeof totals);
}

void rater_init(Rater *rater, Bot *bot, const State *state)
{
    Features features;
    describe_scene(bot, state, &rater->scene, &features);
    memset(rater->sums, 0, sizeof rater->sums);
    for (int half = 0; half < 2 * WIDTH; half += WIDTH)
        add_rows(rater->sums + half, *bot->weights->scenes + half, 2 * WIDTH,
                 &features);
}

/* No sum can overflow if every weight fits in a byte. */
int32_t rate(const Rater *rater, Bot *bot, Option option)
{
    if (goes_out(rater->scene.state, option.cards))
        return INT32_MAX - 1 + is_bomb(bot, option.group);
    Features features;
    int16_t sums[WIDTH];
    memcpy(sums, rater->sums, sizeof sums);
    describe_option(bot, &rater->scene, option, &features);
    add_rows(sums, *bot->weights->options, WIDTH, &features);
    for (int j = 0; j < WIDTH; j++)
        sums[j] = sums[j] > 0 ? sums[j] : 0;
    uint32_t rating = 0;
    for (int j = 0; j < WIDTH; j++)
        rating += (uint32_t)(sums[j] * rater->sums[WIDTH + j]);
    return (int32_t)rating;
}

Option best_option(const Rater *rater, Bot *bot, int32_t *rating)
{
    int best = 0;
    *rating = INT32_MIN;
    for (int i = 0; i < bot->option_count; i++) {
        int32_t value = rate(rater, bot, bot->options[i]);
        best = value > *rating ? i : best;
        *rating = value > *rating ? value : *rating;
    }
    return bot->options[best];
}

PyObject *bot_ratings(PyObject *module, PyObject *args)
{
    PyObject *turn, *moves;
    State state;
    Bot *bot = PyArg_ParseTuple(args, "OO!:bot_ratings", &turn, &PyTuple_Type, &moves)
                   ? bot_begin(module, turn, &state)
                   : NULL;
    if (!bot)
        return NULL;
    Option *options = read_options(bot, moves, state.hands[state.turn]);
    PyObject *ratings = options ? PyList_New(PyTuple_GET_SIZE(moves)) : NULL;
    Rater rater;
    if (ratings)
        rater_init(&rater, bot, &state);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(moves) && ratings; i++) {
        int32_t value = rate(&rater, bot, options[i]);
        search_take_gil(&bot->search);
        set_item(&ratings, i, PyLong_FromLong(value));
    }
    PyMem_RawFree(options);
    if (!bot_end(bot))
        Py_CLEAR(ratings);
    return ratings;
}
