"""``doudizhu assist``."""

import pytest

from doudizhu import Game, Rules, bots, describe

from ..games import moments
from ..support import VARIANTS

HAND = "3456TTTJJJQQQKKKK"
# The previous player is the landlord, and leads.
LEADING = HAND, "prev", "TJQ"


def typing(run, *lines, options="--rules douzero"):
    status, out, err = run(f"assist {options}", typed="\n".join(lines) + "\n")
    assert (status, err) == (0, "")
    return out


def lines_for(game, lang):
    """Return what the user at seat 0 types, in the words of ``describe``."""
    me, *others = {
        "en": ["I", "next", "across", "previous"],
        "zh": ["我", "下家", "对家", "上家"],
    }[lang]
    names = [me, others[0], *others[1:][4 - game.rules.players :]]
    wild = [describe(rank, lang) for rank in game.wild]
    lines = [describe(game.start.hands[0].without_suits(), lang), ""]
    lines += [names[game.first_bidder], *wild[:-1]]
    for state in moments(game)[1:]:
        for action in state.history[len(state.previous.history) :]:
            lines.append(
                describe(action, lang, names=names).removesuffix(" their hand")
            )
        if state.public.kitty != state.previous.public.kitty:
            lines += [*wild[-1:], describe(state.kitty.without_suits(), lang)]
        if state.shown != state.previous.shown and action.seat:
            lines.append(describe(state.hands[action.seat].without_suits(), lang))
    return lines


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", ["QQ", "BOTZONE", *VARIANTS])
def test_a_whole_game_is_followed_in_the_words_that_describe_it(run, name, lang):
    rules = getattr(Rules, name)
    games = (
        bots.play(
            Game.deal(seed, rules=rules),
            [bots.Basic(), *[bots.Random(1)] * 3][: rules.players],
        )
        for seed in range(len(name), 99)
    )
    game = next(game for game in games if game.winners)
    out = typing(run, *lines_for(game, lang), options=f"--rules {name} --lang {lang}")
    result = describe(game.public, lang).splitlines()[-2]
    assert result in out
    assert ("coach" if lang == "en" else "教练") in out.split(result)[1]


def test_the_counter_the_bombs_and_the_advice_are_shown(run):
    out = typing(run, *LEADING, "landlord plays 99")
    assert (
        "Not yet seen: big joker x1, small joker x1, 2 x4, A x4, Q x1, J x1, 10 x1, "
        "9 x2, 8 x4, 7 x4, 6 x3, 5 x3, 4 x3, 3 x3\n"
        "Possible bombs: rocket, 2222, AAAA, 8888, 7777\n"
    ) in out
    assert out.count("(win chance ") == 3


@pytest.mark.parametrize(
    ("options", "answers", "bombs"),
    [
        ("", ["3", "3", "BR 7777"], "rocket"),  # no hand is large enough for the 7777
        ("--ban rocket", ["4", "2", "BR 7777"], "7777"),
        ("", ["1", "1", "BR"], "none"),
        ("--rules wild", ["9", "4", "2", "99 55 K 3"], "none; with wild cards: 5"),
        ("--rules four", ["6", "2", "1", "BBR 555555"], "555555"),
    ],
)
def test_a_bomb_is_possible_only_if_one_hand_can_hold_it(run, options, answers, bombs):
    out = typing(run, "AA", "me", *answers, "", "", options=f"--join {options}")
    assert f"Possible bombs: {bombs}\n" in out


def test_mistakes_lose_nothing(run):
    mistakes = ["", "what?", "K", "34", "pass", "me 3", "bid 2", "count", "33333"]
    out = typing(run, HAND[1:], HAND, "left", "prev", "KKK", "TJQ", *mistakes, "99")
    for message in [
        "That hand must have 17 cards, and not 16",
        "'left' is not one of me, next player, previous player",
        "There are only 4 of that rank",
        "K cannot be in the hand of previous player",
        "previous player leads, and cannot pass",
        "Waiting for previous player to lead",
    ]:
        assert message in out
    assert out.endswith(typing(run, *LEADING, "99").split("lead? ")[1])


def test_undo_takes_back_any_answer_even_after_the_end(run):
    expected = typing(run, *LEADING, "99").split("lead? ")[1]
    going_out = "333444555666777+89TJQ"
    answers = "undo", HAND, "next", "undo", "prev", "TJQ", going_out, "3", "undo", "99"
    out = typing(run, *answers)
    assert out.endswith(expected)
    for message in ("nothing to take back", "The landlord wins", "The game is over"):
        assert out.count(message) == 1


def test_joining_in_mid_game_and_the_coachs_remarks(run):
    joining = "5AA", "上家", "2张", "1", "两个7 2", "地主 对4", ""
    out = typing(run, *joining, "过", "对7", "不要", "退出", options="--join --lang zh")
    assert "对A（胜率100%）" in out
    assert "下家出了对7" in out
    assert "农民赢了" in out
    out = typing(run, "5AA", "me", "1", "1", "72", "", "", "5", "2", options="--join")
    assert "Your hand:  5 A A\n  Your lead: 5; better: AA (win chance +" in out


def test_enter_takes_the_best_advice_or_passes_for_another_player(run):
    out = typing(
        run, "5AA", "me", "1", "1", "72", "", "", "", "", "", "", options="--join"
    )
    assert "you play AA\n" in out
    assert "next player passes\n" in out
    assert "The landlord wins\n" in out


def test_the_handicap_is_asked_for_when_the_bidding_is_skipped(run):
    start = "5566TTTJJJQQQKKKK", "对手", "3", "778"
    plays = "5", "KKKK", "没要", "TTTJJJ5566"
    out = typing(run, *start, *plays, options="--rules two --lang zh")
    assert "让牌：农民剩3张就算赢。" in out
    assert "农民赢了" in out


def test_an_impossible_joining_is_refused_at_the_answer_that_is_wrong(run):
    answers = "5AA", "上家", "两张", "1", "2×1，K x1，7*1，R×0"
    out = typing(run, *answers, "44", "prev KKKK", "没有", "队友", options="--join")
    assert "Say who played it too" in out
    assert "previous player cannot have played bomb KKKK" in out
    assert out.endswith("Possible bombs: none\nWhat does next player lead? ")


@pytest.mark.parametrize("words", ["n", "队友没出", "下家没要", "partner passes"])
def test_a_pass_as_people_report_it(run, words):
    out = typing(run, *LEADING, "previous leads 99", "?", "pass", words)
    assert out.count("(win chance ") == 6
    assert "next player passes" in out


def test_a_landlord_may_type_all_twenty_cards(run):
    out = typing(run, HAND + "2BR", "")
    assert "you (landlord) 20" in out
