"""Choosing a move for each table from values, and checking the choices."""

from typing import Any

import numpy as np
import numpy.typing as npt

from .._base.arguments import integer, wrong_type
from .._base.details import make_error
from .._base.errors import DoudizhuError


def best(values: npt.ArrayLike, offsets: npt.ArrayLike) -> npt.NDArray[np.int64]:
    """Return the index of each table's highest value. In a tie, the first one wins.

    *values* has a number for each of a :class:`Step`'s moves, and may be a column.

    >>> rl.best([0.1, 0.7, 0.2, 0.5, 0.5], [0, 3, 5]).tolist()
    [1, 0]

    :raises DoudizhuError: if the shapes do not fit, or a value is NaN.
    """
    scores = _array("values", values, "biuf", "numbers")
    bounds = _array("offsets", offsets, "iu", "integers").astype(np.int64, copy=False)
    counts = np.diff(bounds) if bounds.ndim == 1 else ()
    if not len(counts) or bounds[0] != 0 or np.min(counts) < 1:
        message = "offsets must start at 0, and rise for each table"
        raise make_error("offsets_must_rise", message)
    starts, moves = bounds[:-1], int(bounds[-1])
    if scores.shape not in ((moves,), (moves, 1)):
        raise _wrong_shape("values", "move", moves, scores.shape)
    scores = scores.reshape(moves)
    highest = np.maximum.reduceat(scores, starts)
    if (is_nan := np.isnan(highest)).any():
        table = int(is_nan.argmax())
        message = f"table {table} has a value that is not a number"
        raise make_error("value_is_nan", message, table=table)
    places = np.flatnonzero(scores == highest.repeat(counts))
    if len(places) > len(starts):  # there are ties, so keep the first of each table
        places = places[places.searchsorted(starts)]
    indexes: npt.NDArray[np.int64] = places - starts
    return indexes


def as_choices(choices: Any, tables: int) -> npt.NDArray[np.int64]:
    """Return the choices as an array for the core, which checks their range."""
    if isinstance(choices, (list, tuple)) and {*map(type, choices)} != {int}:
        choices = [
            integer(f"the choice of table {table}", choice)
            for table, choice in enumerate(choices)
        ]
    if isinstance(choices, (list, tuple)):  # Python's ints may not fit in 64 bits
        choices = np.array([n if 0 <= n < 2**63 else -1 for n in choices], np.int64)
    array = _array("choices", choices, "iu", "integers")
    if array.shape != (tables,):
        raise _wrong_shape("choices", "table", tables, array.shape)
    return np.ascontiguousarray(array, np.int64)


def _wrong_shape(
    name: str, each: str, count: int, shape: tuple[int, ...]
) -> DoudizhuError:
    message = f"{name} must have one for each {each}: the shape ({count},), not {shape}"
    return make_error("wrong_shape", message, argument=name, count=count)


def _array(name: str, values: Any, kinds: str, expected: str) -> npt.NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind in kinds:
        return array
    if array.ndim:
        raise TypeError(f"{name} must be {expected}, not of the dtype {array.dtype}")
    raise wrong_type(name, f"an array of {expected}", values)
