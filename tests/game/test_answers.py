import pytest

from doudizhu import (
    Bid,
    Double,
    DoudizhuError,
    Game,
    IllegalMoveError,
    MalformedError,
    ParseError,
    Play,
    Show,
    describe,
)

from ..games import declared, given_deal, moments, played, random_game
from ..support import cases, refused

QUESTIONS = {
    "叫分": given_deal(),
    "明牌": given_deal().bid(3),
    "加倍": given_deal().bid(3).show(False),
}
LEAD, FOLLOW = declared(), played(declared(), "8")


def asked(question, text=""):
    game = QUESTIONS.get(question) or (LEAD if "三" in text else FOLLOW)
    return game.view(game.turn)


def action_of(seat, cell):
    name, value = cell.split()
    if name == "Bid":
        return Bid(seat, int(value))
    if name == "Play":
        return Play(seat, value)
    return {"Show": Show, "Double": Double}[name](seat, value != "no")


@cases("typed_actions")
def test_what_players_answer(row):
    """The classic game has no grabbing and no super double, so it refuses those."""
    text, expected = row["text"], row["action"]
    if row["question"] in ("叫地主", "抢地主"):
        view = asked("加倍")
        expected = "error"
    else:
        view = asked(row["question"], text)
    if expected in ("error", "Double 4"):
        with pytest.raises(DoudizhuError):
            view.parse(text)
    else:
        assert view.parse(text) == action_of(view.seat, expected)
        assert view.parse(text) in view.legal_actions()


@pytest.mark.parametrize(
    ("question", "answers", "expected"),
    [
        ("叫分", "我叫3分！|三分|３|叫：3|BID 3|3 points", "Bid 3"),
        ("叫分", "我不叫了|0|不|过|n|不叫地主|no bid|零分", "Bid 0"),
        ("明牌", "亮牌吧|我明|是的|Y|show", "Show yes"),
        ("明牌", "不亮|不要|算了|pass|don't show", "Show no"),
        ("加倍", "加|我也加倍！|翻倍|加倍加倍|y|double", "Double yes"),
        ("加倍", "不加|不要加倍|不踢|不了|否", "Double no"),
    ],
)
def test_answers_take_a_subject_and_a_tail(question, answers, expected):
    view = asked(question)
    actions = {view.parse(answer) for answer in answers.split("|")}
    assert actions == {action_of(view.seat, expected)}


@pytest.mark.parametrize(
    ("question", "text", "detail"),
    [
        ("叫分", "不加倍", "must_bid"),
        ("叫分", "对3", "must_bid"),
        ("叫分", "不出", "must_bid"),
        ("叫分", "叫地主", "bid_without_number"),
        ("叫分", "yes", "bid_without_number"),
        ("叫分", "10分", "no_such_bid"),
        ("叫分", "抢", "not_in_these_rules"),
        ("叫分", "", "not_a_bid"),
        ("明牌", "不加倍", "only_peasants_double"),
        ("明牌", "不叫", "must_answer_show"),
        ("明牌", "我好了", "not_about_show"),
        ("明牌", "是吧", "not_about_show"),
        ("明牌", "3", "must_answer_show"),
        ("加倍", "不明牌", "only_landlord_shows"),
        ("加倍", "要不起", "must_answer_double"),
        ("出牌", "2分", "must_follow"),
        ("出牌", "叫", "must_follow"),
        ("出牌", "不加", "must_follow"),
        ("出牌", "3", "play_too_low"),
        ("出牌", "A", "move_not_held"),
        ("出牌", "", "nothing_selected"),
    ],
)
def test_what_is_not_a_legal_answer_is_refused(question, text, detail):
    with pytest.raises(DoudizhuError) as caught:
        asked(question).parse(text)
    assert caught.value.detail == detail


@pytest.mark.parametrize(
    "game", [*QUESTIONS.values(), LEAD, LEAD.flee(0)], ids=range(5)
)
def test_chatter_is_a_parse_error_from_any_seat_at_any_time(game):
    for seat in range(3):
        for text in ("大家好", "哈哈哈", "快点啊", "hello"):
            with refused(ParseError, "unreadable"):
                game.view(seat).parse(text)


def test_an_action_out_of_turn_is_refused_as_that():
    for game, text in [
        (given_deal(), "1分"),
        (LEAD, "对2"),
        (QUESTIONS["加倍"], "加倍"),
    ]:
        with refused(IllegalMoveError, "out_of_turn"):
            game.view(2).parse(text)


def test_named_suits_are_kept():
    game = Game.deal(1, landlord=0).show(False).double(False).double(False)
    assert game.view(0).parse("出梅花3") == Play(0, "3", "♣3")


def test_every_legal_play_is_read_back_from_its_description():
    for game in moments(random_game(2))[4:-1:3]:
        view = game.view(game.turn)
        for action in view.legal_actions():
            if isinstance(action, Play):
                assert view.parse(describe(action.move, "zh")) == action


def test_text_from_json_may_be_of_any_type_or_length():
    with pytest.raises(MalformedError, match="text must be of type string"):
        asked("叫分").parse(3)
    with refused(ParseError, "too_long"):
        asked("叫分").parse("叫" * 10**6)
