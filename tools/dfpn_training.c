/* Reads what a prover has proved, as lessons for its guide. See train_dfpn_net.py. */
#include "../src/c/solver/solver.h"

#include <math.h>

const int sizes[] = {CLUES, MOST_CLUES, STAGES, WIDE, NARROW, OUTPUTS};

typedef struct {
    uint16_t clues[MOST_CLUES + 1]; /* filled up with CLUES */
    float landlord_wins, proof_size;
} Lesson;

static const Part *part_numbered(const Seat *seat, uint32_t number)
{
    Counts cards = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        Counts count = number / seat->worths[rank] % (count_of(seat->cards, rank) + 1);
        cards |= count << 4 * rank;
    }
    return part_at(seat, number, cards);
}

/* Undoes `key_of`. */
static Node node_with(const Setting *setting, uint64_t key)
{
    uint64_t rest = key >> setting->landlord_bits, peasants = rest >> 13;
    uint32_t ups = setting->seats[UP_SEAT].part_count;
    uint64_t numbers[] = {key - (rest << setting->landlord_bits), peasants / ups,
                          peasants % ups};
    Node node = {.turn = rest >> 11 & 3,
                 .passes = rest >> 10 & 1,
                 .family = rest >> 4 & 63,
                 .floor = rest & 15};
    for (int i = 0; i < SEATS; i++)
        node.hands[i] = part_numbered(&setting->seats[i], numbers[i]);
    return node;
}

static Lesson lesson_of(const Setting *setting, uint64_t key, Efforts efforts,
                        float work)
{
    Node node = node_with(setting, key);
    Lesson lesson = {.landlord_wins = efforts.of[LANDLORD_SIDE] == 0};
    /* A proof's size counts a shared node each time, and the work counts it only for
     * the first to need it. The truth lies between. */
    lesson.proof_size = sqrtf((efforts.of[0] + efforts.of[1]) * fmaxf(work, 1));
    for (int i = list_clues(setting, &node, lesson.clues); i <= MOST_CLUES; i++)
        lesson.clues[i] = CLUES;
    return lesson;
}

/* Picks each proved node with the chance that its work is of `certain`. Like the next
 * function, it makes up to `room` lessons and returns how many. */
int pick_proofs(Solver *solver, uint64_t seed, Lesson *lessons, int room, float certain)
{
    const Proofs *proofs = &solver->prover->proofs;
    int count = 0;
    for (size_t i = 0; i < proofs->count * SHELF_ROOM && count < room; i++) {
        const Shelf *shelf = &proofs->shelves[i / SHELF_ROOM];
        uint32_t value = shelf->values[i % SHELF_ROOM];
        if (value && is_proved(efforts_in(value)) &&
            draw(&seed) * 0x1p-32f * certain <= work_in(value))
            lessons[count++] =
                lesson_of(&solver->prover->setting, shelf->keys[i % SHELF_ROOM],
                          efforts_in(value), work_in(value));
    }
    return count;
}

#define DOUBT 300       /* a node is in doubt if its efforts are within this ratio */
#define NODES_EACH 6000 /* and is given up after so many nodes */

/* Spends about so many nodes on proving some that the search left in doubt. */
int settle_doubts(Solver *solver, uint64_t seed, Lesson *lessons, int room, float nodes)
{
    Prover *prover = solver->prover;
    Search endless = {.status = RUNNING, .fuel = INT64_MAX};
    Explorer explorer = {.prover = prover, .most_stored = UINT64_MAX};
    int count = 0;
    for (uint64_t tries = 0; explorer.nodes + tries++ / 8 < nodes && count < room;) {
        const Shelf *shelf =
            &prover->proofs.shelves[draw(&seed) % prover->proofs.count];
        int place = draw(&seed) % SHELF_ROOM;
        Branch *root = &explorer.root;
        *root = (Branch){.key = shelf->keys[place],
                         .efforts = efforts_in(shelf->values[place])};
        const float *efforts = root->efforts.of;
        if (fmaxf(efforts[0], efforts[1]) >= DOUBT * fminf(efforts[0], efforts[1]))
            continue;
        if (!make_table_room(prover, &endless))
            break;
        root->node = node_with(&prover->setting, root->key);
        explorer.most_nodes = explorer.nodes + NODES_EACH;
        explorer.stored = 0;
        lower_flag(&prover->should_stop);
        explore_root(&explorer);
        prover->stored += explorer.stored;
        if (is_proved(root->efforts))
            lessons[count++] =
                lesson_of(&prover->setting, root->key, root->efforts, root->work);
    }
    PyMem_RawFree(explorer.branches);
    return count;
}

