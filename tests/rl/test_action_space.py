import hashlib

import numpy as np
import pytest

from doudizhu import PASS, Hand, Move, NoPatternError, Rules, legal_moves, rl

from ..support import mostly_slow, repickled

# SHA-256 of the moves' texts in id order, joined by spaces. These may never change.
CHECKSUMS = {
    "QQ": "6f7139a198f2dc39f12613de49045e67",
    "DOUZERO": "3418ec44a432a5ef7bbe665eb4a44b20",
    "RLCARD": "30835a1b084e601f05a9f94f974969e4",
    "OPEN_SPIEL": "995b7f3cb21decc017cf8cceb7027a82",
    "PAGAT": "b88991d687a6cd21dc810dbcaada5ab7",
    "TWO_PLAYER": "f6bc7a1180bd3ad2c92fe447337aae85",
    "FOUR_PLAYER": "49fa8f71ebfa2b41a62b138ea19cd805",
}


@pytest.mark.parametrize("name", mostly_slow(CHECKSUMS))
def test_ids_are_pinned(name):
    space = rl.ActionSpace(getattr(Rules, name))
    text = " ".join(str(space[i]) for i in range(len(space)))
    assert hashlib.sha256(text.encode()).hexdigest()[:32] == CHECKSUMS[name]
    assert [space.index(move) for move in space] == list(range(len(space)))


def test_index_takes_cards_and_refuses_moves_that_the_rules_lack():
    space = rl.ActionSpace(Rules.RLCARD)
    assert (space.index("R"), space.index("pass"), space[np.int64(15)]) == (
        14,
        27_471,
        Move("33"),
    )
    assert PASS in space
    assert Move("7777+BR") not in space
    with pytest.raises(NoPatternError):
        space.index(Move("7777+BR"))
    with pytest.raises(IndexError):
        space[len(space)]


def test_a_mask_marks_exactly_the_moves():
    space = rl.ActionSpace()
    mask = space.mask(legal_moves("44BR", last="33"))
    assert (mask.dtype, mask.shape) == (np.int8, (34_153,))
    assert np.flatnonzero(mask).tolist() == [16, 34_151, 34_152]
    assert not space.mask([]).any()
    for cards in ("33", Hand("33")):
        with pytest.raises(TypeError, match="collection of moves"):
            space.mask(cards)


def test_a_space_is_a_value():
    assert {repickled(rl.ActionSpace(Rules.PAGAT))} == {rl.ActionSpace(Rules.PAGAT)}
    assert rl.ActionSpace(Rules.PAGAT) != rl.ActionSpace()
