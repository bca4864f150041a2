"""Backups that are spoiled, behind or another computer's: each is noticed, mended if it can be, and told of."""

import json
import random
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from hardships import hit, hits_stored, new_saga, refusing_writes

from feldsher import Campaign
from feldsher.play import catalog
from feldsher.play.permissions import GM, Viewer
from feldsher.storage.backups import Backups
from feldsher.storage.copies import is_damaged
from feldsher.storage.store import Store
from feldsher.web import seats


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def rot(path, number):
    sql(path, f"UPDATE entries SET body = substr(body, 1, 50) WHERE number = {number}")


def rows(path):
    [(snapshot, last)] = sql(path, "SELECT snapshot, last FROM campaigns")
    return json.loads(zlib.decompress(snapshot)), last, sql(path, "SELECT * FROM entries ORDER BY number")


@pytest.fixture
def latest(database, days_pass):
    """Three entries on one evening, and six more on the next."""
    new_saga(database)
    hit(database)
    days_pass()
    hit(database, 6)
    return Backups(database).folder / "latest.db"


def test_a_spoiled_backup_is_refused_if_named_and_otherwise_made_whole_from_an_older_one(feldsher, database, latest):
    rot(latest, 1)
    assert "That backup is damaged" in feldsher("restore 1", code=1)
    before = rows(database)
    database.unlink()
    assert "all of them were saved" in feldsher("restore")
    assert rows(database) == rows(latest) == before
    assert feldsher("restore").startswith("Nothing needed restoring")


@pytest.mark.parametrize("since", ["", "new Tale --system demon"])
def test_entries_that_cannot_be_saved_are_counted(feldsher, database, latest, since):
    rot(latest, 7)
    database.unlink()
    if since:
        feldsher(since)
    assert "may hold play that the others lack" in feldsher("backups")
    said = json.loads(feldsher("restore --json"))
    assert said["campaigns"]["Saga"] == 6 and said["losses"][0].endswith("Entries lost: 3 of 9.")
    assert hits_stored(database) == 4
    assert json.loads(feldsher("backups --json"))["troubles"] == []


@pytest.mark.parametrize("since", ["", "new Tale --system demon"])
@pytest.mark.parametrize(
    "fate", [lambda path: path.write_bytes(b"rot" * 999), lambda path: path.write_bytes(b""), Path.unlink]
)
def test_a_newest_backup_that_tells_nothing_is_not_passed_over_in_silence(feldsher, database, latest, since, fate):
    fate(latest)
    database.unlink()
    if since:
        feldsher(since)
    assert "могло не вернуться" in feldsher("restore --lang ru")
    assert hits_stored(database) == 1


@pytest.mark.parametrize("evenings", [1, 2])
def test_a_damaged_file_and_a_damaged_backup_fill_each_others_gaps(feldsher, database, latest, evenings):
    for path in latest.parent.glob("*-evening.db") if evenings == 1 else ():
        path.unlink()
    before = rows(database)
    rot(latest, 5)
    rot(database, 8)
    assert json.loads(feldsher("restore --json"))["losses"] == []
    assert rows(database) == before


def test_with_nothing_to_save_a_restore_is_refused(feldsher, database):
    new_saga(database)
    (Backups(database).folder / "latest.db").write_bytes(b"rot" * 999)
    database.unlink()
    assert "Every backup" in feldsher("restore", code=1)
    assert not database.exists()


def test_whatever_page_is_spoiled_a_restore_is_whole_or_says_that_it_is_not(feldsher, database, latest, tmp_path):
    rng, states = random.Random(0), {}
    with Campaign.open("Saga", database=database) as saga:
        for line in [
            "amend 4 hit Ogre 9 cold",
            "undo",
            "redo",
            "undo",
            "undo",
            "hit Troll 2 acid",
            "amend 3 hit Ogre 2 cold",
        ]:
            number = saga.do(line).entry
            states[number] = rows(database)
    last, whole = max(states), shutil.copytree(latest.parent, tmp_path / "whole")
    data = latest.read_bytes()
    pages = rng.sample(range(0, len(data), 4096), 5)
    spoilings = [lambda at=at: latest.write_bytes(data[:at] + rng.randbytes(4096) + data[at + 4096 :]) for at in pages]
    spoilings += [lambda: latest.write_bytes(data[:-4096]), *(lambda n=n: rot(latest, n) for n in range(11, last + 1))]
    reached = set()
    for spoil in spoilings:
        shutil.rmtree(database.parent)
        shutil.copytree(whole, latest.parent)
        spoil()
        said = json.loads(feldsher("restore --json"))
        reached.add(got := said["campaigns"]["Saga"])
        assert got == last or said["losses"]
        assert not is_damaged(database)
        assert got not in states or states[got] == rows(database)
    assert reached >= set(range(10, last + 1))


@pytest.mark.parametrize("noticed_by", ["backups", "restore", "the next evening"])
def test_a_spoiled_backup_of_a_sound_file_is_made_again(feldsher, database, latest, days_pass, noticed_by):
    rot(latest, 5)
    if noticed_by == "the next evening":
        days_pass()
        hit(database)
    else:
        assert "has been made again" in feldsher(noticed_by)
    assert rows(latest) == rows(database)
    assert not any(map(is_damaged, latest.parent.glob("*.db")))


