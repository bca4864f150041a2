"""Players' seats and held rolls, which are kept by their character's identity."""

import sqlite3

from feldsher.core.party import origin

# Before an identity that a restore has taken out of the log, with the seat's row number and a space. See `rewind`.
_UNMADE = "!"

_OF_THE_CAMPAIGN = {
    "seats": "campaign = ?",
    "chat_seats": "at_table IN (SELECT id FROM chat_tables WHERE campaign = ?)",
}
_PLAYER = {"seats": "secret", "chat_seats": "person"}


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


def rewind(db: sqlite3.Connection, campaign: int, shared: int, backup: sqlite3.Connection, theirs: int) -> None:
    """For a campaign that takes a backup's log, which has only its first `shared` entries.

    The later numbers will stand for other entries, so a namesake could get the identity of someone whom one of them
    added. A seat is set apart from such an identity until it is restored from a backup in which it had it.
    """
    for table, where in _OF_THE_CAMPAIGN.items():
        query = f"SELECT rowid, {_PLAYER[table]}, identity FROM {table} WHERE identity NOT NULL AND {where}"
        then = {(player, identity) for _, player, identity in backup.execute(query, (theirs,))}
        wanted = {}
        for row, player, stored in db.execute(query, (campaign,)).fetchall():
            identity = stored.partition(" ")[2] if stored.startswith(_UNMADE) else stored
            if (player, identity) in then:
                wanted[row] = identity
            elif origin(stored)[0] > shared:
                db.execute(f"UPDATE {table} SET identity = ? WHERE rowid = ?", (f"{_UNMADE}{row} {stored}", row))
        for row, identity in wanted.items():
            db.execute(f"UPDATE OR IGNORE {table} SET identity = ? WHERE rowid = ?", (identity, row))
