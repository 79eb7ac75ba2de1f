import enum

import pytest
from hypothesis import given

import doudizhu
from doudizhu import (
    DECK,
    PASS,
    Bid,
    Card,
    Double,
    DoudizhuError,
    Flee,
    Game,
    Grab,
    Hand,
    Kind,
    Move,
    Play,
    Role,
    Rules,
    Show,
    classify,
    describe,
    legal_moves,
    notation,
    score,
)

from ..games import declared, given_deal, moments, played, random_game
from ..strategies import hands, moves
from ..support import each_variant, refused

NAMES = ["甲", "乙", "丙"]
CAPPED = Rules(bidding="grab", stakes={"cap": 4})


@pytest.mark.parametrize(
    ("value", "chinese", "english"),
    [
        (Card.parse("♥T"), "红桃10", "♥10"),
        (Card("B"), "小王", "small joker"),
        (Hand("3T R"), "3 10 大王", "3 10 big joker"),
        (Hand("♠3 ♥T"), "♠3 ♥10", "♠3 ♥10"),
        (Hand(), "没有牌", "no cards"),
        (Move("T"), "10", "10"),
        (Move("KK"), "对K", "KK"),
        (Move("555"), "三个5", "555"),
        (Move("888+6"), "888带6", "888 with 6"),
        (Move("KKK+TT"), "KKK带对10", "KKK with 10 10"),
        (Move("TTT+77"), "三个10带对7", "10 10 10 with 77"),
        (Move("TJQKA"), "顺子10到A", "straight 10 to A"),
        (Move("334455"), "连对3到5", "pair chain 3 to 5"),
        (Move("333444"), "飞机333444", "trio chain 3 to 4"),
        (Move("333444+5B"), "飞机333444带5小王", "airplane 333444 with 5 small joker"),
        (Move("9999+3344"), "9999带对3对4", "9999 with 33 44"),
        (Move("9999"), "炸弹9999", "bomb 9999"),
        (Move("BR"), "王炸", "rocket"),
        (Move("33333"), "五个3", "bomb 33333"),
        (Move("555+RR"), "555带对大王", "555 with big joker big joker"),
        (Move("BBRR"), "天王炸", "four jokers"),
        (PASS, "不出", "pass"),
        (Role.ACROSS, "对家", "across"),
        (Grab(0, is_call=True), "甲叫地主", "甲 calls the landlord"),
        (Grab(1, False), "乙不抢", "乙 does not grab"),
        (Double(2, times=4), "丙超级加倍", "丙 super-doubles"),
        (Kind.PAIR, "对子", "pair"),
        (Kind.PAIR_CHAIN, "连对", "pair chain"),
        (Role.UP, "上家", "up"),
        (Bid(0, 2), "甲叫2分", "甲 bids 2"),
        (Bid(0, 0), "甲不叫", "甲 does not bid"),
        (Show(1), "乙明牌", "乙 shows their hand"),
        (Double(2, False), "丙不加倍", "丙 does not double"),
        (Play(1, "33", "♠3 ♥3"), "乙出了对3", "乙 plays 33"),
        (Play(1, PASS), "乙不出", "乙 passes"),
        (Flee(2), "丙逃跑了", "丙 leaves"),
        (
            score(base=3, landlord_won=True, bombs=1, doubled=[Role.DOWN]),
            "底分3，炸弹×2，加倍×2（地主下家）\n地主 +18，地主下家 -12，地主上家 -6",
            "base 3, bomb x2, doubled x2 (down)\nlandlord +18, down -12, up -6",
        ),
        (
            score(base=1, landlord_won=True, grabs=3, rules=CAPPED),
            "底分1，3次抢地主×8，封顶×4\n地主 +8，地主下家 -4，地主上家 -4",
            "base 1, 3 grabs x8, capped at x4\nlandlord +8, down -4, up -4",
        ),
        (
            score(base=1, landlord_won=True, spring=True).factors[0],
            "春天×2",
            "spring x2",
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_values_in_words(value, chinese, english):
    assert describe(value, "zh", names=NAMES) == chinese
    assert describe(value, names=dict(enumerate(NAMES))) == english


def test_bombs_are_counted_together_and_include_held_ones_after_leaving():
    won = score(base=1, landlord_won=True, bombs=3)
    assert describe(won, "zh").startswith("底分1，3个炸弹×8\n")
    assert describe(declared().flee(1).score()).startswith(
        "base 3, bombs played or held x16, fled x2\n"
    )


def test_every_member_of_every_enum_has_its_own_name():
    enums = [v for v in vars(doudizhu).values() if isinstance(v, enum.EnumType)]
    assert len(enums) == 8
    for members in (cls.__members__.values() for cls in enums):
        for lang in ("en", "zh"):
            assert len({describe(member, lang) for member in members}) == len(members)


def reads_back(move):
    for lang in ("en", "zh"):
        text = describe(move, lang)
        assert classify(text) is Move(text) is notation.CHINESE.parse_move(text) is move


@given(moves())
def test_a_described_move_reads_back(move):
    reads_back(move)


@pytest.mark.slow
@pytest.mark.native  # the parser is the same Python on both back ends
def test_every_described_move_reads_back():
    for move in legal_moves(DECK):
        assert classify(describe(move, "zh")) is move
        assert classify(describe(move, "en")) is move


@given(moves(Rules(players=4)))
def test_a_described_move_of_two_decks_reads_back(move):
    for lang in ("en", "zh"):
        assert classify(describe(move, lang), rules=Rules(players=4)) is move


@pytest.mark.slow
@pytest.mark.native
def test_every_described_move_of_the_game_for_four_reads_back():
    rules = Rules.FOUR_PLAYER
    for move in legal_moves(rules.deck, rules=rules):
        assert classify(describe(move, "zh"), rules=rules) is move
        assert classify(describe(move, "en"), rules=rules) is move


@given(hands().filter(len))
def test_described_cards_read_back(hand):
    for lang in ("en", "zh"):
        assert Hand(describe(hand, lang)) == hand
        assert all(Card.parse(describe(card, lang)) == card for card in hand)


def test_a_view_in_words():
    view = played(declared(shown=True, up=True), "333444555666777").view(1)
    assert describe(view, "zh", names=NAMES).splitlines() == [
        "底分3，你的倍数3",
        "甲：地主，剩5张",
        "乙（你）：农民，剩17张",
        "丙：农民，已加倍，剩17张",
        "底牌：10 J Q",
        "地主明牌：8 9 10 J Q",
        "上一手：甲的飞机333444555666777",
        "你的牌：3 4 5 6 10 10 10 J J J Q Q Q K K K K",
        "现在该乙出牌，要管飞机333444555666777",
    ]


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        (given_deal().bid(1), "The highest bid is 1|17 cards|17 cards|17 cards|to bid"),
        (given_deal().flee(2), "seat 2 leaves|The deal is void"),
        (declared().flee(1), "seat 1 leaves|The game is over"),
        (
            played(declared(), "333444555666777+89TJQ"),
            "The landlord wins|seat 0 +12, seat 1 -6, seat 2 -6",
        ),
    ],
)
def test_a_spectator_is_told_where_the_game_stands(game, ending):
    lines, endings = describe(game.public).splitlines(), ending.split("|")
    assert all(map(str.endswith, lines[-len(endings) :], endings))


def test_every_moment_of_a_game_can_be_described():
    texts = [describe(game.view(2), "zh") for game in moments(random_game(1))]
    assert ["赢了" in text for text in texts] == [False] * (len(texts) - 1) + [True]


@each_variant
def test_every_moment_of_the_other_games_can_be_described(rules):
    names = [*"甲乙丙丁"][: rules.players]
    for game in moments(random_game(3, rules)):
        for lang in ("en", "zh"):
            lines = describe(game.view(1), lang, names=names).splitlines()
            assert set(names) <= {line[0] for line in lines}
    with refused(DoudizhuError, "bad_value", f"must be {rules.players} names"):
        describe(game.public, names=[*"甲乙丙"][: 3 - (rules.players == 3)])


def test_a_view_describes_open_hands_grabs_and_the_handicap():
    stakes = Rules.TWO_PLAYER.stakes.replace(early_show=5)
    hands = ["55556666777788889", "999TTTTJJJJQQQKKK"]
    rules = Rules.TWO_PLAYER.replace(stakes=stakes)
    game = Game.from_deal(hands, "AAA", open_hands=[1], rules=rules).grab().grab()
    assert describe(game.public, "zh", names=NAMES[:2]).splitlines() == [
        "当前倍数10，让2张",
        "甲：剩17张",
        "乙：剩17张",
        "乙明牌：9 9 9 10 10 10 10 J J J J Q Q Q K K K",
        "现在该乙决定抢不抢地主",
    ]
    assert "乙: peasant, 17 cards, handicap 2" in describe(
        game.grab(False).public, names=NAMES[:2]
    )


def test_names_are_escaped_and_shortened():
    names = ["{seat}\n乙叫3分", "\x1b[2J\u202e", "张　三👨\u200d👩" + "x" * 99]
    assert [describe(Bid(seat, 0), "zh", names=names) for seat in range(3)] == [
        r"{seat}\n乙叫3分不叫",
        r"\x1b[2J\u202e不叫",
        f"张　三👨\u200d👩{'x' * 31}...不叫",
    ]


@pytest.mark.parametrize("lang", ["zh", "ZH", "zh-CN", "zh_TW.UTF-8"])
def test_a_locale_name_selects_its_language(lang):
    assert describe(Flee(1), lang) == "1号位逃跑了"


def test_bad_arguments_name_the_cause():
    for names in (["甲"], [*"甲乙丙丁戊"], {0: "甲", 1: "乙", 3: "丙"}):
        with refused(DoudizhuError, "bad_value", "names, one for each seat"):
            describe(PASS, names=names)
    for names in ("甲乙丙", [1, 2, 3], {"甲", "乙", "丙"}):
        with pytest.raises(TypeError, match="name"):
            describe(PASS, names=names)
    for value in ("888+6", given_deal(), None):
        with pytest.raises(TypeError, match="for a game, give"):
            describe(value)
