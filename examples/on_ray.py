"""A Ray cluster as an executor for duels, and as the actors of selfplay.py.

    python examples/on_ray.py ADDRESS [DEALS]

This plays Search against Basic. Every node needs doudizhu, and torch for selfplay.py.
Ray reports its usage and probes cloud addresses by default: the manual says how to
start a cluster that does neither.
"""

import collections
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from typing import Any

import ray
from ray.exceptions import ObjectLostError, OutOfMemoryError, RayActorError

from doudizhu import bots

MAX_LOSSES = 10  # in a row, for each actor. After more, retrying will not help.


@ray.remote
def call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


@ray.remote(scheduling_strategy="SPREAD")
class Host:
    """Runs one actor of selfplay.py on a node of the cluster."""

    def __init__(self, new_actor: Callable[[int], Any], number: int) -> None:
        self.actor = new_actor(number)

    def play(self, weights: Any) -> Any:
        return self.actor.play(weights)


def processor_count() -> int:
    return max(1, int(ray.cluster_resources().get("CPU", 0)))


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        ray.init(address, include_dashboard=False)

    def map(self, function: Callable[..., Any], *lists: Iterable[Any]) -> Iterator[Any]:
        """Send the function once, as a bot may be large. Ray retries a lost task.

        The cluster has at most two tasks for each processor at a time, so little work
        continues after Ctrl-C or an error. Those tasks are not cancelled, because
        ``ray.cancel`` can abort this process.
        """
        shared, pending = ray.put(function), collections.deque()
        max_pending = 2 * processor_count()
        for items in zip(*lists, strict=False):
            pending.append(call.remote(shared, *items))
            if len(pending) == max_pending:
                yield ray.get(pending.popleft())
        yield from map(ray.get, pending)

    def samples(
        self, new_actor: Callable[[int], Any], weights: Callable[[], Any]
    ) -> Iterator[Any]:
        """Start an actor on each of the cluster's processors, and yield their samples.

        When an actor is lost, so are its unfinished deals. Its replacement gets a new
        number, so that it does not play the same deals again.
        """
        numbers, busy, losses = itertools.count(), {}, 0

        def start(host: Any = None) -> None:
            host = host or Host.remote(new_actor, next(numbers))
            busy[host.play.remote(weights())] = host

        for _ in range(processor_count()):
            start()
        while True:
            # This takes the first task that is ready, which has waited longest.
            (ready,), _ = ray.wait(list(busy))
            host = busy.pop(ready)
            try:
                samples = ray.get(ready)
            except (RayActorError, ObjectLostError, OutOfMemoryError):
                if (losses := losses + 1) > MAX_LOSSES * (len(busy) + 1):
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
