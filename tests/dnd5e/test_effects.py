"""E1 to E11, A8 and A9."""

from fractions import Fraction

import pytest
from dnd5e.heroes import injuries, saves, table
from saying import says
from tables import Table

from feldsher import Refusal
from feldsher.games.dnd5e.model.terms import SEVERITIES
from feldsher.games.dnd5e.model.words import NOT_COUNTED

DOWN = ("set Tom --hp 0", "set Tom --no-stable")
HEART = "injure Tom lightning --row 1"


def keys(t, name):
    return [effect["key"] for effect in t[name]["effects"]]


def test_e1_an_ending_needs_no_reverse_step():
    t = table()
    before = t["Kira"]
    for key in ("rage", "petrified", "grappled", "exhaustion --level 2"):
        t(f"effect Kira {key}")
        assert t["Kira"] != before
        t(f"lift Kira {key.split()[0]}")
        assert t["Kira"] == before


def test_e1_aid_adds_to_hp_once_and_they_come_down_with_it():
    t = table("hit Kira 10 fire", "effect Kira aid", "effect Kira aid")
    t.has("Kira", hp=95, max_hp=105)
    t("effect Kira aid --level 4")
    t.has("Kira", hp=105, max_hp=115)
    t("wait 8h")
    t.has("Kira", hp=100, max_hp=100, effects=[])


def test_e1_massive_damage_goes_by_the_maximum_in_force():
    t = table("effect Tom exhaustion --level 4", wounds={"enabled": False})
    t("hit Tom 60 fire")
    t.has("Tom", status="dead")


def test_e1_a_change_of_rules_brings_hp_down(feldsher):
    for line in ("new T --system dnd5e", "add A --monster --hp 9", "effect A aid", "rules set effects.aid.max_hp 1"):
        feldsher(line)
    assert '"hp": 10' in feldsher("show A --json")


def test_e2_a_result_and_its_odds_name_their_causes():
    t = table(HEART, *DOWN, "set Tom --failures 2")
    odds = t.campaign.chances("turn Tom")
    assert odds.values["chances"]["Tom"]["dead"] == Fraction(279, 400)
    assert "death save with disadvantage (Heart out of step)" in odds.text
    assert "death save with disadvantage (Heart out of step)" in t("turn Tom", 15, 12).text


def test_e2_an_offered_part_is_mentioned_until_it_is_used():
    t = table("injure Kira slashing --row 5", "turn Kira")
    assert "since “after a Dash, a climb or a swim” was not named" in t("end-turn").text
    t("turn Kira")
    assert not says(t("end-turn --using exertion").text, NOT_COUNTED)
    t.has("Kira", hp=98)


def test_e2_a_held_circumstance_applies_what_is_offered_for_it():
    t = table("injure Kira fire --row 5")
    t.has("Kira", speed=30)
    t("effect Kira armoured")
    t.has("Kira", speed=20)


def test_e2_a_turn_opens_with_what_hinders_and_not_with_marks():
    t = table("injure Kira fire --row 14", "injure Kira fire --row 17", "effect Kira poisoned")
    text, mark = t("turn Kira").text, t["Kira"]["injuries"][1]["name"]
    assert "cannot shout" in text
    assert "Poisoned" in text
    assert mark not in text


def test_e3_any_advantage_cancels_any_disadvantage_and_bonuses_add():
    t = table(HEART, "injure Tom necrotic --row 1", "effect Tom bless", "effect Tom bane", *DOWN)
    t("turn Tom --advantage", 8, 4, 2)
    t.has("Tom", death_saves=saves(1, 0))


def test_e3_gained_again_it_starts_afresh_and_injuries_add_up():
    t = table("effect Kira bless", "effect Kira rage", "wait 30s", "effect Kira bless", "wait 30s")
    assert keys(t, "Kira") == ["bless"]
    table(*["injure Kira bludgeoning --row 14"] * 2).has("Kira", speed=20)
    table(*["effect Kira exhaustion"] * 2).has("Kira", speed=15)


