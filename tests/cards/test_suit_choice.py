"""Which suits leave the hand when a play names only ranks."""

import collections
import functools
import itertools
import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DECK, Card, Game, Hand, Move, Play, Rank, Rules, record, rl
from doudizhu._cards.suit_choice import new_secret
from doudizhu._game.game import with_secret_or_meta

from ..games import random_game
from ..support import output_of, repickled

FIVES = [card for card in DECK if card.rank is Rank.FIVE]


def game_with(cards, kitty="♣Q ♣K ♣A", seed=0):
    """Return a game whose landlord leads, and holds no other cards of these ranks."""
    cards, kitty = Hand(cards), Hand(kitty)
    rest = [*Hand(DECK) - cards - kitty]
    random.Random(seed).shuffle(rest)
    rest.sort(key=lambda card: cards.count(card) > 0)
    pile = [*cards, *rest]
    hands = pile[:17], pile[17:34], pile[34:]
    return Game.from_deal(hands, kitty, landlord=0, rules=Rules.DOUZERO)


def with_seed(game, seed):
    """Derive a game's secret from a seed, so that its choices of suits repeat."""
    return with_secret_or_meta(game, secret=new_secret(seed))


def cards_played(game, cards):
    return game.play(cards).history[-1].cards


@pytest.mark.parametrize(
    ("held", "n"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)]
)
def test_every_choice_of_suits_is_as_likely_as_any_other(held, n):
    ways = [Hand(cards) for cards in itertools.combinations(FIVES[:held], n)]
    seen = collections.Counter(
        cards_played(with_seed(game_with(FIVES[:held]), seed), "5" * n)
        for seed in range(50 * len(ways))
    )
    assert seen.keys() == set(ways)
    assert sum((count - 50) ** 2 / 50 for count in seen.values()) < 21  # 99.9%, at 5


def test_successive_choices_are_independent():
    seen = collections.Counter()
    for seed in range(200):
        game = with_seed(game_with("♠5 ♥5 ♠6 ♥6"), seed)
        game = game.play("5").play("pass").play("pass")
        seen[game.played(0), cards_played(game, "6")] += 1
    assert len(seen) == 4
    assert sum((count - 50) ** 2 / 50 for count in seen.values()) < 17  # 99.9%, at 3


@pytest.mark.parametrize(
    "form", [str, Move, Hand, lambda text: [Rank.JACK] * len(text)]
)
def test_the_kittys_cards_are_played_before_hidden_ones(form):
    for seed in range(8):
        game = game_with("♠J ♥J", kitty="♣J ♣K ♣A", seed=seed)
        assert cards_played(game, form("J")) == Hand("♣J")
        assert cards_played(game, form("JJ")) in (Hand("♠J ♣J"), Hand("♥J ♣J"))
        assert game.apply(Play(0, "J")).played(0) == Hand("♣J")


def test_named_suits_are_played_and_the_rest_are_chosen_as_usual():
    for seed in range(8):
        game = game_with("♠J ♥J ♦J", kitty="♣J ♣K ♣A", seed=seed)
        assert cards_played(game, "♠J") == Hand("♠J")
        assert cards_played(game, "♦J J") == Hand("♦J ♣J")
        assert cards_played(game, "♣J J") in (
            Hand("♠J ♣J"),
            Hand("♥J ♣J"),
            Hand("♦J ♣J"),
        )


def suits_of_every_lead(game):
    return [str(cards_played(game, move)) for move in game.legal_moves()]


def test_another_seat_cannot_find_the_hands_by_replaying_the_suits():
    """Replaying the real deal must not reproduce the suits that were seen."""
    replays_that_fit = 0
    for seed in range(20):
        game = random_game(seed, Rules.DOUZERO, landlord=0)
        hands = [game.start.hands[0] - game.kitty, *game.start.hands[1:]]
        replay = Game.from_deal(hands, game.kitty, landlord=0, rules=game.rules)
        for play in game.history:
            replay = replay.play(play.move)
        replays_that_fit += replay.history == game.history
    assert replays_that_fit <= 2  # each game has at least hundreds of outcomes


def test_games_without_a_seed_are_equal_but_choose_different_suits():
    games = [game_with(FIVES) for _ in range(200)]
    assert len(set(games)) == 1
    assert {cards_played(game, "5") for game in games} == {Hand(card) for card in FIVES}
    for game in games[:20]:
        assert (
            cards_played(game, "5")
            == cards_played(game, "5")
            == cards_played(repickled(game), "5")
        )


def test_neither_a_view_nor_a_record_has_the_secret():
    games = game_with(FIVES), game_with(FIVES)
    for stored in (
        record.dumps,
        lambda game: pickle.dumps(game.view(0)),
        lambda game: pickle.dumps(game.public),
    ):
        assert stored(games[0]) == stored(games[1])


def test_an_environments_seed_fixes_the_suits_of_a_given_deal():
    game, env, found = game_with(FIVES), rl.env(bidding=False, declarations=False), []
    hands = [game.hands[0] - game.kitty, *game.hands[1:]]
    for _ in range(2):
        env.reset(seed=1, options={"hands": hands, "kitty": game.kitty})
        found.append(suits_of_every_lead(env.game))
    assert found[0] == found[1]


def test_a_seeded_game_chooses_the_same_suits_in_another_process():
    game = Game.deal(7, landlord=0, rules=Rules.DOUZERO)
    chosen = suits_of_every_lead(game)
    assert suits_of_every_lead(repickled(game)) == chosen
    code = """
from doudizhu import Game, Rules
game = Game.deal(7, landlord=0, rules=Rules.DOUZERO)
print([str(game.play(move).played(0)) for move in game.legal_moves()])
"""
    assert output_of(code) == str(chosen)


@given(st.integers(), st.sampled_from([0, 0.5, 1]))
def test_any_mix_of_suits_leaves_the_hand_correctly_and_replays(seed, share):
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


def test_a_record_without_suits_takes_cards_in_the_order_of_pick():
    for seed in range(8):
        data = json.loads(record.dumps(game_with(FIVES, seed=seed)))
        data["actions"] = [
            {"seat": 0, "play": "5"},
            {"seat": 1, "play": "pass"},
            {"seat": 2, "play": "pass"},
            {"seat": 0, "play": "55", "cards": "5 ♣5"},
        ]
        assert record.loads(json.dumps(data)).played(0) == Hand("♠5 ♥5 ♣5")
