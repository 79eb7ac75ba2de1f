"""Every explanation has a code, facts, and words in each language."""

import json
import re
import string
from pathlib import Path

import pytest

import doudizhu
from doudizhu import DoudizhuError, IllegalMoveError, Reason, check_play, describe
from doudizhu._base.details import DETAILS
from doudizhu._words.translator import LANGUAGES

from ..support import repickled
from .mistakes import MISTAKES, error_for

NAMES = ["甲", "乙", "丙"]


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_no_detail_lacks_a_template_or_a_test():
    assert set(MISTAKES) == set(DETAILS)
    for language in LANGUAGES.values():
        assert set(language.errors) == set(DETAILS)
        for detail, template in language.errors.items():
            assert fields(template) <= set(DETAILS[detail].facts), detail
        assert len(set(language.errors.values())) == len(DETAILS)


def test_the_languages_have_the_same_phrases():
    english, chinese = LANGUAGES["en"], LANGUAGES["zh"]
    assert english.phrases.keys() == chinese.phrases.keys()
    assert english.commands.keys() == chinese.commands.keys()
    assert english.arguments.keys() == chinese.arguments.keys()


def test_no_error_is_made_without_a_detail():
    names = "Doudizhu|Parse|InvalidCards|NoPattern|IllegalMove|Malformed|Record"
    made = rf"(?<!class )\b({names})Error\((?!\))"
    sources = Path(doudizhu.__path__[0]).rglob("*.py")
    assert [p.name for p in sources if re.search(made, p.read_text("utf-8"))] == []


@pytest.mark.parametrize("detail", DETAILS)
def test_each_mistake_has_its_detail_facts_words_and_json(detail):
    error = error_for(detail)
    cls, reason, facts = DETAILS[detail]
    assert (type(error), error.reason, error.detail) == (cls, reason, detail)
    data = error.to_dict()
    assert set(data["facts"]) == set(facts)
    assert all(hasattr(cls, fact) for fact in facts)  # so that it is None elsewhere
    assert json.loads(json.dumps(data)) == data == repickled(error).to_dict()
    english, chinese = (describe(error, lang, names=NAMES) for lang in ("en", "zh"))
    assert english != chinese
    assert not re.search("[{}\n]|None", english + chinese)
    if "argument" not in facts and "cause" not in facts and "choices" not in facts:
        assert not re.search("[a-z]{2}|T", re.sub("UTF-8", "", chinese))


@pytest.mark.parametrize(
    ("detail", "chinese", "english"),
    [
        ("chain_with_two", "顺子不能带2", "A straight cannot have a 2"),
        ("move_not_held", "你手里没有对K", "You have no KK"),
        (
            "cards_missing",
            "你手里缺K，出不了顺子9到K",
            "You are short of K for straight 9 to K",
        ),
        ("play_too_low", "对5大不过对10", "55 does not beat 10 10"),
        ("chain_with_gap", "顺子没连上，缺68", "This straight skips 68"),
        (
            "several_meanings",
            "“王”可能是小王或大王，请说清楚",
            '"王" could be small joker or big joker: say which',
        ),
        (
            "card_twice",
            "♠10 ♠10重复了，一副牌里只有一张",
            "♠10 ♠10 has the same card twice",
        ),
        ("must_follow", "现在该乙出牌，要管对3", "Waiting for 乙 to beat 33 or pass"),
        ("not_your_seat", "不能替甲操作", "You cannot act for 甲"),
        (
            "record_action",
            "第1行第1步：bid必须是整数",
            "Line 1, action 1: bid must be an integer",
        ),
    ],
)
def test_errors_use_the_words_that_players_use(detail, chinese, english):
    error = error_for(detail)
    assert describe(error, "zh", names=NAMES) == chinese
    assert describe(error, names=NAMES) == english


def test_the_wrong_suit_is_not_called_a_missing_rank():
    with pytest.raises(IllegalMoveError) as caught:
        check_play("♠K ♥K", hand="♠K ♣K")
    assert describe(caught.value, "zh") == "你手里缺♥K，出不了对K"
    assert caught.value.to_dict()["facts"] == {
        "cards": "Ks Kh",
        "move": "KK",
        "missing": "Kh",
    }


@pytest.mark.parametrize(
    "facts", [{}, {"detail": "mine"}, {"detail": []}, {"detail": "play_too_low"}]
)
def test_an_error_without_its_facts_is_described_by_its_reason(facts):
    error = DoudizhuError("mine", Reason.TOO_LOW, **facts)
    assert describe(error, "zh") == describe(Reason.TOO_LOW, "zh") == "不够大"


def test_an_error_that_the_first_release_pickled_has_its_reason_as_its_detail():
    error = IllegalMoveError("3 does not beat 4: it is too low")
    error.__setstate__({"reason": Reason.TOO_LOW})
    assert (error.detail, error.to_dict()["detail"]) == ("too_low", "too_low")
