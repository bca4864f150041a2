"""Sentences that a rules file writes as a table of keys: a whole rule, an effect, or one thing that it changes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec import json

from feldsher.core.sentences.slots import One, Pattern, Piece, Several, Slot, Typed, decoded
from feldsher.text import Refusal, Text

KEPT = "kept"
TWICE = Text("“{what}” is there twice. Take one away.", "«{what}» указано дважды. Уберите лишнее.")


class KeyedPattern(Pattern):
    """Each blank is the key of that name, less a last underscore."""

    def __init__(self, en: str, ru: str, /, label: Text | None = None, **slots: Slot) -> None:
        super().__init__(en, ru, " ".join(slots), label, **slots)

    def write(self, piece: Piece) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for name, value in self.values(piece).items():
            if value not in (None, ""):
                table |= value if self.slots[name].inline else {name.rstrip("_"): value}
        return table

    def read(self, written: Any) -> Piece | None:
        left = dict(written) if isinstance(written, dict) else None
        piece = None if left is None else self.take(left)
        return None if left else piece

    def take(self, table: dict[str, Any]) -> Piece | None:
        left, parts = dict(table), {}
        # An inline blank may take all that is left, so it goes last.
        for name, slot in sorted(self.slots.items(), key=lambda each: each[1].inline):
            pieces = slot.take(left) if slot.inline else slot.read(left.pop(name.rstrip("_"), None))
            if pieces is None:
                return None
            parts[name] = pieces
        for key in table.keys() - left.keys():
            del table[key]
        return Piece(self.key, parts)


class OneValue(Pattern):
    """One value at a dotted path, such as `bonus.{roll}`. With `[]` at its end, it is one of a list there.

    The value is the blank `it`, or else the constant `value`.
    """

    def __init__(
        self, en: str, ru: str, path: str, value: object = True, /, label: Text | None = None, **slots: Slot
    ) -> None:
        super().__init__(en, ru, path if "it" in slots else f"{path}={value}", label, **slots)
        self.steps, self.listed, self.value = path.removesuffix("[]").split("."), path.endswith("[]"), value

    def write(self, piece: Piece) -> Any:
        values = self.values(piece)
        written = values.get("it", self.value)
        written = [written] if self.listed else written
        for step in reversed(self.steps):
            written = {str(values[step[1:-1]]) if step[0] == "{" else step: written}
        return written

    def read(self, written: Any) -> Piece | None:
        parts: dict[str, list[Piece] | None] = {}
        for step in self.steps:
            if not isinstance(written, dict) or len(written) != 1:
                return None
            [(key, written)] = written.items()
            if step[0] == "{":
                parts[step[1:-1]] = self.slots[step[1:-1]].read(key)
            elif step != key:
                return None
        if self.listed:
            written = written[0] if isinstance(written, list) and written else None
        if "it" in self.slots:
            parts["it"] = self.slots["it"].read(written)
        elif written != self.value:
            return None
        read = {name: pieces for name, pieces in parts.items() if pieces is not None}
        return Piece(self.key, read) if len(read) == len(parts) else None


class WholeValue(OneValue):
    """One whose value is a table that stays together."""


class Marked(KeyedPattern):
    """It also writes `marks`, which tell its entries from the others in their part of the rules."""

    def __init__(self, en: str, ru: str, marks: dict[str, Any], /, **slots: Slot) -> None:
        super().__init__(en, ru, None, **slots)
        self.marks = marks

    def write(self, piece: Piece) -> dict[str, Any]:
        return super().write(piece) | self.marks

    def read(self, written: Any) -> Piece | None:
        return super().read({key: value for key, value in written.items() if (key, value) not in self.marks.items()})


class FileOnly(Pattern):
    """What only a rules file can say. It is carried along as it is, and no list offers it."""

    offered = False

    def __init__(self) -> None:
        super().__init__(
            "the rest is as in the rules file{json}",
            "остальное — как в файле правил{json}",
            KEPT,
            json=Typed(Text("", ""), widget="hidden"),
        )

    def write(self, piece: Piece) -> Any:
        return decoded("".join(each.value for each in piece.parts.get("json", ())), dict[str, Any])

    def read(self, written: Any) -> Piece:
        return Piece(self.key, {"json": [Piece(json.encode(written).decode())]})


class OtherValues(Several):
    """All the keys of a table that its other blanks leave, one value at a time. A new one has those in `first`."""

    inline = True

    def __init__(
        self, label: Text, patterns: Iterable[Pattern], between: str = "\n", first: Iterable[str] = ()
    ) -> None:
        super().__init__(label, One(label, [*patterns, FileOnly()]), Text(between, between))
        self.first = [self.each.patterns[key] for key in first]
        self._whole = {each.key for each in self.each.patterns.values() if isinstance(each, WholeValue)}

    def start(self) -> list[Piece]:
        return [pattern.start() for pattern in self.first]

    def write(self, pieces: Sequence[Piece]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for piece, written in zip(pieces, self.items(pieces), strict=True):
            if not _add(table, written):
                raise Refusal(TWICE, what=self.each.patterns[piece.value].label)
        return table

    def take(self, table: dict[str, Any]) -> list[Piece]:
        whole = self.each.take(table) or []
        leaves = ({k: leaf} for k, value in table.items() for leaf in ([value] if k in self._whole else _leaves(value)))
        read = [piece for leaf in leaves for piece in self.each.read(leaf) or ()]
        pieces: list[Piece] = []
        for kept, run in groupby(read, key=lambda piece: piece.value == KEPT):
            alike = list(run)
            pieces += [FileOnly().read(self.write(alike))] if kept else alike
        table.clear()
        return pieces + whole


def _leaves(value: Any) -> Iterator[Any]:
    """Each value alone, within the tables and the list that hold it."""
    if value and isinstance(value, dict):
        yield from ({key: leaf} for key, each in value.items() for leaf in _leaves(each))
    elif value and isinstance(value, list):
        yield from ([each] for each in value)
    else:
        yield value


def _add(table: dict[str, Any], more: dict[str, Any]) -> bool:
    """False if it would overwrite a value."""
    for key, value in more.items():
        if key not in table:
            table[key] = value
        elif isinstance(table[key], list) and isinstance(value, list):
            table[key] += value
        elif not (isinstance(table[key], dict) and isinstance(value, dict) and _add(table[key], value)):
            return False
    return True
