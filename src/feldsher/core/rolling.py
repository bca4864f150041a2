"""What `roll` does with a formula in every game: its label, advantage and disadvantage."""

import re
from itertools import pairwise
from typing import Annotated

from feldsher.core.commands import arg, flag
from feldsher.core.field_types import AMOUNT, SWITCH, RulesAndState, Words, is_whole
from feldsher.dice import Dice, Why
from feldsher.dice.notation import HANDFUL, SIGNS, labels_in, read_formula, without_labels
from feldsher.text import Malformed, Phrase, Refusal, Text, fold, likeliest

ROLL = Why("a roll", "бросок", "roll")
ROLLED = Phrase("{formula}: {faces} = {total}", "{formula}: {faces} = {total}")
LABELLED = Phrase("{label}, {formula}: {faces} = {total}", "{label}, {formula}: {faces} = {total}")
LABEL = Phrase("{label}", "{label}")
NO_DICE = Text("There are no dice in “{formula}”. Try 2d6+3.", "В «{formula}» нет костей. Попробуйте 2к6+3.")
NO_D20 = Text(
    "Advantage and disadvantage need a lone d20, and “{formula}” has none. The better of two dice is 2d8kh1.",
    "Преимущество и помеха бывают у одиночной к20, а в «{formula}» её нет. Лучшая из двух костей пишется так: 2к8kh1.",
)
PART_OF_THE_DICE = Text(
    "“{typed}” looks like part of the dice, not a label. Write the dice first, like 2d6+3 or 8d6/2. A label goes in "
    "square brackets if it has numbers of its own or is about one part: 1d8 [slashing] + 2d6 [fire].",
    "«{typed}» похоже на часть формулы, а не на подпись. Сначала пишите все кости, например 2к6+3 или 8к6/2. Подпись "
    "с числами или к отдельной части берите в квадратные скобки: 1к8 [рубящий] + 2к6 [огонь].",
)
LIKE_A_FLAG = Text(
    "“{typed}” would only be a label. Did you mean “{likely}”?",
    "«{typed}» оказалось бы просто подписью. Может быть, «{likely}»?",
)

_EDGES = {"advant": "--advantage", "disadv": "--disadvantage", "преим": "преимущество", "помех": "помеха"}
_TAKE_A_NUMBER = ("difficulty", "bonus", "harder", "dice", "seed", "сложность", "бонус", "сложнее", "кости", "зерно")
_OPERATION = "plus|minus|times|divided|multiplied|плюс|минус|умножить|умноженное|делить|разделить|поделить"
_SCALING = "half|halved|double|doubled|twice|пополам|половина|половину|вдвое|дважды"
# What other programs write after dice: keeping, dropping, rerolling, exploding, limits and counting.
_MODIFIER = "k[hl]?|d[hl]|p[hl]?|r[aro]?|e|xo?|min?|max?|c[sf]|к[хл]?|д[хл]|х|ро|пер|мин|макс|(?:без)?(?:луч|худ)"
_SELECTING = (
    r"(?:drop|keep) (?:the )?(?:[0-9] )?(?:low|high|best|worst)"
    r"|re-?roll(?:ing)? (?:[0-9]|ones)|переброс\w* (?:[0-9]|единиц)"
    r"|(?:без|отбросить|убрать|оставить) (?:[0-9] )?(?:худш|лучш|меньш|наименьш|больш|наибольш)"
)
# Compiled when first used, since most commands have no label.
_ARITHMETIC = "|".join(
    (
        r"(?<![^\W_])[0-9]*[dкд][0-9%]",
        rf"^[{SIGNS}—)\]:^=<>!%]|^[(\[0-9,.]+[)\]]?(?: |$)",
        rf"(?<!\S)(?:{_SELECTING})| (?:{_SCALING})$|^(?:and|и|на) [0-9]+$|[¼½¾]",
        rf"[+*/×÷·∗\\^=<>] ?[(0-9]|(?<!\w)[-−–—] ?[0-9]|[{SIGNS}]$",
        rf"(?<!\S)(?:{_OPERATION})(?: by| на)? ?[0-9]|^(?:{_OPERATION}|{_SCALING})(?!\S)",
        rf"^(?:(?:{_MODIFIER}) ?[<>=]*[0-9]+)+(?!\S)|^(?:k[hl]|d[hl])(?!\S)|(?<!\S)[xх][0-9]+(?!\S)",
    )
)


class _Label(Words):
    """Any words would do, so those that were probably meant to change the roll are refused, unless in brackets."""

    def read(self, typed: str, world: RulesAndState | None) -> str:
        label = super().read(typed, world)
        words = fold(without_labels(label)).split()
        if words and re.fullmatch(rf"[0-9,]+|{HANDFUL}", words[0]):
            raise Malformed(PART_OF_THE_DICE, typed=label)
        for likely in (name for word in words for start, name in _EDGES.items() if word.startswith(start)):
            raise Refusal(LIKE_A_FLAG, typed=label, likely=likely)
        for word, after in pairwise(words):
            if is_whole(after) and (meant := likeliest(word, _TAKE_A_NUMBER)):
                raise Malformed(LIKE_A_FLAG, typed=label, likely=meant)
        return label

    def check_reading(self, value: str | None) -> None:
        if value and re.search(_ARITHMETIC, fold(without_labels(value)).strip()):
            raise Malformed(PART_OF_THE_DICE, typed=value)


Label = Annotated[str | None, arg(_Label(100), "подпись", "what the roll is for", "на что бросок")]
Advantage = Annotated[bool, flag(SWITCH, "преимущество преим", "with advantage", "с преимуществом", "adv")]
Disadvantage = Annotated[bool, flag(SWITCH, "помеха", "with disadvantage", "с помехой", "dis")]


def roll_formula(
    dice: Dice, who: str | None, written: str, label: str | None, advantage: bool, disadvantage: bool
) -> None:
    """Advantage and disadvantage touch the first lone d20, and cancel each other."""
    formula = read_formula(written)
    if not formula.dice:
        raise Refusal(NO_DICE, formula=written)
    if advantage or disadvantage:
        if (edged := formula.with_edge(advantage - disadvantage)) is None:
            raise Refusal(NO_D20, formula=formula)
        formula = edged
    total = dice.formula(who, ROLL, formula.say("en"))
    shown = AMOUNT.in_words(written)
    if formula != read_formula(written):
        shown, label = Text(formula.say("en"), formula.say("ru")), label or ", ".join(labels_in(written))
    dice.tell(LABELLED if label else ROLLED, who, label=label, formula=shown, total=total)
