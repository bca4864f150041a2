"""Expressions as a tree. Each node has its value, what it reads, and its spelling for a person or for a file."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from feldsher.core.access import Access, together
from feldsher.core.automation.scope import Scope
from feldsher.text import Lang, Term, Text, Vocabulary

Sort = Literal["number", "word", "list"]
Spelling = Lang | Literal["file"]

# How tightly each kind of node binds.
_JOINED, _DENIED, COMPARED, _SUMMED, _MULTIPLIED, _WHOLE = 2, 3, 4, 5, 6, 9
_DIE = r"(?<=[\d)])[dкд](?=[\d(])"
QUOTED = Text("“{word}”", "«{word}»")
LEVEL = Text("the level of {word}", "степень эффекта {word}")


class Expression(Struct, frozen=True, kw_only=True, cache_hash=True):
    # Better words than its own, as "is bleeding" is for `bleeding_wounds > 0`.
    idiom: Text | None = None
    sort: Sort = "number"

    def value(self, scope: Scope) -> Any:
        """Raises `ZeroDivisionError`, and nothing else."""
        raise NotImplementedError

    def spelt(self, spelling: Spelling) -> str:
        raise NotImplementedError

    @property
    def binds(self) -> int:
        return _WHOLE

    @property
    def access(self) -> Access:
        return Access()

    @property
    def quoted(self) -> "tuple[Word, ...]":
        return ()

    @property
    def words(self) -> Text:
        return Text(self.within(0, "en"), self.within(0, "ru"))

    @property
    def outline(self) -> str:
        """As a file has it, with a blank for the one word that it quotes. Idioms are listed by this."""
        written = self.spelt("file")
        return written.replace(self.quoted[0].spelt("file"), "'{word}'") if len(self.quoted) == 1 else written

    def within(self, binds: int, spelling: Spelling) -> str:
        """In brackets, if it binds more loosely than that."""
        if self.idiom and spelling != "file":
            said, own = self.idiom.say(spelling), COMPARED
        else:
            said, own = self.spelt(spelling), self.binds
        return said if own >= binds else f"({said})"


class Constant(Expression, frozen=True):
    number: int

    def value(self, scope: Scope) -> int:
        return self.number

    def spelt(self, spelling: Spelling) -> str:
        return str(self.number)


class Word(Expression, frozen=True):
    term: Term
    folded: str

    def value(self, scope: Scope) -> str:
        return self.folded

    def spelt(self, spelling: Spelling) -> str:
        return f"'{self.term.key}'" if spelling == "file" else QUOTED.format(word=self.term).say(spelling)

    @property
    def quoted(self) -> "tuple[Word, ...]":
        return (self,)


class Name(Expression, frozen=True):
    """A value of the sheet or of the moment."""

    term: Term
    # A number, a folded word, or a tuple with the folded names of each thing in a list.
    read: Callable[[Scope], Any]
    # The words that it can hold or list.
    vocabulary: Vocabulary | None = None
    # What the builder calls it, if it offers it.
    label: Text | None = None

    def value(self, scope: Scope) -> Any:
        return self.read(scope)

    def spelt(self, spelling: Spelling) -> str:
        if spelling == "file":
            return self.term.en.replace(" ", "_")
        # A name with a dot is for typing.
        return (self.label if self.label and "." in self.term.en else self.term).say(spelling)

    @property
    def access(self) -> Access:
        return Access(reads=frozenset({self.term.key.partition(".")[0]}))


class OfEffect(Expression, frozen=True):
    """`has('rage')` or `level_of('exhaustion')`."""

    function: str
    effect: Word
    read: Callable[[Scope, str], int]

    def value(self, scope: Scope) -> int:
        return self.read(scope, self.effect.term.key)

    def spelt(self, spelling: Spelling) -> str:
        word = self.effect.spelt(spelling)
        return f"{self.function}({word})" if spelling == "file" else LEVEL.format(word=word).say(spelling)

    @property
    def access(self) -> Access:
        return Access(asks=frozenset({self.effect.term.key}))

    @property
    def quoted(self) -> tuple[Word, ...]:
        return (self.effect,)


class Operator(Struct, frozen=True, eq=False):
    sign: str
    # Between its operands, or else around them all, as a `{}` shows.
    words: Text
    binds: int
    work: Callable[..., Any]
    # What the builder calls it, if it offers it.
    label: Text | None = None


def _infix(sign: str, shown: str, binds: int, work: Callable[..., Any], en: str, ru: str) -> Operator:
    return Operator(f" {sign} ", Text(f" {shown} ", f" {shown} "), binds, work, Text(en, ru))


MINUS = _infix("-", "−", _SUMMED, operator.sub, "minus", "минус")
ARITHMETIC = (
    _infix("+", "+", _SUMMED, operator.add, "plus", "плюс"),
    MINUS,
    _infix("*", "×", _MULTIPLIED, operator.mul, "times", "умножить на"),
    _infix("//", "÷", _MULTIPLIED, operator.floordiv, "over", "делить на"),
)
COMPARISONS = (
    _infix(">=", "≥", COMPARED, operator.ge, "is at least", "не меньше, чем"),
    _infix(">", ">", COMPARED, operator.gt, "is more than", "больше, чем"),
    _infix("<=", "≤", COMPARED, operator.le, "is at most", "не больше, чем"),
    _infix("<", "<", COMPARED, operator.lt, "is less than", "меньше, чем"),
    _infix("==", "=", COMPARED, operator.eq, "is exactly", "ровно"),
    _infix("!=", "≠", COMPARED, operator.ne, "is not", "не ровно"),
)
AND = Operator(" and ", Text(" and ", " и "), _JOINED, all)
OR = Operator(" or ", Text(" or ", " или "), _JOINED, any)
NOT = Operator("not {}", Text("not {}", "не {}"), _DENIED, operator.not_)
NEGATIVE = Operator("-{}", Text("−{}", "−{}"), _WHOLE, operator.neg)
MIN = Operator("min({})", Text("the least of ({})", "меньшее из ({})"), _WHOLE, lambda *numbers: min(numbers))
MAX = Operator("max({})", Text("the most of ({})", "большее из ({})"), _WHOLE, lambda *numbers: max(numbers))
# A list, where a number is wanted.
COUNT = Operator("{}", Text("{}", "{}"), _WHOLE, len)
# A list of words, in the form of a `Name` that holds a list.
LISTED = Operator("({})", Text("({})", "({})"), _WHOLE, lambda *words: (words,))
AMONG = Operator(
    " in ", Text(" is among ", " входит в "), COMPARED, lambda a, things: any(a in each for each in things)
)
NOT_AMONG = Operator(
    " not in ", Text(" is not among ", " не входит в "), COMPARED, lambda a, things: not AMONG.work(a, things)
)


class Operation(Expression, frozen=True):
    operator: Operator
    operands: tuple[Expression, ...]

    def value(self, scope: Scope) -> Any:
        if self.operator.binds == _JOINED:  # these stop at the first operand that decides
            return self.operator.work(each.value(scope) for each in self.operands)
        return self.operator.work(*[each.value(scope) for each in self.operands])

    def spelt(self, spelling: Spelling) -> str:
        words = self.operator.sign if spelling == "file" else self.operator.words.say(spelling)
        if "({})" in words:
            return words.format(", ".join(each.within(0, spelling) for each in self.operands))
        if "{}" in words:
            return words.format(self.operands[0].within(_WHOLE, spelling))
        # Only arithmetic reads from left to right with no brackets.
        first = self.binds if self.operator in ARITHMETIC else self.binds + 1
        left, *others = self.operands
        return words.join([left.within(first, spelling), *(each.within(self.binds + 1, spelling) for each in others)])

    @property
    def binds(self) -> int:
        return self.operator.binds

    @property
    def access(self) -> Access:
        whole = together(each.access for each in self.operands)
        return Access(tests=whole.reads) if self._asks_only_whether_zero() else whole

    @property
    def quoted(self) -> tuple[Word, ...]:
        return tuple(word for each in self.operands for word in each.quoted)

    def _asks_only_whether_zero(self) -> bool:
        """`hp > 0` and `1 <= hp` come out the same for every value from 1 up."""
        if self.operator not in COMPARISONS or {type(each) for each in self.operands} != {Name, Constant}:
            return False
        [bound] = (each.number for each in self.operands if isinstance(each, Constant))
        tried = ([bound if isinstance(each, Constant) else value for each in self.operands] for value in (1, 2))
        return bound <= 1 and len({self.operator.work(*operands) for operands in tried}) == 1


def parts_of(whole: Expression, joined_by: Operator) -> Sequence[Expression]:
    """What this operator joins, or else the whole."""
    return whole.operands if isinstance(whole, Operation) and whole.operator is joined_by else (whole,)


class Template(Struct, frozen=True):
    """Text with expressions in it: `{level}d4`. Each becomes a number, at least 0."""

    pieces: tuple[str | Expression, ...]

    def filled(self, scope: Scope) -> str:
        return "".join(each if isinstance(each, str) else str(max(int(each.value(scope)), 0)) for each in self.pieces)

    def spelt(self, spelling: Spelling) -> str:
        around = "{{{}}}" if spelling == "file" else "({})"
        said = "".join(
            each if isinstance(each, str) else around.format(each.within(0, spelling)) for each in self.pieces
        )
        return said if spelling == "file" else re.sub(_DIE, "к" if spelling == "ru" else "d", said)

    @property
    def words(self) -> Text:
        return Text(self.spelt("en"), self.spelt("ru"))

    @property
    def expressions(self) -> list[Expression]:
        return [each for each in self.pieces if not isinstance(each, str)]

    @property
    def access(self) -> Access:
        return together(each.access for each in self.expressions)
