"""Reading dice as people write them: 2d6+3, 2к6+3, к20, d%, 2d20kh1, 4d6k3, 2d6ro<3, 2d6min3, (1d4+1)*2, 8d6/2.

formula = [sign] product {sign product}
product = factor {("*" | "/") factor}
factor  = (number | handful | "(" formula ")") {"[" label "]"}
handful = [count] "d" (sides | "%") [reroll] [("min" | "mi") face] [("k" | "kh" | "kl" | "dh" | "dl") [count]]
reroll  = "ro" ["<" | ">" | "<=" | ">="] face
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from feldsher.dice.formulas import Formula, Handful, Product, Quotient, Selection
from feldsher.text import Lang, Refusal, Text, fold
from feldsher.text.spelling import excerpt, printable

MOST_DICE = 200
MOST_SIDES = 1000
MOST_FLAT = 100_000
MOST_TOTAL = 1_000_000
DEEPEST = 8
LONGEST = 200

# In Russian letters each may be spelt out, or named: лучшие, худшие, без лучших, без худших.
_SELECTIONS: dict[str, Selection] = {
    **dict.fromkeys(("kh", "кh", "кх", "луч"), "kh"),
    **dict.fromkeys(("kl", "кl", "кл", "худ"), "kl"),
    **dict.fromkeys(("dh", "дх", "безлуч"), "dh"),
    **dict.fromkeys(("dl", "дл", "безхуд"), "dl"),
    # As in Foundry and Roll20.
    **dict.fromkeys(("k", "к"), "kh"),
}
_REROLL = "(?:ro|ро|пер)([<>]?)((?<=[<>])=)?([0-9]+)"
_MINIMUM = "(?:min|mi|мин|ми)([0-9]+)"
# A handful in folded text. Raising and keeping come to the same in either order.
HANDFUL = (
    f"([0-9]*)[dкд]([0-9]+|%)(?:{_REROLL})?(?:{_MINIMUM})?(?:({'|'.join(_SELECTIONS)})([0-9]*))?(?(6)|(?:{_MINIMUM})?)"
)
SIGNS = "-+*/−–×÷"
_OPERATORS = str.maketrans("−–×÷", "--*/")
_LABEL = re.compile(r"\[([^\[\]\"]+)\]")

NOT_DICE = Text(
    "“{typed}” is neither a number nor dice. Write it like 7, 2d6+3, d20, 4d6k3, 8d6/2 or (1d4+1)*2.",
    "«{typed}» — не число и не кости. Пишите так: 7, 2к6+3, к20, 4к6луч3, 8к6/2 или (1к4+1)*2.",
)
TOO_LONG = Text(
    "“{typed}” is too long for a number or dice: at most {most} characters, and brackets {deepest} deep.",
    "«{typed}» — слишком длинно для числа или костей: знаков — до {most}, вложенных скобок — до {deepest}.",
)
TOO_MUCH = Text(
    "“{typed}” is past the limits: 1 to {dice} dice of 2 to {sides} sides, numbers up to {flat} and totals up to "
    "{total}.",
    "«{typed}» выходит за пределы: костей — от 1 до {dice}, граней — от 2 до {sides}, числа — до {flat}, итог — до "
    "{total}.",
)
NONE_KEPT = Text(
    "“{dice}” must keep at least one die, and no more than it rolls.",
    "В «{dice}» должна остаться хотя бы одна кость, но не больше, чем брошено.",
)
TIMES_NOTHING = Text("“{typed}” multiplies dice by 0.", "В «{typed}» кости умножаются на ноль.")
BAD_DIVISOR = Text(
    "“{typed}” divides by something that can be 0 or less.", "В «{typed}» делитель может оказаться нулём или меньше."
)
BAD_MINIMUM = Text(
    "In “{typed}” the least that a die counts for must be one of its faces.",
    "В «{typed}» минимум должен быть одной из граней кости.",
)
NOT_A_LABEL = Text(
    "“[{label}]” would only be a label. Write numbers and dice without square brackets.",
    "«[{label}]» оказалось бы просто подписью. Числа и кости пишите без квадратных скобок.",
)
NONE_REROLLED = Text("“{dice}” has no such face to roll again.", "В «{dice}» нечего перебрасывать: таких граней нет.")


@lru_cache(maxsize=256)
def read_formula(typed: str) -> Formula:
    """The tree for this text, with its numbers added up and needless brackets gone. Raises `Refusal` for anything else.

    Letter case does not count, and nor do labels, or spaces beside a sign or inside a bracket.
    """
    tidy = _tidy(typed)
    if len(tidy) > LONGEST:
        raise _too_long(typed)
    written = fold(_LABEL.sub("[]", tidy))
    parser = _Parser(written, typed)
    formula = parser.formula(0)
    if parser.at < len(written):
        raise Refusal(NOT_DICE, typed=excerpt(typed))
    for label in labels_in(typed):
        if not _has_words(label):
            raise Refusal(NOT_A_LABEL, label=excerpt(label))
    _check(formula, typed)
    return formula


@lru_cache(maxsize=256)
def as_rolled(written: str, critical: bool) -> Formula:
    return read_formula(written).doubled() if critical else read_formula(written)


def is_formula(typed: str) -> bool:
    try:
        read_formula(typed)
    except Refusal:
        return False
    return True


def labels_in(typed: str) -> list[str]:
    return [label.strip() for label in _LABEL.findall(typed)]


def without_labels(typed: str) -> str:
    return _LABEL.sub(lambda found: "" if _has_words(found[1]) else found[0], typed)


def _has_words(label: str) -> bool:
    return not re.fullmatch(r"[\W0-9]*", re.sub(HANDFUL, "", fold(label)))


def spelt(typed: str, lang: Lang) -> str:
    """As `Formula.say`, but a formula with labels keeps them, and so its order too."""
    formula = read_formula(typed)
    if not (formula.dice and labels_in(typed)):
        return formula.say(lang)
    pieces = _LABEL.split(_tidy(typed))
    pieces[::2] = (re.sub(HANDFUL, lambda found: _handful(found).say(lang), fold(each)) for each in pieces[::2])
    # A form parts an amount from its type at the first plain space.
    pieces[1::2] = (f"[{label}]".replace(" ", "\N{NO-BREAK SPACE}") for label in pieces[1::2])
    if len(written := "".join(pieces)) > LONGEST:
        raise _too_long(typed)
    return written


def terms_of(typed: str) -> list[str]:
    """The products of a formula as they are written, each with its sign and its labels."""
    terms, depth = [""], 0
    for piece in re.findall(r"\[.*?\]|.", _tidy(typed)):
        depth += (piece == "(") - (piece == ")")
        if piece in ("+", "-") and not depth and terms[-1]:
            terms.append("")
        terms[-1] += piece
    return terms


def words_in_formula(words: Sequence[str]) -> int:
    """How many of these words hang together by signs and brackets, whether or not they make good dice."""
    count = 1
    while count < len(words):
        before, word = " ".join(words[:count]), words[count]
        in_a_label = before.rfind("[") > before.rfind("]") and any("]" in each for each in words[count:])
        if not (in_a_label or before.endswith((*SIGNS, "(")) or word.startswith((*SIGNS, ")", "["))):
            break
        count += 1
    return count


def _tidy(typed: str) -> str:
    """With plain signs, and no spaces beside them or around a label."""
    pieces = _LABEL.split(printable(typed))
    signs = (each.strip().translate(_OPERATORS).replace("//", "/") for each in pieces[::2])
    pieces[::2] = (re.sub(r" ?([-+*/]) ?|(\() | (\))", r"\1\2\3", each) for each in signs)
    pieces[1::2] = (f"[{label.strip() or ' '}]" for label in pieces[1::2])
    return "".join(pieces)


def read_handful(count: int, sides: int, modifiers: str = "") -> Handful:
    """From the three parts that a roll is stored with. Raises `Refusal` if `modifiers` are not a handful's."""
    found = re.fullmatch(HANDFUL, f"{count}d{sides}{modifiers}") if modifiers else None
    if modifiers and not (found and found[2] == str(sides)):
        raise Refusal(NOT_DICE, typed=excerpt(modifiers))
    return _handful(found) if found else Handful(count, sides)


