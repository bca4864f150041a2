"""What else in a rules file a rule, a table or an effect cannot do without."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import to_builtins

from feldsher.core.automation.commands import RuleCommand, Special, effects_named
from feldsher.core.automation.definitions import Placed, placed
from feldsher.core.automation.expressions import Expression
from feldsher.core.automation.reading import read_rule, read_table

# A section of the file and a key in it.
Part = tuple[str, str]


def with_needs(rules: Any, parts: Iterable[Part]) -> list[Part]:
    found = list(dict.fromkeys(parts))
    for part in found:
        found += [each for each in dict.fromkeys(_needs(rules, *part)) if each not in found]
    return found


def commands_at(rules: Any, place: str) -> list[RuleCommand]:
    """Of the rule or the table at this place, whatever its outcome."""
    if place.startswith("tables."):
        return [command for row in read_table(rules, place.removeprefix("tables.")).commands for command in row]
    return [command for each in read_rule(rules, placed(rules)[place]).commands.values() for command in each]


def expressions_at(rules: Any, place: str) -> Iterator[Expression]:
    """Its condition, its DC, and those in its commands."""
    if not place.startswith("tables."):
        rule = read_rule(rules, placed(rules)[place])
        yield from filter(None, (rule.condition, rule.dc))
    yield from (each for command in commands_at(rules, place) for each in command.expressions)


def _needs(rules: Any, section: str, key: str) -> Iterator[Part]:
    if section == "tables":
        yield from _of_commands(rules, read_table(rules, key).commands)
    elif section == "own":
        yield from _of_rule(rules, placed(rules)[f"own.{key}"])
    else:
        for each in placed(rules).values():
            yield from _of_rule(rules, each) if each.carrier == key else ()
        yield from (("effects", word) for word in _words(to_builtins(rules.effects[key])) if word in rules.effects)


def _of_rule(rules: Any, each: Placed) -> Iterator[Part]:
    rule = read_rule(rules, each)
    ended = (each.when or "").partition(" ")[2]
    asked = (key for part in (rule.condition, rule.dc) if part for key in sorted(part.effects))
    yield from (("effects", key) for key in (ended, *asked) if key)
    yield from _of_commands(rules, rule.commands.values())


def _of_commands(rules: Any, lists: Iterable[tuple[RuleCommand, ...]]) -> Iterator[Part]:
    for command in (command for commands in lists for command in commands):
        yield from (("effects", key) for key in sorted(effects_named(rules, command)))
        if isinstance(command.sample, Special) and command.sample.verb != "say":
            yield "tables" if command.sample.verb == "table" else "own", command.sample.what


def _words(value: Any) -> Iterator[str]:
    """An effect names others by their keys, wherever its game lets it."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from () if key in ("name", "text", "also", "rules") else (key, *_words(each))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(each)
    elif isinstance(value, str):
        yield value
