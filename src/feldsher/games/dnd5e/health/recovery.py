"""Injuries, and how time, rest, magic and treatment mend them."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.effects.in_force import killed
from feldsher.games.dnd5e.effects.wording import of_injury
from feldsher.games.dnd5e.health.hit_points import die
from feldsher.games.dnd5e.health.lifecycle import settle
from feldsher.games.dnd5e.health.medicine import Medic, succeeds
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Injury
from feldsher.games.dnd5e.model.house_rules import InjuryRow, Rules
from feldsher.text import Refusal, Text, joined
from feldsher.text.durations import DAY, Span

MOST_INJURIES = 200


def suffer(dice: Dice, rules: Rules, character: Character, injury: Injury) -> Character:
    if len(character.injuries) >= MOST_INJURIES:
        raise Refusal(say.TOO_MANY_INJURIES, name=character.name, most=MOST_INJURIES)
    if dice.heard:
        dice.tell(say.INJURED, character.name, injury=_read_aloud(rules, injury), name=injury.name)
    injury = replace(injury, entry=dice.entry, order=character.latest_order)
    hurt = replace(character, injuries=(*character.injuries, injury))
    if character.dead:  # of an injury from the same combat
        return hurt
    if killed(rules, character, hurt):
        dice.tell(say.DIES_OF_IT, hurt.name, effect=injury.name)
        return die(hurt)
    return emit(rules, settle(dice, rules, hurt), Moment("injury"))


def maims(rules: Rules, injury: Injury | InjuryRow) -> bool:
    """Unless its row says, a maiming is what only high magic mends."""
    if injury.maiming is not None:
        return injury.maiming
    mend = injury.mend
    other_ways = mend.days or mend.short_rest or mend.long_rests or mend.treatments
    return mend.magic is not None and mend.magic >= rules.recovery.maiming_magic and not other_ways


def same_injury(before: Character, place: int, now: Character) -> int:
    """The place in an amended history of the injury that had this place in the logged one."""
    injury = before.injuries[place]

    def likes(character: Character) -> list[int]:
        if injury.entry:
            return [n for n, each in enumerate(character.injuries) if _identity(each) == _identity(injury)]
        return [n for n, each in enumerate(character.injuries) if (each.type, each.name) == (injury.type, injury.name)]

    # Twins of unknown origin can be told apart only while none has come or gone.
    were, are = likes(before), likes(now)
    if len(were) != len(are):
        raise Refusal(say.INJURY_GONE, name=now.name, injury=injury.name)
    return are[were.index(place)]


def _identity(injury: Injury) -> str:
    """One entry gives one injury of the GM's own, or one of each type. Its row may change with an amendment."""
    return f"{injury.entry} {injury.type}" if injury.severity else str(injury.entry)


def mend_in(injury: Injury) -> int | None:
    """Seconds until time alone mends it."""
    return injury.mend.days * DAY - injury.age if injury.mend.days else None


def by_time(dice: Dice, character: Character, seconds: int) -> Character:
    aged = (
        replace(i, age=i.age + seconds if i.mend.days else 0, next_treatment_in=max(i.next_treatment_in - seconds, 0))
        for i in character.injuries
    )
    return _mended(dice, character, ((i, bool(i.mend.days and i.age >= i.mend.days * DAY)) for i in aged), say.BY_TIME)


def by_rest(dice: Dice, character: Character, long: bool) -> Character:
    rested = (replace(i, long_rests=i.long_rests + 1) if long and i.mend.long_rests else i for i in character.injuries)
    judged = ((i, i.mend.short_rest or bool(i.mend.long_rests and i.long_rests >= i.mend.long_rests)) for i in rested)
    return _mended(dice, character, judged, say.BY_REST)


