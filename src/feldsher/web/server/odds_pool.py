"""The questions that each seat has open: how many it may have, how far they have come, and stopping them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from anyio import CancelScope

from feldsher.text import Refusal, Text
from feldsher.workers import Workers

MOST_WAITING = 4

T = TypeVar("T")

BUSY = Text(
    "Your earlier questions are still being worked out. Ask again in a few seconds.",
    "Ваши прошлые вопросы ещё считаются. Спросите снова через несколько секунд.",
)
STOPPED = Text("The count was stopped.", "Подсчёт остановлен.")


class OddsPool:
    def __init__(self) -> None:
        self._workers = Workers()
        self._asking: list[int] = []
        self._watched: dict[tuple[int, str], tuple[CancelScope, Path]] = {}

    @contextmanager
    def watched(self, seat: int, ticket: str) -> Iterator[Path | None]:
        """With a ticket, a job inside can be stopped, and is given a file in which to write how far it has come."""
        if not ticket:
            yield None
            return
        with TemporaryDirectory(prefix="feldsher-", ignore_cleanup_errors=True) as folder, CancelScope() as scope:
            self._watched[seat, ticket] = scope, (path := Path(folder, "percent"))
            try:
                yield path
            finally:
                self._watched.pop((seat, ticket), None)
        if scope.cancelled_caught:
            raise Refusal(STOPPED)

    def percent_done(self, seat: int, ticket: str) -> int | None:
        """None if the job has not said, or is over."""
        with suppress(KeyError, OSError, ValueError):
            return int(self._watched[seat, ticket][1].read_bytes())
        return None

    def stop(self, seat: int, ticket: str) -> None:
        """Its process is ended."""
        if watched := self._watched.get((seat, ticket)):
            watched[0].cancel()

    async def ask(self, seat: int, job: Callable[..., T], *args: Any, quick: bool = False) -> T:
        """`job(*args)`, from another process. `quick` is for a job that play is waiting for."""
        if self._asking.count(seat) >= MOST_WAITING:
            raise Refusal(BUSY)
        self._asking.append(seat)
        try:
            return await self._workers.run(job, *args, urgent=quick)
        except Refusal as refusal:
            refusal.forceable = False  # a request for odds has no `force` to send
            raise
        finally:
            self._asking.remove(seat)
