"""Pictures in the manual, drawn by the library as the manual is built.

{cards}`888+6` shows a move or some cards, and {draw}`EXPRESSION` any other value.
{draw-zh} has Chinese labels.
"""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

import doudizhu
from doudizhu import svg


def role(read: Callable[[str], Any], lang: str = "en") -> Any:
    def run(name: str, raw: str, text: str, *_: object) -> Any:
        markup = f'<span class="{name}">{svg.draw(read(text), lang=lang)}</span>'
        return [nodes.raw("", markup, format="html")], []

    return run


def cards(text: str) -> doudizhu.Move | doudizhu.Hand:
    try:
        return doudizhu.Move(text)
    except doudizhu.NoPatternError:
        return doudizhu.Hand(text)


def value(code: str) -> Any:
    return eval(code, {name: getattr(doudizhu, name) for name in doudizhu.__all__})


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("cards", role(cards))
    app.add_role("draw", role(value))
    app.add_role("draw-zh", role(value, "zh"))
    return {"parallel_read_safe": True}
