/* Making a prover, and running it on one thread or several.
 *
 * Every thread searches from the root. They share the table, and each shuns the
 * branches that another is under. They all stop when the table should grow, which costs
 * little, as it holds what they need to find their way back.
 */
#include "dfpn.h"

#define NODES_ALONE 10000 /* a search that is over by then is not worth a thread */
#define SHELVES_PER_ROW 16

size_t prover_bytes(const Table *table, const State *state)
{
    if (!parts_suit(table) || state->hand_count > SEATS || state->handicap)
        return 0;
    size_t bytes = sizeof(Prover);
    for (int i = 0; i < SEATS; i++) {
        if (size_of(state->hands[i]) > LARGEST_HAND)
            return 0;
        bytes += seat_bytes(state->hands[i]);
    }
    return bytes;
}

Prover *prover_new(Search *search, const State *state, const Guide *guide,
                   bool is_portable, unsigned cuts, size_t max_bytes)
{
    Prover *prover = PyMem_RawCalloc(1, sizeof *prover);
    bool has_room = prover;
    for (int i = 0; has_room && i < SEATS; i++)
        has_room = seat_init(&prover->setting.seats[i], search, state->hands[i]);
    if (!has_room) {
        prover_free(prover);
        search_out_of_memory(search);
        return NULL;
    }
    prover->setting.cuts = cuts;
    prover->guide = guide;
    prover->setting.landlord_bits = bit_length(prover->setting.seats[0].part_count - 1);
    prover->network = choose_network(is_portable);
    proofs_init(&prover->proofs, max_bytes - prover_bytes(search->table, state));
    return prover;
}

void prover_free(Prover *prover)
{
    if (!prover)
        return;
    for (int i = 0; i < SEATS; i++)
        seat_free(&prover->setting.seats[i]);
    proofs_free(&prover->proofs);
    PyMem_RawFree(prover->precedents.memory);
    PyMem_RawFree(prover);
}

bool prover_covers(const Prover *prover, const State *state)
{
    for (int i = 0; i < SEATS; i++)
        if (!holds(prover->setting.seats[i].cards, state->hands[i]))
            return false;
    return state->hand_count <= SEATS && !state->handicap;
}

static Node node_of(const Setting *setting, const Search *search, const State *state)
{
    Node node = {.turn = (uint8_t)state->turn, .family = FREE_LEAD};
    for (int i = 0; i < SEATS; i++) {
        const Seat *seat = &setting->seats[i];
        node.hands[i] =
            part_at(seat, number_of(seat, state->hands[i]), state->hands[i]);
    }
    if (state->last != LEAD) {
        bool empty_seat_passed = state->hand_count == 2 && node.turn == LANDLORD_SEAT;
        node.passes = (uint8_t)(state->passes + empty_seat_passed);
        node.family = (uint8_t)family_of(search, state->last);
        node.floor = (uint8_t)(search->table->top_ranks[state->last] + 1);
    }
    return node;
}

/* After this no thread writes to a part. */
static void study_all_parts(const Seat *seat, Search *search)
{
    Counts cards = 0;
    for (uint32_t number = 1; number < seat->part_count && search_spend(search, 100);
         number++) {
        int rank = 0;
        for (; count_of(cards, rank) == count_of(seat->cards, rank); rank++)
            cards &= ~((Counts)15 << 4 * rank);
        cards += (Counts)1 << 4 * rank;
        part_at(seat, number, cards);
    }
}

static void hire_helpers(Prover *prover, Search *search, Explorer *explorers, int count)
{
    for (int i = 0; i < SEATS; i++)
        study_all_parts(&prover->setting.seats[i], search);
    search_take_gil(search);
    for (int i = 1; i < count && search->status == RUNNING; i++)
        if (!(explorers[i].helper = helper_new()))
            search->status = INTERRUPTED;
}

static void explore_as_task(void *explorer)
{
    explore_root(explorer);
}

/* Returns an explorer that has proved the root, if there is one by the time they stop.
 */
static const Explorer *run_explorers(Prover *prover, Explorer *explorers, int count)
{
    prover->proofs.is_shared = prover->precedents.is_shared = count > 1;
    lower_flag(&prover->should_stop);
    for (int i = 1; i < count; i++)
        helper_offer(explorers[i].helper, explore_as_task, &explorers[i]);
    explore_root(explorers);
    if (count > 1) /* under tracemalloc, a helper needs it to allocate */
        search_drop_gil(explorers->search);
    for (int i = 1; i < count; i++)
        helper_finish(explorers[i].helper);
    const Explorer *done = NULL;
    for (int i = 0; i < count; i++) {
        prover->stored += explorers[i].stored;
        explorers[i].stored = 0;
        if (explorers[i].is_out_of_memory)
            search_out_of_memory(explorers->search);
        if (is_proved(explorers[i].root.efforts))
            done = &explorers[i];
    }
    return done;
}

/* Precedents are only a short cut, so they start afresh. They take some of the memory
 * that the proofs need only while they grow. */
static void grow_tables(Prover *prover, Search *search)
{
    Precedents *precedents = &prover->precedents;
    PyMem_RawFree(precedents->memory);
    *precedents = (Precedents){0};
    if (prover->proofs.count < prover->proofs.most)
        proofs_grow(&prover->proofs, search);
    precedents->count = prover->proofs.count / SHELVES_PER_ROW + 1;
    precedents->rows = new_lines(precedents->count * sizeof(Row), &precedents->memory);
    if (!precedents->rows)
        search_out_of_memory(search);
}

uint64_t make_table_room(Prover *prover, Search *search)
{
    const Proofs *proofs = &prover->proofs;
    while (search->status == RUNNING) {
        uint64_t half = proofs->count * SHELF_ROOM / 2;
        if (prover->precedents.rows && proofs->count == proofs->most)
            return UINT64_MAX;
        if (prover->precedents.rows && prover->stored + half / 8 < half)
            return half - prover->stored;
        grow_tables(prover, search);
    }
    return 0;
}

bool prove(Prover *prover, Search *search, const State *state, int threads,
           const Entry **winning, unsigned long long *nodes)
{
    Explorer *explorers = PyMem_RawCalloc((size_t)threads, sizeof *explorers);
    if (!explorers)
        return search_out_of_memory(search);
    Branch root = {.node = node_of(&prover->setting, search, state),
                   .efforts = {{1, 1}}};
    root.key = key_of(&prover->setting, &root.node);
    for (int i = 0; i < threads; i++) {
        explorers[i].prover = prover;
        explorers[i].root = root;
    }
    explorers->search = search;
    const Explorer *done = NULL;
    int count = 1;
    while (!done) {
        uint64_t room = make_table_room(prover, search);
        if (count < threads && explorers->nodes > NODES_ALONE)
            hire_helpers(prover, search, explorers, count = threads);
        if (search->status != RUNNING)
            break;
        for (int i = 0; i < count; i++) {
            explorers[i].most_nodes = count < threads ? NODES_ALONE : UINT64_MAX;
            explorers[i].most_stored = room / (uint64_t)count;
        }
        done = run_explorers(prover, explorers, count);
    }
    bool wins = done && done->root.efforts.of[LANDLORD_SIDE] == 0;
    *winning = done && done->winning ? done->winning->entry : NULL;
    for (int i = 0; i < threads; i++) {
        *nodes += explorers[i].nodes;
        if (explorers[i].helper)
            helper_dismiss(explorers[i].helper);
        PyMem_RawFree(explorers[i].branches);
    }
    PyMem_RawFree(explorers);
    return wins;
}
