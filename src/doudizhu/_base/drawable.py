"""Showing values as pictures in Jupyter."""

from typing import Any


class Drawable:
    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        # The one import that points up the layers. Only a notebook ever makes it.
        from ..svg import draw

        return draw(self)
