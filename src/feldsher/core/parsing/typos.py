"""Lines that can be read, but perhaps not as they were meant. A plain slip is refused, and a doubt gets a remark."""

import re
from collections.abc import Iterator, Mapping, Sequence

from feldsher.core.commands import Command, fields_of
from feldsher.core.field_types import NEW_NAME, SENTENCE, SWITCH, OneOf
from feldsher.core.parsing.line_parser import DASHES, FieldValue, LineParser, Reading, dashed
from feldsher.core.world import World
from feldsher.text import Malformed, Text, Vocabulary, likeliest
from feldsher.text.spelling import excerpt

FLAG_IN_A_NAME = Text(
    "“{name}” looks like a name with “{word}” run into it. If all of it is the name, put it in quotes.",
    "«{name}» похоже на имя, в которое попало «{word}». Если это всё имя, возьмите его в кавычки.",
)
CUT_SHORT = Text(
    "“{word}” was read as {flag}, and not as part of “{text}”. To keep them together, put them in quotes.",
    "«{word}» понято как «{flag}», а не как продолжение «{text}». Если это одно целое, возьмите его в кавычки.",
)
RUN_ON = Text(
    "“{word}” was read as part of “{text}”. If it is a flag, write --{word}.",
    "«{word}» понято как часть «{text}». Если это отдельный параметр, напишите --{word}.",
)
NO_SUCH_FLAG = Text(
    "“{verb}” has no “{word}”, so the name is “{text}”.",
    "У команды «{verb}» нет параметра «{word}», поэтому имя — «{text}».",
)
ONE_TEXT = Text(
    "“{text}” was read as one. For several, repeat {flag}.",
    "«{text}» записано как одно целое. Если их несколько, повторите «{flag}» перед каждым.",
)
THE_THING = Text(
    "“{typed}” was read as the thing of that name, and not as the kind. For the kind, rename the thing.",
    "«{typed}» понято как предмет с таким именем, а не как вид. Чтобы указывать вид, переименуйте предмет.",
)


def in_reading(parser: LineParser, reading: Reading) -> Iterator[Text]:
    """Remarks on where free text was taken to end. Refuses a name that has plainly swallowed flags."""
    for part, following in zip(reading, (*reading[1:], None), strict=False):
        if not part.field.kind.free or part.field.kind is SENTENCE or part.start == part.end:
            continue
        yield from _swallowed(parser, part, reading)
        if following and part.field.kind is NEW_NAME and _could_go_on(parser.words[part.end], part.text):
            yield CUT_SHORT.format(word=parser.words[part.end], flag=dashed(following.field), text=part.text)


def in_values(command: Command, typed: Mapping[str, Sequence[str]], world: World | None) -> Iterator[Text]:
    """Remarks on a value that could have meant two things."""
    for field in fields_of(type(command)):
        value, texts = getattr(command, field.key), typed.get(field.key, ())
        if field.many and field.kind.free:
            yield from (ONE_TEXT.format(text=text, flag=dashed(field)) for text in texts if "," in text)
        elif world and texts and field.kind.widget == "choice" and value in world.state.names():
            options = field.kind.options(world)
            kinds = [term for term in options if (term.en, term.ru) != (value, value)]
            is_a_thing = value not in world.state and not isinstance(field.kind, OneOf)
            if is_a_thing and Vocabulary(*kinds).find_closely(texts[0]):
                yield THE_THING.format(typed=value)


def _swallowed(parser: LineParser, part: FieldValue, reading: Reading) -> Iterator[Text]:
    words, is_name = parser.words, part.field.kind is NEW_NAME
    # People write the words of a name with capitals, and flags without.
    inside = [at for at in range(part.start + 1, part.end) if not _capitalised(words[at])]
    flags = [at for at in inside if parser.named(words[at])]
    for at in flags:
        # `item Old knife kind junk`: neither the name nor the bare kind may take the flag that gives the kind.
        field, _ = parser.named(words[at]) or (part.field, True)
        given = any(other.field is field for other in reading if other is not part)
        wanted = field.kind.free and field.kind.widget == "choice" and at + 1 < part.end and not given
        if wanted and (is_name or not parser.named(words[part.start - 1])):
            raise Malformed(FLAG_IN_A_NAME, name=excerpt(part.text), word=excerpt(words[at]))
    for at in inside if is_name else ():
        if _is_given(parser, at, part.end):
            raise Malformed(FLAG_IN_A_NAME, name=excerpt(part.text), word=excerpt(words[at]))
    if flags:
        yield RUN_ON.format(word=words[flags[0]], text=excerpt(part.text))
    elif is_name and (stray := [at for at in inside[:-1] if words[at].isalpha() and words[at + 1].isdecimal()]):
        yield NO_SUCH_FLAG.format(verb=parser.command.verb.name, word=words[stray[0]], text=part.text)


def _is_given(parser: LineParser, at: int, end: int) -> bool:
    """Whether this word is a flag that is followed as one would be: by its value, or by a word and a number."""
    named, after = parser.named(parser.words[at]), parser.words[at + 1 : end]
    # The number may have been taken for a hit die: `add Imp speed 20`.
    after = after or [word for word in parser.words[end : end + 1] if word.isdecimal()]
    if not after or not (named or parser.chosen_at(at)):
        return False
    if named is None or named[0].kind is SWITCH:
        return any(word[:1].isdigit() for word in after[1:])
    known = [word for term in named[0].kind.options(parser.world) for word in term.spellings()]
    return bool(re.search("[0-9]", after[0]) or likeliest(after[0], known))


def _could_go_on(word: str, name: str) -> bool:
    """Whether the flag or value that ended a name looks like more of it: `Robot D4`, `Cookie Monster`."""
    if DASHES.match(word):
        return False
    return word.isdecimal() or (word[:1].isupper() and not name.isupper())


def _capitalised(word: str) -> bool:
    return word[:1].isupper() and not word[1:].isupper()
