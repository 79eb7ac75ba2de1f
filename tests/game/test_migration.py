"""What earlier releases stored still opens, and only the newest format is written.

Each file in ``tests/data`` that is named after a release was written by that release.
"""

import json
import pickle

import pytest

import doudizhu
from doudizhu import (
    DECK,
    Bidding,
    Game,
    Hand,
    IllegalMoveError,
    Move,
    Position,
    RecordError,
    Role,
    Rules,
    Stakes,
    View,
    bots,
    describe,
    notation,
    record,
    search,
)

from ..games import moments, random_game
from ..support import DATA, VARIANTS, repickled

RECORDS = sorted([*DATA.glob("format-*.jsonl"), *DATA.glob("*-records.jsonl")])


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def at_length(game, actions):
    return next(moment for moment in moments(game) if len(moment.history) == actions)


def assert_keeps(new, old):
    """Assert that JSON has every member of some older JSON, with the same value."""
    for name, value in old.items():
        if name in ("rules", "stakes"):
            assert_keeps(new[name], value)
        elif name != "format":
            assert new[name] == value, name


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_an_old_record_is_rewritten_in_format_3_and_loses_nothing(path):
    for old, game in zip(lines_of(path), record.read(path), strict=True):
        new = json.loads(record.dumps(game))
        assert (old["format"] in (1, 2), new["format"]) == (True, 3)
        assert (record.loads(json.dumps(new)), game.meta) == (game, old.get("meta"))
        if path.name != "format-1.jsonl":  # some of those were not written by dumps
            assert_keeps(new, old)


@pytest.mark.parametrize(
    ("views", "records"),
    [
        ("release-1-views.jsonl", "format-1.jsonl"),
        ("release-1.1-views.jsonl", "release-1.1-records.jsonl"),
    ],
)
def test_an_old_view_opens_and_each_of_its_members_is_still_written(views, records):
    games = list(record.read(DATA / records))
    for line in lines_of(DATA / views):
        old = line["view"]
        view = at_length(games[line["record"]], len(old["history"])).view(old["seat"])
        assert View.from_dict(old) == view
        assert_keeps(view.to_dict(plays=None), old)


def test_an_old_view_is_still_checked():
    old = lines_of(DATA / "release-1-views.jsonl")[0]["view"]
    with pytest.raises(doudizhu.DoudizhuError, match="'bombs' does not agree"):
        View.from_dict(old | {"bombs": 9})


def test_the_pickles_of_release_1_1_load():
    stored = pickle.loads((DATA / "release-1.1-values.pickle").read_bytes())
    games = list(record.read(DATA / "release-1.1-records.jsonl"))
    for number, game, view, public, position, score in stored["moments"]:
        expected = at_length(games[number], len(game.history))
        assert (game, position) == (expected, expected.position)
        assert (view, public) == (expected.view(view.seat), expected.public)
        assert score is None or score == expected.score()
    assert stored["others"] == [
        Hand("♠3 ♠3 B", decks=2), Move("34567=34679"), Move("*7799"), Role.ACROSS,
        Bidding.GRAB, Stakes(cap=8, kitty_bonus={"trio": 3}),
        bots.Search(7, effort=0.5), bots.Random(3), notation.Notation(ten="0"),
        notation.BOTZONE, search.solve(Position(["3 KK", "A"])),
    ]  # fmt: skip
    assert type(stored["error"]) is IllegalMoveError
    assert describe(stored["error"], "zh") == "对5大不过对K"


def stored_values():
    game = Game.from_deal([DECK[:17], DECK[17:34], DECK[34:51]], DECK[51:])
    game = game.bid(3).show().double().double(False).play("♠3 ♥3 ♦3 ♠4")
    return [
        DECK[0], Hand("♠3 3 B"), Move("333444555+666"), doudizhu.PASS, Rules.OPEN_SPIEL,
        game, game.view(1), game.position, game.flee(1).score(), game.history,
    ]  # fmt: skip


def test_pickles_from_the_first_release_load_and_name_nothing_private():
    stored = (DATA / "release-1.pickle").read_bytes()
    assert pickle.loads(stored) == stored_values()
    assert b"doudizhu._" not in pickle.dumps(stored_values())


def test_all_rules_write_the_same_members():
    def members(data):
        return [*data], [*data["rules"]], [*data["rules"]["stakes"]]

    games = [random_game(1, rules, landlord=0) for rules in VARIANTS.values()]
    classic = random_game(1)
    for game in [*games, classic.start]:
        assert members(game.view(0).to_dict()) == members(classic.view(1).to_dict())
        ours, theirs = (json.loads(record.dumps(each)) for each in (game, classic))
        assert members(ours) == members(theirs)
    assert len({tuple(game.score().to_dict()) for game in [*games, classic]}) == 1


@pytest.mark.parametrize("name", ["landlord", "base", "open_hands", "wild"])
def test_a_member_is_required_in_format_3_but_optional_in_format_2(name):
    data = json.loads(record.dumps(Game.deal(1)))
    del data[name]
    assert record.loads(json.dumps(data | {"format": 2})) == Game.deal(1)
    with pytest.raises(RecordError, match=f"'{name}' is missing"):
        record.loads(json.dumps(data))


def test_a_views_pickle_omits_what_can_be_derived_from_its_history():
    view = random_game(1, Rules.WILD, landlord=0).previous.view(1)
    assert repickled(view) == view
    assert not view.__getstate__().keys() & {"phase", "turn", "counts", "last", "base"}
