"""A save or a check against a DC. What helps against just that threat, such as Fey Ancestry, counts by itself."""

from collections.abc import Collection

from msgspec.structs import replace

from feldsher.core.automation import engine
from feldsher.core.automation.steps import Outcome, Roll, RollResult
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import D20, PLAIN, Situation, against_dc
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import SAVED_AGAINST, RollKind, called_save, magic_tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Phrase

# A check of the casting ability. With a DC of 0 it is not rolled, as when Counterspell's slot is high enough.
SPELLCASTING = "spellcasting"
MADE_AFTER_ALL = Phrase("{why}: a success after all", "{why} — всё-таки успех", "Q1", "good")
_MAGIC = magic_tags(magical=True, spell=True)


class D20Roll(Roll, frozen=True, kw_only=True):
    kind: RollKind
    # An ability, a skill, or nothing for a death save.
    tested: str
    clause: str
    # The circumstances that hold for it with no need to name them.
    using: tuple[str, ...] = ()
    # False if its line alone names its rule, so that a long account must keep it.
    routine: bool = True
    advantage: bool = False
    # The types of creature that roll it with disadvantage.
    hinders: tuple[str, ...] = ()

    def roll(self, dice: Dice, rules: Rules, roller: Character, dc: int, situation: Situation | None) -> RollResult:
        """A natural 1 that fails is a botch."""
        if self.tested == SPELLCASTING and dc <= 0:
            return RollResult("success", 0)
        modifier = roller.save_modifier if "save" in self.kind.tags else roller.check_modifier
        told = (situation or PLAIN).of(roller.name)
        told = replace(told, whose=(), using=tuple(dict.fromkeys((*told.using, *self.using)))) if self.using else told
        told = replace(told, advantage=True) if self.advantage else told
        told = replace(told, disadvantage=True) if roller.kind in self.hinders else told
        added = roller.spell_modifier if self.tested == SPELLCASTING else modifier(self.tested) if self.tested else 0
        roll = against_dc(dice, rules, roller, self.kind, added, dc, told, self.clause, self.routine)
        after, margin = second_chance(dice, rules, roller, self.kind, roll, dc, told)
        outcome: Outcome = "success" if margin >= 0 else "botch" if roll.face == 1 else "failure"
        return RollResult(outcome, margin, None if after is roller else after)


def second_chance(
    dice: Dice, rules: Rules, roller: Character, kind: RollKind, roll: D20, dc: int, situation: Situation
) -> tuple[Character, int]:
    """The roller and the margin, once the rules for a failed save or check have had their say."""
    margin, key = roll.margin(dc), "failed-save" if "save" in kind.tags else "failed-check"
    if margin >= 0 or not engine.listens(rules, key, roller):
        return roller, margin
    total = roll.total if roll.face else min(0, dc - 1)
    failed = Moment(key, situation, tags=kind.tags, face=roll.face, total=total, needed=dc)
    held = in_force(rules, roller, situation.of(roller.name).using).keys
    roller, moment = engine.dispatch_now(dice, rules, roller, failed, held)
    if moment.averted:
        dice.tell(MADE_AFTER_ALL, roller.name, why=kind.why)
    return roller, margin if moment.total == total else moment.total - dc


def save(
    dice: Dice, rules: Rules, roller: Character, kind: RollKind, dc: int, situation: Situation, clause: str
) -> tuple[Character, int]:
    """A Constitution save that the rules make by themselves: the roller afterwards, and its margin."""
    roll = against_dc(dice, rules, roller, kind, roller.save_bonus, dc, situation, clause)
    return second_chance(dice, rules, roller, kind, roll, dc, situation)


def saving_throw(ability: str, against: Collection[str], clause: str) -> D20Roll:
    """`against` holds types of damage, `magic` and `spell`, and the keys of the effects that threaten."""
    kind = called_save(ability, *(each for each in against if each in DAMAGE_TYPES or each in _MAGIC))
    using = tuple(dict.fromkeys(SAVED_AGAINST[each] for each in against if each in SAVED_AGAINST))
    return D20Roll(f"{ability} save", kind.why, kind=kind, tested=ability, clause=clause, using=using)


def resists(
    dice: Dice, rules: Rules, target: Character, roll: D20Roll, dc: int, situation: Situation
) -> tuple[Character, bool]:
    """The target afterwards, and whether they made it."""
    changed, made = dice.step(_made, rules, target, roll, dc, situation)
    return changed or target, made


def _made(
    dice: Dice, rules: Rules, target: Character, roll: D20Roll, dc: int, situation: Situation
) -> tuple[Character | None, bool]:
    """As a step, this gives exact dice two results to follow and not twenty."""
    result = roll.roll(dice, rules, target, dc, situation)
    return result.roller, result.outcome == "success"
