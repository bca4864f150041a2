"""Losing a doctor, and getting another."""

from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.demon import rolling, track
from feldsher.games.demon.health import bleeding, first_aid, hospital
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, Situation, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Phrase, Refusal, Text

CHANGED = Phrase(
    "the treatment goes on (doctor {doctor}, care {rating:+}), with the bank and the day as they were",
    "лечение продолжается (врач — {doctor}, уход {rating:+}), накопленные успехи и начатый день сохранены",
    "C1",
)
STOPS = Phrase(
    "the treatment stops, for {doctor} {why}. The bank is kept, and another doctor can take over",
    "лечение встало — {doctor} {why}. Накопленные успехи не пропадут, а врача можно сменить",
    "C1",
    "due",
)
RESUMES = Phrase("{doctor} can go on with the treatment", "{doctor} может продолжать лечение", "C1", "good")
GONE = Text("has left the campaign", "больше не в кампании")
DEAD = Text("is dead", "уже не среди живых")
UNFIT = Text("is not fit to work", "не может работать")
NO_DICE = Text("has no dice left", "остаётся без костей")


def change(
    dice: Dice, rules: Rules, patient: Character, doctor: Character | int, rating: int | None, situation: Situation
) -> Character:
    """Willpower, a specialty and effects were the old doctor's. A bonus or a difficulty may be the place's."""
    if (old := patient.stay) is None:
        raise Refusal(say.NOT_ADMITTED, name=patient.name)
    first_aid.check_trained(dice, rules, doctor)
    stay = replace(
        old,
        doctor=doctor.name if isinstance(doctor, Character) else doctor,
        rating=old.rating if rating is None else rating,
        situation=replace(
            situation, bonus=situation.bonus or old.situation.bonus, harder=situation.harder or old.situation.harder
        ),
    )
    moved = replace(patient, stay=stay)
    dice.tell(CHANGED, patient.name, doctor=hospital.doctors_name(stay), rating=stay.rating)
    if (ticks := bleeding.ticking(rules, moved)) != bleeding.ticking(rules, patient):
        dice.tell(say.STILL_BLEEDING if ticks else say.BLEEDING_HELD, patient.name)
    return moved


def unattended(rules: Rules, state: State, patient: Character) -> Text | None:
    """What keeps a patient's doctor from the daily roll, in words that follow the doctor's name."""
    if (stay := patient.stay) is None or isinstance(stay.doctor, int):
        return None
    if stay.doctor not in state:
        return GONE
    if not track.able(rules, doctor := state[stay.doctor]):
        return DEAD if doctor.dead else UNFIT
    return NO_DICE if rolling.size(rules, hospital.day_test(rules, doctor, stay), stay.situation) < 1 else None


def tell_of_losses(dice: Dice, rules: Rules, before: State, after: State) -> None:
    """Whatever the action was: a hit, a removal, an effect or the GM's word."""
    for patient in after.characters:
        was = before[patient.name] if patient.name in before else None
        if not (patient.stay and was and was.stay):
            continue
        then, now = unattended(rules, before, was), unattended(rules, after, patient)
        if now and now != then:
            # One who has left is no longer named in the stay.
            dice.tell(STOPS, patient.name, doctor=(was.stay if now == GONE else patient.stay).doctor, why=now)
        elif then and not now and patient.stay.doctor == was.stay.doctor:
            dice.tell(RESUMES, patient.name, doctor=patient.stay.doctor)
