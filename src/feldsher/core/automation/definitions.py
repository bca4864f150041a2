"""A rule and a table as a rules file writes them, and which rules listen for each moment."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of, vocabulary
from feldsher.core.moments import MOMENTS, Moment
from feldsher.core.party import C
from feldsher.core.settings import DiceFormula, Heading, Results, Wording, wording
from feldsher.core.world import SettingsGroup
from feldsher.text import Term, Text, Vocabulary

MOST_RULES = 100
MOST_CARRIED = 10
MOST_TABLES = 50
MOST_ROWS = 100
MOST_COMMANDS = 10
OUTCOMES = ("then", "success", "failure", "botch")

Commands = Annotated[tuple[str, ...], Meta(max_length=MOST_COMMANDS)]


class OwnRule(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    # What it is for, in its author's words.
    text: Wording | str = ""
    enabled: bool = True
    when: str
    if_: str = field(name="if", default="")
    roll: str | int = ""
    dc: str | int = ""
    success: Commands = ()
    failure: Commands = ()
    botch: Commands = ()
    then: Commands = ()
    # A rule that an effect carries is for whoever has the effect, whatever this says.
    monsters: bool = False
    # Shown beside its roll.
    clause: str = ""


class OwnRow(SettingsGroup, frozen=True, omit_defaults=True):
    roll: Results
    text: Wording | str = ""
    then: Commands = ()


class OwnTable(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    dice: DiceFormula
    rows: Annotated[tuple[OwnRow, ...], Meta(min_length=1, max_length=MOST_ROWS)]


# The types of the sections `own` and `tables`, and of an effect's `rules`.
OwnRules = Annotated[dict[str, OwnRule], Meta(max_length=MOST_RULES), Heading("Our own rules", "Свои правила")]
OwnTables = Annotated[dict[str, OwnTable], Meta(max_length=MOST_TABLES), Heading("Our own tables", "Свои таблицы")]
Carried = Annotated[tuple[OwnRule, ...], Meta(max_length=MOST_CARRIED)]


class Placed(Struct, frozen=True, eq=False):
    """A rule with its place in the file, such as `own.infection` or `effects.concentrating.rules.1`."""

    place: str
    name: Text
    rule: OwnRule
    # As a `Moment` has it, or None if the rule names none.
    when: str | None
    # The key of the effect that carries it.
    carrier: str | None = None


class Listeners(Struct, frozen=True):
    """The rules that are on, in the file's order, and the same by moment."""

    rules: tuple[Placed, ...]
    own: dict[str | None, list[Placed]]
    carried: dict[str | None, list[Placed]]


@lru_cache(maxsize=32)
def effect_names(rules: Any) -> Vocabulary:
    return vocabulary(rules.effects)


def read_moment(rules: Any, typed: str) -> str | None:
    if key := MOMENTS.find(typed[:200]):
        return None if key == "ends" else key
    word, _, rest = typed[:300].strip().partition(" ")
    effect = MOMENTS.find(word) == "ends" and (rest if rest in rules.effects else effect_names(rules).find(rest))
    return f"ends {effect}" if effect else None


@lru_cache(maxsize=32)
def placed(rules: Any) -> dict[str, Placed]:
    """Every rule by its place, on or off: those that effects carry, and then the table's own."""

    def each() -> Iterator[Placed]:
        for key, effect in getattr(rules, "effects", {}).items():
            for number, rule in enumerate(getattr(effect, "rules", ()), 1):
                name = wording(rule.name) if rule.name else name_of(rules.effects, key)
                yield Placed(f"effects.{key}.rules.{number}", name, rule, read_moment(rules, rule.when), key)
        for key, rule in getattr(rules, "own", {}).items():
            yield Placed(f"own.{key}", wording(rule.name or key), rule, read_moment(rules, rule.when))

    return {rule.place: rule for rule in each()}


@lru_cache(maxsize=32)
def listeners(rules: Any) -> Listeners:
    found = Listeners(tuple(each for each in placed(rules).values() if each.rule.enabled), {}, {})
    for each in found.rules:
        (found.carried if each.carrier else found.own).setdefault(each.when, []).append(each)
    return found


def listens(rules: Any, key: str) -> bool:
    found = listeners(rules)
    return key in found.own or key in found.carried


def note(rules: Any, character: C, moment: Moment) -> C:
    """Queue a moment for `engine.react`, if any rule listens for it. Otherwise the character is returned as it is."""
    if character.dead or not listens(rules, moment.key):
        return character
    return replace(character, moments=(*character.moments, replace(moment, causes=character.running)))


def names_in(section: dict[str, OwnRule] | dict[str, OwnTable]) -> Vocabulary:
    names = {key: wording(each.name or key) for key, each in section.items()}
    return Vocabulary(*(Term(name.en, name.ru, key) for key, name in names.items()))


def key_in(section: dict[str, OwnRule] | dict[str, OwnTable], typed: str) -> str | None:
    return typed if typed in section else names_in(section).find(typed)
