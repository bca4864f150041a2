"""O5. Which rules can strike in a question. Odds turn the others off, so that those cost nothing.

It errs only one way: a rule is kept unless it is sure to change no sheet.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from feldsher.core.automation.definitions import OUTCOMES, Placed, listeners
from feldsher.core.moments import Moment
from feldsher.core.party import Member

if TYPE_CHECKING:
    from feldsher.core.automation.expressions import Expression

# What any command may bring about, besides the end of an effect.
_BY_COMMANDS = frozenset({"damage", "fall", "wound", "injury"})
_OF_A_HIT = frozenset({"damage", "type", "types", "critical"})
# Past these, trying a condition on every hit would cost more than it saves.
_MOST_DAMAGE, _MOST_TYPES = 300, 3


class Hits(Struct, frozen=True):
    most_damage: int
    types: frozenset[str]
    # More keys of the sheet that are still as they were whenever a hit lands.
    fixed: frozenset[str] = frozenset()


class Outlook(Struct, frozen=True, kw_only=True):
    """All that may befall one character for as long as no rule strikes."""

    character: Member
    # Keys of `MOMENTS`, without `ends` and `called`.
    moments: frozenset[str]
    # The effects that may be in force at some time, and those that may end.
    in_force: frozenset[str]
    ending: frozenset[str]
    # The effects that a command may give without naming them.
    unnamed: frozenset[str] = frozenset()
    # The keys of the rules and tables that may be called for.
    called: frozenset[str] = frozenset()
    # The top-level keys of `show --json` that cannot change.
    fixed: frozenset[str] = frozenset()
    # None if they may be of any kind.
    hits: Hits | None = None


def that_can_strike(rules: Any, outlooks: Iterable[Outlook]) -> Any:
    """These rules, with every rule that can strike none of these characters turned off, and no table but theirs."""
    return _only(rules, frozenset(place for outlook in outlooks for place in _reached(rules, outlook)))


def words_in(value: Any) -> Iterator[str]:
    """Every string at any depth, and so every key that the value names."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | dict | tuple | list):
        parts = astuple(value) if isinstance(value, Struct) else value.items() if isinstance(value, dict) else value
        for part in parts:
            yield from words_in(part) if part else ()


def _reached(rules: Any, outlook: Outlook) -> set[str]:
    """The places of the rules and tables. Each one that strikes may open the way to others."""
    found: set[str] = set()
    while True:
        more = {f"tables.{key}" for key in outlook.called if key in rules.tables} - found
        more |= {r.place for r in listeners(rules).rules if r.place not in found and _can_strike(rules, r, outlook)}
        if not more:
            return found
        found |= more
        for place in more:
            outlook = _widened(rules, outlook, place)


def _can_strike(rules: Any, each: Placed, outlook: Outlook) -> bool:
    when, _, ended = (each.when or "").partition(" ")
    if not each.carrier and each.place.removeprefix("own.") in outlook.called:
        return True  # if only to be refused
    if not (ended in outlook.ending if ended else when in outlook.moments):
        return False
    if each.carrier and each.carrier not in outlook.in_force:
        return False
    from feldsher.core.automation.commands import Special  # slow to load, and most questions never come this far
    from feldsher.core.automation.reading import read_rule
    from feldsher.core.automation.running import left_out

    rule = read_rule(rules, each)
    done = (command.sample for outcome in OUTCOMES for command in rule.commands[outcome])
    if left_out(each, outlook.character) or all(isinstance(c, Special) and c.verb == "say" for c in done):
        return False
    return not rule.condition or _may_hold(rules, rule.condition, outlook, outlook.hits if when == "damage" else None)


def _may_hold(rules: Any, condition: "Expression", outlook: Outlook, hits: Hits | None) -> bool:
    from feldsher.core.automation.keys import Scope

    if condition.parts:
        return (all if condition.needs_all else any)(_may_hold(rules, part, outlook, hits) for part in condition.parts)
    known = set(outlook.fixed)
    if not condition.lists_effects and condition.effects.isdisjoint(outlook.in_force):
        known.add("effects")
    if hits and hits.most_damage <= _MOST_DAMAGE and len(hits.types) <= _MOST_TYPES:
        known |= _OF_A_HIT | hits.fixed
    if not condition.reads <= known:
        return True
    try:
        return any(condition.value(Scope(rules, outlook.character, each)) for each in _tried(condition, hits))
    except ZeroDivisionError:
        return True


def _tried(condition: "Expression", hits: Hits | None) -> Iterator[Moment]:
    """A moment for each kind of hit that the condition can tell apart."""
    damages = range(hits.most_damage + 1) if hits and "damage" in condition.reads else [0]
    kinds: list[tuple[str, ...]] = [()]
    if hits and condition.reads & {"type", "types"}:
        kinds = [each for count in range(len(hits.types)) for each in permutations(hits.types, count + 1)]
    return (Moment("damage", None, *hit) for hit in product(damages, kinds, (False, True)))


def _widened(rules: Any, outlook: Outlook, place: str) -> Outlook:
    """With all that this rule's or table's commands may bring."""
    from feldsher.core.automation.commands import Special, effects_named
    from feldsher.core.automation.needs import commands_at, with_needs

    for command in commands_at(rules, place):
        named = frozenset(effects_named(rules, command))
        held = {each.key for each in outlook.character.effects}
        if isinstance(done := command.sample, Special):
            outlook = outlook if done.verb == "say" else replace(outlook, called=outlook.called | {done.what})
        elif done.action.verb.name.en == "lift" and named and not command.expressions:
            outlook = replace(outlook, ending=outlook.ending | named)
        else:
            needs = with_needs(rules, (("effects", key) for key in named | (outlook.unnamed & rules.effects.keys())))
            brought = {key for section, key in needs if section == "effects"}
            outlook = replace(
                outlook,
                moments=outlook.moments | _BY_COMMANDS,
                in_force=outlook.in_force | brought,
                ending=outlook.ending | brought | held,
                fixed=frozenset(),
                hits=None,
            )
    return outlook


@lru_cache(maxsize=128)
def _only(rules: Any, places: frozenset[str]) -> Any:
    """Rules are compared by identity, so the same places must give the same object."""
    off = [each for each in listeners(rules).rules if each.place not in places]
    own, effects = dict(rules.own), dict(rules.effects)
    for each in off:
        if each.carrier:
            carried, number = list(effects[each.carrier].rules), int(each.place.rpartition(".")[2])
            carried[number - 1] = replace(each.rule, enabled=False)
            effects[each.carrier] = replace(effects[each.carrier], rules=tuple(carried))
        else:
            own[each.place.removeprefix("own.")] = replace(each.rule, enabled=False)
    tables = {key: table for key, table in rules.tables.items() if f"tables.{key}" in places}
    return replace(rules, own=own, effects=effects, tables=tables)
