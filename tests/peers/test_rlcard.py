from types import SimpleNamespace

import pytest

from doudizhu import DECK, Hand, Rules, legal_moves
from doudizhu.notation import RLCARD, SUIT_FIRST

pytest.importorskip("rlcard")

from rlcard.games.doudizhu import utils
from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.utils import init_54_deck

pytestmark = pytest.mark.peer


def test_all_moves_match_rlcards():
    ours = legal_moves(DECK, rules=Rules.RLCARD)
    assert sorted(map(RLCARD.format, ours)) == sorted(utils.CARD_TYPE[0])
    assert {
        RLCARD.parse_move(text, rules=Rules.RLCARD) for text in utils.CARD_TYPE[0]
    } == {*ours}


def test_legal_moves_match_rlcards_at_every_turn(turns):
    for position in turns(Rules.RLCARD):
        hand = RLCARD.format(position.hand(position.turn))
        if position.last:
            cards = [SimpleNamespace(rank=rank, suit="") for rank in hand]
            last = SimpleNamespace(played_cards=RLCARD.format(position.last))
            theirs = utils.get_gt_cards(SimpleNamespace(current_hand=cards), last)
        else:
            theirs = DoudizhuJudger.playable_cards_from_hand(hand)
        assert sorted(map(RLCARD.format, position.legal_moves())) == sorted(theirs)


def test_suit_first_is_how_rlcard_writes_suits():
    text = utils.cards2str_with_suit(init_54_deck())
    assert SUIT_FIRST.parse(text) == Hand(DECK)
    assert sorted(SUIT_FIRST.format(DECK).split()) == sorted(text.split())
    assert [str(SUIT_FIRST.parse(word)) for word in text.split()[::13]] == [
        "♠A",
        "♥A",
        "♦A",
        "♣A",
        "B",
    ]


def test_the_differences_that_the_manual_shows():
    assert "8886" not in utils.CARD_TYPE[0]
    assert "7777BR" not in utils.CARD_TYPE[0]
