"""The tables. Format 1 is storage/schema/*.sql, which never changes. Each script here makes the next format."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

APPLICATION_ID = 0x46454C44  # "FELD"

FORMAT_2 = """
-- Where the file's state comes among its backups: see `Mark` in copies.py.
ALTER TABLE mark ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mark ADD COLUMN began INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mark ADD COLUMN played INTEGER NOT NULL DEFAULT 0;

-- Actions that wait for real dice. `sender` is a front end's name for whoever sent one.
CREATE TABLE pending_actions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    sender TEXT NOT NULL,
    body BLOB NOT NULL, -- JSON
    PRIMARY KEY (campaign, sender)
);

-- Digital rolls made for a player's actions that were not then played.
CREATE TABLE held_rolls (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character TEXT NOT NULL,
    expires INTEGER NOT NULL, -- Unix time
    body BLOB NOT NULL, -- JSON
    PRIMARY KEY (campaign, character)
);
"""

# Of a campaign that was made with none: its file's line, its id there, and the end of its first entry if it has one.
FORMER_IDENTITY = """(SELECT line FROM mark) || '-' || id || '-'
    || coalesce((SELECT hex(substr(body, -12)) FROM entries WHERE campaign = campaigns.id AND number = 1), '')"""

# With a name after it, this stands for a seat's identity that is still to be looked up: SQL cannot read the state.
BY_NAME = "? "

FORMAT_3 = f"""
-- Outlives the name, and unlike the id is the same in every file: see identities.py.
ALTER TABLE campaigns ADD COLUMN identity TEXT;
UPDATE campaigns SET identity = {FORMER_IDENTITY};
CREATE UNIQUE INDEX campaigns_by_identity ON campaigns (identity);

-- While `snapshot` is an earlier release's: the same in today's format, and what its GM is yet to be told of that.
ALTER TABLE campaigns ADD COLUMN migrated BLOB;
ALTER TABLE campaigns ADD COLUMN news BLOB;

-- `character` is from now on only the name that players last knew the character by.
ALTER TABLE seats RENAME COLUMN character TO identity;
ALTER TABLE seats ADD COLUMN character TEXT;
UPDATE seats SET character = identity, identity = '"' || identity;
UPDATE seats SET identity = '{BY_NAME}' || character;

ALTER TABLE chat_seats RENAME COLUMN character TO identity;
ALTER TABLE chat_seats ADD COLUMN character TEXT NOT NULL DEFAULT '';
UPDATE chat_seats SET character = identity, identity = '"' || identity;
UPDATE chat_seats SET identity = '{BY_NAME}' || character;

-- They last for hours, and each is filed under its roller's name.
DELETE FROM held_rolls;
ALTER TABLE held_rolls RENAME COLUMN character TO identity;

-- A summoning that waits for its dice holds a sheet in the old shape, and an order may hold a total as `Mia=12`.
DELETE FROM pending_actions WHERE CAST(body AS TEXT) LIKE '["summon"%' OR CAST(body AS TEXT) LIKE '["order"%=%';
DELETE FROM settings WHERE key LIKE 'update offered %';
"""

MIGRATIONS: tuple[str, ...] = (FORMAT_2, FORMAT_3)

# The first format that had a latest backup, and the first that listed its revoked links.
LATEST_SINCE, REVOCATIONS_SINCE = 2, 3
# The first that claimed its second folder. Before that, two computers could write to one.
CLAIMS_SINCE = 3


def put_foreign_wal_aside(path: Path, connect: Callable[[Path, str], sqlite3.Connection]) -> None:
    """A write-ahead log beside a later format was left by a file of format 1. SQLite would lay it over this one."""
    wal = Path(f"{path}-wal")
    if wal.exists():
        with suppress(sqlite3.DatabaseError, FileNotFoundError), closing(connect(path, "immutable=1")) as alone:
            owner, version = (
                alone.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version")
            )
            if owner == APPLICATION_ID and version > 1:
                wal.replace(f"{path}.foreign-wal")


def identity_in(format: int) -> str:
    """The SQL for a campaign's identity."""
    return "identity" if format >= 3 else FORMER_IDENTITY


def seat(row: dict[str, Any]) -> dict[str, Any]:
    """A seat's row of any format as `FORMAT_3` would leave it, for a damaged file, which cannot be migrated."""
    return {"identity": row["character"] and BY_NAME + row["character"]} | row
