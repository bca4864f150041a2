"""Sharing one estimate's batches among the machine's cores.

It is no job for `feldsher.workers`: a fork begins at once and with all that the first batch has cached.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from feldsher.text import Refusal

T = TypeVar("T")


def all_cores() -> int:
    if multiprocessing.current_process().daemon:  # which may start no others
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def shared_out(play: Callable[[int], T], batches: range, cores: int, workers: ExitStack) -> Iterator[T]:
    """`play(batch)` for each, in order. This process does its share; the others end when `workers` closes."""
    # A copy of this process starts at once, but is unsafe beside threads, and on other systems.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    pipes: list[Connection] = []
    for place in range(1, cores):
        ours, theirs = context.Pipe(duplex=False)
        pipes.append(workers.enter_context(ours))
        given = play, batches[place::cores], theirs, pipes if forks else []
        process = context.Process(target=_work, args=given, daemon=True)
        process.start()
        theirs.close()
        workers.callback(process.join)
        workers.callback(process.terminate)
    for place, batch in enumerate(batches):
        done = None
        if place % cores:
            with suppress(EOFError):  # it was refused or killed, and playing its batch here shows which
                done = pipes[place % cores - 1].recv()
        yield play(batch) if done is None else done


def _work(play: Callable[[int], object], batches: range, results: Connection, inherited: list[Connection]) -> None:
    """With no reading end left open here, it ends at its next batch once the process that asked is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for pipe in inherited:
        pipe.close()
    with suppress(OSError, Refusal):
        for batch in batches:
            results.send(play(batch))
