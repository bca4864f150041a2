"""Odds, rounded and in words, for a page to draw."""

from msgspec import Struct

from feldsher import odds
from feldsher.core.odds_results import REST, Figure, OddsTable, Section
from feldsher.house_rules.differences import value_in_words
from feldsher.odds.report import Tuning
from feldsher.text import Lang, Tone
from feldsher.web.views.forms import TermView


class FigureView(Struct, kw_only=True):
    key: str
    label: str
    shown: str
    value: float
    # False for an amount, such as a mean.
    chance: bool
    tone: Tone


class OddsSectionView(Struct, kw_only=True):
    who: str | None
    figures: list[FigureView]
    bars_of: str
    bars: list[FigureView]


class OddsRowView(Struct, kw_only=True):
    label: str
    # None where the rules refuse.
    cells: list[FigureView | None]


class OddsTableView(Struct, kw_only=True):
    key: str
    title: str
    corner: str
    columns: list[str]
    rows: list[OddsRowView]


class ValueView(Struct, kw_only=True):
    label: str
    figure: FigureView | None
    best: bool


class TuningView(Struct, kw_only=True):
    key: str
    values: list[ValueView]
    # Its key is the change to send, as it would be typed. None if there is no best value, or it is in force.
    to_apply: TermView | None


class LeverView(Struct, kw_only=True):
    key: str
    about: str
    change: str
    figure: FigureView


class ReportView(Struct, kw_only=True):
    title: str
    sections: list[OddsSectionView]
    tables: list[OddsTableView]
    notes: list[str]
    # The mark of an estimate, with its margin.
    estimate: str | None
    # Those that a table can show or a setting be tuned for, even if they cannot happen now.
    figures: list[FigureView]
    tuning: TuningView | None
    levers: list[LeverView]


def report_view(report: odds.Report, lang: Lang) -> ReportView:
    figures = report.party or (report.sections[0].figures if report.sections else ())
    return ReportView(
        title=report.title.say(lang),
        sections=[_section(section, lang) for section in report.shown(lang)],
        tables=[_table(table, lang) for table in report.tables],
        notes=[note.say(lang) for note in report.notes],
        estimate=report.remarks[0].say(lang) if report.estimate else None,
        figures=[_figure(figure, lang) for figure in figures if figure.key != REST.key],
        tuning=_tuning(report.tuning, report.tables[0], lang) if report.tuning else None,
        levers=[
            LeverView(
                key=each.key,
                about=each.about.say(lang),
                change=each.change.say(lang),
                figure=_figure(each.figure, lang),
            )
            for each in report.levers
        ],
    )


def _tuning(tuning: Tuning, table: OddsTable, lang: Lang) -> TuningView:
    rows = list(zip(tuning.values, table.rows, strict=True))
    values = [
        ValueView(
            label=row.label.say(lang),
            figure=_figure(row.cells[0], lang) if row.cells[0] else None,
            best=value == tuning.best,
        )
        for value, row in rows
    ]
    changes = (TermView(row.key, value_in_words(v).say(lang)) for v, row in rows if v == tuning.best != tuning.now)
    return TuningView(key=tuning.key, values=values, to_apply=next(changes, None))


def _section(section: Section, lang: Lang) -> OddsSectionView:
    return OddsSectionView(
        who=section.who,
        figures=[_figure(figure, lang) for figure in odds.worth_showing(section)],
        bars_of=section.bars_of.say(lang),
        bars=[_figure(bar, lang) for bar in odds.chart(section)],
    )


def _table(table: OddsTable, lang: Lang) -> OddsTableView:
    return OddsTableView(
        key=table.key,
        title=table.title.say(lang),
        corner=table.corner.say(lang),
        columns=[column.say(lang) for column in table.columns],
        rows=[
            OddsRowView(label=row.label.say(lang), cells=[_figure(cell, lang) if cell else None for cell in row.cells])
            for row in table.rows
        ],
    )


def _figure(figure: Figure, lang: Lang) -> FigureView:
    return FigureView(
        key=figure.key,
        label=figure.label.say(lang),
        shown=figure.shown.say(lang),
        value=float(figure.value),
        chance=figure.is_chance,
        tone=figure.tone,
    )
