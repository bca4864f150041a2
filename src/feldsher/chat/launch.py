"""Starting a bot, with a clear word for each thing that can stop it."""

import asyncio
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from feldsher.chat.delivery.dispatcher import Service
from feldsher.chat.errors import BUG, BadToken, Unreachable
from feldsher.chat.settings import BotSettings
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal, Term, Text

SERVER_VARIABLE = "FELDSHER_TELEGRAM_API"

BAD_TOKEN = Text(
    "{service} does not accept this token. Copy it again, whole, from {source}, and put it in place of the old one.",
    "{service} не принимает этот токен. Скопируйте его заново и целиком {source} и вставьте вместо прежнего.",
)
SOURCES = {
    "telegram": Text("@BotFather", "у @BotFather"),
    "discord": Text("the Bot page of the Developer Portal", "на странице Bot в Developer Portal"),
}
NO_CONNECTION = Text(
    "{service} cannot be reached from this computer. Check the connection, or give the bot a proxy, and start it "
    "again. ({cause})",
    "{service} с этого компьютера недоступен. Проверьте соединение или укажите боту прокси и запустите его снова. "
    "({cause})",
)
NO_CONNECTION_BY_PROXY = Text(
    "{service} cannot be reached through the proxy {proxy}. Check the proxy, and start the bot again. ({cause})",
    "{service} недоступен через прокси {proxy}. Проверьте прокси и запустите бота снова. ({cause})",
)

# The tokens of Discord's interactions are in the addresses that answer them.
_IN_AN_ADDRESS = r"(?<=/)(?:webhooks|interactions)/[0-9]+/[^/\s'\"]+"


class Redacting(logging.Formatter):
    """Libraries put addresses in their errors, and Telegram's hold the token."""

    def __init__(self, token: str, lang: Lang) -> None:
        super().__init__("%(asctime)s %(message)s", "%H:%M:%S")
        self._lang = lang
        # Without the bot's id, which is public, and the colon after it, which an address may have escaped.
        self._secrets = re.compile(f"{re.escape(token.rpartition(':')[2] or token)}|{_IN_AN_ADDRESS}")

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.msg, Text):
            record.msg = record.msg.say(self._lang)
        return self.redacted(super().format(record))

    def redacted(self, text: str) -> str:
        return self._secrets.sub("…", text)


def run(
    service: Term,
    settings: BotSettings,
    store: Store,
    lang: Lang,
    say: Callable[[Text], None],
    handler: logging.Handler | None = None,
    until: Callable[[], object] | None = None,
) -> None:
    """Serve until Ctrl+C or SIGTERM, or until `until`, which is called in a thread, returns.

    `say` is first called when the bot is connected. The log goes to `handler` or standard error, with secrets removed.
    Raises `Refusal` for whatever the bot's owner can put right.
    """
    redacting, handler = Redacting(settings.token, lang), handler or logging.StreamHandler(sys.stderr)
    handler.setFormatter(redacting)
    logging.root.addHandler(handler)
    try:
        adapter = _adapter(service.key, settings)
        asyncio.run(_serve(adapter, store, say, until))
    except asyncio.CancelledError:
        return
    except BadToken:
        raise Refusal(BAD_TOKEN, service=service, source=SOURCES[service.key]) from None
    except Unreachable as error:
        words = NO_CONNECTION_BY_PROXY if adapter.proxy else NO_CONNECTION
        cause = redacting.redacted(str(error))[:200]
        raise Refusal(words, service=service, proxy=str(adapter.proxy), cause=cause) from None
    except Refusal:
        raise
    except Exception:
        # Python's own traceback would not be redacted.
        logging.getLogger(__name__).exception(BUG)
        raise SystemExit(1) from None
    finally:
        logging.root.removeHandler(handler)


async def _serve(
    adapter: Service, store: Store, say: Callable[[Text], None], until: Callable[[], object] | None
) -> None:
    """A system that shuts the bot down gets the same orderly stop as Ctrl+C."""
    serving, loop = asyncio.create_task(adapter.run(store, say)), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # it has already stopped
            loop.call_soon_threadsafe(serving.cancel)

    before = signal.signal(signal.SIGTERM, stop)
    if until:
        threading.Thread(target=lambda: stop(until()), daemon=True).start()
    try:
        await serving
    finally:
        signal.signal(signal.SIGTERM, before)


def _adapter(key: str, settings: BotSettings) -> Service:
    if key == "telegram":
        from feldsher.chat.telegram.client import Telegram

        return Telegram(settings, os.environ.get(SERVER_VARIABLE))
    from feldsher.chat.discord.client import Discord

    return Discord(settings)
