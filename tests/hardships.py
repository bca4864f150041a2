"""Hard things to do to a database from other processes. The tests do a few of each, and benchmarks/faults.py many."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import count

from feldsher import Campaign

HP = 100_000

# Each hit takes 1 HP from both targets, so half an action or a doubled one shows in their totals.
WRITER = """
import sys
from feldsher import Campaign
with Campaign.open("Saga", database=sys.argv[1]) as saga:
    for _ in range(int(sys.argv[2])):
        print(saga.do("hit Ogre 1 fire --also Troll").entry, flush=True)
"""


def new_saga(path):
    with Campaign.new("Saga", "dnd5e", database=path) as saga:
        for name in ("Ogre", "Troll"):
            saga.do(f"add {name} --monster --hp {HP}")


def hit(path, times=1):
    with Campaign.open("Saga", database=path) as campaign:
        for _ in range(times):
            campaign.do("hit Ogre 1 fire --also Troll")


def dies_during(work, calls):
    """Do `work` in a process that is killed at its Nth call to SQLite or the file system. True if it got that far."""
    if pid := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert code in (0, -signal.SIGKILL)
        return code != 0
    left = count(calls, -1)

    def watch(frame, event, function):
        outside = event == "c_return" and (
            function.__name__ in ("commit", "backup", "replace", "rename", "unlink", "close")
            and not isinstance(function.__self__, str | bytes)
        )
        if outside and not next(left):
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        work()
        os._exit(0)
    finally:
        os._exit(1)


def writer(path, hits, **more):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, str(path), str(hits)], stdout=subprocess.PIPE, text=True, **more
    )


def hits_stored(path):
    """How many hits the file holds, having checked that it is sound and that each of them is whole."""
    with Campaign.open("Saga", database=path) as saga:
        hits = saga.log(1)[0].entry - 2
        assert saga.show("Ogre")["hp"] == saga.show("Troll")["hp"] == HP - hits
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = "SELECT count(*) FROM entries JOIN campaigns ON id = campaign WHERE name = 'Saga'"
        assert db.execute(stored).fetchone() == (hits + 2,)
    return hits


def kill_writers(path, kills, seed=0):
    """Kill a writer in the middle of its work, again and again. Gives the number of hits acknowledged."""
    rng, acknowledged = random.Random(seed), 0
    for _ in range(kills):
        with writer(path, HP) as process:
            said = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.03))
            process.kill()
            said += process.stdout.readlines()
        numbers = [int(line) for line in said if line.endswith("\n")]
        # One more may have been stored in the instant before it was acknowledged.
        assert hits_stored(path) + 2 - numbers[-1] in (0, 1)
        acknowledged += len(numbers)
    return acknowledged


@contextmanager
def refusing_writes(folder):
    """A folder of backups that is there and may be written to, but whose latest copy takes no write."""
    latest, aside = folder / "latest.db", folder / "aside"
    latest.rename(aside)
    latest.mkdir()
    try:
        yield
    finally:
        latest.rmdir()
        aside.rename(latest)
