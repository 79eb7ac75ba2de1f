#include "lookahead.h"
#include "options.h"

/* The *stage* is the percentage of the dealt cards that have been played, but at most
 * LAST_STAGE. At a late stage, the play so far tells much about the hidden cards. Fewer
 * deals fit that play, so the search draws more of them. The screening is more often
 * wrong, so the search also tries more moves. */
#define LAST_STAGE 45

/* These two are for the default effort, and grow with it. */
#define DEALS(stage) (36 + (stage) * (stage) / 7) /* besides those of the screening */
#define WORK 55000000 /* of a turn, at most; weighing deals may take half */

#define SCREENING_DEALS 24
#define CANDIDATES 6
#define DEPTH 4          /* choices by the actor before the critic scores a deal */
#define HEAVIEST 256     /* the weight of the heaviest deal in a race */
#define FIRST_WEIGHT 256 /* of the screening in a race */

/* The rest are in the unit of chances. First, the worth of a bomb that raises the
 * stake. */
#define BOMB_WORTH (CERTAIN * 3 / 200)
/* A move gets this much more merit if the actor finds it e times as likely. */
#define TRUST (CERTAIN / 400)
/* A move that is this far behind after the screening is not tried. */
#define WINDOW(stage) (CERTAIN * (5 + (stage)) / 170)
/* Little can be gained in a game that is nearly decided. So the effort shrinks once
 * either side's chance is below DOUBTFUL, but not below a fifth. */
#define DOUBTFUL (CERTAIN / 8)
/* A few deals that agree prove little, so two moves start with this standard error. */
#define SPREAD (CERTAIN / 4)

/* The merit of an outcome is its chance, with the worth of the bombs. */
typedef Verdict Outcome;

typedef struct {
    int move;
    int32_t latest;              /* the merit on the latest deal */
    int64_t merits, chances;     /* weighted totals */
    int64_t squares[CANDIDATES]; /* of the weighted gaps to each other candidate */
    bool is_dropped;
} Candidate;

static Outcome judged(const Scored *scored)
{
    int32_t chance = chance_of(scored->scores[CRITIC_WIN]);
    int64_t bombs = (int64_t)BOMB_WORTH * scored->scores[BOMBS] / LOGIT_UNIT;
    return (Outcome){chance + (int32_t)bombs, chance};
}

/* Returns the outcome of a move for the side that makes it. */
static Outcome roll_out(Decision *decision, const Deal *deal, Option option)
{
    Bot *bot = decision->bot;
    State state = deal->state;
    History history = decision->history;
    Outcome outcome = {CERTAIN, CERTAIN}; /* for the side that moves last */
    int bombs = 0;
    bot->undealt = deal->undealt;
    for (int depth = DEPTH;;) {
        if (depth < 0 || (!option.cards && state.last == LEAD)) {
            run_critic(bot, decision->networks, &state, &option, 1, &decision->run,
                       decision->scored);
            outcome = judged(decision->scored);
            break;
        }
        bombs += stake_of(bot, option.group) > 1;
        if (goes_out(&state, option.cards))
            break;
        take_and_note(bot, &state, &history, option);
        if (!list_options(bot, &state, MAX_CHOICES))
            break;
        int chosen = bot->option_count > 1 ? going_out(bot, &state) : 0;
        if (chosen < 0) {
            run_actor(bot, decision->networks, &state, &history, bot->options,
                      bot->option_count, &decision->run, decision->scored);
            chosen = most_preferred(decision->scored, bot->option_count);
            depth--;
        }
        option = bot->options[chosen];
    }
    outcome.merit += bombs * (BOMB_WORTH * (2 * outcome.chance - CERTAIN) / CERTAIN);
    if (!state.turn != !deal->state.turn)
        return (Outcome){CERTAIN - outcome.merit, CERTAIN - outcome.chance};
    return outcome;
}

