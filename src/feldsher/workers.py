"""The pool of processes for work that may take seconds. In a thread it would slow every action at the table."""

import os
import signal
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from anyio import CapacityLimiter, to_process

T = TypeVar("T")

# For each of the two queues.
AT_ONCE = 2


class Workers:
    """Processes start as they are needed, and end with the event loop. `niceness` is how far they give way to play."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._urgent, self._patient = CapacityLimiter(AT_ONCE), CapacityLimiter(AT_ONCE)

    async def run(self, job: Callable[..., T], *args: object, urgent: bool = False) -> T:
        """`job(*args)`, all of which must pickle. To cancel the call ends its process.

        A job that play is waiting for is `urgent`, and never queues behind one that is not.
        """
        limiter = self._urgent if urgent else self._patient
        return await to_process.run_sync(_work, self._niceness, job, args, cancellable=True, limiter=limiter)


def _work(niceness: int, job: Callable[..., T], args: tuple[object, ...]) -> T:
    _begin(niceness)
    return job(*args)


@cache
def _begin(niceness: int) -> None:
    # Ctrl+C reaches this process too, and is for the one that started it to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
