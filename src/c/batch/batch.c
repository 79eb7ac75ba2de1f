/* The Hall type. batch.h explains a step. */
#include "batch.h"

#include <string.h>

#define MOST_BOARDS (1 << 20)

/* Steps */

static void in_every_wing(Hall *hall, Task *task)
{
    Py_BEGIN_ALLOW_THREADS for (size_t i = 1; i < hall->wing_count; i++)
        helper_offer(hall->wings[i].helper, task, &hall->wings[i]);
    task(&hall->wings[0]);
    for (size_t i = 1; i < hall->wing_count; i++)
        helper_finish(hall->wings[i].helper);
    Py_END_ALLOW_THREADS
}

static PyObject *new_arrays(Hall *hall, uint64_t moves)
{
    const uint64_t boards = hall->size, index = sizeof(int64_t);
    const uint64_t sizes[ARRAYS] = {
        [ROLE_ARRAY] = boards * index,
        [OBSERVATION_ARRAY] = boards * OBSERVATION,
        [HISTORY_ARRAY] = boards * RECENT * VECTOR,
        [OFFSETS_ARRAY] = (boards + 1) * index,
        [IDS_ARRAY] = moves * index,
        [MOVES_ARRAY] = moves * VECTOR,
        [CLASSES_ARRAY] = moves * index,
        [DONE_ARRAY] = boards,
        [REWARDS_ARRAY] = boards * PLAYERS * sizeof(float),
        [HIDDEN_ARRAY] = hall->shows_hidden ? boards * (PLAYERS - 1) * VECTOR : 0,
    };
    PyObject *arrays = PyTuple_New(ARRAYS);
    for (int i = 0; arrays && i < ARRAYS; i++) {
        PyObject *array =
            sizes[i] > PY_SSIZE_T_MAX
                ? PyErr_NoMemory()
                : PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)sizes[i]);
        if (array) {
            hall->arrays[i] = PyByteArray_AS_STRING(array);
            PyTuple_SET_ITEM(arrays, i, array);
        } else {
            Py_CLEAR(arrays);
        }
    }
    return arrays;
}

/* Does the hall's job, and returns the arrays. */
static PyObject *run(Hall *hall)
{
    in_every_wing(hall, wing_advance);
    uint64_t moves = 0;
    for (Wing *wing = hall->wings; wing < hall->wings + hall->wing_count; wing++) {
        if (wing->status == NO_MEMORY)
            return PyErr_NoMemory();
        if (wing->status == BAD_CHOICE)
            return PyErr_Format(PyExc_IndexError, "%zu", wing->at_fault);
        wing->first_move = (size_t)moves;
        moves += wing->next.count;
    }
    PyObject *arrays = new_arrays(hall, moves);
    if (!arrays)
        return NULL;
    in_every_wing(hall, wing_show);
    for (Wing *wing = hall->wings; wing < hall->wings + hall->wing_count; wing++) {
        Floor old = wing->now;
        wing->now = wing->next;
        wing->next = old;
    }
    return arrays;
}

static bool enter(Hall *hall)
{
    if (publish_pointer(&hall->user, hall))
        return true;
    PyErr_SetString(PyExc_RuntimeError, "the batch is in use by another thread");
    return false;
}

static PyObject *leave(Hall *hall, PyObject *result)
{
    clear_pointer(&hall->user);
    return result;
}

static PyObject *deal_method(PyObject *self, PyObject *unused)
{
    (void)unused;
    Hall *hall = (Hall *)self;
    if (!enter(hall))
        return NULL;
    hall->job = DEALING;
    return leave(hall, run(hall));
}

static PyObject *play_method(PyObject *self, PyObject *argument)
{
    Hall *hall = (Hall *)self;
    Py_buffer choices;
    if (PyObject_GetBuffer(argument, &choices, PyBUF_SIMPLE) < 0)
        return NULL;
    PyObject *arrays = NULL;
    if (require((size_t)choices.len == hall->size * sizeof(int64_t),
                "not a choice for each board") &&
        enter(hall)) {
        hall->job = PLAYING;
        hall->choices = choices.buf;
        arrays = leave(hall, run(hall));
    }
    PyBuffer_Release(&choices);
    return arrays;
}

