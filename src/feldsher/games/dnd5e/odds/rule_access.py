"""What a table's own rules can see of a sheet and do to it, and so which shortcuts they leave open.

A *blind* rule knows nothing of HP, tokens, wounds and injuries but whether any HP are left, and changes none of them
but by adding a token. Most that a table writes for a fight are such: a save, and then an effect.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from feldsher.core.access import RESULT
from feldsher.core.automation.compiling import access_with_calls
from feldsher.core.automation.names import keys_that_vary, names_of
from feldsher.core.automation.triggers import Trigger, listeners, of_injuries
from feldsher.core.game_odds import own_rules
from feldsher.core.moments import OCCASIONS, Moment
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health.lifecycle import triggers_now
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import NOTHING, mechanics_of
from feldsher.games.dnd5e.model.roll_kinds import INJURY_ROLLS

IN_A_FIGHT = frozenset(
    {"turn", "turn-end", "combat-end", *(key for key, each in OCCASIONS.items() if each.by_commands or each.tells)}
)
_OF_A_HIT = frozenset(key for key, each in OCCASIONS.items() if each.tells)


def acting_in_fights(rules: Rules) -> list[Trigger]:
    """Those of a table's own rules that have a moment that a fight can bring."""
    return [rule for rule in own_rules(rules) if rule.when in IN_A_FIGHT or rule.when not in OCCASIONS]


def acting_as_combat_ends(rules: Rules) -> list[Trigger]:
    """No turn starts then, and nobody is hit unless by another of these rules."""
    return [rule for rule in acting_in_fights(rules) if rule.when not in ("turn", *_OF_A_HIT)]


@lru_cache(maxsize=64)
def seeing_in_fights(rules: Rules) -> bool:
    return not _blind(rules, acting_in_fights(rules))


@lru_cache(maxsize=64)
def seeing_as_combat_ends(rules: Rules) -> bool:
    return not _blind(rules, acting_as_combat_ends(rules))


def carries_a_seeing_rule(rules: Rules, character: Character) -> bool:
    keys = in_force(rules, character).keys
    return not _blind(
        rules, [*(r for r in listeners(rules).rules if r.carrier in keys), *of_injuries(rules, character)]
    )


def meets_blows_blindly(rules: Rules, character: Character) -> bool:
    """Whether `Blow.meet` is sure to leave them as they are, and to need nothing but what a blind rule knows."""
    if any(triggers_now(rules, character, Moment(key)) for key in ("struck", "failed-save")):
        return False
    if not (first := triggers_now(rules, character, Moment("before-damage"))):
        return True
    return _blind(rules, first) and access_with_calls(rules, first).changes <= {RESULT}


def status_matters_as_combat_ends(rules: Rules, hero: Character) -> bool:
    """Whether being unconscious can bear on any roll then. Under the shipped rules it cannot."""
    fallen = in_force(rules, Character(name=hero.name, max_hp=1, hp=0))
    rolls = (fallen.on_roll(kind.tags) for kind in INJURY_ROLLS.values())
    return bool(acting_as_combat_ends(rules)) or any(
        on.advantage or on.disadvantage or on.fails or on.bonuses for on in rolls
    )


@lru_cache(maxsize=64)
def minding_concentration(rules: Rules) -> bool:
    """Whether it matters to a caster that they concentrate, apart from what hangs on that."""
    if CONCENTRATING not in rules.effects:
        return False
    if replace(mechanics_of(rules.effects[CONCENTRATING]), rules=()) != NOTHING:
        return True
    for each in listeners(rules).rules:
        access = access_with_calls(rules, [each])
        if each.carrier == CONCENTRATING:
            if access.changes - {"effects"} or access.gives or access.lifts - {CONCENTRATING}:
                return True
        elif each.when == f"ends {CONCENTRATING}" or CONCENTRATING in access.asks or "effects" in access.seen:
            return True
    return False


def _blind(rules: Rules, some: Sequence[Trigger]) -> bool:
    if not some:
        return True
    access, kept = access_with_calls(rules, some), keys_that_vary(rules, "never", "with-effects")
    hidden = {name.term.key for name in names_of(rules).of_sheet} - kept
    return hidden.isdisjoint(access.reads | (access.tests - {"hp"})) and access.changes <= {*kept, "tokens", RESULT}
