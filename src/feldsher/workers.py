"""The pool of processes for work that may take seconds. In a thread it would slow every action at the table."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

T = TypeVar("T")

# For each of the two queues.
AT_ONCE = 2

# Ending a process may collect it before asyncio's watcher does, which then warns of an exit code that nobody reads.
logging.getLogger("asyncio").addFilter(lambda record: record.funcName not in ("_do_wait", "_do_waitpid"))


class Workers:
    """Processes start as they are needed, and end with this one. `niceness` is how far they give way to play."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._urgent, self._patient = CapacityLimiter(AT_ONCE), CapacityLimiter(AT_ONCE)

    async def run(self, job: Callable[..., T], *args: object, urgent: bool = False) -> T:
        """`job(*args)`, all of which must pickle, and be safe to run again. To cancel the call ends its process.

        A job that play is waiting for is `urgent`, and never queues behind one that is not.
        """
        work = partial(_work, os.getpid(), self._niceness, job, args)
        limiter = self._urgent if urgent else self._patient
        # anyio may learn that an idle process is dead only by using it or retiring it, and all of them may be.
        for _ in range(2 * AT_ONCE):
            with suppress(BrokenWorkerProcess, ProcessLookupError):
                return await to_process.run_sync(work, cancellable=True, limiter=limiter)
        return await to_process.run_sync(work, cancellable=True, limiter=limiter)


def _work(parent: int, niceness: int, job: Callable[..., T], args: tuple[object, ...]) -> T:
    _begin(parent, niceness)
    return job(*args)


@cache
def _begin(parent: int, niceness: int) -> None:
    """Ctrl+C is for the parent to handle. If that is killed, anyio would let a job run on to its end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import _winapi

        def follow_parent() -> None:
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
            os._exit(0)

        threading.Thread(target=follow_parent, daemon=True).start()
    else:

        def check_parent(*_: object) -> None:
            if os.getppid() != parent:
                os._exit(0)

        os.nice(niceness)
        # A timer, since an estimate cannot fork beside a thread.
        signal.signal(signal.SIGALRM, check_parent)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
