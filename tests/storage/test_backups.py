"""What a GM sees of the backups, and what the first release left on their disk."""

import json
import os
import shutil
import tarfile
import threading
from pathlib import Path

import pytest
from hardships import hit, hits_stored, new_saga

from feldsher import Campaign, Refusal
from feldsher.chat.conversation.tables import ChatTables
from feldsher.play import catalog
from feldsher.storage.backups import EVENINGS_KEPT, Backups
from feldsher.storage.store import Store
from feldsher.web import seats

RELEASE = Path(__file__).parents[1] / "release"


@pytest.fixture
def killed_release(database):
    """The first release made six hits on two days, and was killed with the last two in its write-ahead log."""
    with tarfile.open(RELEASE / "killed-1.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path = database.parent / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return database


def test_the_list_has_each_evenings_end_and_a_restore_can_be_taken_back(feldsher, database, days_pass, listed):
    new_saga(database)
    days_pass(30)  # a clock that is wrong, and then put right
    hit(database, 2)
    days_pass(-29)
    feldsher("use Saga")
    assert len(listed()) == 2
    hit(database)
    assert listed() == [("latest", {"Saga": 5}), ("evening", {"Saga": 4}), ("evening", {"Saga": 2})]
    assert "конец игрового вечера: «Saga» по запись 4" in feldsher("копии --lang ru")
    assert "Nothing needed restoring" in feldsher("restore")
    assert "Restored: “Saga” up to entry 2." in feldsher("restore 3")
    assert listed()[:2] == [("latest", {"Saga": 2}), ("restore", {"Saga": 5})]
    feldsher("restore 2")
    assert hits_stored(database) == 3
    assert "no backup 99" in feldsher("restore 99", code=1)
    assert "“Tale” is not in that backup" in feldsher("restore 2 --campaign Tale", code=1)


def test_only_the_oldest_evenings_are_deleted_and_never_by_a_restore(feldsher, database, days_pass, listed):
    new_saga(database)
    for _ in range(EVENINGS_KEPT + 2):
        days_pass()
        hit(database)
    before = listed()
    assert len(before) == EVENINGS_KEPT + 1
    days_pass()
    feldsher(f"restore {len(before)}")
    assert listed()[2:] == before[1:]


def test_what_went_with_a_deleted_file_comes_back_beside_what_was_made_since(feldsher, database):
    new_saga(database)
    hit(database, 3)
    database.unlink()
    feldsher("new Saga --system demon")
    feldsher("new Tale --system demon")
    feldsher("roll 3")
    assert json.loads(feldsher("restore --json"))["campaigns"] == {"Saga": 5, "Tale": 1}
    assert hits_stored(database) == 3


def test_a_campaign_that_a_restore_removed_returns_with_its_links_and_chats(feldsher, database, days_pass):
    feldsher("new Tale --system demon")
    days_pass()
    shutil.copyfile(RELEASE / "format-1" / "campaigns.db", database)
    feldsher("use Saltmarsh")
    tale = next(n for n, each in enumerate(Backups(database).listed(), 1) if "Tale" in each.campaigns)
    assert "so removed: " in feldsher(f"restore {tale}")
    feldsher("restore 2 --campaign saltmarsh")
    with Store(database) as store:
        assert {each.name for each in catalog.listed(store)} == {"Tale", "Saltmarsh"}
        campaign, tables = catalog.find(store, "Saltmarsh"), ChatTables(store, "telegram 1")
        assert [seat.character for seat in seats.players(campaign)] == ["Bor"]
        assert tables.open_in("-100").campaign == campaign.id
        assert [seat.character for seat in tables.seats(tables.open_in("-100"))] == ["Mia"]


def test_a_second_folder_may_be_unplugged_and_outlives_the_first_disk(feldsher, database, tmp_path, capsys, listed):
    new_saga(database)
    stick = tmp_path / "Флешка"
    assert "There is no folder" in feldsher(["backups", "--folder", str(stick)], code=1)
    assert "kept there already" in feldsher(["backups", "--folder", str(database.parent)], code=1)
    stick.mkdir()
    feldsher(["backups", "--folder", str(stick)])
    away = stick.rename(tmp_path / "away")
    hit(database, 3)
    assert capsys.readouterr().err.count("its backup is not") == 1
    assert "out of reach" in feldsher("backups")
    away.rename(stick)
    hit(database)
    assert listed() == [("latest", {"Saga": 6})]
    shutil.rmtree(database.parent)
    feldsher(["backups", "--folder", str(stick)])
    feldsher("restore")
    assert hits_stored(database) == 4
    assert json.loads(feldsher("backups --no-folder --json"))["second_folder"] is None


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")
def test_an_open_campaign_follows_a_replaced_file_and_refuses_a_missing_one(database, tmp_path):
    new_saga(database)
    away = shutil.copy(database, tmp_path / "away.db")
    with Campaign.open("Saga", database=database) as saga:
        saga.do("hit Ogre 7 cold")
        saga.show("Ogre")
        hit(away)  # as many writes, so SQLite's own counter is the same in both
        shutil.copyfile(away, database)
        saga.do("hit Ogre 1 fire --also Troll")
        assert hits_stored(database) == 2
        database.unlink()
        with pytest.raises(Refusal, match="deleted or moved"):
            saga.do("hit Ogre 1 fire")
        database.touch()
        with pytest.raises(Refusal, match="is damaged"):
            saga.do("hit Ogre 1 fire")
        Path(away).replace(database)
        saga.do("hit Ogre 1 fire --also Troll")
    assert hits_stored(database) == 2


def test_a_damaged_file_is_restored_under_a_campaign_that_has_it_open(feldsher, database):
    new_saga(database)
    with Campaign.open("Saga", database=database) as saga:
        saga.do("hit Ogre 1 fire --also Troll")
        database.write_bytes(damaged := bytes(8192) + database.read_bytes()[8192:])
        assert Path(json.loads(feldsher("restore --json"))["put_aside"]).read_bytes() == damaged
        saga.do("hit Ogre 1 fire --also Troll")
    assert hits_stored(database) == 2


def test_the_latest_copy_is_renewed_while_something_looks_at_it(database, tmp_path, capsys):
    new_saga(database)
    away, latest = shutil.copyfile(database, tmp_path / "away.db"), Backups(database).listed()[0].paths[0]
    hit(away, 2)
    shutil.copyfile(away, database)
    (closing_soon := threading.Timer(0.7, latest.open("rb").close)).start()
    hit(database)
    closing_soon.cancel()
    closing_soon.function()
    assert (capsys.readouterr().err, hits_stored(latest)) == ("", 3)


def test_the_backups_go_by_what_a_statement_does_and_not_by_how_it_is_spelt(feldsher, database, days_pass, listed):
    new_saga(database)
    with Store(database) as store:
        key = seats.invite(catalog.find(store, "Saga"), None).key
        days_pass()
        store.change("-- a new evening\nupdate main.campaigns set name = 'SAGA'")
        assert listed() == [("latest", {"SAGA": 2}), ("evening", {"Saga": 2})]
        store.change("WITH old AS (SELECT id FROM seats) DELETE FROM seats WHERE id IN old")
    database.unlink()
    Backups(database).listed()[0].paths[0].unlink()
    feldsher("restore")
    with Store(database) as store:
        assert (catalog.find(store, "Saga").name, seats.find(store, key)) == ("Saga", None)


def test_a_backup_that_would_come_out_different_is_told_of_and_made_again(database, capsys, listed):
    new_saga(database)
    with Store(database) as store, store.writing() as db:
        db.execute("UPDATE campaigns SET name = 'SAGA' RETURNING id").fetchall()  # it passes for a query
    assert "its backup is not" in capsys.readouterr().err
    hit(database)
    assert listed()[0] == ("latest", {"SAGA": 3})


def test_every_commit_waits_for_the_disk(database):
    with Store(database) as store, store.reading() as db:
        settings = [db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("journal_mode", "synchronous", "fullfsync")]
    assert settings == ["delete", 3, 1]


def test_the_first_releases_write_ahead_log_is_taken_in(killed_release, listed):
    assert hits_stored(killed_release) == 6
    assert not Path(f"{killed_release}-wal").exists()
    hit(killed_release)
    assert [campaigns["Saga"] for _, campaigns in listed()] == [9, 8, 5, 0]


def test_the_first_releases_copies_and_journals_restore_whole(feldsher, killed_release):
    killed_release.unlink()
    feldsher("restore")
    assert hits_stored(killed_release) == 6
    feldsher("restore " + str([each.campaigns for each in Backups(killed_release).listed()].index({"Saga": 5}) + 1))
    assert hits_stored(killed_release) == 3


def test_a_file_copied_in_beside_the_first_releases_log_is_not_spoiled_by_it(killed_release, tmp_path):
    new_saga(tmp_path / "away.db")
    hit(tmp_path / "away.db", 9)
    shutil.copyfile(tmp_path / "away.db", killed_release)
    assert hits_stored(killed_release) == 9
