/* The Hall type. batch.h explains a step. */
#include "batch.h"

#include <string.h>

#define MAX_TABLES (1 << 20)

/* Steps */

static void run_on_shards(Batch *batch, Task *task)
{
    Py_BEGIN_ALLOW_THREADS for (size_t i = 1; i < batch->shard_count; i++)
        thread_offer(batch->shards[i].thread, task, &batch->shards[i]);
    task(&batch->shards[0]);
    for (size_t i = 1; i < batch->shard_count; i++)
        thread_wait(batch->shards[i].thread);
    Py_END_ALLOW_THREADS
}

static PyObject *new_arrays(Batch *batch, uint64_t moves)
{
    const uint64_t tables = batch->size, index = sizeof(int64_t);
    const uint64_t sizes[ARRAYS] = {
        [ROLE_ARRAY] = tables * index,
        [OBSERVATION_ARRAY] = tables * OBSERVATION_SIZE,
        [HISTORY_ARRAY] = tables * HISTORY_LENGTH * VECTOR_SIZE,
        [OFFSETS_ARRAY] = (tables + 1) * index,
        [IDS_ARRAY] = moves * index,
        [MOVES_ARRAY] = moves * VECTOR_SIZE,
        [CLASSES_ARRAY] = moves * index,
        [DONE_ARRAY] = tables,
        [REWARDS_ARRAY] = tables * PLAYERS * sizeof(float),
        [HIDDEN_ARRAY] = batch->shows_hidden ? tables * (PLAYERS - 1) * VECTOR_SIZE : 0,
    };
    PyObject *arrays = PyTuple_New(ARRAYS);
    for (int i = 0; arrays && i < ARRAYS; i++) {
        PyObject *array =
            sizes[i] > PY_SSIZE_T_MAX
                ? PyErr_NoMemory()
                : PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)sizes[i]);
        if (array) {
            batch->arrays[i] = PyByteArray_AS_STRING(array);
            PyTuple_SET_ITEM(arrays, i, array);
        } else {
            Py_CLEAR(arrays);
        }
    }
    return arrays;
}

/* Does the hall's job, and returns the arrays. */
static PyObject *run(Batch *batch)
{
    run_on_shards(batch, shard_advance);
    uint64_t moves = 0;
    for (Shard *shard = batch->shards; shard < batch->shards + batch->shard_count;
         shard++) {
        if (shard->status == NO_MEMORY)
            return PyErr_NoMemory();
        if (shard->status == BAD_CHOICE)
            return PyErr_Format(PyExc_IndexError, "%zu", shard->bad_table);
        shard->first_move = (size_t)moves;
        moves += shard->next.count;
    }
    PyObject *arrays = new_arrays(batch, moves);
    if (!arrays)
        return NULL;
    run_on_shards(batch, shard_encode);
    for (Shard *shard = batch->shards; shard < batch->shards + batch->shard_count;
         shard++) {
        Buffer old = shard->now;
        shard->now = shard->next;
        shard->next = old;
    }
    return arrays;
}

static bool enter(Batch *batch)
{
    if (publish_pointer(&batch->caller, batch))
        return true;
    PyErr_SetString(PyExc_RuntimeError, "the batch is in use by another thread");
    return false;
}

static PyObject *leave(Batch *batch, PyObject *result)
{
    clear_pointer(&batch->caller);
    return result;
}

static PyObject *deal_method(PyObject *self, PyObject *unused)
{
    (void)unused;
    Batch *batch = (Batch *)self;
    if (!enter(batch))
        return NULL;
    batch->job = DEALING;
    return leave(batch, run(batch));
}

static PyObject *step_method(PyObject *self, PyObject *argument)
{
    Batch *batch = (Batch *)self;
    Py_buffer choices;
    if (PyObject_GetBuffer(argument, &choices, PyBUF_SIMPLE) < 0)
        return NULL;
    PyObject *arrays = NULL;
    if (require((size_t)choices.len == batch->size * sizeof(int64_t),
                "not a choice for each board") &&
        enter(batch)) {
        batch->job = PLAYING;
        batch->choices = choices.buf;
        arrays = leave(batch, run(batch));
    }
    PyBuffer_Release(&choices);
    return arrays;
}

