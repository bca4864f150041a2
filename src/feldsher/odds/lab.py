"""Answering questions: one case, a table of cases, or the same under two sets of rules."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import REST, Figure, OddsTable, Row, Section, tabled
from feldsher.core.world import HouseRules, World
from feldsher.games import load_game
from feldsher.house_rules.rulebook import default_world
from feldsher.odds.asking import Asking, gaps, roughest, work_out_each
from feldsher.odds.queries import Query, title_of
from feldsher.odds.registry import odds_of
from feldsher.odds.report import ANYONE, Report, report_of
from feldsher.odds.sections import figure_in, named_figure, summary
from feldsher.text import Refusal, Term, Text, as_text, joined

BEFORE = Term("before", "было", "before")
AFTER = Term("after", "стало", "after")
EFFECTS = Text("Odds before and after", "Шансы до и после")
NO_EFFECT = Text(
    "The usual questions do not show this change. It may still matter in play: tune it on a question of your own.",
    "На типовых вопросах это изменение не видно, но в игре оно может сказаться. Проверьте его на своём вопросе.",
)
SAME = Text("Both sets of rules give the same odds here.", "Здесь оба набора правил дают одинаковые шансы.")
CROSSED = Text("{rows} ↓ {columns} →", "{rows} ↓ {columns} →")

# By the value on each axis. None where the rules refuse.
Cases = dict[tuple[Term, ...], Section | None]


def answer(query: Query, rules: HouseRules | None = None, *, asking: Asking | None = None) -> Report:
    """Rules of another game, or none, mean the shipped ones. Each case of a table has a budget of its own."""
    if query.question.tune or query.question.want:
        from feldsher.odds.tuning import tuned

        return tuned(query, _world(query.question, rules), asking or Asking())
    [cases], report = _swept(query, [rules], asking)
    if not query.axes:
        [section] = filter(None, cases.values())
        return report_of(query.title, section)
    if len(query.axes) == 2:
        return replace(report, tables=(_crossed(query, "sweep", cases, _shown(query, cases)),))
    shown = _shown(query, cases) if query.question.show else None
    rows = [
        (term, filter(None, [figure_in(case, shown)] if shown else summary(case))) for (term,), case in cases.items()
    ]
    return replace(report, tables=(tabled("sweep", as_text(""), query.axes[0].name, rows),))


def compare(
    query: Query,
    before: HouseRules,
    after: HouseRules,
    *,
    names: tuple[Term, Term] = (BEFORE, AFTER),
    asking: Asking | None = None,
) -> Report:
    """One question under two sets of rules."""
    if query.question.tune or query.question.want:
        from feldsher.odds.tuning import ONE_CASE

        raise Refusal(ONE_CASE)
    both, report = _swept(query, [before, after], asking)
    if not query.axes:
        sections = [cases[()] for cases in both]
        members = [section.members for section in sections if section]
        each = [pair for pair in zip(*members, strict=False) if len(pair) == 2 and len(members[0]) > 1]
        tables = [_side_by_side(f"of {pair[0].who}", as_text(str(pair[0].who)), names, pair, False) for pair in each]
        tables.append(_side_by_side("comparison", ANYONE if each else as_text(""), names, sections, bars=True))
    elif len(query.axes) == 2:
        shown = _shown(query, *both)
        tables = [
            replace(_crossed(query, name.key, cases, shown), title=joined([name, shown.label], ": "))
            for name, cases in zip(names, both, strict=True)
        ]
    else:
        shown, corner = _shown(query, *both), query.axes[0].name
        rows = (Row(key[0].key, as_text(key[0]), tuple(figure_in(c[key], shown) for c in both)) for key in both[0])
        tables = [OddsTable(key="comparison", title=shown.label, corner=corner, columns=names, rows=tuple(rows))]
    return replace(report, tables=tuple(tables), notes=(*report.notes, SAME) if both[0] == both[1] else report.notes)


def effects(game: str, before: HouseRules, after: HouseRules) -> Report:
    """What a change of the house rules does to a game's usual questions. Only what differs is listed."""
    # With one seed, estimates differ only where the rules do.
    asking, tables, marks = Asking(seed=0), [], []
    for place, question in enumerate(odds_of(game).samples, 1):
        sections = work_out_each([question], [before, after], asking)
        answers = [None if isinstance(section, Refusal) else section for section in sections]
        title = title_of(question, default_world(game))
        table = _side_by_side(f"{question.verb.name.en}-{place}", title, (BEFORE, AFTER), answers, bars=False)
        if rows := tuple(row for row in table.rows if row.cells[0] != row.cells[1]):
            tables.append(replace(table, rows=rows))
            marks += answers
    return Report(title=EFFECTS, tables=tuple(tables), notes=() if tables else (NO_EFFECT,), estimate=roughest(marks))


