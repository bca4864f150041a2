"""Changing one row of a table that must cover every result exactly once."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from feldsher.dice.ranges import ENDLESS, covers, read_ranges, write_ranges
from feldsher.text import Refusal, Text

Row = dict[str, Any]

LAST_ROW = Text("A table needs at least one row.", "В таблице должна остаться хотя бы одна строка.")


def with_row(rows: Sequence[Row], old: int | None, new: Row | None) -> list[Row]:
    """The rows with `new` in place of the one at `old`. Either may be None.

    The new row takes its results from whichever rows had them, and one that is left with none goes. Results that are
    given up go to the next row that has higher ones, or else to the highest.
    """
    others = [row for place, row in enumerate(rows) if place != old]
    every = others if new is None else [new, *others]
    if not every:
        raise Refusal(LAST_ROW)
    bounds = (edge for row in every for each in read_ranges(row["roll"]) for edge in (each.start, each.stop))
    spans = [range(*pair) for pair in pairwise(sorted({1, ENDLESS, *(max(edge, 1) for edge in bounds)}))]
    owners = [next((row for row in every if covers(row["roll"], span.start)), None) for span in spans]
    heirs = [None if row is new and others else row for row in owners]
    held: dict[int, list[range]] = {}
    filled = (id(row or next(filter(None, [*heirs[at:], *reversed(heirs), *every]))) for at, row in enumerate(owners))
    for owner, run in groupby(zip(filled, spans, strict=True), key=lambda each: each[0]):
        joined = [span for _, span in run]
        held.setdefault(owner, []).append(range(joined[0].start, joined[-1].stop))
    by_id = {id(row): row for row in every}
    return [_on(by_id[owner], ranges) for owner, ranges in held.items()]


def _on(row: Row, ranges: list[range]) -> Row:
    """As it was written, if its results are the same."""
    had = [range(max(each.start, 1), each.stop) for each in read_ranges(row["roll"])]
    return row if had == ranges else {**row, "roll": write_ranges(ranges)}
