"""Values of keys that are written in the language of rules. It takes the whole rules to put one into words.

Whatever compiles them finds their mistakes. The language is loaded only when their words are asked for.
"""

from typing import Any, Literal

from feldsher.core.effects.values import Value

Form = Literal["sum", "condition", "amount", "damage", "cost", "step", "lasts", "span"]


class InLanguage(Value):
    """The builder starts a sum or an amount with `usual`."""

    def __init__(self, form: Form, usual: str = "1") -> None:
        self.form, self.usual = form, usual


class Part(Value):
    """A table with keys of its own, which act only when it is used: they are no part of what holds it."""

    def __init__(self, struct: Any, named: bool = False) -> None:
        self.struct, self.named = struct, named


SUM, CONDITION, COST, STEP = InLanguage("sum"), InLanguage("condition"), InLanguage("cost"), InLanguage("step")
DICE, DAMAGE = InLanguage("amount", "1d8"), InLanguage("damage", "1d8")
LASTS, SPAN = InLanguage("lasts"), InLanguage("span")
