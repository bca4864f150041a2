"""What a person may say about a file besides its content, in every front end."""

from typing import Annotated

from feldsher.core.commands import flag
from feldsher.core.field_types import NEW_NAME, OneOf
from feldsher.text import Term, Text, Vocabulary
from feldsher.text.encodings import ENCODINGS

READINGS = Vocabulary(
    Term("as monsters", "как монстров", "monsters", "monster монстры монстров"),
    Term("only these rows", "только эти строки", "rows", "row строки"),
    Term("the whole table", "всю таблицу", "whole", "целиком"),
    Term("only what it sets", "только указанное", "changes", "изменения"),
    Term("as a copy", "как копию", "copy", "копия копию"),
)
READING = OneOf(Text("WAY", "КАК"), READINGS)
ENCODING = OneOf(Text("ENCODING", "КОДИРОВКА"), ENCODINGS)

ReadAs = Annotated[
    str | None,
    flag(
        READING,
        "принять-как",
        "monsters; rows or whole, for part of a table; changes, for exported rules",
        "«монстры»; «строки» или «целиком» для части таблицы; «изменения» для правил",
    ),
]
Who = Annotated[
    tuple[str, ...],
    flag(
        NEW_NAME,
        "это-лист",
        "for a name much like a known one: that one to update them, or the file's to add another",
        "если имя похоже на уже известное: известное — обновить лист, имя из файла — добавить персонажа",
    ),
]
Encoding = Annotated[
    str | None,
    flag(ENCODING, "кодировка", "of a file that is not Unicode, such as 1252", "для файла не в Юникоде, например 1252"),
]
