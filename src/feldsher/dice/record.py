"""Dice for real play: they take rolls from a source and keep a record of everything."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.dice import pools
from feldsher.dice.base import Dice, Subject, TooMuchWork, Why
from feldsher.dice.choices import NO, Answer, Question
from feldsher.dice.pools import Pool, Successes
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Source
from feldsher.text import LANGUAGES, Lang, Phrase, Predicate, Text, Tone, joined
from feldsher.text.durations import DAY

MOST_ROLLS = 15_000
MOST_WORK = 100_000
# The blanks in which a phrase gives its reasons, as opposed to what it is about.
CAUSES = ("why", "how", "causes", "reasons", "ends")

PASSED_OVER = Phrase(
    "“{name}” was passed over",
    "возможность «{name}» не использована",
    "Q3",
    "routine",
)
TOO_MANY_ROLLS = Text(
    "That would take more than {most} rolls. Let less time pass at once.",
    "Для этого нужно больше {most} бросков. Пропускайте время частями поменьше.",
)
TOO_MUCH_WORK = Text(
    "The table's own rules would do too much in one action. Let less time pass at once, or turn some rules off.",
    "Своим правилам пришлось бы сделать слишком много за одно действие. Пропускайте время частями поменьше "
    "или отключите часть правил.",
)


class Brief(Struct, frozen=True, omit_defaults=True):
    """A few words for what a note comes to, with no arithmetic. It says nothing that the note does not."""

    text: Text
    # None for the note's own.
    tone: Tone | None = None
    topic: str = ""
    # It takes the place of the last one with this topic in the same character's line.
    replaces: str = ""
    # If that line has one with this topic, the words that it replaces stay before its own.
    keeps_beside: str = ""
    # It is left out if that line has one with this topic.
    unless: str = ""
    # True if it belongs in the line of the first whom the note mentions, as a miss belongs in its target's.
    aimed: bool = False
    # A number to write straight after the text, summed over all with that text in the line.
    amount: int = 0
    # As a note's.
    public: Text | None = None


class Note(Struct, frozen=True, omit_defaults=True):
    """One line of what happened. It is kept in words, so that history never depends on today's rules or phrases."""

    who: str | None
    text: Text
    clause: str = ""
    tone: Tone = "plain"
    # Seconds of game time since the action began.
    after: int = 0
    # Anyone else whom the line names or concerns.
    mentions: tuple[str, ...] = ()
    gm_only: bool = False
    # The day of a patient's stay, which dates the line in place of `after`.
    day: int = 0
    # True if the text goes on from the name to make one sentence.
    predicate: bool = False
    # What players read in place of the text, if that holds a secret.
    public: Text | None = None
    # The `identity` of the phrase that was told.
    key: str = ""
    # The circumstance that it offers to count, by the key that `--using` takes.
    offer: str = ""
    # What stands for it in an entry's results. With None it stands there whole, unless it is routine.
    briefs: tuple[Brief, ...] | None = None

    def tells(self, *phrases: Phrase) -> bool:
        return any(self.key == phrase.identity for phrase in phrases)

    @property
    def is_open(self) -> bool:
        return not self.gm_only and self.public is None

    def joint(self, lang: Lang) -> str:
        """What goes between the name and the text, in every front end. A name is never followed by two colons."""
        return " " if self.predicate else " — " if ": " in self.text.say(lang).partition("\n")[0] else ": "

    @property
    def lead(self) -> Text:
        """The name and its joint, or nothing for a note about nobody."""
        return Text(*(self.who + self.joint(lang) if self.who else "" for lang in LANGUAGES))

    def say(self, lang: Lang) -> str:
        return self.lead.say(lang) + self.text.say(lang) + (f" [{self.clause}]" if self.clause else "")

    def describe(self, lang: Lang) -> dict[str, Any]:
        text = self.text.say(lang)
        return {"who": self.who, "clause": self.clause or None, "text": text, "tone": self.tone, "after": self.after}


