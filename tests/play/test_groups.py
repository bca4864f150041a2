"""Who belongs to a group, and who is offered as a target."""

import pytest
from evenings import new_campaign

from feldsher.core.parsing.line import split
from feldsher.core.targets import Targets, targets
from feldsher.play.permissions import GM, ONLOOKER
from feldsher.text import Refusal

ADD = {"dnd5e": "add {} --monster --hp 5", "demon": "add {}"}
both_games = pytest.mark.parametrize("system", ADD)


def played(system, *lines):
    """A line that begins with `+` adds someone."""
    campaign = new_campaign(system)
    for line in lines:
        campaign.perform(campaign.read(split(ADD[system].format(line[1:]) if line[0] == "+" else line)))
    return campaign


def meant(campaign, typed, viewer=GM):
    return campaign.read(["remove", typed], viewer).command.names


@both_games
def test_a_member_who_gets_a_name_stays_in_the_group_but_players_are_not_told(system):
    campaign = played(system, "+Imp --count 3 --hidden", "rename Imp 2 Farmer", "reveal Imp", "+Imp --count 1")
    assert meant(campaign, "Imp") == ("Imp 1", "Farmer", "Imp 3", "Imp 4")
    assert campaign.world(ONLOOKER).state.members("Imp") == ("Imp 1", "Imp 3", "Imp 4")


@both_games
def test_a_number_in_a_name_makes_no_group(system):
    campaign = played(system, '+"Agent 47"', '+"Agent 3"', "+Agent --count 3")
    assert meant(campaign, "Agent") == ("Agent 1", "Agent 2", "Agent 4")


@both_games
def test_a_group_can_be_numbered_by_hand_and_joined_by_a_rename(system):
    campaign = played(system, '+"Imp 1"', '+"imp 2"', "+Rat --count 2", 'rename Rat 1 "Imp 7"', "remove Imp 1")
    assert (meant(campaign, "Imp"), meant(campaign, "Rat")) == (("imp 2", "Imp 7"), ("Rat 2",))


def test_a_remembered_kind_drops_only_the_number_of_a_group():
    campaign = played("dnd5e", '+"Agent 47"', "+Imp --count 2", "remember Agent 47", "remember Imp 2", "summon Imp")
    state = campaign.world().state
    assert [each.name.en for each in state.own_monsters] == ["Agent 47", "Imp"]
    assert state["Imp"].group == ""


def test_a_total_of_initiative_follows_an_amended_rename():
    campaign = played("dnd5e", "rename Bor Boris", "order Boris=30", "amend 5 rename Bor Brand")
    assert campaign.world().state["Brand"].initiative == 30


def test_targets_are_the_living_of_the_other_side_that_the_viewer_knows_of():
    campaign = played("dnd5e", "remove Goblin", "+Imp --count 2", "+Spy --hidden", "hit Imp 1 9 fire")
    seen, whole = (campaign.world(viewer).overview() for viewer in (ONLOOKER, GM))
    assert targets(seen, "Bor") == Targets(("Imp 2",), ("Mia", "Ada"))
    assert targets(whole, "Imp 2") == Targets(("Bor", "Mia", "Ada"), ("Spy",))
    with pytest.raises(Refusal, match="Spy"):
        targets(seen, "Spy")


def test_with_no_monsters_a_group_is_a_side():
    offered = targets(played("demon", "+Thug --count 3", "rename Thug 3 Joe").world().overview(), "Thug 1")
    assert offered.others == ("Thug 2", "Joe") and "Vic" in offered.likely


def test_with_no_monsters_someone_in_no_group_may_be_on_either_side():
    overview = played("demon", "+Boss", "+Thug --count 2").world().overview()
    assert targets(overview, "Vic") == Targets(("Thug 1", "Thug 2", "Doc", "Az", "Gun", "Boss"), ())


@both_games
@pytest.mark.parametrize("rest", ["Imp=3", "--roll --seed 1"])
def test_a_total_typed_for_someone_hidden_leaves_no_trace_in_the_order_that_players_read(system, rest):
    with_spy = played(system, "+Imp --count 2", "+Spy --hidden", f"order Spy=12 {rest}")
    without = played(system, "+Imp --count 2", f"order {rest}")
    seen, wanted = (campaign.log(ONLOOKER)[-1] for campaign in (with_spy, without))
    assert (seen.line, [note.text for note in seen.notes]) == (wanted.line, [note.text for note in wanted.notes])
