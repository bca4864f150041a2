"""When bleeding starts, and what holds it."""

from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text.durations import MINUTE


def calm_interval(rules: Rules) -> int:
    return rules.bleeding.calm_minutes * MINUTE


def held_by_care(rules: Rules, character: Character) -> bool:
    return bool(character.stay and character.stay.rating >= 0 and rules.bleeding.held_by_care)


def ticking(rules: Rules, character: Character) -> bool:
    return character.bleeds_in is not None and not character.tough and not held_by_care(rules, character)


def start(rules: Rules, character: Character) -> Character:
    """It does not stack, and its timer does not restart."""
    return replace(character, bleeds_in=character.bleeds_in or calm_interval(rules))


def is_heavy(rules: Rules, levels: int) -> bool:
    """Whether so many levels of lethal or aggravated damage, after soak, start bleeding."""
    return levels > rules.bleeding.more_than


def after_hit(dice: Dice, rules: Rules, target: Character, levels: int, kind: str) -> Character:
    if kind == "bashing" or not is_heavy(rules, levels) or target.bleeds_in is not None:
        return target
    if target.tough:
        dice.tell(say.BLOOD_FOR_SHOW, target.name)
        return target
    dice.tell(say.BLEEDING_STARTS, target.name, most=rules.bleeding.more_than, minutes=rules.bleeding.calm_minutes)
    if held_by_care(rules, target):
        dice.tell(say.BLEEDING_HELD, target.name)
    return start(rules, target)
