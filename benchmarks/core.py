"""classify and legal_moves, on the plays and hands of random games."""

import random
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from doudizhu import DECK, Hand, Move, Position, Rules, classify, legal_moves, notation

from . import peers
from .harness import each, each_pair, heading, line, race, report


def turns(games: int) -> Iterator[tuple[Hand, Move | None, Move, Any]]:
    """Yield the hand, the play to beat, the move made, and OpenSpiel's own state.

    Only moves that are legal in every peer are made, so all get the same inputs.
    """
    pick = random.Random(0)
    for seed in range(games):
        position = Position.deal(seed, rules=Rules.OPEN_SPIEL)
        state = peers.open_spiel_state(position)
        while position.winner is None:
            moves = [m for m in position.legal_moves() if peers.is_legal_in_rlcard(m)]
            if state is not None:
                actions = peers.open_spiel_actions(state)
                moves = [move for move in moves if move in actions]
            move = pick.choice(moves)
            yield position.hand(position.turn), position.last, move, state
            position = position.play(move)
            state = None if state is None else state.child(actions[move])


def shuffled(cards: Hand, pick: random.Random) -> str:
    return "".join(pick.sample(str(cards), len(cards)))


def classifying_sorted(plays: list[Hand]) -> None:
    texts = [str(cards) for cards in plays]
    works = {"doudizhu": each(classify, texts)}
    if peers.installed("rlcard"):
        from rlcard.games.doudizhu.utils import CARD_TYPE

        works["RLCard"] = each(CARD_TYPE[0].__getitem__, texts)
    if peers.installed("douzero"):
        from douzero.env.move_detector import get_move_type

        works["DouZero"] = each(get_move_type, [*map(notation.DOUZERO.format, plays)])
    works["a bare dict lookup"] = each(dict.fromkeys(texts).__getitem__, texts)
    report(
        "Classify sorted cards",
        race(works, len(plays)),
        [("c", "DouZero", 15), ("python", "DouZero", 3)],
    )


def classifying_unsorted(plays: list[Hand]) -> None:
    """The peers need sorted cards, so their times include the sort."""
    pick = random.Random(1)
    texts = [shuffled(cards, pick) for cards in plays]
    works = {"doudizhu": each(classify, texts)}
    if peers.installed("rlcard"):
        from rlcard.games.doudizhu.utils import CARD_RANK_STR_INDEX, CARD_TYPE

        table, order = CARD_TYPE[0], CARD_RANK_STR_INDEX.__getitem__

        def sort_and_look_up() -> None:
            for text in texts:
                table["".join(sorted(text, key=order))]

        works["RLCard"] = sort_and_look_up
    if peers.installed("douzero"):
        from douzero.env.move_detector import get_move_type

        lists = [pick.sample(notation.DOUZERO.format(c), len(c)) for c in plays]

        def sort_and_detect() -> None:
            for cards in lists:
                get_move_type(sorted(cards))

        works["DouZero"] = sort_and_detect
    for form, inputs in {
        "a Hand": plays,
        "text with spaces": [" ".join(text) for text in texts],
        "a list of Cards": [list(cards) for cards in plays],
        "text with suits": [str(Hand(DECK).pick(cards)) for cards in plays],
    }.items():
        works[f"doudizhu, from {form}"] = each(classify, inputs)
    report("Classify unsorted cards", race(works, len(plays)))


def leading() -> None:
    deals = [Position.deal(seed) for seed in range(4000)]
    hands = [position.hands[0] for position in deals]
    works = {"doudizhu": each(legal_moves, hands)}
    if peers.installed("pyspiel"):
        states = [peers.open_spiel_state(position) for position in deals]
        works["OpenSpiel"] = each(type(states[0]).legal_actions, states)
    if peers.installed("douzero"):
        works["DouZero"] = each(
            peers.douzero_leads, [*map(notation.DOUZERO.format, hands)]
        )
    if peers.installed("rlcard"):
        from rlcard.games.doudizhu.judger import DoudizhuJudger

        works["RLCard"] = each(
            DoudizhuJudger.playable_cards_from_hand, [*map(str, hands)]
        )
    works["doudizhu, from text"] = each(legal_moves, [*map(str, hands)])
    report(
        "List the leads of 20 cards",
        race(works, len(hands)),
        [("c", "OpenSpiel", 10), ("python", "DouZero", 4)],
    )


def following(cases: list[tuple[Hand, Move, Any]]) -> None:
    works = {"doudizhu": each_pair(legal_moves, [c[:2] for c in cases])}
    if peers.installed("pyspiel"):
        states = [state for _, _, state in cases]
        works["OpenSpiel"] = each(type(states[0]).legal_actions, states)
    if peers.installed("douzero"):
        from douzero.env.game import GameEnv

        tables = [
            SimpleNamespace(  # only the attributes that DouZero's method reads
                info_sets={
                    "me": SimpleNamespace(
                        player_hand_cards=notation.DOUZERO.format(hand)
                    )
                },
                acting_player_position="me",
                card_play_action_seq=[notation.DOUZERO.format(last)],
            )
            for hand, last, _ in cases
        ]
        works["DouZero"] = each(GameEnv.get_legal_card_play_actions, tables)
    texts = [(str(hand), str(last)) for hand, last, _ in cases]
    works["doudizhu, from text"] = each_pair(legal_moves, texts)
    report(
        "List the answers to a play",
        race(works, len(cases)),
        [("c", "OpenSpiel", 4), ("python", "DouZero", 6)],
    )


def worst_hand(hand: Hand) -> Hand:
    """Swap one card at a time for as long as that gives more moves."""
    while True:
        spare = Hand(DECK).without_suits() - hand
        swaps = [hand - old + new for old in set(hand) for new in set(spare)]
        best = max(sorted(swaps, key=str), key=lambda cards: len(legal_moves(cards)))
        if len(legal_moves(best)) <= len(legal_moves(hand)):
            return hand
        hand = best


def run() -> None:
    played = list(turns(400))
    plays = [move.cards for _, _, move, _ in played if move]
    classifying_sorted(plays)
    classifying_unsorted(plays)
    leading()
    # The originals are scattered in memory. Copies lie together, which is fair to all.
    following(
        [
            (Hand(str(hand)), last, state and state.clone())
            for hand, last, _, state in played
            if last
        ]
    )
    heading("List the leads of the hands with the most moves")
    pick = random.Random(2)
    starts = [Hand(pick.sample(DECK, 20)).without_suits() for _ in range(50)]
    worst = max(map(worst_hand, starts), key=lambda cards: len(legal_moves(cards)))
    for hand in (worst, Hand("333444555666777888 99"), Hand(DECK)):
        name = f"{hand}" if len(hand) == 20 else "the deck"
        seconds = race({name: each(legal_moves, [hand] * 20)}, 20)[name]
        line(f"{name}, {len(legal_moves(hand))} moves", seconds)
