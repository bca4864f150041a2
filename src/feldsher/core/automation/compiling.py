"""Compiling a rule or a table into steps, and every mistake that can be in one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from feldsher.core.access import Access, together
from feldsher.core.automation.commands import Command
from feldsher.core.automation.costs import Cost, Price
from feldsher.core.automation.expression_reader import effect_key, read_expression
from feldsher.core.automation.expressions import QUOTED, Constant, Expression
from feldsher.core.automation.language import RollRequest, language_of
from feldsher.core.automation.scope import Step, access_of, every_step, words_of
from feldsher.core.automation.step_reader import Setting, read_cost, read_step
from feldsher.core.automation.steps import PlainDice, Roll, RollOnTable, Test
from feldsher.core.automation.triggers import Trigger, listeners, triggers
from feldsher.core.definitions import OUTCOMES, OwnRule, OwnTable
from feldsher.core.effects.definitions import name_of
from feldsher.core.effects.lifting import LiftEffect
from feldsher.core.field_types import LONGEST_NAME, suggestion
from feldsher.core.moments import MOMENTS, OCCASIONS, Occasion
from feldsher.core.settings import (
    AT,
    LONGEST_PASSAGE,
    LONGEST_TITLE,
    dice_faults,
    length_faults,
    results_of,
    table_faults,
)
from feldsher.core.world import HouseRules
from feldsher.dice import Why
from feldsher.dice.notation import is_formula, read_formula
from feldsher.text import Refusal, Text, fold, joined
from feldsher.text.phrases import capitalised
from feldsher.text.spelling import excerpt, printable

# In a whole file: its own rules, those that its effects carry, and its tables.
MOST_COMMANDS_IN_ALL = 2000

T = TypeVar("T")

NO_SUCH_MOMENT = Text(
    "There is no moment “{typed}”.{hint} The moments are: {known}.", "Момента «{typed}» нет.{hint} Бывают: {known}."
)
NEEDS_A_ROLL = Text(
    "This needs a `roll`. With none, use `then`.", "Здесь нужен бросок — `roll`. Без него пишут `then`."
)
NOT_WITH_A_ROLL = Text(
    "With a `roll`, use `success` and `failure`.", "Если есть бросок, вместо `then` пишут `success` и `failure`."
)
NEEDS_A_DC = Text("This roll needs its `dc`.", "Для этого броска нужна сложность — `dc`.")
DOES_NOTHING = Text(
    "The rule does nothing: give it a roll or a consequence.",
    "Правило ничего не делает: добавьте бросок или последствие.",
)
BAD_KEY = Text(
    "A key needs 1 to {most} characters, and no dots.", "В ключе должно быть от 1 до {most} знаков, без точек."
)
TOO_MANY_COMMANDS = Text(
    "All rules and tables together hold at most {most} commands.",
    "Во всех правилах и таблицах вместе может быть не больше {most} команд.",
)
ENDS = Text("on the end of {effect}", "когда кончается эффект {effect}")
_IF = Text("if {condition}", "если {condition}")
_BY_CHOICE = Text("by choice", "по желанию")
_FOR = Text("for {price}", "цена — {price}")
_MONSTERS = Text(" Monsters too.", " Касается и монстров.")


class Compiled(Struct, frozen=True):
    """What a trigger does. One with faults is never run."""

    condition: Expression | None
    price: Price
    steps: tuple[Step, ...]
    access: Access
    faults: tuple[Refusal, ...]
    # The step that each line became, by the line's place.
    lines: dict[str, Step]


@lru_cache(maxsize=1024)
def compiled(rules: HouseRules, trigger: Trigger) -> Compiled:
    compiler, written = _Compiler(rules, trigger), trigger.written
    condition, steps = compiler.rule(written) if isinstance(written, OwnRule) else (None, compiler.table(written))
    price = Price(language_of(rules).resources, tuple(compiler.costs))
    access = access_of(rules, steps) | price.access | (condition.access if condition else Access())
    return Compiled(condition, price, steps, access, tuple(compiler.faults), compiler.lines)


def access_with_calls(rules: HouseRules, some: Iterable[Trigger]) -> Access:
    """Of these, and of all the rules and tables that they may call for."""
    whole, seen = together(compiled(rules, each).access for each in some), set[str]()
    while more := whole.calls - seen:
        seen |= more
        whole |= together(compiled(rules, triggers(rules)[place]).access for place in more)
    return whole


@lru_cache(maxsize=32)
def whole_access(rules: HouseRules) -> Access:
    """Of every rule that is on, and of every table."""
    return access_with_calls(rules, [*listeners(rules).rules, *(triggers(rules)[f"tables.{k}"] for k in rules.tables)])


def in_words(rules: HouseRules, trigger: Trigger) -> Text:
    """“Every day, if has wounds: Constitution save, DC 12; failure — effect “Fever”.”"""
    rule = compiled(rules, trigger)
    parts: list[Text | str] = [words_of(rules, rule.steps), "."]
    if isinstance(trigger.written, OwnRule):
        moment, _, effect = (trigger.when or "called").partition(" ")
        opening = [
            ENDS.format(effect=QUOTED.format(word=name_of(rules.effects, effect))) if effect else MOMENTS[moment]
        ]
        if rule.condition:
            opening.append(_IF.format(condition=rule.condition.words))
        if trigger.choice and moment != "called":
            opening.append(_BY_CHOICE)
        if rule.price.costs:
            opening.append(_FOR.format(price=rule.price.words))
        parts = [joined(opening), ": ", *parts, _MONSTERS if trigger.for_monsters and trigger.carrier is None else ""]
    return capitalised(joined(parts, ""))


def carried_in_words(rules: HouseRules, key: str) -> list[Text]:
    """Each rule that this effect carries."""
    return [in_words(rules, each) for each in listeners(rules).rules if each.carrier == key]


def faults_in(rules: HouseRules, as_shipped: Collection[str]) -> Iterator[Refusal]:
    """Of every rule and table, on or off, but for those that the effects `as_shipped` carry."""
    every = [each for each in triggers(rules).values() if each.carrier not in as_shipped]
    if sum(_count_commands(each.written) for each in every) > MOST_COMMANDS_IN_ALL:
        yield Refusal(TOO_MANY_COMMANDS, most=MOST_COMMANDS_IN_ALL)
        return
    for section, keys in (("own", rules.own), ("tables", rules.tables)):
        for key in keys:
            if key != printable(key) or "." in key or not 0 < len(key) <= LONGEST_NAME:
                yield _at(f"{section}.{excerpt(key)}", Refusal(BAD_KEY, most=LONGEST_NAME))
    for each in every:
        yield from compiled(rules, each).faults
    yield from _lift_faults(rules, every)
    yield from language_of(rules).faults(rules, as_shipped)


def read_roll(rules: HouseRules, request: RollRequest) -> Roll:
    if is_formula(request.written) and (formula := read_formula(request.written)).dice:
        why = Why(request.rule_name.en, request.rule_name.ru, "own-rule")
        return PlainDice(formula.say("en"), Text(formula.say("en"), formula.say("ru")), why)
    return language_of(rules).read_roll(request)


class _Compiler:
    """It goes on past a mistake, so that all are told at once, each with its place."""

    def __init__(self, rules: HouseRules, trigger: Trigger) -> None:
        self.rules, self.trigger, self.where = rules, trigger, excerpt(trigger.place, 100)
        self.faults = length_faults(f"{self.where}.name", trigger.written.name, LONGEST_TITLE)
        self.lines: dict[str, Step] = {}
        self.costs: list[Cost] = []

    def rule(self, rule: OwnRule) -> tuple[Expression | None, tuple[Step, ...]]:
        self.faults += length_faults(f"{self.where}.text", rule.text, LONGEST_PASSAGE)
        self.faults += length_faults(f"{self.where}.clause", rule.clause, 10)
        occasions = self.read("when", self.occasions, rule) or tuple(OCCASIONS.values())
        names, rolls = Setting(occasions).names, rule.roll != ""
        condition = self.read("if", read_expression, self.rules, rule.if_, names) if rule.if_ else None
        self.faults += length_faults(f"{self.where}.choice", rule.choice, LONGEST_NAME)
        costs = (self.read("cost", read_cost, self.rules, each, Setting(occasions)) for each in rule.cost)
        self.costs = list(filter(None, costs))
        steps = {key: self.steps(key, getattr(rule, key), Setting(occasions, rolls)) for key in OUTCOMES}
        for key in ["then"] if rolls else ["dc", *OUTCOMES[1:]]:
            if getattr(rule, key):
                self.faults.append(_at(f"{self.where}.{key}", Refusal(NOT_WITH_A_ROLL if rolls else NEEDS_A_ROLL)))
        if not (rolls or _count_commands(rule)):
            self.faults.append(_at(self.where, Refusal(DOES_NOTHING)))
        return condition, self.test(rule, names, steps) if rolls else steps["then"]

    def test(self, rule: OwnRule, names: Collection[str], steps: dict[str, tuple[Step, ...]]) -> tuple[Step, ...]:
        written = printable(rule.roll[:200]) if isinstance(rule.roll, str) else str(min(max(rule.roll, -1), 10**6))
        request = RollRequest(written, self.trigger.name, printable(rule.clause) or "R")
        roll, dc = self.read("roll", read_roll, self.rules, request), None
        if rule.dc != "":
            dc = self.read("dc", read_expression, self.rules, rule.dc, names)
        elif roll and roll.usual_dc is not None:
            dc = Constant(roll.usual_dc)
        elif roll:
            self.faults.append(_at(self.where, Refusal(NEEDS_A_DC)))
        following = (*steps["success"], *steps["failure"], *steps["botch"])
        if not (roll and dc):
            return following
        access = access_of(self.rules, following)
        test = Test(
            roll=roll,
            dc=dc,
            dc_name=language_of(self.rules).dc_name,
            success=steps["success"],
            failure=steps["failure"],
            botch=steps["botch"],
            keeps_margin="margin" in access.seen,
        )
        return (test,)

    def table(self, table: OwnTable) -> tuple[Step, ...]:
        results = [row.roll for row in table.rows]
        faults = list(dice_faults(f"{self.where}.dice", table.dice))
        self.faults += faults or table_faults(self.where, results, results_of(table.dice))
        rows = []
        for number, row in enumerate(table.rows, 1):
            self.faults += length_faults(f"{self.where}.rows.{number}.text", row.text, LONGEST_PASSAGE)
            rows.append(self.steps(f"rows.{number}.then", row.then, Setting()))
        return (RollOnTable(table, tuple(rows)),)

    def occasions(self, rule: OwnRule) -> tuple[Occasion, ...]:
        known = {key: each for key, each in OCCASIONS.items() if key not in language_of(self.rules).lacks}
        if occasion := known.get((self.trigger.when or "").partition(" ")[0]):
            return (occasion,)
        word, _, rest = rule.when[:300].strip().partition(" ")
        if MOMENTS.find(word) == "ends" and rest:
            effect_key(self.rules, rest)
        hint = suggestion(rule.when, [word for term in known.values() for word in (term.key, *term.also.split())])
        listed = joined(Text("ends KEY", "ends КЛЮЧ") if key == "ends" else key for key in known)
        raise Refusal(NO_SUCH_MOMENT, typed=excerpt(rule.when), hint=hint, known=listed)

    def steps(self, key: str, lines: tuple[str, ...], setting: Setting) -> tuple[Step, ...]:
        steps = {}
        for number, line in enumerate(lines, 1):
            if step := self.read(f"{key}.{number}", read_step, self.rules, line, setting):
                steps[f"{self.where}.{key}.{number}"] = step
        self.lines |= steps
        return tuple(steps.values())

    def read(self, key: str, reader: Callable[..., T], *args: Any) -> T | None:
        try:
            return reader(*args)
        except Refusal as refusal:
            self.faults.append(_at(f"{self.where}.{key}", refusal))
            return None


def _at(where: str, refusal: Refusal) -> Refusal:
    return Refusal(AT, where=where, refusal=refusal)


def _count_commands(written: OwnRule | OwnTable) -> int:
    if isinstance(written, OwnTable):
        return sum(len(row.then) for row in written.rows)
    return sum(len(getattr(written, key)) for key in OUTCOMES)


def _lift_faults(rules: HouseRules, every: Iterable[Trigger]) -> Iterator[Refusal]:
    """`lift` takes any words, so a misspelt effect would be found only in play."""
    lines = (line for each in every for line in compiled(rules, each).lines.items())
    doubtful, known = {}, list[str]()
    for where, step in ((where, step) for where, line in lines for step in every_step([line])):
        if isinstance(step, Command) and isinstance(step.action, LiftEffect):
            if (what := step.action.what) and what not in rules.effects and not what.isdecimal():
                doubtful[where] = what
        elif isinstance(step, Command):  # it may give an injury a name of its own
            known += [fold(each.value) for each in step.arguments if each.kind.free and isinstance(each.value, str)]
    if doubtful:
        known += [fold(name) for each in language_of(rules).liftable(rules) for name in (each.en, each.ru)]
    for where, what in doubtful.items():
        try:
            if not any(name.startswith(fold(what)) for name in known):
                effect_key(rules, what)
        except Refusal as refusal:
            yield _at(where, refusal)
