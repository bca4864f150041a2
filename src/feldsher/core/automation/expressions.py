"""R3. Expressions, checked and turned into functions and into words.

Python's `ast` parses them, and nothing is ever run as Python: the parser is given only operators, brackets and
placeholders for the words, and each node of its tree that is known here becomes a closure.
"""

import ast
import operator
import re
from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.definitions import effect_names
from feldsher.core.automation.keys import Scope, keys_of
from feldsher.core.automation.language import Sort, language_of
from feldsher.core.effects.definitions import NO_SUCH_EFFECT, name_of
from feldsher.core.field_types import UNKNOWN_WORD, suggestion
from feldsher.text import Refusal, Text, Vocabulary, as_text, fold, joined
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
OUT_OF_PLACE = {
    "damage": Text("“{typed}” is known only when = “damage”.", "«{typed}» известно только при when = «damage»."),
    "roll": Text("“{typed}” is known only after the rule's roll.", "«{typed}» известно только после броска."),
}

_HAS, _LACKS = Text("has “{effect}”", "есть «{effect}»"), Text("does not have “{effect}”", "нет эффекта «{effect}»")
_NOT, _QUOTED = Text("not {what}", "не {what}"), Text("“{word}”", "«{word}»")
_ANY = Text("has {what}", "есть {what}")
_JOINS: dict[type, Text] = {ast.And: Text(" and ", " и "), ast.Or: Text(" or ", " или ")}
_AMONG: dict[type, Text] = {
    ast.In: Text(" is among ", " входит в "),
    ast.NotIn: Text(" is not among ", " не входит в "),
}
_EXTREMES = {
    "min": Text("the least of ({of})", "меньшее из ({of})"),
    "max": Text("the most of ({of})", "большее из ({of})"),
}
_LEVEL = Text("the level of “{effect}”", "степень эффекта «{effect}»")
_FUNCTIONS = {name: name for name in ("min", "max", "has", "level_of")}
_FUNCTIONS |= {"мин": "min", "макс": "max", "есть": "has", "степень": "level_of"}
_SIGNS = {
    **{"и": "and", "или": "or", "не": "not", "в": "in", "and": "and", "or": "or", "not": "not", "in": "in"},
    **{"=": "==", "≠": "!=", "<>": "!=", "≥": ">=", "≤": "<=", "−": "-", "–": "-", "×": "*", "[": "(", "]": ")"},
    **{"true": "1", "да": "1", "false": "0", "нет": "0", "null": "0"},
    **{sign: sign for sign in ("==", "!=", ">=", "<=", ">", "<", "+", "-", "*", "//", "(", ")", ",")},
}
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|«[^»]*»|[“„][^”“]*[”“]|‘[^’]*’|\w+(?:\.\w+)?|[=!<>]=|<>|//|\S""")
# Each with its sign in words and how tightly it binds.
_SUMS: dict[type, tuple[Callable[[int, int], int], str, int]] = {
    ast.Add: (operator.add, " + ", 5),
    ast.Sub: (operator.sub, " − ", 5),
    ast.Mult: (operator.mul, " × ", 6),
    ast.FloorDiv: (operator.floordiv, " ÷ ", 6),
}
_COMPARISONS: dict[type, tuple[Callable[[Any, Any], bool], str]] = {
    ast.Eq: (operator.eq, " = "),
    ast.NotEq: (operator.ne, " ≠ "),
    ast.Lt: (operator.lt, " < "),
    ast.LtE: (operator.le, " ≤ "),
    ast.Gt: (operator.gt, " > "),
    ast.GtE: (operator.ge, " ≥ "),
}


class Expression(Struct, frozen=True):
    # Raises `ZeroDivisionError`, and nothing else.
    value: Callable[[Scope], int]
    words: Text
    # The top-level keys that it names, and the effects that it asks after.
    reads: frozenset[str]
    effects: frozenset[str]
    # True if it reads the list `effects` itself.
    lists_effects: bool = False
    # If it is made of `and` or of `or`: what those join, and which it is.
    parts: "tuple[Expression, ...]" = ()
    needs_all: bool = True


class _Part(Struct, frozen=True):
    value: Callable[[Scope], Any]
    words: Text
    sort: Sort = "number"
    binds: int = 9
    vocabulary: Vocabulary | None = None
    # Its words under `not`, if it has better ones than "not …".
    denied: Text | None = None


