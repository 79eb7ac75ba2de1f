"""fewest_moves and playouts."""

from concurrent.futures import ThreadPoolExecutor

from doudizhu import Position, notation, search

from . import peers
from .harness import ON_C, each, race, report


def planning(deals: list[Position]) -> None:
    hands = [position.hands[0] for position in deals]
    works = {"fewest_moves": each(search.fewest_moves, hands)}
    peer = "DouZero, only listing the leads"
    if peers.installed("douzero"):
        works[peer] = each(peers.douzero_leads, [*map(notation.DOUZERO.format, hands)])
    report("Plan 20 cards", race(works, len(hands)), [("c", peer, 1 / 50)])


def playouts(deals: list[Position]) -> None:
    games = 100 if ON_C else 10  # from each deal
    count = games * len(deals)
    works = {"playouts": each(lambda p: search.playouts(p, games, seed=0), deals)}
    if peers.installed("pyspiel"):
        works["OpenSpiel"] = each(peers.open_spiel_game, range(count))
    report("A playout of a whole deal", race(works, count), [("c", "OpenSpiel", 25)])


def playouts_on_threads(deals: list[Position]) -> None:
    games = 5000  # from each deal

    def play(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda p: search.playouts(p, games, seed=0), deals))

    works = {"two threads": lambda: play(2), "one thread": lambda: play(1)}
    times = race(works, games * len(deals))
    report("A playout, on threads", times, [("c", "one thread", 1.7)])


def run() -> None:
    deals = [Position.deal(seed) for seed in range(200)]
    planning(deals)
    playouts(deals[:50])
    if ON_C:
        playouts_on_threads(deals[:16])
