"""Automatic backups. Each is a whole, ordinary database, and stands for one moment.

`latest.db` is given every write that the database is. Before it would lose something worth going back to, it is kept
under another name, and such a file never changes again. A second folder is run in the same way as the first.
"""

import os
import re
import sqlite3
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast

from feldsher.migrations.database import CLAIMS_SINCE
from feldsher.migrations.recognising import Recogniser
from feldsher.storage import revocations
from feldsher.storage.copies import DAY, Mark, connect, connect_to_damaged, copy, is_damaged, mark_of, until_damage
from feldsher.storage.folders import LATEST, Failure, Folders, files_in, warning
from feldsher.storage.identities import Held, campaigns_in, format_of, holds_all
from feldsher.storage.recording import RecordingConnection
from feldsher.text import Text

EVENINGS_KEPT = 20

# Only evenings are ever deleted.
Kind = Literal["latest", "evening", "restore", "lost", "upgrade", "deletion"]
KINDS: dict[Kind, Text] = {
    "latest": Text("the last action", "последнее действие"),
    "evening": Text("the end of an evening", "конец игрового вечера"),
    "restore": Text("before a restore", "перед восстановлением"),
    "lost": Text("before the file was lost or replaced", "перед пропажей или заменой файла"),
    "upgrade": Text("before Feldsher was updated", "перед обновлением Фельдшера"),
    "deletion": Text("before a campaign was deleted", "перед удалением кампании"),
}

LEFT_BEHIND = Text("as far as a folder that is behind has got", "последнее, что дошло до отставшей папки")
FOREIGN = Text("{kind}, on another computer", "{kind}, на другом компьютере")

_KEPT = re.compile(rf"([0-9]+)-([0-9a-f]+)-({'|'.join(KINDS)})\.db")


class BackupMoment(NamedTuple):
    serial: int
    mark: Mark
    format: int
    kind: Kind
    # Of the last change to a campaign.
    time: datetime
    # Each campaign, by its identity.
    held: dict[str, Held]
    # Every file that holds it.
    paths: tuple[Path, ...]
    # True if another computer made it, in the second folder.
    foreign: bool = False

    @property
    def stamp(self) -> str:
        return self.mark.stamp

    @property
    def campaigns(self) -> dict[str, int]:
        """Each campaign's name then, and how many entries it had."""
        return {each.name: each.entries for each in self.held.values()}


