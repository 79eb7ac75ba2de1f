"""What is fuzzed. Each target takes any bytes, and fails only on a fault."""

import contextlib
import itertools
import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from .twins import Twins

T = TypeVar("T")

PRESETS = ["QQ", "DOUZERO", "RLCARD", "OPEN_SPIEL", "PAGAT"]
NOTATIONS = [
    "RLCARD",
    "DOUZERO",
    "BOTZONE",
    "OPEN_SPIEL",
    "SUIT_FIRST",
    "DASHED",
    "CHINESE",
]
WORDS = [
    *"3456789TJQKA2BRbrtj01 ,-+;、[]()shdcSHXDWY♠♥♦♣♡\ufe0f\ufeff３带对过",
    *[
        "10",
        "333",
        "444",
        "5555",
        "小王",
        "大王",
        "红桃",
        "三个",
        "王炸",
        "pass",
        "(BWJ)",
        "(CJ)",
    ],
]
RECORDS = [
    line
    for path in sorted(Path(__file__).parent.parent.glob("tests/data/format-*.jsonl"))
    for line in path.read_bytes().splitlines()
]


def as_text(data: bytes) -> str:
    """Read the bytes as UTF-8, or as numbers of words that cards are made of."""
    if data[:1] < b"\x80":
        return data.decode(errors="surrogateescape")
    return "".join(WORDS[byte % len(WORDS)] for byte in data[1:])


def pick(source: Iterator[int], choices: Sequence[T]) -> T:
    return choices[next(source) % len(choices)]


def cards(twins: Twins, data: bytes) -> None:
    first, _, rest = data[1:].partition(b"\n")
    text, last = as_text(first), as_text(rest)
    preset = PRESETS[sum(data[:1]) % len(PRESETS)]

    def reads_back(d: ModuleType) -> object:
        hand = d.Hand(text)
        assert d.Hand(str(hand)) == hand
        return hand

    twins.agree(reads_back)
    twins.agree(lambda d: d.Hand(text.split(" ")))
    twins.agree(lambda d: d.classify(text, rules=getattr(d.Rules, preset)))
    twins.agree(
        lambda d: d.legal_moves(text, last, rules=getattr(d.Rules, preset))[-50:]
    )
    twins.agree(lambda d: d.check_play(last, hand=text))
    twins.agree(lambda d: d.Move(text))


def notations(twins: Twins, data: bytes) -> None:
    choice, text = sum(data[:1]), as_text(data[1:])
    *symbols, text = text.split(";", 3)
    numbers = [byte - 2 for byte in data[1:]]

    def round_trip(d: ModuleType) -> object:
        if choice % 8 < len(NOTATIONS):
            style = getattr(d.notation, NOTATIONS[choice % 8])
        else:
            style = d.notation.Notation(
                **dict(zip(["ten", "black_joker", "red_joker"], symbols, strict=False))
            )
            assert style.parse(style.format(d.DECK)) == d.Hand(d.DECK).without_suits()
            for pair in map(d.Hand, itertools.combinations("3T2BR", 2)):
                assert style.parse(style.format(pair)) == pair
        value = numbers if choice & 8 else text
        hand = style.parse(value)
        writes_suits = not isinstance(style, d.notation.Notation)
        written = hand if writes_suits else hand.without_suits()
        assert style.parse(style.format(hand)) == written
        return hand, style.parse_move(value)

    twins.agree(round_trip, TypeError)


def records(twins: Twins, data: bytes) -> None:
    def load(d: ModuleType) -> object:
        game = d.record.loads(data)
        assert d.record.loads(d.record.dumps(game)) == game
        return json.dumps(game.view(0).to_dict()), game.points

    twins.agree(load)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.jsonl"
        path.write_bytes(data)
        twins.agree(lambda d: list(map(d.record.dumps, d.record.read(path))))
        twins.agree(lambda d: len(list(d.record.entries(path, on_error=id))))


