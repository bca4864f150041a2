"""One character's medical record: how they are now, and all that brought them there."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby, islice
from typing import NamedTuple

from feldsher.core.actions.importing import IMPORT
from feldsher.core.actions.notes import MakeNote
from feldsher.core.actions.turn_order import TURN_STARTS
from feldsher.core.cards import Card
from feldsher.core.parsing.line import split
from feldsher.dice.record import Note
from feldsher.files.paper import html, page
from feldsher.games import GAMES
from feldsher.play.campaign import MOST_SCANNED, Campaign
from feldsher.play.permissions import ONLOOKER, Viewer
from feldsher.play.records import GM_ONLY, Reader, Record, when
from feldsher.play.visibility import is_hidden
from feldsher.text import Lang, Text, as_text, joined

TITLE = Text("Medical record: {name}", "Медицинская карта: {name}")
NOW = Text("Condition", "Состояние")
HISTORY = Text("History", "История")
NO_HISTORY = Text("Nothing has happened yet.", "Пока ничего не происходило.")


class HistoryItem(NamedTuple):
    """An entry, with what it says of this character."""

    record: Record
    notes: list[Note]


class MedicalRecord(NamedTuple):
    card: Card
    about: Text
    # Oldest first.
    events: list[HistoryItem]

    @property
    def title(self) -> Text:
        return TITLE.format(name=self.card.name)

    @property
    def condition(self) -> list[Text]:
        return [joined([self.card.health, self.card.status]), *(f.text for f in self.card.facts), *self.card.sheet]


def medical_record(campaign: Campaign, name: str, viewer: Viewer) -> MedicalRecord:
    """It is made to be handed to a player, whoever asks for it. Only a hidden character's has the GM's secrets."""
    if viewer.gm and not is_hidden(campaign.world(), name):
        viewer = ONLOOKER
    card = next(each for each in campaign.world(viewer).overview().cards if each.name == name)
    about = joined([campaign.name, GAMES[campaign.system], card.about], " · ")
    if viewer.gm:
        about = joined([about, GM_ONLY], " · ")
    return MedicalRecord(card, about, list(_events(campaign, name, viewer))[::-1])


def as_page(record: MedicalRecord, lang: Lang) -> str:
    """To print. It leaves out routine rolls, and of the commands has only the notes."""

    def section(heading: str, lines: list[Text]) -> str:
        items = "".join(f"<li>{html(each, lang)}</li>" for each in lines)
        return f"<section>\n{heading}\n<ul>{items}</ul></section>"

    body = [section(f"<h2>{html(NOW, lang)}</h2>", record.condition)]
    for detail in (*record.card.details, *record.card.history):
        body.append(section(f"<h3>{html(detail.title, lang)}</h3>", [line.text for line in detail.lines]))
    body.append(f"<h2>{html(HISTORY, lang)}</h2>")
    told = [(event.record, lines) for event in record.events if (lines := _in_words(event))]
    for day, entries in groupby(told, lambda each: _day(each[0])):
        body.append(f"<h3>{day:{'%d.%m.%Y' if lang == 'ru' else '%Y-%m-%d'}}</h3>\n<table>")
        for entry, lines in entries:
            words = "\n".join(html(line, lang) for line in lines).replace("\n", "<br>")
            body.append(f'<tr><td><small>{entry.number}</small></td><td class="words">{words}</td></tr>')
        body.append("</table>")
    return page(record.title, record.about, body if told else [*body, f"<p>{html(NO_HISTORY, lang)}</p>"], lang)


def as_markdown(record: MedicalRecord, lang: Lang) -> str:
    def said(words: Text) -> str:
        return _escaped(words.say(lang))

    lines = [f"# {said(record.title)}", "", said(record.about), "", f"## {said(NOW)}", ""]
    lines += [f"- {said(each)}" for each in record.condition]
    for detail in (*record.card.details, *record.card.history):
        lines += ["", f"### {said(detail.title)}", "", *(f"- {said(line.text)}" for line in detail.lines)]
    lines += ["", f"## {said(HISTORY)}"]
    for day, events in groupby(record.events, lambda each: _day(each.record)):
        lines += ["", f"### {day}", ""]
        for entry, notes in events:
            lines.append(f"- **{entry.number}. {said(entry.line)}**")
            lines += ["  - " + "  \n    ".join(map(_escaped, _timed(note).say(lang).splitlines())) for note in notes]
    return "\n".join(lines if record.events else [*lines, "", said(NO_HISTORY)]) + "\n"


def _events(campaign: Campaign, name: str, viewer: Viewer) -> Iterator[HistoryItem]:
    """The actions still in force that tell of them, newest first, but for imports and the mere start of a turn."""
    for before in range(campaign.last() + 1, 1, -MOST_SCANNED):
        # A page at a time, since play waits for a read.
        with campaign.reading() as repository:
            rows = islice(repository.rows(before), MOST_SCANNED)
            found = list(Reader(repository, viewer).about(name, rows))
        for record, called in found:
            if record.kind != "action" or record.struck or record.verb == IMPORT.name.en:
                continue
            notes = [note for note in record.account() if note.who in called and not note.tells(TURN_STARTS)]
            if notes or record.verb == MakeNote.verb.name.en:
                yield HistoryItem(record, notes)


def _day(record: Record) -> date:
    """By this computer's clock. The log has UTC."""
    return datetime.fromisoformat(record.at).astimezone().date()


def _in_words(event: HistoryItem) -> list[Text]:
    if event.record.verb == MakeNote.verb.name.en:
        return [as_text(" ".join(split(event.record.line.en)[1:]))]
    return [_timed(note) for note in event.notes if note.tone != "routine"]


def _timed(note: Note) -> Text:
    return joined(filter(None, [when(note), note.text]), " · ")


def _escaped(words: str) -> str:
    """A name stays text, whatever Markdown or HTML would make of it."""
    words = re.sub(r"[\\`*_\[\]<>&|~#$]", r"\\\g<0>", words)
    return re.sub(r"^([0-9]*)([-+.)=])", r"\1\\\2", words)
