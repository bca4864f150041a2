"""Spans of game time, as typed and as said. Time is always counted in seconds."""

import re

from msgspec import Struct

from feldsher.text.phrases import Lang, Text
from feldsher.text.refusals import Refusal
from feldsher.text.spelling import excerpt, fold

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
LONGEST = 520 * WEEK

_UNITS = {
    WEEK: "w|wks?|weeks?|н|нед|недел[яиью]",
    DAY: "d|days?|д|дн|день|дня|дней|сут|сутки|суток",
    HOUR: "h|hrs?|hours?|ч|час|часа|часов",
    MINUTE: "m|mins?|minutes?|м|мин|минут[аыу]?",
    1: "s|secs?|seconds?|с|сек|секунд[аыу]?",
}
_PART = re.compile(r" ?([0-9]{1,12}) ?([a-zа-я]+)")
_SAID = {DAY: Text("d", "дн."), HOUR: Text("h", "ч"), MINUTE: Text("min", "мин"), 1: Text("s", "с")}
_TYPED = {WEEK: Text("w", "н"), DAY: Text("d", "д"), HOUR: Text("h", "ч"), MINUTE: Text("m", "м"), 1: Text("s", "с")}

NOT_A_DURATION = Text(
    "“{typed}” is not a length of time. Write it like 18s, 20m, 3h, 2d or 1w.",
    "«{typed}» — не промежуток времени. Пишите так: 18с, 20м, 3ч, 2д или 1н.",
)
TOO_LONG = Text(
    "At most {weeks:week|weeks} can pass at once.", "За один раз может пройти не больше {weeks:недели|недель|недель}."
)


def unit_of(word: str) -> int | None:
    return next((seconds for seconds, names in _UNITS.items() if re.fullmatch(names, fold(word))), None)


def read_duration(typed: str) -> int:
    """Seconds in `20m`, `1h30m`, `2 дня` and their like."""
    words, seconds, at = fold(typed), 0, 0
    while at < len(words) or not at:
        part = _PART.match(words, at)
        unit = unit_of(part[2]) if part else None
        if part is None or unit is None:
            raise Refusal(NOT_A_DURATION, typed=excerpt(typed))
        seconds, at = seconds + int(part[1]) * unit, part.end()
    if seconds > LONGEST:
        raise Refusal(TOO_LONG, weeks=LONGEST // WEEK)
    return seconds


def write_duration(seconds: int, lang: Lang) -> str:
    unit = next(unit for unit in _TYPED if seconds % unit == 0)
    return f"{seconds // unit}{_TYPED[unit].say(lang)}"


class Span(Struct, frozen=True):
    """A length of time to put in a phrase: its two largest units."""

    seconds: int

    def say(self, lang: Lang) -> str:
        parts, left = [], self.seconds
        for unit, name in _SAID.items():
            count, left = divmod(left, unit)
            if count:
                parts.append(f"{count} {name.say(lang)}")
        return " ".join(parts[:2]) or f"0 {_SAID[MINUTE].say(lang)}"
