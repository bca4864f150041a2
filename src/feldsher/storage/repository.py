"""One campaign's rows, inside a transaction."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from feldsher.core.world import World
from feldsher.games import load_game
from feldsher.storage import rulebooks
from feldsher.storage.entries import Entry, Step
from feldsher.text import Refusal, Text

RULEBOOKS_KEPT = 32

NO_CAMPAIGN = Text("That campaign is no longer in the database.", "Этой кампании в базе больше нет.")
NO_ENTRY = Text("There is no entry {number}. “log” lists them.", "Записи {number} нет. Все записи выводит «журнал».")

# A snapshot is the JSON of a world: its rulebook's digest and its state.
Snapshot = dict[str, Any]
# An entry, and the entry that holds its version in force.
Row = tuple[Entry, int | None]

_rulebooks: dict[str, Any] = {}


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def keep_rules(db: sqlite3.Connection, rules: object) -> str:
    from hashlib import sha256  # it loads OpenSSL, and rules seldom change

    body = msgspec.json.encode(rules)
    digest = sha256(body).hexdigest()[:32]
    if not db.execute("SELECT 1 FROM rulebooks WHERE digest = ?", (digest,)).fetchone():
        db.execute("INSERT INTO rulebooks VALUES (?, ?)", (digest, zlib.compress(body, zlib.Z_BEST_SPEED)))
    return digest


def plain(value: object) -> Any:
    """As it would be read back from the file, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Repository:
    def __init__(self, db: sqlite3.Connection, campaign: int) -> None:
        self.db, self.campaign = db, campaign
        row = db.execute("SELECT game, snapshot, last FROM campaigns WHERE id = ?", (campaign,)).fetchone()
        if row is None:
            raise Refusal(NO_CAMPAIGN)
        self.game = load_game(row[0])
        self.snapshot: Snapshot = msgspec.json.decode(zlib.decompress(row[1]))
        self.last: int = row[2]
        self._amendments: dict[int, dict[int, Step]] = {}

    def world(self, snapshot: Snapshot | None = None) -> World:
        snapshot = snapshot or self.snapshot
        return World(self.game, self._rules(snapshot["rules"]), msgspec.convert(snapshot["state"], self.game.state))

    def snapshot_of(self, world: World, before: Snapshot) -> Snapshot:
        # The rulebook may be in memory from another file, so only one that this campaign already has is taken on trust.
        same_rules = world.rules is _rulebooks.get(before["rules"])
        return {
            "rules": before["rules"] if same_rules else keep_rules(self.db, world.rules),
            "state": plain(world.state),
        }

    def entry(self, number: int) -> Entry:
        return self.row(number)[0]

    def row(self, number: int) -> Row:
        found = next(self._rows("number = ?", number), None)
        if found is None:
            raise Refusal(NO_ENTRY, number=number)
        return found

    def requested(self, request: str) -> Entry | None:
        """The entry that was made for a front end's request with this key."""
        return next((entry for entry, _ in self._rows("request = ?", request)), None)

    def rows(self, before: int | None = None, after: int = 0) -> Iterator[Row]:
        """The entries between these two, newest first."""
        return self._rows("number > ? AND number < ? ORDER BY number DESC", after, before or self.last + 1)

    def in_force(self, after: int = 0) -> Iterator[tuple[Entry, int]]:
        """Those that are neither struck nor undone, newest first."""
        rows = self._rows("number > ? AND version NOT NULL ORDER BY number DESC", after)
        return ((entry, version) for entry, version in rows if version)

    def actions(self, after: int = 0) -> Iterator[tuple[int, int, Step]]:
        """The number, version and step of each action in force, newest first."""
        for entry, version in self.in_force(after):
            if entry.kind == "action":
                yield entry.number, version, self.step_in_force(entry, version)

    def step_in_force(self, entry: Entry, version: int) -> Step:
        if version == entry.number:
            return entry.step
        if version not in self._amendments:
            self._amendments[version] = {r.number: r.step for r in self.entry(version).revisions if r.step}
        return self._amendments[version][entry.number]

    def set_version(self, number: int, version: int | None) -> None:
        self.db.execute(
            "UPDATE entries SET version = ? WHERE campaign = ? AND number = ?", (version, self.campaign, number)
        )

    def append(self, entry: Entry, snapshot: Snapshot, request: str | None = None) -> None:
        self.db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
            (self.campaign, entry.number, entry.number, request, pack(entry)),
        )
        self.set_state(snapshot, entry.number)

    def set_state(self, snapshot: Snapshot, last: int) -> None:
        self.db.execute(
            "UPDATE campaigns SET snapshot = ?, last = ? WHERE id = ?", (pack(snapshot), last, self.campaign)
        )
        self.snapshot, self.last = snapshot, last

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        query = f"SELECT body, version FROM entries WHERE campaign = ? AND {where}"
        for body, version in self.db.execute(query, (self.campaign, *values)):
            yield msgspec.json.decode(zlib.decompress(body), type=Entry), version

    def _rules(self, digest: str) -> Any:
        # Kept between transactions: a server reads the same rulebook for every request.
        if (rules := _rulebooks.get(digest)) is None:
            (body,) = self.db.execute("SELECT body FROM rulebooks WHERE digest = ?", (digest,)).fetchone()
            if len(_rulebooks) >= RULEBOOKS_KEPT:
                _rulebooks.clear()
            rules = _rulebooks[digest] = rulebooks.decoded(self.game, zlib.decompress(body))
        return rules
