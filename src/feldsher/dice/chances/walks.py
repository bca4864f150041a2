"""A `Chain` that is too large to solve, estimated by walking it at random."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import log, log1p
from random import Random
from typing import Generic, TypeVar

from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.sampling import BATCH, FEWEST_RUNS, MOST_STEPS, RUNS, Sampler
from feldsher.text import Refusal, Text

S = TypeVar("S", bound=Hashable)

LONGEST_WALK = 200_000

ENDLESS = Text("By these rules it would never come to an end.", "По таким правилам это никогда не закончится.")


class Walks(Generic[S]):
    """Takes what `Chain` takes and gives what it gives. Steps that change nothing are drawn all at once."""

    def __init__(
        self,
        start: S,
        step: Callable[[S], Distribution[S]],
        over: Callable[[S], object],
        sampler: Sampler,
        unmarked: Callable[[S], S],
    ) -> None:
        @cache
        def ways_out(state: S) -> tuple[float, list[float], list[tuple[S, bool]]] | None:
            """The chance of leaving; then the running total of each way's share, and where it leads with what mark."""
            reached = None if over(state) else step(state)
            if reached is None or not (ways := {to: w for to, w in reached.weights.items() if to != state}):
                return None
            leaving = sum(ways.values())
            ends = [(plain := unmarked(to), plain is not to) for to in ways]
            return leaving / reached.total, [so_far / leaving for so_far in accumulate(ways.values())], ends

        random, moves_in_all = Random(sampler.seed).random, 0
        endings: Counter[tuple[S, int, bool]] = Counter()
        for run in range(1, RUNS + 1):
            state, steps, marked, moves = start, 0, False, 0
            while ways := ways_out(state):
                leaving, shares, ends = ways
                steps += 1 + (int(log(1 - random()) / log1p(-leaving)) if leaving < 1 else 0)
                state, mark = ends[bisect(shares, random())]
                marked, moves = marked or mark, moves + 1
                if moves > LONGEST_WALK:
                    raise Refusal(ENDLESS)
            endings[state, steps, marked] += 1
            moves_in_all += moves
            if run % BATCH == 0:
                sampler.progress(run, RUNS)
                if run >= FEWEST_RUNS and moves_in_all > MOST_STEPS:
                    break
        sampler.note_runs(run)
        self._endings = Distribution(dict(endings), run)

    def mean_steps(self) -> Fraction:
        return self._endings.mean(lambda ending: ending[1])

    def chance_of_ending(self, holds: Callable[[S], object]) -> Fraction:
        return self._endings.chance(lambda ending: holds(ending[0]))

    def chance_of_mark(self) -> Fraction:
        return self._endings.chance(lambda ending: ending[2])

    def lengths(self, covering: Fraction) -> Distribution[int]:
        return self._endings.map(lambda ending: ending[1])
