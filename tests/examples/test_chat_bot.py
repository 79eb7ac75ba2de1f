import contextlib
import functools
import sqlite3

import pytest

from doudizhu import Game, record
from examples.chat_bot import PATIENCE, ChatBot

from ..games import given_deal
from ..support import ROOT, run_python

USERS = ["张三", "李四", "王五"]


class Group:
    """A chat whose bot is restarted for every message, as after a crash."""

    def __init__(self, path, deal=given_deal):
        self.path, self.now, self.deal = path, 0, deal

    def call(self, method, *arguments):
        with contextlib.closing(sqlite3.connect(self.path)) as database:
            database.execute("PRAGMA synchronous = OFF")
            bot = ChatBot(database, lambda: self.now, self.deal)
            return [(r.user, r.text) for r in getattr(bot, method)(*arguments)]

    def say(self, user, *texts):
        return [self.call("hear", "群", user, text) for text in texts][-1]


@pytest.fixture
def group(tmp_path):
    group = Group(tmp_path / "games.db")
    group.dealt = [group.say(user, "上桌") for user in USERS][-1]
    return group


def start_playing(group):
    group.say("张三", "三分！", "不明牌")
    group.say("李四", "加倍")
    group.say("王五", "不加")


def test_each_hand_goes_only_to_its_player(group):
    assert [user for user, _ in group.dealt] == [None, *USERS]
    assert group.dealt[1][1] == "3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 9"
    assert group.dealt[0][1].endswith("现在该张三叫分")
    for text in ("手牌", "记牌器"):
        assert [user for user, _ in group.say("李四", text)] == ["李四"]
    assert group.say("路人", "牌桌") == group.say("李四", "牌桌") == group.dealt[:1]


def test_a_game_played_by_chat_is_scored_and_stored(group):
    start_playing(group)
    assert group.say("张三", "对K") == [("张三", "你手里没有对K")]
    assert group.say("张三", "我出飞机3到7吧")[0] == (
        None,
        "张三出了飞机333444555666777",
    )
    group.say("李四", "要不起")
    group.say("王五", "过")
    assert "地主赢了\n张三 +18，李四 -12，王五 -6" in group.say("张三", "八到圈")[1][1]
    assert group.say("路人", "积分") == [(None, '"张三" +18\n"王五" -6\n"李四" -12')]
    with contextlib.closing(sqlite3.connect(group.path)) as database:
        (saved,) = database.execute("SELECT game FROM results").fetchone()
    assert record.loads(saved).points == (18, -12, -6)
    assert "还差2人" in group.say("路人", "上桌")[0][1]


def test_an_abandoned_table_stops_after_one_void_deal(group):
    replies = []
    for _ in range(9):
        group.now += PATIENCE
        replies += group.call("tick")
    assert replies.count((None, "超时了")) == 3
    assert replies[-1][1].endswith("本局作废")


def test_only_the_player_to_act_is_told_what_was_not_understood(group):
    assert group.say("张三", "哈哈哈") == [("张三", "请叫分，比如“1分”，或者说“不叫”")]
    for user, text in [
        ("王五", "666"),
        ("李四", "快点啊"),
        ("路人", "3分"),
        ("路人", "上桌"),
    ]:
        assert group.say(user, text) == []


def test_hints_cycle_and_can_be_sent_back_as_plays(group):
    start_playing(group)
    group.say("张三", "对3")
    hints = [group.say("李四", "提示") for _ in range(2)]
    assert hints[0] != hints[1]
    ((user, text),) = hints[1]
    assert group.say(user, text)[0] == (None, f"李四出了{text}")


def test_a_game_is_played_to_the_end_when_every_player_times_out(group):
    group.say("张三", "1分")
    group.now += PATIENCE - 1
    assert group.call("tick") == []
    replies = []
    for _ in range(200):
        group.now += PATIENCE
        replies += group.call("tick")
    assert replies[:2] == [(None, "超时了"), (None, "李四不叫")]
    assert sum("地主赢了" in text for _, text in replies) == 1


