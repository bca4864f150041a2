"""Entries of the log, as a page draws them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from feldsher.core.cards import Aloud
from feldsher.dice.record import Note
from feldsher.play.records import Record, when
from feldsher.play.results import Result
from feldsher.play.titles import bounded
from feldsher.storage.entries import EntryKind
from feldsher.text import Lang, Tone
from feldsher.web.views.wording import said, view_of


class NoteView(Struct, kw_only=True):
    who: str | None
    # What goes between the name and the text.
    joint: str
    clause: str | None
    # True if a rule said it. Any other note may quote a typed line.
    by_rule: bool
    text: str
    tone: Tone
    # Seconds of game time since its action began, and the same in words where that matters.
    after: int
    when: str | None


class AloudView(Struct, kw_only=True):
    """A card to read aloud, with the rolls that led to it."""

    who: str | None
    title: str
    lines: list[str]
    rolls: list[NoteView]


class PartView(Struct, kw_only=True):
    text: str
    tone: Tone


class ResultView(Struct, kw_only=True):
    """What came of an entry for one character, or for several of a group who fared alike."""

    # What to show for `names`. Null for what concerns nobody.
    who: str | None
    names: list[str]
    parts: list[PartView]


class EntryView(Struct, kw_only=True):
    entry: int
    kind: EntryKind
    author: str
    line: str
    # What was done, in a sentence.
    title: str
    results: list[ResultView]
    public: bool
    # True if it is not public, and players have a shorter version.
    in_part: bool
    struck: bool
    amended_by: int | None
    # The line as first played, if it was amended.
    was: str | None
    notes: list[NoteView]
    # True if routine notes are left out. The last note then says so.
    abridged: bool
    aloud: list[AloudView]


def entry_view(record: Record, aloud: Aloud, lang: Lang, in_full: bool = False) -> EntryView:
    notes = record.notes if in_full else record.account()
    title, results = bounded(whole := record.title.say(lang)), [_result_view(each, lang) for each in record.results()]
    if title != whole:  # a long note, say
        results.insert(0, ResultView(who=None, names=[], parts=[PartView(text=whole, tone="plain")]))
    return view_of(
        EntryView,
        record,
        lang,
        entry=record.number,
        title=title,
        results=results,
        was=record.original.line.say(lang) if record.original else None,
        notes=[note_view(note, lang) for note in notes],
        abridged=notes is not record.notes,
        aloud=list(_readings(record.notes, aloud, lang)) if record.kind in ("action", "amend") else [],
    )


def note_view(note: Note, lang: Lang) -> NoteView:
    joint, time = note.joint(lang), said(when(note), lang)
    return view_of(NoteView, note, lang, joint=joint, clause=note.clause or None, by_rule=bool(note.key), when=time)


def _result_view(result: Result, lang: Lang) -> ResultView:
    return view_of(ResultView, result, lang, parts=[view_of(PartView, part, lang) for part in result.parts])


def _readings(notes: Sequence[Note], aloud: Aloud, lang: Lang) -> Iterator[AloudView]:
    rolls: list[Note] = []
    read = False
    for note in notes:
        if note.tells(*aloud.rolls):
            rolls, read = [*(() if read else rolls), note], False
        elif note.tells(*aloud.cards) and rolls and rolls[-1].who == note.who:
            read = True
            title, *lines = note.text.say(lang).split("\n")
            yield AloudView(who=note.who, title=title, lines=lines, rolls=[note_view(each, lang) for each in rolls])
