"""Deciding which field each word of a line belongs to. There may be several readings, and the likeliest comes first."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from feldsher.core.commands import Action, Command, Field, fields_of
from feldsher.core.field_types import REST, SECRET, SENTENCE, SWITCH, Number, OneOf, suggestion
from feldsher.core.options import Options
from feldsher.core.world import World
from feldsher.text import Malformed, Refusal, Text, TypingHint, fold
from feldsher.text.cases import is_form_of
from feldsher.text.spelling import excerpt, unquoted

UNKNOWN_FLAG = Text("“{verb}” does not take “{typed}”.{hint}", "Команда «{verb}» не понимает «{typed}».{hint}")
EXAMPLE = TypingHint(" For example: {example}", " Например: {example}")
NO_VALUE = Text("“{name}” needs a value: {hint}.", "После «{name}» нужно значение: {hint}.")

# Phones turn two hyphens into a dash.
DASHES = re.compile(r"(--|[—–])(?=[^\W\d])")
_RUN_OF_VALUES = re.compile(r"^([^ ,]*, ?)*[^ ,]*")
_NEGATION = re.compile(r"(no|не|без)-")


class FieldValue(NamedTuple):
    """One value of a field, and the places of its words in the line, less any flag before them."""

    field: Field
    text: str
    start: int
    end: int


Reading = tuple[FieldValue, ...]


class LineParser:
    """`unwanted` are the keys of flags that cannot be meant here, so that their words do not end free text.

    The field `left_out` gets no value.
    """

    def __init__(
        self,
        command: type[Command],
        words: Sequence[str],
        world: World | None,
        unwanted: Collection[str] = (),
        left_out: Field | None = None,
    ) -> None:
        self._unwanted, self.left_out = unwanted, left_out
        self.command, self.words, self.world = command, words, world
        fields = [field for field in fields_of(command) if field != left_out]
        self.places = [field for field in fields if field.positional]
        flags = [field for field in (*fields_of(Options), *fields) if not field.positional]
        self.flags = {normal(name): field for field in flags for name in field.spellings()}
        # A word from one of these vocabularies needs no flag before it: «помощь Док Вик походная».
        self.choices = [
            (field, field.kind.vocabulary(world))
            for field in flags
            if isinstance(field.kind, OneOf) and not (field.many or field.kind.needs_flag)
        ]

    def readings(self) -> Iterator[Reading | Refusal]:
        pending: list[Reading] = [()]
        while pending:
            read = pending.pop()
            at = read[-1].end if read else 0
            if at >= len(self.words):
                yield read
                continue
            try:
                pending += [(*read, *more) for more in reversed(self._next(at, read))]
            except Refusal as refusal:
                yield refusal

    def named(self, word: str) -> tuple[Field, bool] | None:
        """The flag that this word is, and False if it is in its `no-` form."""
        if (name := self._spelling(word)) is None:
            return None
        return self.flags[name], name == _flag_in(word)

    def chosen_at(self, at: int) -> list[Field]:
        """The flags of which the words at this place are a value."""
        runs = [" ".join(self.words[at : at + count]) for count in (1, 2, 3)]
        return [field for field, known in self.choices if any(map(known.find_closely, runs))]

    def _spelling(self, word: str) -> str | None:
        name = _flag_in(word)
        if name in self.flags:
            return name
        if not _NEGATION.match(name):
            return None
        name = _NEGATION.sub("", name, count=1)
        # «без» takes the genitive: «без-брони».
        opposed = [spelling for spelling, field in self.flags.items() if self._has_an_opposite(field)]
        return name if name in opposed else next((each for each in opposed if is_form_of(name, each)), None)

    def _has_an_opposite(self, field: Field) -> bool:
        """In `set`, so has a number that can be 0: `--no-armour`."""
        edits = issubclass(self.command, Action) and self.command.untold
        return field.negatable or (edits and isinstance(field.kind, Number) and field.kind.least == 0)

    def _next(self, at: int, read: Reading) -> list[Reading]:
        word = self.words[at]
        filled = {part.field.key for part in read}
        place = next((field for field in self.places if field.key not in filled or field.many), None)
        if DASHES.match(word):
            return self._flag(at) or self._unknown(word)
        if place and place.kind is REST:
            return [tuple(FieldValue(place, self.words[n], n, n + 1) for n in range(at, len(self.words)))]
        if place and place.required and place.key not in filled:
            more = not self._ends_at(at)
            if more and place.kind is SENTENCE and fold(word) in SECRET:
                return self._flag(at)
            return self._values(place, at + 1 if more and word in place.after.split() else at)
        # A character may be called «Крит»: a positional field that can take the word wins over a bare flag.
        if place and fold(word) in (fold(term.key) for term in place.kind.options(self.world)):
            return self._values(place, at)
        if flagged := self._flag(at):
            return flagged
        if field := next((field for field in self.chosen_at(at) if field.key not in filled), place):
            return self._values(field, at)
        return self._unknown(word)

    def _unknown(self, word: str) -> list[Reading]:
        hint = suggestion(DASHES.sub("", word), list(self.flags), example(self.command))
        raise Malformed(UNKNOWN_FLAG, verb=self.command.verb.name, typed=excerpt(word), hint=hint)

    def _begins_a_flag(self, at: int, reading: Field) -> bool:
        # A capital marks a word of a name: `add Mad Max hp 7`.
        if self.words[at].islower() and self._in_two_words(at):
            return True
        if not (named := self.named(self.words[at])):
            return any(field is not reading for field in self.chosen_at(at))
        field, on = named
        # With no value after it, a flag's word is more of the free text: `add Old Speed --monster`.
        lacks_its_value = on and field.kind is not SWITCH and "=" not in self.words[at] and self._ends_at(at)
        return not (reading.kind.free and (lacks_its_value or field.key in self._unwanted))

    def _ends_at(self, at: int) -> bool:
        return at + 1 == len(self.words) or bool(DASHES.match(self.words[at + 1]))

    def _in_two_words(self, at: int) -> tuple[Field, bool] | None:
        """A flag with a space for its hyphen: `max hp 7`, «сила воли 7», `con save`.

        Ordinary words may make such a pair, so it must have its value after it, or begin with another flag's word.
        """
        two_words = "-".join(self.words[at : at + 2])
        if self._ends_at(at) or "=" in two_words or not (pair := self.named(two_words)):
            return None
        if first := self.named(self.words[at]):
            return None if first[0].kind is SWITCH else pair
        field, on = pair
        takes_a_value = on and field.kind is not SWITCH and not _NEGATION.match(normal(two_words))
        return pair if takes_a_value and not self._ends_at(at + 1) and self._reads(field, self.words[at + 2]) else None

    def _flag(self, at: int) -> list[Reading]:
        if named := self._in_two_words(at):
            at += 1
        elif not (named := self.named(self.words[at])):
            return []
        field, on = named
        _, equals, value = self.words[at].partition("=")
        if equals:
            return [(FieldValue(field, value, at + 1, at + 1),)] if on else self._unknown(self.words[at])
        if field.kind is SWITCH:
            return [(FieldValue(field, "yes" if on else "no", at + 1, at + 1),)]
        if not on:
            return [(FieldValue(field, "0", at + 1, at + 1),)]
        if self._ends_at(at):
            raise Malformed(NO_VALUE, name=dashed(field), hint=field.kind.hint)
        return self._values(field, at + 1)

    def _values(self, field: Field, at: int) -> list[Reading]:
        rest = list(takewhile(lambda word: not DASHES.match(word), self.words[at:]))
        flags = (n for n in range(1, len(rest)) if self._begins_a_flag(at + n, field))
        plain = next(flags, len(rest))
        # Free text may hold a word that is also a flag, so the longer readings are tried as well.
        # A later flag with its value is still a flag, while a switch's word is likelier to be more of the text.
        later = [(n, named[0]) for n in (flags if field.kind.free else ()) if (named := self.named(rest[n]))]
        valued = max((n for n, flag in later if flag.kind is not SWITCH and not flag.kind.free), default=0)
        stops = [plain, *(n for n, _ in later if n <= valued), len(rest), *(n for n, _ in later if n > valued)]
        spans = [n for stop in stops for n in field.kind.spans(rest, self.world, stop)]
        if field.many and not field.kind.free and any("," in word for word in rest[:plain]):
            spans = self._lists(field, rest) + spans
        return [(FieldValue(field, " ".join(rest[:span]), at, at + span),) for span in dict.fromkeys(spans)]

    def _lists(self, field: Field, rest: Sequence[str]) -> list[int]:
        """How many of these words might make a list: each value that has a comma after it, and one more."""
        line = " ".join(rest)
        values = list(takewhile(lambda piece: self._reads(field, piece), line.split(",")[:-1]))
        if not values:
            return []
        listed = len(",".join(values)) + 1
        last = line[listed:].lstrip()
        words = last.partition(",")[0].split()
        counts = field.kind.spans(words, self.world, len(words)) if words else []
        ends = [len(line) - len(last) + len(" ".join(words[:count])) for count in counts]
        if len(words) == 1 and "," in last:
            # A misspelt value in the middle is still part of the list, and so is the one to be blamed.
            ends.insert(0, len(line) - len(_RUN_OF_VALUES.sub("", last)))
        word_ends = list(accumulate(len(word) + 1 for word in rest))
        return [bisect_left(word_ends, end + 1) + 1 for end in (*ends, listed)]

    def _reads(self, field: Field, text: str) -> bool:
        try:
            field.kind.read(unquoted(text.strip()), self.world)
        except Refusal:
            return False
        return True


def normal(word: str) -> str:
    """The form in which verbs and flags are compared."""
    return fold(word).replace("_", "-")


def dashed(field: Field) -> Text:
    return Text(f"--{field.name.en}", field.name.ru)


def example(command: type[Command]) -> Text:
    examples = command.verb.examples
    return EXAMPLE.format(example=Text(examples.en.splitlines()[0], examples.ru.splitlines()[0]))


def _flag_in(word: str) -> str:
    return normal(DASHES.sub("", word, count=1).partition("=")[0])
