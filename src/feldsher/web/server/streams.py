"""The open screens, and keeping each of them up to date.

A screen is sent the parts of its view that differ from those it was last sent. So one that reconnects needs no replay,
and a player's screen does not so much as flicker at something hidden.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from feldsher.storage.faults import Fault
from feldsher.storage.store import Store
from feldsher.text import Lang
from feldsher.web.server.connections import Stores
from feldsher.web.views.parts import Parts

# Seconds between looks at the file, for what a terminal or a bot has written.
LOOK_EVERY = 0.025
# A page that hears nothing for twice this long takes its connection for dead.
HEARTBEAT = 10
MOST_PER_KEY = 16


@dataclass(eq=False)
class Screen:
    key: str
    campaign: int
    lang: Lang
    # The address of this machine that it came in by.
    address: str
    due: dict[str, bytes] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    closed: bool = False

    def close(self) -> None:
        self.closed = True
        self.changed.set()


class Screens:
    def __init__(self, stores: Stores, addresses: Callable[[], Sequence[str]]) -> None:
        self._stores, self._addresses = stores, addresses
        self._open: list[Screen] = []
        self._nudged = asyncio.Event()
        # The watcher's own connection: the file's mark tells of every write.
        self._store: Store | None = None
        self._seen: object = None

    def nudge(self) -> None:
        """Look now, without waiting for the next look."""
        self._nudged.set()

    def hang_up(self, but: str | None = None) -> None:
        """End the streams, but for those that came in by this address. A page reconnects by itself."""
        for screen in self._open:
            if screen.address != but:
                screen.close()

    def let_go(self) -> None:
        """Close the file, which is about to be replaced or left."""
        if self._store:
            self._store.close()
        self._store = self._seen = None

    async def follow(self, screen: Screen) -> AsyncIterator[bytes]:
        for oldest in [each for each in self._open if each.key == screen.key][: 1 - MOST_PER_KEY]:
            oldest.close()
        self._open.append(screen)
        self.nudge()
        sent: dict[str, bytes] = {}
        try:
            while True:
                try:
                    async with asyncio.timeout(HEARTBEAT):
                        await screen.changed.wait()
                except TimeoutError:
                    yield b":\n\n"
                screen.changed.clear()
                if screen.closed:
                    return
                news = [
                    b'"%s":%s' % (name.encode(), part) for name, part in screen.due.items() if sent.get(name) != part
                ]
                sent = screen.due
                if news:
                    yield b"data: {%s}\n\n" % b",".join(news)
        finally:
            self._open.remove(screen)
            self.nudge()

    async def watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY if self._open else None):
                    await self._nudged.wait()
            self._nudged.clear()
            try:
                await self._look()
            except Exception as error:
                # A page that reconnects is told what is wrong with the file.
                if not isinstance(error, Fault):
                    logging.getLogger("feldsher").exception("The screens could not be brought up to date")
                self.hang_up()
                self.let_go()

    async def _look(self) -> None:
        screens = [screen for screen in self._open if not screen.closed]
        if not screens:
            return
        self._store = self._store or Store(self._stores.path, create=False)
        now = self._store.mark(), screens, self._addresses(), self._store.backup_troubles()
        if now != self._seen:
            self._seen = now
            for screen, parts in zip(screens, await asyncio.to_thread(self._draw, screens), strict=True):
                if parts is None:
                    screen.close()
                else:
                    screen.due = parts
                    screen.changed.set()

    def _draw(self, screens: Sequence[Screen]) -> list[dict[str, bytes] | None]:
        with self._stores.lend() as store, store.reading():
            parts = Parts(store, {screen.key for screen in screens}, self._addresses())
            return [parts.for_key(screen.key, screen.campaign, screen.lang) for screen in screens]
