"""Work that was sent to a pool stops when its caller stops."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from doudizhu._base.pools import results_of

from ..search.test_search import ENDLESS
from ..support import heed_ctrl_c, posix_only

# Unless it is interrupted, each of these jobs takes hours.
PROGRAM = f"""
import sys, threading, time
from concurrent import futures
from doudizhu import Position, Role, Rules, bots, search

def slow(view):
    time.sleep(0.002)
    return view.legal_actions()[0]

if __name__ == "__main__":
    with getattr(futures, sys.argv[2])(2) as pool:
        [*pool.map(abs, [1, 2])]
        threading.Timer(0.5, print, ["started"], {{"flush": True}}).start()
        if sys.argv[1] == "duel":
            bots.duel(slow, slow, 10**7, executor=pool)
        else:
            answers = search.solve_many([{ENDLESS!r}] * 10**4, executor=pool)
            [*answers]
"""


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("send", ["kill", "killpg"])
@pytest.mark.parametrize("pool", ["ThreadPoolExecutor", "ProcessPoolExecutor"])
@pytest.mark.parametrize("work", ["duel", "solve_many"])
def test_ctrl_c_ends_the_program_and_cleans_up(tmp_path, work, pool, send):
    (script := tmp_path / "program.py").write_text(PROGRAM)
    with subprocess.Popen(
        [sys.executable, script, work, pool],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=heed_ctrl_c,  # noqa: PLW1509
    ) as program:
        assert program.stdout.readline() == b"started\n"
        getattr(os, send)(program.pid, signal.SIGINT)
        try:  # the pipes stay open while any worker lives
            assert b"KeyboardInterrupt" in program.communicate(timeout=30)[1]
        except subprocess.TimeoutExpired:
            os.killpg(program.pid, signal.SIGKILL)
            raise
    assert not [*tmp_path.glob("doudizhu-*")]


def test_no_more_work_is_queued_until_results_are_taken():
    started, taken = [], threading.Event()

    def work(_, n):
        started.append(n)
        return n and taken.wait(30)

    with ThreadPoolExecutor(2) as pool:
        results = results_of(work, range(1000), pool)
        assert next(results) == 0
        taken.set()
    assert len(started) <= 3


def test_a_slow_item_does_not_hold_up_those_after_it():
    last_is_done = threading.Event()

    def work(_, n):
        if n == 9:
            last_is_done.set()
        return n or last_is_done.wait(30)

    with ThreadPoolExecutor(2) as pool:
        assert [*results_of(work, range(10), pool)] == [True, *range(1, 10)]
