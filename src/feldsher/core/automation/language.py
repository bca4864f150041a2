"""What a game adds to the language: the `LANGUAGE` of its `language.py`, loaded only when a rule is read."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct

from feldsher.core.automation.costs import Resources
from feldsher.core.automation.steps import Roll
from feldsher.core.party import Member
from feldsher.core.world import Game, HouseRules, World, package_of
from feldsher.dice import Dice
from feldsher.text import Refusal, Text, Vocabulary

# What can change a value of the sheet: only a command; also effects and falling; or any harm.
Varies = Literal["never", "with-effects", "with-harm"]


class SheetKey(Struct, frozen=True):
    """What a rule knows of a key of `show --json`."""

    # Its Russian names, the usual one first.
    ru: str
    # What the builder calls it, if it offers it.
    label: Text | None = None
    varies: Varies = "with-harm"
    # The words that it can hold or list.
    words: Vocabulary | None = None
    # From the rules and the character, for a value that is read too often to describe the whole sheet each time.
    read: Callable[[Any, Any], Any] | None = None


class RollRequest(Struct, frozen=True):
    """A rule's `roll`, with what else of the rule bears on it."""

    written: str
    rule_name: Text
    clause: str


class Language(Struct, frozen=True, kw_only=True):
    game: Game[Any, Any]
    # Someone whose `show --json` says which keys there are.
    blank: Member
    # By key, with a dot before one within another.
    keys: Mapping[str, SheetKey]
    damage_types: Vocabulary
    # The moments that never come in this game, and the names of a moment that it never has.
    lacks: tuple[str, ...] = ()
    # For a name of a moment that only this game has, the words that it can hold.
    abilities: Vocabulary | None = None
    # Commands that begin with a name, and yet are about more than that character.
    barred: tuple[str, ...]
    # Everyday conditions as a person would say them, by their `Expression.outline`.
    idioms: Mapping[str, Text]
    # From the rules, a character and a moment, the keys of the effects in force.
    held: Callable[[Any, Any, Any], Collection[str]]
    # What `lift` can take away besides effects.
    liftable: Callable[[Any], Iterable[Text]] = lambda rules: ()
    resources: Resources
    # The words that tell one kind of roll from another, for the name `roll`.
    roll_tags: Vocabulary | None = None
    # The mistakes in whatever else of the rules is written in the language.
    faults: Callable[[Any, Collection[str]], Iterable[Refusal]] = lambda rules, as_shipped: ()
    # Refuses what is no roll.
    read_roll: Callable[[RollRequest], Roll]
    dc_name: Text
    # The situation of a roll for which these effects and circumstances are named.
    situation: Callable[[tuple[str, ...]], Any] = lambda using: None
    # What must follow any command, for one character. It sets off no rule.
    settle: Callable[[Dice, Any, Any], Any]

    def world(self, rules: HouseRules, *characters: Member) -> World:
        return World(self.game, rules, self.game.state(characters=characters))

    def sheet(self, rules: HouseRules, character: Member) -> dict[str, Any]:
        return dict(self.world(rules, character).describe("en")["characters"][0])


def language_of(rules: HouseRules) -> Language:
    return _language_in(package_of(rules))


@cache
def _language_in(package: str) -> Language:
    """Looked up by name, since a rule runs commands and commands set off rules."""
    language: Language = import_module(f"{package}.language").LANGUAGE
    return language
