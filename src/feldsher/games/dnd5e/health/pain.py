"""Acting in pain."""

from msgspec.structs import replace

from feldsher.core.choices import choose
from feldsher.dice import Dice
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health.tokens import lose_hp_within
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Pang, State
from feldsher.games.dnd5e.model.house_rules import PUSH, Rules
from feldsher.games.dnd5e.model.roll_kinds import PAIN_SAVE
from feldsher.games.dnd5e.resisting import save
from feldsher.text import Phrase, Refusal, Text

PAIN_UNTESTED = Phrase(
    "has made no save against pain this turn", "спасброска от боли в этот ход ещё не было", "P1", "due"
)
LOST_TO_PAIN = Phrase(
    "{name} has lost the action to pain, and has not pushed through.",
    "{name}: действие потеряно из-за боли, и она не преодолена.",
    "P1",
)
PRICE = Text("{dice}{added:+} damage", "{dice}{added:+} урона")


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
    character, margin = save(dice, rules, character, PAIN_SAVE, pang.dc, situation, "P1")
    if margin >= 0:
        return replace(character, pang=None, acted=True)
    dice.tell(say.ACTION_LOST, character.name)
    return replace(character, reaction=False, pang=pang, acted=True)


def before_acting(
    dice: Dice, rules: Rules, state: State, name: str, situation: Situation, takes: str = "action"
) -> tuple[State, bool]:
    """The first action of their own turn brings the save. Gives the state, and whether the action goes ahead."""
    character, own_turn = state[name], state.turn == name
    check_able(dice, rules, character)
    if own_turn and takes in ("action", "bonus") and takes not in state.spent:
        state = replace(state, spent=(*state.spent, takes))
    if takes != "action":
        return state, True
    if character.pang:
        dice.forbid(LOST_TO_PAIN, name=name)
    if character.pang or character.acted or not worst_pain(character):
        return state, True
    if not own_turn:
        if state.turn is None:
            dice.tell(PAIN_UNTESTED, name)
        return state, True
    # What the table says of the action's own rolls is not for this save.
    character = dice.step(act, rules, character, Situation(using=situation.of(name).using))
    if character.pang and rules.pain.push_through:
        price = PRICE.format(dice=read_formula(push_dice(rules, character.pang)), added=character.proficiency)
        character, pushes = choose(dice, character, PUSH.key, PUSH, price)
        character = dice.step(push, rules, character) if pushes else character
    return state.put(character), character.conscious and not character.pang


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
