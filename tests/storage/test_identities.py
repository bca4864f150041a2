"""A restore knows a campaign whatever it is called, and never mistakes another for it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hardships import hit, hits_stored, new_saga
from saying import says

from feldsher.chat.conversation.tables import ChatTables
from feldsher.cli.tools.backups import REMOVED
from feldsher.play import catalog
from feldsher.storage.backups import Backups, kept_name
from feldsher.storage.chat_events import Person
from feldsher.storage.copies import connect
from feldsher.storage.restoring import LINKS_LEFT_OUT
from feldsher.storage.store import Store
from feldsher.web import preferences, seats

RELEASE = Path(__file__).parents[1] / "release"


class Doors:
    """The ways into the file's campaigns: links and chats."""

    def __init__(self, path):
        self.path = path

    def evening(self):
        """The number of the oldest evening's backup."""
        return max(number for number, each in enumerate(Backups(self.path).listed(), 1) if each.kind == "evening")

    def invite(self, name):
        with Store(self.path) as store:
            return seats.invite(catalog.find(store, name), None).key

    def revoke(self, key):
        with Store(self.path) as store:
            seat = seats.find(store, key)
            seats.revoke(catalog.by_id(store, seat.campaign), seat.id)

    def opened_by(self, *keys):
        with Store(self.path) as store:
            return [(seat := seats.find(store, key)) and catalog.by_id(store, seat.campaign).name for key in keys]

    def bind(self, name, chat):
        with Store(self.path) as store:
            ChatTables(store, "telegram 1").bind(chat, catalog.find(store, name).id, "1", "en")

    def played_in(self, *chats):
        with Store(self.path) as store:
            tables = ChatTables(store, "telegram 1")
            return [(table := tables.open_in(chat)) and tables.campaign(table).name for chat in chats]


@pytest.fixture
def doors(database):
    return Doors(database)


@pytest.fixture
def saga(database, feldsher):
    new_saga(database)
    feldsher("use Saga")


@pytest.mark.parametrize("which", ["", "--campaign Saga", "--campaign Epic"])
def test_a_renamed_campaign_goes_back_with_its_name_links_and_chats_as_they_are(
    feldsher, saga, doors, days_pass, entries, which
):
    revoked = doors.invite("Saga")
    doors.bind("Saga", "old chat")
    days_pass()
    feldsher("hit Ogre 1 fire")
    feldsher("rename-campaign Epic")
    doors.revoke(revoked)
    valid = doors.invite("Epic")
    doors.bind("Epic", "new chat")
    assert "“Saga” up to entry 2 (now “Epic”)" in feldsher("backups")
    said = feldsher(f"restore 2 {which}")
    assert "Restored: “Epic” up to entry 2." in said and not says(said, REMOVED)
    assert entries() == {"Epic": 2}
    assert doors.opened_by(revoked, valid) == doors.played_in("old chat", "new chat") == [None, "Epic"]
    feldsher("hit Ogre 1 fire")  # it is still the chosen one


@pytest.mark.parametrize(
    ("leaving", "first"), [("rename-campaign Epic", "Epic"), ("delete-campaign Saga --yes", "Saga (2)")]
)
def test_a_campaign_that_took_an_old_name_is_left_alone(feldsher, saga, doors, days_pass, entries, leaving, first):
    theirs = doors.invite("Saga")
    doors.bind("Saga", "theirs")
    days_pass()
    feldsher("hit Ogre 1 fire")
    feldsher(leaving)
    feldsher("new Saga --system demon")
    feldsher("roll 3")
    ours = doors.invite("Saga")
    doors.bind("Saga", "ours")
    feldsher(f"restore {doors.evening()} --campaign Saga")
    assert entries() == {first: 2, "Saga": 1}
    assert doors.opened_by(theirs, ours) == doors.played_in("theirs", "ours") == [first, "Saga"]
    assert json.loads(feldsher("campaigns --json"))["current"] == "Saga"
    assert "so removed: Saga." in feldsher(f"restore {doors.evening()}")
    assert doors.opened_by(theirs, ours) == doors.played_in("theirs", "ours") == [first, None]


def test_two_that_changed_names_are_each_found_by_the_name_that_they_have_now(feldsher, saga, days_pass, entries):
    feldsher("new Tale --system demon")
    days_pass()
    feldsher("roll 3")
    feldsher("hit Ogre 1 fire --campaign Saga")
    for was, now in [("Saga", "Myth"), ("Tale", "Saga"), ("Myth", "Tale")]:
        feldsher(f"rename-campaign {now} --campaign {was}")
    feldsher("restore 2 --campaign Tale")
    assert entries() == {"Tale": 2, "Saga": 1}


