from doudizhu._words.narration import Narrator

from ..games import HANDS, declared, given_deal, played


def test_a_game_is_its_cards_and_then_its_state():
    assert Narrator().whole_game(given_deal()).splitlines() == [
        *(f"seat {seat}: {hand}" for seat, hand in enumerate(HANDS)),
        "kitty:  TJQ",
        "bidding: seat 0 is to act",
    ]


def test_a_finished_game_has_the_landlord_and_the_points():
    lines = (
        Narrator().whole_game(played(declared(1), "333444555666777+89TJQ")).splitlines()
    )
    assert lines[1] == "seat 1: - (landlord)"
    assert lines[-1] == "over: seat 0 -6, seat 1 +12, seat 2 -6"
