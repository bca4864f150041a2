"""What the log keeps. Entries are only appended: an undo or an amendment is an entry too."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from feldsher.dice.choices import Answer
from feldsher.dice.record import Note
from feldsher.dice.rolls import Roll
from feldsher.migrations import UNMARKED
from feldsher.storage.changes import Change
from feldsher.text import Text

EntryKind = Literal["action", "undo", "redo", "amend", "strike"]


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One playing of an action, or what an undo or an amendment came to."""

    line: Text
    # The action, by its verb and fields, to be played again if an earlier entry is amended.
    verb: str | None = None
    fields: dict[str, Any] = {}
    # The shape that `fields` have.
    format: int = UNMARKED
    forced: bool = False
    rolls: tuple[Roll, ...] = ()
    answers: tuple[Answer, ...] = ()
    notes: tuple[Note, ...] = ()
    changes: tuple[Change, ...] = ()
    # The audience: every name involved, those of them hidden at the time, and whether the GM kept it secret anyway.
    involves: tuple[str, ...] = ()
    concealed: tuple[str, ...] = ()
    secret: bool = False
    # Who each name involved stood for, by `Party.identities`.
    identities: dict[str, str] = {}
    # How the typed line was read, where that may surprise.
    remarks: tuple[Text, ...] = ()


class Revision(Struct, frozen=True):
    """What an amendment did to an earlier entry."""

    number: int
    # The entry that held its version until then.
    was: int
    # None strikes it out.
    step: Step | None


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    kind: EntryKind
    at: str
    author: str
    # The character of the player who made it; None for the GM.
    seat: str | None = None
    by_player: bool = False
    step: Step
    # The entry undone, redone, amended or struck.
    target: int | None = None
    revisions: tuple[Revision, ...] = ()
    # After this entry: the entry that `undo` would take back, and the undo that `redo` would.
    undoable: int | None = None
    redoable: int | None = None

    def acts_on(self, entry_at: Callable[[int], "Entry"]) -> "Entry":
        """The entry whose changes and revisions it makes or takes back. An undo or a redo has none of its own."""
        return entry_at(self.target) if self.target and self.kind in ("undo", "redo") else self

    def versions(self, entry_at: Callable[[int], "Entry"]) -> dict[int, int | None]:
        """The earlier entries that it touches, each with the one that then holds its version in force, if any does."""
        done = self.acts_on(entry_at)
        if self.kind == "undo":
            return {done.number: None} | {each.number: each.was or None for each in done.revisions}
        revised = {each.number: done.number if each.step else None for each in done.revisions}
        return revised if done is self else {done.number: done.number} | revised
