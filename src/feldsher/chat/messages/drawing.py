"""Entries and cards as lines that suit a phone's narrow screen."""

from collections.abc import Iterable, Iterator, Sequence

from feldsher.chat.messages.markup import Line, Piece, separated
from feldsher.core.cards import Card, Detail, Meter, Prompt
from feldsher.core.grouping import told_once
from feldsher.dice.record import Note
from feldsher.play.records import IN_PART, Record, when
from feldsher.text import Text, joined

BAR = 8

CLOSED = Text("not shown to the table", "столу не видно")
AMENDED = Text("amended by #{number}", "исправлено записью #{number}")
FIRST_PLAYED = Text("As first played: ", "Как было сначала: ")


def title(record: Record) -> Line:
    marks: list[Text | str] = [record.signature]
    if not record.public:
        marks.append(IN_PART if record.in_part else CLOSED)
    if record.amended_by:
        marks.append(AMENDED.format(number=record.amended_by))
    line = joined([f"#{record.number}", record.line], " ")
    return [(line, "struck" if record.struck else "bold"), " · ", (joined(marks), "italic")]


def notes(written: Iterable[Note], clauses: bool = False) -> Iterator[Line]:
    """A run of notes about one character names them once."""
    last = None
    for note in told_once(written):
        time, line = when(note), list[Piece | Text | str]()
        if note.who and (note.who, time) == last:
            line += ["› "]
        elif note.who:
            line += [joined([time, note.lead], " · ") if time else note.lead]
        yield [*line, note.text, f" [{note.clause}]" if clauses and note.clause else ""]
        last = note.who, time


def in_full(record: Record) -> Iterator[Line]:
    yield title(record)
    yield from notes(record.notes, clauses=True)
    if record.original:
        yield [FIRST_PLAYED, (record.original.line, "struck")]
        yield from notes(record.original.notes, clauses=True)


def standing(card: Card, turn: str | None = None, defence: bool = False) -> Line:
    gauge = _bar(card.meter) if card.meter else "[" + "".join(box.sign or "·" for box in card.boxes) + "]"
    facts = [card.health, *(fact.text for fact in (*card.marks, *card.facts)), *(card.defence if defence else ())]
    drawn: Line = [(gauge, "code"), " "] if card.meter or card.boxes else []
    return ["» " if card.name == turn else "", (card.name, "bold"), " ", *drawn, *separated(facts)]


def sheet(card: Card, turn: str | None) -> Iterator[Line]:
    yield standing(card, turn)
    yield [(card.about, "italic")]
    yield from ([line] for line in card.sheet)
    for detail in (*card.details, *card.history):
        yield []
        yield [(detail.title, "bold")]
        yield from ([line.text] for line in detail.lines)


def thing(detail: Detail) -> Line:
    return [(detail.title, "bold"), " ", *separated(line.text for line in detail.lines)]


def due(prompt: Prompt) -> Line:
    return ["❗ ", prompt.who, ": ", prompt.text]


def figures(lines: Sequence[str]) -> list[Line]:
    """A report of odds, whose first line is its title."""
    return [[(line, "plain" if place else "bold")] for place, line in enumerate(lines)]


def _bar(meter: Meter) -> str:
    full = meter.cells(BAR)
    return "█" * full + "░" * (BAR - full)
