"""An absorbing Markov chain: a step taken again and again until something ends it, such as a day in hospital."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from feldsher.dice.chances.budget import TOO_HARD, Budget, TooHard, products
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.walks import Walks

S = TypeVar("S", bound=Hashable)

# Steps times the bits of the last one's denominator. It bounds the memory of a series, and the time to print it.
LONGEST_SERIES = 60_000_000

# From one state, the weight of going to each other.
_Moves = dict[int, int]


class Chain(Generic[S]):
    """Every state that `step` can reach from `start`, and exact answers about the whole run, however long.

    `step(state)` must depend on the state alone, and reach finitely many states in all, so a state must not count its
    steps. It is called once for each, on construction, and must itself check the budget. A run ends in a state that is
    `over`, or whose only successor is itself; that may be `start`.

    A *mark* is something that a step leaves on a state and no later step reads, such as a new complication.
    `unmarked(state)` gives the state without it, or the very same object if it has none. Marks are taken off after each
    step, so they do not multiply the states, and only `chance_of_mark` sees them.

    A mean or a chance solves each set of states that lead to one another, in time cubic in its size. It raises
    `TooHard` past the budget, or if such a set can never be left.
    """

    def __init__(
        self,
        start: S,
        step: Callable[[S], Distribution[S]],
        over: Callable[[S], object],
        budget: Budget,
        unmarked: Callable[[S], S] = lambda state: state,
    ) -> None:
        self._budget = budget
        self._states, numbers = [start], {start: 0}
        self._totals: dict[int, int] = {}
        self._moves: dict[int, _Moves] = {}
        self._unmarked_moves: dict[int, _Moves] = {}
        for number, state in enumerate(self._states):
            distribution = None if over(state) else step(state)
            if distribution is None or distribution.weights.keys() == {state}:
                continue
            budget.spend(2 * len(distribution.weights))
            moves: _Moves = {}
            clean: _Moves = {}
            for reached, weight in distribution.weights.items():
                plain = unmarked(reached)
                target = numbers.setdefault(plain, len(self._states))
                if target == len(self._states):
                    self._states.append(plain)
                moves[target] = moves.get(target, 0) + weight
                if plain is reached:
                    clean[target] = weight
            self._totals[number], self._moves[number], self._unmarked_moves[number] = distribution.total, moves, clean
        self._components = list(_components(self._moves))

    def mean_steps(self) -> Fraction:
        """The expected number of steps until it ends; 0 if it starts ended."""
        return self._expected(self._moves, self._totals)

    def chance_of_ending(self, holds: Callable[[S], object]) -> Fraction:
        """The chance that `holds` is truthy for the last state, which has no mark."""
        ends = {number for number, state in enumerate(self._states) if number not in self._moves and holds(state)}
        if 0 in ends or not ends:
            return Fraction(bool(ends))
        gains = {number: sum(moves[end] for end in moves.keys() & ends) for number, moves in self._moves.items()}
        return self._expected(self._moves, gains)

    def chance_of_mark(self) -> Fraction:
        """The chance that at least one step leaves a mark."""
        clean = self._unmarked_moves
        marking = {n: sum(moves.values()) - sum(clean[n].values()) for n, moves in self._moves.items()}
        return self._expected(clean, marking)

    def lengths(self, covering: Fraction) -> Distribution[int]:
        """The number of steps until it ends, listed until the chances add up to `covering`. The rest is `left_out`.

        Each length costs one pass over all the moves, with ever longer numbers: past `LONGEST_SERIES` it is `TooHard`.
        """
        if not self._moves:
            return Distribution({0: 1}, 1)
        each = lcm(*self._totals.values())
        moves = {
            n: [(to, weight * each // self._totals[n]) for to, weight in m.items()] for n, m in self._moves.items()
        }
        going, total, covered, ended = {0: 1}, 1, 0, [0]
        while going and covered * covering.denominator < total * covering.numerator:
            self._budget.spend(products(sum(len(moves[number]) for number in going), total, each), total)
            if len(ended) * total.bit_length() > LONGEST_SERIES:
                raise TooHard(TOO_HARD)
            reached = [0] * len(self._states)
            for number, weight in going.items():
                for target, ways in moves[number]:
                    reached[target] += weight * ways
            going = {number: weight for number, weight in enumerate(reached) if weight and number in moves}
            ended.append(sum(reached) - sum(going.values()))
            total, covered = total * each, covered * each + ended[-1]
        last = len(ended) - 1
        return Distribution(
            {steps: weight * each ** (last - steps) for steps, weight in enumerate(ended) if weight}, total
        )

    def _expected(self, moves: dict[int, _Moves], gains: dict[int, int]) -> Fraction:
        """What is gained in all, if a step from a state gains `gains[state]` out of its total.

        Components are solved one at a time, the last first, in whole numbers. Only the answer is put in lowest terms.
        """
        expected: dict[int, tuple[int, int]] = {}
        for component in self._components:
            onward = {target for number in component for target in moves[number] if target in expected}
            denominator = lcm(*{expected[target][1] for target in onward})
            self._budget.spend(products(2 * len(onward), denominator, denominator), denominator)
            known = {target: expected[target][0] * (denominator // expected[target][1]) for target in onward}
            rows = [
                [(self._totals[number] if other == number else 0) - moves[number].get(other, 0) for other in component]
                + [gains[number] * denominator + sum(w * known[to] for to, w in moves[number].items() if to in known)]
                for number in component
            ]
            denominator *= _solve(rows, self._budget)
            expected |= {number: (row[-1], denominator) for number, row in zip(component, rows, strict=True)}
        return Fraction(*expected.get(0, (0, 1)))


def chain_of(
    start: S,
    step: Callable[[S], Distribution[S]],
    over: Callable[[S], object],
    budget: Budget,
    unmarked: Callable[[S], S] = lambda state: state,
) -> Chain[S] | Walks[S]:
    """A `Chain`, or its estimate if the budget has a sampler."""
    if budget.sampler:
        return Walks(start, step, over, budget.sampler, unmarked)
    return Chain(start, step, over, budget, unmarked)


def _solve(rows: list[list[int]], budget: Budget) -> int:
    """Bareiss's elimination, in place. Each unknown is then its row's last number over the number returned."""
    previous = 1
    for place, pivotal in enumerate(rows):
        pivot, tail = pivotal[place], pivotal[place + 1 :]
        budget.spend(products(3 * len(rows) * len(tail), pivot, pivot) + products(3 * len(rows), tail[-1], pivot))
        if not pivot:  # a loop with no way out
            raise TooHard(TOO_HARD)
        for row in rows:
            if row is not pivotal:
                factor = row[place]
                row[place + 1 :] = [
                    (pivot * a - factor * b) // previous for a, b in zip(row[place + 1 :], tail, strict=True)
                ]
        previous = pivot
    return previous


def _components(moves: dict[int, _Moves]) -> Iterator[list[int]]:
    """The strongly connected components, each before any that leads to it. Gabow's path-based search."""
    places: dict[int, int] = {}
    done: set[int] = set()
    open_: list[int] = []
    starts: list[int] = []
    path = [(-1, iter([0]))]
    while path:
        number, targets = path[-1]
        for target in targets:
            if target in done or target not in moves:
                continue
            if target in places:
                while starts[-1] > places[target]:
                    starts.pop()
                continue
            places[target] = len(open_)
            starts.append(len(open_))
            open_.append(target)
            path.append((target, iter(moves[target])))
            break
        else:
            path.pop()
            if path and starts[-1] == places[number]:
                component = open_[starts.pop() :]
                del open_[-len(component) :]
                done.update(component)
                yield component
