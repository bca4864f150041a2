"""This game's files: characters from Long Story Short and Foundry, injury tables, and the handout's charts."""

from feldsher.formats.documents import Node
from feldsher.formats.game_files import FoundSheet, GameFiles, RollTables
from feldsher.games.dnd5e.actions.importing import Import
from feldsher.games.dnd5e.files import charts, drafts, long_story_short, roll_tables, spreadsheets, tables
from feldsher.games.dnd5e.files.foundry import actors
from feldsher.games.dnd5e.model.house_rules import Rules


def _character(document: Node, rules: Rules) -> FoundSheet:
    if long_story_short.is_character(document):
        return long_story_short.character(document)
    return actors.actor(document, rules)


GAME_FILES = GameFiles(
    is_character=lambda document: long_story_short.is_character(document) or actors.is_actor(document),
    character=_character,
    as_monster=Import.as_monster,
    foundry_system="dnd5e",
    conventions=spreadsheets.Dnd5eConventions(),
    charts=charts.charts,
    tables=RollTables(
        listed=tables.tables,
        key_of=tables.table_key,
        drafts_in_grid=drafts.drafts_in,
        draft_from_foundry=roll_tables.draft_of,
        replacing=tables.replacing,
        worksheets=tables.worksheets,
        for_foundry=roll_tables.roll_table,
    ),
)
