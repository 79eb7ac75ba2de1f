/* What the networks learn from the turns of a game that net_self_play.c played.
 *
 * A *value* is a side's expected result, from -1 to 1.
 *
 *   - The critic learns the value of the move that was made. Its target is the Retrace
 *     return (Munos and others, 2016), which allows for the random moves.
 *   - The actor's preferences follow the policy gradient. That sums over all moves by
 *     the critic's values, and corrects the value of the move made by its return.
 *   - The actor's win logits learn the critic's values, which averages them over the
 *     hidden cards. For a bid, they learn the value at the first lead.
 *   - The actor's beliefs learn by contrastive divergence: they move towards the true
 *     deal, and away from a deal that was drawn from them.
 *
 * To save time, a turn with a small gradient is often skipped. The rest get larger
 * weights, so that the mean is unchanged.
 */
#include "../src/c/bots/beliefs.h"
#include "net_gradients.h"

#include <math.h>

#define LAMBDA 0.6f
#define RANDOM_MOVES 0.015f
/* The share of its return's error that corrects the value of the move made. All of it
 * would remove the critic's bias, but makes the gradient far noisier. */
#define CORRECTION 0.15f
#define BOMB_WORTH 0.03f /* of a bomb that raises the stake, on the scale of values */
/* The weights of the losses, against the policy gradient and the critic's value. */
#define WIN_LOSS 0.012f
#define BID_LOSS 0.02f
#define BELIEF_LOSS 0.002f
#define BOMB_LOSS 0.1f

/* train_nets.py repeats this layout. */
typedef struct {
    int hand_count, hand_size, kitty_size, handicap, wild_ranks, bids_points, games;
    float entropy_bonus;
    float grab_margin, eagerness[MAX_HANDS]; /* see `margins` in train_nets.py */
    uint64_t seed;
    double landlord_wins, turns, entropy, error; /* totals, to report */
} Lesson;

typedef struct {
    float win, bombs;
} Value;

typedef struct {
    State state;
    History history;
    Run actor, critic;
    Scored *moves, *judged; /* the options, by the actor and by the critic */
    float *chances;
    int count, chosen;
    int bombs;    /* that raise the stake, from this turn until the next Step */
    float weight; /* makes up for the games that stopped early */
    Value value;  /* for the mover's side, before the move is chosen */
} Step;

#define MAX_STEPS 512
#define MAX_SCORED (128 * MAX_STEPS)

typedef struct {
    Bot *bot;
    const Networks *networks;
    const float *dense[2];
    Learner *learners[2]; /* like `dense`, the actor's and then the critic's */
    Lesson *lesson;
    int step_count, scored_count;
    Step steps[MAX_STEPS];
    Scored moves[MAX_SCORED], judged[MAX_SCORED];
    float chances[MAX_SCORED];
} Worker;

static inline float uniform(Worker *worker)
{
    return (float)(random_bits(&worker->lesson->seed) >> 8) * 0x1p-24f;
}

static inline float real(int32_t score)
{
    return (float)score / LOGIT_UNIT;
}

static inline float value_of(int32_t logit)
{
    return 1 - 2 / (1 + expf(fminf(real(logit), 30)));
}

static inline Value judged_value(const Scored *judged)
{
    return (Value){value_of(judged->scores[CRITIC_WIN]), real(judged->scores[BOMBS])};
}

static inline float side_of(const State *state)
{
    return state->turn ? -1 : 1;
}

/* Returns 0 to skip a gradient, and otherwise the factor that makes up for skipping. */
static float sampled(Worker *worker, float size, float least_chance)
{
    float chance = fminf(least_chance + size, 1);
    return uniform(worker) < chance ? 1 / chance : 0;
}

static void teach_critic(Worker *worker, const Step *step, Value error)
{
    float weight = step->weight, of_head[HEAD_WIDTH] = {0};
    weight *= sampled(worker, 3 * weight * fabsf(error.win), 0.08f);
    if (!weight)
        return;
    float of_scores[2] = {[CRITIC_WIN] = weight * error.win,
                          [BOMBS] = weight * BOMB_LOSS * error.bombs};
    add_move(worker->learners[1], worker->bot->kernels, &worker->networks->critic,
             &step->critic.head, &step->judged[step->chosen].features, of_scores,
             of_head);
    for (int i = 0; i < 2; i++)
        of_head[IN_HEAD(offsets) + i] *= side_of(&step->state);
    add_run(worker->learners[1], worker->dense[1], &step->critic, of_head);
}

