"""Running tasks in an executor, and stopping them when the caller stops waiting."""

from __future__ import annotations

import collections
import contextlib
import functools
import itertools
import os
import queue
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from pathlib import Path
from typing import Any, TypeVar

import attrs

from .arguments import wrong_type

T = TypeVar("T")
R = TypeVar("R")

_POLL = 0.02  # in seconds
_TIME_TO_STOP = 1.0  # how many seconds to wait for tasks that were told to stop


@attrs.define
class _Stop:
    """Tells tasks to stop: threads by a flag, and processes by deleting a file."""

    is_set: bool = False
    file: Path | None = None
    next_file_check: float = 0.0

    def set(self) -> None:
        self.is_set = True
        if self.file is not None:
            self.file.unlink(missing_ok=True)

    def check(self) -> None:
        if self.file is not None and time.monotonic() >= self.next_file_check:
            self.next_file_check = time.monotonic() + _POLL
            self.is_set = not self.file.exists()
        if self.is_set:
            raise futures.CancelledError


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "map"):
        raise wrong_type("executor", "an Executor or None", executor)


def results_of(
    work: Callable[[Callable[[], None], T], R],
    items: Iterable[T],
    executor: futures.Executor | None,
) -> Generator[R, None, None]:
    """Yield ``work(check, item)`` for each item, in order.

    Once this generator has ended or is closed, ``check`` raises, so *work* should call
    it often. This works in threads, and in a ``ProcessPoolExecutor``. An executor that
    is not one of the standard library's two pools needs only ``map``.
    """
    stop = _Stop()
    task = functools.partial(work, stop.check)
    try:
        if executor is None:
            yield from map(task, items)
        elif isinstance(executor, futures.ThreadPoolExecutor):
            yield from _one_for_each_worker(executor, task, items, stop)
        elif isinstance(executor, futures.ProcessPoolExecutor):
            import tempfile  # imported here because it is slow to import

            descriptor, name = tempfile.mkstemp(prefix="doudizhu-running-")
            stop.file = Path(name)
            os.close(descriptor)
            yield from _one_for_each_worker(executor, task, items, stop)
        else:
            yield from executor.map(task, items)
    finally:
        stop.set()


def _one_for_each_worker(
    pool: Any, task: Callable[[T], R], items: Iterable[T], stop: _Stop
) -> Iterator[R]:
    """Like ``pool.map``, but queues no extra tasks, which would run after Ctrl-C."""
    items = iter(items)
    unreported: collections.deque[futures.Future[R]] = collections.deque()
    running: list[futures.Future[R]] = []
    finished: queue.SimpleQueue[None] = queue.SimpleQueue()
    try:
        while True:
            running = [future for future in running if not future.done()]
            for item in itertools.islice(items, pool._max_workers - len(running)):
                running.append(future := pool.submit(task, item))
                unreported.append(future)
                future.add_done_callback(lambda _: finished.put(None))
            if not unreported:
                return
            if unreported[0].done():
                yield unreported.popleft().result()
            else:  # Wait with a timeout, because on Windows Ctrl-C does not end a wait.
                with contextlib.suppress(queue.Empty):
                    finished.get(timeout=_POLL)
    finally:
        # A process pool can hang if a second Ctrl-C comes while its shutdown waits for
        # tasks. So wait for them here, where Ctrl-C does no harm.
        stop.set()
        futures.wait(running, _TIME_TO_STOP)
