"""The help of the commands and their arguments, in English and in Chinese."""

ABOUT = (
    "Dou Dizhu by QQ's rules. Cards are 3456789TJQKA2, low to high, "
    "then B and R for the jokers. 10 works for T.",
    "QQ规则的斗地主。牌从小到大是3456789、10、JQKA2、小王、大王，"
    "也可以写“对3”“顺子3到7”。",
)

# For each command: what it does, and one or two examples.
COMMANDS = {
    "classify": (
        ("name the move that some cards make", "8 8 6 8", "333444555666 --json"),
        ("识别牌型", "三个8带6", "333444555666 --json"),
    ),
    "moves": (
        (
            "list the legal moves of a hand",
            "34999KKKK --last 8886",
            "559KKKK --last 4 --hints",
        ),
        ("列出能出的牌", "34999KKKK --last 888带6", "559KKKK --last 4 --hints"),
    ),
    "score": (
        (
            "score a game",
            "--base 3 --winner landlord --bombs 1 --doubled down",
            "--rules happy --grabs 2 --fled up",
        ),
        (
            "算分",
            "--base 3 --winner 地主 --bombs 1 --doubled 下家",
            "--rules 欢乐 --grabs 2 --fled 上家",
        ),
    ),
    "solve": (
        (
            "find out who wins an endgame or a whole deal",
            "346T222 679TTK --turn down",
            "345667 479QR 7TQK2 --turn down --all",
        ),
        (
            "解残局或整副牌",
            "346T222 679TTK --turn 下家",
            "346T222 679TTK --turn 下家 --play",
        ),
    ),
    "play": (
        ("play against bots", "--save games.jsonl", "--rules happy --level hard"),
        ("和电脑玩家打牌", "--save games.jsonl", "--rules 欢乐 --level 困难"),
    ),
    "duel": (
        ("compare two bots on the same deals", "basic random --deals 20"),
        ("用同样的牌比较两个机器人", "basic random --deals 20"),
    ),
    "replay": (
        ("check and list the games in a record file", "games.jsonl"),
        ("检查并回放牌谱文件", "games.jsonl"),
    ),
}

