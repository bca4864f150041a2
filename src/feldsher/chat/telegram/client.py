"""Telegram, by long polling, so that the bot needs no public address."""

import asyncio
import html
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, takewhile
from typing import Any, NamedTuple

import msgspec
from aiogram import Bot, exceptions, types
from aiogram.client.default import DefaultBotProperties
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.utils.token import TokenValidationError

from feldsher.chat.conversation.handler import Handled
from feldsher.chat.conversation.routing import all_commands
from feldsher.chat.delivery.dispatcher import Dispatcher, RetryLater, Service, Undeliverable, backoff
from feldsher.chat.delivery.rate_limits import Limit, RateLimiter
from feldsher.chat.errors import NO_ANSWER, UNREADABLE, BadToken, Unreachable
from feldsher.chat.messages.markup import MOST_BUTTONS, MOST_STYLES, Dialect, Style, length
from feldsher.chat.proxy.choosing import choose
from feldsher.chat.settings import BotSettings
from feldsher.chat.telegram import files
from feldsher.chat.telegram import updates as telegram_updates
from feldsher.chat.telegram.payloads import Update
from feldsher.chat.telegram.session import Session
from feldsher.storage.chat_events import Event, Outgoing, Upload
from feldsher.storage.store import Store
from feldsher.text import LANGUAGES, Text

log = logging.getLogger(__name__)

POLL_SECONDS = 25
KINDS_OF_UPDATE = ["message", "callback_query"]
# Two labels share a row if each is at most this long.
SHORT_LABEL = 18

READY = Text(
    "@{name} is running. Add it to a group, or open https://t.me/{name}.",
    "Бот @{name} работает. Добавьте его в группу или откройте https://t.me/{name}.",
)
IN_PRIVACY_MODE = Text(
    "Make it an admin of the group. Otherwise it is sure to see only replies to its messages and /command@{name}.",
    "Сделайте его администратором группы. Иначе до него надёжно доходят лишь ответы на его сообщения и команды вида "
    "/command@{name}.",
)
ADVICE = Text(
    "If I miss a command in a group, send it as a reply to me, or make me an admin. "
    "What the GM writes to me privately is played at the same table: that is the place for secrets.",
    "Если в группе я не слышу команду, пришлите её ответом на моё сообщение или сделайте меня администратором. "
    "Команды из личного чата со мной идут за тот же стол: всё тайное мастеру лучше писать туда.",
)
RUNS_TWICE = Text(
    "Another program is taking this bot's messages, or it has a webhook. Stop that one.",
    "Сообщения этого бота забирает другая программа или вебхук. Остановите её.",
)

_TAGS: dict[Style, str] = {"bold": "b", "italic": "i", "struck": "s", "code": "code"}
# Telegram finds mentions in plain text. A word joiner, which has no width, hides them from it.
_LIVE = re.compile(r"@(?=\w|$)")
_JOINER = "\u2060"


class Limits(NamedTuple):
    """Each a little under Telegram's own, since messages do not all take the same time on the way."""

    chat: Limit = Limit(1, 1.05)
    group: Limit = Limit(20, 61)
    overall: Limit = Limit(30, 1.05)


def mark(words: str, style: Style) -> str:
    escaped = html.escape(words if style == "code" else _LIVE.sub(f"@{_JOINER}", words), quote=False)
    return f"<{_TAGS[style]}>{escaped}</{_TAGS[style]}>" if style in _TAGS else escaped


