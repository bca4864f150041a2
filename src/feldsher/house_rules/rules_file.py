"""Reading a house-rules file, which is TOML."""

import re
from pathlib import Path
from typing import Any

from feldsher.core.settings import AT
from feldsher.migrations.rules_files import as_of_today
from feldsher.text import Refusal, Text
from feldsher.text.encodings import TOO_DEEP, decoded, unfenced
from feldsher.text.spelling import excerpt, printable

LARGEST_RULES = 2_000_000
# The parser's work grows with the square of a dotted key's length.
DEEPEST_KEY = 100

NO_FILE = Text("There is no file {path}", "Файла {path} нет")
A_FOLDER = Text("{path} is a folder. Name a file in it.", "{path} — это папка. Укажите файл в ней.")
UNREADABLE = Text("{path} cannot be read: {error}", "Не удалось прочитать {path}: {error}")
TOO_LARGE = Text("The file is too large: at most {most} MB.", "Файл слишком велик: не больше {most} МБ.")
NOT_TOML = Text(
    "This is not valid TOML{place} ({error}). Text, and a key that is not in Latin letters, go in straight quotes, "
    "a switch is true or false, "
    "and no key or [section] may come twice.",
    "Ошибка в записи TOML{place} ({error}). Текст и ключи не на латинице пишут в прямых кавычках, "
    "переключатели — true или false, "
    "а ключи и [разделы] не повторяют.",
)
AT_LINE = Text(" at line {number}, “{line}”", " в строке {number}, «{line}»")
AT_THE_END = Text(" at its end, which may have been cut off", " в самом конце: возможно, файл обрезан")


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than `most` at the most, for the reader to refuse."""
    shown = printable(str(path))
    try:
        if path.is_dir():
            raise Refusal(A_FOLDER, path=shown)
        with path.open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise Refusal(NO_FILE, path=shown) from None
    except (OSError, ValueError) as error:
        raise Refusal(UNREADABLE, path=shown, error=getattr(error, "strerror", error)) from error


def check_size(data: bytes | str, most: int) -> None:
    if len(data) > most:
        raise Refusal(TOO_LARGE, most=most // 10**6)


def read_settings(path: Path) -> dict[str, Any]:
    return settings_and_remarks(path)[0]


def settings_and_remarks(path: Path) -> tuple[dict[str, Any], list[Text]]:
    """There is a remark if the file's encoding had to be assumed."""
    data = read_bytes(path, LARGEST_RULES)
    try:
        check_size(data, LARGEST_RULES)
        text, remarks = decoded(data)
        return settings_in(text), remarks
    except Refusal as refusal:
        raise Refusal(AT, where=printable(path.name), refusal=refusal) from refusal


def settings_in(written: str) -> dict[str, Any]:
    import tomllib

    check_size(written, LARGEST_RULES)
    # A word processor leaves no-break spaces, which look like any other. Those in quotes may be meant.
    text = re.sub(r"(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), unfenced(written))
    lines = text.split("\n")
    if re.search(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{{0,99}}+"|'[^'\n]{{0,99}}+')[ \t]*+){{{DEEPEST_KEY}}}""", text):
        raise Refusal(TOO_DEEP)
    try:
        settings = tomllib.loads(text)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError as error:
        what, _, where = str(error).partition(" (at ")
        place: Text | str = AT_THE_END if where else ""
        if found := re.match("line ([0-9]+)", where):
            place = AT_LINE.format(number=int(found[1]), line=excerpt(lines[int(found[1]) - 1], 60))
        raise Refusal(NOT_TOML, place=place, error=excerpt(what, 80)) from error
    return as_of_today(settings)
