"""One whole deal, from the bidding to the score."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any, final

import attrs

from .._base.arguments import instance, integer, wrong_type
from .._base.errors import DoudizhuError, IllegalMoveError, Reason
from .._base.frozen import new, setters
from .._cards import deck as _shuffle
from .._cards.hand import Cards, Hand, as_hand, as_hands, packed_hand, total
from .._cards.packing import choose_suits, size
from .._moves.move import PASS, Move
from .._moves.rules import QQ, Rules
from .._play.hints import bombs_in
from .._play.position import Position, opening
from .._play.referee import classify, read, referee
from .._play.role import ROLES, SEATS, as_seat
from .actions import Action, Bid, Double, Flee, Play, Show, known_play
from .public import (
    PLAYING,
    TOP_BID,
    Phase,
    Table,
    Terms,
    set_action,
    set_phase,
    set_terms,
    set_turn,
)
from .scoring import Score, flee_score
from .view import View, make_view

_NO_CARDS = Hand()
_NEXT = (*SEATS[1:], SEATS[0])  # the seat after each


@final
@attrs.frozen(
    init=False, repr=False, eq=False, getstate_setstate=False, match_args=False
)
class Game(Table):
    """One deal, with suits, played by seats 0, 1 and 2.

    Every action checks the rules and returns a new game. One that is refused raises
    :class:`IllegalMoveError`, or an error about its cards. Where an action takes
    *seat*, that must be the seat whose turn it is.

    A game knows every card: send players their :meth:`view`.

    >>> game = Game.deal(seed=1, first_bidder=0).bid(3)
    >>> game.landlord, game.phase, [len(hand) for hand in game.hands]
    (0, <Phase.DECLARING: 'declaring'>, [20, 17, 17])
    """

    hands: tuple[Hand, ...]
    """The cards that each seat holds now."""
    position: Position | None
    """The card play, for bots and search; ``None`` until there is a landlord."""
    previous: Game | None
    """The game before the last action, if there was one."""
    _dealt: tuple[tuple[Hand, ...], Hand]

    def __init__(self) -> None:
        raise TypeError("start a game with Game.deal or Game.from_deal")

    @staticmethod
    def deal(
        seed: int | None = None, *, first_bidder: int | None = None, rules: Rules = QQ
    ) -> Game:
        """Shuffle and deal.

        A seed gives the same deal on every platform and in every release; without
        one, the operating system's randomness is used. Whoever can guess the seed
        knows all the cards. The first bidder is drawn too, unless it is given.

        >>> Game.deal(7) == Game.deal(7)
        True
        """
        hands, kitty, drawn = _shuffle.deal(seed)
        return _start(
            hands, kitty, drawn if first_bidder is None else first_bidder, rules
        )

    @staticmethod
    def from_deal(
        hands: Iterable[Cards],
        kitty: Cards,
        *,
        first_bidder: int = 0,
        rules: Rules = QQ,
    ) -> Game:
        """Start from given cards, with or without suits.

        >>> hands = ["33334444555566667", "77788889999TTTTJJ", "JJQQQQKKKKAAAA222"]
        >>> Game.from_deal(hands, "2BR").bid(3).hands[0]
        Hand('333344445555666672BR')

        :raises InvalidCardsError: if the cards do not come from one deck.
        :raises DoudizhuError: unless there are 17 cards in each hand and 3 in the
            kitty.
        """
        piles = [*as_hands(hands, len(SEATS)), as_hand(kitty)]
        sizes = [len(pile) for pile in piles]
        expected = [_shuffle.HAND_SIZE] * len(SEATS) + [_shuffle.KITTY_SIZE]
        if sizes != expected:
            raise DoudizhuError(
                f"the hands and the kitty must have {expected} cards, not {sizes}"
            )
        total(piles)
        return _start(tuple(piles[:-1]), piles[-1], first_bidder, rules)

    def next_deal(self, seed: int | None = None) -> Game:
        """Deal again once this game is over or void. The next seat bids first.

        >>> Game.deal(first_bidder=2).bid(0).bid(0).bid(0).next_deal().first_bidder
        0
        """
        if self.turn is not None:
            raise self._wrong_phase("deal again")
        return Game.deal(seed, first_bidder=_NEXT[self.first_bidder], rules=self.rules)

    @property
    def history(self) -> tuple[Action, ...]:
        actions, game = [], self
        while game._action and game.previous:
            actions.append(game._action)
            game = game.previous
        return tuple(actions[::-1])

    @property
    def kitty(self) -> Hand:
        """The three cards (底牌) that go to the landlord."""
        return self._dealt[1]

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points; ``None`` before the end, and zeros if void."""
        if self.phase is Phase.VOID:
            return (0,) * len(SEATS)
        return self._by_seat(self.score()) if self.phase is Phase.OVER else None

    def score(self) -> Score:
        """Return the itemised score, which is by role.

        >>> Game.deal(1, first_bidder=0).bid(3).flee(1).score().landlord
        0

        :raises IllegalMoveError: unless the phase is ``OVER``.
        """
        if self.phase is not Phase.OVER:
            raise self._wrong_phase("score")
        if not isinstance(self._action, Flee):
            return self._score(self.base)
        leaver = ROLES[self._after_landlord(self._action.seat)]
        bombs = self.bombs + sum(len(bombs_in(hand, self.rules)) for hand in self.hands)
        return flee_score(leaver, self.base, bombs, self.shown, self._doubled_roles())

    def view(self, seat: int) -> View:
        """Return what one seat may know.

        >>> Game.deal(1).view(0).kitty is None
        True
        """
        seat, landlord = as_seat(seat), self.landlord
        shown = self.hands[landlord] if landlord is not None and self.shown else None
        return make_view(
            self,
            seat=seat,
            hand=self.hands[seat],
            counts=tuple([size(hand._counts) for hand in self.hands]),
            kitty=None if landlord is None else self.kitty,
            shown_hand=shown,
        )

    def bid(self, n: int, *, seat: int | None = None) -> Game:
        """Bid 1, 2 or 3 (叫分), or pass with 0.

        >>> Game.deal(1).bid(1).legal_bids()
        (0, 2, 3)
        """
        action = Bid(self._actor("bid", Phase.BIDDING, seat), n)
        if action.value not in self.legal_bids():
            bids = ", ".join(map(str, self.legal_bids()))
            raise IllegalMoveError(
                f"the bid must be one of {bids}, where 0 is a pass",
                Reason.TOO_LOW if 0 < action.value <= self.base else Reason.BAD_VALUE,
                base=self.base,
            )
        terms = self._terms._replace(base=action.value or self.base)
        if terms.base < TOP_BID and _NEXT[action.seat] != self.first_bidder:
            return self._after(action, Phase.BIDDING, _NEXT[action.seat], terms)
        if not terms.base:
            return self._after(action, Phase.VOID, None, terms)
        landlord = next(
            bid.seat
            for bid in (*self.history, action)
            if isinstance(bid, Bid) and bid.value == terms.base
        )
        hands = list(self.hands)
        hands[landlord] += self.kitty
        by_role = hands[landlord:] + hands[:landlord]
        return self._after(
            action,
            Phase.DECLARING if self.rules.declarations else Phase.PLAYING,
            landlord,
            terms._replace(landlord=landlord),
            tuple(hands),
            opening(tuple(hand._counts for hand in by_role), self.rules),
        )

    def show(self, yes: bool = True, *, seat: int | None = None) -> Game:
        """Say whether the landlord shows their hand (亮牌), which triples the stakes.

        >>> Game.deal(1, first_bidder=0).bid(3).show().multiplier(1)
        3
        """
        action = Show(self._actor("show", Phase.DECLARING, seat), yes)
        if action.seat != self.landlord:
            raise self._out_of_turn(self.landlord, "only the landlord may show")
        return self._declared(action, self._terms._replace(shown=yes))

    def double(self, yes: bool = True, *, seat: int | None = None) -> Game:
        """Say whether the peasant whose turn it is doubles (加棒).

        >>> Game.deal(1, first_bidder=0).bid(3).show(False).double().doubled
        frozenset({1})
        """
        action = Double(self._actor("double", Phase.DECLARING, seat), yes)
        if action.seat == self.landlord:
            raise self._out_of_turn(seat, "only a peasant may double")
        doubled = self.doubled | {action.seat} if yes else self.doubled
        return self._declared(action, self._terms._replace(doubled=doubled))

    def play(
        self,
        cards: Cards,
        *,
        seat: int | None = None,
        reading: Move | str | None = None,
    ) -> Game:
        """Play cards or pass, judged as by :func:`check_play`.

        Cards with suits leave the hand exactly; ranks or a :class:`Move` take
        matching ones. *reading* says which move the cards are meant as.

        >>> game = Game.deal(1, first_bidder=0, rules=Rules.DOUZERO).bid(3)
        >>> game.play(game.hints()[0]).turn
        1

        :raises NoPatternError: if the cards make no move.
        """
        seat = self._actor("play", PLAYING, seat)
        position, hands = self.position, self.hands
        assert position is not None
        hand = hands[seat]
        if type(cards) is not Move or reading is not None:
            move, played = self._judge(cards, reading, hand)
            position = position.play(move)
        else:  # a Move has no suits, so the position can judge it alone
            move, position, played = cards, position.play(cards), _NO_CARDS
            if move is not PASS:
                suits = choose_suits(hand._counts, hand._suits, move._counts)
                played = packed_hand(move._counts, suits)
        action, turn = known_play(seat, move, played), _NEXT[seat]
        if move is not PASS:
            left = packed_hand(hand._counts - move._counts, hand._suits ^ played._suits)
            hands = (*hands[:seat], left, *hands[seat + 1 :])
            if position.winner is not None:
                return self._after(
                    action, Phase.OVER, None, self._terms, hands, position
                )
        return self._after(action, PLAYING, turn, self._terms, hands, position)

    def _judge(
        self, cards: Cards, reading: Move | str | None, hand: Hand
    ) -> tuple[Move, Hand]:
        wanted, moves = read(cards)
        if reading is not None:
            meant = classify(reading, rules=self.rules)
            if meant not in moves:
                message = f"{wanted or 'no cards'} cannot be played as {meant}"
                raise IllegalMoveError(message, Reason.WRONG_READING, cards=wanted)
            moves = (meant,)
        return referee(wanted, moves, hand, self._round()[0], self.rules)

    def flee(self, seat: int) -> Game:
        """Leave the game (逃跑), at any time before the end and out of turn too.

        During the bidding this voids the deal. After it, the game is over with no
        winner, and the leaver pays :func:`flee_penalty` to nobody.

        >>> Game.deal(1).flee(2).points
        (0, 0, 0)
        """
        action = Flee(seat)
        if self.turn is None:
            raise self._wrong_phase("leave")
        phase = Phase.VOID if self.landlord is None else Phase.OVER
        return self._after(action, phase, None, self._terms)

    def apply(self, action: Action) -> Game:
        """Take any action. Applying a history to its deal gives that game again.

        >>> Game.deal(1, first_bidder=2).apply(Bid(2, 3)).landlord
        2
        """
        match action:
            case Play():
                if action.cards is None or action.cards == action.move.cards:
                    return self.play(action.move, seat=action.seat)
                return self.play(action.cards, seat=action.seat, reading=action.move)
            case Bid(seat, value):
                return self.bid(value, seat=seat)
            case Show(seat, yes):
                return self.show(yes, seat=seat)
            case Double(seat, yes):
                return self.double(yes, seat=seat)
            case Flee(seat):
                return self.flee(seat)
        raise wrong_type("action", "a Bid, Show, Double, Play or Flee", action)

    def _actor(self, verb: str, phase: Phase, seat: int | None) -> int:
        """Return the seat that is to act, if it may do this now."""
        if seat is not None:
            seat = as_seat(seat)
        if self.phase is not phase or self.turn is None:
            raise self._wrong_phase(verb)
        if seat is not None and seat != self.turn:
            raise self._out_of_turn(seat, f"seat {seat} cannot {verb} now")
        return self.turn

    def _wrong_phase(self, verb: str) -> IllegalMoveError:
        message = f"cannot {verb}: the game is {self.phase}"
        return IllegalMoveError(message, Reason.WRONG_PHASE, phase=self.phase)

    def _out_of_turn(self, seat: int | None, problem: str) -> IllegalMoveError:
        message = f"{problem}, and it is the turn of seat {self.turn}"
        return IllegalMoveError(message, Reason.OUT_OF_TURN, seat=seat, turn=self.turn)

    def _declared(self, action: Show | Double, terms: Terms) -> Game:
        turn = _NEXT[action.seat]
        phase = Phase.PLAYING if turn == self.landlord else Phase.DECLARING
        return self._after(action, phase, turn, terms)

    def _after(
        self,
        action: Action,
        phase: Phase,
        turn: int | None,
        terms: Terms,
        hands: tuple[Hand, ...] | None = None,
        position: Position | None = None,
    ) -> Game:
        game = new(Game)
        set_phase(game, phase)
        set_turn(game, turn)
        set_terms(game, terms)
        set_action(game, action)
        _set_hands(game, hands or self.hands)
        _set_position(game, position or self.position)
        _set_previous(game, self)
        _set_dealt(game, self._dealt)
        return game

    def _acting_hand(self, phase: Phase) -> Hand | None:
        if self.phase is not phase or self.turn is None:
            return None
        return self.hands[self.turn]

    def _round(self) -> tuple[Move, int]:
        return (PASS, 0) if self.position is None else self.position._state[2:4]

    def __repr__(self) -> str:
        return f"<Game: {self.phase}, turn {self.turn}, {len(self.history)} actions>"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "hands": self._dealt[0],
            "kitty": self.kitty,
            "first_bidder": self.first_bidder,
            "rules": self.rules,
            "history": self.history,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal = {name: value for name, value in state.items() if name != "history"}
        game = functools.reduce(Game.apply, state["history"], Game.from_deal(**deal))
        for name in (*Table.__slots__, *attrs.fields_dict(Game)):
            object.__setattr__(self, name, getattr(game, name))


_set_hands, _set_position, _set_previous, _set_dealt = setters(
    Game, "hands", "position", "previous", "_dealt"
)


def _start(
    hands: tuple[Hand, ...], kitty: Hand, first_bidder: int, rules: Rules
) -> Game:
    first_bidder = integer("first_bidder", first_bidder, SEATS[0], SEATS[-1])
    terms = Terms(instance("rules", rules, Rules), first_bidder)
    game = new(Game)
    set_phase(game, Phase.BIDDING)
    set_turn(game, first_bidder)
    set_terms(game, terms)
    set_action(game, None)
    game.__attrs_init__(hands, None, None, (hands, kitty))
    return game
