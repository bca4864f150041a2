"""One real roll: what is wanted, and what came up."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.dice.base import Subject, Why
from feldsher.dice.choices import Question
from feldsher.dice.formulas import Handful, die_letter
from feldsher.dice.notation import read_handful
from feldsher.dice.pools import Pool
from feldsher.text import Lang, Text

_WANTED = Text("{dice}: {why}", "{dice}: {why}")
_WHOSE = Text("{roll} ({who})", "{roll} ({who})")
_LABELLED = Text("{why}, {label}", "{why}, {label}")
_PATIENT = Text("{roll}; patient: {patient}", "{roll}; пациент: {patient}")
_ON_DAY = Text("{roll}, day {day}", "{roll}, день {day}")
_AT = Text("{roll}, difficulty {difficulty}", "{roll}, сложность {difficulty}")
_EDGES = {
    1: Text("{roll}, with advantage", "{roll}, с преимуществом"),
    -1: Text("{roll}, with disadvantage", "{roll}, с помехой"),
}
_ASKED = Text("{who}: use “{name}”?", "{who}: применить «{name}»?")
_PRICED = Text("{who}: use “{name}” ({price})?", "{who}: применить «{name}» ({price})?")
_CALLED = Text("called", "со слов")


class Roll(Struct, frozen=True, omit_defaults=True):
    who: str | None
    why: str
    count: int
    sides: int
    # Empty when the result was called out.
    faces: tuple[int, ...]
    # The total, the d20 that counts, or the successes.
    result: int
    difficulty: int | None = None
    botch: bool = False
    # See `Subject`.
    owner: str | None = None
    topic: str = ""
    # The day of its action, or 0 before any time passes. None if it is not known, nor the two above.
    day: int | None = None
    # Which dice were rolled again or kept, such as "ro<3" or "dl1". `faces` holds them all, the new ones last.
    modifiers: str = ""

    @property
    def dropped(self) -> list[int]:
        """The places in `faces` of those that `modifiers` leave out of the result."""
        if not self.modifiers:
            return []
        counted = read_handful(self.count, self.sides, self.modifiers).counted(self.faces)
        return [place for place in range(len(self.faces)) if place not in counted]

    def say(self, lang: Lang) -> str:
        called = _CALLED.say(lang) + (f": {self.result}" if self.difficulty is None else "")
        dropped = self.dropped
        faces = " ".join(f"({face})" if place in dropped else str(face) for place, face in enumerate(self.faces))
        return f"{_dice(self).say(lang)} [{faces or called}]"

    def describe(self) -> dict[str, Any]:
        described: dict[str, Any] = {"who": self.who, "why": self.why, "sides": self.sides, "faces": list(self.faces)}
        if self.modifiers:
            described["dropped"] = self.dropped
        if self.difficulty is None:
            return described | {"total": self.result}
        return described | {"difficulty": self.difficulty, "successes": self.result, "botch": self.botch}


class Want(Struct, frozen=True):
    who: str | None
    why: Why
    count: int
    sides: int
    # 1 keeps the higher die, -1 the lower, and 0 adds them up.
    edge: int = 0
    pool: Pool | None = None
    subject: Subject = Subject()
    day: int = 0
    modifiers: str = ""
    # Set if what is wanted is an answer, and no dice.
    question: Question | None = None

    @property
    def handful(self) -> Handful:
        return read_handful(self.count, self.sides, self.modifiers)

    @property
    def one_die(self) -> "Want":
        """Of a pool, for its face alone."""
        return replace(self, count=1, pool=None)

    def say(self, lang: Lang) -> str:
        if self.question and not self.who:
            return self.why.say(lang)
        if self.question:
            asked = _PRICED if self.question.price.en else _ASKED
            words = asked.format(who=self.who, name=self.why, price=self.question.price).say(lang)
            return f"{words} {self.question.note.say(lang)}".rstrip()
        subject = self.subject
        why = _LABELLED.format(why=self.why, label=subject.label) if subject.label else self.why
        roll = _WANTED.format(dice=_dice(self), why=why)
        if self.pool:
            roll = _AT.format(roll=roll, difficulty=self.pool.difficulty)
        elif self.edge:
            roll = _EDGES[self.edge].format(roll=roll)
        if self.who:
            roll = _WHOSE.format(roll=roll, who=self.who)
        if subject.patient:
            roll = _PATIENT.format(roll=roll, patient=subject.patient)
            roll = _ON_DAY.format(roll=roll, day=subject.day) if subject.day else roll
        return roll.say(lang)

    def rolled(self, draw: Callable[[], int]) -> Roll:
        """Make the roll, drawing one face after another. Rerolls, and dice that 10s call for, come after the rest."""
        faces: list[int] = []
        left = self.count
        while left:
            faces.append(draw())
            if not (self.pool and self.pool.rolls_again(faces[-1])):
                left -= 1
        if self.pool:
            successes = self.pool.score(faces)
            return self.came_to(successes.count, successes.botch, tuple(faces))
        if self.modifiers:
            handful = self.handful
            faces += [draw() for face in faces if handful.rerolls(face)]
            return self.came_to(handful.total(faces), faces=tuple(faces))
        result = max(faces) if self.edge > 0 else min(faces) if self.edge < 0 else sum(faces)
        return self.came_to(result, faces=tuple(faces))

    def came_to(self, result: int, botch: bool = False, faces: tuple[int, ...] = ()) -> Roll:
        difficulty = self.pool.difficulty if self.pool else None
        labels = self.subject.owner, self.subject.topic, self.day, self.modifiers
        return Roll(self.who, self.why.key, self.count, self.sides, faces, result, difficulty, botch, *labels)


# Stands for a choice of which a player may know nothing.
UNDISCLOSED = Want(None, Why("the GM's word", "слово за мастером", ""), 0, 0, question=Question("", "", Text("", "")))


def _dice(roll: Roll | Want) -> Text:
    many, rest = roll.count if roll.count > 1 else "", f"{roll.sides}{roll.modifiers}"
    return Text(f"{many}{die_letter('en')}{rest}", f"{many}{die_letter('ru')}{rest}")
