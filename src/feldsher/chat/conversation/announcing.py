"""Asking the bots, from the terminal or the browser, to post in a campaign's chats."""

import os
import time

from feldsher.play.campaign import Campaign
from feldsher.storage.chat_events import Event, Person
from feldsher.storage.chat_messages import FROM_THIS_COMPUTER, MessageStore
from feldsher.storage.chat_tables import open_tables
from feldsher.text import Refusal, Text

NO_CHAT = Text(
    "No chat is playing this campaign. “code” gives a code that binds it to one.",
    "Эта кампания не идёт ни в одном чате. Привязать её поможет команда «код».",
)
SENT = Text(
    "The recap is on its way to the players' chat. The bot must be running to post it.",
    "Сводка отправляется в чат игроков. Чтобы она дошла, бот должен быть запущен.",
)


def send_recap(campaign: Campaign) -> int:
    """Leave each bot the command as if the GM had typed it in the chat. Gives the number of chats."""
    with campaign.store.writing():
        if not (tables := open_tables(campaign.store, campaign.id)):
            raise Refusal(NO_CHAT)
        for table in tables:
            key = FROM_THIS_COMPUTER + os.urandom(8).hex()
            gm = Person(table.gm, "GM", table.lang)
            event = Event(key=key, chat=table.chat, person=gm, words=("recap",), sent=time.time())
            MessageStore(campaign.store, table.bot).accept([event])
    return len(tables)