/* Sets each verdict to the critic's mean outcome, plus the trust in the actor. */
static void screen(Decision *decision, const Option *options, int count,
                   const Deal *deals, Verdict *verdicts)
{
    to_log_chances(decision->scored, count);
    for (int i = 0; i < count; i++) {
        int64_t log_chance = decision->scored[i].scores[PREFERENCE];
        decision->trusts[i] = (int32_t)(TRUST * log_chance / LOGIT_UNIT);
        verdicts[i] = (Verdict){decision->trusts[i], 0};
    }
    for (const Deal *deal = deals; deal < deals + SCREENING_DEALS; deal++) {
        decision->bot->undealt = deal->undealt;
        run_critic(decision->bot, decision->networks, &deal->state, options, count,
                   &decision->run, decision->scored);
        for (int i = 0; i < count; i++) {
            Outcome outcome = judged(&decision->scored[i]);
            verdicts[i].merit += outcome.merit / SCREENING_DEALS;
            verdicts[i].chance += outcome.chance / SCREENING_DEALS;
        }
    }
}

typedef struct {
    Candidate candidates[CANDIDATES];
    int count, leader;
    int64_t weights;
} Race;

static bool is_racing(const Race *race, int move)
{
    for (int c = 0; c < race->count; c++)
        if (race->candidates[c].move == move)
            return !race->candidates[c].is_dropped;
    return false;
}

/* Enters the moves with the highest merits, the best first. */
static Race start_race(const Decision *decision, int count, int32_t window)
{
    const Verdict *verdicts = decision->verdicts;
    Race race = {.weights = FIRST_WEIGHT};
    while (race.count < min_int(count, CANDIDATES)) {
        int best = -1;
        for (int i = 0; i < count; i++)
            if (!is_racing(&race, i) &&
                (best < 0 || verdicts[i].merit > verdicts[best].merit))
                best = i;
        Verdict own = verdicts[best];
        if (race.count && own.merit < verdicts[race.candidates->move].merit - window)
            break;
        int32_t trust = decision->trusts[best];
        race.candidates[race.count++] =
            (Candidate){.move = best,
                        .merits = race.weights * (own.merit - trust),
                        .chances = race.weights * own.chance};
    }
    return race;
}

/* Moves a chance towards 0 or CERTAIN, by the share of the way that another moved. */
static int32_t moved_like(int32_t chance, int32_t before, int32_t after)
{
    if (after > before)
        return CERTAIN -
               moved_like(CERTAIN - chance, CERTAIN - before, CERTAIN - after);
    return before ? (int32_t)((int64_t)chance * after / before) : chance;
}

/* Tries the moves that are still racing on one deal. */
static void try_on_deal(Decision *decision, Race *race, const Deal *deal,
                        const Option *options, int count, Verdict *verdicts)
{
    int64_t weight = 1 + deal->weight / (CERTAIN / HEAVIEST);
    Verdict *leader = &verdicts[race->candidates[race->leader].move], before = *leader;
    race->weights += weight;
    for (Candidate *each = race->candidates; each < race->candidates + race->count;
         each++) {
        if (each->is_dropped)
            continue;
        Outcome outcome = roll_out(decision, deal, options[each->move]);
        each->latest = outcome.merit;
        each->merits += weight * outcome.merit;
        each->chances += weight * outcome.chance;
        verdicts[each->move] = (Verdict){(int32_t)(each->merits / race->weights) +
                                             decision->trusts[each->move],
                                         (int32_t)(each->chances / race->weights)};
        for (Candidate *other = race->candidates; other < each; other++) {
            int64_t gap = weight * (each->latest - other->latest) / HEAVIEST;
            each->squares[other - race->candidates] += gap * gap;
        }
    }
    /* The other moves stay as far behind the leader as they were. */
    for (int i = 0; i < count; i++)
        if (!is_racing(race, i)) {
            verdicts[i].merit += leader->merit - before.merit;
            verdicts[i].chance =
                moved_like(verdicts[i].chance, before.chance, leader->chance);
        }
}

