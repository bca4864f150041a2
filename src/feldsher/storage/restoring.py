"""Restoring from the backups.

On a sound database a restore is one ordinary write, so whatever has the file open simply plays on.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from feldsher.migrations.database import LATEST_SINCE, REVOCATIONS_SINCE
from feldsher.migrations.recognising import Recogniser
from feldsher.storage import revocations, salvage, soundness, transplant
from feldsher.storage.backup_checks import look_over, seems_damaged, spoiled_files
from feldsher.storage.backups import BackupMoment, Backups, recognised
from feldsher.storage.copies import connect, copy_unless_damaged, is_damaged
from feldsher.storage.faults import refusing
from feldsher.storage.folders import LATEST
from feldsher.storage.identities import Held, campaigns_in, holds
from feldsher.storage.salvage import Found, Wreck
from feldsher.storage.store import Store
from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt, printable

NO_BACKUP = Text(
    "There is no backup to restore in {folder}.", "В папке {folder} нет копии, из которой можно восстановиться."
)
NO_SUCH_BACKUP = Text(
    "There is no backup {number}. “backups” lists them.", "Копии {number} нет. Список выводит команда «копии»."
)
LIST_CHANGED = Text(
    "The list of backups has changed. Look at it again.", "Список копий изменился. Посмотрите его ещё раз."
)
SPOILED = Text(
    "That backup is damaged, so nothing was changed. Choose another.",
    "Эта копия повреждена, поэтому ничего не изменено. Выберите другую.",
)
NOT_IN_IT = Text(
    "“{name}” is not in that backup. “backups” shows what each one holds.",
    "Кампании «{name}» в этой копии нет. Что в какой копии лежит, покажет команда «копии».",
)
ALL_SPOILED = Text(
    "Every backup in {folder} is damaged, so nothing was restored. If you have a second folder or an export, use that.",
    "Все копии в папке {folder} повреждены, вернуть ничего не удалось. Поищите вторую папку или файл экспорта.",
)
WHICH_COMPUTER = Text(
    "The second folder has the backups of several computers. Find yours with “backups”, and give its number.",
    "Во второй папке лежат копии с нескольких компьютеров. Найдите свою командой «копии» и укажите её номер.",
)
SALVAGED = Text(
    "The newest entries were in a damaged file, and all of them were saved.",
    "Последние записи были в повреждённом файле, но их все удалось спасти.",
)
SHORT = Text(
    "The newest backup is damaged, and “{name}” could not be restored in full. Entries lost: {lost} of {of}.",
    "Самая свежая копия повреждена, и кампанию «{name}» не удалось вернуть целиком. Потеряно записей: {lost} из {of}.",
)
MAY_BE_SHORT = Text(
    "The newest backup is damaged or missing, so whatever was played after {time:%Y-%m-%d %H:%M} may be lost. "
    "Check the end of the log, and who plays whom.",
    "Самая свежая копия повреждена или пропала, поэтому всё сыгранное после {time:%d.%m.%Y %H:%M} могло не вернуться. "
    "Проверьте конец журнала и кто за кого играет.",
)
NAME_TAKEN = Text(
    "Another campaign is called “{was}” now, so the restored one is “{name}”. Each keeps its own players.",
    "Название «{was}» занято другой кампанией, поэтому восстановленная называется «{name}». Игроки у каждой свои.",
)
GAVE_WAY = Text(
    "The new “{name}” had no entries and no players, and has given way to the restored one.",
    "В новой кампании «{name}» не было ни записей, ни игроков, и она уступила место восстановленной.",
)
LINKS_LEFT_OUT = Text(
    "This backup is from an earlier version and cannot tell which links were revoked since, so its links no longer "
    "work. Give the players new ones.",
    "Эта копия сделана прежней версией, и по ней не узнать, какие ссылки потом отозвали. Поэтому ссылки из неё больше "
    "не действуют: выдайте игрокам новые.",
)
OTHERS_LEFT = Text(
    "Another computer's backups have more campaigns: {names}. They are restored only if you choose such a backup.",
    "В копиях с другого компьютера есть и другие кампании: {names}. Чтобы вернуть их, выберите такую копию из списка.",
)


class RestoreOutcome(NamedTuple):
    # Every campaign that is now in the file, and how many entries it has.
    campaigns: dict[str, int]
    # The names of those that were brought back or taken back, and of those that the moment does not have.
    changed: list[str]
    removed: list[str]
    # The file as it was.
    aside: Path | None
    remarks: list[Text]
    # What could not be brought back.
    losses: list[Text]


def restore(
    path: Path,
    number: int | None = None,
    campaign: str | None = None,
    stamp: str | None = None,
    *,
    identity: str | None = None,
    removing: int | None = None,
) -> RestoreOutcome:
    """Go back to the moment of this number in the list, or with no number bring back whatever has been lost.

    With a `campaign`'s name or its `identity`, no other is touched. With `stamp`, the moment must still be the one
    that has it, and with `removing`, just so many campaigns must be removed. Whatever the file held is kept first, and
    no backup is deleted.
    """
    backups, remarks = Backups(path), [] if number else look_over(path)
    moments = backups.listed()
    if number is not None and not 1 <= number <= len(moments):
        raise Refusal(NO_SUCH_BACKUP, number=number)
    if number and stamp not in (None, moments[number - 1].stamp):
        raise Refusal(LIST_CHANGED)
    with refusing(path), ExitStack() as opened:
        job = _Restore(backups, moments, _Sources(path, opened), remarks)
        if number:
            job.plan_going_back(number)
        else:
            job.plan_recovery()
        if campaign is not None or identity:
            identity = job.narrow(campaign or "", identity)
        if not identity or job.sound or not job.newest or (job.wanted and job.wanted.foreign):
            return job.carry_out(removing)
    # The whole file is being replaced, so the other campaigns must get all that can be saved of them.
    whole = restore(path)
    if not job.wanted:
        return whole
    number = 1 + [each.stamp for each in backups.listed()].index(job.wanted.stamp)
    one = restore(path, number, identity=identity)
    return one._replace(
        changed=list(one.campaigns), aside=whole.aside or one.aside, remarks=whole.remarks, losses=whole.losses
    )


class _Restore:
    def __init__(self, backups: Backups, moments: list[BackupMoment], sources: "_Sources", remarks: list[Text]) -> None:
        self.backups, self.path, self.sources, self.remarks = backups, backups.database, sources, remarks
        self.sound = soundness.is_sound(self.path)
        # What takes the place of a file that is not sound.
        self.newest = next((each for each in moments if not each.foreign and sources.open(each)), None)
        self.present = self.newest.held if self.newest else {}
        if self.sound:
            with closing(connect(self.path)) as db:
                self.present = campaigns_in(db)
        self.moments = recognised(moments, self.present)
        self.wanted: BackupMoment | None = None
        self.plan: dict[str, Found] = {}
        self.removes_the_rest = False
        # The damaged backups, each campaign as they last had it, and since when play may be missing unseen.
        self.spoiled: list[Path] = []
        self.reached: dict[str, Held] = {}
        self.unsure_since: datetime | None = None
        self.salvaged_links: set[str] = set()

    def plan_going_back(self, number: int) -> None:
        self.wanted = wanted = self.moments[number - 1]
        if not self.sources.open(wanted):
            raise Refusal(SPOILED)
        self.plan = {identity: self.sources.found(wanted, identity) for identity in wanted.held}
        self.removes_the_rest = not wanted.foreign

    def plan_recovery(self) -> None:
        own, others = ([each for each in self.moments if each.foreign == foreign] for foreign in (False, True))
        damaged = self.spoiled = spoiled_files(self.backups, self.newest.serial if self.newest else 0)
        if not self.newest and others:  # a new computer, or a new disk
            theirs, own, others = *_of_one_computer(others), []
            self.newest = next(filter(self.sources.open, own), None)
            damaged = [*damaged, *filter(seems_damaged, [theirs / LATEST])]
        last_states = list(_last_states(own, self.sources))
        self.plan = {identity: self.sources.found(moment, identity) for identity, moment in last_states}
        database = None if self.sound else salvage.opened(self.path)
        wrecks = list(filter(None, map(salvage.opened, damaged)))
        self._salvage([database, *wrecks] if database else wrecks, own)
        if not self.plan:
            raise Refusal(ALL_SPOILED if damaged or own else NO_BACKUP, folder=self.backups.folder)
        # Where a damaged file could be read, it has told just how much there was.
        lost = [moment for identity, moment in last_states if not self.sound or identity not in self.present]
        unknown = (each for each in lost if len(wrecks) < len(damaged) or not (wrecks or self._is_the_end(each)))
        self.unsure_since = None if database else next((each.time for each in unknown), None)
        seen = {identity for moment in own for identity in moment.held} | self.present.keys()
        if left := [held.name for each in others[:1] for key, held in each.held.items() if key not in seen]:
            self.remarks.append(OTHERS_LEFT.format(names=left))

    def _salvage(self, wrecks: list[Wreck], moments: list[BackupMoment]) -> None:
        """Add to the plan what damaged files have beyond the sound ones. The database's is closed before it moves."""
        found: dict[str, list[Found]] = {}
        recogniser = Recogniser(self.present)
        with ExitStack() as reading:
            for wreck in sorted(wrecks, key=lambda each: -each.serial):
                reading.enter_context(closing(wreck.db))
                for identity, held in recogniser.known(wreck.campaigns).items():
                    later = (each for each in moments if identity in each.held and each.serial >= wreck.serial)
                    if not any(map(self.sources.open, later)):
                        found.setdefault(identity, []).append(Found(wreck.db, held))
            for identity, each in found.items():
                self.reached[identity] = each[0].held
                self.salvaged_links |= salvage.links(each[0].db)
                with self.sources.opened.enter_context(Store()).writing() as db:
                    if rebuilt := salvage.rebuilt(db, identity, each, self._sightings(identity)):
                        self.plan[identity] = Found(db, rebuilt)

    def _is_the_end(self, moment: BackupMoment) -> bool:
        """Whether its file had no later write, as far as is known."""
        if moment.kind == "latest":
            return not all(path.parent in self.backups.folders.failing() for path in moment.paths)
        return moment.kind == "lost" or moment.format < LATEST_SINCE

    def _sound_moments(self, identity: str) -> Iterator[BackupMoment]:
        return (moment for moment in self.moments if identity in moment.held and self.sources.open(moment))

    def _sightings(self, identity: str) -> Iterator[Found]:
        return (self.sources.found(moment, identity) for moment in self._sound_moments(identity))

    def narrow(self, name: str, identity: str | None) -> str:
        """A name is that of a campaign here, or failing that, the one that it had in the backup."""
        names = [*self.present.items(), *((key, found.held) for key, found in self.plan.items())]
        named = (key for key, held in names if key in self.plan and fold(held.name) == fold(printable(name)))
        identity = identity or next(named, None)
        if identity is None or identity not in self.plan:
            raise Refusal(NOT_IN_IT, name=excerpt(name))
        self.plan, self.removes_the_rest = {identity: self.plan[identity]}, False
        if self.reached.keys() - {identity}:  # the damaged files are still needed for the others
            self.spoiled = []
        self.reached = {key: held for key, held in self.reached.items() if key == identity}
        return identity

    def carry_out(self, removing: int | None) -> RestoreOutcome:
        aside = None
        if not self.sound:
            aside = soundness.replace(self.path, self.newest and self.sources.path(self.newest))
        with Store(self.path) as store, store.writing() as db:
            now, known = campaigns_in(db), salvage.links(db) if self.sound else set()
            changes = {key: found for key, found in self.plan.items() if self._differs(db, key, now.get(key), found)}
            removed = [held for key, held in now.items() if self.removes_the_rest and key not in self.plan]
            if removing not in (None, len(removed)):
                raise Refusal(LIST_CHANGED)
            if now and (changes or removed):
                kept = store.back_up("restore")
                aside = aside or kept
            for held in removed:
                transplant.remove(db, held.id)
            for key, found in changes.items():
                self._put_back(db, key, now.get(key), found)
            self._revoke_again(db, known | self.salvaged_links)
            if not self.sound:
                store.catch_up()
            after = campaigns_in(db)
        for path in self.spoiled:  # the GM has now been told, and they are of no more use to us
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
        changed = [held.name for key, held in after.items() if key in changes or not self.sound]
        campaigns = {held.name: held.entries for held in after.values()}
        losses = self._losses(after)
        if self.reached and changed and not losses:
            self.remarks.append(SALVAGED)
        return RestoreOutcome(campaigns, changed, [held.name for held in removed], aside, self.remarks, losses)

    def _revoke_again(self, db: sqlite3.Connection, valid: set[str]) -> None:
        """The listed links, and those that a release which kept no list may have revoked after their last backup."""
        revoked = revocations.listed_in([*self.backups.folders.ours(), *self.backups.folders.of_other_computers()])
        links = [row for row in revocations.links_in(db) if row[0] not in valid and row[0] not in revoked]
        doubtful = {secret for secret, identity in links if self._may_have_been_revoked(identity)}
        db.executemany("DELETE FROM seats WHERE secret = ?", [(each,) for each in revoked | doubtful])
        if any(identity and secret in doubtful for secret, identity in links):
            self.remarks.append(LINKS_LEFT_OUT)

    def _may_have_been_revoked(self, identity: str | None) -> bool:
        """Of a campaign's links, or with None the GM's, as the last sound backup has them."""
        last = next(self._sound_moments(identity), None) if identity else self.newest
        if last is None or last.format >= REVOCATIONS_SINCE or last.kind in ("latest", "lost", "upgrade"):
            return False
        # One that was taken just before the campaign was removed is its last, if a later backup shows it gone.
        return last.kind == "evening" or (self.newest is not None and last.stamp == self.newest.stamp)

    def _differs(self, db: sqlite3.Connection, identity: str, ours: Held | None, found: Found) -> bool:
        if ours is None or not holds(db, ours.id, found.db, found.held.id):
            return True
        if identity in self.reached and not self.sound:  # its links may be newer, though its log is not
            return True
        # With no number, a campaign that has got further than its backup has lost nothing.
        return self.wanted is not None and ours.entries != found.held.entries

    def _put_back(self, db: sqlite3.Connection, identity: str, ours: Held | None, found: Found) -> None:
        if ours:
            transplant.put_back(db, ours.id, found.db, found.held.id)
            if not self.wanted:  # the file is an old one, and so are its name and its links
                transplant.rename_if_free(db, ours.id, found.held.name)
                transplant.bring_players(db, ours.id, found.db, found.held.id)
            return
        # Its name and its players, as they last were.
        last = next(self._sightings(identity)) if self.wanted else found
        was = last.held.name
        if not self.wanted and found.held.entries and (idle := _idle_namesake(db, was)):
            transplant.remove(db, idle)
            self.remarks.append(GAVE_WAY.format(name=was))
        name = transplant.free_name(db, was, [each.held.name for each in self.plan.values()])
        id = transplant.bring(db, last.db, last.held.id, identity, name)
        if last != found:
            transplant.put_back(db, id, found.db, found.held.id)
        if name != was:
            self.remarks.append(NAME_TAKEN.format(was=was, name=name))

    def _losses(self, after: Mapping[str, Held]) -> list[Text]:
        losses = [MAY_BE_SHORT.format(time=self.unsure_since)] if self.unsure_since else []
        for identity, held in self.reached.items():
            now = after.get(identity, held._replace(entries=0))
            if now.entries < held.entries:
                losses.append(SHORT.format(name=now.name, lost=held.entries - now.entries, of=held.entries))
        return losses


