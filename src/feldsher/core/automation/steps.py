"""The steps that every game has, besides its commands: a roll, a table, a call, words, and a change of a result."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.access import RESULT, Access
from feldsher.core.automation.expressions import MINUS, QUOTED, Constant, Expression, Name, Operation, Template
from feldsher.core.automation.scope import Scope, Step, words_of
from feldsher.core.automation.triggers import Trigger
from feldsher.core.definitions import OwnTable
from feldsher.core.settings import wording
from feldsher.core.world import HouseRules
from feldsher.dice import Dice, Why
from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import covers, read_ranges, write_ranges
from feldsher.text import Phrase, Predicate, Refusal, Term, Text, joined

S = TypeVar("S", bound=Scope)
Outcome = Literal["success", "failure", "botch"]
OUTCOME_NAMES: dict[Outcome, Text] = {
    "success": Text("success", "успех"),
    "failure": Text("failure", "провал"),
    "botch": Text("botch", "полный провал"),
}

MADE = Phrase(
    "{why}: {faces} = {total} against {dc}: success", "{why}: {faces} = {total} против {dc} — успех", "R", "good"
)
MISSED = Phrase(
    "{why}: {faces} = {total} against {dc}: failure", "{why}: {faces} = {total} против {dc} — провал", "R", "bad"
)
SKIPPED = Phrase("“{rule}” skips “{command}”. {refusal}", "правило «{rule}» пропускает «{command}». {refusal}", "R4")
SAID = Phrase("{words}", "{words}", "R", "due")
ON_TABLE = Phrase("“{table}”: {faces} → {row}", "«{table}»: {faces} → {row}", "R4", "due")
ROLLED = Phrase("{formula} ({causes}): {faces} → {total}", "{formula} ({causes}): {faces} → {total}", "R")
DAMAGE_CHANGED = Phrase("damage {before} → {after} ({causes})", "урон {before} → {after} ({causes})", "R")
TOTAL_CHANGED = Phrase("total {before} → {after} ({causes})", "итог {before} → {after} ({causes})", "R")
AC_CHANGED = Phrase("AC {before} → {after} ({causes})", "КД {before} → {after} ({causes})", "R")
STAYS_UP = Predicate("stays standing ({causes})", "остаётся на ногах ({causes})", "R", "due")
_DASH = Text("{when} — {what}", "{when} — {what}")


class RuleScope(Scope, frozen=True):
    """That of a rule or a table, whose steps can set off others."""

    def call(self, dice: Dice, place: str) -> Self:
        raise NotImplementedError

    def send(self, step: Step) -> Self:
        """Have the source of the moment take this step, once the action is over."""
        raise NotImplementedError

    def send_to(self, name: str, step: Step) -> Self:
        raise NotImplementedError


class RollResult(Struct, frozen=True):
    outcome: Outcome
    # By how much the roll beat its DC, or the successes of a pool.
    margin: int
    # The roller afterwards, if they have spent something on it.
    roller: Any = None


class Roll(Struct, frozen=True, cache_hash=True):
    """What a `Test` rolls. Each game has its own kinds."""

    # As a file has it, in English.
    written: str
    words: Text

    def roll(self, dice: Dice, rules: Any, roller: Any, dc: int, situation: Any) -> RollResult:
        """Roll it and say so. `situation` is a `Moment`'s."""
        raise NotImplementedError

    @property
    def usual_dc(self) -> int | None:
        """None if a rule must give one."""
        return None


class PlainDice(Roll, frozen=True):
    """Dice that nothing on the sheet touches. They succeed at the DC or more."""

    why: Why

    def roll(self, dice: Dice, rules: object, roller: Any, dc: int, situation: object) -> RollResult:
        total = dice.formula(roller.name, self.why, self.written)
        dice.tell(MADE if total >= dc else MISSED, roller.name, why=self.why, total=total, dc=dc)
        return RollResult("success" if total >= dc else "failure", total - dc)


def why_of(rule_name: Text, roll: Text) -> Why:
    named = Text("{roll} ({name})", "{roll} ({name})").format(name=rule_name, roll=roll)
    return Why(named.en, named.ru, "own-rule")


