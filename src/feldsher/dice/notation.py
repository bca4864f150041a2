"""Dice as people write them: 2d6+3, 2к6+3, к20."""

import re
from functools import lru_cache

from msgspec import Struct

from feldsher.text import Lang, Refusal, Text, fold
from feldsher.text.spelling import excerpt

MOST_DICE = 200
MOST_SIDES = 1000
MOST_FLAT = 100_000
LONGEST = 100

_TERM = re.compile(r"([+-]?)(?:([0-9]*)[dкд]([0-9]+)|([0-9]+))")

NOT_DICE = Text(
    "“{typed}” is neither a number nor dice. Write it like 7, 2d6+3 or d20.",
    "«{typed}» — не число и не кости. Пишите так: 7, 2к6+3 или к20.",
)
TOO_LONG = Text(
    "“{typed}” is too long for a number or dice: at most {most} characters.",
    "«{typed}» — слишком длинно для числа или костей: не больше {most} знаков.",
)
TOO_MUCH = Text(
    "“{typed}” is past the limits: 1 to {dice} dice of 2 to {sides} sides, and numbers up to {flat}.",
    "«{typed}» выходит за пределы: костей — от 1 до {dice}, граней — от 2 до {sides}, числа — до {flat}.",
)


class Handful(Struct, frozen=True):
    sign: int
    count: int
    sides: int


class Formula(Struct, frozen=True):
    dice: tuple[Handful, ...]
    flat: int

    @property
    def least(self) -> int:
        return self.flat + sum(part.count * (1 if part.sign > 0 else -part.sides) for part in self.dice)

    @property
    def most(self) -> int:
        return self.flat + sum(part.count * (part.sides if part.sign > 0 else -1) for part in self.dice)

    def say(self, lang: Lang) -> str:
        terms = [f"{part.sign * part.count:+}{die_letter(lang)}{part.sides}" for part in self.dice]
        if self.flat or not terms:
            terms.append(f"{self.flat:+}")
        return "".join(terms).removeprefix("+")


def die_letter(lang: Lang) -> str:
    return "к" if lang == "ru" else "d"


@lru_cache(maxsize=256)
def read_formula(typed: str) -> Formula:
    written = re.sub(r" ?([+-]) ?", r"\1", fold(typed).replace("−", "-").replace("–", "-"))
    if not written:
        raise Refusal(NOT_DICE, typed="")
    if len(written) > LONGEST:
        raise Refusal(TOO_LONG, typed=excerpt(typed), most=LONGEST)
    dice, flat, at = [], 0, 0
    while at < len(written):
        term = _TERM.match(written, at)
        if term is None or (at and not term[1]):
            raise Refusal(NOT_DICE, typed=excerpt(typed))
        sign, at = -1 if term[1] == "-" else 1, term.end()
        if term[4]:
            flat += sign * int(term[4])
        else:
            dice.append(Handful(sign, int(term[2] or 1), int(term[3])))
    odd = any(not part.count or not 2 <= part.sides <= MOST_SIDES for part in dice)
    if odd or sum(part.count for part in dice) > MOST_DICE or abs(flat) > MOST_FLAT:
        raise Refusal(TOO_MUCH, typed=excerpt(typed), dice=MOST_DICE, sides=MOST_SIDES, flat=MOST_FLAT)
    return Formula(tuple(dice), flat)
