"""Fuzzing the batch: both back ends give the same arrays, and junk crashes nothing."""

import array
import contextlib
import functools
import itertools
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .native import pick
from .twins import Twins

TABLES = 3
REWARDS = array.array("f", range(3 * 120)).tobytes()  # each outcome has its own


@functools.lru_cache(maxsize=16)
def batch_core(d: ModuleType, preset: str, skips_forced: bool) -> tuple[Any, int]:
    """A batch is slow to make. Reusing it is safe, as ``load`` resets its state."""
    rules, threads = getattr(d.Rules, preset), 1 + skips_forced
    arguments = REWARDS, 2**100 * skips_forced, TABLES, threads, skips_forced, True
    pass_id = len(d.legal_moves(d.DECK, rules=rules))
    return d.rl._engine.new_batch(rules, *arguments), pass_id


def batch(twins: Twins, data: bytes) -> None:
    source = itertools.chain(data, itertools.repeat(0))
    if next(source) % 2:
        with contextlib.suppress(TypeError, ValueError, OverflowError, IndexError):
            junk(twins.c, source)
        return
    options = pick(source, ["QQ", "OPEN_SPIEL"]), bool(next(source) % 2)
    deals, seed, steps = next(source) << next(source) % 57, next(source), data[6:]

    def play(d: ModuleType) -> object:
        tables, pass_id = batch_core(d, *options)
        # Cards that are dealt in order have the long airplanes and many bombs.
        deck = d.DECK[seed:] + d.DECK[:seed]
        starts = [d.Position([deck[:20], deck[20:37], deck[37:]])]
        starts += [d.Position.deal(seed + i) for i in range(1, TABLES)]
        seen = [
            tables.load(
                tuple(d.rl._engine.opening_table(p, deals, pass_id) for p in starts)
            )
        ]
        for step in steps:
            offsets = array.array("q", seen[-1][3])
            choices = [step % (b - a) for a, b in itertools.pairwise(offsets)]
            if step == 255:  # perhaps an illegal one
                choices[seed % TABLES] = seed - 8
            with contextlib.suppress(IndexError):
                chosen = memoryview(array.array("q", choices))
                seen.append(tables.deal() if step == 254 else tables.step(chosen))
        return [hash(b"".join(arrays)) for arrays in seen], tables.table(1)

    twins.agree(play)


def junk(d: ModuleType, source: Iterator[int]) -> None:
    """Give the C what Python never would."""
    core, (tables, pass_id) = d._native, batch_core(d, "QQ", True)

    def maybe(good: Any) -> Any:
        odd = [None, (), b"", "3", -1, 3, 15, 255, 0x88, 2**62, 2**64, pass_id + 1]
        if next(source) % 32 == 31:
            return pick(source, odd)
        return tuple(map(maybe, good)) if type(good) is tuple else good

    def table_state() -> Any:
        start = d.Position.deal(next(source)).hands
        cuts = [(list(hand), next(source) % 18) for hand in start]
        hands = tuple(d.Hand(cards[n:])._counts for cards, n in cuts)
        played = tuple(d.Hand(cards[:n])._counts for cards, n in cuts)
        recent = (pick(source, [pass_id, next(source) * 133]),) * 15
        tallies = next(source) % 3, next(source) % 15, next(source) % 2, next(source)
        return 2**64 - 1, hands, played, recent, *tallies, next(source) // 2 - 1

    def own_batch() -> Any:
        """Its move table is random, so a player on lead may have no move."""
        bodies = [(1 + next(source) % 5) << 4 * (next(source) % 15) for _ in range(3)]
        rows = tuple((i, b, d._packed.packing.size(b), 0) for i, b in enumerate(bodies))
        loads = [((next(source) % 3,), ((None, b, next(source) % 2),)) for b in bodies]
        deck = maybe(d.Rules.QQ._deck.counts)
        table = core.MoveTable(deck, rows, loads.__getitem__, None)
        bomb_kinds = bytes([next(source) for _ in rows])
        return core.BatchCore(
            *maybe((table, 1, bomb_kinds, REWARDS, (0, 0), TABLES, 2, 1, 1))
        )

    if next(source) % 4 == 0:
        _, hands, played, _, *_ = table_state()
        core.encode_cards(maybe(hands[0]))
        core.encode_turn(*maybe((next(source) % 3, hands[0], played, played * 5, 14)))
        return
    if next(source) % 2:
        tables = own_batch()
        if next(source) % 8:
            tables.deal()
    else:
        tables.load(maybe(tuple(table_state() for _ in range(TABLES))))
    tables.table(maybe(0))
    for _ in range(next(source)):
        tables.step(maybe(array.array("q", [next(source) // 250] * TABLES)))
