"""Whether the database is sound, and putting another file in its place if it is not."""

import os
import time
from pathlib import Path

from feldsher.storage.copies import copy, is_damage, is_damaged
from feldsher.storage.faults import Fault, refusing
from feldsher.storage.store import Store


def is_sound(path: Path) -> bool:
    try:
        Store(path, create=False).close()
        with refusing(path):
            return not is_damaged(path)
    except Fault as fault:
        if fault.restorable or is_damage(fault.__cause__ or fault):
            return False
        raise


def replace(path: Path, sound: Path | None) -> Path | None:
    """Gives where the damaged file went. Its journal goes with it, or SQLite would apply that to the new one."""
    path = path.resolve()
    aside = path.with_name(f"{path.stem}.before-restore-{time.time_ns() // 10**6}{path.suffix}")
    held_open = False
    for ending in ("", "-journal", "-wal", "-shm"):
        try:
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
        except FileNotFoundError:
            pass
        except PermissionError:
            if ending or os.name != "nt":
                raise
            held_open = True
            _write_over(aside, path)
    if held_open:
        _write_over(path, sound)
    elif sound:
        copy(sound, path)
    return aside if aside.exists() else None


def _write_over(target: Path, source: Path | None) -> None:
    """Windows cannot rename a file that the table has open, but lets it be written to, and the table follows that."""
    content = source.read_bytes() if source else b""
    with target.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
