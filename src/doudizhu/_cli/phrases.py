"""What the commands say, in English and in Chinese. ``helps`` has their help."""

from .._words.translator import Names, Translator

PHRASES = {
    "no_moves": ("no moves", "没有能出的牌"),
    "none": ("none", "无"),
    "solving": (
        "solving, {seconds} s (Ctrl-C stops)",
        "正在求解，{seconds}秒（Ctrl-C停止）",
    ),
    "wins_with": ("{side} wins with {move}", "{side}必胜：{move}"),
    "wins": ("{side} wins", "{side}必胜"),
    "loses": ("{side} loses", "{side}必败"),
    "line": ("line: {turns}", "一种走法：{turns}"),
    "turn": ("{role} {move}", "{role} {move}"),
    "winning_moves": ("winning moves: {moves}", "必胜的出法：{moves}"),
    "on_line": ("line {number}: {text}", "第{number}行：{text}"),
    "solve_progress": ("{done} of {total} positions", "{done}/{total}个局面"),
    "reviewing": (
        "reviewing game {number}, {seconds} s (Ctrl-C stops)",
        "正在复盘第{number}局，{seconds}秒（Ctrl-C停止）",
    ),
    "hindsight": (
        "hindsight, with every card open: {side}",
        "事后来看，假设所有牌都亮着：{side}",
    ),
    "side_landlord": ("the landlord can force a win", "地主必胜"),
    "side_peasants": ("the peasants can force a win", "农民必胜"),
    "side_unknown": ("unknown", "未知"),
    "mistake": ("MISTAKE: now {after}", "失误！变成{after}"),
    "better": ("; better: {moves}", "；本可以：{moves}"),
    "game": ("game {number}", "第{number}局"),
    "meta": ("meta:   {meta}", "附加信息：{meta}"),
    "duel_progress": ("{done} of {total} deals", "{done}/{total}副"),
    "duel_title": (
        "{a} against {b}, on {deals} deals from both sides, with 95% intervals:",
        "{a}对{b}，{deals}副牌换边各打一次，括号里是95%置信区间：",
    ),
    "duel_wp": ("games won (WP)", "胜率（WP）"),
    "duel_adp": ("points (ADP)", "平均得分（ADP）"),
    "as_both": ("in all", "合计"),
    "as_landlord": ("as landlord", "当地主"),
    "as_peasants": ("as peasants", "当农民"),
    # Failures
    "no_such_bot": ("cannot use {name}: {fault}", "用不了{name}：{fault}"),
    "bot_failed": ("{fault}", "机器人出错了：{fault}"),
    "gave_up": ("{fault}; gave up at line {line}", "{fault}；读到第{line}行后放弃"),
    "more_faults": (
        "{fault}; other bad lines: {lines}",
        "{fault}；有误的行还有：{lines}",
    ),
    "no_positions": ("there are no positions in {path}", "{path}里没有局面"),
    "long_line": ("this is too long to be a position", "这一行太长，不像是局面"),
    "not_unicode": (
        "this is not UTF-8: save the file as that",
        "不是UTF-8编码，请另存为UTF-8",
    ),
    "mixed_marks": (
        "this mixes separators: put one kind between the hands, or quote each hand",
        "分隔符混用了：各家手牌之间请只用一种，或者给每家的牌加上引号",
    ),
    "empty_hand": ("one of the hands is empty", "有一家的手牌是空的"),
    "open_quote": ("a quotation mark is not closed", "引号没有配对"),
    "no_games": ("there are no games in {path}", "{path}里没有牌谱"),
    "no_such_games": (
        "no game in {path} has those rules",
        "{path}里没有这种规则的牌局",
    ),
    "cannot_add": (
        "cannot add a game to {path}: {fault}",
        "不能往{path}里存牌谱：{fault}",
    ),
    "input_ended": ("the input ended before the game did", "牌还没打完，输入就结束了"),
    "no_memory": ("out of memory", "内存不够"),
    "timed_out": ("the search did not finish in time", "时间到了，还没算完"),
    "ENOENT": ("{path}: {problem}", "{path}：没有这个文件或文件夹"),
    "EACCES": ("{path}: {problem}", "{path}：没有权限，或者文件是只读的"),
    "EISDIR": ("{path}: {problem}", "{path}：这是文件夹"),
    "EINVAL": ("{path}: {problem}", "{path}：不是普通文件"),
    "ENOSPC": ("{path}: {problem}", "{path}：磁盘满了"),
    "file_error": ("{path}: {problem}", "{path}：{problem}"),
    # Playing
    "you": ("you", "你"),
    "bot": ("bot {number}", "电脑{number}"),
    "play_help": (
        "Type cards in any order (10 or T; B and R are the jokers), or pass.\n"
        "? gives a hint, and another each time. Enter takes it.\n"
        "count shows the card counter, undo takes an action back, and quit stops.",
        "直接输入要出的牌，比如“对3”“顺子3到7”“555带6”，或者“不出”。\n"
        "输入“?”看提示，再输一次换一个，回车采用。\n"
        "还可以输入“记牌器”“悔牌”和“退出”。",
    ),
    "wild_help": (
        "Wild cards are in brackets. If 9 is wild, 4567 9 as 8 says what it is.",
        "方括号里的是癞子。比如9是癞子时，可以写“4567 9当8”来指定它当什么。",
    ),
    "you_played": ("you play {move}", "你出了{move}"),
    "duel_help": (
        "Type what the other side really plays. undo takes it back, and quit stops.",
        "请输入对方实际出的牌，或者“不出”。还可以输入“悔牌”和“退出”。",
    ),
    "cards_left": ("Cards left: {counts}", "剩余张数：{counts}"),
    "count": ("{seat:seat} {count}", "{seat:seat} {count}"),
    "landlords_count": ("{seat:seat} (landlord) {count}", "{seat:seat}（地主）{count}"),
    "your_hand": ("Your hand:  ", "你的手牌："),
    "shown_hand": ("Shown hand: ", "地主明牌："),
    "handicap": (
        "Handicap: the peasant need only get down to {count}.",
        "让牌：农民剩{count}张就算赢。",
    ),
    "landlord": ("Landlord: {seat:seat}. Kitty: ", "地主是{seat:seat}。底牌："),
    "counter": ("Not yet seen: {ranks}", "记牌器：{ranks}"),
    "counted": ("{rank} x{count}", "{rank}×{count}"),
    "ask_bid": ("Bid {bids} or pass", "叫{bids}分，或者不叫"),
    "ask_call": ("Call the landlord? y/n", "叫地主吗？（叫/不叫）"),
    "ask_grab": ("Grab the landlord? y/n", "抢地主吗？（抢/不抢）"),
    "ask_show": ("Show your hand, for x{times}? y/n", "明牌吗？输赢×{times}（是/不）"),
    "ask_double": ("Double your stake? y/n", "加倍吗？（是/不）"),
    "ask_super": ("Double your stake? y/n/super double", "加倍吗？（是/不/超级加倍）"),
    "ask_lead": ("Your lead", "请出牌"),
    "ask_follow": ("Beat {last} or pass", "管上{last}，或者不出"),
    "ask_reply": ("What does {role} play?", "{role}出了什么？"),
    "ask_again": ("Another deal? y/n", "再来一局？（是/不）"),
    "yes": ("y", "是"),
    "no": ("n", "不"),
    "super": ("super double", "超级加倍"),
    "no_bid": ("pass", "不叫"),
    "undone": ("Taken back.", "已悔牌。"),
    "nothing_to_undo": ("There is nothing to take back.", "还没有能悔的牌。"),
    "dealt_again": (
        "Nobody wants to be the landlord, so the cards are dealt again.",
        "没人要地主，重新发牌。",
    ),
    "you_win": ("You win: {points:+}", "你赢了：{points:+}"),
    "you_lose": ("You lose: {points:+}", "你输了：{points:+}"),
    "totals": ("After {deals} deals: {points}", "{deals}局累计：{points}"),
    "saved": ("Saved to {path}.", "已存入{path}。"),
    "holds": ("{role}: ", "{role}："),
    "advice": ("> {role} plays {move}", "> {role}出{move}"),
    "advice_pass": ("> {role} passes", "> {role}不出"),
    "cannot_win": (
        "{side} loses against best play, and can only hope for a mistake.",
        "对方不出错的话，{side}赢不了，只能等机会。",
    ),
    "can_win": ("{side} can force a win.", "{side}必胜。"),
    "they_lack": ("{role} is short of {missing}", "{role}手里缺{missing}"),
    "they_lead": ("{role} leads, and cannot pass", "该{role}先出，不能不出"),
    "went_out": ("{role} went out.", "{role}出完了。"),
}


class Voice(Translator):
    """A speaker that knows the commands' phrases too."""

    def __init__(self, lang: str, names: Names | None = None) -> None:
        super().__init__(lang, names)
        self.is_english = self.lang == "en"

    def pick(self, both: tuple[str, str]) -> str:
        return both[0] if self.is_english else both[1]

    def tell(self, phrase: str, /, **fields: object) -> str:
        return self.format(self.pick(PHRASES[phrase]), **fields)

    def complaint(self, error: Exception) -> str:
        """Word a failure. In English, the message for programmers says the most."""
        return str(error) if self.is_english else self.format_field(error, "")


class CommandError(Exception):
    """A command cannot go on, and this says why in the user's language."""