class Backups:
    def __init__(self, database: Path) -> None:
        self.database, self.folders = database, Folders(database)
        self.folder = self.folders.first
        self._failures: dict[Path, Failure] = {}
        self._warned: set[Path] = set()

    def listed(self) -> list[BackupMoment]:
        """This computer's moments, newest first, and then any other's. A file that cannot be read is left out."""
        self._convert_journals()
        found = [each for folder in self.folders.ours() for each in _moments(folder)]
        ours = (each for each in found if each.format >= CLAIMS_SINCE or each.paths[0].parent == self.folder)
        lines = {each.mark.line for each in ours}
        found = [each._replace(foreign=each.mark.line not in lines) for each in found]
        for folder in self.folders.of_other_computers():
            found += [each._replace(foreign=True) for each in _moments(folder)]
        moments: dict[str, BackupMoment] = {}
        for moment in sorted(found, key=_place):
            first = moments.get(moment.stamp)
            moments[moment.stamp] = first._replace(paths=first.paths + moment.paths) if first else moment
        return list(moments.values())

    def kept(self) -> list[tuple[int, Kind, Path]]:
        """This computer's files but the latest, with their serials, whether or not they can be read."""
        paths = (path for folder in self.folders.ours() for path in files_in(folder, "*.db"))
        return [(int(name[1]), cast(Kind, name[3]), path) for path in paths if (name := _KEPT.fullmatch(path.name))]

    def used_ids(self) -> dict[str, int]:
        """The highest that each table has given out in any backup."""
        used: dict[str, int] = {}
        for moment in self.listed():
            with suppress(sqlite3.Error), closing(connect(moment.paths[0])) as db:
                for table, id in db.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                    used[table] = max(id, used.get(table, 0))
        return used

    def keep(self, kind: Kind) -> Path:
        """Copy what is committed, for good. Only in the second folder may that fail."""
        with closing(connect(self.database)) as db:
            mark = mark_of(db)
        name = kept_name(max(mark.serial, self._highest()), mark.stamp, kind)
        self.folder.mkdir(exist_ok=True)
        copy(self.database, self.folder / name)
        self._failures = {}
        for second in self._to_write_to()[1:]:
            with self._trying(second):
                copy(self.folder / name, second / name)
        self._report(tried_both=False)
        return self.folder / name

    @contextmanager
    def following(self, db: RecordingConnection) -> Iterator[None]:
        """Mark the write that `db` is about to commit in this block, and give it to each folder's latest copy.

        The copies are locked before the commit, so they take writes in order, and are committed after it, so they
        never hold one that failed. A kill in between leaves them behind, which the next write mends.
        """
        before, self._failures = mark_of(db), {}
        after = before.after_write(played="campaigns" in db.touched)
        revoked = revocations.being_revoked(db, self.database) if "seats" in db.touched else []
        # A file with no campaigns is most likely standing in for a lost one, and must not look like the newest state.
        folders = self._to_write_to() if db.execute("SELECT 1 FROM campaigns").fetchone() else []
        with ExitStack() as opened:
            copies = {}
            for folder in folders:
                with self._trying(folder):
                    latest = _locked(folder / LATEST, before)
                    if latest is None or after.began != before.began:
                        if latest:
                            latest.close()
                        self._renew(folder, before, evening_over=after.began != before.began)
                        after = after._replace(serial=max(after.serial, self._highest() + 1))
                        latest = _locked(folder / LATEST, before)
                    if latest:
                        copies[folder] = opened.enter_context(closing(latest))
            db.execute("UPDATE mark SET stamp = ?, serial = ?, began = ?, played = ?", after[1:])
            yield
            for folder, latest in copies.items():
                with self._trying(folder):
                    _repeat(db, latest)
        for folder in filter(Path.is_dir, self.folders.ours() if revoked else ()):
            with self._trying(folder):
                revocations.add(folder, revoked)
        self._report(tried_both=bool(folders))

    def take_out_spoiled(self, folder: Path, mark: Mark | None) -> None:
        """Remove a damaged latest copy. It is kept if it may hold more than the database, whose mark is given."""
        latest, was = folder / LATEST, None
        with suppress(sqlite3.Error), closing(connect_to_damaged(latest)) as wreck:
            was = mark_of(wreck)
        highest = max((serial for serial, _, _ in self.kept()), default=0)
        # A file that has never been played in, or is older than a backup, is not the one that the copy followed.
        followed = was == mark if was else bool(mark and mark.played and mark.serial >= highest)
        followed = followed and not is_damaged(self.database)
        if followed or any(self.is_current(other) for other in self.folders.ours() if other != folder):
            latest.unlink()
        else:
            serial, stamp = (was.serial, was.stamp) if was else (self._highest() + 1, os.urandom(8).hex())
            latest.replace(folder / kept_name(serial, stamp, "lost"))
        latest.with_name(f"{LATEST}-journal").unlink(missing_ok=True)

    def is_current(self, folder: Path) -> bool:
        """Whether its latest copy is sound, and took the last write as far as is known."""
        return (folder / LATEST).exists() and folder not in self.folders.failing() and not is_damaged(folder / LATEST)

    def _to_write_to(self) -> list[Path]:
        try:
            return [self.folder, *filter(None, [self.folders.second_to_write_to()])]
        except OSError as error:
            self._failures[self.folders.second or self.folder] = error
            return [self.folder]

    @contextmanager
    def _trying(self, folder: Path) -> Iterator[None]:
        """A backup that fails must not stop the game."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self._failures[folder] = error

    def _report(self, tried_both: bool) -> None:
        """Nor may it go unnoticed."""
        self.folders.note(self._failures, tried_both)
        for folder in self._failures.keys() - self._warned:
            words = warning(folder, self._failures[folder])
            print(words.ru, words.en, sep="\n", file=sys.stderr)
        self._warned = set(self._failures) if tried_both else self._warned | set(self._failures)

    def _renew(self, folder: Path, mark: Mark, evening_over: bool) -> None:
        """Bring the folder's latest copy to the state with this mark, having kept what it held if need be."""
        if folder == self.folder:
            folder.mkdir(exist_ok=True)
        else:
            revocations.add(folder, revocations.listed_in([self.folder]))
        latest = folder / LATEST
        if latest.exists() and is_damaged(latest):
            self.take_out_spoiled(folder, mark)
            if evening_over and mark.played:
                copy(self.database, folder / kept_name(mark.serial, mark.stamp, "evening"))
        elif latest.exists():
            with closing(connect(latest)) as old, closing(connect(self.database)) as db:
                was, campaigns = mark_of(old), campaigns_in(old)
                lost = was != mark and not holds_all(db, old)
            if lost:
                copy(latest, folder / kept_name(was.serial, was.stamp, "lost"))
            elif (evening_over or was.began != mark.began) and campaigns and not files_in(folder, f"*-{was.stamp}-*"):
                copy(latest, folder / kept_name(was.serial, was.stamp, "evening"))
                _thin_out(folder)
            if was == mark:
                return
        latest.with_name(f"{LATEST}-journal").unlink(missing_ok=True)  # SQLite would apply it to the new copy
        copy(self.database, latest)

    def _highest(self) -> int:
        return max([0, *(moment.serial for moment in self.listed()), *(serial for serial, _, _ in self.kept())])

    def _convert_journals(self) -> None:
        if any(not _KEPT.fullmatch(path.name) for path in files_in(self.folder, "*-*-*.db")):
            from feldsher.migrations.journals import converted

            serial = max((moment.serial for moment in _moments(self.folder)), default=0)
            # A folder that cannot be written to now is converted another time.
            with suppress(OSError, sqlite3.Error), converted(self.folder, copy, until_damage) as states:
                for number, (path, stamp, last_of_a_file) in enumerate(states, serial + 1):
                    path.replace(self.folder / kept_name(number, stamp, "lost" if last_of_a_file else "evening"))


