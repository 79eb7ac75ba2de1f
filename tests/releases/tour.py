"""A user's program that calls all of release 1.0.0, and so must never need changing.

    python tour.py tell           prints what every call gives, as JSON
    python tour.py store FOLDER   writes records and pickles there
    python tour.py open FOLDER    prints what such a folder holds, as JSON

It leaves out what the manual says may change: messages, pictures, the order of hints,
the choice among equal search results and the suits that a play by rank takes.
"""

import collections
import enum
import functools
import hashlib
import inspect
import itertools
import json
import pickle
import random
import re
import subprocess
import sys
import weakref
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import doudizhu as d
from doudizhu import Game, Hand, Move, Position, Role, notation, record, rl, search, svg

ROLES = [Role.LANDLORD, Role.DOWN, Role.UP]
MODULES = [d, notation, record, rl, search, svg]
RULES = [
    d.Rules.QQ, d.Rules.DOUZERO, d.Rules.RLCARD, d.Rules.OPEN_SPIEL, d.Rules.PAGAT,
    d.Rules(kicker_repeats=2, both_jokers_as_kickers=False, banned={d.Kind.BOMB},
            adjacent_trio_as_kickers=False, bomb_as_two_pairs=False, declarations=True),
]  # fmt: skip
NOTATIONS = [
    notation.RLCARD, notation.DOUZERO, notation.BOTZONE, notation.OPEN_SPIEL,
    notation.SUIT_FIRST, notation.DASHED, notation.CHINESE,
    notation.Notation(ten="0", black_joker="w", red_joker="W"),
]  # fmt: skip
TEXTS = [
    "8 8 6 8", "10 J Q K A", "890jq", "333444555666", "333444555+666", "33334444",
    "对3", "三个5带一对4", "王炸", "7777BR", "♠3 ♥3", "3s 3h", "红桃A", "不出", "pass",
    "", "30", "JQKA2", "33333", "BB", "3X", "BJ", "5, 5, 20", "?",
    ["3", d.Rank.THREE], [4, 5],
]  # fmt: skip
COMMANDS = [
    "classify 333444555666 --rules douzero --ban rocket",
    "moves 34999KKKK --last 8886",
    "moves 9 --last 4 --hints",
    "score --base 3 --winner landlord --bombs 1 --spring --shown --doubled down up",
    "score --base 2 --fled up",
    "solve 2 3A 4 --turn down --last K --passes 1 --all --timeout 60",
    "classify 34",
    "classify",
]


def facts(value, deep=True):
    """Describe a value in JSON, by all its public attributes if it is one of ours."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}={value.value}"
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, np.ndarray):
        return [str(value.dtype), value.shape, digest(value.tobytes())]
    if isinstance(value, dict):
        return {str(key): facts(item, deep) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(facts(item, deep) for item in value)
    if isinstance(value, (tuple, list)):
        return [type(value).__name__, *(facts(item, deep) for item in value)]
    if isinstance(value, TypeError):
        return "TypeError"
    if callable(value):
        return (
            f"{value.__module__}.{value.__qualname__}"
            if isinstance(value, type)
            else value.__name__
        )
    described = {} if isinstance(value, Exception) else {"repr": repr(value)}
    for name in dir(value) if deep else ():
        if name[0] != "_" and name != "args" and not callable(getattr(value, name)):
            part = facts(getattr(value, name), deep=False)
            if part is not None or not isinstance(value, Exception):
                described[name] = part
    return {"class": facts(type(value)), **described}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def attempt(function, *args, **options):
    try:
        return function(*args, **options)
    except (d.DoudizhuError, TypeError) as error:
        return error


def signature(function):
    """Number the parameters that have a place, and name those that have none."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    described = {
        p.name if p.kind is p.KEYWORD_ONLY else str(i): [p.name, repr(p.default)]
        for i, p in enumerate(parameters)
    }
    return described | {
        "needed": [p.name for p in parameters if p.default is p.empty],
    }


def names():
    for module in MODULES:
        for name in module.__all__:
            value, found = getattr(module, name), {}
            if isinstance(value, enum.EnumType):
                found = dict(value.__members__)
            elif isinstance(value, type) and value is not rl.Env:
                members = inspect.getmembers(value)
                found = {
                    member: signature(part) if callable(part) else "attribute"
                    for member, part in members
                    if not member.startswith("_")
                }
                found["match"] = getattr(value, "__match_args__", ())[:1]
            if callable(value) and name != "Cards":
                found["path"] = facts(value)
                if not isinstance(value, enum.EnumType):
                    found["call"] = signature(value)
            yield f"{module.__name__}.{name}", found
    yield "loops", [list(kind) for kind in (Role, d.Phase, d.Kind, d.Rank, d.Suit)]
    yield "back end", d.BACKEND


