"""Ranking the choices of a seat with the large networks, as ``Search`` does."""

from .._backend import BACKEND
from .._base.arguments import instance, integer, real
from .._cards.shuffle import mixed_seed, random_number
from .._game.actions import Action, Bid, Double, Grab, Play, Show, unchecked_play
from .._game.advice import Advice
from .._game.declaring import double_times, show_times
from .._game.multipliers import GRAB_FACTOR
from .._game.state import PLAYING
from .._game.turn import seat_to_act
from .._game.view import View
from .._moves.move import Move
from ._bidding import eagerness
from ._engine import Policy, group_of

_MOST_EFFORT = 1000
_CHOICES = 3  # of kickers, for each body
_KITTIES = 16  # how many a landlord tries, if the real one is still hidden

# The net may be wrong. So each step of a double needs an expected result that is this
# far above even.
_TO_DOUBLE = 0.05
# The net does not see doubles. In self-play, a landlord who has been doubled wins most
# games only where the net gives a chance above 85%, which is a result of 0.7.
_TO_REDOUBLE = 0.7
# With two players, an opponent who has a strong hand can grab back, which doubles the
# stake again. So a grab must gain at least this much.
_TO_GRAB_OF_TWO = 0.4
# Peasants who search make much better use of the landlord's open hand than the net
# expects. In self-play, that multiplies their odds by this much at the start.
_SHOWN_FACTOR = 2.2
# A good landlord who does not show seldom has a very strong hand, which multiplies the
# peasants' odds by this much. No choice depends on it, because many people never show.
_NOT_SHOWN_FACTOR = 1.5
# By the players and the wild ranks. See ``eagerness``.
_EAGERNESS = {(3, 0): 0.07, (3, 1): 0.34, (3, 2): 0.3, (4, 0): 0.42}


def advise(
    view: View, *, seed: int | None = None, effort: float = 1.0
) -> tuple[Advice, ...]:
    """Return the choices of a seat whose turn it is, with the best first.

    The first is what ``Search(seed, effort=effort)`` does. In the card play, the
    choices are the pass and each body with its best kickers, from the highest chance
    down. Before that, they are all the legal answers, in the order of the points that
    they are expected to win. A deal in which nobody bids counts as half a win.

    The chances assume that every seat plays as well as the net. Against weaker
    opponents they are too low.

    >>> hands = ["333444555666777BR", "3456TTTJJJQQQKKKK", "7888999TJQAAAA222"]
    >>> game = Game.from_deal(hands, "892", rules=Rules.DOUZERO)
    >>> best = bots.advise(game.view(0))[0]
    >>> best.action, best.win_chance > 0.5
    (Bid(seat=0, value=3), True)

    :raises IllegalMoveError: if it is not the turn of the view's seat.
    """
    return ranked(on_turn(view), checked_seed(seed), checked_effort(effort))


def ranked(
    view: View, seed: int | None, effort: float, made: Action | None = None
) -> tuple[Advice, ...]:
    """Return the advice. It has the action that was *made*, whatever its kickers."""
    if view.phase is not PLAYING:
        return _ranked_answers(view)
    extra = made.move if isinstance(made, Play) else None
    (best, highest), *others = judged_moves(view, seed, effort, extra)
    chances, groups = {best: highest}, {group_of(best)}
    for move, chance in others:
        if group_of(move) not in groups or move == extra:
            chances[move] = min(chance, highest)
            groups.add(group_of(move))
    factor = _odds_factor(view, effort)
    return tuple(
        Advice(
            unchecked_play(view.seat, move, None),
            _with_odds_times(chances[move], factor),
        )
        for move in sorted(chances, key=chances.__getitem__, reverse=True)
    )


def best_action(view: View, seed: int | None, effort: float) -> Action:
    """Return the first action of ``ranked``, with less work."""
    if view.phase is not PLAYING:
        return _ranked_answers(view)[0].action
    return unchecked_play(view.seat, judged_moves(view, seed, effort)[0][0], None)


