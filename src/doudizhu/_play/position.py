"""Card play alone: whose turn it is, what they must beat, and who went out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, final

from .._base.arguments import instance, integer, member
from .._base.backend import core
from .._base.details import refusal
from .._base.drawable import Drawable
from .._base.frozen import new
from .._cards.deck import deal_cards
from .._cards.hand import Hand, as_hands, packed_hand, total
from .._cards.piles import together
from .._moves.catalogue import TABLE
from .._moves.move import PASS, Cards, Move
from .._moves.rules import QQ, Rules
from .._moves.shortcuts import with_shortcut
from .plays import allowed, read_play
from .referee import is_legal, referee
from .role import ROLES, Role
from .turns import NEXT_TURN, round_after_pass


@final
class Position(Drawable):
    """A moment in the card play, with open hands and no suits or score.

    *hands* are in :class:`Role` order: three, or two (the landlord's and
    ``DOWN``'s) for a puzzle. *last* is the play to beat, and *passes* counts the
    passes since it.

    >>> position = Position(["3 99", "4 KK", "5"]).play("99")
    >>> position
    Position(['3', '4KK', '5'], turn=Role.DOWN, last='99')
    >>> position.legal_moves()
    (Move('KK'), PASS)

    :raises InvalidCardsError: if the hands and *last* do not fit one deck.
    :raises DoudizhuError: if two hands are empty, or *turn* or *passes* cannot be.
    """

    # Each hand's counts, the index of the one to move, the play to beat (PASS on a
    # lead), the passes and the rules. The C shortcuts read and write this tuple.
    __slots__ = ("__weakref__", "_parts")
    _parts: tuple[tuple[int, ...], int, Move, int, Rules]

    def __init__(
        self,
        hands: Iterable[Cards],
        *,
        turn: Role = Role.LANDLORD,
        last: Cards | None = None,
        passes: int = 0,
        rules: Rules = QQ,
    ) -> None:
        held = as_hands(hands, 2, 3)
        instance("rules", rules, Rules)
        on_table = read_play(PASS if last is None else last)
        to_beat = allowed(on_table, rules)[0] if on_table.cards else PASS
        total([*held, on_table.cards])
        if sum(not hand for hand in held) > 1:
            message = "two hands cannot be empty: the first one ends the game"
            raise refusal("two_empty_hands", message)
        if to_beat is PASS and integer("passes", passes):
            raise refusal("passes_on_lead", "passes must be 0 on a lead")
        passes = integer("passes", passes, 0, len(held) - 2)
        counts = tuple(hand._counts for hand in held)
        self._parts = (counts, _index("turn", turn, counts), to_beat, passes, rules)

    def __init_subclass__(cls) -> None:
        raise TypeError("Position cannot be subclassed: keep one in an attribute")

    @staticmethod
    def deal(seed: int | None = None, *, rules: Rules = QQ) -> Position:
        """Deal 20, 17 and 17 cards, with the landlord to lead.

        These are the cards of :meth:`Game.deal`, with seat 0 taking the kitty.

        >>> [len(hand) for hand in Position.deal(1).hands]
        [20, 17, 17]
        """
        (first, *others), kitty, _ = deal_cards(seed)
        hands = together(first, kitty), *others
        return first_lead(hands, instance("rules", rules, Rules))

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The hands, in :class:`Role` order."""
        return tuple(map(packed_hand, self._parts[0]))

    @property
    def turn(self) -> Role:
        """Who is to move, or would be if the game had not ended."""
        return ROLES[self._parts[1]]

    @property
    def last(self) -> Move | None:
        """The play to beat; ``None`` on a lead."""
        last = self._parts[2]
        return None if last is PASS else last

    @property
    def passes(self) -> int:
        """The passes since :attr:`last`."""
        return self._parts[3]

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._parts[4]

    @property
    def winner(self) -> Role | None:
        """Who went out, if anyone has. A peasant wins for both peasants."""
        hands = self._parts[0]
        return ROLES[hands.index(0)] if 0 in hands else None

    def hand(self, role: Role) -> Hand:
        """Return one role's hand.

        >>> Position(["3", "44"]).hand(Role.DOWN)
        Hand('44')
        """
        hands = self._parts[0]
        return packed_hand(hands[_index("role", role, hands)])

    @with_shortcut(core.quick_position_moves)
    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves of the player to move; none once the game has ended."""
        hands, turn, last, _, rules = self._parts
        if 0 in hands:
            return ()
        return TABLE.scan(hands[turn], last._group, rules._forbidden)

    @with_shortcut(core.quick_position_play)
    def play(self, cards: Cards) -> Position:
        """Return the position after a play or a pass, judged as by :func:`check_play`.

        >>> Position(["33", "4"]).play("33").winner
        <Role.LANDLORD: 'landlord'>

        :raises NoPatternError: if the cards make no move.
        :raises IllegalMoveError: if the move is not legal, or the game has ended.
        """
        hands, turn, last, passes, rules = self._parts
        if 0 in hands:
            raise refusal("already_out", "the game has ended")
        if type(cards) is not Move or not is_legal(cards, hands[turn], last, rules):
            cards = referee(read_play(cards), packed_hand(hands[turn]), last, rules)
        if cards is not PASS:
            left = [*hands]
            left[turn] -= cards._counts
            hands, last, passes = (*left,), cards, 0
        else:
            last, passes = round_after_pass(last, passes, len(hands))
        position = new(Position)
        position._parts = (hands, NEXT_TURN[len(hands)][turn], last, passes, rules)
        return position

    def __getstate__(self) -> dict[str, Any]:
        return {
            "hands": [str(hand) for hand in self.hands],
            "turn": self.turn,
            "last": str(self.last) if self.last else None,
            "passes": self.passes,
            "rules": self.rules,
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts[:4])  # rules are slow to hash, and seldom differ

    def __repr__(self) -> str:
        parts = [repr([str(hand) for hand in self.hands])]
        if self.turn is not Role.LANDLORD:
            parts.append(f"turn=Role.{self.turn.name}")
        if self.last is not None:
            parts.append(f"last='{self.last}'")
        if self.passes:
            parts.append(f"passes={self.passes}")
        if self.rules != QQ:
            parts.append(f"rules={self.rules!r}")
        return f"Position({', '.join(parts)})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        Position.__init__(self, **state)


def first_lead(hands: tuple[Hand, ...], rules: Rules) -> Position:
    """Return the landlord's first lead, for hands that are known to be a deal."""
    position = new(Position)
    position._parts = (tuple([hand._counts for hand in hands]), 0, PASS, 0, rules)
    return position


def _index(name: str, role: Role, hands: tuple[int, ...]) -> int:
    index = ROLES.index(member(name, role, Role))
    if index >= len(hands):
        message = f"{name} must be LANDLORD or DOWN when there are two hands"
        raise refusal("no_third_hand", message, argument=name)
    return index
