"""The inbox and the outbox, which carry a bot through a restart."""

from collections.abc import Iterable

from msgspec.json import decode, encode
from msgspec.structs import replace

from feldsher.chat.messages.events import Event, Outgoing
from feldsher.storage import chat_messages
from feldsher.storage.store import Store

# Begins the key of an event that the terminal or the browser has left for a bot.
FROM_THIS_COMPUTER = "local:"


class MessageStore:
    def __init__(self, store: Store, bot: str) -> None:
        self.store, self.bot = store, bot

    def accept(self, events: Iterable[Event]) -> list[Event]:
        """Store these, and give back those that have not come before."""
        with self.store.writing():
            return [each for each in events if chat_messages.accept(self.store, self.bot, each.key, encode(each))]

    def unanswered(self, prefix: str = "") -> list[Event]:
        """Those whose keys begin so."""
        return [decode(body, type=Event) for body in chat_messages.unanswered(self.store, self.bot, prefix)]

    def take(self, event: Event) -> bool:
        """Mark it answered. False if it already was."""
        return chat_messages.mark_answered(self.store, self.bot, event.key)

    def post(self, message: Outgoing) -> Outgoing:
        return replace(message, id=chat_messages.post(self.store, self.bot, encode(message)))

    def waiting(self, held_for: str | None = None) -> list[Outgoing]:
        def read(id: int, body: bytes) -> Outgoing:
            return replace(decode(body, type=Outgoing), id=id)

        return chat_messages.waiting(self.store, self.bot, held_for, read)

    def hold(self, messages: Iterable[Outgoing], person: str | None) -> None:
        """Keep these until that person writes to the bot. With nobody, they are on their way again."""
        chat_messages.hold(self.store, [each.id for each in messages], person)

    def forget(self, messages: Iterable[Outgoing]) -> None:
        chat_messages.forget(self.store, [each.id for each in messages])

    def tidy(self) -> None:
        chat_messages.drop_old(self.store)
