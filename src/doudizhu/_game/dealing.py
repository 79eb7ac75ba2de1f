"""How a game starts: its cards, and the first public state."""

from collections.abc import Iterable
from typing import NamedTuple

from .._base.arguments import instance, integer
from .._base.details import refusal
from .._cards.deck import HAND_SIZE, KITTY_SIZE
from .._cards.hand import Hand, as_hand, as_hands, total
from .._moves.move import Cards
from .._moves.rules import Rules
from .._play.role import PLAYERS, as_seat
from . import auction
from .public import PublicState

MAX_BASE = 10**18  # more than any table needs, and little enough for JSON


class Deal(NamedTuple):
    """The cards as they were dealt."""

    hands: tuple[Hand, ...]
    kitty: Hand


def checked_deal(hands: Iterable[Cards], kitty: Cards) -> Deal:
    deal = Deal(tuple(as_hands(hands, PLAYERS)), as_hand(kitty))
    piles = [*deal.hands, deal.kitty]
    sizes = [len(pile) for pile in piles]
    expected = [HAND_SIZE] * PLAYERS + [KITTY_SIZE]
    if sizes != expected:
        message = f"the hands and the kitty must have {expected} cards, not {sizes}"
        if HAND_SIZE + KITTY_SIZE in sizes:
            message += ": give the landlord's hand without the kitty"
        raise refusal(
            "wrong_deal_sizes", message, count=HAND_SIZE, kitty_count=KITTY_SIZE
        )
    total(piles)
    return deal


def first_state(
    rules: Rules, first_bidder: int, landlord: int | None, base: int, kitty: Hand | None
) -> PublicState:
    """Return the state before any action. It has the kitty only with a *landlord*."""
    state = auction.opening(
        instance("rules", rules, Rules), as_seat(first_bidder, "first_bidder")
    )
    base = integer("base", base, 1, MAX_BASE)
    if landlord is not None:
        assert kitty is not None
        return auction.skipped(state, as_seat(landlord, "landlord"), base, kitty)
    if base != 1:
        message = "base needs a landlord: otherwise the bidding decides it"
        raise refusal("base_without_landlord", message)
    return state


def appointment(state: PublicState) -> dict[str, int]:
    """Return the ``landlord`` and the ``base`` that came with the deal, if any did."""
    terms = state.terms
    if not terms.appointed or terms.landlord is None:
        return {}
    return {"landlord": terms.landlord, "base": terms.base}
