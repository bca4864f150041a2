"""An entry as one viewer reads it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.party import NOBODY
from feldsher.core.world import World
from feldsher.dice.record import Note
from feldsher.dice.rolls import Roll
from feldsher.migrations.characters import Identities
from feldsher.migrations.entries import keyed
from feldsher.play import titles
from feldsher.play.log.history import apparent_kind, in_the_end
from feldsher.play.permissions import GM, Viewer
from feldsher.play.results import Result, results_of
from feldsher.play.visibility import UNSEEN, PlayersLog, seen_by
from feldsher.storage.entries import Entry, EntryKind, Step
from feldsher.storage.repository import Repository, Row
from feldsher.text import Lang, Refusal, Text
from feldsher.text.durations import DAY, Span

# An account of passing time that is longer than this leaves out its routine.
LONG_ACCOUNT = 12
# Past this, it also says each thing only the first time that it happens.
VERY_LONG_ACCOUNT = 200

ON_DAY = Text("day {day}", "день {day}")
IN_CARE = Text("day {day} in care", "{day}-й день лечения")
AFTER = Text("+{span}", "+{span}")
THE_GM = Text("GM", "мастер")
GM_ONLY = Text("GM only", "только мастеру")
IN_PART = Text("players see part", "игрокам видна часть")
LEFT_OUT = Text(
    "{count:routine line is|routine lines are} left out. Entry {number} in full has every roll.",
    "Рядовые броски опущены ({count:строка|строки|строк}); они есть в полной записи {number}.",
)


class Record(Struct, frozen=True, kw_only=True):
    number: int
    kind: EntryKind
    at: str
    author: str
    line: Text
    # What was done, in a sentence.
    title: Text
    # Of an action whose line the viewer may read: its first English name.
    verb: str | None = None
    notes: tuple[Note, ...]
    # How many of the first notes are remarks on how its line was typed.
    remarks: int = 0
    rolls: tuple[Roll, ...]
    involves: tuple[str, ...]
    forced: bool
    # True if anyone may read this very record. If not, `in_part` tells whether players have a shorter one.
    public: bool
    in_part: bool = False
    struck: bool = False
    target: int | None = None
    # The amendment whose version this is, and the version first played.
    amended_by: int | None = None
    original: "Record | None" = None
    # True if this is the answer to a request that had already been made.
    repeated: bool = False

    @property
    def signature(self) -> Text | str:
        return THE_GM if self.author == GM.name else self.author

    @property
    def audience(self) -> Text | None:
        """How to mark a record that is not for everyone."""
        return None if self.public else IN_PART if self.in_part else GM_ONLY

    def for_players_pages(self) -> "Record":
        """How the GM typed a line is no use to them. In a chat, the GM reads the same message as they do."""
        return replace(self, notes=self.notes[self.remarks :], remarks=0) if self.author == GM.name else self

    def account(self) -> tuple[Note, ...]:
        """The notes worth reading at the table."""
        if len(self.notes) <= LONG_ACCOUNT or not any(note.after for note in self.notes):
            return self.notes
        kept = tuple(note for note in self.notes if note.tone != "routine")
        if len(kept) > VERY_LONG_ACCOUNT:
            firsts: dict[object, Note] = {}
            for note in kept:
                firsts.setdefault((note.who, note.text), note)
            kept = tuple(firsts.values())
        if len(kept) == len(self.notes):
            return self.notes
        left_out = LEFT_OUT.format(count=len(self.notes) - len(kept), number=self.number)
        return (*kept, Note(None, left_out, tone="routine"))

    def results(self) -> list[Result]:
        """Of an undo or an amendment, they are what it changed in the end."""
        if self.kind == "action":
            return results_of(self.notes, titled=self.verb is not None)
        return results_of(in_the_end(self.notes), titled=True)

    def describe(self, lang: Lang) -> dict[str, Any]:
        return {
            "entry": self.number,
            "kind": self.kind,
            "at": self.at,
            "author": self.author,
            "audience": "everyone" if self.public else "gm",
            "in_part": self.in_part,
            "command": self.line.en,
            "forced": self.forced,
            "struck": self.struck,
            "target": self.target,
            "rolls": [roll.describe() for roll in self.rolls],
            "notes": [note.describe(lang) for note in self.notes],
            "amended_by": self.amended_by,
            "original": self.original and self.original.describe(lang),
        }


def when(note: Note) -> Text | None:
    """When, within its action, something happened to someone. A patient's days count from their admission."""
    if note.day:
        return IN_CARE.format(day=note.day)
    if not note.after or note.who is None:
        return None
    return ON_DAY.format(day=-(-note.after // DAY)) if note.after >= DAY else AFTER.format(span=Span(note.after))


class Reader:
    """The log for one viewer, as the campaign now is."""

    def __init__(self, repository: Repository, viewer: Viewer) -> None:
        self._repository, self._viewer = repository, viewer

    @cached_property
    def _players(self) -> PlayersLog:
        return PlayersLog(self._repository)

    @cached_property
    def _world(self) -> World:
        return seen_by(self._repository.world(), self._viewer)

    def read(self, entry: Entry, version: int | None) -> Record | None:
        """The entry in its version in force. None if it is not for this viewer."""
        first = self._record(entry, entry.step, self._players.entry(entry))
        if version is None or version == entry.number:
            return first and replace(first, struck=version is None)
        step = self._repository.step_in_force(entry, version)
        now = self._record(entry, step, self._players.action(entry, step))
        if now is None or (now == first and not self._viewer.gm):
            return now  # a change that players cannot see must not show as one
        return replace(now, amended_by=version, original=first and replace(first, struck=True))

    def about(self, name: str, rows: Iterable[Row]) -> Iterator[tuple[Record, list[str]]]:
        """The entries in which the viewer sees whoever has this name now, each with the names that they have in it."""
        repository, world = self._repository, self._repository.world()
        if name not in seen_by(world, self._viewer).state.names():
            raise Refusal(NOBODY, name=name)
        wanted = world.state.identities()[name]
        identities = Identities(world.state, repository.actions(), repository.last)
        for entry, version in rows:
            step = repository.step_in_force(entry, version) if version else entry.step
            names = [name for name, each in identities.of(step, entry.number, step.involves).items() if each == wanted]
            record = self.read(entry, version) if names else None
            if record and not set(names).isdisjoint(record.involves):
                yield record, names

    def played(self, entry: Entry) -> Record:
        """The entry as it was first made, for whoever made it."""
        shown = self._players.entry(entry)
        record = self._record(entry, entry.step, shown if self._viewer.gm else shown or UNSEEN)
        assert record
        return record

    def _record(self, entry: Entry, whole: Step, shown: Step | None) -> Record | None:
        """`shown` is what players see of `whole`."""
        if (step := whole if self._viewer.gm else shown) is None:
            return None
        return Record(
            number=entry.number,
            kind=apparent_kind(entry),
            at=entry.at,
            author=entry.author,
            line=step.line,
            title=self._title(entry, step),
            verb=step.verb,
            notes=(*(Note(None, remark, tone="due") for remark in step.remarks), *map(keyed, step.notes)),
            remarks=len(step.remarks),
            rolls=step.rolls,
            involves=step.involves,
            forced=step.forced,
            public=step is shown,
            in_part=shown is not None and step is not shown,
            target=entry.target,
        )

    def _title(self, entry: Entry, step: Step | None) -> Text:
        """`step` is the entry as this viewer sees it."""
        if step is None or step is UNSEEN:
            return titles.SOMETHING
        if entry.kind == "action":
            return titles.of_step(self._world, step)
        kind, target = apparent_kind(entry), self._repository.entry(entry.target or 0)
        if kind in ("undo", "redo") and target.kind != "action":
            return titles.of_reversed_correction(kind, self._corrected(target))
        return titles.of_correction(kind, self._corrected(entry))

    def _corrected(self, entry: Entry) -> Text:
        """The title of the action that it takes back, puts back or changes."""
        action = self._repository.entry(entry.target or 0)
        version: Step | None = action.step
        if apparent_kind(entry) in ("amend", "strike") and entry.revisions:
            revision = entry.revisions[0]
            version = revision.step or self._repository.step_in_force(action, revision.was)
        return self._title(action, version if self._viewer.gm or not version else self._players.action(action, version))