@pytest.mark.parametrize(("order", "gained"), [(1, 2), (-1, 4)])
def test_e3_changes_to_healing_go_in_the_order_gained(order, gained):
    lines = ["injure Kira necrotic --row 1", "effect Kira thin-blood"][::order]
    t = table("set Kira --hp 1", *lines, effects={"thin-blood": {"healing": {"any": -4}}})
    t("heal Kira 11")
    t.has("Kira", hp=1 + gained)


def test_e4_rounds_count_as_the_bearers_turns_end_and_seconds_as_rounds_pass():
    t = table("order Kira Tom", "next", 'effect Tom prone --lasts "1 round"', "effect Kira prone --lasts 6s", "next")
    assert (keys(t, "Kira"), keys(t, "Tom")) == (["prone"], ["prone"])
    t("end-turn")
    assert (keys(t, "Kira"), keys(t, "Tom")) == (["prone"], [])
    t("next")
    assert keys(t, "Kira") == []


def test_e4_an_effect_counts_for_the_death_save_of_its_last_round():
    t = table(*DOWN, "effect Tom bless --lasts 1 round")
    t("wait 12s", 9, 1, 9)
    t.has("Tom", death_saves=saves(1, 1), effects=[])


@pytest.mark.parametrize(
    ("lasts", "outlives", "ends_with"),
    [
        ("combat", "rest long", "end-combat"),
        ("short rest", "end-combat", "rest short"),
        ("short rest", "wait 1d", "rest long"),
        ("long rest", "rest short", "downtime 1d"),
        ("next turn", "turn Tom", "turn Kira"),
    ],
)
def test_e4_endings(lasts, outlives, ends_with):
    t = table(f"effect Kira prone --lasts {lasts}", outlives)
    assert keys(t, "Kira") == ["prone"]
    t(ends_with)
    assert keys(t, "Kira") == []


def test_e4_a_save_is_repeated_as_the_bearers_turn_ends():
    t = table("effect Kira paralysed --save con --dc 15", "turn Tom", "turn Kira")
    t.refuses("act Kira", saying="Incapacitated")
    t("turn Kira", 7)
    assert keys(t, "Kira") == ["paralysed"]
    t("end-turn", 8)
    assert keys(t, "Kira") == []


def test_e4_one_that_lasts_a_roll_is_never_held_and_any_can_be_used():
    t = table(*DOWN)
    t.refuses("effect Tom sight", saying="--using “by sight”")
    t("turn Tom --using bless", 7, 3)
    t.has("Tom", death_saves=saves(1, 0), effects=[])


def test_e5_a_bare_d20_is_touched_by_nothing():
    t = table(HEART, "effect Tom bless", "effect Tom poisoned", "token Tom cold --count 2")
    t("end-combat", 8, 8, 8, 18)
    assert injuries(t, "Tom", "total") == [1, 18]


def test_e5_switched_off_injuries_are_only_told():
    t = table(HEART, *DOWN, recovery={"apply_effects": False})
    assert "Heart out of step" in t("turn Tom", 15).text


def test_e5_a_healing_is_reduced_by_an_injury_that_it_mends():
    t = table("set Kira --hp 1", "injure Kira necrotic --row 1")
    t("heal Kira 9 --magic 7")
    t.has("Kira", hp=6, injuries=[])


def test_e5_cut_to_nothing_a_command_succeeds_and_says_why():
    t = table("injure Tom necrotic --row 11", "injure Tom piercing --row 5", *DOWN)
    assert "Blood like ditchwater" in t("temp Tom 5").text
    assert "Punctured gut" in t("heal Tom 1 --magic 0").text
    t.has("Tom", temp_hp=0, status="dying")


@pytest.mark.parametrize(("row", "face", "gained"), [("cold", 6, 4), ("necrotic", 6, 7), ("necrotic", 1, 2)])
def test_e5_hit_dice(row, face, gained):
    t = table("set Kira --hp 1", f"injure Kira {row} --row 5", "rest short")
    t("recover Kira", face)
    t.has("Kira", hp=1 + gained)


