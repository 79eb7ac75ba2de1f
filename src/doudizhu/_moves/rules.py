"""House rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple, Self

import attrs

from .._base.arguments import instance, integer, members
from .._base.details import refusal
from .patterns import (
    ADJACENT_TRIO,
    BOMB_AS_PAIRS,
    BOTH_JOKERS,
    KIND_TRAITS,
    REPEATS,
    Kind,
)

# The options of release 1.0.0. This never grows.
FIRST_OPTIONS = frozenset(
    {
        "kicker_repeats",
        "both_jokers_as_kickers",
        "adjacent_trio_as_kickers",
        "bomb_as_two_pairs",
        "banned",
        "declarations",
    }
)


def _repeats(value: int) -> int:
    return integer("kicker_repeats", value, 1, max(REPEATS))


def _banned(kinds: Iterable[Kind | str]) -> frozenset[Kind]:
    banned = members("banned", kinds, Kind)
    if banned & {Kind.SINGLE, Kind.PASS}:
        message = "SINGLE and PASS cannot be banned: play could get stuck"
        raise refusal("cannot_be_banned", message)
    return banned


def _flag(_: object, field: attrs.Attribute[bool], value: object) -> None:
    instance(field.name, value, bool)


class _Compiled:
    """Holds what follows from the options, where attrs does not take it for one."""

    __slots__ = ("_forbidden", "_options")
    _forbidden: int  # traits
    _options: dict[str, Any]


@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False)
class Rules(_Compiled):
    """The options on which tables differ. The defaults are QQ's, and any mix works.

    >>> Rules() == Rules.QQ
    True
    >>> readings("7777BR", rules=Rules(both_jokers_as_kickers=False))
    ()

    :raises DoudizhuError: if an option is out of range.
    """

    kicker_repeats: int = attrs.field(default=4, converter=_repeats)
    """How many single kickers may share a rank, 1 to 4. ``333444+55`` needs 2."""
    both_jokers_as_kickers: bool = attrs.field(default=True, validator=_flag)
    """Whether ``7777+BR`` is a move."""
    adjacent_trio_as_kickers: bool = attrs.field(default=True, validator=_flag)
    """Whether exactly three single kickers may have a rank that would extend the
    chain, as in ``333444555+666``."""
    bomb_as_two_pairs: bool = attrs.field(default=True, validator=_flag)
    """Whether ``333444+5555`` and ``4444+3333`` are moves."""
    banned: frozenset[Kind] = attrs.field(default=frozenset(), converter=_banned)
    """Kinds that do not exist. ``SINGLE`` and ``PASS`` cannot be banned."""
    declarations: bool = attrs.field(default=True, validator=_flag)
    """Whether a game has the round of showing (亮牌) and doubling (加棒)."""

    QQ: ClassVar[Rules]
    """QQ Games' rules, the default everywhere."""
    DOUZERO: ClassVar[Rules]
    """The moves of DouZero's generator."""
    RLCARD: ClassVar[Rules]
    """The moves of RLCard."""
    OPEN_SPIEL: ClassVar[Rules]
    """The moves of OpenSpiel."""
    PAGAT: ClassVar[Rules]
    """The moves that pagat.com describes."""

    def __attrs_post_init__(self) -> None:
        forbidden = sum(restriction.trait for restriction in restrictions(self))
        object.__setattr__(self, "_forbidden", forbidden)
        object.__setattr__(self, "_options", _chosen(self))

    def replace(self, **changes: Any) -> Self:
        """Return these rules with some options changed.

        >>> Rules.QQ.replace(kicker_repeats=2)
        Rules(kicker_repeats=2)

        :raises DoudizhuError: if an option is out of range.
        """
        return attrs.evolve(self, **changes)

    def __repr__(self) -> str:
        for name, preset in PRESETS.items():
            if self == preset:
                return f"Rules.{name}"
        changed = {
            name: repr(value)
            for name, value in attrs.asdict(self, recurse=False).items()
            if value != getattr(QQ, name)
        }
        if self.banned:
            kinds = [f"Kind.{kind.name}" for kind in Kind if kind in self.banned]
            changed["banned"] = "{" + ", ".join(kinds) + "}"
        return f"Rules({', '.join(f'{k}={v}' for k, v in changed.items())})"

    def __getstate__(self) -> dict[str, Any]:
        return options(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An option that is newer than the pickle takes its default.
        Rules.__init__(self, **state)


def options(rules: Rules) -> dict[str, Any]:
    """Return the options as JSON values that ``Rules(**options)`` takes back.

    A later option is left out while it has its default, so rules that use nothing new
    are written as the first release writes them, and it can read them.
    """
    return {**rules._options, "banned": [*rules._options["banned"]]}


def uses_later_option(rules: Rules) -> bool:
    return len(rules._options) > len(FIRST_OPTIONS)


def _chosen(rules: Rules) -> dict[str, Any]:
    chosen = {
        field.name: getattr(rules, field.name)
        for field in attrs.fields(Rules)
        if field.name in FIRST_OPTIONS or getattr(rules, field.name) != field.default
    }
    return chosen | {"banned": [kind.value for kind in Kind if kind in rules.banned]}


class Restriction(NamedTuple):
    """A trait that some rules forbid, and how an error explains that."""

    trait: int
    detail: str
    words: str
    facts: dict[str, object]


def restrictions(rules: Rules) -> Iterator[Restriction]:
    for kind, trait in KIND_TRAITS.items():
        if kind in rules.banned:
            words = f"any {kind.replace('_', ' ')}"
            yield Restriction(trait, "kind_banned", words, {"kind": kind})
    if not rules.both_jokers_as_kickers:
        words = "both jokers as kickers"
        yield Restriction(BOTH_JOKERS, "jokers_as_kickers", words, {})
    if not rules.bomb_as_two_pairs:
        words = "a bomb as two pairs of kickers"
        yield Restriction(BOMB_AS_PAIRS, "bomb_as_kickers", words, {})
    if trait := REPEATS.get((most := rules.kicker_repeats) + 1, 0):
        words = f"more than {most} of a rank among single kickers"
        yield Restriction(trait, "repeated_kickers", words, {"most": most})
    if not rules.adjacent_trio_as_kickers:
        words = "a trio next to the chain as kickers"
        yield Restriction(ADJACENT_TRIO, "adjacent_trio", words, {})


def forbidden_by(rules: Rules) -> int:
    return instance("rules", rules, Rules)._forbidden


QQ = Rules.QQ = Rules()
Rules.DOUZERO = Rules(bomb_as_two_pairs=False, declarations=False)
Rules.RLCARD = Rules.DOUZERO.replace(
    kicker_repeats=3,
    both_jokers_as_kickers=False,
    adjacent_trio_as_kickers=False,
)
Rules.OPEN_SPIEL = Rules.RLCARD.replace(
    adjacent_trio_as_kickers=True,
    banned={Kind.FOUR_WITH_SINGLES, Kind.FOUR_WITH_PAIRS},
)
Rules.PAGAT = Rules.RLCARD.replace(kicker_repeats=1)

PRESETS = {name: v for name, v in vars(Rules).items() if isinstance(v, Rules)}