class _Parser:
    def __init__(self, written: str, typed: str) -> None:
        self.written, self.typed, self.at = written, typed, 0

    def formula(self, depth: int) -> Formula:
        if depth > DEEPEST:
            raise _too_long(self.typed)
        dice: list[Product] = []
        flat, sign = 0, self._take("[-+]?")
        while sign:
            term = _sum_of(self._product(-1 if sign[0] == "-" else 1, depth))
            dice += term.dice
            flat += term.flat
            sign = self._take("[-+]")
        return Formula(tuple(dice), flat)

    def _product(self, sign: int, depth: int) -> Product:
        product = self._factor(depth)
        while operator := self._take("[*/]"):
            other = self._factor(depth)
            if operator[0] == "*":
                product = Product(product.factors + other.factors, product.times * other.times)
            else:
                product = self._divided(_sum_of(product), _sum_of(other))
        return Product(product.factors, product.times * sign)

    def _factor(self, depth: int) -> Product:
        if found := self._take(HANDFUL):
            factor = Product((_handful(found),))
        elif found := self._take("[0-9]+"):
            factor = Product((), int(found[0]))
        elif self._take(r"\(") and (inner := self.formula(depth + 1)) and self._take(r"\)"):
            if not inner.dice:
                factor = Product((), inner.flat)
            else:
                factor = inner.dice[0] if len(inner.dice) == 1 and not inner.flat else Product((inner,))
        else:
            raise Refusal(NOT_DICE, typed=excerpt(self.typed))
        self._take(r"(?:\[\])*")
        return factor

    def _divided(self, top: Formula, by: Formula) -> Product:
        if by.least < 1:
            raise Refusal(BAD_DIVISOR, typed=excerpt(self.typed))
        if top.dice or by.dice:
            return Product((Quotient(top.dice, top.flat, by),))
        return Product((), top.flat // by.flat)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.written, self.at):
            self.at = found.end()
        return found


def _sum_of(product: Product) -> Formula:
    match product:
        case Product(factors=()):
            return Formula((), product.times)
        case Product(factors=(Formula() as inner,), times=1 | -1) if not isinstance(inner, Quotient):
            dice = (Product(each.factors, each.times * product.times) for each in inner.dice)
            return Formula(tuple(dice), inner.flat * product.times)
    return Formula((product,), 0)


def _handful(found: re.Match[str]) -> Handful:
    count, sides, compared, or_equal, face, minimum, selection, selected, late_minimum = found.groups()
    # `ro<=2` is `ro<3`.
    reroll = (compared, int(face) + (0 if not or_equal else 1 if compared == "<" else -1)) if face else None
    return Handful(
        int(count or 1),
        100 if sides == "%" else int(sides),
        reroll,
        (_SELECTIONS[selection], int(selected or 1)) if selection else None,
        int(minimum or late_minimum or 1),
    )


def _check(formula: Formula, typed: str) -> None:
    handfuls = [part for part in formula.parts() if isinstance(part, Handful)]
    sums = [part for part in formula.parts() if isinstance(part, Formula)]
    numbers = [number for each in sums for number in (each.flat, *(product.times for product in each.dice))]
    if (
        any(not each.count or not 2 <= each.sides <= MOST_SIDES for each in handfuls)
        or sum(each.count for each in handfuls) > MOST_DICE
        or max(map(abs, numbers)) > MOST_FLAT
        or any(abs(end) > MOST_TOTAL for each in sums for end in each.bounds)
    ):
        raise Refusal(
            TOO_MUCH, typed=excerpt(typed), dice=MOST_DICE, sides=MOST_SIDES, flat=MOST_FLAT, total=MOST_TOTAL
        )
    if any(not product.times for each in sums for product in each.dice):
        raise Refusal(TIMES_NOTHING, typed=excerpt(typed))
    for each in handfuls:
        if not 1 <= each.kept <= each.count:
            raise Refusal(NONE_KEPT, dice=each)
        if not 1 <= each.minimum <= each.sides:
            raise Refusal(BAD_MINIMUM, typed=excerpt(typed))
        if each.reroll and (each.reroll[1] < 0 or not any(map(each.rerolls, range(1, each.sides + 1)))):
            raise Refusal(NONE_REROLLED, dice=each)
    # What is stored must be readable too, and `d%` is longer there.
    if len(formula.say("en")) > LONGEST:
        raise _too_long(typed)


def _too_long(typed: str) -> Refusal:
    return Refusal(TOO_LONG, typed=excerpt(typed), most=LONGEST, deepest=DEEPEST)
