"""Moving campaigns out of the private folders of the Microsoft Store's Pythons, into the usual database."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from feldsher.storage import transplant
from feldsher.storage.faults import Fault, refusing
from feldsher.storage.identities import Recogniser, campaigns_in, holds, new_identity
from feldsher.storage.location import FILE, private_paths, usual_path
from feldsher.storage.store import Store
from feldsher.text import Text

MOVED = Text(
    "The campaigns that the Microsoft Store's Python kept in its private folder are now in {path}",
    "Кампании, которые Python из Microsoft Store держал в своей личной папке, теперь хранятся в {path}",
)
NOT_MOVED = Text(
    "The campaigns in {folder} could not be moved. Close any other Feldsher and start again.",
    "Не удалось перенести кампании из папки {folder}. Закройте другие окна Фельдшера и запустите его снова.",
)
NOT_READ = Text(
    "The campaigns of the Microsoft Store's Python could not be added. Their files are in {folder}",
    "Не удалось добавить кампании, которые вёл Python из Microsoft Store. Их файлы лежат в папке {folder}",
)

# A folder has this ending until its campaigns are in the database, so that a crash halfway loses none.
_WAITING = ".waiting"


def gather() -> list[Text]:
    """Gives what the user should be told. Nothing is deleted or written over, and what fails is tried next time."""
    if os.environ.get("FELDSHER_DB"):
        return []
    usual, news = usual_path(), []
    home = usual.parent
    for private in private_paths(usual):
        with suppress(OSError):
            home.rmdir()  # only if it is empty
        first = not home.exists()
        places = (home / f"store-python-{number}" for number in count(1))
        free = next(place for place in places if not place.exists() and not place.with_suffix(_WAITING).exists())
        try:
            # Windows refuses this while the database is open.
            private.parent.rename(home if first else free.with_suffix(_WAITING))
            news += [MOVED.format(path=usual.resolve())] * first
        except OSError:
            news.append(NOT_MOVED.format(folder=private.parent))
            if first:  # it is played where it is, and a new database must not hide it
                return news
    for folder in sorted(home.glob(f"store-python-*{_WAITING}")):
        try:
            with refusing(usual):
                _add_campaigns(usual, folder)
                folder.rename(folder.with_suffix(""))
            news.append(MOVED.format(path=usual.resolve()))
        except Fault:
            news.append(NOT_READ.format(folder=folder.resolve()))
    return list(dict.fromkeys(news))


def _add_campaigns(database: Path, folder: Path) -> None:
    """One whose name is taken by a different campaign gets a number after it."""
    with TemporaryDirectory(".part", dir=database.parent) as scratch:
        # A copy, since opening a file of an earlier format changes it.
        for file in filter(Path.is_file, folder.glob(f"{FILE}*")):
            copyfile(file, Path(scratch, file.name))
        with (
            Store(Path(scratch, FILE), backed_up=False) as other,
            Store(database) as store,
            other.writing() as theirs,
            store.writing() as ours,
        ):
            present = campaigns_in(ours)
            theirs_by_identity = Recogniser(present).known(campaigns_in(theirs))
            names = [each.name for each in theirs_by_identity.values()]
            for identity, held in theirs_by_identity.items():
                if identity in present and not holds(ours, present[identity].id, theirs, held.id):
                    # Played on in both places, they are two now. A try that crashed may have added the second.
                    if any(holds(ours, each.id, theirs, held.id) for each in campaigns_in(ours).values()):
                        continue
                    identity = new_identity()
                if identity not in present:
                    transplant.bring(ours, theirs, held.id, identity, transplant.free_name(ours, held.name, names))
