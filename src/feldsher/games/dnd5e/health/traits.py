"""A monster that is down and not dead, and its traits while no turns are taken."""

from feldsher.core.automation.engine import triggers_now
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health.hit_points import die
from feldsher.games.dnd5e.model.character import ROUND, Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Predicate

# More than any shipped monster needs to regenerate fully.
MOST_TURNS_IN_A_WAIT = 20

STAYS_DOWN = Predicate("cannot get up from 0 HP, and dies", "уже не поднимется и погибает", "A7", "bad")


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
    traits = [key for key in in_force(rules, c).keys if key in rules.effects and rules.effects[key].trait]
    if of_traits := triggers_now(rules, c, "turn", traits):
        from feldsher.core.automation.running import take_at_once  # only a monster with such a trait pays for this

        c, _ = take_at_once(dice, rules, c, of_traits, Moment("turn", carried=True))
    return succumb(dice, c)
