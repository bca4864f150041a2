"""Reading a question, any of whose values may be several: `1..6`, `8/12/16`, `all`."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.commands import Command, Field, fields_of
from feldsher.core.field_types import SWITCH, suggestion
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.options import ODDS_AND_DICE, Options
from feldsher.core.parsing.line import TWICE, Request, build, find_verb, parse
from feldsher.core.world import World
from feldsher.odds.registry import questions, world_for
from feldsher.text import LANGUAGES, Malformed, Refusal, Term, Text, fold, joined
from feldsher.text.spelling import excerpt

MOST_CASES = 600

NO_SUCH_QUESTION = Text(
    "There is no question “{typed}”. There are: {known}.{hint}", "Вопроса «{typed}» нет. Есть такие: {known}.{hint}"
)
WHICH_QUESTION = Text("Say which odds: {known}.", "Уточните, какие шансы нужны: {known}.")
TOO_MANY_INPUTS = Text(
    "At most two inputs can take several values at once.",
    "Несколько значений можно задать не больше чем двум величинам.",
)
TOO_MANY_CASES = Text("A table has at most {most} cells.", "В таблице может быть не больше {most} ячеек.")
BACKWARDS = Text(
    "“{typed}” must run from the smaller number to the larger.", "В «{typed}» сначала должно идти меньшее число."
)
YES_NO = (Term("no", "нет", "no"), Term("yes", "да", "yes"))

_TUNING = ("tune", "want")
_ALL = ("all", "все", "*")
_RANGE = re.compile(r"(-?[0-9]{1,6})(?:\.\.\.?|…)(-?[0-9]{1,6})")


class Axis(Struct, frozen=True):
    """An input that takes several values."""

    key: str
    name: Text
    values: tuple[tuple[Term, Any], ...]


class Query(Struct, frozen=True):
    # With the first value of each axis.
    question: OddsQuestion
    title: Text
    axes: tuple[Axis, ...] = ()
    options: Options = Options()


def find_question(words: Sequence[str]) -> tuple[type[OddsQuestion], Sequence[str]]:
    for question in questions(*words[:1]):
        if found := find_verb(words, [question]):
            return found
    known = list(questions())
    names = [question.verb.name for question in known]
    if not words:
        raise Malformed(WHICH_QUESTION, known=names)
    hint = suggestion(words[0], [name for question in known for name in question.verb.spellings()])
    raise Malformed(NO_SUCH_QUESTION, typed=excerpt(words[0]), known=names, hint=hint)


def is_action(words: Sequence[str], commands: Sequence[type[Command]], world: World) -> bool:
    """Whether the words after "odds" are one of these commands. Some verbs are also a question's, which comes first."""

    def fits(read: Callable[[], object]) -> bool:
        try:
            read()
        except Refusal as refusal:
            return not isinstance(refusal, Malformed)
        return True

    found = find_verb(words, commands)
    if not found or not find_verb(words, tuple(questions())):
        return bool(found)
    return not fits(lambda: read_question(words, world)) and fits(lambda: parse(*found, world))


def read_question(words: Sequence[str], world: World | None = None) -> Query:
    """The words after "odds". A world of the question's game supplies its names and its house rules' words."""
    question, rest = find_question(words)
    world = world_for(question, world)
    fields = fields_of(question)
    flags = {fold(name): field for field in fields if not field.positional for name in field.spellings()}
    rest, tuning = _without_tuning(rest, flags)
    single, several = list(rest), {}
    for place, word in enumerate(rest):
        name, equals, typed = word.rpartition("=")
        if equals or place:
            field = flags.get(fold(name if equals else rest[place - 1]).lstrip("-—–"))
            field = None if field and field.kind is SWITCH and not equals else field
        else:
            field = fields[0] if fields[0].positional else None
        if field and (texts := _several(field, typed, world)):
            single[place], several[field] = name + equals + texts[0], texts
    request = parse(question, single, world)
    return _query(Request(replace(request.command, **tuning), request.options), several, world)


