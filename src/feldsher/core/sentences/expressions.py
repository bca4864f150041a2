"""Conditions and sums as sentences, derived from the names, operators and idioms that an expression can have."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from feldsher.core.automation import expressions as tree
from feldsher.core.automation.expression_reader import idioms_of, read_expression
from feldsher.core.automation.expressions import Expression, Name, OfEffect, Operation, parts_of
from feldsher.core.automation.names import MARGIN, names_of
from feldsher.core.automation.step_reader import ANYWHERE
from feldsher.core.sentences.slots import (
    EMPTY,
    NO_WORDS,
    NUMBER,
    STALE,
    AsSpelt,
    ByHand,
    NumberSlot,
    One,
    Parsed,
    Pattern,
    Piece,
    Run,
    Several,
    choices,
    grouped,
    worded,
)
from feldsher.core.world import HouseRules
from feldsher.text import Refusal, Text

VALUE, _CONDITION = Text("value", "величина"), Text("condition", "условие")
_OF_SHEET, AT_SOME = Text("From the sheet", "Из листа"), Text("Only at some moments", "Только в некоторые моменты")
_AFTER_THE_ROLL = Text("Only after the roll", "Только после броска")
_OF_CASTING = Text("Of a spell or a feature", "От заклинания или умения")
_TYPED_SUM = Text("a typed sum", "формула вручную")
_SUM, _LEVEL, _EITHER, _GREATER = "{first}{more}", "level_of('{word}')", "({a} or {b})", "max({a}, {b})"
_COMPARED, _REACHES, _PLUS, _MINUS = "{more}{sign}{amount}", "({a} >= {b})", "({a} + {b})", "({a} - {b})"
_OF_TWO = {_GREATER: tree.MAX, _REACHES: tree.COMPARISONS[0], _PLUS: tree.ARITHMETIC[0], _MINUS: tree.MINUS}


class ExpressionSentences:
    def __init__(self, rules: HouseRules, effect: One) -> None:
        self.rules, self.effect, self.names = rules, effect, names_of(rules)
        # By the number that each starts with. Blanks share a list, so that it is sent once.
        self._operands: dict[int, One] = {}

    def tree_of(self, written: str) -> Expression:
        return read_expression(self.rules, written, ANYWHERE.names)

    def sum(self, usual: int, lead: str = "", lead_ru: str = "") -> Pattern:
        label = None if lead else Text("a sum from the lists", "формула из списков")
        return Pattern(lead + _SUM, lead_ru + _SUM, _SUM, label, first=self._operand(usual), more=self._terms)

    def sum_piece(self, whole: Expression) -> Piece:
        first, more = self._flattened(whole)
        return Piece(_SUM, {"first": [_operand_piece(first)], "more": more})

    def amount(self, usual: int) -> Parsed:
        patterns = [self.sum(usual), ByHand(_TYPED_SUM, offered=False)]
        return Parsed(VALUE, patterns, lambda written: self.sum_piece(self.tree_of(written)))

    def dc(self, name: Text, usual: int, *others: Pattern) -> Parsed:
        a, b = (One(VALUE, [self.sum(usual)]) for _ in range(2))
        words = f"{name.en}, the greater of {{a}} or {{b}}", f"{name.ru} — что больше: {{a}} или {{b}}"
        by_hand = ByHand(_TYPED_SUM)
        patterns = [self.sum(usual, f"{name.en} ", f"{name.ru} "), Pattern(*words, _GREATER, a=a, b=b), by_hand]

        def piece_of(written: str) -> Piece:
            whole = self.tree_of(written)
            if len(both := parts_of(whole, tree.MAX)) == 2:
                return Piece(_GREATER, {"a": [self.sum_piece(both[0])], "b": [self.sum_piece(both[1])]})
            return self.sum_piece(whole)

        return Parsed(name, [*patterns, *others], piece_of)

    @cached_property
    def conditions(self) -> Several:
        """Any number of them, after other words."""
        return _Conditions(self, self._condition(), Text(", if ", ", если "))

    @cached_property
    def needed_conditions(self) -> Several:
        return _NeededConditions(self, self._condition(MARGIN), NO_WORDS)

    def _condition(self, *after_the_roll: Name) -> Parsed:
        sign = One(
            Text("comparison", "сравнение"), (worded(each.label or each.words, each.sign) for each in tree.COMPARISONS)
        )
        amount = One(VALUE, [self.sum(1)])

        def compared(name: Name) -> Pattern:
            label, rest = name.label or name.term, "{more} {sign} {amount}"
            key = name.spelt("file") + _COMPARED
            return Pattern(label.en + rest, label.ru + rest, key, more=self._terms, sign=sign, amount=amount)

        idioms = [self._idiom(*each) for each in idioms_of(self.rules).items()]
        simple = [
            *(each for each in idioms if each.group == NO_WORDS),
            *grouped(_OF_SHEET, (compared(name) for name in self.names.of_sheet if name.label)),
            *grouped(AT_SOME, (compared(name) for name in self.names.of_moment if name.label)),
            *(each for each in idioms if each.group == AT_SOME),
            *grouped(_OF_CASTING, map(compared, self.names.of_casting)),
            *grouped(_AFTER_THE_ROLL, map(compared, after_the_roll)),
        ]
        one = One(_CONDITION, simple)
        either = Pattern("either {a} or {b}", "либо {a}, либо {b}", _EITHER, a=one, b=one)
        patterns = [*simple, either, ByHand(Text("a typed condition", "условие вручную"))]
        return Parsed(_CONDITION, patterns, lambda text: self.condition_piece(self.tree_of(text)))

    def condition_piece(self, condition: Expression) -> Piece:
        if condition.idiom and condition.spelt("file") in idioms_of(self.rules):
            return Piece(condition.spelt("file"))
        if condition.idiom:
            return Piece(condition.outline, {"word": [Piece(word.term.key) for word in condition.quoted]})
        if len(either := parts_of(condition, tree.OR)) == 2:
            return Piece(_EITHER, {"a": [self.condition_piece(either[0])], "b": [self.condition_piece(either[1])]})
        if not (isinstance(condition, Operation) and condition.operator in tree.COMPARISONS):
            raise Refusal(STALE)
        (name, more), amount = self._flattened(condition.operands[0]), self.sum_piece(condition.operands[1])
        parts = {"more": more, "sign": [Piece(condition.operator.sign)], "amount": [amount]}
        return Piece(name.spelt("file") + _COMPARED, parts)

    def _idiom(self, outline: str, words: Text) -> Pattern:
        named = [self.names.by_key[word] for word in re.findall(r"\w+", outline) if word in self.names.by_key]
        known = next((name.vocabulary for name in named if name.vocabulary), None)
        word = One(named[0].term, choices(known)) if known else self.effect
        pattern = worded(words, outline, word=word) if "{word}" in outline else worded(words, outline)
        return grouped(AT_SOME if any(name in self.names.of_moment for name in named) else "", [pattern])[0]

    def _operand(self, usual: int) -> One:
        if usual not in self._operands:
            number = Pattern("{n}", "{n}", "{n}", NUMBER, n=NumberSlot(NUMBER, usual, -1000, 10**6))
            self._operands[usual] = One(VALUE, [number, *self._of_two, *self._named])
        return self._operands[usual]

    @cached_property
    def _of_two(self) -> list[Pattern]:
        one = One(VALUE, [Pattern("{n}", "{n}", "{n}", NUMBER, n=NumberSlot(NUMBER, 1, -1000, 10**6)), *self._named])
        return [
            Pattern("the greater of {a} and {b}", "что больше: {a} или {b}", _GREATER, a=one, b=one),
            Pattern("1 if {a} is at least {b}", "единица, если {a} не меньше, чем {b}", _REACHES, a=one, b=one),
            Pattern("({a} + {b})", "({a} + {b})", _PLUS, Text("a sum in brackets…", "сумма в скобках…"), a=one, b=one),
            Pattern(
                "({a} − {b})",
                "({a} − {b})",
                _MINUS,
                Text("a difference in brackets…", "разность в скобках…"),
                a=one,
                b=one,
            ),
        ]

    @cached_property
    def _named(self) -> list[Pattern]:
        def offered(title: Text, names: Sequence[Name]) -> list[Pattern]:
            return grouped(title, (worded(name.label, name.spelt("file")) for name in names if name.label))

        return [
            *offered(_OF_CASTING, self.names.of_casting),
            *offered(_OF_SHEET, self.names.of_sheet),
            worded(tree.LEVEL, _LEVEL, word=self.effect),
            *offered(AT_SOME, self.names.of_moment),
            *offered(_AFTER_THE_ROLL, [MARGIN]),
        ]

    @cached_property
    def _terms(self) -> Run:
        by = self._operand(1)
        labels = ((each.sign, each.label or each.words) for each in tree.ARITHMETIC)
        terms = (Pattern(f" {t.en} {{by}}", f" {t.ru} {{by}}", sign + "{by}", t, by=by) for sign, t in labels)
        return Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), terms), NO_WORDS)

    def _flattened(self, whole: Expression, binds: int = 0) -> tuple[Expression, list[Piece]]:
        """Its first operand and the terms after that. Whatever needs brackets is one operand."""
        if not (isinstance(whole, Operation) and whole.operator in tree.ARITHMETIC) or whole.binds < binds:
            return whole, []
        first, before = self._flattened(whole.operands[0], whole.binds)
        second, after = self._flattened(whole.operands[1], whole.binds + 1)
        return first, [*before, Piece(whole.operator.sign + "{by}", {"by": [_operand_piece(second)]}), *after]


class _Joined(Several):
    def write(self, pieces: Sequence[Piece]) -> str | None:
        bracketed = [len(pieces) > 1 and isinstance(self.each.patterns.get(p.value), ByHand) for p in pieces]
        parts = zip(self.items(pieces), bracketed, strict=True)
        return " and ".join(f"({part})" if brackets else part for part, brackets in parts) or None


class _Conditions(AsSpelt, _Joined):
    def __init__(self, sentences: ExpressionSentences, each: Parsed, before: Text) -> None:
        super().__init__(_CONDITION, each, tree.AND.words, before)
        self._sentences, self._parsed = sentences, each

    def pieces_of(self, written: Any) -> list[Piece] | None:
        """If the lists cannot say some part of it, it is all left as it was typed."""
        try:
            parts = parts_of(self._sentences.tree_of(written), tree.AND) if written else ()
            return [self._parsed.checked(self._sentences.condition_piece(part))[0] for part in parts]
        except Refusal:
            return self.each.read(written)


class _NeededConditions(_Conditions):
    def start(self) -> list[Piece]:
        return self.each.start()

    def write(self, pieces: Sequence[Piece]) -> Any:
        if not pieces:
            raise Refusal(EMPTY, label=self.label)
        return super().write(pieces)


def _operand_piece(operand: Expression) -> Piece:
    for key, operator in _OF_TWO.items():
        if len(both := parts_of(operand, operator)) == 2:
            return Piece(key, {"a": [_operand_piece(both[0])], "b": [_operand_piece(both[1])]})
    if isinstance(operand, OfEffect):
        return Piece(operand.outline, {"word": [Piece(operand.effect.term.key)]})
    written = operand.spelt("file")
    return Piece(written) if operand.access.seen else Piece("{n}", {"n": [Piece(written)]})
