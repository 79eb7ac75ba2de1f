import gc
import json
import pickle
import random

import pytest

from doudizhu import (
    DECK,
    DoudizhuError,
    Game,
    Hand,
    IllegalMoveError,
    Phase,
    Play,
    Position,
    Role,
    View,
)

from ..games import HANDS, KITTY, declared, given_deal, moments, played, random_game
from ..support import mostly_slow, refused, repickled

PUBLIC = [
    "rules", "phase", "turn", "first_bidder", "landlord", "last", "last_seat", "winner",
    "base", "bombs", "shown", "doubled", "history", "points",
]  # fmt: skip
LEGAL = ["legal_bids", "legal_moves", "legal_actions", "hints"]


@pytest.mark.parametrize("seed", mostly_slow(range(6)))
def test_a_view_shows_the_table_and_the_seats_own_choices(seed):
    for game in moments(random_game(seed)):
        gone = [action.cards for action in game.history if isinstance(action, Play)]
        for seat in range(3):
            view = game.view(seat)
            assert all(getattr(view, name) == getattr(game, name) for name in PUBLIC)
            for name in LEGAL:
                expected = getattr(game, name)() if seat == game.turn else ()
                assert getattr(view, name)() == expected
            assert (view.seat, view.hand) == (seat, game.hands[seat])
            assert view.counts == tuple(map(len, game.hands))
            assert view.kitty == (None if game.landlord is None else game.kitty)
            assert view.shown_hand == (
                game.hands[game.landlord] if game.shown else None
            )
            assert view.unseen == Hand(DECK) - sum(gone, view.hand)
        assert {repickled(view)} == {view}
        assert repickled(view).to_dict() == json.loads(json.dumps(view.to_dict()))


def with_hidden_cards_moved(game, seat, pick):
    """Replay a game after shuffling all the cards that *seat* has not seen."""
    start = moments(game)[0]
    piles = [list(pile) for pile in (*start.hands, start.kitty)]
    known = {seat, game.landlord if game.shown else seat}  # a spectator's seat is None
    hidden = {card for i in {0, 1, 2} - known for card in game.hands[i]}
    hidden = hidden | {*game.kitty} if game.landlord is None else hidden - {*game.kitty}
    swap = dict(
        zip(sorted(hidden), pick.sample(sorted(hidden), len(hidden)), strict=True)
    )
    *hands, kitty = [[swap.get(card, card) for card in pile] for pile in piles]
    other = Game.from_deal(hands, kitty, first_bidder=game.first_bidder)
    for action in game.history:
        other = other.apply(action)
    return other


def complaint(game, cards, seat):
    try:
        game.play(cards, seat=seat)
    except DoudizhuError as error:
        return str(error), vars(error)
    return None


@pytest.mark.parametrize("seed", mostly_slow(range(6)))
def test_hidden_cards_make_no_difference(seed):
    pick, differed = random.Random(seed), 0
    steps = moments(random_game(seed))[:-1]
    for step in steps[:8] + steps[8::7]:
        for game in (step, step.flee(pick.randrange(3))):
            seat = pick.randrange(3)
            other = with_hidden_cards_moved(game, seat, pick)
            differed += other.hands != game.hands
            view, twin = game.view(seat), other.view(seat)
            assert view == twin
            assert view.to_dict() == twin.to_dict()
            assert pickle.dumps(view) == pickle.dumps(twin)
            for card in DECK:
                assert complaint(game, card, seat) == complaint(other, card, seat)
    assert differed


def test_a_view_refers_to_nothing_hidden():
    game = Game.deal(1, first_bidder=0).bid(3).show(False)
    found, todo = [], [game.view(1)]
    while todo:
        value = todo.pop()
        if not isinstance(value, type) and all(value is not seen for seen in found):
            found.append(value)
            todo += gc.get_referents(value)
    assert not [value for value in found if isinstance(value, (Game, Position))]
    assert {value for value in found if type(value) is Hand} == {
        game.hands[1],
        game.kitty,
        Hand(),  # what each seat has played
    }


def test_the_json_of_a_view():
    view = played(declared(shown=True, up=True), "333444555666777 pass").view(2)
    assert view.to_dict() == {
        "format": 1,
        "rules": {
            "kicker_repeats": 4,
            "both_jokers_as_kickers": True,
            "adjacent_trio_as_kickers": True,
            "bomb_as_two_pairs": True,
            "banned": [],
            "declarations": True,
        },
        "seat": 2,
        "phase": "playing",
        "turn": 2,
        "first_bidder": 0,
        "landlord": 0,
        "base": 3,
        "shown": True,
        "doubled": [2],
        "bombs": 0,
        "multipliers": [9, 3, 6],
        "last": "333444555666777",
        "last_seat": 0,
        "winner": None,
        "points": None,
        "counts": [5, 17, 17],
        "hand": HANDS[2],
        "kitty": KITTY,
        "shown_hand": "89TJQ",
        "unseen": "345689TTTTJJJJQQQQKKKK",
        "history_length": 6,
        "history": [
            {"seat": 0, "bid": 3},
            {"seat": 0, "show": True},
            {"seat": 1, "double": False},
            {"seat": 2, "double": True},
            {"seat": 0, "play": "333444555666777"},
            {"seat": 1, "play": "pass"},
        ],
        "legal_actions": [
            {"seat": 2, "play": move} for move in ("AAAA", "2222", "BR", "pass")
        ],
    }
    assert repr(view) == f"<View from seat 2: playing, holding {HANDS[2]}>"


@pytest.mark.parametrize("seed", mostly_slow(range(6)))
def test_a_sample_agrees_with_all_that_the_seat_knows(seed):
    for i, game in enumerate(moments(random_game(seed))):
        if game.position is None:
            continue
        seat, real = i % 3, game.position
        sample = game.view(seat).sample(i)
        assert sample == game.view(seat).sample(i)
        assert sample == Position(
            sample.hands, turn=real.turn, last=real.last, passes=real.passes
        )
        assert [*map(len, sample.hands)] == [*map(len, real.hands)]
        assert sum(sample.hands, Hand()) == sum(real.hands, Hand())
        assert sample.hand(game.role(seat)) == real.hand(game.role(seat))
        kept = [card for card in game.kitty if card in game.hands[game.landlord]]
        assert sample.hand(Role.LANDLORD).holds(kept)
        assert sample == real or not game.shown or seat == game.landlord


def test_without_suits_a_played_rank_may_have_been_the_kittys():
    view = played(declared(), "T").view(1)
    landlords = [view.sample(seed).hands[0] for seed in range(40)]
    assert all(hand.holds("JQ") for hand in landlords)
    assert len(set(landlords)) > 30


def test_there_is_nothing_to_sample_during_the_bidding():
    with refused(IllegalMoveError, "wrong_phase") as caught:
        given_deal().view(0).sample()
    assert caught.value.phase is Phase.BIDDING


def test_a_view_comes_only_from_a_game():
    with pytest.raises(TypeError, match=r"Game\.view"):
        View()
