/* The WildTable type: setting one up, and turning its plays into moves. */
#include "wild.h"

/* Loading */

static KickerFilter *new_filter(const Group *group, Counts body, bool has_kickers)
{
    size_t words = has_kickers ? (group->count + 63) / 64 : 0;
    if (!require(words <= MAX_WORDS, "too many moves in a group"))
        return NULL;
    size_t bytes = RANKS * MAX_KICKERS_OF_A_RANK * words * sizeof(uint64_t);
    KickerFilter *filter = PyMem_RawCalloc(1, sizeof(KickerFilter) + bytes);
    if (!filter) {
        PyErr_NoMemory();
        return NULL;
    }
    filter->words = (int)words;
    filter->shared_traits = UINT32_MAX;
    for (size_t i = 0; i < group->count; i++) {
        Counts kickers = group->entries[i].cards - body;
        filter->shared_traits &= group->entries[i].traits;
        for (int rank = 0; rank < RANKS; rank++)
            for (int n = 1; n <= count_of(kickers, rank) && n <= MAX_KICKERS_OF_A_RANK;
                 n++)
                filter->sets[kicker_set(filter, rank, n) + i / 64] |= UINT64_C(1)
                                                                      << i % 64;
    }
    return filter;
}

bool wild_load(const WildTable *wild, const GroupSet *groups)
{
    MoveTable *table = wild->table;
    FOR_EACH_GROUP (index, *groups) {
        void **slot = (void **)&table->filters[index];
        if (load_pointer(slot))
            continue;
        Counts body = table->bodies[index];
        const Group *group = table_group(table, index);
        KickerFilter *filter =
            group ? new_filter(group, body, table->sizes[index] > size_of(body)) : NULL;
        if (!filter)
            return false;
        if (!publish_pointer(slot, filter))
            PyMem_RawFree(filter); /* another thread was first */
    }
    return true;
}

/* Moves */

static inline PyObject **slot_of(const WildTable *wild, PyObject *move, int slot)
{
    return (PyObject **)((char *)move + wild->offsets[slot]);
}

PyObject *wild_move_of(const WildTable *wild, Play play)
{
    PyObject *plain = play.entry->move;
    PyTypeObject *type = wild->move_class;
    if (play.cards == play.entry->cards)
        return Py_NewRef(plain);
    if (!require(Py_IS_TYPE(plain, type->tp_base), "not a plain move"))
        return NULL;
    PyObject *cards = PyLong_FromUnsignedLongLong(play.cards);
    PyObject *move = cards ? type->tp_alloc(type, 0) : NULL;
    if (!move) {
        Py_XDECREF(cards);
        return NULL;
    }
    PyObject_GC_UnTrack(move); /* it is in no cycle, and there may be thousands */
    *slot_of(wild, move, WILD_CARDS) = cards;
    *slot_of(wild, move, WILD_PLAIN) = Py_NewRef(plain);
    for (int i = FIRST_COPIED; i < WILD_SLOTS; i++)
        *slot_of(wild, move, i) = Py_XNewRef(*slot_of(wild, plain, i));
    return move;
}

static bool find_wild_group(const WildTable *wild, int64_t number, int *group)
{
    if (find_group(wild->table, number, group))
        return true;
    for (int i = 0; i < wild->bomb_count; i++)
        if (wild->bombs[i].number == number) {
            *group = wild->bombs[i].entry.group;
            return true;
        }
    return false;
}

bool wild_convert_group(const WildTable *wild, PyObject *object, int *group)
{
    long number = PyLong_AsLong(object);
    return !(number == -1 && PyErr_Occurred()) &&
           require(find_wild_group(wild, number, group), "no such group");
}

/* Narrows and loads a choice, and lists its plays. The list must then be freed. */
static bool list_plays(const WildTable *wild, Selection *selection, Counts hand,
                       uint32_t forbidden, PlayList *plays)
{
    plays_init(plays);
    wild_narrow(wild, hand, &selection->groups);
    if (!wild_load(wild, &selection->groups))
        return false;
    wild_add_plays(wild, selection, hand, forbidden, plays);
    if (plays->out_of_memory)
        PyErr_NoMemory();
    return !plays->out_of_memory;
}

static bool read_int_slot(const WildTable *wild, PyObject *move, int slot,
                          uint64_t *value)
{
    PyObject *number = *slot_of(wild, move, slot);
    if (!number || !PyLong_CheckExact(number))
        return false;
    *value = PyLong_AsUnsignedLongLongMask(number);
    return true;
}

bool wild_group_of(const WildTable *wild, PyObject *move, int *group)
{
    uint64_t number;
    return PyObject_TypeCheck(move, wild->move_class->tp_base) &&
           read_int_slot(wild, move, WILD_GROUP, &number) &&
           find_wild_group(wild, (int64_t)number, group);
}

