"""`--odds` on an action, and the `odds` command."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from msgspec import structs

from feldsher import odds
from feldsher.cli.terminal import Terminal
from feldsher.cli.writing import path_of, write
from feldsher.core.commands import fields_of
from feldsher.core.odds_results import plain
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.house_rules.rulebook import default_world
from feldsher.house_rules.rules_file import read_settings
from feldsher.play.corrections import to_try
from feldsher.text import Malformed, Refusal, Term, Text, fold

SHIPPED = Term("shipped rules", "исходные правила", "shipped")
OWN = Term("the campaign's rules", "правила кампании", "campaign")
BY_FILE = Text("Counted by the rules in {rules}.", "Посчитано по правилам из файла {rules}.")
BY_CAMPAIGN = Text("Counted by the rules of “{name}”.", "Посчитано по правилам кампании «{name}».")
ONLY_FOR_QUESTIONS = Text(
    "An action goes by its campaign's rules. --rules and --against are for the questions that “odds” lists.",
    "Действие идёт по правилам своей кампании. «Правила» и «сравнить» — только для вопросов, которые выводит «шансы».",
)
SAVED = Text("Saved as {path}", "Сохранено в {path}")
COUNTED = Text("Counted {share}%… Ctrl+C stops it.", "Посчитано {share}%… Остановить: Ctrl+C.")


def run_odds(terminal: Terminal, words: Sequence[str], rules: str | None, against: str | None, csv: str | None) -> None:
    """The last three are files, as `odds` takes them."""
    if not words or fold(words[0]) in ("help", "справка"):
        from feldsher.cli.charts import show_questions

        show_questions(terminal, words[1:])
        return
    try:
        report = _answered(terminal, words, rules, against)
    except Malformed:
        campaign = terminal.campaign_if_any()
        if not campaign or not odds.is_action(words, campaign.commands, campaign.world()):
            raise
        if rules or against:
            raise Refusal(ONLY_FOR_QUESTIONS) from None
        report = of_action(terminal, campaign.world(), to_try(campaign, campaign.read(words)))
    show_report(terminal, report, csv)


def of_action(terminal: Terminal, world: World, request: Request) -> odds.Report:
    with _asking(terminal) as asking:
        return odds.of_request(world, request, asking)


def _answered(terminal: Terminal, words: Sequence[str], rules: str | None, against: str | None) -> odds.Report:
    question, rest = odds.find_question(words)
    # The chosen campaign is opened only for a question that may name one of its characters.
    naming = question.of_party or (
        any(field.kind.widget == "name" for field in fields_of(question)) and rest and not _is_flag(question, rest[0])
    )
    campaign = terminal.campaign_if_any() if terminal.campaign_name or naming else None
    if campaign and campaign.system == question.game:
        world = odds.world_with_log(campaign) if question.of_log else campaign.world()
        name, source = OWN, BY_CAMPAIGN.format(name=campaign.name)
    else:
        world, name, source = default_world(question.game), SHIPPED, None
    if rules:
        world, name, source = _under(world, rules), plain(rules), BY_FILE.format(rules=rules)
    query = odds.read_question(words, world)
    with _asking(terminal) as asking:
        if against:
            names = (structs.replace(name, key="before"), structs.replace(plain(against), key="after"))
            return odds.compare(query, world.rules, _under(world, against).rules, names=names, asking=asking)
        report = odds.answer(query, world.rules, asking=asking)
    return structs.replace(report, notes=(*report.notes, source)) if source else report


def _is_flag(question: type[odds.OddsQuestion], word: str) -> bool:
    return word.startswith(("-", "—")) or any(
        fold(word) in map(fold, field.spellings()) for field in fields_of(question)
    )


def _under(world: World, path: str) -> World:
    return odds.under(world, read_settings(path_of(path)))


@contextmanager
def _asking(terminal: Terminal) -> Iterator[odds.Asking]:
    """Progress goes to standard error, and only once the wait is long enough to wonder about."""
    next_at, shown = monotonic() + 1, 0
    ending = "\r" if sys.stderr.isatty() else "\n"

    def show(done: int, count: int) -> None:
        nonlocal next_at, shown
        if monotonic() > next_at and done < count:
            line = COUNTED.format(share=100 * done // count).say(terminal.lang)
            print(line, end=ending, file=sys.stderr, flush=True)
            next_at, shown = monotonic() + (0.2 if sys.stderr.isatty() else 5), len(line)

    try:
        # A person gets an estimate where nothing exact can be had, and a program only if it asks for one.
        yield odds.Asking(estimate="never" if terminal.json else "if-needed", progress=show)
    finally:
        if shown and sys.stderr.isatty():
            print(" " * shown, end="\r", file=sys.stderr, flush=True)


def show_report(terminal: Terminal, report: odds.Report, csv: str | None = None) -> None:
    if csv and csv != "-":
        write(path_of(csv), report.csv(terminal.lang).encode("utf-8-sig"), replace=True)
    if terminal.json:
        terminal.emit(report.describe(terminal.lang))
    elif csv == "-":
        print(report.csv(terminal.lang).replace("\r\n", "\n"), end="")
    else:
        from feldsher.cli.charts import draw

        draw(terminal, report)
        if csv:
            terminal.say(SAVED.format(path=csv), "dim")
