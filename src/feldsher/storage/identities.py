"""Telling which campaign in one file is which in another, whatever they are called.

A campaign is given a random identity when it is made. One that is older than format 3 has a descriptive one instead,
which can be worked out from any of its backups: see `FORMER_IDENTITY`.
"""

import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from itertools import takewhile
from typing import NamedTuple

from feldsher.migrations.database import FORMER_IDENTITY


class Held(NamedTuple):
    """A campaign as one file has it."""

    id: int
    name: str
    entries: int


def new_identity() -> str:
    return os.urandom(12).hex()


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def campaigns_in(db: sqlite3.Connection) -> dict[str, Held]:
    """By identity, in a file of any format."""
    identity = "identity" if format_of(db) >= 3 else FORMER_IDENTITY
    rows = db.execute(f"SELECT {identity}, id, name, last FROM campaigns ORDER BY id")
    return {key: Held(*rest) for key, *rest in rows}


class Recogniser:
    """Is shown files, newest first, and gives each campaign the identity under which it was first shown.

    Former identities need this. Theirs changed with the first entry, and with a restore into another file.
    """

    def __init__(self, present: Mapping[str, Held]) -> None:
        self._known: dict[tuple[str, str], str] = {}
        self.known(present)

    def known(self, campaigns: Mapping[str, Held]) -> dict[str, Held]:
        familiar = {identity: known for (identity, _), known in self._known.items()}
        found = {identity: familiar[identity] for identity in campaigns if identity in familiar}
        if len(set(found.values())) < len(found):  # two in one file are never the same
            found = {identity: known for identity, known in found.items() if identity == known}
        unfamiliar = [(identity, held) for identity, held in campaigns.items() if identity not in found]
        pairs = [(_likeness(*one, *seen), one[0], known) for one in unfamiliar for seen, known in self._known.items()]
        for likeness, identity, known in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and identity not in found and known not in (*found.values(), *campaigns):
                found[identity] = known
        found = {identity: found.get(identity, identity) for identity in campaigns}
        self._known |= {(identity, held.name): found[identity] for identity, held in campaigns.items()}
        return {found[identity]: held for identity, held in campaigns.items()}


def _likeness(identity: str, held: Held, later: str, later_name: str) -> int:
    """0 if they are different campaigns. Of several that could be the same, the likest is."""
    if "-" not in identity or "-" not in later:
        return 0
    (line, id, first), (later_line, later_id, later_first) = identity.split("-"), later.split("-")
    same_file, same_id, same_name = line == later_line, id == later_id, held.name == later_name
    if first and later_first:
        # In one file, two that began alike are imports of one export.
        return 2 + same_id + same_name if first == later_first and not same_file else 0
    return int(same_id and ((same_file and same_name) if held.entries else (same_file or same_name)))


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
