"""What came of an entry, as a line for each character."""

from collections.abc import Iterable

from msgspec import Struct

from feldsher.dice.record import Note
from feldsher.text import Text, Tone


class Part(Struct, frozen=True):
    text: Text
    tone: Tone


class Result(Struct, frozen=True):
    # What to show for `names`. None for what concerns nobody.
    who: str | None
    names: tuple[str, ...]
    parts: tuple[Part, ...]


def results_of(notes: Iterable[Note]) -> list[Result]:
    lines: dict[str | None, list[Part]] = {}
    for note in notes:
        if note.tone != "routine":
            lines.setdefault(note.who, []).append(Part(note.text, note.tone))
    return [Result(who, (who,) if who else (), tuple(parts)) for who, parts in lines.items()]
