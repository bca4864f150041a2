"""Trying a setting's values to find the one that gives a wanted figure, and finding the settings that move it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace as with_values
from fractions import Fraction
from functools import reduce
from random import getrandbits
from typing import Any

from msgspec.structs import replace

from feldsher.core.odds_results import Figure, OddsTable, Row, Section, percent, rounded, tabled
from feldsher.core.world import World
from feldsher.house_rules import editing
from feldsher.house_rules.differences import value_in_words
from feldsher.house_rules.rulebook import Keys, house_rules, nested, settings_of
from feldsher.odds.asking import Asking, gaps, roughest, work_out_each
from feldsher.odds.queries import Query, listed_values
from feldsher.odds.registry import odds_of
from feldsher.odds.report import Lever, Report, Tuning, report_of
from feldsher.odds.sections import figure_in, named_figure, summary
from feldsher.text import Refusal, Term, Text, TypingHint, as_text, joined
from feldsher.text.spelling import excerpt

MOST_VALUES = 60
MOST_LEVERS = 8
# With no range given, so many values are tried on each side of the one in force.
EACH_WAY = 8
# The wanted figure comes first. The others show what it costs: fewer are maimed if more are killed.
MOST_COLUMNS = 4

ONE_CASE = Text(
    "Tuning takes one case: give every other value as one number, and leave out --against.",
    "Настройку подбирают для одного случая: задайте остальные величины одним числом и уберите «сравнить».",
)
NOT_WANTED = Text(
    "“{typed}” is not a figure with its wanted value. Write it like maimed=5% or mean=10.",
    "Из «{typed}» не понять, какая величина нужна и какой она должна быть. Пишите так: увечье=5% или среднее=10.",
)
NOT_AN_AMOUNT = Text(
    "“{typed}” is not a number. Write how much is wanted in digits, like 5.",
    "«{typed}» — не число. Напишите цифрами, сколько нужно, например 5.",
)
NOT_A_CHANCE = Text("“{figure}” is no chance, so give it without %.", "«{figure}» — не шанс, поэтому знак % не нужен.")
OVER_ALL = Text("A chance is at most 100%.", "Шанс не бывает больше 100%.")
WHICH_VALUES = Text(
    "Say which values to try: ⟨{key}=⟩4..16 or ⟨{key}=⟩1d4/1d6/1d8.",
    "Укажите, какие значения перебрать: ⟨{key}=⟩4..16 или ⟨{key}=⟩1к4/1к6/1к8.",
)
TOO_MANY_VALUES = Text("At most {most} values can be tried at once.", "За раз можно перебрать до {most} значений.")
IN_FORCE = Text("{value} (now)", "{value} (сейчас)")
NEAREST = Text("{value} (nearest)", "{value} (ближе всего)")
BEST = Text(
    "Nearest to {wanted} is {value}, which gives {figure} {shown}.",
    "Ближе всего к {wanted} значение {value}: при нём {figure} — {shown}.",
)
TO_APPLY = TypingHint(
    "Nothing has changed yet. The GM can apply it: rules set {key} {value}",
    "Правила пока прежние. Мастер может их изменить: правила задать {key} {value}",
)
ALREADY = Text("That is the value in force.", "Это значение и действует сейчас.")
UNMOVED = Text("None of these values moves this figure.", "Ни одно из этих значений на эту величину не влияет.")
LEVERS = Text(
    "The settings that most move “{figure}” (now {shown})",
    "Настройки, от которых сильнее всего зависит «{figure}» (сейчас {shown})",
)
CHANGE = Text("{key}: {was} → {now}", "{key}: {was} → {now}")
HOW_TRIED = Text(
    "Each number was moved by about a quarter each way, and each switch was turned over.",
    "Каждое число сдвигали примерно на четверть в обе стороны, а каждый переключатель — переключали.",
)
NO_LEVERS = Text("No small change of a setting moves it.", "Небольшие изменения настроек на неё не влияют.")
SETTING, VALUE = Text("setting", "настройка"), Text("value", "значение")

_WANTED = re.compile(r"([^=]+?)\s*(?:=\s*([0-9]{0,6}[.,]?[0-9]{1,9})\s*(%?))?")


def tuned(query: Query, world: World, asking: Asking) -> Report:
    """The answer under the rules in force, and then that setting's values or, with none named, the `levers`."""
    if query.axes:
        raise Refusal(ONE_CASE)
    question = query.question
    if not (wanted := _WANTED.fullmatch(question.want or question.show or question.headline)):
        in_form = NOT_AN_AMOUNT.format(typed=excerpt((question.want or "").rpartition("=")[2]))
        raise Refusal(NOT_WANTED, typed=excerpt(question.want or "")).at("want", in_form=in_form)
    # With one seed, estimates differ only where the rules do.
    asking = asking.given(query.options)
    asking = with_values(asking, seed=getrandbits(63) if asking.seed is None else asking.seed)
    trials = _Trials(query, world, asking, wanted[1])
    with editing.by_labels(world):
        return _values(trials, question.tune, wanted[2], bool(wanted[3])) if question.tune else _levers(trials)


