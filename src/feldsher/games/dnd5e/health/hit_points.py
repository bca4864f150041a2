"""Hit points, dying and death."""

from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import Situation, roll_d20
from feldsher.games.dnd5e.effects.in_force import InForce, in_force, max_hp
from feldsher.games.dnd5e.health.prone import after_waking
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import Quality
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import ALL_DAMAGE
from feldsher.games.dnd5e.model.roll_kinds import DEATH_SAVE
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.resisting import second_chance
from feldsher.text import Predicate, joined
from feldsher.text.durations import HOUR, Span

DOWN = Predicate("is down, but not dead", "падает, но ещё не погибает", "A7", "due")

# In the order in which they apply, each with the fraction of the damage that it leaves.
_DEFENCES = (("immune", say.IMMUNITY, 0, 1), ("resist", say.RESISTANCE, 1, 2), ("vulnerable", say.VULNERABILITY, 2, 1))


def after_defences(
    dice: Dice, target: Character, force: InForce | None, kind: str, damage: int, hit: tuple[Quality, ...]
) -> int:
    """What defences leave of one type of damage. With no `force`, the GM sends it past all defences."""
    if force is None:
        return damage
    left, reasons = damage, []
    for defence, words, times, parts in _DEFENCES:
        causes = force.defending(defence, kind) if force.causes else []
        if force.causes and defence == "resist" and "magical" not in hit:
            causes += force.defending("resist_nonmagical", kind)
        always = getattr(target, defence)
        sometimes = target.defences and any(d.kind == defence and d.holds(kind, hit) for d in target.defences)
        if causes or sometimes or kind in always or ALL_DAMAGE in always:
            left = left * times // parts
            reasons.append(joined([words, joined(causes)], ": ") if causes and dice.heard else words)
    if reasons:
        dice.tell(say.DEFENCES, target.name, type=DAMAGE_TYPES[kind], damage=damage, left=left, reasons=reasons)
    return left


def lose_hp(dice: Dice, rules: Rules, target: Character, damage: int, critical: bool = False) -> Character:
    """Temporary HP go first. Past 0 HP a hero is dying, fails death saves or dies outright."""
    absorbed = min(target.temp_hp, damage)
    if absorbed:
        dice.tell(guarded(rules, target, say.ABSORBED), target.name, absorbed=absorbed, left=target.temp_hp - absorbed)
        target = replace(target, temp_hp=target.temp_hp - absorbed)
    damage -= absorbed
    if not damage:
        return target
    most = max_hp(rules, target)
    if target.hp:
        told = guarded(rules, target, say.HP_LOST)
        dice.tell(told, target.name, before=target.hp, after=max(target.hp - damage, 0), most=most)
    if damage < target.hp:
        return replace(target, hp=target.hp - damage)
    if target.monster and lingers(rules, target):
        if target.hp:
            dice.tell(DOWN, target.name)
        return replace(target, hp=0)
    if target.monster:
        dice.tell(say.MONSTER_DIES, target.name)
        return die(target)
    if damage - target.hp >= most:
        dice.tell(say.MASSIVE_DAMAGE, target.name, left=damage - target.hp, most=most)
        return die(target)
    if target.hp:
        dice.tell(say.DYING, target.name)
        return replace(target, hp=0)
    failures = 2 if critical else 1
    dice.tell(say.HIT_WHILE_DOWN, target.name, failures=failures)
    return _fail(dice, rules, replace(target, stable_for=None), failures)


def lingers(rules: Rules, monster: Character) -> bool:
    """Whether it is down at 0 HP, and not dead."""
    return any(c.changes.down_at_zero for c in in_force(rules, monster).causes)


def regain_hp(dice: Dice, rules: Rules, target: Character, amount: int) -> Character:
    most = max_hp(rules, target)
    hp = min(target.hp + amount, most)
    dice.tell(guarded(rules, target, say.HP_REGAINED), target.name, before=target.hp, after=hp, most=most)
    if hp == target.hp:
        return target
    healed = replace(target, hp=hp, successes=0, failures=0, stable_for=None)
    if healed.conscious and not target.conscious:
        dice.tell(say.WAKES, target.name)
    return after_waking(dice, rules, target, healed)


def death_save(dice: Dice, rules: Rules, dying: Character, situation: Situation) -> Character:
    """A natural 1 is two failures, and a natural 20 brings back 1 HP."""
    roll = roll_d20(dice, rules, dying, DEATH_SAVE, 0, situation)
    if not roll.face:
        dice.tell(say.FAILS_OUTRIGHT, dying.name, why=say.DEATH_SAVE, how=roll.how)
        return _fail(dice, rules, dying, 1)
    if roll.face == 20:
        dice.tell(say.DEATH_SAVE_20, dying.name, how=roll.how)
        return regain_hp(dice, rules, dying, 1)
    made = roll.face > 1 and roll.total >= rules.dying.save_dc
    if roll.face > 1 and not made:
        dying, margin = second_chance(dice, rules, dying, DEATH_SAVE, roll, rules.dying.save_dc, situation)
        made = margin >= 0
    if not made:
        failures, told = (2, say.DEATH_SAVE_1) if roll.face == 1 else (1, say.DEATH_SAVE_FAILED)
        count = min(dying.failures + failures, rules.dying.saves)
        dice.tell(told, dying.name, how=roll.how, sum=roll, count=count, of=rules.dying.saves)
        return _fail(dice, rules, dying, failures)
    dice.tell(say.DEATH_SAVE_MADE, dying.name, how=roll.how, sum=roll, count=dying.successes + 1, of=rules.dying.saves)
    if dying.successes + 1 >= rules.dying.saves:
        return stabilise(dice, rules, dying)
    return replace(dying, successes=dying.successes + 1)


def stabilise(dice: Dice, rules: Rules, dying: Character) -> Character:
    seconds = max(dice.formula(dying.name, say.STABLE_HOURS, rules.dying.stable_hours) * HOUR, 1)
    dice.tell(say.STABLE, dying.name, span=Span(seconds))
    return replace(dying, stable_for=seconds, successes=0, failures=0)


def die(character: Character) -> Character:
    return replace(
        character, dead=True, hp=0, temp_hp=0, stable_for=None, felled_for=None, dies_in=None, risks=(), pang=None
    )


def revive(character: Character) -> Character:
    return replace(
        character, dead=False, hp=max(character.hp, 1), successes=0, failures=0, stable_for=None, dies_in=None
    )


def _fail(dice: Dice, rules: Rules, dying: Character, failures: int) -> Character:
    dying = replace(dying, failures=min(dying.failures + failures, rules.dying.saves))
    if dying.failures < rules.dying.saves:
        return dying
    dice.tell(say.LAST_FAILURE, dying.name, failures=dying.failures)
    return die(dying)
