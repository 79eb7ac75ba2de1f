#include "move_table.h"

bool convert_group(const MoveTable *table, PyObject *object, int *group)
{
    long number;
    return convert_long(object, &number) &&
           require(find_group(table, number, group), "no such group");
}

/* Loading a group */

static void free_group(Group *group)
{
    for (size_t i = 0; i < group->count; i++)
        Py_DECREF(group->entries[i].move);
    PyMem_RawFree(group);
}

static bool fill_group(const MoveTable *table, int index, Group *group,
                       PyObject *answers, PyObject *moves)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(answers); i++) {
        int answer;
        if (!convert_group(table, PyTuple_GET_ITEM(answers, i), &answer) ||
            !require(answer != LEAD, "no such group"))
            return false;
        add_group(&group->answers, answer);
    }
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(moves); i++) {
        PyObject *row = PyTuple_GET_ITEM(moves, i);
        Entry *entry = &group->entries[i];
        int traits;
        /* A body is never empty, so every move uses cards and every search ends. */
        if (!require_tuple(row) ||
            !PyArg_ParseTuple(row, "OO&i", &entry->move, convert_counts, &entry->cards,
                              &traits) ||
            !require(holds(entry->cards, table->bodies[index]) &&
                         size_of(entry->cards) == table->sizes[index],
                     "a move does not fit its group"))
            return false;
        entry->traits = (uint32_t)traits;
        entry->group = index;
        Py_INCREF(entry->move);
        group->count++;
    }
    return true;
}

static Group *new_group(const MoveTable *table, int index, PyObject *answers,
                        PyObject *moves)
{
    size_t count = (size_t)PyTuple_GET_SIZE(moves);
    if (!require(count <= UINT16_MAX, "too many moves in a group"))
        return NULL;
    Group *group = PyMem_RawCalloc(1, sizeof(Group) + count * sizeof(Entry));
    if (require_memory(group) && !fill_group(table, index, group, answers, moves)) {
        free_group(group);
        return NULL;
    }
    return group;
}

const Group *table_load(MoveTable *table, int index)
{
    PyObject *answers, *moves;
    Group *group = NULL;
    PyObject *loaded = PyObject_CallFunction(table->load, "i", table->numbers[index]);
    if (loaded && require_tuple(loaded) &&
        PyArg_ParseTuple(loaded, "O!O!", &PyTuple_Type, &answers, &PyTuple_Type,
                         &moves))
        group = new_group(table, index, answers, moves);
    Py_XDECREF(loaded);
    if (!group)
        return NULL;
    void **slot = (void **)&table->groups[index];
    if (!publish_pointer(slot, group))
        free_group(group); /* another thread was first */
    return load_pointer(slot);
}

/* Looking up and scanning */

static bool add_held(MoveTable *table, const GroupSet *groups, Counts hand,
                     uint32_t forbidden, PlayList *found)
{
    FOR_EACH_GROUP (index, *groups) {
        const Group *group = table_group(table, index);
        if (!group)
            return false;
        if (!plays_add_held(found, group, hand, forbidden))
            return require_memory(false);
    }
    return true;
}

/* Returns the moves as a tuple, followed by `extra` unless that is NULL. */
static PyObject *as_tuple(const PlayList *list, PyObject *extra)
{
    const Play *plays = list->items;
    Py_ssize_t count = (Py_ssize_t)list->count;
    PyObject *tuple = PyTuple_New(count + (extra != NULL));
    if (!tuple)
        return NULL;
    for (Py_ssize_t i = 0; i < count; i++)
        PyTuple_SET_ITEM(tuple, i, Py_NewRef(plays[i].entry->move));
    if (extra)
        PyTuple_SET_ITEM(tuple, count, Py_NewRef(extra));
    return tuple;
}

bool table_match(MoveTable *table, Counts cards, PlayList *found)
{
    GroupSet groups = bodies_in(table, cards);
    intersect(&groups, &table->of_size[size_of(cards)]);
    return add_held(table, &groups, cards, 0, found);
}

PyObject *table_scan(MoveTable *table, Counts hand, int last, uint32_t forbidden)
{
    GroupSet groups = bodies_in(table, hand);
    if (last != LEAD) {
        const Group *group = table_group(table, last);
        if (!group)
            return NULL;
        intersect(&groups, &group->answers);
    }
    PlayList found;
    plays_init(&found);
    PyObject *result = NULL;
    if (add_held(table, &groups, hand, forbidden, &found))
        result = as_tuple(&found, last == LEAD ? NULL : table->pass_move);
    plays_free(&found);
    return result;
}

