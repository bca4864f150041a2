"""How soon an action reaches eight open screens, and the memory that the server takes. Linux only.

python benchmarks/screens.py

A screen here is a page's stream of events, read over loopback. Wi-Fi and the browser's drawing are not counted.
"""

import queue
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import httpx

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from web.hosting import hosting

ACTIONS = 200
PLAYERS = [f"Hero {n}" for n in range(1, 8)]
PARTY = [
    "add Hero --count 7 --hp 9000 --con 14 --level 5 --hit-die d10",
    "add Goblin --count 6 --monster --hp 9000",
    "order Hero Goblin",
]
# No hit can reach the wound threshold, so nobody dies of being measured.
LINES = ['hit "Hero 1" 1d8+3 slashing', "next", 'hit "Hero 2" 2d6 fire --also Goblin', 'heal "Hero 1" 20', "undo"]
LONG_QUESTION = "fight --hp 1000 --con 14 --level 20 --attacks 100 --damage 10d12"


def watch(caller, arrivals):
    with suppress(httpx.HTTPError), caller.events() as events:
        for event in events:
            if "log" in event:
                arrivals.put((event["log"][-1]["entry"], time.perf_counter()))


def waits(gm, arrivals, play):
    """The milliseconds from sending each action to its reaching the last screen."""
    for line in islice(cycle(LINES), ACTIONS):
        sent = time.perf_counter()
        play(line)
        seen = [arrivals.get(timeout=30) for _ in range(len(PLAYERS) + 1)]
        assert {entry for entry, _ in seen} == {gm.last()}
        yield 1000 * (max(at for _, at in seen) - sent)


@contextmanager
def asking(caller):
    done = threading.Event()

    def ask():
        while not done.is_set():
            assert "too many cases" in caller.refused(422, "POST", "~/questions", line=LONG_QUESTION)["message"]

    asker = threading.Thread(target=ask)
    asker.start()
    yield
    done.set()
    asker.join()


def megabytes(pid):
    """The peak of this process, and the peaks of its children, which work out odds."""
    process = Path("/proc", str(pid))
    [own] = (int(line.split()[1]) for line in (process / "status").read_text().splitlines() if "VmHWM" in line)
    children = [child for listed in process.glob("task/*/children") for child in listed.read_text().split()]
    return own / 1024, sum(megabytes(child)[0] for child in children)


def main():
    with tempfile.TemporaryDirectory() as scratch, hosting(Path(scratch, "table.db")) as server:
        gm, arrivals = server.table("dnd5e", *PARTY, demo=False), queue.Queue()
        screens = [gm, *map(gm.invite, PLAYERS)]
        for place, screen in enumerate(screens):
            screen.headers["Accept-Language"] = ("ru", "en")[place % 2]
            threading.Thread(target=watch, args=(screen, arrivals), daemon=True).start()
            arrivals.get(timeout=30)
        gm.ok("POST", "~/chances", line="roll d20")

        def row(name, play):
            taken = list(waits(gm, arrivals, play))
            figures = statistics.median(taken), statistics.quantiles(taken, n=20)[-1], *megabytes(server.process.pid)
            print(f"| {name} |", *(f"{each:.0f} |" for each in figures))

        print(f"{len(screens)} screens, 13 characters, {ACTIONS} actions a row.\n")
        print("| Sent from | Median, ms | 95th percentile, ms | Server, MB | Odds, MB |\n|---|--:|--:|--:|--:|")
        row("a page", gm.play)
        row("another process", gm.elsewhere)
        with asking(screens[1]):
            row("a page, during long odds questions", gm.play)


if __name__ == "__main__":
    main()
