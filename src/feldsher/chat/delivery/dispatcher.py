"""Many chats at once. Each has its own queue of events and of messages, so none waits for another."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from typing import Any, Protocol, Self, TypeVar

from msgspec.structs import replace

from feldsher.chat.conversation.context import NeedsWorker
from feldsher.chat.conversation.handler import EventHandler, Handled
from feldsher.chat.delivery.queues import KeyedQueues
from feldsher.chat.errors import BROKEN, BUG, REFUSED
from feldsher.chat.messages.markup import Dialect
from feldsher.chat.proxy.choosing import Proxy
from feldsher.chat.settings import BotSettings
from feldsher.storage.chat_events import Event, Outgoing, Upload
from feldsher.storage.chat_messages import FROM_THIS_COMPUTER
from feldsher.storage.faults import Fault
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal, Text
from feldsher.workers import Workers

log = logging.getLogger(__name__)
T = TypeVar("T")

# Odds that take longer than so many seconds are answered out of turn, so many at a time, and their chat plays on.
PATIENCE, MOST_OUT_OF_TURN = 2.0, 8
# A chat with this many events and messages waiting is not listened to until it has caught up.
LONGEST_QUEUE = 500
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 60.0
LOOK_EVERY = 2.0
TIDY_EVERY = 6 * 3600
# A command that has waited longer is skipped: the game has gone on without it.
STALE_MINUTES = 10

FLOODED = Text(
    "Too much at once. I am skipping new messages until I have answered the earlier ones.",
    "Слишком много сразу. Пока не отвечу на прежние сообщения, новые буду пропускать.",
)
SKIPPED = Text(
    "I was offline, and have skipped the commands sent here more than {minutes} minutes ago. "
    "Send again any that you still want.",
    "Меня не было в сети, поэтому команды старше {minutes} минут я пропустил. Если они ещё нужны, отправьте их снова.",
)
REDIRECTED = Text(
    "I cannot write in the chat where this answer belongs: it may be closed, or I may lack the right ({cause}). "
    "Your command was dealt with, so do not repeat it. Here is the answer.",
    "Не могу ответить в общем чате: возможно, он закрыт или у меня нет прав ({cause}). "
    "Команду я обработал, повторять её не нужно. Вот ответ.",
)
CANNOT_REACH = Text(
    "I have a private answer, and cannot write first. Whoever is waiting for it: send me /start in a private chat.",
    "У меня есть личный ответ, но первым я писать не могу. Кто его ждёт, отправьте мне /start в личном чате.",
)


class RetryLater(Exception):
    """Try again: after this many seconds, or if the service did not say, after a pause that grows."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class Undeliverable(Exception):
    """Trying again would not help."""


class Service(Protocol):
    """What the dispatcher needs of Telegram or Discord."""

    dialect: Dialect
    settings: BotSettings
    proxy: Proxy | None

    async def run(self, store: Store, say: Callable[[Text], None]) -> None:
        """Serve until cancelled. `say` speaks to whoever started the bot."""

    async def deliver(self, messages: Sequence[Outgoing]) -> int:
        """Send the first of these, which all go to one place. Any that follow it may be merged into it.

        Returns how many were sent. Raises `RetryLater` or `Undeliverable` if none was.
        """

    async def acknowledge(self, event: Event, answer: Handled) -> None:
        """Whatever the service expects for an event besides its messages."""

    async def download(self, upload: Upload) -> bytes:
        """The file's contents, or a `Refusal`."""


