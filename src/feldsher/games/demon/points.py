"""Faith and Willpower, as what a table's own rule can cost."""

from msgspec.structs import replace

from feldsher.core.automation.costs import Resources
from feldsher.dice import Dice
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Phrase, Term, Vocabulary

_POINTS = Vocabulary(Term("Faith", "Вера", "faith_points", "faith"), Term("Willpower", "Воля", "willpower_points"))
SPENT = Phrase("{what} {before} → {after}", "{what} {before} → {after}", "K10")


class Points(Resources):
    keys = frozenset(term.key for term in _POINTS)

    def known(self, rules: Rules) -> Vocabulary:
        return _POINTS

    def left(self, rules: Rules, owner: Character, key: str) -> int:
        return owner.faith_points if key == "faith_points" else owner.willpower_points

    def spend(self, dice: Dice, rules: Rules, owner: Character, key: str, amount: int) -> Character:
        before = self.left(rules, owner, key)
        dice.tell(SPENT, owner.name, what=_POINTS[key], before=before, after=before - amount)
        return replace(owner, **{key: before - amount})
