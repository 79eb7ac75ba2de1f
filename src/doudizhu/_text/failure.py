"""Saying where some text stops being cards, and why."""

from .._base.details import make_error
from .._base.errors import DoudizhuError

MAX_LENGTH = 4096


class ParseFailure(Exception):  # noqa: N818
    """What a reader raises. Its caller knows the text as typed, and reports it."""

    def __init__(self, detail: str, index: int, problem: str, **facts: object) -> None:
        self.detail, self.index, self.problem, self.facts = (
            detail,
            index,
            problem,
            facts,
        )

    def error_in(self, text: str) -> DoudizhuError:
        return parse_error(self.detail, text, self.index, self.problem, **self.facts)


def parse_error(
    detail: str, text: str, index: int, problem: str, **facts: object
) -> DoudizhuError:
    start = max(index - 20, 0)
    excerpt = text[start : index + 20]
    excerpt = "..." * (start > 0) + excerpt + "..." * (index + 20 < len(text))
    message = f"cannot read {excerpt!r} at character {index + 1}: {problem}"
    return make_error(detail, message, text=text[:MAX_LENGTH], index=index, **facts)


def plain_text(text: str) -> str:
    """Return *text* as an exact str of a length worth reading."""
    text = str.__str__(text)  # a subclass's methods have no say in what it holds
    if len(text) > MAX_LENGTH:
        problem = f"the text is over {MAX_LENGTH:,} characters"
        raise parse_error("text_too_long", text, MAX_LENGTH, problem, most=MAX_LENGTH)
    return text
