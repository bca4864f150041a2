"""Spans of game time, as typed and as said. Time is always counted in seconds."""

import re

from msgspec import Struct

from feldsher.text.phrases import Lang, Text, plural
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
_SHORT = {
    DAY: Text("{n:day|days}", "{n:день|дня|дней}"),
    HOUR: Text("{n} h", "{n} ч"),
    MINUTE: Text("{n} min", "{n} мин"),
    1: Text("{n} s", "{n} с"),
}
# The nominative, and then the accusative that follows «за», «на» and «через».
_IN_FULL = {
    WEEK: ("week|weeks", "неделя|недели|недель", "неделю|недели|недель"),
    DAY: ("day|days", "день|дня|дней", "день|дня|дней"),
    HOUR: ("hour|hours", "час|часа|часов", "час|часа|часов"),
    MINUTE: ("minute|minutes", "минута|минуты|минут", "минуту|минуты|минут"),
    1: ("second|seconds", "секунда|секунды|секунд", "секунду|секунды|секунд"),
}
_NUMERALS = {
    "en": ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    "ru": ("два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять"),
}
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


def read_duration(typed: str, longest: int = LONGEST) -> int:
    """Seconds in `20m`, `1h30m`, `2 дня` and their like."""
    words, seconds, at = fold(typed), 0, 0
    while at < len(words) or not at:
        part = _PART.match(words, at)
        unit = unit_of(part[2]) if part else None
        if part is None or unit is None:
            raise Refusal(NOT_A_DURATION, typed=excerpt(typed))
        seconds, at = seconds + int(part[1]) * unit, part.end()
    if seconds > longest:
        raise Refusal(TOO_LONG, weeks=longest // WEEK)
    return seconds


def write_duration(seconds: int, lang: Lang) -> str:
    unit = next(unit for unit in _TYPED if seconds % unit == 0)
    return f"{seconds // unit}{_TYPED[unit].say(lang)}"


class Span(Struct, frozen=True):
    """A length of time to put in a phrase, in its two largest units.

    `{span}` is short, for a card: “1 h 30 min”. `{span:nominative}` and `{span:accusative}` are in whole words, for a
    sentence. `{span:roughly}` is the accusative of one rounded unit, as a forecast is said: “four weeks”.
    """

    seconds: int

    def say(self, lang: Lang) -> str:
        # Nobody reads the seconds of a long countdown.
        seconds = self.seconds - self.seconds % MINUTE if self.seconds >= 10 * MINUTE else self.seconds
        return " ".join(_SHORT[unit].format(n=count).say(lang) for unit, count in _parts(seconds))

    def inflected(self, lang: Lang, form: str) -> str:
        seconds = self.seconds
        if form == "roughly":
            unit = _parts(seconds)[0][0]
            seconds = (seconds + unit // 2) // unit * unit
        parts = [(WEEK, seconds // WEEK)] if seconds and not seconds % WEEK else _parts(seconds)
        words = []
        for unit, count in parts:
            forms = _IN_FULL[unit][0 if lang == "en" else 1 if form == "nominative" else 2]
            number = _numeral(count, unit, lang) if len(parts) == 1 else str(count)
            words.append(f"{number} {plural(count, forms.split('|'))}".lstrip())
        return " ".join(words)


def _parts(seconds: int) -> list[tuple[int, int]]:
    parts = []
    for unit in _SHORT:
        count, seconds = divmod(seconds, unit)
        if count:
            parts.append((unit, count))
    return parts[:2] or [(MINUTE, 0)]


def _numeral(count: int, unit: int, lang: Lang) -> str:
    if count == 1:
        return "" if lang == "ru" else "an" if unit == HOUR else "a"
    if count == 2 and lang == "ru" and unit not in (DAY, HOUR):
        return "две"
    return _NUMERALS[lang][count - 2] if 2 <= count <= 10 else str(count)
