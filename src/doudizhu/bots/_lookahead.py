"""Choosing a move by rollouts: playing the game to its end on sampled deals.

The deals are sampled to fit the moves so far. The best-rated moves are all tried on the
same deals, with ``Basic`` in every seat. After each round of deals, a move is dropped
if it is unlikely to overtake the leader, so most of the work goes to the close ones.
The constants were tuned on games of ``Basic`` against itself.
"""

import math

from .._backend import BACKEND
from .._game.actions import Play
from .._game.view import View
from .._moves.move import Move
from ._engine import GOING_OUT, RATING_UNIT, Policy

SHARE = 1.0 if BACKEND == "c" else 0.05  # of the effort; Python is too slow for more
WORK = 1_100_000  # in the core's units. After this much, a turn starts no new round.
ROUND = 8  # deals in a round
WARM_UP = 2  # rounds whose deals are thrown away, unless they take much of the work
# Better deals help more than extra rollouts do, so these steps get much of the work.
STEPS = 16  # steps of the sampler from one deal to the next
# The penalty for a deal in which a past move looks poor: the least penalty, its slope
# and the most. ``_core/deals.py`` explains it.
PENALTY = 48, 4, 400

MOST_MOVES = 8  # how many moves are tried
FEW_MOVES = 40  # with at most this many legal moves, all kickers are rated
TRUST = 0.3  # a move that is rated one unit higher starts this many wins ahead
BOMB = 1 / 16  # each bomb adds this much to the size of a win or a loss


def best_by_rollouts(view: View, seed: int, effort: float) -> Move:
    policy = Policy(view._get_sampler(), seed)
    ratings = _likeliest(policy, view.legal_moves() if effort else ())
    moves = [*ratings]
    if ratings[moves[0]] >= GOING_OUT:
        return moves[0]
    history = [action.move for action in view.history if type(action) is Play]
    work, size = SHARE * effort * WORK, math.ceil(SHARE * effort * ROUND)
    race, rounds = _Race(ratings, size), 0
    while len(moves) > 1 and policy.work < work:
        rounds += 1
        deals = policy.deals(history, PENALTY, seed + rounds, size, STEPS)
        if rounds > WARM_UP or policy.work > work / 4:
            moves = race.after(moves, policy.rollouts(moves, deals))
    return moves[0]


def _likeliest(policy: Policy, legal: tuple[Move, ...]) -> dict[Move, int]:
    """Return the moves that are worth trying and their ratings, from the best down."""
    moves = policy.options()
    if len(legal) <= FEW_MOVES:
        moves = tuple(dict.fromkeys(moves + legal))
    rated = zip(moves, policy.ratings(moves), strict=True)
    return dict(sorted(rated, key=lambda pair: -pair[1])[:MOST_MOVES])


class _Race:
    """What each move has scored, in rounds of *size* deals."""

    def __init__(self, ratings: dict[Move, int], size: int) -> None:
        self._totals = {move: TRUST * r / RATING_UNIT for move, r in ratings.items()}
        self._rounds: list[dict[Move, float]] = []
        # A few rounds that happen to agree prove little, so some variance is assumed.
        self._least_variance = 8 * size
        self._too_little = math.sqrt(size / 8)  # a smaller gain per round is not useful

    def after(self, moves: list[Move], results: list[tuple[int, int]]) -> list[Move]:
        """Add a round's results. Return the remaining moves, the leader first."""
        self._rounds.append({})
        for move, (wins, bombs) in zip(moves, results, strict=True):
            self._rounds[-1][move] = score = wins + BOMB * bombs
            self._totals[move] += score
        leader, *others = sorted(moves, key=lambda move: -self._totals[move])
        return [leader, *(move for move in others if self._may_overtake(move, leader))]

    def _may_overtake(self, move: Move, leader: Move) -> bool:
        """Say whether a move would be clearly ahead, given two standard errors more."""
        gaps = [scores[leader] - scores[move] for scores in self._rounds]
        variance = sum(gap * gap for gap in gaps) - sum(gaps) ** 2 / (len(gaps) + 1)
        reach = 2 * math.sqrt(variance + self._least_variance)
        lead = self._totals[leader] - self._totals[move]
        return reach - lead > self._too_little * len(gaps)
