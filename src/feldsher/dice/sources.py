"""Where rolls come from: the machine, faces read off the table, or an earlier playing of the same action."""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from feldsher.dice.choices import Answer, presumed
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
    # What to say, with the entry, of how the dice were taken.
    remarks: tuple[Text, ...] = ()

    @abstractmethod
    def roll(self, want: Want) -> Roll: ...

    def add_to_pool(self, want: Want, count: int) -> list[Roll]:
        """More dice for a pool, one roll each: successes that are called out could not be scored with its old faces."""
        return [self.roll(want.one_die) for _ in range(count)]

    def answer(self, want: Want, chosen: int | None) -> Answer | None:
        """To the want's question. `chosen` is the level that came with the action. None if nobody can be asked."""
        assert want.question
        return presumed(want.question, chosen)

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
        # The faces that the latest roll took, even if it was then refused.
        self.latest: list[int] = []

    def roll(self, want: Want) -> Roll:
        self._wants.append(want)
        self.latest = []
        missing = max(want.count - len(self._faces), 1)

        def draw() -> int:
            if not self._faces:
                raise WrongDice(TOO_FEW, missing=missing, want=want, who=want.who)
            face = self._faces.popleft()
            if face == 0 and want.sides in (10, 100):
                face = want.sides
            if not 1 <= face <= want.sides:
                raise WrongDice(NO_SUCH_FACE, sides=want.sides, face=face, want=want, who=want.who)
            self.latest.append(face)
            return face

        return want.rolled(draw)

    def finish(self) -> None:
        if self._faces:
            raise WrongDice(TOO_MANY if self._wants else NONE_WANTED, extra=len(self._faces), wants=self._wants[:12])


class Replayed(Source):
    """The rolls that an entry had, and then those of its `earlier` versions, newest first.

    A face stays with its character, its purpose and its day. A d20 that gains advantage or disadvantage keeps its face
    and adds one; a d20 that loses it keeps its first. A pool or a handful that shrinks keeps its first dice, and one
    that grows keeps them all and adds the rest. Any other roll that no old one fits is made afresh.

    Its `answers` stay with their questions too. Only in the entry that is `corrected` does a typed one take their
    place, or is a new question asked.
    """

    def __init__(
        self,
        rolls: Iterable[Roll],
        fresh: Source,
        earlier: Iterable[Iterable[Roll]] = (),
        answers: Iterable[Answer] = (),
        corrected: bool = False,
    ) -> None:
        self._versions, self._fresh = [list(rolls), *map(list, earlier)], fresh
        self._answers, self._corrected = list(answers), corrected
        self.new: list[Roll] = []

    def answer(self, want: Want, chosen: int | None) -> Answer | None:
        assert want.question
        old = next((each for each in self._answers if (each.who, each.key) == (want.who, want.question.key)), None)
        if old is None or (self._corrected and chosen is not None):
            return self._fresh.answer(want, chosen) if self._corrected else super().answer(want, chosen)
        self._answers.remove(old)
        return replace(old, level=want.question.fitted(old.level))

    def roll(self, want: Want) -> Roll:
        # Every version gives up its roll, or one that they share would be used twice.
        olds = [old for rolls in self._versions if (old := _take(rolls, want))]
        if not olds:
            return self._afresh(want)
        if whole := _refit(olds[0], want):
            return whole
        if _can_be_resized(olds[0], want):
            return self._resized([old for old in olds if _can_be_resized(old, want)], want)
        first, *_ = olds[0].faces
        if want.count == 1:
            return want.rolled(lambda: first)
        pairs = (old.faces for old in olds if len(old.faces) == 2 and old.faces[0] == first)
        faces = next(pairs, None) or (first, self._afresh(replace(want, count=1, edge=0)).result)
        return Given(faces).roll(want)

    def _resized(self, olds: list[Roll], want: Want) -> Roll:
        """An earlier version that began with the same faces gives back those that were dropped."""
        kept, *earlier = olds
        for old in earlier:
            if old.count > kept.count and old.faces[: kept.count] == kept.faces[: kept.count]:
                kept = old
        own, called_for = kept.faces[: kept.count][: want.count], kept.faces[kept.count :]
        missing = want.count - len(own)
        if missing and not want.pool:
            more = self._afresh(replace(want, count=missing))
            return want.came_to(sum(own) + more.result, faces=(*own, *more.faces) if more.faces else ())

        def added(count: int) -> list[int]:
            rolls = self._fresh.add_to_pool(want, count) if count else []
            self.new += rolls
            return [roll.result for roll in rolls]

        faces = chain(own, added(missing), called_for, iter(lambda: added(1)[0], None))
        return want.rolled(lambda: next(faces))

    def _afresh(self, want: Want) -> Roll:
        self.new.append(self._fresh.roll(want))
        return self.new[-1]


def _take(rolls: list[Roll], want: Want) -> Roll | None:
    """Remove and return the first roll that can serve, preferring one of the same size."""
    same_size = _take_if(rolls, want, lambda old: bool(_refit(old, want)) or _differs_in_edge(old, want))
    return same_size or _take_if(rolls, want, lambda old: _can_be_resized(old, want))


def _take_if(rolls: list[Roll], want: Want, serves: Callable[[Roll], bool]) -> Roll | None:
    """One with the same topic is preferred."""
    topic, topics = want.subject.topic, want.subject.topics
    found = None
    for place, old in enumerate(rolls):
        if _belongs(old, want) and serves(old):
            if old.topic == topic or old.day is None:
                return rolls.pop(place)
            if found is None and topics and old.topic not in topics:
                found = place
    return None if found is None else rolls.pop(found)


def _belongs(old: Roll, want: Want) -> bool:
    if old.why != want.why.key or old.sides != want.sides:
        return False
    if old.day is None:
        return old.who == want.who
    return old.day == want.day and (old.owner or old.who) == (want.subject.owner or want.who)


def _differs_in_edge(old: Roll, want: Want) -> bool:
    if want.sides != 20:
        return False
    return len(old.faces) == 1 if want.edge else want.count == 1 and len(old.faces) == 2 and old.result in old.faces


def _can_be_resized(old: Roll, want: Want) -> bool:
    """Whether its faces can be counted one by one, which those of a d20 or of dice that are dropped cannot."""
    return bool(old.faces) and want.sides != 20 and not (old.modifiers or want.modifiers)


def _refit(old: Roll, want: Want) -> Roll | None:
    if old.count != want.count:
        return None
    if not old.faces:
        # Called successes cannot be counted again at another difficulty.
        called = want.came_to(old.result, old.botch)
        return called if (called.difficulty, called.modifiers) == (old.difficulty, old.modifiers) else None
    faces = Given(old.faces)
    try:
        roll = faces.roll(want)
        faces.finish()
    except WrongDice:
        return None
    return roll
