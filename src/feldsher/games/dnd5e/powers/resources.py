"""What a rule, a feature or a spell can cost: the reaction, a spell slot, or a feature's uses."""

from functools import lru_cache

from msgspec.structs import replace

from feldsher.core.automation.costs import Resources
from feldsher.core.effects.definitions import vocabulary
from feldsher.dice import Dice
from feldsher.games.dnd5e.effects.in_force import can_react
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model import uses
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.powers.counting import SLOT_REGAINED, SLOT_SPENT, SPENT, name_in, spend
from feldsher.text import Term, Vocabulary

REACTION, SLOT = Term("the reaction", "реакция", "reaction"), Term("a slot", "ячейка", "slot")


class Purse(Resources):
    levelled, single = SLOT.key, REACTION.key
    keys = frozenset({"reaction", "slots", "uses"})

    def known(self, rules: Rules) -> Vocabulary:
        return _known(rules)

    def left(self, rules: Rules, owner: Character, key: str) -> int:
        return can_react(rules, owner) if key == REACTION.key else uses.left(owner, key)

    def levels(self, owner: Character, lowest: int) -> tuple[int, ...]:
        return tuple(level for level, (left, _) in uses.slots(owner).items() if left and level >= lowest)

    def spend(self, dice: Dice, rules: Rules, owner: Character, key: str, amount: int) -> Character:
        if key == REACTION.key:
            return replace(owner, reaction=False)
        if key != SLOT.key:
            return spend(dice, rules, owner, key, amount)
        owner = uses.spend(owner, uses.slot_to_spend(owner, amount))
        left, _ = uses.slots(owner).get(amount, (0, 0))
        dice.tell(guarded(rules, owner, SLOT_SPENT), owner.name, level=amount, left=left)
        return owner

    def regain(self, dice: Dice, rules: Rules, owner: Character, key: str, amount: int) -> Character:
        """Only what has been spent comes back. For a slot, `amount` is its level."""
        if key == REACTION.key:
            return replace(owner, reaction=True)
        if key == SLOT.key:
            spent = next((each.key for each in owner.uses if each.slot == amount and each.left < each.most), "")
            if spent:
                dice.tell(guarded(rules, owner, SLOT_REGAINED), owner.name, level=amount)
            return uses.regained(owner, spent, 1)
        owner = uses.regained(owner, key, amount)
        dice.tell(guarded(rules, owner, SPENT), owner.name, what=name_in(rules, owner, key), left=uses.left(owner, key))
        return owner


PURSE = Purse()


@lru_cache(maxsize=32)
def _known(rules: Rules) -> Vocabulary:
    counted = (key for key, effect in rules.effects.items() if effect.uses != "")
    return Vocabulary(*vocabulary(rules.effects, counted), REACTION, SLOT)
