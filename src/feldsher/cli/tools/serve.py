"""The table in a browser."""

import sys
from contextlib import suppress
from typing import Annotated

from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.cli.tools.backups import restore
from feldsher.core.commands import Verb, flag
from feldsher.core.field_types import SWITCH, Number
from feldsher.core.options import Options
from feldsher.play import catalog
from feldsher.storage.backups import Backups
from feldsher.storage.faults import Fault
from feldsher.storage.location import default_path
from feldsher.text import Refusal, Text

OPEN = Text(
    "The table is open. This is the GM's link, so keep it to yourself:\n{url}",
    "Стол открыт. Это ссылка мастера, никому её не показывайте:\n{url}",
)
PHONES = Text(
    "Phones can reach it at {addresses}. Their QR codes are under “Players”.",
    "Телефонам он доступен по адресу {addresses}. QR-коды — в разделе «Игроки».",
)
KEEP_OPEN = Text(
    "This window is Feldsher's table: closing it, or Ctrl+C, ends the table. Every action is saved at once.",
    "В этом окне работает Фельдшер: закроете окно или нажмёте Ctrl+C — закроется и стол. Всё сохраняется сразу.",
)
ALREADY_OPEN = Text(
    "The table is already open, in another window of Feldsher. Showing it in the browser:\n{url}",
    "Стол уже открыт в другом окне Фельдшера. Показываю его в браузере:\n{url}",
)
EMPTIED = Text(
    "{path} has no campaigns, but its backups do. “feldsher restore” brings them back.",
    "В файле {path} нет кампаний, но они есть в резервных копиях. Их вернёт команда «feldsher восстановить».",
)
RESTORE = Text("Restore it now? [y/N]", "Восстановить сейчас? [д/Н]")


class Serve(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "serve",
        "стол",
        "table",
        Text("Open the table in a browser", "Открыть стол в браузере"),
        Text("serve\nserve --lan", "стол\nстол сеть"),
    )
    port: Annotated[
        int, flag(Number(0, 65535), "порт", "the port to listen on; 0 takes any free one", "порт; 0 — любой свободный")
    ] = 8747
    lan: Annotated[
        bool, flag(SWITCH, "сеть телефоны", "let phones on the same Wi-Fi in", "впустить телефоны из той же сети Wi-Fi")
    ] = False
    no_open: Annotated[bool, flag(SWITCH, "не-открывать", "do not open a browser", "не открывать браузер")] = False

    def run(self, terminal: Terminal, options: Options) -> None:
        import asyncio

        terminal.gather_campaigns()
        key = _key(terminal)
        campaign = terminal.campaign_name and terminal.campaign().id
        terminal.close()
        # A browser knows its own language, so only Russian, asked for here, is passed on.
        lang = "&lang=ru" if terminal.lang == "ru" else ""
        fragment = f"key={key}{lang}" + (f"&campaign={campaign}" if campaign else "")
        with suppress(KeyboardInterrupt):
            asyncio.run(self._serve(terminal, key, fragment))

    async def _serve(self, terminal: Terminal, key: str, fragment: str) -> None:
        import threading
        import webbrowser

        from feldsher.cli.running_table import is_running
        from feldsher.web.server.network import HOME, Network
        from feldsher.web.serving import serving

        try:
            network = Network(self.port)
        except Refusal:
            # A second double click. With these flags, more is wanted than a look at the table.
            if self.no_open or self.lan or terminal.json or not is_running(HOME, self.port, key):
                raise
            url = f"http://{HOME}:{self.port}/#{fragment}"
            terminal.say(ALREADY_OPEN.format(url=url))
            webbrowser.open(url)
            return
        async with serving(default_path(), network) as server:
            if self.lan:
                await network.close_lan()  # it may have reopened at only some of the addresses
                await network.open_lan()
            url = f"http://{HOME}:{network.port}/#{fragment}"
            terminal.answer(
                OPEN.format(url=url), {"url": url, "key": key, "port": network.port, "lan": network.addresses}
            )
            if not terminal.json:
                if network.addresses:
                    terminal.say(PHONES.format(addresses=network.addresses))
                terminal.say(KEEP_OPEN, "bold")
            sys.stdout.flush()
            if not self.no_open:
                # With some browsers the call lasts as long as the browser does.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            await server.quitting.wait()


def _key(terminal: Terminal) -> str:
    """Someone who started Feldsher with a double click has no other way to restore a damaged or deleted file."""
    from feldsher.web import seats

    try:
        if not catalog.listed(terminal.store) and Backups(default_path()).listed() and not terminal.json:
            _offer_to_restore(terminal, Refusal(EMPTIED, path=default_path()))
        return seats.of_gm(terminal.store).key
    except Fault as fault:
        if not (terminal.attended and fault.restorable and _offer_to_restore(terminal, fault)):
            raise
    return seats.of_gm(terminal.store).key


def _offer_to_restore(terminal: Terminal, trouble: Refusal) -> bool:
    terminal.refuse(trouble)
    if agreed := terminal.confirm(RESTORE):
        restore(terminal)
    return agreed
