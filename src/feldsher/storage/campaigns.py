"""The list of campaigns, and the one-time codes that bind them to chats."""

import time
from typing import NamedTuple

import msgspec

from feldsher.storage.identities import new_identity
from feldsher.storage.repository import new_snapshot, pack, unpack_if_any
from feldsher.storage.store import Store
from feldsher.text import Text, fold

_SELECT = "SELECT id, name, game FROM campaigns"


class CampaignRow(NamedTuple):
    id: int
    name: str
    system: str


def listed(store: Store) -> list[CampaignRow]:
    return store.select(CampaignRow, f"{_SELECT} ORDER BY id")


def by_id(store: Store, id: int) -> CampaignRow | None:
    return store.first(CampaignRow, f"{_SELECT} WHERE id = ?", id)


def named(store: Store, name: str) -> CampaignRow | None:
    return store.first(CampaignRow, f"{_SELECT} WHERE folded = ?", fold(name))


def last_entry(store: Store, id: int) -> int:
    return store.first(int, "SELECT last FROM campaigns WHERE id = ?", id) or 0


def add(store: Store, name: str, system: str, rules: object, state: object) -> None:
    with store.writing() as db:
        snapshot = pack(new_snapshot(db, rules, state))
        insert = "INSERT INTO campaigns (name, folded, game, snapshot, identity) VALUES (?, ?, ?, ?, ?)"
        db.execute(insert, (name, fold(name), system, snapshot, new_identity()))


def rename(store: Store, id: int, name: str) -> None:
    """A chat that gave it a name of its own keeps that."""
    with store.writing() as db:
        was = store.first(str, "SELECT name FROM campaigns WHERE id = ?", id)
        db.execute("UPDATE chat_tables SET title = ? WHERE campaign = ? AND title = ?", (name, id, was))
        db.execute("UPDATE campaigns SET name = ?, folded = ? WHERE id = ?", (name, fold(name), id))


def news(store: Store, id: int) -> list[Text]:
    told = store.first(unpack_if_any, "SELECT news FROM campaigns WHERE id = ?", id)
    return msgspec.convert(told or [], list[Text])


def clear_news(store: Store, id: int) -> None:
    store.change("UPDATE campaigns SET news = NULL WHERE id = ?", id)


def keep_code(store: Store, id: int, digest: str, seconds: int) -> None:
    store.change("INSERT OR REPLACE INTO codes VALUES (?, ?, ?)", id, digest, int(time.time()) + seconds)


def take_code(store: Store, digest: str) -> CampaignRow | None:
    """Use the code up, and give its campaign."""
    with store.writing():
        id = store.first(int, "SELECT campaign FROM codes WHERE digest = ? AND expires >= ?", digest, int(time.time()))
        store.change("DELETE FROM codes WHERE campaign = ?", id)
        return by_id(store, id or 0)
