#include "batch.h"
#include "shard.h"

#define MAX_TABLES (1 << 20)

typedef struct {
    Object base;
    Flag in_use;
    size_t size;
    Shard *shards, *shards_end;
    Context context;
} Batch;

#define IN_USE "the batch is in use by another thread"

/* Steps */

static void run_on_shards(Batch *batch, Task *task)
{
    PyThreadState *saved = PyEval_SaveThread();
    for (Shard *shard = batch->shards + 1; shard < batch->shards_end; shard++)
        thread_offer(shard->thread, task, shard);
    task(&batch->shards[0]);
    for (Shard *shard = batch->shards + 1; shard < batch->shards_end; shard++)
        thread_wait(shard->thread);
    PyEval_RestoreThread(saved);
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
        [HIDDEN_ARRAY] =
            batch->context.shows_hidden ? tables * (PLAYERS - 1) * VECTOR_SIZE : 0,
    };
    PyObject *arrays = PyTuple_New(ARRAYS);
    for (int i = 0; arrays && i < ARRAYS; i++) {
        PyObject *array =
            sizes[i] > PY_SSIZE_T_MAX
                ? PyErr_NoMemory()
                : PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)sizes[i]);
        if (array)
            batch->context.arrays[i] = PyByteArray_AS_STRING(array);
        set_item(&arrays, i, array);
    }
    return arrays;
}

/* Runs both passes, and returns the arrays. The caller must have set `in_use`. */
static PyObject *run(Batch *batch, Job job)
{
    batch->context.job = job;
    run_on_shards(batch, shard_advance);
    uint64_t moves = 0;
    for (Shard *shard = batch->shards; shard < batch->shards_end; shard++) {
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
    for (Shard *shard = batch->shards; shard < batch->shards_end; shard++) {
        Buffer old = shard->now;
        shard->now = shard->next;
        shard->next = old;
    }
    return arrays;
}

static PyObject *leave(Batch *batch, PyObject *result)
{
    clear_flag(&batch->in_use);
    return result;
}

static PyObject *deal_method(PyObject *self, PyObject *Py_UNUSED(ignored))
{
    Batch *batch = (Batch *)self;
    if (!require_unused(&batch->in_use, IN_USE))
        return NULL;
    return leave(batch, run(batch, DEALING));
}

static PyObject *step_method(PyObject *self, PyObject *argument)
{
    Batch *batch = (Batch *)self;
    Py_buffer choices;
    if (PyObject_GetBuffer(argument, &choices, PyBUF_SIMPLE) < 0)
        return NULL;
    PyObject *arrays = NULL;
    if (require((size_t)choices.len == batch->size * sizeof(int64_t),
                "not a choice for each table") &&
        require_unused(&batch->in_use, IN_USE)) {
        batch->context.choices = choices.buf;
        arrays = leave(batch, run(batch, PLAYING));
    }
    PyBuffer_Release(&choices);
    return arrays;
}

/* Converting tables from and to Python's tuples */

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
    PyObject *hands, *played, *recent;
    unsigned long long deals;
    int ended;
    if (!require_tuple(tuple) ||
        !PyArg_ParseTuple(tuple, "KOOO!bbbbi", &deals, &hands, &played, &PyTuple_Type,
                          &recent, &table->turn, &table->bombs, &table->had_rocket,
                          &table->landlord_plays, &ended) ||
        !convert_counts_tuple(hands, table->hands, PLAYERS) ||
        !convert_counts_tuple(played, table->played, PLAYERS) ||
        !require(is_valid_table(table) && PyTuple_GET_SIZE(recent) == HISTORY_LENGTH &&
                     ended >= NOT_ENDED && ended < OUTCOMES,
                 "no such table"))
        return false;
    table->deals = deals;
    table->ended = (int8_t)ended;
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        long id;
        if (!convert_long(PyTuple_GET_ITEM(recent, i), &id) ||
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
        !require((size_t)PyTuple_GET_SIZE(tables) == batch->size, "not every table") ||
        !require_unused(&batch->in_use, IN_USE))
        return NULL;
    for (Shard *shard = batch->shards; shard < batch->shards_end; shard++)
        for (size_t i = 0; i < shard->size; i++)
            if (!read_table(PyTuple_GET_ITEM(tables, (Py_ssize_t)(shard->first + i)),
                            &batch->context.moves, &shard->next.tables[i]))
                return leave(batch, NULL);
    return leave(batch, run(batch, LOADING));
}

