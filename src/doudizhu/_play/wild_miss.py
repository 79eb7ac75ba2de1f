"""Finding out why cards make no move, though some are wild or are said to be."""

from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._cards.hand import Hand, hand_from_counts
from .._cards.wild_ranks import Wild, wild_letters, wild_mask
from .._moves.move import Move, body_of, plain_of
from .._packed.packing import (
    BELOW_JOKERS,
    CHAIN_RANKS,
    JOKERS,
    at_least,
    common,
    excess,
    letters,
    one,
    ranks,
    size,
)
from .._patterns import PATTERNS, Kind
from .._rules.rules import Rules
from .._text.result import ParsedCards, WildText
from .diagnose import Problem, chain_problem, miss, named, not_of_kind
from .wild import wild_table

_ALONE = miss("wilds_alone", "wild cards with no other card stand only for themselves")
_AS_JOKER = miss("wild_as_joker", "a wild card cannot stand for a joker")
_MOST_LACKING = 3  # beyond the wild cards; cards that lack more are nothing like a move


def untrue_talk(cards: Hand, talk: WildText, wild: Wild) -> DoudizhuError:
    """Explain text whose first claim does not hold, as none of the others does."""
    counts, _, meant, *_ = talk.meanings[0]
    changed = counts if talk.bomb == "pure" else 0
    if meant is not None and size(meant) == size(counts):
        changed = counts - common(counts, meant)
        tame, problem = ~wild_mask(wild), None
        if not changed & tame and meant - counts + changed > BELOW_JOKERS:
            problem = _AS_JOKER
        elif not counts & tame:
            problem = _ALONE
        if problem:
            return make_error(problem.detail, f"{cards}: {problem.words}", cards=cards)
    return not_a_reading(cards, changed, wild)


def not_a_reading(cards: Hand, changed: int, wild: Wild) -> DoudizhuError:
    """Explain why cards are not the move in which the *changed* ones are wild."""
    setting = f"with {wild_letters(wild)} wild" if wild else "without wild="
    if tame := at_least(changed & ~wild_mask(wild), 1):
        message = f"{cards} cannot be played so {setting}: {letters(tame)} is not wild"
        return make_error(
            "not_wild", message, cards=cards, wilds=hand_from_counts(tame)
        )
    message = f"that is not a reading of {cards} {setting}: readings() lists them"
    return make_error("not_a_reading", message, cards=cards)


def wild_problem(parsed: ParsedCards, rules: Rules, wild: Wild) -> Problem | None:
    """Explain cards that make no move. Return None if no wild card is to blame."""
    counts = parsed.counts
    naturals = counts & ~wild_mask(wild)
    count, held = size(counts), size(counts - naturals)
    if not held or count > rules._deck.largest_hand:
        return None
    if parsed.kinds and wild_table(rules, wild).match(counts, 0):
        return not_of_kind(Kind(parsed.kinds[0]))
    if not naturals:
        return _ALONE
    if naturals == JOKERS and held <= 2:
        return None  # the rocket takes no kickers, wild or not
    if not naturals & BELOW_JOKERS and count <= 3:
        return _AS_JOKER
    present = at_least(naturals, 1)
    if size(present) == 1 and not present & JOKERS:
        words = "a bomb has more than four cards only if two ranks are wild"
        return miss("bomb_too_long", words)
    run = ranks(present)
    if naturals == present and len(run) > 3 and run[-1] not in CHAIN_RANKS:
        return chain_problem(run, Kind.STRAIGHT)
    if nearest := _nearest(counts, rules, wild):
        kind, short = nearest.kind, len(nearest) - count
        missing = hand_from_counts(excess(plain_of(nearest)._counts, counts))
        words = (
            f"{named(kind)} lacks {missing}, and the wild cards leave it {short} short"
        )
        facts = {"kind": kind, "missing": missing, "count": short}
        return miss("too_few_wilds", words, **facts)
    return miss("wilds_cannot_help", "it is none whatever the wild cards stand for")


def _nearest(counts: int, rules: Rules, wild: Wild) -> Move | None:
    """Return a move that the cards would be with a few more wild ones."""
    for more in range(1, _MOST_LACKING + 1):
        cards = counts + one(wild[0]) * more
        if size(cards) > rules._deck.largest_hand:
            break
        moves = wild_table(rules, wild).match(cards, rules._forbidden)
        if moves := tuple(move for move in moves if not move.is_bomb):
            # Best is no kickers, and then a body that is most nearly there.
            return min(
                moves,
                key=lambda move: (
                    PATTERNS[move.kind].kicker_width > 0,
                    size(excess(body_of(move), counts & ~wild_mask(wild))),
                ),
            )
    return None
