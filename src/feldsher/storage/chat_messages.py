"""A bot's inbox, outbox and buttons. Each body is JSON that the bot reads and writes."""

import time
from collections.abc import Callable
from typing import TypeVar

from feldsher.storage.store import Store

T = TypeVar("T")

# Telegram gives up on an update after a day.
DAYS_KEPT = {"chat_inbox": 7, "chat_outbox": 7, "chat_buttons": 30}


def accept(store: Store, bot: str, key: str, body: bytes) -> bool:
    """False if one with this key has come before."""
    insert = "INSERT OR IGNORE INTO chat_inbox (bot, key, made, body) VALUES (?, ?, ?, ?)"
    return bool(store.change(insert, bot, key, int(time.time()), body))


def unanswered(store: Store, bot: str, prefix: str) -> list[bytes]:
    query = "SELECT body FROM chat_inbox WHERE bot = ? AND key BETWEEN ? AND ? AND body NOT NULL ORDER BY id"
    return store.select(bytes, query, bot, prefix, prefix + "\U0010ffff")


def mark_answered(store: Store, bot: str, key: str) -> bool:
    return bool(store.change("UPDATE chat_inbox SET body = NULL WHERE bot = ? AND key = ? AND body NOT NULL", bot, key))


def post(store: Store, bot: str, body: bytes) -> int:
    return store.insert("INSERT INTO chat_outbox (bot, made, body) VALUES (?, ?, ?)", bot, int(time.time()), body)


def waiting(store: Store, bot: str, held_for: str | None, read: Callable[[int, bytes], T]) -> list[T]:
    """`read` is given each one's id and body."""
    query = "SELECT id, body FROM chat_outbox WHERE bot = ? AND held_for IS ? ORDER BY id"
    return store.select(read, query, bot, held_for)


def hold(store: Store, ids: list[int | None], person: str | None) -> None:
    with store.writing() as db:
        db.executemany("UPDATE chat_outbox SET held_for = ? WHERE id = ?", [(person, id) for id in ids])


def forget(store: Store, ids: list[int | None]) -> None:
    with store.writing() as db:
        db.executemany("DELETE FROM chat_outbox WHERE id = ?", [(id,) for id in ids])


def keep_button(store: Store, token: str, question: str | None, body: bytes) -> None:
    store.change("INSERT INTO chat_buttons VALUES (?, ?, ?, ?)", token, question, int(time.time()), body)


def button(store: Store, token: str) -> bytes | None:
    return store.first(bytes, "SELECT body FROM chat_buttons WHERE token = ?", token)


def close_question(store: Store, question: str) -> None:
    """Drop all the buttons that answer it."""
    store.change("DELETE FROM chat_buttons WHERE question = ?", question)


def drop_old(store: Store) -> None:
    with store.writing():
        for table, days in DAYS_KEPT.items():
            store.change(f"DELETE FROM {table} WHERE made < ?", int(time.time()) - days * 86_400)
