"""R5. Reading a rule or a table into what is run, and every mistake that can be in one."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from feldsher.core.automation.commands import Ordinary, RuleCommand, check_lift, read_command
from feldsher.core.automation.definitions import OUTCOMES, OwnTable, Placed, listeners, placed
from feldsher.core.automation.expressions import Expression, effect_key, read_expression
from feldsher.core.automation.language import RollResult, RuleRoll, language_of
from feldsher.core.common_fields import given as typed_fields
from feldsher.core.field_types import LONGEST_NAME, suggestion
from feldsher.core.moments import MOMENTS
from feldsher.core.settings import (
    AT,
    LONGEST_PASSAGE,
    LONGEST_TITLE,
    dice_faults,
    length_faults,
    results_of,
    table_faults,
)
from feldsher.dice import Dice, Why
from feldsher.dice.notation import is_formula, read_formula
from feldsher.text import Phrase, Refusal, Text, joined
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
    "The rule does nothing: give it a `roll` or `then`.", "Правило ничего не делает: нужен `roll` или `then`."
)
BAD_KEY = Text(
    "A key needs 1 to {most} characters, and no dots.", "В ключе должно быть от 1 до {most} знаков, без точек."
)
TOO_MANY_COMMANDS = Text(
    "All rules and tables together hold at most {most} commands.",
    "Во всех правилах и таблицах вместе может быть не больше {most} команд.",
)
_MADE = Phrase(
    "{why}: {faces} = {total} against {dc}: success", "{why}: {faces} = {total} против {dc} — успех", "R", "good"
)
_MISSED = Phrase(
    "{why}: {faces} = {total} against {dc}: failure", "{why}: {faces} = {total} против {dc} — провал", "R", "bad"
)


class Rule(Struct, frozen=True):
    condition: Expression | None
    test: RuleRoll | None
    dc: Expression | None
    # By each of `OUTCOMES`.
    commands: dict[str, tuple[RuleCommand, ...]]
    # The top-level keys of `show --json` that it names, `margin` if it does, and the fields that its commands give.
    reads: frozenset[str]
    faults: tuple[Refusal, ...]


class Table(Struct, frozen=True):
    # Those of each row.
    commands: tuple[tuple[RuleCommand, ...], ...]
    reads: frozenset[str]
    faults: tuple[Refusal, ...]


class _PlainDice(Struct, frozen=True):
    """Dice that nothing on the sheet touches. They succeed at the DC or more."""

    written: str
    words: Text
    why: Why
    usual_dc: None = None

    def roll(self, dice: Dice, rules: Any, character: Any, dc: int, situation: Any) -> RollResult:
        total = dice.formula(character.name, self.why, self.written)
        dice.tell(_MADE if total >= dc else _MISSED, character.name, why=self.why, total=total, dc=dc)
        return RollResult("success" if total >= dc else "failure", total - dc)


def why_of(name: Text, roll: Text) -> Why:
    named = Text("{roll} ({name})", "{roll} ({name})").format(name=name, roll=roll)
    return Why(named.en, named.ru, "own-rule")


class _Faults(list[Refusal]):
    def at(self, where: str, read: Callable[..., T], *args: Any) -> T | None:
        try:
            return read(*args)
        except Refusal as refusal:
            self.add(where, refusal)
            return None

    def add(self, where: str, refusal: Refusal) -> None:
        self.append(Refusal(AT, where=excerpt(where, 120), refusal=refusal))

    def commands(
        self, where: str, rules: Any, lines: tuple[str, ...], given: Collection[str]
    ) -> tuple[RuleCommand, ...]:
        read = (self.at(f"{where}.{n}", read_command, rules, line, given) for n, line in enumerate(lines, 1))
        return tuple(filter(None, read))


@lru_cache(maxsize=1024)
def read_rule(rules: Any, each: Placed) -> Rule:
    rule, where, faults = each.rule, each.place, _Faults()
    faults.at(f"{where}.when", _check_moment, rules, each)
    given = ["damage"] * (each.when in ("damage", None))
    rolls = rule.roll != ""
    condition = faults.at(f"{where}.if", read_expression, rules, rule.if_, given) if rule.if_ else None
    test = faults.at(f"{where}.roll", _read_roll, rules, each) if rolls else None
    dc = faults.at(f"{where}.dc", read_expression, rules, rule.dc, given) if rule.dc != "" else None
    given += ["roll"] * rolls
    commands = {key: faults.commands(f"{where}.{key}", rules, getattr(rule, key), given) for key in OUTCOMES}
    misplaced = ["then"] if rolls else ["dc", *OUTCOMES[1:]]
    for key in (key for key in misplaced if getattr(rule, key)):
        faults.add(f"{where}.{key}", Refusal(NOT_WITH_A_ROLL if rolls else NEEDS_A_ROLL))
    if test and rule.dc == "" and test.usual_dc is None:
        faults.add(where, Refusal(NEEDS_A_DC))
    if not (rolls or any(getattr(rule, key) for key in OUTCOMES)):
        faults.add(where, Refusal(DOES_NOTHING))
    reads = _reads(*commands.values()).union(*(part.reads for part in (condition, dc) if part))
    return Rule(condition, test, dc, commands, reads, tuple(faults))


@lru_cache(maxsize=256)
def read_table(rules: Any, key: str) -> Table:
    table: OwnTable = rules.tables[key]
    where = f"tables.{excerpt(key)}"
    faults = _Faults(dice_faults(f"{where}.dice", table.dice))
    faults += [] if faults else table_faults(where, [row.roll for row in table.rows], results_of(table.dice))
    faults += length_faults(f"{where}.name", table.name, LONGEST_TITLE)
    commands = []
    for number, row in enumerate(table.rows, 1):
        faults += length_faults(f"{where}.rows.{number}.text", row.text, LONGEST_PASSAGE)
        commands.append(faults.commands(f"{where}.rows.{number}.then", rules, row.then, ()))
    return Table(tuple(commands), _reads(*commands), tuple(faults))


@lru_cache(maxsize=32)
def keys_read(rules: Any) -> frozenset[str]:
    """By any rule that is on, and by any table."""
    of_tables = (read_table(rules, key).reads for key in getattr(rules, "tables", ()))
    return frozenset[str]().union(*(read_rule(rules, each).reads for each in listeners(rules).rules), *of_tables)


def own_faults(rules: Any) -> Iterator[Refusal]:
    """Of every rule and table, on or off."""
    every = placed(rules).values()
    lines = [line for each in every for key in OUTCOMES for line in getattr(each.rule, key)]
    lines += [line for table in rules.tables.values() for row in table.rows for line in row.then]
    if len(lines) > MOST_COMMANDS_IN_ALL:
        yield Refusal(TOO_MANY_COMMANDS, most=MOST_COMMANDS_IN_ALL)
        return
    faults = _Faults()
    for section in ("own", "tables"):
        for key in getattr(rules, section):
            if key != printable(key) or "." in key or not 0 < len(key) <= LONGEST_NAME:
                faults.add(f"{section}.{excerpt(key)}", Refusal(BAD_KEY, most=LONGEST_NAME))
    for each in every:
        read, where = read_rule(rules, each), excerpt(each.place, 100)
        faults += read.faults
        faults += length_faults(f"{where}.name", each.rule.name, LONGEST_TITLE)
        faults += length_faults(f"{where}.text", each.rule.text, LONGEST_PASSAGE)
        faults += length_faults(f"{where}.clause", each.rule.clause, 10)
        for key, commands in read.commands.items():
            for command in commands:
                faults.at(f"{where}.{key}", check_lift, rules, command, lines)
    for key in rules.tables:
        faults += read_table(rules, key).faults
        for number, commands in enumerate(read_table(rules, key).commands, 1):
            for command in commands:
                faults.at(f"tables.{key}.rows.{number}.then", check_lift, rules, command, lines)
    yield from faults


def _reads(*lists: tuple[RuleCommand, ...]) -> frozenset[str]:
    commands = [command for each in lists for command in each]
    actions = (command.sample.action for command in commands if isinstance(command.sample, Ordinary))
    fields = (key for action in actions for key in typed_fields(action, "name"))
    return frozenset(fields).union(*(part.reads for command in commands for part in command.expressions))


def _check_moment(rules: Any, each: Placed) -> None:
    known = [term for term in MOMENTS if term.key not in language_of(rules).lacks]
    if each.when and any(each.when.partition(" ")[0] == term.key for term in known):
        return
    word, _, rest = each.rule.when[:300].strip().partition(" ")
    if MOMENTS.find(word) == "ends" and rest:
        effect_key(rules, rest)
    hint = suggestion(each.rule.when, [word for term in known for word in (term.key, *term.also.split())])
    listed = joined(Text("ends KEY", "ends КЛЮЧ") if term.key == "ends" else term.key for term in known)
    raise Refusal(NO_SUCH_MOMENT, typed=excerpt(each.rule.when), hint=hint, known=listed)


def _read_roll(rules: Any, each: Placed) -> RuleRoll:
    roll = each.rule.roll
    written = printable(roll[:200]) if isinstance(roll, str) else str(min(max(roll, -1), 10**6))
    if is_formula(written) and (formula := read_formula(written)).dice:
        words = Text(formula.say("en"), formula.say("ru"))
        return _PlainDice(formula.say("en"), words, Why(each.name.en, each.name.ru, "own-rule"))
    return language_of(rules).read_roll(rules, written, each.name, printable(each.rule.clause) or "R")
