/* Reading what Python hands to the policy. */
#include "bot.h"

static bool check_data(const MoveTable *table, PyObject *shapes, PyObject *weights)
{
    size_t shapes_size = (size_t)table->group_count * sizeof(Shape);
    bool good = (size_t)PyBytes_GET_SIZE(shapes) == shapes_size &&
                (size_t)PyBytes_GET_SIZE(weights) == sizeof(Weights);
    const Shape *shape = (const void *)PyBytes_AS_STRING(shapes);
    for (int index = 0; good && index < table->group_count; index++)
        good = shape[index].kind >= 0 && shape[index].kind < PASS_KIND &&
               shape[index].carries >= 0;
    return require(good, "bad shapes or weights");
}

Bot *bot_begin(Tables tables, const State *state, Counts live, uint32_t forbidden,
               PyObject *check, PyObject *shapes, PyObject *weights)
{
    if (!require(holds(tables.table->deck, live), "not cards of the deck") ||
        !check_data(tables.table, shapes, weights))
        return NULL;
    for (int i = 0; i < state->hand_count; live -= state->hands[i++])
        if (!require(holds(live, state->hands[i]), "a hand is not live") ||
            !require(size_of(state->hands[i]) <= MAX_HELD, "too many cards"))
            return NULL;
    Bot *bot = PyMem_RawCalloc(1, sizeof(Bot));
    if (!bot) {
        PyErr_NoMemory();
        return NULL;
    }
    if (!search_begin(&bot->search, tables, state, forbidden, check)) {
        PyMem_RawFree(bot);
        return NULL;
    }
    bot->shapes = (const void *)PyBytes_AS_STRING(shapes);
    bot->weights = (const void *)PyBytes_AS_STRING(weights);
    bot->undealt = live;
    bot->wild = tables.wild ? tables.wild->wild : 0;
    prepare_plans(bot);
    return bot;
}

Bot *bot_read(PyObject *module, PyObject *turn, State *state)
{
    PyObject *table, *tuple, *check, *shapes, *weights;
    Tables tables;
    Counts live;
    int forbidden;
    if (!require_tuple(turn) ||
        !PyArg_ParseTuple(turn, "OO!O&iOSS", &table, &PyTuple_Type, &tuple,
                          convert_counts, &live, &forbidden, &check, &shapes,
                          &weights) ||
        !read_tables(PyModule_GetState(module), table, &tables) ||
        !read_state(tuple, tables, state))
        return NULL;
    return bot_begin(tables, state, live, (uint32_t)forbidden, check, shapes, weights);
}

bool bot_end(Bot *bot)
{
    bool good = search_end(&bot->search) && !PyErr_Occurred();
    PyMem_RawFree(bot);
    return good;
}

static bool read_option(const Search *search, PyObject *pair, Option *option)
{
    PyObject *number;
    return require_tuple(pair) &&
           PyArg_ParseTuple(pair, "O&O", convert_counts, &option->cards, &number) &&
           read_group(number, (Tables){search->table, search->wild}, &option->group) &&
           require(!option->cards == (option->group == LEAD), "not a move") &&
           (option->group == LEAD || option->group >= MAX_GROUPS ||
            table_group(search->table, option->group));
}

Option *read_options(const Bot *bot, PyObject *tuple)
{
    Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    Option *options = PyMem_RawCalloc((size_t)count + 1, sizeof(Option));
    if (!options)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; options && i < count; i++)
        if (!read_option(&bot->search, PyTuple_GET_ITEM(tuple, i), &options[i])) {
            PyMem_RawFree(options);
            return NULL;
        }
    return options;
}

Option *read_held_options(const Bot *bot, PyObject *tuple, Counts hand)
{
    Option *options = read_options(bot, tuple);
    for (Py_ssize_t i = 0; options && i < PyTuple_GET_SIZE(tuple); i++)
        if (!require(holds(hand, options[i].cards), "a move is not held")) {
            PyMem_RawFree(options);
            return NULL;
        }
    return options;
}
