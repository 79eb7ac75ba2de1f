from doudizhu._words.narration import all_cards, latest_state
from doudizhu._words.translator import Translator

from ..games import HANDS, declared, given_deal, played

LOG = Translator(log=True)


def test_a_log_has_every_card_and_who_is_to_act():
    assert all_cards(LOG, given_deal()).splitlines() == [
        *(f"seat {seat}: {hand}" for seat, hand in enumerate(HANDS)),
        "kitty:  TJQ",
    ]
    assert latest_state(LOG, given_deal()) == "bidding: seat 0 is to act"


def test_a_finished_game_has_the_landlord_and_the_points():
    game = played(declared(1), "333444555666777+89TJQ")
    assert all_cards(LOG, game).splitlines()[1] == "seat 1: - (landlord)"
    assert latest_state(LOG, game) == "over: seat 0 -6, seat 1 +12, seat 2 -6"
