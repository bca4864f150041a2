"""Each bot's settings, in a file beside the database and not in it, so that no backup or export holds a token."""

import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from feldsher.text import Lang, Refusal, Term, Text, Vocabulary

SERVICES = Vocabulary(
    Term("Telegram", "Telegram", "telegram", "телеграм телеграмм"), Term("Discord", "Discord", "discord", "дискорд")
)

# Who may start a campaign from a chat: anyone, those who are already a GM with this bot, or nobody.
Starters = Literal["anyone", "gms", "nobody"]
STARTERS = Vocabulary(
    Term("anyone", "все", "anyone", "all любой"),
    Term("GMs", "мастера", "gms", "gm мастер"),
    Term("nobody", "никто", "nobody", "none"),
)

UNREADABLE = Text(
    "The bots' settings in {path} cannot be read. Delete that file and enter them again.",
    "Не удалось прочитать настройки ботов из файла {path}. Удалите его и введите их заново.",
)
NOT_SAVED = Text(
    "The bots' settings could not be saved in {path}: {cause}", "Не удалось сохранить настройки ботов в {path}: {cause}"
)


class BotSettings(Struct, frozen=True, omit_defaults=True):
    token: str = ""
    # Empty for the system's proxy, if it has one.
    proxy: str = ""
    new_campaigns: Starters = "anyone"


def token_variable(service: str) -> str:
    return f"FELDSHER_{service.upper()}_TOKEN"


def token_in_environment(service: str) -> str:
    return as_pasted(os.environ.get(token_variable(service), ""))


def as_pasted(text: str) -> str:
    """Windows keeps the quotes of `set NAME="value"`, and its old console may type Ctrl+V as a character."""
    return text.strip("\"' \t\r\n\x16")


def load(database: Path, service: str) -> BotSettings:
    return _read(_path(database)).get(service, BotSettings())


def save(database: Path, service: str, settings: BotSettings) -> None:
    import tempfile  # every command imports this module

    path = _path(database)
    everything = _read(path) | {service: settings}
    try:
        # A temporary file is readable by its owner alone, and stays so when renamed.
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as file:
            file.write(msgspec.json.encode(everything))
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    except OSError as error:
        raise Refusal(NOT_SAVED, path=path, cause=error.strerror) from None


def _path(database: Path) -> Path:
    return database.with_name(f"{database.stem}-bot-secrets.json")


def _read(path: Path) -> dict[str, BotSettings]:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, BotSettings])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, msgspec.DecodeError):
        raise Refusal(UNREADABLE, path=path) from None


def language_of(locale: str | None) -> Lang:
    return "ru" if (locale or "").startswith("ru") else "en"