def recognised(moments: list[BackupMoment], present: Mapping[str, Held]) -> list[BackupMoment]:
    """With each campaign under the identity that it has in the database."""
    recogniser = Recogniser(present)
    return [moment._replace(held=recogniser.known(moment.held)) for moment in moments]


def occasion(moment: BackupMoment, number: int) -> Text:
    """What to call the moment that has this place in the list."""
    if moment.foreign:
        return FOREIGN.format(kind=KINDS[moment.kind])
    return LEFT_BEHIND if moment.kind == "latest" and number > 1 else KINDS[moment.kind]


def kept_name(serial: int, stamp: str, kind: Kind) -> str:
    return f"{serial:09}-{stamp}-{kind}.db"


def _place(moment: BackupMoment) -> tuple[bool, int, bool, bool]:
    """A copy of a file that has no serial is given the highest that there is."""
    return moment.foreign, -moment.serial, moment.kind != "latest", moment.kind != "upgrade"


def _moments(folder: Path) -> list[BackupMoment]:
    return list(filter(None, map(_moment, files_in(folder, "*.db"))))


def _moment(path: Path) -> BackupMoment | None:
    name = _KEPT.fullmatch(path.name)
    if not name and path.name != LATEST:
        return None
    try:
        with closing(connect(path)) as db:
            db.execute("BEGIN")
            mark, format, campaigns = mark_of(db), format_of(db), campaigns_in(db)
        when = datetime.fromtimestamp(mark.played or int(path.stat().st_mtime)).astimezone()
    except (sqlite3.Error, OSError):
        return None
    serial, kind = (int(name[1]), cast(Kind, name[3])) if name else (mark.serial, "latest")
    return BackupMoment(serial, mark, format, kind, when, campaigns, (path,)) if campaigns else None


def _locked(path: Path, mark: Mark) -> sqlite3.Connection | None:
    """A write transaction on this copy, if it holds the state with this mark."""
    if not path.exists():
        return None
    with until_damage(), ExitStack() as unless_given:
        db = unless_given.enter_context(closing(connect(path)))
        # Nobody waits for the disk twice. A copy that a power cut has spoiled is found out when it is next checked.
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("BEGIN IMMEDIATE")
        if mark_of(db) == mark:
            unless_given.pop_all()
            return db
    return None


def _repeat(db: RecordingConnection, latest: sqlite3.Connection) -> None:
    """A copy that would come out different is left behind instead, and the next write makes it again."""
    for statement in db.written:
        latest.execute(*statement)
    if latest.total_changes != db.rows_changed:
        raise sqlite3.DatabaseError("the copy does not follow the database")
    latest.commit()


def _thin_out(folder: Path) -> None:
    for path in files_in(folder, "*-evening.db")[:-EVENINGS_KEPT]:
        path.unlink()
    for left_by_a_kill in files_in(folder, "*.part*"):
        with suppress(OSError):
            if time.time() - left_by_a_kill.stat().st_mtime > DAY:
                left_by_a_kill.unlink()
