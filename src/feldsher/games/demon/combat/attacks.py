"""What a shot and a blow share: the attack, any defence, the damage and the soak."""

from msgspec import Struct
from msgspec.structs import replace

from feldsher.dice import Dice
from feldsher.games.demon import rolling
from feldsher.games.demon.health import harm
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, UNASKED, Character, Item, Situation
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE
from feldsher.games.demon.rolling import PoolRoll, flat_test

# For each way to defend: what its roll is called, and the ability that goes with Dexterity.
_DEFENCES = {"dodge": (say.DODGE, "dodge"), "block": (say.BLOCK, "brawl"), "parry": (say.PARRY, "melee")}


class Defence(Struct, frozen=True):
    how: str
    # None takes it from the target's sheet.
    pool: int | None = None


class Strike(Struct, frozen=True, kw_only=True):
    """An attack, with every roll made up."""

    attack: PoolRoll
    # Before the successes past the first.
    damage: PoolRoll
    # What it deals, with no levels yet. Its source is the attacker.
    blow: harm.Blow
    situation: Situation = PLAIN
    defender: str | None = None
    defence: PoolRoll | None = None


def defended(rules: Rules, strike: Strike, target: Character | int, defence: Defence) -> Strike:
    why, ability = _DEFENCES[defence.how]
    clause, traits, difficulty = strike.attack.clause, ("dexterity", ability), rules.dice.difficulty
    if defence.pool is None:
        test = rolling.skill_test(rules, target, why, clause, traits, difficulty)
    else:
        test = flat_test(why, clause, say.POOL, defence.pool, difficulty)
        test = rolling.hindered(rules, target, test, "action", *traits)
    return replace(strike, defender=rolling.roller_name(target), defence=test)


def damage_dealt(dice: Dice, rules: Rules, strike: Strike) -> int:
    """Levels before soak. Of the attack's situation, only the effects that it is using reach the damage."""
    successes = dice.step(_net_successes, rules, strike)
    if not successes:
        dice.tell(replace(say.MISS, clause=strike.attack.clause), strike.blow.source)
        return 0
    test = replace(strike.damage.plus(say.EXTRA_SUCCESSES, successes - 1), keeps_a_die=True)
    return rolling.roll(dice, rules, strike.blow.source, test, Situation(using=strike.situation.using)).count


def on_character(dice: Dice, rules: Rules, strike: Strike, target: Character, armour: Item | None) -> Character:
    """The target afterwards."""
    levels = dice.step(damage_dealt, rules, strike)
    if not levels:
        return target
    return dice.step(harm.take_blow, rules, target, replace(strike.blow, levels=levels), armour, UNASKED)


def on_stranger(dice: Dice, rules: Rules, strike: Strike, soak: int) -> int:
    """Levels after soak on a target who has no sheet, only this many dice of soak."""
    levels = dice.step(damage_dealt, rules, strike)
    if levels and soak:
        levels = max(levels - dice.step(_soaked, rules, soak), 0)
    if dice.heard:
        told = replace(say.STRANGER_TAKES, clause=strike.attack.clause)
        dice.tell(told, levels=levels, kind=DAMAGE[strike.blow.kind])
    return levels


def _net_successes(dice: Dice, rules: Rules, strike: Strike) -> int:
    successes = rolling.roll(dice, rules, strike.blow.source, strike.attack, strike.situation).count
    if strike.defence and rolling.size(rules, strike.defence) > 0:
        successes -= rolling.roll(dice, rules, strike.defender, strike.defence).count
    return max(successes, 0)


def _soaked(dice: Dice, rules: Rules, soak: int) -> int:
    test = flat_test(say.SOAK, "H3", say.POOL, soak, rules.health.soak_difficulty, damage=True)
    return rolling.roll(dice, rules, None, test).count
