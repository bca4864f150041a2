"""The blanks in a sentence. Each turns what was picked into what a rules file holds, and back.

A filled blank is a list of `Piece`s. `read` gives None for a value that the blank cannot say, and whatever it does
read, `write` gives back unchanged.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct, ValidationError, json

from feldsher.core import field_types
from feldsher.core.settings import LONGEST_PASSAGE, Wording, wording
from feldsher.dice.notation import read_formula
from feldsher.text import Lang, Malformed, Refusal, Term, Text, as_text, joined
from feldsher.text.spelling import printable

MOST_PIECES = 400
NO_WORDS = Text("", "")
NUMBER, DICE = Text("number", "число"), Text("dice", "кости")
Widget = Literal["number", "short", "line", "passage", "hidden", "one", "several"]

STALE = Text(
    "Something picked here is no longer in the rules. Pick it again.",
    "Чего-то из выбранного в правилах уже нет. Выберите заново.",
)
EMPTY = Text("Fill in: {label}.", "Заполните поле «{label}».")
IN_FIELD = Text("{label}: {refusal}", "Поле «{label}»: {refusal}")


class Piece(Struct):
    # What was typed, or the key of the pattern that was picked.
    value: str
    # That pattern's own blanks.
    parts: "dict[str, list[Piece]]" = {}


class Slot:
    widget: Widget
    # True if it writes several keys of the table that it stands in, and not one value.
    inline = False

    def __init__(self, label: Text) -> None:
        self.label = label

    def start(self) -> list[Piece]:
        raise NotImplementedError

    def write(self, pieces: Sequence[Piece]) -> Any:
        """None leaves the key out."""
        raise NotImplementedError

    def read(self, written: Any) -> list[Piece] | None:
        raise NotImplementedError

    def take(self, table: dict[str, Any]) -> list[Piece] | None:
        """As `read`, for one that is `inline`. It removes the keys that it has read."""
        raise NotImplementedError


class Typed(Slot):
    """Any words."""

    shape = re.compile(".+")

    def __init__(self, label: Text, usual: str = "", widget: Widget = "line", optional: bool = False) -> None:
        super().__init__(label)
        self.usual, self.widget, self.optional = usual, widget, optional

    def start(self) -> list[Piece]:
        return [Piece(self.usual)]

    def write(self, pieces: Sequence[Piece]) -> Any:
        typed = pieces[0].value.strip() if pieces else ""
        if not typed and not self.optional:
            raise Refusal(EMPTY, label=self.label)
        try:
            return self.stored(typed) if typed else None
        except Refusal as refusal:
            raise Refusal(IN_FIELD, label=self.label, refusal=refusal) from None

    def stored(self, typed: str) -> Any:
        return field_types.Words(LONGEST_PASSAGE).read(typed, None)

    def shown(self, written: str) -> str:
        return written

    def read(self, written: Any) -> list[Piece] | None:
        if written is None:
            return [Piece("")] if self.optional else None
        try:
            same = self.shape.fullmatch(text := str(written)) and str(self.stored(text)) == text
        except Refusal:
            return None
        return [Piece(self.shown(text))] if same else None


class Written(Typed):
    """An expression or a command as its author typed it."""

    shape = re.compile(".+", re.S)

    def stored(self, typed: str) -> Any:
        return typed

    def write(self, pieces: Sequence[Piece]) -> Any:
        return super().write(pieces) and pieces[0].value


class NumberSlot(Typed):
    shape = re.compile("-?[0-9]{1,9}")

    def __init__(self, label: Text, usual: int, least: int = 0, most: int = 1000) -> None:
        super().__init__(label, str(usual), "number")
        self.kind = field_types.Number(least, most)

    def stored(self, typed: str) -> int:
        return self.kind.read(typed, None)


class AmountSlot(Typed):
    """A number or dice."""

    shape = re.compile("[-+−0-9d]+")

    def __init__(self, label: Text, usual: str, lang: Lang) -> None:
        super().__init__(label, read_formula(usual).say(lang), "short")
        self.lang = lang

    def stored(self, typed: str) -> str:
        return read_formula(typed).say("en").replace("−", "-")

    def shown(self, written: str) -> str:
        return read_formula(written).say(self.lang)


class Worded(Typed):
    """A name or a passage. Where it is in two languages, the other one is kept."""

    def __init__(self, label: Text, lang: Lang, widget: Widget = "line", optional: bool = True) -> None:
        super().__init__(label, "", widget, optional)
        self.lang = lang

    def read(self, written: Any) -> list[Piece]:
        shown = wording(Wording(**written) if isinstance(written, dict) else written or "").say(self.lang)
        return [Piece(shown, {"was": [Piece(json.encode(written).decode())]})]

    def write(self, pieces: Sequence[Piece]) -> Any:
        if not (pieces and (was := pieces[0].parts.get("was"))):
            return super().write(pieces)
        written = decoded(was[0].value, dict[Lang, str] | str | None)
        if self.read(written)[0].value == pieces[0].value:
            return written
        typed = super().write(pieces)
        both = typed and isinstance(written, dict) and written.get("en") and written.get("ru")
        return {**written, self.lang: typed} if both else typed


def decoded(text: str, shape: Any) -> Any:
    try:
        return json.decode(text, type=shape)
    except (ValidationError, ValueError, RecursionError):
        raise Malformed(STALE) from None


class Pattern:
    """One thing that a list offers: its words with `{blanks}`, and how a rules file writes it.

    The words before the first blank name it in the list, unless it has a `label`. After a number, `day|days` is plural.
    """

    # False for one that can be kept or removed, but not picked.
    offered = True

    def __init__(self, en: str, ru: str, written: str, /, label: Text | None = None, **slots: Slot) -> None:
        self.words, self.key, self.slots, self._label = Text(en, ru), written, slots, label
        self.group = NO_WORDS

    @property
    def label(self) -> Text:
        if self._label or not self.slots:
            return self._label or self.words
        return Text(*(words.partition("{")[0].rstrip(" :,—") + "…" for words in (self.words.en, self.words.ru)))

    def start(self) -> Piece:
        return Piece(self.key, {name: slot.start() for name, slot in self.slots.items()})

    def values(self, piece: Piece) -> dict[str, Any]:
        return {name: slot.write(piece.parts.get(name, ())) for name, slot in self.slots.items()}

    def write(self, piece: Piece) -> Any:
        values = self.values(piece)
        if self.key[1:-1] in values:
            return values[self.key[1:-1]]
        return self.key.format(**{k: "" if v is None else v for k, v in values.items()}) if values else self.key

    def read(self, written: Any) -> Piece | None:
        """Only one with no blanks, or that is all one blank. Any other is read from a tree: see `Parsed`."""
        if not self.slots:
            return Piece(self.key) if self.key == ("" if written is None else str(written)) else None
        blank = self.key[1:-1]
        pieces = self.slots[blank].read(written) if blank in self.slots else None
        return Piece(self.key, {blank: pieces}) if pieces else None

    def take(self, table: dict[str, Any]) -> Piece | None:
        return None


class Fresh(Pattern):
    """Stands for something that is being made beside the sentence. The page knows it as `ref`."""

    def __init__(self, ref: str, key: str) -> None:
        super().__init__(key, key, ref)
        self.written = key

    def write(self, piece: Piece) -> str:
        return self.written


class ByHand(Pattern):
    """The last in its list, for whatever the others cannot say."""

    def __init__(self, label: Text, offered: bool = True) -> None:
        super().__init__("{text}", "{text}", "{text}", joined([label, "…"], ""), text=Written(label))
        self.offered = offered

    def read(self, written: Any) -> Piece | None:
        return None if written is None else Piece(self.key, {"text": [Piece(str(written))]})


def worded(words: Text, written: str, /, label: Text | None = None, **slots: Slot) -> Pattern:
    return Pattern(words.en, words.ru, written, label, **slots)


def literal(words: str) -> str:
    """For a name that stands among blanks."""
    return printable(words).replace("{", "{{").replace("}", "}}")


def choices(terms: Iterable[Term]) -> list[Pattern]:
    return [Pattern(printable(term.en), printable(term.ru), term.key) for term in terms]


def grouped(title: Text | str, patterns: Iterable[Pattern]) -> list[Pattern]:
    listed = list(patterns)
    for pattern in listed:
        pattern.group = as_text(title)
    return listed


class One(Slot):
    """One of a list. `section` is the part of the rules that it lists, if more can be made on the spot."""

    widget: Widget = "one"

    def __init__(self, label: Text, patterns: Iterable[Pattern], section: str = "", inline: bool = False) -> None:
        super().__init__(label)
        self.patterns = {pattern.key: pattern for pattern in patterns}
        self.section, self.inline = section, inline

    def start(self) -> list[Piece]:
        """Nothing from a section is likelier than the rest, so that is left to be picked."""
        return [] if self.section else [pattern.start() for pattern in list(self.patterns.values())[:1]]

    def write(self, pieces: Sequence[Piece]) -> Any:
        if not pieces:
            raise Refusal(EMPTY, label=self.label)
        if pieces[0].value not in self.patterns:
            raise Refusal(STALE)
        return self.patterns[pieces[0].value].write(pieces[0])

    def read(self, written: Any) -> list[Piece] | None:
        return next(([piece] for pattern in self.patterns.values() if (piece := pattern.read(written))), None)

    def take(self, table: dict[str, Any]) -> list[Piece] | None:
        return next(([piece] for pattern in self.patterns.values() if (piece := pattern.take(table))), None)


class Several(Slot):
    """Any number from a list, written as a list. `before` stands before the first, and `between` between them."""

    widget: Widget = "several"

    def __init__(self, label: Text, each: One, between: Text = Text(", ", ", "), before: Text = NO_WORDS) -> None:  # noqa: B008
        super().__init__(label)
        self.each, self.between, self.before = each, between, before

    def start(self) -> list[Piece]:
        return []

    def items(self, pieces: Sequence[Piece]) -> list[Any]:
        if len(pieces) > MOST_PIECES:
            raise Refusal(field_types.OUT_OF_RANGE, typed=len(pieces), least=0, most=MOST_PIECES)
        return [self.each.write([piece]) for piece in pieces]

    def write(self, pieces: Sequence[Piece]) -> Any:
        return self.items(pieces) or None

    def read(self, written: Any) -> list[Piece] | None:
        read = [self.each.read(each) for each in written or ()]
        return [piece for pieces in read for piece in pieces or ()] if all(read) else None


class Run(Several):
    """Written one straight after another, within a line."""

    def write(self, pieces: Sequence[Piece]) -> str:
        return "".join(self.items(pieces))


class AsSpelt(Slot):
    """Mixed into a blank that reads several spellings alike. Until it is changed, it writes the one that it read."""

    def pieces_of(self, written: Any) -> list[Piece] | None:
        raise NotImplementedError

    def read(self, written: Any) -> list[Piece] | None:
        pieces = self.pieces_of(written)
        if pieces and written is not None and self.write(pieces) != str(written):
            pieces[0].parts["spelt"] = [Piece(json.encode(written).decode())]
        return pieces

    def write(self, pieces: Sequence[Piece]) -> Any:
        written = super().write(pieces)
        if pieces and (spelt := pieces[0].parts.get("spelt")):
            was = decoded(spelt[0].value, str | int)
            return was if super().write(self.pieces_of(was) or ()) == written else written
        return written


class Parsed(AsSpelt, One):
    """For what the language's own reader makes a tree of. `piece_of` refuses a tree that the patterns cannot say."""

    def __init__(
        self, label: Text, patterns: Iterable[Pattern], piece_of: Callable[[str], Piece], section: str = ""
    ) -> None:
        super().__init__(label, patterns, section)
        self.piece_of = piece_of

    def pieces_of(self, written: Any) -> list[Piece] | None:
        if written is not None:
            with suppress(Refusal):
                return self.checked(self.piece_of(str(written)))
        plain = (each for each in self.patterns.values() if not each.slots or isinstance(each, ByHand))
        return next(([piece] for pattern in plain if (piece := pattern.read(written))), None)

    def checked(self, piece: Piece) -> list[Piece]:
        """Refuses one that picks what its lists do not have."""
        One.write(self, [piece])
        return [piece]
