"""Players' seats, which the browser and the chats keep by the character's name."""

import sqlite3
from collections.abc import Mapping

FORMAT_3 = ""

_OF_THE_CAMPAIGN = {
    "seats": "campaign = ?",
    "held_rolls": "campaign = ?",
    "chat_seats": "at_table IN (SELECT id FROM chat_tables WHERE campaign = ?)",
}


def follow_names(db: sqlite3.Connection, campaign: int, names: Mapping[str, str]) -> None:
    """Keep each player with their character, whose name has changed from a key of `names` to its value."""
    for table, where in _OF_THE_CAMPAIGN.items():
        move = f"UPDATE {table} SET character = ? WHERE character = ? AND {where}"
        # By way of what no name can be, since two may change places.
        for old, new in names.items():
            db.execute(move, (f'"{new}', old, campaign))
        for new in names.values():
            # A seat outlives a removed character, and must not pass to whoever takes their name.
            if table == "seats":
                db.execute(move, (None, new, campaign))
            else:
                db.execute(f"DELETE FROM {table} WHERE character = ? AND {where}", (new, campaign))
            db.execute(move, (new, f'"{new}', campaign))
