"""A note and a refusal are known by the phrase that they were made from, whatever its words."""

import pytest
from msgspec.structs import replace
from saying import says
from tables import Table

from feldsher import Refusal
from feldsher.core.settings import AT
from feldsher.games.dnd5e.model import words as say
from feldsher.play.log.history import PLAYS_DIFFERENTLY
from feldsher.text import Text
from feldsher.text.durations import TOO_LONG
from feldsher.text.phrases import key_of


def test_a_phrase_is_known_by_its_constant():
    assert key_of(say.DYING) == key_of(replace(say.DYING, gm_only=True)) == "DYING"
    assert key_of(say.HP_LOST) != key_of(say.HP_REGAINED)  # which read alike


def test_a_stored_note_is_known_after_its_phrase_is_reworded(monkeypatch):
    table = Table("dnd5e", "add Bor --hp 9 --con 16 --level 5 --hit-die d12", "hit Bor 9 fire")
    monkeypatch.setattr(say, "DYING", replace(say.DYING, en="drops", ru="падает"))
    told = [note.text.en for note in table.campaign._campaign.entry(2).notes if note.tells(say.DYING)]
    assert len(told) == 1 and told != ["drops"]


def test_a_refusal_keeps_its_phrase_when_it_is_told_where_it_arose():
    with pytest.raises(Refusal) as caught:
        Table("demon")("wait 9999w")
    placed = Refusal(AT, where="a", refusal=Refusal(AT, where="b", refusal=caught.value))
    assert placed.phrase == TOO_LONG and placed.inner is caught.value
    assert Refusal(Text("No.", "Нет.")).inner is None


def test_an_amendment_tells_a_later_entry_that_ends_in_other_bad_news():
    table = Table("demon", "add Vic", "hit Vic 3 lethal --no-soak", "hit Vic 4 lethal --no-soak")
    # Vic dies where they had passed out, with the same rolls and as many lines.
    assert says(table("amend 2 hit Vic 4 lethal --no-soak").text, PLAYS_DIFFERENTLY)