def test_e5_a_rest_lasts_as_long_as_its_slowest_member_needs():
    t = table("injure Tom poison --row 4", "rest long", "rest long --only Kira")
    assert t.campaign.show()["clock"] == (12 + 8) * 3600


def test_e5_a_potion_poisons_a_ruined_liver_until_the_next_turn_ends():
    t = table("injure Tom poison --row 2", "turn Tom", "heal Tom 1 --magic 0", "turn Tom")
    assert keys(t, "Tom") == ["poisoned"]
    t("end-turn")
    assert keys(t, "Tom") == []


def test_e7_exhaustion_kills_at_six_and_the_revived_are_at_five():
    t = table("effect Tom exhaustion --level 5", "effect Tom exhaustion")
    t.has("Tom", status="dead")
    t("revive Tom")
    assert t["Tom"]["effects"][0]["level"] == 5
    t.refuses("effect Tom exhaustion --level 7", saying="only 6")


def test_e7_what_follows_from_status_is_not_listed():
    t = table("effect Tom rage", *DOWN)
    t.has("Tom", effects=[], speed=0)
    t("heal Tom 1")
    t.has("Tom", speed=30)
    assert keys(t, "Tom") == ["prone"]


def test_e7_a_sleeper_is_already_unconscious():
    t = table("effect Tom unconscious", wounds={"enabled": False})
    t("hit Tom 60 fire")
    t.has("Tom", tokens={"fire": 1})


@pytest.mark.parametrize(("damage", "face", "kept"), [(5, 3, True), (5, 2, False), (25, 5, True), (26, 5, False)])
def test_e8_a_failed_save_ends_what_hangs_on_the_concentration(damage, face, kept):
    t = table("temp Kira 50", "effect Tom aid --held-by Kira")
    t(f"hit Kira {damage} fire", face)
    assert (keys(t, "Kira"), t["Tom"]["hp"]) == ((["concentrating"], 65) if kept else ([], 60))


@pytest.mark.parametrize(
    "line", ["effect Kira stunned", "set Kira --hp 0", "lift Kira concentration", "hit Kira 500 fire"]
)
def test_e8_ends_with_no_save(line):
    assert keys(table("effect Tom bless --held-by Kira", line), "Tom") == []


def test_e8_bleeding_is_not_damage():
    t = table("hit Kira 30 fire", "effect Kira concentrating", "turn Kira")
    t.has("Kira", hp=69)
    assert keys(t, "Kira") == ["concentrating"]


def test_e8_odds_follow_the_holder():
    odds = table("effect Tom aid --held-by Kira").campaign.chances("hit Kira 5 fire").text
    assert "HP, on average — 64.5" in odds.partition("Tom")[2]


@pytest.mark.parametrize(
    ("row", "maims"),
    [
        ({"mend": {"magic": 6}}, True),
        ({"mend": {"magic": 5}}, False),
        ({"mend": {"magic": 6, "days": 90}}, False),
        ({}, False),
        ({"maiming": True}, True),
    ],
)
def test_e10_a_maiming_goes_by_its_row(row, maims):
    t = table("token Kira fire", injuries={"fire": [{"roll": "1+", "name": {"ru": "Ожог"}, **row}]})
    assert bool(t.campaign.chances("end-combat").values["chances"]["Kira"].get("maimed")) == maims
    t("end-combat", 3, 3, 3, 3, 20, 20)
    assert injuries(t, "Kira", "maiming") == [maims]


def test_e10_the_sheet_calls_a_maiming_so(feldsher):
    for line in ("new T --system dnd5e", "add A --hp 9 --con 10 --level 1 --hit-die d6", "token A fire"):
        feldsher(line)
    feldsher("end-combat --dice 3,3,3,3,1,1")
    shown = feldsher("show A --lang ru")
    assert "увечье" in shown
    assert SEVERITIES["light"].ru not in shown