class _Sources:
    """Backups to read from: each is checked and brought to the newest format, in a copy of its own."""

    def __init__(self, database: Path, opened: ExitStack) -> None:
        database.parent.mkdir(parents=True, exist_ok=True)
        self._scratch = Path(opened.enter_context(TemporaryDirectory(".part", dir=database.parent)))
        self.opened = opened
        self._found: dict[str, sqlite3.Connection | None] = {}

    def path(self, moment: BackupMoment) -> Path:
        return self._scratch / f"{moment.stamp}.db"

    def open(self, moment: BackupMoment) -> bool:
        """False if every file that holds it is damaged."""
        if moment.stamp not in self._found:
            self._found[moment.stamp] = next(filter(None, (self._read(each, moment) for each in moment.paths)), None)
        return self._found[moment.stamp] is not None

    def found(self, moment: BackupMoment, identity: str) -> Found:
        """In a backup that has been opened."""
        db = self._found[moment.stamp]
        assert db
        return Found(db, moment.held[identity])

    def _read(self, file: Path, moment: BackupMoment) -> sqlite3.Connection | None:
        if not copy_unless_damaged(file, self.path(moment)) or is_damaged(self.path(moment)):
            return None
        Store(self.path(moment), backed_up=False).close()
        return self.opened.enter_context(closing(connect(self.path(moment))))


