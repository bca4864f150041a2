"""A save or a check against a DC. What helps against just that threat, such as Fey Ancestry, counts by itself."""

from collections.abc import Collection

from msgspec.structs import replace

from feldsher.core.automation.steps import Roll, RollResult
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import PLAIN, Situation, against_dc
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import SAVED_AGAINST, RollKind, called_save, magic_tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES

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

    def roll(self, dice: Dice, rules: Rules, roller: Character, dc: int, situation: Situation | None) -> RollResult:
        """A natural 1 that fails is a botch."""
        modifier = roller.save_modifier if "save" in self.kind.tags else roller.check_modifier
        told = (situation or PLAIN).of(roller.name)
        told = replace(told, whose=(), using=tuple(dict.fromkeys((*told.using, *self.using)))) if self.using else told
        added = modifier(self.tested) if self.tested else 0
        roll = against_dc(dice, rules, roller, self.kind, added, dc, told, self.clause, self.routine)
        margin = roll.margin(dc)
        return RollResult("success" if margin >= 0 else "botch" if roll.face == 1 else "failure", margin)


def saving_throw(ability: str, against: Collection[str], clause: str) -> D20Roll:
    """`against` holds types of damage, `magic` and `spell`, and the keys of the effects that threaten."""
    kind = called_save(ability, *(each for each in against if each in DAMAGE_TYPES or each in _MAGIC))
    using = tuple(dict.fromkeys(SAVED_AGAINST[each] for each in against if each in SAVED_AGAINST))
    return D20Roll(f"{ability} save", kind.why, kind=kind, tested=ability, clause=clause, using=using)


def resists(dice: Dice, rules: Rules, target: Character, roll: D20Roll, dc: int, situation: Situation) -> bool:
    """As a step, this gives exact dice two results to follow and not twenty."""
    return roll.roll(dice, rules, target, dc, situation).outcome == "success"