class _Trials:
    """One question under the rules in force, and under the same with one setting changed."""

    def __init__(self, query: Query, world: World, asking: Asking, figure: str) -> None:
        self.world, self._query, self._asking, self._figure = world, query, asking, figure
        self._values, self.settings = settings_of(world.rules), editing.settings(world)
        self.now: Section | Refusal = Section()
        self._answers: list[Section | Refusal] = []

    def value(self, path: Keys) -> Any:
        return reduce(lambda place, key: place.get(key) if isinstance(place, dict) else None, path, self._values)

    def run(self, changes: Sequence[tuple[Keys, Any]]) -> tuple[Figure, list[Section | Refusal]]:
        """A sample of the wanted figure, and the answer after each change."""
        books = self._rulebooks(changes)
        others = [book for book in books if not isinstance(book, Refusal) and book is not self.world.rules]
        found = work_out_each([self._query.question], [self.world.rules, *others], self._asking)
        self.now = next(found)
        if isinstance(self.now, Section) and not self._figure.isdecimal():
            named_figure(self._figure, [self.now])  # a misspelling is told before the long part
        self._answers = [
            b if isinstance(b, Refusal) else self.now if b is self.world.rules else next(found) for b in books
        ]
        if not (sections := [each for each in self._answers if isinstance(each, Section)]):
            raise next(each for each in self._answers if isinstance(each, Refusal))
        return named_figure(self._figure, sections), self._answers

    def report(self, table: OddsTable, notes: Iterable[Text]) -> Report:
        title = self._query.title
        report = report_of(title, self.now) if isinstance(self.now, Section) else Report(title=title)
        estimate = roughest([self.now, *self._answers])
        return replace(report, tables=(table,) if table.rows else (), notes=(*report.notes, *notes), estimate=estimate)

    def _rulebooks(self, changes: Sequence[tuple[Keys, Any]]) -> list[Any]:
        """Checking whole rules is slow, and a number between two that the rules allow is allowed too."""
        path, rules, values = changes[0][0], self.world.rules, [value for _, value in changes]
        numbers = all(each == path and type(value) is int for each, value in changes)
        if numbers and any(s.key == ".".join(path) and s.kind == "number" for s in self.settings):
            ends = {value: self._rules(path, value) for value in (min(values), max(values))}
            if not any(isinstance(each, Refusal) for each in ends.values()):
                (section, key), made = path, ends | {self.value(path): rules}
                groups = {value: replace(getattr(rules, section), **{key: value}) for value in values}
                return [made.get(value) or replace(rules, **{section: group}) for value, group in groups.items()]
        return [self._rules(*change) for change in changes]

    def _rules(self, path: Keys, value: Any) -> Any:
        if value == self.value(path):
            return self.world.rules
        try:
            return _changed(self.world, nested(path, value))
        except Refusal as refusal:
            return refusal


def _values(trials: _Trials, tune: str, amount: str | None, in_percent: bool) -> Report:
    typed_key, _, typed = tune.partition("=")
    path = editing.path_of(trials.world, typed_key.strip())
    key, now = ".".join(path), trials.value(path)
    setting = next((each for each in trials.settings if each.key == key), None)
    values = _typed_values(trials.world, path, typed) if typed.strip() else _usual_values(key, now, setting)
    in_words = setting.in_words if setting else value_in_words
    shown, answers = trials.run([(path, value) for value in values])
    wanted = None if amount is None else _amount(shown, amount, in_percent)
    figures = [figure_in(each, shown) if isinstance(each, Section) else None for each in answers]
    reached = [(value, figure) for value, figure in zip(values, figures, strict=True) if figure]
    unmoved = len(reached) > 1 and len({figure.value for _, figure in reached}) == 1
    notes = [UNMOVED] if unmoved else []
    best = None
    if wanted is not None:
        # Of values that are as near, the one that changes the rules least.
        best, figure = min(reached, key=lambda each: (abs(each[1].value - wanted), _distance(each[0], now)))
        if not (unmoved and best == now):
            told = {"value": in_words(best), "figure": shown.label, "shown": figure.shown}
            notes.append(BEST.format(wanted=(percent if shown.is_chance else rounded)(wanted), **told))
            notes.append(ALREADY if best == now else TO_APPLY.format(key=key, value=_typed(best)))
    rows = []
    for value, found, answer in zip(values, figures, answers, strict=True):
        label = in_words(value)
        label = (IN_FORCE if value == now else NEAREST).format(value=label) if value in (now, best) else label
        others = [each for each in summary(answer) if each.key != shown.key] if isinstance(answer, Section) else []
        rows.append((Term(label.en, label.ru, _typed(value)), [found, *others][:MOST_COLUMNS] if found else []))
    table = tabled("tuning", setting.about if setting else as_text(key), VALUE if setting else as_text(key), rows)
    tuning = Tuning(key=key, values=tuple(values), now=now, best=best, best_shown=in_words(best))
    return replace(trials.report(table, [*gaps(answers), *notes]), tuning=tuning)


