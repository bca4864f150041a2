"""What the odds process does. It imports nothing of the server."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from feldsher import odds
from feldsher.core.commands import Action
from feldsher.core.options import Options
from feldsher.core.parsing.line import split
from feldsher.core.world import World
from feldsher.house_rules.rulebook import house_rules
from feldsher.odds import trials
from feldsher.text import Lang, Malformed
from feldsher.web import requests
from feldsher.web.schemas import Question
from feldsher.web.views.odds import ReportView, report_view

Format = Literal["exact", "csv", "drawn"]


def chances(world: World, action: Action, options: Options, quick: bool, lang: Lang, format: Format) -> Any:
    asking = odds.Asking(seconds=odds.QUICK, estimate="never") if quick else _asking(format).given(options)
    return _written(odds.chances(world, action, forced=options.force, advice=not quick, asking=asking), lang, format)


def answer(world: World, asked: Question, lang: Lang, format: Format, progress: Path | None = None) -> Any:
    if asked.line is not None and asked.question is None:
        query = odds.read_question(split(asked.line), world)
    elif asked.line is None and asked.question is not None:
        query = odds.fill_question(
            requests.named(asked.question, list(odds.questions())), requests.as_typed(asked.fields), world
        )
    else:
        raise Malformed(requests.ONE_OR_THE_OTHER)
    asking = replace(_asking(format), progress=partial(_tell, progress)) if progress else _asking(format)
    return _written(odds.answer(query, world.rules, asking=asking), lang, format)


def effects(world: World, changes: Mapping[str, Any], lang: Lang) -> ReportView:
    """The odds under the rules in force, and under the same with these changes."""
    after = house_rules(world.game, changes, world.rules)
    return report_view(odds.effects(world.game.key, world.rules, after), lang)


def trial(world: World, tried: trials.Trial, lang: Lang) -> ReportView:
    return report_view(trials.odds(world, tried), lang)


def _asking(format: Format) -> odds.Asking:
    """A program gets an estimate only if its line asks for one."""
    return odds.Asking(estimate="never" if format == "exact" else "if-needed")


def _tell(path: Path, done: int, count: int) -> None:
    with suppress(OSError):  # the answer matters more
        path.write_bytes(b"%d" % (100 * done // count))


def _written(report: odds.Report, lang: Lang, format: Format) -> Any:
    if format == "drawn":
        return report_view(report, lang)
    return report.describe(lang) if format == "exact" else report.csv(lang)
