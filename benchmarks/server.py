"""What a server does for each action: take it, and send the three seats their views."""

import json
import random
from types import ModuleType
from typing import Any

from .games import through_game
from .harness import duration, heading, line, race, verdict
from .release import both_packages

GAMES = range(30)


def run() -> None:
    if not (packages := both_packages()):
        return
    here, released = packages
    random.seed(0)
    games = [through_game(here, seed) for seed in GAMES]
    # Ours takes each action as a client's JSON. The release cannot, so it gets a Play.
    sent = [(game.start, [a.to_dict() for a in game.history]) for game in games]
    ready = [
        (
            released.Game.deal(seed),
            released.record.loads(here.record.dumps(game)).history,
        )
        for seed, game in zip(GAMES, games, strict=True)
    ]
    views: list[Any] = []

    def whole(tables: list[Any], send: Any) -> None:
        for game, actions in tables:
            for action in actions:
                sender = {"seat": game.turn} if tables is sent else {}
                game = game.apply(action, **sender)  # noqa: PLW2901
                for seat in range(3):
                    send(game.view(seat).to_dict())

    def changes() -> None:
        for game, actions in sent:
            for since, action in enumerate(actions):
                game = game.apply(action, seat=game.turn)  # noqa: PLW2901
                for seat in range(3):
                    json.dumps(game.view(seat).to_dict(since=since))

    def dump() -> None:
        for view in views:
            json.dumps(view)

    whole(sent, views.append)
    works = {
        "an action and three whole to_dict": lambda: whole(sent, id),
        "json.dumps of those three": dump,
        "an action and three to_dict(since=), dumped": changes,
        "the release: whole, and dumped": lambda: whole(ready, json.dumps),
    }
    times = race(works, len(views) // 3)
    made, dumped, short, old = times.values()
    heading("Serving one action")
    for name, seconds in times.items():
        line(name, duration(seconds))
    ratios(here, made / dumped, old / short)


def ratios(here: ModuleType, whole: float, changes: float) -> None:
    is_c = here.BACKEND == "c"
    remark = verdict(whole <= 1.4, "at most 1.4x") if is_c else ""
    line("whole views, over json.dumps", f"{whole:.2f}x", remark)
    remark = verdict(changes >= 10, "10x") if is_c else ""
    line("the release, over views with since", f"{changes:.2f}x", remark)
