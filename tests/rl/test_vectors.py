import numpy as np
from hypothesis import given

from doudizhu import PASS, Hand, legal_moves, rl

from ..reference import ORDER
from ..strategies import piles


def vector(cards):
    places = [(rank, n) for rank in ORDER for n in range(1 if rank in "BR" else 4)]
    return [int(str(cards).count(rank) > n) for rank, n in places]


@given(piles())
def test_each_rank_is_a_row_of_ones(cards):
    assert rl.encode(cards).tolist() == vector(cards)
    moves = legal_moves(cards)
    for form in (moves, iter(moves), [list(move.cards) for move in moves]):
        assert rl.encode_many(form).tolist() == [vector(move.cards) for move in moves]


def test_results_are_new_int8_arrays():
    for make in (lambda: rl.encode(PASS), lambda: rl.encode_many([PASS, Hand()])):
        make()[:] = 1
        assert make().dtype == np.int8
        assert not make().any()
    assert rl.encode_many([]).shape == (0, 54)
