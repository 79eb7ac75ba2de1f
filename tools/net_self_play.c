/* Self-play for train_nets.py: plays games, and adds up the gradients of both networks.
 *
 * The actor plays every seat, by the softmax of its preferences, with a few random
 * moves. net_targets.h explains what is learnt from that. To save time, most games that
 * are already decided stop early, and the others then get a larger weight.
 */
#include "../src/c/bots/options.h"
#include "net_targets.h"

#define DECIDED 0.85f   /* a value from which a game may stop */
#define PLAYED_ON 0.35f /* the share of decided games that go on */
#define FORCED 0.04f    /* the share of turns with one option that are learnt from */
#define BOLDNESS 0.3f   /* the most by which a bidder misjudges the worth of a yes */
#define RANDOM_ANSWERS 0.03f

const int sizes[] = {ACTOR_ROWS, CRITIC_ROWS, MOVE_ROWS, SEEN,
                     sizeof(Learner) / sizeof(float)};

static Step *add_step(Worker *worker, const State *state, const History *history,
                      const Option *options, int count)
{
    Step *step = &worker->steps[worker->step_count++];
    step->state = *state;
    step->history = *history;
    step->moves = worker->moves + worker->scored_count;
    step->judged = worker->judged + worker->scored_count;
    step->chances = worker->chances + worker->scored_count;
    worker->scored_count += step->count = count;
    step->chosen = step->bombs = 0;
    run_actor(worker->bot, worker->networks, state, history, options, count,
              &step->actor, step->moves);
    return step;
}

static Step *choose_move(Worker *worker, const State *state, const History *history)
{
    Bot *bot = worker->bot;
    Step *step = add_step(worker, state, history, bot->options, bot->option_count);
    run_critic(bot, worker->networks, state, bot->options, step->count, &step->critic,
               step->judged);
    float highest = -1e30f, total = 0, random = uniform(worker);
    for (int i = 0; i < step->count; i++)
        highest = fmaxf(highest, real(step->moves[i].scores[PREFERENCE]));
    for (int i = 0; i < step->count; i++)
        total += step->chances[i] =
            expf(fmaxf(real(step->moves[i].scores[PREFERENCE]) - highest, -25));
    step->value = (Value){0};
    for (int i = 0; i < step->count; i++) {
        Value value = judged_value(&step->judged[i]);
        step->chances[i] /= total;
        step->value.win += step->chances[i] * value.win;
        step->value.bombs += step->chances[i] * value.bombs;
        step->chosen = random >= 0 ? i : step->chosen;
        random -= chance_played(step, i);
    }
    return step;
}

/* Plays the cards, learns from that, and returns the landlord's value at the start. */
static float play_cards(Worker *worker, State state, History history)
{
    Bot *bot = worker->bot;
    Step *step = NULL;
    int first = worker->step_count;
    /* In some games the history is lost, as for someone who joins in the middle. */
    int joining = uniform(worker) < 0.05f ? (int)(30 * uniform(worker)) : -1;
    float weight = 1;
    for (history.phase = PLAYING; list_options(bot, &state, MAX_CHOICES);) {
        if (!joining--)
            for (Seen *seen = history.hands; seen < history.hands + MAX_HANDS; seen++)
                *seen = (Seen){.is_open = seen->is_open};
        int last = going_out(bot, &state), chosen = Py_MAX(last, 0);
        if (last < 0 && (bot->option_count > 1 || uniform(worker) < FORCED)) {
            step = choose_move(worker, &state, &history);
            chosen = step->chosen;
            if (weight == 1 && fabsf(step->value.win) > DECIDED)
                weight = uniform(worker) < PLAYED_ON ? 1 / PLAYED_ON : 0;
            step->weight = weight;
            if (!weight || worker->scored_count > MAX_SCORED - MAX_OPTIONS) {
                float side = side_of(&state);
                Value result = {side * step->value.win, side * step->value.bombs};
                worker->step_count--;
                return teach_card_play(worker, first, result);
            }
        }
        if (step)
            step->bombs += stake_of(bot, bot->options[chosen].group) > 1;
        if (last >= 0)
            return teach_card_play(worker, first, (Value){side_of(&state), 0});
        take_and_note(bot, &state, &history, bot->options[chosen]);
    }
    return 0;
}

