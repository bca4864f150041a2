"""Answering one event in one transaction: the action, its letters and the mark that it is done are stored together."""

import logging
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from feldsher.campaign.faults import Fault
from feldsher.campaign.store import Store
from feldsher.chat import orders
from feldsher.chat.answering import answer
from feldsher.chat.events import Event, Letter
from feldsher.chat.mail import Mail
from feldsher.chat.markup import LONGEST_LABEL, MOST_BUTTONS, Dialect, Line, clipped, length
from feldsher.chat.tables import Tables
from feldsher.chat.troubles import BROKEN, BUG
from feldsher.chat.visit import Reply, Unmeant, Visit, Wanted
from feldsher.text import Refusal, Text

log = logging.getLogger(__name__)

OVERRULE = Text("Overrule (GM)", "Вопреки правилу (мастер)")
MORE_CHOICES = Text(
    "Not every button fits: “/show NAME” has one character's, and “/claim NAME” needs none.",
    "Поместились не все кнопки: «/показать ИМЯ» выведет кнопки одного персонажа, а «/занять ИМЯ» работает и без них.",
)


class Answer(NamedTuple):
    letters: list[Letter]
    # A refusal for the asker's eyes, where the service has a way to show one in passing. Not marked up.
    aside: str | None = None


class Desk:
    """For one thread at a time, like its store."""

    def __init__(self, store: Store, bot: str, dialect: Dialect) -> None:
        self.store, self.dialect = store, dialect
        self.tables, self.mail = Tables(store, bot), Mail(store, bot)

    def visit(self, event: Event, results: Mapping[Hashable, Any] | None = None) -> Visit:
        table = self.tables.in_private(event.person.id) if event.private else self.tables.open_in(event.chat)
        return Visit(self.tables, event, results or {}, table, self.dialect.advice)

    def answer(self, event: Event, results: Mapping[Hashable, Any]) -> Answer:
        """Raises `Wanted` for slow work, and `Fault` if nothing can be stored. The event then still waits."""
        visit = self.visit(event, results)
        try:
            with self.store.writing():
                if not self.mail.take(event):
                    return Answer([])
                answer(visit)
                return Answer(self._conclude(visit))
        except Wanted:
            raise
        except Unmeant:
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
            self.mail.take(event)
            visit.replies.clear()
            aside = self._refuse(visit, refusal) if refusal else None
            return Answer(self._conclude(visit), aside)

    def _refuse(self, visit: Visit, refusal: Refusal) -> str | None:
        said, event = refusal.say(visit.lang), visit.event
        if refusal.text == BROKEN:
            visit.say([[said]])
        elif refusal.forceable and visit.order and visit.viewer.gm:
            order = replace(visit.order, forced=True, at=visit.campaign.last(), about=None, owner=event.person.id)
            visit.say([[said]], [(OVERRULE, order)], visit.discreetly)
        elif event.asides and length(said) <= self.dialect.longest_aside:
            return said
        else:
            visit.say([[said]], to=visit.discreetly)
        return None

    def _conclude(self, visit: Visit) -> list[Letter]:
        person, held = visit.event.person.id, []
        if visit.event.private and (held := self.mail.waiting(held_for=person)):
            self.mail.hold(held, None)
            held = [replace(letter, event=visit.event.key) for letter in held]
        # Only someone with a place at a table may go on with it in private.
        if visit.replies and visit.at != self.tables.in_private(person) and visit.at in self.tables.of_person(person):
            self.tables.follow(visit.table, person)
        return held + [self.mail.post(letter) for reply in visit.replies for letter in self._letters(visit, reply)]

    def _letters(self, visit: Visit, reply: Reply) -> Iterator[Letter]:
        event, lang = visit.event, visit.lang
        chat = visit.table.chat if reply.to in ("table", "gm") else self.tables.address(event.chat)
        person = {"asker": event.person.id, "gm": visit.at and visit.at.gm}.get(reply.to)
        if event.private and chat == event.chat and reply.to != "gm":
            person = event.person.id
        # Someone may sit at several tables, and has only one private chat with the bot.
        elsewhere = person and visit.at and visit.at.chat != event.chat and not reply.titled
        lines: list[Line] = [[(visit.table.title, "italic")], *reply.lines] if elsewhere else reply.lines
        offered = reply.buttons
        if len(offered) > MOST_BUTTONS:
            lines, offered = [*lines, [MORE_CHOICES]], [*offered[: MOST_BUTTONS - 1], offered[-1]]
        buttons = {clipped(label.say(lang), LONGEST_LABEL): orders.keep(self.store, order) for label, order in offered}
        texts = self.dialect.messages(lines, lang)
        for place, text in enumerate(texts, 1):
            yield Letter(
                event=event.key,
                chat=chat,
                person=person,
                lang=lang,
                text=text,
                buttons=buttons if place == len(texts) else {},
                asks=any(order.question or order.pieces for _, order in offered),
                rewrites=event.message if reply.rewrites and len(texts) == 1 else None,
            )
