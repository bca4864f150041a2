"""What else in a rules file a rule, a table, an effect or a spell cannot do without."""

from collections.abc import Iterable, Iterator
from typing import Any

from feldsher.core.access import Access
from feldsher.core.automation.compiling import compiled
from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.step_reader import ANYWHERE, read_cost, read_step
from feldsher.core.automation.triggers import triggers
from feldsher.core.effects import written
from feldsher.core.effects.keys import effects_named, given
from feldsher.core.world import HouseRules

# A section of the file and a key in it.
Part = tuple[str, str]


def with_needs(rules: HouseRules, parts: Iterable[Part]) -> list[Part]:
    found = list(dict.fromkeys(parts))
    for part in found:
        found += [each for each in dict.fromkeys(_needs(rules, *part)) if each not in found]
    return found


def effects_needed(rules: HouseRules, keys: Iterable[str]) -> frozenset[str]:
    """These, and every effect that they cannot do without."""
    needs = with_needs(rules, (("effects", key) for key in keys if key in rules.effects))
    return frozenset(key for section, key in needs if section == "effects")


def _needs(rules: HouseRules, section: str, key: str) -> Iterator[Part]:
    if section == "effects":
        some = [each for each in triggers(rules).values() if each.carrier == key]
    else:
        some = [each] if (each := triggers(rules).get(f"{section}.{key}")) else []
    yield from _of_keys(rules, getattr(rules, section)[key])
    for trigger in some:
        rule, ended = compiled(rules, trigger), (trigger.when or "").partition(" ")[2]
        yield from _effects(rules, [ended, *(cost.what.key for cost in rule.price.costs)])
        yield from _reached(rule.access)


def _of_keys(rules: HouseRules, entry: Any) -> Iterator[Part]:
    yield from _effects(rules, effects_named(entry))
    for kind, value in given(entry):
        if isinstance(kind, written.Part):
            yield from _of_keys(rules, value)
        elif kind is written.COST:
            yield from _effects(rules, [read_cost(rules, value, ANYWHERE).what.key])
        elif kind is written.STEP:
            yield from _reached(read_step(rules, value, ANYWHERE).access(rules))
        elif isinstance(kind, written.InLanguage) and kind.form in ("sum", "condition"):
            yield from _reached(read_expression(rules, value, ANYWHERE.names).access)


def _effects(rules: HouseRules, keys: Iterable[str]) -> Iterator[Part]:
    return (("effects", each) for each in keys if each in rules.effects)


def _reached(access: Access) -> Iterator[Part]:
    yield from (("effects", each) for each in sorted(access.effects) if each)
    yield from ((place.partition(".")[0], place.partition(".")[2]) for place in sorted(access.calls))
