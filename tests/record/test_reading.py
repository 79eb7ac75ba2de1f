import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doudizhu import (
    DECK,
    Card,
    Game,
    Hand,
    Kind,
    Move,
    Phase,
    RecordError,
    Rules,
    record,
)

from ..games import declared, moments, played, random_game
from ..support import DATA, VARIANTS, refused, repickled

GAME = played(declared(shown=True), "333444555+666 TTTJJJQQQ+345 BR")
LINE = record.dumps(GAME)
INDENTED = json.dumps(json.loads(LINE), indent=2, sort_keys=True)


def test_the_stored_format_1_file_is_read_correctly():
    path = DATA / "format-1.jsonl"
    spring, void, left, unfinished = games = list(record.read(path))
    assert (spring.winner, spring.points) == (1, (-24, 36, -12))
    assert spring.history[-1].cards == spring.previous.hands[1]
    assert (void.phase, void.rules) == (Phase.VOID, Rules(kicker_repeats=2))
    assert void.hands[0].holds("♠3 ♥3 ♦3 3")
    assert (left.points, left.rules.banned) == ((0, 0, -32), {Kind.FOUR_WITH_PAIRS})
    assert (unfinished.last, unfinished.turn) == (Move("333444555+666"), 1)
    assert [len(game.history) for game in games] == [7, 3, 6, 5]


def test_the_stored_file_of_variants_is_read_correctly():
    path = DATA / "format-2-variants.jsonl"
    happy, two, four = list(record.read(path))
    stakes = Rules.HAPPY.stakes.replace(kitty_bonus={"pair": 3}, cap=500)
    assert (happy.rules, happy.open_hands) == (
        Rules.HAPPY.replace(stakes=stakes),
        (0, 2),
    )
    assert happy.points == (720, -480, -240)  # 4 × 5 × 3 × 2, and doubles of 4 and 2
    assert (two.rules, two.handicap, two.points) == (Rules.TWO_PLAYER, 3, (-8, 8))
    assert (four.rules, four.points) == (Rules.FOUR_PLAYER, (8, -8, 0, 0))
    assert four.played(0) == Hand("♦9 ♦9", decks=2)


@pytest.mark.parametrize(
    ("line", "old", "new", "message"),
    [
        (0, "[0, 2]", "[0, 0]", "seat 0 twice"),
        (0, "[0, 2]", "[2, 0]", "first_bidder"),
        (0, '"times": 4', '"times": 3', "by 2 or 4"),
        (0, '"grab": false', '"bid": 0', "no bids"),
        (0, '"cap": 500', '"cap": "500"', "cap must be of type integer"),
        (0, '"cap"', '"limit"', "'limit' is unknown in stakes"),
        (0, '"pair": 3', '"pair": true', "each of kitty_bonus must be of type integer"),
        (1, '"players": 2', '"players": 3', "handicap needs"),
        (1, '"AAA"', '"AA3"', "has no 3"),
        (1, '"seat": 1, "play": "K"', '"seat": 2, "play": "K"', "from 0 to 1"),
        (2, '"players": 4', '"players": 3', "must be 3 hands"),
        (2, '"9d 9d"', '"9s 9s"', "short of ♠9"),
    ],
)
def test_a_damaged_record_of_a_variant_names_the_cause(line, old, new, message):
    text = (DATA / "format-2-variants.jsonl").read_text("ascii").splitlines()[line]
    with pytest.raises(RecordError, match=message):
        record.loads(text.replace(old, new))


@pytest.mark.parametrize(
    ("seed", "rules"),
    [*enumerate([Rules.QQ] * 3), *((3, r) for r in VARIANTS.values())],
)
def test_a_record_is_one_ascii_line_that_replays_in_every_phase(seed, rules):
    steps = moments(random_game(seed, rules))
    for game in [*steps, steps[0].flee(1), steps[-2].flee(0)]:
        text = record.dumps(game)
        assert text.isascii()
        assert "\n" not in text
        assert record.loads(text) == game


def test_a_deal_with_only_some_suits_is_kept_exactly():
    cards = [card if i % 3 else Card(card.rank) for i, card in enumerate(DECK)]
    game = Game.from_deal([cards[i:51:3] for i in (1, 0, 2)], cards[51:])
    game = game.bid(3).show().double().double().play("2")
    assert record.loads(record.dumps(game)) == game
    assert Hand(game.view(0).to_dict()["hand"]) == game.hands[0]


@pytest.mark.parametrize(
    "text",
    [INDENTED, f"\ufeff{LINE}\r\n", LINE.encode(), INDENTED.encode("utf-16")],
    ids=len,
)
def test_loads_takes_any_layout(text):
    assert record.loads(text) == GAME


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
)
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=ascii)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_read_takes_files_as_people_save_them(tmp_path, encoding, mark, newline):
    text = f"\n{LINE}\n  \n{INDENTED}\n\ufeff{LINE}".replace("\n", newline)
    path = tmp_path / "games.jsonl"
    path.write_bytes((mark + text).encode(encoding))
    assert list(record.read(str(path))) == [GAME] * 3
    assert record.loads((mark + LINE).encode(encoding)) == GAME


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_the_error_for_a_compressed_file_says_to_unpack_it(tmp_path, module):
    path = tmp_path / "games.jsonl"
    path.write_bytes(module.compress(LINE.encode()))
    for load in (
        lambda: list(record.read(path)),
        lambda: record.loads(path.read_bytes()),
    ):
        with refused(RecordError, "bad_record", "not text: unpack the file"):
            load()


