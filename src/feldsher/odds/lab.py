"""Answering questions: one case, a table of cases, or the same under two sets of rules."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import REST, Figure, OddsTable, Row, Section, tabled
from feldsher.core.world import HouseRules, World
from feldsher.games import load_game
from feldsher.house_rules.rulebook import default_world
from feldsher.odds.asking import Asking, gaps, or_refusal, roughest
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


def answer(query: Query | OddsQuestion, rules: HouseRules | None = None, *, asking: Asking | None = None) -> Report:
    """Rules of another game, or none, mean the shipped ones. Each case of a table has a budget of its own."""
    if isinstance(query, OddsQuestion):
        query = Query(query, title_of(query, default_world(query.game)))
    if query.question.tune or query.question.want:
        from feldsher.odds.tuning import tuned

        return tuned(query, _world(query.question, rules), asking or Asking())
    sweep = _Sweep(query, asking)
    cases, axes = sweep.cases(rules), query.axes
    if not axes:
        [section] = filter(None, cases.values())
        return report_of(query.title, section)
    if len(axes) == 2:
        return sweep.report([sweep.crossed("sweep", cases, sweep.shown(cases.values()))])
    shown = sweep.shown(cases.values()) if query.question.show else None
    rows = [
        (term, filter(None, [figure_in(case, shown)] if shown else summary(case))) for (term,), case in cases.items()
    ]
    return sweep.report([tabled("sweep", as_text(""), axes[0].name, rows)])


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
    sweep = _Sweep(query, asking, rounds=2)
    both, axes = (sweep.cases(before), sweep.cases(after)), query.axes
    if not axes:
        sections = [cases[()] for cases in both]
        members = [section.members for section in sections if section]
        each = [pair for pair in zip(*members, strict=False) if len(pair) == 2 and len(members[0]) > 1]
        tables = [_side_by_side(f"of {pair[0].who}", as_text(str(pair[0].who)), names, pair, False) for pair in each]
        tables.append(_side_by_side("comparison", ANYONE if each else as_text(""), names, sections, bars=True))
    else:
        shown = sweep.shown(case for cases in both for case in cases.values())
        if len(axes) == 2:
            tables = [
                replace(sweep.crossed(name.key, cases, shown), title=joined([name, shown.label], ": "))
                for name, cases in zip(names, both, strict=True)
            ]
        else:
            rows = (Row(key[0].key, as_text(key[0]), tuple(figure_in(c[key], shown) for c in both)) for key in both[0])
            tables = [
                OddsTable(key="comparison", title=shown.label, corner=axes[0].name, columns=names, rows=tuple(rows))
            ]
    return sweep.report(tables, SAME) if both[0] == both[1] else sweep.report(tables)


def effects(game: str, before: HouseRules, after: HouseRules) -> Report:
    """What a change of the house rules does to a game's usual questions. Only what differs is listed."""
    # With one seed, estimates differ only where the rules do.
    asking, tables, marks = Asking(seed=0), [], []
    for place, question in enumerate(odds_of(game).samples, 1):
        sections = [or_refusal(question, rules, asking) for rules in (before, after)]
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


class _Sweep:
    """One question worked out for every combination of its inputs, `rounds` times over."""

    def __init__(self, query: Query, asking: Asking | None, rounds: int = 1) -> None:
        self.query, self._asking = query, (asking or Asking()).given(query.options)
        self._done, self._count = 0, rounds * prod(len(axis.values) for axis in query.axes)
        self._sections: list[Section] = []
        self._refusals: list[Refusal] = []

    def cases(self, rules: HouseRules | None) -> Cases:
        question, axes = self.query.question, self.query.axes
        in_force = _world(question, rules).rules
        cases: Cases = {}
        for values in product(*(axis.values for axis in axes)):
            case = replace(question, **{axis.key: value for axis, (_, value) in zip(axes, values, strict=True)})
            found = or_refusal(case, in_force, self._asking.part(self._done, self._count))
            cases[tuple(term for term, _ in values)] = self._kept(found)
            self._done += 1
            if len(self._refusals) == self._count:
                raise self._refusals[0]
            if self._asking.progress:
                self._asking.progress(self._done, self._count)
        return cases

    def _kept(self, found: Section | Refusal) -> Section | None:
        if isinstance(found, Refusal):
            self._refusals.append(found)
            return None
        if self.query.axes:  # the fractions of every day of every case would fill the memory
            bars = (bar for bar in found.bars if not bar.key.isdecimal() or bar.key == self.query.question.show)
            found = replace(found, bars=tuple(bars))
        self._sections.append(found)
        return found

    def shown(self, sections: Iterable[Section | None]) -> Figure:
        return named_figure(self.query.question.show or self.query.question.headline, sections)

    def crossed(self, key: str, cases: Cases, shown: Figure) -> OddsTable:
        down, across = self.query.axes
        columns = tuple(term for term, _ in across.values)
        rows = (
            Row(term.key, as_text(term), tuple(figure_in(cases[term, column], shown) for column in columns))
            for term, _ in down.values
        )
        corner = CROSSED.format(rows=down.name, columns=across.name)
        return OddsTable(key=key, title=shown.label, corner=corner, columns=columns, rows=tuple(rows))

    def report(self, tables: Sequence[OddsTable], *notes: Text) -> Report:
        told = dict.fromkeys(note for section in self._sections for note in section.notes)
        notes = (*told, *gaps(self._refusals), *notes)
        return Report(title=self.query.title, tables=tuple(tables), notes=notes, estimate=roughest(self._sections))


def _side_by_side(
    key: str, title: Text, names: tuple[Term, Term], sections: Sequence[Section | None], bars: bool
) -> OddsTable:
    figures = {figure.key: figure for section in sections for figure in summary(section)}
    for section in filter(None, sections) if bars else ():
        for bar in () if section.find(REST.key) else section.bars:
            figures.setdefault(bar.key, replace(bar, label=joined([section.bars_of, bar.label], ": ")))
    rows = (Row(f.key, f.label, tuple(figure_in(section, f) for section in sections)) for f in figures.values())
    return OddsTable(key=key, title=title, corner=as_text(""), columns=names, rows=tuple(rows))
