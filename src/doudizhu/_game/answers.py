"""What a player's words mean, given the question that they are being asked.

    answer = yes | no | [我] (bid | [不] verb) [tail] | cards

A verb, a bid with its unit and cards each answer only one question. A bare yes, no or
number answers whichever is being asked.
"""

import re

from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._cards.framing import SUBJECT, without_tail
from .._cards.hand import Hand
from .._cards.unreadable import parse_error, plain_text
from .._cards.vocabulary import NUMERALS, fold
from .._play.plays import read_play
from .._play.referee import referee
from . import course, declaring
from .actions import Action, Bid, Double, Show, named_play
from .phase import PLAYING, Phase
from .public import PublicState

# A bare yes may show a hand, so it is only what could hardly be chatter: not 好 or OK.
_YES = r"(?:Y|YES|是的?|要)[!.。]*"
_NO = r"(?:N|NO|P|PASS|否|不|不了|我?不[要用行]了?|我?过+|算了吧?)[!.。]*"
_NOT = r"(?P<no>不要?|别|NO |DON['’]T |DO NOT |DOES NOT )?"
_VERBS: dict[str, type[Bid | Show | Double] | None] = {
    "叫[分牌]?|[叫要当]地主|BID": Bid,
    "[亮明]牌?|SHOW": Show,
    "加|(?:加[倍棒]|翻倍|双倍)+|踢|DOUBLE": Double,
    "抢(?:地主)?|超级加倍": None,  # from games with other rules
}
_NUMBER = r"(?P<number>[0-9零一二两三四五六七八]|\d{1,4}(?=\s*分))"
_BID = rf"(?P<verb>叫[分个]?|BID)?[\s:]*{_NUMBER}\s*(?P<unit>分|POINTS?)?"


def answer_in(state: PublicState, seat: int, hand: Hand, text: str) -> Action:
    text = plain_text(text)
    words = _words(text)
    action = _with_verb(state, seat, text, words) or _bare(state, seat, text, words)
    if action is not None:
        course.check(state, action)
        return action
    try:
        offer = read_play("pass" if words == "P" else text)
    except DoudizhuError:
        if state.phase is PLAYING or state.turn != seat:
            raise
        raise _no_answer(state, text) from None
    if (
        not (offer.cards or offer.moves)
        and state.turn == seat
        and state.phase is not PLAYING
    ):
        raise _no_answer(state, text)
    course.actor(state, "play", PLAYING, seat)
    move = referee(offer, hand, state.last, state.terms.rules)
    return named_play(seat, move, offer.cards)


def yes_or_no(text: str) -> bool | None:
    said = fold(text).strip()
    if re.fullmatch(_YES, said):
        return True
    return False if re.fullmatch(_NO, said) else None


def _words(text: str) -> str:
    """Return what was said, without who says it and the tail."""
    return without_tail(" ".join(re.sub(f"^{SUBJECT}", "", fold(text)).split()))


def _with_verb(state: PublicState, seat: int, text: str, words: str) -> Action | None:
    """Read words that say which question they answer."""
    if (bid := re.fullmatch(_BID, words)) and (bid["verb"] or bid["unit"]):
        return Bid(seat, _value(bid["number"]))
    for verbs, question in _VERBS.items():
        if not (said := re.fullmatch(f"{_NOT}(?:{verbs})", words)):
            continue
        if question is None:
            raise refusal(
                "not_in_these_rules", f"these rules have no {words}", word=words
            )
        if not issubclass(question, Bid):
            return question(seat, not said["no"])
        if said["no"]:
            return Bid(seat, 0)
        course.actor(state, "bid", Phase.BIDDING, seat)
        raise _which_bid(text)
    return None


def _bare(state: PublicState, seat: int, text: str, words: str) -> Action | None:
    """Read words that take their meaning from the question."""
    if state.phase is Phase.BIDDING and re.fullmatch(_NUMBER, words):
        return Bid(seat, _value(words))
    answer = yes_or_no(text)
    if answer is None or state.turn != seat:  # from the others, it is only chatter
        return None
    if state.phase is Phase.DECLARING:
        return declaring.question(state)(seat, answer)
    if state.phase is Phase.BIDDING and answer:
        raise _which_bid(text)
    return Bid(seat, 0) if state.phase is Phase.BIDDING else None


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else NUMERALS.get(number, 0)


def _which_bid(text: str) -> DoudizhuError:
    return parse_error("bid_without_number", text, 0, "say how much the bid is")


def _no_answer(state: PublicState, text: str) -> DoudizhuError:
    if state.phase is Phase.BIDDING:
        return parse_error("not_a_bid", text, 0, "type a number, or pass")
    is_show = declaring.question(state) is Show
    return parse_error(
        "not_about_show" if is_show else "not_about_double", text, 0, "type y or n"
    )
