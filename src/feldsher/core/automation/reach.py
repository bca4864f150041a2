"""Which rules can strike in a question. Odds turn the others off, so that those cost nothing.

It errs only one way: a rule is kept unless it is sure to change no sheet.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from feldsher.core.access import Access
from feldsher.core.automation.compiling import compiled
from feldsher.core.automation.expressions import AND, OR, Expression, parts_of
from feldsher.core.automation.names import keys_that_vary
from feldsher.core.automation.needs import effects_needed
from feldsher.core.automation.scope import Scope
from feldsher.core.automation.triggers import INJURY, Trigger, listeners, triggers
from feldsher.core.moments import OCCASIONS, Moment
from feldsher.core.party import Member
from feldsher.core.world import HouseRules

R = TypeVar("R", bound=HouseRules)

_BY_COMMANDS = frozenset(key for key, each in OCCASIONS.items() if each.by_commands)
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
    # The places of the rules and tables that may be called for.
    called: frozenset[str] = frozenset()
    # False if a command may change even those keys of the sheet that nothing else does.
    settled: bool = True
    # The choices that they would take, if that is known. Odds ask nobody, so any other is a no.
    chosen: frozenset[str] | None = None
    # None if they may be of any kind.
    hits: Hits | None = None


def that_can_strike(rules: R, outlooks: Iterable[Outlook]) -> R:
    """These rules, with every rule that can strike none of these characters turned off, and no table but theirs."""
    kept: R = _only(rules, _reached(rules, list(outlooks)))
    return kept


def words_in(value: Any) -> Iterator[str]:
    """Every string at any depth, and so every key that the value names."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | dict | tuple | list):
        parts = astuple(value) if isinstance(value, Struct) else value.items() if isinstance(value, dict) else value
        for part in parts:
            yield from words_in(part) if part else ()


def _reached(rules: HouseRules, outlooks: list[Outlook]) -> frozenset[str]:
    """The places of the rules and tables. Each one that strikes may open the way to others."""
    found: list[set[str]] = [set() for _ in outlooks]
    while news := [(at, place) for at, each in enumerate(outlooks) for place in _next(rules, each, found[at])]:
        for at, place in news:
            found[at].add(place)
            access = compiled(rules, triggers(rules)[place]).access
            # Anyone may be the attacker, or a target.
            for touched in range(len(outlooks)) if access.reaches_source or access.aims else [at]:
                outlooks[touched] = _widened(rules, outlooks[touched], access)
    return frozenset[str]().union(*found)


def _next(rules: HouseRules, outlook: Outlook, found: set[str]) -> set[str]:
    called = (outlook.called & triggers(rules).keys()) - found  # if only to be refused
    carriers = {None, INJURY, *outlook.in_force}
    others = (each for each in listeners(rules).rules if each.carrier in carriers and each.place not in found)
    return {*called, *(each.place for each in others if _can_strike(rules, each, outlook))}


def _can_strike(rules: HouseRules, trigger: Trigger, outlook: Outlook) -> bool:
    when, _, ended = (trigger.when or "").partition(" ")
    if not (ended in outlook.ending if ended else when in outlook.moments):
        return False
    if trigger.leaves_out(outlook.character):
        return False
    if (
        outlook.chosen is not None
        and trigger.choice
        and trigger.choice not in outlook.chosen
        and trigger.when != "called"
    ):
        return False
    rule = compiled(rules, trigger)
    if not (rule.access.changes or rule.access.calls):
        return False
    return not rule.condition or _may_hold(rules, rule.condition, outlook, outlook.hits if when == "damage" else None)


def _may_hold(rules: HouseRules, condition: Expression, outlook: Outlook, hits: Hits | None) -> bool:
    for operator in (AND, OR):
        if len(parts := parts_of(condition, operator)) > 1:
            return bool(operator.work(_may_hold(rules, part, outlook, hits) for part in parts))
    access, reads = condition.access, condition.access.seen
    known = set(keys_that_vary(rules, "never") if outlook.settled else ())
    if hits and hits.most_damage <= _MOST_DAMAGE and len(hits.types) <= _MOST_TYPES:
        known |= {*OCCASIONS["damage"].tells, *hits.fixed}
    if not (reads <= known and access.asks.isdisjoint(outlook.in_force)):
        return True
    try:
        return any(condition.value(Scope(rules, outlook.character, each)) for each in _tried(reads, hits))
    except ZeroDivisionError:
        return True


def _tried(reads: frozenset[str], hits: Hits | None) -> Iterator[Moment]:
    """A moment for each kind of hit that a condition which reads these can tell apart."""
    damages = range(hits.most_damage + 1) if hits and "damage" in reads else [0]
    kinds: list[tuple[str, ...]] = [()]
    if hits and reads & {"type", "types"}:
        kinds = [each for count in range(len(hits.types)) for each in permutations(hits.types, count + 1)]
    critical, melee = ([False, True] if name in reads else [False] for name in ("critical", "melee"))
    for damage, types, is_critical, is_melee in product(damages, kinds, critical, melee):
        yield Moment("damage", None, damage, types, is_critical, melee=is_melee)


def _widened(rules: HouseRules, outlook: Outlook, access: Access) -> Outlook:
    """With all that steps of this access may bring."""
    outlook = replace(outlook, called=outlook.called | access.calls, ending=outlook.ending | access.lifts)
    if access.changes <= {"effects"} and not access.gives:
        return outlook
    brought = effects_needed(rules, access.effects | outlook.unnamed)
    return replace(
        outlook,
        moments=outlook.moments | _BY_COMMANDS,
        in_force=outlook.in_force | brought,
        ending=outlook.ending | brought | {held.key for held in outlook.character.effects},
        settled=False,
        hits=None,
    )


@lru_cache(maxsize=128)
def _only(rules: Any, places: frozenset[str]) -> Any:
    """Rules are compared by identity, so the same places must give the same object."""
    own, effects = dict(rules.own), dict(rules.effects)
    for each in listeners(rules).rules:
        if each.place in places or each.carrier == INJURY:
            continue
        if each.carrier is None:
            own[each.key] = replace(each.written, enabled=False)
        else:
            carried = (
                replace(rule, enabled=False) if rule is each.written else rule for rule in effects[each.carrier].rules
            )
            effects[each.carrier] = replace(effects[each.carrier], rules=tuple(carried))
    tables = {key: table for key, table in rules.tables.items() if f"tables.{key}" in places}
    return replace(rules, own=own, effects=effects, tables=tables)
