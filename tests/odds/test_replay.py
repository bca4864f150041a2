"""O3: the combats in a campaign's own log, with the saves and injury rolls left to chance."""

import shutil
from pathlib import Path

import pytest
from evenings import new_campaign, play, play_evening
from tables import Table

from feldsher import Refusal, chances, odds
from feldsher.play import catalog
from feldsher.storage.store import Store

BOR = "add Bor --hp 30 --con 14 --level 3 --hit-die d10 --ac 12"
MIA = "add Mia --hp 12 --con 10 --level 3 --hit-die d6 --ac 12"


def replay(table, more="", **how):
    return chances(f"replay {more}", campaign=table.campaign, **how).values


def fought(*lines, rules=None):
    table = Table("dnd5e", BOR, MIA, rules=rules)
    for seed, line in enumerate(lines):
        table.campaign.do(f"{line} --seed {seed}")
    return table


def test_the_blows_stay_as_they_fell_and_the_rolls_after_them_do_not():
    table = fought()
    table("hit Bor 2d8+4 fire --crit", 7, 8)
    ahead = table.campaign.chances("end-combat").values["chances"]["Bor"]
    unfinished = replay(table)
    table.campaign.do("end-combat --seed 1")
    assert replay(table) == unfinished
    assert unfinished["chances"]["Bor"]["maimed"] == ahead["maimed"] > 0
    assert unfinished["chances"]["Bor"]["death"] == ahead["dead"] + ahead["doomed"]
    assert unfinished["chances"]["Mia"]["injury"] == 0


def test_attacks_and_healing_are_the_numbers_that_were_rolled():
    rolled = fought("add Orc --monster --hp 9")
    rolled("attack Orc Mia --to-hit 4 --damage 2d8 --type fire", 2)
    rolled("attack Orc Mia --to-hit 4 --damage 2d8 --type fire", 15, 6, 7)
    rolled("heal Mia 1d4", 3)
    rolled("hit Mia 3 cold")
    typed = fought("hit Mia 13 fire", "heal Mia 3", "hit Mia 3 cold")
    assert replay(rolled) == replay(typed) != replay(fought("hit Mia 13 fire", "heal Mia 4", "hit Mia 3 cold"))


def test_what_a_rule_dealt_to_an_attacker_is_kept_and_what_one_deals_to_its_bearer_is_not_counted_twice():
    def under(then, *lines):
        rules = {"effects": {"thorns": {"rules": [{"when": "damage", "then": [then]}]}}}
        return fought("add Orc --monster --hp 90 --ac 1", *lines, rules=rules)

    pricked = under("attacker hit 12 fire", "effect Orc thorns")
    pricked("attack Mia Orc --to-hit 4 --damage 2 --type fire", 15)
    assert replay(pricked) == replay(fought("hit Mia 12 fire"))
    assert replay(under("hit 4 fire", "effect Mia thorns", "hit Mia 2 fire"))["chances"]["Mia"]["unconscious"] == 0


def test_death_saves_are_left_to_chance_and_first_aid_is_not():
    table = fought("hit Mia 12 fire")
    table("turn Mia", 15, 15)
    # Only a natural 20 wakes her.
    assert replay(table)["chances"]["Mia"]["unconscious"] == pytest.approx(19 / 20, abs=0.001)
    helped = fought("hit Mia 12 fire")
    helped("stabilise Mia --medicine 0", 19, 2)
    helped("turn Mia", 15)
    assert replay(helped)["chances"]["Mia"]["unconscious"] > 0.99


def test_each_combat_begins_as_it_really_did_and_the_chance_is_of_at_least_once():
    one = replay(fought("hit Bor 5 fire --crit"))["party"]["injury"]
    two = fought("hit Bor 5 fire --crit", "end-combat", "rename Bor Boris", "hit Boris 5 fire --crit", "end-combat")
    assert 0 < one < 1
    assert replay(two, "--last 1")["party"]["injury"] == one
    assert replay(two)["chances"]["Boris"]["injury"] == 1 - (1 - one) ** 2


def test_amended_and_struck_entries_count_as_they_now_stand():
    table = fought("hit Bor 3 fire", "hit Mia 9 cold --crit", "hit Mia 2 cold")
    table("amend 3 hit Bor 20 fire --crit")
    table("undo 4")
    assert replay(table) == replay(fought("hit Bor 20 fire --crit", "hit Mia 2 cold"))


def test_other_rules_give_what_playing_by_them_would():
    harsh, lines = {"wounds": {"threshold": 3}}, ("hit Bor 8 fire", "turn Bor", "hit Bor 9 fire", "end-combat")
    tables = replay(fought(*lines), against=harsh)["tables"]
    assert tables["of Bor"]["injury"] == {"before": 0, "after": replay(fought(*lines, rules=harsh))["party"]["injury"]}
    assert tables["comparison"]["injury"]["after"] > 0


def test_a_log_with_no_blow_has_nothing_to_replay():
    with pytest.raises(Refusal, match="nothing to replay"):
        replay(fought("next", "end-combat"))


def test_a_first_release_log_is_replayed(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "release/format-1/campaigns.db", tmp_path)
    with Store(Path(path)) as store:
        world = odds.world_with_log(next(each for each in catalog.listed(store) if each.system == "dnd5e"))
    report = odds.answer(odds.read_question(["replay"], world), world.rules, asking=odds.Asking(estimate="never"))
    assert 0 < report.party[0].value < report.party[1].value


def test_the_exact_answer_is_what_playing_a_random_evening_again_comes_to():
    campaign = new_campaign("dnd5e")
    play_evening(campaign, 1, length=30)
    # Chance may have brought no blow.
    for line in ("add Late --hp 30 --con 12 --level 3 --hit-die d8", "hit Late 25 fire --crit"):
        assert play(campaign, line)
    world = odds.world_with_log(campaign)
    exact, played = (
        odds.answer(
            odds.read_question(["replay"], world), world.rules, asking=odds.Asking(estimate=how, seed=1, cores=1)
        )
        for how in ("never", "always")
    )
    for one, other in zip(exact.shown("en"), played.shown("en"), strict=True):
        assert [f.value for f in one.figures] == pytest.approx([f.value for f in other.figures], abs=0.02)