def _without_tuning(words: Sequence[str], flags: Mapping[str, Field]) -> tuple[list[str], dict[str, str]]:
    """They are read first, since in `--tune difficulty=4..9` the value would be taken for a flag."""
    rest, found = list[str](), dict[str, str]()
    for word in words:
        field = flags.get(fold(rest[-1]).lstrip("-—–")) if rest else None
        if field and field.key in _TUNING and "=" in word and not word.startswith("-"):
            if field.key in found:
                raise Malformed(TWICE, name=field.name)
            found[field.key] = field.kind.read(word, None)
            rest.pop()
        else:
            rest.append(word)
    return rest, found


def fill_question(
    question: type[OddsQuestion], typed: Mapping[str, Sequence[str]], world: World | None = None
) -> Query:
    """From the text of each field, as a form gives it."""
    world = world_for(question, world)
    single, several = dict(typed), {}
    for field in fields_of(question):
        if len(given := typed.get(field.key, ())) == 1 and (texts := _several(field, given[0], world)):
            single[field.key], several[field] = texts[:1], texts
    return _query(build(question, single, world), several, world)


def title_of(question: OddsQuestion, world: World, without: Sequence[str] = ()) -> Text:
    """The question and all that it takes as given, defaults too."""
    given = []
    for field in fields_of(type(question)):
        value = getattr(question, field.key)
        if field.key in (*without, "show", *_TUNING) or not (value or (field.required and value is not None)):
            continue
        if field.kind is SWITCH:
            given.append(field.name)
        else:
            labels = joined(_label(field, each, world) for each in (value if field.many else [value]))
            given.append(labels if field.positional else joined([field.name, labels], " "))
    return joined([question.verb.about, joined(given)], ": ") if given else question.verb.about


def _several(field: Field, typed: str, world: World) -> list[str]:
    """The values that this text lists, or none if it is just one."""
    if field.key in ("show", *_TUNING) or field.many or len(typed) > 2000:
        return []
    with suppress(Refusal):  # 2,5 metres is one distance, and a character may be called All
        field.kind.read(typed, world)
        return []
    options = YES_NO if field.kind is SWITCH else field.kind.options(world)
    if fold(typed) in _ALL:
        return [term.key for term in options]
    texts = listed_values(typed)
    return texts if texts != [typed.strip()] else []


def listed_values(typed: str) -> list[str]:
    """Each value of `1..3`, `8/12/16` or `1,4..6`. A range is cut short just past `MOST_CASES`."""
    texts: list[str] = []
    for part in re.split("/" if "/" in typed else "[,;]", typed):
        if found := _RANGE.fullmatch(part.strip()):
            numbers = range(int(found[1]), int(found[2]) + 1)
            if not numbers:
                raise Refusal(BACKWARDS, typed=part)
            texts += map(str, numbers[: MOST_CASES + 1])
        else:
            texts.append(part.strip())
    return texts


def _query(request: Request, several: Mapping[Field, Sequence[str]], world: World) -> Query:
    if request.options.dice:
        raise Refusal(ODDS_AND_DICE)
    if len(several) > 2:
        raise Refusal(TOO_MANY_INPUTS)
    if prod(map(len, several.values())) > MOST_CASES:
        raise Refusal(TOO_MANY_CASES, most=MOST_CASES)
    axes = []
    for field, texts in several.items():
        values = dict.fromkeys(field.kind.read(text, world) for text in texts)
        axes.append(Axis(field.key, field.name, tuple((_label(field, value, world), value) for value in values)))
    assert isinstance(request.command, OddsQuestion)
    question = request.command.within(world)
    return Query(question, title_of(question, world, [axis.key for axis in axes]), tuple(axes), request.options)


def _label(field: Field, value: Any, world: World) -> Term:
    if field.kind is SWITCH:
        return YES_NO[bool(value)]
    en, ru = (field.kind.write(value, lang).strip('"') for lang in LANGUAGES)
    return next((term for term in field.kind.options(world) if term.key == value), Term(en, ru, en))
