"""`feldsher play`: a recap, then line after line."""

import sys
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import tools
from feldsher.cli.tools.play import PlayAtPrompt
from feldsher.core.options import ASK, Options
from feldsher.core.parsing.line import find_verb, split
from feldsher.play.lines.completion import completions
from feldsher.play.recap import recap
from feldsher.storage.location import default_path
from feldsher.text import Refusal, Text, fold

LEAVING = ("exit", "quit", "q", "выход", "выйти")

WELCOME = Text(
    "Tab completes, ↑ recalls, “help” lists the commands and “exit” leaves.",
    "Tab — подсказки, ↑ — прошлые строки, «справка» — команды, «выход» — закончить.",
)
LAST_TIME = Text("Last: #{number} {line}", "Последнее: #{number} {line}")
NOT_DONE = Text("Nothing was stored.", "Ничего не записано.")


def play(terminal: Terminal, options: Options, run: Callable[[Terminal, list[str]], None]) -> None:
    """`run` carries out one line."""
    campaign = terminal.campaign()
    # From here on, `use` in another window does not move this table.
    terminal.campaign_name = campaign.name
    terminal.real_dice = options.dice == ASK
    terminal.tell_news(campaign)
    if not terminal.json:
        terminal.painter.opening(campaign, recap(campaign.world(), terminal.lang))
        for record in campaign.log(count=1):
            terminal.say(LAST_TIME.format(number=record.number, line=record.line), "dim")
        terminal.say(WELCOME, "dim")
    for line in _lines(terminal):
        try:
            words = split(line)
            words = words[1:] if words[:1] == ["feldsher"] else words
            if fold(line) in LEAVING:
                return
            if words and not find_verb(words, [PlayAtPrompt]):
                run(terminal, words)
        except Refusal as refusal:
            terminal.refuse(refusal)
        except KeyboardInterrupt:
            terminal.console.print()
            terminal.say(NOT_DONE, "dim")


def _lines(terminal: Terminal) -> Iterator[str]:
    read: Callable[[], str] = input
    if sys.stdin.isatty() and sys.stdout.isatty():
        history = FileHistory(f"{default_path()}.history")
        session: PromptSession[str] = PromptSession(
            lambda: f"{terminal.campaign_name}> ", completer=_Completer(terminal), history=history
        )
        read = session.prompt
    while True:
        try:
            yield read()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class _Completer(Completer):
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        try:
            campaign, lang = self.terminal.campaign(), self.terminal.lang
            found = completions(document.text_before_cursor, campaign.world(), (*campaign.commands, *tools()), lang)
        except Refusal:
            return []
        return [Completion(each.word, -each.replaces, display_meta=each.about) for each in found]