/* Makes hand `first` hand 0. */
static void rotate(State *state, History *history, int first)
{
    State old_state = *state;
    History old_history = *history;
    for (int i = 0; i < state->hand_count; i++) {
        state->hands[i] = old_state.hands[(first + i) % state->hand_count];
        history->hands[i] = old_history.hands[(first + i) % state->hand_count];
    }
}

/* Asks hand 0 for a bid, or for 0 or 1 as a grab. `level` is the highest bid so far, or
 * the number who said yes. It answers as bots/_advice.py does, with a little noise.
 * With more noise, the actor would learn that a high bid often hides a weak hand. */
static int ask(Worker *worker, const State *state, History *history, int level,
               int turn)
{
    const Lesson *lesson = worker->lesson;
    bool points = lesson->bids_points;
    int first_code = points ? BID + 4 * level : GRAB + 2 * min_int(level, 3), count = 0;
    Option options[4];
    for (int answer = 0; answer <= (points ? 3 : 1); answer++)
        if (!answer || !points || answer > level)
            options[count++] = (Option){0, first_code + answer, NULL};
    Step *step = add_step(worker, state, history, options, count);
    float best = -1e30f, boldness = BOLDNESS * (uniform(worker) - uniform(worker));
    for (int i = 0; i < count; i++) {
        int answer = options[i].group - first_code;
        float value = value_of(step->moves[i].scores[ACTOR_WIN]);
        int stake = points ? Py_MAX(Py_MAX(answer, level), 1) : answer && level ? 2 : 1;
        float extra = level ? -lesson->grab_margin : lesson->eagerness[turn];
        value *= (float)stake;
        if (answer)
            value = (value + boldness + extra) * (float)(state->hand_count - 1);
        step->chosen = value > best ? i : step->chosen;
        best = fmaxf(best, value);
    }
    if (uniform(worker) < RANDOM_ANSWERS)
        step->chosen = (int)(uniform(worker) * (float)count);
    history->hands[0].answers |= 1u << options[step->chosen].group;
    return options[step->chosen].group - first_code;
}

/* Holds the bidding, and makes the landlord hand 0. Step i is that of seat i, modulo
 * the number of hands. Returns the landlord's seat, or -1 if all passed. */
static int hold_bidding(Worker *worker, State *state, History *history)
{
    int hands = state->hand_count, landlord = -1, caller = -1, level = 0, turn = 0;
    for (bool goes_on = true; goes_on; turn++) {
        int answer = 0;
        if (turn < hands || hands == 2 || turn % hands == caller)
            answer = ask(worker, state, history, level, turn);
        else
            worker->steps[worker->step_count++].count = 0;
        caller = answer && !level ? turn : caller;
        landlord = answer ? turn % hands : landlord;
        if (worker->lesson->bids_points) {
            level = Py_MAX(level, answer);
            goes_on = level < 3 && turn < hands - 1;
        } else {
            state->handicap += hands == 2 && answer && level;
            level += answer;
            goes_on = hands == 2
                          ? !turn || (level > turn && level < 5)
                          : turn < hands - 1 || (level > 1 && turn < hands + caller);
        }
        rotate(state, history, 1);
    }
    rotate(state, history, (hands * turn + Py_MAX(landlord, 0) - turn) % hands);
    return landlord;
}

static Counts draw_cards(Counts *stock, int count, uint64_t *seed)
{
    Counts cards = 0;
    while (count--)
        cards += draw_card(*stock - cards, seed);
    *stock -= cards;
    return cards;
}

static State deal(Counts *stock, Lesson *lesson)
{
    State state = {
        .hand_count = lesson->hand_count, .last = LEAD, .handicap = lesson->handicap};
    for (int i = 0; i < state.hand_count; i++)
        state.hands[i] = draw_cards(stock, lesson->hand_size, &lesson->seed);
    return state;
}

static void give_kitty(Bot *bot, Lesson *lesson, State *state, History *history)
{
    history->kitty = draw_cards(&bot->undealt, lesson->kitty_size, &lesson->seed);
    state->hands[0] += history->kitty;
}

