"""Finding out why some cards make no move. This decides nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from .._base.details import make_error
from .._base.errors import DoudizhuError
from .._cards.hand import Hand, hand_from_counts
from .._moves.move import Move
from .._packed.deck import ONE_DECK, Deck
from .._packed.packing import (
    BELOW_JOKERS,
    CHAIN_RANKS,
    JOKERS,
    at_least,
    digit,
    holds,
    letters,
    one,
    ranks,
    size,
)
from .._patterns import PATTERNS, Group, Kind, groups_of
from .._rules.rules import QQ, Rules, restrictions
from .._text.result import ParsedCards

_CHAINS = {
    pattern.width: kind
    for kind, pattern in PATTERNS.items()
    if pattern.min_chain > 1 and not pattern.kicker_width
}
_KICKERS = {1: "single", 2: "pair"}


class Problem(NamedTuple):
    detail: str
    words: str
    facts: dict[str, object]


def miss(detail: str, words: str, **facts: object) -> Problem:
    return Problem(detail, words, facts)


def no_pattern(
    cards: Hand,
    forbidden: Sequence[Move],
    parsed: ParsedCards,
    rules: Rules,
    wild_problem: Problem | None,
) -> DoudizhuError:
    """Explain *cards*, whose only readings are the *forbidden* ones."""
    if not cards:
        message = "no cards were given; to pass, play PASS or 'pass'"
        return make_error("nothing_selected", message, cards=cards)
    found = (
        _forbidden(forbidden or _left_out(parsed, rules), rules)
        or wild_problem
        or _misworded(parsed, rules)
        or _problem(cards._counts, rules._deck)
    )
    message = f"{cards} is not a move: {found.words}"
    return make_error(found.detail, message, cards=cards, **found.facts)


def wrong_body(cards: Hand, written: ParsedCards) -> DoudizhuError:
    """Explain cards that are a move, but not with the kickers that follow 带."""
    body, kickers = hand_from_counts(written.body), hand_from_counts(written.kickers)
    message = f"that is not a move: {body} cannot take {kickers} as its kickers"
    return make_error("wrong_body", message, cards=cards, body=body, kickers=kickers)


def kind_in_words(move: Move) -> str:
    """Return "a pair", "a straight of 5 cards" and so on."""
    if move.chain_length > 1:
        return f"{named(move.kind)} of {len(move)} cards"
    return named(move.kind)


def named(kind: Kind) -> str:
    name = kind.replace("_", " ")
    return f"an {name}" if name.startswith("a") else f"a {name}"


def _left_out(parsed: ParsedCards, rules: Rules) -> list[Move]:
    """Return the readings of kinds that one deck has, and the deck of the rules not."""
    counts, kinds = parsed.counts, parsed.kinds
    return [
        move
        for move in (QQ._table.match(counts) if holds(ONE_DECK.counts, counts) else ())
        if PATTERNS[move.kind].most_decks < rules._deck.copies
        and (not kinds or move.kind in kinds)
    ]


def _forbidden(moves: Sequence[Move], rules: Rules) -> Problem | None:
    for rule in restrictions(rules) if moves else ():
        if rule.trait & moves[0]._traits:
            words = f"these rules do not allow {rule.words}"
            return Problem(rule.detail, words, rule.facts)
    return None


def _misworded(parsed: ParsedCards, rules: Rules) -> Problem | None:
    """Explain cards whose fault is in the words or the dash that they came with."""
    counts = parsed.counts
    if parsed.dashed and size(counts) == 2:
        low, high = ranks(counts)
        least = 2 if parsed.kinds else PATTERNS[Kind.STRAIGHT].min_chain
        if high in CHAIN_RANKS and high - low + 1 >= least:
            first, last = hand_from_counts(one(low)), hand_from_counts(one(high))
            words = f"a dash only separates cards: for a range, write {first}到{last}"
            return miss(
                "dash_is_no_range", words.replace("T", "10"), low=first, high=last
            )
    if not parsed.kinds:
        return None
    kinds = [Kind(kind) for kind in parsed.kinds]
    if not rules._table.match(
        counts
    ):  # and then the usual explanation may fit the word
        usual = _problem(counts, rules._deck)
        takes_kickers = any(PATTERNS[kind].kicker_width for kind in kinds)
        if usual.facts.get("kind") in kinds or (
            "body" in usual.facts and takes_kickers
        ):
            return usual
    return not_of_kind(kinds[0])


def not_of_kind(kind: Kind) -> Problem:
    return miss("not_the_named_kind", f"it is not {named(kind)}", kind=kind)


def _problem(counts: int, deck: Deck) -> Problem:
    if size(counts) > (most := deck.largest_hand):
        return miss("too_many_cards", f"no move has more than {most} cards", most=most)
    if not counts & BELOW_JOKERS:  # which with one deck is always a move
        return miss("rocket_needs_four", "with two decks the rocket is all four jokers")
    if size(counts) == 2 and deck.copies == 2:
        return miss("not_alike", "two cards must be of one rank")
    if size(counts) == 2:
        return miss("not_a_pair", "two cards must be of one rank, or both jokers")
    rocket = JOKERS * deck.copies
    if holds(counts, rocket) and size(counts - rocket) <= 2:
        return miss("rocket_with_kickers", "the rocket takes no kickers")
    present = at_least(counts, 1)
    width = max(digit(counts, rank) for rank in ranks(present))
    if width in _CHAINS and counts == present * width:
        return chain_problem(ranks(present), _CHAINS[width])
    bodies = [
        group
        for group in groups_of(deck)
        if PATTERNS[group.kind].kicker_width and holds(counts, group.body)
    ]
    if not bodies:
        return miss(
            "singles_with_pairs",
            "singles and pairs cannot be mixed, and take no kickers",
        )
    body = max((group.body for group in bodies), key=size)
    trios = at_least(counts, 3)
    if size(body) == 3 and width > 3:  # and so no four takes kickers here
        return miss("bomb_with_kickers", "with two decks a bomb takes no kickers")
    if size(body) == 3 and size(trios) > 1:
        return chain_problem(ranks(trios), Kind.TRIO_CHAIN)
    return _kicker_problem(counts, [group for group in bodies if group.body == body])


def chain_problem(run: list[int], kind: Kind) -> Problem:
    name, least = named(kind), PATTERNS[kind].min_chain
    if outside := [rank for rank in run if rank not in CHAIN_RANKS]:
        if one(outside[0]) & JOKERS:
            words = f"{name} cannot contain a joker"
            return miss("chain_with_joker", words, kind=kind)
        return miss("chain_with_two", f"{name} cannot contain a 2", kind=kind)
    if len(run) < least:
        words = f"{name} needs at least {least} consecutive ranks"
        return miss("chain_too_short", words, kind=kind, least=least)
    gaps = sum(one(rank) for rank in range(run[0], run[-1]) if rank not in run)
    words = f"{name} needs consecutive ranks, and this one skips {letters(gaps)}"
    return miss("chain_with_gap", words, kind=kind, missing=hand_from_counts(gaps))


def _kicker_problem(counts: int, groups: list[Group]) -> Problem:
    """Explain the kickers of a body. Its *groups* take singles, pairs or both."""
    body, kickers = groups[0].body, counts - groups[0].body
    if at_least(kickers, 1) & at_least(body, 1):
        words = f"a kicker cannot have a rank of the body, {letters(body)}"
        return miss("kicker_in_body", words, body=hand_from_counts(body))
    sizes = {PATTERNS[group.kind].kicker_width: group.size for group in groups}
    if sizes.get(2) == size(counts) and kickers & ~BELOW_JOKERS == JOKERS:
        return miss("jokers_as_pair", "a small and a big joker are not a pair")
    count = groups[0].chain_length * PATTERNS[groups[0].kind].kickers_per_rank
    plural = "s" if count > 1 else ""
    choices = " or ".join(f"{count} {_KICKERS[width]}{plural}" for width in sizes)
    return miss(
        "wrong_kickers" if len(sizes) > 1 else f"wrong_{_KICKERS[min(sizes)]}_kickers",
        f"{letters(body)} takes {choices}, not {letters(kickers)}",
        body=hand_from_counts(body),
        kickers=hand_from_counts(kickers),
        count=count,
    )
