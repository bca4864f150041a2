"""What a table's own rules can see of a sheet and do to it, and so which shortcuts they leave open.

A *blind* rule knows nothing of HP, tokens, wounds and injuries but whether any HP are left, and changes none of them
but by adding a token. Most that a table writes for a fight are such: a save, and then an effect.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from feldsher.core.automation.definitions import OUTCOMES, Placed, listeners
from feldsher.core.common_fields import given
from feldsher.core.game_odds import own_rules
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import NOTHING, mechanics_of
from feldsher.games.dnd5e.model.roll_kinds import INJURY_ROLLS

if TYPE_CHECKING:
    from feldsher.core.automation.commands import RuleCommand
    from feldsher.core.automation.expressions import Expression

# Nothing but a command changes these keys of the sheet.
FIXED = frozenset(
    {"name", "monster", "hidden", "level", "hit_die", "con_save", "str", "dex", "con", "int", "wis", "cha"}
)
_SEEN_BY_THE_BLIND = FIXED | {"damage", "type", "types", "critical", "margin", "effects", "status", "max_hp"}
# As `Expression.words` has them.
_WHETHER_ANY_HP = {"hp > 0", "0 < hp", "hp ≥ 1", "hp = 0", "hp ≠ 0", "hp ≤ 0", "hp < 1"}
_OUTSIDE_FIGHTS = ("day", "short-rest", "long-rest", "called")


def acting_in_fights(rules: Rules) -> bool:
    """Whether any of a table's own rules has a moment that a fight can bring."""
    return any(rule.when not in _OUTSIDE_FIGHTS for rule in own_rules(rules))


def acting_as_combat_ends(rules: Rules) -> bool:
    return bool(_as_combat_ends(rules))


@lru_cache(maxsize=64)
def seeing_in_fights(rules: Rules) -> bool:
    return acting_in_fights(rules) and not _all_blind(rules, [*own_rules(rules)])


@lru_cache(maxsize=64)
def seeing_as_combat_ends(rules: Rules) -> bool:
    called = [each for each in own_rules(rules) if each.when == "called"]
    return acting_as_combat_ends(rules) and not _all_blind(rules, _as_combat_ends(rules) + called)


def carries_a_seeing_rule(rules: Rules, character: Character) -> bool:
    keys = in_force(rules, character).keys
    carried = [each for each in listeners(rules).rules if each.carrier in keys]
    return bool(carried) and not _all_blind(rules, carried + listeners(rules).own.get("called", []))


def status_matters_as_combat_ends(rules: Rules, hero: Character) -> bool:
    """Whether being unconscious can bear on any roll then. Under the shipped rules it cannot."""
    fallen = in_force(rules, Character(name=hero.name, max_hp=1, hp=0))
    rolls = (fallen.on_roll(kind.tags) for kind in INJURY_ROLLS.values())
    return acting_as_combat_ends(rules) or any(
        on.advantage or on.disadvantage or on.fails or on.bonuses for on in rolls
    )


@lru_cache(maxsize=64)
def minding_concentration(rules: Rules) -> bool:
    """Whether it matters to a caster that they concentrate, apart from what hangs on that."""
    if CONCENTRATING not in rules.effects:
        return False
    if mechanics_of(rules.effects[CONCENTRATING]) != NOTHING:
        return True
    for each in listeners(rules).rules:
        if each.carrier == CONCENTRATING:
            if any(line != f"lift {CONCENTRATING}" for outcome in OUTCOMES for line in getattr(each.rule, outcome)):
                return True
        elif each.when == f"ends {CONCENTRATING}" or any(
            part.lists_effects or CONCENTRATING in part.effects for part in _expressions(rules, each.place)
        ):
            return True
    return False


def _as_combat_ends(rules: Rules) -> list[Placed]:
    """No turn starts then, and nobody is hit unless by another of these rules."""
    return [rule for rule in own_rules(rules) if rule.when not in (*_OUTSIDE_FIGHTS, "turn", "damage")]


def _all_blind(rules: Rules, some: list[Placed]) -> bool:
    from feldsher.core.automation.needs import commands_at  # slow to load

    places = [*(each.place for each in some), *(f"tables.{key}" for key in rules.tables)]
    reading = all(_reads_blindly(part) for place in places for part in _expressions(rules, place))
    return reading and all(_acts_blindly(rules, command) for place in places for command in commands_at(rules, place))


def _expressions(rules: Rules, place: str) -> Iterator["Expression"]:
    from feldsher.core.automation.needs import expressions_at

    return expressions_at(rules, place)


def _reads_blindly(expression: "Expression") -> bool:
    if expression.parts:
        return all(map(_reads_blindly, expression.parts))
    return expression.reads <= _SEEN_BY_THE_BLIND or expression.words.en in _WHETHER_ANY_HP


def _acts_blindly(rules: Rules, command: "RuleCommand") -> bool:
    from feldsher.core.automation.commands import Special, effects_named

    if isinstance(command.sample, Special):
        return True
    action, named = command.sample.action, effects_named(rules, command)
    match action.verb.name.en:
        case "effect":
            return not any(rules.effects[key].adds_hp for key in named)
        case "lift":  # of an effect, and not of an injury
            return bool(named) and not command.expressions
        case "set":
            return set(given(action, "name")) <= {"dead", "reaction"}
    return action.verb.name.en == "token"
