"""Which chat plays which campaign, who its GM is, and who plays whom."""

from typing import NamedTuple

from feldsher.chat.settings import Starters
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import GM, Viewer
from feldsher.play.seating import Cast
from feldsher.storage import transplant
from feldsher.storage.chat_events import Event, Person
from feldsher.storage.chat_tables import ChatTable, StoredSeat, StoredTables
from feldsher.storage.repository import NO_CAMPAIGN, Repository
from feldsher.storage.store import Store
from feldsher.text import Refusal
from feldsher.text.spelling import excerpt


class ChatSeat(NamedTuple):
    person: str
    name: str
    # As in `Part`.
    character: str
    present: bool


class ChatTables(StoredTables):
    """One bot's tables. A campaign is reached only through one of them, and never by its name."""

    def __init__(self, store: Store, bot: str, starters: Starters = "anyone") -> None:
        super().__init__(store, bot)
        self._starters = starters

    def open_in(self, chat: str) -> ChatTable | None:
        return next((table for table in self.in_chat(chat) if table.open), None)

    def played_in(self, event: Event) -> ChatTable | None:
        """A thread with no open table of its own plays at its channel's."""
        return self.open_in(event.chat) or (self.open_in(event.parent) if event.parent else None)

    def may_start(self, person: str) -> bool:
        """Whether the bot's owner lets them start a campaign."""
        return self._starters == "anyone" or (self._starters == "gms" and bool(self.run_by(person)))

    def campaign(self, table: ChatTable) -> Campaign:
        campaign = catalog.by_id(self.store, table.campaign)
        if campaign is None:
            raise Refusal(NO_CAMPAIGN)
        return campaign

    def free_name(self, title: str) -> str:
        """A name that no campaign in the file has. The chat is never shown it."""
        with self.store.reading() as db:
            return transplant.free_name(db, title)

    def seats(self, table: ChatTable) -> list[ChatSeat]:
        with self.store.reading() as db:
            if not (rows := self._kept_seats(table)):
                return []
            cast = Cast(Repository(db, table.campaign))
            parts = ((person, name, cast.part(identity, character)) for person, name, identity, character in rows)
            return [ChatSeat(person, name, part.name, part.present) for person, name, part in parts]

    def players(self, table: ChatTable) -> list[ChatSeat]:
        """Those who decide for a character. One who has been made a monster is the GM's."""
        if not (seats := [seat for seat in self.seats(table) if seat.present and seat.person != table.gm]):
            return []
        heroes = {each.name for each in self.campaign(table).world().state.characters if not each.is_monster}
        return [seat for seat in seats if seat.character in heroes]

    def seat(self, table: ChatTable, person: Person, character: str) -> None:
        identity = self.campaign(table).world().state.identities()[character]
        self._keep_seat(table, StoredSeat(person.id, _name(person), identity, character))

    def viewer(self, table: ChatTable, person: Person) -> Viewer:
        if person.id == table.gm:
            return GM
        own = (seat.character for seat in self.seats(table) if seat.person == person.id and seat.present)
        return Viewer(name=_name(person), character=next(own, None))


def _name(person: Person) -> str:
    return excerpt(person.name) or "?"