def _levers(trials: _Trials) -> Report:
    settings = (s for s in trials.settings if s.key not in odds_of(trials.world.game.key).definitions)
    tried = [(setting, value) for setting in settings for value in _neighbours(setting)]
    shown, answers = trials.run([(tuple(setting.key.split(".")), value) for setting, value in tried])
    if isinstance(trials.now, Refusal):
        raise trials.now
    now = figure_in(trials.now, shown) or shown
    moves = [
        (setting, value, figure)
        for (setting, value), answer in zip(tried, answers, strict=True)
        if isinstance(answer, Section) and (figure := figure_in(answer, shown)) and figure.value != now.value
    ]
    moves.sort(key=lambda move: -abs(move[2].value - now.value))
    keys = list(dict.fromkeys(setting.key for setting, _, _ in moves))[:MOST_LEVERS]
    moves = [move for key in keys for move in moves if move[0].key == key]
    rows = (
        Row(f"{s.key}={_typed(value)}", CHANGE.format(key=s.key, was=s.shown, now=s.in_words(value)), (figure,))
        for s, value, figure in moves
    )
    title, column = LEVERS.format(figure=shown.label, shown=now.shown), Term(shown.label.en, shown.label.ru, shown.key)
    table = OddsTable(key="levers", title=title, corner=SETTING, columns=(column,), rows=tuple(rows))
    levers = (Lever(s.key, s.about, joined([s.shown, s.in_words(value)], " → "), f) for s, value, f in moves)
    return replace(trials.report(table, [HOW_TRIED if moves else NO_LEVERS]), levers=tuple(levers))


def _neighbours(setting: editing.LabelledSetting) -> Iterator[Any]:
    if setting.kind == "number":
        step = max(abs(setting.value) // 4, 1)
        yield from (each for each in (setting.value - step, setting.value + step) if _allowed(setting, each))
    elif setting.kind in ("switch", "choice"):
        yield from (each for each in setting.choices or (False, True) if each != setting.value)


def _allowed(setting: editing.LabelledSetting | None, value: int) -> bool:
    least, most = (setting.least, setting.most) if setting else (None, None)
    return (least is None or least <= value) and (most is None or value <= most)


def _usual_values(key: str, now: Any, setting: editing.LabelledSetting | None) -> list[Any]:
    if isinstance(now, bool):
        return [False, True]
    if setting and setting.choices:
        return list(setting.choices)
    if not isinstance(now, int):
        raise Refusal(WHICH_VALUES, key=key)
    step = max(abs(now) // (2 * EACH_WAY), 1)
    around = (now + step * away for away in range(-EACH_WAY, EACH_WAY + 1))
    return [each for each in around if _allowed(setting, each)]


def _typed_values(world: World, path: Keys, typed: str) -> list[Any]:
    if len(texts := listed_values(typed)) > MOST_VALUES:
        raise Refusal(TOO_MANY_VALUES, most=MOST_VALUES)
    values: list[Any] = []
    for text in texts:
        # Finding what a setting takes is slow, and a range gives many plain numbers.
        if values and type(values[0]) is int and text.isdecimal() and len(text) < 7:
            value: Any = int(text)
        else:
            value = reduce(dict.__getitem__, path, editing.change_rules(world, {".".join(path): text}).changes)
        if value not in values:
            values.append(value)
    return values


def _amount(shown: Figure, amount: str, in_percent: bool) -> Fraction:
    wanted = Fraction(amount.replace(",", "."))
    if in_percent and not shown.is_chance:
        raise Refusal(NOT_A_CHANCE, figure=shown.label)
    if shown.is_chance and wanted > 100:
        raise Refusal(OVER_ALL)
    return wanted / 100 if shown.is_chance else wanted


def _distance(value: Any, now: Any) -> int:
    return abs(value - now) if isinstance(value, int) and isinstance(now, int) else int(value != now)


def _typed(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()


def _changed(world: World, changes: dict[str, Any]) -> Any:
    """A setting elsewhere cannot spoil the table's own rules, and reading them again for each value is slow."""
    own = {"own": world.rules.own, "tables": world.rules.tables}
    if changes.keys().isdisjoint([*own, "effects"]):
        with suppress(Refusal):  # perhaps only because an effect names one of them
            return replace(house_rules(world.game, changes, replace(world.rules, own={}, tables={})), **own)
    return house_rules(world.game, changes, world.rules)
