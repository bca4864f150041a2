"""What can go wrong with the file, in words that say what to do."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from feldsher.storage.backups import Backups
from feldsher.storage.copies import code_of, is_damage
from feldsher.text import Refusal, Text

NOT_OURS = Text(
    "{path} is not a Feldsher database, so it was left alone. Point FELDSHER_DB at another file.",
    "{path} — не база Фельдшера, поэтому файл не тронут. Укажите в FELDSHER_DB другой.",
)
NEWER = Text(
    "{path} was written by a newer Feldsher (format {theirs}; this one reads up to {ours}). Update Feldsher.",
    "Файл {path} записан более новым Фельдшером (формат {theirs}, а этот читает до {ours}). Обновите программу.",
)
DAMAGED = Text(
    "{path} is damaged. “feldsher restore” brings back its last good state.",
    "Файл {path} повреждён. Последнее исправное состояние вернёт команда «feldsher восстановить».",
)
GONE = Text(
    "{path} has been deleted or moved, so nothing was changed. “feldsher restore” brings it back.",
    "Файл {path} удалён или перемещён, ничего не изменено. Его вернёт команда «feldsher восстановить».",
)
DISK_FULL = Text(
    "The disk that holds {path} is full or failing, so nothing was changed. Free some space and try again.",
    "На диске с файлом {path} кончилось место или не идёт запись. Ничего не изменено: освободите место и повторите.",
)
READ_ONLY = Text(
    "{path} cannot be opened for writing, so nothing was changed. "
    "Allow writing to it and its folder, or point FELDSHER_DB at a copy.",
    "Файл {path} не открывается для записи, ничего не изменено. "
    "Разрешите запись в него и его папку или укажите в FELDSHER_DB копию.",
)
BUSY = Text(
    "Another program is holding {path}, so nothing was changed. Close it and try again.",
    "Файл {path} занят другой программой, ничего не изменено. Закройте её и повторите.",
)
FAILED = Text(
    "{path} could not be used, and nothing was changed: {error}",
    "Не удалось работать с {path}, ничего не изменено: {error}",
)

_SHARING_VIOLATION = 32
_SQLITE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_BUSY: BUSY,
}
_SYSTEM: dict[int | None, Text] = {
    errno.ENOSPC: DISK_FULL,
    errno.EFBIG: DISK_FULL,
    errno.EACCES: READ_ONLY,
    errno.EROFS: READ_ONLY,
}


class Fault(Refusal):
    """The file, and not the request, is what is wrong."""

    def __init__(self, words: Text, /, **values: object) -> None:
        super().__init__(words, **values)
        # Whether a restore is the way out.
        self.restorable = words in (DAMAGED, GONE)


def foreign(path: Path | None) -> Fault:
    """A file of ours whose header is damaged looks like a stranger's, but has backups."""
    return Fault(DAMAGED if path and Backups(path).listed() else NOT_OURS, path=path)


@contextmanager
def refusing(path: Path | None) -> Iterator[None]:
    try:
        yield
    except zlib.error as error:
        raise Fault(DAMAGED, path=path) from error
    except OSError as error:
        in_use = getattr(error, "winerror", None) == _SHARING_VIOLATION
        raise Fault(BUSY if in_use else _SYSTEM.get(error.errno, FAILED), path=path, error=error) from error
    except sqlite3.Error as error:
        code = code_of(error) or (sqlite3.SQLITE_CORRUPT if is_damage(error) else 0)
        if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
            raise Fault(GONE, path=path) from error
        if code == sqlite3.SQLITE_NOTADB:
            raise foreign(path) from error
        raise Fault(_SQLITE.get(code, FAILED), path=path, error=error) from error