/* The guide's weights as floats, or a gradient for each. */

typedef struct {
    float second[NARROW][WIDE], second_biases[NARROW];
    float third[OUTPUTS][NARROW], third_biases[OUTPUTS];
} Stage;

typedef struct {
    float first[CLUES][WIDE];
    Stage stages[STAGES];
} Weights;

#define MOST_ACTIVE (127.f / 64)
#define SIZE_WEIGHT                                                                    \
    0.15f /* of the error in a proof's size, beside that in the odds                   \
           */

static inline float dot(const float *a, const float *b, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline void add_times(float *restrict to, float factor, const float *from,
                             int count)
{
    for (int i = 0; i < count; i++)
        to[i] += factor * from[i];
}

/* Runs network.c in floats, and then backwards. */
static void learn(const Weights *weights, const Lesson *lesson, Weights *slopes,
                  double losses[2])
{
    float wide[WIDE] = {0}, narrow[NARROW], outputs[OUTPUTS];
    for (const uint16_t *clue = lesson->clues; *clue < CLUES; clue++)
        add_times(wide, 1, weights->first[*clue], WIDE);
    for (int i = 0; i < WIDE; i++)
        wide[i] = fminf(fmaxf(wide[i], 0), MOST_ACTIVE);
    const Stage *stage = &weights->stages[lesson->clues[0]];
    for (int i = 0; i < NARROW; i++)
        narrow[i] =
            fmaxf(dot(stage->second[i], wide, WIDE) + stage->second_biases[i], 0);
    for (int i = 0; i < OUTPUTS; i++)
        outputs[i] = dot(stage->third[i], narrow, NARROW) + stage->third_biases[i];

    float chance = 1 / (1 + exp2f(-outputs[0])), errors[OUTPUTS] = {0};
    int sized = lesson->landlord_wins ? 1 + LANDLORD_SIDE : 1 + PEASANT_SIDE;
    float miss = outputs[sized] - log2f(lesson->proof_size);
    errors[0] = chance - lesson->landlord_wins;
    errors[sized] = SIZE_WEIGHT * fminf(fmaxf(miss, -2), 2);
    losses[0] -= logf(fmaxf(1 - fabsf(errors[0]), 1e-6f));
    losses[1] += fabsf(miss);

    float wide_errors[WIDE] = {0}, narrow_errors[NARROW] = {0};
    Stage *slope = &slopes->stages[lesson->clues[0]];
    for (int i = 0; i < OUTPUTS; i++) {
        slope->third_biases[i] += errors[i];
        add_times(slope->third[i], errors[i], narrow, NARROW);
        add_times(narrow_errors, errors[i], stage->third[i], NARROW);
    }
    for (int i = 0; i < NARROW; i++) {
        float error = narrow[i] > 0 ? narrow_errors[i] : 0;
        slope->second_biases[i] += error;
        add_times(slope->second[i], error, wide, WIDE);
        add_times(wide_errors, error, stage->second[i], WIDE);
    }
    for (int i = 0; i < WIDE; i++)
        wide_errors[i] *= (wide[i] > 0) & (wide[i] < MOST_ACTIVE);
    for (const uint16_t *clue = lesson->clues; *clue < CLUES; clue++)
        add_times(slopes->first[*clue], 1, wide_errors, WIDE);
}

/* Sums the gradients of some lessons, and their errors in the odds and in the size. */
void learn_lessons(const Weights *weights, const Lesson *lessons, int count,
                   Weights *slopes, double losses[2])
{
    memset(slopes, 0, sizeof *slopes);
    for (int i = 0; i < count; i++)
        learn(weights, &lessons[i], slopes, losses);
}

/* Takes a step of Adam. The arrays are all laid out as `Weights`. */
void adjust(float *restrict weights, const float *slopes, float *restrict means,
            float *restrict squares, const float *most, float rate, float decay,
            float forgetting)
{
    for (size_t i = 0; i < sizeof(Weights) / sizeof(float); i++) {
        float mean = means[i] + 0.1f * (slopes[i] - means[i]);
        float square = squares[i] + forgetting * (slopes[i] * slopes[i] - squares[i]);
        means[i] =
            fabsf(mean) < 1e-20f ? 0 : mean; /* as smaller floats are very slow */
        squares[i] = fmaxf(square, 1e-4f);
        float weight =
            weights[i] - rate * (mean / sqrtf(squares[i]) + decay * weights[i]);
        weight = fminf(fmaxf(weight, -most[i]), most[i]);
        weights[i] = fabsf(weight) < 1e-20f ? 0 : weight;
    }
}