static void play_game(Worker *worker)
{
    Bot *bot = worker->bot;
    Lesson *lesson = worker->lesson;
    bot->undealt = bot->search.table->deck;
    State state = deal(&bot->undealt, lesson);
    History history = {BIDDING, lesson->wild_ranks};
    worker->step_count = worker->scored_count = 0;
    int landlord = 0, hands = state.hand_count;
    /* There are few four-player games, so more of them have bidding to learn from. */
    if (uniform(worker) < (hands == 4 ? 0.8f : 0.45f)) {
        Counts wild = bot->wild, lowest = 15 * (wild & -wild);
        bot->wild = lesson->wild_ranks < 2   ? 0
                    : uniform(worker) < 0.5f ? lowest
                                             : wild - lowest;
        landlord = hold_bidding(worker, &state, &history);
        bot->wild = wild;
    }
    int bids = worker->step_count;
    float value = 0;
    if (landlord >= 0) {
        give_kitty(bot, lesson, &state, &history);
        history.kitty *= uniform(worker) > 0.04f;
        for (int i = 0; i < hands; i++)
            history.hands[i].is_open = uniform(worker) < (i ? 0.012f : 0.04f);
        if (uniform(worker) < 0.3f) {
            history.phase = DECLARING;
            state.turn = (int)(uniform(worker) * (float)hands);
            add_step(worker, &state, &history, &(Option){0, DECLARATION, NULL}, 1);
            state.turn = 0;
        }
        value = play_cards(worker, state, history);
        lesson->landlord_wins += (1 + value) / 2;
    }
    for (int i = 0; i < worker->step_count; i++) {
        const Step *step = &worker->steps[i];
        bool is_landlord = i < bids ? i % hands == landlord : !step->state.turn;
        if (step->count)
            teach_answer(worker, step, is_landlord ? value : -value);
    }
}

/* `turn` is the tuple that bot_begin takes. Its state only has to be valid. */
static Worker *begin(PyObject *module, PyObject *turn, const Networks *networks,
                     Lesson *lesson)
{
    static _Thread_local Worker *worker; /* it is large, so each thread keeps its own */
    State state;
    worker = worker ? worker : malloc(sizeof *worker);
    if (!require_memory(worker) || !(worker->bot = bot_begin(module, turn, &state)))
        return NULL;
    worker->networks = networks;
    worker->lesson = lesson;
    search_release_gil(&worker->bot->search);
    return worker;
}

/* Plays the games of a lesson, and adds to the gradients of the two learners. */
void self_play(PyObject *module, PyObject *turn, const Networks *networks,
               Lesson *lesson, const float *dense, Learner *actor, Learner *critic)
{
    Worker *worker = begin(module, turn, networks, lesson);
    if (!worker)
        return;
    for (int i = 0; i < 2; i++) {
        worker->dense[i] = dense + i * DENSE_WEIGHTS;
        worker->learners[i] = i ? critic : actor;
    }
    for (int game = 0; game < lesson->games; game++)
        play_game(worker);
    for (int i = 0; i < 2; i++)
        finish_batch(worker->learners[i], worker->dense[i]);
    bot_end(worker->bot);
}

/* Returns whether the actor's side wins against the ratings of rate.h. */
static bool beats_basic(Worker *worker, State state, History history, bool is_landlord)
{
    Bot *bot = worker->bot;
    for (;;) {
        bool is_actor = is_landlord == !state.turn;
        if (!list_options(bot, &state, is_actor ? MAX_CHOICES : 1) ||
            going_out(bot, &state) >= 0)
            return is_actor;
        int best = 0;
        if (bot->option_count > 1) {
            worker->step_count = worker->scored_count = 0;
            const Scored *moves =
                add_step(worker, &state, &history, bot->options, bot->option_count)
                    ->moves;
            best = is_actor ? most_preferred(moves, bot->option_count) : 0;
            while (!is_actor &&
                   moves[best].prior) /* the best rating has a prior of 0 */
                best++;
        }
        take_and_note(bot, &state, &history, bot->options[best]);
    }
}

/* Plays each deal of a lesson from both sides, and returns how many the actor won. */
int test_games(PyObject *module, PyObject *turn, const Networks *networks,
               Lesson *lesson)
{
    Worker *worker = begin(module, turn, networks, lesson);
    int wins = 0;
    for (int game = 0; worker && game < lesson->games; game++) {
        worker->bot->undealt = worker->bot->search.table->deck;
        State state = deal(&worker->bot->undealt, lesson);
        History history = {PLAYING, lesson->wild_ranks};
        give_kitty(worker->bot, lesson, &state, &history);
        wins += beats_basic(worker, state, history, true);
        wins += beats_basic(worker, state, history, false);
    }
    if (worker)
        bot_end(worker->bot);
    return wins;
}
