"""The list of campaigns, and the one-time codes that bind them to chats."""

import time
from typing import NamedTuple

from feldsher.storage.identities import new_identity
from feldsher.storage.repository import new_snapshot, pack
from feldsher.storage.store import Store
from feldsher.text import fold

_SELECT = "SELECT id, name, game FROM campaigns"


class CampaignRow(NamedTuple):
    id: int
    name: str
    system: str


def listed(store: Store) -> list[CampaignRow]:
    return list(map(CampaignRow._make, store.select(f"{_SELECT} ORDER BY id")))


def by_id(store: Store, id: int) -> CampaignRow | None:
    return next(map(CampaignRow._make, store.select(f"{_SELECT} WHERE id = ?", id)), None)


def named(store: Store, name: str) -> CampaignRow | None:
    return next(map(CampaignRow._make, store.select(f"{_SELECT} WHERE folded = ?", fold(name))), None)


def last_entry(store: Store, id: int) -> int:
    return store.value("SELECT last FROM campaigns WHERE id = ?", id) or 0


def add(store: Store, name: str, system: str, rules: object, state: object) -> None:
    with store.writing() as db:
        snapshot = pack(new_snapshot(db, rules, state))
        insert = "INSERT INTO campaigns (name, folded, game, snapshot, identity) VALUES (?, ?, ?, ?, ?)"
        db.execute(insert, (name, fold(name), system, snapshot, new_identity()))


def rename(store: Store, id: int, name: str) -> None:
    """A chat that gave it a name of its own keeps that."""
    with store.writing() as db:
        was = store.value("SELECT name FROM campaigns WHERE id = ?", id)
        db.execute("UPDATE chat_tables SET title = ? WHERE campaign = ? AND title = ?", (name, id, was))
        db.execute("UPDATE campaigns SET name = ?, folded = ? WHERE id = ?", (name, fold(name), id))


def keep_code(store: Store, id: int, digest: str, seconds: int) -> None:
    store.change("INSERT OR REPLACE INTO codes VALUES (?, ?, ?)", id, digest, int(time.time()) + seconds)


def take_code(store: Store, digest: str) -> CampaignRow | None:
    """Use the code up, and give its campaign."""
    with store.writing():
        id = store.value("SELECT campaign FROM codes WHERE digest = ? AND expires >= ?", digest, int(time.time()))
        store.change("DELETE FROM codes WHERE campaign = ?", id)
        return by_id(store, id)
