"""Reading the exact spelling of a move, such as ``333+4`` or ``34567=34679``."""

from .._packed.deck import MOST_WILD_RANKS, ONE_DECK, TWO_DECKS, Deck
from .._packed.packing import (
    BELOW_JOKERS,
    common,
    holds,
    one,
    rank_counts,
    ranks,
    size,
    whole_digits,
)
from .._patterns import (
    SHORTEST_BOMB,
    Group,
    Kind,
    groups_by_shape,
    is_in_group,
    pure_group,
    soft_group,
)
from .result import ParsedCards


def spelled_move(parsed: ParsedCards) -> tuple[Group, int] | None:
    """Return the group of the move that text spells, and the ranks that it stands for.

    A spelling with wild cards is accepted if it is a move under some wild ranks.
    """
    if parsed.wild_text is None:
        return _ordinary(parsed.counts, parsed.body, parsed.kinds)
    counts, _, meant, body, written = parsed.wild_text.meanings[0]
    changed, count = counts - common(counts, meant or 0), size(counts)
    if not (
        parsed.wild_text.is_spelling
        and not (written and written.kickers)  # only the part before the = has kickers
        and smallest_deck_for(counts) is ONE_DECK
        and changed <= BELOW_JOKERS
        and len(rank_counts(changed)) <= MOST_WILD_RANKS
    ):
        return None
    is_long = count >= SHORTEST_BOMB
    if meant is None:
        return (pure_group(counts), 0) if is_long and parsed.wild_text.bomb else None
    has_natural = counts & ~whole_digits(changed)
    stands_for_joker = meant - counts + changed > BELOW_JOKERS
    if size(meant) != count or stands_for_joker or not has_natural:
        return None
    low = ranks(meant)[0]
    if changed and is_long and meant == one(low) * count and not body:
        return soft_group(low, count), meant
    if smallest_deck_for(meant) is ONE_DECK:
        return _ordinary(meant, body or 0, parsed.kinds)
    return None


def smallest_deck_for(move: int) -> Deck:
    fits = holds(ONE_DECK.counts, move) and size(move) <= ONE_DECK.largest_hand
    return ONE_DECK if fits else TWO_DECKS


def _ordinary(
    counts: int, body: int, kinds: tuple[Kind, ...]
) -> tuple[Group, int] | None:
    groups = groups_by_shape(smallest_deck_for(counts))
    group = groups.get((body or counts, size(counts)))
    if group and is_in_group(counts, group) and (not kinds or group.kind in kinds):
        return group, counts
    return None