@pytest.mark.parametrize("played", [0, 1, 5])
def test_a_namesake_does_not_stand_in_for_a_lost_campaign(feldsher, saga, database, doors, entries, played):
    lost = doors.invite("Saga")
    doors.bind("Saga", "lost")
    database.unlink()
    feldsher("new Saga --system demon")
    for _ in range(played):
        feldsher("roll 3")
    new = doors.invite("Saga")
    assert "so the restored one is “Saga (2)”" in feldsher("restore")
    assert entries() == {"Saga (2)": 2, "Saga": played}
    assert (doors.opened_by(lost, new), doors.played_in("lost")) == (["Saga (2)", "Saga"], ["Saga (2)"])
    assert "Nothing needed restoring" in feldsher("restore")
    feldsher(["delete-campaign", "Saga (2)", "--yes"])
    assert "Nothing needed restoring" in feldsher("restore")


def test_a_namesake_with_no_entries_or_players_gives_way_and_the_settings_come_back(feldsher, saga, database, entries):
    with Store(database) as store:
        preferences.choose_who_rolls(catalog.find(store, "Saga"), "everyone")
        catalog.put_away(catalog.create(store, "Old", "demon"))
    database.unlink()
    feldsher("new Saga --system demon")
    assert "has given way" in feldsher("restore")
    assert entries() == {"Saga": 2, "Old": 0}
    with Store(database) as store:
        assert preferences.who_rolls(catalog.chosen(store)) == "everyone"
        assert catalog.is_put_away(catalog.find(store, "Old"))


def test_an_imported_export_is_a_campaign_of_its_own(feldsher, saga, database, doors, tmp_path, days_pass, entries):
    feldsher(["export", export := str(tmp_path / "saga.json")])
    first = doors.invite("Saga")
    hit(database)
    days_pass()
    feldsher("rename-campaign Epic")
    feldsher(["import", export])
    second = doors.invite("Saga")
    hit(database, 3)
    feldsher("restore 2 --campaign Saga")
    assert entries() == {"Epic": 3, "Saga": 5}
    database.unlink()
    feldsher(["import", export])
    feldsher("restore")
    assert entries() == {"Saga": 2, "Epic": 3, "Saga (2)": 5}
    assert doors.opened_by(first, second) == ["Epic", "Saga (2)"]


def test_a_restore_over_an_old_copy_of_the_file_brings_the_newest_links(feldsher, saga, database, doors, tmp_path):
    revoked = doors.invite("Saga")
    old = shutil.copyfile(database, tmp_path / "old.db")
    doors.revoke(revoked)
    valid = doors.invite("Saga")
    hit(database)
    shutil.copyfile(old, database)
    feldsher("restore")
    assert (hits_stored(database), doors.opened_by(revoked, valid)) == (1, [None, "Saga"])


def test_a_link_works_though_its_number_has_been_given_to_another(feldsher, saga, database, doors, tmp_path):
    lost = doors.invite("Saga")
    new_saga(other := tmp_path / "other.db")
    new = Doors(other).invite("Saga")
    shutil.copyfile(other, database)
    feldsher("restore")
    assert doors.opened_by(lost, new) == ["Saga (2)", "Saga"]


def test_no_revoked_key_returns_with_a_backup_older_than_its_revocation(feldsher, saga, database, doors, days_pass):
    revoked, valid = doors.invite("Saga"), doors.invite("Saga")
    with Store(database) as store:
        gm = seats.of_gm(store).key
        days_pass()
        hit(database)
        seats.renew_gm(store)
    doors.revoke(revoked)
    database.unlink()
    (Backups(database).folder / "latest.db").write_bytes(b"rot" * 999)
    feldsher("restore")
    assert doors.opened_by(gm, revoked, valid) == [None, None, "Saga"]


def old_backup(database, format, serial, kind, *changes):
    """The released file as an earlier backup of itself, which that release's own statements have changed."""
    folder = Backups(database).folder
    folder.mkdir(parents=True, exist_ok=True)
    path = shutil.copyfile(
        RELEASE / f"format-{format}" / "campaigns.db", folder / kept_name(serial, f"{serial:x}", kind)
    )
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA journal_mode = DELETE")
        for statement in (f"UPDATE mark SET stamp = '{serial:x}'", *changes):
            db.execute(statement)


ANOTHER_FILE = "UPDATE mark SET line = 'aaaa'"
UNPLAYED = "DELETE FROM entries WHERE campaign = 1", "UPDATE campaigns SET last = 0 WHERE id = 1"
ANOTHER_ID = [
    f"UPDATE {table} SET {column} = 7 WHERE {column} = 1"
    for table, column in [
        ("campaigns", "id"),
        ("entries", "campaign"),
        ("seats", "campaign"),
        ("chat_tables", "campaign"),
    ]
]
ANOTHER_NAME = "UPDATE campaigns SET name = 'Draft', folded = 'draft' WHERE id = 1"


