"""Pictures of cards, moves, positions and views.

They need no image or special font, and carry their own backgrounds, so they read
on light and dark pages alike. In Jupyter those objects draw themselves.
"""

import html
from collections.abc import Iterable
from typing import NamedTuple

from ._base.arguments import instance
from ._cards.card import Card, Rank, Suit
from ._cards.deck import KITTY_SIZE
from ._cards.hand import Hand, as_hand
from ._game.view import View
from ._moves.move import Cards, Move
from ._play.position import Position
from ._play.role import ROLES, Role

__all__ = ["draw"]

_WIDTH, _HEIGHT = 46, 64  # of a card
_STEP = 23  # how much of an overlapped card shows
_MARGIN, _LABEL = 14, 24
_BLACK, _RED, _GREY, _FELT, _GOLD = (
    "#1b1f24",
    "#c62828",
    "#8b949e",
    "#1f5c45",
    "#ffd866",
)

# Outlines in a square from -10 to 10. A font might lack these, or draw emoji.
_STEM = "M0 2Q0 8-4 10H4Q0 8 0 2Z"
_SHAPES = {
    Suit.SPADES: "M0-10C4-5 9-2 9 2.5C9 7 3 8 0 3C-3 8-9 7-9 2.5C-9-2-4-5 0-10Z"
    + _STEM,
    Suit.HEARTS: "M0 9C-4 4-9 0-9-4C-9-10-2-10 0-5C2-10 9-10 9-4C9 0 4 4 0 9Z",
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.CLUBS: "M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5"
    "A4.6 4.6 0 1 1 0.5 3H-0.5A4.6 4.6 0 1 1-2.5-1.5Z" + _STEM,
}
_STAR = "M0-10L2.5-3.5L9.5-3L4 1.5L6 8L0 4.5L-6 8L-4 1.5L-9.5-3L-2.5-3.5Z"


class _Row(NamedTuple):
    markup: str
    width: int
    words: str


def draw(thing: Cards | Position | View, *, title: str | None = None) -> str:
    """Return an SVG picture of some cards, a move, a position or a view.

    A move's kickers stand apart from its body. Cards that a view hides are drawn
    face down, and nothing about them is in the markup. *title* replaces the
    picture's description for screen readers.

    >>> svg.draw(classify("8886"))
    '<svg xmlns="http://www.w3.org/2000/svg" ...trio with single: 888+6...'
    """
    if isinstance(thing, Position):
        markup, width, height, words = _on_felt(_position_rows(thing))
    elif isinstance(thing, View):
        markup, width, height, words = _on_felt(_view_rows(thing))
    else:
        markup, width, words = (
            _move(thing) if isinstance(thing, Move) else _hand(as_hand(thing))
        )
        height = _HEIGHT
    words = words if title is None else instance("title", title, str)
    # XML has no way to write most control characters.
    words = html.escape("".join(c if c.isprintable() else " " for c in words))
    width, height = width + 2, height + 2  # room for the outlines
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="-1 -1 {width} {height}" role="img" font-family="sans-serif" '
        f'style="max-width:100%;height:auto"><title>{words}</title>{markup}</svg>'
    )


def _position_rows(position: Position) -> list[tuple[str, bool, _Row]]:
    rows = []
    for role, hand in zip(ROLES, position.hands, strict=False):
        acting = position.winner is None and role is position.turn
        note = " (went out)" if role is position.winner else ""
        if acting:
            note = " (to play)"
        rows.append((_role_name(role) + note, acting, _hand(hand)))
    if position.last and position.winner is None:
        label = "to beat, after a pass" if position.passes else "to beat"
        rows.append((label, False, _move(position.last)))
    return rows


def _view_rows(view: View) -> list[tuple[str, bool, _Row]]:
    rows = []
    for seat, count in enumerate(view.counts):
        role, acting = view.role(seat), seat == view.turn
        known = view.shown_hand if seat == view.landlord else None
        known = view.hand if seat == view.seat else known
        notes = [f"seat {seat} (you)" if seat == view.seat else f"seat {seat}"]
        if role:
            notes.append(_role_name(role))
        if seat in view.doubled:
            notes.append("doubled")
        if acting:
            notes.append("to act")
        if seat == view.winner:
            notes.append("went out")
        rows.append(
            (", ".join(notes), acting, _backs(count) if known is None else _hand(known))
        )
    kitty = _backs(KITTY_SIZE) if view.kitty is None else _hand(view.kitty)
    rows.append((f"kitty, base {view.base}, bombs {view.bombs}", False, kitty))
    if view.last:
        rows.append((f"last play, by seat {view.last_seat}", False, _move(view.last)))
    return rows