static PyObject *match_method(PyObject *self, PyObject *argument)
{
    Counts cards;
    if (!convert_counts(argument, &cards))
        return NULL;
    PlayList found;
    plays_init(&found);
    PyObject *result = NULL;
    if (table_match((MoveTable *)self, cards, &found))
        result = as_tuple(&found, NULL);
    plays_free(&found);
    return result;
}

static PyObject *scan_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    MoveTable *table = (MoveTable *)self;
    Counts hand;
    int last;
    long forbidden;
    if (!require_arguments("scan", count, 3) || !convert_counts(args[0], &hand) ||
        !convert_group(table, args[1], &last) || !convert_long(args[2], &forbidden))
        return NULL;
    return table_scan(table, hand, last, (uint32_t)forbidden);
}

/* The type */

static bool index_groups(MoveTable *table, PyObject *rows)
{
    if (!require(PyTuple_GET_SIZE(rows) <= MAX_GROUPS, "too many groups"))
        return false;
    table->group_count = (int)PyTuple_GET_SIZE(rows);
    for (int group = 0; group < table->group_count; group++) {
        PyObject *row = PyTuple_GET_ITEM(rows, group);
        Counts body, deck = table->deck;
        int number, size, family;
        if (!require_tuple(row) ||
            !PyArg_ParseTuple(row, "iO&ii", &number, convert_counts, &body, &size,
                              &family) ||
            !require(number >= 0 && number < MAX_NUMBERS, "bad number") ||
            !require(body && size > 0 && size <= MAX_SIZE, "bad body or size") ||
            !require(family >= 0 && family < MAX_FAMILIES, "bad family"))
            return false;
        table->numbers[group] = (int16_t)number;
        table->index_by_number[number] = (int16_t)(group + 1);
        table->bodies[group] = body;
        for (Counts higher = body >> 4; higher; higher >>= 4)
            table->top_ranks[group]++;
        table->sizes[group] = (uint8_t)size;
        table->families[group] = (uint8_t)family;
        add_group(&table->of_size[size], group);
        for (int r = 0; r < RANKS; r += 2) /* the lower rank of each byte */
            for (int high = count_of(body, r + 1); high <= count_of(deck, r + 1);
                 high++)
                for (int low = count_of(body, r); low <= count_of(deck, r); low++)
                    add_group(&table->allowed_by[r / 2][16 * high + low], group);
    }
    return true;
}

static PyObject *table_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    PyObject *rows;
    MoveTable *table = object_new(type, args, kwargs);
    if (table &&
        !(PyArg_ParseTuple(args, "O&O!OO:MoveTable", convert_counts, &table->deck,
                           &PyTuple_Type, &rows, &table->load, &table->pass_move) &&
          index_groups(table, rows)))
        Py_CLEAR(table);
    return (PyObject *)table;
}

static int table_traverse(PyObject *self, visitproc visit, void *arg)
{
    MoveTable *table = (MoveTable *)self;
    for (int index = 0; index < table->group_count; index++) {
        const Group *group = table->groups[index];
        for (size_t i = 0; group && i < group->count; i++)
            Py_VISIT(group->entries[i].move);
    }
    return object_traverse(self, visit, arg);
}

static void table_dealloc(PyObject *self)
{
    MoveTable *table = (MoveTable *)self;
    PyObject_GC_UnTrack(self);
    for (int index = 0; index < table->group_count; index++) {
        if (table->groups[index])
            free_group(table->groups[index]);
        PyMem_RawFree(table->filters[index]);
    }
    object_dealloc(self);
}

static PyMethodDef methods[] = {
    {"match", match_method, METH_O, SIGNATURE("match($self, cards, /)")},
    {"scan", FAST_METHOD(scan_method),
     SIGNATURE("scan($self, hand, last, forbidden, /)")},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc, SIGNATURE("MoveTable(deck, groups, load, pass_move, /)")},
    {Py_tp_new, table_new},
    {Py_tp_traverse, table_traverse},
    {Py_tp_dealloc, table_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec move_table_spec = TYPE_SPEC("MoveTable", MoveTable, slots, 0);