@pytest.mark.parametrize(
    ("format", "then"),
    [
        (1, []),
        (1, [ANOTHER_FILE, *UNPLAYED]),
        (2, [ANOTHER_NAME]),
        (2, [ANOTHER_NAME, *UNPLAYED]),
        (2, [ANOTHER_NAME, ANOTHER_FILE]),
        (2, [ANOTHER_FILE, *ANOTHER_ID]),
        (2, [ANOTHER_NAME, ANOTHER_FILE, *ANOTHER_ID]),
    ],
)
def test_an_earlier_releases_backups_are_matched_with_the_migrated_file(
    feldsher, database, doors, entries, format, then
):
    old_backup(database, format, 1, "evening", *then)
    shutil.copyfile(RELEASE / f"format-{format}" / "campaigns.db", database)
    before = entries()
    feldsher("roll d20 --campaign Saltmarsh")
    feldsher("rename-campaign Epic --campaign Saltmarsh")
    with Store(database) as store:
        [revoked] = [seat.key for seat in seats.players(catalog.find(store, "Epic"))]
    doors.revoke(revoked)
    valid = doors.invite("Epic")
    assert not says(feldsher(f"restore {doors.evening()}"), REMOVED)
    assert entries() == {"Epic": 0 if UNPLAYED[0] in then else before["Saltmarsh"], "Detroit": before["Detroit"]}
    assert (doors.opened_by(revoked, valid), doors.played_in("-100")) == ([None, "Epic"], ["Epic"])


@pytest.mark.parametrize("file", [[], [ANOTHER_FILE]])
def test_a_namesake_in_an_earlier_releases_backup_is_told_apart(feldsher, database, entries, file):
    another_log = (
        "UPDATE entries SET campaign = 1",
        "UPDATE entries SET body = (SELECT body FROM entries WHERE number = 2) WHERE number = 1",
        "DELETE FROM campaigns WHERE id = 2",
    )
    as_detroit = (
        "UPDATE campaigns SET (game, snapshot, last) = (SELECT game, snapshot, last FROM campaigns WHERE id = 2)"
    )
    old_backup(database, 2, 1, "lost", UNPLAYED[0], as_detroit, *another_log, "DELETE FROM seats", *file)
    shutil.copyfile(RELEASE / "format-2" / "campaigns.db", database)
    feldsher("roll d20 --campaign Saltmarsh")
    feldsher("restore")
    assert entries() == {"Saltmarsh": 37, "Detroit": 23, "Saltmarsh (2)": 23}


def test_a_seat_does_not_pass_to_a_namesake_made_at_the_same_entry_after_a_restore(feldsher, saga, database, days_pass):
    def played():
        with Store(database) as store:
            in_chat = ChatTables(store, "telegram 1").viewer(table, ann)
            return {seats.find(store, key).viewer.character, in_chat.character}

    def go_back_to(kind):
        listed = Backups(database).listed()
        feldsher(f"restore {max(number for number, each in enumerate(listed, 1) if each.kind == kind)}")

    days_pass()
    feldsher("add Bor --hp 9 --con 10 --level 1 --hit-die d8")
    with Store(database) as store:
        campaign, tables, ann = catalog.chosen(store), ChatTables(store, "telegram 1"), Person("2", "Ann", "en")
        key, table = seats.invite(campaign, "Bor").key, tables.bind("-100", campaign.id, "1", "en")
        tables.seat(table, ann, "Bor")
    go_back_to("evening")
    feldsher("summon wight --name Bor")
    assert played() == {None}
    go_back_to("restore")
    assert played() == {"Bor"}


def released_links():
    with closing(connect(RELEASE / "format-2" / "campaigns.db", "mode=ro&immutable=1")) as db:
        return [f"{id}.{secret}" for id, secret in db.execute("SELECT id, secret FROM seats")]


@pytest.mark.parametrize("line", ["restore", "restore 1"])
@pytest.mark.parametrize(("kind", "return_"), [("evening", False), ("deletion", False), ("upgrade", True)])
def test_links_that_an_earlier_release_may_have_revoked_do_not_return(feldsher, database, line, kind, return_):
    old_backup(database, 2, 1, kind)
    assert ("Give the players new ones" in feldsher(line)) != return_
    with Store(database) as store:
        assert {bool(seats.find(store, key)) for key in released_links()} == {return_}


def test_an_earlier_releases_damaged_backup_gives_its_own_links(feldsher, database, doors):
    old_backup(database, 2, 1, "evening", "UPDATE mark SET serial = 1")
    rot = "UPDATE entries SET body = x'00' WHERE number = 2"
    old_backup(database, 2, 2, "lost", "UPDATE mark SET serial = 2", "UPDATE seats SET secret = 'new' || secret", rot)
    assert not says(feldsher("restore"), LINKS_LEFT_OUT)
    with Store(database) as store:
        assert not any(seats.find(store, key) for key in released_links())
        [seat] = seats.players(catalog.find(store, "Saltmarsh"))
        assert seat.secret.startswith("new") and seat.present
