"""Telling what a file is from its content, and taking it in as one entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PureWindowsPath
from typing import Any, TypedDict, Unpack

from feldsher.core.commands import Action
from feldsher.core.import_options import ENCODING, READING
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.core.party import LARGEST, TOO_MANY
from feldsher.core.world import Game, World
from feldsher.files import archive
from feldsher.files.lookalikes import check_new, identified
from feldsher.files.party import UNREAD_WORKSHEET, party_in
from feldsher.files.registry import each_games_files, files_of
from feldsher.files.restoring import is_whole, restoring
from feldsher.files.sheets import few, importer, other_game, sheets_of, with_monsters
from feldsher.files.unpacking import read_lazily, unpack
from feldsher.formats import documents, foundry, markup, workbooks
from feldsher.formats.documents import Node
from feldsher.formats.game_files import AmbiguousFile, FoundSheet
from feldsher.formats.grids import MOST_LETTERS, Grid, grid_in
from feldsher.games import GAMES, read_defaults
from feldsher.house_rules import sharing
from feldsher.house_rules.own import preview
from feldsher.house_rules.rulebook import ChangeRules, house_rules
from feldsher.house_rules.rules_file import check_size, settings_in
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import GM, ONLY_THE_GM, Forbidden, Viewer
from feldsher.play.records import Record
from feldsher.storage.store import Store
from feldsher.text import Refusal, Term, Text, joined
from feldsher.text.encodings import decoded, unfenced
from feldsher.text.spelling import excerpt

# Of any file but a campaign's export, which has no limit. One past the second size is read an entry at a time.
LARGEST_FILE, LARGE_EXPORT = 50_000_000, 5_000_000

EMPTY = Text("The file is empty.", "Файл пуст.")
OLD_EXCEL = Text(
    "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password.",
    "Это книга в старом формате .xls или под паролем. Сохраните её в .xlsx или CSV без пароля.",
)
NOT_A_DOCUMENT = Text(
    "This is a picture, a PDF, a web page or the like. Feldsher reads JSON, CSV, xlsx, Markdown tables and TOML.",
    "Это картинка, PDF, веб-страница или что-то подобное. Фельдшер читает JSON, CSV, xlsx, таблицы Markdown и TOML.",
)
UNKNOWN_JSON = Text(
    "This JSON is not a character from Long Story Short or Foundry, a Foundry roll table or a Feldsher campaign.",
    "Этот JSON — не персонаж из Long Story Short или Foundry, не таблица Foundry и не кампания Фельдшера.",
)
UNKNOWN_GRID = Text(
    "Nothing here is a party or a table. A party needs headings, such as Name and {column}. "
    "A table needs a column of ranges, such as 4-6 or 17+; if they were lost in copying, type them in again.",
    "Здесь нет ни партии, ни таблицы. Партии нужны заголовки столбцов, например «Имя» и «{column}». "
    "Таблице нужен столбец диапазонов вроде 4-6 или 17+; если они потерялись при копировании, впишите их заново.",
)
NOT_A_CHARACTER = Text(
    "“{name}” is a Foundry actor of the type “{kind}”, which is no character.",
    "«{name}» в Foundry — не персонаж, а «{kind}».",
)
A_WHOLE_CAMPAIGN = Text(
    "This file is a whole campaign, which cannot be opened from here. Use “feldsher import” at the terminal.",
    "В этом файле целая кампания, а отсюда её открыть нельзя. Воспользуйтесь командой «feldsher импорт» в терминале.",
)
NEEDS_A_CAMPAIGN = Text(
    "This file goes into a campaign, and none is open. Make one first.",
    "Этот файл загружают в кампанию, а она не выбрана. Сначала создайте её.",
)
RESTORED = Text(
    "The file is a whole export, so what it does not mention is as shipped again. To keep that, undo this and import "
    "it as “changes”",
    "Это полная выгрузка правил, поэтому всё, чего в ней нет, снова стало исходным. Чтобы этого избежать, отмените "
    "импорт и повторите его, приняв файл как «изменения»",
)
SHARED_RULES = Text(
    "This file has another table's rules.\n{lines}\nTo play by them, accept it⟨: --read-as changes⟩",
    "В этом файле правила другого стола.\n{lines}\nЧтобы играть по ним, примите его"
    "⟨: «импорт ФАЙЛ принять-как изменения»⟩",
)
ACCEPT = Term("Accept", "Принять", "changes")
NOT_A_TABLE = Text(
    "This file is not a table, so it cannot replace one.", "Этот файл — не таблица, заменить им таблицу нельзя."
)

_LISTS, _WRAPPERS = ("characters", "actors", "tables"), ("actor", "table", "document")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BINARY = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"SQLite format", b"\x1f\x8b", b"Rar!", b"{\\rtf")
# Past any comments and sections, the first line sets a key, as Excel's `sep=;` does not. Markdown too may open with
# brackets, so sections alone will do only if nothing after them could be a row of a table.
_TOML = re.compile(r"""(?:\s*+(?:#.*+|\[[^\n,;|\t(]*\][ \t\r]*+(?:#.*+)?$))*+\s*+(?!"?sep=)[\w.\-"' \xa0]++=""", re.M)
_SECTION = re.compile(r"(?:\s*+#.*+)*+\s*+\[[^\n,;|\t(]*\]\s*?(?:#.*)?(?:\n|\Z)")
_TABLE_ROW = re.compile(r"^[-*•|> ]*[≤≥<>]?[0-9]", re.M)

# JSON, the settings in a rules file, or rows of cells.
Content = Node | dict[str, Any] | list[Grid]


@dataclass(frozen=True)
class _File:
    content: Content
    # Empty unless it is a rules file.
    text: str = ""
    remarks: list[Text] = field(default_factory=list)

    @property
    def export(self) -> dict[str, Any] | None:
        """If it is a whole campaign."""
        content = self.content
        return content.value if isinstance(content, Node) and content["format"].text == archive.FORMAT else None


class Hints(TypedDict, total=False):
    """What is said about a file. Where `table` or `read_as` is needed and not given, `AmbiguousFile` is raised."""

    # Renames a lone character or a campaign, or picks one character of many.
    name: str | None
    # The one to replace.
    table: str | None
    # `monsters`, `rows`, `whole`, `changes` or `copy`.
    read_as: str | None
    # Of a file that is not Unicode.
    encoding: str | None
    # For when a person is there to answer: it also asks whether a newcomer is the character of much the same name.
    careful: bool
    # The answers to that, which are the names to take such sheets under.
    who: Sequence[str]


class NeedsCampaign(Refusal):
    """The file is not a whole campaign, and there is none to take it into."""


@dataclass(frozen=True)
class ImportResult:
    campaign: Campaign
    # None if the file was a whole campaign, which `campaign` now is.
    record: Record | None


def import_file(
    store: Store,
    campaign: Campaign | None,
    data: bytes,
    filename: str,
    *,
    viewer: Viewer = GM,
    key: str | None = None,
    secret: bool = False,
    may_create: bool = True,
    **hints: Unpack[Hints],
) -> ImportResult:
    """`key` makes a request that is sent twice apply once.

    An export whose name is taken gets a number. A `careful` import asks first, unless `read_as` is `copy`.
    """
    large_export = len(data) > LARGE_EXPORT and viewer.gm and may_create and archive.is_export(data)
    file = _File(Node(read_lazily(data))) if large_export else _opened(data, hints.get("encoding"))
    if file.export and may_create:
        viewer.check_gm()
        if hints.get("careful") and _reading(hints) != "copy":
            check_new(store, file.export, hints.get("name"))
        return ImportResult(unpack(store, file.export, hints.get("name"), key), None)
    if campaign is None:
        raise Refusal(A_WHOLE_CAMPAIGN) if file.export else NeedsCampaign(NEEDS_A_CAMPAIGN)
    try:
        action = _action(file, filename, campaign.world(viewer), hints)
    except AmbiguousFile:
        if viewer.gm:
            raise
        raise Forbidden(ONLY_THE_GM) from None
    return ImportResult(campaign, campaign.perform(Request(action, Options(secret=secret)), viewer, key=key))


def read_file(data: bytes, filename: str, world: World, **hints: Unpack[Hints]) -> Action:
    """The action that takes in this file."""
    return _action(_opened(data, hints.get("encoding")), filename, world, hints)


def _opened(data: bytes, encoding: str | None) -> _File:
    check_size(data, LARGEST_FILE)
    if data.startswith(workbooks.ZIP):
        return _File(workbooks.grids_in(data))
    if data.startswith((_OLD_OFFICE, *_BINARY)):
        raise Refusal(OLD_EXCEL if data.startswith(_OLD_OFFICE) else NOT_A_DOCUMENT)
    written, remarks = decoded(data, encoding and ENCODING.read(encoding, None))
    text = unfenced(written)
    if not text.strip():
        raise Refusal(EMPTY)
    if documents.looks_like_json(text):
        return _File(Node(documents.parse(text)), remarks=remarks)
    if len(text) <= MOST_LETTERS and markup.has_html_table(text):
        text = markup.with_markdown_tables(text)
    start = text[:100_000]
    # Notes in Markdown may open with a tag or a comment.
    if "\0" in text or (re.match(r"\s*+<[!?a-zA-Z]", text) and not re.search(r"(?m)^\|.*\|\s*$", start)):
        raise Refusal(NOT_A_DOCUMENT)
    if _TOML.match(start) or (_SECTION.match(start) and not _TABLE_ROW.search(start)):
        return _File(settings_in(text), text, remarks)
    return _File([grid_in(text)], remarks=remarks)


def _reading(hints: Hints) -> str | None:
    return READING.read(typed, None) if (typed := hints.get("read_as")) else None


def _action(opened: _File, filename: str, world: World, hints: Hints) -> Action:
    path = PureWindowsPath(filename)  # which takes either kind of slash
    content, file = opened.content, _as_logged(path.name)
    table, name, read_as = hints.get("table"), hints.get("name"), _reading(hints)
    if opened.export:
        raise Refusal(A_WHOLE_CAMPAIGN)
    found, drafts, remarks = ([], [], []) if isinstance(content, dict) else _contents(content, world, bool(table))
    if drafts:
        tables = files_of(world.game.key).tables
        assert tables
        changes, said = tables.replacing(world.rules, drafts, path.stem, table, read_as)
        return ChangeRules(changes=changes, file=file, remarks=few([*opened.remarks, *said, *remarks]))
    if table:
        raise Refusal(NOT_A_TABLE)
    if isinstance(content, dict):
        plain = rules_from(content, world.game, file, opened.remarks)
        if read_as != "changes" and opened.text.lstrip().startswith(sharing.SHARED):
            lines = preview(world, house_rules(world.game, content, world.rules), content)
            if lines:
                shown = joined(lines, "\n")
                raise AmbiguousFile(SHARED_RULES, lines=shown).among([ACCEPT]).at(in_form=shown)
        if read_as == "changes" or not is_whole(opened.text, content, world.game.key):
            return plain
        changes = restoring(world, content)
        same = house_rules(world.game, changes, world.rules) == house_rules(world.game, content, world.rules)
        return plain if same else rules_from(changes, world.game, file, [*opened.remarks, RESTORED])
    action = importer(world.game)
    assert action
    careful = hints.get("careful", False) and not name
    sheets = identified(sheets_of(action, found, name), world, hints.get("who", ()), careful)
    sheets = with_monsters(sheets, world, read_as == "monsters")
    return action(file=file, sheets=sheets, remarks=few([*opened.remarks, *remarks]))


def rules_from(settings: dict[str, Any], game: Game[Any, Any], file: str, remarks: Sequence[Text] = ()) -> ChangeRules:
    if other := game_of_rules(settings, but=game.key):
        raise other_game(other, game)
    return ChangeRules(changes=settings, file=_as_logged(file), remarks=tuple(remarks))


def _as_logged(file: str) -> str:
    return excerpt(file, 100).replace('"', "'")


def game_of_rules(settings: dict[str, Any], but: str | None = None) -> str | None:
    """The game that has most of a rules file's sections, unless the game `but` has as many."""

    def fit(key: str) -> tuple[int, bool, int]:
        usual = read_defaults(key)
        return len(settings.keys() & usual.keys()), key == but, len(_weapon_keys(settings) & _weapon_keys(usual))

    best = max((game.key for game in GAMES), key=fit)
    return best if best != but and fit(best)[0] else None


def _weapon_keys(settings: dict[str, Any]) -> set[str]:
    """Both games have weapons, but say different things of them."""
    weapons = settings.get("weapons")
    listed = weapons.values() if isinstance(weapons, dict) else ()
    return {key for each in listed if isinstance(each, dict) for key in each}


def _contents(
    content: Node | list[Grid], world: World, only_tables: bool
) -> tuple[list[FoundSheet], list[Any], list[Text]]:
    """The characters or else the drafts of tables, and remarks on the file as a whole."""
    game = world.game
    if isinstance(content, Node):
        each = _documents(content)
        if len(each) > LARGEST:
            raise Refusal(TOO_MANY, most=LARGEST)
        if not each:
            raise Refusal(UNKNOWN_JSON)
        for key, files in each_games_files(game.key) if all(map(foundry.is_roll_table, each)) else ():
            if files.tables:
                _check_game(key, game)
                return [], [files.tables.draft_from_foundry(one) for one in each], []
        return [_character(one, world) for one in each], [], []
    if not only_tables and (party := party_in(content, world)):
        return party[0], [], party[1]
    grids = [grid for grid in content if grid.rows]
    for key, files in each_games_files(game.key):
        if files.tables and any(drafts := [files.tables.drafts_in_grid(grid) for grid in grids]):
            _check_game(key, game)
            unread = [grid.title for grid, found in zip(grids, drafts, strict=True) if not found]
            return [], list(chain(*drafts)), [UNREAD_WORKSHEET.format(title=title) for title in unread]
    action = importer(game)
    raise Refusal(UNKNOWN_GRID if grids else EMPTY, column=list(action.columns)[1] if action else "")


def _documents(content: Node) -> list[Node]:
    """One or many, out of whatever a program or a macro has wrapped them in. A pack's folders are no documents."""
    listed = next((content[key] for key in _LISTS if isinstance(content[key].value, list)), content)
    each = list(listed) if isinstance(listed.value, list) else [content]
    unwrapped = (next((one[key] for key in _WRAPPERS if "name" in one[key]), one) for one in each)
    return [Node(one.value) for one in unwrapped if not one["_key"].text.startswith("!folders")]


def _character(document: Node, world: World) -> FoundSheet:
    if document["type"].text in ("group", "vehicle", "encounter"):
        raise Refusal(NOT_A_CHARACTER, name=excerpt(document["name"].text), kind=document["type"].text)
    for key, files in each_games_files(world.game.key):
        if files.is_character(document):
            _check_game(key, world.game)
            return files.character(document, world.rules)
    system = foundry.system_id(document)
    if system and foundry.is_actor(document) and all(files_of(game.key).foundry_system != system for game in GAMES):
        raise other_game(system, world.game)
    raise Refusal(UNKNOWN_JSON)


def _check_game(key: str, game: Game[Any, Any]) -> None:
    if key != game.key:
        raise other_game(key, game)
