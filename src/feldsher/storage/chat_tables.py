"""Which chat plays which campaign, and who is seated there."""

from typing import NamedTuple

from feldsher.storage.store import Store
from feldsher.text import Lang


class ChatTable(NamedTuple):
    id: int
    bot: str
    chat: str
    campaign: int
    title: str
    gm: str
    lang: Lang
    open: bool


class StoredSeat(NamedTuple):
    person: str
    name: str
    # As in `Link`.
    identity: str
    character: str


def open_tables(store: Store, campaign: int) -> list[ChatTable]:
    """With any bot."""
    return _tables(store, "campaign = ? AND open", campaign)


class StoredTables:
    """One bot's."""

    def __init__(self, store: Store, bot: str) -> None:
        self.store, self.bot = store, bot

    def by_id(self, id: int) -> ChatTable | None:
        return next(iter(self._select("id = ?", id)), None)

    def in_chat(self, chat: str) -> list[ChatTable]:
        return self._select("chat = ?", self.address(chat))

    def run_by(self, gm: str) -> list[ChatTable]:
        return self._select("gm = ?", gm)

    def of_person(self, person: str) -> list[ChatTable]:
        """The open tables at which they are the GM or have a character."""
        seated = "EXISTS (SELECT 1 FROM chat_seats WHERE at_table = id AND person = ?)"
        return self._select(f"open AND (gm = ? OR {seated})", person, person)

    def in_private(self, person: str) -> ChatTable | None:
        """The table that they last played at, or failing that their newest."""
        last = self.store.first(int, "SELECT at_table FROM chat_people WHERE bot = ? AND person = ?", self.bot, person)
        return max(self.of_person(person), key=lambda table: (table.id == last, table.id), default=None)

    def follow(self, table: ChatTable, person: str) -> None:
        """Their private messages are now about this table."""
        self.store.change("INSERT OR REPLACE INTO chat_people VALUES (?, ?, ?)", self.bot, person, table.id)

    def bind(self, chat: str, campaign: int, gm: str, lang: Lang, title: str | None = None) -> ChatTable:
        """Open this campaign in this chat. Any other chat of this bot loses it."""
        store, bot, chat = self.store, self.bot, self.address(chat)
        with store.writing():
            title = title or store.first(str, "SELECT title FROM chat_tables WHERE campaign = ?", campaign)
            title = title or store.first(str, "SELECT name FROM campaigns WHERE id = ?", campaign)
            store.change("DELETE FROM chat_tables WHERE bot = ? AND campaign = ? AND chat != ?", bot, campaign, chat)
            insert = """INSERT INTO chat_tables (bot, chat, campaign, title, gm, lang, open)
                VALUES (?, ?, ?, ?, ?, ?, 1) ON CONFLICT (bot, campaign) DO UPDATE SET gm = excluded.gm"""
            store.change(insert, bot, chat, campaign, title, gm, lang)
            [table] = self._select("campaign = ?", campaign)
            return self.reopen(table)

    def reopen(self, table: ChatTable) -> ChatTable:
        update = "UPDATE chat_tables SET open = (id = ?) WHERE bot = ? AND chat = ?"
        self.store.change(update, table.id, self.bot, table.chat)
        return table._replace(open=True)

    def unbind(self, table: ChatTable) -> None:
        self.store.change("DELETE FROM chat_tables WHERE id = ?", table.id)

    def set_language(self, table: ChatTable, lang: Lang) -> ChatTable:
        self.store.change("UPDATE chat_tables SET lang = ? WHERE id = ?", lang, table.id)
        return table._replace(lang=lang)

    def move(self, was: str, now: str) -> None:
        with self.store.writing():
            self.store.change("INSERT OR REPLACE INTO chat_moves VALUES (?, ?, ?)", self.bot, was, now)
            self.store.change("UPDATE chat_tables SET chat = ? WHERE bot = ? AND chat = ?", now, self.bot, was)

    def address(self, chat: str) -> str:
        """The chat's id as it is now."""
        return self.store.first(str, "SELECT now FROM chat_moves WHERE bot = ? AND was = ?", self.bot, chat) or chat

    def unseat(self, table: ChatTable, person: str) -> None:
        self.store.change("DELETE FROM chat_seats WHERE at_table = ? AND person = ?", table.id, person)

    def _keep_seat(self, table: ChatTable, seat: StoredSeat) -> None:
        query = "INSERT OR REPLACE INTO chat_seats (at_table, person, name, identity, character) VALUES (?, ?, ?, ?, ?)"
        self.store.change(query, table.id, *seat)

    def _kept_seats(self, table: ChatTable) -> list[StoredSeat]:
        query = "SELECT person, name, identity, character FROM chat_seats WHERE at_table = ? ORDER BY rowid"
        return self.store.select(StoredSeat, query, table.id)

    def _select(self, where: str, *values: object) -> list[ChatTable]:
        return _tables(self.store, f"bot = ? AND {where}", self.bot, *values)


def _tables(store: Store, where: str, *values: object) -> list[ChatTable]:
    query = f"SELECT {', '.join(ChatTable._fields)} FROM chat_tables WHERE {where} ORDER BY id"
    return store.select(ChatTable, query, *values)
