"""Answering one event in one transaction: the action, its replies and the mark that it is done are stored together."""

import logging
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from feldsher.chat.conversation import requests
from feldsher.chat.conversation.context import Context, NeedsWorker, NotACommand, Reply
from feldsher.chat.conversation.routing import answer
from feldsher.chat.conversation.tables import ChatTables
from feldsher.chat.errors import BROKEN, BUG
from feldsher.chat.messages.markup import LONGEST_LABEL, MOST_BUTTONS, Dialect, Line, clipped, length
from feldsher.chat.settings import Starters
from feldsher.play.flow import STILL_WAITING, Abandoned
from feldsher.storage.chat_events import Event, Outgoing, Person
from feldsher.storage.chat_messages import MessageStore
from feldsher.storage.faults import Fault
from feldsher.storage.store import Store
from feldsher.text import Refusal, Text

log = logging.getLogger(__name__)

OVERRULE = Text("Overrule (GM)", "Вопреки правилу (мастер)")
MORE_CHOICES = Text(
    "Not every button fits: “/show NAME” has one character's, and “/claim NAME” needs none.",
    "Поместились не все кнопки: «/показать ИМЯ» выведет кнопки одного персонажа, а «/занять ИМЯ» работает и без них.",
)


class Handled(NamedTuple):
    messages: list[Outgoing]
    # A refusal for the asker alone, where the service has a way to show one in passing. Not marked up.
    aside: str | None = None


class EventHandler:
    """For one thread at a time, like its store."""

    def __init__(self, store: Store, bot: str, dialect: Dialect, starters: Starters) -> None:
        self.store, self.dialect = store, dialect
        self.tables, self.message_store = ChatTables(store, bot, starters), MessageStore(store, bot)

    def context(self, event: Event, results: Mapping[Hashable, Any] | None = None) -> Context:
        table = self.tables.in_private(event.person.id) if event.private else self.tables.played_in(event)
        return Context(self.tables, event, results or {}, table, self.dialect.advice)

    def answer(self, event: Event, results: Mapping[Hashable, Any]) -> Handled:
        """Raises `NeedsWorker` for slow work, and `Fault` if nothing can be stored. The event then still waits."""
        context = self.context(event, results)
        try:
            with self.store.writing():
                if not self.message_store.take(event):
                    return Handled([])
                try:
                    answer(context)
                except Abandoned as abandoned:
                    aside = self._refuse(context, abandoned)
                    return Handled(self._conclude(context), aside)
                return Handled(self._conclude(context))
        except NeedsWorker:
            raise
        except NotACommand:
            refusal = None
        except Fault as fault:
            # It names a path on this computer, which is no business of a chat's.
            log.error(fault.text)
            refusal = Refusal(BROKEN)
        except Refusal as raised:
            refusal = raised
        except Exception:
            log.exception(BUG)
            refusal = Refusal(BROKEN)
        with self.store.writing():
            self.message_store.take(event)
            context.replies.clear()
            aside = self._refuse(context, refusal) if refusal else None
            return Handled(self._conclude(context), aside)

    def _refuse(self, context: Context, refusal: Refusal) -> str | None:
        said, event = refusal.say(context.lang), context.event
        if refusal.phrase == BROKEN:
            context.say([[said]])
        elif refusal.forceable and context.asked and context.viewer.gm:
            asked = replace(context.asked, forced=True, at=context.campaign.last(), about=None, owner=event.person.id)
            context.say([[said]], [(OVERRULE, asked)], context.discreetly)
        elif event.asides and not context.replies and length(said) <= self.dialect.longest_aside:
            return said
        else:
            # That an action waits may be because of a monster's choice.
            context.say([[said]], to="asker" if refusal.phrase == STILL_WAITING else context.discreetly)
        return None

    def _conclude(self, context: Context) -> list[Outgoing]:
        person, held = context.event.person.id, []
        if context.event.private and (held := self.message_store.waiting(held_for=person)):
            self.message_store.hold(held, None)
            held = [replace(message, event=context.event.key) for message in held]
        # Only someone with a place at a table may go on with it in private.
        if (
            context.replies
            and context.at != self.tables.in_private(person)
            and context.at in self.tables.of_person(person)
        ):
            self.tables.follow(context.table, person)
        return held + [
            self.message_store.post(message) for reply in context.replies for message in self._messages(context, reply)
        ]

    def _messages(self, context: Context, reply: Reply) -> Iterator[Outgoing]:
        event, lang = context.event, context.lang
        # What is played in a thread is answered there.
        another = reply.to.id if isinstance(reply.to, Person) else context.table.gm if reply.to == "gm" else None
        to_table = (another or reply.to == "table") and context.table.chat != event.parent
        chat = context.table.chat if to_table else self.tables.address(event.chat)
        person = another or (event.person.id if reply.to == "asker" or (event.private and chat == event.chat) else None)
        # Someone may sit at several tables, and has only one private chat with the bot.
        elsewhere = person and context.at and context.at.chat not in (event.chat, event.parent) and not reply.titled
        lines: list[Line] = [[(context.table.title, "italic")], *reply.lines] if elsewhere else reply.lines
        offered = reply.buttons
        if len(offered) > MOST_BUTTONS:
            lines, offered = [*lines, [MORE_CHOICES]], [*offered[: MOST_BUTTONS - 1], offered[-1]]
        buttons = {
            clipped(label.say(lang), LONGEST_LABEL): requests.keep(self.store, asked) for label, asked in offered
        }
        texts = self.dialect.messages(lines, lang)
        for place, text in enumerate(texts, 1):
            yield Outgoing(
                event=event.key,
                chat=chat,
                person=person,
                asker=event.person.id,
                lang=lang,
                text=text,
                buttons=buttons if place == len(texts) else {},
                asks=any(asked.question or asked.pieces for _, asked in offered),
                rewrites=event.message if reply.rewrites and len(texts) == 1 else None,
            )
