"""A connection that records each transaction, so that the backups can repeat it.

Copying the whole file after each write would take longer as the log grows, and an attached backup that failed would
take the write down with it.
"""

import sqlite3
from typing import Any
from weakref import WeakSet

# A change to a campaign is play, and a seat that is deleted is a link revoked.
_WATCHED = (("campaigns", "INSERT"), ("campaigns", "UPDATE"), ("campaigns", "DELETE"), ("seats", "DELETE"))


class RecordingConnection(sqlite3.Connection):
    """A statement must do the same when it is repeated, so none may read the clock or `random()`."""

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        self.written: list[tuple[str, Any]] = []
        # Which of the watched tables the transaction has changed.
        self.touched: set[str] = set()
        self._changes_before = 0
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    @property
    def rows_changed(self) -> int:
        return self.total_changes - self._changes_before

    def watch(self) -> None:
        """Call it once the file has its tables. The triggers belong to this connection, and are not stored."""
        self.create_function("touched", 1, self.touched.add)
        self.execute("PRAGMA temp_store = MEMORY")
        for table, event in _WATCHED:
            self.execute(
                f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN SELECT touched('{table}'); END"
            )

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        self._cursors.add(cursor)
        if cursor.description is None:  # it is no query
            self.written.append((sql, parameters))
        return cursor

    def executemany(self, sql: str, rows: Any, /) -> sqlite3.Cursor:
        rows = list(rows)
        cursor = super().executemany(sql, rows)
        self.written += [(sql, row) for row in rows]
        return cursor

    def begin(self, writing: bool) -> None:
        self.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        self.written, self._changes_before = [], self.total_changes
        self.touched.clear()

    def close_queries(self) -> None:
        """One that was not read to its end would keep its lock, and every writer waiting."""
        while self._cursors:
            self._cursors.pop().close()
