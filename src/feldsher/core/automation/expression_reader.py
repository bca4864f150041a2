"""Reading an expression into its tree, or refusing it.

Python's `ast` parses it, and nothing is ever run as Python: the parser is given only operators, brackets and
placeholders for the words.
"""

import ast
import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from feldsher.core.automation import expressions as tree
from feldsher.core.automation.expressions import Constant, Expression, Name, OfEffect, Operation, Word
from feldsher.core.automation.language import language_of
from feldsher.core.automation.names import MARGIN, names_of
from feldsher.core.automation.scope import Scope
from feldsher.core.effects.definitions import NO_SUCH_EFFECT, effect_names, name_of
from feldsher.core.field_types import OneOf, suggestion
from feldsher.core.moments import OCCASIONS
from feldsher.core.world import HouseRules
from feldsher.text import Refusal, Term, Text, Vocabulary, fold
from feldsher.text.spelling import excerpt, printable

LONGEST = 300
DEEPEST = 16

TOO_LONG = Text("An expression holds at most {most} characters.", "В выражении может быть не больше {most} знаков.")
TOO_DEEP = Text("An expression nests at most {most} deep.", "В выражении может быть не больше {most} уровней.")
UNREADABLE = Text(
    "“{typed}” is not an expression. It may have whole numbers, quoted words, keys of the sheet, + - * //, "
    "comparisons, and, or, not, min, max and has('KEY').",
    "«{typed}» не удаётся прочитать. В выражении бывают целые числа, слова в кавычках, значения из листа, + - * //, "
    "сравнения, и, или, не, мин, макс и есть('КЛЮЧ').",
)
UNKNOWN_KEY = Text("A sheet has no “{typed}”.{hint}", "В листе нет значения «{typed}».{hint}")
IN_QUOTES = Text(" A word goes in quotes: '{typed}'.", " Слово берут в кавычки: '{typed}'.")
UNKNOWN_FUNCTION = Text("There is no function “{typed}”.{hint}", "Функции «{typed}» нет.{hint}")
ONE_SLASH = Text("Divide with //, which rounds down.", "Делите знаком //: он округляет вниз.")
NOT_A_NUMBER = Text("{what} is a word, and a number is wanted here.", "{what} — слово, а здесь нужно число.")
NOT_A_WORD = Text("{what} cannot be compared with {other}.", "Нельзя сравнить {what} и {other}.")
ONLY_AT = Text(
    "“{typed}” is known only at these moments: {moments}.",
    "Значение «{typed}» есть только в такие моменты: {moments}.",
)
ONLY_AFTER_THE_ROLL = Text("“{typed}” is known only after the rule's roll.", "«{typed}» известно только после броска.")

# Those of every game, by their `Expression.outline`.
_IDIOMS = {
    "has('{word}')": Text("has the effect {word}", "есть эффект {word}"),
    "not has('{word}')": Text("lacks the effect {word}", "нет эффекта {word}"),
    "'{word}' in types": Text("the damage is {word}", "вид урона — {word}"),
    "'{word}' not in types": Text("none of the damage is {word}", "нет урона вида {word}"),
    "type == '{word}'": Text("the main damage is {word}", "основной урон — {word}"),
    "melee": Text("it is a melee attack", "это атака в ближнем бою"),
}
_FUNCTIONS = {name: name for name in ("min", "max", "has", "level_of")}
_FUNCTIONS |= {"мин": "min", "макс": "max", "есть": "has", "степень": "level_of"}
_SIGNS = {
    **{"и": "and", "или": "or", "не": "not", "в": "in", "and": "and", "or": "or", "not": "not", "in": "in"},
    **{"=": "==", "≠": "!=", "<>": "!=", "≥": ">=", "≤": "<=", "−": "-", "–": "-", "×": "*", "[": "(", "]": ")"},
    **{"true": "1", "да": "1", "false": "0", "нет": "0", "null": "0"},
    **{sign: sign for sign in ("==", "!=", ">=", "<=", ">", "<", "+", "-", "*", "//", "(", ")", ",")},
}
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|«[^»]*»|[“„][^”“]*[”“]|‘[^’]*’|\w+(?:\.\w+)?|[=!<>]=|<>|//|\S""")
_OPERATORS: dict[type, tree.Operator] = {
    **dict(zip((ast.Add, ast.Sub, ast.Mult, ast.FloorDiv), tree.ARITHMETIC, strict=True)),
    **dict(zip((ast.GtE, ast.Gt, ast.LtE, ast.Lt, ast.Eq, ast.NotEq), tree.COMPARISONS, strict=True)),
    **{ast.And: tree.AND, ast.Or: tree.OR, ast.Not: tree.NOT, ast.USub: tree.NEGATIVE},
    **{ast.In: tree.AMONG, ast.NotIn: tree.NOT_AMONG},
}


