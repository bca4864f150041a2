"""Which chat plays which campaign, who its GM is, and who plays whom."""

from itertools import chain, count
from typing import NamedTuple

from feldsher.chat.messages.events import Event, Person
from feldsher.chat.settings import Starters
from feldsher.core.field_types import LONGEST_NAME
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import GM, Viewer
from feldsher.play.seating import Cast
from feldsher.storage.repository import NO_CAMPAIGN, Repository
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal
from feldsher.text.spelling import excerpt


class ChatTable(NamedTuple):
    id: int
    chat: str
    campaign: int
    title: str
    gm: str
    lang: Lang
    open: bool


class ChatSeat(NamedTuple):
    person: str
    name: str
    # As in `Part`.
    character: str
    present: bool


class ChatTables:
    """One bot's tables. A campaign is reached only through one of them, and never by its name."""

    def __init__(self, store: Store, bot: str, starters: Starters = "anyone") -> None:
        self.store, self.bot, self._starters = store, bot, starters

    def by_id(self, id: int) -> ChatTable | None:
        return next(iter(self._select("id = ?", id)), None)

    def in_chat(self, chat: str) -> list[ChatTable]:
        return self._select("chat = ?", self.address(chat))

    def open_in(self, chat: str) -> ChatTable | None:
        return next((table for table in self.in_chat(chat) if table.open), None)

    def played_in(self, event: Event) -> ChatTable | None:
        """A thread with no open table of its own plays at its channel's."""
        return self.open_in(event.chat) or (self.open_in(event.parent) if event.parent else None)

    def may_start(self, person: str) -> bool:
        """Whether the bot's owner lets them start a campaign."""
        return self._starters == "anyone" or (self._starters == "gms" and bool(self._select("gm = ?", person)))

    def of_person(self, person: str) -> list[ChatTable]:
        """The open tables at which they are the GM or have a character."""
        seated = "EXISTS (SELECT 1 FROM chat_seats WHERE at_table = id AND person = ?)"
        return self._select(f"open AND (gm = ? OR {seated})", person, person)

    def in_private(self, person: str) -> ChatTable | None:
        """The table that they last played at, or failing that their newest."""
        tables = self.of_person(person)
        with self.store.reading() as db:
            query = "SELECT at_table FROM chat_people WHERE bot = ? AND person = ?"
            last = db.execute(query, (self.bot, person)).fetchone()
        return max(tables, key=lambda table: ((table.id,) == last, table.id), default=None)

    def follow(self, table: ChatTable, person: str) -> None:
        """Their private messages are now about this table."""
        self._write("INSERT OR REPLACE INTO chat_people VALUES (?, ?, ?)", self.bot, person, table.id)

    def campaign(self, table: ChatTable) -> Campaign:
        campaign = catalog.by_id(self.store, table.campaign)
        if campaign is None:
            raise Refusal(NO_CAMPAIGN)
        return campaign

    def free_name(self, title: str) -> str:
        """A name that no campaign in the file has. The chat is never shown it."""
        numbered = (f"{title[: LONGEST_NAME - 8]} ({number})" for number in count(2))
        return next(name for name in chain([title], numbered) if not catalog.taken(self.store, name))

    def bind(self, chat: str, campaign: Campaign, gm: str, lang: Lang, title: str | None = None) -> ChatTable:
        """Open this campaign in this chat. Any other chat of this bot loses it."""
        chat = self.address(chat)
        with self.store.writing() as db:
            known = db.execute("SELECT title FROM chat_tables WHERE campaign = ?", (campaign.id,)).fetchone()
            self._write(
                "DELETE FROM chat_tables WHERE bot = ? AND campaign = ? AND chat != ?", self.bot, campaign.id, chat
            )
            db.execute(
                "INSERT INTO chat_tables (bot, chat, campaign, title, gm, lang, open) VALUES (?, ?, ?, ?, ?, ?, 1) "
                "ON CONFLICT (bot, campaign) DO UPDATE SET gm = excluded.gm",
                (self.bot, chat, campaign.id, title or (known[0] if known else campaign.name), gm, lang),
            )
            [table] = self._select("campaign = ?", campaign.id)
            return self.reopen(table)

    def reopen(self, table: ChatTable) -> ChatTable:
        self._write("UPDATE chat_tables SET open = (id = ?) WHERE bot = ? AND chat = ?", table.id, self.bot, table.chat)
        return table._replace(open=True)

    def unbind(self, table: ChatTable) -> None:
        self._write("DELETE FROM chat_tables WHERE id = ?", table.id)

    def set_language(self, table: ChatTable, lang: Lang) -> ChatTable:
        self._write("UPDATE chat_tables SET lang = ? WHERE id = ?", lang, table.id)
        return table._replace(lang=lang)

    def move(self, was: str, now: str) -> None:
        with self.store.writing():
            self._write("INSERT OR REPLACE INTO chat_moves VALUES (?, ?, ?)", self.bot, was, now)
            self._write("UPDATE chat_tables SET chat = ? WHERE bot = ? AND chat = ?", now, self.bot, was)

    def address(self, chat: str) -> str:
        """The chat's id as it is now."""
        with self.store.reading() as db:
            moved = db.execute("SELECT now FROM chat_moves WHERE bot = ? AND was = ?", (self.bot, chat)).fetchone()
        return moved[0] if moved else chat

    def seats(self, table: ChatTable) -> list[ChatSeat]:
        with self.store.reading() as db:
            query = "SELECT person, name, identity, character FROM chat_seats WHERE at_table = ? ORDER BY rowid"
            if not (rows := db.execute(query, (table.id,)).fetchall()):
                return []
            cast = Cast(Repository(db, table.campaign))
            parts = ((person, name, cast.part(identity, character)) for person, name, identity, character in rows)
            return [ChatSeat(person, name, part.name, part.present) for person, name, part in parts]

    def seat(self, table: ChatTable, person: Person, character: str) -> None:
        identity = self.campaign(table).world().state.identities()[character]
        self._write(
            "INSERT OR REPLACE INTO chat_seats (at_table, person, name, identity, character) VALUES (?, ?, ?, ?, ?)",
            *(table.id, person.id, _name(person), identity, character),
        )

    def unseat(self, table: ChatTable, person: str) -> None:
        self._write("DELETE FROM chat_seats WHERE at_table = ? AND person = ?", table.id, person)

    def viewer(self, table: ChatTable, person: Person) -> Viewer:
        if person.id == table.gm:
            return GM
        own = (seat.character for seat in self.seats(table) if seat.person == person.id and seat.present)
        return Viewer(name=_name(person), character=next(own, None))

    def _select(self, where: str, *values: object) -> list[ChatTable]:
        with self.store.reading() as db:
            query = f"SELECT {', '.join(ChatTable._fields)} FROM chat_tables WHERE bot = ? AND {where} ORDER BY id"
            return [ChatTable(*row) for row in db.execute(query, (self.bot, *values))]

    def _write(self, statement: str, *values: object) -> None:
        with self.store.writing() as db:
            db.execute(statement, values)


def _name(person: Person) -> str:
    name = excerpt(person.name) or "?"
    # The log knows the GM by this name, which a player could otherwise take.
    return f"“{name}”" if name == GM.name else name