static bool is_move_of(const WildTable *wild, PyObject *move, Play play)
{
    if (play.cards == play.entry->cards && move == play.entry->move)
        return true;
    return play.cards != play.entry->cards && Py_IS_TYPE(move, wild->move_class) &&
           *slot_of(wild, move, WILD_PLAIN) == play.entry->move;
}

int wild_read_move(const WildTable *wild, PyObject *move, uint32_t forbidden,
                   Counts *cards, int *group)
{
    Counts deck = wild->table->deck;
    if (!wild_group_of(wild, move, group) || *group == LEAD ||
        !read_int_slot(wild, move, WILD_CARDS, cards) || *cards > deck ||
        !holds(deck, *cards) || !wild_takes(wild, *cards))
        return 0;
    Selection selection = {{{0}}, 0};
    if (*group < MAX_GROUPS && has_group(&wild->ordinary, *group)) {
        add_group(&selection.groups, *group);
        selection.first_bomb = wild->bomb_count;
    }
    PlayList plays;
    int found = list_plays(wild, &selection, *cards, forbidden, &plays) ? 0 : -1;
    for (size_t i = 0; !found && i < plays.count; i++)
        found =
            plays.items[i].cards == *cards && is_move_of(wild, move, plays.items[i]);
    plays_free(&plays);
    return found;
}

/* Returns the moves as a tuple, followed by `extra` unless that is NULL. */
static PyObject *moves_of(const WildTable *wild, const PlayList *plays, PyObject *extra)
{
    Py_ssize_t count = (Py_ssize_t)plays->count;
    PyObject *tuple = PyTuple_New(count + (extra != NULL));
    if (tuple && extra)
        PyTuple_SET_ITEM(tuple, count, Py_NewRef(extra));
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *move = wild_move_of(wild, plays->items[i]);
        if (move)
            PyTuple_SET_ITEM(tuple, i, move);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *wild_scan(const WildTable *wild, Counts hand, int last, uint32_t forbidden)
{
    if (!wild_load_last(wild, last))
        return NULL;
    Selection selection = wild_answers(wild, last);
    PlayList plays;
    PyObject *result = NULL;
    if (list_plays(wild, &selection, hand, forbidden, &plays))
        result = moves_of(wild, &plays, last == LEAD ? NULL : wild->table->pass_move);
    plays_free(&plays);
    return result;
}

static bool convert_call(const WildTable *wild, PyObject *cards, PyObject *traits,
                         Counts *hand, uint32_t *forbidden)
{
    if (!convert_counts(cards, hand) ||
        !require(wild_takes(wild, *hand), "too many cards"))
        return false;
    long bits = PyLong_AsLong(traits);
    *forbidden = (uint32_t)bits;
    return !(bits == -1 && PyErr_Occurred());
}

static PyObject *scan_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const WildTable *wild = (WildTable *)self;
    Counts hand;
    uint32_t forbidden;
    int last;
    if (!require_arguments("scan", count, 3) ||
        !convert_call(wild, args[0], args[2], &hand, &forbidden) ||
        !wild_convert_group(wild, args[1], &last))
        return NULL;
    return wild_scan(wild, hand, last, forbidden);
}

static PyObject *match_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const WildTable *wild = (WildTable *)self;
    Counts cards;
    uint32_t forbidden;
    if (!require_arguments("match", count, 2) ||
        !convert_call(wild, args[0], args[1], &cards, &forbidden))
        return NULL;
    Selection selection = wild_answers(wild, LEAD);
    intersect(&selection.groups, &wild->table->of_size[size_of(cards)]);
    PlayList plays;
    PyObject *result = NULL;
    if (list_plays(wild, &selection, cards, forbidden, &plays)) {
        size_t kept = 0; /* the ladder has plays of other sizes too */
        for (size_t i = 0; i < plays.count; i++)
            if (plays.items[i].cards == cards)
                plays.items[kept++] = plays.items[i];
        plays.count = kept;
        result = moves_of(wild, &plays, NULL);
    }
    plays_free(&plays);
    return result;
}

/* The type */

static bool set_class(WildTable *wild)
{
    static const char *const names[WILD_SLOTS] = {
        "_counts", "_plain", "_group", "_traits", "kind", "rank", "chain_length"};
    PyTypeObject *type = wild->move_class;
    if (!require(type->tp_base && PyType_IS_GC(type), "not a class of wild moves"))
        return false;
    for (int i = 0; i < WILD_SLOTS; i++) {
        PyTypeObject *owner = i == WILD_PLAIN ? type : type->tp_base;
        if ((wild->offsets[i] = slot_offset((PyObject *)owner, names[i])) < 0)
            return false;
    }
    return true;
}

