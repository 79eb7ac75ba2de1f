import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DoudizhuError, rl

VALUES = st.sampled_from([-np.inf, -1.0, -0.0, 0.0, 0.5, np.inf])


@given(st.lists(st.lists(VALUES, min_size=1, max_size=5), min_size=1, max_size=5))
def test_best_is_the_first_highest_of_each_table(tables):
    values = np.array([*itertools.chain(*tables)], np.float32)
    offsets = [0, *itertools.accumulate(map(len, tables))]
    for form in (values, values[:, None], values.tolist()):
        best = rl.best(form, offsets)
        assert best.tolist() == [table.index(max(table)) for table in tables]
        assert best.dtype == np.int64


def test_best_takes_integers_and_booleans():
    assert rl.best([1, 3, 2], np.array([0, 3], np.uint64)).tolist() == [1]
    assert rl.best([False, True, False], [0, 2, 3]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("values", "offsets", "error", "words"),
    [
        ([1, 2, np.nan], [0, 1, 3], DoudizhuError, "table 1 .* not a number"),
        ([1, 2], [0, 3], DoudizhuError, r"each move: the shape \(3,\), not \(2,\)"),
        ([[1, 2]], [0, 2], DoudizhuError, r"not \(1, 2\)"),
        ([1, 2], [1, 2], DoudizhuError, "start at 0"),
        ([1, 2], [0, 2, 2], DoudizhuError, "rise"),
        ([1, 2], [0], DoudizhuError, "rise"),
        ([1, 2], [[0, 2]], DoudizhuError, "rise"),
        ([1, 2], [0.0, 2.0], TypeError, "offsets must be integers"),
        (["a"], [0, 1], TypeError, "values must be numbers"),
    ],
)
def test_best_refuses_what_does_not_fit(values, offsets, error, words):
    with pytest.raises(error, match=words):
        rl.best(values, offsets)
