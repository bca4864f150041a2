"""Work that may take seconds. It runs in another process, because a busy thread would slow every chat."""

from collections.abc import Sequence

from feldsher.core.commands import Action
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.text import Lang, Text


def chances(world: World, request: Request, lang: Lang) -> list[str]:
    from feldsher import odds

    return odds.of_request(world, request).lines(lang)


def risks(world: World, action: Action) -> list[Text]:
    from feldsher import odds

    return odds.risks(world, action)


def answer(world: World | None, words: Sequence[str], lang: Lang) -> list[str]:
    from feldsher import odds

    return odds.answer(odds.read_question(words, world), world and world.rules).lines(lang)


def read_file(
    world: World,
    filename: str,
    name: str | None,
    table: str | None,
    read_as: str | None,
    encoding: str | None,
    who: tuple[str, ...],
    data: bytes,
) -> Action:
    from feldsher import files

    return files.read_file(
        data, filename, world, name=name, table=table, read_as=read_as, encoding=encoding, who=who, careful=True
    )
