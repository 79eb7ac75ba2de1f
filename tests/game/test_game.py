import copy
import functools
import itertools

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

from doudizhu import (
    DECK,
    PASS,
    Bid,
    Double,
    DoudizhuError,
    Flee,
    Game,
    Hand,
    IllegalMoveError,
    InvalidCardsError,
    Move,
    NoPatternError,
    Phase,
    Play,
    Position,
    Role,
    Rules,
    Show,
    hints,
    legal_moves,
    record,
)

from ..games import HANDS, KITTY, declared, given_deal, moments, played, random_game
from ..strategies import rule_sets
from ..support import pasted, refused, repickled

# Every auction: the bids in order, and which of them wins.
AUCTIONS = {
    "000": None, "001": 2, "002": 2, "003": 2, "010": 1, "012": 2, "013": 2, "020": 1,
    "023": 2, "03": 1, "100": 0, "102": 2, "103": 2, "120": 1, "123": 2, "13": 1,
    "200": 0, "203": 2, "23": 1, "3": 0,
}  # fmt: skip


def auctions(game, bids=""):
    if game.phase is not Phase.BIDDING:
        yield bids, game
    for bid in game.legal_bids():
        assert game.turn == (game.first_bidder + len(bids)) % 3
        assert game.landlord is game.position is game.role(0) is game.points is None
        assert (game.legal_moves(), game.hints(), game.multiplier(0)) == ((), (), 1)
        yield from auctions(game.bid(bid), bids + str(bid))


@pytest.mark.parametrize("first", range(3))
def test_every_auction(first):
    start = Game.deal(1, first_bidder=first)
    ends = dict(auctions(start))
    assert ends.keys() == AUCTIONS.keys()
    for bids, game in ends.items():
        if AUCTIONS[bids] is None:
            assert (game.phase, game.turn, game.points) == (Phase.VOID, None, (0, 0, 0))
            assert (game.base, game.landlord, game.hands) == (0, None, start.hands)
            continue
        seat = (first + AUCTIONS[bids]) % 3
        assert (game.phase, game.turn, game.landlord) == (Phase.DECLARING, seat, seat)
        assert game.base == int(max(bids))
        assert game.hands[seat] == start.hands[seat] + start.kitty
        seats = [(seat + i) % 3 for i in range(3)]
        assert [game.role(seat) for seat in seats] == list(Role)
        assert game.position == Position([game.hands[seat] for seat in seats])


@pytest.mark.parametrize(
    ("bid", "reason"),
    [(1, "too_low"), (2, "too_low"), (4, "bad_value"), (-1, "bad_value")],
)
def test_a_bid_must_top_the_others(bid, reason):
    with refused(IllegalMoveError, reason, "one of 0, 3") as caught:
        given_deal().bid(2).bid(bid)
    assert caught.value.base == 2


def test_the_first_bidder_moves_on_with_every_deal():
    game, seats = Game.deal(1, first_bidder=1, rules=Rules.PAGAT), []
    for seed in range(3):
        game = game.bid(0).bid(0).bid(0).next_deal(seed)
        assert (game.hands, game.rules) == (Game.deal(seed).hands, Rules.PAGAT)
        seats.append(game.first_bidder)
    assert seats == [2, 0, 1]
    assert declared().flee(0).next_deal().first_bidder == 1


def test_declarations_go_round_once_from_the_landlord():
    game = given_deal(2).bid(3)
    assert game.legal_actions() == (Show(2, False), Show(2, True))
    game = game.show(seat=2)
    assert game.legal_actions() == (Double(0, False), Double(0, True))
    game = game.double().double(False)
    assert (game.phase, game.turn) == (Phase.PLAYING, 2)
    assert (game.shown, game.doubled) == (True, {0})
    assert [game.multiplier(seat) for seat in range(3)] == [6, 3, 9]


def test_rules_can_leave_the_declarations_out():
    assert given_deal(rules=Rules.DOUZERO).bid(3).phase is Phase.PLAYING


