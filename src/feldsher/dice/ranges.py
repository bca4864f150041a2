"""The ranges of a table's rows, as people write them: 5-7, 17+, ≤1, 8-9, 16-19."""

import re
from functools import lru_cache

from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt

ENDLESS = 10**9

_NUMBER = r"([0-9]{1,6})"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:[-‐‑‒–—−]|\.\.|to) ?{_NUMBER})?")
_FROM = re.compile(rf"(?:≥|>=) ?{_NUMBER}|{_NUMBER} ?(?:\+|or (?:more|higher)|(?:и|или) (?:выше|больше|более))")
_UP_TO = re.compile(rf"(?:≤|<=) ?{_NUMBER}|{_NUMBER} ?(?:or (?:less|lower)|(?:и|или) (?:ниже|меньше|менее))")

NOT_A_RANGE = Text(
    "“{typed}” is not a range. Write it like 4, 5-7, 17+ or 8-9, 16-19.",
    "«{typed}» — не диапазон. Пишите так: 4, 5-7, 17+ или 8-9, 16-19.",
)


@lru_cache(maxsize=1024)
def read_ranges(typed: str | int) -> tuple[range, ...]:
    ranges = []
    for part in re.split(r" ?[,;] ?", fold(str(typed))):
        if (found := _BETWEEN.fullmatch(part)) and int(found[1]) <= int(found[2] or found[1]):
            ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
        elif found := _FROM.fullmatch(part):
            ranges.append(range(int(found[1] or found[2]), ENDLESS))
        elif found := _UP_TO.fullmatch(part):
            ranges.append(range(-ENDLESS, int(found[1] or found[2]) + 1))
        else:
            raise Refusal(NOT_A_RANGE, typed=excerpt(str(typed)))
    return tuple(ranges)


def covers(ranges: str | int, result: int) -> bool:
    return any(result in each for each in read_ranges(ranges))
