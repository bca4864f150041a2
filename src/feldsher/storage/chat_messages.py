"""A bot's inbox, outbox and buttons, which carry it through a restart."""

import time
from collections.abc import Iterable

from msgspec.json import decode, encode
from msgspec.structs import replace

from feldsher.storage.chat_events import Event, Outgoing
from feldsher.storage.store import Store

# Begins the key of an event that the terminal or the browser has left for a bot.
FROM_THIS_COMPUTER = "local:"
# Telegram gives up on an update after a day.
DAYS_KEPT = {"chat_inbox": 7, "chat_outbox": 7, "chat_buttons": 30}


class MessageStore:
    def __init__(self, store: Store, bot: str) -> None:
        self.store, self.bot = store, bot

    def accept(self, events: Iterable[Event]) -> list[Event]:
        """Store these, and give back those that have not come before."""
        insert, now = "INSERT OR IGNORE INTO chat_inbox (bot, key, made, body) VALUES (?, ?, ?, ?)", int(time.time())
        with self.store.writing() as db:
            return [each for each in events if db.execute(insert, (self.bot, each.key, now, encode(each))).rowcount]

    def unanswered(self, prefix: str = "") -> list[Event]:
        """Those whose keys begin so."""
        query = "SELECT body FROM chat_inbox WHERE bot = ? AND key BETWEEN ? AND ? AND body NOT NULL ORDER BY id"
        return self.store.select(lambda body: decode(body, type=Event), query, self.bot, prefix, prefix + "\U0010ffff")

    def take(self, event: Event) -> bool:
        """Mark it answered. False if it already was."""
        update = "UPDATE chat_inbox SET body = NULL WHERE bot = ? AND key = ? AND body NOT NULL"
        return bool(self.store.change(update, self.bot, event.key).rowcount)

    def post(self, message: Outgoing) -> Outgoing:
        insert = "INSERT INTO chat_outbox (bot, made, body) VALUES (?, ?, ?)"
        return replace(message, id=self.store.change(insert, self.bot, int(time.time()), encode(message)).lastrowid)

    def waiting(self, held_for: str | None = None) -> list[Outgoing]:
        query = "SELECT id, body FROM chat_outbox WHERE bot = ? AND held_for IS ? ORDER BY id"
        return self.store.select(_outgoing, query, self.bot, held_for)

    def hold(self, messages: Iterable[Outgoing], person: str | None) -> None:
        """Keep these until that person writes to the bot. With nobody, they are on their way again."""
        with self.store.writing() as db:
            db.executemany("UPDATE chat_outbox SET held_for = ? WHERE id = ?", [(person, each.id) for each in messages])

    def forget(self, messages: Iterable[Outgoing]) -> None:
        with self.store.writing() as db:
            db.executemany("DELETE FROM chat_outbox WHERE id = ?", [(each.id,) for each in messages])

    def tidy(self) -> None:
        with self.store.writing():
            for table, days in DAYS_KEPT.items():
                self.store.change(f"DELETE FROM {table} WHERE made < ?", int(time.time()) - days * 86_400)


def _outgoing(id: int, body: bytes) -> Outgoing:
    return replace(decode(body, type=Outgoing), id=id)


def keep_button(store: Store, token: str, question: str | None, body: bytes) -> None:
    store.change("INSERT INTO chat_buttons VALUES (?, ?, ?, ?)", token, question, int(time.time()), body)


def button(store: Store, token: str) -> bytes | None:
    return store.first(bytes, "SELECT body FROM chat_buttons WHERE token = ?", token)


def close_question(store: Store, question: str) -> None:
    """Drop all the buttons that answer it."""
    store.change("DELETE FROM chat_buttons WHERE question = ?", question)
