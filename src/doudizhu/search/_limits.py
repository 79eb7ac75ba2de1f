"""When a search is to give up."""

import math
import numbers
import time

from .._backend import Check, never_stop
from .._base.arguments import wrong_type
from .._base.details import make_error


def as_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise wrong_type("timeout", "a number of seconds or None", timeout)
    if not 0 <= timeout < math.inf:
        message = "timeout must be finite and not negative, or None"
        if timeout < 0:
            raise make_error("below_least", message, argument="timeout", least=0)
        raise make_error("not_finite", message, argument="timeout")
    return timeout


def time_limit(timeout: float | None) -> Check:
    """Return a function that raises TimeoutError once *timeout* seconds are up."""
    if (seconds := as_timeout(timeout)) is None:
        return never_stop
    deadline = time.monotonic() + float(min(seconds, 1e9))

    def check() -> None:
        if time.monotonic() >= deadline:
            raise TimeoutError(f"the search did not finish in {timeout} s")

    check()
    return check
