"""The computer that the table runs on: its folder of campaigns, and closing the table."""

import os
import shutil
import subprocess
import sys
import threading

from msgspec import Struct

from feldsher.migrations.microsoft_store import is_private
from feldsher.play.permissions import Forbidden
from feldsher.storage.backups import Backups
from feldsher.text import Refusal, Text
from feldsher.web.routes.context import Context, RequestContext
from feldsher.web.routes.declaring import route
from feldsher.web.server.network import HOME

NOT_HERE = Text(
    "This can be done only on the computer that Feldsher runs on.",
    "Это можно сделать только на том компьютере, где запущен Фельдшер.",
)
NOT_OPENED = Text(
    "This computer has nothing to open a folder with. Its path is {folder}",
    "На этом компьютере нечем открыть папку. Путь к ней: {folder}",
)


class Computer(Struct):
    database: str
    backups: str
    # The file is in the private folder of the Microsoft Store's Python.
    private: bool
    # The request came from this computer.
    here: bool


@route("GET /computer", "page")
def describe_computer(context: Context) -> Computer:
    """Where the campaigns and their backups really are"""
    path = context.server.stores.path
    return Computer(str(path.resolve()), str(Backups(path).folder.resolve()), is_private(path), context.address == HOME)


@route("POST /computer/folder", "page")
def open_folder(context: Context) -> None:
    """Show the campaigns' folder in the file manager
    Only from the computer that the table runs on."""
    _only_here(context)
    folder = context.server.stores.path.resolve().parent
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        elif opener := shutil.which("open" if sys.platform == "darwin" else "xdg-open"):
            # With some file managers the call lasts as long as the window does.
            threading.Thread(target=subprocess.call, args=([opener, folder],), daemon=True).start()
        else:
            raise Refusal(NOT_OPENED, folder=folder)
    except OSError:
        raise Refusal(NOT_OPENED, folder=folder) from None


@route("POST /computer/quit", "page")
async def close_table(context: Context) -> None:
    """Close the table, as Ctrl+C does
    Only from the computer that the table runs on, since only there can it be started again."""
    _only_here(context)
    context.server.quitting.set()


def _only_here(context: RequestContext) -> None:
    if context.address != HOME:
        raise Forbidden(NOT_HERE)
