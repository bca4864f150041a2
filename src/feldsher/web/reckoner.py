"""Odds are worked out in other processes: in a thread, a long question would slow every action at the table."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from anyio import CapacityLimiter, to_process

from feldsher.text import Refusal, Text
from feldsher.web.reckoning import Asker, work

if TYPE_CHECKING:
    from feldsher.web.visits import Visitor

MOST_WAITING = 4

T = TypeVar("T")

BUSY = Text(
    "Your earlier questions are still being worked out. Ask again in a few seconds.",
    "Ваши прошлые вопросы ещё считаются. Спросите снова через несколько секунд.",
)


class Reckoner:
    def __init__(self, path: Path) -> None:
        self._path = path
        # What play waits for never queues behind the lab. One idle process serves both.
        self._lanes = {True: CapacityLimiter(1), False: CapacityLimiter(1)}
        self._asking: list[int] = []

    async def ask(self, visit: "Visitor", job: Callable[..., T], *args: Any, quick: bool = False) -> T:
        """`job(campaign, viewer, lang, *args)`, from `reckoning`."""
        if self._asking.count(visit.seat.id) >= MOST_WAITING:
            raise Refusal(BUSY)
        asker = Asker(self._path, visit.campaign.id, visit.viewer, visit.lang)
        self._asking.append(visit.seat.id)
        try:
            return await to_process.run_sync(work, asker, job, args, cancellable=True, limiter=self._lanes[quick])
        finally:
            self._asking.remove(visit.seat.id)
