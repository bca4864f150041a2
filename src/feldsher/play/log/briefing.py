"""Giving the notes of an action their short forms, which are stored with them as their words are."""

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.telling import Telling, filled
from feldsher.dice.record import Brief, Note, RecordedDice
from feldsher.text import Text


def with_briefs(dice: RecordedDice, telling: Telling, action: type[Action]) -> list[Note]:
    opening, notes = telling.openings.get(action), []
    # A long wait says the same few things thousands of times.
    made: dict[tuple[str, Text], tuple[Brief, ...] | None] = {}
    for note in dice.notes:
        if note.key == opening:
            opening, briefs = None, tuple[Brief, ...]()
            notes.append(replace(note, briefs=briefs))
        elif note.key in telling.short_forms:
            if (note.key, note.text) not in made:
                made[note.key, note.text] = _briefs(dice, telling, note)
            notes.append(replace(note, briefs=made[note.key, note.text]))
        else:
            notes.append(note)
    return notes


def _briefs(dice: RecordedDice, telling: Telling, note: Note) -> tuple[Brief, ...] | None:
    form, values = telling.short_forms[note.key], dice.values_of(note)
    if values is None:
        return None
    given = form(values) if callable(form) else (filled(each, values) for each in form)
    briefs = None if given is None else tuple(given)
    # A routine note is left out as it is, and costs nothing more to store.
    return None if note.tone == "routine" and not briefs else briefs