/* Drops each move that is two standard errors behind, and returns how many are left. */
static int drop_worse_moves(Race *race, const Verdict *verdicts)
{
    Candidate *all = race->candidates;
    int left = 0;
    for (int c = 0; c < race->count; c++)
        if (!all[c].is_dropped &&
            verdicts[all[c].move].merit > verdicts[all[race->leader].move].merit)
            race->leader = c;
    for (int c = 0, leader = race->leader; c < race->count; c++) {
        int64_t lead = verdicts[all[leader].move].merit - verdicts[all[c].move].merit;
        int64_t variance =
            all[Py_MAX(c, leader)].squares[Py_MIN(c, leader)] + SPREAD * SPREAD;
        lead = lead * race->weights / HEAVIEST;
        all[c].is_dropped |= lead > 0 && lead > 4 * variance / lead;
        left += !all[c].is_dropped;
    }
    return left;
}

static int stage_of(const Decision *decision)
{
    const Bot *bot = decision->bot;
    int dealt = size_of(bot->search.table->deck - bot->undealt), played = dealt;
    for (int i = 0; i < decision->state.hand_count; i++)
        played -= size_of(decision->state.hands[i]);
    return min_int(100 * played / dealt, LAST_STAGE);
}

static int32_t logit_of(int32_t chance)
{
    int32_t least = CERTAIN / 500; /* a few deals cannot prove a chance of 0 or 1 */
    return log_of(chance + least) - log_of(CERTAIN - chance + least);
}

/* Combines the best move's chance with the actor's. The other moves' chances change
 * with it. Two estimates that agree tell more than one, so their logits get a little
 * more than half each. The best of several noisy estimates is too high on average, so
 * a correction is subtracted. A peasant in the game for four needs a larger one. The
 * numbers are in hundredths, and are fitted to games of self-play. */
static void combine_with_actor(Decision *decision, int count, int32_t actors_chance)
{
    const State *state = &decision->state;
    bool is_peasant = state->turn != 0;
    int correction = is_peasant && state->hand_count == 4 ? 45 : 15;
    Verdict *verdicts = decision->verdicts;
    Verdict best = verdicts[0];
    for (int i = 1; i < count; i++)
        best = verdicts[i].merit > best.merit ? verdicts[i] : best;
    int32_t logits = logit_of(best.chance) + logit_of(actors_chance);
    int32_t combined = chance_of((55 * logits - correction * LOGIT_UNIT) / 100);
    for (int i = 0; i < count; i++)
        verdicts[i].chance = moved_like(verdicts[i].chance, best.chance, combined);
}

void look_ahead(Decision *decision, const Option *options, int count, int effort)
{
    Bot *bot = decision->bot;
    Verdict *verdicts = decision->verdicts;
    int32_t actors_chance = verdicts[most_preferred(decision->scored, count)].chance;
    int32_t doubt = Py_MIN(actors_chance, CERTAIN - actors_chance);
    int stage = stage_of(decision), share = min_int(20 + 80 * doubt / DOUBTFUL, 100);
    effort = effort * share / 100;
    int deal_count = SCREENING_DEALS + DEALS(stage) * effort / EFFORT_UNIT;
    long long work = (long long)WORK * effort / EFFORT_UNIT;
    Deal *deals = PyMem_RawMalloc((size_t)deal_count * sizeof *deals);
    if (!deals) {
        search_out_of_memory(&bot->search);
        return;
    }
    draw_deals(decision, deals, 0, SCREENING_DEALS);
    screen(decision, options, count, deals, verdicts);
    Race race = start_race(decision, count, WINDOW(stage));
    if (race.count > 1)
        deal_count =
            weigh_deals(decision, deals, SCREENING_DEALS, deal_count, work / 2);
    for (int d = 0;
         d < deal_count && drop_worse_moves(&race, verdicts) > 1 && may_work(bot, work);
         d++)
        try_on_deal(decision, &race, &deals[d], options, count, verdicts);
    combine_with_actor(decision, count, actors_chance);
    PyMem_RawFree(deals);
}
