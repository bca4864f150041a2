"""How the house rules have changed, in sentences that use each setting's label."""

from contextlib import suppress
from typing import Any

from feldsher.core.settings import Heading, Label, declared, wording
from feldsher.core.world import HouseRules
from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import read_ranges, write_ranges
from feldsher.text import Refusal, Text, as_text
from feldsher.text.spelling import excerpt

SWITCHED = {
    True: Text("Turned on: “{label}”", "Включено правило «{label}»"),
    False: Text("Turned off: “{label}”", "Выключено правило «{label}»"),
}
NOW = Text("“{label}” is now {now}, and was {was}", "«{label}» — теперь {now}, а было {was}")
ADDED = Text("“{name}” is added under “{section}”", "В раздел «{section}» добавлена запись «{name}»")
REMOVED = Text("“{name}” is taken out of “{section}”", "Из раздела «{section}» убрана запись «{name}»")
EDITED = Text("“{name}” is changed under “{section}”", "В разделе «{section}» изменена запись «{name}»")
REPLACED = Text("{edited}, and now has {rows:row|rows}", "{edited}: теперь в ней {rows:строка|строки|строк}")
FIELD = Text("{edited}: {field} {was} → {now}", "{edited}: {field} {was} → {now}")
ROW_SWITCHED = {
    True: Text("The rule “{name}” is turned on", "Правило «{name}» включено"),
    False: Text("The rule “{name}” is turned off", "Правило «{name}» выключено"),
}
ON, OFF = Text("on", "включено"), Text("off", "выключено")
ROWS = Text("{count:row|rows}", "{count:строка|строки|строк}")
OTHER_ROWS = Text("{count:new row|new rows}", "{count:новая строка|новые строки|новых строк}")
NOTHING, SOMETHING = Text("none", "нет"), Text("added", "есть")


# The fields of a table's rows, which have no labels. A change to any other is told without its values.
_FIELDS = {
    "damage": Text("damage", "урон"),
    "range": Text("range", "дальность"),
    "shells": Text("shells", "патроны"),
    "dice": Text("dice", "кости"),
    "difficulty": Text("difficulty", "сложность"),
    "complexity": Text("complexity", "сложность"),
    "dc": Text("DC", "Сл"),
    "name": Text("name", "название"),
}


def value_in_words(value: Any, replaces: Any = None) -> Text:
    if isinstance(value, bool):
        return ON if value else OFF
    if value in ([], {}):
        return NOTHING
    if isinstance(value, dict):
        return Text(excerpt(value["en"]), excerpt(value["ru"])) if value.keys() == {"en", "ru"} else SOMETHING
    if isinstance(value, list) and isinstance(value[0], dict):
        return (OTHER_ROWS if replaces else ROWS).format(count=len(value))
    if isinstance(value, list):
        return as_text(excerpt(", ".join(map(str, value)), 120))
    return NOTHING if value in (None, "") else as_text(excerpt(str(value)))


def in_a_sentence(was: HouseRules, now: HouseRules, path: tuple[str, ...], old: Any, new: Any) -> Text:
    """The setting at `path` is `old` in the rules `was`, and `new` in `now`. None stands for one that is not there."""
    heading, group = declared(type(now), Heading).get(path[0]), getattr(now, path[0])
    if isinstance(group, dict):
        section = Text(heading.en, heading.ru) if heading else as_text(path[0])
        return _of_row(section, _name(now if path[1] in group else was, path), path, old, new)
    label = declared(type(group), Label).get(path[-1]) or Label("", path[-1], path[-1])
    if isinstance(new, bool):
        return SWITCHED[new].format(label=label.gist)
    return NOW.format(label=label.gist, was=setting_in_words(label, old), now=setting_in_words(label, new))


def setting_in_words(label: Label, value: Any) -> Text:
    """A setting that is text is a choice, dice or a range of results."""
    if isinstance(value, list):
        return Text("{values}", "{values}").format(values=value) if value else NOTHING
    if not isinstance(value, str):
        return value_in_words(value)
    if name := dict(label.names).get(value):
        return name
    with suppress(Refusal):
        return as_text(write_ranges(read_ranges(value), "–"))
    with suppress(Refusal):
        return Text("{dice}", "{dice}").format(dice=read_formula(value))
    return value_in_words(value)


def _name(rules: HouseRules, path: tuple[str, ...]) -> Text:
    section, key = path[:2]
    name = wording(getattr(getattr(rules, section)[key], "name", ""))
    return name if name.en else rules.row_name(section, key) or as_text(excerpt(key))


def _of_row(section: Text, name: Text, path: tuple[str, ...], old: Any, new: Any) -> Text:
    if len(path) == 2 and None in (old, new):
        return (ADDED if old is None else REMOVED).format(section=section, name=name)
    edited, field = EDITED.format(section=section, name=name), path[-1]
    if path[2:] == ("enabled",):
        return ROW_SWITCHED[new is not False].format(name=name)
    if isinstance(new, list) and new and isinstance(new[0], dict) and (len(path) == 2 or field == "rows"):
        return REPLACED.format(edited=edited, rows=len(new))
    if len(path) == 3 and field in _FIELDS:
        return FIELD.format(edited=edited, field=_FIELDS[field], was=value_in_words(old), now=value_in_words(new))
    return edited