static bool set_ranks(WildTable *wild, Counts ranks, Counts free)
{
    const MoveTable *table = wild->table;
    bool one_deck = holds(4 * ONES, table->deck);
    for (int index = 0; index < table->group_count; index++)
        one_deck &= holds(table->deck, table->bodies[index]);
    if (!require(one_deck, "wild cards need one deck") ||
        !require(ranks && size_of(ranks) <= 2 && holds(present(free), ranks),
                 "not one or two of the free ranks"))
        return false;
    Counts others = ranks & (ranks - 1);
    wild->ranks[0] = lowest_bit(ranks) / 4;
    wild->ranks[1] = lowest_bit(others ? others : ranks) / 4;
    wild->wild = 15 * ranks;
    wild->free = 15 * present(free);
    return true;
}

static bool set_bomb(WildTable *wild, int i, PyObject *row)
{
    WildBomb *bomb = &wild->bombs[i];
    Entry *entry = &bomb->entry;
    Counts cards;
    int traits, soft;
    if (!require_tuple(row) ||
        !PyArg_ParseTuple(row, "iOO&ii", &bomb->number, &entry->move, convert_counts,
                          &cards, &traits, &soft) ||
        !require(cards && bomb->number >= 0 && soft >= 0 && soft <= MAX_SIZE &&
                     !(soft && cards & wild->wild),
                 "bad rung"))
        return false;
    entry->traits = (uint32_t)traits;
    entry->cards = soft ? 0 : cards;
    bomb->size = soft ? soft : size_of(cards);
    bomb->soft_rank = soft ? lowest_bit(cards) / 4 : -1;
    if (!find_wild_group(wild, bomb->number, &entry->group) || entry->group == LEAD)
        entry->group = MAX_GROUPS + i;
    wild->first_answer[entry->group] = (uint8_t)(i + 1); /* unless the next is alike */
    wild->bomb_count = i + 1;
    return true;
}

static bool set_bombs(WildTable *wild, PyObject *bombs)
{
    const MoveTable *table = wild->table;
    uint64_t families = 0;
    if (!require(PyTuple_GET_SIZE(bombs) <= MAX_WILD_BOMBS, "too many rungs"))
        return false;
    for (int i = 0; i < PyTuple_GET_SIZE(bombs); i++) {
        if (!set_bomb(wild, i, PyTuple_GET_ITEM(bombs, i)))
            return false;
        if (wild->bombs[i].entry.group < MAX_GROUPS)
            families |= UINT64_C(1) << table->families[wild->bombs[i].entry.group];
    }
    for (int i = wild->bomb_count - 1; i >= 0; i--) {
        WildBomb *bomb = &wild->bombs[i];
        bool alike = i + 1 < wild->bomb_count && bomb[1].soft_rank >= 0 &&
                     bomb[1].size == bomb->size;
        bomb->next_size = alike ? bomb[1].next_size : i + 1;
    }
    for (int index = 0; index < table->group_count; index++)
        if (!(families >> table->families[index] & 1))
            add_group(&wild->ordinary, index);
    return true;
}

static PyObject *wild_table_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    const ModuleState *types = PyType_GetModuleState(type);
    PyObject *bombs, *make; /* wild_move_of stands in for `make` */
    Counts ranks, free;
    WildTable *wild =
        no_keywords("WildTable", kwargs) ? (WildTable *)type->tp_alloc(type, 0) : NULL;
    if (!wild)
        return NULL;
    wild->args = Py_NewRef(args);
    if (!PyArg_ParseTuple(args, "O!O&O&O!iOO!:WildTable", types->table_type,
                          &wild->table, convert_counts, &ranks, convert_counts, &free,
                          &PyTuple_Type, &bombs, &wild->max_cards, &make, &PyType_Type,
                          &wild->move_class) ||
        !set_class(wild) || !set_ranks(wild, ranks, free) || !set_bombs(wild, bombs))
        Py_CLEAR(wild);
    return (PyObject *)wild;
}

static int wild_table_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((WildTable *)self)->args);
    return 0;
}

static void wild_table_dealloc(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    Py_DECREF(((WildTable *)self)->args);
    free_instance(self);
}

static PyMethodDef methods[] = {
    {"match", FAST_METHOD(match_method),
     "match($self, cards, forbidden, /)\n--\n\n"
     "Return the moves that are made of exactly these cards."},
    {"scan", FAST_METHOD(scan_method),
     "scan($self, hand, last, forbidden, /)\n--\n\n"
     "Return the moves in hand that answer group last, or all for -1."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "WildTable(table, ranks, free, ladder, most_cards, make, cls, /)\n--\n\n"
     "The moves of a table when some ranks are wild."},
    {Py_tp_new, wild_table_new},
    {Py_tp_traverse, wild_table_traverse},
    {Py_tp_dealloc, wild_table_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec wild_table_spec = {
    .name = "doudizhu._native.WildTable",
    .basicsize = sizeof(WildTable),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC,
    .slots = slots,
};
