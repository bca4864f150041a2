"""How a question is asked: exactly if its work is within a budget, and otherwise by an estimate."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal, Self, TypeVar

from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import Estimate, Section
from feldsher.core.options import Options
from feldsher.core.world import HouseRules
from feldsher.dice.chances.budget import SECONDS, Budget, TooHard
from feldsher.dice.chances.progress import Progress, unwatched
from feldsher.text import Refusal, Text, joined

T = TypeVar("T")

# For the single steps that an estimate still counts exactly, such as one day in hospital.
_SECONDS_IN_AN_ESTIMATE = 20


@dataclass(frozen=True, kw_only=True)
class Asking:
    # The budget of exact work, in nominal seconds.
    seconds: float = SECONDS
    # A program asks with "never", and is then refused with `TooHard` past the budget.
    estimate: Literal["never", "if-needed", "always"] = "if-needed"
    seed: int | None = None
    progress: Progress = unwatched
    # The most processes for an estimate; None is one for each core.
    cores: int | None = None
    # See `Budget.kept`. Copies made by `given` and `part` share it, so make a new `Asking` for each question.
    kept: dict[Any, Any] = field(default_factory=dict, compare=False)

    def given(self, options: Options) -> Self:
        """With the line's own `--estimate` and `--seed`."""
        seed = self.seed if options.seed is None else options.seed
        return replace(self, estimate="always" if options.estimate else self.estimate, seed=seed)

    def part(self, done: int, count: int) -> Self:
        """For one of `count` equal parts of the work, after `done` of them. Progress is told of the whole."""
        return replace(self, progress=lambda runs, of: self.progress(done * of + runs, count * of))

    def tried(self, work: Callable[[Budget], T]) -> tuple[T, Estimate | None]:
        """`work(budget)`; or, past the budget, `work` again with a sampler, and the mark of what that estimated."""
        if self.estimate != "always":
            budget = Budget(self.seconds, kept=self.kept)
            budget.progress = self.progress
            try:
                return work(budget), None
            except TooHard:
                if self.estimate == "never":
                    raise
        from feldsher.dice.chances.sampling import Sampler

        sampler = Sampler(self.seed, self.progress, self.cores)
        answer = work(Budget(_SECONDS_IN_AN_ESTIMATE, sampler))
        return answer, Estimate(sampler.runs) if sampler.runs else None


def work_out(question: OddsQuestion, rules: HouseRules, asking: Asking) -> Section:
    def work(budget: Budget) -> Section:
        budget.spend()
        return question.work_out(rules, budget)

    section, estimate = asking.tried(work)
    return section.estimated(estimate) if estimate else section


def work_out_each(
    questions: Sequence[OddsQuestion], books: Sequence[HouseRules], asking: Asking
) -> Iterator[Section | Refusal]:
    """Under each set of rules, each question. Each case has its own budget, so it is exact wherever it would be alone.

    A case that the rules refuse leaves a gap among others. One that is too hard stops them all.
    """
    count = len(books) * len(questions)
    for done, (rules, question) in enumerate(product(books, questions)):
        try:
            found: Section | Refusal = work_out(question, rules, asking.part(done, count))
        except TooHard:
            raise
        except Refusal as refusal:
            refusal.forceable = False  # only an action can be forced
            found = refusal
        asking.progress(done + 1, count)
        yield found


def gaps(answers: Iterable[Section | Refusal]) -> list[Text]:
    """The first few reasons for the dashes in a table."""
    reasons = (joined(["—", each.text], ": ") for each in answers if isinstance(each, Refusal))
    return list(dict.fromkeys(reasons))[:3]


def roughest(sections: Iterable[Section | Refusal | None]) -> Estimate | None:
    """The mark for a report that is made of these."""
    marks = (section.estimate for section in sections if isinstance(section, Section) and section.estimate)
    return min(marks, key=lambda estimate: estimate.runs, default=None)
