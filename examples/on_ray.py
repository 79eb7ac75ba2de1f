"""A Ray cluster as an executor for duels, and as the actors of selfplay.py.

    python examples/on_ray.py ADDRESS [DEALS]

That plays Search against Basic. Every node needs doudizhu, and for selfplay.py, torch.
Ray reports its usage and probes cloud addresses by default: the manual says how to
start a cluster that does neither.
"""

import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from typing import Any

import ray
from ray.exceptions import ObjectLostError, OutOfMemoryError, RayActorError

from doudizhu import bots

MOST_LOSSES = 10  # in a row, for each actor. More must have a cause that will not pass.


@ray.remote
def call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


@ray.remote(scheduling_strategy="SPREAD")
class Host:
    """Keeps an actor of selfplay.py on some node."""

    def __init__(self, new_actor: Callable[[int], Any], number: int) -> None:
        self.actor = new_actor(number)

    def play(self, weights: Any) -> Any:
        return self.actor.play(weights)


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        ray.init(address, include_dashboard=False)

    def map(self, function: Callable[..., Any], *lists: Iterable[Any]) -> Iterator[Any]:
        """Send the function once, as a bot may be large. Ray retries a lost task."""
        shared = ray.put(function)
        tasks = [call.remote(shared, *items) for items in zip(*lists, strict=False)]
        try:
            yield from map(ray.get, tasks)
        finally:  # after Ctrl-C or an error, none is to run on
            for task in tasks:
                ray.cancel(task)

    def samples(
        self, new_actor: Callable[[int], Any], weights: Callable[[], Any]
    ) -> Iterator[Any]:
        """Yield what comes from an actor for each of the cluster's processors.

        One that is lost takes its unfinished deals with it. Its successor has another
        number, so that it does not play the same deals again.
        """
        numbers, busy, losses = itertools.count(), {}, 0

        def start(host: Any = None) -> None:
            host = host or Host.remote(new_actor, next(numbers))
            busy[host.play.remote(weights())] = host

        for _ in range(max(1, int(ray.cluster_resources().get("CPU", 0)))):
            start()
        while True:
            # Of those that are ready this takes the first, which has waited longest.
            (ready,), _ = ray.wait(list(busy))
            host = busy.pop(ready)
            try:
                samples = ray.get(ready)
            except (RayActorError, ObjectLostError, OutOfMemoryError):
                if (losses := losses + 1) > MOST_LOSSES * (len(busy) + 1):
                    raise
                print("\nAn actor was lost. Starting another.", file=sys.stderr)
                start()
            else:
                losses = 0
                start(host)
                yield samples


def main(address: str, deals: int | str = 1000) -> None:
    print(bots.duel(bots.Search(), bots.Basic(), int(deals), executor=Cluster(address)))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
