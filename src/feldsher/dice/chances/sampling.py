"""Estimates: a rule is played many times with random dice, on every core, and its endings are counted."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from random import SystemRandom
from typing import Any

from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.progress import Progress, unwatched
from feldsher.dice.chances.random_dice import RandomDice
from feldsher.text import Refusal, Text

# So many runs put any chance within one point, 19 times in 20. Long runs are fewer, to keep to `MOST_STEPS` in all.
RUNS, FEWEST_RUNS, MOST_STEPS = 10_000, 400, 6_000_000
# They are fewer still, down to one batch, to keep to so much work of a `Budget`. The first batch shows what each costs.
MOST_EFFORT = 40_000_000
# That misses a rare chain of own rules, so the batches also stop once those rules have counted this much.
MOST_OWN_WORK = 3_000_000
# Each batch has a seed of its own, so the answer does not depend on how many cores share them out.
BATCH = 100
# With nothing remembered yet, the first runs may cost as much as so many more.
_SLOW_START = 10
# With fewer steps than this in all, starting other processes takes longer than it saves.
WORTH_SHARING = 100_000

TOO_LARGE = Text(
    "This is too much even to estimate. Ask about fewer characters or a shorter time, or turn some own rules off.",
    "Даже для оценки это слишком. Возьмите меньше персонажей или срок покороче либо отключите часть своих правил.",
)

_Counts = list[Counter[Any]]


class Sampler:
    """Plays rules for one question. `cores` is the most processes to use; None is one for each core."""

    def __init__(self, seed: int | None = None, progress: Progress = unwatched, cores: int | None = None) -> None:
        self.seed = SystemRandom().getrandbits(64) if seed is None else seed
        self.progress = progress
        # The fewest runs behind any answer so far; None while nothing has been estimated.
        self.runs: int | None = None
        self._cores = cores

    def note_runs(self, runs: int) -> None:
        self.runs = min(runs, self.runs or runs)

    def distribution(self, rule: Callable[..., Any], /, *args: Any) -> Distribution[Any]:
        """How often each ending of `rule(dice, *args)` came up. See `distributions`."""
        return self.distributions(_in_a_tuple, rule, *args)[0]

    def distributions(
        self, rule: Callable[..., Sequence[Any]], /, *args: Any, forced: bool = False
    ) -> list[Distribution[Any]]:
        """For a rule that returns the same number of values every time, the `Distribution` of each value alone.

        The rule, its arguments and its endings must pickle. A `Refusal` in any run is raised here.
        """
        from feldsher.dice.chances.processes import all_cores, shared_out

        player = _Player(rule, args, forced, self.seed)
        counts, own_work = player.play(0)
        steps = max(player.dice.steps // BATCH, 1)
        batches = min(max(MOST_STEPS // steps, FEWEST_RUNS), RUNS) // BATCH
        batches, done = min(batches, MOST_EFFORT // max(player.dice.effort, 1)), 1
        cores = 1 if steps * batches * BATCH < WORTH_SHARING else min(self._cores or all_cores(), batches - 1)
        with ExitStack() as workers:
            for done, (more, work) in enumerate(shared_out(player.play, range(1, batches), cores, workers), 2):
                for count, added in zip(counts, more, strict=True):
                    count.update(added)
                self.progress(done * BATCH, batches * BATCH)
                if (own_work := own_work + work) > MOST_OWN_WORK:
                    break
        self.note_runs(done * BATCH)
        return [Distribution(dict(count), done * BATCH) for count in counts]


class _Player:
    def __init__(self, rule: Callable[..., Sequence[Any]], args: tuple[Any, ...], forced: bool, seed: int) -> None:
        self._given, self.dice = (rule, args, forced, seed), RandomDice(forced)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Player, self._given

    def play(self, batch: int) -> tuple[_Counts, int]:
        """The counts, and the work of own rules. The first batch is given up as soon as it is plainly too long."""
        (rule, args, _, seed), dice = self._given, self.dice
        dice.generator.seed(f"{seed} {batch}")
        runs, earlier = [], dice.own_work
        for run in range(1, BATCH + 1):
            dice.begin_run()
            runs.append(rule(dice, *args))
            if not batch and dice.effort > MOST_EFFORT * (run + _SLOW_START) // (BATCH + _SLOW_START):
                raise Refusal(TOO_LARGE)
        return [Counter(values) for values in zip(*runs, strict=True)], dice.own_work - earlier


def _in_a_tuple(dice: RandomDice, rule: Callable[..., Any], *args: Any) -> tuple[Any]:
    return (rule(dice, *args),)
