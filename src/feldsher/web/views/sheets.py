"""A form that is drawn as a character's sheet: its sections, and what one sheet holds in them."""

from typing import Literal

from msgspec import Struct

from feldsher.core.commands import Action, fields_of
from feldsher.core.sheet_layout import Block
from feldsher.core.world import World
from feldsher.text import Lang
from feldsher.web.views.wording import view_of


class CellView(Struct, kw_only=True):
    key: str
    caption: str
    removed_by: str
    written: str
    own_words: bool
    # What a newcomer has if it is left empty.
    usual: int | None


class BlockView(Struct, kw_only=True):
    layout: Literal["lines", "boxes", "dots", "folded"]
    title: str | None
    dots: int
    cells: list[CellView]


class SheetSectionView(Struct, kw_only=True):
    key: str
    title: str
    blocks: list[BlockView]


class ListedView(Struct, kw_only=True):
    key: str
    name: str
    number: int | None
    most: int | None


class SheetValues(Struct, kw_only=True):
    # By field, as they would be typed.
    single: dict[str, str]
    lists: dict[str, list[ListedView]]


def sections_of(action: type[Action], lang: Lang) -> list[SheetSectionView]:
    """With only the fields that this action has."""
    layout, keys = action.layout, {field.key for field in fields_of(action)}
    if layout is None:
        return []
    usual = {} if action.untold else layout.usual

    def block_view(block: Block) -> BlockView:
        cells = [view_of(CellView, each, lang, usual=usual.get(each.key)) for each in block.cells if each.key in keys]
        return view_of(BlockView, block, lang, cells=cells)

    sections = (
        SheetSectionView(
            key=each.key, title=each.title.say(lang), blocks=[b for b in map(block_view, each.blocks) if b.cells]
        )
        for each in layout.sections
    )
    return [each for each in sections if each.blocks]


def sheet_values(action: type[Action], world: World, name: str, lang: Lang) -> SheetValues:
    values = action.layout.values_of(world.rules, world.state[name]) if action.layout else {}
    shown = SheetValues(single={}, lists={})
    for field in fields_of(action):
        match values.get(field.key):
            case list() as listed:
                shown.lists[field.key] = [view_of(ListedView, each, lang) for each in listed]
            case bool() as on:
                shown.single[field.key] = "yes" if on else "no"
            case int() as number:
                shown.single[field.key] = field.kind.write(number, lang)
            case str() as word:
                shown.single[field.key] = word
    return shown
