"""Telling a GM who plays only in a chat that backups are failing, and what a migration has changed."""

from feldsher.chat.conversation.context import Context
from feldsher.storage.settings import BACKUPS_FAILING
from feldsher.text import Text

# It names no folder: the chat's GM need not be the one whose computer this is.
NOT_BACKED_UP = Text(
    "The game is saved, but its backup is not. On the bot's computer, “feldsher backups” says why.",
    "Игра сохранена, а резервная копия — нет. Причину покажет «feldsher копии» на компьютере, где запущен бот.",
)


def tell_news(context: Context) -> None:
    """In private, and when the GM is there to read it."""
    if context.at and context.viewer.gm and (news := context.campaign.news()):
        context.say([[line] for line in news], to="gm")
        context.campaign.clear_news()


def warn_of_backups(context: Context) -> None:
    """In private, once an evening at each table."""
    store = context.tables.store
    if context.at is None or not store.backup_troubles():
        return
    if BACKUPS_FAILING.get(store, context.at.id) != (evening := store.mark().began):
        BACKUPS_FAILING.put(store, evening, context.at.id)
        context.say([[NOT_BACKED_UP]], to="gm")
