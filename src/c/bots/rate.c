#include "rate.h"

void rater_init(Rater *rater, Bot *bot, const State *state)
{
    static const int16_t zeros[2 * WIDTH] = {0};
    Features features;
    describe_scene(bot, state, &rater->scene, &features);
    bot->kernels->sum_rows(rater->sums, zeros, bot->weights->scenes, 2 * WIDTH,
                           features.rows, (size_t)features.count);
}

int32_t rate(const Rater *rater, Bot *bot, Option option)
{
    if (goes_out(rater->scene.state, option.cards))
        return INT32_MAX - 1 + is_bomb(bot, option.group);
    Features features;
    int16_t sums[WIDTH];
    describe_option(bot, &rater->scene, option, &features);
    bot->kernels->sum_rows(sums, rater->sums, bot->weights->options, WIDTH,
                           features.rows, (size_t)features.count);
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
