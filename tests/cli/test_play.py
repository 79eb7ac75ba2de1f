import random

import pytest

from doudizhu import Bid, Double, Game, Phase, Rules, Show, record
from doudizhu._cli import bot

from ..games import declared, given_deal

TAKE_EVERY_HINT = "?\n\n" * 300


@pytest.fixture
def play(run, tmp_path, monkeypatch):
    """Type at a game that starts as given; return the output and the saved game."""

    def play(game, typed):
        monkeypatch.setattr(Game, "deal", lambda *args, **options: game)
        status, out, errors = run(
            "play --save", tmp_path / "saved", typed=typed + "quit\n"
        )
        assert (status, errors) == (0, "")
        return out, list(record.read(tmp_path / "saved"))[-1]

    return play


def test_mistakes_are_explained_and_asked_again(play):
    typed = "x\n²\n9\n叫三分\nmaybe\ny\n\n34\nAA\np\n3\x1b\n333444555666777带8910JQ\n"
    out, game = play(given_deal(), typed)
    for complaint in [
        "type a number",
        "one of 0, 1, 2, 3",
        "type y or n",
        "not a move",
        "short of AA",
        "cannot pass",
        r"\x1b",
        "You win: +",
    ]:
        assert complaint in out
    assert (game.winner, game.history[:2]) == (0, (Bid(0, 3), Show(0, True)))


def test_each_hint_is_the_next_one_and_enter_takes_it(play):
    start = declared(2).play("4")
    out, game = play(start, "?\n?\n\n")
    assert "[5]" in out
    assert "[6]" in out
    assert str(game.history[len(start.history)].move) == "6"


@pytest.mark.parametrize(("typed", "yes"), [("是", True), ("不加倍", False)])
def test_a_peasant_is_asked_about_doubling(play, typed, yes):
    _, game = play(given_deal(2).bid(3).show(False), typed + "\n")
    assert Double(0, yes) in game.history


def test_if_nobody_bids_the_cards_are_dealt_again(run, monkeypatch):
    monkeypatch.setattr(bot, "choose", lambda view: Bid(view.seat, 0))
    out = run("play --seed 1", typed="不叫\npass\nquit\n")[1]
    assert out.count("dealt again") >= 1
    assert len({line for line in out.splitlines() if "Your hand" in line}) == 3


def test_games_are_added_to_the_file_even_if_cut_short(run, tmp_path):
    path = tmp_path / "games.jsonl"
    assert run("play --seed 7 --save", path, typed=TAKE_EVERY_HINT)[0] == 0
    status, _, errors = run("play --seed 7 --save", path)
    assert (status, errors) == (1, "doudizhu: the input ended before the game did\n")
    assert [game.phase for game in record.read(path)] == [Phase.OVER, Phase.BIDDING]


def test_a_file_that_is_not_records_is_left_alone(run, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("precious")
    status, out, errors = run("play --save", path)
    assert (status, out, path.read_text()) == (1, "", "precious")
    assert "notes.txt" in errors


def test_the_bot_acts_legally_and_beats_random_play():
    wins = 0
    for seed in range(40):
        game, pick = Game.deal(seed, rules=Rules.QQ), random.Random(seed)
        while game.turn is not None:
            if game.phase is Phase.PLAYING and game.turn == game.landlord:
                game = game.apply(pick.choice(game.legal_actions()))
            else:
                game = game.apply(bot.choose(game.view(game.turn)))
        wins += game.winner not in (None, game.landlord)
    assert wins >= 30
