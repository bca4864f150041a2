"""Every rule and table by its place in the file, and which rules listen for each moment."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from feldsher.core.definitions import OwnRule, OwnTable
from feldsher.core.effects.definitions import effect_names, name_of
from feldsher.core.moments import MOMENTS, OCCASIONS
from feldsher.core.party import Member
from feldsher.core.settings import wording
from feldsher.core.world import HouseRules
from feldsher.text import Term, Text, Vocabulary

# The carrier of a rule in an injury's row. No effect has this key.
INJURY = ""
_AT_ONCE = frozenset({"turn", "turn-end", "damage", *(key for key, each in OCCASIONS.items() if each.results)})


class Trigger(Struct, frozen=True, eq=False):
    """A rule or a table, with its place: `own.infection`, `effects.concentrating.rules.1`, `tables.scars`."""

    place: str
    name: Text
    written: OwnRule | OwnTable
    # As a `Moment` has it, or None if the rule names none.
    when: str | None = "called"
    # The key of the effect that carries it, or `INJURY`.
    carrier: str | None = None
    enabled: bool = True
    for_monsters: bool = True

    @property
    def key(self) -> str:
        return self.place.partition(".")[2]

    @property
    def runs_at_once(self) -> bool:
        """Whether it is carried, and runs within a hit or a turn as the last of the shipped rules."""
        return self.carrier is not None and self.when in _AT_ONCE

    @property
    def choice(self) -> str | None:
        """The key under which its character is asked about it, if they are."""
        rule = self.written
        if isinstance(rule, OwnRule) and (bool(rule.cost) if rule.ask is None else rule.ask):
            return rule.choice or self.carrier or self.key
        return None

    @property
    def note(self) -> Text:
        """What its author says of it, which is shown with its question."""
        return wording(self.written.text if isinstance(self.written, OwnRule) else "")

    def leaves_out(self, character: Member) -> bool:
        return character.is_monster and not self.for_monsters


class Listeners(Struct, frozen=True):
    """The rules that are on, in the file's order, and the same by moment."""

    rules: tuple[Trigger, ...]
    own: dict[str | None, list[Trigger]]
    carried: dict[str | None, list[Trigger]]


@lru_cache(maxsize=32)
def triggers(rules: HouseRules) -> dict[str, Trigger]:
    """On or off: those that effects and injuries carry, then the table's own, then its tables."""

    def each() -> Iterator[Trigger]:
        for key, effect in rules.effects.items():
            if effect.rules:
                yield from _carried(rules, f"effects.{key}", name_of(rules.effects, key), effect.rules, key)
        for place, name, carried in rules.injuries_with_rules():
            yield from _carried(rules, place, name, carried, INJURY)
        for key, rule in rules.own.items():
            when = read_moment(rules, rule.when)
            yield Trigger(f"own.{key}", wording(rule.name or key), rule, when, None, rule.enabled, rule.monsters)
        for key, table in rules.tables.items():
            yield Trigger(f"tables.{key}", wording(table.name or key), table)

    return {trigger.place: trigger for trigger in each()}


@lru_cache(maxsize=32)
def listeners(rules: HouseRules) -> Listeners:
    on = (each for each in triggers(rules).values() if each.enabled and isinstance(each.written, OwnRule))
    found = Listeners(tuple(on), {}, {})
    for each in found.rules:
        (found.own if each.carrier is None else found.carried).setdefault(each.when, []).append(each)
    return found


@lru_cache(maxsize=32)
def choices_in(rules: HouseRules, *others: Term) -> Vocabulary:
    """Rules that share a choice go by the first one's name."""
    asking = reversed([each for each in listeners(rules).rules if each.choice])
    return Vocabulary(*others, *(Term(each.name.en, each.name.ru, each.choice or "") for each in asking))


def of_injuries(rules: HouseRules, character: Member) -> list[Trigger]:
    """An injury that is held keeps the rules that it came with, whatever has since become of its row."""
    held = rules.rules_held_by(character)
    return [each for name, carried in held for each in carried_by_injury(rules, name, carried) if each.enabled]


@lru_cache(maxsize=256)
def carried_by_injury(rules: HouseRules, name: Text, carried: tuple[OwnRule, ...]) -> tuple[Trigger, ...]:
    return tuple(_carried(rules, f"injuries.{name.en}", name, carried, INJURY))


def _carried(
    rules: HouseRules, place: str, name: Text, carried: tuple[OwnRule, ...], carrier: str
) -> Iterator[Trigger]:
    for number, rule in enumerate(carried, 1):
        named, when = wording(rule.name) if rule.name else name, read_moment(rules, rule.when)
        yield Trigger(f"{place}.rules.{number}", named, rule, when, carrier, rule.enabled)


def read_moment(rules: HouseRules, typed: str) -> str | None:
    if typed in MOMENTS and typed != "ends":  # as some hundreds of shipped rules have it
        return typed
    if key := MOMENTS.find(typed[:200]):
        return None if key == "ends" else key
    word, _, rest = typed[:300].strip().partition(" ")
    effect = MOMENTS.find(word) == "ends" and (rest if rest in rules.effects else effect_names(rules).find(rest))
    return f"ends {effect}" if effect else None


def names_in(section: Mapping[str, OwnRule | OwnTable]) -> Vocabulary:
    names = {key: wording(each.name or key) for key, each in section.items()}
    return Vocabulary(*(Term(name.en, name.ru, key) for key, name in names.items()))


def key_in(section: Mapping[str, OwnRule | OwnTable], typed: str) -> str | None:
    return typed if typed in section else names_in(section).find(typed)
