"""A whole campaign, out and back."""

import json
import random

import pytest
from bringing import EventHandler, long_story_short
from evenings import SEEDS, SYSTEMS, new_campaign, play, play_evening, quick
from hypothesis import given

from feldsher import Refusal, files
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.house_rules import editing
from feldsher.play import catalog
from feldsher.play.permissions import GM, Viewer
from feldsher.storage.store import Store

PLAYER = Viewer(name="Ann")
CHANGES = {"dnd5e": {"wounds.threshold": "5"}, "demon": {"bleeding.more_than": "0"}}


def exported(campaign):
    return files.export(campaign, "campaign", "en").data


def opened(data):
    return files.import_file(Store(), None, data, "campaign.json").campaign


def evening(system, seed, length=20):
    campaign = new_campaign(system)
    play_evening(campaign, seed, length)
    campaign.perform(Request(editing.change_rules(campaign.world(), CHANGES[system]), Options()))
    play_evening(campaign, seed + 1, length)
    return campaign


def everything(campaign):
    return [(campaign.describe("ru", viewer), campaign.log(viewer, 1000)) for viewer in (GM, PLAYER)]


@quick(12)
@given(SYSTEMS, SEEDS)
def test_export_then_import_is_the_identity_and_play_goes_on_alike(system, seed):
    ours = evening(system, seed)
    theirs = opened(exported(ours))
    assert exported(theirs) == exported(ours)
    assert everything(theirs) == everything(ours)
    for line in ["redo", "undo", f"undo {max(ours.last() - 5, 1)}", *["undo"] * 8]:
        assert bool(play(ours, line)) == bool(play(theirs, line))
        assert theirs.describe("en") == ours.describe("en")
        assert editing.settings(theirs.world()) == editing.settings(ours.world())


def test_an_empty_campaign_and_one_with_imports_come_back():
    desk = EventHandler()
    assert everything(opened(exported(desk.campaign))) == everything(desk.campaign)
    desk.take(long_story_short())
    desk.take("1+;Шрам", table="fire")
    assert everything(opened(exported(desk.campaign))) == everything(desk.campaign)


def test_a_taken_name_gets_a_number_and_a_key_applies_once():
    desk = EventHandler()
    data, store = exported(desk.campaign), desk.campaign.store
    for more in ({"key": "a"}, {"key": "a"}, {}, {"name": "Копия"}):
        assert files.import_file(store, desk.campaign, data, "", **more).record is None
    assert [each.name for each in catalog.listed(store)] == ["test", "test 2", "test 3", "Копия"]


def test_only_the_gm_takes_or_brings_a_campaign():
    desk = EventHandler()
    desk.refuses(exported(desk.campaign), "Only the GM", viewer=PLAYER)
    desk.refuses(exported(desk.campaign), "cannot be opened from here", may_create=False)
    assert "campaign" not in [each.key for each in files.exports(desk.campaign, PLAYER)]
    with pytest.raises(Refusal, match="Only the GM"):
        desk.export("campaign", viewer=PLAYER)


@pytest.fixture(scope="module")
def written():
    desk = EventHandler(
        "dnd5e", "add Bor --hp 40 --con 14 --level 5 --hit-die d12", "hit Bor 7 fire --crit", "heal Bor 1", "undo"
    )
    return exported(desk.campaign).decode()


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"version": 3', '"version": 4', "newer Feldsher"),
        ('"system": "dnd5e"', '"system": "gurps"', "does not know the game"),
        ('"hp": 33', '"hp": 40', "not where the log leads"),
        ('"hp"],40,33', '"hp"],39,33', "Entry 2: it does not follow"),
        ('"hp"],33,34', '"hp"],33,99', "Entry 3:"),
        ('"type":"fire","count":1', '"type":"love","count":1', "Entry 2: Bor: type"),
        ('"hit_die":12', '"hit_die":0', "Entry 1:"),
        ('"verb":"heal"', '"verb":"kiss"', "cannot play"),
        ('["7","fire"]', '["7","love"]', "Entry 2:"),
        ('"target":3', '"target":2', "Entry 4: it does not follow"),
        ('"thunder": [', '"acid": [', "no table for thunder"),
        ('"threshold": 12', '"threshold": 0', "wounds.threshold"),
        ('"roll": "4-6"', '"roll": "4-5"', "severity.1: no row for 6"),
    ],
)
def test_an_edit_that_play_could_not_have_made_is_refused(written, old, new, saying):
    assert old in written
    EventHandler().refuses(written.replace(old, new), saying)


def test_a_harmless_edit_is_taken_and_control_codes_are_not(written):
    edited = json.dumps(json.loads(written.replace("Bor", "Борис").replace('"GM"', '"G\\u001b[2J"')), sort_keys=True)
    campaign = opened(edited.encode("utf-16"))
    assert campaign.describe("en", name="Борис")["hp"] == 33
    assert campaign.entry(1).author == "G [2J"


def test_a_file_cut_off_anywhere_is_refused(written):
    for length in random.Random(1).sample(range(1, len(written) - 2), 15):
        EventHandler().refuses(written[:length], "breaks off")


def test_from_the_terminal(feldsher, tmp_path, monkeypatch, database):
    monkeypatch.chdir(tmp_path)
    feldsher("new Солтмарш --system demon")
    feldsher("add Vic")
    feldsher("export save.json")
    feldsher("hit Vic 2 bashing --no-soak")
    feldsher("экспорт save.json")
    shown = feldsher("show --json")
    assert "where the campaigns are kept" in feldsher(["export", str(database), "--yes"], 1)
    assert "cannot be written" in feldsher("export nowhere/save.json", 1)
    assert "ending says what to export" in feldsher("export save.pdf", 1)

    monkeypatch.setenv("FELDSHER_DB", str(tmp_path / "other.db"))
    imported = json.loads(feldsher("import save.json --json"))
    assert imported == {"campaign": "Солтмарш", "system": "demon", "entries": 2, "put_away": False}
    assert feldsher("show --json") == shown
    feldsher("new Other --system demon")
    assert "already exists" in feldsher("export save.json", 1)
    feldsher("export save.json --yes")
    assert json.loads((tmp_path / "save.json").read_bytes())["name"] == "Other"
