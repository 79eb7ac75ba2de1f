"""``meta``: the user's own JSON, which a record stores beside the game."""

import datetime
import json
import pickle
import types

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import DoudizhuError, RecordError, record

from ..support import DATA, refused, repickled
from .test_reading import GAME, LINE

NAMES = {"names": ["张三", 'a "{[" b\\', "\x1b[2J\n\u2028\ud800"], "at": 1.5, "x": None}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 0


def cyclic():
    meta = {}
    meta["me"] = meta
    return meta


def test_the_stored_format_2_file_is_read_correctly():
    path = DATA / "format-2.jsonl"
    (named, names), (appointed, none) = list(record.entries(path))
    assert names == {"names": ["张三", "李四", "王五"], "table": 7}
    assert (named.points, len(named.history)) == ((12, -6, -6), 5)
    assert (appointed.landlord, appointed.base, none) == (2, 10, None)
    assert (appointed.turn, str(appointed.last)) == (0, "777+8")


def test_meta_is_the_only_member_that_a_record_may_lack():
    assert "meta" not in json.loads(record.dumps(GAME, meta=None))
    for meta in (NAMES, {}):
        text = record.dumps(GAME, meta=meta)
        assert json.loads(text) == json.loads(LINE) | {"meta": meta}
        assert text.isascii()
        assert text.isprintable()
        assert record.loads(text) == GAME


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_brackets_inside_meta_do_not_end_a_record(tmp_path, indent):
    meta = NAMES | {"many": [{"}": "{" * 50}] * 500, "deep": nested(30)}
    text = json.dumps(json.loads(record.dumps(GAME, meta=meta)), indent=indent)
    (tmp_path / "games").write_text(f"{text}\n{LINE}\n{text}")
    assert list(record.entries(tmp_path / "games")) == [
        (GAME, meta),
        (GAME, None),
        (GAME, meta),
    ]


json_objects = st.dictionaries(
    st.text(max_size=3),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(max_size=5),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
        max_leaves=4,
    ),
    max_size=3,
)


@given(meta=json_objects)
def test_any_json_object_comes_back_and_survives_rewriting(tmp_path_factory, meta):
    path = tmp_path_factory.mktemp("meta") / "games"
    record.append(path, GAME.start, meta=meta)
    record.write(path, record.entries(path))
    assert list(record.entries(path)) == [(GAME.start, meta)]


def test_meta_accepts_any_mapping_and_tuples():
    text = record.dumps(GAME, meta=types.MappingProxyType({"seats": (1, 2)}))
    assert json.loads(text)["meta"] == {"seats": [1, 2]}


@pytest.mark.parametrize(
    ("meta", "error", "message"),
    [
        (["a"], TypeError, "meta must be a JSON object"),
        ({1: "a"}, TypeError, "each key in meta must be a str"),
        ({"a": [{None: 1}]}, TypeError, "each key in meta must be a str"),
        ({"at": datetime.date.min}, TypeError, "not datetime.date"),
        ({"a": float("nan")}, DoudizhuError, "nan, which JSON cannot hold"),
        ({"a": 10**5000}, DoudizhuError, "600 digits"),
        (nested(32), DoudizhuError, "more than 31 deep"),
        (cyclic(), DoudizhuError, "contains itself"),
        ({"a": "王" * 200_000}, DoudizhuError, "over 1 MiB"),
        ({"a": [["x" * 999] * 999] * 999}, DoudizhuError, "over 1 MiB"),
    ],
    ids=range(10),
)
def test_what_would_not_read_back_is_not_written(tmp_path, meta, error, message):
    with pytest.raises(error, match=message):
        record.append(tmp_path / "games", GAME, meta=meta)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"names": []}, "'names' is unknown in a record"),
        ({"meta": None}, "meta must be of type object"),
        ({"meta": {"a": float("nan")}}, "JSON cannot hold"),
        ({"landlord": True}, "landlord must be of type int"),
        ({"base": 3}, "base needs a landlord"),
    ],
)
def test_a_wrong_member_is_refused_with_its_cause(members, cause):
    with refused(RecordError, "bad_record", cause):
        record.loads(json.dumps(json.loads(LINE) | members))


def test_a_game_keeps_a_copy_of_the_meta_that_it_was_read_with():
    game = record.loads(record.dumps(GAME.previous, meta=NAMES))
    game.meta["names"].clear()
    for other in (game, game.play("pass"), game.start, repickled(game).previous):
        assert other.meta == NAMES
    assert (game, hash(game)) == (GAME.previous, hash(GAME.previous))
    assert (GAME.meta, game.flee(0).next_deal().meta) == (None, None)
    assert b"names" not in pickle.dumps(game.view(0))


def test_copying_games_keeps_their_meta_unless_another_is_given(tmp_path):
    path, game = tmp_path / "games", record.loads(record.dumps(GAME, meta=NAMES))
    record.write(path, [game, (game, {"n": 1}), (game, None)])
    for given_meta in ({}, {"meta": {}}, {"meta": None}):
        record.append(path, game, **given_meta)
    record.write(path, record.read(path))
    metas = [meta for _, meta in record.entries(path)]
    assert metas == [NAMES, {"n": 1}, None, NAMES, {}, None]
