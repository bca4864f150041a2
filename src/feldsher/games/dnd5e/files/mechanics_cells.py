"""A row's mechanics as a spreadsheet's cell, in either language: `speed: -10; if sight: disadvantage: perception`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from feldsher.core.definitions import Definitions
from feldsher.core.effects.keys import Field, fields_of
from feldsher.core.effects.values import key_in
from feldsher.formats.cells import is_blank, switch_in
from feldsher.games.dnd5e.model.key_values import CIRCUMSTANCE
from feldsher.games.dnd5e.model.mechanics import Changes, Mechanics
from feldsher.text import Lang, Refusal, Term, Text, Vocabulary
from feldsher.text.spelling import excerpt

FOR_EXAMPLE = Text(
    " Write it like “disadvantage: stealth, con save; speed: -10; bonus: attack -1; healing: potion half”.",
    " Пишите так: «помеха: Скрытность, спасброски Телосложения; скорость: -10; бонус: атаки -1; "
    "лечение: зелье половина».",
)
UNCLEAR = Text("“{typed}” is not clear.{hint}", "запись «{typed}» непонятна.{hint}")
_IF = Text("if", "если")


def _term(field: Field) -> Term:
    russian, *others = field.key.cell.split(", ")
    return Term(field.name.replace("_", " "), russian, field.name, " ".join(each.replace(" ", "-") for each in others))


_FIELDS = {name: field for name, field in fields_of(Mechanics).items() if field.key.cell}
PARTS = Vocabulary(*map(_term, _FIELDS.values()))


def write(effects: Definitions, row: Mechanics, lang: Lang) -> str:
    written = list(_written(effects, row, lang))
    for key, changes in row.offered.items():
        when = CIRCUMSTANCE.to_cell(key, effects, lang)
        written += [f"{_IF.say(lang)} {when}: {part}" for part in _written(effects, changes, lang)]
    return "; ".join(written)


def read(effects: Definitions, cell: str, columns: Mapping[str, str]) -> dict[str, Any]:
    """As a rules file would have them. `columns` are cells that hold one part each, by its key."""
    found: dict[str, Any] = {}
    for key, typed in columns.items():
        if not is_blank(typed):
            _add(effects, found, _FIELDS[key], typed)
    for part in (each.strip().removesuffix(".") for each in re.split(r"[;\n]", cell) if not is_blank(each)):
        into = found
        if offered := re.fullmatch(r"(?i)(?:if|если) ([^:]+): ?(.+)", part):
            when = CIRCUMSTANCE.from_cell(offered[1], effects)
            into, part = found.setdefault("offered", {}).setdefault(when, {}), offered[2]
        name, _, typed = re.sub(r"^([^:]*?) (?=[-+−–]?[0-9]+$)", r"\1:", part).partition(":")
        _add(effects, into, _FIELDS[key_in(PARTS, name, FOR_EXAMPLE)], typed.strip())
    return found


def _add(effects: Definitions, into: dict[str, Any], field: Field, typed: str) -> None:
    name, it = field.name, field.key.blanks.get("it")
    listed = [each.strip() for each in typed.split(",") if each.strip()]
    if it is None:
        into[name] = not typed or switch_in(typed)
    elif not listed:
        raise Refusal(UNCLEAR, typed=PARTS[name], hint=FOR_EXAMPLE)
    elif isinstance(field.default, dict):
        into.setdefault(name, {}).update(_entry(effects, field, each) for each in listed)
    elif isinstance(field.default, tuple):
        into.setdefault(name, []).extend(it.from_cell(each, effects) for each in listed)
    else:
        into[name] = it.from_cell(typed, effects)


def _entry(effects: Definitions, field: Field, typed: str) -> tuple[str, Any]:
    """`melee attack -1d4`, `hit die half up`. The value is as many of the last words as make one."""
    for space in re.finditer(" ", typed[:200]):
        try:
            value = field.key.blanks["it"].from_cell(typed[space.end() :], effects)
        except Refusal:
            continue
        return field.key.blanks["by"].from_cell(typed[: space.start()], effects), value
    raise Refusal(UNCLEAR, typed=excerpt(typed), hint=FOR_EXAMPLE)


def _written(effects: Definitions, changes: Changes, lang: Lang) -> Iterator[str]:
    for field in fields_of(type(changes)).values():
        if field.key.cell and (entries := field.entries(changes)):
            listed = (
                " ".join(field.key.blanks[blank].to_cell(value, effects, lang) for blank, value in entry.items())
                for entry in entries
            )
            yield f"{PARTS[field.name].say(lang)}: {', '.join(listed)}".removesuffix(": ")
