"""What a player's words mean, given the question that they are being asked.

    answer = [我] (yes | no | bid | [不] verb) [tail]  |  cards

A verb, a bid with its unit and cards each answer only one question. A bare yes, no or
number answers whichever is being asked.
"""

import re

from .._base.details import refusal
from .._base.errors import DoudizhuError
from .._cards.framing import SUBJECT, TAIL
from .._cards.hand import Hand
from .._cards.unreadable import parse_error, plain_text
from .._cards.vocabulary import NUMERALS, fold
from .._play.plays import read_play
from .._play.referee import referee
from . import course, declaring
from .actions import Action, Bid, Double, Show, named_play
from .phase import PLAYING, Phase
from .public import PublicState

_YES = "Y|YES|OK|是的?|要|好的?|行|可以"
_NO = "N|NO|P|PASS|否|不|不是|不要|不用|过+|算"  # 不了 and 算了, less the tail
_NOT = r"(?P<no>不要?|别|NO |DON['’]T |DO NOT |DOES NOT )?"
_VERBS: dict[str, type[Bid | Show | Double] | None] = {
    "叫[分牌]?|叫地主|BID": Bid,
    "[亮明]牌?|SHOW": Show,
    "加[倍棒]?|翻倍|DOUBLE": Double,
    "抢(?:地主)?|超级加倍": None,  # from games with other rules
}
_NUMBER = r"(?P<number>[0-9零一二两三四五六七八]|\d{1,4}(?=\s*分))"
_BID = rf"(?P<verb>叫分?|BID)?[\s:]*{_NUMBER}\s*(?P<unit>分|POINTS?)?"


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


def is_yes(text: str) -> bool:
    return re.fullmatch(_YES, _words(text)) is not None


def _words(text: str) -> str:
    """Return what was said, without who says it and the tail."""
    return " ".join(re.sub(f"^{SUBJECT}", "", fold(text)).split()).rstrip(TAIL)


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
    yes, no = re.fullmatch(_YES, words), re.fullmatch(_NO, words)
    if state.phase is Phase.DECLARING and (yes or no):
        if state.turn != seat:  # in a group, someone else's 好的 is only chatter
            return None
        return declaring.question(state)(seat, bool(yes))
    if state.phase is not Phase.BIDDING:
        return None
    if number := re.fullmatch(_NUMBER, words):
        return Bid(seat, _value(number[0]))
    if yes and state.turn == seat:
        raise _which_bid(text)
    return Bid(seat, 0) if no and state.turn == seat else None


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else NUMERALS.get(number, 0)


def _which_bid(text: str) -> DoudizhuError:
    return parse_error("bid_without_number", text, 0, "say how much the bid is")


def _no_answer(state: PublicState, text: str) -> DoudizhuError:
    if state.phase is Phase.BIDDING:
        return parse_error("not_a_bid", text, 0, "type a number, or pass")
    return parse_error("not_yes_or_no", text, 0, "type y or n")
