"""Weeks of play, renames, namesakes, kills, losses, restores and wrong clocks, against a model of what is safe.

FELDSHER_FUZZ multiplies the number of sequences, for a longer run.
"""

import os
import random
import shutil
import sqlite3
import time
import warnings
from contextlib import closing
from itertools import count

import pytest
from hardships import dies_during

from feldsher import Campaign
from feldsher.play import catalog
from feldsher.storage import backups as backups_module
from feldsher.storage.backup_checks import name_second_folder
from feldsher.storage.backups import Backups
from feldsher.storage.copies import connect
from feldsher.storage.restoring import restore
from feldsher.storage.store import Store
from feldsher.web import seats

DAY = 86_400
KEPT = 4
NAMES = ("Saga", "Tale", "Myth")


def logs_in(path):
    """Each campaign's state and entries, byte for byte, by its identity."""
    with closing(connect(path)) as db:
        query = "SELECT body FROM entries WHERE campaign = ? ORDER BY number"
        campaigns = db.execute("SELECT id, identity, snapshot FROM campaigns").fetchall()
        return {key: (state, db.execute(query, (id,)).fetchall()) for id, key, state in campaigns}


def names_in(path):
    with closing(connect(path)) as db:
        return dict(db.execute("SELECT identity, name FROM campaigns ORDER BY id"))


