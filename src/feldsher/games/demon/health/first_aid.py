"""First aid."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.effects.definitions import name_of
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.dice.base import NoDice
from feldsher.games.demon import rolling, track
from feldsher.games.demon.effects import complications
from feldsher.games.demon.effects.lifecycle import what_it_does
from feldsher.games.demon.health import bleeding
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Aid, Character, Situation, Wound
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE, MISHAPS, PURCHASES, STATUSES
from feldsher.games.demon.rolling import PoolRoll
from feldsher.text import Phrase, Refusal, Text, as_text
from feldsher.text.durations import MINUTE


def time_left(rules: Rules, patient: Character, began_ago: int = 0) -> int | None:
    """Seconds in which a try may still start. None if none may."""
    ages = [harm.age - began_ago for harm in patient.fresh if harm.wound]
    left = rules.first_aid.within_minutes * MINUTE - min(ages) if ages else -1
    return left if left >= 0 else None


def reach(rules: Rules, patient: Character, began_ago: int) -> int:
    """Levels taken in the last hour and since the previous try. A switch lifts the limit."""
    if rules.first_aid.reaches_old_wounds:
        return patient.marked
    hour = rules.first_aid.within_minutes * MINUTE
    return sum(harm.levels for harm in patient.fresh if harm.age - began_ago <= hour)


def helpers_dice(helpers: Sequence[Character]) -> int:
    """One each, but in all no more than the least Medicine among them."""
    return min([len(helpers), *(helper.medicine for helper in helpers)])


def best_helpers(helpers: Sequence[Character]) -> list[Character]:
    """The fewest of them who give the most dice."""
    ranked = sorted(helpers, key=lambda helper: -helper.medicine)
    return max((ranked[:count] for count in range(len(ranked) + 1)), key=helpers_dice)


def check_trained(dice: Dice, rules: Rules, medic: Character | int) -> None:
    if isinstance(medic, Character) and not medic.medicine and rules.dice.refuse_untrained_medicine:
        dice.forbid(say.UNTRAINED_MEDICINE, name=medic.name)


def aid_test(rules: Rules, medic: Character | int, kit: str, helpers: Sequence[Character]) -> PoolRoll:
    """Dexterity + Medicine, with the dice of the kit and the helpers."""
    if kit not in rules.kits:
        raise Refusal(say.NO_SUCH_KIT, kit=kit)
    test = rolling.skill_test(
        rules, medic, say.FIRST_AID, "M3", ("dexterity", "medicine"), rules.first_aid.difficulty, "first-aid"
    )
    return test.plus(name_of(rules.kits, kit), rules.kits[kit].dice).plus(say.HELPERS, helpers_dice(helpers))


def try_first_aid(
    dice: Dice,
    rules: Rules,
    medic: Character | int,
    patient: Character,
    kit: str,
    helpers: Sequence[Character],
    began_ago: int,
    situation: Situation,
) -> Character:
    """The patient, with the roll waiting to be spent."""
    check_trained(dice, rules, medic)
    if patient.aid:
        raise Refusal(open_choice(patient.aid), name=patient.name)
    if not (patient.marked or patient.unconscious or patient.bleeds_in):
        dice.forbid(say.NOT_HURT, name=patient.name)
    elif time_left(rules, patient, began_ago) is None:
        told = say.ALREADY_TRIED if patient.tried else say.TOO_LATE
        dice.forbid(told, name=patient.name, minutes=rules.first_aid.within_minutes)
    best = best_helpers(helpers)
    if helpers_dice(best) > helpers_dice(helpers):
        for helper in helpers:
            if helper.medicine < helpers_dice(best):
                dice.tell(say.LEAVE_OUT, helper.name, now=helpers_dice(helpers), best=helpers_dice(best))

    who = rolling.roller_name(medic)
    with dice.describing(patient=patient.name):
        result = rolling.roll(dice, rules, who, aid_test(rules, medic, kit, helpers), situation)
    boxes = patient.marked if dice.forced else reach(rules, patient, began_ago)
    if not result.count and not result.botch:
        dice.tell(say.AID_FAILS, patient.name)
    aid = Aid(who, result.count, result.botch, boxes) if result.count or result.botch else None
    return replace(patient, aid=aid, fresh=(), tried=True)


def open_choice(aid: Aid) -> Phrase:
    """Why nothing else can happen until this roll is settled."""
    return say.MISHAP_IS_OPEN if aid.botch else say.SPENDING_IS_OPEN


def price(rules: Rules, patient: Character, purchase: str) -> int:
    aid, step = rules.first_aid, track.step_price(patient)
    return {"stabilise": aid.stabilise, "wake": aid.wake, "heal": step, "diagnose": aid.diagnose}[purchase]


def label(rules: Rules, patient: Character, purchase: str) -> Text:
    """Any healing stops the bleeding, so nobody should pay for both unawares."""
    return say.HEAL_AND_STOP if purchase == "heal" and bleeding.ticking(rules, patient) else PURCHASES[purchase]


def buy(
    dice: Dice, rules: Rules, patient: Character, purchases: Sequence[str], hidden: Collection[str] = ()
) -> Character:
    """The choice stays open with what is left. `hidden` are the names that a diagnosis must not give away."""
    if patient.aid is None or patient.aid.botch:
        raise Refusal(say.MISHAP_IS_OPEN if patient.aid else say.NOTHING_TO_SPEND, name=patient.name)
    aid = patient.aid
    for place, purchase in enumerate(purchases):
        if purchase != "heal" and purchase in purchases[:place]:
            raise Refusal(say.BOUGHT_TWICE, what=PURCHASES[purchase])
        cost, before = price(rules, patient, purchase), patient
        patient = _PURCHASES[purchase](dice, rules, replace(patient, aid=aid))
        if purchase == "diagnose":
            _tell_causes(dice, patient, hidden)
        if cost > aid.successes:
            dice.forbid(say.CANNOT_PAY, place=place + 1, what=PURCHASES[purchase], price=cost, left=aid.successes)
        aid = replace(aid, successes=max(aid.successes - cost, 0), reach=aid.reach - (before.marked - patient.marked))
    return replace(patient, aid=aid)


def spend(dice: Dice, rules: Rules, patient: Character, purchases: Sequence[str], hidden: Collection[str]) -> Character:
    """Buy these, and lose any successes that are left."""
    patient = buy(dice, rules, patient, purchases, hidden)
    if patient.aid and patient.aid.successes:
        dice.tell(say.SUCCESSES_LOST, patient.name, count=patient.aid.successes)
    return replace(patient, aid=None)


def affords(rules: Rules, patient: Character, purchases: Sequence[str]) -> bool:
    try:
        buy(NoDice(), rules, patient, purchases)
    except Refusal:
        return False
    return True


def mishap(dice: Dice, rules: Rules, patient: Character, what: str) -> Character:
    """What the GM chose for a botch: a faint, bleeding or a complication."""
    if patient.aid is None or not patient.aid.botch:
        dice.forbid(say.NO_MISHAP, name=patient.name)
    else:
        patient = replace(patient, aid=None)
    complication = complications.called(rules, what)
    if what in MISHAPS:
        complication = replace(complication, en=MISHAPS[what].en, ru=MISHAPS[what].ru)
    dice.tell(say.MISHAP, patient.name, what=complication, does=what_it_does(rules, complication.key))
    if what == "unconscious":
        return track.fall(rules, patient)
    if what == "bleeding":
        if patient.tough:
            raise Refusal(say.CANNOT_BLEED, name=patient.name)
        return bleeding.start(rules, replace(patient, steady=False))
    return emit(rules, complications.gain(patient, complication), Moment("injury"))


def _stabilise(dice: Dice, rules: Rules, patient: Character) -> Character:
    dice.tell(say.STEADIED if patient.bleeds_in is None else say.BLEEDING_STOPPED, patient.name)
    return replace(patient, bleeds_in=None, steady=True)


def _wake(dice: Dice, rules: Rules, patient: Character) -> Character:
    if not patient.unconscious:
        raise Refusal(say.ALREADY_AWAKE, name=patient.name)
    dice.tell(say.WOKEN_INCAPACITATED if track.incapacitated(rules, patient) else say.WOKEN, patient.name)
    return replace(patient, unconscious=False, woken=True)


def _heal(dice: Dice, rules: Rules, patient: Character) -> Character:
    if not patient.marked:
        raise Refusal(say.NOT_HURT, name=patient.name)
    if patient.deepest == "aggravated":
        dice.forbid(say.AID_CANNOT_HEAL_AGGRAVATED)
    if patient.aid and patient.aid.reach <= 0:
        dice.forbid(say.OLD_WOUND, name=patient.name)
    return track.healing_step(dice, rules, patient)


def _diagnose(dice: Dice, rules: Rules, patient: Character) -> Character:
    """Tell whether they may be moved, and what the ambulance should hear."""
    bleeds = bleeding.ticking(rules, patient)
    frail = track.incapacitated(rules, patient) and not patient.steady
    moving = say.DO_NOT_MOVE_BLEEDING if bleeds else say.DO_NOT_MOVE if frail else say.MAY_MOVE
    dice.tell(moving, patient.name)
    state = [*_injuries(patient), _condition(rules, patient), as_text(STATUSES[patient.status])]
    if bleeds:
        state.append(say.IS_BLEEDING)
    if patient.aggravated:
        state.append(say.NEEDS_SPECIAL_CARE)
    dice.tell(say.TELL_THE_AMBULANCE, patient.name, state=[*state, *patient.complications])
    return patient


def _injuries(patient: Character) -> Iterable[Text]:
    """What a medic would call the harm that the patient has taken."""
    named = (say.BURNS if w.fire else say.GUNSHOT if w.gunshot else say.INJURIES[w.kind] for w in patient.wounds)
    return dict.fromkeys(named) or [words for kind, words in say.INJURIES.items() if patient.levels[kind]]


def _condition(rules: Rules, patient: Character) -> Text:
    grave = patient.lethal + patient.aggravated
    if grave and track.incapacitated(rules, patient):
        return say.CRITICAL
    if 2 * grave > track.boxes(rules, patient) or patient.unconscious or bleeding.ticking(rules, patient):
        return say.SERIOUS
    return say.FAIR if grave or 2 * patient.marked > track.boxes(rules, patient) else say.GOOD


def _tell_causes(dice: Dice, patient: Character, hidden: Collection[str]) -> None:
    """A cause that names someone hidden has a note of its own, which players read once they are revealed."""
    causes = [_cause(wound.silent_about(hidden)) for wound in patient.wounds]
    dice.tell(say.WHAT_MADE_IT, patient.name, causes=causes or say.CAUSE_UNKNOWN)
    for wound in patient.wounds:
        if named := wound.naming(hidden):
            dice.tell(say.TRUE_CAUSE, patient.name, cause=_cause(wound), concerns=named)


def _cause(wound: Wound) -> Text:
    cause = wound.cause or (say.FIRE if wound.fire else say.USUAL_CAUSES[wound.kind])
    return say.CAUSE.format(cause=cause, kind=DAMAGE[wound.kind], levels=wound.levels)


_PURCHASES = {"stabilise": _stabilise, "wake": _wake, "heal": _heal, "diagnose": _diagnose}
