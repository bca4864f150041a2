"""Making up a pool, rolling it, and saying how. Every pool is rolled here, and meets its effects here."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of
from feldsher.dice import Dice, Pool, Successes, Why, pools
from feldsher.games.demon import track
from feldsher.games.demon.effects import in_force
from feldsher.games.demon.effects.in_force import OnRoll, Parts
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, UNASKED, Character, Situation, Unasked
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import SKILLS, SPIRITUAL, trait_name
from feldsher.text import Lang, Phrase, Refusal, Text, joined

DICE_FROM = Text("pool {amount:+} ({cause})", "пул {amount:+} ({cause})")
DIFFICULTY_FROM = Text("difficulty {amount:+} ({cause})", "сложность {amount:+} ({cause})")
NOT_COUNTED = Phrase(
    "{cause} is not counted, since “{circumstance}” was not named",
    "«{cause}» не в счёт, раз не указано «{circumstance}»",
    "E2",
    "routine",
)
AT_LEAST = Text("at least one die", "не меньше одной кости")


class PoolRoll(Struct, frozen=True, kw_only=True):
    """A roll before it is made: what its dice and its difficulty come from."""

    why: Why
    clause: str
    dice: Parts
    # The first part is the base.
    difficulty: Parts
    # Damage or soak.
    damage: bool = False
    cursed: bool = False
    # Its kinds of roll and its traits, by which effects pick it, and the keys of the roller's effects.
    tags: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    # True if no penalty takes the last die.
    keeps_a_die: bool = False

    def harder(self, reason: Text, by: int) -> "PoolRoll":
        return replace(self, difficulty=(*self.difficulty, (reason, by))) if by else self

    def plus(self, reason: Text, dice: int) -> "PoolRoll":
        return replace(self, dice=(*self.dice, (reason, dice))) if dice else self

    def by(self, rules: Rules, roller: Character | int, *tags: str) -> "PoolRoll":
        """As this roller makes it. One with no sheet has only the effects that the roll is said to be using."""
        effects = () if isinstance(roller, int) else in_force.keys_in_force(rules, roller)
        return replace(self, tags=(*self.tags, *tags), effects=effects)


def roller_name(roller: Character | int) -> str | None:
    return None if isinstance(roller, int) else roller.name


def flat_test(why: Why, clause: str, what: Text, dice: int, difficulty: int, damage: bool = False) -> PoolRoll:
    return PoolRoll(why=why, clause=clause, dice=((what, dice),), difficulty=((say.BASE, difficulty),), damage=damage)


def trait_test(
    roller: Character, why: Why, clause: str, traits: Sequence[str], difficulty: int, damage: bool = False
) -> PoolRoll:
    dots = tuple((trait_name(trait), roller.dots(trait)) for trait in traits)
    return PoolRoll(why=why, clause=clause, dice=dots, difficulty=((say.BASE, difficulty),), damage=damage)


def skill_test(
    rules: Rules, roller: Character | int, why: Why, clause: str, traits: Sequence[str], difficulty: int, *kinds: str
) -> PoolRoll:
    """An action rolled on these traits, or on the bare pool of someone with no sheet."""
    if isinstance(roller, int):
        return flat_test(why, clause, say.POOL, roller, difficulty).by(rules, roller, "action", *kinds, *traits)
    test = hindered(rules, roller, trait_test(roller, why, clause, traits, difficulty), "action", *kinds, *traits)
    untrained = any(trait in SKILLS and not roller.dots(trait) for trait in traits)
    return test.harder(say.UNTRAINED, rules.dice.untrained) if untrained else test


def hindered(rules: Rules, roller: Character | int, test: PoolRoll, *tags: str) -> PoolRoll:
    """The wound penalty, that for armour, and the roller's effects."""
    test = test.by(rules, roller, *tags)
    if isinstance(roller, int):
        return test
    if SPIRITUAL.isdisjoint(tags):
        test = test.plus(say.WOUNDS, wound_penalty(rules, roller))
    if "dexterity" in tags and roller.armour:
        test = test.plus(say.ARMOUR, -rules.health.armour_penalties[: roller.armour][-1])
    return test


def wound_penalty(rules: Rules, roller: Character) -> int:
    """The Incapacitated roll only when forced, at the worst penalty."""
    penalty = track.box_penalty(rules, roller)
    return min(rules.health.penalties) if penalty is None else penalty


def size(rules: Rules, test: PoolRoll, situation: Situation = PLAIN) -> int:
    """The dice that `roll` would take up."""
    return sum(count for _, count in _whole(rules, test, situation)[0].dice)


def pool_of(rules: Rules, test: PoolRoll, situation: Situation) -> Pool:
    return _pool(rules, _whole(rules, test, situation)[0], situation)


def _pool(rules: Rules, test: PoolRoll, situation: Situation) -> Pool:
    botch: Literal["no-hits", "more-ones"] = "more-ones" if rules.dice.botch_on_more_ones else "no-hits"
    tens: Literal["again", "double"] = "double" if rules.dice.tens_count_twice else "again"
    return Pool(
        size=sum(count for _, count in test.dice),
        difficulty=min(max(sum(part for _, part in test.difficulty), 2), 10),
        sure=int(situation.willpower),
        botch="never" if test.damage else botch,
        ones_cancel=not test.damage or rules.dice.ones_cancel_damage,
        tens=tens if situation.specialty else "plain",
        added_ones_cancel=rules.dice.added_ones_cancel,
        highest_one=2 if test.cursed else 1,
    )


