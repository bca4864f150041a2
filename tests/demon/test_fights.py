"""K1 to K7."""

import pytest
from demon.mortals import clock, made_of, pool, table, track

from feldsher.core.parsing.line import split
from feldsher.play.permissions import ONLOOKER, Forbidden, Viewer


def turns(t):
    shown = t.campaign.show()
    return shown["order"], shown["turn"], shown["round"]


def as_player(t, name, line):
    campaign, viewer = t.campaign._campaign, Viewer(name="Masha", character=name)
    return campaign.perform(campaign.read(split(line), viewer), viewer)


@pytest.mark.parametrize(
    ("written", "dice", "difficulty"),
    [
        ("intelligence+occult", 4, 6),
        ("интеллект + оккультизм+1", 5, 6),
        ("wits+street-art-1", 2, 6),
        ("dexterity+brawl", 1, 6),
        ("Dex+stealth", 1, 7),
        ("torment", 4, 6),
        ("strength+2 --damage", 5, 6),
    ],
)
def test_k1_a_pool_of_traits_counts_wounds_armour_and_an_untrained_skill(written, dice, difficulty):
    t = table("set Ash --ability Оккультизм=3 --ability Street art=2 --torment 4 --armour 2 --lethal 2")
    assert made_of(t, f"roll {written} --by Ash") == (dice, difficulty)


def test_k1_abilities_are_set_changed_and_dropped():
    t = table("set Eve --ability Hacking=2 --ability medicine=1 --ability law=1", "set Eve --ability hacking=0")
    assert {key: dots for key, dots in t["Eve"]["traits"].items() if dots == 1} == {"medicine": 1, "law": 1}
    t.refuses("roll wits+hacking --by Eve", saying="no trait “hacking”")
    t.refuses("roll dexterity + brawll --by Eve", saying="Did you mean “brawl”?")
    t.refuses("roll dexterity+brawl", saying="--by")


@pytest.mark.parametrize(
    ("weapon", "attack", "difficulty", "damage", "mark"),
    [
        ("punch", 4, 6, 0, "/"),
        ("kick", 4, 7, 1, "/"),
        ("claws", 4, 6, 2, "*"),
        ("club", 3, 7, 2, "/"),
        ("hammer", 3, 7, 2, "/"),
        ("knife", 3, 7, 1, "X"),
        ("sword", 3, 7, 2, "X"),
        ("axe", 3, 7, 3, "X"),
    ],
)
def test_k2_each_weapon(weapon, attack, difficulty, damage, mark):
    t = table("set Ash --brawl 1", "set Eve --stamina 0")
    rolls = t(f"attack Ash Eve --with {weapon}", *pool(attack, 2), *pool(3 + damage + 1, 1)).rolls
    assert (rolls[0]["difficulty"], track(t, "Eve")) == (difficulty, mark)


@pytest.mark.parametrize(
    ("defence", "dice"),
    [("--dodge 4", 4), ("--parry 1", 1), ("уклоняется", 3), ("блокирует", 4), ("--defence parry", 5)],
)
def test_k2_a_defence_takes_its_successes_off(defence, dice):
    t = table("set Eve --dodge 1 --brawl 2 --melee 3")
    t(f"attack Ash Eve --with knife {defence}", *pool(3, 1), *pool(dice, 1))
    t(f"attack Ash Eve --with knife {defence}", *pool(3, 3), *pool(dice, 1), *pool(5, 2))
    assert track(t, "Eve") == "XX"


def test_k2_wounds_cut_the_damage_down_to_one_die():
    t = table("set Ash --lethal 6 --dexterity 6")
    t("attack Ash Eve --with knife", 10, 10)
    assert track(t, "Eve") == "X"
    t.refuses("attack Lev Eve --with knife --dodge 2 --block 2", saying="one defence")


def test_k2_the_forge_works_on_a_knife_at_the_hammers_difficulty():
    t = table("item Fang --kind нож --owner Ash")
    assert t("enhance Ash Fang", *pool(6, 3)).rolls[0]["difficulty"] == 5
    assert made_of(t, "attack Ash 0 --with Fang") == (3, 4)
    assert made_of(t, "attack Lev 0 --with Fang") == (2, 6)


def test_k3_initiative_and_the_round_at_the_end_of_the_order():
    t = table("set Eve --lethal 4 --bleeding", "add Imp --hidden", "set Imp --dead")
    t("order --roll Lev=9", 8, 4)
    assert [t[name]["initiative"] for name in ("Eve", "Lev", "Ash")] == [10, 9, 9]
    for name in ("Eve", "Ash", "Lev"):
        t("next")
        assert turns(t) == (["Eve", "Ash", "Lev"], name, 1)
    t("next", *pool(2))
    assert (turns(t)[1:], clock(t), track(t, "Eve")) == (("Eve", 2), 3, "XXXXX")
    t("end-scene")
    assert turns(t) == ([], None, 0)


def test_k3_totals_outlast_an_order_by_hand_and_a_newcomers_roll():
    t = table("order Eve=9 Lev=7 Ash=5", "order Lev Eve Ash", "next", "add Kim")
    t("order --roll", 2)
    assert [(name, t[name]["initiative"]) for name in turns(t)[0]] == [("Lev", 7), ("Eve", 9), ("Kim", 6), ("Ash", 5)]


