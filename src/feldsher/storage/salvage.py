"""Reading what can still be read of damaged files.

Each entry has a checksum of its own and holds its change of state. So an older, sound backup can be played forward
through the entries that have survived.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from feldsher.storage import changes, transplant
from feldsher.storage.copies import connect_to_damaged, mark_of
from feldsher.storage.entries import Entry
from feldsher.storage.identities import Held, campaigns_in
from feldsher.storage.repository import Snapshot, migrate_all, pack
from feldsher.text import fold

# Each entry's request and body, by its number.
Log = dict[int, tuple[str | None, bytes]]

_UNREADABLE = (sqlite3.Error, zlib.error, ValueError, TypeError, LookupError, AttributeError)


class Wreck(NamedTuple):
    db: sqlite3.Connection
    serial: int
    campaigns: dict[str, Held]


class Found(NamedTuple):
    """A campaign in a file."""

    db: sqlite3.Connection
    held: Held


def opened(path: Path) -> Wreck | None:
    """None if it does not even tell which campaigns it had. The file is not changed."""
    with suppress(sqlite3.Error):
        db = connect_to_damaged(path)
        try:
            return Wreck(db, mark_of(db).serial, campaigns_in(db))
        except _UNREADABLE:
            db.close()
    return None


def rebuilt(into: sqlite3.Connection, identity: str, wrecks: Sequence[Found], backups: Iterable[Found]) -> Held | None:
    """Put into an empty file as much as can be had of the campaign in the first wreck. Both lists are newest first."""
    newest, log = wrecks[0], _log(wrecks[0])
    for other in wrecks[1:]:
        if _agree(more := _log(other), log):
            log = more | log
    earlier = (each for each in backups if each.held.entries <= newest.held.entries)
    base = next((each for each in earlier if _agree(_log(each), log)), None)
    sources = [*wrecks, base] if base else wrecks
    log |= _log(base) if base else {}
    # With no backup to start from, the log must be whole, and lead to the state of a wreck.
    for start in [base] if base else wrecks:
        with suppress(*_UNREADABLE):
            query = "SELECT game, snapshot FROM campaigns WHERE id = ?"
            game, packed = start.db.execute(query, (start.held.id,)).fetchone()
            snapshot, last = _played_on(msgspec.json.decode(zlib.decompress(packed)), start.held.entries, log, newest)
            versions = _versions(log, last)
            for source in sources:
                _copy_rulebooks(into, source.db)
            if not into.execute("SELECT 1 FROM rulebooks WHERE digest = ?", (snapshot["rules"],)).fetchone():
                continue
            name = newest.held.name
            row = {"id": newest.held.id, "name": name, "folded": fold(name), "game": game, "identity": identity}
            id = transplant.add(into, "campaigns", row | {"snapshot": pack(snapshot), "last": last})
            rows = [(id, number, version, *log[number]) for number, version in versions.items()]
            into.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            _copy_players(into, id, sources)
            migrate_all(into)
            return Held(id, name, last)
    return None


def links(wreck: sqlite3.Connection) -> set[str]:
    """The secrets of those that it still had, if they can be read."""
    with suppress(*_UNREADABLE):
        return {secret for (secret,) in wreck.execute("SELECT secret FROM seats")}
    return set()


def _log(found: Found) -> Log:
    log: Log = {}
    for number in range(1, found.held.entries + 1):
        with suppress(*_UNREADABLE):
            query = "SELECT request, body FROM entries WHERE campaign = ? AND number = ?"
            request, body = found.db.execute(query, (found.held.id, number)).fetchone()
            if msgspec.json.decode(zlib.decompress(body))["number"] == number:
                log[number] = request, body
    return log


def _agree(one: Log, other: Log) -> bool:
    """A restore may have made two logs part ways."""
    return all(one[number][1] == other[number][1] for number in one.keys() & other.keys())


def _entry(log: Log, number: int) -> Entry:
    return msgspec.json.decode(zlib.decompress(log[number][1]), type=Entry)


def _played_on(snapshot: Snapshot, last: int, log: Log, to: Found) -> tuple[Snapshot, int]:
    """As far as the first entry that is missing or does not follow."""
    with suppress(*_UNREADABLE):
        while last < to.held.entries:
            entry = _entry(log, last + 1)
            changed = entry.acts_on(partial(_entry, log)).step.changes
            there, back = changes.forwards, changes.backwards
            if entry.kind == "undo":
                there, back = back, there
            after = there(snapshot, changed)
            if back(after, changed) != snapshot:
                break
            snapshot, last = after, last + 1
    return snapshot, last


def _versions(log: Log, last: int) -> dict[int, int | None]:
    """The column `entries.version`, as it stood after this entry."""
    versions: dict[int, int | None] = {}
    for number in range(1, last + 1):
        versions |= {number: number} | _entry(log, number).versions(partial(_entry, log))
    return versions


def _copy_rulebooks(into: sqlite3.Connection, db: sqlite3.Connection) -> None:
    with suppress(*_UNREADABLE):
        for (digest,) in db.execute("SELECT digest FROM rulebooks").fetchall():
            with suppress(*_UNREADABLE):
                (body,) = db.execute("SELECT body FROM rulebooks WHERE digest = ?", (digest,)).fetchone()
                zlib.decompress(body)
                into.execute("INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", (digest, body))


def _copy_players(into: sqlite3.Connection, id: int, sources: Sequence[Found]) -> None:
    """From the newest file in which they can all be read."""
    for source in sources:
        into.execute("SAVEPOINT players")
        try:
            transplant.bring_players(into, id, source.db, source.held.id)
            return
        except _UNREADABLE:
            into.execute("ROLLBACK TO players")
        finally:
            into.execute("RELEASE players")
