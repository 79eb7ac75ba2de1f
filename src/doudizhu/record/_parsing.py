"""Reading the text of one record as JSON, within limits."""

import itertools
import json
import re
from typing import Any

from .._base.details import make_error
from .._base.errors import DoudizhuError, MalformedError
from .._base.strings import shortened
from ._encoding import has_bad_bytes

MAX_BYTES = 1 << 20
# The JSON parser recurses, so this limit keeps it within a small thread's stack.
MAX_DEPTH = 32
BLANK = "\ufeff \t\r\n"
STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'  # a JSON string, perhaps without its end


def record_error(
    detail: str, problem: object, line: int, **facts: Any
) -> DoudizhuError:
    place = f"line {line}"
    if "action" in facts:
        place += f", action {facts['action']}"
    error = make_error(detail, f"{place}: {problem}", line=line, **facts)
    # An illegal action keeps its reason. One that is malformed is a bad record.
    if "action" in facts and not isinstance(facts["cause"], MalformedError):
        error.reason = facts["cause"].reason
    return error


def bracket_steps(text: str) -> list[int]:
    """Return 1 for each opening bracket and -1 for each closing one."""
    brackets = re.findall(r"[\[\]{}]", re.sub(STRING, "", text))
    return [1 if bracket in "[{" else -1 for bracket in brackets]


def _too_deep(text: str) -> bool:
    # A bracket that opens right after another has closed does not go deeper. Nearly all
    # brackets in a record are like that, so this quick estimate is usually enough.
    if text.count("[") + text.count("{") - text.count("}, {") <= MAX_DEPTH:
        return False
    return max(itertools.accumulate(bracket_steps(text)), default=0) > MAX_DEPTH


def parse_json(text: str, line: int) -> Any:
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise record_error("record_too_long", "the record is over 1 MiB", line)
    if has_bad_bytes(text):
        problem = "the record is not text: unpack the file, or save it as UTF-8"
        raise record_error("record_not_text", problem, line)
    if _too_deep(text):
        problem = f"the record is nested more than {MAX_DEPTH} deep"
        raise record_error("record_too_deep", problem, line, most=MAX_DEPTH)
    if text.lstrip(BLANK).startswith("["):
        problem = "a record must be a JSON object, and not in an array"
        raise record_error("record_in_array", problem, line)
    try:
        return _loaded(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        detail, problem = "record_not_json", "the record is not JSON"
        if error.pos >= len(text.strip(BLANK)) or error.msg.startswith("Unterm"):
            detail, problem = "record_cut_off", "the record is cut off"
        problem += f" ({error.msg.removesuffix(' at')} at column {error.colno})"
        raise record_error(detail, problem, line + error.lineno - 1) from error
    except DoudizhuError as error:
        raise record_error("record_content", error, line, cause=error) from error
    except ValueError as error:  # a number with thousands of digits
        raise record_error("record_not_json", error, line) from error


def _loaded(text: str) -> Any:
    """Parse JSON, refusing an object that has a field twice.

    Looking for repeated fields is slow, so it is skipped where possible. Each field has
    a colon. If the result has as many fields as the text has colons, none was repeated.
    """
    match data := json.loads(text):
        case {"rules": dict(rules), "actions": list(actions)}:
            parts = [data, rules, rules.get("stakes", {}), *actions]
            are_objects = set(map(type, parts)) == {dict}
            if are_objects and sum(map(len, parts)) == text.count(":"):
                return data
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            name = shortened(key, 40)
            message = f"the field {name!r} is there twice"
            raise make_error("repeated_field", message, argument=name)
        data[key] = value
    return data
