/* Turns df-pn's proofs into samples, and trains its net. See train_dfpn_net.py. */
#include "../src/c/dfpn/worker.h"
#include "../src/c/solver/solver.h"

#include <math.h>

const int sizes[] = {FEATURES,    MAX_ACTIVE_FEATURES, STAGES,
                     FIRST_UNITS, SECOND_UNITS,        OUTPUTS};

typedef struct {
    uint16_t features[MAX_ACTIVE_FEATURES + 1]; /* padded with FEATURES */
    float landlord_wins, proof_size;
} Sample;

static const SubHand *subhand_numbered(const Seat *seat, uint32_t number)
{
    Counts cards = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        Counts count = number / seat->strides[rank] % (count_of(seat->cards, rank) + 1);
        cards |= count << 4 * rank;
    }
    return subhand_at(seat, number, cards);
}

/* Undoes `key_of`. */
static Node node_with(const Problem *problem, uint64_t key)
{
    uint64_t rest = key >> problem->landlord_bits, peasants = rest >> 13;
    uint32_t ups = problem->seats[UP_SEAT].subhand_count;
    uint64_t hands[] = {key - (rest << problem->landlord_bits), peasants / ups,
                        peasants % ups};
    Node node = {.turn = rest >> 11 & 3,
                 .passes = rest >> 10 & 1,
                 .family = rest >> 4 & 63,
                 .min_rank = rest & 15};
    for (int i = 0; i < SEATS; i++)
        node.hands[i] = subhand_numbered(&problem->seats[i], hands[i]);
    return node;
}

static Sample sample_of(const Problem *problem, uint64_t key, ProofNumbers numbers,
                        float work)
{
    Node node = node_with(problem, key);
    Sample sample = {.landlord_wins = numbers.of[LANDLORD_SIDE] == 0};
    /* The proof's size counts a shared node each time it is used, while the work counts
     * it only for its first user. So take the geometric mean. */
    sample.proof_size = sqrtf((numbers.of[0] + numbers.of[1]) * fmaxf(work, 1));
    for (int i = list_features(problem, &node, sample.features);
         i <= MAX_ACTIVE_FEATURES; i++)
        sample.features[i] = FEATURES;
    return sample;
}

/* Picks each proved node with probability work / `certain`. This function and the next
 * write at most `room` samples, and return how many. */
int sample_proved(Solver *solver, uint64_t seed, Sample *samples, int room,
                  float certain)
{
    const TransTable *tt = &solver->dfpn->tt;
    int count = 0;
    for (size_t i = 0; i < tt->count * BUCKET_SIZE && count < room; i++) {
        const Bucket *bucket = &tt->buckets[i / BUCKET_SIZE];
        uint32_t value = bucket->values[i % BUCKET_SIZE];
        if (value && is_proved(numbers_in(value)) &&
            random_bits(&seed) * 0x1p-32f * certain <= work_in(value))
            samples[count++] =
                sample_of(&solver->dfpn->problem, bucket->keys[i % BUCKET_SIZE],
                          numbers_in(value), work_in(value));
    }
    return count;
}

#define UNCLEAR_RATIO 300 /* a node is unclear if its numbers are within this ratio */
#define NODES_EACH 6000   /* give up on a node after this many */

/* Spends about `nodes` nodes on proving unclear nodes that the search left open. */
int sample_unproved(Solver *solver, uint64_t seed, Sample *samples, int room,
                    float nodes)
{
    Dfpn *dfpn = solver->dfpn;
    Search endless = {.status = RUNNING, .work_left = INT64_MAX};
    Worker worker = {.dfpn = dfpn, .max_stored = UINT64_MAX};
    int count = 0;
    for (uint64_t tries = 0; worker.nodes + tries++ / 8 < nodes && count < room;) {
        const Bucket *bucket = &dfpn->tt.buckets[random_bits(&seed) % dfpn->tt.count];
        int place = random_bits(&seed) % BUCKET_SIZE;
        Child *root = &worker.root;
        *root = (Child){.key = bucket->keys[place],
                        .numbers = numbers_in(bucket->values[place])};
        const float *numbers = root->numbers.of;
        if (fmaxf(numbers[0], numbers[1]) >=
            UNCLEAR_RATIO * fminf(numbers[0], numbers[1]))
            continue;
        if (!dfpn_make_room(dfpn, &endless))
            break;
        root->node = node_with(&dfpn->problem, root->key);
        worker.max_nodes = worker.nodes + NODES_EACH;
        worker.stored = 0;
        clear_flag(&dfpn->should_stop);
        worker_search(&worker);
        dfpn->stored += worker.stored;
        if (is_proved(root->numbers))
            samples[count++] =
                sample_of(&dfpn->problem, root->key, root->numbers, root->work);
    }
    PyMem_RawFree(worker.stack.items);
    return count;
}

