import json
import os
import random
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hardships import hit, hits_stored, kill_writers, new_saga, writer

from feldsher import Campaign, Refusal
from feldsher.migrations.database import MIGRATIONS
from feldsher.play import catalog, codes
from feldsher.storage.backups import Backups
from feldsher.storage.store import Store

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits or users")


@pytest.fixture
def saga(database):
    new_saga(database)
    return database


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_file_that_is_not_ours_is_refused_and_left_as_it_was(feldsher, database):
    database.parent.mkdir()
    sql(database, "CREATE TABLE recipes (name)")
    for content in (database.read_bytes(), b"Dear diary, " * 500):
        database.write_bytes(content)
        assert "not a Feldsher database" in feldsher("new A --system demon", code=1)
        assert database.read_bytes() == content


def test_a_file_from_a_newer_version_is_refused(feldsher, saga):
    sql(saga, "PRAGMA user_version = 99")
    assert "newer Feldsher (format 99" in feldsher("show", code=1)


def test_a_migration_comes_after_a_backup_and_is_all_or_nothing(saga, monkeypatch):
    hit(saga)
    monkeypatch.setattr("feldsher.storage.store.MIGRATIONS", [*MIGRATIONS, "CREATE TABLE moods (name);\nNONSENSE"])
    with pytest.raises(Refusal):
        Store(saga)
    assert sql(saga, "SELECT name FROM sqlite_master WHERE name = 'moods'") == []
    monkeypatch.setattr("feldsher.storage.store.MIGRATIONS", [*MIGRATIONS, "CREATE TABLE moods (name)"])
    with Store(saga) as store:
        assert catalog.find(store, "Saga").last() == 3
    assert sql(saga, "PRAGMA user_version") == [(len(MIGRATIONS) + 2,)]
    assert hits_stored(Backups(saga).listed()[0].paths[0]) == 1


def test_a_write_that_is_begun_inside_a_read_reaches_the_backup(saga):
    with Store(saga) as store, store.reading():
        catalog.rename(catalog.find(store, "Saga"), "Epic")
    assert list(Backups(saga).listed()[0].campaigns) == ["Epic"]


def test_killed_writers_lose_nothing_acknowledged_and_neither_does_the_backup(feldsher, saga):
    assert kill_writers(saga, 3) >= 3
    hit(saga)
    stored = hits_stored(saga)
    saga.unlink()
    feldsher("restore")
    assert hits_stored(saga) == stored


def test_writers_at_once_lose_and_double_nothing(saga):
    writers = [writer(saga, 30) for _ in range(3)]
    numbers = [int(line) for each in writers for line in each.communicate()[0].split()]
    assert sorted(numbers) == list(range(3, 93)) and hits_stored(saga) == 90


def test_programs_that_make_the_same_file_at_once_all_get_it(database):
    def make(number):
        with Store(database) as store:
            return catalog.create(store, f"Table {number}", "demon").id

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(make, range(6))) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("damage", ["header", "tail", "pages", "entry"])
def test_a_damaged_file_says_so_and_one_command_brings_back_every_action(feldsher, saga, damage):
    hit(saga, 25)
    data = saga.read_bytes()
    noise = random.Random(0).randbytes(len(data))
    if damage == "entry":
        sql(saga, "UPDATE entries SET body = substr(body, 1, 99) WHERE number = 27")
    else:
        saga.write_bytes(
            {"header": noise[:99] + data[99:], "tail": data[:9000], "pages": data[:4096] + noise[4096:]}[damage]
        )
    broken = saga.read_bytes()
    assert "is damaged. “feldsher restore”" in feldsher("undo --campaign Saga", code=1)
    aside = json.loads(feldsher("restore --json"))["put_aside"]
    assert hits_stored(saga) == 25
    assert saga.with_name(Path(aside).name).read_bytes() == broken


@pytest.mark.parametrize(("here", "elsewhere"), [(0, 3), (6, 0), (6, 2), (2, 6), (3, 3)])
def test_a_file_brought_back_from_elsewhere_is_backed_up_as_it_then_is(feldsher, saga, tmp_path, here, elsewhere):
    away = shutil.copy(saga, tmp_path / "away.db")
    with Campaign.open("Saga", database=saga) as campaign:
        for _ in range(here):
            campaign.do("hit Ogre 5 cold")
    hit(away, elsewhere)
    shutil.copy(away, saga)
    hit(saga, 2)
    with Campaign.open("Saga", database=saga) as campaign:
        played = campaign.log()
    saga.unlink()
    feldsher("restore")
    assert hits_stored(saga) == elsewhere + 2
    with Campaign.open("Saga", database=saga) as campaign:
        assert campaign.log() == played


def test_a_backup_that_cannot_be_made_warns_and_the_game_goes_on(database, capsys):
    database.parent.mkdir()
    Backups(database).folder.write_text("in the way")
    new_saga(database)
    assert "The game is saved, but its backup is not" in capsys.readouterr().err
    assert hits_stored(database) == 0


@posix_only
def test_a_full_disk_is_named_and_nothing_acknowledged_is_lost(saga):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    out, err = writer(saga, 1000, preexec_fn=fill_up, stderr=subprocess.PIPE).communicate()
    assert "is full or failing, so nothing was changed" in err
    assert hits_stored(saga) == len(out.split()) > 0


@posix_only
def test_a_read_only_folder_is_named_and_a_copy_of_the_file_plays_on(feldsher, monkeypatch, tmp_path):
    root = os.geteuid() == 0
    with TemporaryDirectory() as name:  # unlike tmp_path, any user can reach it
        path = Path(name, "saga.db")
        monkeypatch.setenv("FELDSHER_DB", str(path))
        new_saga(path)
        feldsher("use Saga")
        path.parent.chmod(0o555)
        try:
            if root:
                os.seteuid(65534)  # no permission stops root
            refusal = feldsher("hit Ogre 1 fire", code=1)
            content = path.read_bytes()
        finally:
            if root:
                os.seteuid(0)
            path.parent.chmod(0o755)
    assert "cannot be opened for writing" in refusal
    (tmp_path / "copy.db").write_bytes(content)
    hit(tmp_path / "copy.db")
    assert hits_stored(tmp_path / "copy.db") == 1


def test_a_file_that_has_vanished_points_to_its_backups(feldsher, saga):
    saga.unlink()
    assert "feldsher restore" in feldsher("show", code=1)


def test_a_code_works_once_and_not_when_old():
    campaign = catalog.create(Store(), "Saga", "demon")
    replaced, code = codes.issue(campaign), codes.issue(campaign)
    assert codes.redeem(campaign.store, code.replace("-", " ")).id == campaign.id
    old = codes.issue(campaign)
    with campaign.store.writing() as db:
        db.execute("UPDATE codes SET expires = expires - ?", (codes.MINUTES * 60 + 1,))
    for wrong in (replaced, code, old, ""):
        with pytest.raises(Refusal, match="wrong, used or too old"):
            codes.redeem(campaign.store, wrong)