def read_expression(rules: Any, written: str | int, given: Collection[str] = ()) -> Expression:
    """Refuses whatever could not be worked out. `given` holds `damage` and `roll` where their keys can be read."""
    written = str(written) if isinstance(written, str) or abs(written) < 10**9 else "…"
    if len(written) > LONGEST:
        raise Refusal(TOO_LONG, most=LONGEST)

    def read(node: ast.expr | None) -> Expression:
        reader = _Reader(rules, printable(written), given)
        whole = reader.number(node := node or reader.tree(), 0)
        reads = frozenset(reader.reads | {"effects"} if reader.effects else reader.reads)
        found = Expression(whole.value, whole.words, reads, frozenset(reader.effects), "effects" in reader.reads)
        if not isinstance(node, ast.BoolOp):
            return found
        return replace(found, parts=tuple(map(read, node.values)), needs_all=isinstance(node.op, ast.And))

    return read(None)


class _Reader:
    def __init__(self, rules: Any, written: str, given: Collection[str]) -> None:
        self.rules, self.written, self.given = rules, written, given
        self.tokens: list[str] = _TOKEN.findall(written)
        self.reads: set[str] = set()
        self.effects: set[str] = set()

    def unreadable(self) -> Refusal:
        return Refusal(UNREADABLE, typed=excerpt(self.written, 60))

    def tree(self) -> ast.expr:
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

    def number(self, node: ast.expr, depth: int) -> _Part:
        """A list counts as its length."""
        part = self.part(node, depth)
        if part.sort == "word":
            raise Refusal(NOT_A_NUMBER, what=part.words)
        return _Part(lambda scope: len(part.value(scope)), part.words) if part.sort == "list" else part

    def part(self, node: ast.expr, depth: int) -> _Part:
        if (depth := depth + 1) > DEEPEST:
            raise Refusal(TOO_DEEP, most=DEEPEST)
        match node:
            case ast.Constant(value=int(truth)):
                return _Part(lambda scope: truth, Text("yes", "да") if truth else Text("no", "нет"))
            case ast.Name():
                return self.word(node, None) if self.quoted(node) is not None else self.name(self.token(node))
            case ast.UnaryOp(op=ast.Not()):
                inner = self.number(node.operand, depth)
                words = inner.denied or _NOT.format(what=_within(inner, 9))
                return _Part(lambda scope: not inner.value(scope), words, binds=3)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                inner, sign = self.number(node.operand, depth), -1 if isinstance(node.op, ast.USub) else 1
                return _Part(lambda scope: sign * inner.value(scope), joined(["−" * (sign < 0), _within(inner, 9)], ""))
            case ast.BinOp() if type(node.op) in _SUMS:
                work, shown, binds = _SUMS[type(node.op)]
                a, b = self.number(node.left, depth), self.number(node.right, depth)
                words = joined([_within(a, binds), _within(b, binds + 1)], shown)
                return _Part(lambda scope: work(a.value(scope), b.value(scope)), words, binds=binds)
            case ast.BoolOp():
                return _all_or_any(type(node.op), [self.number(each, depth) for each in node.values])
            case ast.Compare():
                pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                return _all_or_any(ast.And, [self.comparison(a, type(op), b, depth) for a, op, b in pairs])
            case ast.Call(func=ast.Name(), args=[_, *_], keywords=[]):
                return self.call(self.token(node.func), node.args, depth)
        raise self.unreadable()

    def name(self, typed: str) -> _Part:
        if re.fullmatch("[0-9]{1,9}", typed):
            number = int(typed)
            return _Part(lambda scope: number, as_text(str(number)))
        if not typed[0].isalpha():
            raise self.unreadable()
        keys = keys_of(self.rules)
        if not (key := keys.find(typed)):
            is_word = any(known.find(typed) for known in language_of(self.rules).words.values())
            hint = IN_QUOTES.format(typed=typed) if is_word else suggestion(typed, keys.spellings())
            raise Refusal(UNKNOWN_KEY, typed=excerpt(typed), hint=hint)
        if key.needs and key.needs not in self.given:
            raise Refusal(OUT_OF_PLACE[key.needs], typed=typed)
        self.reads.add(key.term.key.partition(".")[0])
        return _Part(key.value, as_text(key.term), key.sort, vocabulary=key.words)

    def word(self, node: ast.expr, known: Vocabulary | None) -> _Part:
        typed = self.quoted(node) or ""
        key = known.find(typed) if known else typed
        if known and not key:
            hint = suggestion(typed, [word for term in known for word in term.spellings()])
            raise Refusal(UNKNOWN_WORD, typed=excerpt(typed), known=[Text(t.key, t.ru) for t in known], hint=hint)
        folded = fold(key or "")
        return _Part(lambda scope: folded, _QUOTED.format(word=known[key] if known and key else typed), "word")

    def beside(self, node: ast.expr, other: _Part, depth: int) -> _Part:
        """A word that is compared with `other`, and so is one of the words that `other` can hold."""
        part = self.part(node, depth) if self.quoted(node) is None else self.word(node, other.vocabulary)
        if part.sort != "word" or other.sort == "number":
            raise Refusal(NOT_A_WORD, what=other.words, other=part.words)
        return part

    def comparison(self, left: ast.expr, op: type, right: ast.expr, depth: int) -> _Part:
        if op in _AMONG:
            return self.among(left, op, right, depth)
        compare, shown = _COMPARISONS[op]
        if op in (ast.Eq, ast.NotEq) and self.quoted(left) is not None:
            left, right = right, left
        if op in (ast.Eq, ast.NotEq) and isinstance(left, ast.Name) and (a := self.part(left, depth)).sort == "word":
            b = self.beside(right, a, depth)
        else:
            a, b = self.number(left, depth), self.number(right, depth)
        words = joined([_within(a, 5), _within(b, 5)], shown)
        if op is ast.Gt and b.words.en == "0" and a.words.en in ("wounds", "injuries", "risks", "tokens"):
            words = _ANY.format(what=a.words)
        return _Part(lambda scope: compare(a.value(scope), b.value(scope)), words, binds=4)

    def among(self, left: ast.expr, op: type, right: ast.expr, depth: int) -> _Part:
        wanted = op is ast.In
        if isinstance(right, ast.Tuple) or self.quoted(right) is not None:
            a = self.part(left, depth)
            if a.sort != "word":
                raise self.unreadable()
            listed = [self.beside(each, a, depth) for each in getattr(right, "elts", [right])]
            words = joined([a.words, _AMONG[op], "(", joined(each.words for each in listed), ")"], "")
            return _Part(lambda s: any(a.value(s) == each.value(s) for each in listed) == wanted, words, binds=4)
        things = self.part(right, depth)
        if things.sort != "list":
            raise self.unreadable()
        a = self.beside(left, things, depth)
        words = joined([a.words, _AMONG[op], things.words], "")
        return _Part(lambda s: any(a.value(s) in names for names in things.value(s)) == wanted, words, binds=4)

    def call(self, typed: str, args: list[ast.expr], depth: int) -> _Part:
        if not (function := _FUNCTIONS.get(fold(typed))):
            raise Refusal(UNKNOWN_FUNCTION, typed=excerpt(typed), hint=suggestion(typed, list(_FUNCTIONS)))
        if function in _EXTREMES:
            parts, pick = [self.number(each, depth) for each in args], min if function == "min" else max
            words = _EXTREMES[function].format(of=[each.words for each in parts])
            return _Part(lambda scope: pick(each.value(scope) for each in parts), words)
        if len(args) > 1 or (named := self.quoted(args[0])) is None:
            raise self.unreadable()
        key, held = effect_key(self.rules, named), language_of(self.rules).held
        self.effects.add(key)
        if function == "level_of":
            return _Part(lambda scope: _level(scope, key), _LEVEL.format(effect=name_of(self.rules.effects, key)))
        has, lacks = (words.format(effect=name_of(self.rules.effects, key)) for words in (_HAS, _LACKS))
        return _Part(lambda scope: key in held(scope.rules, scope.character), has, binds=4, denied=lacks)


def effect_key(rules: Any, typed: str) -> str:
    if typed in rules.effects:
        return typed
    known = effect_names(rules)
    if key := known.find(typed):
        return key
    hint = suggestion(typed, [word for term in known for word in term.spellings()])
    raise Refusal(NO_SUCH_EFFECT, typed=excerpt(typed), hint=hint)


def _level(scope: Scope, key: str) -> int:
    """One that has no levels counts as 1."""
    return next((held.level or 1 for held in scope.character.effects if held.key == key), 0)


def _all_or_any(op: type, parts: list[_Part]) -> _Part:
    if len(parts) == 1:
        return parts[0]
    values, stops = [part.value for part in parts], op is ast.Or

    def value(scope: Scope) -> bool:
        for each in values:
            if bool(each(scope)) is stops:
                return stops
        return not stops

    words = [each for part in parts for each in (_JOINS[op], _within(part, 3))]
    return _Part(value, joined(words[1:], ""), binds=2)


def _within(part: _Part, binds: int) -> Text:
    return part.words if part.binds >= binds else joined(["(", part.words, ")"], "")
