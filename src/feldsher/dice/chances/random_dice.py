"""Random dice for estimates: they play a rule very many times, and keep no record."""

from collections.abc import Callable, Hashable
from math import floor
from random import Random
from typing import Any, Concatenate

from msgspec import Struct

from feldsher.dice.base import Dice, P, T, TooMuchWork, Why
from feldsher.dice.formulas import Formula, Handful, Product
from feldsher.dice.notation import as_rolled, read_handful
from feldsher.dice.pools import SIDES, Pool, Successes
from feldsher.dice.record import MOST_WORK, TOO_MUCH_WORK
from feldsher.dice.rolls import Want

# About 60 MB of remembered runs. Past that they are dropped, which costs time and changes no result.
MOST_REMEMBERED = 80_000
# The work, as a `Budget` counts it, of taking a step, of running its rule, and of each unit that own rules count then.
_TAKEN, _RUN, _OWN_RULE = 3, 30, 10
_ANY = Why("", "", "")
_NOTHING_AFTER: dict[Any, Any] = {}


# There are very many of these two, and none refers to the dice or to itself, so the garbage collector is spared them.
class _Roll(Struct, gc=False):
    """A step at this point rolls `make(dice, given)`, and goes on by the result. With no `make` it ends in `given`."""

    make: Callable[..., Any] | None
    given: Any
    after: dict[Any, "_Roll"]


class _Step(Struct, gc=False):
    rule: Callable[..., Any]
    args: tuple[Hashable, ...]
    first: _Roll | None = None


class _Run(Struct):
    """A step being run: the results that it has already drawn, last first, and where to note what it does next."""

    step: _Step
    drawn: list[Any]
    table: dict[Any, _Roll] | None
    key: Hashable

    def note(self, roll: _Roll) -> None:
        if self.table is None:
            self.step.first = roll
        else:
            self.table[self.key] = roll


class RandomDice(Dice):
    """Rolls from `generator`. A step that gets the same results as once before is not run again: a rule is pure.

    The generator is drawn from in the same way whatever is remembered, so a seed alone decides every result.
    """

    heard = False

    def __init__(self, forced: bool = False) -> None:
        super().__init__(forced)
        self.generator = Random()
        # The result of the latest roll or step outside any step, and how many there have been at any depth.
        self.last: Hashable = None
        self.steps = 0
        # What a table's own rules have counted, in all and before this run. Like `steps`, a seed alone decides it.
        self.own_work = self._earlier_work = 0
        # The work of running whatever was not remembered.
        self._running = 0
        self._known: dict[Hashable, _Step] = {}
        self._endings: dict[Struct, _Roll] = {}
        self._remembered = 0
        self._run: _Run | None = None

    @property
    def effort(self) -> int:
        """All the work so far, as a `Budget` counts it. It depends on what was remembered."""
        return _TAKEN * self.steps + self._running

    def begin_run(self) -> None:
        """Own rules may do as much in one run as in one action of play."""
        self._earlier_work = self.own_work

    def work(self, units: int) -> None:
        """Within a step it is noted as a roll is, so that it counts again when the step is only remembered."""
        self._running += _OWN_RULE * units
        if self._run is None:
            self._count(units)
        else:
            self._ask(RandomDice._count, units)

    def total(self, who: str | None, why: Why, count: int, sides: int, modifiers: str = "") -> int:
        return self._ask(RandomDice._handful, read_handful(count, sides, modifiers))

    def formula(self, who: str | None, why: Why, written: str, critical: bool = False) -> int:
        formula = as_rolled(written, critical)
        match formula.dice:
            case (Product(factors=(Handful() as handful,), times=1),):  # as nearly all are
                return self._ask(RandomDice._handful, handful) + formula.flat
        return self._ask(RandomDice._formula, formula)

    def d20(self, who: str | None, why: Why, edge: int = 0) -> int:
        return self._ask(RandomDice._d20, edge)

    def pool(self, who: str | None, why: Why, pool: Pool) -> Successes:
        return self._ask(RandomDice._pool, Want(who, why, pool.size, SIDES, pool=pool))

    def step(self, rule: Callable[Concatenate[Dice, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        step = self._known.get((rule, args)) or self._known.setdefault((rule, args), _Step(rule, args))
        ending: T
        if self._run is not None:
            ending = self._ask(RandomDice._take, step)
        elif (first := step.first) is not None and first.make is None:  # most steps roll nothing
            self.steps += 1
            self.last = ending = first.given
        else:
            self.last = ending = self._take(step)
        return ending

    def follows(self, name: str) -> bool:
        if self._run is None:
            self.steps += 1
        return True

    def _ask(self, make: Callable[["RandomDice", Any], T], given: Any) -> T:
        run = self._run
        if run is None:
            self.last = result = make(self, given)
        elif run.drawn:
            result = run.drawn.pop()
        else:
            result = make(self, given)
            run.note(roll := _Roll(make, given, {}))
            run.table, run.key = roll.after, result
            self._remembered += 1
        return result

    def _take(self, step: _Step) -> Any:
        self.steps += 1
        met, table, key, drawn = step.first, None, None, []
        while met is not None:
            if (make := met.make) is None:
                return met.given
            table, key = met.after, make(self, met.given)
            drawn.append(key)
            met = table.get(key)
        return self._run_anew(_Run(step, drawn[::-1], table, key))

    def _run_anew(self, run: _Run) -> Any:
        outer, self._run = self._run, run
        self._running += _RUN
        try:
            ending = run.step.rule(self, *run.step.args)
        finally:
            self._run = outer
        end = _Roll(None, ending, _NOTHING_AFTER)
        if isinstance(ending, Struct):  # equal states become one object, which is compared at no cost
            end = self._endings.setdefault(ending, end)
        run.note(end)
        self._remembered += 1
        if self._remembered > MOST_REMEMBERED and outer is None:
            self._known, self._endings, self._remembered = {}, {}, 0
        return end.given

    def _count(self, units: int) -> None:
        self.own_work += units
        if self.own_work - self._earlier_work > MOST_WORK:
            raise TooMuchWork(TOO_MUCH_WORK)

    def _face(self, sides: int) -> int:
        return floor(self.generator.random() * sides) + 1

    def _d20(self, edge: int) -> int:
        face = floor(self.generator.random() * 20) + 1
        return (max if edge > 0 else min)(face, self._face(20)) if edge else face

    def _formula(self, formula: Formula) -> int:
        return formula.total(self._handful)

    def _handful(self, handful: Handful) -> int:
        count, sides, random = handful.count, handful.sides, self.generator.random
        self.steps += count // 10
        if handful.reroll or handful.selection or handful.minimum > 1:
            return Want(None, _ANY, count, sides, modifiers=handful.modifiers).rolled(lambda: self._face(sides)).result
        total = count
        for _ in range(count):
            total += floor(random() * sides)
        return total

    def _pool(self, want: Want) -> Successes:
        self.steps += want.count // 3
        roll = want.rolled(lambda: self._face(SIDES))
        return Successes(roll.result, roll.botch)
