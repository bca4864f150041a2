"""Players' seats and held rolls, which are kept by their character's identity."""

import sqlite3

# With a name after it, this stands for an identity that is still to be looked up: SQL cannot read the state.
BY_NAME = "? "

# `character` is from now on only the name that players last knew the character by.
FORMAT_3 = f"""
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
"""

_OF_THE_CAMPAIGN = {
    "seats": "campaign = ?",
    "chat_seats": "at_table IN (SELECT id FROM chat_tables WHERE campaign = ?)",
}


def taken(db: sqlite3.Connection, campaign: int) -> list[tuple[str, str]]:
    """The identity and the last known name of each character who has a player."""
    query = " UNION ".join(
        f"SELECT identity, character FROM {table} WHERE identity NOT NULL AND {where}"
        for table, where in _OF_THE_CAMPAIGN.items()
    )
    return db.execute(query, (campaign, campaign)).fetchall()


def move(db: sqlite3.Connection, campaign: int, identity: str, to: str, name: str) -> None:
    """Whoever has the one identity gets the other, and this name for it. A player who has it already keeps it."""
    for table, where in _OF_THE_CAMPAIGN.items():
        change = f"UPDATE OR IGNORE {table} SET identity = ?, character = ? WHERE identity = ? AND {where}"
        db.execute(change, (to, name, identity, campaign))