/* Boards as Python has them */

static bool is_valid_table(const Table *table)
{
    Counts stock = WHOLE_DECK;
    for (int role = 0; role < PLAYERS; role++) {
        Counts hand = table->hands[role], played = table->played[role];
        if (!holds(stock, hand) || !holds(stock - hand, played) ||
            size_of(hand + played) != cards_dealt_to(role))
            return false;
        stock -= hand + played;
    }
    return is_in_progress(table->played) && table->turn < PLAYERS &&
           table->bombs <= MAX_BOMBS && table->had_rocket <= 1;
}

static bool read_table(PyObject *tuple, const ActionSpace *moves, Table *table)
{
    Counts *hands = table->hands, *played = table->played;
    PyObject *recent;
    unsigned long long deals;
    int ended;
    if (!require_tuple(tuple) ||
        !PyArg_ParseTuple(tuple, "K(O&O&O&)(O&O&O&)O!bbbbi", &deals, convert_counts,
                          &hands[0], convert_counts, &hands[1], convert_counts,
                          &hands[2], convert_counts, &played[0], convert_counts,
                          &played[1], convert_counts, &played[2], &PyTuple_Type,
                          &recent, &table->turn, &table->bombs, &table->had_rocket,
                          &table->landlord_plays, &ended) ||
        !require(is_valid_table(table) && PyTuple_GET_SIZE(recent) == HISTORY_LENGTH &&
                     ended >= NOT_ENDED && ended < OUTCOMES,
                 "no such board"))
        return false;
    table->deals = deals;
    table->ended = (int8_t)ended;
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        long id = PyLong_AsLong(PyTuple_GET_ITEM(recent, i));
        if ((id == -1 && PyErr_Occurred()) ||
            !require(id >= 0 && id <= moves->pass, "no such move"))
            return false;
        table->recent[i] = (MoveId)id;
    }
    return true;
}

static PyObject *load_method(PyObject *self, PyObject *tables)
{
    Batch *batch = (Batch *)self;
    if (!require_tuple(tables) ||
        !require((size_t)PyTuple_GET_SIZE(tables) == batch->size, "not every board") ||
        !enter(batch))
        return NULL;
    for (Shard *shard = batch->shards; shard < batch->shards + batch->shard_count;
         shard++)
        for (size_t i = 0; i < shard->size; i++)
            if (!read_table(PyTuple_GET_ITEM(tables, (Py_ssize_t)(shard->first + i)),
                            &batch->moves, &shard->next.tables[i]))
                return leave(batch, NULL);
    batch->job = LOADING;
    return leave(batch, run(batch));
}

static PyObject *table_method(PyObject *self, PyObject *argument)
{
    Batch *batch = (Batch *)self;
    size_t index = PyLong_AsSize_t(argument);
    if ((index == (size_t)-1 && PyErr_Occurred()) ||
        !require(index < batch->size, "no such board") || !enter(batch))
        return NULL;
    const Shard *shard = batch->shards;
    while (index >= shard->first + shard->size)
        shard++;
    Table table = shard->now.tables[index - shard->first];
    leave(batch, NULL);
    Counts recent[HISTORY_LENGTH];
    for (int i = 0; i < HISTORY_LENGTH; i++)
        recent[i] = table.recent[i];
    PyObject *hands = tuple_of_counts(table.hands, PLAYERS);
    PyObject *played = hands ? tuple_of_counts(table.played, PLAYERS) : NULL;
    PyObject *ids = played ? tuple_of_counts(recent, HISTORY_LENGTH) : NULL;
    return Py_BuildValue("KNNNiiiii", (unsigned long long)table.deals, hands, played,
                         ids, table.turn, table.bombs, table.had_rocket,
                         table.landlord_plays, table.ended);
}

/* The type */