def test_a_spoiled_backup_does_not_take_back_a_restore(feldsher, database, latest):
    feldsher("restore 2")
    latest.write_bytes(b"rot" * 999)
    feldsher("restore")
    assert hits_stored(database) == 1


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def test_a_failing_second_folder_is_known_to_every_program_until_it_has_caught_up(feldsher, database, stick, capsys):
    new_saga(database)
    feldsher(["backups", "--folder", str(stick)])
    with refusing_writes(second := stick / "campaigns.db.backups"):
        hit(database, 3)
        assert capsys.readouterr().err.count("its backup is not") == 1
        assert str(second) in json.loads(feldsher("backups --json"))["troubles"][0]
        with Store(database) as store:
            assert len(store.backup_troubles()) == 1
    assert json.loads(feldsher("backups --json"))["troubles"] == []
    assert rows(second / "latest.db") == rows(database)


def test_a_second_folder_that_was_behind_does_not_vouch_for_a_spoiled_first(feldsher, database, latest, stick):
    feldsher(["backups", "--folder", str(stick)])
    with refusing_writes(stick / "campaigns.db.backups"):
        hit(database)
    latest.write_bytes(b"rot" * 999)
    database.unlink()
    assert "may be lost" in feldsher("restore")
    assert hits_stored(database) == 7


@pytest.fixture
def on(feldsher, tmp_path, monkeypatch):
    """Run a line on the computer of this name."""

    def run(computer, line, code=0):
        monkeypatch.setenv("FELDSHER_DB", str(tmp_path / computer / "campaigns.db"))
        return feldsher(line, code)

    return run


def test_two_computers_on_one_second_folder_keep_apart(on, stick, tmp_path, entries):
    for computer, name in [("desk", "Saga"), ("laptop", "Tale")]:
        on(computer, f"new {name} --system demon")
        said = on(computer, ["backups", "--folder", str(stick)])
    assert "kept apart" in said and "on another computer: “Saga”" in said
    for computer in ["desk", "laptop", "desk", "laptop", "laptop"]:
        on(computer, "roll 3")
    (tmp_path / "desk" / "campaigns.db").unlink()
    assert "Another computer's backups have more campaigns: Tale" in on("desk", "restore")
    assert entries() == {"Saga": 2}
    on("desk", "restore 2")
    assert entries() == {"Saga": 2, "Tale": 3}
    assert not list(stick.glob("*/*-lost.db"))


def test_a_new_computer_is_asked_whose_backups_are_its_own(on, stick, entries):
    for computer, name in [("desk", "Saga"), ("laptop", "Tale")]:
        on(computer, f"new {name} --system demon")
        on(computer, ["backups", "--folder", str(stick)])
    listed = json.loads(on("new", ["backups", "--folder", str(stick), "--json"]))["backups"]
    assert "several computers" in on("new", "restore", code=1)
    on("new", f"restore {next(each['number'] for each in listed if 'Tale' in each['campaigns'])}")
    assert entries() == {"Tale": 0}


@pytest.mark.parametrize("claimed", [True, False], ids=["a copied data folder", "a folder shared before format 3"])
def test_a_computer_that_finds_the_folder_to_be_anothers_moves_to_its_own(on, stick, tmp_path, entries, claimed):
    on("desk", "new Saga --system demon")
    on("desk", ["backups", "--folder", str(stick)])
    if claimed:
        shutil.copytree(tmp_path / "desk", tmp_path / "laptop")
    else:
        (stick / "campaigns.db.backups" / "computer.txt").unlink()
        on("laptop", "new Myth --system demon")
        shutil.copy(tmp_path / "desk" / "campaigns.db.second-folder", tmp_path / "laptop")
    on("laptop", "new Tale --system demon")
    on("desk", "roll 3")
    assert "Nothing needed restoring" in on("desk", "restore")
    assert entries() == {"Saga": 1}
    assert sorted(path.name for path in stick.iterdir()) == ["campaigns.db.backups", "campaigns.db.backups-2"]


@pytest.mark.parametrize(("number", "left"), [("", 1), ("2", 0)])
def test_restoring_one_campaign_into_a_lost_file_saves_the_others_too(feldsher, database, days_pass, number, left):
    new_saga(database)
    feldsher("new Tale --system demon")
    days_pass()
    feldsher("roll 3")
    hit(database, 7)
    latest = Backups(database).folder / "latest.db"
    rot(latest, 2)
    database.unlink()
    assert json.loads(feldsher(f"restore {number} --campaign Tale --json"))["campaigns"] == {"Saga": 9, "Tale": left}


def test_a_players_redo_that_the_gm_took_back_is_salvaged_as_undone(feldsher, database, latest):
    with Store(database) as store:
        campaign, bor = catalog.find(store, "Saga"), Viewer(name="Masha", character="Bor")
        for viewer, line in [
            (GM, "add Bor --hp 9 --con 10 --level 1 --hit-die d8"),
            (bor, "temp Bor 3"),
            (GM, "hit Ogre 1 fire --secret"),
            (bor, "undo"),
            (bor, "redo"),
            (GM, "undo"),
        ]:
            campaign.perform(campaign.read(line.split(), viewer), viewer)
    before = rows(database)
    rot(latest, 1)
    database.unlink()
    feldsher("restore")
    assert rows(database) == before


def test_a_link_made_since_the_last_entry_is_salvaged(feldsher, database, latest, days_pass):
    days_pass()
    feldsher("new Tale --system demon")
    with Store(database) as store:
        key = seats.invite(catalog.find(store, "Saga"), None).key
    rot(latest, 1)
    database.unlink()
    feldsher("restore")
    with Store(database) as store:
        assert seats.find(store, key)


def test_a_salvaged_campaign_has_its_last_name(feldsher, database, latest, entries):
    feldsher("rename-campaign Epic --campaign Saga")
    feldsher("new Saga --system demon")
    rot(latest, 2)
    database.unlink()
    feldsher("restore")
    assert entries() == {"Epic": 9, "Saga": 0}