# The plays; whether the landlord wins; and what bombs and springs multiply by.
ENDINGS = {
    "spring": ("333444555666777+89TJQ", True, 2),
    "spring in two": ("333444555666777 pass pass 89TJQ", True, 2),
    "landlord": ("8 T pass J pass pass 333444555666777 pass pass 9 pass pass "
                 "T pass pass Q", True, 1),
    "landlord, the upper peasant playing": (
        "8 pass 9 J pass pass 333444555666777 pass pass 9 pass pass T pass pass Q",
        True, 1),
    "anti-spring": ("3 pass AAAA pass pass 2222+BR pass pass 7 pass pass 888999",
                    False, 4),
    "peasants": ("3 pass 7 8 pass BR pass pass AAAA pass pass 2222 pass pass 888999",
                 False, 8),
}  # fmt: skip
# By show and the two doubles: what the landlord, down and up stake on a base of 2.
STAKES = {
    (False, False, False): (4, 2, 2),
    (False, True, False): (6, 4, 2),
    (False, False, True): (6, 2, 4),
    (False, True, True): (8, 4, 4),
    (True, False, False): (12, 6, 6),
    (True, True, False): (18, 12, 6),
    (True, False, True): (18, 6, 12),
    (True, True, True): (24, 12, 12),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("declarations", STAKES)
def test_points_of_played_games(ending, declarations):
    plays, landlord_wins, factor = ENDINGS[ending]
    signs = (1, -1, -1) if landlord_wins else (-1, 1, 1)
    stakes = zip(STAKES[declarations], signs, strict=True)
    expected = [stake * sign * factor for stake, sign in stakes]
    for landlord in range(3):
        game = played(declared(landlord, 2, *declarations), plays)
        seats = [(landlord + i) % 3 for i in range(3)]
        assert (game.phase, game.turn) == (Phase.OVER, None)
        assert game.winner == seats[0 if landlord_wins else 2]
        assert [game.points[seat] for seat in seats] == expected
        assert [game.score()[role] for role in Role] == expected
        assert [2 * game.multiplier(seat) for seat in seats] == [*map(abs, expected)]


def test_a_spring_does_not_count_before_the_end():
    assert played(declared(), "3").multiplier(1) == 1
    assert played(declared(), "3 KKKK").multiplier(1) == 2


@pytest.mark.parametrize("leaver", range(3))
def test_leaving_during_the_bidding_costs_nothing(leaver):
    game = given_deal().bid(2).flee(leaver)
    assert (game.phase, game.turn, game.points) == (Phase.VOID, None, (0, 0, 0))


@pytest.mark.parametrize(
    ("game", "penalties"),
    [
        # Base 3 and four bombs held: 3 * 16 * 2 for a peasant.
        (given_deal().bid(3), (192, 96, 96)),
        (given_deal().bid(3).show().double(), (576, 384, 192)),
        (declared(base=1, down=True, up=True), (128, 64, 64)),
        (played(declared(), "3 KKKK BR"), (192, 96, 96)),  # played bombs still count
        (played(declared(), "3 K B"), (48, 24, 24)),  # split ones do not
    ],
)
def test_leaving_later_costs_the_penalty(game, penalties):
    for leaver, penalty in enumerate(penalties):
        left = game.flee(leaver)
        assert (left.phase, left.turn, left.winner) == (Phase.OVER, None, None)
        assert left.points == tuple(-penalty * (seat == leaver) for seat in range(3))
        assert left.history[-1] == Flee(leaver)
        assert left.legal_actions() == left.legal_moves() == ()


def test_the_table_shows_the_play_to_beat():
    games = moments(played(declared(1), "3 4 pass pass"))[-6:]
    assert [(game.last, game.last_seat, game.turn) for game in games] == [
        (None, None, 0),
        (None, None, 1),
        (Move("3"), 1, 2),
        (Move("4"), 2, 0),
        (Move("4"), 2, 1),
        (None, None, 2),
    ]
    assert games[2].hints() == hints(HANDS[1], "3")


def test_suited_cards_leave_the_hand_exactly():
    game = Game.from_deal([DECK[:17], DECK[17:34], DECK[34:51]], DECK[51:])
    game = game.bid(3).show().double().double()
    after = game.play("♣3 ♦3")
    assert after.hands[0] == Hand([*DECK[:2], *DECK[4:17], *DECK[51:]])
    assert after.history[-1] == Play(0, Move("33"), Hand("♦3 ♣3"))
    assert game.play("33") == game.play(Move("33")) == game.play("♠3 ♥3") != after
    with refused(IllegalMoveError, "not_held", "short of ♥7"):
        game.play("♥7")


def test_the_reading_binds_the_followers():
    game, cards = declared(), "333444555666"
    assert game.play(cards).last == Move(cards)
    for reading in ("333444555+666", Move("333444555+666")):
        after = game.play(iter(cards), reading=reading)
        assert after.last == Move("333444555+666")
        assert Move("TTTJJJQQQ+345") in after.legal_moves()
    for played_as in (cards, Move(cards)):
        with refused(IllegalMoveError, "wrong_reading", f"^{cards} cannot be played"):
            game.play(played_as, reading="444555666777")
    with refused(IllegalMoveError, "wrong_reading"):
        game.apply(Play(0, Move("3"), "4"))


@pytest.mark.parametrize(
    ("attempt", "reason", "facts"),
    [
        (lambda: given_deal().play("3"), "wrong_phase", {"phase": Phase.BIDDING}),
        (lambda: given_deal().show(), "wrong_phase", {}),
        (lambda: given_deal().next_deal(), "wrong_phase", {}),
        (lambda: given_deal().flee(0).flee(1), "wrong_phase", {"phase": Phase.VOID}),
        (lambda: given_deal().flee(0).score(), "wrong_phase", {}),
        (lambda: declared().bid(0), "wrong_phase", {"phase": Phase.PLAYING}),
        (lambda: declared().double(), "wrong_phase", {}),
        (lambda: declared().score(), "wrong_phase", {}),
        (lambda: given_deal().bid(1, seat=2), "out_of_turn", {"seat": 2, "turn": 0}),
        (lambda: given_deal().bid(3).double(), "out_of_turn", {"turn": 0}),
        (lambda: given_deal().bid(3).show().show(), "out_of_turn", {"turn": 1}),
        (lambda: declared().play("3", seat=1), "out_of_turn", {"seat": 1}),
        (lambda: declared().play(PASS), "pass_on_lead", {}),
        (lambda: declared().play(Move("A")), "not_held", {"missing": Hand("A")}),
    ],
)
def test_an_illegal_action_has_a_reason(attempt, reason, facts):
    with refused(IllegalMoveError, reason) as caught:
        attempt()
    assert {name: getattr(caught.value, name) for name in facts} == facts


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        (Game, TypeError),
        (lambda: given_deal().bid(True), TypeError),
        (lambda: given_deal().bid("3"), TypeError),
        (lambda: given_deal().bid(3).show("no"), TypeError),
        (lambda: given_deal().bid(3).show().double(1), TypeError),
        (lambda: given_deal().bid(3, seat=False), TypeError),
        (lambda: given_deal().view(Role.LANDLORD), TypeError),
        (lambda: given_deal().apply("3"), TypeError),
        (lambda: given_deal(rules="QQ"), TypeError),
        (lambda: Play(0, Hand("3")), TypeError),
        (lambda: given_deal().flee(3), DoudizhuError),
        (lambda: given_deal().role(-1), DoudizhuError),
        (lambda: Game.from_deal(HANDS, "TJ"), DoudizhuError),
        (lambda: Game.from_deal(HANDS[:2], KITTY), DoudizhuError),
        (lambda: Game.from_deal(HANDS, "TJK"), InvalidCardsError),
    ],
)
def test_bad_arguments_are_refused(attempt, error):
    with pytest.raises(error):
        attempt()


