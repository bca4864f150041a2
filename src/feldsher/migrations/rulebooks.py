"""House rules that an earlier release stored. What is still as it was shipped becomes today's, and the rest stays."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from feldsher.core.effects.definitions import MOST_EFFECTS
from feldsher.core.settings import Wording, merged, wording
from feldsher.migrations import Plain, trait_keys
from feldsher.migrations.rules_files import as_of_today
from feldsher.migrations.shipped import Shipped
from feldsher.text import Text

ROWS_UPDATED = Text(
    "Rows of the injury tables brought up to date: {count}.", "Обновлено строк в таблицах травм: {count}."
)
ROWS_LEFT = Text(
    "Your own or edited rows are still only words, and no roll counts them: {names}.",
    "Ваши собственные и исправленные строки остались текстом и в бросках не учитываются: {names}.",
)
ENTRIES_UPDATED = Text("Effects and rules brought up to date: {names}.", "Обновлены эффекты и правила: {names}.")

# What the first release did where today's default differs.
_FIRST_RELEASE = {"dnd5e": {"players": {"see_monsters": True}}}
_ROW_IN_WORDS = {"roll", "name", "text", "effect", "pain", "mend"}


def upgraded(stored: Plain, shipped: Shipped) -> Plain:
    today = shipped.today
    rules = _with_successors({key: value for key, value in stored.items() if key != "outdated"}, shipped)
    if "outdated" not in stored:
        rules = merged(_FIRST_RELEASE.get(shipped.game, {}), rules)
    for name, section in today.items():
        if name not in rules:
            rules[name] = section
        elif name in ("effects", "own", "tables"):
            # One that was shipped and is missing was taken out by the table.
            known = {*rules[name], *shipped.keys(name)}
            rules[name] |= {key: entry for key, entry in section.items() if key not in known}
    # Of effects with one name the last is meant, and that must still be the table's own.
    rules["effects"] = {
        key: rules["effects"][key] for key in (*today["effects"], *rules["effects"]) if key in rules["effects"]
    }
    return trait_keys.in_settings(_with_needed_effects(rules, stored, today))


def changes(old: Plain, shipped: Shipped) -> Plain:
    """A logged change to the rules."""
    return as_of_today(_with_successors(old, shipped))


def _with_successors(settings: Plain, shipped: Shipped) -> Plain:
    def successor(section: str, key: str, old: Any) -> Any:
        if section == "injuries" and isinstance(old, list):
            return [shipped.row(row) or row for row in old]
        return shipped.entry(section, key, old)

    return {
        name: {key: successor(name, key, old) for key, old in section.items()} if isinstance(section, dict) else section
        for name, section in settings.items()
    }


def news(stored: Plain, now: Plain, shipped: Shipped) -> Iterator[Text]:
    """What `upgraded` has changed in play, for the GM."""
    was = trait_keys.in_settings(stored)
    rows, todays = ([row for table in rules.get("injuries", {}).values() for row in table] for rules in (was, now))
    if count := sum(map(_plays_differently, rows, todays)):
        yield ROWS_UPDATED.format(count=count)
    only_words = [_name(row) for row in rows if row.keys() <= _ROW_IN_WORDS and not shipped.row(row)]
    if only_words and shipped.has_the_first:
        yield ROWS_LEFT.format(names=only_words)
    sections = {name: section for name, section in was.items() if isinstance(section, dict) and name != "injuries"}
    pairs = ((old, now[name][key]) for name in sections for key, old in sections[name].items())
    if changed := [new for old, new in pairs if old != new and _plays_differently(old, new)]:
        yield ENTRIES_UPDATED.format(names=list(dict.fromkeys(map(_name, changed))))


def _plays_differently(old: Plain, new: Plain) -> bool:
    return any(old.get(key) != new.get(key) for key in {*old, *new} - {"text", "no_reminder", "feature"})


def _with_needed_effects(rules: Plain, stored: Plain, today: Plain) -> Plain:
    """An effect that the table took out comes back if something new names it, or the rules could not be played."""
    effects = dict(rules["effects"])
    while True:
        arrivals = [
            entry
            for name in ("injuries", "effects", "own", "tables")
            for key, entry in (effects if name == "effects" else rules.get(name, {})).items()
            if entry != stored.get(name, {}).get(key)
        ]
        named = set(_words(arrivals))
        if not (needed := {key: each for key, each in today["effects"].items() if key in named - effects.keys()}):
            return rules | {"effects": dict(islice(effects.items(), MOST_EFFECTS))}
        effects |= needed


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from value.replace("'", " ").split()
    elif isinstance(value, list):
        for each in value:
            yield from _words(each)
    elif isinstance(value, dict):
        yield from _words([[key, each] for key, each in value.items() if key not in ("name", "text", "effect", "also")])


def _name(entry: Plain) -> Text:
    return wording(msgspec.convert(entry.get("name", "…"), Wording | str))
