"""Whole copies of the database: making one, checking one, and comparing two.

A database is only ever opened through SQLite. Closing any other handle on it would drop every POSIX lock that this
process holds on the file (sqlite.org/howtocorrupt.html, 2.2).
"""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

PATIENCE = 30  # seconds to wait for another program
# An evening ends with a pause in play this long, or when it has gone on for a whole day.
PAUSE, DAY = 6 * 3600, 24 * 3600


class Mark(NamedTuple):
    """Which state a file holds, and where that state comes in time."""

    line: str
    # New with every write.
    stamp: str
    # Grows with every write. It orders the backups, as a clock that can be set wrong could not.
    serial: int = 0
    # Unix times: of the first change to a campaign on this evening, and of the last.
    began: int = 0
    played: int = 0

    def after_write(self, played: bool) -> "Mark":
        mark, now = self._replace(stamp=os.urandom(8).hex(), serial=self.serial + 1), int(time.time())
        if not played:
            return mark
        same_evening = abs(now - self.played) < PAUSE and abs(now - self.began) < DAY
        return mark._replace(began=self.began if same_evening else now, played=now)


def mark_of(db: sqlite3.Connection) -> Mark:
    row = db.execute("SELECT * FROM mark").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("no mark")
    return Mark(*row[: len(Mark._fields)])


def connect(path: Path | None, query: str = "mode=rw", **more: Any) -> sqlite3.Connection:
    """Never makes the file, unless `query` says so. With no path it is in memory. The caller begins transactions."""
    uri = f"{_uri(path)}?{query}" if path else ":memory:"
    db: sqlite3.Connection = sqlite3.connect(uri, timeout=PATIENCE, isolation_level=None, uri=True, **more)
    return db


def connect_to_damaged(path: Path) -> sqlite3.Connection:
    """The file is not changed, and SQLite does not refuse the whole of one that is cut short."""
    db = connect(path, "mode=ro&immutable=1")
    db.execute("PRAGMA writable_schema = ON")
    return db


def _uri(path: Path) -> str:
    """Its authority is left empty, for SQLite refuses the host of a Windows network path there."""
    address = path.absolute().as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}"


def copy(source: Path, target: Path) -> None:
    """What is committed in `source`, checked and on the disk. If that fails, `target` is left as it was."""
    part = target.with_name(f"{os.urandom(4).hex()}.part")
    try:
        with closing(connect(source)) as db, closing(connect(part, "mode=rwc")) as made:
            made.execute("PRAGMA fullfsync = ON")
            db.execute("BEGIN")
            mark_of(db)  # takes the lock, for which `backup` would wait without end
            db.backup(made)
            db.rollback()
            made.execute("PRAGMA journal_mode = DELETE")
            _check(made)
        _rename(part, target)
    finally:
        part.unlink(missing_ok=True)


def copy_unless_damaged(source: Path, target: Path) -> bool:
    with until_damage():
        copy(source, target)
        return True
    return False


def _rename(part: Path, target: Path) -> None:
    """Windows refuses while either is open: for a moment it may be, in an antivirus or another Feldsher."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1) if os.name == "nt" else ():
        try:
            part.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    part.replace(target)


def _check(db: sqlite3.Connection) -> None:
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0 if the error is not SQLite's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Whether the content of a file is at fault, and not the disk or another program."""
    return (
        isinstance(error, zlib.error) or type(error) is sqlite3.DatabaseError or code_of(error) == sqlite3.SQLITE_ERROR
    )


@contextmanager
def until_damage() -> Iterator[None]:
    """Leave the block quietly if a file turns out to be damaged. Any other failure is raised."""
    try:
        yield
    except (sqlite3.DatabaseError, zlib.error) as error:
        if not is_damage(error):
            raise


def is_damaged(path: Path) -> bool:
    with until_damage(), closing(connect(path)) as db:
        mark_of(db)
        _check(db)
        # SQLite checks only its own structure. What is stored in it has zlib's checksums.
        for column, table in (("body", "rulebooks"), ("snapshot", "campaigns"), ("body", "entries")):
            for (packed,) in db.execute(f"SELECT CAST({column} AS BLOB) FROM {table}"):
                zlib.decompress(packed)
        return False
    return True