def roll(
    dice: Dice, rules: Rules, who: str | None, test: PoolRoll, situation: Situation = UNASKED, routine: bool = False
) -> Successes:
    """Willpower must already have been paid for."""
    pool, made_of, against, effects = dice.step(_take_up, rules, who, test, situation)
    result = dice.pool(who, test.why, pool)
    if dice.heard:
        told = say.rolled(test.clause, result.botch, bool(pool.sure), routine)
        dice.tell(told, who, why=test.why, pool=made_of, difficulty=against, successes=result.count)
        for offer in () if routine else (offer for offer in effects.offers if offer.asked_by):
            circumstance = name_of(rules.effects, offer.key)
            dice.tell(NOT_COUNTED, who, cause=offer.asked_by, circumstance=circumstance, offer=offer.key)
    return result


def cite(dice: Dice, rules: Rules, who: str | None, why: Why, effects: OnRoll) -> None:
    """For the odds and the form, which hear nothing that is told."""
    for key in (*(offer.key for offer in effects.offers), *effects.counted):
        dice.offer(key, name_of(rules.effects, key))
    how = [DICE_FROM.format(cause=cause, amount=amount) for cause, amount in effects.dice]
    how += [DIFFICULTY_FROM.format(cause=cause, amount=amount) for cause, amount in effects.difficulty]
    if who and how:
        dice.cite(who, why, joined(["", *how]))


def pay_willpower(dice: Dice, roller: Character, points: int) -> Character:
    """Refused if they have too few points, unless the GM overrules that."""
    if not points:
        return roller
    if roller.willpower_points < points:
        dice.forbid(say.NO_WILLPOWER, name=roller.name, has=roller.willpower_points, needs=int(points))
    left = max(roller.willpower_points - points, 0)
    dice.tell(say.WILLPOWER_SPENT, roller.name, left=left)
    return replace(roller, willpower_points=left)


def while_willpower_lasts(roller: Character, situation: Situation) -> Situation:
    """For rolls that come by themselves as time passes, where running out must not refuse the whole wait."""
    return situation if roller.willpower_points else replace(situation, willpower=False)


def take_action(dice: Dice, rules: Rules, actor: Character, willpower: bool) -> Character:
    """Check that they can act, and spend any Willpower."""
    if actor.unconscious:
        dice.forbid(say.CANNOT_ACT_UNCONSCIOUS, name=actor.name)
    elif track.incapacitated(rules, actor):
        dice.forbid(say.CANNOT_ACT_INCAPACITATED, name=actor.name)
    return pay_willpower(dice, actor, willpower)


def _whole(rules: Rules, test: PoolRoll, situation: Situation) -> tuple[PoolRoll, OnRoll]:
    """The test with its effects and its situation among its parts, and what the effects did."""
    effects = in_force.with_named(rules, test.effects, situation.using, test.tags)
    if effects.offers and isinstance(situation, Unasked):
        effects = replace(effects, offers=())
    if effects.ignores_wounds and (wounds := sum(count for what, count in test.dice if what == say.WOUNDS)):
        effects = replace(effects, dice=((effects.ignores_wounds, -wounds), *effects.dice))
    if effects.dice or effects.difficulty:
        test = replace(test, dice=test.dice + effects.dice, difficulty=test.difficulty + effects.difficulty)
    test = test.plus(say.BONUS, situation.bonus).harder(say.HARDER, situation.harder)
    if test.keeps_a_die:
        test = test.plus(AT_LEAST, max(1 - sum(count for _, count in test.dice), 0))
    return test, effects


def _take_up(
    dice: Dice, rules: Rules, who: str | None, test: PoolRoll, situation: Situation
) -> tuple[Pool, "Sum", "Sum", OnRoll]:
    """The pool, what its dice and its difficulty come from, and the effects among that."""
    whole, effects = _whole(rules, test, situation)
    pool = _pool(rules, whole, situation)
    if pool.size < 1:
        raise Refusal(say.NO_DICE, sum=Sum(whole.dice))
    if pool.size > pools.LARGEST:
        raise Refusal(say.TOO_MANY_DICE, size=pool.size, most=pools.LARGEST)
    cite(dice, rules, who, test.why, effects)
    return pool, Sum(whole.dice), Sum(whole.difficulty, pool.difficulty), effects


class Sum:
    """`7 (Dexterity 3 + Medicine 2 + field kit 2)`. Put into words only if somebody is listening."""

    def __init__(self, parts: Parts, total: int | None = None) -> None:
        self.parts, self.total = parts, total

    def say(self, lang: Lang) -> str:
        total = sum(count for _, count in self.parts) if self.total is None else self.total
        if len(self.parts) == 1 and self.parts[0][0] in (say.BASE, say.POOL):
            return str(total)
        terms = [f"{'−' if count < 0 else '+'} {what.say(lang)} {abs(count)}" for what, count in self.parts]
        if self.parts and self.parts[0][0] is say.POOL:
            terms[0] = str(self.parts[0][1])
        return f"{str(total).replace('-', '−')} ({' '.join(terms).removeprefix('+ ')})"
