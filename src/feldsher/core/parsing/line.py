"""The line parser that the terminal, the browser and the bots share: `урон бор 14 огонь крит`."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.commands import Action, Command, Field, fields_of
from feldsher.core.field_types import FILE, REST, SWITCH, VERBATIM, suggestion
from feldsher.core.options import Options
from feldsher.core.parsing import labels, typos
from feldsher.core.parsing.line_parser import DASHES, UNKNOWN_FLAG, LineParser, Reading, dashed, example, normal
from feldsher.core.parsing.line_parser import NO_VALUE as NO_VALUE
from feldsher.core.world import World
from feldsher.text import Malformed, Refusal, Text
from feldsher.text.spelling import excerpt, unquoted

LONGEST = 20_000
MOST_WORDS = 600
# Readings of one line that are tried, where a name might be one word or several.
MOST_READINGS = 32

T = TypeVar("T", bound=Struct)
C = TypeVar("C", bound=Command)

TOO_LONG = Text(
    "That line is too long: at most {letters} characters and {words} words.",
    "Строка слишком длинная: не больше {letters} знаков и {words} слов.",
)
UNKNOWN_VERB = Text("There is no command “{typed}”.{hint}", "Команды «{typed}» нет.{hint}")
SEE_HELP = Text(" “help” lists the commands.", " Все команды выводит «справка».")
MISSING = Text("“{verb}” needs {what}.{hint}", "Команде «{verb}» не хватает: {what}.{hint}")
TWICE = Text("“{name}” is given twice.", "«{name}» указано дважды.")
_NEEDED = Text("{name} ({about})", "{name} ({about})")
_EMPTY = Text("Still to fill in: {what}.", "Осталось указать: {what}.")
_IN_FIELD = Text("{name}: {refusal}", "{name}: {refusal}")

_WORD = re.compile(r'"([^"]*)"|«([^»]*)»(?!\S)|[“„]([^”“]*)[”“]|(\S+)')


class Request(Struct, frozen=True):
    command: Command
    options: Options
    # How the line was read, where that may surprise. They are kept with the entry.
    remarks: tuple[Text, ...] = ()

    def with_options(self, **changed: Any) -> "Request":
        return Request(self.command, replace(self.options, **changed), self.remarks)


def split(line: str) -> list[str]:
    """The words of a line. Quotes of any kind join words; apostrophes and backslashes are just letters."""
    _check_size([line])
    return [found[found.lastindex or 0] for found in _WORD.finditer(line)]


def find_verb(words: Sequence[str], commands: Iterable[type[C]]) -> tuple[type[C], Sequence[str]] | None:
    """The command that a line begins with, and the words after it. «конец боя» may be two words."""
    known = {name: command for command in commands for name in _spellings(command.verb.en, command.verb.ru)}
    for count in (2, 1):
        if len(words) >= count and (command := known.get(normal("-".join(words[:count])))):
            return command, words[count:]
    return None


def unknown_verb(word: str, commands: Iterable[type[Command]], others: Iterable[str] = ()) -> Malformed:
    known = [*(name for command in commands for name in command.verb.spellings()), *others]
    return Malformed(UNKNOWN_VERB, typed=excerpt(word), hint=suggestion(word, known, SEE_HELP))


def flags_in(command: type[Command], words: Sequence[str]) -> list[Field]:
    """The command's own flags that these words name."""
    reader = LineParser(command, words, None)
    named = ((word, found[0]) for word in words if (found := reader.named(word)))
    # A bare word with no value, such as "fire", proves nothing.
    return [f for word, f in named if f in fields_of(command) and (f.kind is not SWITCH or DASHES.match(word))]


def parse(command: type[Command], words: Sequence[str], world: World | None) -> Request:
    """Read the words that someone has typed after a verb."""
    _check_size(words)
    request, _ = _first_reading(LineParser(command, joined_in_quotes(words), world))
    request.command.check_reading(world)
    return request


def parse_without(
    subject: Field, command: type[Command], words: Sequence[str], world: World, unwanted: Collection[str]
) -> tuple[Request, Reading]:
    """A rule's line, which leaves out the field that names its character.

    Nobody will be there to settle a doubt, so no doubt refuses it.
    """
    return _first_reading(LineParser(command, words, world, unwanted, subject))


def build_without(subject: Field, command: type[C], typed: Iterable[tuple[str, str]], world: World) -> C:
    """The same, from each field's key and text."""
    made = _built(command, _by_key(typed), world, subject).command
    assert isinstance(made, command)
    return made


