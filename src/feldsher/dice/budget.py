"""A limit on the work of exact odds, which turns a hang into a refusal."""

from time import monotonic

from feldsher.text import Refusal, Text

SECONDS = 4.5

TOO_HARD = Text(
    "There are too many cases to count these odds exactly. Ask something smaller: less time, fewer dice or fewer "
    "attacks.",
    "Вариантов слишком много, точно их не сосчитать. Задайте вопрос поскромнее: меньше времени, костей или атак.",
)


class TooHard(Refusal):
    """The exact answer would take too much time or memory."""


class Budget:
    def __init__(self, seconds: float = SECONDS) -> None:
        self._ends = monotonic() + seconds

    def check(self) -> None:
        if monotonic() > self._ends:
            raise TooHard(TOO_HARD)
