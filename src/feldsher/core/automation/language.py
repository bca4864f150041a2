"""What a game adds to the language: the `LANGUAGE` of its `language.py`, loaded only when a rule is read."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, Protocol

from msgspec import Struct

from feldsher.core.party import Member
from feldsher.core.world import Game, World, package_of
from feldsher.dice import Dice
from feldsher.text import Text, Vocabulary

Sort = Literal["number", "word", "list"]


class RollResult(Struct, frozen=True):
    outcome: Literal["success", "failure", "botch"]
    # By how much the roll beat its DC, or the successes of a pool.
    margin: int


class RuleRoll(Protocol):
    """A rule's `roll`, as it has been read."""

    @property
    def words(self) -> Text: ...

    @property
    def usual_dc(self) -> int | None:
        """None if the rule must give one."""

    def roll(self, dice: Dice, rules: Any, character: Any, dc: int, situation: Any) -> RollResult:
        """Roll it and say so. `situation` is a `Moment`'s."""


@dataclass(frozen=True, kw_only=True)
class Language:
    game: Game[Any, Any]
    # Someone to try commands on, and whose `show --json` says which keys there are.
    blank: Member
    # Keys of `MOMENTS` that never come in this game.
    lacks: tuple[str, ...] = ()
    # Commands that begin with a name, and yet are about more than that character.
    barred: tuple[str, ...]
    # Russian for each key of `show --json`, with a dot before a key within another: the usual name first.
    russian: Mapping[str, str]
    # By how a rule writes it, a condition or a command that has better words than its own.
    phrases: Mapping[str, Text] = field(default_factory=dict)
    # The words that a key can hold or list. Under `type` are the damage types.
    words: Mapping[str, Vocabulary]
    # Values as `show --json` has them, for keys that are read too often to describe the whole sheet each time.
    quick: Mapping[str, Callable[[Any, Any], Any]] = field(default_factory=dict)
    # The keys of the effects in force.
    held: Callable[[Any, Any], Collection[str]]
    # What `lift` can take away besides effects.
    liftable: Callable[[Any], Iterable[Text]] = lambda rules: ()
    # From the rules, the text of a `roll`, the rule's name and its clause. Refuses what is no roll.
    read_roll: Callable[[Any, str, Text, str], RuleRoll]
    dc_name: Text
    # The situation of a roll for which these effects and circumstances are named.
    situation: Callable[[tuple[str, ...]], Any] = lambda using: None
    # What must follow any command, for one character. It sets off no rule.
    settle: Callable[[Dice, Any, Any], Any]

    def alone(self, rules: Any, character: Member) -> World:
        return World(self.game, rules, self.game.state(characters=(character,)))

    def sheet(self, rules: Any, character: Member) -> dict[str, Any]:
        return dict(self.alone(rules, character).describe("en")["characters"][0])


def language_of(rules: object) -> Language:
    return _language_in(package_of(rules))


@cache
def _language_in(package: str) -> Language:
    """Looked up by name, since a rule runs commands and commands set off rules."""
    language: Language = import_module(f"{package}.language").LANGUAGE
    return language
