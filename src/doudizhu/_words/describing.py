"""Words for any value that a player meets."""

import math
from enum import Enum
from typing import TypeAlias

from .._base.arguments import wrong_type
from .._base.errors import DoudizhuError, Reason
from .._cards.card import Card, Rank, Suit
from .._cards.hand import Hand
from .._game import course
from .._game.actions import Action, Bid, Double, Flee, Play, Show
from .._game.phase import Phase
from .._game.scoring import Event, Factor, Score
from .._game.seen import PublicView
from .._game.view import View
from .._moves.move import Move
from .._moves.patterns import Kind
from .._play.role import PEASANTS, ROLES, SEATS, Role
from .speaker import Names, Speaker

Member: TypeAlias = Rank | Suit | Kind | Role | Phase | Event | Reason
Describable: TypeAlias = (
    Card
    | Hand
    | Move
    | Action
    | Member
    | Factor
    | Score
    | View
    | PublicView
    | DoudizhuError
)


def describe(
    value: Describable, lang: str = "en", *, names: Names | None = None
) -> str:
    """Return words for a player, in English (``"en"``) or Chinese (``"zh"``).

    *value* is a card, a hand, a move, an action, a member of one of the enums, a score
    or one of its factors, a view or an error. *names* are the players', by seat; a
    score is by role, and so has no use for them. Described cards and moves read back
    as the same ones. A score or a view takes several lines, and all else one.

    >>> describe(classify("8886"), "zh"), describe(classify("TJQKA"))
    ('888带6', 'straight 10 to A')
    >>> describe(Bid(1, 2), "zh", names=["甲", "乙", "丙"])
    '乙叫2分'

    :raises DoudizhuError: for another language, or the wrong number of names.
    """
    speaker = Speaker(lang, names)
    match value:
        case Card():
            return speaker.card(value)
        case Hand():
            return speaker.hand(value)
        case Move() | DoudizhuError():
            return speaker.format_field(value, "")
        case Enum() if type(value) in speaker.language.names:
            return speaker.name(value)
        case Bid() | Show() | Double() | Play() | Flee():
            return action_words(speaker, value)
        case Factor():
            return _factor(speaker, value)
        case Score():
            return _score(speaker, value)
        case View() | PublicView():
            return _view(speaker, value)
    expected = (
        "a Card, Hand, Move, action, enum member, Score, error or view "
        "(for a game, its view or its public)"
    )
    raise wrong_type("value", expected, value)


def action_words(speaker: Speaker, action: Action) -> str:
    seat = action.seat
    match action:
        case Bid(_, value):
            return speaker.say(
                "bids" if value else "does_not_bid", seat=seat, value=value
            )
        case Show(_, yes):
            return speaker.say("shows" if yes else "does_not_show", seat=seat)
        case Double(_, yes):
            return speaker.say("doubles" if yes else "does_not_double", seat=seat)
        case Play(_, move, _):
            return speaker.say("plays" if move else "passes", seat=seat, move=move)
    return speaker.say("leaves", seat=seat)


def _factor(speaker: Speaker, factor: Factor, *, say_whose: bool = True) -> str:
    phrase = "own_factor" if say_whose and factor.roles != ROLES else "factor"
    roles = tuple(speaker.role(role, "role_in_score") for role in factor.roles)
    return speaker.say(phrase, event=factor.event, times=factor.times, roles=roles)


def _score(speaker: Speaker, score: Score) -> str:
    fled = any(factor.event is Event.FLED for factor in score.factors)
    bombs = [factor.times for factor in score.factors if factor.event is Event.BOMB]
    stakes, factors = [speaker.say("base", base=score.base)], score.factors
    if len(bombs) > 1 or (bombs and fled):
        phrase = "leavers_bombs" if fled else "bombs"
        stakes.append(speaker.say(phrase, count=len(bombs), times=math.prod(bombs)))
        factors = tuple(factor for factor in factors if factor.event is not Event.BOMB)
    # All the factors of a penalty are the leaver's.
    stakes += [_factor(speaker, factor, say_whose=not fled) for factor in factors]
    points = [
        speaker.say("points", who=speaker.role(r, "role_in_score"), points=score[r])
        for r in ROLES
    ]
    return "\n".join(speaker.joined("comma", parts) for parts in (stakes, points))


def points_words(speaker: Speaker, points: tuple[int, ...]) -> str:
    """Word points that are by seat."""
    parts = [
        speaker.say("points", who=speaker.seat(s), points=points[s]) for s in SEATS
    ]
    return speaker.joined("comma", parts)


def player_words(speaker: Speaker, view: View | PublicView, seat: int) -> str:
    name = speaker.seat(seat)
    is_own = isinstance(view, View) and seat == view.seat
    return speaker.say("own_seat", name=name) if is_own else name


def _view(speaker: Speaker, view: View | PublicView) -> str:
    """Word a view. Suits are left out, as they never affect play."""
    lines = [_stakes(speaker, view)]
    lines += [_player(speaker, view, seat) for seat in SEATS]
    own = view.hand if isinstance(view, View) else None
    for phrase, cards in [("kitty", view.kitty), ("shown_hand", view.shown_hand)]:
        if cards:
            lines.append(speaker.say(phrase, cards=cards.without_suits()))
    if view.last:
        lines.append(speaker.say("last_play", seat=view.last_seat, move=view.last))
    if own:
        lines.append(speaker.say("hand", cards=own.without_suits()))
    return "\n".join([*filter(None, lines), *_outcome(speaker, view)])


def _stakes(speaker: Speaker, view: View | PublicView) -> str:
    if view.landlord is None:
        return speaker.say("highest_bid", base=view.base) if view.base else ""
    if isinstance(view, View):
        return speaker.say("stakes", base=view.base, times=view.multiplier(view.seat))
    times = view.multiplier(view.landlord)
    return speaker.say("public_stakes", base=view.base, times=times)


def _player(speaker: Speaker, view: View | PublicView, seat: int) -> str:
    role, count, notes = view.role(seat), view.counts[seat], []
    if role is not None:
        notes.append(speaker.say("peasant") if role in PEASANTS else speaker.name(role))
    if seat in view.doubled:
        notes.append(speaker.say("doubled"))
    phrase = {0: "went_out", 1: "last_card"}.get(count, "cards_left")
    notes.append(speaker.say(phrase, count=count))
    who = player_words(speaker, view, seat)
    return speaker.say("player", who=who, notes=speaker.joined("comma", notes))


def _outcome(speaker: Speaker, view: View | PublicView) -> list[str]:
    if view.winner is not None and view.points is not None:
        side = "landlord_won" if view.winner == view.landlord else "peasants_won"
        return [speaker.say(side), points_words(speaker, view.points)]
    left = [a for a in view.history[-1:] if isinstance(a, Flee)]
    # Who must do what, or that the game has ended, is what a mistimed action hears.
    due = speaker.error(course.wrong_phase(view._state, "act"))
    return [*[action_words(speaker, action) for action in left], due]
