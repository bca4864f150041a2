"""The links that have been revoked, listed beside the backups, since any backup may be older than a revocation."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from feldsher.storage.copies import connect

_FILE = "revoked-links.txt"


def links_in(db: sqlite3.Connection) -> list[tuple[str, str | None]]:
    """Each one's secret, and its campaign's identity."""
    return db.execute("SELECT secret, c.identity FROM seats LEFT JOIN campaigns c ON c.id = campaign").fetchall()


def being_revoked(db: sqlite3.Connection, database: Path) -> list[str]:
    """The secrets that `db` is about to commit the deletion of. Those that go with their campaign return with it."""
    kept = {secret for (secret,) in db.execute("SELECT secret FROM seats")}
    campaigns = {None, *(identity for (identity,) in db.execute("SELECT identity FROM campaigns"))}
    with closing(connect(database)) as committed:
        return [secret for secret, campaign in links_in(committed) if secret not in kept and campaign in campaigns]


def listed_in(folders: Iterable[Path]) -> set[str]:
    found: set[str] = set()
    for folder in folders:
        with suppress(OSError):
            found.update((folder / _FILE).read_text(encoding="ascii", errors="ignore").split())
    return found


def add(folder: Path, secrets: Iterable[str]) -> None:
    if new := set(secrets) - listed_in([folder]):
        with (folder / _FILE).open("a", encoding="ascii") as file:
            file.writelines(f"\n{secret}" for secret in sorted(new))
            file.flush()
            os.fsync(file.fileno())
