"""Moving campaigns out of the private folders of the Microsoft Store's Pythons, into the usual database.

What such a Python writes under AppData\\Local goes to a private folder, which no other Python looks in ("Using Python
on Windows", known issues). It reads from there first, and then from the real folder.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from feldsher.text import Refusal, Text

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


def private_paths(usual: Path) -> list[Path]:
    """The database of each of the Store's Pythons, except the one that is running. The last played comes first."""
    pattern = f"PythonSoftwareFoundation.Python.*/LocalCache/Local/Feldsher/{usual.name}"
    found = (usual.parents[1] / "Packages").glob(pattern)
    others = (path for path in found if not (usual.exists() and usual.samefile(path)))
    return sorted(others, key=lambda path: -path.stat().st_mtime)


def is_private(path: Path) -> bool:
    return any(part.startswith("PythonSoftwareFoundation.Python.") for part in path.resolve().parts)


def gather(usual: Path, merge: Callable[[Path, Path], None]) -> list[Text]:
    """Gives what the user should be told. Nothing is deleted or written over, and what fails is tried next time.

    `merge` adds to the first database the campaigns of the second.
    """
    home, news = usual.parent, list[Text]()
    for private in private_paths(usual):
        with suppress(OSError):
            home.rmdir()  # only if it is empty
        first = not home.exists()
        places = (home / f"store-python-{number}" for number in count(1))
        free = next(place for place in places if not place.exists() and not place.with_suffix(_WAITING).exists())
        try:
            # Windows refuses this while the database is open.
            private.parent.rename(home if first else free.with_suffix(_WAITING))
            if first:
                news.append(MOVED.format(path=usual.resolve()))
        except OSError:
            news.append(NOT_MOVED.format(folder=private.parent))
            if first:  # it is played where it is, and a new database must not hide it
                return news
    for folder in sorted(home.glob(f"store-python-*{_WAITING}")):
        try:
            merge(usual, folder / usual.name)
            folder.rename(folder.with_suffix(""))
            news.append(MOVED.format(path=usual.resolve()))
        except (Refusal, OSError):
            news.append(NOT_READ.format(folder=folder.resolve()))
    return list(dict.fromkeys(news))
