"""Acting in pain."""

from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import Situation, against_dc
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health.tokens import lose_hp_within
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Pang
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import PAIN_SAVE
from feldsher.text import Refusal


def worst_pain(character: Character) -> Pang | None:
    pangs = (Pang(injury.type, injury.pain) for injury in character.injuries if injury.pain)
    return max(pangs, key=lambda pang: pang.dc, default=None)


def check_able(dice: Dice, rules: Rules, character: Character) -> None:
    if not character.conscious:
        dice.forbid(say.CANNOT_ACT, name=character.name)
    elif causes := in_force(rules, character).denying("actions"):
        dice.forbid(say.NO_ACTIONS, name=character.name, causes=causes)


def act(dice: Dice, rules: Rules, character: Character, situation: Situation) -> Character:
    """A save against the worst pain. A failure costs the action and the reaction."""
    check_able(dice, rules, character)
    pang = worst_pain(character)
    if pang is None:
        dice.tell(say.NO_PAIN, character.name)
        return character
    save = against_dc(dice, rules, character, PAIN_SAVE, character.save_bonus, pang.dc, situation, "P1")
    if save.margin(pang.dc) >= 0:
        return replace(character, pang=None, acted=True)
    dice.tell(say.ACTION_LOST, character.name)
    return replace(character, reaction=False, pang=pang, acted=True)


def push_dice(rules: Rules, pang: Pang) -> str:
    return rules.pain.harsh if pang.dc >= rules.pain.harsh_from else rules.pain.mild


def push(dice: Dice, rules: Rules, character: Character) -> Character:
    """Act after a failed save, at the price of damage that no defence reduces."""
    if not rules.pain.push_through:
        dice.forbid(say.NO_PUSHING)
    check_able(dice, rules, character)
    if character.pang is None:
        dice.forbid(say.NOTHING_TO_PUSH, name=character.name)
    pang = character.pang or worst_pain(character)
    if pang is None:
        raise Refusal(say.NOTHING_TO_PUSH, name=character.name)
    damage = dice.formula(character.name, say.INTERNAL_DAMAGE, push_dice(rules, pang)) + character.proficiency
    dice.tell(say.PUSHES, character.name, added=character.proficiency, damage=damage)
    return lose_hp_within(dice, rules, replace(character, pang=None), damage, pang.type)