static void teach_beliefs(Worker *worker, const Step *step, float weight,
                          float *of_head)
{
    State state = step->state;
    Counts undealt = worker->bot->undealt;
    for (int i = 0; i < 2; i++, weight = -weight) {
        swap_hidden(&step->actor.head, &step->history, &state, &undealt, 24 * i,
                    &worker->lesson->seed);
        Counts hidden = hidden_of_next(&step->history, &state);
        for (Counts ranks = present(hidden); ranks; ranks &= ranks - 1)
            of_head[IN_HEAD(beliefs) + belief_index(hidden, lowest_rank(ranks))] +=
                weight;
    }
}

static inline float chance_played(const Step *step, int move)
{
    return (1 - RANDOM_MOVES) * step->chances[move] + RANDOM_MOVES / (float)step->count;
}

/* Sets the policy gradient of each move, and returns the sum of their sizes. */
static float policy_gradient(Worker *worker, const Step *step, Value error,
                             float *gradient)
{
    const float *chances = step->chances;
    float total = 0, size = 0, entropy = 0;
    for (int i = 0; i < step->count; i++) {
        Value value = judged_value(&step->judged[i]);
        float surprise = -logf(chances[i]);
        float worth = value.win + BOMB_WORTH * value.bombs +
                      worker->lesson->entropy_bonus * surprise;
        if (i == step->chosen)
            worth += CORRECTION * (error.win + BOMB_WORTH * error.bombs) /
                     chance_played(step, i);
        total += gradient[i] = chances[i] * worth;
        entropy += chances[i] * surprise;
    }
    for (int i = 0; i < step->count; i++)
        size += fabsf(gradient[i] -= chances[i] * total);
    worker->lesson->turns += step->weight;
    worker->lesson->entropy += step->weight * entropy;
    worker->lesson->error += step->weight * error.win * error.win;
    return size;
}

static void teach_actor(Worker *worker, const Step *step, Value error)
{
    float weight = step->weight, gradient[MAX_OPTIONS], of_head[HEAD_WIDTH] = {0};
    float size = policy_gradient(worker, step, error, gradient);
    weight *= sampled(worker, weight * (0.12f + 16 * size), 0);
    if (!weight)
        return;
    for (int i = 0; i < step->count; i++) {
        const Scored *move = &step->moves[i];
        float target =
            judged_value(&step->judged[i]).win + (i == step->chosen) * error.win;
        float share = 0.7f * step->chances[i] + 0.3f / (float)step->count;
        float of_scores[2] = {[PREFERENCE] = weight * gradient[i],
                              [ACTOR_WIN] =
                                  weight * WIN_LOSS * share *
                                  (target - value_of(move->scores[ACTOR_WIN]))};
        add_move(worker->learners[0], worker->bot->kernels, &worker->networks->actor,
                 &step->actor.head, &move->features, of_scores, of_head);
        of_head[IN_HEAD(prior_weight)] += of_scores[PREFERENCE] * real(move->prior) / 4;
    }
    of_head[IN_HEAD(offsets) + PREFERENCE] = 0; /* it is only the error of rounding */
    teach_beliefs(worker, step, weight * BELIEF_LOSS, of_head);
    add_run(worker->learners[0], worker->dense[0], &step->actor, of_head);
}

static void teach_answer(Worker *worker, const Step *step, float target)
{
    const Scored *answer = &step->moves[step->chosen];
    float of_head[HEAD_WIDTH] = {0}, of_scores[2] = {0};
    of_scores[ACTOR_WIN] = BID_LOSS * (target - value_of(answer->scores[ACTOR_WIN]));
    add_move(worker->learners[0], worker->bot->kernels, &worker->networks->actor,
             &step->actor.head, &answer->features, of_scores, of_head);
    if (step->history.phase == DECLARING)
        teach_beliefs(worker, step, 3 * BELIEF_LOSS, of_head);
    add_run(worker->learners[0], worker->dense[0], &step->actor, of_head);
}

/* Learns from the steps from `first` on, and removes them. `result` is the landlord's
 * value after the last. Returns the landlord's value before the first. */
static float teach_card_play(Worker *worker, int first, Value result)
{
    for (; worker->step_count > first; worker->step_count--) {
        const Step *step = &worker->steps[worker->step_count - 1];
        Value judged = judged_value(&step->judged[step->chosen]);
        float side = side_of(&step->state);
        result.bombs += (float)step->bombs * result.win;
        Value error = {side * result.win - judged.win,
                       side * result.bombs - judged.bombs};
        teach_critic(worker, step, error);
        teach_actor(worker, step, error);
        float ratio = step->chances[step->chosen] / chance_played(step, step->chosen);
        float trace = LAMBDA * fminf(ratio, 1);
        result.win = side * (step->value.win + trace * error.win);
        result.bombs = side * (step->value.bombs + trace * error.bombs);
    }
    return result.win;
}
