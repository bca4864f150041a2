"""The .venv folder: making it, and keeping it up to date. Only the standard library is at hand here."""

# Older Pythons must be able to read this file, since run.py imports it before it checks the version.
from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

# The newest that constraints.txt is known to suit, and the newest that aiogram allows.
NEWEST_PYTHON, NEWEST_FOR_TELEGRAM = (3, 15), (3, 14)
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if WINDOWS else "python")
# Written last, so an environment without it is half-made.
STAMP = VENV / "feldsher.json"
PIP_OPTIONS = ("--quiet", "--disable-pip-version-check", "--retries=2")


class LaunchError(Exception):
    """Carries its message in Russian and in English."""


def say(russian: str, english: str) -> None:
    print(russian, english, sep="\n", file=sys.stderr, flush=True)


def call(*command: str | Path, cwd: Path = ROOT, quiet: bool = False) -> bool:
    """Run a set-up step and tell whether it worked. Standard input and output are left for Feldsher."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    # Without UTF-8 mode, the build fails on a path that the locale cannot spell.
    env = {**os.environ, "PYTHONUTF8": "1"}
    try:
        done = subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except OSError:
        return False
    return done.returncode == 0


def install_debian_pip() -> bool:
    """Debian's Python has no ensurepip, but anyone may download and unpack Debian's pip."""
    if not shutil.which("apt-get"):
        return False
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        # Private lists, because the system's may be empty or stale; they and the update hooks need root.
        (work / "lists" / "partial").mkdir(parents=True)
        (work / "apt.conf").write_text(
            '#clear APT::Update;\nAcquire::Languages "none";\nAPT::Sandbox::User "root";\n', encoding="ascii"
        )
        apt = ("apt-get", "-qq", "-c", "apt.conf", "-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}")
        call(*apt, "update", cwd=work)  # One dead source is no reason to give up.
        call(*apt, "download", "python3-pip-whl", cwd=work)
        for package in work.glob("*.deb"):
            call("dpkg-deb", "-x", package, work)
        wheel = next(work.glob("usr/share/python-wheels/pip-*.whl"), None)
        return wheel is not None and call(PYTHON, wheel / "pip", "install", "--quiet", "--no-index", wheel)


def create_environment() -> None:
    if VENV.exists():
        shutil.rmtree(VENV)
    venv.create(VENV, symlinks=not WINDOWS)
    if not (call(PYTHON, "-m", "ensurepip", quiet=True) or install_debian_pip()):
        raise LaunchError(
            "Не удалось получить pip, установщик пакетов Python. Проверьте интернет и повторите запуск. "
            "В Debian и Ubuntu поможет команда «sudo apt install python3-venv», в Windows — переустановка Python.",
            "Could not get pip, Python's package installer. Check your internet connection and try again. "
            "On Debian and Ubuntu, run 'sudo apt install python3-venv'; on Windows, reinstall Python.",
        )


def install(extras: set[str], moved: bool, more_options: Sequence[str] = ()) -> bool:
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    options = [*PIP_OPTIONS, *more_options]
    if moved:
        options.append("--force-reinstall")  # Installed scripts hold the old path.
    if not call(PYTHON, "-m", "pip", "install", *options, "-c", "constraints.txt", "-e", project):
        return False
    # The build writes the path to src in UTF-8, and Python 3.11 reads it in the locale's encoding: under
    # C:\Users\Иван it would not even start. A relative path is ASCII.
    for link in VENV.glob("Lib/site-packages/*feldsher.pth" if WINDOWS else "lib/*/site-packages/*feldsher.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent) + "\n", encoding="ascii")
    return True


def environment_python() -> tuple[int, ...]:
    """The version that .venv has, or that it will have once it is made."""
    try:
        settings = (VENV / "pyvenv.cfg").read_bytes()
    except OSError:
        settings = b""
    found = re.search(rb"^version = (\d+)\.(\d+)", settings, re.MULTILINE)
    return tuple(map(int, found.groups())) if found else sys.version_info[:2]


def read_stamp() -> dict[str, Any]:
    """Empty unless .venv is whole and works. It stops working when the Python that made it is removed or upgraded."""
    try:
        stamp: dict[str, Any] = json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        return {}
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('feldsher'))"
    return stamp if call(PYTHON, "-I", "-c", probe, quiet=True) else {}


def installation_failed() -> LaunchError:
    russian = "Проверьте интернет и повторите запуск. Если с интернетом всё в порядке, сначала удалите папку .venv."
    english = "Check your internet connection and try again. If the connection is fine, delete the .venv folder first."
    if environment_python() > NEWEST_PYTHON:
        this, older = (".".join(map(str, each)) for each in (environment_python(), NEWEST_FOR_TELEGRAM))
        command = f"py -{older} run.py" if WINDOWS else f"python{older} run.py"
        russian = (
            f"Python {this} новее этой версии Фельдшера, и нужные библиотеки могут его ещё не поддерживать. Если дело "
            f"не в связи, обновите Фельдшер или установите ещё и Python {older} и выполните «{command}»."
        )
        english = (
            f"Python {this} is newer than this Feldsher, and its libraries may not allow it yet. Unless the "
            f"connection is at fault, update Feldsher, or install Python {older} as well and run '{command}'."
        )
    return LaunchError(
        f"Установка не удалась, подробности выше. {russian}",
        f"The installation failed; the details are above. {english}",
    )


def prepare(extras: set[str], installer: Callable[[set[str], bool], bool] = install, *, strict: bool = False) -> None:
    """Bring .venv up to date, with these extras and those installed earlier.

    If an update fails, what is installed already will do, unless `strict`.
    """
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe).hexdigest()
    folder = ROOT.as_uri()  # Spelled the same in every locale.
    stamp = read_stamp()
    installed = set(stamp.get("extras", ()))
    usable = bool(stamp) and extras <= installed
    moved = bool(stamp) and stamp["folder"] != folder
    # Starting with an older Python is the way to get what the newest cannot have.
    going_back = bool(stamp) and sys.version_info[:2] <= NEWEST_FOR_TELEGRAM < environment_python()
    if usable and not moved and not going_back and stamp["digest"] == digest:
        return

    say(
        "Устанавливаю всё необходимое в папку .venv. Нужен интернет; это может занять пару минут.",
        "Installing what is needed into the .venv folder. This needs the internet and may take a couple of minutes.",
    )
    with set_aside() if going_back else nullcontext():
        if not stamp or going_back:
            create_environment()
        if installer(extras | installed, moved):
            stamp = {"digest": digest, "folder": folder, "extras": sorted(extras | installed)}
            STAMP.write_text(json.dumps(stamp), encoding="ascii")
            return
        failure = installation_failed()
    if strict or not usable:
        raise failure
    # A game away from the internet should not wait for an update.
    say(
        "Обновить пакеты не удалось (возможно, нет интернета). Запускаю с теми, что уже установлены.",
        "Could not update the packages (the internet may be down). Starting with those already installed.",
    )


@contextmanager
def set_aside() -> Iterator[None]:
    """Make room for a new environment, and put the present one back unless the new one is finished."""
    former = VENV.with_name(".venv-former")
    shutil.rmtree(former, ignore_errors=True)
    VENV.rename(former)
    try:
        yield
    finally:
        if STAMP.exists():
            shutil.rmtree(former, ignore_errors=True)
        else:
            shutil.rmtree(VENV, ignore_errors=True)
            former.rename(VENV)
