"""Time: waiting, rests and downtime."""

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation import engine
from feldsher.core.automation.engine import emit
from feldsher.core.effects.holding import timers
from feldsher.core.moments import Moment
from feldsher.dice import NEVER, Dice
from feldsher.games.dnd5e.combat.turns import before_time_passes
from feldsher.games.dnd5e.d20 import PLAIN, Situation, mention
from feldsher.games.dnd5e.effects.in_force import in_force, max_hp
from feldsher.games.dnd5e.health import healing, lifecycle, recovery, traits
from feldsher.games.dnd5e.health.hit_points import death_save, regain_hp
from feldsher.games.dnd5e.health.medicine import Medic
from feldsher.games.dnd5e.health.severity import count_down
from feldsher.games.dnd5e.health.wounds import close_wounds, let_bleeding_end
from feldsher.games.dnd5e.model import hit_dice, limited_uses, uses
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import ROUND, Character, Company, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Phrase, Refusal
from feldsher.text.durations import DAY, HOUR, Span

NO_SUCH_DIE = Phrase(
    "{name} has no d{sides} left. The largest that they have is a d{left}.",
    "{name}: костей к{sides} не осталось. Самая большая из оставшихся — к{left}.",
    "A1",
)


class Passing(Struct, frozen=True, cache_hash=True):
    """How the time is spent."""

    situation: Situation
    # Whether counts to death run.
    counting: bool
    # Who rests, if not everyone.
    resting: tuple[str, ...] = ()
    # Who treats injuries each morning, if anyone does.
    medic: Medic | None = None

    def rests(self, character: Character) -> bool:
        return not character.dead and (not self.resting or character.name in self.resting)


def passing_in(rules: Rules, state: State, situation: Situation = PLAIN, resting: tuple[str, ...] = ()) -> Passing:
    return Passing(situation, bool(state.round) or not rules.countdown.only_in_combat, resting)


def in_danger(rules: Rules, state: State) -> tuple[str, ...]:
    return tuple(c.name for c in state.characters if _at_deaths_door(c, passing_in(rules, state)))


def wait(dice: Dice, rules: Rules, state: State, seconds: int, situation: Situation) -> State:
    passing = passing_in(rules, state, situation)
    state = before_time_passes(dice, rules, state, seconds, situation)
    time = engine.time_of_day(rules, state.clock, *state.characters)
    later = _pass(dice, rules, state.followed(dice), time, seconds, passing)
    return state.with_followed(later, seconds)


def rest(dice: Dice, rules: Rules, state: State, long: bool, situation: Situation, who: tuple[str, ...] = ()) -> State:
    passing = passing_in(rules, state, situation, who)
    seconds = _length_of_rest(dice, rules, state, long, passing)
    state = before_time_passes(dice, rules, state, seconds, situation)
    time = engine.time_of_day(rules, state.clock, *state.characters)
    return state.with_followed(_rest(dice, rules, state.followed(dice), time, seconds, long, passing), seconds)


def downtime(dice: Dice, rules: Rules, state: State, seconds: int, medic: Medic | None, situation: Situation) -> State:
    """Each full day begins with its treatments and ends with a long rest, after which hit dice close wounds."""
    passing = replace(passing_in(rules, state, situation), medic=medic)
    night = _length_of_rest(dice, rules, state, True, passing)
    state = before_time_passes(dice, rules, state, seconds, situation)
    # Less than a day still counts as one, if it holds a night.
    day = max(min(seconds, DAY), night)
    clocks = range(state.clock, state.clock + seconds + 1, day)
    *mornings, last = (engine.time_of_day(rules, clock, *state.characters) for clock in clocks)
    company = dice.fold(_day_off, rules, state.followed(dice), mornings, day, night, passing)
    return state.with_followed(_pass(dice, rules, company, last, seconds % day, passing), seconds)


