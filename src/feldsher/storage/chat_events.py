"""What comes from a chat and what goes to one, in terms that suit any service. Both are stored as they are."""

from typing import Literal

from msgspec import Struct

from feldsher.text import Lang

# Surely meant for the bot; an answer to one of its messages; or talk that happens to begin with a verb.
Manner = Literal["direct", "reply", "overheard"]


class Person(Struct, frozen=True):
    # Empty for someone who writes in the name of a group or a channel.
    id: str
    name: str
    lang: Lang


class Upload(Struct, frozen=True):
    name: str
    size: int
    # What the service needs to hand the file over.
    ref: str


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The same on every delivery of this event, and never used for another.
    key: str
    chat: str
    # The channel that this chat is a thread of. A thread with no campaign of its own plays the channel's.
    parent: str | None = None
    person: Person
    private: bool = False
    manner: Manner = "direct"
    words: tuple[str, ...] = ()
    upload: Upload | None = None
    # The token of a pressed button, and the message that bears it.
    pressed: str | None = None
    message: str | None = None
    # True if the service can answer it with a remark that only this person sees and nobody keeps.
    asides: bool = False
    # When it was sent, in Unix time by this computer's clock. 0 if the service hands it over at once.
    sent: float = 0


class Outgoing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One message, marked up for its service and within its limits."""

    # The event that it answers.
    event: str
    chat: str
    # Set if it is for this person's eyes only.
    person: str | None = None
    # Who sent the event, and so gets the message in private if the chat refuses it.
    asker: str = ""
    lang: Lang
    text: str
    # The token behind each label.
    buttons: dict[str, str] = {}
    # True if it asks a question, and so must not share a message: the answer may rewrite it.
    asks: bool = False
    # A message to rewrite, in place of sending a new one.
    rewrites: str | None = None
    # Its row in the outbox.
    id: int = 0
