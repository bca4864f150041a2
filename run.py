#!/usr/bin/env python3
"""Install Feldsher into .venv when needed, and run it.

python3 run.py [feldsher arguments]     with none: feldsher serve
python3 run.py test [pytest arguments]  the linters and the tests (scripts/check.py)
python3 run.py --install EXTRA...       only install; Feldsher does this when a bot is first started
"""

# Older Pythons must be able to read this file as far as the version check in main().
from __future__ import annotations

import io
import os
import signal
import subprocess
import sys

from scripts.environment import PYTHON, WINDOWS, LaunchError, prepare, say

OLDEST_PYTHON = (3, 11)


def run_feldsher(arguments: list[str]) -> int:
    prepare(set())
    # -P keeps files in the current folder from shadowing modules.
    command = [str(PYTHON), "-P", "-m", "feldsher", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl+C reaches both processes, and is Feldsher's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    # A console without Cyrillic should show question marks, not a traceback.
    os.environ.setdefault("PYTHONIOENCODING", ":replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.version_info < OLDEST_PYTHON:
        version = sys.version.split()[0]
        say(
            f"Нужен Python 3.11 или новее, а запущен {version}. Скачайте новый: https://www.python.org/downloads/",
            f"Feldsher needs Python 3.11 or newer, and this is {version}. Get it at https://www.python.org/downloads/",
        )
        return 1
    try:
        if arguments[:1] == ["test"]:
            from scripts.check import run_checks

            return run_checks(arguments[1:])
        if arguments[:1] == ["--install"]:
            prepare(set(arguments[1:]))
            return 0
        return run_feldsher(arguments or ["serve"])
    except LaunchError as error:
        say(*error.args)
    except OSError as error:
        say(
            f"{error}\nНе удалось прочитать или записать файл. Закройте другие окна программы; проверьте, "
            "что архив распакован целиком, в папку разрешена запись, а на диске есть место.",
            "Could not read or write a file. Close Feldsher's other windows; check that the whole archive "
            "is unpacked, the folder is writable and the disk is not full.",
        )
    except KeyboardInterrupt:
        say("\nПрервано. Можно просто запустить снова.", "Interrupted. It is safe to run this again.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
