"""Where the backups go: which folder is this computer's, and which are failing.

None of it is kept in the database, since it is needed most when that is gone.
"""

import errno
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

from feldsher.storage.copies import code_of, connect, mark_of
from feldsher.text import Text

LATEST = "latest.db"
# In a second folder, which computer writes to it.
_OWNER = "computer.txt"

NOT_BACKED_UP = Text(
    "The game is saved, but its backup is not: {folder}. {cause}",
    "Игра сохранена, а резервная копия — нет: {folder}. {cause}",
)
_CAUSES = {
    "full": Text(
        "Its disk is full or failing. Free some space.", "На диске нет места или не идёт запись. Освободите место."
    ),
    "away": Text("The folder is out of reach. Is its disk plugged in?", "Папка недоступна. Подключён ли её диск?"),
    "shut": Text(
        "The folder cannot be written to. Allow writing.", "В папку не удаётся писать. Разрешите запись в неё."
    ),
}

Failure = OSError | sqlite3.Error


class Folders:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.first = self._beside("backups")
        self._setting, self._token = self._beside("second-folder"), self._beside("computer")

    @property
    def second(self) -> Path | None:
        """As it was named. It may since have turned out to be another computer's: see `is_ours`."""
        return Path(named) if (named := _text(self._setting)) else None

    def name_second(self, folder: Path | None) -> None:
        self._note("second").unlink(missing_ok=True)
        if folder:
            self._setting.write_text(str(folder), encoding="utf-8")
        else:
            self._setting.unlink(missing_ok=True)

    def ours(self) -> list[Path]:
        second = self.second
        return [self.first, second] if second and self.is_ours(second) else [self.first]

    def of_other_computers(self) -> list[Path]:
        """They are read, and never written to."""
        second = self.second
        beside = files_in(second.parent, "*.backups*") if second else []
        return [each for each in beside if self._is_named_as_ours(each) and not self.is_ours(each)]

    def second_to_write_to(self) -> Path | None:
        second = self.second
        if second and not self._has_claimed(second):
            if not second.is_dir():  # it is never made anew: its disk may be unplugged
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
            self.name_second(second := self.claim_in(second.parent))
        return second

    def claim_in(self, parent: Path) -> Path:
        """This computer's own folder in there."""
        if not _text(self._token):
            self._token.parent.mkdir(parents=True, exist_ok=True)
            self._token.write_text(os.urandom(8).hex(), encoding="utf-8")
        names = chain([self.first.name], (f"{self.first.name}-{number}" for number in count(2)))
        claimed = filter(self._has_claimed, filter(self._is_named_as_ours, files_in(parent, "*.backups*")))
        folder = next(chain(claimed, filter(self.is_ours, (parent / name for name in names))))
        folder.mkdir(exist_ok=True)
        (folder / _OWNER).write_text(self._computer(), encoding="utf-8")
        return folder

    def is_ours(self, folder: Path) -> bool:
        """One that nobody has claimed is theirs who wrote to it last."""
        if owner := _text(folder / _OWNER):
            return owner == self._computer()
        line = _line(folder / LATEST)
        return line is None or line in map(_line, files_in(self.first, "*.db"))

    def note(self, failures: Mapping[Path, Failure], tried_both: bool) -> None:
        """Leave word of the folders that are behind, for every program that has the database open."""
        for which in ("first", "second"):
            failed = [each for each in failures if (each == self.first) == (which == "first")]
            with suppress(OSError):  # on a full disk it is left empty, which is read as full
                if failed and (cause := _cause(failed[0], failures[failed[0]])) != _text(self._note(which)):
                    self._note(which).write_text(cause, encoding="utf-8")
                elif tried_both and not failed:
                    self._note(which).unlink(missing_ok=True)

    def failing(self) -> dict[Path, Text]:
        """Those that did not take the last write, and what to tell the GM."""
        found = {}
        for which in ("first", "second"):
            if self._note(which).exists() and (folder := self.first if which == "first" else self.second):
                cause = _CAUSES.get(_text(self._note(which)), _CAUSES["full"])
                found[folder] = NOT_BACKED_UP.format(folder=folder, cause=cause)
        return found

    def _computer(self) -> str:
        """With the file's number on its disk, which a copy of the data folder on another computer does not share."""
        try:
            return f"{_text(self._token)} {self._token.stat().st_ino}"
        except OSError:
            return "none yet"

    def _has_claimed(self, folder: Path) -> bool:
        return _text(folder / _OWNER) == self._computer()

    def _is_named_as_ours(self, folder: Path) -> bool:
        return folder.name.startswith(self.first.name) and folder.is_dir()

    def _note(self, which: str) -> Path:
        return self._beside(f"{which}-folder-failing")

    def _beside(self, ending: str) -> Path:
        return self._database.with_name(f"{self._database.name}.{ending}")


def warning(folder: Path, failure: Failure) -> Text:
    return NOT_BACKED_UP.format(folder=folder, cause=_CAUSES[_cause(folder, failure)])


def files_in(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def _cause(folder: Path, failure: Failure) -> str:
    if not os.path.isdir(folder):  # noqa: PTH112, since pathlib's own may raise
        return "away"
    full = getattr(failure, "errno", 0) in (errno.ENOSPC, errno.EFBIG, errno.EIO)
    return "full" if full or code_of(failure) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) else "shut"


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return ""


def _line(path: Path) -> str | None:
    try:
        with closing(connect(path)) as db:
            return mark_of(db).line
    except sqlite3.Error:
        return None
