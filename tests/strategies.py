"""Hypothesis strategies that reach bombs, long airplanes and odd rules."""

from hypothesis import strategies as st

from doudizhu import DECK, Card, Hand, Kind, Position, Role, Rules, legal_moves

from .reference import KINDS, ORDER, WHOLE_DECK, ordered
from .support import PRESETS

rule_sets = st.sampled_from(list(PRESETS.values())) | st.builds(
    Rules,
    kicker_repeats=st.integers(1, 4),
    both_jokers_as_kickers=st.booleans(),
    adjacent_trio_as_kickers=st.booleans(),
    bomb_as_two_pairs=st.booleans(),
    banned=st.sets(st.sampled_from([Kind(kind) for kind in KINDS[1:]]), max_size=4),
    declarations=st.booleans(),
)


@st.composite
def piles(draw, max_size=20, max_ranks=15):
    """Rank letters, mostly several of each of some neighbouring ranks."""
    width = draw(st.integers(1, max_ranks))
    start = draw(st.integers(0, 15 - width))
    usual = draw(st.integers(1, 4))
    counts = st.sampled_from([usual] * 6 + [0, 1, 2, 3, 4])
    cards = "".join(
        rank * min(draw(counts), WHOLE_DECK.count(rank))
        for rank in ORDER[start : start + width]
    )[:max_size]
    for rank in draw(st.lists(st.sampled_from(ORDER), max_size=4)):
        if len(cards) < max_size and cards.count(rank) < WHOLE_DECK.count(rank):
            cards += rank
    return ordered(cards)


@st.composite
def moves(draw, rules=Rules.QQ):
    """Any move, with each kind as likely as any other."""
    held = legal_moves(draw(piles(max_size=24)) or "BR", rules=rules)
    kind = draw(st.sampled_from(sorted({move.kind for move in held})))
    return draw(st.sampled_from([move for move in held if move.kind is kind]))


@st.composite
def hands(draw, max_size=54):
    """Hands with all, some or none of their suits."""
    cards = draw(st.permutations(DECK))[: draw(st.integers(0, max_size))]
    suited = draw(st.sampled_from([0, len(cards) // 2, len(cards)]))
    return Hand(cards[:suited] + [Card(card.rank) for card in cards[suited:]])


@st.composite
def positions(draw, max_cards=7):
    """Small positions from few ranks, so that bombs, chains and ties occur."""
    rules, count = draw(rule_sets), draw(st.integers(2, 3))
    start = draw(st.integers(0, 11))
    extra = draw(st.sets(st.sampled_from(ORDER), max_size=5))
    ranks = {*ORDER[start : start + draw(st.integers(3, 7))], *extra}
    deck = [card for card in WHOLE_DECK if card in ranks]
    if draw(st.booleans()):
        deck = draw(st.permutations(deck))
    else:  # keep each rank together, for long hands that have trios and bombs
        deck.sort(key=draw(st.permutations(ORDER)).index)
    most = min(max_cards, len(deck) // count)
    piles = [
        [deck.pop() for _ in range(draw(st.integers(1, most)))] for _ in range(count)
    ]
    last = draw(
        st.sampled_from([None, *legal_moves(deck[:6], rules=rules)]) | st.none()
    )
    return Position(
        piles,
        turn=draw(st.sampled_from(list(Role)[:count])),
        last=last,
        passes=draw(st.integers(0, count - 2)) if last else 0,
        rules=rules,
    )
