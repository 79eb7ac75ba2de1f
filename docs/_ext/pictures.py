"""Pictures in the manual, drawn by the library as the manual is built.

{cards}`888+6` shows a move or some cards, and {draw}`EXPRESSION` any other value.
"""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

import doudizhu
from doudizhu import svg


def role(read: Callable[[str], Any]) -> Any:
    def run(name: str, raw: str, text: str, *_: object) -> Any:
        markup = f'<span class="{name}">{svg.draw(read(text))}</span>'
        return [nodes.raw("", markup, format="html")], []

    return run


def cards(text: str) -> doudizhu.Move | doudizhu.Hand:
    return next(iter(doudizhu.readings(text)), doudizhu.Hand(text))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("cards", role(cards))
    app.add_role("draw", role(lambda code: eval(code, dict(vars(doudizhu)))))
    return {"parallel_read_safe": True}
