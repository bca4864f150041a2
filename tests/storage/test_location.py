"""Finding campaigns that the Microsoft Store's Python put in its private folders. Plain folders stand in for those."""

import json
import os
import shutil
from pathlib import Path

import pytest
from hardships import hit, hits_stored, new_saga

from feldsher import Campaign
from feldsher.cli.main import main
from feldsher.migrations.microsoft_store import is_private
from feldsher.storage.backups import Backups
from feldsher.storage.location import default_path, usual_path

FORMAT_1 = Path(__file__).parents[1] / "release" / "format-1" / "campaigns.db"


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.delenv("FELDSHER_DB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "Local" / name)
    return usual_path()


def private(usual, version="3.12"):
    package = f"Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    path = usual.parents[1] / package / "LocalCache/Local/Feldsher/campaigns.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def entries(feldsher):
    names = [each["campaign"] for each in json.loads(feldsher("campaigns --json"))["campaigns"]]
    found = {}
    for name in names:
        with Campaign.open(name, database=default_path()) as campaign:
            found[name] = campaign.log(1)[0].entry
    return found


def test_they_are_played_where_they_are_and_then_moved_out_with_their_backups(feldsher, usual):
    new_saga(path := private(usual))
    feldsher("hit Ogre 1 fire --also Troll --campaign Saga")
    assert is_private(default_path()) and not usual.exists()
    assert f"They are kept in {usual.resolve()}" in feldsher("campaigns")
    assert (default_path(), is_private(usual), path.exists()) == (usual, False, False)
    assert hits_stored(usual) == hits_stored(Backups(usual).listed()[0].paths[0]) == 1


def test_those_of_several_pythons_are_added_once_and_none_is_written_over(feldsher, usual):
    new_saga(usual)
    for version in ("3.12", "3.13"):
        shutil.copy(usual, private(usual, version))
    hit(usual, 2)
    with Campaign.open("Saga", database=private(usual, "3.13")) as saga:
        saga.do("hit Ogre 5 cold")
    shutil.copy(FORMAT_1, private(usual, "3.11"))
    found = entries(feldsher)
    assert {name: last for name, last in found.items() if "Saga" in name} == {"Saga": 4, "Saga (2)": 3}
    assert "Saltmarsh" in found and entries(feldsher) == found
    kept = [path.read_bytes() for path in usual.parent.glob("store-python-?/campaigns.db")]
    assert len(kept) == 3 and FORMAT_1.read_bytes() in kept


def test_a_damaged_one_is_named_and_kept_until_it_can_be_read(feldsher, usual, capsys):
    new_saga(usual)
    private(usual).write_bytes(b"noise" * 1000)
    assert main(["campaigns"]) == 0
    listed, warned = capsys.readouterr()
    [kept] = usual.parent.glob("store-python-*/campaigns.db")
    assert "could not be added" in warned and kept.parent.name in warned and "Saga" in listed
    shutil.copyfile(FORMAT_1, kept)
    assert "Saltmarsh" in entries(feldsher)


def test_the_stores_python_leaves_its_own_folder_alone(feldsher, usual):
    new_saga(path := private(usual))
    usual.parent.mkdir()
    os.link(path, usual)  # to that Python, both paths are one file
    assert entries(feldsher) == {"Saga": 2} and path.exists()


def test_a_named_database_takes_nothing_in(feldsher, usual, database, monkeypatch):
    new_saga(path := private(usual))
    monkeypatch.setenv("FELDSHER_DB", str(database))
    assert entries(feldsher) == {} and path.exists()
