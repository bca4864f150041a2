"""The list of campaigns, and the one-time codes that bind them to chats."""

import time
from functools import partial
from typing import Self

import msgspec

from feldsher.storage.identities import new_identity
from feldsher.storage.repository import new_snapshot, pack, unpack_if_any
from feldsher.storage.store import Store
from feldsher.text import Text, fold
from feldsher.text.spelling import printable

_SELECT = "SELECT id, name, game FROM campaigns"


class StoredCampaign:
    """A handle on one campaign. It keeps no state: every call sees what any other process has stored."""

    def __init__(self, store: Store, id: int, name: str, system: str) -> None:
        self.store, self.id, self.name, self.system = store, id, name, system

    @classmethod
    def listed(cls, store: Store) -> list[Self]:
        return store.select(partial(cls, store), f"{_SELECT} ORDER BY id")

    @classmethod
    def by_id(cls, store: Store, id: int) -> Self | None:
        return store.first(partial(cls, store), f"{_SELECT} WHERE id = ?", id)

    @classmethod
    def named(cls, store: Store, name: str) -> Self | None:
        return store.first(partial(cls, store), f"{_SELECT} WHERE folded = ?", fold(printable(name)))

    def last(self) -> int:
        """The newest entry's number. It grows with every change, so it is what to watch."""
        return self.store.first(int, "SELECT last FROM campaigns WHERE id = ?", self.id) or 0

    def news(self) -> list[Text]:
        """What a migration has changed, until it is cleared. It is for the GM alone."""
        told = self.store.first(unpack_if_any, "SELECT news FROM campaigns WHERE id = ?", self.id)
        return msgspec.convert(told or [], list[Text])

    def clear_news(self) -> None:
        self.store.change("UPDATE campaigns SET news = NULL WHERE id = ?", self.id)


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


def keep_code(store: Store, id: int, digest: str, seconds: int) -> None:
    store.change("INSERT OR REPLACE INTO codes VALUES (?, ?, ?)", id, digest, int(time.time()) + seconds)


def take_code(store: Store, digest: str) -> int | None:
    """Use the code up, and give its campaign's id."""
    with store.writing():
        id = store.first(int, "SELECT campaign FROM codes WHERE digest = ? AND expires >= ?", digest, int(time.time()))
        store.change("DELETE FROM codes WHERE campaign = ?", id)
        return id
