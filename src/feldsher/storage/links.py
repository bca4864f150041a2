"""The secrets in the browser's links, and the character that each is for. The GM's has no campaign."""

from typing import NamedTuple

from feldsher.storage.store import Store

_SELECT = "SELECT id, secret, campaign, identity, character FROM seats"


class Link(NamedTuple):
    id: int
    secret: str
    campaign: int | None
    # The character, and the name that players last knew them by.
    identity: str | None
    character: str | None


def listed(store: Store) -> list[Link]:
    return store.select(Link, _SELECT)


def of_campaign(store: Store, campaign: int | None) -> list[Link]:
    return store.select(Link, f"{_SELECT} WHERE campaign IS ? ORDER BY id", campaign)


def add(store: Store, secret: str, campaign: int | None) -> int:
    return store.change("INSERT INTO seats (secret, campaign) VALUES (?, ?)", secret, campaign).lastrowid or 0


def assign(store: Store, id: int, identity: str | None, character: str | None) -> None:
    store.change("UPDATE seats SET identity = ?, character = ? WHERE id = ?", identity, character, id)


def revoke(store: Store, id: int) -> None:
    store.change("DELETE FROM seats WHERE id = ?", id)
