"""Running a rule on a character. `engine` says when, and loads this only once a rule has a moment to look at."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, Self

from msgspec.structs import replace

from feldsher.core.automation.compiling import compiled
from feldsher.core.automation.costs import Price
from feldsher.core.automation.language import language_of
from feldsher.core.automation.scope import Scope, Step
from feldsher.core.automation.steps import RuleScope
from feldsher.core.automation.triggers import INJURY, Trigger, listeners, of_injuries, triggers
from feldsher.core.choices import choose
from feldsher.core.effects.definitions import is_quiet
from feldsher.core.moments import OF_ITS_SAVE, Moment
from feldsher.core.party import C
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.dice.base import Subject, TooMuchWork
from feldsher.dice.choices import NO, YES
from feldsher.text import Phrase, Predicate, Text

# How many rules and tables may set one another off in a row.
LONGEST_CHAIN = 10
# Looking at a rule is one unit of an action's work, and a step is this many.
STEP_WORK = 10
# At these moments, what a rule does to another is no answer to anything.
_OWN_DOING = ("called", "hit", "miss", "before-attack", "after-attack")

STRIKES = Phrase("“{rule}” takes effect", "срабатывает «{rule}»", "R")
CHOOSES = Predicate("uses “{rule}”", "применяет «{rule}»", "Q1")
CANNOT_PAY = Phrase("“{rule}” needs more than is left: {lacking}", "на «{rule}» не хватает: {lacking}", "U2", "due")
STRIKES_BACK = Phrase("the target answers with “{rule}”", "цель отвечает — «{rule}»", "R")
DOES_NOT_APPLY = Phrase(
    "“{rule}” does not apply, for its condition is not met ({condition})",
    "«{rule}» не срабатывает — не выполнено условие ({condition})",
    "R",
)
DIVIDES_BY_ZERO = Phrase(
    "“{rule}” is skipped, for it divides by zero", "правило «{rule}» пропущено, потому что делит на ноль", "R4"
)
TOO_LONG_A_CHAIN = Text(
    "More than {most} rules and tables set one another off here, the last being “{rule}”. Turn some off.",
    "Здесь больше {most} правил и таблиц запускают друг друга; последнее — «{rule}». Отключите лишние.",
)


class _Running(RuleScope, frozen=True, kw_only=True):
    trigger: Trigger

    def run(self, dice: Dice, steps: Iterable[Step]) -> Self:
        scope = self
        for step in steps:
            dice.work(0 if step.children() else STEP_WORK)
            try:
                scope = step.run(dice, scope)
            except ZeroDivisionError:
                dice.tell(DIVIDES_BY_ZERO, self.target.name, rule=self.cause)
            # A rule that runs within a hit or a turn leaves what it sets off for later, as a shipped rule does.
            if scope.target.moments and not self.moment.carried:
                scope = replace(scope, target=dice.step(take_moments, self.rules, scope.target))
        return scope

    def call(self, dice: Dice, place: str) -> Self:
        called, moment = (
            triggers(self.rules)[place],
            Moment("called", targets=self.moment.targets, causes=self.target.running),
        )
        return replace(self, target=fire(dice, self.rules, self.target, called, moment)[0]) if called.enabled else self

    def send(self, step: Step) -> Self:
        return self if self.moment.source is None else self.send_to(self.moment.source, step)

    def send_to(self, name: str, step: Step) -> Self:
        sent = replace(self.moment, source=name, targets=(), carried=False, sent=(self.trigger, step, self.margin))
        sent = replace(sent, sender=self.target.name)
        return replace(self, target=replace(self.target, moments=(*self.target.moments, sent)))


def take_moments(dice: Dice, rules: HouseRules, character: C) -> C:
    """Empty the queue, taking the rules in the file's order. What is on its way to another stays."""
    queue = character.moments
    character = replace(character, moments=tuple(each for each in queue if each.is_for_another(character.name)))
    situation = next((each.situation for each in queue if each.situation is not None), None)
    for trigger, moment in _heard(rules, tuple(of_injuries(rules, character)), queue, situation):
        if trigger.carrier is None or _carries(rules, character, trigger, moment):
            character, _ = fire(dice, rules, character, trigger, moment)
    for moment in queue:
        if moment.sent and moment.source == character.name and not character.dead:
            trigger, step, margin = moment.sent
            told = STRIKES if trigger.when in _OWN_DOING else STRIKES_BACK
            dice.tell(told, character.name, rule=trigger.name)
            character, _ = _run(dice, rules, character, trigger, replace(moment, sent=None), (step,), margin)
    return character


@lru_cache(maxsize=256)
def _heard(
    rules: HouseRules, held: tuple[Trigger, ...], queue: tuple[Moment, ...], situation: Hashable
) -> list[tuple[Trigger, Moment]]:
    """Each rule with each moment that it has yet to look at. A long wait has the same queue day after day."""
    return [
        (trigger, replace(moment, situation=situation, carried=False))
        for trigger in (*held, *listeners(rules).rules)
        for moment in queue
        if moment.key == trigger.when and not moment.sent and not (moment.carried and trigger.carrier is not None)
    ]


