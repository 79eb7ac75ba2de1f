"""Words for why some cards make no move. This decides nothing."""

from collections.abc import Sequence

from .._base.errors import NoPatternError, Reason
from .._cards.hand import Hand
from .._cards.packing import JOKERS, at_least, digit, holds, letters, one, ranks, size
from .._moves.move import Move
from .._moves.patterns import CHAIN_RANKS, GROUPS, MAX_CARDS, PATTERNS, Group, Kind
from .._moves.rules import Rules, restrictions

_CHAINS = {
    pattern.width: kind
    for kind, pattern in PATTERNS.items()
    if pattern.min_chain > 1 and not pattern.kicker_width
}


def no_pattern(cards: Hand, forbidden: Sequence[Move], rules: Rules) -> NoPatternError:
    """Explain *cards*, whose only readings are the *forbidden* ones."""
    if not cards:
        message = "no cards were given; to pass, play PASS or 'pass'"
        return NoPatternError(message, Reason.NO_CARDS, cards=cards)
    if forbidden:
        traits = forbidden[0]._traits
        what = next(words for trait, words in restrictions(rules) if trait & traits)
        reason, problem = Reason.FORBIDDEN, f"these rules do not allow {what}"
    else:
        reason, problem = Reason.NO_PATTERN, _problem(cards._counts)
    return NoPatternError(f"{cards} is not a move: {problem}", reason, cards=cards)


def kind_in_words(move: Move) -> str:
    """Return "a pair", "a straight of 5 cards" and so on."""
    name = move.kind.replace("_", " ")
    article = "an" if name.startswith("a") else "a"
    if move.chain_length > 1:
        return f"{article} {name} of {len(move)} cards"
    return f"{article} {name}"


def _problem(counts: int) -> str:
    if size(counts) > MAX_CARDS:
        return f"no move has more than {MAX_CARDS} cards"
    if size(counts) == 2:
        return "two cards must be of one rank, or both jokers"
    present = at_least(counts, 1)
    width = max(digit(counts, rank) for rank in ranks(present))
    if width in _CHAINS and counts == present * width:
        return _chain_problem(ranks(present), _CHAINS[width])
    bodies = [
        group
        for group in GROUPS
        if PATTERNS[group.kind].kicker_width and holds(counts, group.body)
    ]
    if not bodies:
        return (
            "singles and pairs cannot be mixed, and only a trio or four takes kickers"
        )
    body = max((group.body for group in bodies), key=size)
    trios = at_least(counts, 3)
    if size(body) == 3 and size(trios) > 1:
        return _chain_problem(ranks(trios), Kind.TRIO_CHAIN)
    return _kicker_problem(counts, [group for group in bodies if group.body == body])


def _chain_problem(run: list[int], kind: Kind) -> str:
    name, shortest = kind.replace("_", " "), PATTERNS[kind].min_chain
    if outside := [rank for rank in run if rank not in CHAIN_RANKS]:
        card = "a joker" if one(outside[0]) & JOKERS else "a 2"
        return f"a {name} cannot contain {card}"
    if len(run) < shortest:
        return f"a {name} needs at least {shortest} consecutive ranks"
    gaps = sum(one(rank) for rank in range(run[0], run[-1]) if rank not in run)
    return f"a {name} needs consecutive ranks, and this one skips {letters(gaps)}"


def _kicker_problem(counts: int, groups: list[Group]) -> str:
    body = groups[0].body
    kickers = counts - body
    if at_least(kickers, 1) & at_least(body, 1):
        return f"a kicker cannot have a rank of the body, {letters(body)}"
    choices = []
    for group in groups:
        width = PATTERNS[group.kind].kicker_width
        if width == 2 and group.size == size(counts) and holds(kickers, JOKERS):
            return "the jokers are not a pair"
        n = (group.size - size(body)) // width
        choices.append(
            f"{n} {'single' if width == 1 else 'pair'}{'s' if n > 1 else ''}"
        )
    return f"{letters(body)} takes {' or '.join(choices)}, not {letters(kickers)}"