# By the argument's name, after that of its command where two commands differ.
ARGUMENTS = {
    "--help": ("show this help and exit", "显示这份帮助"),
    "--version": ("show the version and exit", "显示版本"),
    "--lang": (
        "en or zh (default: the locale's)",
        "中文（zh）或英文（en），默认跟随系统",
    ),
    "--json": ("print JSON, one answer a line", "输出JSON，一行一个结果"),
    "--rules": (
        "{presets} (default: qq)",
        "规则：{presets}，也可以写经典（默认）、欢乐、癞子、天地癞子、二人、四人",
    ),
    "replay --rules": (
        "only the games under {presets}",
        "只看某种规则的牌局：{presets}",
    ),
    "duel --rules": (
        "{presets} (default: douzero)",
        "规则：{presets}，默认是douzero",
    ),
    "--ban": (
        "leave out a kind of move, such as four_with_pairs",
        "禁用一种牌型，比如四带两对",
    ),
    "--wild": (
        "one or two wild ranks, such as 7 or 79",
        "癞子的点数，一种或两种，比如7或79",
    ),
    "--last": ("the play to beat", "要管的牌"),
    "cards": ("the cards, in any order", "牌，顺序随意"),
    "moves hand": ("the cards held", "手牌"),
    "--hints": ("best first, without the pass", "按提示的顺序列出，不含不出"),
    "--base": ("the winning bid (1 after grabbing)", "底分（抢地主时默认是1）"),
    "--winner": ("who won: landlord or peasants", "谁赢了：地主或农民"),
    "--fled": (
        "who left: landlord, down, across or up",
        "谁逃跑了：地主、下家、对家或上家",
    ),
    "--bombs": ("bombs, the rocket included", "炸弹数，含王炸"),
    "--bomb": (
        "one bomb's cards, where bombs count differently; repeat it",
        "一个炸弹的牌，可以重复写；炸弹倍数不同时用",
    ),
    "--grabs": ("grabs, without the call", "抢地主的次数，不含叫地主"),
    "--spring": ("it was a spring or an anti-spring", "春天或反春"),
    "--shown": ("the landlord showed their hand", "地主明牌"),
    "--shown-early": ("a player showed before the deal", "有人明牌开始"),
    "--doubled": ("who doubled, such as down up", "谁加倍了，比如下家 上家"),
    "--super-doubled": ("who doubled by 4", "谁超级加倍了"),
    "solve hand": (
        "two hands or everyone's, in play order from the landlord",
        "两家或者每家的手牌，从地主起按出牌顺序写",
    ),
    "--turn": (
        "who moves: landlord (default), down, across or up",
        "该谁出：地主（默认）、下家、对家或上家",
    ),
    "--passes": ("passes since --last", "--last之后已有几家不出"),
    "--handicap": (
        "cards that down is spared (default: as in the rules)",
        "让农民几张牌，默认按规则",
    ),
    "moves --handicap": (
        "cards that this hand is spared, for --hints (default: a peasant's)",
        "--hints时这手牌被让几张，默认按规则里的农民算，地主写0",
    ),
    "--all": ("list every winning move too", "同时列出所有必胜的出法"),
    "--play": (
        "play it out: you type what the other side really plays",
        "一步步走完：你输入对方实际出的牌",
    ),
    "--timeout": ("give up on a search after this", "一次求解最多算几秒"),
    "--file": (
        "solve a position a line, written as these arguments are; - is standard input",
        "求解文件里的局面，一行一个，写法和这里的参数相同；“-”表示标准输入",
    ),
    "--threads": (
        "how many threads to use (default: 1); with --file, each takes a position",
        "用几个线程，默认1；有--file时每个线程各解一个局面",
    ),
    "--review": (
        "say after each play who could force a win, with every card open",
        "复盘：假设所有牌都亮着，标出每手牌之后哪一方必胜",
    ),
    "replay --timeout": (
        "mark a turn of --review as unknown after this (default: 10)",
        "复盘时每手牌最多算几秒，默认10，算不完就标为未知",
    ),
    "--seed": ("choose the deals, and the bots' luck", "用种子指定发牌和电脑的随机数"),
    "--deals": (
        "play this many deals (default: ask on a terminal, or else 1)",
        "打几局；默认在终端里每局问一次，否则只打一局",
    ),
    "--level": (
        "the bots: easy, normal (default) or hard",
        "电脑的水平：简单、普通（默认）或困难",
    ),
    "a": (
        "the bot to report on: random, basic, search, or your own as module:name",
        "要评估的机器人：random、basic、search，自己写的用“模块:名字”",
    ),
    "b": ("its opponent, likewise", "对手，写法相同"),
    "duel --deals": (
        "how many deals to play from both sides (default: 1000)",
        "发几副牌，每副换边打两次，默认1000",
    ),
    "duel --seed": ("choose the deals (default: 0)", "用种子指定发牌，默认0"),
    "--jobs": ("how many processes to use (default: 1)", "用几个进程，默认1"),
    "--show-early": ("show your hand before each deal", "每局都明牌开始"),
    "--save": ("add each game's record to this file", "把每局牌谱追加到这个文件"),
    "file": ("records, as doudizhu.record writes them", "doudizhu.record写的牌谱文件"),
}

WORDS = {
    "usage": ("usage: ", "用法："),
    "arguments": ("positional arguments", "参数"),
    "options": ("options", "选项"),
    "examples": ("examples:", "例子："),
    "see_help": ("{problem} (see --help)", "{problem}（见--help）"),
    "not_one_of": ("{text!r} is not one of {choices}", "“{text}”不对，只能是{choices}"),
    "hand_first": (
        "give the cards that are held, before --last",
        "请把手牌写在--last前面",
    ),
    "which_wild": (
        "these rules have wild cards: say which ranks with --wild",
        "这种玩法有癞子，请用--wild写明点数",
    ),
    "file_alone": (
        "--file goes with no hands, and with neither --all nor --play",
        "--file不能和手牌、--all或--play一起用",
    ),
    "timeout_alone": (
        "--timeout goes only with --review",
        "--timeout只能和--review一起用",
    ),
    "play_alone": (
        "--play goes with neither --json nor --all",
        "--play不能和--json或--all一起用",
    ),
}

# What argparse says in English, as patterns, and the Chinese to put in its place.
COMPLAINTS = {
    r"the following arguments are required: ": "缺少参数：",
    r"unrecognized arguments: ": "不认识的参数：",
    r"one of the arguments (.*) is required": r"\1 至少要写一个",
    r"not allowed with argument (.*)": r"不能和\1一起用",
    r"expected (at least )?one argument": "后面要跟一个值",
    r"ignored explicit argument .*": "后面不能跟值",
    r"invalid (?:int|float) value: (.*)": r"\1不是合适的数字",
    r"invalid choice: (.*), maybe you meant (.*)\? \(.*": r"没有\1，是不是\2？",
    r"invalid choice: (.*) \(choose from (.*)\)": r"没有\1，只有\2",
    r"^argument (\S+): ": r"\1：",
}