def judged_moves(
    view: View, seed: int | None, effort: float, extra: Move | None = None
) -> list[tuple[Move, float]]:
    """Return the moves that are worth judging and their chances, the best first."""
    policy = Policy(view)
    moves, sure = policy.options(_CHOICES)
    if extra is not None and extra not in moves:
        moves = *moves, extra
    effort = 0 if sure else effort
    verdicts = policy.verdicts(
        moves, random_number_for(view, seed) if effort else 0, effort
    )
    rows = [(sure.get(m, 0), *v, m) for m, v in zip(moves, verdicts, strict=True)]
    rows.sort(key=lambda row: row[:2], reverse=True)
    return [(move, 1.0 if rank else chance) for rank, _, chance, move in rows]


def _ranked_answers(view: View) -> tuple[Advice, ...]:
    is_guessing = view._state.setup.kitty_due and view.seat == view.landlord
    policies = [Policy(view, seed) for seed in range(_KITTIES if is_guessing else 1)]
    advice = []
    for action in view.legal_actions():
        showing = isinstance(action, Show) and action.yes
        chances = [policy.chance_after(action, showing=showing) for policy in policies]
        chance = sum(chances) / len(chances)
        factor = _odds_factor(view, showing=showing)
        advice.append(Advice(action, _with_odds_times(chance, factor)))
    return tuple(sorted(advice, key=lambda each: -_expected_points(view, each)))


def _odds_factor(view: View, effort: float = 0, *, showing: bool = False) -> float:
    """Return what the landlord's show, or refusal to show, multiplies the odds by.

    It matters less as the landlord's hand shrinks.
    """
    landlord, deck = view.landlord, view.rules._deck
    if landlord is None:
        return 1
    is_landlord = view.seat == landlord
    if showing or view.shown_hands[landlord] is not None:
        # The net's chances are already right for a peasant who does not search.
        is_searching = effort > 0 and BACKEND == "c"
        at_start = _SHOWN_FACTOR if is_landlord or is_searching else 1
    elif view.phase is PLAYING and not is_landlord:
        at_start = _NOT_SHOWN_FACTOR if Show(landlord, False) in view.history else 1
    else:
        return 1
    share_left = view.counts[landlord] / (deck.hand_size + deck.kitty_size)
    of_peasants = 1 + (at_start - 1) * share_left
    return 1 / of_peasants if is_landlord else of_peasants


def _with_odds_times(chance: float, factor: float) -> float:
    return round(factor * chance / (factor * chance + (1 - chance)), 4)


def _expected_points(view: View, advice: Advice) -> float:
    """Return about what an answer wins, in units that all answers of a turn share."""
    rules, result = view.rules, 2 * advice.win_chance - 1
    eager = eagerness(view, _EAGERNESS) * (rules.players - 1)
    match advice.action:
        case Bid(_, 0):
            return result * max(view.base, 1)
        case Bid(_, value):
            return result * value * (rules.players - 1) + eager
        case Grab(_, True, is_call=False) if rules.players == 2:
            return result * GRAB_FACTOR - _TO_GRAB_OF_TWO
        case Grab(_, True):
            return (
                result * (GRAB_FACTOR if view.base else 1) * (rules.players - 1) + eager
            )
        case Double(_, True, is_redouble=True):
            return 2 * result - _TO_REDOUBLE
        case Double(_, True, times):
            times = double_times(times, rules)
            return times * (result - _TO_DOUBLE * (times - 1))
        case Show(_, True):
            return (show_times(rules) or 1) * result
    return result


def on_turn(view: View) -> View:
    """Return the view, or raise if its seat may not act now."""
    if instance("view", view, View).turn != view.seat:
        seat_to_act(view._state, "act", view.phase, view.seat)
    return view


def random_number_for(view: View, seed: int | None) -> int:
    """Return a random number. With a seed, the same view gives the same number."""
    if seed is not None:
        cards = view.hand, *view._state.played
        seed = mixed_seed(seed, cards) << 16 | len(view.history)
    return random_number(seed)


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else integer("seed", seed)


def checked_effort(effort: float) -> float:
    return real("effort", effort, 0, _MOST_EFFORT)
