"""One whole deal: the public state, and the hidden cards that go with it."""

from __future__ import annotations

import copy
import functools
from collections.abc import Iterable, Mapping
from typing import Any, final

import attrs

from .._base.errors import DoudizhuError
from .._base.frozen import fills, new
from .._cards.arithmetic import NO_CARDS, is_part_for, together, without
from .._cards.hand import Hand
from .._cards.shuffle import deal_cards
from .._cards.suit_choice import choose_cards, new_secret
from .._cards.wild_ranks import Wild, wild_letters
from .._moves.move import PASS, Cards, Move
from .._play.hints import bombs_in
from .._play.position import Position, first_lead
from .._play.referee import judge_cards, judge_move
from .._play.turns import NEXT_TURN
from .._rules.role import as_seat, by_role, role_of
from .._rules.rules import QQ, Rules, prepared
from . import auction, card_play, declaring
from . import bidding as grabbing
from . import turn as course
from .actions import Action, Bid, Double, Flee, Grab, Play, Show, unchecked_play
from .dealing import Deal, arrangements, checked_deal, first_state
from .messages import action_sent
from .multipliers import bomb_factor
from .phase import PLAYING, Phase
from .properties import PublicProperties
from .public_view import PublicView, make_public_view, only_open
from .settlement import Score, settle_leaving
from .state import PublicState
from .view import View, make_view


