"""Whole games with wild cards: the draw, what is shown when, plays and scores."""

import hashlib
import math
import pickle
import secrets

import pytest

from doudizhu import (
    DoudizhuError,
    Game,
    Hand,
    IllegalMoveError,
    Move,
    NoPatternError,
    Play,
    Position,
    Rank,
    RecordError,
    Role,
    Rules,
    View,
    describe,
    flee_penalty,
    record,
    score,
    svg,
)

from ..games import HANDS, KITTY, given_deal, played
from ..support import DATA, refused, repickled

SEVEN, NINE = Rank.SEVEN, Rank.NINE
WILD = Rules.WILD.replace(declarations=False)
DOUBLE = Rules.DOUBLE_WILD.replace(declarations=False)


def leading(wild, rules=None):
    """Seat 0 leads from 333444555666777 89TJQ."""
    rules = rules or (WILD if len(wild) == 1 else DOUBLE)
    return Game.from_deal(HANDS, KITTY, landlord=0, wild=wild, rules=rules)


def documented_wild_ranks(number, players, count):
    ranks = list(Rank)[2 * (players == 2) : 13]
    number //= math.factorial(4 * len(ranks) + 2) * players
    first = ranks.pop(number % len(ranks))
    return (first, ranks[number // (len(ranks) + 1) % len(ranks)])[:count]


@pytest.mark.parametrize(("players", "count"), [(2, 1), (2, 2), (3, 1), (3, 2)])
def test_a_seed_draws_the_ranks_as_the_manual_says(players, count, monkeypatch):
    rules, seen = Rules(players=players, wild_ranks=count), set()
    for seed in range(120):
        digest = hashlib.sha512(f"doudizhu:{seed:x}".encode()).hexdigest()
        expected = documented_wild_ranks(int(digest, 16), players, count)
        assert Game.deal(seed, landlord=0, rules=rules).wild == expected
        assert Position.deal(seed, rules=rules).wild == expected
        seen.update(expected)
    assert len(seen) == (11 if players == 2 else 13)
    asked = []
    monkeypatch.setattr(secrets, "randbelow", lambda n: asked.append(n) or n - 1)
    assert Position.deal(rules=rules).wild == (Rank.TWO, Rank.ACE)[:count]
    orders = math.factorial(4 * len(seen) + 2) * players
    assert asked == [orders * math.perm(len(seen), count)]


@pytest.mark.parametrize(
    ("rules", "wild", "early"),
    [(Rules.WILD, (NINE,), ()), (Rules.DOUBLE_WILD, (NINE, SEVEN), (NINE,))],
)
def test_each_wild_rank_is_revealed_at_the_right_time(rules, wild, early):
    game = given_deal(wild=wild, rules=rules)
    for yes in (True, False, False):
        assert game.wild == game.view(1).wild == game.public.wild == early
        assert game.flee(1).wild == early
        game = game.grab(yes)
    assert game.wild == game.view(1).wild == game.public.wild == wild
    assert game.position.wild == game.view(2).sample(1).wild == wild
    assert game.start.grab(False).grab(False).grab(False).wild == early
    assert (given_deal().wild, game.start.wild) == ((), early)


@pytest.mark.parametrize("first", ["", "9"])
def test_a_view_does_not_depend_on_a_rank_that_is_still_hidden(first):
    rules = Rules.WILD.replace(wild_ranks=len(first) + 1)

    def seen(hidden):
        game = given_deal(wild=first + hidden, rules=rules).grab().grab()
        for view in (game.view(0), game.view(2), game.public, game.flee(0).view(1)):
            yield (
                view,
                view.to_dict(),
                pickle.dumps(view),
                describe(view),
                svg.draw(view),
            )
        for text in ("5557", "*7777", "33=37", "55癞子"):
            with pytest.raises(DoudizhuError) as caught:
                game.view(2).parse(text)
            yield caught.value.to_dict()

    assert list(seen("7")) == list(seen("5"))
    assert given_deal(wild=first + "7", rules=rules) != given_deal(
        wild=first + "5", rules=rules
    )


@pytest.mark.parametrize(
    ("wild", "rules", "error"),
    [
        ((), Rules.WILD, DoudizhuError),
        ("79", Rules.WILD, DoudizhuError),
        ("7", Rules.DOUBLE_WILD, DoudizhuError),
        ("7", Rules.QQ, DoudizhuError),
        ({SEVEN, NINE}, Rules.DOUBLE_WILD, TypeError),
    ],
)
def test_a_given_deal_needs_as_many_wild_ranks_as_its_rules_have(wild, rules, error):
    with pytest.raises(error, match="wild"):
        given_deal(wild=wild, rules=rules)


@pytest.mark.parametrize(
    ("cards", "reading", "wild", "expected"),
    [
        ("34679", "34567", "9", "34567=34679"),
        ("45679", Move("34567"), "9", "34567=45679"),
        ("45679", "顺子3到7", "9", "34567=45679"),
        ("45679", "34567=45679", "9", "34567=45679"),
        ("45679", Move("34567=45679"), "9", "34567=45679"),
        ("45679", "45679", "9", "45678=45679"),
        ("5557", "5555", "7", "5555=5557"),
        ("5557", "555+3", "7", "555+7"),
        ("55579", "55555", "79", "55555=55579"),
        ("55579", Move("55555"), "79", "55555=55579"),
        ("55579", "555+KK", "79", "555+77=55579"),
        ("7779", "7779", "79", "*7779"),
        ("7779", "777+9", "79", "777+9"),
    ],
)
def test_the_ordinary_move_is_enough_as_a_reading(cards, reading, wild, expected):
    game = leading(wild)
    after = game.play(cards, reading=reading)
    assert after.history == (Play(0, expected, cards),)
    assert after.hands[0] == game.hands[0] - cards
    assert game.apply({"play": str(reading), "cards": cards}, seat=0) == after
    assert game.apply({"play": expected}, seat=0) == game.play(Move(expected)) == after
    assert game.apply(game.view(0).parse(describe(after.last, "zh"))) == after


@pytest.mark.parametrize(
    ("cards", "reading"),
    [("34679", "45678"), ("5559", "555+B"), ("5559", "6666"), ("34569", "pass")],
)
def test_a_reading_that_the_cards_cannot_make_is_refused(cards, reading):
    with refused(IllegalMoveError, "wrong_reading"):
        leading("9").play(cards, reading=reading)


def test_a_move_with_other_wild_ranks_is_refused_in_every_form():
    game, text = leading("9"), "5555=5557"
    for attempt in [
        lambda: game.play(text),
        lambda: game.play(Move(text)),
        lambda: game.play("5557", reading=text),
        lambda: game.apply(Play(0, text)),
        lambda: game.apply(Play(0, text, "5557")),
        lambda: game.apply({"seat": 0, "play": text}, seat=0),
        lambda: game.apply({"seat": 0, "play": text, "cards": "5557"}, seat=0),
        lambda: game.view(0).parse("5557 7当5"),
        lambda: leading("", Rules.DOUZERO).play(Move(text)),
    ]:
        with refused(NoPatternError, "wrong_reading", "7 is not wild"):
            attempt()
    with refused(IllegalMoveError, "wrong_reading"):  # a Play must spell its wild cards
        game.apply(Play(0, "34567", "34679"))


def test_soft_bombs_count_less():
    game = played(leading("79"), "5557 KKKK 2222 33377 pass pass 444")
    assert [factor.times for factor in game.factors] == [2, 4, 4, 4]
    assert (game.bombs, game.multiplier(1)) == (4, 128)
    assert played(leading("79"), "7779").multiplier(1) == 4
    # The held bombs are KKKK, AAAA, 2222 and the rocket. Soft bombs do not count.
    assert leading("7").flee(1).points == (512, -512, 0)
    assert leading("K").flee(1).points == (512, -512, 0)


def test_scoring_wild_bombs_without_a_game():
    table = {"base": 1, "landlord_won": False, "rules": Rules.DOUBLE_WILD}
    bombs = ["5555=5557", Move("*9999"), "KKKK", "33333=33337", "王炸"]
    assert score(bombs=bombs, **table).up == 2 * 4 * 4 * 4 * 4
    assert (
        flee_penalty(Role.UP, base=1, bombs=["软炸弹5577（2个7当5）"], rules=WILD) == 4
    )
    alike = Rules(wild_ranks=2)
    assert score(bombs=3, **table | {"rules": alike}).up == 8
    for bombs, rules, message in [
        (1, Rules.WILD, "do not all count alike"),
        (1, alike.replace(stakes={"bombs": (2, 3)}), "do not all count alike"),
        (["55555=55557"], Rules.WILD, "not a reading"),
        (["5555=5557"], Rules.HAPPY, "7 is not wild"),
        (["33=37"], Rules.WILD, "not a bomb"),
        (["5555=5577", "6666=6777"], Rules.WILD, "too many cards"),
    ]:
        with pytest.raises(DoudizhuError, match=message):
            score(bombs=bombs, **table | {"rules": rules})


def test_two_players_with_wild_cards():
    rules = Rules.TWO_PLAYER.replace(wild_ranks=1)
    hands = ["55556666777788889", "999TTTTJJJJQQQKKK"]
    game = Game.from_deal(hands, "AAA", wild="9", rules=rules).grab().grab(False)
    game = played(game, "AAA9 TTTT pass JJJJ+QQ pass QKK99 pass")
    assert (game.turn, game.hands[1], game.handicap) == (1, Hand("9K"), 1)
    # The factors are a soft bomb, a hard one and an anti-spring.
    assert game.play("K").points == (-8, 8)


def test_the_stored_wild_games_replay():
    path = DATA / "format-2-wild.jsonl"
    one, two, bidding = games = list(record.read(path))
    assert (one.rules, one.wild, one.points) == (Rules.WILD, (NINE,), (8, -4, -4))
    assert (two.wild, str(two.last)) == ((NINE, SEVEN), "55555=55577")
    assert bidding.wild == ()
    assert bidding.grab(False).grab(False).wild == (Rank.TEN,)
    assert list(map(repickled, games)) == games


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"wild": "9", ', "", "wild must have that many ranks"),
        ('"wild": "9"', '"wild": "7"', "9 is not wild"),
        ('"wild": "9"', '"wild": "97"', "wild_ranks=1"),
        ('"wild": "9"', '"wild": 9', "must be of type string"),
        ('"wild_ranks": 1, ', "", "wild_ranks=0"),
    ],
)
def test_a_damaged_record_names_the_cause(old, new, message):
    line = (DATA / "format-2-wild.jsonl").read_text("ascii").splitlines()[0]
    with pytest.raises(RecordError, match=message):
        record.loads(line.replace(old, new))


def test_the_json_of_a_view_has_the_ranks_that_are_shown():
    bidding, view = (
        given_deal(wild="T7", rules=DOUBLE),
        leading("T7").play("337").view(1),
    )
    assert (bidding.public.to_dict()["wild"], view.to_dict()["wild"]) == ("T", "T7")
    assert given_deal(rules=Rules.HAPPY).public.to_dict()["wild"] == ""
    for data, wild in [
        (bidding.view(0).to_dict(), "T7"),
        (view.to_dict(), "T"),
        (view.to_dict(), "T8"),
        (view.to_dict(), None),
    ]:
        assert View.from_dict(data).to_dict() == data
        with pytest.raises(DoudizhuError, match="wild"):
            View.from_dict(data | {"wild": wild})
    forged = view.to_dict() | {"history": [{"seat": 0, "play": "333", "cards": "337"}]}
    with refused(IllegalMoveError, "wrong_reading"):
        View.from_dict(forged | {"last": "333"})
