"""What could come next in a half-typed line."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from feldsher.core.commands import Command, Field, fields_of
from feldsher.core.field_types import SWITCH
from feldsher.core.lookups import Searched
from feldsher.core.options import Options
from feldsher.core.parsing.line import find_verb, split
from feldsher.core.world import World
from feldsher.play.lines.commands import Amend, Help
from feldsher.text import Lang, Term, Text, fold
from feldsher.text.names import is_russian

MOST = 50


class Completion(Struct, frozen=True):
    word: str
    # How many characters at the end of the line it stands in for.
    replaces: int
    about: str = ""


def completions(line: str, world: World, commands: Sequence[type[Command]], lang: Lang) -> list[Completion]:
    """Words in the language being typed. `world` is what the viewer may see."""
    words = split(line)
    typing = words.pop() if words and not line[-1].isspace() else ""
    if first := (words or [typing])[0]:
        lang = "ru" if is_russian(first) else "en"
    if searched := _searched(line, words, world, commands, lang):
        return searched
    # A name of several words is finished from wherever it began.
    tails = [line[found.start() :] for found in re.finditer(r"\S+", line)][-4:] if words else []
    offered: dict[str, Completion] = {}
    for word, about in _candidates(words, world, commands, lang):
        for tail in [*(tail for tail in tails if " " in tail and " " in word), typing]:
            if fold(word).lstrip("-").startswith(fold(tail).lstrip("-") + (" " if tail.endswith(" ") else "")):
                offered.setdefault(word, Completion(word, len(tail), about))
                break
    longest = max((each.replaces for each in offered.values()), default=0)
    return [each for each in offered.values() if each.replaces == longest][:MOST]


def _searched(
    line: str, words: Sequence[str], world: World, commands: Sequence[type[Command]], lang: Lang
) -> list[Completion]:
    """For a field that is searched: each replaces all that has been typed of it, in whatever language."""
    found = find_verb(words, commands)
    begun = _begun(line, fields_of(found[0]), world) if found else None
    if not begun:
        return []
    kind, typed = begun
    terms = kind.search(typed, world)
    if terms and typed[-1:].isspace() and fold(typed) in map(fold, terms[0].spellings()):
        return []  # it is whole, and flags come next
    lang = "ru" if is_russian(typed) else lang
    return [Completion(_spelt(term, lang), len(typed), Text(term.ru, term.en).say(lang)) for term in terms[:MOST]]


def _begun(line: str, fields: Sequence[Field], world: World) -> tuple[Searched, str] | None:
    """The searched field that the line ends in: a flag's, the first, or one that follows a character's name."""
    rest = "".join(line.split(maxsplit=1)[1:])
    for place, field in enumerate(fields):
        if not isinstance(field.kind, Searched):
            continue
        if not place:
            return field.kind, rest
        leads, start = (world.state.names(), "") if field.positional else (field.spellings(), r"(?:.*\s)?-*")
        for lead in sorted(leads, key=len, reverse=True):
            if found := re.fullmatch(rf"{start}{re.escape(lead)}\s+(.*)", rest, re.IGNORECASE):
                return field.kind, found[1]
    return None


def _spelt(term: Term, lang: Lang) -> str:
    return term.ru if lang == "ru" else term.key


def _candidates(
    words: Sequence[str], world: World, commands: Sequence[type[Command]], lang: Lang
) -> Iterator[tuple[str, str]]:
    found = find_verb(words, commands)
    if found is None or found[0] is Help:
        if found or not words:
            yield from ((command.verb.name.say(lang), command.verb.about.say(lang)) for command in commands)
        return
    command, rest = found
    if command is Amend:
        yield from _candidates(rest[1:], world, commands, lang) if rest else ()
        return
    places = [field for field in fields_of(command) if field.positional]
    flags = [field for field in (*fields_of(command), *fields_of(Options)) if not field.positional]
    previous = fold(rest[-1]).lstrip("-") if rest else ""
    if valued := [field for field in flags if field.kind is not SWITCH and previous in map(fold, field.spellings())]:
        yield from _values(valued[0], world, lang)
        return
    typed = f" {fold(' '.join(rest))} "
    done = len(rest) - sum(name.count(" ") for name in world.state.names() if f" {fold(name)} " in typed)
    for field in places[done : done + 1] or [field for field in places[-1:] if field.many]:
        yield from _values(field, world, lang)
    # The first words of a name look like a place already filled.
    yield from (
        (word, about)
        for field in (*places, *flags)
        for word, about in _values(field, world, lang)
        if " " in word and rest and fold(word).startswith(fold(rest[-1]) + " ")
    )
    if done >= sum(field.required for field in places):
        yield from ((field.name.ru if lang == "ru" else f"--{field.name.en}", field.about.say(lang)) for field in flags)


def _values(field: Field, world: World, lang: Lang) -> Iterator[tuple[str, str]]:
    for term in field.kind.options(world):
        yield _spelt(term, lang), ""
