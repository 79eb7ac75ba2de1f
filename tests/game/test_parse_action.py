import pytest

from doudizhu import (
    DECK,
    Bid,
    Double,
    DoudizhuError,
    Game,
    Grab,
    Hand,
    IllegalMoveError,
    MalformedError,
    NoPatternError,
    ParseError,
    Play,
    Rules,
    Show,
    describe,
)

from ..games import declared, given_deal, moments, played, random_game
from ..support import cases, refused

QUESTIONS = {
    "叫分": given_deal(),
    "明牌": given_deal().bid(3),
    "加倍": given_deal().bid(3).show(False),
    "叫地主": given_deal(rules=Rules.HAPPY),
    "抢地主": given_deal(rules=Rules.HAPPY).grab(),
    "超级加倍": Game.deal(1, landlord=0, rules=Rules.HAPPY).show(False),
}
LEAD, FOLLOW = declared(), played(declared(), "8")


def view_for(question, text=""):
    game = QUESTIONS.get(question) or (LEAD if "三" in text else FOLLOW)
    return game.view(game.turn)


def action_of(seat, cell):
    name, value = cell.split()
    if name == "Bid":
        return Bid(seat, int(value))
    if name == "Play":
        return Play(seat, value)
    if value == "4":
        return Double(seat, True, 4)
    return {"Grab": Grab, "Show": Show, "Double": Double}[name](seat, value != "no")


@cases("typed_actions")
def test_known_typed_actions(row):
    text, expected = row["text"], row["action"]
    view = view_for("超级加倍" if expected == "Double 4" else row["question"], text)
    if expected == "error":
        with pytest.raises(DoudizhuError):
            view.parse(text)
    else:
        assert view.parse(text) == action_of(view.seat, expected)
        assert view.parse(text) in view.legal_actions()


@cases("talk")
def test_chat_is_refused_but_similar_actions_are_parsed(row):
    own = Hand("33334566678TTTTJQKBR")
    rest = [*(Hand(DECK) - own).without_suits()]
    game = Game.from_deal([own - "KBR", rest[:17], rest[17:]], "KBR", landlord=0)
    if row["asked"] == "lead":
        game = game.show(False).double(False).double(False)
    view, means = game.view(0), row["means"]
    if means == "refused":
        with pytest.raises((ParseError, NoPatternError)):
            view.parse(row["text"])
    else:
        expected = Show(0) if means == "show" else Play(0, means)
        assert view.parse(row["text"]) == expected


@pytest.mark.parametrize(
    ("question", "answers", "expected"),
    [
        ("叫分", "我叫3分！|叫3分啦|三分|３|叫：3|BID 3|3 points", "Bid 3"),
        ("叫分", "我不叫了|0|不|过|n|不叫地主|no bid|零分", "Bid 0"),
        ("明牌", "亮牌吧|我明牌了|是|Y|show", "Show yes"),
        ("明牌", "不亮|别明了|不要|算了|pass|don't show", "Show no"),
        ("加倍", "加|我也加倍！|翻倍|加倍加倍|y|double", "Double yes"),
        ("加倍", "不加|不要加倍|不踢|不了|否", "Double no"),
        ("叫地主", "我叫|要地主|y|call", "Grab yes"),
        ("抢地主", "抢地主！|我也抢|我还抢|要|grab", "Grab yes"),
        ("抢地主", "不抢了|过|不要|no grab", "Grab no"),
        ("超级加倍", "超级加倍！|加4倍啦|4倍|四倍|double x4|super double", "Double 4"),
        ("超级加倍", "加倍|2倍|y", "Double yes"),
    ],
)
def test_an_answer_may_have_a_subject_and_trailing_words(question, answers, expected):
    view = view_for(question)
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
        ("叫分", "抢", "no_grabs_here"),
        ("叫分", "", "not_a_bid"),
        ("明牌", "不加倍", "only_peasants_double"),
        ("明牌", "不叫", "must_answer_show"),
        ("叫分", "2哈", "may_be_chatter"),
        ("叫分", "3分了", "may_be_chatter"),
        ("叫分", "3👍", "not_a_bid"),
        ("加倍", "翻倍了", "may_be_chatter"),
        ("加倍", "还加倍啊", "not_about_double"),
        ("加倍", "是的", "not_about_double"),
        ("加倍", "加倍🙅", "not_about_double"),
        ("超级加倍", "4倍了", "may_be_chatter"),
        ("出牌", "要不起😭", "not_a_card"),
        ("明牌", "我好了", "not_about_show"),
        ("明牌", "是吧", "not_about_show"),
        ("明牌", "3", "must_answer_show"),
        ("加倍", "不明牌", "only_landlord_shows"),
        ("加倍", "要不起", "must_answer_double"),
        ("加倍", "超级加倍", "no_such_double"),
        ("加倍", "抢", "no_grabs_here"),
        ("叫地主", "3分", "no_bids_here"),
        ("叫地主", "对3", "must_call"),
        ("叫地主", "随便", "not_about_call"),
        ("抢地主", "随便", "not_about_grab"),
        ("抢地主", "加倍", "must_grab"),
        ("超级加倍", "3倍", "no_such_double"),
        ("超级加倍", "不超级加倍", "not_about_double"),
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
        view_for(question).parse(text)
    assert caught.value.detail == detail


@pytest.mark.parametrize(
    "game", [*QUESTIONS.values(), LEAD, LEAD.flee(0)], ids=range(8)
)
def test_chat_is_a_parse_error_from_any_seat_at_any_time(game):
    for seat in range(3):
        for text in ("大家好", "哈哈哈", "快点啊", "hello"):
            with refused(ParseError, "unreadable"):
                game.view(seat).parse(text)


def test_an_action_by_another_seat_is_refused_as_out_of_turn():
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


@pytest.mark.parametrize("rules", [Rules.QQ, Rules.FOUR_PLAYER], ids=repr)
def test_every_legal_play_is_read_back_from_its_description(rules):
    for game in moments(random_game(2, rules))[4:-1:3]:
        view = game.view(game.turn)
        for action in view.legal_actions():
            if isinstance(action, Play):
                assert view.parse(describe(action.move, "zh")) == action


def test_text_of_the_wrong_type_or_length_is_refused():
    with pytest.raises(MalformedError, match="text must be of type string"):
        view_for("叫分").parse(3)
    with refused(ParseError, "too_long"):
        view_for("叫分").parse("叫" * 10**6)
