"""Spellings that mean different cards to different programs."""

_SMALL, _BIG = "the small joker", "the big joker"

# Each meaning of a spelling, with the notation that reads it so.
MEANINGS = {
    "X": [
        ("DouZero's small joker", "DOUZERO"),
        ("ratel's big joker", "Notation(black_joker='S', red_joker='X')"),
        ("a ten", "Notation(ten='X')"),
    ],
    "D": [("DouZero's big joker", "DOUZERO"), ("diamonds", "SUIT_FIRST")],
    "w": [
        (_SMALL, "Notation(black_joker='w', red_joker='W')"),
        (_BIG, "Notation(black_joker='W', red_joker='w')"),
    ],
    "W": [
        (_BIG, "Notation(black_joker='w', red_joker='W')"),
        (_SMALL, "Notation(black_joker='W', red_joker='w')"),
    ],
    "Y": [
        (_SMALL, "Notation(black_joker='Y', red_joker='Z')"),
        (_BIG, "Notation(black_joker='Z', red_joker='Y')"),
    ],
    "Z": [
        (_BIG, "Notation(black_joker='Y', red_joker='Z')"),
        (_SMALL, "Notation(black_joker='Z', red_joker='Y')"),
    ],
    "S": [
        ("spades", "SUIT_FIRST"),
        ("the small joker beside a big X", "Notation(black_joker='S', red_joker='X')"),
        ("the small joker beside a big B", "Notation(black_joker='S', red_joker='B')"),
    ],
    "1": [("a ten", "Notation(ten='1')"), ("an ace", "")],
    "BJ": [
        ("the black, small joker", "DASHED or SUIT_FIRST"),
        (_BIG, "Notation(black_joker='SJ', red_joker='BJ')"),
        ("B and a jack", "RLCARD"),
    ],
    "SJ": [
        (_SMALL, "Notation(black_joker='SJ', red_joker='BJ')"),
        ("the jack of spades", "SUIT_FIRST"),
    ],
    "RJ": [("the red, big joker", "SUIT_FIRST"), ("R and a jack", "RLCARD")],
    "CJ": [("the coloured, big joker", "DASHED"), ("the jack of clubs", "SUIT_FIRST")],
}


def advice(spelling: str, typed: str) -> str:
    """Say what a spelling could mean, and how to have it read in each way."""
    choices = [
        f"{meaning} (notation.{notation})" if notation else meaning
        for meaning, notation in MEANINGS.get(typed) or MEANINGS[spelling]
    ]
    return (
        f"{typed!r} may be {', or '.join(choices)}. Use that notation, or write T for "
        "the ten, B for the small joker, R for the big one, and a suit on every card "
        "or none"
    )
