"""How the fields of `add` and `set` stand on a character's sheet, and what a sheet holds in them."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from feldsher.text import Text


class Cell(Struct, frozen=True):
    """One field's place. An action that lacks the field leaves it out."""

    key: str
    # In place of the field's help, which is written for a typed line.
    caption: Text
    # For a list: the field that takes something off it.
    removed_by: str = ""
    # For a list of words that each have a number: how one is written, such as `{word}:{number}`.
    written: str = ""
    # True if that word may be one of the table's own.
    own_words: bool = False


def cell(key: str, en: str, ru: str, removed_by: str = "", written: str = "", own_words: bool = False) -> Cell:
    return Cell(key, Text(en, ru), removed_by, written, own_words)


# How a `Pair` is written.
AMOUNT_FIRST = "{number} {word}"


class Block(Struct, frozen=True):
    # Boxes stand in a row. Dots stand in a column, beside the section's other columns. What is seldom wanted is folded.
    layout: Literal["lines", "boxes", "dots", "folded"]
    cells: tuple[Cell, ...]
    title: Text | None = None
    # How many to draw for each cell of a column.
    dots: int = 0


def lines(*cells: Cell) -> Block:
    return Block("lines", cells)


def boxes(*cells: Cell, title: Text | None = None) -> Block:
    return Block("boxes", cells, title)


class Section(Struct, frozen=True):
    key: str
    title: Text
    blocks: tuple[Block, ...]


def section(key: str, en: str, ru: str, *blocks: Block) -> Section:
    return Section(key, Text(en, ru), blocks)


class Listed(Struct, frozen=True):
    """One thing in a list of the sheet: a resistance, a class with its level, the slots of a level."""

    key: str
    name: Text
    number: int | None = None
    most: int | None = None


# By field: its one value, or what is in its list.
Values = Mapping[str, int | str | bool | list[Listed] | None]


class SheetLayout(Struct, frozen=True):
    sections: tuple[Section, ...]
    # Given the house rules and a character.
    values_of: Callable[[Any, Any], Values]
    # What a newcomer has in a field that is left empty.
    usual: Mapping[str, int]
