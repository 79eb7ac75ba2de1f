"""What a server does for each action: apply it, and send each seat its view."""

import json
import random
from collections.abc import Callable
from typing import Any

from .games import through_game
from .harness import ON_C, each, heading, line, multiple, race, verdict


def run() -> None:
    random.seed(0)
    # With fewer games, the cache of cards as text would keep them from pass to pass.
    games = [through_game(seed) for seed in range(100)]
    received = [(game.start, [a.to_dict() for a in game.history]) for game in games]

    def serve(send: Callable[[Any], object], only_changes: bool = False) -> None:
        for start, actions in received:
            game = start
            for count, action in enumerate(actions):
                game = game.apply(action, seat=game.turn)
                since = count if only_changes else 0
                for seat in range(3):
                    send(game.view(seat).to_dict(since=since))

    views: list[Any] = []
    serve(views.append)
    works = {
        "whole views": lambda: serve(json.dumps),
        "only the changes": lambda: serve(json.dumps, only_changes=True),
        "whole views, without json.dumps": lambda: serve(id),
        "json.dumps alone": each(json.dumps, views),
    }
    times = race(works, len(views) // 3)
    heading("Serve an action")
    for name, seconds in times.items():
        line(name, seconds)
    ratio = times["whole views, without json.dumps"] / times["json.dumps alone"]
    remark = verdict(ratio <= 1.4, "1.4× at most") if ON_C else ""
    line("our time over that of json.dumps", ratio, multiple, remark)
