"""A note and a refusal are known by the phrase that they were made from, whatever its words."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from saying import says
from tables import Table

from feldsher import Refusal, files
from feldsher.core import rolling
from feldsher.core.actions.turn_order import TURN_STARTS
from feldsher.core.settings import AT
from feldsher.games.dnd5e.combat import initiative
from feldsher.games.dnd5e.model import words as say
from feldsher.play.log.history import PLAYS_DIFFERENTLY
from feldsher.storage.store import Store
from feldsher.text import Text
from feldsher.text.durations import TOO_LONG
from feldsher.web.views.log import entry_view


def test_phrases_of_one_name_are_told_apart_and_a_copy_is_not():
    assert rolling.ROLLED.identity != initiative.ROLLED.identity
    assert say.DYING.identity == replace(say.DYING, gm_only=True, tone="plain").identity


def test_a_stored_note_is_known_after_its_phrase_is_reworded():
    table = Table("dnd5e", "add Bor --hp 9 --con 16 --level 5 --hit-die d12", "turn Bor")
    reworded = replace(TURN_STARTS, en="moves", ru="ходит")
    told = [note.text.en for note in table.campaign._campaign.entry(2).notes if note.tells(reworded)]
    assert told == [TURN_STARTS.en]


@pytest.mark.parametrize("released", ["format-1", "format-2"])
def test_what_is_looked_for_is_found_in_a_released_log(released):
    """This also fails if one of their keys is changed, which would lose every note stored under it."""
    exported = (Path(__file__).parents[1] / "release" / released / "dnd5e.json").read_bytes()
    campaign = files.import_file(Store(), None, exported, "").campaign
    log, aloud = campaign.log(count=100), campaign.world().overview().aloud
    assert any(entry_view(record, aloud, "en").aloud for record in log)
    assert any(note.tells(TURN_STARTS) for record in log for note in record.notes) or released == "format-1"
    stored = {"INJURED", "DOOMED", "SEVERITY_ROLLED", "ESCALATES", "EXCESS_DEADLY", "EXCESS_HARMLESS", "INJURY_ROLLED"}
    assert {phrase.key for phrase in aloud.cards + aloud.rolls} == stored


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


def test_an_amendment_tells_a_later_save_that_now_fails_with_the_same_face():
    table = Table("dnd5e", "add Bor --hp 9 --con 16 --level 5 --hit-die d12")
    table("save Bor con --dc 12", 10)
    assert says(table("amend 1 add Bor --hp 9 --con 8 --level 5 --hit-die d12").text, PLAYS_DIFFERENTLY)
