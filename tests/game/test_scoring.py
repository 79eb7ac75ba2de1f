import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DoudizhuError, Event, Factor, Role, Rules, flee_penalty, score

from ..support import cases, pasted, refused, repickled, roles


def table(row):
    return {
        "base": int(row["base"]),
        "bombs": int(row["bombs"]),
        "shown": row["shown"] == "yes",
        "doubled": roles(row["doubled"]),
    }


@cases("scores")
def test_known_scores(row):
    won, spring = row["landlord_won"] == "yes", row["spring"] == "yes"
    result = score(landlord_won=won, spring=spring, **table(row))
    expected = [int(row[name]) for name in ("landlord", "down", "up")]
    assert [result.landlord, result.down, result.up] == expected
    assert [result[role] for role in Rules.QQ.roles] == expected


@cases("flee")
def test_known_penalties(row):
    assert flee_penalty(Role[row["role"]], **table(row)) == int(row["penalty"])


@given(
    st.builds(
        score,
        base=st.integers(1, 10**20),
        landlord_won=st.booleans(),
        bombs=st.integers(0, 14),
        spring=st.booleans(),
        shown=st.booleans(),
        doubled=st.sets(st.sampled_from([Role.DOWN, Role.UP])),
    )
)
def test_scores_add_up_to_zero_and_round_trip(result):
    assert result.landlord + result.down + result.up == 0
    assert {repickled(result), pasted(result)} == {result}


def test_every_factor_is_itemised():
    result = score(
        base=2, landlord_won=False, bombs=2, spring=True, shown=True, doubled=Role.UP
    )
    everyone = Role.LANDLORD, Role.DOWN, Role.UP
    assert result.factors == (
        Factor(Event.BOMB, 2, everyone),
        Factor(Event.BOMB, 2, everyone),
        Factor(Event.SHOWN, 3, everyone),
        Factor(Event.ANTI_SPRING, 2, everyone),
        Factor(Event.DOUBLED, 2, (Role.UP,)),
    )
    assert "anti-spring     x2\ndoubled         x2  up\n" in str(result)
    assert score(base=1, landlord_won=True, spring=True).factors[0].event == "spring"


def test_the_defaults_are_a_plain_game():
    assert score(base=1, landlord_won=True).factors == ()
    assert flee_penalty(Role.UP, base=1) == 2


@pytest.mark.parametrize(
    "bad", [{"base": 0}, {"bombs": -1}, {"bombs": 15}, {"doubled": {Role.LANDLORD}}]
)
def test_bad_values_are_refused(bad):
    with refused(DoudizhuError, "bad_value"):
        score(landlord_won=True, **{"base": 1, **bad})
    with refused(DoudizhuError, "bad_value"):
        flee_penalty(Role.UP, **{"base": 1, **bad})


@pytest.mark.parametrize(
    "bad",
    [
        {"base": 1.0},
        {"bombs": True},
        {"doubled": {1}},
        {"spring": 1},
        {"shown": None},
        {"landlord_won": "no"},
    ],
)
def test_wrong_types_are_refused_by_name(bad):
    with pytest.raises(TypeError, match=next(iter(bad))):
        score(**{"base": 1, "landlord_won": True, **bad})


def test_a_seat_is_not_a_role():
    with pytest.raises(TypeError, match="must be a Role"):
        score(base=1, landlord_won=True)[0]
    with pytest.raises(TypeError, match="must be a Role"):
        flee_penalty(1, base=1)