/* The net's weights as floats. The same layout holds their gradients. */

typedef struct {
    float second[SECOND_UNITS][FIRST_UNITS], second_biases[SECOND_UNITS];
    float third[OUTPUTS][SECOND_UNITS], third_biases[OUTPUTS];
} Stage;

typedef struct {
    float first[FEATURES][FIRST_UNITS];
    Stage stages[STAGES];
} Weights;

#define MAX_ACTIVATION (127.f / 64)
#define SIZE_WEIGHT 0.15f /* of the loss for the size, relative to the odds */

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

/* Runs the forward pass of src/c/dfpn/net.c in floats, and then backpropagates. */
static void add_gradient(const Weights *weights, const Sample *sample,
                         Weights *gradients, double losses[2])
{
    float wide[FIRST_UNITS] = {0}, narrow[SECOND_UNITS], outputs[OUTPUTS];
    for (const uint16_t *feature = sample->features; *feature < FEATURES; feature++)
        add_times(wide, 1, weights->first[*feature], FIRST_UNITS);
    for (int i = 0; i < FIRST_UNITS; i++)
        wide[i] = fminf(fmaxf(wide[i], 0), MAX_ACTIVATION);
    const Stage *stage = &weights->stages[sample->features[0]];
    for (int i = 0; i < SECOND_UNITS; i++)
        narrow[i] = fmaxf(
            dot(stage->second[i], wide, FIRST_UNITS) + stage->second_biases[i], 0);
    for (int i = 0; i < OUTPUTS; i++)
        outputs[i] =
            dot(stage->third[i], narrow, SECOND_UNITS) + stage->third_biases[i];

    float chance = 1 / (1 + exp2f(-outputs[0])), errors[OUTPUTS] = {0};
    int sized = sample->landlord_wins ? 1 + LANDLORD_SIDE : 1 + PEASANT_SIDE;
    float miss = outputs[sized] - log2f(sample->proof_size);
    errors[0] = chance - sample->landlord_wins;
    errors[sized] = SIZE_WEIGHT * fminf(fmaxf(miss, -2), 2);
    losses[0] -= logf(fmaxf(1 - fabsf(errors[0]), 1e-6f));
    losses[1] += fabsf(miss);

    float wide_errors[FIRST_UNITS] = {0}, narrow_errors[SECOND_UNITS] = {0};
    Stage *gradient = &gradients->stages[sample->features[0]];
    for (int i = 0; i < OUTPUTS; i++) {
        gradient->third_biases[i] += errors[i];
        add_times(gradient->third[i], errors[i], narrow, SECOND_UNITS);
        add_times(narrow_errors, errors[i], stage->third[i], SECOND_UNITS);
    }
    for (int i = 0; i < SECOND_UNITS; i++) {
        float error = narrow[i] > 0 ? narrow_errors[i] : 0;
        gradient->second_biases[i] += error;
        add_times(gradient->second[i], error, wide, FIRST_UNITS);
        add_times(wide_errors, error, stage->second[i], FIRST_UNITS);
    }
    for (int i = 0; i < FIRST_UNITS; i++)
        wide_errors[i] *= (wide[i] > 0) & (wide[i] < MAX_ACTIVATION);
    for (const uint16_t *feature = sample->features; *feature < FEATURES; feature++)
        add_times(gradients->first[*feature], 1, wide_errors, FIRST_UNITS);
}

/* Sums the gradients of some samples, and their losses for the odds and the size. */
void sum_gradients(const Weights *weights, const Sample *samples, int count,
                   Weights *gradients, double losses[2])
{
    memset(gradients, 0, sizeof *gradients);
    for (int i = 0; i < count; i++)
        add_gradient(weights, &samples[i], gradients, losses);
}

/* Takes a step of Adam. The arrays are all laid out as `Weights`. */
void adam_step(float *restrict weights, const float *gradients, float *restrict means,
               float *restrict squares, const float *most, float rate, float decay,
               float forgetting)
{
    for (size_t i = 0; i < sizeof(Weights) / sizeof(float); i++) {
        float mean = means[i] + 0.1f * (gradients[i] - means[i]);
        float square =
            squares[i] + forgetting * (gradients[i] * gradients[i] - squares[i]);
        means[i] = fabsf(mean) < 1e-20f ? 0 : mean; /* subnormals are very slow */
        squares[i] = fmaxf(square, 1e-4f);
        float weight =
            weights[i] - rate * (mean / sqrtf(squares[i]) + decay * weights[i]);
        weight = fminf(fmaxf(weight, -most[i]), most[i]);
        weights[i] = fabsf(weight) < 1e-20f ? 0 : weight;
    }
}
