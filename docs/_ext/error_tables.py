"""The directive {error-tables}: a table of details for each class of error."""

import re
from typing import Any

from sphinx.application import Sphinx

from doudizhu._base.details import DETAILS
from doudizhu._words.en import ENGLISH

MARKER = "```{error-tables}\n```\n"
HEAD = "| `detail` | `reason` | Facts | In English |\n|---|---|---|---|\n"


def tables() -> str:
    rows: dict[str, str] = {}
    for code, (cls, reason, facts) in DETAILS.items():
        names = " ".join(f"`{fact}`" for fact in facts)
        words = re.sub(r":\w+}", "}", ENGLISH.errors[code])
        row = f"| `{code}` | `{reason}` | {names} | {words} |\n"
        rows[cls.__name__] = rows.get(cls.__name__, HEAD) + row
    return "\n".join(f"## {name}\n\n{table}" for name, table in rows.items())


def fill_in(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = source[0].replace(MARKER, tables()) if page == "errors" else source[0]


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("source-read", fill_in)
    return {"parallel_read_safe": True}
