"""Looking the backups over, and naming their second folder."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from feldsher.storage import revocations
from feldsher.storage.backups import Backups
from feldsher.storage.copies import copy_unless_damaged, is_damaged
from feldsher.storage.faults import Fault, refusing
from feldsher.storage.folders import LATEST
from feldsher.storage.soundness import is_sound
from feldsher.storage.store import Store
from feldsher.text import Refusal, Text
from feldsher.text.spelling import excerpt

NO_FOLDER = Text(
    "There is no folder {folder}. Plug in its disk, or make the folder first.",
    "Папки {folder} нет. Подключите диск или сначала создайте её.",
)
SAME_FOLDER = Text(
    "The backups are kept there already. Name a folder on another disk.",
    "Там копии уже хранятся. Укажите папку на другом диске.",
)
MADE_AGAIN = Text(
    "The newest backup in {folder} was damaged, and has been made again. Nothing was lost.",
    "Самая свежая копия в папке {folder} была повреждена и создана заново. Ничего не потеряно.",
)
SOME_SPOILED = Text(
    "A backup is damaged, and may hold play that the others lack.",
    "Одна из копий повреждена, а в ней могут быть записи, которых нет в остальных.",
)
SHARED = Text(
    "Another computer, or this one's earlier disk, has backups in the second folder too. They are kept apart, "
    "and come last in the list.",
    "Во второй папке есть и копии с другого компьютера или с прежнего диска. Они хранятся отдельно "
    "и стоят в конце списка.",
)


def look_over(path: Path) -> list[Text]:
    """Check each latest copy in full, and mend a folder that is damaged or behind. Gives what to tell of that."""
    backups = Backups(path)
    with suppress(Fault, OSError, sqlite3.Error):  # what cannot be mended now is still listed
        folders = backups.folders.ours()
        spoiled = [each for each in folders if seems_damaged(each / LATEST)]
        if not spoiled and not backups.folders.failing():
            return []
        if not is_sound(path):
            for folder in spoiled:
                backups.take_out_spoiled(folder, None)
            return []
        with Store(path) as store, store.writing():
            kept = backups.kept()
            for folder in spoiled:
                backups.take_out_spoiled(folder, store.mark())
            nothing_lost = backups.kept() == kept
            store.catch_up()
        return [MADE_AGAIN.format(folder=each) for each in spoiled if nothing_lost and backups.is_current(each)]
    return []


def spoiled_files(backups: Backups, newer_than: int | None = None) -> list[Path]:
    """The damaged ones that may hold what no other does: a lost file's, and those after the newest sound one."""
    if newer_than is None:
        sound = (each for each in backups.listed() if not each.foreign and not all(map(seems_damaged, each.paths)))
        newer_than = next((each.serial for each in sound), 0)
    files = [path for serial, kind, path in backups.kept() if kind == "lost" or serial > newer_than]
    damaged = list(filter(seems_damaged, files))
    sound_names = {path.name for path in files if path not in damaged}
    return [path for path in damaged if path.name not in sound_names]


def seems_damaged(path: Path) -> bool:
    """Not if it is missing, or cannot be opened just now."""
    try:
        return is_damaged(path)
    except sqlite3.Error:
        return False


def name_second_folder(path: Path, folder: Path | None) -> None:
    """From now on keep the backups in this folder too, or with None stop. Those that it has already join the list."""
    backups = Backups(path)
    if folder is None:
        with refusing(path):
            backups.folders.name_second(None)
        return
    if not os.path.isdir(folder):  # noqa: PTH112, since pathlib's own raises for a name that cannot be one
        raise Refusal(NO_FOLDER, folder=excerpt(str(folder), 200))
    parent = folder.resolve().parent if folder.name.startswith(backups.folder.name) else folder.resolve()
    if (parent / backups.folder.name).resolve() == backups.folder.resolve():
        raise Refusal(SAME_FOLDER)
    moments = [each for each in backups.listed() if not each.foreign]
    with refusing(parent):
        second = backups.folders.claim_in(parent)
        revocations.add(second, revocations.listed_in([backups.folder]))
        for moment in moments:
            if not (second / moment.paths[0].name).exists():
                copy_unless_damaged(moment.paths[0], second / moment.paths[0].name)
    with refusing(path):
        backups.folders.name_second(second)
    if moments and is_sound(path):
        with Store(path) as store:
            store.catch_up()
