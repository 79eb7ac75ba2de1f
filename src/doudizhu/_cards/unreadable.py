"""Saying where some text stops being cards, and why."""

from .._base.errors import ParseError, Reason

MAX_LENGTH = 4096


class Snag(Exception):  # noqa: N818
    """What a reader raises. Its caller knows the text as typed, and reports it."""

    def __init__(
        self, index: int, problem: str, reason: Reason = Reason.UNREADABLE
    ) -> None:
        self.index, self.problem, self.reason = index, problem, reason

    def error_in(self, text: str) -> ParseError:
        return parse_error(text, self.index, self.problem, self.reason)


def parse_error(
    text: str, index: int, problem: str, reason: Reason = Reason.UNREADABLE
) -> ParseError:
    start = max(index - 20, 0)
    excerpt = text[start : index + 20]
    excerpt = "..." * (start > 0) + excerpt + "..." * (index + 20 < len(text))
    return ParseError(
        f"cannot read {excerpt!r} at character {index + 1}: {problem}",
        reason,
        text=text[:MAX_LENGTH],
        index=index,
    )


def plain_text(text: str) -> str:
    """Return *text* as an exact str of a length worth reading."""
    text = str.__str__(text)  # a subclass's methods have no say in what it holds
    if len(text) > MAX_LENGTH:
        problem = f"the text is over {MAX_LENGTH:,} characters"
        raise parse_error(text, MAX_LENGTH, problem, Reason.TOO_LONG)
    return text
