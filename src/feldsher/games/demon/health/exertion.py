"""What physical exertion costs a patient, and someone woken by first aid."""

from collections.abc import Collection

from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.demon.health import harm
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, State
from feldsher.games.demon.model.house_rules import Rules

PHYSICAL = frozenset({"strength", "dexterity", "stamina"})


def lose_the_day(character: Character) -> Character:
    """A patient who does not rest gets no roll for the day."""
    return replace(character, stay=replace(character.stay, strained=True)) if character.stay else character


def exert(dice: Dice, rules: Rules, state: State, who: Collection[str | int | None]) -> State:
    """Call it after the action's own dice. Someone with no sheet has nothing to lose."""
    for c in state.characters:
        if c.name in who and (c.stay or c.woken) and dice.follows(c.name):
            state = state.put(dice.step(_exerted, rules, c))
    return state


def _exerted(dice: Dice, rules: Rules, character: Character) -> Character:
    if character.stay and not character.stay.strained:
        dice.tell(say.STRAIN_SPOILS_DAY, character.name)
    character = lose_the_day(character)
    if character.checked or not character.woken:
        return character
    return harm.stay_awake(dice, rules, replace(character, checked=True))