def spend_hit_die(
    dice: Dice,
    rules: Rules,
    character: Character,
    on_wound: bool,
    using: tuple[str, ...] = (),
    sides: int | None = None,
) -> Character:
    """Unless its `sides` are given, it is the largest left."""
    if on_wound and not character.wounds:
        raise Refusal(say.NO_WOUNDS, name=character.name)
    if not on_wound and character.hp == max_hp(rules, character):
        dice.forbid(say.AT_FULL_HP, name=character.name)
    if not character.rested:
        dice.forbid(say.NOT_RESTED, name=character.name)
    if not character.hit_dice:
        dice.forbid(say.NO_HIT_DICE, name=character.name)
    left = hit_dice.left(character)
    sides = sides or max(left, default=character.hit_die)
    if left and sides not in left:
        dice.forbid(NO_SUCH_DIE, name=character.name, sides=sides, left=max(left))
    character = hit_dice.spend(character, sides)
    if on_wound:
        return close_wounds(dice, rules, character, 1)
    least = 1 if rules.rest.edition == 2024 else 0
    amount = max(dice.total(character.name, say.HIT_DIE, 1, sides) + character.con_modifier, least)
    dice.tell(say.HIT_DIE_ROLLED, character.name, added=character.con_modifier, amount=amount)
    return healing.heal(dice, rules, character, amount, "hit-die", using, most=sides + character.con_modifier)


def _length_of_rest(dice: Dice, rules: Rules, state: State, long: bool, passing: Passing) -> int:
    """As long as its slowest member needs."""
    hours = rules.rest.long_hours if long else rules.rest.short_hours
    needs = [
        (cause.changes.long_rest_hours if long else cause.changes.short_rest_hours, c.name, cause.name)
        for c in filter(passing.rests, state.characters)
        for cause in in_force(rules, c, passing.situation.of(c.name).using).causes
    ]
    slowest = max(needs, key=lambda need: need[0], default=None)
    if slowest and slowest[0] > hours:
        hours, name, cause = slowest
        dice.tell(say.NEEDS_LONGER, name, span=Span(hours * HOUR), cause=cause)
    return hours * HOUR


def _at_deaths_door(character: Character, passing: Passing) -> bool:
    return character.status == "dying" or (character.dies_in is not None and passing.counting)


def _pass(dice: Dice, rules: Rules, company: Company, time: int | None, seconds: int, passing: Passing) -> Company:
    """`time` is the time of day at the start, if any rule asks."""
    if time is None:
        return dice.during(seconds, _due, _elapse, rules, company, passing)
    return dice.fold(_part_of_a_day, rules, company, tuple(engine.days_in(time, seconds, ROUND)), passing)


def _part_of_a_day(dice: Dice, rules: Rules, company: Company, part: tuple[int, bool], passing: Passing) -> Company:
    seconds, ends_it = part
    company = _pass(dice, rules, company, None, seconds, passing)
    return lifecycle.dispatch(dice, rules, engine.new_day(rules, company, passing.situation)) if ends_it else company


def _due(rules: Rules, company: Company, passing: Passing) -> int:
    if any(_at_deaths_door(character, passing) for character in company):
        return ROUND
    due = (
        timer
        for c in company
        if not c.dead
        for timer in (c.stable_for, c.felled_for, *map(recovery.mend_in, c.injuries), *timers(c))
        if timer
    )
    return min(due, default=NEVER)


def _elapse(dice: Dice, rules: Rules, company: Company, seconds: int, passing: Passing) -> Company:
    later = tuple(dice.step(_live_through, rules, c, seconds, passing) for c in company)
    return lifecycle.dispatch(dice, rules, lifecycle.after_the_struggle(dice, rules, later))


def _live_through(dice: Dice, rules: Rules, character: Character, seconds: int, passing: Passing) -> Character:
    """An effect still counts for the death save of its last round."""
    if not character.dead:
        character = _mend(dice, rules, character, seconds)
    if not character.dead and seconds >= ROUND:
        character = replace(character, reaction=True)
        if _at_deaths_door(character, passing):
            character = _start_turn(dice, rules, character, passing.situation)
        character = count_down(dice, character) if passing.counting else character
    character = traits.as_time_passes(dice, rules, character, seconds)
    return lifecycle.as_time_passes(dice, rules, character, seconds, by_turns=None)


def _start_turn(dice: Dice, rules: Rules, character: Character, situation: Situation) -> Character:
    """The table's own rules run at once, before the round is taken off a count or an effect."""
    if character.status == "dying":
        character = death_save(dice, rules, character, situation)
    character, _ = lifecycle.dispatch_now(dice, rules, character, Moment("turn", situation))
    return engine.dispatch(dice, rules, (character,))[0]


