"""What the two stand-ins share: a server on this computer, in a thread of its own, that keeps what it is sent."""

import asyncio
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

PATIENCE = 30


@dataclass(frozen=True)
class User:
    id: int
    name: str
    locale: str = "en"


@dataclass
class Message:
    """As its readers see it."""

    id: int
    chat: int
    text: str
    # What each button sends when pressed, by its label.
    buttons: dict = field(default_factory=dict)
    # The id of the only person who can see it, if it is private.
    only_for: int | None = None
    # With its markup.
    raw: str = ""
    topic: int | None = None
    at: float = field(default_factory=time.perf_counter)


class Background:
    """An event loop in another thread, so that a test can be plain code."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(PATIENCE)

    def stop(self):
        async def cancel_the_rest():
            rest = asyncio.all_tasks() - {asyncio.current_task()}
            for task in rest:
                task.cancel()
            await asyncio.gather(*rest, return_exceptions=True)

        self.run(cancel_the_rest())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.001)
    return result


def units(text):
    return len(text.encode("utf-16-le")) // 2


class StandIn:
    # A server's context, to be reached by HTTPS.
    tls = None

    def __init__(self, speed=1):
        """`speed` makes the clock of the rate limits run that much faster."""
        self.speed, self.ids = speed, count(1000)
        # Every message in the order sent, and again whenever it is edited.
        self.messages = []
        # Requests that broke a documented limit, and how many were over a rate limit.
        self.violations, self.rate_limited = [], 0
        # The statuses with which to refuse the next attempts to send, and chats that cannot be sent to at all.
        self.failures, self.down = [], set()
        # Chats in which the bot has no right to write.
        self.closed = set()
        self._times = defaultdict(list)

    def __enter__(self):
        self.background = Background()
        self.background.run(self._start())
        return self

    def __exit__(self, *_):
        self.background.run(self._runner.cleanup())
        self.background.stop()

    def drain(self):
        """Deal with the requests that have already reached a socket. Each takes a few turns of the loop."""
        for _ in range(30):
            self.background.run(asyncio.sleep(0.002))

    def said_in(self, chat):
        return "\n".join(each.text for each in self.messages if each.chat == chat and each.only_for is None)

    def over_limit(self, *limits):
        """Count one message against each (key, most, seconds), or give the seconds to wait."""
        now = time.monotonic()
        for key, most, seconds in limits:
            times = self._times[key] = [at for at in self._times[key] if at > now - seconds / self.speed]
            if len(times) >= most:
                self.rate_limited += 1
                return times[0] + seconds / self.speed - now
        for key, _, _ in limits:
            self._times[key].append(now)
        return 0

    async def _start(self):
        app = web.Application()
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.tls).start()
        self.url = f"{'https' if self.tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}"
