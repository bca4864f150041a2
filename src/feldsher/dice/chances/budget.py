"""A limit on the work of exact odds. Work is counted and never timed, so the limit is the same on every machine."""

from typing import TYPE_CHECKING, Any

from feldsher.dice.chances.progress import Progress, unwatched
from feldsher.text import Refusal, Text

if TYPE_CHECKING:
    from feldsher.dice.chances.sampling import Sampler

SECONDS = 4.5
# A unit of work is about a microsecond on a modest laptop. A nominal second holds what a fast desktop does in one.
WORK_PER_SECOND = 2_000_000
# Putting a longer fraction in lowest terms, and printing it, takes long and cannot be stopped.
MOST_BITS = 200_000

TOO_HARD = Text(
    "There are too many cases to count these odds exactly. Add --estimate to have them estimated.",
    "Вариантов слишком много, точно их не сосчитать. Допишите --оценка, и шансы будут оценены приближённо.",
)


class TooHard(Refusal):
    """The exact answer would take too much work or memory."""


class Budget:
    """The work that is `left` for one question, out of `seconds` nominal seconds.

    With a `sampler` the question is to be estimated: whatever could be large is played by that, and is not counted.
    `kept` is where a question leaves work for its own later cases, such as the same fight under other rules.
    """

    def __init__(
        self, seconds: float = SECONDS, sampler: "Sampler | None" = None, kept: dict[Any, Any] | None = None
    ) -> None:
        self.left, self.sampler = seconds * WORK_PER_SECOND, sampler
        self.kept = {} if kept is None else kept
        self.progress: Progress = unwatched

    def spend(self, work: float = 0, denominator: int = 1) -> None:
        """Call it before the work. Raises `TooHard` if less is left, or the denominator is longer than `MOST_BITS`."""
        self.left -= work
        if self.left < 0 or denominator.bit_length() > MOST_BITS:
            raise TooHard(TOO_HARD)


def products(count: int, one: int, other: int = 1) -> float:
    """The work of multiplying numbers as long as these two and adding up the results, `count` times."""
    return count * (0.15 + (one.bit_length() + 30) * (other.bit_length() + 60) / 900_000)