class RecordedDice(Dice):
    def __init__(self, source: Source, forced: bool = False, names: Collection[str] = ()) -> None:
        super().__init__(forced)
        self.rolls: list[Roll] = []
        self.answers: list[Answer] = []
        self.notes: list[Note] = []
        self._source, self._names = source, names
        self._shown = self._elapsed = self._work = 0
        self._subject = Subject()
        self._said: dict[object, Text] = {}
        self._told: dict[Text, tuple[Phrase, dict[str, object]]] = {}

    def total(self, who: str | None, why: Why, count: int, sides: int, modifiers: str = "") -> int:
        return self._roll(Want(who, why, count, sides, modifiers=modifiers)).result

    def d20(self, who: str | None, why: Why, edge: int = 0) -> int:
        return self._roll(Want(who, why, 2 if edge else 1, 20, (edge > 0) - (edge < 0))).result

    def pool(self, who: str | None, why: Why, pool: Pool) -> Successes:
        roll = self._roll(Want(who, why, pool.size, pools.SIDES, pool=pool))
        return Successes(roll.result, roll.botch)

    def choose(self, question: Question) -> Answer:
        why = Why(question.name.en, question.name.ru, question.key)
        want = Want(question.who, why, 0, 0, subject=self._subject, question=question)
        if answer := self._source.answer(want, self.chosen_for(question)):
            self.answers.append(answer)
            return answer
        self.tell(replace(PASSED_OVER, gm_only=question.secret), question.who, name=question.name)
        return Answer(question.who, question.key, NO)

    def tell(self, phrase: Phrase, who: str | None = None, /, **values: object) -> None:
        listed = (each for value in values.values() for each in (value if isinstance(value, tuple) else (value,)))
        named = (each for each in (*listed, self._subject.owner) if isinstance(each, str) and each in self._names)
        mentions = tuple(dict.fromkeys(named))
        if "{faces}" in phrase.en:
            values["faces"] = self._faces(self.rolls[self._shown :])
            self._shown = len(self.rolls)
        note = Note(
            who=who,
            text=self._worded(phrase, values),
            clause=phrase.clause,
            tone=phrase.tone,
            after=self._elapsed,
            mentions=mentions,
            gm_only=phrase.gm_only,
            day=self._subject.day,
            predicate=isinstance(phrase, Predicate),
            key=phrase.identity,
            offer=str(values.get("offer", "")),
        )
        self.notes.append(note)
        self._told[note.text] = phrase, values

    def values_of(self, note: Note) -> dict[str, object] | None:
        """What its phrase was filled with. None for a note that these dice were not told."""
        return self._told[note.text][1] if note.text in self._told else None

    def without_causes(self, note: Note) -> Text:
        """What the note would say if it gave no reasons."""
        if note.text not in self._told:
            return note.text
        phrase, values = self._told[note.text]
        return phrase.format(**values | dict.fromkeys(CAUSES, ""))

    def came_to_nothing(self) -> None:
        self.notes[-1] = replace(self.notes[-1], tone="routine")

    @contextmanager
    def about(self, subject: Subject) -> Iterator[None]:
        outer, self._subject = self._subject, subject
        try:
            yield
        finally:
            self._subject = outer

    def describing(
        self, *, patient: str | None = None, day: int = 0, label: Text | None = None
    ) -> AbstractContextManager[None]:
        return self.about(replace(self._subject, patient=patient, day=day, label=label))

    def work(self, units: int) -> None:
        self._work += units
        if self._work > MOST_WORK:
            raise TooMuchWork(TOO_MUCH_WORK)

    def passes(self, seconds: int) -> None:
        self._elapsed += seconds

    def _faces(self, rolls: list[Roll]) -> Text:
        key = tuple((r.count, r.sides, r.modifiers, r.faces, r.result, r.difficulty) for r in rolls)
        said = self._said.get(key)
        return said or self._said.setdefault(key, joined([Text(r.say("en"), r.say("ru")) for r in rolls], " "))

    def _worded(self, phrase: Phrase, values: dict[str, object]) -> Text:
        """A long wait says the same few things thousands of times."""
        key = (phrase, *values.items())
        try:
            said = self._said.get(key)
        except TypeError:  # a list is among the values
            return phrase.format(**values)
        return said or self._said.setdefault(key, phrase.format(**values))

    def _roll(self, want: Want) -> Roll:
        if len(self.rolls) >= MOST_ROLLS:
            raise TooMuchWork(TOO_MANY_ROLLS, most=MOST_ROLLS)
        self.rolls.append(self._source.roll(replace(want, subject=self._subject, day=-(-self._elapsed // DAY))))
        return self.rolls[-1]
