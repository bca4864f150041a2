"""The SQLite file: opening it, bringing it up to date, and transactions whose failures are refusals.

It has a rollback journal and not a write-ahead log, so that between writes the file alone is the whole of it.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar, cast

from feldsher.migrations.database import APPLICATION_ID, MIGRATIONS, put_foreign_wal_aside
from feldsher.storage.backups import Backups, Kind
from feldsher.storage.copies import PATIENCE, Mark, code_of, connect, mark_of
from feldsher.storage.faults import DAMAGED, GONE, NEWER, Fault, foreign, refusing
from feldsher.storage.recording import RecordingConnection
from feldsher.storage.repository import migrate_all
from feldsher.text import Text

T = TypeVar("T")


class Store:
    """One connection, for one thread at a time. Any number of them, in any processes, may share a file.

    Each transaction is on the file that is then at the path: one that has been replaced is opened anew, and one that
    is gone or emptied is a `Fault`.
    """

    def __init__(self, path: Path | None = None, *, create: bool = True, backed_up: bool = True) -> None:
        """With no path, the campaigns last only as long as this object."""
        self.path = path
        # The working folder may change while this is open.
        self._file = path and path.absolute()
        self._newest = 1 + len(MIGRATIONS)
        self._backups = Backups(self._file) if self._file and backed_up else None
        self._seen: tuple[int, ...] | None = None
        self._closed = self._in_transaction = False
        with refusing(path):
            if path and create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._open_in_turn(create)

    def close(self) -> None:
        self._closed = True
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """Keep it short: no write can be committed until it ends."""
        return self._transaction(writing=False)

    @contextmanager
    def reading_at_length(self) -> Iterator[sqlite3.Connection]:
        """From a copy in memory, so that play goes on meanwhile."""
        if self._in_transaction:
            yield self._db
            return
        with refusing(self.path), closing(sqlite3.connect(":memory:")) as copy:
            with self.reading() as db:
                mark_of(db)  # takes the lock, for which `backup` would wait without end
                db.backup(copy)
            yield copy

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. One opened inside another is part of it."""
        return self._transaction(writing=True)

    def select(self, row: Callable[..., T], query: str, *values: object) -> list[T]:
        """`row` is given the columns of each."""
        with self.reading() as db:
            return [row(*each) for each in db.execute(query, values)]

    def first(self, row: Callable[..., T], query: str, *values: object) -> T | None:
        return next(iter(self.select(row, query, *values)), None)

    def change(self, statement: str, *values: object) -> sqlite3.Cursor:
        """The cursor tells how many rows it changed, and a new row's id."""
        with self.writing() as db:
            return db.execute(statement, values)

    def mark(self) -> Mark:
        with self.reading() as db:
            return mark_of(db)

    def back_up(self, kind: Kind) -> Path | None:
        """Keep a copy of what is committed, and give its path."""
        with refusing(self.path):
            return self._backups.keep(kind) if self._backups else None

    def catch_up(self) -> None:
        """Bring the latest backup in each folder up to date, as any write does."""
        self.change("UPDATE mark SET stamp = stamp")

    def backup_troubles(self) -> list[Text]:
        """What to tell the GM of the folders that did not take the last write, whichever program made it."""
        return list(self._backups.folders.failing().values()) if self._backups else []

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[sqlite3.Connection]:
        if self._in_transaction:
            yield self._db
            return
        with refusing(self.path):
            if self._file and not self._closed:
                self._follow_the_file()
            self._in_transaction = True
            try:
                with self._db as db:
                    db.begin(writing)
                    try:
                        yield db
                        if self._backups and db.rows_changed:
                            with self._backups.following(db):
                                db.commit()
                    finally:
                        db.close_queries()
            finally:
                self._in_transaction = False

    def _follow_the_file(self) -> None:
        """SQLite would go on with a deleted file, or with its cache of one that was copied over."""
        seen, found = self._seen, self._signature()
        if found == seen:
            return
        self._seen = None
        if seen and found[:2] == seen[:2]:
            # Nearly always this is just a write, and dropping the cache costs far less than opening the file again.
            with suppress(sqlite3.Error, Fault):
                self._db.execute("PRAGMA shrink_memory")
                if self._version() == self._newest:
                    self._seen = found
                    return
        self._db.close()
        self._open_in_turn(create=False)

    def _signature(self) -> tuple[int, ...]:
        """Which file is at the path, and then what changes when it is written to."""
        assert self._file
        try:
            found = self._file.stat()
        except FileNotFoundError:
            raise Fault(GONE, path=self.path) from None
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def _open_in_turn(self, create: bool) -> None:
        """Two programs that find a file with a write-ahead log at once hold each other up, until one lets go."""
        give_up = time.monotonic() + PATIENCE / 6
        while True:
            try:
                return self._open(create)
            except sqlite3.OperationalError as error:
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(os.urandom(1)[0] / 2000)

    def _open(self, create: bool) -> None:
        seen = None
        if self._file and (not create or self._file.exists()):
            seen = self._signature()
            put_foreign_wal_aside(self._file, connect)
        mode = "mode=rwc" if create else "mode=rw"
        db = connect(self._file, mode, check_same_thread=False, factory=RecordingConnection)
        self._db = cast(RecordingConnection, db)
        try:
            self._prepare(create)
            self._db.watch()
            self._db.close_queries()
        except BaseException:
            self._db.close()
            raise
        self._seen = seen

    def _prepare(self, create: bool) -> None:
        db, newest = self._db, self._newest
        # An acknowledged action must outlive a power cut. FULL does not wait for the journal's deletion, which is the
        # commit, and without `fullfsync` macOS leaves the data in the drive's cache.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA foreign_keys = ON")
        # However large a write is, others can read until its commit. The backups count on that.
        db.execute("PRAGMA cache_spill = OFF")
        with db:
            db.execute("BEGIN")
            version = self._version()
        if version == newest:
            return
        if not version and not create:
            raise Fault(DAMAGED, path=self.path)
        # This takes in any write-ahead log, and fails at once if another program has the file open.
        db.execute("PRAGMA journal_mode = DELETE").fetchall()
        schema = [
            script.read_text(encoding="utf-8") for script in sorted((Path(__file__).parent / "schema").glob("*.sql"))
        ]
        with db:
            db.execute("BEGIN IMMEDIATE")
            version = self._version()  # another program may have got here first
            if version == newest:
                return
            if version:
                self.back_up("upgrade")
            for script in ["\n".join(schema), *MIGRATIONS][version:]:
                for statement in script.split(";\n"):  # `executescript` would commit half of it
                    db.execute(statement)
            migrate_all(db)
            if self._backups and not version:
                # It may be standing in for a lost file, whose links and open pages hold ids.
                db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", self._backups.used_ids().items())
            db.execute("UPDATE mark SET stamp = lower(hex(randomblob(8)))")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {newest}")

    def _version(self) -> int:
        """0 for an empty file. Anything that is not ours is refused before a byte of it is changed."""
        (owner,) = self._db.execute("PRAGMA application_id").fetchone()
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if owner != APPLICATION_ID and (owner or version or self._db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise foreign(self.path)
        if version > self._newest:
            raise Fault(NEWER, path=self.path, theirs=version, ours=self._newest)
        return int(version)
