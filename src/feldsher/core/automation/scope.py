"""What a step is, and what it works on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct

from feldsher.core.access import Access, together
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.text import Text, joined


class Scope(Struct, frozen=True):
    """All that a step or an expression sees. Its rules and its target are of the game's own types."""

    rules: Any
    target: Any
    moment: Moment
    # Of the roll that led here.
    margin: int = 0
    # The name of the rule that is running.
    cause: Text = Text("", "")

    def run(self, dice: Dice, steps: "Iterable[Step]") -> Self:
        scope = self
        for step in steps:
            scope = step.run(dice, scope)
        return scope


class Step(Struct, frozen=True, cache_hash=True):
    """One thing that happens. Each kind declares its data as fields, and its run, its words and its access."""

    # True if the first thing that it tells names its rule, so that nothing need announce the rule.
    names_its_rule: ClassVar[bool] = False

    def run(self, dice: Dice, scope: Any) -> Any:
        """The scope afterwards, which is of whatever kind the step is made for. `dice.base` has its contract."""
        raise NotImplementedError

    def goes_unsaid(self, rules: Any) -> bool:
        """Whether it is mere bookkeeping."""
        return False

    def words(self, rules: Any) -> Text:
        raise NotImplementedError

    def worked_out(self, scope: Scope) -> "Step":
        """The same step with a number for each of its expressions."""
        return self

    def children(self) -> "Sequence[Step]":
        return ()

    def access(self, rules: Any) -> Access:
        """With that of its children."""
        return access_of(rules, self.children())


def access_of(rules: object, steps: Iterable[Step]) -> Access:
    return together(step.access(rules) for step in steps)


def words_of(rules: object, steps: Iterable[Step]) -> Text:
    return joined(step.words(rules) for step in steps)


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    """At any depth."""
    for step in steps:
        yield step
        yield from every_step(step.children())
