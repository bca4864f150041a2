"""A7. What the traits in effects/traits.toml need besides their own rules: being down, absorbing and surviving."""

from collections.abc import Mapping

from feldsher.core.automation.definitions import listeners
from feldsher.core.effects.definitions import lasting_of
from feldsher.core.moments import Moment
from feldsher.dice import Dice, Why
from feldsher.games.dnd5e.d20 import Situation, passes
from feldsher.games.dnd5e.effects.in_force import InForce, in_force
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.health.healing import heal
from feldsher.games.dnd5e.health.hit_points import die
from feldsher.games.dnd5e.model import roll_kinds
from feldsher.games.dnd5e.model.character import ROUND, Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import Effect
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Predicate

# More than any shipped monster needs to regenerate fully.
MOST_TURNS_IN_A_WAIT = 20

STAYS_DOWN = Predicate("cannot get up from 0 HP, and dies", "уже не поднимется и погибает", "A7", "bad")
SURVIVES = Predicate("stays standing ({causes})", "остаётся на ногах ({causes})", "A7", "due")
ABSORBS = Predicate("is only healed by {type:genitive}", "от {type:genitive} только лечится", "A7", "due")
LAST_SAVE = roll_kinds.save(Why("save to stay up", "спасбросок, чтобы устоять", "survival"), "con")


def succumb(dice: Dice, c: Character) -> Character:
    """Once its turn has started, a monster that nothing has raised from 0 HP dies."""
    if not c.monster or c.hp or c.dead:
        return c
    dice.tell(STAYS_DOWN, c.name)
    return die(c)


def as_time_passes(dice: Dice, rules: Rules, c: Character, seconds: int) -> Character:
    """For a monster's traits each round of a wait is a turn, for as long as that changes anything."""
    for _ in range(min(seconds // ROUND, MOST_TURNS_IN_A_WAIT) if c.monster and not c.dead else 0):
        before, c = c, _idle_turn(dice, rules, c)
        if c.dead or c == before:
            break
    return c


def as_combat_ends(dice: Dice, rules: Rules, c: Character) -> Character:
    """A monster that is down has the start of its next turn now, so that the fight leaves it alive or dead."""
    return _idle_turn(dice, rules, c) if c.monster and not (c.hp or c.dead) else c


def _idle_turn(dice: Dice, rules: Rules, c: Character) -> Character:
    held = in_force(rules, c).keys
    carried = listeners(rules).carried.get("turn", ())
    if of_traits := [each for each in carried if each.carrier in held and rules.effects[each.carrier].trait]:
        from feldsher.core.automation.running import (
            take_carried,  # only a monster with such a trait pays for this import
        )

        c = take_carried(dice, rules, c, of_traits, Moment("turn", carried=True))
    return succumb(dice, c)


def absorb(
    dice: Dice, rules: Rules, c: Character, force: InForce, dealt: Mapping[str, int]
) -> tuple[Character, set[str]]:
    """Once healed by whatever they absorb, and the types that did so."""
    kinds = [kind for kind in dealt if any(kind in cause.changes.absorbs for cause in force.causes)]
    for kind in kinds:
        dice.tell(ABSORBS, c.name, type=DAMAGE_TYPES[kind])
        c = heal(dice, rules, c, dealt[kind])
    return c, set(kinds)


def withstand(
    dice: Dice,
    rules: Rules,
    c: Character,
    force: InForce,
    damage: int,
    kinds: tuple[str, ...],
    critical: bool,
    situation: Situation,
) -> tuple[Character, int]:
    """The character, and the HP to lose: all but 1, if a trait lets them survive."""
    loss, was = damage, {*kinds, *["critical"] * critical}
    for cause in force.causes:
        stand = cause.changes.survives if isinstance(cause.changes, Effect) else None
        if stand is None or not 0 < c.hp <= loss - c.temp_hp or was.intersection(stand.unless):
            continue
        if stand.leaves in force.keys or damage > (stand.up_to or damage):
            continue
        if stand.dc is None or dice.step(passes, rules, c, LAST_SAVE, c.save_bonus, stand.dc + damage, situation, "A7"):
            dice.tell(SURVIVES, c.name, causes=cause.name)
            loss, c = c.temp_hp + c.hp - 1, _leave(dice, rules, c, stand.leaves)
    return c, loss


def _leave(dice: Dice, rules: Rules, c: Character, key: str) -> Character:
    if key not in rules.effects:
        return c
    return lifecycle.gain(dice, rules, c, lifecycle.usual(rules, key, lasting_of(rules.effects, key)))
