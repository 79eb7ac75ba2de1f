"""Damage to one record does not affect the other records in the file."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import RecordError, record

from .test_reading import GAME, LINE

LAYOUTS = [
    {},
    {"separators": (",", ":"), "sort_keys": True},
    {"indent": 0},
    {"indent": 2},
    {"indent": "\t", "sort_keys": True},
]


def text_of(number, **layout):
    """Return a record whose meta has a number, and parts that start as records do."""
    meta = {"n": number, "parts": [{"format": "cup"}, {"rules": "}{"}]}
    return json.dumps(json.loads(record.dumps(GAME.start, meta=meta)), **layout)


def numbers_in(path, content):
    """Repair a file as the manual does, and return the numbers kept and the errors."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    errors = []
    record.write(path, record.read(path, on_error=errors.append))
    return [game.meta["n"] for game in record.read(path)], errors


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("lost", ["{", "}", "[", "]", ",", '"'])
@pytest.mark.parametrize("count", [1, 3])
def test_a_missing_character_loses_only_one_record(tmp_path, layout, lost, count):
    texts = [text_of(n, **layout) for n in range(6)]
    for n in range(1, 1 + count):
        cut = str.rpartition if lost in "}]" else str.partition
        texts[n] = "".join(cut(texts[n], lost)[::2])
    numbers, errors = numbers_in(tmp_path / "games", "\n".join(texts))
    assert numbers == [0, *range(1 + count, 6)]
    assert len(errors) >= count


@pytest.mark.parametrize("damage", [slice(-1), slice(1, None)], ids=["last", "first"])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_missing_brace_is_one_error_however_much_follows(tmp_path, damage, sort_keys):
    data = json.loads(LINE)
    texts = [
        json.dumps(
            data | {"format": 2, "meta": {"n": n, "pad": "x" * 30_000}},
            indent=2,
            sort_keys=sort_keys,
        )
        for n in range(100)
    ]
    texts[0], texts[90] = texts[0][damage], texts[90].replace('"bid": 3', '"bid": 4')
    numbers, errors = numbers_in(tmp_path / "games", "\n".join(texts))
    assert numbers == [*range(1, 90), *range(91, 100)]
    _, later = errors
    assert later.line == 90 * len(texts[1].splitlines()) + 1


@given(st.data(), st.sampled_from(["", "\n", "\r\n\r\n"]))
def test_a_record_that_is_cut_off_anywhere_affects_no_other(
    tmp_path_factory, data, end
):
    cut_off, texts = data.draw(st.sets(st.integers(0, 5))), []
    for n in range(6):
        text = text_of(n, **data.draw(st.sampled_from(LAYOUTS)))
        if n in cut_off:
            text = text[: data.draw(st.integers(1, len(text) - 1))]
        texts.append(text + end)
    numbers, _ = numbers_in(tmp_path_factory.mktemp("cut") / "games", "".join(texts))
    assert numbers == sorted({*range(6)} - cut_off)


@pytest.mark.parametrize("indent", [None, 2])
def test_repairing_an_array_of_records_keeps_them_all(tmp_path, indent):
    text = json.dumps([json.loads(text_of(n)) for n in range(3)], indent=indent)
    numbers, errors = numbers_in(tmp_path / "games", text)
    assert (numbers, errors[0].detail) == ([0, 1, 2], "record_in_array")


@pytest.mark.parametrize("form", ["[{}]", "{}"])
def test_a_line_of_several_megabytes_loses_only_a_record_that_is_too_long(
    tmp_path, form
):
    texts = [
        text_of(n).replace("cup", "x" * (2**21 if n == 50 else 40_000))
        for n in range(99)
    ]
    content = form.format(", ".join(texts)) + f"\n{{\n{text_of(99)}"
    numbers, errors = numbers_in(tmp_path / "games", content)
    assert numbers == [*range(50), *range(51, 100)]
    assert [(f.line, f.detail) for f in errors][-2:] == [
        (1, "record_too_long"),
        (2, "record_cut_off"),
    ]


@pytest.mark.parametrize(
    ("encoding", "bad"),
    [
        ("utf-8", "张三".encode("gbk")),
        ("utf-16-le", b"\0\xd8"),
        ("utf-32-le", b"\xff" * 4),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_invalid_bytes_lose_only_their_own_record(tmp_path, encoding, bad, indent):
    good, other = (text_of(n, indent=indent) + "\n" for n in range(2))
    damaged = other.encode(encoding).replace("cup".encode(encoding), bad)
    content = good.encode(encoding) + damaged + good.encode(encoding)
    numbers, (error,) = numbers_in(tmp_path / "games", content)
    assert (numbers, error.detail) == ([0, 0], "record_not_text")
    assert error.line == good.count("\n") + 1
    with pytest.raises(RecordError, match="not text"):
        record.loads(damaged)


def test_a_replacement_character_that_was_really_saved_is_text(tmp_path):
    (tmp_path / "games").write_text(text_of(0).replace("cup", "\ufffd"), "utf-8")
    (game,) = record.read(tmp_path / "games")
    assert game.meta["parts"][0] == {"format": "\ufffd"}