def native(twins: Twins, data: bytes) -> None:
    source = itertools.chain(data, itertools.repeat(0))
    if next(source) % 2:
        junk(twins.c, source)
        return
    deck = list("3333444455556666777788889999TTTTJJJJQQQQKKKKAAAA2222BR")
    sizes = [
        1 + next(source) % pick(source, [5, 5, 18]) for _ in range(pick(source, [2, 3]))
    ]
    hands = [
        "".join(deck.pop(next(source) % len(deck)) for _ in range(n)) for n in sizes
    ]
    preset, steps = (
        pick(source, PRESETS),
        [next(source) for _ in range(next(source) % 5)],
    )

    def explore(d: ModuleType) -> object:
        position = d.Position(
            [d.Hand(list(hand)) for hand in hands], rules=getattr(d.Rules, preset)
        )
        for step in steps:
            moves = position.legal_moves()
            if step >= 240 or not moves:  # perhaps an illegal one
                moves = (*d.legal_moves(position.hands[0]), d.PASS)
            position = position.play(moves[step % len(moves)])
        return (
            position,
            position.legal_moves(),
            d.search.perft(position, 2),
            d.search.playouts(position, 2, seed=len(data)),
            len(d.search.fewest_moves(position.hands[0], rules=position.rules)),
            sum(sizes) <= 14 and d.search.winning_moves(position),
        )

    twins.agree(explore)


def junk(d: ModuleType, source: Iterator[int]) -> None:
    """Call the C core with arguments that Python never would. It must not crash."""
    core, table = d._native, d._moves.catalogue.TABLE
    classes = d.Hand, d.Move, d.Rules
    odd = [
        None,
        "33",
        "é",
        b"",
        (),
        [],
        {},
        -1,
        2**64,
        1.5,
        table,
        d.PASS,
        d.Hand("3"),
        int,
    ]

    def maybe(good: Any) -> Any:
        return pick(source, odd) if next(source) % 16 == 15 else good

    def counts() -> Any:
        return maybe(
            sum(
                next(source) % 6 << 4 * (next(source) % 16)
                for _ in range(next(source) % 6)
            )
        )

    def small() -> Any:
        return maybe(pick(source, [0, 0, 1, -1, 2, 3, 15, 63, 307, 308, 384, 2**31]))

    def state() -> Any:
        return maybe(
            (
                maybe(tuple(counts() for _ in range(pick(source, [2, 3, 2, 3, 1, 4])))),
                small(),
                small(),
                small(),
            )
        )

    def check() -> None:
        raise TimeoutError

    def own_table() -> Any:
        bodies = [counts() for _ in range(next(source) % 5)]
        rows = tuple(maybe((body, small(), small())) for body in bodies)
        loads = [
            maybe(
                (
                    maybe((small(),)),
                    tuple(
                        maybe((d.PASS, pick(source, [body, counts()]), small()))
                        for _ in range(next(source) % 3)
                    ),
                )
            )
            for body in bodies
        ]
        return core.Table(maybe(rows), loads.__getitem__, d.PASS)

    def forged(cls: type, **fields: Any) -> Any:
        value = object.__new__(cls)
        for name, field in fields.items():
            object.__setattr__(value, name, field)
        return maybe(value)

    def move() -> Any:
        return forged(d.Move, _group=small(), _counts=counts(), _traits=small())

    def position() -> Any:
        parts = (
            (counts(), counts()),
            small(),
            pick(source, [d.PASS, move()]),
            small(),
            maybe(d.Rules.QQ),
        )
        return forged(d.Position, _parts=maybe(parts))

    def quick(name: str) -> Any:
        arguments = (
            lambda *args, **kwargs: None,
            table,
            d._cards.text.PACKER,
            classes,
            d.Rules.QQ,
        )
        return getattr(core, name)(*map(maybe, arguments))

    calls = [
        lambda: table.scan(counts(), small(), small()),
        lambda: table.match(counts()),
        lambda: core.Packer(
            maybe({"3": counts()}), maybe((maybe("3"), "4")), counts()
        ).pack(maybe("3" * next(source))),
        lambda: core.Solver(maybe(table), small(), check, small()).winning_move(
            state()
        ),
        lambda: core.fewest_moves(maybe(table), counts(), small(), check, small()),
        lambda: core.playouts(maybe(table), state(), small(), check, small(), small()),
        lambda: core.perft(maybe(table), state(), small(), check, small()),
        lambda: quick("quick_classify")(forged(d.Hand, _counts=counts())),
        lambda: quick("quick_legal_moves")(forged(d.Hand, _counts=counts()), move()),
        lambda: quick("quick_position_moves")(position()),
        lambda: quick("quick_position_play")(position(), move()),
    ]
    with contextlib.suppress(
        TypeError, ValueError, OverflowError, TimeoutError, AttributeError
    ):
        if next(source) % 2:
            table = own_table()
        pick(source, calls)()


TARGETS = {target.__name__: target for target in (cards, notations, records, native)}