/* Boards as Python has them */

static bool is_whole(const Board *board)
{
    Counts stock = WHOLE_DECK;
    for (int role = 0; role < PLAYERS; role++) {
        Counts hand = board->hands[role], played = board->played[role];
        if (!holds(stock, hand) || !holds(stock - hand, played) ||
            size_of(hand + played) != cards_dealt_to(role))
            return false;
        stock -= hand + played;
    }
    return is_under_way(board->played) && board->turn < PLAYERS &&
           board->bombs <= MOST_BOMBS && board->had_rocket <= 1;
}

static bool read_board(PyObject *tuple, const Numbering *moves, Board *board)
{
    Counts *hands = board->hands, *played = board->played;
    PyObject *recent;
    unsigned long long deals;
    int ended;
    if (!require_tuple(tuple) ||
        !PyArg_ParseTuple(tuple, "K(O&O&O&)(O&O&O&)O!bbbbi", &deals, convert_counts,
                          &hands[0], convert_counts, &hands[1], convert_counts,
                          &hands[2], convert_counts, &played[0], convert_counts,
                          &played[1], convert_counts, &played[2], &PyTuple_Type,
                          &recent, &board->turn, &board->bombs, &board->had_rocket,
                          &board->landlord_plays, &ended) ||
        !require(is_whole(board) && PyTuple_GET_SIZE(recent) == RECENT &&
                     ended >= GOES_ON && ended < OUTCOMES,
                 "no such board"))
        return false;
    board->deals = deals;
    board->ended = (int8_t)ended;
    for (int i = 0; i < RECENT; i++) {
        long id = PyLong_AsLong(PyTuple_GET_ITEM(recent, i));
        if ((id == -1 && PyErr_Occurred()) ||
            !require(id >= 0 && id <= moves->pass, "no such move"))
            return false;
        board->recent[i] = (MoveId)id;
    }
    return true;
}

static PyObject *seat_method(PyObject *self, PyObject *boards)
{
    Hall *hall = (Hall *)self;
    if (!require_tuple(boards) ||
        !require((size_t)PyTuple_GET_SIZE(boards) == hall->size, "not every board") ||
        !enter(hall))
        return NULL;
    for (Wing *wing = hall->wings; wing < hall->wings + hall->wing_count; wing++)
        for (size_t i = 0; i < wing->size; i++)
            if (!read_board(PyTuple_GET_ITEM(boards, (Py_ssize_t)(wing->first + i)),
                            &hall->moves, &wing->next.boards[i]))
                return leave(hall, NULL);
    hall->job = SEATING;
    return leave(hall, run(hall));
}

static PyObject *board_method(PyObject *self, PyObject *argument)
{
    Hall *hall = (Hall *)self;
    size_t index = PyLong_AsSize_t(argument);
    if ((index == (size_t)-1 && PyErr_Occurred()) ||
        !require(index < hall->size, "no such board") || !enter(hall))
        return NULL;
    const Wing *wing = hall->wings;
    while (index >= wing->first + wing->size)
        wing++;
    Board board = wing->now.boards[index - wing->first];
    leave(hall, NULL);
    Counts recent[RECENT];
    for (int i = 0; i < RECENT; i++)
        recent[i] = board.recent[i];
    PyObject *hands = tuple_of_counts(board.hands, PLAYERS);
    PyObject *played = hands ? tuple_of_counts(board.played, PLAYERS) : NULL;
    PyObject *ids = played ? tuple_of_counts(recent, RECENT) : NULL;
    return Py_BuildValue("KNNNiiiii", (unsigned long long)board.deals, hands, played,
                         ids, board.turn, board.bombs, board.had_rocket,
                         board.landlord_plays, board.ended);
}

/* The type */

