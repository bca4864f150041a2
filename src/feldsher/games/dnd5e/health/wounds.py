"""Risks and open wounds."""

from typing import Literal

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.health import medicine
from feldsher.games.dnd5e.health.medicine import Medic
from feldsher.games.dnd5e.health.prone import after_waking
from feldsher.games.dnd5e.health.tokens import after_a_fall, gain_tokens, lose_hp_within
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Risk, Wound
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import CONFIRMATION
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.resisting import save
from feldsher.text import Refusal
from feldsher.text.durations import HOUR, Span


def threshold(rules: Rules, character: Character) -> int:
    return rules.wounds.threshold + character.con_modifier


def limit(rules: Rules, character: Character) -> int:
    return max(character.con_modifier + (character.level + 1) // 2, rules.wounds.least_limit)


def confirmation_dc(rules: Rules, character: Character) -> int:
    return rules.wounds.confirmation_dc + rules.wounds.dc_per_risk * len(character.risks)


def harm_of(rules: Rules, target: Character, damage: int) -> Literal["risk", "wound"] | None:
    """Nothing else in a fight reads `threshold` or `open_at`, and odds rely on that when they tune either."""
    least = threshold(rules, target)
    if not rules.wounds.enabled or damage < least:
        return None
    return "wound" if damage >= least * rules.wounds.open_at else "risk"


def risk_or_wound(dice: Dice, rules: Rules, target: Character, kind: str, damage: int) -> Character:
    if not (harm := harm_of(rules, target, damage)):
        return target
    least = threshold(rules, target)
    if harm == "wound":
        times = say.TIMES.get(rules.wounds.open_at) or say.MANY_TIMES.format(count=rules.wounds.open_at)
        dice.tell(say.WOUND_AT_ONCE, target.name, damage=damage, times=times, least=least * rules.wounds.open_at)
        return open_wound(dice, rules, target, kind)
    dice.tell(say.RISK, target.name, damage=damage, least=least)
    return replace(target, risks=(*target.risks, Risk(kind, damage)))


def confirm(dice: Dice, rules: Rules, character: Character, situation: Situation) -> Character:
    """One save clears every risk. A failure opens a wound, and a bad one gives a token too."""
    cleared = replace(character, risks=())
    if not character.risks or not rules.wounds.enabled:
        return cleared
    dc = confirmation_dc(rules, character)
    cleared, margin = save(dice, rules, cleared, CONFIRMATION, dc, situation, "W2")
    if margin >= 0:
        return cleared
    kind = max(character.risks, key=lambda risk: risk.damage).type
    wounded = open_wound(dice, rules, cleared, kind)
    if -margin >= rules.tokens.failed_by:
        wounded = gain_tokens(dice, wounded, kind, say.TOKEN_FOR_FAILING)
    return after_a_fall(dice, rules, character, wounded, kind)


def open_wound(dice: Dice, rules: Rules, character: Character, kind: str) -> Character:
    """One more wound, which knocks them out if it is past the limit."""
    wounded = emit(rules, replace(character, wounds=(*character.wounds, Wound(kind))), Moment("wound"))
    most = limit(rules, character)
    dice.tell(say.WOUND_OPENS, character.name, type=DAMAGE_TYPES[kind], count=len(wounded.wounds), most=most)
    if len(wounded.wounds) <= most or not wounded.conscious:
        return wounded
    seconds = max(dice.formula(character.name, say.FELLED_HOURS, rules.wounds.felled_hours) * HOUR, 1)
    dice.tell(say.FELLED, character.name, span=Span(seconds))
    return replace(wounded, felled_for=seconds, pang=None)


def bleed(dice: Dice, rules: Rules, character: Character) -> Character:
    """Each bleeding wound costs HP, while there are any to lose."""
    loss = character.bleeding * rules.wounds.bleed
    if not loss or not character.hp or not rules.wounds.enabled:
        return character
    dice.tell(say.BLEEDS, character.name, loss=loss)
    return lose_hp_within(dice, rules, character, loss, character.wounds[-1].type)


def stop_bleeding(character: Character) -> Character:
    return replace(character, wounds=tuple(Wound(wound.type, bleeding=False) for wound in character.wounds))


def let_bleeding_end(dice: Dice, rules: Rules, character: Character) -> Character:
    """With no help, as a combat or a rest ends."""
    if character.bleeding and rules.wounds.enabled and not character.dead:
        dice.tell(say.BLEEDING_ENDS, character.name)
    return stop_bleeding(character)


def staunch(dice: Dice, rules: Rules, patient: Character, medic: Medic, situation: Situation) -> Character:
    if not patient.bleeding:
        raise Refusal(say.NOT_BLEEDING, name=patient.name)
    if medicine.margin(dice, rules, medic, patient.name, rules.wounds.staunch_dc, situation, "W3") < 0:
        return patient
    dice.tell(say.STAUNCHED, patient.name)
    return stop_bleeding(patient)


def close_wounds(dice: Dice, rules: Rules, patient: Character, count: int) -> Character:
    """The newest close first, as those are the ones that may still bleed."""
    closed = replace(patient, wounds=patient.wounds[:-count])
    dice.tell(say.WOUNDS_CLOSE, patient.name, before=len(patient.wounds), after=len(closed.wounds))
    woken = within_limit(rules, closed)
    if woken.conscious and not closed.conscious:
        dice.tell(say.WAKES, patient.name)
    return after_waking(dice, rules, closed, woken)


def within_limit(rules: Rules, character: Character) -> Character:
    """The felled wake once they are back within the limit."""
    return replace(character, felled_for=None) if len(character.wounds) <= limit(rules, character) else character


def use_kit(dice: Dice, rules: Rules, patient: Character, medic: Medic, situation: Situation) -> Character:
    """A Medicine check with a healer's kit closes one wound or two, once between long rests."""
    if not patient.wounds:
        raise Refusal(say.NO_WOUNDS_TO_TREAT, name=patient.name)
    if patient.kit_used:
        dice.forbid(say.KIT_USED, name=patient.name)
    dc = rules.wounds.kit_dc + rules.wounds.kit_dc_per_wound * len(patient.wounds)
    margin = medicine.margin(dice, rules, medic, patient.name, dc, situation, "W5")
    patient = replace(patient, kit_used=True)
    return close_wounds(dice, rules, patient, 2 if margin >= rules.wounds.kit_margin else 1) if margin >= 0 else patient
