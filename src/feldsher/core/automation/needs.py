"""What else in a rules file a rule, a table or an effect cannot do without."""

from collections.abc import Iterable, Iterator

from feldsher.core.automation.compiling import compiled
from feldsher.core.automation.triggers import triggers
from feldsher.core.effects.keys import effects_named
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
        yield from (("effects", each) for each in effects_named(rules.effects[key]) if each in rules.effects)
        some = [each for each in triggers(rules).values() if each.carrier == key]
    else:
        some = [triggers(rules)[f"{section}.{key}"]]
    for trigger in some:
        access, ended = compiled(rules, trigger).access, (trigger.when or "").partition(" ")[2]
        yield from (("effects", each) for each in (ended, *sorted(access.effects)) if each)
        yield from ((place.partition(".")[0], place.partition(".")[2]) for place in sorted(access.calls))
