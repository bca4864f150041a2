"""Keys in words, with those that are written in the language: a spell, or a feature's uses and action."""

from functools import partial
from typing import Any

from msgspec import Struct

from feldsher.core.automation.costs import Price
from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.language import language_of
from feldsher.core.automation.step_reader import ANYWHERE, read_amount, read_cost, read_step
from feldsher.core.effects import keys
from feldsher.core.effects.holding import lasting_in_words
from feldsher.core.effects.values import Value
from feldsher.core.effects.written import Form, InLanguage, Part
from feldsher.core.lasting import read_lasting
from feldsher.core.settings import wording
from feldsher.core.world import HouseRules
from feldsher.text import Text, joined
from feldsher.text.durations import Span, read_duration

_PART = Text("{name}({words})", "{name}({words})")
_NAMED = Text("“{name}” ", "«{name}» ")


def in_words(rules: HouseRules, struct: Struct, asides: bool = False) -> list[Text]:
    return keys.in_words(struct, rules.effects, asides, partial(_said, rules))


def _said(rules: HouseRules, kind: Value, value: Any) -> object:
    if isinstance(kind, Part):
        name = _NAMED.format(name=wording(value.name)) if value.name else ""
        return _PART.format(name=name, words=joined(in_words(rules, value), "; "))
    return _written(rules, kind.form, value) if isinstance(kind, InLanguage) else kind.said(value, rules.effects)


def _written(rules: HouseRules, form: Form, value: Any) -> object:
    match form:
        case "sum" | "condition":
            return read_expression(rules, value, ANYWHERE.names).words
        case "amount" | "damage":
            amount, kind = read_amount(rules, value, ANYWHERE)
            return joined([amount.words, *([kind] if kind else [])], " ")
        case "cost":
            return Price(language_of(rules).resources, (read_cost(rules, value, ANYWHERE),)).words
        case "step":
            return read_step(rules, value, ANYWHERE).words(rules)
        case "lasts":
            return lasting_in_words(read_lasting(value))
    return Span(read_duration(value))
