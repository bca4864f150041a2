"""The health boxes: marking them, and healing them."""

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.demon.effects import complications, in_force
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE, SIGNS
from feldsher.text import Lang, Refusal, Text


def penalties(rules: Rules, character: Character) -> tuple[int | None, ...]:
    """One for each box, with None for Incapacitated. A character's extra boxes are at the top."""
    return (0,) * character.extra_boxes + rules.health.penalties + (None,)


def boxes(rules: Rules, character: Character) -> int:
    return character.extra_boxes + len(rules.health.penalties) + 1


def incapacitated(rules: Rules, character: Character) -> bool:
    return character.marked >= boxes(rules, character)


def box_penalty(rules: Rules, character: Character) -> int | None:
    return penalties(rules, character)[character.marked - 1] if character.marked else 0


def penalty(rules: Rules, character: Character) -> int | None:
    """The one in force: an effect may let its bearer ignore it, but never lifts Incapacitated."""
    by_boxes = box_penalty(rules, character)
    return 0 if by_boxes and in_force.ignores_wounds(rules, character) else by_boxes


def able(rules: Rules, character: Character) -> bool:
    return character.status == "conscious" and not incapacitated(rules, character)


def marks(rules: Rules, character: Character) -> list[str | None]:
    kinds = ["aggravated"] * character.aggravated + ["lethal"] * character.lethal + ["bashing"] * character.bashing
    return [*kinds, *[None] * (boxes(rules, character) - character.marked)]


def mark(dice: Dice, rules: Rules, character: Character, levels: int, kind: str) -> Character:
    """Levels fill the empty boxes, then worsen bashing ones, and then kill."""
    counts = character.levels
    room = boxes(rules, character) - character.marked
    counts[kind] += min(levels, room)
    overflow = max(levels - room, 0)
    worsened = min(overflow, counts["bashing"])
    counts["bashing"] -= worsened
    counts["aggravated" if kind == "aggravated" else "lethal"] += worsened
    hurt = replace(character, rested=0, **counts)
    dice.tell(say.MARKED, character.name, levels=levels, kind=DAMAGE[kind], track=Track(rules, hurt))
    if worsened:
        dice.tell(say.OVERFLOW, character.name, count=worsened)
    if overflow > worsened:
        dice.tell(say.DIES, character.name)
        return die(hurt)
    if room and incapacitated(rules, hurt) and not hurt.unconscious:
        dice.tell(say.INCAPACITATED, character.name)
        return fall(rules, hurt)
    return hurt


def fall(rules: Rules, character: Character) -> Character:
    """Pass out, which is a moment for the table's own rules."""
    return pass_out(character if character.unconscious else emit(rules, character, Moment("fall")))


def pass_out(character: Character) -> Character:
    return replace(character, unconscious=True, woken=False)


def die(character: Character) -> Character:
    return replace(pass_out(character).leaving_care("died"), dead=True, bleeds_in=None, aid=None, rested=0)


def step_price(character: Character) -> int:
    return character.marked


def healing_step(dice: Dice, rules: Rules, patient: Character) -> Character:
    """The deepest box becomes one kind lighter. Whether an aggravated one may is the caller's to decide."""
    if patient.bashing:
        better = replace(patient, bashing=patient.bashing - 1)
    elif patient.lethal:
        better = replace(patient, lethal=patient.lethal - 1, bashing=1)
    else:
        better = replace(patient, aggravated=patient.aggravated - 1, lethal=1)
    dice.tell(say.HEALING_STEP, patient.name, price=step_price(patient), track=Track(rules, better))
    return _after_healing(dice, rules, better)


def clear(dice: Dice, rules: Rules, patient: Character, levels: int, kind: str) -> Character:
    cleared = min(levels, patient.levels[kind])
    if not cleared:
        dice.tell(say.NOTHING_TO_CLEAR, patient.name, kind=DAMAGE[kind])
        return patient
    better = replace(patient, **{kind: patient.levels[kind] - cleared})
    dice.tell(say.CLEARED, patient.name, levels=cleared, kind=DAMAGE[kind], track=Track(rules, better))
    return _after_healing(dice, rules, better)


def heal_with_faith(dice: Dice, rules: Rules, demon: Character, kind: str) -> Character:
    """One point of Faith clears all bashing, or one lethal box."""
    if not demon.levels[kind]:
        raise Refusal(say.NONE_OF_THAT, name=demon.name, kind=DAMAGE[kind])
    if demon.kind != "demon":
        dice.forbid(say.ONLY_DEMONS, name=demon.name)
    if kind == "aggravated":
        dice.forbid(say.FAITH_CANNOT)
    if demon.unconscious:
        dice.forbid(say.CANNOT_ACT_UNCONSCIOUS, name=demon.name)
    if not demon.faith_points:
        dice.forbid(say.NO_FAITH, name=demon.name)
    demon = replace(demon, faith_points=max(demon.faith_points - 1, 0))
    dice.tell(say.FAITH_SPENT, demon.name, left=demon.faith_points)
    return clear(dice, rules, demon, demon.bashing if kind == "bashing" else 1, kind)


def _after_healing(dice: Dice, rules: Rules, patient: Character) -> Character:
    if patient.bleeds_in is not None:
        dice.tell(say.HEALING_STOPS_BLEEDING, patient.name)
        patient = replace(patient, bleeds_in=None)
    if not incapacitated(rules, patient):
        if patient.unconscious:
            dice.tell(say.WAKES, patient.name)
        patient = replace(patient, unconscious=False, woken=False)
    if not patient.marked:
        if patient.stay:
            dice.tell(say.CURED, patient.name)
            complications.on_discharge(dice, patient)
        patient = replace(patient.leaving_care("cured"), wounds=())
    return replace(patient, rested=0)


def summary(rules: Rules, character: Character) -> Text:
    cost = penalty(rules, character)
    words = say.BOXES_FULL if cost is None else say.BOXES
    return words.format(marked=character.marked, of=boxes(rules, character), penalty=cost)


class Track:
    """The boxes in a line of text. Drawn only if somebody is listening, which exact dice are not."""

    def __init__(self, rules: Rules, character: Character) -> None:
        self.rules, self.character = rules, character

    def say(self, lang: Lang) -> str:
        drawn = "".join(SIGNS[kind] if kind else "·" for kind in marks(self.rules, self.character))
        return f"[{drawn}] {summary(self.rules, self.character).say(lang)}"
