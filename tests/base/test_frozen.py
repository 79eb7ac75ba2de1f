from typing import get_args

import attrs
import pytest

from doudizhu import Action, Double, DoudizhuError, Factor, Score, notation, search
from doudizhu._base.frozen import PickledByName

from ..support import refused


@attrs.frozen(getstate_setstate=False)
class LaterDouble(Double):
    spare: int = 7


def test_a_field_missing_from_an_old_pickle_takes_its_default():
    later = object.__new__(LaterDouble)
    later.__setstate__({"seat": 1, "yes": False})
    assert later == LaterDouble(1, False, None, 7)


def test_a_pickle_with_an_unknown_field_is_refused():
    with refused(DoudizhuError, "bad_value", "'spare' needs a later release"):
        object.__new__(Double).__setstate__(LaterDouble(1, True, 4).__getstate__())


@pytest.mark.parametrize(
    "cls", [*get_args(Action), Factor, Score, search.Solution, notation.Notation]
)
def test_attrs_does_not_override_setstate(cls):
    assert cls.__setstate__ is PickledByName.__setstate__