def take_at_once(
    dice: Dice, rules: HouseRules, character: C, some: Iterable[Trigger], moment: Moment
) -> tuple[C, Moment]:
    """With the moment as these rules leave it. Once one has averted its result, the rest have nothing to look at."""
    for trigger in some:
        about_the_save = not compiled(rules, trigger).access.seen.isdisjoint(OF_ITS_SAVE)
        if moment.averted or (moment.past_defences and not about_the_save):
            continue
        if trigger.carrier is None or _carries(rules, character, trigger, moment):
            character, changed = fire(dice, rules, character, trigger, moment)
            # A save is bettered once, so that a second Evasion does not leave a quarter.
            moment = replace(changed, save_for_half="") if about_the_save and changed != moment else changed
    return character, moment


def fire(dice: Dice, rules: HouseRules, character: C, trigger: Trigger, moment: Moment) -> tuple[C, Moment]:
    """Let the rule strike, if it is for this character, is not setting itself off, and its condition holds."""
    if character.dead or trigger.place in moment.causes or trigger.leaves_out(character):
        return character, moment
    dice.work(1)
    rule, given = compiled(rules, trigger), moment
    if trigger.carrier and trigger.when != f"ends {trigger.carrier}":  # an ending brings its own figures
        moment = replace(moment, casting=character.casting_of(trigger.carrier))
    if trigger.choice and rule.access.reaches_source and moment.source is None:  # a trap cannot be answered
        return character, given
    scope = Scope(rules, character, moment)
    try:
        if rule.condition and not rule.condition.value(scope):
            if moment.key == "called":
                dice.tell(DOES_NOT_APPLY, character.name, rule=trigger.name, condition=rule.condition.words)
            return character, given
        # The faults are those of a held injury's rule, which names something that the rules have since lost.
        character, level = (character, NO) if rule.faults else _agreed(dice, scope, trigger, rule.price)
    except ZeroDivisionError:
        dice.tell(DIVIDES_BY_ZERO, character.name, rule=trigger.name)
        return character, given
    if not level:
        return character, given
    if rule.price.is_levelled:
        moment = replace(moment, casting=replace(moment.casting, slot=level))
    if not (rule.steps[0].names_its_rule or trigger.choice or _is_bookkeeping(rules, trigger, rule.steps)):
        dice.tell(STRIKES, character.name, rule=trigger.name)
    character, moment = dice.step(_run, rules, character, trigger, moment, rule.steps, 0)
    return character, moment if moment.casting is given.casting else replace(moment, casting=given.casting)


def _is_bookkeeping(rules: HouseRules, trigger: Trigger, steps: Iterable[Step]) -> bool:
    return is_quiet(rules.effects, trigger.carrier) or all(step.goes_unsaid(rules) for step in steps)


def _agreed(dice: Dice, scope: Scope, trigger: Trigger, price: Price) -> tuple[Any, int]:
    """The character once they have chosen the rule and paid for it, and the level. That is `NO` if they have not."""
    owner = scope.target
    if not (price.costs or trigger.choice):
        return owner, YES
    if lacking := price.lacking(scope):
        if scope.moment.key == "called":
            dice.tell(CANNOT_PAY, owner.name, rule=trigger.name, lacking=lacking)
        return owner, NO
    levels = price.levels(scope)
    level = min(levels, default=YES)
    if trigger.choice:
        if scope.moment.key != "called":  # to call for it is to choose it
            asked = price.as_asked(scope, trigger.name)
            owner, level = choose(dice, owner, trigger.choice, trigger.name, asked, levels, trigger.note)
        if level:
            dice.tell(CHOOSES, owner.name, rule=trigger.name)
    return price.paid(dice, replace(scope, target=owner), level) if level else owner, level


def _run(
    dice: Dice, rules: HouseRules, before: C, trigger: Trigger, moment: Moment, steps: tuple[Step, ...], margin: int
) -> tuple[C, Moment]:
    chain = (*moment.causes, trigger.place)
    if len(chain) > LONGEST_CHAIN:
        raise TooMuchWork(TOO_LONG_A_CHAIN, most=LONGEST_CHAIN, rule=trigger.name)
    scope = _Running(rules, replace(before, running=chain, moments=()), moment, margin, trigger.name, trigger=trigger)
    # The faces stay with this character and this rule, and the lines of a hidden character's rule stay hidden.
    with dice.about(Subject(owner=before.name, topic=trigger.place)):
        scope = scope.run(dice, steps)
    after = replace(scope.target, running=before.running, moments=(*before.moments, *scope.target.moments))
    return after, scope.moment


def _carries(rules: HouseRules, character: C, trigger: Trigger, moment: Moment) -> bool:
    """An earlier rule may have lifted what carries this one."""
    if trigger.carrier == INJURY:
        return trigger in of_injuries(rules, character)
    held = language_of(rules).held(rules, character, moment)
    return trigger.when == f"ends {trigger.carrier}" or trigger.carrier in held