def test_a8_the_rules_of_2024():
    t = table("set Tom --hp 1", "effect Tom exhaustion --level 2", "rest short", rest={"edition": 2024})
    t("recover Tom", 1)
    t.has("Tom", hp=2, speed=20)
    t("set Tom --hp 0")
    t("set Tom --no-stable")
    t("turn Tom", 13)
    t.has("Tom", death_saves=saves(0, 1))


def test_a8_those_who_do_not_rest_only_wait():
    t = table("set Tom --hp 1", "set Kira --hp 1", "rest long --only Tom")
    assert (t["Tom"]["hp"], t["Kira"]["hp"], t["Kira"]["rested"]) == (60, 1, False)


def test_a9_the_count_runs_only_in_a_combat():
    t = table("set Tom --dies-in 3", "wait 1h", countdown={"only_in_combat": True})
    t.has("Tom", dies_in=3)
    t("turn Tom")
    t("wait 6s")
    t.has("Tom", dies_in=1)


def test_a_row_is_named_by_its_total_or_in_either_language():
    t = table("injure Tom fire --row -3", "травма Tom огонь строка горло в копоти", "injure Tom fire --row 40")
    assert injuries(t, "Tom", "total") == [1, 14, 40]


def test_russian_lines():
    t = table("эффект Kira благословение также Tom держит Kira длится 3 раунда", "эффект Tom сбит с ног на 1ч")
    assert [(e["key"], e["seconds_left"]) for e in t["Tom"]["effects"]] == [("bless", 18), ("prone", 3600)]
    t("снять Tom сбит с ног")
    assert keys(t, "Tom") == ["bless"]


def test_a_replayed_lift_means_the_same_effect():
    t = table("effect Tom prone", "effect Tom poisoned", "lift Tom poisoned", "amend 3 injure Tom fire --name Poisoned")
    assert (keys(t, "Tom"), injuries(t, "Tom")) == ([], ["Poisoned"])


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"disadvantage": ["con svae"]}, ("effects.x.disadvantage", "“save”")),
        ({"disadvantge": ["con save"]}, ("effects.x.disadvantge", "“disadvantage”")),
        ({"advantage": ["dex con save"]}, ("effects.x.advantage", "all at once")),
        ({"bonus": {"attack": "1d"}}, ("effects.x.bonus", "neither a number nor dice")),
        ({"resist": ["fier"]}, ("effects.x.resist", "“fire”")),
        ({"conditions": ["blindd"]}, ("effects.x.conditions", "“blinded”")),
        ({"offered": {"sigt": {"speed": 5}}}, ("effects.x.offered", "“sight”")),
        ({"lasts": "a while"}, ("effects.x.lasts", "3 rounds")),
        ({"save": "con"}, ("effects.x", "dc")),
    ],
)
def test_a_bad_effect_is_refused_with_its_place_and_the_likely_word(effect, said):
    with pytest.raises(Refusal) as caught:
        table(effects={"x": effect})
    assert all(words in caught.value.say("en") for words in said)


def test_effects_that_bring_each_other_come_to_an_end():
    loop = {"a": {"conditions": ["b"], "speed": -5}, "b": {"conditions": ["a"], "speed": -5}}
    table("effect Tom a", effects=loop).has("Tom", speed=20)


def test_e2_a_circumstance_counts_on_a_called_rules_roll():
    rule = {"name": "Ague", "when": "called", "roll": "con save", "dc": 10, "failure": ["effect poisoned"]}
    bor = "add Bor --hp 9 --con 10 --level 1 --hit-die d8"
    t = Table("dnd5e", bor, "injure Bor piercing --row 11", rules={"own": {"ague": rule}})
    t("apply ague Bor", 15)
    t("apply ague Bor --using against-disease", 15, 3)
    assert [each["key"] for each in t["Bor"]["effects"]] == ["poisoned"]


def test_a8_a_roll_names_a_penalty_as_often_as_it_counts():
    t = table("effect Tom exhaustion --level 2", rest={"edition": 2024})
    assert "(Exhaustion 2 −2 ×2)" in t("save Tom wis --dc 10", 10).text


