"""A dice formula as a tree: a sum of products, whose factors are handfuls of dice or formulas in brackets."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from feldsher.text import Lang

Selection = Literal["kh", "kl", "dh", "dl"]


class Handful(Struct, frozen=True):
    """Like dice that are rolled together, such as `4d6ro<2dl1`. Dice are rolled again, then raised, then kept."""

    count: int
    sides: int
    # Faces below ("<"), above (">") or equal to ("") this number are rolled again, once, and the new face stands.
    reroll: tuple[str, int] | None = None
    # Keep or drop this many of the highest or the lowest.
    selection: tuple[Selection, int] | None = None
    # A lower face counts as this.
    minimum: int = 1

    @property
    def kept(self) -> int:
        """How many dice count."""
        how, number = self.selection or ("dl", 0)
        return number if how in ("kh", "kl") else self.count - number

    @property
    def keeps_lowest(self) -> bool:
        return self.selection is not None and self.selection[0] in ("kl", "dh")

    @property
    def bounds(self) -> tuple[int, int]:
        return self.kept * self.minimum, self.kept * self.sides

    @property
    def modifiers(self) -> str:
        """What is written after the sides, the same in both languages."""
        reroll = f"ro{self.reroll[0]}{self.reroll[1]}" if self.reroll else ""
        minimum = f"min{self.minimum}" if self.minimum > 1 else ""
        return reroll + minimum + (f"{self.selection[0]}{self.selection[1]}" if self.selection else "")

    def rerolls(self, face: int) -> bool:
        if not self.reroll:
            return False
        how, number = self.reroll
        return face < number if how == "<" else face > number if how == ">" else face == number

    def counted(self, faces: Sequence[int]) -> list[int]:
        """The places of the faces that count. `faces` holds one for each die, and then one for each reroll."""
        standing = [place for place, face in enumerate(faces) if place >= self.count or not self.rerolls(face)]
        return sorted(standing, key=faces.__getitem__, reverse=not self.keeps_lowest)[: self.kept]

    def total(self, faces: Sequence[int]) -> int:
        return sum(max(faces[place], self.minimum) for place in self.counted(faces))

    def say(self, lang: Lang) -> str:
        return f"{self.count}{die_letter(lang)}{self.sides}{self.modifiers}"


class Product(Struct, frozen=True):
    """One or more factors with dice in them, and a whole number, which carries the sign."""

    factors: tuple["Handful | Formula", ...]
    times: int = 1

    @property
    def bounds(self) -> tuple[int, int]:
        corners = [self.times]
        for factor in self.factors:
            corners = [so_far * end for so_far in (min(corners), max(corners)) for end in factor.bounds]
        return min(corners), max(corners)

    def say(self, lang: Lang) -> str:
        """With its sign, even a plus."""
        factors = [_as_factor(each, lang, first=not place) for place, each in enumerate(self.factors)]
        number = [] if abs(self.times) == 1 else [str(abs(self.times))]
        return ("-" if self.times < 0 else "+") + "*".join(factors + number)


class Formula(Struct, frozen=True):
    """The sum of `dice` and `flat`. A plain number has no `dice`. Handfuls are rolled from left to right."""

    dice: tuple[Product, ...]
    flat: int

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest total. Both can come up; with `*`, not every number between them can."""
        ends = [product.bounds for product in self.dice]
        return self.flat + sum(low for low, _ in ends), self.flat + sum(high for _, high in ends)

    @property
    def least(self) -> int:
        return self.bounds[0]

    @property
    def most(self) -> int:
        return self.bounds[1]

    @property
    def is_plain_sum(self) -> bool:
        """Whether its total is just its handfuls and `flat` added up."""
        plain = (each.times == 1 and [type(f) for f in each.factors] == [Handful] for each in self.dice)
        return type(self) is Formula and all(plain)

    def parts(self) -> Iterator["Handful | Formula"]:
        """This formula, and every handful and bracket in it, from left to right."""
        yield self
        for product in self.dice:
            for factor in product.factors:
                yield from (factor,) if isinstance(factor, Handful) else factor.parts()

    def total(self, roll: Callable[[Handful], int]) -> int:
        """`roll` is called once for each handful, from left to right."""
        return self.flat + sum(
            product.times * prod(roll(f) if isinstance(f, Handful) else f.total(roll) for f in product.factors)
            for product in self.dice
        )

    def doubled(self) -> "Formula":
        """For a critical hit: twice the dice, each in its place, and every number once. `2d6+1d4+3` is `4d6+2d4+3`.

        A handful that keeps some dice is rolled twice over, since `4d6dl1` twice is not `8d6dl2`.
        """

        def twice(handful: Handful) -> Handful | Formula:
            if handful.selection:
                return Formula((Product((handful,)),) * 2, 0)
            return replace(handful, count=2 * handful.count)

        return self._changed(twice)

    def with_edge(self, edge: int) -> "Formula | None":
        """Its first lone d20 with advantage (`edge` above 0), disadvantage (below) or neither. None if it has none."""
        lone = (p for p in self.parts() if isinstance(p, Handful) and (p.count, p.sides, p.selection) == (1, 20, None))
        if (d20 := next(lone, None)) is None:
            return None
        pair = replace(d20, count=2, selection=("kh" if edge > 0 else "kl", 1))
        edged = self._changed(lambda handful: pair if edge and handful is d20 else handful)
        return None if edge and edged == self else edged

    def say(self, lang: Lang) -> str:
        """The form that is stored, in English. Reading it gives this formula again."""
        flat = f"{self.flat:+}" if self.flat or not self.dice else ""
        return ("".join(product.say(lang) for product in self.dice) + flat).removeprefix("+")

    def _changed(self, change: Callable[[Handful], "Handful | Formula"]) -> "Formula":
        def changed(product: Product) -> Product:
            factors = (change(f) if isinstance(f, Handful) else f._changed(change) for f in product.factors)
            return Product(tuple(factors), product.times)

        return Formula(tuple(map(changed, self.dice)), self.flat)


class Quotient(Formula, frozen=True):
    """A factor of a product: the sum divided by `by`, which is always above 0, and rounded down."""

    by: Formula

    @property
    def dividend(self) -> Formula:
        return Formula(self.dice, self.flat)

    @property
    def bounds(self) -> tuple[int, int]:
        corners = [top // bottom for top in self.dividend.bounds for bottom in self.by.bounds]
        return min(corners), max(corners)

    def parts(self) -> Iterator[Handful | Formula]:
        yield from self.dividend.parts()
        yield from self.by.parts()

    def total(self, roll: Callable[[Handful], int]) -> int:
        return self.dividend.total(roll) // self.by.total(roll)

    def say(self, lang: Lang) -> str:
        def side(formula: Formula, first: bool) -> str:
            match formula:
                case Formula(dice=(Product(factors=(factor,), times=1),), flat=0):
                    return _as_factor(factor, lang, first)
            return str(formula.flat) if not formula.dice and formula.flat >= 0 else f"({formula.say(lang)})"

        return f"{side(self.dividend, True)}/{side(self.by, False)}"

    def _changed(self, change: Callable[[Handful], Handful | Formula]) -> Formula:
        """What divides is no damage, so a critical hit leaves it alone."""
        top = self.dividend._changed(change)
        return Quotient(top.dice, top.flat, self.by)


def _as_factor(factor: Handful | Formula, lang: Lang, first: bool) -> str:
    bare = isinstance(factor, Handful) or (first and isinstance(factor, Quotient))
    return factor.say(lang) if bare else f"({factor.say(lang)})"


def die_letter(lang: Lang) -> str:
    return "к" if lang == "ru" else "d"