static PyObject *table_method(PyObject *self, PyObject *argument)
{
    Batch *batch = (Batch *)self;
    size_t index = PyLong_AsSize_t(argument);
    if ((index == (size_t)-1 && PyErr_Occurred()) ||
        !require(index < batch->size, "no such table") ||
        !require_unused(&batch->in_use, IN_USE))
        return NULL;
    const Shard *shard = batch->shards;
    while (index >= shard->first + shard->size)
        shard++;
    Table table = shard->now.tables[index - shard->first];
    clear_flag(&batch->in_use);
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
    batch->shards = PyMem_RawCalloc(count, sizeof(Shard));
    if (!require_memory(batch->shards))
        return false;
    batch->shards_end = batch->shards + count;
    for (size_t i = 0; i < count; i++) {
        Shard *shard = &batch->shards[i];
        shard->context = &batch->context;
        shard->first = batch->size * i / count;
        shard->size = batch->size * (i + 1) / count - shard->first;
        shard->now.tables = PyMem_RawCalloc(shard->size, sizeof(Table));
        shard->next.tables = PyMem_RawCalloc(shard->size, sizeof(Table));
        if (!require_memory(shard->now.tables && shard->next.tables))
            return false;
        if (i && !(shard->thread = thread_new()))
            return false;
    }
    return true;
}

static bool set_up(Batch *batch, PyTypeObject *table_type, PyObject *args)
{
    Context *context = &batch->context;
    MoveTable *move_table;
    PyObject *bomb_kinds, *rewards;
    unsigned long long high, low;
    int forbidden, size, threads;
    if (!PyArg_ParseTuple(args, "O!iSS(KK)iipp:BatchCore", table_type, &move_table,
                          &forbidden, &bomb_kinds, &rewards, &high, &low, &size,
                          &threads, &context->skips_forced, &context->shows_hidden) ||
        !require(move_table->deck == WHOLE_DECK, "not the deck for three") ||
        !require(PyBytes_GET_SIZE(bomb_kinds) == move_table->group_count,
                 "bad bomb kinds") ||
        !require(PyBytes_GET_SIZE(rewards) == sizeof context->rewards, "bad rewards") ||
        !require(size <= MAX_TABLES && threads >= 1 && threads <= size &&
                     threads <= MAX_THREADS,
                 "bad size or threads"))
        return false;
    memcpy(context->rewards, PyBytes_AS_STRING(rewards), sizeof context->rewards);
    context->seed[0] = high;
    context->seed[1] = low;
    batch->size = (size_t)size;
    return action_space_init(&context->moves, move_table, (uint32_t)forbidden,
                             PyBytes_AS_STRING(bomb_kinds)) &&
           make_shards(batch, (size_t)threads);
}

static PyObject *batch_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    Batch *batch = object_new(type, args, kwargs);
    if (batch &&
        !set_up(batch, module_state(PyType_GetModule(type))->types[TABLE_TYPE], args))
        Py_CLEAR(batch);
    return (PyObject *)batch;
}

static void batch_dealloc(PyObject *self)
{
    Batch *batch = (Batch *)self;
    PyObject_GC_UnTrack(self);
    for (Shard *shard = batch->shards; shard != batch->shards_end; shard++) {
        thread_stop(shard->thread);
        PyMem_RawFree(shard->now.tables);
        PyMem_RawFree(shard->now.legal);
        PyMem_RawFree(shard->next.tables);
        PyMem_RawFree(shard->next.legal);
    }
    PyMem_RawFree(batch->shards);
    action_space_free(&batch->context.moves);
    object_dealloc(self);
}

static PyMethodDef methods[] = {
    {"deal", deal_method, METH_NOARGS, SIGNATURE("deal($self, /)")},
    {"load", load_method, METH_O, SIGNATURE("load($self, tables, /)")},
    {"step", step_method, METH_O, SIGNATURE("step($self, choices, /)")},
    {"table", table_method, METH_O, SIGNATURE("table($self, index, /)")},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     SIGNATURE("BatchCore(moves, forbidden, bomb_kinds, rewards, seed, size, "
               "threads, skips_forced, shows_hidden, /)")},
    {Py_tp_new, batch_new},
    {Py_tp_traverse, object_traverse},
    {Py_tp_dealloc, batch_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec batch_spec = TYPE_SPEC("BatchCore", Batch, slots, 0);
