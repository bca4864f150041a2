"""Giving some of a table's own rules to another table."""

from typing import Annotated

from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.cli.writing import path_of, write
from feldsher.core.commands import Verb, arg
from feldsher.core.field_types import FILE, VERBATIM
from feldsher.core.options import Options
from feldsher.text import Text
from feldsher.text.spelling import printable

WRITTEN = Text(
    "The rules are in {path}, with all that they need. Another table takes them in with: feldsher import {path}",
    "Правила и всё нужное для них записаны в {path}. За другим столом их загрузят так: feldsher импорт {path}",
)


class ShareRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-share",
        "правила-поделиться правила-выгрузить",
        "files",
        Text(
            "Write some of our own rules to a file for another table", "Записать свои правила в файл для другого стола"
        ),
        Text(
            "rules share infection.toml infection\nrules share ours.toml",
            "правила поделиться заражение.toml заражение\nправила поделиться наши.toml",
        ),
    )
    file: Annotated[str, arg(FILE, "файл", "a TOML file", "файл TOML")]
    keys: Annotated[
        tuple[str, ...],
        arg(
            VERBATIM,
            "что",
            "rules, tables or effects; else every rule that is on",
            "правила, таблицы или эффекты; иначе все включённые правила",
        ),
    ] = ()

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.house_rules.sharing import shared_file

        write(
            path_of(self.file), shared_file(terminal.campaign().world(), self.keys, terminal.lang).encode(), options.yes
        )
        terminal.answer(WRITTEN.format(path=printable(self.file)), {"export": "own-rules", "file": self.file})
