"""The end of a combat, for every state in which a hero may reach it."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.dnd5e.combat import turns
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.health.severity import judge, roll_fate
from feldsher.games.dnd5e.model.character import PLAIN_TYPE, Character, State, Tokens
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import forgetting, rule_access

# What blows change that no shipped rule reads when it rolls for injuries.
_HARM = ("hp", "temp_hp", "successes", "failures", "stable_for", "felled_for", "wounds", "rested")
# The house rules that it does not read, once no risks are left.
_UNREAD_RULES = {"wounds", "tokens", "dying", "pain"}
# How many heroes' work is kept for the question's later cases.
_MOST_KEPT = 8


class Ending(Struct, frozen=True):
    """How the GM ended the combat."""

    excess: bool = True
    situation: Situation = PLAIN


USUAL_ENDING = Ending()


def settled(dice: Dice, rules: Rules, character: Character) -> Character:
    """What follows every action in play: effects that can no longer last end, and the table's own rules act."""
    if not (character.effects or character.moments):
        return character
    [after] = lifecycle.settle_all(dice, rules, State(characters=(character,))).characters
    return replace(after, moments=()) if after.moments else after  # what was sent to an attacker, who is not followed


def combat_ends(dice: Dice, rules: Rules, character: Character, ending: Ending = USUAL_ENDING) -> Character:
    state = turns.end_combat(dice, rules, State(characters=(character,)), ending.excess, ending.situation)
    return settled(dice, rules, state[character.name])


def outlined(character: Character) -> Character:
    """Unless an own rule sees more, all that decides who is injured, dead or unconscious once the combat has ended."""
    wounds = character.wounds if character.risks else ()
    return replace(character, hp=min(character.hp, 1), successes=0, failures=0, wounds=wounds)


class Aftermath(ExactDice):
    """For one hero under one set of rules. Without `in_full`, the endings tell only of injuries, maimings and death."""

    def __init__(
        self, rules: Rules, hero: Character, budget: Budget, in_full: bool, ending: Ending = USUAL_ENDING
    ) -> None:
        super().__init__(budget, forgetting.for_end_of_combat(rules, (hero,), in_full))
        self._rules, self._in_full, self._ending = rules, in_full, ending
        self._sees_harm = rule_access.seeing_as_combat_ends(rules)
        self._keeps_status = rule_access.status_matters_as_combat_ends(rules, hero)
        self._as_at_first = {key: getattr(hero, key) for key in _HARM}
        self._leaves_alone = cache(self._leaves_health_alone)

    @classmethod
    def kept(cls, rules: Rules, hero: Character, budget: Budget, ending: Ending = USUAL_ENDING) -> "Aftermath":
        """The one from an earlier case of this question, if that had the same rules as far as the end reads them."""
        earlier: Aftermath | None = budget.kept.get((cls, hero, ending))
        read = (key for key in rules.__struct_fields__ if key not in _UNREAD_RULES)
        if earlier and all(getattr(rules, key) == getattr(earlier._rules, key) for key in read):
            earlier.budget = budget
            return earlier
        made = cls(rules, hero, budget, False, ending)
        if not rule_access.acting_as_combat_ends(rules) and (earlier or len(budget.kept) < _MOST_KEPT):
            budget.kept[cls, hero, ending] = made
        return made

    def of(self, fought: Distribution[Character]) -> tuple[Distribution[Character], Distribution[Character]]:
        """The endings from which to read injuries and deaths, and those from which to read HP and who is conscious.

        Most states differ only in `_HARM`, so the end is first played with that put back as the hero had it. If this
        leaves HP, their maximum and the status alone, that is the answer. If not, it is played on each state as it is.
        """
        starts = fought.map(self._unharmed)
        if all(map(self._leaves_alone, starts.weights)):
            return self.advanced(starts, self._ends), fought
        after = self.advanced(fought, self._ends)
        return after, after

    def of_one(self, fought: Character, rough: bool) -> tuple[Distribution[Character], Character | None] | None:
        """The endings, and the sheet from which to read whether they are conscious if that is not each ending.

        None if the HP are `rough`, and they matter.
        """
        self.budget.spend(10)
        start = self._unharmed(fought)
        if self._leaves_alone(start) and not (rough and self._sees_harm):
            return self._ends(start), fought
        return None if rough else (self._ends(fought), None)

    def ignores_hp(self, fought: Distribution[Character]) -> bool:
        """Whether `of` would give the same injuries and deaths whatever HP above 0 these states had."""
        return not self._sees_harm and all(map(self._leaves_alone, map(self._unharmed, fought.weights)))

    def distribution(self, rule: Callable[..., Any], /, *args: Hashable) -> Distribution[Any]:
        if rule is roll_fate:
            args = tuple(self._unharmed(each) if isinstance(each, Character) else each for each in args)
        elif rule is judge:  # whose rolls are the same for every type
            args = tuple(Tokens(PLAIN_TYPE, each.count) if isinstance(each, Tokens) else each for each in args)
        return super().distribution(rule, *args)

    def _ends(self, character: Character) -> Distribution[Character]:
        return self.distribution(combat_ends, self._rules, character, self._ending)

    def _unharmed(self, character: Character) -> Character:
        if character.dead or self._sees_harm:
            return character
        return outlined(character) if self._keeps_status else replace(character, **self._as_at_first)

    def _leaves_health_alone(self, start: Character) -> bool:
        def health(c: Character) -> tuple[object, ...]:
            return (c.status, c.hp, max_hp(self._rules, c)) if self._in_full else (c.status,)

        was = health(start)
        return all(health(end) == was for end in self._ends(start).weights)
