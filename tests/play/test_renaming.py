"""Everything that refers to a character or a thing follows a new name."""

import re
from itertools import takewhile

import msgspec
import pytest
from evenings import SEEDS, SYSTEMS, new_campaign, play, play_evening, quick
from hypothesis import given

from feldsher.core.actions.renaming import renamed, with_names
from feldsher.core.parsing.line import split
from feldsher.games.dnd5e.actions.fight import Hit
from feldsher.play.corrections import to_try
from feldsher.play.permissions import ONLOOKER
from feldsher.web import seats


def played(system, *lines):
    campaign = new_campaign(system)
    for line in lines:
        campaign.perform(campaign.read(split(line)))
    return campaign


@quick(8)
@given(SYSTEMS, SEEDS)
def test_no_trace_of_an_old_name_is_left_in_the_state(system, seed):
    campaign = new_campaign(system)
    play(campaign, "order --roll")
    play_evening(campaign, seed, 25, corrections=False)
    state = campaign.world().state
    later = renamed(state, {name: f"N{place}" for place, name in enumerate(state.names())})
    stored = msgspec.json.encode(msgspec.structs.replace(later, ids=(), revealed=())).decode()
    # A kind of monster may be called the same, in both languages, and so may a group that they are not in.
    assert [name for name in state.names() if re.search(f'(?<!"en":)(?<!"ru":)(?<!"group":)"{name}"', stored)] == []
    assert [c.group for c in later.characters] == [c.group for c in state.characters]
    assert list(later.identities().values()) == list(state.identities().values())


def test_owners_and_doctors_follow():
    campaign = played("demon", "hit Vic 2 bashing --no-soak", "admit Vic --doctor Doc --care modern")
    for line in ("rename Doc to Doctor Quinn", "rename Gun Griff", "rename Betsy BETSY"):
        assert play(campaign, line)
    state = campaign.world().state
    assert (state["Vic"].stay.doctor, state.item("BETSY").owner) == ("Doctor Quinn", "Griff")
    assert play(campaign, "rename Vic betsy") is None


def test_a_seat_stays_with_its_character_through_undo_and_a_namesake():
    campaign = new_campaign("dnd5e")
    bor, mia = seats.invite(campaign, "Bor"), seats.invite(campaign, "Mia")

    def seated(line):
        assert play(campaign, line)
        return [seats.player(campaign, seat.id).character for seat in (bor, mia)]

    assert seated("rename Bor Boris") == ["Boris", "Mia"]
    assert seated("undo") == ["Bor", "Mia"]
    assert seated("redo") == ["Boris", "Mia"]
    assert seated("remove Mia") == ["Boris", "Mia"]
    assert seated("rename Ada Mia") == ["Boris", None]


@pytest.mark.parametrize(
    ("correction", "name", "hp"),
    [
        ("amend 5 hit Bor 3 fire", "Boris", 36),
        ("amend 5 hit Boris 3 fire", "Boris", 36),
        ("amend 6 rename Bor Brand", "Brand", 38),
        ("undo 6", "Bor", 38),
    ],
)
def test_an_amendment_across_a_rename_keeps_the_character_and_the_dice(correction, name, hp):
    campaign = played("dnd5e", "hit Bor 1 fire", "rename Bor Boris", "hit Boris 2d4 cold --dice 2,4", "turn Boris")
    request = campaign.read(split(correction))
    foreseen = to_try(campaign, request).command.foresee(campaign.world())
    *_, last = takewhile(lambda note: note.text.en != "The entry would read:", foreseen)
    assert last.text.en == "No die is rolled again."
    assert campaign.perform(request).rolls == ()
    state = campaign.world().state
    assert (state[name].hp, state.turn) == (hp, name)


def test_a_hidden_character_stays_hidden_under_both_names():
    campaign = new_campaign("dnd5e")
    seen = campaign.log(ONLOOKER)
    for line in ("add Spy --monster --hp 9 --hidden", "hit Spy 1 fire", "rename Spy Brand", "hit Brand 1 fire"):
        assert play(campaign, line)
    assert campaign.log(ONLOOKER) == seen
    assert play(campaign, "reveal Brand")
    assert len(campaign.log(ONLOOKER)) == len(seen) + 5


def test_a_name_that_is_also_an_ability_leaves_a_save_alone():
    world = played("dnd5e", "rename Bor dex").world()
    hit = with_names(Hit(name="dex", damage=(("8", "fire"),), save="dex", dc=10), {"dex": "Dexter"}, world.state)
    assert (hit.name, hit.save) == ("Dexter", "dex")
