"""All that can be taken away from a campaign."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from feldsher.core.field_types import NAME
from feldsher.core.world import World
from feldsher.files import archive
from feldsher.files.handout import handout
from feldsher.files.medical_record import MedicalRecord, as_markdown, as_page, medical_record
from feldsher.files.party import party_rows
from feldsher.files.registry import files_of
from feldsher.files.sheets import importer
from feldsher.formats import workbooks
from feldsher.formats.game_files import RollTables
from feldsher.games import GAMES
from feldsher.house_rules.sharing import rules_in_force, shared_file
from feldsher.house_rules.template import rules_file
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import GM, Viewer
from feldsher.text import Lang, Refusal, Term, Text
from feldsher.text.spelling import excerpt

PARTY = Text("Party", "Партия")

NO_SUCH_EXPORT = Text("In {game} there is no “{key}” to export.", "В игре «{game}» нельзя выгрузить «{key}».")
WHOSE = Text("Say whose record it is.", "Укажите, чья это карта.")


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class ExportKind:
    key: str
    title: Text
    about: Text
    suffix: str
    of: Literal["campaign", "rules", "own rules", "party", "character", "tables"]
    # The characters, tables or rules to choose from. With none chosen, all tables or rules go together.
    subjects: tuple[Term, ...] = ()

    @property
    def needs_subject(self) -> bool:
        return self.of == "character"


@dataclass(frozen=True)
class _ExportRequest:
    of: str
    campaign: Campaign
    viewer: Viewer
    world: World
    lang: Lang
    # A character's name, or a table's key.
    subject: str | None

    @property
    def tables(self) -> list[str]:
        return [self.subject] if self.subject else [term.key for term in tables(self.world)]


def _handout(request: _ExportRequest) -> bytes:
    charts = files_of(request.campaign.system).charts(request.world.rules)
    return handout(request.campaign.name, request.world, charts, request.lang).encode()


def _record(request: _ExportRequest) -> MedicalRecord:
    return medical_record(request.campaign, request.subject or "", request.viewer)


def _roll_tables(world: World) -> RollTables:
    """Only of a game that has them."""
    of_game = files_of(world.game.key).tables
    assert of_game
    return of_game


def _worksheets(request: _ExportRequest) -> Mapping[str, workbooks.Rows]:
    if request.of == "party":
        return {PARTY.say(request.lang): party_rows(request.world, request.lang)}
    return _roll_tables(request.world).worksheets(request.world.rules, request.tables, request.lang)


def _workbook(request: _ExportRequest) -> bytes:
    return workbooks.as_workbook(_worksheets(request))


def _csv(request: _ExportRequest) -> bytes:
    return workbooks.as_csv([row for rows in _worksheets(request).values() for row in rows], request.lang)


def _foundry(request: _ExportRequest) -> bytes:
    """Foundry imports one table from one file."""
    write = _roll_tables(request.world).for_foundry
    documents = {key: write(request.world.rules, key, request.lang) for key in request.tables}
    written = {key: json.dumps(document, ensure_ascii=False, indent=2).encode() for key, document in documents.items()}
    if request.subject:
        return written[request.subject]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        for key, data in written.items():
            bundle.writestr(f"{key}.json", data)
    return packed.getvalue()


def _rules(request: _ExportRequest) -> bytes:
    return rules_file(request.world, request.lang).encode()


_TO_EDIT = Text("To edit and import again", "Чтобы поправить и загрузить обратно")
_WRITERS: dict[ExportKind, Callable[[_ExportRequest], bytes]] = {
    ExportKind(
        "campaign",
        Text("The whole campaign", "Вся кампания"),
        Text("With its log, its rules and its secrets", "С журналом, правилами и всеми тайнами"),
        ".json",
        "campaign",
    ): lambda request: archive.packed(request.campaign),
    ExportKind(
        "handout",
        Text("Handout", "Памятка"),
        Text("The house rules to print, with chances", "Домашние правила для печати, с шансами"),
        ".html",
        "rules",
    ): _handout,
    ExportKind(
        "record-page",
        Text("Medical record", "Медицинская карта"),
        Text("One character's condition and history, to print", "Состояние и история одного персонажа, для печати"),
        ".html",
        "character",
    ): lambda request: as_page(_record(request), request.lang).encode(),
    ExportKind("party", Text("Party (Excel)", "Партия (Excel)"), _TO_EDIT, ".xlsx", "party"): _workbook,
    ExportKind("party-csv", Text("Party (CSV)", "Партия (CSV)"), _TO_EDIT, ".csv", "party"): _csv,
    ExportKind("tables", Text("Tables (Excel)", "Таблицы (Excel)"), _TO_EDIT, ".xlsx", "tables"): _workbook,
    ExportKind("tables-csv", Text("Tables (CSV)", "Таблицы (CSV)"), _TO_EDIT, ".csv", "tables"): _csv,
    ExportKind(
        "foundry",
        Text("Tables for Foundry", "Таблицы для Foundry"),
        Text("One roll table, or all of them in an archive", "Одна таблица бросков или все сразу в архиве"),
        ".zip",
        "tables",
    ): _foundry,
    ExportKind("rules", Text("House rules", "Домашние правила"), _TO_EDIT, ".toml", "rules"): _rules,
    ExportKind(
        "own-rules",
        Text("Our own rules", "Свои правила"),
        Text("One or all that are on, for another table", "Одно или все включённые — для другого стола"),
        ".toml",
        "own rules",
    ): lambda request: shared_file(request.world, filter(None, [request.subject]), request.lang).encode(),
    ExportKind(
        "record",
        Text("Medical record (Markdown)", "Медицинская карта (Markdown)"),
        Text("For a wiki or a program, with the rolls", "Для вики или программы, с бросками"),
        ".md",
        "character",
    ): lambda request: as_markdown(_record(request), request.lang).encode(),
}


def tables(world: World) -> tuple[Term, ...]:
    """Those that can be replaced from a file, or exported."""
    of_game = files_of(world.game.key).tables
    return of_game.listed(world.rules) if of_game else ()


def exports(campaign: Campaign, viewer: Viewer = GM) -> tuple[ExportKind, ...]:
    """What this viewer may have."""
    world, offered = campaign.world(viewer), []
    choices = {"tables": tables(world), "character": tuple(NAME.options(world)), "own rules": rules_in_force(world)}
    for each in _WRITERS:
        subjects = choices.get(each.of, ())
        if _exists(each, world) and (viewer.gm or each.of != "campaign") and (subjects or each.of not in choices):
            offered.append(replace(each, subjects=subjects))
    return tuple(offered)


def export(campaign: Campaign, key: str, lang: Lang, viewer: Viewer = GM, subject: str | None = None) -> File:
    world = campaign.world(viewer)
    kind = next((each for each in _WRITERS if each.key == key and _exists(each, world)), None)
    if kind is None:
        raise Refusal(NO_SUCH_EXPORT, game=GAMES[campaign.system], key=excerpt(key))
    if kind.of == "campaign":
        viewer.check_gm()
    if kind.needs_subject and not subject:
        raise Refusal(WHOSE)
    if subject and kind.of == "tables":
        subject = _roll_tables(world).key_of(world.rules, subject)
    elif kind.of != "own rules":
        subject = NAME.read(subject, world) if subject and kind.needs_subject else None
    data = _WRITERS[kind](_ExportRequest(kind.of, campaign, viewer, world, lang, subject))
    suffix = ".json" if key == "foundry" and subject else kind.suffix
    what = "" if kind.of == "campaign" else kind.title.say(lang).partition(" (")[0].lower()
    return File(_file_name([campaign.name, what, subject or ""]) + suffix, data)


def _exists(kind: ExportKind, world: World) -> bool:
    if kind.of == "tables":
        return bool(tables(world))
    return kind.of != "party" or importer(world.game) is not None


def _file_name(parts: list[str]) -> str:
    """Safe on any system, and in a header. The prefix keeps clear of the names that Windows reserves."""
    return "-".join(["feldsher", *re.findall(r"[^\W_]+", " ".join(parts))])[:100]
