"""Choosing a move by playing the game out, on deals that would explain it so far.

The likeliest moves are all tried on the same deals, with ``Basic`` in every seat. After
each round the worst of them drop out, so that most of the work goes to the close ones.
"""

from .._base.backend import BACKEND
from .._game.actions import Play
from .._game.view import View
from .._moves.move import Move
from .._play.policy import GOING_OUT, RATING_UNIT, Turn

# Work is counted in cards: a rollout takes about as long as there are cards in play.
WORK = 20_000 if BACKEND == "c" else 400
WILD_WORK = 2  # times as much for each card, if some are wild
ROUNDS = 8, 5, 3, 2  # the most moves in each
FEW_MOVES = 40  # with no more legal ones, every choice of kickers is rated too
# What a round's leader must be ahead by for a move to drop out, in standard errors.
CLEAR_LEAD = 2.0
BOMB = 1 / 16  # of a win, for each bomb in it, and as much against in a loss
TRUST = 1.0  # how many wins it is worth to be rated one unit higher
DOUBT = 8, 8, 64  # the least, the slope and the most of a surprise, as in deals.c
STEPS = 4  # from one imagined deal to the next
WARM_UP = 16  # deals that are thrown away


def best_on_trial(view: View, luck: int, effort: float) -> Move:
    turn = Turn(view._hidden(), luck)
    options = turn.options()
    cost = (sum(view.counts) + 6) * (WILD_WORK if view.wild else 1)
    rollouts = int(effort * WORK / cost)
    if rollouts and len(legal := view.legal_moves()) <= FEW_MOVES:
        options = tuple(dict.fromkeys(options + legal))
    ratings = dict(zip(options, turn.ratings(options), strict=True))
    moves = sorted(options, key=ratings.__getitem__, reverse=True)[: ROUNDS[0]]
    if len(moves) == 1 or not rollouts or ratings[moves[0]] >= GOING_OUT:
        return moves[0]
    history = [action.move for action in view.history if type(action) is Play]
    scores = {move: TRUST * ratings[move] / RATING_UNIT for move in moves}
    turn.deals(history, DOUBT, luck, min(WARM_UP, rollouts), STEPS)
    tried = 0
    for number, most in enumerate(ROUNDS, 1):
        moves = moves[:most]
        count = max(1, rollouts // len(ROUNDS) // len(moves))
        deals = turn.deals(history, DOUBT, luck >> 32 * number, count, STEPS)
        for move, (wins, bombs) in zip(moves, turn.rollouts(moves, deals), strict=True):
            scores[move] += wins + BOMB * bombs
        moves.sort(key=scores.__getitem__, reverse=True)
        tried += count
        lowest = scores[moves[0]] - CLEAR_LEAD * tried**0.5
        moves = [move for move in moves if scores[move] >= lowest]
        if len(moves) == 1:
            break
    return moves[0]
