"""The result of a duel, with its confidence intervals."""

import math
from collections import Counter
from typing import Any, TypeAlias

import attrs

from .._base.frozen import PickledByName

# Counts the deals by the first bot's points: (as the landlord, as the peasants).
Outcomes: TypeAlias = Counter[tuple[int, int]]

STAKE = 2  # what a game with no bomb is worth
_Z = 1.959964  # standard errors on each side of a 95% interval


@attrs.frozen(getstate_setstate=False)
class Figures(PickledByName):
    """How the first bot of a :func:`duel` did in some of its games."""

    wp: float
    """The share of those games that it won."""
    wp_interval: tuple[float, float]
    """The 95% confidence interval of ``wp``."""
    adp: float
    """Its average points: 2 for a win and -2 for a loss, doubled for each bomb."""
    adp_interval: tuple[float, float]
    """The 95% confidence interval of ``adp``."""


@attrs.frozen(getstate_setstate=False)
class DuelResult(Figures):
    """The :class:`Figures` for all the games of a :func:`duel`, and for each side."""

    landlord: Figures
    """For the games in which the first bot was the landlord."""
    peasants: Figures
    """For the games in which it was every peasant."""
    deals: int
    """How many deals there were. Each was played twice."""


def result_of(outcomes: Outcomes) -> DuelResult:
    landlord, peasants = [Figures(**_figures(outcomes, [side])) for side in (0, 1)]
    both, deals = _figures(outcomes, [0, 1]), outcomes.total()
    return DuelResult(**both, landlord=landlord, peasants=peasants, deals=deals)


def _figures(outcomes: Outcomes, sides: list[int]) -> dict[str, Any]:
    """Count each deal as one sample, because its two games have the same cards."""
    wins, points = Counter[float](), Counter[float]()
    for pair, deals in sorted(outcomes.items()):
        wins[sum(pair[side] > 0 for side in sides) / len(sides)] += deals
        points[sum(pair[side] for side in sides) / len(sides)] += deals
    (wp, wp_margin), (adp, margin) = _mean(wins, 0, 1), _mean(points, -STAKE, STAKE)
    return {
        "wp": wp,
        "wp_interval": (max(wp - wp_margin, 0.0), min(wp + wp_margin, 1.0)),
        "adp": adp,
        "adp_interval": (adp - margin, adp + margin),
    }


def _mean(values: Counter[float], loss: float, win: float) -> tuple[float, float]:
    """Return the mean, and half the width of its interval.

    The variance includes two extra wins and two extra losses, as Agresti and Coull do.
    Otherwise a few deals with the same result would give an interval of zero width.
    """
    padded = values + Counter({loss: 2, win: 2})
    centre = _average(padded)
    squares = sum(n * (value - centre) ** 2 for value, n in padded.items())
    return _average(values), _Z * math.sqrt(squares / padded.total() / values.total())


def _average(values: Counter[float]) -> float:
    return sum(value * n for value, n in values.items()) / values.total()
