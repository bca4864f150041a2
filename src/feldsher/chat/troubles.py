"""What can go wrong between the bot and either service."""

from feldsher.text import Text

NOT_DOWNLOADED = Text(
    "I could not download that file. Send it again.", "Не получилось скачать файл. Пришлите его ещё раз."
)


class BadToken(Exception):
    """The service does not know this token."""


class Unreachable(Exception):
    """The service did not answer when the bot started."""