def cards():
    yield "deck", d.DECK
    yield (
        "card",
        [d.Card("A", "spades") < d.Card.parse("♥A"), attempt(d.Card, "B", "x")],
    )
    hand = Hand("3 ♠3 ♥3 ♦5 ♣5 T B")
    for text in TEXTS:
        calls = [Hand, Move, hand.holds, hand.pick, hand.__add__, hand.__sub__]
        yield f"hand {text}", [attempt(call, text) for call in calls]
    yield "hand", [hand.count("3"), hand.without_suits(), len(hand), list(hand)]
    yield "in", [d.Rank.TEN in hand, "♠5" in hand, hash(hand) == hash(Hand(hand))]


def plays():
    for (i, rules), text in itertools.product(enumerate(RULES), TEXTS):
        yield (
            f"plays {i} {text}",
            [
                attempt(d.classify, text, rules=rules),
                attempt(d.readings, text, rules=rules),
                attempt(d.beats, text, "777+4", rules=rules),
                attempt(d.legal_moves, "399KKKKBR", text, rules=rules),
                attempt(d.check_play, text, hand="336888", last="7774", rules=rules),
            ],
        )
    for i, rules in enumerate(RULES):
        moves = d.legal_moves(d.DECK, rules=rules)
        yield f"catalogue {i}", [rules, digest(repr(moves).encode())]
        yield f"hints {i}", set(map(str, d.hints("559KKKK", "4", rules=rules)))
    yield "beats", [Move("3333").beats(last) for last in (None, d.PASS, Move("BR"))]
    yield "chinese", [kind.chinese for kind in d.Kind]


def scores():
    doubles = [(), [Role.DOWN], [Role.UP, Role.DOWN], [Role.LANDLORD]]
    for bombs, doubled, shown, won, spring in itertools.product(
        [0, 2, 15], doubles, *[(False, True)] * 3
    ):
        table = {"base": 3, "bombs": bombs, "shown": shown, "doubled": doubled}
        result = attempt(d.score, landlord_won=won, spring=spring, **table)
        penalties = [attempt(d.flee_penalty, role, **table) for role in ROLES]
        yield f"score {table} {won} {spring}", [result, penalties]
    result = d.score(base=1, landlord_won=True, bombs=1)
    yield "by role", {role: result[role] for role in ROLES}


def random_game(seed):
    """Yield each moment of a game whose plays name their actual cards."""
    game, pick = Game.deal(seed, rules=RULES[seed % len(RULES)]), random.Random(seed)
    if seed % 4 == 3:  # some suits or none
        piles = [
            [card if card.rank % 2 and seed % 8 == 3 else card.rank for card in pile]
            for pile in (*game.hands, game.kitty)
        ]
        game = Game.from_deal(piles[:3], piles[3], first_bidder=1, rules=game.rules)
    yield game
    while actions := game.legal_actions():
        action = pick.choice(actions)
        if isinstance(action, d.Play):
            held = game.hands[action.seat].pick(action.move)
            action = d.Play(action.seat, action.move, held)
        game = game.apply(action)
        yield game


def table_facts(table):
    return [
        table,
        table.legal_bids(),
        repr(table.legal_moves()),
        repr(table.legal_actions()),
        set(map(str, table.hints())),
        [(table.role(seat), table.multiplier(seat)) for seat in range(3)],
    ]


def game_facts(game):
    seat = len(game.history) % 3
    view = game.view(seat)
    return [
        table_facts(game),
        table_facts(view),
        attempt(game.score),
        view.to_dict(),
        attempt(view.sample, seed=seat),
        record.dumps(game),
    ]