def read_expression(rules: HouseRules, written: str | int, given: Collection[str] = ()) -> Expression:
    """Refuses whatever could not be worked out. `given` are the names that can be read besides the sheet's."""
    written = str(written) if isinstance(written, str) or abs(written) < 10**9 else "…"
    if len(written) > LONGEST:
        raise Refusal(TOO_LONG, most=LONGEST)
    reader = _Reader(rules, printable(written), given)
    return reader.number(reader.parsed(), 0)


def idioms_of(rules: HouseRules) -> Mapping[str, Text]:
    return {**language_of(rules).idioms, **_IDIOMS}


def effect_key(rules: HouseRules, typed: str) -> str:
    if typed in rules.effects:
        return typed
    known = effect_names(rules)
    if key := known.find(typed):
        return key
    raise Refusal(NO_SUCH_EFFECT, typed=excerpt(typed), hint=suggestion(typed, known.spellings()))


class _Reader:
    def __init__(self, rules: HouseRules, written: str, given: Collection[str]) -> None:
        self.rules, self.written, self.given = rules, written, given
        self.tokens: list[str] = _TOKEN.findall(written)
        self.idioms = idioms_of(rules)

    def unreadable(self) -> Refusal:
        return Refusal(UNREADABLE, typed=excerpt(self.written, 60))

    def parsed(self) -> ast.expr:
        if "/" in self.tokens:
            raise Refusal(ONE_SLASH)
        signs = [_SIGNS.get(fold(token)) or f"_{place}" for place, token in enumerate(self.tokens)]
        if signs.count("(") > 4 * DEEPEST:
            raise Refusal(TOO_DEEP, most=DEEPEST)
        try:
            return ast.parse(" ".join(signs), mode="eval").body
        except SyntaxError:
            raise self.unreadable() from None

    def token(self, node: ast.expr) -> str:
        return self.tokens[int(node.id[1:])] if isinstance(node, ast.Name) else ""

    def quoted(self, node: ast.expr) -> str | None:
        token = self.token(node)
        return token[1:-1] if len(token) > 1 and token[0] in "'\"«“„‘" else None

    def number(self, node: ast.expr, depth: int) -> Expression:
        part = self.part(node, depth)
        if part.sort == "word":
            raise Refusal(NOT_A_NUMBER, what=part.words)
        return Operation(tree.COUNT, (part,)) if part.sort == "list" else part

    def part(self, node: ast.expr, depth: int) -> Expression:
        if depth >= DEEPEST:
            raise Refusal(TOO_DEEP, most=DEEPEST)
        return self.with_idiom(self.plain_part(node, depth + 1))

    def with_idiom(self, part: Expression) -> Expression:
        idiom = self.idioms.get(part.spelt("file")) or self.idioms.get(part.outline)
        return replace(part, idiom=idiom.format(word=[each.words for each in part.quoted])) if idiom else part

    def plain_part(self, node: ast.expr, depth: int) -> Expression:
        match node:
            case ast.Constant(value=int(truth)):
                return Constant(truth)
            case ast.Name():
                return self.word(node, None) if self.quoted(node) is not None else self.name(self.token(node))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.number(node.operand, depth)
            case ast.UnaryOp() if type(node.op) in _OPERATORS:
                return self.of_numbers(_OPERATORS[type(node.op)], [node.operand], depth)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return self.of_numbers(_OPERATORS[type(node.op)], [node.left, node.right], depth)
            case ast.BoolOp():
                return self.of_numbers(_OPERATORS[type(node.op)], node.values, depth)
            case ast.Compare():
                pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                each = [self.with_idiom(self.comparison(a, type(op), b, depth)) for a, op, b in pairs]
                return each[0] if len(each) == 1 else Operation(tree.AND, tuple(each))
            case ast.Call(func=ast.Name(), args=[_, *_], keywords=[]):
                return self.call(self.token(node.func), node.args, depth)
        raise self.unreadable()

    def of_numbers(self, operator: tree.Operator, nodes: list[ast.expr], depth: int) -> Operation:
        return Operation(operator, tuple(self.number(node, depth) for node in nodes))

    def name(self, typed: str) -> Expression:
        if re.fullmatch("[0-9]{1,9}", typed):
            return Constant(int(typed))
        if not typed[0].isalpha():
            raise self.unreadable()
        names = names_of(self.rules)
        if not (name := names.find(typed)):
            is_word = any(each.vocabulary.find(typed) for each in names.by_key.values() if each.vocabulary)
            hint = IN_QUOTES.format(typed=typed) if is_word else suggestion(typed, names.spellings())
            raise Refusal(UNKNOWN_KEY, typed=excerpt(typed), hint=hint)
        if name is MARGIN and name.term.key not in self.given:
            raise Refusal(ONLY_AFTER_THE_ROLL, typed=name.term)
        if name in names.of_moment and name.term.key not in self.given:
            lacks = language_of(self.rules).lacks
            moments = (each for each in OCCASIONS.values() if name.term.key in each.tells and each.key not in lacks)
            raise Refusal(ONLY_AT, typed=name.term, moments=[tree.QUOTED.format(word=each) for each in moments])
        return name

    def word(self, node: ast.expr, known: Vocabulary | None) -> Word:
        typed = self.quoted(node) or ""
        if known is None:
            return Word(Term(typed, typed, typed), fold(typed), sort="word")
        key = OneOf(Text("", ""), known).read(typed, None)
        return Word(known[key], fold(key), sort="word")

    def beside(self, node: ast.expr, other: Expression, depth: int) -> Expression:
        """A word that is compared with `other`, and so is one of the words that `other` can hold."""
        known = other.vocabulary if isinstance(other, Name) else None
        part = self.part(node, depth) if self.quoted(node) is None else self.word(node, known)
        if part.sort != "word" or other.sort == "number":
            raise Refusal(NOT_A_WORD, what=other.words, other=part.words)
        return part

    def comparison(self, left: ast.expr, op: type, right: ast.expr, depth: int) -> Expression:
        if op in (ast.In, ast.NotIn):
            return Operation(_OPERATORS[op], self.among(left, right, depth))
        if op in (ast.Eq, ast.NotEq) and self.quoted(left) is not None:
            left, right = right, left
        if op in (ast.Eq, ast.NotEq) and isinstance(left, ast.Name) and (a := self.part(left, depth)).sort == "word":
            return Operation(_OPERATORS[op], (a, self.beside(right, a, depth)))
        return self.of_numbers(_OPERATORS[op], [left, right], depth)

    def among(self, left: ast.expr, right: ast.expr, depth: int) -> tuple[Expression, Expression]:
        if isinstance(right, ast.Tuple) or self.quoted(right) is not None:
            word = self.part(left, depth)
            if word.sort != "word":
                raise self.unreadable()
            listed = right.elts if isinstance(right, ast.Tuple) else [right]
            return word, Operation(tree.LISTED, tuple(self.beside(each, word, depth) for each in listed))
        things = self.part(right, depth)
        if things.sort != "list":
            raise self.unreadable()
        return self.beside(left, things, depth), things

    def call(self, typed: str, args: list[ast.expr], depth: int) -> Expression:
        if not (function := _FUNCTIONS.get(fold(typed))):
            raise Refusal(UNKNOWN_FUNCTION, typed=excerpt(typed), hint=suggestion(typed, list(_FUNCTIONS)))
        if function in ("min", "max"):
            return self.of_numbers(tree.MIN if function == "min" else tree.MAX, args, depth)
        if len(args) > 1 or (named := self.quoted(args[0])) is None:
            raise self.unreadable()
        key = effect_key(self.rules, named)
        name = name_of(self.rules.effects, key)
        return OfEffect(function, Word(Term(name.en, name.ru, key), key), _has if function == "has" else _level)


def _has(scope: Scope, key: str) -> bool:
    return key in language_of(scope.rules).held(scope.rules, scope.target, scope.moment)


def _level(scope: Scope, key: str) -> int:
    """One that has no levels counts as 1."""
    return next((held.level or 1 for held in scope.target.effects if held.key == key), 0)
