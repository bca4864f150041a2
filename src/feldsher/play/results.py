"""What came of an entry, as a line for each character. It is made from the notes that the viewer may read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from feldsher.core.grouping import short_order
from feldsher.core.telling import FOR_THE_TITLE
from feldsher.dice.record import Brief, Note
from feldsher.text import Text, Tone
from feldsher.text.names import numbered

TIMES = Text("{text} ×{count}", "{text} ×{count}")


class Part(Struct, frozen=True):
    text: Text
    tone: Tone


class Result(Struct, frozen=True):
    # What to show for `names`. None for what concerns nobody.
    who: str | None
    names: tuple[str, ...]
    parts: tuple[Part, ...]


class _Line:
    def __init__(self) -> None:
        self._parts: list[Part | None] = []
        self._places: dict[str, int] = {}

    def add(self, brief: Brief, tone: Tone) -> None:
        if brief.replaces in self._places:
            self._parts[self._places.pop(brief.replaces)] = None
        if brief.topic:
            self._places[brief.topic] = len(self._parts)
        self._parts.append(Part(brief.text, brief.tone or ("plain" if tone == "routine" else tone)))

    def parts(self) -> tuple[Part, ...]:
        """What happened several times stands where it last did, so that the line ends as the character does."""
        counts = Counter(part for part in reversed(self._parts) if part)
        return tuple(
            Part(TIMES.format(text=part.text, count=count), part.tone) if count > 1 else part
            for part, count in reversed(counts.items())
        )


def results_of(notes: Iterable[Note]) -> list[Result]:
    lines: dict[str | None, _Line] = {}
    for note in notes:
        for who, brief in _briefs(note):
            (lines.get(who) or lines.setdefault(who, _Line())).add(brief, note.tone)
    alike: dict[tuple[object, tuple[Part, ...]], list[str]] = {}
    for who, line in lines.items():
        stem, number = numbered(who or "") or (who, None)
        alike.setdefault(((stem, number is None), line.parts()), []).extend([who] if who else [])
    return [Result(", ".join(short_order(names)) or None, tuple(names), parts) for (_, parts), names in alike.items()]


def _briefs(note: Note) -> Iterator[tuple[str | None, Brief]]:
    """Each with the character in whose line it stands."""
    if note.briefs is None and note.tone != "routine":
        yield note.who, Brief(note.text)
    for brief in note.briefs or ():
        if brief.topic != FOR_THE_TITLE:
            yield note.mentions[0] if brief.aimed and note.mentions else note.who, brief
