"""Odds in terms that any front end can draw without knowing a rule."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.dice.chances.distributions import Distribution
from feldsher.text import Term, Text, Tone, as_text

MEAN = Term("mean", "в среднем", "mean", "среднее")
REST = Term("left out", "не учтено", "rest", "остаток")
DEAD = Term("dead", "смерть", "dead")
UNCONSCIOUS = Term("unconscious", "без сознания", "unconscious")
MEDIAN = Term("median", "медиана", "median")
NINETY = Term("9 times in 10, within", "в 9 случаях из 10 — не дольше", "ninety", "90")
# An endless series is followed until it covers this much.
COVERED = Fraction(999, 1000)

_TOTAL = Text("total", "сумма")
NOT_COUNTED = Text(
    "“At least one” leaves out monsters, and whatever is already so.",
    "В «хотя бы один» не входят монстры и то, что уже случилось.",
)


class Figure(Struct, frozen=True):
    """One number. Its key is the same in every language, and is what JSON calls it."""

    key: str
    label: Text
    value: Fraction
    # Rounded, with its unit.
    shown: Text
    is_chance: bool = True
    tone: Tone = "plain"


class Estimate(Struct, frozen=True):
    """The mark of figures that come from playing with random dice this many times."""

    runs: int

    @property
    def margin(self) -> float:
        """How far off a chance may be, 19 times in 20. One that is far from a half is nearer than that."""
        return round(1.96 * sqrt(0.25 / self.runs), 4)


class Section(Struct, frozen=True, kw_only=True):
    """What may come of one question, or what may become of one character."""

    who: str | None = None
    figures: tuple[Figure, ...] = ()
    # Outcomes that exclude one another, and what they are outcomes of.
    bars: tuple[Figure, ...] = ()
    bars_of: Text = Text("", "")
    # For a party, each one's own section. The figures are then the chances of at least one of them.
    members: "tuple[Section, ...]" = ()
    estimate: Estimate | None = None
    # What whoever reads a question's figures must know of them.
    notes: tuple[Text, ...] = ()

    def estimated(self, estimate: Estimate) -> "Section":
        figures, bars = (tuple(map(roughly, each)) for each in (self.figures, self.bars))
        members = tuple(member.estimated(estimate) for member in self.members)
        return replace(self, figures=figures, bars=bars, members=members, estimate=estimate)

    def find(self, key: str) -> Figure | None:
        return next((figure for figure in (*self.figures, *self.bars) if figure.key == key), None)


class Row(Struct, frozen=True):
    key: str
    label: Text
    # One for each column. None where the rules refuse.
    cells: tuple[Figure | None, ...]


class OddsTable(Struct, frozen=True, kw_only=True):
    key: str
    title: Text
    # What the rows' labels are.
    corner: Text
    columns: tuple[Term, ...]
    rows: tuple[Row, ...]


class Advice(Struct, frozen=True):
    """What to choose, and the figures behind it."""

    verdict: Text
    table: OddsTable


def percent(value: Fraction) -> Text:
    """Only what is certain is shown as 100%, and only what is impossible as 0%."""
    if value.denominator == 1:
        return as_text(f"{value * 100}%")
    share = float(value) * 100
    sign = "<" if share < 0.01 else ">" if share > 99.99 else ""
    return _decimal(f"{sign}{min(max(share, 0.01), 99.99):.{1 if 1 <= share <= 99 else 2}f}%")


def roughly(figure: Figure) -> Figure:
    """As an estimate is shown: what never came up may still happen."""
    shown = _decimal(f"{float(figure.value):.1%}") if figure.is_chance else figure.shown
    return replace(figure, shown=Text(f"≈{shown.en}", f"≈{shown.ru}"))


def rounded(value: Fraction | int) -> Text:
    places = 0 if value.denominator == 1 else 2 if -10 < value < 10 else 1
    return _decimal(f"{float(value):.{places}f}".replace("-", "−"))


def chance(term: Term, value: Fraction, tone: Tone = "plain") -> Figure:
    return Figure(term.key, as_text(term), value, percent(value), True, tone)


def number(term: Term, value: Fraction | int, shown: Text | None = None) -> Figure:
    return Figure(term.key, as_text(term), Fraction(value), shown or rounded(value), False)


def plain(key: object) -> Term:
    """A number, a range or a name: the same in both languages."""
    return Term(str(key), str(key), str(key))


def numbered(distribution: Distribution[int]) -> tuple[Figure, ...]:
    """A bar for each number that can come up, lowest first."""
    return tuple(chance(plain(outcome), share) for outcome, share in sorted(distribution.chances().items()))


def rest_of(distribution: Distribution[Any]) -> tuple[Figure, ...]:
    return (chance(REST, distribution.left_out, "routine"),) if distribution.left_out else ()


def of_total(totals: Distribution[int]) -> Section:
    return Section(figures=(number(MEAN, totals.mean(int)),), bars=numbered(totals), bars_of=_TOTAL)


def how_long(mean: Fraction, lengths: Distribution[int], said: Callable[[Fraction | int], Text]) -> tuple[Figure, ...]:
    median, ninety = lengths.quantile(Fraction(1, 2)), lengths.quantile(Fraction(9, 10))
    return tuple(number(term, steps, said(steps)) for term, steps in ((MEAN, mean), (MEDIAN, median), (NINETY, ninety)))


def tabled(key: str, title: Text, corner: Text, rows: Iterable[tuple[Term, Iterable[Figure]]]) -> OddsTable:
    """A row for each case, and a column for each figure that any of them has."""
    cases = [(term, {figure.key: figure for figure in figures}) for term, figures in rows]
    columns = {key: Term(f.label.en, f.label.ru, key) for _, figures in cases for key, f in figures.items()}
    lines = (Row(term.key, as_text(term), tuple(map(figures.get, columns))) for term, figures in cases)
    return OddsTable(key=key, title=title, corner=corner, columns=tuple(columns.values()), rows=tuple(lines))


def _decimal(written: str) -> Text:
    return Text(written, written.replace(".", ","))
