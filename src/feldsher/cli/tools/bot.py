"""Running a chat bot."""

from typing import Annotated

from msgspec.structs import replace

from feldsher.chat import settings
from feldsher.chat.settings import SERVICES, STARTERS
from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import OneOf, Words
from feldsher.core.options import Options
from feldsher.storage.location import default_path
from feldsher.text import Refusal, Text

NO_TOKEN = Text(
    "Paste the bot's token under “Players” on the GM's screen, or put it in the environment variable {variable}. "
    "docs/bots.md shows how to get one.",
    "Вставьте токен бота в разделе «Игроки» на экране мастера или запишите его в переменную окружения {variable}. "
    "Как его получить, рассказано в docs/ru/bots.md.",
)
PASTE_IT = Text("Paste the bot's token and press Enter:", "Вставьте токен бота и нажмите Enter:")
CONNECTING = Text("Connecting. Ctrl+C stops the bot.", "Подключаюсь. Остановить бота — Ctrl+C.")


class Bot(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "bot",
        "бот",
        "table",
        Text("Run the table in Telegram or Discord", "Вести стол в Telegram или Discord"),
        Text("bot telegram\nbot discord --new-campaigns nobody", "бот телеграм\nбот дискорд новые-кампании никто"),
    )
    service: Annotated[
        str, arg(OneOf(Text("SERVICE", "ГДЕ"), SERVICES), "где", "telegram or discord", "телеграм или дискорд")
    ]
    proxy: Annotated[
        str | None,
        flag(Words(500), "прокси", "such as socks5://host:1080, or none", "например, socks5://узел:1080; или «нет»"),
    ] = None
    new_campaigns: Annotated[
        str | None,
        flag(
            OneOf(Text("WHO", "КТО"), STARTERS),
            "новые-кампании",
            "who may start a campaign from a chat: anyone, gms or nobody",
            "кто может начать кампанию из чата: все, мастера или никто",
        ),
    ] = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.chat import launch, libraries

        service = SERVICES[self.service]
        libraries.require(service)
        saved = settings.load(default_path(), self.service)
        token = settings.token_in_environment(self.service) or saved.token or _ask_token(terminal)
        if not token:
            raise Refusal(NO_TOKEN, variable=settings.token_variable(self.service))
        chosen = replace(
            saved, token=token, proxy=self.proxy or saved.proxy, new_campaigns=self.new_campaigns or saved.new_campaigns
        )
        terminal.say(CONNECTING, "dim")
        launch.run(service, chosen, terminal.store, terminal.lang, terminal.say)


def _ask_token(terminal: Terminal) -> str:
    """As an ordinary line, erased afterwards: in the classic Windows console, Ctrl+V does not paste at a hidden one."""
    from rich.control import Control
    from rich.segment import ControlType

    if not terminal.attended:
        return ""
    terminal.say(PASTE_IT)
    try:
        typed = input()
    except EOFError:
        return ""
    for _ in range(0, max(len(typed), 1), terminal.console.width):
        terminal.console.control(Control((ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2)))
    return settings.as_pasted(typed)
