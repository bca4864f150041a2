"""Odds, rounded and in words, for a page to draw."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher import odds
from feldsher.core.odds_results import REST, Figure, OddsTable, Section
from feldsher.odds.report import Lever, Tuning
from feldsher.text import Lang, TypingHint
from feldsher.web.views.forms import TermView
from feldsher.web.views.wording import said, view_of


class TuningView(Struct, kw_only=True):
    key: str
    # For each row of the first table, whether its value is the best.
    best: list[bool]
    # Its key is the change to send, as it would be typed. None if there is no best value, or it is in force.
    to_apply: TermView | None


class ReportView(Struct, kw_only=True):
    title: str
    sections: list[Section]
    tables: list[OddsTable]
    notes: list[str]
    # The mark of an estimate, with its margin.
    estimate: str | None
    # Those that a table can show or a setting be tuned for, even if they cannot happen now.
    figures: list[Figure]
    tuning: TuningView | None
    levers: list[Lever]


# For a route's answer. OpenAPI would describe the report's texts as they are before they are `said`.
Drawn = Annotated[Any, ReportView]


def report_view(report: odds.Report, lang: Lang) -> ReportView:
    sections = [
        replace(each, figures=tuple(odds.worth_showing(each)), bars=tuple(odds.chart(each)))
        for each in report.shown(lang)
    ]
    figures = report.party or (report.sections[0].figures if report.sections else ())
    return view_of(
        ReportView,
        report,
        lang,
        sections=said(sections, lang),
        notes=[note.say(lang) for note in report.notes if not isinstance(note, TypingHint)],
        estimate=report.remarks[0].say(lang) if report.estimate else None,
        figures=[said(figure, lang) for figure in figures if figure.key != REST.key],
        tuning=_tuning(report.tuning, report.tables[0], lang) if report.tuning else None,
    )


def _tuning(tuning: Tuning, table: OddsTable, lang: Lang) -> TuningView:
    rows = zip(tuning.values, table.rows, strict=True)
    changes = (TermView(row.key, tuning.best_shown.say(lang)) for v, row in rows if v == tuning.best != tuning.now)
    best = [value == tuning.best for value in tuning.values]
    return TuningView(key=tuning.key, best=best, to_apply=next(changes, None))
