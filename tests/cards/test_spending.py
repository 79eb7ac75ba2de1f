"""Which suits a play by rank takes."""

import collections
import functools
import itertools
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DECK, Card, Game, Hand, Move, Play, Rank, Rules, record

from ..support import output_of, repickled

FIVES = [card for card in DECK if card.rank is Rank.FIVE]


def game_with(cards, kitty="♣Q ♣K ♣A", seed=0):
    """Return a game whose landlord is to lead, and has just *cards* of their ranks."""
    cards, kitty = Hand(cards), Hand(kitty)
    rest = [*Hand(DECK) - cards - kitty]
    random.Random(seed).shuffle(rest)
    rest.sort(key=lambda card: cards.count(card) > 0)
    pile = [*cards, *rest]
    hands = pile[:17], pile[17:34], pile[34:]
    return Game.from_deal(hands, kitty, landlord=0, rules=Rules.DOUZERO)


def spent(game, cards):
    return game.play(cards).history[-1].cards


@pytest.mark.parametrize(
    ("held", "n"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)]
)
def test_every_choice_of_suits_is_as_likely_as_any_other(held, n):
    ways = [Hand(cards) for cards in itertools.combinations(FIVES[:held], n)]
    seen = collections.Counter(
        spent(game_with(FIVES[:held], seed=seed), "5" * n)
        for seed in range(50 * len(ways))
    )
    assert seen.keys() == set(ways)
    assert sum((count - 50) ** 2 / 50 for count in seen.values()) < 21  # 99.9%, at 5


def test_one_choice_says_nothing_of_the_next():
    seen = collections.Counter()
    for seed in range(200):
        game = game_with("♠5 ♥5 ♠6 ♥6", seed=seed).play("5").play("pass").play("pass")
        seen[game.played(0), spent(game, "6")] += 1
    assert len(seen) == 4
    assert sum((count - 50) ** 2 / 50 for count in seen.values()) < 17  # 99.9%, at 3


@pytest.mark.parametrize(
    "form", [str, Move, Hand, lambda text: [Rank.JACK] * len(text)]
)
def test_the_kittys_cards_go_before_hidden_ones(form):
    for seed in range(8):
        game = game_with("♠J ♥J", kitty="♣J ♣K ♣A", seed=seed)
        assert spent(game, form("J")) == Hand("♣J")
        assert spent(game, form("JJ")) in (Hand("♠J ♣J"), Hand("♥J ♣J"))
        assert game.apply(Play(0, "J")).played(0) == Hand("♣J")


def test_named_suits_go_as_named_and_the_rest_by_the_same_rule():
    for seed in range(8):
        game = game_with("♠J ♥J ♦J", kitty="♣J ♣K ♣A", seed=seed)
        assert spent(game, "♠J") == Hand("♠J")
        assert spent(game, "♦J J") == Hand("♦J ♣J")
        assert spent(game, "♣J J") in (Hand("♠J ♣J"), Hand("♥J ♣J"), Hand("♦J ♣J"))


def test_the_choice_does_not_depend_on_the_other_hands():
    game = game_with(FIVES)
    others = [*game.hands[1], *game.hands[2]]
    for seed in range(8):
        random.Random(seed).shuffle(others)
        hands = game.hands[0] - game.kitty, others[:17], others[17:]
        other = Game.from_deal(hands, game.kitty, landlord=0, rules=game.rules)
        assert other.play("55").view(0) == game.play("55").view(0)


def test_equal_games_choose_alike_even_in_another_process():
    game = Game.deal(7, landlord=0, rules=Rules.DOUZERO)
    moves = game.legal_moves()
    chosen = [str(spent(game, move)) for move in moves]
    for twin in (repickled(game), record.loads(record.dumps(game))):
        assert [str(spent(twin, move)) for move in moves] == chosen
    code = """
from doudizhu import Game, Rules
game = Game.deal(7, landlord=0, rules=Rules.DOUZERO)
print([str(game.play(move).played(0)) for move in game.legal_moves()])
"""
    assert output_of(code) == str(chosen)


@given(st.integers(), st.sampled_from([0, 0.5, 1]))
def test_any_mix_of_suits_is_spent_from_the_hand_and_replays(seed, share):
    pick = random.Random(seed)
    cards = [
        c if pick.random() < share else Card(c.rank) for c in pick.sample(DECK, 54)
    ]
    hands = cards[:17], cards[17:34], cards[34:51]
    game = Game.from_deal(hands, cards[51:], landlord=1, rules=Rules.DOUZERO)
    public = collections.Counter(game.kitty)
    while moves := game.legal_moves():
        before, game = game, game.play(pick.choice(moves))
        play = game.history[-1]
        gone = collections.Counter(play.cards)
        left = collections.Counter(game.hands[play.seat])
        assert left + gone == collections.Counter(before.hands[play.seat])
        assert play.cards.without_suits() == play.move.cards
        if play.seat == 1:
            hidden_ranks = {card.rank for card in gone - public}
            public -= gone
            assert not hidden_ranks & {card.rank for card in public}
    assert functools.reduce(Game.apply, game.history, game.start) == game
    assert record.loads(record.dumps(game)) == game


def test_a_record_that_leaves_suits_out_spends_them_in_picks_order():
    for seed in range(8):
        data = json.loads(record.dumps(game_with(FIVES, seed=seed)))
        data["actions"] = [
            {"seat": 0, "play": "5"},
            {"seat": 1, "play": "pass"},
            {"seat": 2, "play": "pass"},
            {"seat": 0, "play": "55", "cards": "5 ♣5"},
        ]
        assert record.loads(json.dumps(data)).played(0) == Hand("♠5 ♥5 ♣5")