def by_magic(dice: Dice, rules: Rules, character: Character, level: int) -> Character:
    if character.dies_in and rules.countdown.stopped_by_magic and level >= rules.countdown.magic_level:
        dice.tell(say.REPRIEVED, character.name)
        character = replace(character, dies_in=None)
    judged = ((i, i.mend.magic is not None and level >= i.mend.magic) for i in character.injuries)
    if level >= rules.recovery.least_magic:
        return _mended(dice, character, judged, say.BY_MAGIC)
    if any(mended for _, mended in judged):
        dice.tell(say.TOO_WEAK_TO_MEND, character.name, level=rules.recovery.least_magic)
    return character


def treatable(injury: Injury) -> bool:
    return bool(injury.mend.treatments) and not injury.next_treatment_in


def treat(dice: Dice, rules: Rules, patient: Character, place: int, medic: Medic, situation: Situation) -> Character:
    injury = patient.injuries[place]
    if not (needed := injury.mend.treatments):
        raise Refusal(say.NOT_TREATABLE, injury=injury.name, ways=ways_to_mend(rules, injury))
    if injury.next_treatment_in:
        dice.forbid(say.TREATED_TODAY, injury=injury.name, span=Span(injury.next_treatment_in))
    # Not by `_identity`: an injury whose entry is not known learns it when it is replayed.
    topic = f"{injury.type} {injury.name.en}"
    helped = dice.step(succeeds, rules, medic, patient.name, injury.mend.treatment_dc, situation, "I3", topic)
    treated = replace(injury, next_treatment_in=DAY)
    if helped:
        treated = replace(treated, treatments=injury.treatments + 1)
        dice.tell(say.TREATMENT_HELPS, patient.name, injury=injury.name, done=treated.treatments, of=needed)
    done = treated.treatments >= needed
    judged = ((treated, done) if n == place else (each, False) for n, each in enumerate(patient.injuries))
    return _mended(dice, patient, judged, say.BY_TREATMENT)


def lift(dice: Dice, character: Character, place: int) -> Character:
    return _mended(dice, character, ((i, n == place) for n, i in enumerate(character.injuries)), say.BY_THE_GM)


def ways_to_mend(rules: Rules, injury: Injury) -> Text:
    """What would mend it from here: first time and rest, and then what someone must do."""
    mend, times, cures = injury.mend, [], []
    if mend.short_rest:
        times.append(say.ANY_REST)
    if mend.long_rests:
        rests = mend.long_rests - injury.long_rests
        times.append(say.ONE_LONG_REST if rests == 1 else say.LONG_RESTS.format(count=rests))
    if left := mend_in(injury):
        times.append(say.TIME_ALONE.format(span=Span(left)))
    if mend.treatments:
        cures.append(say.TREATMENTS.format(count=mend.treatments - injury.treatments, dc=mend.treatment_dc))
    if mend.magic is not None:
        level = max(mend.magic, rules.recovery.least_magic)
        cures.append(say.MAGIC_OF_LEVEL.format(level=level) if level else say.ANY_MAGIC)
    sentences = [say.HEALS_BY_ITSELF.format(when=_any_of(times))] if times else []
    if cures:
        sentences.append((say.ALSO_MENDED_BY if times else say.MENDED_BY).format(ways=_any_of(cures)))
    return joined(sentences or [say.STAYS], " ")


def _any_of(ways: list[Text]) -> Text:
    return reduce(lambda one, other: say.OR.format(one=one, other=other), ways)


def _mended(dice: Dice, character: Character, judged: Iterable[tuple[Injury, bool]], how: Text) -> Character:
    kept = []
    for injury, mended in judged:
        if mended:
            dice.tell(say.MENDED, character.name, injury=injury.name, how=how)
        else:
            kept.append(injury)
    return replace(character, injuries=tuple(kept))


def _read_aloud(rules: Rules, injury: Injury) -> Text:
    pain = say.PAIN_DC.format(dc=injury.pain) if injury.pain else Text("", "")
    name = joined([injury.name, say.BECAUSE.format(causes=say.MAIMING) if maims(rules, injury) else ""], "")
    lines = (name, injury.text, of_injury(rules, injury), pain, ways_to_mend(rules, injury))
    return joined((line for line in lines if line.en), "\n")
