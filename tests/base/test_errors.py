import pytest

from doudizhu import DoudizhuError, Hand, Reason, Rules, check_play, classify

from ..support import repickled


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Hand("3X"),
        lambda: Hand("RR"),
        lambda: classify("34"),
        lambda: check_play("3", last="4"),
        lambda: Rules(kicker_repeats=9),
    ],
)
def test_errors_are_value_errors_that_pickle_with_their_facts(mistake):
    with pytest.raises(DoudizhuError) as caught:
        mistake()
    error, copy = caught.value, repickled(caught.value)
    assert isinstance(error, ValueError)
    assert isinstance(error.reason, Reason)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
