"""The markup of one card."""

from .._cards.card import Card, Rank, Suit, is_red
from ._glyphs import lettering

WIDTH, HEIGHT = 46, 64
_BLACK, _RED, _GREY, _WHITE = "#1b1f24", "#c62828", "#8b949e", "#fff"
_WILD_PAPER, _WILD_BADGE = "#fff1c2", "#6f42c1"

# Outlines in a square from -10 to 10.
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


def at(x: float, y: float, markup: str, scale: float = 1) -> str:
    scaling = "" if scale == 1 else f" scale({scale})"
    return f'<g transform="translate({x} {y}){scaling}">{markup}</g>'


def face(card: Card, *, is_wild: bool = False, stands_for: Rank | None = None) -> str:
    """Return a card. A wild one has a badge, with what it stands for or else a star."""
    red = is_red(card)
    ink, markup = _RED if red else _BLACK, _blank(_WILD_PAPER if is_wild else _WHITE)
    if card.rank >= Rank.BLACK_JOKER:
        for i, letter in enumerate("JOKER"):
            markup += lettering(letter, 11, 6 + 11 * i, 8, ink)
        # Size as well as colour tells the big joker from the small one.
        star = f'<path d="{_STAR}" fill="{ink}"/>'
        return markup + at(32, 46, star, 1.1 if red else 0.6)
    markup += lettering(_letters(card.rank), 12, 7, 13, ink)
    if card.suit:
        shape = f'<path d="{_SHAPES[card.suit]}" fill="{ink}"/>'
        markup += at(12, 34, shape, 0.7) + at(33, 50, shape, 0.95)
    return markup + _badge(stands_for) if is_wild else markup


def _badge(rank: Rank | None) -> str:
    """Return a wild card's badge, in the corner that shows when cards overlap."""
    markup = f'<rect x="3" y="44" width="18" height="17" rx="4" fill="{_WILD_BADGE}"/>'
    if rank is None:
        return markup + at(12, 53, f'<path d="{_STAR}" fill="{_WHITE}"/>', 0.65)
    return markup + lettering(_letters(rank), 12, 47.5, 10, _WHITE)


def _letters(rank: Rank) -> str:
    return "10" if rank is Rank.TEN else str(Card(rank))


def back(count: int | None = None) -> str:
    """Return a card that is face down. It shows the *count*, if there is one."""
    pattern = '<rect x="3" y="3" width="40" height="58" rx="3" fill="#35599c"/>'
    number = "" if count is None else lettering(str(count), WIDTH / 2, 25, 14, _WHITE)
    return _blank(_WHITE) + pattern + number


def slot(text: str) -> str:
    """Return a grey card with a word on it, for a pass or an empty hand."""
    height = 10 if text.isascii() else 14
    top = (HEIGHT - height) / 2
    return _blank("#57606a") + lettering(text, WIDTH / 2, top, height, _WHITE)


def _blank(fill: str) -> str:
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    return f'<rect {size} rx="5" fill="{fill}" stroke="{_GREY}"/>'