static bool build_wings(Hall *hall, size_t count)
{
    if (!(hall->wings = PyMem_RawCalloc(count, sizeof(Wing)))) {
        PyErr_NoMemory();
        return false;
    }
    hall->wing_count = count;
    for (size_t i = 0; i < count; i++) {
        Wing *wing = &hall->wings[i];
        wing->hall = hall;
        wing->first = hall->size * i / count;
        wing->size = hall->size * (i + 1) / count - wing->first;
        wing->now.boards = PyMem_RawCalloc(wing->size, sizeof(Board));
        wing->next.boards = PyMem_RawCalloc(wing->size, sizeof(Board));
        if (!wing->now.boards || !wing->next.boards) {
            PyErr_NoMemory();
            return false;
        }
        if (i && !(wing->helper = helper_new()))
            return false;
    }
    return true;
}

static PyObject *hall_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    const ModuleState *types = PyType_GetModuleState(type);
    Table *table;
    PyObject *blasts, *rewards;
    unsigned long long high, low;
    int forbidden, size, threads, skips_forced, shows_hidden;
    if (!no_keywords("BatchCore", kwargs) ||
        !PyArg_ParseTuple(args, "O!iSS(KK)iipp:BatchCore", types->table_type, &table,
                          &forbidden, &blasts, &rewards, &high, &low, &size, &threads,
                          &skips_forced, &shows_hidden) ||
        !require(table->deck == WHOLE_DECK, "not the deck for three") ||
        !require(PyBytes_GET_SIZE(blasts) == table->group_count, "bad blasts") ||
        !require(PyBytes_GET_SIZE(rewards) == sizeof((Hall *)0)->rewards,
                 "bad rewards") ||
        !require(size <= MOST_BOARDS && threads >= 1 && threads <= size &&
                     threads <= MOST_THREADS,
                 "bad size or threads"))
        return NULL;
    Hall *hall = (Hall *)type->tp_alloc(type, 0);
    if (!hall)
        return NULL;
    hall->table = Py_NewRef((PyObject *)table);
    memcpy(hall->rewards, PyBytes_AS_STRING(rewards), sizeof hall->rewards);
    hall->seed[0] = high;
    hall->seed[1] = low;
    hall->size = (size_t)size;
    hall->skips_forced = skips_forced;
    hall->shows_hidden = shows_hidden;
    if (!numbering_init(&hall->moves, table, (uint32_t)forbidden,
                        PyBytes_AS_STRING(blasts)) ||
        !build_wings(hall, (size_t)threads)) {
        Py_DECREF(hall);
        return NULL;
    }
    return (PyObject *)hall;
}

static int hall_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Hall *)self)->table);
    return 0;
}

static void hall_dealloc(PyObject *self)
{
    Hall *hall = (Hall *)self;
    PyObject_GC_UnTrack(self);
    for (size_t i = 0; i < hall->wing_count; i++) {
        Wing *wing = &hall->wings[i];
        if (wing->helper)
            helper_dismiss(wing->helper);
        PyMem_RawFree(wing->now.boards);
        PyMem_RawFree(wing->now.legal);
        PyMem_RawFree(wing->next.boards);
        PyMem_RawFree(wing->next.legal);
    }
    PyMem_RawFree(hall->wings);
    numbering_free(&hall->moves);
    Py_DECREF(hall->table);
    free_instance(self);
}

static PyMethodDef methods[] = {
    {"deal", deal_method, METH_NOARGS,
     "deal($self, /)\n--\n\nGive every board its next deal, and return the arrays."},
    {"load", seat_method, METH_O,
     "load($self, boards, /)\n--\n\nReplace every board, and return the arrays."},
    {"step", play_method, METH_O,
     "step($self, choices, /)\n--\n\n"
     "Make a move on every board, and return the arrays."},
    {"table", board_method, METH_O, "table($self, index, /)\n--\n\nReturn one board."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, "BatchCore(table, forbidden, blasts, rewards, seed, size, threads, "
                "skips_forced, shows_hidden, /)\n--\n\n"
                "Many boards, which all take a turn at once."},
    {Py_tp_new, hall_new},
    {Py_tp_traverse, hall_traverse},
    {Py_tp_dealloc, hall_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec hall_spec = {
    .name = "doudizhu._native.BatchCore",
    .basicsize = sizeof(Hall),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC,
    .slots = slots,
};
