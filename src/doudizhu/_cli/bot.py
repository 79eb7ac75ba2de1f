"""A simple opponent that knows only its own view."""

from .._cards.card import Rank
from .._game.actions import Action, Bid, Double, Grab, Play, Show
from .._game.phase import Phase
from .._game.view import View
from .._moves.move import PASS, Move
from .._play.hints import bombs_in
from .._play.turns import cards_spared
from ..search import fewest_moves


def choose(view: View) -> Action:
    if view.phase is Phase.PLAYING:
        return Play(view.seat, _chosen_move(view))
    high_cards = sum(c.rank >= Rank.TWO or c.rank in view.wild for c in view.hand)
    strength = (high_cards + len(bombs_in(view.hand, view.rules))) // view.hand.decks
    match view.legal_actions()[0]:
        case Bid():
            worth = min(strength - 1, view.legal_bids()[-1])
            return Bid(view.seat, worth if worth > view.base else 0)
        case Grab(is_call=is_call):
            return Grab(view.seat, strength >= (3 if is_call else 4), is_call=is_call)
        case Show():
            return Show(view.seat, False)
    return Double(view.seat, strength >= 4)


def _chosen_move(view: View) -> Move:
    def plays_left(move: Move) -> int:
        return len(fewest_moves(view.hand - move, rules=view.rules, wild=view.wild))

    hints = view.hints()
    spared = cards_spared(view.seat == view.landlord, view.handicap)
    if hints and len(view.hand) - len(hints[0]) <= spared:
        return hints[0]
    if view.last_seat is None:
        # The lowest play of a shortest plan, keeping bombs for later.
        plan = fewest_moves(view.hand, rules=view.rules, wild=view.wild)
        return min(plan, key=lambda move: (move.is_bomb, move.rank))
    if view.allies(view.seat, view.last_seat):
        return PASS  # a partner's play
    if view.counts[view.last_seat] <= 4:
        return min(hints, key=plays_left, default=PASS)
    now = plays_left(PASS)
    return next((m for m in hints if not m.is_bomb and plays_left(m) <= now), PASS)
