"""An answer, and the forms that it takes: JSON, CSV and a few lines."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import ceil, lcm
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.odds_results import Estimate, Figure, OddsTable, Section, percent
from feldsher.text import Lang, Text, joined
from feldsher.text.cells import guarded

MOST_BARS = 25
BARS_IN_A_LINE = 10
# With more characters than this, an answer for people has no charts.
MOST_CHARTS = 2

ANYONE = Text("At least one", "Хотя бы один")
ESTIMATED = Text(
    "An estimate from {runs} trials with random dice. Each chance is within {margin} of the exact one, 19 times in 20.",
    "Это оценка: пробных розыгрышей со случайными бросками — {runs}. В 19 случаях из 20 каждый шанс отличается от "
    "точного не больше чем на {margin}.",
)

_HEADINGS = Text("who,what,value,exact", "кто,что,значение,точно")
_LABELLED = Text("{label}: {value}", "{label}: {value}")
_SAID = Text("{label} — {value}", "{label} — {value}")
# No spreadsheet keeps a longer cell.
_LONGEST_CELL = 32_000
_FAINT = Fraction(1, 10_000)


class Tuning(Struct, frozen=True, kw_only=True):
    """The setting whose values are the rows of the report's table, where the wanted figure is the first column."""

    key: str
    values: tuple[Any, ...]
    now: Any
    # None if no value of the figure was asked for.
    best: Any
    best_shown: Text


class Lever(Struct, frozen=True):
    """A change of one setting, and the figure that it gives."""

    key: str
    about: Text
    change: Text
    figure: Figure


class Report(Struct, frozen=True, kw_only=True):
    """Draw the title, then the figures and `chart` of each section `shown`, then the tables, then the `remarks`."""

    title: Text
    sections: tuple[Section, ...] = ()
    tables: tuple[OddsTable, ...] = ()
    # Advice, and whatever else must be said in words.
    notes: tuple[Text, ...] = ()
    # True if its sections are characters', so that its JSON has `chances` even when there are none.
    of_action: bool = False
    # The chances of at least one of those characters, and how many of them it counts.
    party: tuple[Figure, ...] = ()
    party_size: int = 0
    # Set if any figure is not exact.
    estimate: Estimate | None = None
    # What the one table says, for a front end that can do more than print it.
    tuning: Tuning | None = None
    levers: tuple[Lever, ...] = ()

    def shown(self, lang: Lang) -> tuple[Section, ...]:
        """The sections for people. After several characters comes one for the party."""
        several = self.party and self.party_size > 1
        return (*self.sections, Section(who=ANYONE.say(lang), figures=self.party)) if several else self.sections

    @property
    def remarks(self) -> tuple[Text, ...]:
        """The notes for people."""
        if not self.estimate:
            return self.notes
        margin = Fraction(ceil(self.estimate.margin * 1000), 1000)
        return ESTIMATED.format(runs=self.estimate.runs, margin=percent(margin)), *self.notes

    def describe(self, lang: Lang) -> dict[str, Any]:
        """The JSON. Every figure is a fraction, as "n/d"."""
        return self.exact(lang, fraction)

    def exact(self, lang: Lang, write: Callable[[Fraction], object] = Fraction) -> dict[str, Any]:
        """The same with each number a `Fraction`."""

        def values(figures: Iterable[Figure]) -> dict[str, Any]:
            return {figure.key: write(figure.value) for figure in figures}

        described: dict[str, Any] = {"chances": {}} if self.of_action else {}
        for section in self.sections:
            if section.who is None:
                described |= {"outcomes": values(section.bars), **values(section.figures)}
                continue
            described["chances"][section.who] = values(f for f in section.figures if f.is_chance)
            details = values(f for f in section.figures if not f.is_chance)
            if details := details | ({"outcomes": values(section.bars)} if section.bars else {}):
                described.setdefault("details", {})[section.who] = details
        if self.party:
            described["party"] = values(self.party)
        if self.tuning and self.tuning.best is not None:
            described["best"] = self.tuning.best
        if self.estimate:
            described["estimate"] = {"runs": self.estimate.runs, "margin": self.estimate.margin}
        for table in self.tables:
            described.setdefault("tables", {})[table.key] = {
                row.key: {c.key: cell and write(cell.value) for c, cell in zip(table.columns, row.cells, strict=True)}
                for row in table.rows
            }
        return described | ({"notes": [note.say(lang) for note in self.notes]} if self.notes else {})

    def csv(self, lang: Lang) -> str:
        """Russian gets the semicolons and decimal commas that its spreadsheets expect. Save it as utf-8-sig."""
        written = io.StringIO()
        csv.writer(written, delimiter=";" if lang == "ru" else ",").writerows(self._cells(lang))
        return written.getvalue()

    def lines(self, lang: Lang) -> list[str]:
        """Plain text for a chat: a line or two for each character, and one for each row of a table."""
        lines = [self.title]
        for section in self.shown(lang):
            who = f"{section.who}: " if section.who else ""
            if figures := worth_showing(section):
                lines.append(joined([who, _listed(figures)], ""))
            if len(self.sections) <= MOST_CHARTS and (bars := chart(section, BARS_IN_A_LINE)):
                lines.append(_LABELLED.format(label=section.bars_of, value=_listed(bars)))
        for table in self.tables:
            lines.append(table.title)
            for row in table.rows:
                cells = zip(table.columns, row.cells, strict=True)
                said = joined((_LABELLED.format(label=c, value=cell.shown) for c, cell in cells if cell), " · ")
                lines.append(joined([row.label, said if said.en else "—"], " → "))
        return [line.say(lang) for line in (*lines, *self.remarks)]

    def _cells(self, lang: Lang) -> Iterator[list[str]]:
        if self.sections:
            yield _HEADINGS.say(lang).split(",")
        for section in self.shown(lang):
            bars = ((_LABELLED.format(label=section.bars_of, value=bar.label), bar) for bar in section.bars)
            for label, figure in (*((figure.label, figure) for figure in section.figures), *bars):
                # With spaces, a spreadsheet does not take 1/2 for a date.
                exact = "" if self.estimate else fraction(figure.value).replace("/", " / ")
                named = [guarded(section.who or ""), guarded(label.say(lang))]
                yield [*named, _decimal(figure, lang), guarded(exact) if len(exact) < _LONGEST_CELL else ""]
        for place, table in enumerate(self.tables):
            if place or self.sections:
                yield []
            if len(self.tables) > 1:
                yield [guarded(table.title.say(lang))]
            yield [guarded(heading.say(lang)) for heading in (table.corner, *table.columns)]
            for row in table.rows:
                yield [guarded(row.label.say(lang)), *(_decimal(cell, lang) if cell else "" for cell in row.cells)]
        if self.estimate:
            yield from ([], [self.remarks[0].say(lang)])


