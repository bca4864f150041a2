"""Types and checks for the values in a house-rules file."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import covers, read_ranges
from feldsher.text import Refusal, Text
from feldsher.text.spelling import printable

Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Modifier = Annotated[int, Meta(ge=-50, le=50)]

AT = Text("{where}: {refusal}", "{where}: {refusal}")
GAP = Text("{where}: no row for {results}.", "{where}: нет строки для {results}.")
OVERLAP = Text("{where}: more than one row for {results}.", "{where}: сразу несколько строк для {results}.")
BELOW_ZERO = Text("{where}: these dice can come to less than 0.", "{where}: на этих костях может выпасть меньше нуля.")


def wording(words: Text | str) -> Text:
    """A table may write its own text in one language, and it is then shown in both."""
    en, ru = (words.en, words.ru) if isinstance(words, Text) else (words, words)
    return Text(printable(en), printable(ru))


def dice_faults(where: str, written: str) -> Iterator[Refusal]:
    try:
        if read_formula(written).least < 0:
            yield Refusal(BELOW_ZERO, where=where)
    except Refusal as refusal:
        yield Refusal(AT, where=where, refusal=refusal)


def range_faults(where: str, rolls: Sequence[str | int]) -> Iterator[Refusal]:
    for roll in rolls:
        try:
            read_ranges(roll)
        except Refusal as refusal:
            yield Refusal(AT, where=where, refusal=refusal)


def table_faults(where: str, rolls: Sequence[str | int], results: range) -> list[Refusal]:
    """Each result must have exactly one row."""
    if faults := list(range_faults(where, rolls)):
        return faults
    # Coverage changes only where a range begins or ends.
    edges = {edge for roll in rolls for each in read_ranges(roll) for edge in (each.start, each.stop)}
    starts = sorted({results.start, *(edge for edge in edges if edge in results)})
    gaps: list[str] = []
    overlaps: list[str] = []
    for start, stop in zip(starts, [*starts[1:], results.stop], strict=True):
        rows = sum(covers(roll, start) for roll in rolls)
        if rows != 1:
            written = str(start) if stop == start + 1 else f"{start}+" if stop > 10**6 else f"{start}–{stop - 1}"
            (overlaps if rows else gaps).append(written)
    return [
        Refusal(words, where=where, results=found[:10]) for words, found in ((GAP, gaps), (OVERLAP, overlaps)) if found
    ]
