"""Help, made from the commands' own declarations, for any front end to lay out."""

from collections.abc import Iterable

from msgspec import Struct

from feldsher.core.commands import Command, Field, Group, fields_of
from feldsher.core.field_types import SWITCH
from feldsher.core.world import World
from feldsher.text import Text, joined

GROUPS: dict[Group, Text] = {
    "fight": Text("In a fight", "В бою"),
    "care": Text("Medicine", "Медицина"),
    "time": Text("Time", "Время"),
    "party": Text("The party", "Партия"),
    "log": Text("Looking and correcting", "Посмотреть и поправить"),
    "odds": Text("Odds", "Шансы"),
    "files": Text("Files and house rules", "Файлы и домашние правила"),
    "table": Text("Campaigns and the table", "Кампании и стол"),
}
ALSO = Text("also: {names}", "можно и так: {names}")
_WITH_DEFAULT = Text("{about} (default: {default})", "{about} (по умолчанию — {default})")
_WITH_CHOICES = Text("{about}: {choices}", "{about}: {choices}")
_FLAG, _NEGATABLE = Text("--{name}", "{name}"), Text("--[no-]{name}", "[не-]{name}")


class Page(Struct, frozen=True):
    usage: Text
    about: Text
    also: Text
    fields: tuple[tuple[Text, Text], ...]
    examples: Text


def contents(commands: Iterable[type[Command]]) -> list[tuple[Text, list[type[Command]]]]:
    known = list(commands)
    grouped = [(title, [each for each in known if each.verb.group == group]) for group, title in GROUPS.items()]
    return [(title, members) for title, members in grouped if members]


def page(command: type[Command], world: World | None = None) -> Page:
    verb, fields = command.verb, fields_of(command)
    usage = joined([verb.name, *(_in_usage(field) for field in fields if field.positional or field.required)], " ")
    spellings = verb.spellings()
    others = Text(
        ", ".join(n for n in spellings if n != verb.name.en), ", ".join(n for n in spellings if n != verb.name.ru)
    )
    # Flags in a row that take the same words list them once.
    rows = (explained(f, world, listed=not n or fields[n - 1].kind is not f.kind) for n, f in enumerate(fields))
    return Page(usage, verb.about, ALSO.format(names=others), tuple(rows), verb.examples)


def explained(field: Field, world: World | None = None, listed: bool = True) -> tuple[Text, Text]:
    """How a field is typed, and what it means."""
    options = field.kind.options(world) if listed and field.kind.widget in ("choice", "pair") else []
    words = [Text(term.key, term.ru) for term in options]
    spelt_out = all(word.en in field.about.en for word in words)
    about = _WITH_DEFAULT.format(about=field.about, default=field.if_omitted) if field.if_omitted else field.about
    return _typed(field), about if spelt_out else _WITH_CHOICES.format(about=about, choices=words)


def _typed(field: Field) -> Text:
    if field.positional:
        return field.kind.hint
    name = (_NEGATABLE if field.negatable else _FLAG).format(name=field.name)
    return name if field.kind is SWITCH else joined([name, field.kind.hint], " ")


def _in_usage(field: Field) -> Text:
    typed = joined([_typed(field), "…" if field.many else ""], "")
    return typed if field.required else joined(["[", typed, "]"], "")
