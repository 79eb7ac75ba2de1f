"""The player's own turn in the terminal game."""

import itertools

from .._base.errors import DoudizhuError
from .._cards.card import Rank
from .._game.actions import Bid, Double, Grab, Show
from .._game.game import Game
from .._game.parse_action import SUPER_DOUBLE
from .._game.phase import Phase
from .._game.view import View
from .._moves.move import PASS
from .._rules.rules import Rules
from ..bots import Basic
from .phrases import Voice
from .terminal import ask, shown

YOU = 0


def your_turn(voice: Voice, game: Game) -> Game | None:
    """Ask until there is a legal action or an undo. Return None if the player quits."""
    view = game.view(YOU)
    _show_table(voice, view)
    hints, hint = itertools.cycle(_suggestions(voice, view)), ""
    while True:
        typed, order = ask(voice, _question(voice, view), hint)
        match order:
            case "quit":
                return None
            case "hint":
                hint = next(hints)
            case "count":
                print(_counter(voice, view))
            case "table":
                _show_table(voice, view)
            case "help":
                print(play_help(voice, view.rules))
            case "undo":
                if earlier := _before_your_last_action(game):
                    return earlier
                print(voice.tell("nothing_to_undo"))
            case _:
                try:
                    return game.apply(view.parse(typed))
                except DoudizhuError as error:
                    print(voice.error(error))


def play_help(voice: Voice, rules: Rules) -> str:
    phrases = ["play_help", "wild_help"] if rules.wild_ranks else ["play_help"]
    return "\n".join(map(voice.tell, phrases))


def _before_your_last_action(game: Game) -> Game | None:
    earlier = game.previous
    while earlier is not None and earlier.turn != YOU:
        earlier = earlier.previous
    return earlier


def _show_table(voice: Voice, view: View) -> None:
    counts = [
        voice.tell(
            "landlords_count" if seat == view.landlord else "count", seat=seat, count=n
        )
        for seat, n in enumerate(view.counts)
    ]
    print(f"\n{voice.tell('cards_left', counts=voice.joined('comma', counts))}")
    if view.wild:
        print(voice.say("wild", ranks=view.wild))
    if view.shown_hand and view.landlord != YOU:
        print(voice.tell("shown_hand") + shown(voice, view.shown_hand, view.wild))
    print(voice.tell("your_hand") + shown(voice, view.hand, view.wild))


def _counter(voice: Voice, view: View) -> str:
    unseen = view.unseen
    counts = {rank: unseen.count(rank) for rank in reversed(Rank)}
    ranks = [
        voice.tell("counted", rank=rank, count=n) for rank, n in counts.items() if n
    ]
    return voice.tell("counter", ranks=voice.joined("comma", ranks))


def _question(voice: Voice, view: View) -> str:
    match view.legal_actions()[0]:
        case Bid():
            return voice.tell("ask_bid", bids=view.legal_bids()[1:])
        case Grab(is_call=is_call):
            return voice.tell("ask_call" if is_call else "ask_grab")
        case Show():
            return voice.tell("ask_show", times=view.rules.stakes.show)
        case Double():
            has_super = SUPER_DOUBLE in view.rules.stakes.doubles[1:]
            return voice.tell("ask_super" if has_super else "ask_double")
    return (
        voice.tell("ask_follow", last=view.last)
        if view.last
        else voice.tell("ask_lead")
    )


def _suggestions(voice: Voice, view: View) -> list[str]:
    if view.phase is Phase.PLAYING:
        return [voice.move(move) for move in view.hints() or [PASS]]
    action = Basic()(view)
    if isinstance(action, Bid):
        return [str(action.value or voice.tell("no_bid"))]
    return [voice.tell(("no", "yes", "super")[view.legal_actions().index(action)])]
