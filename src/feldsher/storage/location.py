"""Where the database is: in the user's data folder, so that every copy of the program finds the same one."""

import os
from pathlib import Path

from feldsher.migrations.microsoft_store import private_paths

FILE = "campaigns.db"


def default_path() -> Path:
    if named := named_path():
        return named
    usual = usual_path()
    private = private_paths(usual)
    return private[0] if private and not usual.exists() else usual


def named_path() -> Path | None:
    named = os.environ.get("FELDSHER_DB")
    return Path(named).expanduser() if named else None


def usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("Feldsher", appauthor=False) / FILE
