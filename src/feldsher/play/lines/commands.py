"""The commands that every campaign has besides its game's actions."""

from collections.abc import Sequence
from typing import Annotated, Any

from feldsher.core.commands import Action, Command, Verb, arg, flag
from feldsher.core.field_types import ANY_NAME, REST, SWITCH, Number, OneOf, RulesAndState, Widget, Words
from feldsher.text import Term, Text, Vocabulary

ENTRY = Number(1, 10**12)


class _Anyone(OneOf):
    """A name that needs no flag before it: `log Bor`."""

    widget: Widget = "name"

    def __init__(self) -> None:
        super().__init__(ANY_NAME.hint, lambda world: Vocabulary(*(Term(n, n, n) for n in world.state.names())))

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return ANY_NAME.spans(words, world, plain)

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        return ANY_NAME.read(typed, world)


class Show(Command, frozen=True, kw_only=True):
    verb = Verb(
        "show party",
        "показать партия покажи",
        "log",
        Text("The party at a glance, or one sheet in full", "Вся партия разом или один лист целиком"),
        Text("show\nshow Bor", "показать\nпоказать Бор"),
    )
    name: Annotated[str | None, arg(ANY_NAME, "кого", "a character or a thing", "персонаж или предмет")] = None


class Log(Command, frozen=True, kw_only=True):
    verb = Verb(
        "log",
        "журнал лог",
        "log",
        Text("The latest entries, or one of them in full", "Последние записи или одна из них целиком"),
        Text(
            "log\nlog 12\nlog Bor\nlog --count 50 --before 100", "журнал\nжурнал 12\nжурнал Бора\nжурнал штук 50 до 100"
        ),
    )
    entry: Annotated[int | None, arg(ENTRY, "запись", "an entry's number", "номер записи")] = None
    count: Annotated[int, flag(Number(1, 1000), "штук количество", "how many entries", "сколько записей")] = 20
    before: Annotated[int | None, flag(ENTRY, "до", "only entries before this one", "только записи до этой")] = None
    of: Annotated[
        str | None,
        flag(_Anyone(), "про о чей", "only entries about this character or thing", "только записи о нём"),
    ] = None


class Recap(Command, frozen=True, kw_only=True):
    verb = Verb(
        "recap",
        "сводка",
        "log",
        Text("Who is hurt, what hinders them and what mends when", "Кто ранен, что ему мешает и когда это пройдёт"),
        Text("recap\nrecap --send", "сводка\nсводка отправить"),
    )
    send: Annotated[bool, flag(SWITCH, "отправить", "post it in the players' chat", "отправить в чат игроков")] = False


class Undo(Command, frozen=True, kw_only=True):
    verb = Verb(
        "undo",
        "отменить отмена",
        "log",
        Text(
            "Take back the last action, or strike out an older one",
            "Отменить последнее действие или вычеркнуть более раннее",
        ),
        Text("undo\nundo 12", "отменить\nотменить 12"),
    )
    entry: Annotated[int | None, arg(ENTRY, "запись", "an entry's number", "номер записи")] = None


class Redo(Command, frozen=True, kw_only=True):
    verb = Verb(
        "redo",
        "вернуть повторить",
        "log",
        Text("Bring back what was undone", "Вернуть отменённое"),
        Text("redo", "вернуть"),
    )


class Amend(Command, frozen=True, kw_only=True):
    verb = Verb(
        "amend",
        "исправить поправить",
        "log",
        Text(
            "Correct an old entry; later ones are played again with their own dice",
            "Исправить старую запись; следующие переиграются со своими же костями",
        ),
        Text("amend 12 hit Bor 6 slashing", "исправить 12 урон Бор 6 рубящий"),
    )
    entry: Annotated[int, arg(ENTRY, "запись", "an entry's number", "номер записи")]
    words: Annotated[
        tuple[str, ...],
        arg(REST, "команда", "the command as it should have been", "команда, какой она должна была быть"),
    ]
    # Those words, once read against the campaign as it was before the entry.
    action: Action | None = None


class Help(Command, frozen=True, kw_only=True):
    verb = Verb(
        "help ?",
        "справка команды",
        "table",
        Text("The commands, or one of them with examples", "Список команд или одна из них с примерами"),
        Text("help hit", "справка урон"),
    )
    topic: Annotated[str | None, arg(Words(60), "команда", "a command", "команда")] = None


COMMANDS: tuple[type[Command], ...] = (Show, Log, Recap, Undo, Redo, Amend, Help)
