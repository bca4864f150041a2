"""A link, a seat in a chat, a held roll and a waiting action belong to a character, and never to a name."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from evenings import new_campaign, play

from feldsher.chat.conversation.tables import ChatTables
from feldsher.core.parsing.line import split
from feldsher.play import catalog, flow, waiting
from feldsher.storage.chat_events import Person
from feldsher.storage.store import Store
from feldsher.text import Refusal
from feldsher.web import seats

RELEASED = sorted(Path(__file__).parents[1].glob("release/format-*"))
ANN = Person("2", "Ann", "en")


class Seated:
    """One player on a phone and one in a chat, who have the same character."""

    def __init__(self, name="Bor", *lines):
        self.campaign = new_campaign("dnd5e")
        self.play(*lines)
        self.link, self.tables = seats.invite(self.campaign, name).id, ChatTables(self.campaign.store, "telegram 1")
        self.table = self.tables.bind("-100", self.campaign.id, "1", "en")
        self.tables.seat(self.table, ANN, name)

    @property
    def sender(self):
        return seats.player(self.campaign, self.link).sender

    def play(self, *lines):
        """The character whom they then run."""
        for line in lines:
            self.campaign.perform(self.campaign.read(split(line)))
        if hasattr(self, "link"):
            assert self.tables.viewer(self.table, ANN).character == self.sender.viewer.character
            return self.sender.viewer.character
        return None

    def send(self, line):
        return flow.play(self.campaign, self.campaign.read(split(line), self.sender.viewer), self.sender)

    def answer(self, said):
        [pending] = flow.asked_of(self.campaign, self.sender)
        return flow.answer(self.campaign, self.sender, pending.id, pending.step, said)


@pytest.mark.parametrize("flags", ["", " --hidden"])
def test_a_namesake_is_not_theirs_and_undo_gives_their_own_back(flags):
    seated = Seated()
    assert seated.play("remove Bor", f"summon wight --name Bor{flags}") is None
    # A hidden namesake changes nothing that they see.
    assert seats.player(seated.campaign, seated.link).character == ("Bor" if flags else None)
    with pytest.raises(Refusal):
        seated.send("hit Bor 1 fire")
    assert seated.play("undo", "undo") == "Bor"
    assert seated.play("remove Bor", "rename Mia Bor") is None
    assert seated.play("undo", f"undo {seated.campaign.last() - 1}") == "Bor"


def test_a_new_hero_of_that_name_can_have_a_player_of_their_own():
    seated = Seated()
    seated.play("remove Bor", "add Bor --hp 9 --con 10 --level 1 --hit-die d8")
    other = seats.invite(seated.campaign, "Bor")
    assert other.viewer.character == "Bor" and seated.play("undo", "undo") == "Bor"
    assert seats.player(seated.campaign, other.id).viewer.character is None


def test_a_name_that_is_put_right_by_an_amendment_keeps_its_player():
    hero = "--hp 9 --con 10 --level 1 --hit-die d8"
    seated = Seated("Bro", f"add Bro {hero}")
    assert seated.play(f"amend 5 add Brand {hero}") == "Brand"
    assert seated.play("undo") == "Bro"
    assert seated.play("redo") == "Brand"
    assert seated.play("amend 5 summon wight") is None
    assert seated.play("undo") == "Brand"


def test_a_name_given_in_hiding_is_not_told_to_the_player():
    seated = Seated()
    seated.play("set Bor --hidden", "rename Bor Traitor")
    assert seats.player(seated.campaign, seated.link).character == "Bor"
    assert seated.play("reveal Traitor") == "Traitor"


def test_a_waiting_action_and_its_rolls_follow_a_rename_and_pass_to_no_namesake():
    seated = Seated()
    seated.send("attack Bor Mia --to-hit 50 --damage 9d100 --type fire --bonus 1d4 --plus 1d6 cold --dice ask")
    seated.answer("15")
    seated.answer("1")
    [faces] = seated.answer("").pending.rolled.values()
    seated.play("remove Bor", "summon wight --name Bor")
    assert not waiting.listed(seated.campaign)
    assert not waiting.held(seated.campaign, flow.Viewer(name="Ben", character="Bor"))
    seated.play("undo", "undo", "rename Bor Boris", "rename Mia Bor")
    record = seated.answer("2").record
    assert record.line.en.startswith("attack Boris Bor ")
    assert [(roll.who, roll.faces) for roll in record.rolls[:3]] == [("Boris", each) for each in ((15,), (1,), faces)]


def test_a_waiting_action_is_not_turned_on_its_targets_namesake():
    seated = Seated()
    seated.send("attack Bor Mia --to-hit 5 --damage 1 --type fire --dice ask")
    seated.play("remove Mia", "rename Ada Mia")
    with pytest.raises(Refusal, match="“Mia” is no longer here"):
        seated.answer("20")


def test_the_right_to_undo_is_the_characters():
    seated = Seated()
    entry = seated.send("hit Bor 1 fire").record.number
    seated.play("rename Bor Boris --secret", "rename Mia Bor --secret")
    assert seated.campaign.undoable(flow.Viewer(name="Ben", character="Bor")) is None
    assert seated.campaign.undoable(seated.sender.viewer) == entry
    seated.send("undo")
    assert seated.campaign.world().state["Boris"].hp == 45


@pytest.mark.parametrize("released", RELEASED, ids=lambda folder: folder.name)
def test_an_old_link_and_seat_are_their_characters_from_then_on(released, tmp_path):
    with Store(shutil.copyfile(released / "campaigns.db", tmp_path / "old.db")) as store:
        campaign, tables = catalog.find(store, "Saltmarsh"), ChatTables(store, "telegram 1")

        def running(*lines):
            assert all(play(campaign, line) for line in lines)
            return seats.players(campaign)[0].viewer.character, tables.viewer(tables.open_in("-100"), ANN).character

        assert running() == ("Bor", "Mia")
        assert running("remove Bor", "summon wight --name Bor", "rename Mia Mira") == (None, "Mira")
        assert running("undo", "undo", "undo") == ("Bor", "Mia")
        # This adds them again, and in format 1 that gives them their first real identities.
        assert running(f"amend 1 {campaign.entry(1).line.en}") == ("Bor", "Mia")
        assert running("undo") == ("Bor", "Mia")


def test_an_old_link_that_had_already_passed_to_a_monster_goes_back_to_its_hero(tmp_path):
    with Store(tmp_path / "old.db") as store:
        campaign = new_campaign("dnd5e", store)
        link = seats.invite(campaign, "Bor").id
        assert play(campaign, "remove Bor") and play(campaign, "summon wight --name Bor")
        with closing(sqlite3.connect(store.path)) as db, db:
            db.execute("UPDATE seats SET identity = '? Bor'")  # as the migration leaves it
        assert seats.player(campaign, link).viewer.character is None
        assert play(campaign, "undo") and play(campaign, "undo")
        assert seats.player(campaign, link).viewer.character == "Bor"


def test_a_namesake_does_not_free_a_link_to_take_another_hero():
    seated = Seated()
    seated.play("remove Bor", "summon wight --name Bor")
    with pytest.raises(Refusal, match="Only the GM"):
        seats.claim(seated.campaign, seated.link, "Mia")
    assert seats.assign(seated.campaign, seated.link, "Mia").character == "Mia"
