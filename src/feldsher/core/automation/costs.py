"""What a rule or a spell costs: `reaction`, `slot 3`, `ki 2`. Each game says what there is to pay with."""

from typing import Any, ClassVar

from msgspec import Struct

from feldsher.core.access import Access, together
from feldsher.core.automation.expressions import Template
from feldsher.core.automation.scope import Scope
from feldsher.dice import Dice
from feldsher.dice.choices import YES
from feldsher.text import Term, Text, Vocabulary, as_text, joined

_COUNTED = Text("{what} ×{amount}", "{what} ×{amount}")
_LEFT = Text("{count} left", "осталось {count}")
FROM_LEVEL = Text("{what} of level {amount} or more", "{what} от {amount}-го уровня")


class Resources:
    """A game's side of paying."""

    # The one whose amount is a lowest level, and which is paid with one of any level from there up.
    levelled: ClassVar[str] = ""
    # The one of which there is never more than one.
    single: ClassVar[str] = ""
    # The keys of `show --json` that paying reads and changes.
    keys: ClassVar[frozenset[str]]

    def known(self, rules: Any) -> Vocabulary:
        raise NotImplementedError

    def left(self, rules: Any, owner: Any, key: str) -> int:
        raise NotImplementedError

    def levels(self, owner: Any, lowest: int) -> tuple[int, ...]:
        """Those at which any of the `levelled` one is left."""
        return ()

    def spend(self, dice: Dice, rules: Any, owner: Any, key: str, amount: int) -> Any:
        """The owner afterwards. For the `levelled` one, `amount` is the level."""
        raise NotImplementedError


class Cost(Struct, frozen=True):
    what: Term
    amount: Template

    def count(self, scope: Scope) -> int:
        return int(self.amount.filled(scope))


class Price(Struct, frozen=True):
    """All the costs of one thing."""

    resources: Resources
    costs: tuple[Cost, ...]

    @property
    def is_levelled(self) -> bool:
        return any(cost.what.key == self.resources.levelled for cost in self.costs)

    def lacking(self, scope: Scope) -> list[Term]:
        return [cost.what for cost in self.costs if not self._ways(scope, cost)]

    def levels(self, scope: Scope) -> tuple[int, ...]:
        """Those at which it can be paid. Empty if it has no level."""
        return next((self._ways(scope, c) for c in self.costs if c.what.key == self.resources.levelled), ())

    def paid(self, dice: Dice, scope: Scope, level: int) -> Any:
        """The owner afterwards."""
        owner = scope.target
        for cost in self.costs:
            amount = level if cost.what.key == self.resources.levelled else cost.count(scope)
            owner = self.resources.spend(dice, scope.rules, owner, cost.what.key, amount)
        return owner

    @property
    def words(self) -> Text:
        return joined(map(self._in_words, self.costs))

    def as_asked(self, scope: Scope, name: Text) -> Text:
        """What goes by the `name` of the choice itself is not named again, but counted."""

        def told(cost: Cost) -> Text:
            if cost.what.en != name.en:
                return self._in_words(cost)
            return _LEFT.format(count=self.resources.left(scope.rules, scope.target, cost.what.key))

        return joined(map(told, self.costs))

    @property
    def access(self) -> Access:
        keys = self.resources.keys if self.costs else frozenset()
        return together([Access(reads=keys, changes=keys), *(cost.amount.access for cost in self.costs)])

    def _ways(self, scope: Scope, cost: Cost) -> tuple[int, ...]:
        if cost.what.key == self.resources.levelled:
            return self.resources.levels(scope.target, cost.count(scope))
        return (YES,) if self.resources.left(scope.rules, scope.target, cost.what.key) >= cost.count(scope) else ()

    def _in_words(self, cost: Cost) -> Text:
        if cost.amount.pieces == ("1",):
            return as_text(cost.what)
        words = FROM_LEVEL if cost.what.key == self.resources.levelled else _COUNTED
        return words.format(what=cost.what, amount=cost.amount.words)
