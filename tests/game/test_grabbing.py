"""Every way to bid for points or to grab, for two, three and four seats."""

import itertools

import pytest

from doudizhu import (
    Bid,
    DoudizhuError,
    Game,
    Grab,
    IllegalMoveError,
    Phase,
    Rules,
    Stakes,
)

from .. import reference_game
from ..support import refused


def ends(game):
    """Yield the game at the end of the bidding, for every sequence of legal actions."""
    if game.phase is not Phase.BIDDING:
        yield game
        return
    assert game.landlord is game.position is game.points is game.view(0).kitty is None
    for action in game.legal_actions():
        yield from ends(game.apply(action))


def starts(rules):
    """Yield each first bidder, and each order in which any seats can show early."""
    seats = range(rules.players)
    for first in seats:
        yield Game.deal(1, first_bidder=first, rules=rules), first
    for count in seats:
        for shown in itertools.permutations(seats, count + 1):
            yield Game.deal(1, open_hands=shown, rules=rules), shown[0]


def assert_ended(game, winner, base, times):
    start, shown = game.start, game.open_hands
    if winner is None and not shown:
        assert (game.phase, game.points) == (Phase.VOID, (0,) * len(game.hands))
        return
    landlord = shown[0] if winner is None else winner
    assert (game.landlord, game.base, game.shown) == (landlord, base, landlord in shown)
    assert game.hands[landlord] == start.hands[landlord] + start.kitty
    assert game.multiplier(landlord - 1 if landlord else 1) == times * (
        5 if shown else 1
    )


@pytest.mark.parametrize(("players", "count"), [(2, 7), (3, 12), (4, 27)])
def test_every_way_to_grab(players, count):
    handicap = 1 if players == 2 else None
    rules = Rules.HAPPY.replace(players=players, handicap=handicap)
    sequences = list(reference_game.grab_sequences(players))
    assert len(sequences) == count
    for start, first in starts(rules):
        for game, said in zip(ends(start), sequences, strict=True):
            said_here = [Grab((first + seat) % players, yes) for seat, yes in said]
            assert list(game.history) == said_here
            yeses = [grab.seat for grab in said_here if grab.yes]
            grabs = max(0, len(yeses) - 1)
            assert_ended(game, yeses[-1] if yeses else None, 1, 2**grabs)
            assert game.handicap == (1 + grabs if handicap else 0)


@pytest.mark.parametrize(("players", "count"), [(2, 10), (3, 20), (4, 35)])
def test_every_way_to_bid(players, count):
    rules = Rules(players=players, stakes=Stakes(early_show=5))
    sequences = list(reference_game.bid_sequences(players))
    assert len(sequences) == count
    for start, first in starts(rules):
        for game, bids in zip(ends(start), sequences, strict=True):
            made = [Bid((first + i) % players, int(n)) for i, n in enumerate(bids)]
            assert list(game.history) == made
            best = max(made, key=lambda bid: bid.value)
            assert_ended(game, best.seat if best.value else None, best.value or 1, 1)


def test_a_game_has_only_its_own_kind_of_bidding():
    with refused(IllegalMoveError, "forbidden", "no bids"):
        Game.deal(1, rules=Rules.HAPPY).bid(1)
    with refused(IllegalMoveError, "forbidden", "no grabs"):
        Game.deal(1).grab()
    assert Game.deal(1, rules=Rules.HAPPY).legal_bids() == ()


def test_grabs_add_to_the_handicap_only_if_the_rules_have_one():
    rules = Rules.TWO_PLAYER
    for handicap, expected in [(None, 0), (0, 2)]:
        game = Game.deal(1, rules=rules.replace(handicap=handicap))
        game = game.grab().grab().grab().grab(False)
        assert game.handicap == game.position.handicap == expected


def test_the_next_deal_takes_its_own_open_hands():
    game = Game.deal(1, open_hands=[1], rules=Rules.HAPPY).flee(0)
    assert (game.next_deal().first_bidder, game.next_deal().open_hands) == (2, ())
    assert game.next_deal(open_hands=[0, 2]).first_bidder == 0


@pytest.mark.parametrize(
    ("seats", "rules", "error"),
    [
        ([0], Rules.QQ, DoudizhuError),
        ([3], Rules.HAPPY, DoudizhuError),
        ([1, 1], Rules.HAPPY, DoudizhuError),
        (itertools.count(), Rules.HAPPY, DoudizhuError),
        ({0, 1}, Rules.HAPPY, TypeError),
        (0, Rules.HAPPY, TypeError),
    ],
)
def test_bad_open_hands_are_refused_by_name(seats, rules, error):
    with pytest.raises(error, match="open_hands"):
        Game.deal(1, open_hands=seats, rules=rules)
