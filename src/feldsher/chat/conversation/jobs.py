"""Odds as lines for a chat. They are worked out in another process, because a busy thread would slow every chat."""

from collections.abc import Sequence

from feldsher import odds
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.text import Lang


def chances(world: World, request: Request, lang: Lang) -> list[str]:
    return odds.of_request(world, request).lines(lang)


def answer(world: World | None, words: Sequence[str], lang: Lang) -> list[str]:
    return odds.answer(odds.read_question(words, world), world.rules if world else None).lines(lang)