class Weeks:
    def __init__(self, path, other_disk, rng):
        self.path, self.other_disk, self.rng = path, other_disk, rng
        self.clock, self.numbers = 1_800_000_000, count(1)
        # What the file must hold; the ends of the evenings; and the states that must be within reach for ever.
        self.now, self.evenings, self.for_ever = {}, [], []
        self.paused = False
        # The campaign that each link must open, or None once it is revoked.
        self.links = {}
        self.new_campaign()
        name_second_folder(path, other_disk)

    def changed(self):
        if self.paused:
            self.evenings.append(self.now)
        self.paused, self.now = False, logs_in(self.path)

    def moments(self):
        return [logs_in(moment.paths[0]) for moment in Backups(self.path).listed()]

    def check(self):
        assert logs_in(self.path) == self.now
        moments = self.moments()
        assert moments[0] == self.now
        for state in self.evenings[-KEPT:] + self.for_ever:
            assert state in moments

        self.check_links()

    def check_links(self):
        with Store(self.path) as store, store.reading() as db:
            identities = dict(db.execute("SELECT id, identity FROM campaigns"))
            for key, campaign in self.links.items():
                seat = seats.find(store, key)
                assert (seat and identities[seat.campaign]) == (campaign if campaign in self.now else None)

    def some_campaign(self):
        return self.rng.choice(list(names_in(self.path).items()))

    def free_name(self):
        """Nearly always one that another campaign has had."""
        free = [name for name in NAMES if name not in names_in(self.path).values()] if self.now else NAMES
        return self.rng.choice(free or [f"Saga {next(self.numbers)}"])

    def new_campaign(self):
        Campaign.new(self.free_name(), "demon", database=self.path).close()
        self.changed()

    def rename(self):
        with Store(self.path) as store:
            catalog.rename(catalog.find(store, self.some_campaign()[1]), self.free_name())
        self.changed()

    def delete_and_make_again(self):
        self.new_campaign()
        self.for_ever.append(self.now)
        with Store(self.path) as store:
            catalog.delete(catalog.find(store, name := self.some_campaign()[1]))
        Campaign.new(name, "demon", database=self.path).close()
        self.changed()

    def replace_a_link(self):
        identity, name = self.some_campaign()
        with Store(self.path) as store:
            campaign = catalog.find(store, name)
            for seat in seats.players(campaign):
                seats.revoke(campaign, seat.id)
                self.links[seat.key] = None
            self.links[seats.invite(campaign, None).key] = identity

    def act(self, name, number):
        with Campaign.open(name, database=self.path) as campaign:
            campaign.do(f"wait {number}m")

    def play(self):
        key, name = self.some_campaign()
        self.act(name, next(self.numbers))
        before = self.now
        self.changed()
        assert self.now[key][1][:-1] == before[key][1] and self.now | {key: before[key]} == before

    def kill(self):
        (key, name), number, before = self.some_campaign(), next(self.numbers), self.now
        if hasattr(os, "fork"):
            dies_during(lambda: self.act(name, number), self.rng.randrange(25))
        found = logs_in(self.path)
        assert before[key][1] in (found[key][1], found[key][1][:-1]) and found | {key: before[key]} == before
        if found != before:
            self.changed()
        self.play()

    def pause(self):
        """The next day or week, or a clock that is put a month out either way."""
        if not self.paused:
            self.clock += self.rng.choice([DAY, DAY, 7 * DAY, 30 * DAY, -30 * DAY])
            self.paused = True

    def spoil(self):
        data = self.path.read_bytes()
        self.rng.choice(
            [
                self.path.unlink,
                lambda: self.path.write_bytes(b""),
                lambda: self.path.write_bytes(data[:9000]),
                lambda: self.path.write_bytes(data[:4096] + bytes(len(data) - 4096)),
            ]
        )()

    def lose_the_file(self):
        self.spoil()
        if not self.path.exists():
            for _ in range(self.rng.randrange(4)):  # what opening the table does
                with Store(self.path) as store:
                    seats.renew_gm(store)
        self.recover()

    def lose_the_file_and_start_a_namesake(self):
        name, before = self.some_campaign()[1], self.now
        self.for_ever.append(before)
        self.path.unlink()
        Campaign.new(name, "demon", database=self.path).close()
        self.paused, self.now = False, logs_in(self.path)
        self.play()
        self.replace_a_link()
        self.now = before | self.now
        self.recover()

    def lose_the_disk(self):
        shutil.rmtree(self.path.parent)
        name_second_folder(self.path, self.other_disk)
        self.recover()

    def spoil_the_latest_copy(self):
        (Backups(self.path).folder / "latest.db").write_bytes(b"rot" * 999)
        self.rng.choice([self.play, self.lose_the_file])()
        self.play()

    def recover(self):
        assert restore(self.path).losses == []
        found = logs_in(self.path)
        # A campaign that went with an earlier loss may come back too.
        # It then takes its name back from one that has neither entries nor links.
        used = {key: each for key, each in self.now.items() if each[1] or key in self.links.values() or key in found}
        assert {key: found[key] for key in used} == used
        if found != self.now:
            self.changed()

    def copy_an_old_file_in(self):
        before = self.now
        shutil.copyfile(self.rng.choice(Backups(self.path).listed()).paths[0], self.path)
        self.now = logs_in(self.path)
        if not all(name in self.now and self.now[name][1][: len(log)] == log for name, (_, log) in before.items()):
            self.for_ever.append(before)
        self.paused, self.evenings = False, []
        self.links = {}  # this is no restore, and the links are the old file's
        self.play()

    def go_back(self):
        moments, before = self.moments(), self.now
        number = self.rng.randrange(len(moments))
        key, names = self.rng.choice([None, *moments[number]]), names_in(self.path)
        # An earlier disk's backups remove nothing.
        kept = before if Backups(self.path).listed()[number].foreign else {}
        restore(self.path, number + 1, names.get(key), identity=None if key in names else key)
        expected = before | {key: moments[number][key]} if key else kept | moments[number]
        assert all(names.get(each, name) == name for each, name in names_in(self.path).items())
        if expected != before:
            self.for_ever.append(before)
            self.changed()
        assert self.now == expected
        after = self.moments()
        assert all(moment in after for moment in moments)


STEPS = {
    Weeks.play: 8,
    Weeks.pause: 8,
    Weeks.new_campaign: 1,
    Weeks.rename: 3,
    Weeks.delete_and_make_again: 1,
    Weeks.replace_a_link: 3,
    Weeks.lose_the_file_and_start_a_namesake: 1,
    Weeks.kill: 3,
    Weeks.lose_the_file: 2,
    Weeks.lose_the_disk: 1,
    Weeks.spoil_the_latest_copy: 1,
    Weeks.copy_an_old_file_in: 0.5,
    Weeks.go_back: 3,
}


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("FELDSHER_FUZZ", "1"))))
def test_nothing_acknowledged_is_lost_and_no_way_back_is_destroyed(database, tmp_path, monkeypatch, capsys, seed):
    monkeypatch.setattr(backups_module, "EVENINGS_KEPT", KEPT)
    warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
    rng, weeks = random.Random(seed), None
    monkeypatch.setattr(time, "time", lambda: weeks.clock if weeks else 1_800_000_000)
    (tmp_path / "stick").mkdir()
    weeks = Weeks(database, tmp_path / "stick", rng)
    for step in rng.choices(list(STEPS), list(STEPS.values()), k=45):
        step(weeks)
        weeks.check()
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    assert capsys.readouterr().err == ""
