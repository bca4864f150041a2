"""Odds that need no campaign."""

from typing import Annotated

from msgspec import structs

from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.core.commands import Verb, arg, fields_of, flag
from feldsher.core.field_types import FILE, REST
from feldsher.core.options import Options
from feldsher.core.parsing.line import NO_VALUE, TWICE
from feldsher.text import Malformed, Refusal, Text, fold

NOT_CSV = Text("“{path}” must end in .csv.", "Имя файла «{path}» должно кончаться на .csv.")


class OddsTool(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "odds",
        "шансы вероятность",
        "odds",
        Text(
            "Exact odds, tables of them, and what other house rules would do",
            "Точные шансы, таблицы шансов и сравнение домашних правил",
        ),
        Text(
            "odds\nodds pool 6 --difficulty 7\nodds injury --tokens 1..6 --con 14 --level 5 --csv injuries.csv\n"
            "odds hospital --pool 8 --lethal 7 --against ours.toml\nodds end-combat",
            "шансы\nшансы пул 6 сложность 7\nшансы травма жетоны 1..6 тел 14 уровень 5 таблица травмы.csv\n"
            "шансы госпиталь пул 8 леталки 7 сравнить наши.toml\nшансы конец боя",
        ),
    )
    rolls = True
    words: Annotated[
        tuple[str, ...],
        arg(
            REST,
            "вопрос",
            "a question or an action; with none, the list of questions",
            "вопрос или действие; без них — список вопросов",
        ),
    ] = ()
    rules: Annotated[
        str | None, flag(FILE, "правила", "a house-rules file to answer by", "файл домашних правил, по которым считать")
    ] = None
    against: Annotated[
        str | None,
        flag(FILE, "сравнить против", "a second rules file, to compare", "второй файл правил, для сравнения"),
    ] = None
    csv: Annotated[
        str | None,
        flag(
            FILE,
            "таблица",
            "save the answer for a spreadsheet; - prints it",
            "сохранить ответ для Excel; «-» выводит его на экран",
        ),
    ] = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.cli.odds import run_odds

        tool = with_own_flags(self)
        run_odds(terminal, tool.words, tool.rules, tool.against, tool.csv)


def with_own_flags(tool: OddsTool) -> OddsTool:
    """They may stand anywhere among the question's words."""
    own = {fold(name): field for field in fields_of(OddsTool) if not field.positional for name in field.spellings()}
    words, rest = [], iter(tool.words)
    for word in rest:
        name, equals, value = word.partition("=")
        if (field := own.get(fold(name).lstrip("-—–"))) is None:
            words.append(word)
        elif getattr(tool, field.key):
            raise Malformed(TWICE, name=field.name)
        elif (value := value if equals else next(rest, "")) and not value.startswith("--"):
            tool = structs.replace(tool, **{field.key: value})
        else:
            raise Malformed(NO_VALUE, name=name, hint=field.kind.hint)
    if tool.csv not in (None, "-") and not fold(tool.csv or "").endswith(".csv"):
        raise Refusal(NOT_CSV, path=tool.csv)
    return structs.replace(tool, words=tuple(words))
