"""A table's own rules in words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import Struct

from feldsher.core.automation import compiling, key_words
from feldsher.core.automation.needs import with_needs
from feldsher.core.automation.triggers import triggers
from feldsher.core.effects.definitions import lasting_of, name_of
from feldsher.core.effects.holding import lasting_in_words
from feldsher.core.settings import wording
from feldsher.core.world import HouseRules, World
from feldsher.text import Text, joined
from feldsher.text.phrases import capitalised

TITLES = {
    "own": Text("Rule “{name}”", "Правило «{name}»"),
    "tables": Text("Table “{name}”", "Таблица «{name}»"),
    "effects": Text("Effect “{name}”", "Эффект «{name}»"),
    "spells": Text("Spell “{name}”", "Заклинание «{name}»"),
}
_FEATURE = Text("Feature “{name}”", "Умение «{name}»")
_OFF, _REPLACES = Text(" (off)", " (выключено)"), Text(" (replaces yours)", " (заменит ваш вариант)")
_EFFECT = Text("Lasts: {lasts}. {words}", "Срок: {lasts}. {words}")


class InWords(Struct, frozen=True, kw_only=True):
    section: str
    key: str
    name: Text
    # What it does, from its mechanics and not from what its author says of it.
    words: Text
    about: Text = Text("", "")
    enabled: bool = True
    # In place of its section's.
    title: Text | None = None

    def line(self, mark: Text | str = "") -> Text:
        title = (self.title or TITLES[self.section]).format(name=self.name)
        return joined([title, "" if self.enabled else _OFF, mark, ". ", self.words], "")


def parts_in(rules: HouseRules) -> list[str]:
    """Those of `TITLES` that this game has."""
    return [section for section in TITLES if hasattr(rules, section)]


def in_words(world: World, section: str, key: str) -> InWords:
    rules = world.rules
    if trigger := triggers(rules).get(f"{section}.{key}"):
        words, about = compiling.in_words(rules, trigger), wording(rules.own[key].text if section == "own" else "")
        return InWords(section=section, key=key, name=trigger.name, words=words, about=about, enabled=trigger.enabled)
    if section != "effects":
        entry = getattr(rules, section)[key]
        words = capitalised(joined([joined(key_words.in_words(rules, entry), "; "), "."], ""))
        return InWords(
            section=section, key=key, name=wording(entry.name or key), words=words, about=wording(entry.text)
        )
    lasts, words = lasting_of(rules.effects, key), capitalised(world.game.explain_effect(rules, key))
    if not rules.effects[key].trait:
        words = _EFFECT.format(lasts=lasting_in_words(lasts), words=words)
    # An effect's own text could leave out the rules that it carries.
    unsaid = [each for each in compiling.carried_in_words(rules, key) if each.en not in words.en]
    words = joined([Text(words.en.rstrip(), words.ru.rstrip()), *unsaid], " ")
    title = _FEATURE if rules.effects[key].trait else None
    return InWords(section=section, key=key, name=name_of(rules.effects, key), words=words, title=title)


def own_in_words(world: World) -> list[InWords]:
    """Every rule, on or off, and then every table."""
    return [in_words(world, section, key) for section in ("own", "tables") for key in getattr(world.rules, section)]


def in_play(world: World, shipped: HouseRules) -> list[InWords]:
    """The rules that are on, with the tables that they roll on and any that the table has written."""
    rules = world.rules
    used = with_needs(rules, [("own", key) for key, rule in rules.own.items() if rule.enabled])
    used += [("tables", key) for key, table in rules.tables.items() if table != shipped.tables.get(key)]
    return [each for each in own_in_words(world) if each.enabled and (each.section, each.key) in used]


def preview(before: World, rules: HouseRules, changes: Mapping[str, Any]) -> list[Text]:
    """Each rule, table and effect that these changes make other than it was. `rules` are what they come to."""
    after, lines = replace(before, rules=rules), []
    for section in parts_in(rules):
        was, now = getattr(before.rules, section), getattr(rules, section)
        for key in (key for key in now if key in changes.get(section, ()) and now[key] != was.get(key)):
            rewritten = key in was and set(changes[section][key]) != {"enabled"}
            lines.append(in_words(after, section, key).line(_REPLACES if rewritten else ""))
    return lines
