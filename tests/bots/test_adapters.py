"""What the adapters do without their engines. tests/peers has the rest."""

from types import SimpleNamespace

import pytest

from doudizhu import DoudizhuError, Game, Rules, bots

from ..games import given_deal
from ..support import output_of

AGENT = SimpleNamespace(act=None, eval_step=None)
ADAPTERS = [bots.from_douzero({"landlord": AGENT}), bots.from_rlcard(AGENT)]


def test_no_engine_is_imported_before_a_card_is_to_be_played():
    code = """
import sys
from doudizhu import Game, bots
class Agent: act = eval_step = None
view = Game.deal(1, first_bidder=0).view(0)
bots.from_douzero({"landlord": Agent})(view), bots.from_rlcard(Agent)(view)
print({"douzero", "rlcard", "numpy", "torch"} & {*sys.modules})
"""
    assert output_of(code) == "set()"


@pytest.mark.parametrize("bot", ADAPTERS, ids=repr)
def test_basic_bids_for_an_agent_and_variants_are_refused(bot):
    assert bot(given_deal().view(0)) == bots.Basic()(given_deal().view(0))
    for rules in (Rules.WILD, Rules.TWO_PLAYER, Rules.FOUR_PLAYER):
        with pytest.raises(DoudizhuError, match="only the game for three"):
            bot(Game.deal(first_bidder=0, rules=rules).view(0))


def test_what_is_not_an_agent_is_refused():
    for call, words in [
        (lambda: bots.from_douzero(AGENT), "a dict from each role"),
        (lambda: bots.from_douzero({"landlord": "landlord.ckpt"}), r"act\(infoset\)"),
        (lambda: bots.from_rlcard(None), r"eval_step\(state\)"),
    ]:
        with pytest.raises(TypeError, match=words):
            call()
    with pytest.raises(DoudizhuError, match="farmer"):
        bots.from_douzero({"farmer": AGENT})
