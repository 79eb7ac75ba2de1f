import copy
import itertools

import attrs
import pytest
from hypothesis import given

from doudizhu import (
    DECK,
    PASS,
    Hand,
    Kind,
    Move,
    NoPatternError,
    Rank,
    classify,
    legal_moves,
)

from .. import reference
from ..strategies import moves
from ..support import pasted, refused, repickled


@pytest.mark.parametrize(
    ("text", "kind", "rank", "chain_length", "body", "kickers"),
    [
        ("888+6", Kind.TRIO_WITH_SINGLE, Rank.EIGHT, 1, "888", "6"),
        ("333444+77JJ", Kind.AIRPLANE_WITH_PAIRS, Rank.FOUR, 2, "333444", "77JJ"),
        ("89TJQKA", Kind.STRAIGHT, Rank.ACE, 7, "89TJQKA", ""),
        ("BR", Kind.ROCKET, Rank.RED_JOKER, 1, "BR", ""),
        ("pass", Kind.PASS, None, 0, "", ""),
    ],
)
def test_the_parts_of_a_move(text, kind, rank, chain_length, body, kickers):
    move = Move(text)
    assert (move.kind, move.chain_length, str(move)) == (kind, chain_length, text)
    assert move.rank is rank
    assert (move.body, move.kickers) == (Hand(body), Hand(kickers))
    assert move.cards == Hand(body + kickers)
    assert len(move) == len(body + kickers)
    assert bool(move) == (text != "pass")


def test_only_bombs_and_the_rocket_are_bombs():
    moves = (*legal_moves("3333 44 55 BR"), PASS)
    assert [str(move) for move in moves if move.is_bomb] == ["3333", "BR"]
    assert [move for move in moves if move.is_pass] == [PASS]


@pytest.mark.slow
def test_every_move_reads_back_from_its_text():
    assert all(classify(str(move)) is move for move in legal_moves(DECK))


@given(moves())
def test_a_move_round_trips_through_pickle_copy_and_repr(move):
    for value in (move, PASS):
        assert repickled(value) is copy.deepcopy(value) is pasted(value) is value


@pytest.mark.parametrize("text", ["", "34", "8886", "6+888", "333+3", "333+45"])
def test_an_impossible_move_cannot_be_built(text):
    with refused(NoPatternError, "no_pattern", "does not spell a move"):
        Move(text)


def test_a_move_cannot_be_changed_or_ordered():
    move = Move("33")
    with pytest.raises(AttributeError):
        move.rank = Rank.ACE
    with pytest.raises(AttributeError):
        del move.rank
    with pytest.raises(attrs.exceptions.NotAnAttrsClassError):
        attrs.evolve(move, rank=Rank.ACE)
    with pytest.raises(TypeError):
        sorted([move, move])


def test_beats_agrees_with_the_reference_for_every_two_bodies():
    bodies = {(move.kind, move.body): move for move in legal_moves(DECK)}
    samples = [(move, reference.as_reading(move)) for move in bodies.values()]
    assert len(samples) == 308
    for (a, plain_a), (b, plain_b) in itertools.product(samples, repeat=2):
        assert a.beats(b) == reference.beats(plain_a, plain_b), (a, b)


@given(moves(), moves(), moves())
def test_beats_is_a_strict_partial_order(x, y, z):
    for a, b, c in itertools.permutations([x, y, z, PASS], 3):
        assert not a.beats(a)
        assert not (a.beats(b) and b.beats(a))
        assert a.beats(c) or not (a.beats(b) and b.beats(c))


def test_beats_takes_a_move_or_none():
    assert Move("3").beats(None)
    assert not PASS.beats(None)
    with pytest.raises(TypeError, match=r"doudizhu\.beats"):
        Move("4").beats("3")
