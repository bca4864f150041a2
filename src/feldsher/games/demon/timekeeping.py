"""Time: who is active, and the ticks, hospital days and healing that fall due as it passes."""

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation import engine
from feldsher.core.effects import holding
from feldsher.dice import NEVER, Dice
from feldsher.dice.base import NoDice
from feldsher.games.demon import rolling, track
from feldsher.games.demon.effects import lifecycle
from feldsher.games.demon.health import bleeding, exertion, first_aid, harm, hospital
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, ROUND, Character, Situation, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Phrase, Refusal
from feldsher.text.durations import DAY, HOUR, MINUTE

# Waiting for a discharge stops after this many days, even if a stay goes on.
MOST_DAYS = 90


class Pace(Struct, frozen=True, cache_hash=True):
    """How the time is spent."""

    active: frozenset[str] = frozenset()
    # The patients whose bleeding timers stand still.
    treated: frozenset[str] = frozenset()
    # It touches every roll made in this time.
    situation: Situation = PLAIN
    # True if the order goes on, so that everyone's next turn is still to come.
    by_turns: bool = False


class Instant(Struct, frozen=True, cache_hash=True):
    company: tuple[Character, ...]
    # Seconds into the round. It moves only while someone active bleeds.
    beat: int = 0
    # Patients of whom it has been said why their days bring no roll.
    stalled: frozenset[str] = frozenset()


def active_in_a_round(rules: Rules, character: Character) -> bool:
    return track.able(rules, character) and character.stay is None


def check_no_open_choice(dice: Dice, state: State) -> None:
    """Time cannot pass while a first-aid roll waits for a choice."""
    for character in state.characters:
        if character.aid:
            dice.forbid(first_aid.open_choice(character.aid), name=character.name)


def pass_time(dice: Dice, rules: Rules, state: State, seconds: int, pace: Pace) -> State:
    state = state.each(dice, _set_off, rules, pace, seconds) if seconds else state
    now = Instant(engine.dispatch(dice, rules, state.followed(dice)))
    return state.with_followed(_go_on(dice, rules, now, state.clock, seconds, pace).company, seconds)


def until_discharge(dice: Dice, rules: Rules, state: State, patients: tuple[str, ...], pace: Pace) -> State:
    """Everyone rests until each of these stays is over, or can get no further. Refused if none can get anywhere."""
    if not _mending(rules, state.characters, patients, pace):
        raise Refusal(say.STAY_STALLS, name=patients[0], why=_stall(rules, state.characters, state[patients[0]], pace))
    state = state.each(dice, _set_off, rules, pace, DAY)
    start = Instant(engine.dispatch(dice, rules, state.followed(dice))), 0
    # A fold and not a loop, so that exact dice merge the ways of reaching each day.
    now, passed = dice.fold(_a_day_in_care, rules, start, (state.clock,) * MOST_DAYS, patients, pace)
    for c in now.company:
        if c.name in patients and c.stay and c.name not in now.stalled and (why := _stall(rules, now.company, c, pace)):
            dice.tell(why, c.name)
    return state.with_followed(now.company, passed)


def _a_day_in_care(
    dice: Dice, rules: Rules, so_far: tuple[Instant, int], began: int, patients: tuple[str, ...], pace: Pace
) -> tuple[Instant, int]:
    """On to the end of a day for every patient who is mending. The number is the seconds passed since `began`."""
    now, passed = so_far
    if not (ends := _mending(rules, now.company, patients, pace)):
        return so_far
    return _go_on(dice, rules, now, began + passed, max(ends), pace), passed + max(ends)


def _mending(rules: Rules, company: tuple[Character, ...], patients: tuple[str, ...], pace: Pace) -> list[int]:
    """Seconds to the end of the day, for each of these patients whose days still bring a roll."""
    return [c.stay.roll_in for c in company if c.name in patients and c.stay and not _stall(rules, company, c, pace)]


def _stall(rules: Rules, company: tuple[Character, ...], patient: Character, pace: Pace) -> Phrase | None:
    """What would stand in the way of a day that is spent at rest."""
    assert patient.stay
    stay = replace(patient.stay, strained=False)
    return _look_in(NoDice(), rules, replace(patient, stay=stay), hospital.doctor_of(stay, company), pace)[1]


def _go_on(dice: Dice, rules: Rules, now: Instant, clock: int, seconds: int, pace: Pace) -> Instant:
    if (time := engine.time_of_day(rules, clock)) is None:
        return dice.during(seconds, _due, _elapse, rules, now, pace)
    return dice.fold(_part_of_a_day, rules, now, tuple(engine.days_in(time, seconds, 1)), pace)


def _part_of_a_day(dice: Dice, rules: Rules, now: Instant, part: tuple[int, bool], pace: Pace) -> Instant:
    seconds, ends_it = part
    later = dice.during(seconds, _due, _elapse, rules, now, pace)
    if not ends_it:
        return later
    return replace(later, company=engine.dispatch(dice, rules, engine.new_day(rules, later.company, pace.situation)))


def rest_needed(rules: Rules, character: Character) -> int | None:
    """Seconds of calm that heal the deepest box."""
    if not rules.health.rest_heals or character.deepest in (None, "aggravated"):
        return None
    box = max(character.marked - character.extra_boxes, 1)
    if character.deepest == "bashing":
        return rules.health.bashing_hours[:box][-1] * HOUR
    return rules.health.lethal_days[:box][-1] * DAY


def _active(character: Character, pace: Pace) -> bool:
    return character.name in pace.active and character.status == "conscious"  # the unconscious are calm


def _bleeds(rules: Rules, character: Character, pace: Pace) -> bool:
    return bleeding.ticking(rules, character) and character.name not in pace.treated


