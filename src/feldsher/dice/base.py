"""What a rule may ask of the dice, and what it must promise in return.

A *rule* is a function of `Dice` and frozen values. In play it runs once. For odds, exact dice run it once for each
result of each roll, so it must be pure: it changes no argument, reads nothing but its arguments and the results that
the dice give it, and makes the same calls whenever those are the same. A rule that breaks this gives wrong odds and no
error. It sees totals and never faces, and its words go to `tell` and not into its result, so that equal results merge.

In every roll, `who` is the character who throws the dice, or None for the GM.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Struct

from feldsher.dice.choices import NO, Answer, Question, presumed
from feldsher.dice.formulas import Handful
from feldsher.dice.notation import as_rolled
from feldsher.dice.pools import Pool, Successes
from feldsher.text import Phrase, Refusal, Text, joined

P = ParamSpec("P")
T = TypeVar("T")

NEVER = 10**12  # seconds: what `during` is told when nothing is due

OVERRULED = Phrase("the GM overrules: {refusal}", "решение мастера вопреки правилу: {refusal}", "", "due")


class TooMuchWork(Refusal):
    """The action has passed a limit on what one action may do."""


class Why(Text, frozen=True):
    """What a roll is for. The key is stored and shown in JSON, so it never changes."""

    key: str


class Subject(Struct, frozen=True):
    """What sets a roll apart from others by the same roller, for the same purpose, on the same day."""

    # The character whom the faces stay with, if that is not the roller: a doctor's roll belongs to the patient.
    owner: str | None = None
    # Which of several things it is for, such as a damage type.
    topic: str = ""
    # Every topic that this action rolls for. Faces whose own topic is no longer among them may pass to this one.
    topics: tuple[str, ...] = ()
    # The rest is only for people to read: who is being treated, on which day of their stay, and anything else that
    # whoever is asked for the roll should know.
    patient: str | None = None
    day: int = 0
    label: Text | None = None


class Dice(ABC):
    # False if nothing comes of `tell`. Only the hottest rules need to look.
    heard = True
    # The number of the entry being played, which never changes, so it can identify what the entry creates. 0 in odds.
    entry = 0
    # True while a later entry is played again after an amendment.
    replaying = False

    def __init__(self, forced: bool = False) -> None:
        self.forced = forced
        # The answers that came with the action, by key: a level, or None for the lowest.
        self.chosen: dict[str, int | None] = {}
        # What `cite` and `offer` were told, once each and in order.
        self.cited: dict[tuple[str, Why, Text], None] = {}
        self.offered: dict[str, Text] = {}

    @abstractmethod
    def total(self, who: str | None, why: Why, count: int, sides: int, modifiers: str = "") -> int:
        """The sum of `count` dice, after any `modifiers` of a `Handful`, such as "dl1"."""

    @abstractmethod
    def d20(self, who: str | None, why: Why, edge: int = 0) -> int:
        """One d20; the higher of two if `edge` is above 0, and the lower if below."""

    @abstractmethod
    def pool(self, who: str | None, why: Why, pool: Pool) -> Successes:
        """The successes on a pool of at least one die."""

    def formula(self, who: str | None, why: Why, written: str, critical: bool = False) -> int:
        """The total of something like `2d6+3`, which may be negative. Each handful is one roll, from left to right.

        With `critical` it has twice the dice and each number once: see `Formula.doubled`. Exact dice count a whole
        formula as one roll. Raises `Refusal` if `written` is no formula.
        """

        def roll(handful: Handful) -> int:
            if (handful.count, handful.sides, handful.kept, handful.reroll, handful.minimum) == (2, 20, 1, None, 1):
                return self.d20(who, why, -1 if handful.keeps_lowest else 1)
            return self.total(who, why, handful.count, handful.sides, handful.modifiers)

        return as_rolled(written, critical).total(roll)

    def choose(self, question: Question) -> Answer:
        """Stop and ask. Ask only what its owner can pay for, and what could change the result.

        Odds ask nobody: they go by `chosen` and the standing answer, and take anything else as a no.
        """
        return presumed(question, self.chosen_for(question)) or Answer(question.who, question.key, NO)

    def chosen_for(self, question: Question) -> int | None:
        return question.fitted(self.chosen[question.key]) if question.key in self.chosen else None

    def tell(self, phrase: Phrase, who: str | None = None, /, **values: object) -> None:  # noqa: B027
        """Say what happened. `{faces}` stands for the dice rolled since the last phrase that showed any.

        A value named `offer` is the key of a circumstance that the line offers to count.
        """

    def came_to_nothing(self) -> None:  # noqa: B027
        """What was told last is routine after all, so a long account may leave it out."""

    def cite(self, who: str, why: Why, how: Text) -> None:
        """Note that an effect bears on a roll. Odds name it, as they hear nothing of `tell`. `how` follows `why`."""
        if how.en:
            self.cited[who, why, how] = None

    def offer(self, key: str, label: Text) -> None:
        """Note that naming this key with `--using` would change the action. A form makes it one tap."""
        self.offered[key] = label

    def describing(
        self, *, patient: str | None = None, day: int = 0, label: Text | None = None
    ) -> AbstractContextManager[None]:
        """Set only those parts of the `Subject` that people read. No stored face is matched by them."""
        return nullcontext()

    def about(self, subject: Subject) -> AbstractContextManager[object]:
        """Label the rolls made inside, so that a replay gives each its own faces back. It changes no result."""
        return nullcontext()

    def forbid(self, phrase: Phrase, /, **values: object) -> None:
        """Refuse, unless the GM has overruled the rules, in which case the record says so."""
        refusal = Refusal(phrase, **values)
        if not self.forced:
            refusal.forceable = True
            raise refusal
        clause = f" [{refusal.clause}]" if refusal.clause else ""
        self.tell(OVERRULED, refusal=joined([refusal.plain, clause], ""), **values)

    def follows(self, name: str) -> bool:
        """Whether to play this character's part of the action. In play it is always true.

        Odds take one character at a time, so that a party costs the sum of its members and not their product. They play
        the action once following nobody, and once more for each name that was asked about. Where this is false, skip
        that character's own rolls and leave their sheet as it is. So ask only around work that changes nobody else, or
        else name the others in the game's `GameOdds.company`; and make a roll that several share before asking.
        """
        return True

    def step(self, rule: Callable[Concatenate["Dice", P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return `rule(dice, *args)`. In play that is all; for odds it makes the sub-rule count as one roll.

        Exact dice work the sub-rule out once for equal arguments, merge its equal results, and go on from each distinct
        one: three d20s that end in pass or fail leave 2 cases to follow, and not 8,000. So pass only what the sub-rule
        reads, and return only what the caller needs. Steps may nest, and may recur if the recursion ends.

        Arguments go by position. They and the result must be hashable, and equal only if no rule could tell them apart.
        `rule` is recognised by identity, so use a module's function and not a lambda. In odds the result has been
        through the game's `Forgetting`, and a `Refusal` on any roll of the sub-rule refuses the whole question.
        """
        return rule(self, *args, **kwargs)

    def fold(self, rule: Callable[..., T], rules: object, state: T, items: Iterable[Hashable], *args: Hashable) -> T:
        """Take the step `state = rule(dice, rules, state, item, *args)` for each item in turn; return the last state.

        With no items that is `state` itself. Exact dice merge equal states after every item, so the cost is the number
        of items times the number of distinct states, where a plain loop of steps would multiply their results. They may
        not read `items` at all, so reading it must have no effect. The contract of `step` holds for each step.
        """
        for item in items:
            state = self.step(rule, rules, state, item, *args)
        return state

    def during(
        self,
        seconds: int,
        due: Callable[..., int],
        elapse: Callable[..., T],
        rules: object,
        state: T,
        *args: Hashable,
    ) -> T:
        """Let `seconds` pass, from one thing that is due to the next; return the last state, or `state` if none pass.

        `due(rules, state, *args)` rolls nothing, and gives the seconds until the next thing: at least 1, or `NEVER`.
        The step `elapse(dice, rules, state, span, *args)` then lets that span pass. The last span may be shorter than
        was due, and `elapse` must count its timers down by it all the same. Neither may read the clock, and the state
        should hold no count of time gone by, so that one day's odds serve for every day.

        Exact dice merge equal states that have the same time left, so the cost is the number of spans times the number
        of distinct states. Once fractions grow past `exact.LONGEST_EXACT` bits, states less likely than 2^-100 are
        dropped, and their chance is the distribution's `left_out`.
        """
        while seconds > 0:
            span = min(seconds, due(rules, state, *args))
            self.passes(span)
            state = self.step(elapse, rules, state, span, *args)
            seconds -= span
        return state

    def work(self, units: int) -> None:  # noqa: B027
        """Count what a table's own rules do. Past a limit, play raises `TooMuchWork`; odds have their budget."""

    def passes(self, seconds: int) -> None:  # noqa: B027
        """What is told from now on happens this much later."""


class NoDice(Dice):
    """For trying a rule that rolls nothing, to see whether it would be refused."""

    def total(self, who: str | None, why: Why, count: int, sides: int, modifiers: str = "") -> int:
        raise TypeError(why.key)

    def d20(self, who: str | None, why: Why, edge: int = 0) -> int:
        raise TypeError(why.key)

    def pool(self, who: str | None, why: Why, pool: Pool) -> Successes:
        raise TypeError(why.key)
