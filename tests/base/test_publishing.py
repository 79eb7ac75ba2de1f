"""Tools that look inside the public classes and functions find what they need."""

import inspect
import io
import pickle
import pickletools
import typing

import attrs
import cattrs
import pytest

import doudizhu
from doudizhu import (
    Bid,
    Card,
    Cards,
    Game,
    Hand,
    Move,
    Play,
    Position,
    Role,
    Rules,
    bots,
    notation,
    record,
    rl,
    score,
    search,
    svg,
)

from ..games import random_game
from ..words.mistakes import error_for

MODULES = {m.__name__: m for m in (doudizhu, bots, notation, record, rl, search, svg)}
DEFINED = {
    f"{path}.{name}": value
    for path, module in MODULES.items()
    for name in module.__all__
    if callable(value := getattr(module, name)) and name not in ("Bot", "Cards")
}
GAME = Game.deal(1, landlord=0)


def own_functions(cls):
    for name in dir(cls):
        member = getattr(cls, name, None)
        function = inspect.unwrap(getattr(member, "fget", member))
        public = not name.startswith("_") or name in ("__init__", "__new__", "__add__")
        if (
            public
            and inspect.isfunction(function)
            and "doudizhu" in str(function.__module__)
        ):
            yield function


@pytest.mark.parametrize("path", DEFINED)
def test_each_name_has_its_public_path_and_type_hints(path):
    value, name = DEFINED[path], path.rpartition(".")[2]
    assert f"{value.__module__}.{value.__qualname__}" == path
    assert type(value.__module__) is str
    if isinstance(value, type):
        parts = [value, *own_functions(value)]
    else:
        assert f"def {name}" in inspect.getsource(value)
        parts = [value]
    for part in parts:
        assert "ForwardRef" not in repr(typing.get_type_hints(part))


def test_cards_resolves_in_a_module_that_has_imported_nothing_else():
    names = {"Cards": Cards}
    exec("def direct(cards: Cards): ...\ndef quoted(cards: 'Cards | None'): ...", names)
    for function in (names["direct"], names["quoted"]):
        hint = typing.get_type_hints(function)["cards"]
        assert {Hand, Move, Card, str} < set(typing.get_args(hint))


class RecordingUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        self.asked.add((module, name))
        return super().find_class(module, name)


def stored_values():
    """Return a value of each kind that a user might pickle."""
    game = random_game(1, landlord=0)
    return [
        doudizhu.DECK, Hand("♠3 3 B"), Move("333444555+666"), doudizhu.PASS,
        doudizhu.Rank.TWO, doudizhu.Kind.BOMB, Role.UP, doudizhu.Phase.VOID,
        doudizhu.Event.FLED, doudizhu.Reason.TOO_LOW, Rules.OPEN_SPIEL, Rules.HAPPY,
        Bid(0, 2), doudizhu.Flee(1), game, game.view(1), game.public, game.score(),
        search.solve(Position(["3", "4"])), Position(["3", "44"], last="6"),
        notation.DOUZERO, notation.CHINESE, notation.Notation(ten="0"),
        rl.ActionSpace(Rules.PAGAT),
        *map(error_for, ["not_a_card", "card_twice", "play_too_low", "record_action"]),
    ]  # fmt: skip


@pytest.fixture(scope="module")
def everything():
    classes = [value for value in DEFINED.values() if isinstance(value, type)]
    methods = [
        getattr(cls, name)
        for cls in classes
        for name in dir(cls)
        if not name.startswith("_")
        and callable(getattr(cls, name))
        and "doudizhu" in str(getattr(getattr(cls, name), "__module__", ""))
    ]
    assert {Game.deal, Game.allies, Position.play} < set(methods)
    return [stored_values(), [*DEFINED.values(), *methods], GAME, GAME.view(0)]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_only_public_paths(everything, protocol):
    data = pickle.dumps(everything, protocol)
    assert b"doudizhu._" not in data
    unpickler = RecordingUnpickler(io.BytesIO(pickletools.optimize(data)))
    unpickler.asked = set()
    assert unpickler.load()[1:] == everything[1:]
    ours = {(module, name) for module, name in unpickler.asked if "doudizhu" in module}
    assert all(name.split(".")[0] in MODULES[module].__all__ for module, name in ours)
    assert {module for module, _ in unpickler.asked - ours} <= {
        *("builtins", "copyreg"),
        *("__builtin__", "copy_reg"),  # their names in the oldest protocols
    }


@pytest.mark.parametrize(
    "value", [Hand("345"), Move("333+4"), Position(["3", "4"]), GAME, GAME.view(1)]
)
def test_attrs_and_cattrs_refuse_values_whose_cards_they_would_lose(value):
    for function in (attrs.asdict, attrs.astuple, attrs.evolve):
        with pytest.raises(attrs.exceptions.NotAnAttrsClassError):
            function(value)
    assert cattrs.unstructure(value) is value
    with pytest.raises(cattrs.StructureHandlerNotFoundError):
        cattrs.structure({}, type(value))


@pytest.mark.parametrize(
    "value",
    [
        Card.parse("♠A"),
        Rules.OPEN_SPIEL,
        Bid(1, 2),
        Play(0, "33", "♠3 ♥3"),
        score(base=1, landlord_won=True, doubled=[Role.UP]),
        notation.Notation(ten="0"),
        rl.ActionSpace(Rules.PAGAT),
    ],
    ids=lambda value: type(value).__name__,
)
def test_attrs_and_cattrs_copy_the_other_values_whole(value):
    assert attrs.evolve(value) == value
    assert type(value)(**attrs.asdict(value, recurse=False)) == value
    converter = cattrs.Converter(prefer_attrib_converters=True)
    assert converter.structure(converter.unstructure(value), type(value)) == value


def test_no_public_attrs_class_hides_a_field():
    for cls in filter(attrs.has, DEFINED.values()):
        assert not [field for field in attrs.fields(cls) if field.name.startswith("_")]


def test_role_has_four_members_and_rules_list_only_the_roles_they_use():
    assert [role.name for role in Role] == ["LANDLORD", "DOWN", "ACROSS", "UP"]
    assert Rules.QQ.roles == ("landlord", "landlord_down", "landlord_up")