def _last_states(moments: list[BackupMoment], sources: _Sources) -> Iterator[tuple[str, BackupMoment]]:
    """Each campaign that was last seen at the end of a file: the newest, or one that was then lost."""
    seen: set[str] = set()
    lines: set[str] = set()
    for moment in moments:
        unseen = [identity for identity in moment.held if identity not in seen]
        if unseen and (moment.mark.line not in lines or moment.kind in ("lost", "latest")):
            if not sources.open(moment):
                continue
            yield from ((identity, moment) for identity in unseen)
        seen.update(unseen)
        lines.add(moment.mark.line)


def _of_one_computer(moments: list[BackupMoment]) -> tuple[Path, list[BackupMoment]]:
    """The folder and the moments of the only other computer, which may have had several disks in turn."""
    folders = {path.parent: moment for moment in reversed(moments) for path in moment.paths}
    newest = moments[0].paths[0].parent
    theirs = [each for each in moments if any(path.parent == newest for path in each.paths)]
    carried_on = {identity for each in theirs for identity in each.held}
    if not all(each.mark.line == moments[0].mark.line or carried_on & each.held.keys() for each in folders.values()):
        raise Refusal(WHICH_COMPUTER)
    return newest, theirs


def _idle_namesake(db: sqlite3.Connection, name: str) -> int | None:
    """One that was made again after a loss, and that nobody has played or been let into."""
    query = """SELECT id FROM campaigns WHERE folded = ? AND NOT last
        AND id NOT IN (SELECT campaign FROM seats WHERE campaign UNION SELECT campaign FROM chat_tables)"""
    return next((id for (id,) in db.execute(query, (fold(name),))), None)
