"""A bot's libraries, which are installed only once that bot is wanted."""

import importlib
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from feldsher.text import Refusal, Term, Text

MODULES = {"telegram": ("aiogram", "aiohttp_socks", "certifi"), "discord": ("discord", "aiohttp_socks", "certifi")}
# For a library that sets a limit. pyproject.toml and scripts/environment.py have the same one.
NEWEST_PYTHON = {"telegram": (3, 14)}

INSTALLING = Text(
    "Installing the bot's libraries. This happens once, and may take a couple of minutes.",
    "Устанавливаю библиотеки для бота. Это нужно один раз и может занять пару минут.",
)
NOT_INSTALLED = Text(
    "The libraries for the {service} bot could not be installed. Feldsher's window says why.",
    "Не удалось установить библиотеки для бота {service}. Причина указана в окне Фельдшера.",
)
NO_LIBRARY = Text(
    "The {service} bot needs one more library. Start it as “python run.py bot {key}”, which installs it, "
    'or in Feldsher\'s folder run: pip install ".[{key}]"',
    "Для бота {service} нужна ещё одна библиотека. Запустите его командой «python run.py bot {key}» — она поставит "
    'всё сама — или выполните в папке Фельдшера: pip install ".[{key}]"',
)
PYTHON_TOO_NEW = Text(
    "The {service} bot's library, {library}, does not work on Python {this} yet. Install Python {newest} as well, from "
    "https://www.python.org/downloads/ , close Feldsher, and start it once from its folder with “{python} run.py”. "
    "From then on it uses that Python, and the campaigns stay as they are. On Windows you can instead download "
    "Feldsher-windows.zip, which has both bots.",
    "Библиотека {library}, нужная боту {service}, пока не работает на Python {this}. Установите ещё и Python {newest} "
    "с https://www.python.org/downloads/ , закройте Фельдшер и один раз запустите его из его папки командой "
    "«{python} run.py». Дальше он будет работать на этой версии, кампании останутся на месте. В Windows можно вместо "
    "этого скачать Feldsher-windows.zip: в нём есть оба бота.",
)


def require(service: Term, say: Callable[[Text], None] = lambda _: None) -> None:
    """Installs what is missing, or refuses with the reason. `say` is called before the wait."""
    if _present(service):
        return
    if (newest := NEWEST_PYTHON.get(service.key)) and sys.version_info[:2] > newest:
        this, older = (f"{major}.{minor}" for major, minor in (sys.version_info[:2], newest))
        python = f"py -{older}" if sys.platform == "win32" else f"python{older}"
        library = MODULES[service.key][0]
        raise Refusal(PYTHON_TOO_NEW, service=service, library=library, this=this, newest=older, python=python)
    if launcher := _launcher():
        say(INSTALLING)
        if subprocess.call([sys.executable, launcher, "--install", service.key], stdin=subprocess.DEVNULL):
            raise Refusal(NOT_INSTALLED, service=service)
        importlib.invalidate_caches()
    if not _present(service):
        raise Refusal(NO_LIBRARY, service=service, key=service.key)


def _present(service: Term) -> bool:
    return all(map(find_spec, MODULES[service.key]))


def _launcher() -> Path | None:
    """run.py, if it made this environment. Other environments are not ours to change."""
    environment = Path(sys.prefix)
    launcher = environment.parent / "run.py"
    return launcher if (environment / "feldsher.json").exists() and launcher.exists() else None