def test_a_name_in_the_standings_stays_on_its_line(tmp_path):
    group = Group(tmp_path / "games.db")
    for user in ("张\n三\u2028\x85\u202e\x9b", "李四", "王五"):
        group.say(user, "上桌")
    group.say("张\n三\u2028\x85\u202e\x9b", "3分")
    group.say("王五", "下桌")
    ((_, standings),) = group.say("路人", "积分")
    assert standings.splitlines()[0] == r'"张\n三\u2028\x85\u202e\x9b" +0'


def test_a_void_deal_is_dealt_again_and_a_leaver_pays(group, monkeypatch):
    monkeypatch.setattr(Game, "next_deal", lambda game: given_deal())
    assert [group.say(user, "不叫") for user in USERS][-1][1] == (None, "流局")
    start_playing(group)
    assert "王五逃跑了" in group.say("王五", "下桌")[0][1]
    assert group.say("王五", "积分")[0][1].endswith('"王五" -96')


@pytest.mark.parametrize(
    ("name", "count"),
    [("欢乐", 3), ("癞子", 3), ("天地癞子", 3), ("二人", 2), ("四人", 4)],
)
def test_a_group_chooses_its_game_and_plays_it_out(tmp_path, name, count):
    group = Group(
        tmp_path / "games.db", functools.partial(Game.deal, 1, first_bidder=0)
    )
    users = [*USERS, "赵六"][:count]
    assert "欢乐、癞子、天地癞子、二人、四人" in group.say("路人", "玩法 麻将")[0][1]
    assert name in group.say("路人", f"玩法 {name}")[0][1]
    assert f"还差{count - 1}人" in group.say("张三", "上桌")[0][1]
    assert "没人时" in group.say("路人", "玩法 经典")[0][1]
    dealt = [group.say(user, "上桌") for user in users][-1]
    assert [user for user, _ in dealt] == [None, *users]
    replies = group.say("张三", "3分" if name == "四人" else "叫地主")
    while not any("赢了" in text for _, text in replies):
        group.now += PATIENCE
        replies = group.call("tick")
    assert len(group.say("路人", "积分")[0][1].splitlines()) == count


def test_a_group_is_told_the_wild_rank_and_what_a_card_stands_for(tmp_path):
    group = Group(tmp_path / "games.db", functools.partial(given_deal, wild="9"))
    group.say("张三", "玩法 癞子")
    replies = [group.say(user, "上桌") for user in USERS][-1]
    assert "癞子" not in replies[0][1]
    for user, text in zip(USERS, ["叫地主", "不抢", "不抢"], strict=True):
        replies = group.say(user, text)
    assert replies[2][1].endswith("8 9 10 J Q（癞子：9）")
    assert "癞子：9" in group.say("李四", "癞子")[0][1]
    for user, text in zip(["张三", *USERS], ["不明牌", *["不加倍"] * 3], strict=True):
        group.say(user, text)
    assert group.say("张三", "34589") == [("张三", "凑顺子缺67，算上癞子还差1张")]
    assert group.say("张三", "4567 癞子当3")[0] == (None, "张三出了顺子3到7（9当3）")


def test_sitting_down_with_an_open_hand(tmp_path):
    group = Group(tmp_path / "games.db")
    assert "不能明牌" in group.say("张三", "明牌上桌")[0][1]
    group.say("张三", "玩法欢乐", "明牌上桌", "下桌", "上桌")
    group.say("李四", "明牌上桌")
    table = group.say("王五", "上桌")[0][1]
    assert (table.count("明牌："), "李四明牌：3 4 5 6 10" in table) == (1, True)
    assert table.endswith("现在该李四决定叫不叫地主")


def test_it_runs_as_a_script():
    typed = "".join(f"{user} 上桌\n" for user in USERS)
    result = run_python(ROOT / "examples" / "chat_bot.py", input=typed)
    assert (result.stderr, result.stdout.count("[私聊")) == ("", 3)
