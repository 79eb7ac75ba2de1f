"""The lettering of cards, as pen strokes, so that no renderer needs a font for it."""

_WIDTH, _HEIGHT, _SPACE = 8, 14, 4
_OVAL = "M4 0C1 0 0 3 0 7S1 14 4 14S8 11 8 7S7 0 4 0Z"

# Each is _WIDTH by _HEIGHT from its top left corner, unless _WIDTHS says otherwise.
_STROKES = {
    "0": _OVAL,
    "1": "M0 2L2.5 0V14",
    "2": "M0 3.5C0-1 8-1.3 8 3.7C8 7 2 10 0 14H8",
    "3": "M.3 2.5C1.5-1 7.6-.8 7.6 3.2C7.6 5.6 5.5 6.6 3.4 6.6"
    "C6 6.6 8 7.7 8 10.3C8 15 1 15.2 0 11.2",
    "4": "M6.2 14V0L0 10H8.5",
    "5": "M7.4 0H1.3L.6 6.4C3.5 4 8 5.4 8 9.5C8 14.8 1.2 15.2 0 11.4",
    "6": "M7.3 1.6C5-1.4 0-.4 0 7.5C0 12 1.5 14 4.1 14S8 12 8 9.6C8 4.2 .6 4 .1 9",
    "7": "M0 0H8Q3.6 6.5 2.8 14",
    "8": "M4 6.5C-.6 6.5-.6 0 4 0S8.6 6.5 4 6.5C-1.4 6.5-1.4 14 4 14S9.4 6.5 4 6.5Z",
    "9": "M.7 12.4C3 15.4 8 14.4 8 6.5C8 2 6.5 0 3.9 0S0 2 0 4.4C0 9.8 7.4 10 7.9 5",
    "A": "M-.7 14L4 0L8.7 14M.9 9.8H7.1",
    "E": "M7.5 0H.5V14H7.5M.5 6.8H6.5",
    "J": "M7 0V10C7 15.3 0 15.3 0 10.3",
    "K": "M.3 0V14M8 0L.3 8.5M3.1 5.7L8.3 14",
    "O": _OVAL,
    "P": "M.5 14V0H4C9.3 0 9.3 8 4 8H.5",
    "Q": "M4 0C.6 0-.7 3-.7 7S.6 14 4 14S8.7 11 8.7 7S7.4 0 4 0ZM4.6 10.2L9 15.2",
    "R": "M.5 14V0H4C9 0 9 7.4 4 7.4H.5M4 7.4L8 14",
    "S": "M7.6 2.5C6.5-1 .4-.8 .4 3.3C.4 8 8 5.6 8 10.4C8 15 1 15.2 0 11.3",
    "不": "M0 1H14M8.5 1Q6 6.5 0 10M7 4.5V14M9.5 6L14 9.7",
    "出": "M7 0V13.5M2 2V6H12V2M1 9V13.5H13V9",
    "-": "M0 7H8",
}
_WIDTHS = {"1": 2.5, "不": 14, "出": 14}


def lettering(text: str, x: float, top: float, height: float, ink: str) -> str:
    """Return markup for some text, centred on *x*."""
    paths, width = "", 0.0
    for character in text:
        shift = f' transform="translate({width:g})"' if width else ""
        paths += f'<path{shift} d="{_STROKES[character]}"/>'
        width += _WIDTHS.get(character, _WIDTH) + _SPACE
    scale = height / _HEIGHT
    left = x - (width - _SPACE) * scale / 2
    return (
        f'<g transform="translate({left:.4g} {top:g}) scale({scale:.3g})" fill="none" '
        f'stroke="{ink}" stroke-width="2.3" stroke-linecap="round" '
        f'stroke-linejoin="round">{paths}</g>'
    )