@final
class Game(PublicProperties):
    """One deal, with suits, played by seats that count from 0.

    Every action checks the rules and returns a new game. One that is refused raises
    :class:`IllegalMoveError`, or an error about its cards. Where an action takes
    *seat*, that must be the seat whose turn it is.

    A game knows every card: send players their :meth:`view`, and others :attr:`public`.

    >>> game = Game.deal(seed=1, first_bidder=0).bid(3)
    >>> game.landlord, game.phase, [len(hand) for hand in game.hands]
    (0, <Phase.DECLARING: 'declaring'>, [20, 17, 17])
    """

    __slots__ = ("_deal", "_hands", "_position", "_previous")
    _deal: Deal
    _hands: tuple[Hand, ...]
    _position: Position | None
    _previous: Game | None

    def __init__(self) -> None:
        raise TypeError("start a game with Game.deal or Game.from_deal")

    @staticmethod
    def deal(
        seed: int | None = None,
        *,
        first_bidder: int | None = None,
        landlord: int | None = None,
        base: int = 1,
        open_hands: Iterable[int] = (),
        rules: Rules = QQ,
    ) -> Game:
        """Shuffle and deal.

        A seed gives the same deal on every platform and in every release; without
        one, the operating system's randomness is used. Whoever can guess the seed
        knows all the cards. Any wild ranks are drawn too, and so is the first bidder,
        unless it is given. The other arguments are as in :meth:`from_deal`.

        >>> Game.deal(7) == Game.deal(7)
        True
        """
        deck = prepared(rules)._deck
        hands, kitty, drawn, wild = deal_cards(seed, deck, rules.wild_ranks)
        deal = Deal(hands, kitty, wild, new_secret(seed))
        seat = drawn if first_bidder is None else first_bidder
        state = first_state(rules, deal.face_down, seat, landlord, base, open_hands)
        return _new_game(state, deal, None)

    @staticmethod
    def from_deal(
        hands: Iterable[Cards],
        kitty: Cards,
        *,
        first_bidder: int = 0,
        landlord: int | None = None,
        base: int = 1,
        open_hands: Iterable[int] = (),
        wild: Cards | None = None,
        rules: Rules = QQ,
    ) -> Game:
        """Start from given cards, with or without suits.

        With a *landlord*, the game starts after the bidding: that seat takes the
        kitty, and *base* stands for the winning bid. It may be any stake from 1 up.

        *open_hands* are the seats that show before the deal (明牌开始), in the order
        that they said so. The first of them bids first, whatever *first_bidder* is.
        *wild* has :attr:`Rules.wild_ranks` ranks, in the order that they are shown.

        >>> hands = ["33334444555566667", "77788889999TTTTJJ", "JJQQQQKKKKAAAA222"]
        >>> Game.from_deal(hands, "2BR", landlord=0, base=5).hands[0]
        Hand('333344445555666672BR')

        :raises InvalidCardsError: if the cards do not come from the deck.
        :raises DoudizhuError: if a hand or the kitty has the wrong size, for a *base*
            without a *landlord*, or for *open_hands* or *wild* that the rules do not
            allow.
        """
        deal = checked_deal(hands, kitty, wild, rules)
        state = first_state(
            rules, deal.face_down, first_bidder, landlord, base, open_hands
        )
        return _new_game(state, deal, None)

    def next_deal(
        self, seed: int | None = None, *, open_hands: Iterable[int] = ()
    ) -> Game:
        """Deal again once this game is over or void.

        The next seat bids first, unless there are *open_hands*.

        >>> Game.deal(first_bidder=2).bid(0).bid(0).bid(0).next_deal().first_bidder
        0
        """
        if self.turn is not None:
            raise course.wrong_phase(self._state, "deal again")
        seat, rules = NEXT_TURN[len(self._hands)][self.first_bidder], self.rules
        return Game.deal(seed, first_bidder=seat, open_hands=open_hands, rules=rules)

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The cards that each seat holds now."""
        return self._hands

    @property
    def kitty(self) -> Hand:
        """The cards (底牌) that go to the landlord."""
        return self._deal.kitty

    @property
    def meta(self) -> dict[str, Any] | None:
        """A copy of the *meta* in the record that this game was read from, or ``None``.

        Later states keep it, and saving them stores it again. ``==`` ignores it.

        >>> record.loads(record.dumps(Game.deal(1), meta={"table": 7})).bid(3).meta
        {'table': 7}
        """
        return copy.deepcopy(self._deal.meta)

    @property
    def position(self) -> Position | None:
        """The card play, for bots and search; ``None`` until there is a landlord."""
        return self._position

    @property
    def previous(self) -> Game | None:
        """The game before the last action, if there was one."""
        return self._previous

    @property
    def start(self) -> Game:
        """The game as it was dealt, before any action."""
        game = self
        while game._previous is not None:
            game = game._previous
        return game

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points; ``None`` before the end, and zeros if void."""
        return self._points(self.score() if self.phase is Phase.OVER else None)

    def score(self) -> Score:
        """Return the itemised score, which is by role.

        >>> Game.deal(1, first_bidder=0).bid(3).flee(1).score().landlord
        0

        :raises IllegalMoveError: unless the phase is ``OVER``.
        """
        landlord = self.landlord
        if self.phase is not Phase.OVER or landlord is None:
            raise course.wrong_phase(self._state, "score")
        if self.winner is not None:
            return self._score()
        rules = self.rules
        held = [bomb for hand in self._hands for bomb in bombs_in(hand, rules)]
        ledger = [*self._state.ledger, *[bomb_factor(bomb, rules) for bomb in held]]
        leaver = role_of(self.history[-1].seat, landlord, rules.players)
        return settle_leaving(leaver, self.base, ledger, rules)

    def view(self, seat: int) -> View:
        """Return what one seat may know.

        >>> Game.deal(1).view(0).kitty is None
        True
        """
        state, hands = self._state, self._hands
        seat = as_seat(seat, len(hands))
        return make_view(state, seat, hands[seat], only_open(hands, state))

    @property
    def public(self) -> PublicView:
        """What a spectator may know. It is the same whatever the hidden cards are."""
        return make_public_view(self._state, only_open(self._hands, self._state))

    def legal_bids(self) -> tuple[int, ...]:
        """Return the bids that may be made now, 0 (a pass) first."""
        return auction.legal_bids(self._state)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that may be played now, as :func:`legal_moves` does."""
        if self._state.phase is not PLAYING or self._position is None:
            return ()
        return self._position.legal_moves()

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that may be taken now, in any phase, except leaving."""
        return course.choices(self._state, self.legal_moves())

    def hints(self) -> tuple[Move, ...]:
        """Return the plays that may be made now, as :func:`hints` does."""
        turn = self.turn
        return () if turn is None else self.view(turn).hints()

    def bid(self, n: int, *, seat: int | None = None) -> Game:
        """Bid 1, 2 or 3 (叫分), or pass with 0.

        >>> Game.deal(1).bid(1).legal_bids()
        (0, 2, 3)
        """
        action = Bid(course.bidder(self._state, Bid, seat), n)
        state = auction.after_bid(self._state, action, self._deal.face_down)
        return _new_game(state, self._deal, self)

    def grab(self, yes: bool = True, *, seat: int | None = None) -> Game:
        """Say whether to call (叫地主) or grab (抢地主), where the rules have those.

        >>> game = Game.deal(1, first_bidder=0, rules=Rules.HAPPY)
        >>> game.grab().grab().grab(False).grab(False).landlord
        1
        """
        action = Grab(course.bidder(self._state, Grab, seat), yes)
        state = grabbing.after_grab(self._state, action, self._deal.face_down)
        return _new_game(state, self._deal, self)

    def show(self, yes: bool = True, *, seat: int | None = None) -> Game:
        """Say whether the landlord shows their hand (亮牌), which raises the stakes.

        >>> Game.deal(1, first_bidder=0).bid(3).show().multiplier(1)
        3
        """
        action = Show(course.actor(self._state, "show", Phase.DECLARING, seat), yes)
        state = declaring.after_declaration(self._state, action)
        return self._then(state)

    def double(
        self, yes: bool = True, *, seat: int | None = None, times: int | None = None
    ) -> Game:
        """Say whether the seat whose turn it is doubles (加棒, 加倍).

        *times* is one of :attr:`Stakes.doubles`, and by default the first.

        >>> Game.deal(1, first_bidder=0).bid(3).show(False).double().doubled
        frozenset({1})
        """
        seat = course.actor(self._state, "double", Phase.DECLARING, seat)
        state = declaring.after_declaration(self._state, Double(seat, yes, times))
        return self._then(state)

    def play(
        self,
        cards: Cards,
        *,
        seat: int | None = None,
        reading: Move | str | None = None,
    ) -> Game:
        """Play cards or pass, judged as by :func:`check_play`.

        Cards with suits leave the hand exactly. Ranks or a :class:`Move` take
        matching ones, :ref:`chosen so as not to reveal the hand <suits-by-rank>`.
        *reading* says which move the cards are meant as. For wild cards, the ordinary
        move is enough.

        >>> game = Game.deal(1, first_bidder=0, rules=Rules.DOUZERO).bid(3)
        >>> game.play(game.hints()[0]).turn
        1

        :raises NoPatternError: if the cards make no move.
        """
        turn = self._state.turn
        if seat is not None or turn is None or self._state.phase is not PLAYING:
            turn = course.actor(self._state, "play", PLAYING, seat)
        seat = turn
        if isinstance(cards, Move) and reading is None:
            return self._play(seat, cards, cards)  # which has no suits to judge
        return self._play(seat, *judge_cards(cards, reading, *self._turn_of(seat)))

    def flee(self, seat: int) -> Game:
        """Leave the game (逃跑), at any time before the end and out of turn too.

        During the bidding this voids the deal. After it, the game is over with no
        winner, and its points are those of :func:`flee_score`.

        >>> Game.deal(1).flee(2).points
        (0, 0, 0)
        """
        state = course.after_leaving(self._state, Flee(seat))
        return self._then(state)

    def apply(
        self, action: Action | Mapping[str, object], *, seat: int | None = None
    ) -> Game:
        """Take any action. Applying a history to its deal gives that game again.

        It may be :ref:`a JSON object <json-actions>`, as it came from a client. That
        needs *seat*, the seat that sent it. An action for another seat is refused.

        >>> Game.deal(1, first_bidder=2).apply(Bid(2, 3)).landlord
        2
        >>> Game.deal(1, first_bidder=2).apply({"bid": 3}, seat=2).landlord
        2

        :raises MalformedError: for JSON, or any other value, that is no action, and
            for JSON without *seat*.
        """
        if type(action) is Play and seat is None:
            return self._apply_play(action)
        match action := action_sent(self._state, self._hands, action, seat):
            case Play():
                return self._apply_play(action)
            case Bid():
                return self.bid(action.value, seat=action.seat)
            case Show():
                return self.show(action.yes, seat=action.seat)
            case Double():
                return self.double(action.yes, seat=action.seat, times=action.times)
            case Grab():
                return self.grab(action.yes, seat=action.seat)
        return self.flee(action.seat)

    def _apply_play(self, action: Play) -> Game:
        seat = course.actor(self._state, "play", PLAYING, action.seat)
        move, cards = action.move, action.cards
        if cards is None:
            return self._play(seat, move, move)
        # In a history, a 5 is the card without a suit, even if the hand has a ♠5 too.
        if game := self._repeat(action):
            return game
        if cards or move is not PASS:  # a pass has no cards to judge
            judge_move(cards, move, *self._turn_of(seat))
        return self._play(seat, move, cards)

    def _repeat(self, play: Play) -> Game | None:
        """Make a play that names its actual cards. Return None unless it is legal."""
        state, seat, cards = self._state, play.seat, play.cards
        if state.phase is not PLAYING or state.turn != seat or cards is None:
            return None
        move, hands = play.move, self._hands
        if not is_part_for(move, cards, hands[seat]):
            return None
        assert self._position is not None
        try:
            position = self._position.play(move)
        except DoudizhuError:
            return None
        if move is PASS:
            state = card_play.after_pass(state, seat)
            return _game_of(state, hands, position, self._deal, self)
        return self._give(play, cards, position)

    def _turn_of(self, seat: int) -> tuple[Hand, Move, Rules, Wild]:
        """Return what the referee needs to know."""
        state = self._state
        return self._hands[seat], state.last, state.setup.rules, state.setup.wild

    def _play(self, seat: int, move: Move, wanted: Hand | Move) -> Game:
        """Make a move with the *wanted* cards. The position refuses an illegal one."""
        state, hands = self._state, self._hands
        assert self._position is not None
        position = self._position.play(move)
        if move is PASS:
            state = card_play.after_pass(state, seat)
            return _game_of(state, hands, position, self._deal, self)
        deal, played = self._deal, state.played[seat]
        seen = deal.kitty if seat == state.setup.landlord else NO_CARDS
        cards = choose_cards(
            hands[seat], wanted, seen, played, deal.secret, len(state.history)
        )
        return self._give(unchecked_play(seat, move, cards), cards, position)

    def _give(self, play: Play, cards: Hand, position: Position) -> Game:
        """Take the cards of a legal play out of its hand."""
        state = card_play.after_play(self._state, play)
        seat, hands = play.seat, [*self._hands]
        hands[seat] = left = without(hands[seat], cards)
        if not left or (state.setup.handicap and position.winner):
            state = card_play.after_going_out(state, seat)
        return _game_of(state, tuple(hands), position, self._deal, self)

    def _then(self, state: PublicState) -> Game:
        """Return the game after an action that moves no card."""
        return _game_of(state, self._hands, self._position, self._deal, self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._deal == other._deal and self._state == other._state

    def __hash__(self) -> int:
        return hash((self._deal, self._state))

    def __repr__(self) -> str:
        return f"<Game: {self.phase}, turn {self.turn}, {len(self.history)} actions>"

    def __getstate__(self) -> dict[str, Any]:
        """Return the arguments of ``from_deal`` that matter, and then the rest."""
        return {
            "hands": self._deal.hands,
            "kitty": self._deal.kitty,
            "first_bidder": self.first_bidder,
            **arrangements(self._state),
            **({"wild": wild_letters(self._deal.wild)} if self._deal.wild else {}),
            "rules": self.rules,
            "history": self.history,
            "secret": self._deal.secret.hex(),
            "meta": self._deal.meta,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal = dict(state)
        history, meta = deal.pop("history"), deal.pop("meta", None)
        secret = bytes.fromhex(deal.pop("secret", "")) or new_secret(None)
        start = with_deal(Game.from_deal(**deal), secret=secret, meta=meta)
        game = functools.reduce(Game.apply, history, start)
        for name in ("_state", *Game.__slots__):
            setattr(self, name, getattr(game, name))


@fills(Game, "_state", "_hands", "_position", "_deal", "_previous")
def _game_of(
    state: PublicState,
    hands: tuple[Hand, ...],
    position: Position | None,
    deal: Deal,
    previous: Game | None,
    /,
) -> Game:
    game = new(Game)
    game._state = state
    game._hands = hands
    game._position = position
    game._deal = deal
    game._previous = previous
    return game


def with_deal(start: Game, **changes: Any) -> Game:
    """Return a game that has had no action yet, with another *secret* or *meta*."""
    return _new_game(start._state, attrs.evolve(start._deal, **changes), None)


def _new_game(state: PublicState, deal: Deal, previous: Game | None) -> Game:
    """Return a game in which no card has been played."""
    setup, landlord = state.setup, state.setup.landlord
    if landlord is None:
        return _game_of(state, deal.hands, None, deal, previous)
    held = [*deal.hands]
    held[landlord] = together(held[landlord], deal.kitty)
    hands = tuple(held)
    in_order = by_role(hands, landlord)
    position = first_lead(in_order, setup.handicap, setup.rules, setup.wild)
    return _game_of(state, hands, position, deal, previous)