def _role_name(role: Role) -> str:
    return "landlord" if role is Role.LANDLORD else f"{role.name.lower()} peasant"


def _on_felt(rows: list[tuple[str, bool, _Row]]) -> tuple[str, int, int, str]:
    """Lay labelled rows out on felt. The second of each triple highlights it."""
    width = 2 * _MARGIN + max(max(row.width, 8 * len(label)) for label, _, row in rows)
    pitch = _LABEL + _HEIGHT + 6
    height = pitch * len(rows) + _MARGIN
    markup = f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>'
    for i, (label, acting, row) in enumerate(rows):
        ink = _GOLD if acting else "#fff"
        text = f'<text y="-7" font-size="14" fill="{ink}">{label}</text>'
        markup += _at(_MARGIN, 4 + _LABEL + pitch * i, text + row.markup)
    return (
        markup,
        width,
        height,
        "; ".join(f"{label}: {row.words}" for label, _, row in rows),
    )


def _at(x: float, y: float, markup: str, scale: float = 1) -> str:
    scaling = "" if scale == 1 else f" scale({scale})"
    return f'<g transform="translate({x} {y}){scaling}">{markup}</g>'


def _fan(cards: Iterable[str], words: str, step: int = _STEP) -> _Row:
    placed = [_at(step * i, 0, card) for i, card in enumerate(cards)]
    if not placed:
        return _slot("none", "no cards")
    return _Row("".join(placed), step * (len(placed) - 1) + _WIDTH, words)


def _hand(hand: Hand) -> _Row:
    return _fan(map(_face, hand), str(hand))


def _move(move: Move) -> _Row:
    if not move:
        return _slot("pass", "pass")
    markup, width, _ = _hand(move.body)
    if move.kickers:
        kickers = _hand(move.kickers)
        markup += _at(width + 10, 0, kickers.markup)
        width += 10 + kickers.width
    return _Row(markup, width, f"{move.kind.replace('_', ' ')}: {move}")


def _backs(count: int) -> _Row:
    back = (
        _blank("#fff")
        + '<rect x="3" y="3" width="40" height="58" rx="3" fill="#35599c"/>'
    )
    cards = [back] * count
    if cards:  # the top card says how many there are
        cards[-1] += _centred(str(count), 18, "#fff")
    return _fan(cards, f"{count} face down", _STEP // 2)


def _slot(text: str, words: str) -> _Row:
    return _Row(_blank("#57606a") + _centred(text, 14, "#fff"), _WIDTH, words)


def _blank(fill: str) -> str:
    size = f'width="{_WIDTH}" height="{_HEIGHT}"'
    return f'<rect {size} rx="5" fill="{fill}" stroke="{_GREY}"/>'


def _centred(text: str, size: int, fill: str, x: int = _WIDTH // 2, y: int = 37) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" '
        f'text-anchor="middle" fill="{fill}">{text}</text>'
    )


def _face(card: Card) -> str:
    red = card.rank is Rank.RED_JOKER or card.suit in (Suit.HEARTS, Suit.DIAMONDS)
    ink = _RED if red else _BLACK
    markup = _blank("#fff")
    if card.rank >= Rank.BLACK_JOKER:
        markup += "".join(
            _centred(c, 11, ink, 11, 14 + 11 * i) for i, c in enumerate("JOKER")
        )
        # Size as well as colour tells the big joker from the small one.
        return markup + _at(
            32, 46, f'<path d="{_STAR}" fill="{ink}"/>', 1.1 if red else 0.6
        )
    if card.rank is Rank.TEN:
        markup += _centred("10", 15, ink, 12, 20)
    else:
        markup += _centred(str(Card(card.rank)), 18, ink, 12, 21)
    if card.suit:
        shape = f'<path d="{_SHAPES[card.suit]}" fill="{ink}"/>'
        markup += _at(12, 34, shape, 0.7) + _at(33, 50, shape, 0.95)
    return markup
