"""Words for any value that a player meets."""

import itertools
import math
from enum import Enum
from typing import TypeAlias

from .._base.arguments import wrong_type
from .._base.errors import DoudizhuError, Reason
from .._cards.card import Card, Rank, Suit
from .._cards.hand import Hand
from .._game.actions import Action, Bid, Double, Flee, Grab, Play, Show
from .._game.multipliers import Event, Factor, owner, product
from .._game.parse_action import SUPER_DOUBLE
from .._game.public_view import BaseView, PublicView
from .._game.settlement import Score
from .._game.state import Phase
from .._game.turn import wrong_phase
from .._game.view import View
from .._moves.move import Move
from .._patterns import Kind
from .._rules.role import Role
from .._rules.rules import Bidding
from .translator import Names, Translator

Member: TypeAlias = Rank | Suit | Kind | Role | Phase | Event | Bidding | Reason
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
    as the same ones. A score or a view takes several lines, and anything else one line.

    >>> describe(classify("8886"), "zh"), describe(classify("TJQKA"))
    ('888带6', 'straight 10 to A')
    >>> describe(Bid(1, 2), "zh", names=["甲", "乙", "丙"])
    '乙叫2分'

    :raises DoudizhuError: for another language, or the wrong number of names.
    """
    translator = Translator(lang, names)
    match value:
        case Card():
            return translator.card(value)
        case Hand():
            return translator.hand(value)
        case Move() | DoudizhuError():
            return translator.format_field(value, "")
        case Enum() if type(value) in translator.language.names:
            return translator.name(value)
        case Bid() | Grab() | Show() | Double() | Play() | Flee():
            return action_words(translator, value)
        case Factor():
            return _factor(translator, value)
        case Score():
            return _score(translator, value)
        case BaseView():
            return _view(translator, value)
    expected = (
        "a Card, Hand, Move, action, enum member, Score, error or view "
        "(for a game, its view or its public)"
    )
    raise wrong_type("value", expected, value)


def action_words(translator: Translator, action: Action) -> str:
    seat = action.seat
    match action:
        case Bid(_, value):
            return translator.say(
                "bids" if value else "does_not_bid", seat=seat, value=value
            )
        case Grab(_, yes):
            verb = "call" if action.is_call else "grab"
            return translator.say(f"{verb}s" if yes else f"does_not_{verb}", seat=seat)
        case Double(times=int(times)):
            phrase = "super_doubles" if times == SUPER_DOUBLE else "doubles_by"
            return translator.say(phrase, seat=seat, times=times)
        case Show(_, yes):
            return translator.say("shows" if yes else "does_not_show", seat=seat)
        case Double(_, yes):
            return translator.say("doubles" if yes else "does_not_double", seat=seat)
        case Play(_, move, _):
            return translator.say("plays" if move else "passes", seat=seat, move=move)
    return translator.say("leaves", seat=seat)


def _factor(translator: Translator, factor: Factor, *, say_whose: bool = True) -> str:
    role = owner(factor) if say_whose else None
    if role is None:
        return translator.say("factor", event=factor.event, times=factor.times)
    who = translator.role(role, "role_in_score")
    return translator.say("own_factor", event=factor.event, times=factor.times, who=who)


def _score(translator: Translator, score: Score) -> str:
    fled = any(factor.event is Event.FLED for factor in score.factors)
    counted = {Event.GRAB: "several_grabs", Event.BOMB: "bombs"}
    stakes = [translator.say("base", base=score.base)]
    for event, group in itertools.groupby(score.factors, lambda factor: factor.event):
        factors = list(group)
        times = math.prod(factor.times for factor in factors)
        if event is Event.BOMB and fled:
            stakes.append(translator.say("leavers_bombs", times=times))
        elif event in counted and len(factors) > 1:
            stakes.append(
                translator.say(counted[event], count=len(factors), times=times)
            )
        else:  # all the factors of a penalty are the leaver's
            stakes += [_factor(translator, f, say_whose=not fled) for f in factors]
    if score.cap is not None:
        stakes.append(translator.say("cap", times=score.cap))
    points = [
        translator.say("points", who=translator.role(role, "role_in_score"), points=won)
        for role, won in score.points.items()
    ]
    return "\n".join(translator.joined("comma", parts) for parts in (stakes, points))


def points_words(translator: Translator, points: tuple[int, ...]) -> str:
    """Word points that are by seat."""
    parts = [
        translator.say("points", who=translator.seat(seat), points=won)
        for seat, won in enumerate(points)
    ]
    return translator.joined("comma", parts)


def player_words(translator: Translator, view: BaseView, seat: int) -> str:
    name = translator.seat(seat)
    is_own = isinstance(view, View) and seat == view.seat
    return translator.say("own_seat", name=name) if is_own else name


def _view(translator: Translator, view: BaseView) -> str:
    """Word a view. Suits are left out, as they never affect play."""
    translator.check_names(view.rules.players)
    lines = [_stakes(translator, view)]
    lines += [_player(translator, view, seat) for seat in range(view.rules.players)]
    own = view.hand if isinstance(view, View) else None
    if view.kitty:
        lines.append(translator.say("kitty", cards=view.kitty.without_suits()))
    if view.wild:
        lines.append(translator.say("wild", ranks=view.wild))
    for seat, cards in enumerate(view.shown_hands):
        if cards:
            phrase = "shown_hand" if seat == view.landlord else "open_hand"
            lines.append(translator.say(phrase, seat=seat, cards=cards.without_suits()))
    if view.last:
        lines.append(translator.say("last_play", seat=view.last_seat, move=view.last))
    if own:
        lines.append(translator.say("hand", cards=own.without_suits()))
    return "\n".join([*filter(None, lines), *_outcome(translator, view)])


def _stakes(translator: Translator, view: BaseView) -> str:
    if view.landlord is None:
        return translator.joined("comma", _bidding_so_far(translator, view))
    if isinstance(view, View):
        return translator.say(
            "stakes", base=view.base, times=view.multiplier(view.seat)
        )
    times = view.multiplier(view.landlord)
    return translator.say("public_stakes", base=view.base, times=times)


def _bidding_so_far(translator: Translator, view: BaseView) -> list[str]:
    notes = []
    if view.base and view.rules.bidding is Bidding.POINTS:
        notes.append(translator.say("highest_bid", base=view.base))
    if view.factors:
        times = product(view.factors, Role.LANDLORD)
        notes.append(translator.say("stakes_so_far", times=times))
    if view.handicap:
        notes.append(translator.say("handicap", count=view.handicap))
    return notes


def _player(translator: Translator, view: BaseView, seat: int) -> str:
    role, count, notes = view.role(seat), view.counts[seat], []
    if role is not None:
        notes.append(
            translator.name(role)
            if role is Role.LANDLORD
            else translator.say("peasant")
        )
    if seat in view.doubled:
        notes.append(translator.say("doubled"))
    phrase = {0: "went_out", 1: "last_card"}.get(count, "cards_left")
    notes.append(translator.say(phrase, count=count))
    if view.handicap and role is Role.DOWN:
        notes.append(translator.say("handicap", count=view.handicap))
    who = player_words(translator, view, seat)
    return translator.say("player", who=who, notes=translator.joined("comma", notes))


def _outcome(translator: Translator, view: BaseView) -> list[str]:
    if view.winner is not None and view.points is not None:
        side = "landlord_won" if view.winner == view.landlord else "peasants_won"
        return [translator.say(side), points_words(translator, view.points)]
    left = [a for a in view.history[-1:] if isinstance(a, Flee)]
    # The error for acting at the wrong time says who must do what, or that it is over.
    due = translator.error(wrong_phase(view._state, "act"))
    return [*[action_words(translator, action) for action in left], due]
