"""Fuzzing the C core, through the library and with arguments that it never gives."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any, TypeVar

from .twins import PRESETS, Twins

T = TypeVar("T")


def pick(source: Iterator[int], choices: Sequence[T]) -> T:
    return choices[next(source) % len(choices)]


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
    classes = d.Hand, d.Move, d.Rules, d.Card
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
            maybe({"3": counts()}), maybe((maybe("3"), "4")), counts(), ()
        ).pack(maybe("3" * next(source))),
        lambda: core.Packer(
            {}, ("", ""), counts(), maybe((maybe({"3": counts(), "4": small()}),))
        ).pack_suited(maybe("3 4" * (next(source) % 3))),
        lambda: core.plan_lengths(
            maybe(table), counts(), maybe((counts(), 0)), small(), check, small()
        ),
        lambda: quick("quick_classify")(
            [
                forged(d.Card, _counts=counts(), _suits=small())
                for _ in range(next(source) % 4)
            ]
        ),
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
