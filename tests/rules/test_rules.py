import json
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DoudizhuError, Kind, Rules, readings

from ..strategies import rule_sets
from ..support import PRESETS, pasted, repickled


def test_the_default_is_qq_and_only_it_has_declarations():
    assert Rules() == Rules.QQ
    assert [name for name, rules in PRESETS.items() if rules.declarations] == ["QQ"]
    assert repr(Rules()) == "Rules.QQ"


@given(rule_sets, st.integers(0, pickle.HIGHEST_PROTOCOL))
def test_rules_round_trip_through_pickle_repr_and_json(rules, protocol):
    as_json = json.loads(json.dumps(attrs.asdict(rules), default=list))
    copies = {repickled(rules, protocol), pasted(rules), Rules(**as_json)}
    assert copies == {rules}


def test_an_option_missing_from_a_pickle_takes_its_default():
    rules = Rules.__new__(Rules)
    rules.__setstate__({"kicker_repeats": 2})
    assert rules == Rules(kicker_repeats=2)


def test_replace_gives_new_rules_that_take_effect():
    rules = Rules.DOUZERO.replace(banned=["bomb"], kicker_repeats=1)
    assert rules == Rules(
        banned=Kind.BOMB, kicker_repeats=1, bomb_as_two_pairs=False, declarations=False
    )
    assert (readings("3333", rules=rules), Rules.DOUZERO.banned) == ((), frozenset())
    with pytest.raises(TypeError, match="kickers"):
        rules.replace(kickers=2)
    with pytest.raises(DoudizhuError, match="kicker_repeats"):
        rules.replace(kicker_repeats=9)


def test_banned_takes_names_kinds_or_a_single_kind():
    assert (
        Rules(banned=["bomb"]) == Rules(banned=Kind.BOMB) == Rules(banned={Kind.BOMB})
    )


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"kicker_repeats": 0}, DoudizhuError),
        ({"kicker_repeats": 5}, DoudizhuError),
        ({"kicker_repeats": True}, TypeError),
        ({"kicker_repeats": 2.0}, TypeError),
        ({"banned": {Kind.SINGLE}}, DoudizhuError),
        ({"banned": {Kind.PASS}}, DoudizhuError),
        ({"banned": ["plane"]}, DoudizhuError),
        ({"banned": None}, TypeError),
        ({"declarations": "no"}, TypeError),
        ({"bomb_as_two_pairs": 1}, TypeError),
        ({"players": 5}, DoudizhuError),
        ({"bidding": "auction"}, DoudizhuError),
        ({"handicap": 0}, DoudizhuError),
        ({"handicap": 13, "players": 2}, DoudizhuError),
        ({"players": 4, "stakes": {"kitty_bonus": {"pair": 2}}}, DoudizhuError),
        ({"stakes": None}, TypeError),
    ],
)
def test_bad_options_are_refused_by_name(options, error):
    with pytest.raises(error, match=next(iter(options))):
        Rules(**options)
