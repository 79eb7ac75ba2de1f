"""Making a user's text safe to print, and measuring text in a terminal."""

import unicodedata

# Python calls these unprintable, but names have them: wide spaces, and the joiner
# inside an emoji.
_HARMLESS = "\u00a0\u3000\u200c\u200d"


def one_line(text: object) -> str:
    """Escape line breaks, control codes and the marks that reverse text direction."""
    return "".join(
        c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in str(text)
    )


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def columns(text: str) -> int:
    """Return how wide some text is, where a Chinese character takes two columns."""
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))
