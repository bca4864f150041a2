"""A long wait ends a fight that nobody has ended."""

import pytest
from demon import mortals
from dnd5e import heroes
from saying import says

from feldsher.core.actions.lapsing import LAPSES
from feldsher.play.permissions import ONLOOKER

DND = ("order Tom=15 Kira=9", "next")
SHAKEN = {"own": {"shaken": {"when": "combat-end", "then": ["effect poisoned"]}}}


def fight(t):
    shown = t.campaign.show()
    return shown["order"], shown["turn"], shown["round"]


@pytest.mark.parametrize("line", ["wait 18d", "wait 1h", "rest short", "rest long", "downtime 1w"])
def test_a_combat_lapses(line):
    t = heroes.table(*DND)
    assert says(t(line).text, LAPSES)
    assert fight(t) == ([], None, 0)
    t.has("Tom", initiative=None)
    assert not says(t(line).text, LAPSES)


def test_a_shorter_wait_leaves_it_and_the_table_says_what_is_short():
    t = heroes.table(*DND, "wait 59m")
    assert fight(t) == (["Tom", "Kira"], None, 1)
    assert fight(heroes.table(*DND, "wait 10m", fight={"lapses_minutes": 10})) == ([], None, 0)


def test_bleeding_and_effects_end_with_it_and_tokens_wait_to_be_rolled():
    t = heroes.table(*DND, "hit Kira 30 fire --crit", "effect Tom poisoned --lasts combat")
    t.has("Kira", bleeding_wounds=1)
    t("wait 18d")
    t.has("Kira", bleeding_wounds=0, wounds=1, tokens={"fire": 1}, injuries=[])
    t.has("Tom", effects=[])
    t("end-combat", 3, 3, 3, 3, 20, 20)
    assert len(t["Kira"]["injuries"]) == 1


def test_a_rule_for_the_end_of_a_combat_waits_for_the_tokens():
    assert heroes.table(*DND, "wait 1h", **SHAKEN)["Tom"]["effects"]
    t = heroes.table(*DND, "token Kira fire", "wait 1h", **SHAKEN)
    t.has("Tom", effects=[])
    t("end-combat", 3, 3, 3, 3, 20, 20)
    assert t["Tom"]["effects"]


def test_the_doomed_do_not_escape_a_count_that_runs_only_in_combat():
    t = heroes.table(*DND, "set Tom --dies-in 3", "wait 1h", countdown={"only_in_combat": True})
    t.has("Tom", status="dead")


@pytest.mark.parametrize(("line", "faces"), [("wait 1h", []), ("until-discharge", mortals.pool(6, 1))])
def test_demons_order_lapses(line, faces):
    t = mortals.table("set Eve --bashing 1", "admit Eve --doctor Lev --care village", "order Ash=9 Lev=5 Eve=2", "next")
    t(line, *faces)
    assert fight(t) == ([], None, 0)
    t.has("Ash", initiative=None)


def test_players_hear_nothing_of_a_fight_of_the_hidden_alone():
    t = heroes.table("add Spy --monster --hp 5 --hidden", "turn Spy")
    assert says(t("wait 1h").text, LAPSES)
    door = t.campaign._campaign
    assert not any(says(note.say("en"), LAPSES) for note in door.seen(door.last(), ONLOOKER).notes)
