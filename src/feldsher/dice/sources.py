"""Where rolls come from: the machine, faces read off the table, or an earlier playing of the same action."""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable

from feldsher.dice.rolls import Roll, Want
from feldsher.text import Refusal, Text

TOO_FEW = Text(
    "Not enough dice were given. Still wanted, at least {missing} more for {want}.",
    "Костей не хватает. Нужно ещё как минимум {missing} — на бросок {want}.",
)
TOO_MANY = Text(
    "Too many dice were given: {extra} left over. Wanted only {wants}.",
    "Костей слишком много, лишних: {extra}. Нужны только {wants}.",
)
NONE_WANTED = Text("No dice are rolled here: leave them out.", "Здесь ничего не бросают: уберите кости из команды.")
NO_SUCH_FACE = Text(
    "A d{sides} has no face {face}. Wanted: {want}.", "На к{sides} нет грани {face}. Нужен бросок {want}."
)


class WrongDice(Refusal):
    """The faces given are too few, too many or impossible."""


class Source(ABC):
    @abstractmethod
    def roll(self, want: Want) -> Roll: ...

    def finish(self) -> None:  # noqa: B027
        """Refuse if anything given was not used."""


class Digital(Source):
    def __init__(self, seed: int | None = None) -> None:
        self._generator = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, want: Want) -> Roll:
        return want.rolled(lambda: self._generator.randint(1, want.sides))


class Given(Source):
    """Faces in the rules' order of dice."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)
        self._wants: list[Want] = []

    def roll(self, want: Want) -> Roll:
        self._wants.append(want)
        missing = max(want.count - len(self._faces), 1)

        def draw() -> int:
            if not self._faces:
                raise WrongDice(TOO_FEW, missing=missing, want=want, who=want.who)
            face = self._faces.popleft()
            if face == 0 and want.sides in (10, 100):
                return want.sides
            if not 1 <= face <= want.sides:
                raise WrongDice(NO_SUCH_FACE, sides=want.sides, face=face, want=want, who=want.who)
            return face

        return want.rolled(draw)

    def finish(self) -> None:
        if self._faces:
            raise WrongDice(TOO_MANY if self._wants else NONE_WANTED, extra=len(self._faces), wants=self._wants[:12])


class OwnDice(Source):
    """A player's dice decide their own rolls, and the machine rolls for everyone else."""

    def __init__(self, who: str | None, own: Source, others: Source) -> None:
        self._who, self._own, self._others = who, own, others

    def roll(self, want: Want) -> Roll:
        return (self._own if want.who in (self._who, None) else self._others).roll(want)

    def finish(self) -> None:
        self._own.finish()


class Kept(Source):
    """The rolls that an entry had. Only a roll that none of them fits is made afresh."""

    def __init__(self, rolls: Iterable[Roll], fresh: Source) -> None:
        self._rolls, self._fresh = list(rolls), fresh
        self.new: list[Roll] = []

    def roll(self, want: Want) -> Roll:
        for place, old in enumerate(self._rolls):
            if refitted := _refit(old, want):
                del self._rolls[place]
                return refitted
        self.new.append(self._fresh.roll(want))
        return self.new[-1]


def _refit(old: Roll, want: Want) -> Roll | None:
    if (old.who, old.why, old.count, old.sides) != (want.who, want.why.key, want.count, want.sides):
        return None
    if not old.faces:
        # Called successes cannot be counted again at another difficulty.
        return old if want.came_to(old.result, old.botch) == old else None
    faces = Given(old.faces)
    try:
        roll = faces.roll(want)
        faces.finish()
    except WrongDice:
        return None
    return roll
