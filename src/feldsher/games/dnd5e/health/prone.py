"""Being left on the ground, and getting up."""

from feldsher.core.effects import holding
from feldsher.core.lasting import Held
from feldsher.dice import Dice
from feldsher.games.dnd5e.effects.in_force import UNCONSCIOUS, in_force
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Predicate

PRONE = "prone"
# As a fall or an attack leaves it. Whoever the GM makes prone may have chosen to lie, and is left to.
KNOCKED_DOWN = Held(key=PRONE, until="standing")

STILL_DOWN = Predicate("is prone until their turn", "лежит до своего хода", "E7", "routine")
STANDS_UP = Predicate("stands up, for half their movement", "встаёт, потратив половину перемещения", "E7")


def after_waking(dice: Dice, rules: Rules, before: Character, after: Character) -> Character:
    """Whoever has come round between the two is prone."""
    if UNCONSCIOUS not in in_force(rules, before).keys:
        return after
    force = in_force(rules, after)
    if UNCONSCIOUS in force.keys or PRONE not in rules.effects or PRONE in after.immune_to or force.preventing(PRONE):
        return after
    dice.tell(STILL_DOWN, after.name)
    return holding.hold(rules.effects, after, KNOCKED_DOWN)


def can_stand(rules: Rules, character: Character, held: Held) -> bool:
    return held.until == KNOCKED_DOWN.until and in_force(rules, character).speed(character.speed) > 0


def stand_up(dice: Dice, rules: Rules, character: Character) -> Character:
    held = holding.find(character, PRONE)
    if not (held and can_stand(rules, character, held)):
        return character
    dice.tell(STANDS_UP, character.name)
    return holding.drop(character, [held])
