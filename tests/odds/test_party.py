"""O2: “at least one” leaves out monsters and whatever is already so, and nobody fells the fallen."""

import pytest
from saying import says
from tables import Table

from feldsher import chances
from feldsher.core.odds_results import NOT_COUNTED
from feldsher.odds.report import ANYONE

BOR, MIA = (f"add {name} --hp 12 --con 10 --level 1 --hit-die d8 --ac 10" for name in ("Bor", "Mia"))
LEFT_OUT = "leaves out monsters, and whatever is already so"
BOTH_WAYS = pytest.mark.parametrize("flags", ["", "--estimate --seed 1"])


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("feldsher.dice.chances.sampling.RUNS", 400)


@BOTH_WAYS
def test_a_dead_goblin_is_no_death_in_the_party(flags):
    table = Table(
        "dnd5e", BOR, MIA, "summon goblin", "order Bor=9 Mia=8 Goblin=7", "hit Goblin 99 fire", "token Bor fire"
    )
    answer = table.campaign.chances(f"end-combat {flags}")
    assert answer.values["party"]["dead"] == 0 < answer.values["party"]["injury"]


@BOTH_WAYS
def test_a_blast_counts_neither_monsters_nor_the_fallen(flags):
    campaign = Table("dnd5e", BOR, MIA, "summon goblin --count 2", "set Mia --hp 0").campaign
    answer = campaign.chances(f"hit Bor 1d4+9 fire --also Mia --also Goblin {flags}")
    own, party = answer.values["chances"], answer.values["party"]
    assert own["Goblin 1"]["dead"] == 1 > party["dead"] == own["Mia"]["dead"] > 0
    assert party["unconscious"] == own["Bor"]["unconscious"] and LEFT_OUT in answer.text
    only_foes = campaign.chances(f"hit Goblin 1 2d6 fire --also Goblin 2 {flags}")
    assert only_foes.values["party"] == {"dead": 0, "unconscious": 0, "doomed": 0}
    assert not says(only_foes.text, ANYONE, NOT_COUNTED)


@BOTH_WAYS
@pytest.mark.parametrize("question", ["encounter --foe ogre:2 --rounds 1", "replay"])
def test_whoever_began_a_fight_down_and_doomed(question, flags):
    table = Table("dnd5e", BOR, MIA, "set Mia --hp 0 --dies-in 3", "hit Bor 12 fire")
    table("heal Bor 12")
    answer = chances(f"{question} {flags}", campaign=table.campaign)
    own, party = answer.values["chances"], answer.values["party"]
    assert party == own["Bor"] and own["Mia"]["death"] == 1 and own["Mia"]["unconscious"] > 0.8
    assert LEFT_OUT in answer.text


@BOTH_WAYS
def test_in_demon_too(flags):
    campaign = Table("demon", "add Vic", "add Ann", "hit Vic 7 lethal --no-soak").campaign
    line = f"shoot-out --foes 2 --pool 4 --with heavy-pistol --range 5 --rounds 1 {flags}"
    answer = chances(line, campaign=campaign).values
    assert answer["chances"]["Vic"]["unconscious"] == 1
    assert answer["party"]["unconscious"] == answer["chances"]["Ann"]["unconscious"] < 0.5
    shot = campaign.chances(f"shoot 3 Vic --with light-pistol --range 5 {flags}").values
    assert shot["party"]["unconscious"] == 0 < shot["chances"]["Vic"]["unconscious"]
    assert "incapacitated" not in shot["chances"]["Vic"]  # which the page shows as the chance to fell


@pytest.mark.parametrize("down", ["set Bor --hp 0", "effect Bor unconscious"])
def test_nobody_fells_the_fallen(down):
    campaign = Table("dnd5e", BOR, "summon ogre", down).campaign
    assert campaign.chances("attack Ogre Bor").values["chances"]["Bor"]["felled"] == 0
