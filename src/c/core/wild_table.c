#include "wild_table.h"

/* Loading */

static KickerFilter *new_filter(const Group *group, Counts body, bool has_kickers)
{
    size_t words = has_kickers ? (group->count + 63) / 64 : 0;
    if (!require(words <= MAX_WORDS, "too many moves in a group"))
        return NULL;
    size_t bytes = RANKS * MAX_KICKERS_OF_A_RANK * words * sizeof(uint64_t);
    KickerFilter *filter = PyMem_RawCalloc(1, sizeof(KickerFilter) + bytes);
    if (!require_memory(filter))
        return NULL;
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
    return slot_at(move, wild->offsets[slot]);
}

PyObject *move_of_play(const WildTable *wild, Play play)
{
    PyObject *plain = play.entry->move;
    if (play.cards == play.entry->cards)
        return Py_NewRef(plain);
    PyTypeObject *type = wild->move_class;
    if (!require(Py_IS_TYPE(plain, type->tp_base), "not a plain move"))
        return NULL;
    PyObject *cards = PyLong_FromUnsignedLongLong(play.cards);
    PyObject *move = cards ? type->tp_alloc(type, 0) : NULL;
    if (!move) {
        Py_XDECREF(cards);
        return NULL;
    }
    PyObject_GC_UnTrack(move); /* there may be thousands, and none is in a cycle */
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
    long number;
    return convert_long(object, &number) &&
           require(find_wild_group(wild, number, group), "no such group");
}

/* Lists the plays of a selection. The caller must free the list, even on failure. */
static bool list_plays(const WildTable *wild, Selection *selection, Counts hand,
                       uint32_t forbidden, PlayList *plays)
{
    plays_init(plays);
    wild_narrow(wild, hand, &selection->groups);
    if (!wild_load(wild, &selection->groups))
        return false;
    wild_add_plays(wild, selection, hand, forbidden, plays);
    return require_memory(!plays->out_of_memory);
}

bool wild_group_of(const WildTable *wild, PyObject *move, int *group)
{
    uint64_t number;
    return PyObject_TypeCheck(move, wild->move_class->tp_base) &&
           read_exact_int(*slot_of(wild, move, WILD_GROUP), &number) &&
           find_wild_group(wild, (int64_t)number, group);
}

static bool is_move_of(const WildTable *wild, PyObject *move, Play play)
{
    if (play.cards == play.entry->cards)
        return move == play.entry->move;
    return Py_IS_TYPE(move, wild->move_class) &&
           *slot_of(wild, move, WILD_PLAIN) == play.entry->move;
}

int wild_read_move(const WildTable *wild, PyObject *move, uint32_t forbidden,
                   Counts *cards, int *group)
{
    Counts deck = wild->table->deck;
    if (!wild_group_of(wild, move, group) || *group == LEAD ||
        !read_exact_int(*slot_of(wild, move, WILD_CARDS), cards) || *cards > deck ||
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
    for (Py_ssize_t i = 0; tuple && i < count; i++)
        set_item(&tuple, i, move_of_play(wild, plays->items[i]));
    return tuple;
}

PyObject *wild_scan(const WildTable *wild, Counts hand, int last, uint32_t forbidden)
{
    if (!ensure_loaded(wild->table, last))
        return NULL;
    Selection selection = wild_answers(wild, last);
    PlayList plays;
    PyObject *result = NULL;
    if (list_plays(wild, &selection, hand, forbidden, &plays))
        result = moves_of(wild, &plays, last == LEAD ? NULL : wild->table->pass_move);
    plays_free(&plays);
    return result;
}

static bool convert_hand(const WildTable *wild, PyObject *object, Counts *hand)
{
    return convert_counts(object, hand) &&
           require(wild_takes(wild, *hand), "too many cards");
}

static PyObject *scan_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const WildTable *wild = (WildTable *)self;
    Counts hand;
    long forbidden;
    int last;
    if (!require_arguments("scan", count, 3) || !convert_hand(wild, args[0], &hand) ||
        !convert_long(args[2], &forbidden) || !wild_convert_group(wild, args[1], &last))
        return NULL;
    return wild_scan(wild, hand, last, (uint32_t)forbidden);
}

static PyObject *match_method(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    const WildTable *wild = (WildTable *)self;
    Counts cards;
    long forbidden;
    if (!require_arguments("match", count, 2) || !convert_hand(wild, args[0], &cards) ||
        !convert_long(args[1], &forbidden))
        return NULL;
    Selection selection = wild_answers(wild, LEAD);
    intersect(&selection.groups, &wild->table->of_size[size_of(cards)]);
    PlayList plays;
    PyObject *result = NULL;
    if (list_plays(wild, &selection, cards, (uint32_t)forbidden, &plays)) {
        size_t kept = 0; /* drop the bombs that use fewer cards */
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
    wild->ranks[0] = lowest_rank(ranks);
    wild->ranks[1] = lowest_rank(others ? others : ranks);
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
                 "bad bomb"))
        return false;
    entry->traits = (uint32_t)traits;
    entry->cards = soft ? 0 : cards;
    bomb->size = soft ? soft : size_of(cards);
    bomb->soft_rank = soft ? lowest_rank(cards) : -1;
    if (!find_wild_group(wild, bomb->number, &entry->group) || entry->group == LEAD)
        entry->group = MAX_GROUPS + i;
    /* A later bomb of the same group overwrites this. */
    wild->first_answer[entry->group] = (uint8_t)(i + 1);
    wild->bomb_count = i + 1;
    return true;
}

static bool set_bombs(WildTable *wild, PyObject *bombs)
{
    const MoveTable *table = wild->table;
    uint64_t families = 0;
    if (!require(PyTuple_GET_SIZE(bombs) <= MAX_WILD_BOMBS, "too many bombs"))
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
    PyTypeObject **types = module_state(PyType_GetModule(type))->types;
    PyObject *bombs, *make; /* only the twin calls `make`; the C has move_of_play */
    Counts ranks, free;
    WildTable *wild = object_new(type, args, kwargs);
    if (wild &&
        !(PyArg_ParseTuple(args, "O!O&O&O!iOO!:WildTable", types[TABLE_TYPE],
                           &wild->table, convert_counts, &ranks, convert_counts, &free,
                           &PyTuple_Type, &bombs, &wild->max_cards, &make, &PyType_Type,
                           &wild->move_class) &&
          set_class(wild) && set_ranks(wild, ranks, free) && set_bombs(wild, bombs)))
        Py_CLEAR(wild);
    return (PyObject *)wild;
}

static PyMethodDef methods[] = {
    {"match", FAST_METHOD(match_method),
     SIGNATURE("match($self, cards, forbidden, /)")},
    {"scan", FAST_METHOD(scan_method),
     SIGNATURE("scan($self, hand, last, forbidden, /)")},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     SIGNATURE("WildTable(table, ranks, free, bombs, most_cards, make, cls, /)")},
    {Py_tp_new, wild_table_new},
    {Py_tp_traverse, object_traverse},
    {Py_tp_dealloc, object_dealloc},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec wild_table_spec = TYPE_SPEC("WildTable", WildTable, slots, 0);