class Dispatcher:
    """Stores a service's events, has each answered once and in its chat's order, and sends the answers."""

    def __init__(self, store: Store, bot: str, service: Service) -> None:
        self.handler, self._service = EventHandler(store, bot, service.dialect, service.settings.new_campaigns), service
        # SQLite takes one writer at a time anyway. Each chat has one job in this queue at most, so they take turns.
        self._store_thread = ThreadPoolExecutor(1, "store")
        self._workers, self._out_of_turn = Workers(niceness=10), 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._events = KeyedQueues[Event](self._answer_first, self.spawn)
        self._outgoing = KeyedQueues[Outgoing](self._deliver_first, self.spawn)
        self._flooded: set[str] = set()
        # When each chat was last told that its old commands were skipped.
        self._told_of_skipping: dict[str, float] = {}
        self._closed = False

    async def __aenter__(self) -> Self:
        """Takes up whatever the last run left unsent or unanswered."""
        stored = self.handler.message_store
        await self.in_store_thread(stored.tidy)
        self._send(await self.in_store_thread(stored.waiting))
        for event in await self.in_store_thread(stored.unanswered):
            self._events.add(event.chat, event)
        self._tidying = asyncio.create_task(_every(TIDY_EVERY, lambda: self._until_stored(stored.tidy)))
        self._looking = asyncio.create_task(_every(LOOK_EVERY, self.take_up_local_events))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._tidying.cancel()
        self._looking.cancel()
        # An event that was just being stored may start one more.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        self._closed = True
        self._store_thread.shutdown()

    async def receive(self, events: Sequence[Event]) -> None:
        """Once this returns, the events are stored and will be answered, by this run or the next."""
        arriving = Counter[str]()
        events = [replace(event, sent=event.sent or time.time()) for event in events]
        admitted = [event for event in events if self._fits_queue(event, arriving)]
        fresh = await self._until_stored(self.handler.message_store.accept, admitted) if admitted else []
        for event in fresh:
            self._events.add(event.chat, event)
        for event in set(events) - set(fresh):
            aside = None if event in admitted else FLOODED.say(event.person.lang)
            self.spawn(self._service.acknowledge(event, Handled([], aside)))

    async def settled(self) -> None:
        """Wait until there is nothing left to answer or to send."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def in_store_thread(self, work: Callable[..., T], *args: Any) -> T:
        """Call `work` in the one thread that may use the store."""
        if self._closed:
            raise asyncio.CancelledError
        return await asyncio.get_running_loop().run_in_executor(self._store_thread, work, *args)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error(BUG, exc_info=task.exception())

    def _fits_queue(self, event: Event, arriving: Counter[str]) -> bool:
        arriving[event.chat] += 1
        if arriving[event.chat] + self._events.length(event.chat) + self._outgoing.length(event.chat) <= LONGEST_QUEUE:
            self._flooded.discard(event.chat)
            return True
        if event.chat not in self._flooded:
            self._flooded.add(event.chat)
            self._send([self._notice(FLOODED, "", event.chat, event.person.lang)])
        return False

    async def _answer_first(self, events: Sequence[Event]) -> int:
        oldest = time.time() - STALE_MINUTES * 60
        if stale := list(takewhile(lambda event: event.sent < oldest, events)):
            self._send(await self._until_stored(self._skip, stale))
            return len(stale)
        turn_over = asyncio.Event()
        self.spawn(self._answer(events[0], turn_over))
        await turn_over.wait()
        return 1

    async def _answer(self, event: Event, turn_over: asyncio.Event) -> None:
        results: dict[Hashable, Any] = {}
        try:
            while True:
                try:
                    answer = await self._until_stored(self.handler.answer, event, results)
                except NeedsWorker as job:
                    results[job.key] = await (self._odds(job, turn_over) if job.key == "odds" else self._work(job))
                else:
                    self._send(answer.messages)
                    self.spawn(self._service.acknowledge(event, answer))
                    return
        finally:
            turn_over.set()

    async def _odds(self, job: NeedsWorker, turn_over: asyncio.Event) -> Any:
        """They change nothing, so later commands need not wait for them."""
        timer = asyncio.get_running_loop().call_later(PATIENCE, turn_over.set)
        if self._out_of_turn >= MOST_OUT_OF_TURN:
            timer.cancel()
        self._out_of_turn += 1
        try:
            return await self._work(job, urgent=False)
        finally:
            self._out_of_turn -= 1
            timer.cancel()

    def _skip(self, events: Sequence[Event]) -> list[Outgoing]:
        """Mark one chat's events as answered without playing them. The chat is told once for each absence."""
        last, stored = events[-1], self.handler.message_store
        with self.handler.store.writing():
            context = self.handler.context(last)
            skipped = [event for event in events if stored.take(event) and (context.at or event.manner == "direct")]
            if not skipped or last.sent < self._told_of_skipping.get(last.chat, 0):
                return []
            notice = stored.post(self._notice(SKIPPED.format(minutes=STALE_MINUTES), last.key, last.chat, context.lang))
        self._told_of_skipping[last.chat] = time.time()
        return [notice]

    async def _work(self, job: NeedsWorker, urgent: bool = True) -> Any:
        try:
            data = [await self._service.download(job.upload)] if job.upload else []
            return await self._workers.run(job.work, *job.values, *data, urgent=urgent)
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception(BUG)
            return Refusal(BROKEN)

    def _send(self, messages: Sequence[Outgoing]) -> None:
        for message in messages:
            self._outgoing.add(message.person or message.chat, message)

    def _notice(self, words: Text, event: str, chat: str, lang: Lang) -> Outgoing:
        """Only one that is worth keeping over a restart is also stored."""
        [text] = self._service.dialect.messages([[words]], lang)
        return Outgoing(event=event, chat=chat, lang=lang, text=text)

    async def _deliver_first(self, messages: Sequence[Outgoing]) -> int:
        first, stored = messages[0], self.handler.message_store
        for failures in count():
            try:
                sent = await self._service.deliver(messages)
                break
            except RetryLater as later:
                await asyncio.sleep(backoff(failures) if later.seconds is None else later.seconds)
            except Undeliverable as error:
                if first.person and first.person != first.chat:
                    await self._until_stored(stored.hold, [first], first.person)
                    self._send([self._notice(CANNOT_REACH, first.event, first.chat, first.lang)])
                    return 1
                log.warning(REFUSED.format(chat=first.chat, cause=error))
                if first.asker and not first.person:
                    answer = list(takewhile(lambda each: each.event == first.event, messages))
                    self._send(await self._until_stored(self._redirect, answer, str(error)[:200]))
                    return len(answer)
                sent = 1
                break
        await self._until_stored(stored.forget, list(messages)[:sent])
        return sent

    def _redirect(self, refused: Sequence[Outgoing], cause: str) -> list[Outgoing]:
        """The action has been played, so an answer that its chat refuses goes to the asker in private."""
        first, stored = refused[0], self.handler.message_store
        [text] = self._service.dialect.messages([[(REDIRECTED.format(cause=cause), "italic")]], first.lang)
        with self.handler.store.writing():
            stored.forget(refused)
            messages = [replace(first, text=text, buttons={}), *refused]
            return [stored.post(replace(each, person=first.asker, rewrites=None)) for each in messages]

    async def _until_stored(self, work: Callable[..., T], *args: Any) -> T:
        """A full disk or a locked file is waited out: nothing is dropped because of it."""
        failures = 0
        while True:
            try:
                return await self.in_store_thread(work, *args)
            except Fault as fault:
                log.error(fault.text)
                await asyncio.sleep(backoff(failures))
                failures += 1

    async def take_up_local_events(self) -> None:
        """What the terminal or the browser has left. An event that is queued twice is still answered once."""
        for event in await self._until_stored(self.handler.message_store.unanswered, FROM_THIS_COMPUTER):
            self._events.add(event.chat, event)


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await work()


def backoff(failures: int) -> float:
    return min(FIRST_PAUSE * 2.0 ** min(failures, 16), LONGEST_PAUSE)
