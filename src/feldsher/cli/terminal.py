"""The person at the keyboard: their language, their campaign, and how to reach them."""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from feldsher.core.parsing.line import NO_VALUE
from feldsher.games import with_games
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.storage.backups import Backups
from feldsher.storage.faults import refusing
from feldsher.storage.location import default_path, named_path, usual_path
from feldsher.storage.store import Store
from feldsher.text import Lang, Malformed, Refusal, Text, fold
from feldsher.text.spelling import LANGUAGE_NAMES

if TYPE_CHECKING:
    from rich.console import Console

    from feldsher.cli.drawing import Painter

YES, NO = ("y", "yes", "д", "да"), ("n", "no", "н", "нет")
_VALUED = {"--campaign": "campaign", "--кампания": "campaign", "--lang": "lang", "--язык": "lang"}

NO_CAMPAIGN = with_games(
    "There is no campaign yet. Make one: feldsher new Saltmarsh --system {game} (or {other_game}).",
    "Кампании пока нет. Создайте её: feldsher новая Солтмарш система {game} (или {other_game}).",
)
NONE_CHOSEN = Text(
    "No campaign is chosen. “feldsher campaigns” lists them, and “feldsher restore” brings back any that are gone.",
    "Кампания не выбрана. Список покажет «feldsher кампании», а пропавшие вернёт «feldsher восстановить».",
)
NO_SUCH_LANGUAGE = Text("--lang is ru or en.", "После --lang нужно ru или en.")
MAY_FORCE = Text("The GM can overrule this with --force.", "Мастер может настоять, добавив слово «вопреки».")


def no_campaign() -> Refusal:
    """Backups mean that there have been campaigns, even if the file has since been emptied or deleted."""
    return Refusal(NONE_CHOSEN if Backups(default_path()).listed() else NO_CAMPAIGN)


class Terminal:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.json = False
        self.campaign_name: str | None = None
        # `play --dice ask`: ask for every roll that a line does not settle otherwise.
        self.real_dice = False
        self._store: Store | None = None

    def take_flags(self, argv: Sequence[str]) -> list[str]:
        """Take out the flags that are about the terminal and not the game."""
        words, rest = [], iter(argv)
        for word in rest:
            name, equals, value = word.partition("=")
            if word == "--json":
                self.json = True
            elif name not in _VALUED:
                words.append(word)
            elif not (value := value if equals else next(rest, "")):
                hint = "ru|en" if _VALUED[name] == "lang" else Text("NAME", "НАЗВАНИЕ")
                raise Malformed(NO_VALUE, name=name, hint=hint)
            elif _VALUED[name] == "campaign":
                self.campaign_name = value
            elif lang := LANGUAGE_NAMES.find(value):
                self.lang = "ru" if lang == "ru" else "en"
            else:
                raise Malformed(NO_SUCH_LANGUAGE)
        return words

    @property
    def store(self) -> Store:
        self._store = self._store or Store(default_path())
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def gather_campaigns(self) -> None:
        """Take in any that the Microsoft Store's Python has kept apart, and say so."""
        from feldsher.migrations.microsoft_store import gather
        from feldsher.storage.merging import merge

        self.close()
        for news in () if named_path() else gather(usual_path(), merge):
            print(news.say(self.lang), file=sys.stderr)

    def tell_news(self, campaign: Campaign) -> None:
        """On standard error, so that standard output holds only the result. With `--json` it waits for a person."""
        if not self.json and (news := campaign.news()):
            print(*(line.say(self.lang) for line in news), sep="\n", file=sys.stderr)
            with suppress(Refusal):  # a file that cannot be written to can still be read
                campaign.clear_news()

    def campaign_if_any(self) -> Campaign | None:
        if self.campaign_name:
            return catalog.find(self.store, self.campaign_name)
        # Merely asking for help should leave no file behind.
        with refusing(default_path()):
            exists = default_path().exists()
        return catalog.chosen(self.store) if exists else None

    def campaign(self) -> Campaign:
        campaign = self.campaign_if_any()
        if campaign is None:
            raise no_campaign()
        return campaign

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console  # a program reading JSON does not pay for it

        # No markup or emoji codes: a name is text, whatever it looks like.
        return Console(markup=False, emoji=False, highlight=False)

    @property
    def painter(self) -> "Painter":
        from feldsher.cli.drawing import Painter

        return Painter(self.console, self.lang)

    @property
    def attended(self) -> bool:
        """Whether a person is there to answer a question."""
        return not self.json and sys.stdin.isatty()

    def say(self, words: Text, style: str = "") -> None:
        self.console.print(words.say(self.lang), style=style, soft_wrap=True)

    def emit(self, described: object) -> None:
        """The one JSON object of `--json`."""
        print(json.dumps(described, ensure_ascii=(sys.stdout.encoding or "").lower() != "utf-8"))

    def answer(self, words: Text, described: object) -> None:
        if self.json:
            self.emit(described)
        else:
            self.say(words)

    def ask(self, question: Text) -> str:
        """On standard error, so that standard output holds only the result."""
        print(question.say(self.lang), end=" ", file=sys.stderr, flush=True)
        return input()

    def confirm(self, question: Text) -> bool:
        """False if nobody is there to answer."""
        return self.attended and fold(self.ask(question)) in YES

    def refuse(self, refusal: Refusal) -> None:
        advice = [MAY_FORCE.say(self.lang)] if refusal.forceable else []
        for line in refusal.say(self.lang).splitlines() + advice:
            if sys.stderr.isatty():
                from textwrap import fill

                line = fill(line, self.console.width, break_long_words=False, break_on_hyphens=False)
            print(line, file=sys.stderr)
