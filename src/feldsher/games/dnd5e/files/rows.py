"""One line of an injury or severity table, from a file's cells to the house rules and back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import asdict, replace

from feldsher.core.definitions import Definitions
from feldsher.core.field_types import LONGEST_NAME, NOT_A_NUMBER
from feldsher.core.settings import AT, wording
from feldsher.dice.ranges import read_ranges, write_ranges
from feldsher.formats.cells import NO, YES, is_blank, switch_in
from feldsher.formats.workbooks import Cell
from feldsher.games.dnd5e.files import mechanics_cells
from feldsher.games.dnd5e.files.drafts import COLUMNS, WORDS, DraftLine
from feldsher.games.dnd5e.model.house_rules import InjuryRow, Mend, SeverityRow
from feldsher.games.dnd5e.model.mechanics import mechanics_of
from feldsher.games.dnd5e.model.terms import EDGES, SEVERITIES, TESTS
from feldsher.text import LANGUAGES, Lang, Refusal, Text, fold
from feldsher.text.cells import whole
from feldsher.text.durations import DAY, read_duration
from feldsher.text.spelling import excerpt

NUMBERS = ("days", "long_rests", "treatments", "treatment_dc", "magic")
INJURY_COLUMNS = ("roll", *WORDS, "pain", "days", "short_rest", *NUMBERS[1:], "maiming", "applies")
SEVERITY_COLUMNS = ("roll", "severity", "test", "edge")

EMPTY = Text("there is nothing beside the range.", "рядом с диапазоном ничего не написано.")
NO_SEVERITY = Text(
    "“{words}” names no severity. They are: {known}.", "в «{words}» не названа тяжесть. Она бывает такой: {known}."
)
NO_TEST = Text(
    "“{words}” does not say what to roll for the injury: {known}.",
    "в «{words}» не сказано, что бросать на травму: {known}.",
)
ONLY_D20 = Text(
    "the row {roll} asks for {dice}, which is left out: an injury is always rolled on a d20",
    "в строке {roll} указано {dice}, но это не учтено: травму всегда бросают на к20",
)
MEND_AS_TEXT = Text(
    "recovery written in words is kept in the effect, and is not tracked",
    "лечение, описанное словами, сохранено в эффекте, но не отслеживается",
)

_SEVERITIES = {
    "escalation": r"escalat|эскалац",
    "light": r"light\b|minor|легк",
    "moderate": r"moderate|medium|средн|умерен",
    "severe": r"severe|major|heavy|serious|тяжел|серьезн",
    "extreme": r"extreme|экстрем|крайн",
    "death": r"death|dies?\b|смерт|умр|умира",
}
_TESTS = {
    "save": r"save|saving|спас",
    "check": r"check|проверк",
    "bare": r"bare|flat|straight|raw\b|unmodified|no modifier|чист|без модиф",
}
_EDGES = {"advantage": r"adv|преим", "disadvantage": r"disadv|dis\b|помех"}
_RESTS = {
    "short_rest": r"(a |any )?short rest|коротк\w+ отдых\w*",
    "long_rests": r"(a |one )?long rest|(продолжительн|длинн|долг)\w+ отдых\w*",
}
_NEVER = frozenset({"permanent", "never", "навсегда", "никогда"})


def _first(patterns: dict[str, str], words: str) -> str | None:
    found = re.search("|".join(rf"\b(?P<{key}>{pattern})" for key, pattern in patterns.items()), fold(words))
    return found.lastgroup if found else None


def names_a_severity(line: DraftLine) -> bool:
    """A death or an escalation, or a severity together with its roll: a “light burn” is not enough."""
    words = _words(line)
    severity = _first(_SEVERITIES, words)
    return severity in ("death", "escalation") or bool(severity and (_first(_TESTS, words) or "severity" in line.cells))


def _words(line: DraftLine) -> str:
    return " ".join(line.cells.get(key, "") for key in (*SEVERITY_COLUMNS[1:], *WORDS)).strip()


def severity_row(line: DraftLine, remarks: list[Text]) -> dict[str, Any]:
    words = _words(line)
    row = {"roll": line.cells["roll"], "severity": _first(_SEVERITIES, words)}
    if row["severity"] is None:
        raise Refusal(NO_SEVERITY, words=excerpt(words), known=list(SEVERITIES))
    if row["severity"] in ("escalation", "death"):
        return row
    dice = re.findall(r"\b[0-9]{0,2}[dкд][0-9]{1,3}\b", fold(words))
    if others := [each for each in dice if not re.fullmatch("[12]?[dкд]20", each)]:
        remarks.append(ONLY_D20.format(roll=row["roll"], dice=others[:5]))
    test = _first(_TESTS, words) or ("bare" if dice else None)
    if test is None:
        raise Refusal(NO_TEST, words=excerpt(words), known=list(TESTS))
    return row | {"test": test, "edge": _first(_EDGES, words)}


def injury_row(effects: Definitions, line: DraftLine, old: Sequence[InjuryRow], remarks: list[Text]) -> dict[str, Any]:
    cells = line.cells
    name, text, effect = (cells.get(key, "") for key in WORDS)
    if not name and not text:
        text, effect = effect, ""
    if not name or (not text and len(name) > LONGEST_NAME) or cells.keys() == {"roll", "name"}:
        name, text = _headed(name or text)
    if not name:
        raise Refusal(EMPTY)
    mend: dict[str, Any] = {key: number for key in NUMBERS if (number := _number(cells, key)) is not None}
    if switch_in(cells.get("short_rest", "")):
        mend["short_rest"] = True
    if (ways := _ways_to_mend(cells.get("mend", ""))) is None:
        effect = f"{effect} {cells['mend']}".strip()
        remarks.append(MEND_AS_TEXT)
    words = {key: _both_languages(key, each, old) for key, each in zip(WORDS, (name, text, effect), strict=True)}
    row = {"roll": cells["roll"], **words, "pain": _number(cells, "pain"), "mend": mend | (ways or {})}
    marked = {"maiming": switch_in(cells["maiming"])} if cells.get("maiming", "").strip("-–—− ") else {}
    # No cell holds a row's own rules, so they stay with its name.
    namesake = next((each for each in old if name in map(wording(each.name).say, LANGUAGES)), None)
    row["rules"] = json.decode(json.encode(namesake.rules)) if namesake else None
    return {key: value for key, value in row.items() if value} | marked | _mechanics(effects, cells, old)


def _mechanics(effects: Definitions, cells: dict[str, str], old: Sequence[InjuryRow]) -> dict[str, Any]:
    """A row keeps those that it had if its cell is as it was exported or, with no such columns, if its effect is."""
    cell = cells.get("applies", "")
    columns = {part.key: cells[part.key] for part in mechanics_cells.PARTS if part.key in cells}
    if "applies" in cells or columns:
        columns |= {"advantage": cells.get("edge", "")}
        same = (row for row in old for lang in LANGUAGES if mechanics_cells.write(effects, row, lang) == cell)
        was = None if any(columns.values()) else next(same, None)
    else:
        words = cells.get("effect")
        was = next((row for row in old if words and words in map(wording(row.effect).say, LANGUAGES)), None)
    if was is None:
        return mechanics_cells.read(effects, cell, columns)
    mechanics: dict[str, Any] = json.decode(json.encode(replace(mechanics_of(was), rules=())))
    return mechanics


def _headed(words: str) -> tuple[str, str]:
    """A name and a text, out of one passage."""
    found = re.match(rf"(.{{2,{LONGEST_NAME}}}?)(?:[.:!] | [-–—] )(.+)", words)
    if found:
        return found[1], found[2]
    if len(words) <= LONGEST_NAME:
        return words.removesuffix("."), ""
    return words[:LONGEST_NAME].rsplit(" ", 1)[0].rstrip(",;") + "…", words


def _number(cells: dict[str, str], key: str) -> int | None:
    cell = re.sub(r"^(dc|сл) ?|\+$", "", fold(cells.get(key, "")))
    if key == "magic" and cell in ("any", "любая", "любой"):
        return 0
    if is_blank(cell):
        return None
    if (number := whole(cell)) is None:
        raise Refusal(AT, where=COLUMNS[key], refusal=NOT_A_NUMBER.format(typed=excerpt(cells[key])))
    return number if number or key == "magic" else None


def _ways_to_mend(cell: str) -> dict[str, Any] | None:
    """Only a plain length of time or a rest. None for anything else."""
    words = fold(cell).rstrip(".")
    if is_blank(words) or words in _NEVER:
        return {}
    for key, pattern in _RESTS.items():
        if re.fullmatch(pattern, words):
            return {key: True if key == "short_rest" else 1}
    with suppress(Refusal):
        if (seconds := read_duration(words)) and seconds % DAY == 0:
            return {"days": seconds // DAY}
    return None


def _both_languages(key: str, words: str, old: Sequence[InjuryRow]) -> Any:
    """A file is in one language, so what it leaves as it was keeps its translation."""
    for was in (getattr(row, key) for row in old):
        if isinstance(was, Text) and words in (wording(was).en, wording(was).ru):
            return {"en": was.en, "ru": was.ru}
    return words


def roll_of(row: InjuryRow | SeverityRow) -> str:
    """Excel leaves a range alone if its dash is not a hyphen."""
    return write_ranges(read_ranges(row.roll), "–")


def cells_of(effects: Definitions, row: InjuryRow | SeverityRow, lang: Lang) -> list[Cell]:
    """Under INJURY_COLUMNS or SEVERITY_COLUMNS."""
    roll = roll_of(row)
    if isinstance(row, SeverityRow):
        test = None if row.severity in ("escalation", "death") else TESTS[row.test].say(lang)
        return [roll, SEVERITIES[row.severity].say(lang), test, row.edge and EDGES[row.edge].say(lang)]
    cells: dict[str, Cell] = {"roll": roll, "pain": row.pain, **asdict(row.mend)}
    cells |= {key: wording(getattr(row, key)).say(lang) for key in WORDS}
    cells["short_rest"] = YES.say(lang) if row.mend.short_rest else None
    cells["maiming"] = None if row.maiming is None else (YES if row.maiming else NO).say(lang)
    cells["applies"] = mechanics_cells.write(effects, row, lang) or None
    if not row.mend.treatments and row.mend.treatment_dc == Mend().treatment_dc:
        cells["treatment_dc"] = None
    return [cells[key] for key in INJURY_COLUMNS]