def report_of(title: Text, section: Section) -> Report:
    report = Report(title=title, sections=(section,), notes=section.notes, estimate=section.estimate)
    if not section.members:
        return report
    return replace(
        report, sections=section.members, of_action=True, party=section.figures, party_size=len(section.members)
    )


def worth_showing(section: Section) -> list[Figure]:
    """Its figures, less what cannot happen to a character. The first is always kept."""
    return [f for place, f in enumerate(section.figures) if f.value or not (place and f.is_chance and section.who)]


def chart(section: Section, most: int = MOST_BARS) -> list[Figure]:
    """Its bars. Of those that are numbers, each faint tail becomes one, and neighbours are joined to make `most`."""
    bars: list[Figure] = []
    for numeric, run in groupby(section.bars, lambda bar: bar.key.lstrip("-").isdecimal()):
        alike = list(run)
        seen = [place for place, bar in enumerate(alike) if bar.value >= _FAINT]
        if not numeric or not seen:
            bars += alike if len(alike) <= most else [_together(alike)]
            continue
        start, end = seen[0], seen[-1] + 1
        size = ceil((end - start) / most)
        middle = (alike[place : min(place + size, end)] for place in range(start, end, size))
        bars += map(_together, filter(None, (alike[:start], *middle, alike[end:])))
    return bars


def fraction(value: Fraction) -> str:
    """By way of Decimal, since `str` refuses a number of more than 4,300 digits."""
    return f"{Decimal(value.numerator):f}" + (f"/{Decimal(value.denominator):f}" if value.denominator > 1 else "")


def _together(bars: Sequence[Figure]) -> Figure:
    if len(bars) == 1:
        return bars[0]
    below = lcm(*(bar.value.denominator for bar in bars))
    value = Fraction(sum(bar.value.numerator * (below // bar.value.denominator) for bar in bars), below)
    label = joined([bars[0].label, bars[-1].label], "…")
    return Figure(label.en, label, value, percent(value))


def _listed(figures: Iterable[Figure]) -> Text:
    return joined((_SAID.format(label=figure.label, value=figure.shown) for figure in figures), " · ")


def _decimal(figure: Figure, lang: Lang) -> str:
    return f"{float(figure.value):.10g}".replace(".", "," if lang == "ru" else ".")