def test_a_game_is_an_immutable_value():
    game = random_game(2)
    assert {repickled(game), copy.deepcopy(game), random_game(2)} == {game}
    assert repickled(game).previous == game.previous != game != game.view(0)
    assert pasted(game.history) == game.history
    assert repr(declared()) == "<Game: playing, turn 0, 4 actions>"
    with pytest.raises(AttributeError):
        game.turn = 0


class WholeGames(RuleBasedStateMachine):
    """Plays games, trying illegal actions on the way."""

    @initialize(seed=st.integers(), rules=rule_sets)
    def deal(self, seed, rules):
        self.game = Game.deal(seed, rules=rules)

    @precondition(lambda self: self.game.turn is not None)
    @rule(pick=st.randoms(use_true_random=True), steps=st.integers(1, 25))
    def act(self, pick, steps):
        for _ in range(steps):
            if actions := self.game.legal_actions():
                before, self.game = self.game, self.game.apply(pick.choice(actions))
                assert self.game.previous is before

    @rule(pick=st.randoms(use_true_random=True))
    def try_anything(self, pick):
        game, saved = self.game, record.dumps(self.game)
        moves = [PASS, *itertools.chain(*map(legal_moves, game.hands))]
        legal = game.legal_actions()
        for seat in range(3):
            actions = [Bid(seat, n) for n in range(5)] + [Show(seat), Double(seat)]
            actions += [Play(seat, pick.choice(moves)) for _ in range(8)]
            for action in actions:
                try:
                    game.apply(action)
                except (IllegalMoveError, NoPatternError):
                    assert action not in legal
                else:
                    assert action in legal
        assert record.dumps(game) == saved

    @precondition(lambda self: self.game.phase is Phase.PLAYING)
    @rule(pick=st.randoms(use_true_random=True))
    def play_actual_cards(self, pick):
        game = self.game
        hand = list(game.hands[game.turn])
        cards = Hand(pick.sample(hand, min(len(hand), pick.randint(1, 2))))
        if any(move.cards == cards.without_suits() for move in game.legal_moves()):
            self.game = game.play(cards)
            assert self.game.history[-1].cards == cards
        else:
            with pytest.raises((IllegalMoveError, NoPatternError)):
                game.play(cards)

    @precondition(lambda self: self.game.turn is None)
    @rule(seed=st.integers())
    def deal_again(self, seed):
        self.game = self.game.next_deal(seed)

    @invariant()
    def the_cards_are_conserved(self):
        game = self.game
        piles = [action.cards for action in game.history if isinstance(action, Play)]
        piles += [*game.hands, game.kitty if game.landlord is None else ""]
        assert sum(piles, Hand()) == Hand(DECK)
        for seat, hand in enumerate(game.hands if game.position else ()):
            assert game.position.hand(game.role(seat)) == hand.without_suits()

    @invariant()
    def points_come_at_the_end_and_add_up_to_zero(self):
        assert (self.game.points is None) == (self.game.turn is not None)
        assert sum(self.game.points or ()) == 0

    @invariant()
    def the_history_and_the_record_replay(self):
        game = self.game
        assert functools.reduce(Game.apply, game.history, moments(game)[0]) == game
        assert record.loads(record.dumps(game)) == game


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(max_examples=30, stateful_step_count=25)
