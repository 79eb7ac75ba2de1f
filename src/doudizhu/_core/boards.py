"""One table of three players: dealing, listing its moves and making one.

``src/c/batch/batch.h`` says which rules of the game this repeats.
"""

from typing import Any, NamedTuple

from .encoding import MOST_BOMBS, RECENT, WHOLE_DECK
from .move_table import LEAD, MoveTable
from .shuffle import deal_hands

NO_BOMB, BOMB, ROCKET = range(3)  # the blasts
GOES_ON = -1


class Board(NamedTuple):
    deals: int  # how many the seed has given it
    hands: tuple[int, ...]  # by role
    played: tuple[int, ...]
    recent: tuple[int, ...]  # the ids of the last 15 moves, after passes to fill up
    turn: int = 0
    bombs: int = 0
    had_rocket: int = 0
    landlord_plays: int = 0
    ended: int = GOES_ON  # or the outcome of the deal that its last step ended


class Numbering:
    """The moves that some rules allow, in order, and last of all the pass."""

    def __init__(self, table: MoveTable[Any], forbidden: int, blasts: bytes) -> None:
        self._table, self._forbidden = table, forbidden
        self._moves = table.scan(WHOLE_DECK, LEAD, forbidden)
        self.pass_id = len(self._moves)
        self._ids = {move: i for i, move in enumerate([*self._moves, table._pass])}
        self.cards = [*(move._counts for move in self._moves), 0]
        self.groups = [*(table._places[m._group] for m in self._moves), len(blasts)]
        self._blasts = [*blasts, NO_BOMB]

    def deal(self, seed: int, index: int, deals: int) -> Board:
        import hashlib  # only programs that deal pay for loading OpenSSL

        text = b"doudizhu:%x" % (seed << 128 | deals << 64 | index)
        digest = hashlib.sha512(text).digest()
        kitty, up, down, first = deal_hands(WHOLE_DECK, (3, 17, 17, 17), digest)
        hands = first + kitty, down, up
        return Board(deals, hands, (0, 0, 0), (self.pass_id,) * RECENT)

    def legal(self, board: Board) -> list[int]:
        plays = [move for move in board.recent[-2:] if move != self.pass_id]
        last = self._moves[plays[-1]]._group if plays else LEAD
        moves = self._table.scan(board.hands[board.turn], last, self._forbidden)
        return [self._ids[move] for move in moves]

    def play(self, board: Board, move: int) -> Board:
        role, blast = board.turn, self._blasts[self.groups[move]]
        hands, played = [*board.hands], [*board.played]
        hands[role] -= self.cards[move]
        played[role] += self.cards[move]
        return Board(
            board.deals,
            tuple(hands),
            tuple(played),
            (*board.recent[1:], move),
            (role + 1) % len(hands),
            board.bombs + (blast != NO_BOMB),
            board.had_rocket | (blast == ROCKET),
            board.landlord_plays + (role == 0 and move != self.pass_id),
        )


def outcome_of(board: Board) -> int | None:
    """Number an end by who won, the bombs, the rocket and the spring."""
    if all(board.hands):
        return None
    landlord_won = not board.hands[0]
    spring = not any(board.played[1:]) if landlord_won else board.landlord_plays == 1
    index = landlord_won * (MOST_BOMBS + 1) + board.bombs
    return (index * 2 + board.had_rocket) * 2 + spring
