"""Pickling attrs classes so that they can gain fields."""

from typing import Any

import attrs

from .details import make_error


class PickledByName:
    """Pickles an attrs class as its fields by name.

    A field that is newer than a pickle takes its default, where attrs would leave it
    unset. So a new field needs a default that means what the class did without it.
    Define the class with ``getstate_setstate=False``, or attrs overrides this.
    """

    __slots__ = ()

    def __getstate__(self: Any) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        fields = attrs.fields_dict(type(self))
        if unknown := state.keys() - fields.keys():
            raise make_error(
                "newer_pickle",
                f"this pickle of a {type(self).__name__} has the field "
                f"{min(unknown)!r}, and needs a later release of doudizhu",
            )
        for name, field in fields.items():
            object.__setattr__(self, name, state.get(name, field.default))
