"""Giving the notes of an action their short forms, which are stored with them as their words are."""

from collections.abc import Iterator

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.telling import IN_THE_TITLE, ShortForm, Telling, filled
from feldsher.dice.record import Brief, Note, RecordedDice
from feldsher.text import Text


def with_briefs(dice: RecordedDice, telling: Telling, action: type[Action]) -> Iterator[Note]:
    opening, forms = telling.openings.get(action), {**telling.short_forms, **telling.within.get(action, {})}
    # A long wait says the same few things thousands of times.
    made: dict[tuple[str, Text], tuple[Brief, ...] | None] = {}
    for note in dice.notes:
        if note.key == opening:
            opening = None
            yield replace(note, briefs=(IN_THE_TITLE,))
        elif note.key in forms:
            if (alike := (note.key, note.text)) not in made:
                made[alike] = _briefs(dice, forms[note.key], note)
            yield replace(note, briefs=made[alike])
        else:
            yield note


def _briefs(dice: RecordedDice, form: ShortForm, note: Note) -> tuple[Brief, ...] | None:
    if (values := dice.values_of(note)) is None:
        return None
    briefs = tuple(form(values) if callable(form) else (filled(each, values) for each in form))
    # A routine note is left out as it is, and then costs nothing more to store.
    return None if note.tone == "routine" and not briefs else briefs
