import copy
import json

import attrs
import pytest
from hypothesis import given

from doudizhu import Bidding, DoudizhuError, Rules, Stakes

from ..strategies import all_stakes
from ..support import pasted, repickled


def test_the_presets():
    paid = Stakes(leaver_pays_others=True)
    happy = paid.replace(show=2, early_show=5, doubles=(2, 4), landlord_doubles=True)
    assert Rules(bidding=Bidding.GRAB, stakes=happy) == Rules.HAPPY
    quiet = Rules(declarations=False, stakes=paid)
    assert quiet.replace(players=2, bidding="grab", handicap=1) == Rules.TWO_PLAYER
    assert (
        quiet.replace(
            players=4,
            bomb_as_two_pairs=False,
            both_jokers_as_kickers=False,
            stakes=paid.replace(bombs=[1, 1, 2, 2, 3], rocket=3),
        )
        == Rules.FOUR_PLAYER
    )


@given(all_stakes)
def test_stakes_are_a_value(stakes):
    as_json = json.loads(json.dumps(attrs.asdict(stakes)))
    copies = {repickled(stakes), pasted(stakes), copy.deepcopy(stakes)}
    assert copies | {Stakes(**as_json)} == {stakes}


def test_a_kitty_bonus_is_copied_and_immutable():
    given = {"pair": 2, "joker": 3}
    stakes = Stakes(kitty_bonus=given)
    given.clear()
    for change in ("clear", "popitem", "update"):
        with pytest.raises(TypeError, match="cannot be changed"):
            getattr(stakes.kitty_bonus, change)()
    with pytest.raises(TypeError, match="cannot be changed"):
        stakes.kitty_bonus["trio"] = 4
    assert {stakes} == {Stakes(kitty_bonus={"joker": 3, "pair": 2})}
    assert repickled(stakes.kitty_bonus) == {"joker": 3, "pair": 2}


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"bombs": ()}, DoudizhuError),
        ({"bombs": (2, 0)}, DoudizhuError),
        ({"bombs": 2}, TypeError),
        ({"rocket": 1001}, DoudizhuError),
        ({"soft_bomb": None}, TypeError),
        ({"show": 0}, DoudizhuError),
        ({"early_show": True}, TypeError),
        ({"doubles": (2, 2)}, DoudizhuError),
        ({"doubles": (1,)}, DoudizhuError),
        ({"doubles": {2, 4}}, TypeError),
        ({"landlord_doubles": 1}, TypeError),
        ({"kitty_bonus": {"bomb": 2}}, DoudizhuError),
        ({"kitty_bonus": ["pair"]}, TypeError),
        ({"cap": 0}, DoudizhuError),
    ],
)
def test_bad_stakes_are_refused_by_name(options, error):
    with pytest.raises(error, match=next(iter(options))):
        Stakes(**options)
