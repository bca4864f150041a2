"""What came of an entry, as a line for each character. It is made from the notes that the viewer may read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from feldsher.core.grouping import short_order
from feldsher.core.telling import FOR_THE_TITLE
from feldsher.dice.record import Brief, Note
from feldsher.text import Text, Tone, joined
from feldsher.text.names import numbered

TIMES = Text("{text} ×{count}", "{text} ×{count}")
_LED = Text("{lead}: {text}", "{lead}: {text}")


class Part(Struct, frozen=True):
    text: Text
    tone: Tone


class Result(Struct, frozen=True):
    # What to show for `names`. None for what concerns nobody.
    who: str | None
    names: tuple[str, ...]
    parts: tuple[Part, ...]


class _Said(Struct, frozen=True):
    brief: Brief
    tone: Tone
    # The words whose place it took.
    replaced: Text | None

    def part(self, topics: Collection[str]) -> Part:
        """`topics` are those of the whole line."""
        text = self.brief.text
        if self.replaced and self.brief.keeps_beside in topics:
            text = _LED.format(lead=self.replaced, text=text)
        return Part(text, self.brief.tone or ("plain" if self.tone == "routine" else self.tone))


class _Line:
    def __init__(self) -> None:
        # One that was replaced is None.
        self._said: list[_Said | None] = []
        self._places: dict[str, int] = {}

    def add(self, brief: Brief, tone: Tone) -> None:
        if brief.unless in self._places:
            return
        replaced = None
        if (place := self._places.pop(brief.replaces, None)) is not None:
            replaced, self._said[place] = self._said[place], None
        if brief.topic:
            self._places[brief.topic] = len(self._said)
        # One with no words is there only for its topic.
        self._said.append(_Said(brief, tone, replaced.brief.text if replaced else None) if brief.text.en else None)

    def parts(self) -> tuple[Part, ...]:
        """What happened several times stands where it last did, so that the line ends as the character does."""
        amounts: dict[Part, list[int]] = {}
        topics = {said.brief.topic for said in self._said if said and said.brief.topic}
        for said in filter(None, reversed(self._said)):
            amounts.setdefault(said.part(topics), []).append(said.brief.amount)
        return tuple(Part(_in_all(part.text, each), part.tone) for part, each in reversed(amounts.items()))


def _in_all(text: Text, amounts: list[int]) -> Text:
    if any(amounts):
        return joined([text, str(sum(amounts))], "")
    return TIMES.format(text=text, count=len(amounts)) if amounts[1:] else text


def results_of(notes: Iterable[Note], titled: bool) -> list[Result]:
    """`titled` is false if the viewer is not told what the action was."""
    lines: defaultdict[str | None, _Line] = defaultdict(_Line)
    for note in notes:
        for who, brief in _briefs(note, titled):
            lines[who].add(brief, note.tone)
    alike: dict[tuple[object, tuple[Part, ...]], list[str]] = {}
    for who, line in lines.items():
        stem, number = numbered(who or "") or (who, None)
        alike.setdefault(((stem, number is None), line.parts()), []).extend([who] if who else [])
    return [
        Result(", ".join(short_order(names)) or None, tuple(names), parts)
        for (_, parts), names in alike.items()
        if parts
    ]


def _briefs(note: Note, titled: bool) -> Iterator[tuple[str | None, Brief]]:
    """Each with the character in whose line it stands."""
    if note.briefs is None:
        whole = note.tone != "routine"
    else:
        whole = not titled and [brief.topic for brief in note.briefs] == [FOR_THE_TITLE]
    if whole:
        yield note.who, Brief(note.text)
    for brief in note.briefs or ():
        if brief.topic != FOR_THE_TITLE:
            yield note.mentions[0] if brief.aimed and note.mentions else note.who, brief
