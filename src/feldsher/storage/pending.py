"""What waits for dice: each sender's pending action in a campaign, and each character's held rolls."""

import time

from feldsher.storage.store import Store


def actions(store: Store, campaign: int) -> list[bytes]:
    return store.select(bytes, "SELECT body FROM pending_actions WHERE campaign = ? ORDER BY rowid", campaign)


def keep_action(store: Store, campaign: int, sender: str | None, body: bytes) -> None:
    store.change("INSERT OR REPLACE INTO pending_actions VALUES (?, ?, ?)", campaign, sender, body)


def drop_action(store: Store, campaign: int, sender: str | None) -> None:
    store.change("DELETE FROM pending_actions WHERE campaign = ? AND sender = ?", campaign, sender)


def forget(store: Store, sender: str | None) -> None:
    """Drop their actions in every campaign."""
    store.change("DELETE FROM pending_actions WHERE sender = ?", sender)


def held_rolls(store: Store, campaign: int, identity: str) -> bytes | None:
    query = "SELECT body FROM held_rolls WHERE campaign = ? AND identity = ? AND expires > ?"
    return store.first(bytes, query, campaign, identity, int(time.time()))


def hold_rolls(store: Store, campaign: int, identity: str, body: bytes, seconds: int) -> None:
    expires = int(time.time()) + seconds
    store.change("INSERT OR REPLACE INTO held_rolls VALUES (?, ?, ?, ?)", campaign, identity, expires, body)
