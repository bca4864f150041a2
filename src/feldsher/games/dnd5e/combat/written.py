"""Commands that an attack carries in writing. They are read by the rules in force, and only once they are needed."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from feldsher.core.access import Access
from feldsher.core.automation.expressions import Expression
from feldsher.core.automation.scope import Scope, Step, access_of, words_of
from feldsher.dice import Dice
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Phrase, Refusal, Text, as_text

UNREADABLE = Phrase("“{commands}” is left out. {refusal}", "«{commands}» пропущено. {refusal}", "U5", "due")
_IF = Text("if {condition}, then {steps}", "если {condition}, то {steps}")


class Written(Step, frozen=True):
    condition: str
    commands: tuple[str, ...]

    def run(self, dice: Dice, scope: Scope) -> Scope:
        """The table may have taken out an effect that they name, and that must not stop the hit."""
        try:
            condition, steps = _read(scope.rules, self)
            if scope.target.dead or (condition and not condition.value(scope)):
                return scope
        except Refusal as refusal:
            dice.tell(UNREADABLE, scope.target.name, commands=self._as_written, refusal=refusal.text)
            return scope
        return replace(scope, target=Scope(scope.rules, scope.target, scope.moment).run(dice, steps).target)

    def words(self, rules: Rules) -> Text:
        try:
            condition, steps = _read(rules, self)
        except Refusal:
            return as_text(self._as_written)
        words = words_of(rules, steps)
        return _IF.format(condition=condition.words, steps=words) if condition else words

    def access(self, rules: Rules) -> Access:
        try:
            condition, steps = _read(rules, self)
        except Refusal:
            return Access()
        return access_of(rules, steps) | (condition.access if condition else Access())

    @property
    def _as_written(self) -> str:
        return "; ".join(self.commands)


@lru_cache(maxsize=64)
def _read(rules: Rules, written: Written) -> tuple[Expression | None, Sequence[Step]]:
    from feldsher.core.automation.expression_reader import read_expression  # few attacks pay for these imports
    from feldsher.core.automation.step_reader import Setting, read_step

    condition = read_expression(rules, written.condition, ("types",)) if written.condition else None
    return condition, [read_step(rules, line, Setting()) for line in written.commands]
