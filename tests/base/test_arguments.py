import itertools

import pytest

from doudizhu import (
    PASS,
    DoudizhuError,
    Game,
    Kind,
    Position,
    Role,
    Rules,
    flee_penalty,
    rl,
    score,
)


@pytest.mark.parametrize(
    ("call", "item", "name"),
    [
        (lambda v: score(base=1, landlord_won=True, doubled=v), Role.UP, "doubled"),
        (lambda v: flee_penalty(Role.UP, base=1, doubled=v), Role.UP, "doubled"),
        (lambda v: Rules(banned=v), Kind.BOMB, "banned"),
        (lambda v: rl.ActionSpace(Rules.PAGAT).mask(v), PASS, "moves"),
        (Position, "3", "hands"),
        (lambda v: Game.from_deal(v, ""), "3", "hands"),
    ],
)
def test_an_endless_iterable_is_refused_and_the_argument_is_named(call, item, name):
    with pytest.raises(DoudizhuError, match=name):
        call(itertools.repeat(item))


def test_a_long_list_is_not_endless():
    assert Rules(banned=[Kind.BOMB] * 5000) == Rules(banned=iter([Kind.BOMB]))
