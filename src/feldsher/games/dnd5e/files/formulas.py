"""The arithmetic that a sheet may have in place of a bonus: `+1`, `@abilities.cha.mod`, `max(1, [CHA])`."""

import ast
import math
import operator
import re
import string
from collections.abc import Callable, Mapping

from feldsher.dice.notation import is_formula, read_formula
from feldsher.text import Text
from feldsher.text.spelling import excerpt

LONGEST = 200
LARGEST = 10**6

NOT_APPLIED = Text("not applied: {source} ({what})", "не учтено: {source} ({what})")
APPLIED = Text("counted in: {sources}", "учтено: {sources}")

_VARIABLE = re.compile(r"@[a-z][\w.]*(?:-[a-z][\w.]*)*|\[[a-z_]+\]")
_DICE = re.compile(r"(?:^|[-+])[0-9]{0,3}d[0-9]{1,3}(?:min[0-9]{1,3})?(?=$|[-+])")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "max": max, "min": min}


def value_of(formula: str, variables: Mapping[str, int]) -> float | None:
    """None for dice, or for anything else that has no one value here."""
    if len(formula) > LONGEST:
        return None
    written = _VARIABLE.sub(lambda name: f"({variables.get(name[0], '?')})", formula.lower().replace("−", "-"))
    # Only digits and known words, so that Python's parser has nothing to warn of.
    if not re.fullmatch(rf"(?:[-+*/(), ]|[0-9.]++(?![a-z])|{'|'.join(_FUNCTIONS)})*+", written):
        return None
    try:
        value = _evaluated(ast.parse(written.strip() or "0", mode="eval").body)
    except (SyntaxError, ArithmeticError, LookupError, TypeError, ValueError, MemoryError):
        return None
    return value if abs(value) < LARGEST else None


def amount_of(formula: str, variables: Mapping[str, int]) -> str | None:
    """Dice and a number, as in `1d8+3`, or None if it is not so simple. Foundry's `[fire]` labels are dropped."""
    written = _VARIABLE.sub(lambda name: name[0] if name[0] in variables or name[0][0] == "@" else "", formula.lower())
    written = re.sub(r"(?<![^\W\d])[кд](?=[0-9])", "d", written).replace(" ", "")
    written = _with_counts(written[:LONGEST], variables)
    dice = "".join(each if each[0] in "+-" else f"+{each}" for each in _DICE.findall(written))
    flat = value_of(_DICE.sub("", written), variables)
    if flat is None or len(formula) > LONGEST:
        return None
    added = math.floor(flat)
    amount = (f"{dice}{added:+}" if added else dice).removeprefix("+") if dice else str(max(added, 0))
    return read_formula(amount).say("en") if is_formula(amount) else None


def _with_counts(written: str, variables: Mapping[str, int]) -> str:
    """Works out a number of dice that is in brackets, as in `(floor(@details.level / 6))d6`. No dice are 0."""
    while found := re.search(r"\)d([0-9]+)", written):
        depth, start = 1, found.start()
        while depth and start:
            start -= 1
            depth += {")": 1, "(": -1}.get(written[start], 0)
        start = len(written[:start].rstrip(string.ascii_lowercase))  # a function's name
        count = value_of(written[start : found.start() + 1], variables)
        if count is None or count < 0:
            break
        written = written[:start] + (f"{int(count)}d{found[1]}" if count >= 1 else "0") + written[found.end() :]
    return written


def not_applied(source: str, what: str) -> Text:
    return NOT_APPLIED.format(source=excerpt(source) or "?", what=excerpt(what, 70))


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_evaluated(node.operand))
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_evaluated(node.left), _evaluated(node.right))
        case ast.Call(func=ast.Name(id=name)):
            return _FUNCTIONS[name](*map(_evaluated, node.args))
    raise ValueError
