"""What filling in slots directly gains: in C, or else through their setters."""

import random

from doudizhu import DECK, Hand, Play, legal_moves
from doudizhu._cards.hand import hand_from_packed
from doudizhu._game.actions import unchecked_play

from .harness import each, race, report


def plain_hand(counts: int, suits: int, decks: int) -> Hand:
    hand = object.__new__(Hand)
    object.__setattr__(hand, "_counts", counts)
    object.__setattr__(hand, "_suits", suits)
    object.__setattr__(hand, "_decks", decks)
    return hand


def plain_play(seat: int, move: object, cards: object) -> Play:
    play = object.__new__(Play)
    object.__setattr__(play, "seat", seat)
    object.__setattr__(play, "move", move)
    object.__setattr__(play, "cards", cards)
    return play


def run() -> None:
    pick = random.Random(0)
    hands = [Hand(pick.sample(DECK, 17)) for _ in range(2000)]
    packed = [(hand._counts, hand._suits, 1) for hand in hands]
    works = {
        "directly": each(lambda cards: hand_from_packed(*cards), packed),
        "with object.__setattr__": each(lambda cards: plain_hand(*cards), packed),
    }
    report("Making a Hand, three times for each play", race(works, len(packed)))
    moves = [move for hand in hands[:100] for move in legal_moves(hand)]
    works = {
        "directly": each(lambda move: unchecked_play(0, move, None), moves),
        "with object.__setattr__": each(lambda move: plain_play(0, move, None), moves),
        "with Play()": each(lambda move: Play(0, move), moves),
    }
    report("Making a Play, for each legal action", race(works, len(moves)))