def _by_key(typed: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, text in typed:
        found.setdefault(key, []).append(text)
    return found


def _first_reading(parser: LineParser) -> tuple[Request, Reading]:
    """The likeliest reading that makes a command. If none does, the likeliest is the one to be refused."""
    refusals = []
    for reading in islice(parser.readings(), MOST_READINGS):
        try:
            if isinstance(reading, Refusal):
                raise reading
            typed = _by_key((part.field.key, part.text) for part in reading)
            request = _built(parser.command, typed, parser.world, parser.left_out)
            doubts = typos.in_values(request.command, typed, parser.world)
            remarks = (*typos.in_reading(parser, reading), *request.remarks, *doubts)
            return Request(request.command, request.options, remarks), reading
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def build(command: type[Command], typed: Mapping[str, Sequence[str]], world: World | None) -> Request:
    """Make a command from the text of each field, as a form or a button gives it, with no doubt to remark on."""
    request = _built(command, typed, world)
    request.command.check_reading(world)
    return request


def _built(
    command: type[Command], typed: Mapping[str, Sequence[str]], world: World | None, left_out: Field | None = None
) -> Request:
    known = [field.key for field in (*fields_of(command), *fields_of(Options))]
    for key in typed:
        if key not in known:
            raise Malformed(UNKNOWN_FLAG, verb=command.verb.name, typed=excerpt(key), hint=suggestion(key, known))
    typed = labels.as_types(command, typed, world)
    if missing := [f for f in fields_of(command) if f.required and not typed.get(f.key) and f != left_out]:
        what = [f.about if f.positional else _NEEDED.format(name=dashed(f), about=f.about) for f in missing]
        refusal = Malformed(MISSING, verb=command.verb.name, what=what, hint=example(command))
        raise refusal.at(*(field.key for field in missing), in_form=_EMPTY.format(what=[f.about for f in missing]))
    made = _filled(command, typed, world, {left_out.key: () if left_out.many else ""} if left_out else {})
    remarks = made.caveats()
    options = _filled(Options, typed, world, {})
    return Request(with_choices(made, options), options, remarks)


def with_choices(command: C, options: Options) -> C:
    """The action holds them, so that its odds, its preview and any replay go by them too."""
    return replace(command, chosen=options.choose) if options.choose and isinstance(command, Action) else command


def _filled(struct: type[T], typed: Mapping[str, Sequence[str]], world: World | None, values: dict[str, Any]) -> T:
    for field in fields_of(struct):
        texts = typed.get(field.key, ())
        _check_size(texts)
        if len(texts) > 1 and not field.many:
            raise Malformed(TWICE, name=field.name)
        try:
            read = [value for text in texts for value in _values(field, text, world)]
        except Refusal as refusal:
            named = refusal if field.positional else type(refusal)(_IN_FIELD, name=dashed(field), refusal=refusal)
            raise named.at(field.key, in_form=refusal.plain) from None
        if field.kind.groups:
            read = [name for each in read for name in ([each] if isinstance(each, str) else each)]
            read = read if field.kind.repeats else list(dict.fromkeys(read))
        if read:
            values[field.key] = tuple(read) if field.many else read[0]
    return struct(**values)


def _values(field: Field, text: str, world: World | None) -> list[Any]:
    """A repeatable field also takes a list with commas, unless the whole of it is one value."""
    if field.kind in (FILE, REST, VERBATIM):
        return [field.kind.read(text, world)]
    try:
        return [field.kind.read(unquoted(text), world)]
    except Refusal:
        pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
        if not (field.many and pieces and "," in text):
            raise
    return [field.kind.read(unquoted(piece), world) for piece in pieces]


def joined_in_quotes(words: Sequence[str]) -> list[str]:
    """A shell knows only its own quotes, so «Старый Том» comes from it as two words."""
    joined, at = [], 0
    while at < len(words):
        closing = (end for end in range(at, len(words)) if re.search("[»”“],?$", words[end]))
        end = next(closing, at) if re.fullmatch("[«“„][^»”“]*", words[at]) else at
        joined.append(" ".join(words[at : end + 1]))
        at = end + 1
    return joined


def _check_size(words: Sequence[str]) -> None:
    if len(words) > MOST_WORDS or sum(map(len, words)) > LONGEST:
        raise Refusal(TOO_LONG, letters=LONGEST, words=MOST_WORDS)


@cache
def _spellings(*names: str) -> list[str]:
    return [normal(name) for each in names for name in each.split()]
