"""The ranges of a table's rows, as people write them: 5-7, 17+, ≤1, 8-9, 16-19."""

import re
from collections.abc import Iterable
from functools import lru_cache

from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt

ENDLESS = 10**9
LONGEST = 200

_N = r"([0-9]{1,6})"
_MORE = "(?:or|and) (?:more|higher|above|up|over)|(?:и|или) (?:выше|больше|более)"
_LESS = "(?:or|and) (?:less|lower|below|under|fewer)|(?:и|или) (?:ниже|меньше|менее)"
_DASH = r"--|[-‐‑‒–—−~…]|\.\.\.?"
# Compiled when first used, since most commands need none of them.
_BETWEEN = rf"(?:(?:from|от) )?{_N}(?: ?(?:{_DASH}|to|до) ?{_N})?"
_FROM = rf"(?:≥|⩾|>=|from|от) ?{_N}|{_N}(?: ?(?:{_DASH}) ?[0-9]{{1,6}})? ?(?:\+|{_MORE})"
_UP_TO = rf"(?:≤|⩽|<=|up to|до) ?{_N}|{_N} ?(?:{_LESS})"
_PAST = rf"([<>]) ?{_N}"
_AND = r" ?[,;] ?| (?:or|and|или|и) (?=[0-9])"

NOT_A_RANGE = Text(
    "“{typed}” is not a range. Write it like 4, 5-7, 17+ or 8-9, 16-19.",
    "«{typed}» — не диапазон. Пишите так: 4, 5-7, 17+ или 8-9, 16-19.",
)


@lru_cache(maxsize=4096)
def read_ranges(typed: str | int) -> tuple[range, ...]:
    written = str(typed)
    ranges = tuple(_range(part) for part in re.split(_AND, fold(written))) if len(written) <= LONGEST else ()
    if not ranges or not all(ranges):
        raise Refusal(NOT_A_RANGE, typed=excerpt(written))
    return ranges


def _range(part: str) -> range:
    """Empty if this is no range, or one that runs backwards."""
    if found := re.fullmatch(_FROM, part):
        return range(int(found[1] or found[2]), ENDLESS)
    if found := re.fullmatch(_BETWEEN, part):
        return range(_face(found[1]), _face(found[2] or found[1]) + 1)
    if found := re.fullmatch(_UP_TO, part):
        return range(-ENDLESS, int(found[1] or found[2]) + 1)
    if found := re.fullmatch(_PAST, part):
        return range(-ENDLESS, int(found[2])) if found[1] == "<" else range(int(found[2]) + 1, ENDLESS)
    return range(0)


def _face(digits: str) -> int:
    """Percentile tables end in 00."""
    return 100 if digits == "00" else int(digits)


def write_ranges(ranges: Iterable[range], dash: str = "-") -> str:
    def written(each: range) -> str:
        if each.stop >= ENDLESS:
            return f"{max(each.start, 0)}+"
        if each.start <= -ENDLESS:
            return f"≤{each[-1]}" if each.stop > 0 else "<0"
        return str(each.start) if len(each) == 1 else f"{each.start}{dash}{each[-1]}"

    return ", ".join(map(written, ranges))


def covers(ranges: str | int, result: int) -> bool:
    return any(result in each for each in read_ranges(ranges))