def _set_off(dice: Dice, rules: Rules, character: Character, pace: Pace, seconds: int) -> Character:
    """Being active is one strain, however long it lasts. A round has only one check."""
    checked = character.checked and seconds <= ROUND
    character = lifecycle.as_time_starts(replace(character, checked=False), seconds)
    if not _active(character, pace):
        return character
    character = exertion.lose_the_day(character)
    situation = rolling.while_willpower_lasts(character, pace.situation)
    return character if checked else harm.stay_awake(dice, rules, character, None, situation)


def _due(rules: Rules, instant: Instant, pace: Pace) -> int:
    timers = [NEVER]
    for c in instant.company:
        if c.effects:
            timers += holding.timers(c)
            timers += [ROUND for held in c.effects if held.until == "next-turn" and not pace.by_turns]
        if c.bleeds_in and _bleeds(rules, c, pace):
            timers.append(ROUND - instant.beat if _active(c, pace) else c.bleeds_in)
        if c.stay:
            timers.append(c.stay.roll_in)
        if not c.dead and not _active(c, pace) and (needed := rest_needed(rules, c)):
            timers.append(max(needed - c.rested, 1))
    return min(timers)


def _elapse(dice: Dice, rules: Rules, instant: Instant, seconds: int, pace: Pace) -> Instant:
    in_rounds = any(_active(c, pace) and _bleeds(rules, c, pace) for c in instant.company)
    beat = (instant.beat + seconds) % ROUND if in_rounds else 0
    company, stalled = {c.name: c for c in instant.company}, instant.stalled
    for name in company:
        if company[name].dead:
            company[name] = _aged(rules, company[name], seconds)
        elif stay := company[name].stay:
            with dice.describing(day=stay.day):
                company[name] = dice.step(_live_through, rules, company[name], seconds, not beat, pace)
                if (stay := company[name].stay) and not stay.roll_in:
                    stalled = _end_hospital_day(dice, rules, company, name, stalled, pace)
        else:
            company[name] = dice.step(_live_through, rules, company[name], seconds, not beat, pace)
    # Last, so that an effect bears on whatever falls due as it ends.
    later = tuple(_run_down(dice, rules, c, seconds, pace) for c in company.values())
    return Instant(engine.dispatch(dice, rules, later), beat, stalled)


def _run_down(dice: Dice, rules: Rules, c: Character, seconds: int, pace: Pace) -> Character:
    if not c.effects:
        return c
    c = holding.run_down(dice, rules.effects, c, seconds)
    return c if pace.by_turns else lifecycle.end_those_until(dice, rules, c, "next-turn")


def _aged(rules: Rules, c: Character, seconds: int) -> Character:
    # Kept a little past the hour, for a second medic who began when the first did.
    oldest = (rules.first_aid.within_minutes + rules.first_aid.takes_minutes) * MINUTE
    return replace(c, fresh=tuple(replace(h, age=h.age + seconds) for h in c.fresh if h.age + seconds <= oldest))


def _live_through(dice: Dice, rules: Rules, c: Character, seconds: int, round_ends: bool, pace: Pace) -> Character:
    active = _active(c, pace)
    c = _aged(rules, c, seconds)
    if c.stay:
        c = replace(c, stay=replace(c.stay, roll_in=c.stay.roll_in - seconds, strained=c.stay.strained or active))
    if not active and rest_needed(rules, c):
        c = replace(c, rested=c.rested + seconds)
    if c.bleeds_in and _bleeds(rules, c, pace):
        due = round_ends if active else c.bleeds_in <= seconds
        c = harm.tick(dice, rules, c, pace.situation) if due else replace(c, bleeds_in=max(c.bleeds_in - seconds, 1))
    if c.deepest and c.rested >= (rest_needed(rules, c) or NEVER):
        dice.tell(say.HEALED_BY_REST, c.name)
        c = track.clear(dice, rules, c, 1, c.deepest)
    return c


def _end_hospital_day(
    dice: Dice, rules: Rules, company: dict[str, Character], name: str, stalled: frozenset[str], pace: Pace
) -> frozenset[str]:
    """Changes the patient in `company`, and the doctor too if Willpower is spent."""
    stay = company[name].stay
    assert stay
    doctor = stay.doctor if isinstance(stay.doctor, int) else company.get(stay.doctor)
    situation, obstacle = dice.step(_look_in, rules, company[name], doctor, pace)
    if obstacle and name not in stalled:
        dice.tell(obstacle, name)
    if not obstacle and isinstance(doctor, Character):
        company[doctor.name] = rolling.pay_willpower(dice, doctor, situation.willpower)
    company[name] = dice.step(_be_treated, rules, company[name], None if obstacle else doctor, situation)
    return stalled | {name} if obstacle else stalled - {name}


def _look_in(
    dice: Dice, rules: Rules, patient: Character, doctor: Character | int | None, pace: Pace
) -> tuple[Situation, Phrase | None]:
    """The situation of today's roll, and anything that stands in its way."""
    assert patient.stay
    own, shared = patient.stay.situation, pace.situation
    situation = Situation(
        own.willpower or shared.willpower,
        own.specialty or shared.specialty,
        own.bonus + shared.bonus,
        own.harder + shared.harder,
        own.using + shared.using,
    )
    if isinstance(doctor, Character):
        situation = rolling.while_willpower_lasts(doctor, situation)
    return situation, hospital.obstacle(rules, patient, patient.stay, doctor, situation)


def _be_treated(
    dice: Dice, rules: Rules, patient: Character, doctor: Character | int | None, situation: Situation
) -> Character:
    return hospital.next_day(patient if doctor is None else hospital.treat(dice, rules, patient, doctor, situation))