def _mend(dice: Dice, rules: Rules, character: Character, seconds: int) -> Character:
    character = recovery.by_time(dice, character, seconds)
    if character.felled_for is not None:
        character = replace(character, felled_for=max(character.felled_for - seconds, 0) or None)
        if character.felled_for is None:
            dice.tell(say.COMES_ROUND, character.name)
            character = replace(character, wounds=character.wounds[:-1])
    if character.stable_for is not None:
        left = character.stable_for - seconds
        return replace(character, stable_for=left) if left > 0 else regain_hp(dice, rules, character, 1)
    return character


def _rest(
    dice: Dice, rules: Rules, company: Company, time: int | None, seconds: int, long: bool, passing: Passing
) -> Company:
    later = _pass(dice, rules, company, time, seconds, passing)
    moment = Moment("long-rest" if long else "short-rest", passing.situation)
    rested = (
        emit(rules, _after_rest(dice, rules, now, long, then.hp > 0, passing.situation), moment)
        if passing.rests(now)
        else now
        for then, now in zip(company, later, strict=True)
    )
    return lifecycle.dispatch(dice, rules, lifecycle.after_the_struggle(dice, rules, tuple(rested)))


def _after_rest(
    dice: Dice, rules: Rules, character: Character, long: bool, had_hp: bool, situation: Situation
) -> Character:
    """The injuries that it finds bear on it, even one that it then mends."""
    name, force = character.name, in_force(rules, character, situation.of(character.name).using)
    if long and not had_hp:
        dice.tell(say.NO_LONG_REST, name)
        long = False
    if long and (causes := force.denying("long-rest")):
        dice.tell(say.REST_WASTED, name, causes=causes)
        long = False
    character = recovery.by_rest(dice, replace(let_bleeding_end(dice, rules, character), rested=True), long)
    character = lifecycle.after_rest(dice, rules, character, long)
    lengths = ("short", "long") if long else ("short",)
    character = limited_uses.restored(character, *lengths)
    character = uses.restored(character, ("own turn", *(f"{each} rest" for each in lengths)))
    if not long:
        return character
    mention(dice, rules, name, tuple(o for o in force.offers if {"long-rest", "hit-dice"} & {*o.cause.changes.denies}))
    if character.hp < (most := max_hp(rules, character)):
        character = regain_hp(dice, rules, character, most)
    regained = character.level if rules.rest.edition == 2024 else max(character.level // 2, 1)
    if character.hit_dice_spent and (causes := force.denying("hit-dice")):
        dice.tell(say.NO_HIT_DICE_BACK, name, causes=causes)
    elif character.hit_dice_spent:
        character = hit_dice.with_count(character, character.hit_dice + regained)
    return replace(character, temp_hp=0, kit_used=False)


def _day_off(
    dice: Dice, rules: Rules, company: Company, time: int | None, day: int, night: int, passing: Passing
) -> Company:
    if passing.medic is not None:
        company = tuple(dice.step(_take_treatments, rules, c, passing.medic) for c in company)
    return dice.step(_day_and_night, rules, company, time, day, night, passing)


def _day_and_night(
    dice: Dice, rules: Rules, company: Company, time: int | None, day: int, night: int, passing: Passing
) -> Company:
    company = _pass(dice, rules, company, time, day - night, passing)
    company = _rest(dice, rules, company, None if time is None else (time + day - night) % DAY, night, True, passing)
    return tuple(_close_what_can_be(dice, rules, character) for character in company)


def _take_treatments(dice: Dice, rules: Rules, patient: Character, medic: Medic) -> Character:
    # From the last, since a mended injury leaves the list.
    for place in reversed(range(len(patient.injuries))):
        if not patient.dead and recovery.treatable(patient.injuries[place]):
            patient = dice.step(recovery.treat, rules, patient, place, medic, PLAIN)
    return patient


def _close_what_can_be(dice: Dice, rules: Rules, character: Character) -> Character:
    while character.wounds and character.hit_dice and not character.dead:
        character = spend_hit_die(dice, rules, character, on_wound=True)
    return character
