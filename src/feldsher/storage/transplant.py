"""Moving one campaign's rows from a backup into the database, and removing them. Both are of the newest format."""

import sqlite3
from collections.abc import Collection, Iterator
from itertools import chain, count
from typing import Any

from feldsher.migrations import database
from feldsher.storage import seats
from feldsher.storage.identities import entries_shared
from feldsher.storage.settings import CHOSEN, IMPORTED, OF_A_CAMPAIGN
from feldsher.text import fold

Row = dict[str, Any]


def bring(db: sqlite3.Connection, backup: sqlite3.Connection, theirs: int, identity: str, name: str) -> int:
    """Add a campaign that the database lacks, with its players' links and its chats. Gives its id."""
    [campaign] = _rows(backup, "campaigns", "id", theirs)
    ours = add(db, "campaigns", campaign | {"identity": identity, "name": name, "folded": fold(name)})
    bring_log(db, ours, backup, theirs)
    bring_players(db, ours, backup, theirs)
    return ours


def put_back(db: sqlite3.Connection, ours: int, backup: sqlite3.Connection, theirs: int) -> None:
    """Give a campaign the backup's log and state. Its name, and who may play it, stay as they are."""
    seats.rewind(db, ours, entries_shared(db, ours, backup, theirs), backup, theirs)
    # What was waiting for dice belongs to the state that is being left.
    for table in ("entries", "pending_actions", "held_rolls"):
        db.execute(f"DELETE FROM {table} WHERE campaign = ?", (ours,))
    bring_log(db, ours, backup, theirs)


def remove(db: sqlite3.Connection, id: int) -> None:
    """With all that holds its id, which a campaign from a backup may take."""
    dependent = """SELECT tables.name, keys."from" FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name)
        AS keys WHERE keys."table" = 'campaigns'"""
    for table, column in [*db.execute(dependent), ("campaigns", "id")]:
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (id,))
    db.executemany("DELETE FROM settings WHERE key = ?", [(each.key(id),) for each in OF_A_CAMPAIGN])
    db.execute("DELETE FROM settings WHERE value = ? AND key LIKE ?", (id, IMPORTED.key("%")))
    db.execute("DELETE FROM settings WHERE value = ? AND key = ?", (id, CHOSEN.key()))


def free_name(db: sqlite3.Connection, name: str, reserved: Collection[str] = ()) -> str:
    """This name, or if it is taken, one with a number after it that is not reserved either."""
    taken = {folded for (folded,) in db.execute("SELECT folded FROM campaigns")}
    numbered = (f"{name[:50]} ({number})" for number in count(2))
    unreserved = (each for each in numbered if fold(each) not in map(fold, reserved))
    return next(each for each in chain([name], unreserved) if fold(each) not in taken)


def rename_if_free(db: sqlite3.Connection, id: int, name: str) -> None:
    db.execute("UPDATE OR IGNORE campaigns SET name = ?, folded = ? WHERE id = ?", (name, fold(name), id))


def bring_players(db: sqlite3.Connection, ours: int, backup: sqlite3.Connection, theirs: int) -> None:
    """The backup's links, chats and settings of the table, in place of any that the campaign has.

    Here alone the backup may be of an earlier format.
    """
    for table in ("seats", "chat_tables"):
        db.execute(f"DELETE FROM {table} WHERE campaign = ?", (ours,))
    for seat in _rows(backup, "seats", "campaign", theirs):
        # A link opens one campaign, even if a copy of that campaign is being added beside it.
        if not db.execute("SELECT 1 FROM seats WHERE secret = ?", (seat["secret"],)).fetchone():
            add(db, "seats", database.seat(seat) | {"campaign": ours})
    for chat in _rows(backup, "chat_tables", "campaign", theirs):
        busy = db.execute("SELECT 1 FROM chat_tables WHERE bot = :bot AND chat = :chat AND open", chat).fetchone()
        added = add(db, "chat_tables", chat | {"campaign": ours, "open": chat["open"] and not busy})
        for row in _rows(backup, "chat_seats", "at_table", chat["id"]):
            _insert(db, "chat_seats", database.seat(row) | {"at_table": added}, "OR IGNORE")
        for row in _rows(backup, "chat_people", "at_table", chat["id"]):
            _insert(db, "chat_people", row | {"at_table": added}, "OR IGNORE")
    for setting in OF_A_CAMPAIGN:
        for row in _rows(backup, "settings", "key", setting.key(theirs)):
            _insert(db, "settings", row | {"key": setting.key(ours)}, "OR REPLACE")
    if _chosen(db) is None and _chosen(backup) == theirs:
        _insert(db, "settings", {"key": CHOSEN.key(), "value": ours}, "OR REPLACE")


def _chosen(db: sqlite3.Connection) -> int | None:
    query = "SELECT id FROM settings JOIN campaigns ON id = value WHERE key = ?"
    return next((id for (id,) in db.execute(query, (CHOSEN.key(),))), None)


def add(db: sqlite3.Connection, table: str, row: Row) -> int:
    """Under its own id if that is free, since links and buttons hold it."""
    taken = db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (row["id"],)).fetchone()
    return _insert(db, table, row | {"id": None} if taken else row)


def bring_log(db: sqlite3.Connection, ours: int, backup: sqlite3.Connection, theirs: int) -> None:
    """Give a campaign that has no entries those of the backup's, and the state that they lead to."""
    columns = "game, snapshot, last, migrated, news"
    state = backup.execute(f"SELECT {columns} FROM campaigns WHERE id = ?", (theirs,)).fetchone()
    db.execute(f"UPDATE campaigns SET ({columns}) = (?, ?, ?, ?, ?) WHERE id = ?", (*state, ours))
    db.executemany("INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", backup.execute("SELECT * FROM rulebooks"))
    query = "SELECT ?, number, version, request, body FROM entries WHERE campaign = ?"
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", backup.execute(query, (ours, theirs)))


def _rows(db: sqlite3.Connection, table: str, column: str, value: object) -> Iterator[Row]:
    cursor = db.execute(f"SELECT * FROM {table} WHERE {column} = ?", (value,))
    columns = [each[0] for each in cursor.description]
    return (dict(zip(columns, row, strict=True)) for row in cursor)


def _insert(db: sqlite3.Connection, table: str, row: Row, conflict: str = "") -> int:
    sql = f"INSERT {conflict} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(sql, tuple(row.values())).lastrowid or 0