def _world(question: OddsQuestion, rules: HouseRules | None) -> World:
    """The shipped rules are read only if they are needed, since that takes a fifth of a command's time."""
    game = load_game(question.game)
    return World(game, rules, game.state()) if isinstance(rules, game.rules) else default_world(question.game)


def _swept(query: Query, books: Sequence[HouseRules | None], asking: Asking | None) -> tuple[list[Cases], Report]:
    """Under each set of rules, the answer for every combination of inputs; and a report that lacks only its tables."""
    question, keys = query.question, [axis.key for axis in query.axes]
    inputs = {
        tuple(term for term, _ in values): replace(question, **{k: v for k, (_, v) in zip(keys, values, strict=True)})
        for values in product(*(axis.values for axis in query.axes))
    }
    in_force, asking = [_world(question, rules).rules for rules in books], (asking or Asking()).given(query.options)
    answers: list[Section | None] = []
    refusals = []
    for found in work_out_each(list(inputs.values()), in_force, asking):
        if isinstance(found, Refusal):
            refusals.append(found)
        elif query.axes:  # the fractions of every day of every case would fill the memory
            found = replace(found, bars=tuple(b for b in found.bars if not b.key.isdecimal() or b.key == question.show))
        answers.append(None if isinstance(found, Refusal) else found)
    if not any(answers):
        raise refusals[0]
    told = dict.fromkeys(note for section in answers if section for note in section.notes)
    report = Report(title=query.title, notes=(*told, *gaps(refusals)), estimate=roughest(answers))
    in_turn = iter(answers)
    return [{terms: next(in_turn) for terms in inputs} for _ in books], report


def _shown(query: Query, *sweeps: Cases) -> Figure:
    sections = (section for cases in sweeps for section in cases.values())
    return named_figure(query.question.show or query.question.headline, sections)


def _crossed(query: Query, key: str, cases: Cases, shown: Figure) -> OddsTable:
    down, across = query.axes
    columns = tuple(term for term, _ in across.values)
    rows = (
        Row(term.key, as_text(term), tuple(figure_in(cases[term, column], shown) for column in columns))
        for term, _ in down.values
    )
    corner = CROSSED.format(rows=down.name, columns=across.name)
    return OddsTable(key=key, title=shown.label, corner=corner, columns=columns, rows=tuple(rows))


def _side_by_side(
    key: str, title: Text, names: tuple[Term, Term], sections: Sequence[Section | None], bars: bool
) -> OddsTable:
    figures = {figure.key: figure for section in sections for figure in summary(section)}
    for section in filter(None, sections) if bars else ():
        for bar in () if section.find(REST.key) else section.bars:
            figures.setdefault(bar.key, replace(bar, label=joined([section.bars_of, bar.label], ": ")))
    rows = (Row(f.key, f.label, tuple(figure_in(section, f) for section in sections)) for f in figures.values())
    return OddsTable(key=key, title=title, corner=as_text(""), columns=names, rows=tuple(rows))
