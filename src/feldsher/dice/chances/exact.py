"""Exact dice: they run a rule once for each result of each roll, and merge equal endings.

An *ending* is what a rule returns, and a *path* is the results that its rolls and steps had on the way there.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from math import lcm
from operator import length_hint
from typing import Any, Concatenate

from msgspec import Struct

from feldsher.dice.base import Dice, P, T, TooMuchWork, Why
from feldsher.dice.chances import counting
from feldsher.dice.chances.budget import TOO_HARD, Budget, TooHard, products
from feldsher.dice.chances.distributions import Distribution, together
from feldsher.dice.notation import as_rolled
from feldsher.dice.pools import Pool, Successes
from feldsher.dice.record import MOST_WORK, TOO_MUCH_WORK

# By the exact type of an ending, a function that drops from it what nothing will read, so that more endings are equal.
#
# It is applied to the ending of every step and of the rule itself, and the rule that took the step goes on with what is
# left. It is not applied to arguments, nor to values inside an ending, such as the characters in a tuple. It must be
# pure, and applying it twice must be the same as once. Whatever it drops must be read by no later rule and no figure:
# dropping more gives wrong odds and no error, so test it against dice that forget nothing.
Forgetting = Mapping[type, Callable[[Any], Any]]

# Bytes for all that one set of dice remembers, so that a process stays under 200 MB on a machine of any speed; and
# about how many a remembered step, each of its endings and each distinct state take.
MEMORY = 100_000_000
_STEP, _ENDING, _STATE = 700, 70, 600
# Once a wait's denominator has this many bits, a branch with a chance below 2^-NEGLIGIBLE is left out and reported.
LONGEST_EXACT = 20_000
NEGLIGIBLE = 100

# The work of running a rule once, of each result on its path, and of each character that it asks about.
_RUN, _RESULT, _CHARACTER = 10, 2, 3
# Of each unit that a table's own rules count.
_OWN_RULE = 6
# A step in which a table's own rules count so much has that noted, to be added wherever the step is taken.
_MUCH_WORK = 50

# A choice on a path: the total that the path's weight is out of, its weight before this choice, and the
# results not taken yet.
_Fork = tuple[int, int, Iterator[tuple[Any, int]]]


class ExactDice(Dice):
    """Gives the exact distribution of any rule that keeps the contract of `Dice`. Nothing told is recorded.

    A rule is run once for each path, so k rolls in a row with n results each cost n^k runs. A step is worked out once
    for each distinct set of arguments, and then counts as one roll whose results are its distinct endings.

    `followed` names the characters for whom `follows` is true; None means all. Past `budget`, or `MEMORY` bytes of
    remembered steps, any method may raise `TooHard`. Use one instance for one question, in one thread.
    """

    heard = False

    def __init__(
        self,
        budget: Budget | None = None,
        forgetting: Forgetting | None = None,
        *,
        forced: bool = False,
        followed: Collection[str] | None = None,
    ) -> None:
        super().__init__(forced)
        self.budget = budget or Budget()
        # Whose rolls were left out, because they are not followed.
        self.passed_over: set[str] = set()
        # Whether a roll has come after the question of whom to follow, on any path.
        self.rolled_after_asking = False
        self._forgetting, self._followed = forgetting or {}, followed
        self._shared: int | None = None
        self._known: dict[Hashable, Distribution[Any]] = {}
        self._states: dict[Struct, Struct] = {}
        self._bytes = 0
        # The results that the running rule gets, how many it has had, and the weight of them all.
        self._path: list[Any] = []
        self._forks: list[_Fork] = []
        self._place, self._weight = 0, 1
        # What own rules have counted on this path, as far as is known; the most on any path; and the same by step.
        self._work = self._most_work = 0
        self._works: dict[Hashable, int] = {}

    def distribution(self, rule: Callable[..., Any], /, *args: Hashable) -> Distribution[Any]:
        """The chance of each ending of `rule(dice, *args)`, after forgetting. The result is shared: do not change it.

        It is remembered under the rule's identity and equal arguments, so a lambda made anew is worked out anew. An
        exception on any path, however unlikely, is raised here: odds are refused if play could be. The weights fall
        short of the total only by what an endless pool or a very long `during` left out.
        """
        known = self._known.get((rule, args))
        if known is None:
            outer, self._most_work = self._most_work, 0
            try:
                known = self._known[rule, args] = self._run_every_path(rule, args)
                if self._most_work >= _MUCH_WORK:
                    self._works[rule, args] = self._most_work
            finally:
                self._most_work = outer
            # A tuple is not shared with its equals, as a state is.
            each = _STATE if isinstance(next(iter(known.weights)), tuple) else _ENDING
            self._bytes += _STEP + each * len(known.weights)
        return known

    def unremembered(self, rule: Callable[..., Any], /, *args: Hashable) -> Distribution[Any]:
        """`distribution`, for a caller that keeps the answer itself. Call it outside any rule.

        Its steps are remembered only while there is memory to spare.
        """
        if self._bytes + _STATE * len(self._states) > MEMORY // 3:
            self._known, self._works, self._states, self._bytes = {}, {}, {}, 0
        return self._run_every_path(rule, args)

    def advanced(self, start: Distribution[Any], onward: Callable[[Any], Distribution[Any]]) -> Distribution[Any]:
        """The distribution after one more step, where `onward(state)` is the step's distribution from one state.

        It costs one call for each state, and one multiplication for each of that call's outcomes.
        """
        moves = [(weight, onward(state)) for state, weight in start.weights.items()]
        total = lcm(*{move.total for _, move in moves})
        weights: dict[Any, int] = {}
        # Looking a state up costs as much as two products.
        count = sum(3 * len(move.weights) + 10 for _, move in moves)
        self.budget.spend(products(count, start.total, total), start.total)
        for weight, move in moves:
            scaled = weight * (total // move.total)
            for state, ways in move.weights.items():
                weights[state] = weights.get(state, 0) + scaled * ways
        return Distribution(weights, start.total * total)

    @property
    def last(self) -> Hashable:
        """The result of the latest roll or step in the rule that is running, if it has had any."""
        return self._path[self._place - 1] if self._place else None

    def with_shared_rolls(self, rule: Callable[["ExactDice"], Any]) -> Distribution[tuple[Hashable, Any]]:
        """The distribution of pairs: which way `rule(dice)` went before it first asked `follows`, and its ending.

        That way stands for the rolls that characters share, by each result's place among those of its roll. It is the
        same for other dice that forget the same. Given it, each character's own rolls are independent.
        """

        def paired(dice: ExactDice) -> tuple[Hashable, Any]:
            self._shared = None
            ending = rule(dice)
            shared = self._place if self._shared is None else self._shared
            total_then = self._forks[shared - 1][0] if shared else 1
            self.rolled_after_asking |= shared < self._place and self._forks[-1][0] > total_then
            return tuple([length_hint(others) for _, _, others in self._forks[:shared]]), ending

        return self.distribution(paired)

    def total(self, who: str | None, why: Why, count: int, sides: int, modifiers: str = "") -> int:
        return self.formula(who, why, f"{count}d{sides}{modifiers}")

    def formula(self, who: str | None, why: Why, written: str, critical: bool = False) -> int:
        if self._place == len(self._path):
            self._branch(self._counted(counting.formula_distribution, as_rolled(written, critical)))
        total: int = self._next()
        return total

    def d20(self, who: str | None, why: Why, edge: int = 0) -> int:
        if self._place == len(self._path):
            self._branch(counting.d20_distribution(edge))
        face: int = self._next()
        return face

    def pool(self, who: str | None, why: Why, pool: Pool) -> Successes:
        if (place := self._place) == len(self._path):
            self._branch(self._counted(counting.pool_distribution, pool))
        self._place = place + 1
        result: Successes = self._path[place]
        return result

    def work(self, units: int) -> None:
        self.budget.left -= _OWN_RULE * units
        self._add_work(units)

    def _add_work(self, units: int) -> None:
        """Rules that call one another over and over are refused as in play, and long before the budget is spent."""
        self._work += units
        self._most_work = max(self._most_work, self._work)
        if self._work > MOST_WORK:
            raise TooMuchWork(TOO_MUCH_WORK)

    def follows(self, name: str) -> bool:
        self.budget.left -= _CHARACTER
        if self._shared is None:
            self._shared = self._place
        if self._followed is None or name in self._followed:
            return True
        self.passed_over.add(name)
        return False

    def step(self, rule: Callable[Concatenate[Dice, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        assert not kwargs, "a step takes its arguments by position"
        if (place := self._place) == len(self._path):
            self._branch(self.distribution(rule, *args))
            if self._works:
                self._add_work(self._works.get((rule, args), 0))
        self._place = place + 1
        result: T = self._path[place]
        return result

    def fold(self, rule: Callable[..., T], rules: object, state: T, items: Iterable[Hashable], *args: Hashable) -> T:
        if self._place == len(self._path):
            states = Distribution({state: 1}, 1)
            for item in items:
                states = self.advanced(states, lambda each: self.distribution(rule, rules, each, item, *args))  # noqa: B023
            self._branch(states)
        result: T = self._next()
        return result

    def during(
        self,
        seconds: int,
        due: Callable[..., int],
        elapse: Callable[..., T],
        rules: object,
        state: T,
        *args: Hashable,
    ) -> T:
        if self._place == len(self._path):
            self._branch(self._after_time(seconds, due, elapse, rules, state, args))
        result: T = self._next()
        return result

    def _next(self) -> Any:
        """A rule is pure, so as far as it follows the path of its last run, its choices need not even be looked up.

        Past that path's end, `_branch` comes first. `pool` and `step` are most of all calls, and have this written out.
        """
        self._place += 1
        return self._path[self._place - 1]

    def _branch(self, distribution: Distribution[Any]) -> None:
        before, total = self._weight, self._forks[-1][0] if self._forks else 1
        others = iter(distribution.weights.items())
        result, weight = next(others)
        self._path.append(result)
        self._forks.append((total * distribution.total, before, others))
        self._weight = before * weight

    def _run_every_path(self, rule: Callable[..., Any], args: tuple[Hashable, ...]) -> Distribution[Any]:
        outer = self._path, self._forks, self._place, self._weight, self._work
        path: list[Any] = []
        forks: list[_Fork] = []
        by_total: dict[int, dict[Any, int]] = {}
        endings: dict[Any, int] = {}
        forgetting, budget, fork, given = self._forgetting, self.budget, None, (self, *args)
        capacity = (MEMORY - self._bytes) // _STATE - len(self._states)
        self._path, self._forks, self._weight = path, forks, 1
        try:
            while len(endings) <= capacity and budget.left >= 0:
                self._place = self._work = 0
                ending = rule(*given)
                budget.left -= _RUN + _RESULT * self._place
                if forgetting and (forget := forgetting.get(type(ending))):
                    ending = forget(ending)
                if not forks:
                    return Distribution(self._interned({ending: 1}), 1)
                if fork is not forks[-1]:
                    fork = forks[-1]
                    endings = by_total.setdefault(fork[0], {})
                endings[ending] = endings.get(ending, 0) + self._weight
                while not (other := next(forks[-1][2], None)):
                    del path[-1], forks[-1]
                    if not forks:
                        whole = together(by_total.items())
                        return Distribution(self._interned(whole.weights), whole.total).reduced()
                path[-1], weight = other
                self._weight = forks[-1][1] * weight
            raise TooHard(TOO_HARD)
        finally:
            self._path, self._forks, self._place, self._weight, self._work = outer

    def _interned(self, endings: dict[Any, int]) -> dict[Any, int]:
        """Equal states become one object, which saves memory and is compared at no cost."""
        met = self._states.setdefault
        return {met(each, each) if isinstance(each, Struct) else each: weight for each, weight in endings.items()}

    def _counted(self, count: Callable[[Any, Budget], Distribution[Any]], roll: Hashable) -> Distribution[Any]:
        known = self._known.get(roll)
        if known is None:
            known = self._known[roll] = count(roll, self.budget).reduced()
            self._bytes += _ENDING * len(known.weights)
        return known

    def _after_time(
        self,
        seconds: int,
        due: Callable[..., int],
        elapse: Callable[..., Any],
        rules: object,
        state: Any,
        args: tuple[Hashable, ...],
    ) -> Distribution[Any]:
        """Equal states merge whenever they have the same time left, whatever spans led there."""
        by_time_left = {seconds: Distribution({state: 1}, 1)}
        dues: dict[Any, int] = {}
        while left := max(by_time_left):
            states = by_time_left.pop(left)
            bits = states.total.bit_length()
            least = 1 << (bits - NEGLIGIBLE) if bits > LONGEST_EXACT else 0
            by_span: dict[int, dict[Any, int]] = {}
            for each, weight in states.weights.items():
                if weight >= least:
                    span = dues.get(each) or dues.setdefault(each, due(rules, each, *args))
                    by_span.setdefault(min(span, left), {})[each] = weight
            for span, weights in by_span.items():
                later = self.advanced(
                    Distribution(weights, states.total),
                    lambda each: self.distribution(elapse, rules, each, span, *args),  # noqa: B023
                )
                if met := by_time_left.get(left - span):
                    later = together([(met.total, met.weights), (later.total, later.weights)])
                by_time_left[left - span] = later
        return by_time_left[0]


def endings_of(
    budget: Budget, rule: Callable[..., Any], /, *args: Hashable, forgetting: Forgetting | None = None
) -> Distribution[Any]:
    """The distribution of `rule(dice, *args)`: exact, or estimated if the budget has a sampler."""
    if budget.sampler:
        return budget.sampler.distribution(rule, *args)
    return ExactDice(budget, forgetting).distribution(rule, *args)
