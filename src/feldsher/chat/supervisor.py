"""Running a bot in a child process, which the GM's screen starts, watches and stops."""

import logging
import multiprocessing
import signal
import threading
from collections import deque
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, Literal

from feldsher.chat.settings import SERVICES, BotSettings
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal, Text

State = Literal["stopped", "starting", "running", "failed"]

LINES_KEPT = 20
SECONDS_TO_STOP = 5

DIED = Text("The bot has stopped unexpectedly.", "Бот неожиданно остановился.")


class BotProcess:
    """One service's bot. It never outlives this process. Any thread may call its methods, which may block."""

    def __init__(self, database: Path, service: str) -> None:
        self._database, self._service = database, service
        self._lock = threading.RLock()
        self._child: tuple[Any, Any, threading.Thread] | None = None
        self.state: State = "stopped"
        # What the bot has told its owner, and the latest lines of its log. Neither holds a token or a password.
        self.said: list[str] = []
        self.log: deque[str] = deque(maxlen=LINES_KEPT)

    def start(self, settings: BotSettings, lang: Lang) -> None:
        """Replaces the running bot, if there is one."""
        with self._lock:
            self.stop()
            spawning = multiprocessing.get_context("spawn")
            ours, theirs = spawning.Pipe()
            process = spawning.Process(target=_run, args=(theirs, self._database, self._service, settings, lang))
            process.start()
            theirs.close()
            self.state = "starting"
            reader = threading.Thread(target=self._read, args=(ours, lang), daemon=True)
            reader.start()
            self._child = process, ours, reader

    def stop(self) -> None:
        with self._lock:
            if self._child:
                process, pipe, reader = self._child
                with suppress(OSError):
                    pipe.send("stop")
                process.join(SECONDS_TO_STOP)
                process.kill()
                process.join()
                reader.join()
                pipe.close()
            self._child, self.state, self.said = None, "stopped", []
            self.log.clear()

    def _read(self, pipe: Any, lang: Lang) -> None:
        with suppress(EOFError, OSError):
            while True:
                kind, line = pipe.recv()
                if kind == "log":
                    self.log.append(line)
                elif kind != self.state:
                    self.said, self.state = [line], kind
                elif line not in self.said:
                    self.said = [*self.said, line]
        if self.state != "failed":
            self.said, self.state = [DIED.say(lang)], "failed"


class _ToParent(logging.Handler):
    def __init__(self, pipe: Any) -> None:
        super().__init__()
        self._pipe, self._sending = pipe, threading.Lock()

    def emit(self, record: logging.LogRecord) -> None:
        self.send("log", self.format(record))

    def send(self, kind: State | Literal["log"], line: str) -> None:
        with self._sending, suppress(OSError):
            self._pipe.send((kind, line))


def _run(pipe: Any, database: Path, service: str, settings: BotSettings, lang: Lang) -> None:
    from feldsher.chat import launch, libraries

    # Ctrl+C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = _ToParent(pipe)
    try:
        libraries.require(SERVICES[service], say=lambda words: parent.send("starting", words.say(lang)))
        with Store(database) as store:
            launch.run(
                SERVICES[service],
                settings,
                store,
                lang,
                say=lambda words: parent.send("running", words.say(lang)),
                handler=parent,
                # The pipe is also readable once the parent is gone.
                until=lambda: wait([pipe]),
            )
    except Refusal as refusal:
        parent.send("failed", refusal.say(lang))