class Test(Step, frozen=True, kw_only=True):
    """The target rolls, and what follows hangs on that."""

    names_its_rule = True
    roll: Roll
    dc: Expression
    dc_name: Text
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()
    # In place of `failure`, if it has any steps.
    botch: tuple[Step, ...] = ()
    # False if no step reads the margin, so that exact dice need not follow each.
    keeps_margin: bool = False

    def run(self, dice: Dice, scope: Scope) -> Scope:
        scope, result = self.rolled(dice, scope)
        if steps := self.after(result.outcome):
            return replace(scope, margin=result.margin).run(dice, steps)
        if scope.moment.key == "day" and self.children():
            dice.came_to_nothing()
        return scope

    def rolled(self, dice: Dice, scope: S) -> tuple[S, RollResult]:
        dc = min(max(int(self.dc.value(scope)), -1000), 10**6)
        wanted = bool(self.botch), self.keeps_margin
        result = dice.step(_rolled, scope.rules, self.roll, scope.target, dc, scope.moment.situation, *wanted)
        return replace(scope, target=result.roller) if result.roller else scope, result

    def after(self, outcome: Outcome) -> tuple[Step, ...]:
        steps: tuple[Step, ...] = getattr(self, outcome)
        return steps

    def words(self, rules: Any) -> Text:
        roll = joined([self.roll.words, joined([self.dc_name, self.dc.words], " ")])
        given = ((name, self.after(outcome)) for outcome, name in OUTCOME_NAMES.items())
        outcomes = (_DASH.format(when=name, what=words_of(rules, steps)) for name, steps in given if steps)
        return joined([roll, *outcomes], "; ")

    def children(self) -> Sequence[Step]:
        return (*self.success, *self.failure, *self.botch)

    def access(self, rules: HouseRules) -> Access:
        return super().access(rules) | self.dc.access


def _rolled(
    dice: Dice, rules: HouseRules, roll: Roll, roller: object, dc: int, situation: object, botch: bool, margin: bool
) -> RollResult:
    result = roll.roll(dice, rules, roller, dc, situation)
    outcome = "failure" if result.outcome == "botch" and not botch else result.outcome
    return RollResult(outcome, result.margin if margin else 0, result.roller)


class RollOnTable(Step, frozen=True):
    names_its_rule = True
    table: OwnTable
    # Those of each row.
    rows: tuple[tuple[Step, ...], ...]

    def run(self, dice: Dice, scope: Scope) -> Scope:
        return scope.run(dice, self.rows[dice.step(_row, self.table, scope.cause, scope.target.name)])

    def words(self, rules: HouseRules) -> Text:
        rows = []
        for row, steps in zip(self.table.rows, self.rows, strict=True):
            what = joined((part for part in (wording(row.text), words_of(rules, steps)) if part.en), ": ")
            rows.append(_DASH.format(when=write_ranges(read_ranges(row.roll), "–"), what=what if what.en else "…"))
        whole = Text("roll {dice}. {rows}", "бросок {dice}. {rows}")
        return whole.format(dice=read_formula(self.table.dice), rows=joined(rows, "; "))

    def children(self) -> Sequence[Step]:
        return [step for row in self.rows for step in row]


def _row(dice: Dice, table: OwnTable, name: Text, who: str) -> int:
    total = dice.formula(who, Why(name.en, name.ru, "own-table"), table.dice)
    place, row = next((place, row) for place, row in enumerate(table.rows) if covers(row.roll, total))
    dice.tell(ON_TABLE, who, table=name, row=wording(row.text or str(total)))
    return place


class Call(Step, frozen=True):
    """Another rule, or a table."""

    WORDS: ClassVar[dict[str, Text]] = {
        "tables": Text("roll on the table {name}", "бросок по таблице {name}"),
        "own": Text("apply the rule {name}", "применить правило {name}"),
    }
    called: Trigger

    @property
    def section(self) -> str:
        return self.called.place.partition(".")[0]

    def run(self, dice: Dice, scope: RuleScope) -> Scope:
        return scope.call(dice, self.called.place)

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS[self.section].format(name=QUOTED.format(word=self.called.name))

    def access(self, rules: HouseRules) -> Access:
        return Access(calls=frozenset({self.called.place}))


class Say(Step, frozen=True):
    WORDS = Text("say {text}", "сообщить {text}")
    text: Template

    def run(self, dice: Dice, scope: Scope) -> Scope:
        dice.tell(SAID, scope.target.name, words=wording(self.text.filled(scope)))
        return scope

    def worked_out(self, scope: Scope) -> "Say":
        return Say(Template((self.text.filled(scope),)))

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS.format(text=QUOTED.format(word=self.text.words))

    def access(self, rules: HouseRules) -> Access:
        return self.text.access


