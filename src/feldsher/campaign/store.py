"""The SQLite file: opening it, and transactions whose failures are refusals."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from feldsher.text import Refusal, Text

APPLICATION_ID = 0x46454C44  # "FELD"
SCHEMA_VERSION = 1
PATIENCE = 30  # seconds to wait for another writer

NOT_OURS = Text(
    "{path} is not a Feldsher database, so it was left alone. Point FELDSHER_DB at another file.",
    "{path} — не база Фельдшера, поэтому файл не тронут. Укажите в FELDSHER_DB другой.",
)
NEWER = Text(
    "{path} was written by a newer Feldsher (format {theirs}; this one reads up to {ours}). Update Feldsher.",
    "Файл {path} записан более новым Фельдшером (формат {theirs}, а этот читает до {ours}). Обновите программу.",
)
FAILED = Text(
    "{path} could not be used, and nothing was changed: {error}",
    "Не удалось работать с {path}, ничего не изменено: {error}",
)


def default_path() -> Path:
    if named := os.environ.get("FELDSHER_DB"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("Feldsher", appauthor=False) / "campaigns.db"


class Store:
    """One connection, for one thread at a time. Any number of them, in any processes, may share a file."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, the campaigns last only as long as this object."""
        self.path = path
        with self._refusing():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", PATIENCE, isolation_level=None, check_same_thread=False)
            with self.closed_on_error():
                self._prepare()

    def close(self) -> None:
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

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One opened inside another is part of it."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if self._db.in_transaction:
            yield self._db
            return
        with self._refusing(), self._db:
            self._db.execute(begin)
            yield self._db

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise Refusal(NOT_OURS, path=self.path) from error
            raise Refusal(FAILED, path=self.path, error=error) from error

    def _prepare(self) -> None:
        # An acknowledged action must outlive a power cut.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        with self.reading():
            version = self._version()
        if version == 0:
            self._db.execute("PRAGMA journal_mode = WAL")
            with self.writing():
                if self._version() == 0:
                    self._create()

    def _version(self) -> int:
        """0 for an empty file. Anything that is not ours is refused before a byte of it is changed."""
        (owner,) = self._db.execute("PRAGMA application_id").fetchone()
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if owner != APPLICATION_ID and (owner or version or self._db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise Refusal(NOT_OURS, path=self.path)
        if version > SCHEMA_VERSION:
            raise Refusal(NEWER, path=self.path, theirs=version, ours=SCHEMA_VERSION)
        return int(version)

    def _create(self) -> None:
        # Not `executescript`, which would commit half a schema.
        for script in sorted((Path(__file__).parent / "schema").glob("*.sql")):
            for statement in script.read_text(encoding="utf-8").split(";\n"):
                self._db.execute(statement)
        self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