def test_k3_in_a_whole_order_whoever_cannot_roll_goes_last():
    t = table("set Eve --unconscious")
    t("order Eve Lev=3 Ash --whole --roll", 1)
    assert turns(t)[0] == ["Ash", "Lev", "Eve"]


def test_k3_the_first_in_the_order_may_bleed_to_death_as_the_round_ends():
    t = table("set Eve --lethal 7 --no-unconscious --bleeding --stamina 3", "next", "next", "next")
    t("next --active Eve", *pool(3, 1), *pool(3))
    assert turns(t)[1:] == ("Lev", 2)


def test_k3_a_player_rolls_once_for_their_own_and_the_gm_for_the_rest():
    t = table()
    as_player(t, "Lev", "initiative Lev --dice 10")
    for line in ("initiative Lev", "initiative Eve", "order --roll", "next", "attack Ash Eve --with punch"):
        with pytest.raises(Forbidden):
            as_player(t, "Lev", line)
    as_player(t, "Lev", "attack Lev Eve --with punch --dice 2,2")
    t("order --roll", 1, 1)
    t("next")
    t("add Kim")
    t("initiative Kim", 3)
    assert turns(t) == (["Lev", "Kim", "Ash", "Eve"], "Lev", 1)


def test_k3_a_hidden_turn_looks_like_the_rest_of_the_one_before():
    t = table("add Imp --hidden", "order Eve=5 Imp=4 Lev=3 Ash=2", "next")
    campaign = t.campaign._campaign
    seen = campaign.describe("en", viewer=ONLOOKER), [record.number for record in campaign.log(ONLOOKER, 9)]
    t("next")
    assert turns(t)[1] == "Imp"
    assert (campaign.describe("en", viewer=ONLOOKER), [record.number for record in campaign.log(ONLOOKER, 9)]) == seen
    assert "Imp" not in repr([(record.line, record.notes) for record in campaign.log(ONLOOKER, 9)])


def test_k3_a_replayed_next_keeps_its_character():
    t = table("order Eve Lev Ash", "next", "next", "amend 4 order Ash Eve Lev")
    assert turns(t) == (["Ash", "Eve", "Lev"], "Lev", 1)


@pytest.mark.parametrize(
    ("line", "faces", "lost"),
    [
        ("roll 2 --by Ash", pool(2), False),
        ("roll perception+crafts --by Ash", pool(6), False),
        ("enhance Ash Car", pool(6), False),
        ("first-aid Lev Eve --kit car --helper Ash", pool(5), False),
        ("roll stamina --by Ash", pool(2), True),
        ("first-aid Ash Eve --kit car", pool(3), True),
        ("attack Ash 0 --with punch", pool(3), True),
        ("attack 1 Ash --with punch --block 1", pool(2), True),
    ],
)
def test_k4_k5_only_physical_exertion_loses_the_day_and_brings_the_check(line, faces, lost):
    t = table("hit Eve 1 lethal", "item Car --kind car", "set Ash --lethal 1 --woken", "admit Ash --doctor 1 --care 0")
    t(line, *faces, *pool(2) * lost)
    assert (t["Ash"]["stay"]["strained"], t["Ash"]["status"]) == (lost, "unconscious" if lost else "conscious")


def test_k5_one_check_a_round_but_strain_and_damage_always_roll():
    t, passes, swing = table("set Eve --woken"), pool(2, 1), "attack Eve 0 --with punch"
    t("strain Eve", *passes)
    t(swing, *pool(2), *passes)
    t(swing, *pool(2))
    t("hit Eve 1 lethal", *passes)
    t("round")
    t("round", *passes)
    t(swing, *pool(2), *passes)


def test_k6_several_first_aids_share_ten_minutes():
    t = table("add Old Tom", "hit Eve 3 lethal", "hit Old Tom 3 lethal", "wait 15m")
    aid = "first-aid Lev Eve --kit car --also"
    t.refuses(f"{aid} Lev:Old Tom", saying="twice")
    t.refuses(f"{aid} Ash:Old Tom --helper Ash", saying="twice")
    t.refuses(f"{aid} Ash:Eve", saying="twice")
    t.refuses(f"{aid} Ash:Evee", saying="Did you mean")
    t(f"{aid} Ash:Old Tom:field", *pool(5, 1), *pool(5, 2))
    t.has("Eve", to_spend=1, bleeds_in=300)
    t.has("Old Tom", to_spend=2, bleeds_in=300)
    assert clock(t) == 25 * 60


def test_k7_switch_first_aid_reaches_old_wounds():
    t = table("set Eve --bashing 1", "hit Eve 1 bashing --no-soak", first_aid={"reaches_old_wounds": True})
    t("first-aid Lev Eve --kit car", *pool(5, 3))
    t("spend Eve heal heal")
    assert track(t, "Eve") == ""


def test_k3_a_tie_goes_to_dexterity_and_wits_together_and_then_to_the_first_added():
    t = table("set Lev --wits 4", "add Kim --dexterity 4 --wits 1")
    t("order Eve=9 Lev=9 Ash=9 Kim=9")
    assert turns(t)[0] == ["Lev", "Ash", "Kim", "Eve"]