def games():
    yield "deals", [record.dumps(Game.deal(seed)) for seed in range(-3, 30)]
    for seed in range(12):
        steps = list(random_game(seed))
        for i, game in enumerate(steps):
            if i < 8 or i % 9 == 0 or game.turn is None:
                yield f"game {seed} {i}", game_facts(game)
        for i in (1, len(steps) // 2):
            yield f"left {seed} {i}", game_facts(steps[i].flee(seed % 3))
        yield f"next {seed}", steps[-1].next_deal(seed)
    game = Game.from_deal([d.DECK[:17], d.DECK[17:34], d.DECK[34:51]], d.DECK[51:])
    for step in (
        lambda game: game.bid(3, seat=0),
        lambda game: game.show(True, seat=0),
        lambda game: game.double(seat=1).double(False),
        lambda game: game.play("33334444", seat=0, reading="3333+4444"),
    ):
        wrong = [d.Bid(2, 1), d.Show(2), d.Double(2), d.Play(2, "3"), d.Play(0, "A")]
        yield f"refused {game!r}", [attempt(game.apply, a).reason for a in wrong]
        game = step(game)
    yield "steps", game_facts(game.apply(d.Flee(2)))
    line = record.dumps(game)
    for text in (line, line.encode("utf-16"), line[:-9], line.replace("1,", "99,", 1)):
        yield f"loads {text[-20:]} {len(text)}", attempt(record.loads, text)
    by_rank = json.loads(line)
    by_rank["actions"][-1] = {"seat": 0, "play": "555+2"}
    yield "loads without cards", record.loads(json.dumps(by_rank))


def positions():
    position = Position(["35A", "466", "7K"], turn=Role.UP, last="4", passes=1)
    for cards in ("7", d.PASS, "pass", Move("K")):
        yield (
            f"position {cards}",
            [position, position.legal_moves(), position.hand("landlord")],
        )
        solution = search.solve(position, timeout=60)
        yield (
            f"search {cards}",
            [
                solution.wins,
                solution.move in (search.winning_moves(position) or [None]),
                functools.reduce(Position.play, solution.line, position).winner is None,
                search.winning_moves(position, timeout=60),
                search.playouts(position, 20, seed=1),
                search.perft(position, 4),
            ],
        )
        position = position.play(cards)
    yield "ended", [position, attempt(position.play, "5")]
    yield "dealt", Position.deal(5, rules=d.Rules.RLCARD)
    yield "fewest", len(search.fewest_moves("34455667789", rules=d.Rules.PAGAT))


def notations():
    for style, text in itertools.product(NOTATIONS, [*TEXTS[:15], d.DECK]):
        written = attempt(style.format, text)
        yield f"{style} {text}", [written, isinstance(style, notation.BaseNotation)]
        if not isinstance(written, Exception):
            move = attempt(style.parse_move, written, rules=d.Rules.DOUZERO)
            yield f"{style} {text} back", [style.parse(written), move]
    game = Game.deal(1).bid(3)
    for thing in ("33", Move("888+6"), game.position, game.view(1)):
        picture = ElementTree.fromstring(svg.draw(thing, title="<mine>"))
        yield f"picture {thing}", [picture.tag, picture[0].text]


def episode(env, steps):
    pick, seen = random.Random(0), []
    for agent in env.agent_iter(steps):
        observation, reward, done, cut, info = env.last()
        seen.append(
            [agent, observation, reward, done, cut, info, env.observe("player_0")]
        )
        env.step(None if done else pick.choice(info["legal_actions"]))
    return seen


def learning():
    space = rl.ActionSpace(d.Rules.RLCARD)
    moves = d.legal_moves("34999KKKK", "8886")
    yield (
        "space",
        [len(space), space[99], space.index("33"), space.mask(moves), space.rules],
    )
    yield "vectors", [rl.encode("33R"), rl.encode_many(moves)]
    for options in (
        {},
        {"bidding": False, "reward": "win", "render_mode": "ansi"},
        {"declarations": False, "rules": d.Rules.PAGAT},
    ):
        env = rl.env(**options)
        box = env.observation_space("player_1")["observation"]
        yield f"spaces {options}", [box.high, int(env.action_space("player_1").n)]
        for seed in (1, None):
            env.reset(seed=seed)
            yield f"episode {options} {seed}", [episode(env, 999), env.game.points]
        yield f"render {options}", [type(attempt(env.render)) is str, env.close()]


def command(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "doudizhu", *arguments],
        input="quit\n",
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return done.returncode, done.stdout


def json_command(*arguments):
    status, output = command(*arguments, "--json")
    return status, [json.loads(line) for line in output.splitlines()]


def commands():
    for line in COMMANDS:
        yield line, json_command(*line.split())
    for name in ("", "classify", "moves", "score", "solve", "play", "replay"):
        text = command(*name.split(), "--help")[1]
        yield f"flags {name}", dict.fromkeys(re.findall(r"--[a-z]+", text), True)


def stored_values(seeds=range(12)):
    """Return a value of every public class, and whatever else a user might pickle."""
    values = {
        "cards": [d.DECK, d.Card("T"), Hand("♠3 3 B"), Move("333444555+666"), d.PASS],
        "members": [d.Rank.TWO, d.Suit.CLUBS, d.Kind.BOMB, Role.UP, d.Phase.VOID],
        "codes": [d.Event.FLED, d.Reason.TOO_LOW],
        "rules": RULES,
        "actions": [d.Bid(0, 2), d.Show(0), d.Double(1), d.Play(2, "33"), d.Flee(1)],
        "score": d.score(base=2, landlord_won=False, shown=True, doubled=[Role.UP]),
        "solution": search.Solution(True, Move("3"), (Move("3"),)),
        "position": Position(["3", "44", "5"], turn=Role.UP, last="6", passes=1),
        "notations": NOTATIONS,
        "space": rl.ActionSpace(d.Rules.PAGAT),
        "errors": [
            *(attempt(d.check_play, text, last="2") for text in ("?", "RR", "34", "3")),
            attempt(record.loads, "{"),
        ],
        "by name": [Hand, Game, d.ParseError, d.classify, record.loads, rl.env, rl.Env],
        "factory": collections.defaultdict(Hand).default_factory,
    }
    for seed in seeds:
        steps = list(random_game(seed))
        for i, game in enumerate([*steps[::7], steps[-1], steps[-2].flee(1)]):
            values[f"game {seed} {i}"] = game
            values[f"view {seed} {i}"] = game.view(i % 3)
    return values


def stored_calls():
    """Return functions and methods with arguments, as a saved job might hold them."""
    game, position = Game.deal(1).bid(3), Position(["34", "5"])
    calls = [
        (Game.deal, 1), (Game.show, game), (Game.legal_actions, game),
        (d.View.legal_actions, game.view(game.turn)), (d.View.role, game.view(1), 2),
        (d.View.sample, game.view(1), 0), (d.Card.parse, "♠A"), (game.multiplier, 1),
        (Hand.holds, Hand("3"), "3"), (Move.beats, Move("4"), None), (Position.deal, 1),
        (Position.play, position, "3"), (d.legal_moves, "33"), (rl.encode, "3"),
        (rl.encode_many, ["3"]), (rl.ActionSpace.index, rl.ActionSpace(), "4"),
        (search.perft, position, 1), (notation.DOUZERO.parse, [3]),
    ]  # fmt: skip
    return list(itertools.starmap(functools.partial, calls))


def store(folder):
    values = stored_values()
    record.write(
        folder / "games.jsonl", [v for v in values.values() if type(v) is Game]
    )
    values["calls"] = stored_calls()
    values["env"] = rl.env(reward="win")
    values["env"].reset(seed=3)
    episode(values["env"], 20)
    for protocol in (2, 4):
        (folder / f"{protocol}.pickle").write_bytes(pickle.dumps(values, protocol))


def opened(folder):
    path = folder / "games.jsonl"
    yield "records", [game_facts(game) for game in record.read(path)]
    yield "replay", json_command("replay", str(path))
    fresh = stored_values()
    for protocol in (2, 4):
        values = pickle.loads((folder / f"{protocol}.pickle").read_bytes())
        yield f"env {protocol}", episode(values.pop("env"), 999)
        yield f"calls {protocol}", [call() for call in values.pop("calls")]
        for name, value in values.items():
            yield (
                f"{name} {protocol}",
                [value, name == "errors" or value == fresh[name]],
            )
            if isinstance(value, d.View):
                yield f"{name} {protocol} in use", [table_facts(value), value.to_dict()]


def values_in_use():
    for name, value in stored_values().items():
        for i, item in enumerate(value if isinstance(value, list) else [value]):
            yield f"value {name} {i}", [isinstance(hash(item), int), refers(item)]


def refers(value):
    return not isinstance(attempt(weakref.ref, value), TypeError)


def tell():
    parts = [names, cards, plays, scores, games, positions, notations, learning]
    for part in [*parts, commands, values_in_use]:
        yield from part()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["store", folder]:
            store(Path(folder))
        case ["open", folder]:
            print(json.dumps(facts(dict(opened(Path(folder))))))
        case ["tell"]:
            print(json.dumps(facts(dict(tell()))))
        case _:
            sys.exit(__doc__)