class Telegram(Service):
    dialect = Dialect(mark, longest=4096, longest_aside=200, advice=ADVICE)
    dispatcher: Dispatcher

    def __init__(self, settings: BotSettings, server: str | None = None, limits: Limits | None = None) -> None:
        api = TelegramAPIServer.from_base(server) if server else PRODUCTION
        self.settings, self.proxy = settings, choose(settings.proxy, api.base)
        self._session = Session(api, self.proxy)
        try:
            self._bot = Bot(
                settings.token, self._session, DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
            )
        except TokenValidationError:
            raise BadToken from None
        self._per_chat, self._per_group, self._overall = map(RateLimiter, limits or Limits())

    async def run(self, store: Store, say: Callable[[Text], None]) -> None:
        try:
            me = await self._introduce()
            self.dispatcher = Dispatcher(store, f"telegram {me.id}", self)
            async with self.dispatcher:
                say(READY.format(name=me.username))
                if not me.can_read_all_group_messages:
                    say(IN_PRIVACY_MODE.format(name=me.username))
                await self._poll(me, say)
        except (exceptions.TelegramUnauthorizedError, exceptions.TelegramNotFound):
            raise BadToken from None
        finally:
            await self._bot.session.close()

    async def deliver(self, messages: Sequence[Outgoing]) -> int:
        first = messages[0]
        chat, topic = telegram_updates.place(first.person or first.chat)
        if chat < 0:
            await self._per_group.wait(chat)
        await self._per_chat.wait(chat)
        await self._overall.wait()
        text, buttons, taken = self._merged(messages)
        with _failures():
            try:
                await self._post(chat, topic, text, buttons, first.rewrites)
            except exceptions.TelegramMigrateToChat as moved:
                await self.dispatcher.in_store_thread(
                    self.dispatcher.handler.tables.move, first.chat, str(moved.migrate_to_chat_id)
                )
                await self._post(moved.migrate_to_chat_id, None, text, buttons, None)
        return taken

    async def acknowledge(self, event: Event, answer: Handled) -> None:
        """Every press must be answered, or its button spins. After a few seconds it is too late."""
        for failures in range(3 if event.pressed else 0):
            try:
                with suppress(Undeliverable), _failures():
                    query = event.key.removeprefix(telegram_updates.PRESS)
                    await self._bot.answer_callback_query(query, answer.aside, show_alert=bool(answer.aside))
                return
            except RetryLater as later:
                await asyncio.sleep(later.seconds or backoff(failures))

    async def download(self, upload: Upload) -> bytes:
        return await files.download(self._bot, upload.ref)

    async def _introduce(self) -> types.User:
        try:
            me = await self._bot.get_me()
        except (exceptions.TelegramNetworkError, exceptions.TelegramServerError, exceptions.ClientDecodeError) as error:
            raise Unreachable(error) from None
        verbs = {command.verb.name.en.replace("-", "_"): command.verb for command in reversed(all_commands())}
        abouts = [
            (name, Text(verb.about.en, f"{verb.name.ru}: {verb.about.ru}")) for name, verb in sorted(verbs.items())
        ]
        for lang in LANGUAGES:
            menu = [types.BotCommand(command=name, description=about.say(lang)) for name, about in abouts]
            # The bot works without its menu.
            with suppress(RetryLater, Undeliverable), _failures():
                await self._bot.set_my_commands(menu, language_code=None if lang == "en" else lang)
        return me

    async def _poll(self, me: types.User, say: Callable[[Text], None]) -> None:
        offset, failures = None, 0
        while True:
            try:
                with _failures():
                    updates: list[Any] = await self._bot.get_updates(
                        offset, timeout=POLL_SECONDS, allowed_updates=KINDS_OF_UPDATE, request_timeout=POLL_SECONDS + 10
                    )
            except (RetryLater, Undeliverable) as error:
                if isinstance(error.__cause__, exceptions.TelegramConflictError):
                    say(RUNS_TWICE)
                await asyncio.sleep(getattr(error, "seconds", None) or backoff(failures))
                failures += 1
                continue
            await self._receive(updates, me)
            # Only now are they confirmed. No offset is kept past that: after an idle week, ids start anywhere.
            offset, failures = updates[-1]["update_id"] + 1 if updates else None, 0

    async def _receive(self, updates: list[Any], me: types.User) -> None:
        events, moves = list[Event](), list[tuple[str, str]]()
        for raw in updates:
            try:
                # By way of JSON, which also rejects text that could not be stored.
                update = msgspec.json.decode(msgspec.json.encode(raw), type=Update)
                moves += telegram_updates.moves(update)
                events += telegram_updates.events(update, me, self._session.clock_ahead)
            except Exception as error:
                # Whatever is wrong with it, Telegram would send it again for ever, and nothing after it.
                log.warning(UNREADABLE.format(cause=str(error)))
        for was, now in moves:
            await self.dispatcher.in_store_thread(self.dispatcher.handler.tables.move, was, now)
        await self.dispatcher.receive(events)

    def _merged(self, messages: Sequence[Outgoing]) -> tuple[str, dict[str, str], int]:
        """A group gets twenty messages a minute, so answers that had to wait go out together."""
        text, buttons, taken = messages[0].text, messages[0].buttons, 1
        for message in islice(takewhile(lambda each: not (each.asks or each.rewrites), messages), 1, None):
            # A later button takes the place of an earlier one with its label, which it has made stale.
            more = {label: token for label, token in buttons.items() if label not in message.buttons} | message.buttons
            longer = f"{text}\n\n{message.text}"
            fits = length(longer) <= self.dialect.longest and longer.count("</") <= MOST_STYLES
            if not fits or len(more) > MOST_BUTTONS:
                break
            text, buttons, taken = longer, more, taken + 1
        return text, buttons, taken

    async def _post(
        self, chat: int, topic: int | None, text: str, buttons: dict[str, str], rewrites: str | None
    ) -> None:
        keyboard = _keyboard(buttons)
        if rewrites:
            # The message may have been deleted.
            with suppress(exceptions.TelegramBadRequest):
                await self._bot.edit_message_text(text, chat_id=chat, message_id=int(rewrites), reply_markup=keyboard)
                return
        await self._bot.send_message(chat, text, message_thread_id=topic, reply_markup=keyboard)


def _keyboard(buttons: dict[str, str]) -> types.InlineKeyboardMarkup | None:
    rows: list[list[types.InlineKeyboardButton]] = []
    for label, token in buttons.items():
        if not rows or len(rows[-1]) == 2 or max(len(label), len(rows[-1][0].text)) > SHORT_LABEL:
            rows.append([])
        rows[-1].append(types.InlineKeyboardButton(text=label, callback_data=token))
    return types.InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


@contextmanager
def _failures() -> Iterator[None]:
    """aiogram retries nothing by itself."""
    try:
        yield
    except exceptions.TelegramRetryAfter as error:
        raise RetryLater(error.retry_after) from error
    except (exceptions.TelegramNetworkError, exceptions.TelegramServerError, exceptions.ClientDecodeError) as error:
        log.warning(NO_ANSWER.format(cause=error))
        raise RetryLater from error
    except exceptions.TelegramUnauthorizedError:
        raise
    except exceptions.TelegramAPIError as error:
        raise Undeliverable(error.message) from error
