"""Hospital."""

from collections.abc import Iterable

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice, Successes
from feldsher.dice.base import Subject
from feldsher.games.demon import rolling, track
from feldsher.games.demon.effects import complications
from feldsher.games.demon.health import bleeding, first_aid
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, Day, Situation, Stay
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.rolling import PoolRoll, roller_name
from feldsher.text import Phrase, Refusal, Text
from feldsher.text.durations import DAY

DAYS_CHARTED = 60


def rating_of(rules: Rules, care: str | int) -> int:
    if isinstance(care, str) and care not in rules.care:
        raise Refusal(say.NO_SUCH_KIT, kit=care)
    return care if isinstance(care, int) else rules.care[care].dice


def doctor_of(stay: Stay, company: Iterable[Character]) -> Character | int | None:
    """None for one who is not among these."""
    return stay.doctor if isinstance(stay.doctor, int) else next((c for c in company if c.name == stay.doctor), None)


def doctors_name(stay: Stay) -> Text | str:
    return say.NO_SHEET.format(pool=stay.doctor) if isinstance(stay.doctor, int) else stay.doctor


def admit(
    dice: Dice,
    rules: Rules,
    patient: Character,
    doctor: Character | int,
    rating: int,
    special: bool,
    situation: Situation,
) -> Character:
    if patient.stay:
        dice.forbid(say.ALREADY_ADMITTED, name=patient.name)
    if not patient.marked:
        raise Refusal(say.NOT_HURT, name=patient.name)
    first_aid.check_trained(dice, rules, doctor)
    name = doctor.name if isinstance(doctor, Character) else doctor
    stay = patient.stay or Stay(doctor=name, rating=rating, roll_in=DAY)
    stay = replace(stay, doctor=name, rating=rating, special=special, situation=situation)
    in_care = tuple(replace(each, in_care=True) for each in patient.complications)
    patient = replace(patient, stay=stay, complications=in_care)
    dice.tell(say.ADMITTED, patient.name, doctor=doctors_name(stay), rating=rating)
    if patient.bleeds_in is not None and not patient.tough:
        dice.tell(say.STILL_BLEEDING if bleeding.ticking(rules, patient) else say.BLEEDING_HELD, patient.name)
    if patient.aggravated and not special:
        dice.tell(say.WILL_NEED_SPECIAL_CARE, patient.name)
    return patient


def give_special_care(dice: Dice, patient: Character) -> Character:
    """The bank and the day go on."""
    if patient.stay is None:
        raise Refusal(say.NOT_ADMITTED, name=patient.name)
    if patient.stay.special:
        raise Refusal(say.HAS_SPECIAL_CARE, name=patient.name)
    dice.tell(say.SPECIAL_CARE, patient.name)
    return replace(patient, stay=replace(patient.stay, special=True))


def discharge(dice: Dice, rules: Rules, patient: Character) -> Character:
    if patient.stay is None:
        raise Refusal(say.NOT_ADMITTED, name=patient.name)
    home = patient.leaving_care("discharged")
    dice.tell(say.DISCHARGED, patient.name)
    complications.on_discharge(dice, patient)
    if bleeding.ticking(rules, home) and not bleeding.ticking(rules, patient):
        dice.tell(say.BLEEDING_RESUMES, patient.name)
    return home


def day_test(rules: Rules, doctor: Character | int, stay: Stay) -> PoolRoll:
    """The doctor's Intelligence + Medicine, with the dice for the care."""
    test = rolling.skill_test(
        rules, doctor, say.HOSPITAL_DAY, "C1", ("intelligence", "medicine"), rules.hospital.difficulty, "hospital"
    )
    return test.plus(say.CARE, stay.rating)


def obstacle(
    rules: Rules, patient: Character, stay: Stay, doctor: Character | int | None, situation: Situation
) -> Phrase | None:
    """Why there would be no roll today."""
    if not _within_reach(patient, stay):
        return say.NO_ROLL_AGGRAVATED
    if doctor is None or (isinstance(doctor, Character) and not track.able(rules, doctor)):
        return say.NO_ROLL_NO_DOCTOR
    if stay.strained:
        return say.NO_ROLL_STRAINED
    return say.NO_ROLL_NO_DICE if rolling.size(rules, day_test(rules, doctor, stay), situation) < 1 else None


def treat(dice: Dice, rules: Rules, patient: Character, doctor: Character | int, situation: Situation) -> Character:
    """One day's roll, when nothing stands in its way."""
    stay = patient.stay
    assert stay
    with dice.about(Subject(owner=patient.name, patient=patient.name, day=stay.day)):
        result = dice.step(_roll_for_the_day, rules, doctor, stay, situation)
    later = _botch(dice, rules, patient, stay) if result.botch else _bank(dice, rules, patient, stay, result.count)
    return _charted(patient, later, result)


def next_day(patient: Character) -> Character:
    """A new day, which no strain has spoiled yet."""
    stay = patient.stay
    return replace(patient, stay=replace(stay, roll_in=DAY, strained=False, day=stay.day + 1)) if stay else patient


def _roll_for_the_day(dice: Dice, rules: Rules, doctor: Character | int, stay: Stay, situation: Situation) -> Successes:
    return rolling.roll(dice, rules, roller_name(doctor), day_test(rules, doctor, stay), situation, routine=True)


def _within_reach(patient: Character, stay: Stay) -> bool:
    """Only special care heals aggravated damage."""
    return patient.deepest != "aggravated" or stay.special


def _botch(dice: Dice, rules: Rules, patient: Character, stay: Stay) -> Character:
    """The bank is lost, and its size decides whether there is a complication too."""
    dice.tell(say.BANK_LOST if stay.bank else say.NO_BANK_TO_LOSE, patient.name, lost=stay.bank)
    patient = replace(patient, stay=replace(stay, bank=0))
    if (stay.bank >= rules.hospital.complication_threshold) != rules.hospital.complication_on_large_loss:
        return patient
    dice.tell(complications.GAINED, patient.name)
    return emit(rules, complications.gain(patient, complications.UNNAMED), Moment("injury"))


def _bank(dice: Dice, rules: Rules, patient: Character, stay: Stay, successes: int) -> Character:
    """Successes are banked, and buy healing steps as soon as they can."""
    bank, bought = stay.bank + successes, False
    while successes and patient.marked and bank >= track.step_price(patient) and _within_reach(patient, stay):
        bank, bought = bank - track.step_price(patient), True
        patient = track.healing_step(dice, rules, patient)
    if patient.stay is None:
        return patient
    if bought and not rules.hospital.keep_remainder:
        bank = 0
    price = track.step_price(patient)
    dice.tell(say.BANKED if bank < price else say.BANK_WAITS, patient.name, bank=bank, price=price)
    return replace(patient, stay=replace(stay, bank=bank))


def _charted(before: Character, patient: Character, result: Successes) -> Character:
    assert before.stay
    stay, boxes = patient.stay, (patient.bashing, patient.lethal, patient.aggravated)
    complication = patient.complications != before.complications and result.botch
    day = Day(before.stay.day, result.count, result.botch, stay.bank if stay else 0, boxes, complication)
    chart = (*before.stay.chart, day)[-DAYS_CHARTED:]
    if stay:
        return replace(patient, stay=replace(stay, chart=chart))
    return replace(patient, past_stays=(*patient.past_stays[:-1], replace(patient.past_stays[-1], chart=chart)))
