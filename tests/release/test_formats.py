"""What each release stored must open whole. A `format-N` folder is never edited: it stands for someone's disk."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from feldsher.chat.conversation.tables import ChatTables
from feldsher.games import load_game
from feldsher.play import catalog
from feldsher.play.log.steps import action_of
from feldsher.storage.entries import Step
from feldsher.storage.store import Store
from feldsher.text import as_text
from feldsher.web import seats

NAMES = {"dnd5e": "Saltmarsh", "demon": "Detroit"}
every_game = pytest.mark.parametrize("system", NAMES)


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda folder: folder.name)
def released(request):
    return request.param


@pytest.fixture
def old_database(released, database):
    database.parent.mkdir()
    return shutil.copyfile(released / "campaigns.db", database)


def cut_to(old, new):
    """`new` without the keys that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def check_whole(feldsher, released, system):
    def asked(line):
        return json.loads(feldsher(f"{line} --json --lang ru"))

    was = json.loads((released / "contents.json").read_bytes())[system]
    assert cut_to(was, {"show": asked("show"), "log": asked("log --count 100")["entries"]}) == was
    feldsher("redo")
    feldsher("roll d20")
    while asked("show")["characters"]:
        feldsher("undo")
    assert asked("show")["clock"] == 0


@every_game
def test_a_database_opens_plays_on_and_undoes_to_its_start(feldsher, released, old_database, system):
    feldsher(f"use {NAMES[system]}")
    check_whole(feldsher, released, system)


@every_game
def test_an_export_does_too(feldsher, released, system):
    feldsher(["import", str(released / f"{system}.json")])
    check_whole(feldsher, released, system)


@every_game
def test_a_rules_file_gives_the_rules_that_it_was_written_from(feldsher, released, old_database, system):
    feldsher(["new", "Again", "--system", system, "--rules", str(released / f"{system}.toml")])
    again, stored = (json.loads(feldsher(f"rules diff --json --campaign {name}")) for name in ("Again", NAMES[system]))
    # A section newer than the file keeps the old play in an old campaign, and has today's defaults in a new one.
    written = tomllib.loads((released / f"{system}.toml").read_text(encoding="utf-8"))
    in_the_file = [each for each in stored["differences"] if each["key"].split(".")[0] in written]
    assert again["differences"] == in_the_file != []


def test_players_keep_their_links_and_chats_their_tables(old_database):
    with Store(old_database) as store:
        campaign, tables = catalog.find(store, "Saltmarsh"), ChatTables(store, "telegram 1")
        assert [seat.character for seat in seats.players(campaign)] == ["Bor"]
        table = tables.open_in("-100")
        assert (table.campaign, table.gm, table.lang) == (campaign.id, "1", "ru")
        assert [(seat.person, seat.character) for seat in tables.seats(table)] == [("2", "Mia")]


def test_an_old_database_comes_to_the_schema_of_a_new_one(old_database, tmp_path):
    def schema(path):
        Store(path).close()
        with closing(sqlite3.connect(path)) as db:
            return sorted(db.execute("SELECT name, sql FROM sqlite_master"))

    assert schema(old_database) == schema(tmp_path / "new.db")


def test_groups_of_the_second_release_are_kept(database):
    database.parent.mkdir()
    shutil.copyfile(Path(__file__).parent / "format-2" / "campaigns.db", database)
    with Store(database) as store:
        state = catalog.find(store, "Saltmarsh").world().state
    assert {c.name: (c.group, c.added_with) for c in state.characters if c.group or c.added_with} == {
        "Goblin 1": ("Goblin", "Goblin 1"),
        "Goblin 2": ("Goblin", "Goblin 1"),
    }


def test_a_total_of_initiative_from_the_second_release_can_be_played_again():
    step = Step(line=as_text("order"), verb="order", fields={"names": ["Mia=-1", "Bor"], "roll": True})
    assert action_of(load_game("dnd5e"), step).names == (("Mia", -1), "Bor")
