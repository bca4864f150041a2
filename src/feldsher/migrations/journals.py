"""The first release's backups, which were copies with a journal of the writes after each, as whole databases."""

import os
import re
import sqlite3
import time
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

# When it was taken in nanoseconds, its line of descent, which each new or restored file began, and its stamp.
_COPY = re.compile(r"([0-9]+)-([0-9a-f]+)-([0-9a-f]+)\.db")
# A write's statements, and the stamps before and after it.
_FRAME = re.compile(rb"^(\S+) (\w+) (\w+)\.$", re.MULTILINE)

Copy = Callable[[Path, Path], None]
UntilDamage = Callable[[], AbstractContextManager[None]]


class OldBackup(NamedTuple):
    # Its time of change is the state's own.
    path: Path
    stamp: str
    last_of_a_file: bool


@contextmanager
def converted(folder: Path, copy: Copy, until_damage: UntilDamage) -> Iterator[list[OldBackup]]:
    """Every state in the folder, oldest first, for the block to move away. The old files go once it has done so."""
    lines: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.db")):
        if name := _COPY.fullmatch(path.name):
            lines.setdefault(name[2], []).append(path)
    with TemporaryDirectory(".part", dir=folder) as scratch:
        found = (_states(copies, Path(scratch), copy, until_damage) for copies in lines.values())
        files = sorted(filter(None, found), key=_age)
        # What the newest file ended with is still being played.
        yield [
            OldBackup(path, stamp, path == states[-1][0] and states is not files[-1])
            for states in files
            for path, stamp in states
        ]
    for copies in lines.values():
        for path in copies:
            path.unlink(missing_ok=True)
            path.with_suffix(".journal").unlink(missing_ok=True)


def _age(states: list[tuple[Path, str]]) -> float:
    """A time still to come was written while the clock was wrong, and so before the others."""
    changed = states[-1][0].stat().st_mtime
    return changed if changed <= time.time() + 60 else 0


def _states(copies: list[Path], scratch: Path, copy: Copy, until_damage: UntilDamage) -> list[tuple[Path, str]]:
    """One line's sound copies, and the end of its journal, in order of their number of entries."""
    journals = [journal for path in copies if (journal := path.with_suffix(".journal")).exists()]
    # Of two writes from one state, the first failed to commit or was left behind with a replaced file.
    frames = {before: (body, after) for each in journals for body, before, after in _FRAME.findall(each.read_bytes())}
    found: dict[str, tuple[float, float, Path]] = {}

    def add(source: Path, when: float, replay: bool) -> None:
        made = scratch / f"{replay}-{source.name}"
        copy(source, made)
        with closing(sqlite3.connect(made, isolation_level=None)) as db:
            if replay:
                _replay(db, frames)
            stamp, entries = db.execute("SELECT stamp, (SELECT total(last) FROM campaigns) FROM mark").fetchone()
        os.utime(made, (when, when))
        found.setdefault(stamp, (entries, when, made))

    ended = max((journal.stat().st_mtime for journal in journals), default=0)
    for path in copies:
        with until_damage():
            taken = int(path.name.partition("-")[0]) / 10**9
            add(path, taken, replay=False)
            add(path, max(ended, taken), replay=True)
    return [(path, stamp) for stamp, (_, _, path) in sorted(found.items(), key=lambda each: each[1])]


def _replay(db: sqlite3.Connection, frames: dict[bytes, tuple[bytes, bytes]]) -> None:
    """As far as the first write that is missing or spoiled."""
    stamp, left = db.execute("SELECT stamp FROM mark").fetchone()[0].encode(), dict(frames)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("BEGIN")
    with suppress(ValueError, zlib.error):
        while stamp in left:
            body, stamp = left.pop(stamp)
            for statement in msgspec.msgpack.decode(zlib.decompress(b64decode(body)), type=list[tuple[str, Any]]):
                db.execute(*statement)
    db.commit()
