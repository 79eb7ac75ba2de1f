"""Whether the win chances of `advise` match the games won. It uses every core."""

from concurrent.futures import Executor, ProcessPoolExecutor
from statistics import mean

from doudizhu import Game, Rules, bots

from .harness import heading, line, verdict
from .seeded import PRESETS, SEED, over_deals

DEALS, SEARCH_DEALS = 6000, 2000


def errors_in_game(
    rules: Rules, landlord: int | None, effort: float, seed: int
) -> list[tuple[int, float]]:
    """Play by the advice. Return the fifth and the error of each chance."""
    game, chances = Game.deal(seed, landlord=landlord, rules=rules), []
    while game.turn is not None:
        best = bots.advise(game.view(game.turn), seed=SEED, effort=effort)[0]
        chances.append((best.win_chance, game.turn))
        game = game.apply(best.action)
    won = [float(points > 0) if points else 0.5 for points in game.points]
    return [(min(int(5 * chance), 4), won[seat] - chance) for chance, seat in chances]


def show(pool: Executor, preset: str, landlord: int | None, effort: float) -> None:
    start = "with" if landlord is None else "without"
    heading(f"Games won minus the chance: {preset} {start} bidding, effort={effort}")
    deals, rules = SEARCH_DEALS if effort else DEALS, getattr(Rules, preset)
    games = over_deals(pool, deals, errors_in_game, rules, landlord, effort)
    for fifth in range(5):
        error = mean(error for game in games for own, error in game if own == fifth)
        remark = verdict(abs(error) <= 0.03, "within 0.03")
        line(f"from {fifth / 5} to {(fifth + 1) / 5}", error, "{:+.3f}".format, remark)


def run() -> None:
    with ProcessPoolExecutor() as pool:
        for effort in 1, 0:
            show(pool, "DOUZERO", 0, effort)
            for preset in PRESETS:
                show(pool, preset, None, effort)
