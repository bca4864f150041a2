"""Telling a GM who plays only in a chat that backups are failing."""

from feldsher.chat.conversation.context import Context
from feldsher.storage.copies import mark_of
from feldsher.text import Text

# It names no folder: the chat's GM need not be the one whose computer this is.
NOT_BACKED_UP = Text(
    "The game is saved, but its backup is not. On the bot's computer, “feldsher backups” says why.",
    "Игра сохранена, а резервная копия — нет. Причину покажет «feldsher копии» на компьютере, где запущен бот.",
)


def warn_of_backups(context: Context) -> None:
    """In private, once an evening at each table."""
    store = context.tables.store
    if context.at is None or not store.backup_troubles():
        return
    with store.writing() as db:
        told = f"backups failing {context.at.id}", mark_of(db).began
        if not db.execute("SELECT 1 FROM settings WHERE key = ? AND value = ?", told).fetchone():
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", told)
            context.say([[NOT_BACKED_UP]], to="gm")
