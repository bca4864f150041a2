"""Medicine checks, by a medic with a sheet or by anyone with a typed bonus."""

from msgspec import Struct

from feldsher.dice import Dice
from feldsher.dice.base import Subject
from feldsher.games.dnd5e.d20 import Situation, against_dc
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import MEDICINE


class Medic(Struct, frozen=True, cache_hash=True):
    bonus: int = 0
    # Who rolls, with whatever is in force on them. With none, the roll is recorded under the patient's name.
    sheet: Character | None = None


def usual_medic(rules: Rules, state: State) -> Character | None:
    """The last one named, while they are able to act."""
    medic = state[state.medic] if state.medic else None
    return medic if medic and medic.conscious and not in_force(rules, medic).denying("actions") else None


def margin(
    dice: Dice, rules: Rules, medic: Medic, patient: str, dc: int, situation: Situation, clause: str, topic: str = ""
) -> int:
    """0 or more is a success. The face stays with the patient, whoever an amendment makes the medic."""
    owner = patient if medic.sheet else None
    with dice.about(Subject(owner=owner, topic=topic, patient=owner)):
        return against_dc(dice, rules, medic.sheet or patient, MEDICINE, medic.bonus, dc, situation, clause).margin(dc)


def succeeds(
    dice: Dice, rules: Rules, medic: Medic, patient: str, dc: int, situation: Situation, clause: str, topic: str = ""
) -> bool:
    """As a step, this gives exact dice two results to follow and not twenty."""
    return margin(dice, rules, medic, patient, dc, situation, clause, topic) >= 0
