"""Telling which campaign in one file is which in another, whatever they are called."""

import os
import sqlite3
from contextlib import closing
from itertools import takewhile

from feldsher.migrations.database import identity_in
from feldsher.migrations.recognising import Held as Held
from feldsher.migrations.recognising import Recogniser


def new_identity() -> str:
    return os.urandom(12).hex()


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def campaigns_in(db: sqlite3.Connection) -> dict[str, Held]:
    """By identity, in a file of any format."""
    rows = db.execute(f"SELECT {identity_in(format_of(db))}, id, name, last FROM campaigns ORDER BY id")
    return {key: Held(*rest) for key, *rest in rows}


def entries_shared(db: sqlite3.Connection, ours: int, other: sqlite3.Connection, theirs: int) -> int:
    """How far two logs are the same. A log is only ever added to."""
    query = "SELECT body FROM entries WHERE campaign = ? ORDER BY number"
    with closing(db.execute(query, (ours,))) as log, closing(other.execute(query, (theirs,))) as other_log:
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(log, other_log, strict=False)))


def holds(db: sqlite3.Connection, ours: int, other: sqlite3.Connection, theirs: int) -> bool:
    """Whether our campaign has every entry of theirs."""
    (entries,) = other.execute("SELECT count(*) FROM entries WHERE campaign = ?", (theirs,)).fetchone()
    return bool(entries_shared(db, ours, other, theirs) == entries)


def holds_all(db: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    ours = campaigns_in(db)
    theirs = Recogniser(ours).known(campaigns_in(other))
    return all(key in ours and holds(db, ours[key].id, other, held.id) for key, held in theirs.items())
