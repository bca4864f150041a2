"""One event being answered: who sent it, which table it is about, and the replies so far."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from feldsher import odds
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.conversation.tables import ChatTables
from feldsher.chat.messages.markup import Line
from feldsher.core.commands import Action, Command
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.play.campaign import MOVED_ON, Campaign, Stale
from feldsher.play.flow import Sender
from feldsher.play.permissions import ONLOOKER, Viewer
from feldsher.play.visibility import is_sensitive, masked, may_be_overheard
from feldsher.storage import chat_messages
from feldsher.storage.chat_events import Event, Person, Upload
from feldsher.storage.chat_tables import ChatTable
from feldsher.text import Lang, Refusal, Text
from feldsher.text.names import is_russian, named_in

T = TypeVar("T")

# Where the event came from; whoever sent it, privately; the table's chat; its GM or someone else, privately.
Audience = Literal["here", "asker", "table", "gm"] | Person
Button = tuple[Text, ChatRequest]

# How often slow work is redone because the campaign changed meanwhile.
MOST_TRIES = 3

NO_TABLE = Text(
    "No campaign is played here yet. Start one with /new, or bring yours with /bind.",
    "Здесь пока нет кампании. Начните её командой /новая или подключите свою командой /привязать.",
)


class NotACommand(Exception):
    """It was only talk, and gets no answer."""


class NeedsWorker(Exception):
    """Slow work, to be done elsewhere with no transaction open. The event is then answered afresh, with the result."""

    def __init__(self, key: Hashable, work: Callable[..., Any], args: tuple[Any, ...], upload: Upload | None) -> None:
        super().__init__(key)  # not the values, or a logged error would spell out the whole campaign
        self.key, self.work, self.values, self.upload = key, work, args, upload


@dataclass
class Reply:
    to: Audience
    lines: list[Line]
    buttons: list[Button]
    rewrites: bool = False
    # True if it already says which campaign it is about.
    titled: bool = False


@dataclass
class Context:
    tables: ChatTables
    event: Event
    # The results of slow work, or its refusals.
    results: Mapping[Hashable, Any]
    # None until the chat has a campaign. `table` refuses then.
    at: ChatTable | None
    advice: Text
    replies: list[Reply] = field(default_factory=list)
    # What is being carried out, once that is known.
    asked: ChatRequest | None = None
    # True once it is known to be a command, whether or not it is then refused.
    understood: bool = False
    # See `visibility.is_sensitive`.
    sensitive: bool = False

    @property
    def table(self) -> ChatTable:
        if self.at is None:
            raise Refusal(NO_TABLE)
        return self.at

    @property
    def lang(self) -> Lang:
        if self.at:
            return self.at.lang
        # Many who play in Russian keep their apps in English.
        return "ru" if is_russian(" ".join((self.asked or self.event).words)) else self.event.person.lang

    @property
    def campaign(self) -> Campaign:
        return self.tables.campaign(self.table)

    @property
    def viewer(self) -> Viewer:
        return self.tables.viewer(self.table, self.event.person)

    @property
    def sender(self) -> Sender:
        risks = partial(self.in_worker, ("risks", self.campaign.last()), odds.risks)
        choosers = {seat.character: self._senders + seat.person for seat in self.tables.players(self.table)}
        return Sender(self.viewer, self._senders + self.event.person.id, choosers=choosers, risks=risks)

    @property
    def _senders(self) -> str:
        return f"chat {self.table.id} "

    def person_of(self, sender: str | None) -> str:
        """Empty unless that sender is at this table."""
        return sender.removeprefix(self._senders) if sender and sender.startswith(self._senders) else ""

    @contextmanager
    def on_behalf_of(self, person: Person) -> Iterator["Context"]:
        """As if they had written in the table's chat, unless it is their own event."""
        event = self.event
        if person.id != event.person.id:
            event = replace(event, person=person, chat=self.table.chat, private=False)
        theirs = Context(self.tables, event, self.results, self.at, self.advice)
        yield theirs
        audiences: dict[Audience, Audience] = {} if event is self.event else {"here": "table", "asker": person}
        for reply in theirs.replies:
            reply.to = audiences.get(reply.to, reply.to)
            self.replies.append(reply)

    @property
    def reader(self) -> Viewer:
        """The viewer that a reply in this chat is drawn for."""
        return self.viewer if self.event.private else ONLOOKER

    @cached_property
    def discreetly(self) -> Audience:
        """Where to put words that are no entry: refusals, odds, questions."""
        if self.at is None or not self.viewer.gm:
            return "here"
        return "here" if may_be_overheard(self.campaign.world(), self.sensitive) else "asker"

    def mind_secrets(self, request: Request) -> None:
        """Keep what is said of this request out of the group, if it may touch a secret."""
        self.sensitive |= is_sensitive(request)
        if (request.options.odds or isinstance(request.command, Action)) and (secret := masked(self.campaign.world())):
            self.sensitive |= request.options.odds or bool(named_in(request.command.spell("en"), secret))

    def say(self, lines: Iterable[Line], buttons: Iterable[Button] = (), to: Audience = "here", **how: bool) -> None:
        place = {"table": self.at.id} if self.at else {"chat": self.event.chat}
        placed = [(label, asked if asked.chat else replace(asked, **place)) for label, asked in buttons]
        self.replies.append(Reply(to, list(lines), placed, **how))

    def ask(self, kind: str, lines: list[Line], answers: list[Button], to: Audience, rewrites: bool = False) -> None:
        """A question for this person alone. One press closes it, so that a double tap does nothing twice.

        So does the table's next question of the same `kind`.
        """
        question, owner = f"{kind} {self.table.id}", self.event.person.id
        chat_messages.close_question(self.tables.store, question)
        buttons = [(label, replace(asked, owner=owner, question=question)) for label, asked in answers]
        self.say(lines, buttons, to, rewrites=rewrites)

    def in_worker(self, key: Hashable, work: Callable[..., T], *args: Any, upload: Upload | None = None) -> T:
        """The result of `work(*args)`. An upload's bytes become its last argument."""
        if key not in self.results:
            if len(self.results) >= MOST_TRIES:
                raise Stale(MOVED_ON)
            raise NeedsWorker(key, work, args, upload)
        result: T | Refusal = self.results[key]
        if isinstance(result, Refusal):
            raise result
        return result


class ChatCommand(Command, frozen=True, kw_only=True):
    """A command that only a chat has."""

    def run(self, context: Context, options: Options) -> None:
        raise NotImplementedError
