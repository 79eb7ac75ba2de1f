"""House rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import attrs

from .._backend import core
from .._base.arguments import flag, instance, integer, member, members
from .._base.details import make_error
from .._cards.card import Card, cards_of
from .._cards.wild_ranks import MOST_WILD_RANKS, needs_one_deck
from .._moves.bidding import Bidding
from .._moves.catalogue import table_for
from .._moves.move import Move
from .._moves.move_table import WILD_TABLES
from .._packed.deck import DECKS, FEWEST_PLAYERS, MOST_PLAYERS, Deck
from .._patterns import (
    ADJACENT_TRIO,
    BOMB_AS_PAIRS,
    BOTH_JOKERS,
    KIND_TRAITS,
    OUTSIDE,
    PATTERNS,
    REPEATS,
    Kind,
)
from .role import ROLES, Role
from .stakes import Stakes

MAX_HANDICAP = 12  # with four grabs, the peasant then still has to play a card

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
        raise make_error("cannot_be_banned", message)
    return banned


def _players(value: int) -> int:
    return integer("players", value, FEWEST_PLAYERS, MOST_PLAYERS)


def _bidding(value: Bidding | str) -> Bidding:
    return member("bidding", value, Bidding)


def _wild_ranks(value: int) -> int:
    return integer("wild_ranks", value, 0, MOST_WILD_RANKS)


def _handicap(value: int | None) -> int | None:
    return None if value is None else integer("handicap", value, 0, MAX_HANDICAP)


def _stakes(value: Stakes | Mapping[str, Any]) -> Stakes:
    """Take a mapping too, so that ``Rules(**attrs.asdict(rules))`` works."""
    if isinstance(value, Mapping):
        return Stakes(**value)
    return instance("stakes", value, Stakes)


class _Compiled:
    """Holds what follows from the options, where attrs does not take it for one."""

    __slots__ = ("_deck", "_forbidden", "_options", "_table", "_wild_tables")
    _deck: Deck
    _forbidden: int  # traits
    _options: dict[str, Any]
    if TYPE_CHECKING:  # at run time, the C classes take no parameter
        _table: core.MoveTable[Move]  # or None, until the rules are ``prepared``
        _wild_tables: dict[object, core.WildTable[Move]]


@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False)
class Rules(_Compiled):
    """The options on which tables differ. The defaults are QQ's.

    Any mix works, but a handicap needs two players, and wild cards or a kitty bonus one
    deck.

    >>> Rules() == Rules.QQ
    True
    >>> readings("7777BR", rules=Rules(both_jokers_as_kickers=False))
    ()

    :raises DoudizhuError: if an option is out of range, or for one of those mixes.
    """

    kicker_repeats: int = attrs.field(default=4, converter=_repeats)
    """How many single kickers may share a rank, 1 to 4. ``333444+55`` needs 2."""
    both_jokers_as_kickers: bool = attrs.field(default=True, validator=flag)
    """Whether ``7777+BR`` is a move, and with two decks ``333444+BBRR``."""
    adjacent_trio_as_kickers: bool = attrs.field(default=True, validator=flag)
    """Whether exactly three single kickers may have a rank that would extend the
    chain, as in ``333444555+666``."""
    bomb_as_two_pairs: bool = attrs.field(default=True, validator=flag)
    """Whether ``333444+5555`` and ``4444+3333`` are moves. With two decks, whether
    kicker pairs may share a rank at all."""
    banned: frozenset[Kind] = attrs.field(default=frozenset(), converter=_banned)
    """Kinds that do not exist. ``SINGLE`` and ``PASS`` cannot be banned."""
    declarations: bool = attrs.field(default=True, validator=flag)
    """Whether a game has the round of showing (亮牌) and doubling (加棒)."""
    players: int = attrs.field(default=3, converter=_players)
    """How many play. :doc:`Two <games/two>` leave out the 3s and 4s, and
    :doc:`four <games/four>` use two decks."""
    bidding: Bidding = attrs.field(default=Bidding.POINTS, converter=_bidding)
    """How the landlord is chosen."""
    wild_ranks: int = attrs.field(default=0, converter=_wild_ranks)
    """How many ranks a deal draws to be :doc:`wild <games/wild>` (癞子), 0 to 2.
    Outside a game, say which they are with ``wild=``."""
    handicap: int | None = attrs.field(default=None, converter=_handicap)
    """How many cards the one peasant is spared (让牌), 0 to 12, and then one more for
    each grab. With ``None``, grabs spare none either."""
    stakes: Stakes = attrs.field(default=Stakes(), converter=_stakes)
    """What multiplies the points. A mapping of its options will do."""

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
    HAPPY: ClassVar[Rules]
    """:doc:`欢乐斗地主 <games/happy>`: grabbing, early shows and everyone's doubles."""
    WILD: ClassVar[Rules]
    """:doc:`癞子斗地主 <games/wild>`: 欢乐斗地主 with one wild rank."""
    DOUBLE_WILD: ClassVar[Rules]
    """:doc:`天地癞子 <games/wild>`: two wild ranks, and bombs of up to twelve cards."""
    TWO_PLAYER: ClassVar[Rules]
    """:doc:`二人斗地主 <games/two>`: a short deck, grabbing and a handicap."""
    FOUR_PLAYER: ClassVar[Rules]
    """:doc:`四人斗地主 <games/four>`: two decks, and bombs of up to eight cards."""

    def __attrs_post_init__(self) -> None:
        deck = DECKS[self.players]
        if self.handicap is not None and self.players != 2:
            raise handicap_needs_two()
        if self.stakes.kitty_bonus and deck.copies == 2:
            message = "a kitty bonus needs a kitty of three, so not four players"
            raise make_error("bonus_with_two_decks", message)
        if self.wild_ranks and deck.copies == 2:
            raise needs_one_deck()
        object.__setattr__(self, "_deck", deck)
        object.__setattr__(self, "_wild_tables", WILD_TABLES[deck])
        forbidden = sum(restriction.trait for restriction in restrictions(self))
        object.__setattr__(self, "_forbidden", forbidden | OUTSIDE[deck])
        object.__setattr__(self, "_options", _chosen(self))
        object.__setattr__(self, "_table", None)

    @property
    def deck(self) -> tuple[Card, ...]:
        """All the cards of this game, in ascending order.

        >>> Rules.QQ.deck == DECK, len(Rules.FOUR_PLAYER.deck)
        (True, 108)
        """
        return cards_of(self._deck)

    @property
    def roles(self) -> tuple[Role, ...]:
        """The roles of this game, in play order.

        >>> [role.name for role in Rules.FOUR_PLAYER.roles]
        ['LANDLORD', 'DOWN', 'ACROSS', 'UP']
        """
        return ROLES[self.players]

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
        if "bidding" in changed:
            changed["bidding"] = f"Bidding.{self.bidding.name}"
        if self.banned:
            kinds = [f"Kind.{kind.name}" for kind in Kind if kind in self.banned]
            changed["banned"] = "{" + ", ".join(kinds) + "}"
        return f"Rules({', '.join(f'{k}={v}' for k, v in changed.items())})"

    def __getstate__(self) -> dict[str, Any]:
        return options(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An option that is newer than the pickle takes its default.
        Rules.__init__(self, **state)


def handicap_needs_two() -> Exception:
    return make_error("handicap_needs_two", "a handicap needs exactly two players")


def not_in_these_rules(argument: str) -> Exception:
    message = f"these rules do not allow {argument}"
    return make_error("not_in_these_rules", message, argument=argument)


def prepared(rules: Rules) -> Rules:
    """Check a ``rules=`` argument, and make sure that it has its deck's table."""
    if instance("rules", rules, Rules)._table is None:
        object.__setattr__(rules, "_table", table_for(rules._deck))
    return rules


def options(rules: Rules) -> dict[str, Any]:
    """Return the options as JSON values that ``Rules`` takes back.

    A later option is left out while it has its default, so rules that use nothing new
    are written as the first release writes them, and it can read them.
    """
    chosen = {**rules._options, "banned": [*rules._options["banned"]]}
    if "stakes" in chosen:
        chosen["stakes"] = {
            name: value.copy() if isinstance(value, (list, dict)) else value
            for name, value in chosen["stakes"].items()
        }
    return chosen


def uses_later_option(rules: Rules) -> bool:
    return len(rules._options) > len(FIRST_OPTIONS)


def _chosen(rules: Rules) -> dict[str, Any]:
    chosen = {
        field.name: getattr(rules, field.name)
        for field in attrs.fields(Rules)
        if field.name in FIRST_OPTIONS or getattr(rules, field.name) != field.default
    }
    if "bidding" in chosen:
        chosen["bidding"] = rules.bidding.value
    if "stakes" in chosen:
        chosen["stakes"] = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in rules.stakes.__getstate__().items()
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
        if kind in rules.banned or rules._deck.copies > PATTERNS[kind].most_decks:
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


QQ = Rules.QQ = prepared(Rules())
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
Rules.HAPPY = Rules(
    bidding=Bidding.GRAB,
    stakes=Stakes(
        show=2,
        early_show=5,
        doubles=(2, 4),
        landlord_doubles=True,
        leaver_pays_others=True,
    ),
)
Rules.WILD = Rules.HAPPY.replace(
    wild_ranks=1, stakes=Rules.HAPPY.stakes.replace(bombs=(4,), rocket=4)
)
Rules.DOUBLE_WILD = Rules.WILD.replace(wild_ranks=2)
Rules.TWO_PLAYER = Rules(
    players=2,
    bidding=Bidding.GRAB,
    handicap=1,
    declarations=False,
    stakes=Stakes(leaver_pays_others=True),
)
Rules.FOUR_PLAYER = Rules(
    players=4,
    both_jokers_as_kickers=False,
    bomb_as_two_pairs=False,
    declarations=False,
    stakes=Stakes(bombs=(1, 1, 2, 2, 3), rocket=3, leaver_pays_others=True),
)

PRESETS = {name: v for name, v in vars(Rules).items() if isinstance(v, Rules)}