def test_e1_a_sheet_shows_the_bonuses_in_force_but_for_dice():
    t = table("set Tom --skill stealth", "effect Tom exhaustion --level 2", "effect Tom bless", rest={"edition": 2024})
    t("effect Tom half-cover")
    t.has("Tom", save_bonus=-5, skills={"stealth": -2})
    assert t["Tom"]["saves"]["dex"] == -2


def test_e7_only_the_best_cover_counts():
    t = table("set Tom --ac 10", "effect Tom half-cover")
    t("attack Kira Tom --to-hit 0 --damage 1 --type cold --cover three-quarters", 15)
    t("effect Tom three-quarters-cover")
    t("attack Kira Tom --to-hit 0 --damage 1 --type cold --cover half", 15)
    t.has("Tom", hp=58, ac=15)


def test_e8_a_concentration_leaves_with_its_holder():
    t = table("effect Tom aid --held-by Kira", "effect Tom prone", "remove Kira")
    assert (keys(t, "Tom"), t["Tom"]["hp"]) == (["prone"], 60)


def test_a_replayed_lift_that_finds_nothing_says_so():
    t = table("effect Tom rage", "lift Tom rage")
    assert "goes like this:\nNothing happens" in t.campaign.do("amend 3 effect Tom prone").text


def test_the_party_at_a_glance_says_when_an_effect_ends(feldsher):
    for line in ("new T --system dnd5e", "add A --hp 9 --con 10 --level 1 --hit-die d6", "effect A rage"):
        feldsher(line)
    assert "10 rounds left" in feldsher("show")


def test_a_change_of_several_figures_keeps_the_name_of_each(feldsher):
    for line in (
        "new T --system dnd5e",
        "add A --hp 0 --max-hp 9 --con 10 --level 1 --hit-die d6",
        "set A --no-stable",
    ):
        feldsher(line)
    assert "успехов 0, провалов 0 → успехов 0, провалов 1" in feldsher("set A --failures 1 --lang ru")


def test_e3_a_weaker_aid_leaves_the_stronger_and_an_equal_one_starts_afresh():
    t = table("effect Kira aid --level 4", "wait 1h", "effect Kira aid", "effect Tom aid --level 2", "wait 1h")
    t.has("Kira", hp=115, max_hp=115)
    t("effect Tom aid")
    assert [t[name]["effects"][0]["seconds_left"] for name in ("Kira", "Tom")] == [6 * 3600, 8 * 3600]


WARDS = {
    "ward": {"lasts": "roll", "resist": ["fire"]},
    "duck": {"lasts": "roll", "evades": True},
    "blur": {"lasts": "roll", "disadvantage": ["incoming attack"]},
    "oil": {"lasts": "roll", "magic_weapons": True},
}


@pytest.mark.parametrize(
    ("line", "faces", "hp"),
    [
        ("hit Kira 8 fire --using ward", [], 96),
        ("attack Tom Kira --to-hit 5 --damage 8 --type fire --using ward", [15], 96),
        ("attack Tom Kira --save dex --dc 15 --damage 8 --type fire --using ward", [2], 96),
        ("hit Kira 8 fire --save dex --dc 15 --using duck", [2], 96),
        ("attack Tom Kira --to-hit 5 --damage 8 --type fire --using blur", [15, 2], 100),
        ("attack Tom Kira --to-hit 5 --damage 8 --type acid --using oil", [15], 92),
        ("attack Tom Kira --to-hit 5 --damage 8 --type slashing --using rage", [15], 90),
        ("attack Tom Kira --to-hit 5 --damage 8 --type slashing --using rage --for Kira", [15], 96),
    ],
)
def test_e2_what_is_named_for_a_roll_counts_for_the_side_that_it_helps(line, faces, hp):
    t = table("set Kira --ac 10 --immune acid --unless magical", effects=WARDS)
    t(line, *faces)
    t.has("Kira", hp=hp)