def tampered(old, new):
    assert old in LINE
    return LINE.replace(old, new, 1)


BAD_RECORDS = [
    (LINE[:-30], "bad_record", None, "cut off"),
    (LINE[:-1], "bad_record", None, "cut off"),
    (LINE + "x", "bad_record", None, "not JSON"),
    ("[", "bad_record", None, "not in an array"),
    ("3", "bad_record", None, "must be of type object"),
    ("[" * 100_000, "bad_record", None, "nested"),
    ('{"a":' * 32 + "1" + "}" * 32, "bad_record", None, "'format' is missing"),
    ('{"a":' * 33 + "1" + "}" * 33, "bad_record", None, "more than 32 deep"),
    (LINE + " " * 2**20, "too_long", None, "1 MiB"),
    (tampered("TJQ", "王" * 400_000), "too_long", None, "1 MiB"),
    ('{"format": 4, "game": {}}', "newer_format", None, "later release"),
    (
        tampered('"format": 3', '"format": 0'),
        "bad_record",
        None,
        "format must be at least 1",
    ),
    (tampered('"format": 3', '"format": true'), "bad_record", None, "format must be"),
    (tampered('"format": 3', '"format": ' + "9" * 5000), "bad_record", None, "digits"),
    (tampered('"kitty"', '"kitty": "", "kitty"'), "bad_record", None, "twice"),
    (
        tampered('"kitty"', '"note": 1, "kitty"'),
        "bad_record",
        None,
        "'note' is unknown",
    ),
    (tampered("declarations", "wild"), "bad_record", None, "'wild' is unknown"),
    (tampered('"banned": []', '"banned": {}'), "bad_record", None, "banned must be"),
    (tampered('"TJQ"', '"TJK"'), "bad_record", None, "KKKKK"),
    (
        tampered('"33344455566677789"', "[3]"),
        "bad_record",
        None,
        "each of hands must be",
    ),
    (
        tampered('"bid": 3', '"bid": 3.0'),
        "bad_record",
        1,
        "bid must be of type integer",
    ),
    (
        tampered('"bid": 3', '"bid": 3, "show": true'),
        "bad_record",
        1,
        "an action has one of",
    ),
    (tampered('"seat": 1', '"seat": 2'), "out_of_turn", 3, "turn of seat 1"),
    (tampered("333444555+666", "333444555666"), "wrong_pattern", 6, "cannot follow"),
    (tampered("333444555+666", "33344455566"), "no_pattern", 5, "does not spell"),
    (tampered('"BR"', '"KKKK"'), "not_held", 7, "short of KKKK"),
    (tampered('"BR"', '"BR", "cards": "AAAA"'), "wrong_reading", 7, "played as BR"),
]


@pytest.mark.parametrize(
    ("text", "reason", "action", "cause"), BAD_RECORDS, ids=[r[3] for r in BAD_RECORDS]
)
def test_a_bad_record_names_the_line_and_the_cause(
    tmp_path, text, reason, action, cause
):
    path = tmp_path / "games.jsonl"
    path.write_text(f"{LINE}\n\n{text}\n{LINE}\n", encoding="utf-8")
    games = record.read(path)
    assert next(games) == GAME
    with refused(RecordError, reason, f"^line 3\\b.*{cause}") as caught:
        next(games)
    error = repickled(caught.value)
    assert (error.line, error.action) == (3, action)
    with refused(RecordError, reason, f"^line 1\\b.*{cause}"):
        record.loads(text)
    errors = []
    assert list(record.read(path, on_error=errors.append)) == [GAME, GAME]
    assert [str(each) for each in errors] == [str(error)]


def test_an_error_inside_an_indented_record_names_its_own_line(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(f"{LINE}\n" + INDENTED.replace("3,", "3;", 1))
    with refused(RecordError, "bad_record", "^line 5: the record is not JSON"):
        list(record.read(path))
    path.write_text(INDENTED[:200])
    with refused(RecordError, "bad_record", "cut off"):
        list(record.read(path))


def test_bad_bytes_are_refused_on_their_own_line(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_bytes(
        f"{LINE}\n".encode() + tampered("TJQ", "T\xffJQ").encode("latin-1")
    )
    with refused(RecordError, "bad_record", "^line 2"):
        list(record.read(path))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@given(st.data(), json_values)
def test_any_value_in_any_place_gives_a_game_or_a_record_error(data, value):
    whole = part = json.loads(LINE)
    while True:
        key = data.draw(
            st.sampled_from(list(part) if isinstance(part, dict) else range(len(part)))
        )
        if not (
            isinstance(part[key], (dict, list))
            and part[key]
            and data.draw(st.integers(0, 3))
        ):
            break
        part = part[key]
    part[key] = value
    try:
        game = record.loads(json.dumps(whole))
    except RecordError:
        return
    assert record.loads(record.dumps(game)) == game


def test_other_types_are_not_records():
    with pytest.raises(TypeError, match="must be text"):
        record.loads(json.loads(LINE))
    with pytest.raises(TypeError, match="on_error must be a function"):
        next(record.read(DATA / "format-1.jsonl", on_error="skip"))


@pytest.mark.slow
def test_reading_holds_one_record_at_a_time(tmp_path):
    tracemalloc = pytest.importorskip("tracemalloc")  # PyPy has none
    path = tmp_path / "games.jsonl"
    path.write_text((LINE + " " * 10_000 + "\n") * 500)
    tracemalloc.start()
    count = sum(1 for _ in record.read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < path.stat().st_size / 5
