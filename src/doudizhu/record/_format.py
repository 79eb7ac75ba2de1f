"""The fields of a record in each format."""

from typing import Any

from .._base.arguments import instance
from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._base.strings import shortened
from .._cards.arithmetic import is_part
from .._cards.hand import read_hand
from .._cards.wild_ranks import wild_letters
from .._game.actions import Action, Play, encode_history, unchecked_play
from .._game.dealing import arrangements
from .._game.game import Game, with_deal
from .._game.json.actions import (
    NEWEST_FORMAT,
    decode_action,
    decode_integer,
    decode_rules,
    decode_seats,
    expect,
    expect_object,
    field,
    format_of,
    refuse_unknown,
)
from .._rules.rules import options
from ._meta import checked_meta
from ._parsing import record_error

_REQUIRED: dict[str, type] = {
    "format": int,
    "rules": dict,
    "first_bidder": int,
    "hands": list,
    "kitty": str,
    "actions": list,
}
_FROM_FORMAT_2: dict[str, type] = {
    "landlord": int,
    "base": int,
    "open_hands": list,
    "wild": str,
    "meta": dict,
}
FIELDS = _REQUIRED | _FROM_FORMAT_2


def encode_game(game: Game, meta: object) -> dict[str, Any]:
    """Return a game's record. A *meta* of ``...`` stands for the game's own."""
    deal = instance("game", game, Game)._deal
    meta = deal.meta if meta is ... else meta
    data = {
        "format": format_of(game._state),
        "rules": options(game.rules),
        "first_bidder": game.first_bidder,
        **arrangements(game._state),
        "hands": [hand._json_text() for hand in deal.hands],
        "kitty": deal.kitty._json_text(),
        **({"wild": wild_letters(deal.wild)} if deal.wild else {}),
        "actions": encode_history(game.history),
    }
    if meta is not None:
        data |= {"format": 2, "meta": checked_meta(meta)}
    return data


def decode_game(data: Any, line: int) -> Game:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > NEWEST_FORMAT:
        problem = (
            f"format {shortened(str(version), 40)} needs a later release of doudizhu"
        )
        raise record_error("record_too_new", problem, line)
    try:
        _check_fields(data)
        game = _as_dealt(data)
        if "meta" in data:
            game = with_deal(game, meta=checked_meta(data["meta"]))
    except DoudizhuError as error:
        raise record_error("record_content", error, line, cause=error) from error
    deck = game.rules._deck
    for number, encoded in enumerate(data["actions"], 1):
        try:
            game = _after(game, decode_action(encoded, deck))
        except DoudizhuError as error:
            raise record_error(
                "record_action", error, line, action=number, cause=error
            ) from error
    return game


def _as_dealt(data: dict[str, Any]) -> Game:
    rules = decode_rules(data["rules"], data["format"])
    players, deck = rules.players, rules._deck
    game = Game.from_deal(
        (read_hand(expect("a hand", hand, str), deck) for hand in data["hands"]),
        read_hand(data["kitty"], deck),
        first_bidder=data["first_bidder"],
        landlord=data.get("landlord"),
        base=data.get("base", 1),
        open_hands=decode_seats(data.get("open_hands", []), players, "open_hands"),
        wild=field(data, "wild") if rules.wild_ranks else data.get("wild"),
        rules=rules,
    )
    if game.first_bidder != data["first_bidder"]:
        message = "first_bidder must be the first of open_hands"
        raise make_error("field_disagrees", message, argument="first_bidder")
    return game


def _check_fields(value: object) -> None:
    data = expect_object("a record", value)
    version = decode_integer("format", field(data, "format"), 1)
    fields = FIELDS if version == 2 else _REQUIRED
    for name, cls in fields.items():
        if name in _REQUIRED or name in data:
            expect(name, field(data, name), cls)
    refuse_unknown(data, fields, f"format {version}")  # skipping one would lose it


def _after(game: Game, action: Action) -> Game:
    """Apply an action, filling in suits that it leaves out in the format's own order.

    A game chooses them in another way, and could spend a card that a later play names.
    """
    if type(action) is not Play:
        return game.apply(action)
    if after := game._repeat(action):
        return after
    hand = game.hands[action.seat]
    cards = action.move.cards if action.cards is None else action.cards
    if not is_part(cards, hand) and hand.holds(cards):
        cards = hand.pick(cards)
    return game.apply(unchecked_play(action.seat, action.move, cards))