static bool make_shards(Batch *batch, size_t count)
{
    if (!(batch->shards = PyMem_RawCalloc(count, sizeof(Shard)))) {
        PyErr_NoMemory();
        return false;
    }
    batch->shard_count = count;
    for (size_t i = 0; i < count; i++) {
        Shard *shard = &batch->shards[i];
        shard->batch = batch;
        shard->first = batch->size * i / count;
        shard->size = batch->size * (i + 1) / count - shard->first;
        shard->now.tables = PyMem_RawCalloc(shard->size, sizeof(Table));
        shard->next.tables = PyMem_RawCalloc(shard->size, sizeof(Table));
        if (!shard->now.tables || !shard->next.tables) {
            PyErr_NoMemory();
            return false;
        }
        if (i && !(shard->thread = thread_new()))
            return false;
    }
    return true;
}

static PyObject *batch_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    const ModuleState *types = PyType_GetModuleState(type);
    MoveTable *move_table;
    PyObject *bomb_kinds, *rewards;
    unsigned long long high, low;
    int forbidden, size, threads, skips_forced, shows_hidden;
    if (!no_keywords("BatchCore", kwargs) ||
        !PyArg_ParseTuple(args, "O!iSS(KK)iipp:BatchCore", types->table_type,
                          &move_table, &forbidden, &bomb_kinds, &rewards, &high, &low,
                          &size, &threads, &skips_forced, &shows_hidden) ||
        !require(move_table->deck == WHOLE_DECK, "not the deck for three") ||
        !require(PyBytes_GET_SIZE(bomb_kinds) == move_table->group_count,
                 "bad blasts") ||
        !require(PyBytes_GET_SIZE(rewards) == sizeof((Batch *)0)->rewards,
                 "bad rewards") ||
        !require(size <= MAX_TABLES && threads >= 1 && threads <= size &&
                     threads <= MAX_THREADS,
                 "bad size or threads"))
        return NULL;
    Batch *batch = (Batch *)type->tp_alloc(type, 0);
    if (!batch)
        return NULL;
    batch->move_table = Py_NewRef((PyObject *)move_table);
    memcpy(batch->rewards, PyBytes_AS_STRING(rewards), sizeof batch->rewards);
    batch->seed[0] = high;
    batch->seed[1] = low;
    batch->size = (size_t)size;
    batch->skips_forced = skips_forced;
    batch->shows_hidden = shows_hidden;
    if (!action_space_init(&batch->moves, move_table, (uint32_t)forbidden,
                           PyBytes_AS_STRING(bomb_kinds)) ||
        !make_shards(batch, (size_t)threads)) {
        Py_DECREF(batch);
        return NULL;
    }
    return (PyObject *)batch;
}

static int batch_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((Batch *)self)->move_table);
    return 0;
}

static void batch_dealloc(PyObject *self)
{
    Batch *batch = (Batch *)self;
    PyObject_GC_UnTrack(self);
    for (size_t i = 0; i < batch->shard_count; i++) {
        Shard *shard = &batch->shards[i];
        if (shard->thread)
            thread_stop(shard->thread);
        PyMem_RawFree(shard->now.tables);
        PyMem_RawFree(shard->now.legal);
        PyMem_RawFree(shard->next.tables);
        PyMem_RawFree(shard->next.legal);
    }
    PyMem_RawFree(batch->shards);
    action_space_free(&batch->moves);
    Py_DECREF(batch->move_table);
    free_instance(self);
}

static PyMethodDef methods[] = {
    {"deal", deal_method, METH_NOARGS,
     "deal($self, /)\n--\n\nGive every board its next deal, and return the arrays."},
    {"load", load_method, METH_O,
     "load($self, boards, /)\n--\n\nReplace every board, and return the arrays."},
    {"step", step_method, METH_O,
     "step($self, choices, /)\n--\n\n"
     "Make a move on every board, and return the arrays."},
    {"table", table_method, METH_O, "table($self, index, /)\n--\n\nReturn one board."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, "BatchCore(table, forbidden, blasts, rewards, seed, size, threads, "
                "skips_forced, shows_hidden, /)\n--\n\n"
                "Many boards, which all take a turn at once."},
    {Py_tp_new, batch_new},
    {Py_tp_traverse, batch_traverse},
    {Py_tp_dealloc, batch_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec batch_spec = {
    .name = "doudizhu._native.BatchCore",
    .basicsize = sizeof(Batch),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC,
    .slots = slots,
};