class Change(Step, frozen=True):
    """Gives another result to a moment that comes before its own."""

    WORDS: ClassVar[dict[str, Text]] = {
        "damage": Text("the damage becomes {amount}", "урон становится {amount}"),
        "hp": Text("HP left: {amount}", "хитов остаётся {amount}"),
        "total": Text("the total becomes {amount}", "итог становится {amount}"),
        "needed": Text("the attack needs {amount}", "атаке нужно {amount}"),
    }
    REDUCED = Text("the damage is reduced by {amount}", "урон уменьшается на {amount}")
    names_its_rule = True
    # One of an `Occasion`'s results.
    result: str
    amount: Template

    def run(self, dice: Dice, scope: Scope) -> Scope:
        who, cause, written = scope.target.name, scope.cause, self.amount.filled(scope)
        try:
            formula = read_formula(written)
        except Refusal as refusal:  # `{wounds}d4` with no wounds must not stop the hit
            dice.tell(SKIPPED, who, rule=cause, command=self.words(scope.rules), refusal=refusal.text)
            return scope
        amount = max(dice.formula(who, Why(cause.en, cause.ru, "own-rule"), written), 0)
        if formula.dice:
            dice.tell(ROLLED, who, formula=formula, causes=cause, total=amount)
        if self.result == "damage" and amount != scope.moment.damage:
            dice.tell(DAMAGE_CHANGED, who, before=scope.moment.damage, after=amount, causes=cause)
        if self.result in ("total", "needed") and amount != (before := getattr(scope.moment, self.result)):
            told = TOTAL_CHANGED if self.result == "total" else AC_CHANGED
            dice.tell(replace(told, gm_only=scope.target.is_monster), who, before=before, after=amount, causes=cause)
        if self.result == "hp" and amount:
            dice.tell(STAYS_UP, who, causes=cause)
        return replace(scope, moment=replace(scope.moment, **{self.result: amount}))

    def words(self, rules: HouseRules) -> Text:
        if (less := self.reduction) is not None:
            return self.REDUCED.format(amount=less)
        return self.WORDS[self.result].format(amount=self.amount.words)

    @property
    def reduction(self) -> int | None:
        """N, if it is `instead damage {damage - N}`."""
        match self.result, self.amount.pieces:
            case "damage", [Operation(operator, [Name(term), Constant(less)])] if operator is MINUS:
                return less if term.key == "damage" else None
        return None

    def access(self, rules: HouseRules) -> Access:
        return self.amount.access | Access(changes=frozenset({RESULT}))


class Extra(Step, frozen=True):
    """More damage for a hit. It is rolled after the weapon's, and a critical doubles its dice."""

    WORDS = Text("extra damage {amount}", "дополнительный урон {amount}")
    names_its_rule = True
    amount: Template
    # None is the type of the hit itself.
    type: Term | None = None

    def run(self, dice: Dice, scope: Scope) -> Scope:
        part = self.amount.filled(scope), self.type.key if self.type else "", scope.cause
        return replace(scope, moment=replace(scope.moment, extra=(*scope.moment.extra, part)))

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS.format(amount=joined([self.amount.words, *([self.type] if self.type else [])], " "))

    def access(self, rules: HouseRules) -> Access:
        return self.amount.access | Access(changes=frozenset({RESULT}))


class Cancel(Step, frozen=True):
    WORDS = Text("the spell or the attack is stopped", "заклинание или атака срывается")

    def run(self, dice: Dice, scope: Scope) -> Scope:
        return replace(scope, moment=replace(scope.moment, cancelled=True))

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS

    def access(self, rules: HouseRules) -> Access:
        return Access(changes=frozenset({RESULT}))


class OnSource(Step, frozen=True):
    """A step that whoever brought the moment about takes in the target's place."""

    WORDS = Text("to the attacker: {step}", "нападавшему — {step}")
    step: Step

    def run(self, dice: Dice, scope: RuleScope) -> Scope:
        return scope.send(self.step)

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS.format(step=self.step.words(rules))

    def children(self) -> Sequence[Step]:
        return (self.step,)

    def access(self, rules: HouseRules) -> Access:
        return super().access(rules) | Access(reaches_source=True)


class OnOpponent(OnSource, frozen=True):
    """The same for whoever attacks or is attacked, but its expressions read the sheet of the rule's own character."""

    WORDS = Text("to the opponent: {step}", "противнику — {step}")

    def run(self, dice: Dice, scope: RuleScope) -> Scope:
        return scope.send(self.step.worked_out(scope))


class OnTargets(OnOpponent, frozen=True):
    """The same for each of those at whom the rule is aimed, in the order in which they were added."""

    WORDS = Text("to each target: {step}", "каждой цели — {step}")

    def run(self, dice: Dice, scope: RuleScope) -> Scope:
        step = self.step.worked_out(scope)
        for name in scope.moment.targets:
            scope = scope.send_to(name, step)
        return scope

    def access(self, rules: HouseRules) -> Access:
        return self.step.access(rules) | Access(aims=True)


class OnlyIf(Step, frozen=True):
    WORDS = Text("and if {condition}, then {step}", "а если {condition}, то {step}")
    condition: Expression
    step: Step

    def run(self, dice: Dice, scope: Scope) -> Scope:
        return scope.run(dice, (self.step,)) if self.condition.value(scope) else scope

    def worked_out(self, scope: Scope) -> Step:
        return OnlyIf(Constant(int(bool(self.condition.value(scope)))), self.step.worked_out(scope))

    def words(self, rules: HouseRules) -> Text:
        return self.WORDS.format(condition=self.condition.words, step=self.step.words(rules))

    def children(self) -> Sequence[Step]:
        return (self.step,)

    def access(self, rules: HouseRules) -> Access:
        return super().access(rules) | self.condition.access
