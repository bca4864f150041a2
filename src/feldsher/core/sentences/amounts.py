"""Dice, damage and costs as sentences, with whatever in them is worked out from the sheet."""

import re
from collections.abc import Iterable
from functools import cached_property

from feldsher.core.automation.costs import FROM_LEVEL
from feldsher.core.automation.expressions import Template
from feldsher.core.automation.language import language_of
from feldsher.core.automation.step_reader import ANYWHERE, read_amount, read_cost
from feldsher.core.field_types import Number
from feldsher.core.sentences.expressions import VALUE, ExpressionSentences
from feldsher.core.sentences.slots import (
    NO_WORDS,
    NUMBER,
    STALE,
    AmountSlot,
    ByHand,
    NumberSlot,
    One,
    Parsed,
    Pattern,
    Piece,
    Run,
    Slot,
    choices,
    literal,
    worded,
)
from feldsher.core.world import HouseRules
from feldsher.text import Lang, Refusal, Term, Text

TYPE, COST = Text("type of damage", "вид урона"), Text("cost", "цена")
_WORKED_OUT, _SO_MANY, _ADDED, _DAMAGE = "{{{sum}}}", "{{{sum}}}d{sides}", "{first}{more}", "{amount} {type}"
_TYPED_DICE = Text("typed dice", "кости вручную")
# Stands for an expression while the text around it is taken apart.
_MARK = "\0"


class AmountSentences:
    def __init__(self, rules: HouseRules, lang: Lang, expressions: ExpressionSentences) -> None:
        self.rules, self.lang, self.expressions = rules, lang, expressions
        self.language = language_of(rules)

    def number(self, kind: Number, usual: int) -> One:
        return One(VALUE, self._or_worked_out(NumberSlot(NUMBER, max(usual, kind.least), kind.least, kind.most)))

    def dice(self, usual: str) -> One:
        label = Text("a sum of several parts…", "сумма нескольких частей…")
        added = Pattern(_ADDED, _ADDED, _ADDED, label, first=self._part, more=self._more_parts)
        return One(VALUE, [*self._parts(usual), added])

    def dice_alone(self, usual: str) -> Parsed:
        """For a key whose whole value they are."""

        def piece_of(written: str) -> Piece:
            amount, kind = read_amount(self.rules, written, ANYWHERE)
            if kind:
                raise Refusal(STALE)
            return self.piece(amount)

        return Parsed(VALUE, [*self.dice(usual).patterns.values(), ByHand(_TYPED_DICE)], piece_of)

    def damage(self, usual: str) -> Parsed:
        def piece_of(written: str) -> Piece:
            amount, kind = read_amount(self.rules, written, ANYWHERE, typed=True)
            return Piece(_DAMAGE, {"amount": [self.piece(amount)], "type": [Piece(kind.key)] if kind else []})

        label = Text("damage from the lists", "урон из списков")
        picked = Pattern(_DAMAGE, _DAMAGE, _DAMAGE, label, amount=self.dice(usual), type=self.type)
        return Parsed(VALUE, [picked, ByHand(Text("typed damage", "урон вручную"), offered=False)], piece_of)

    @cached_property
    def type(self) -> One:
        return One(TYPE, choices(self.language.damage_types))

    def cost(self, fresh: Iterable[Pattern], section: str) -> Parsed:
        """`section` is where more things to pay with are made, and `fresh` are those that are being made."""
        resources, count = self.language.resources, self.number(Number(0, 1000), 1)

        def pattern(what: Term) -> Pattern:
            if what.key == resources.single:
                return choices([what])[0]
            name, written = Text(literal(what.en), literal(what.ru)), literal(what.key) + " {amount}"
            if what.key == resources.levelled:
                return worded(FROM_LEVEL.format(what=name, amount="{amount}"), written, what, amount=count)
            return Pattern(name.en + ": {amount}", name.ru + ": {amount}", written, what, amount=count)

        def piece_of(written: str) -> Piece:
            cost = read_cost(self.rules, written, ANYWHERE)
            if cost.what.key == resources.single and cost.amount.pieces == ("1",):
                return Piece(cost.what.key)
            return Piece(literal(cost.what.key) + " {amount}", {"amount": [self.piece(cost.amount)]})

        known = sorted(
            resources.known(self.rules), key=lambda each: (each.key in self.rules.effects, each.say(self.lang))
        )
        by_hand = ByHand(Text("a typed cost", "цена вручную"))
        return Parsed(COST, [*map(pattern, known), *fresh, by_hand], piece_of, section)

    def piece(self, template: Template) -> Piece:
        """Refuses one that the lists cannot say."""
        if not template.expressions:
            return self._plain(template.spelt("file"))
        sums = (self.expressions.sum_piece(each) for each in template.expressions)

        def part(text: str) -> Piece:
            if _MARK not in text:
                return self._plain(text)
            if not (found := re.fullmatch(f"{_MARK}(?:[dкд]([0-9]+))?", text)):
                raise Refusal(STALE)
            worked_out = {"sum": [next(sums)]}
            return (
                Piece(_SO_MANY, {**worked_out, "sides": [Piece(found[1])]})
                if found[1]
                else Piece(_WORKED_OUT, worked_out)
            )

        marked = "".join(each.replace(" ", "") if isinstance(each, str) else _MARK for each in template.pieces)
        first, *rest = re.split("([-+])", marked)
        if not rest:
            return part(first)
        opening = part(first)
        more = [Piece(sign + "{by}", {"by": [part(text)]}) for sign, text in zip(rest[::2], rest[1::2], strict=True)]
        return Piece(_ADDED, {"first": [opening], "more": more})

    def _plain(self, written: str) -> Piece:
        if not (pieces := self._part.patterns["{n}"].read(written)):
            raise Refusal(STALE)
        return pieces

    def _parts(self, usual: str) -> list[Pattern]:
        label = Text("as many dice as is worked out…", "число костей считается по листу…")
        sides = NumberSlot(Text("sides", "грани"), 6, 2, 100)
        return [
            *self._or_worked_out(AmountSlot(Text("number or dice", "число или кости"), usual, self.lang)),
            Pattern("({sum}) d{sides}", "({sum}) к{sides}", _SO_MANY, label, sum=self._sum, sides=sides),
        ]

    def _or_worked_out(self, plain: Slot) -> list[Pattern]:
        label = Text("worked out from the sheet…", "считается по листу…")
        worked_out = Pattern("{sum}", "{sum}", _WORKED_OUT, label, sum=self._sum)
        return [Pattern("{n}", "{n}", "{n}", plain.label, n=plain), worked_out]

    @cached_property
    def _part(self) -> One:
        return One(VALUE, self._parts("1d8"))

    @cached_property
    def _more_parts(self) -> Run:
        signs = [
            Pattern(" plus {by}", " плюс {by}", "+{by}", Text("plus…", "плюс…"), by=self._part),
            Pattern(" minus {by}", " минус {by}", "-{by}", Text("minus…", "минус…"), by=self._part),
        ]
        part = Text("part", "слагаемое")
        return Run(part, One(part, signs), NO_WORDS)

    @cached_property
    def _sum(self) -> One:
        return One(VALUE, [self.expressions.sum(1)])
