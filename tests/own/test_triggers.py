"""Rules that come before a result, that strike back at an attacker, and that an injury carries."""

import json
import tomllib
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from tables import Table

from feldsher import Campaign, Refusal
from feldsher.games import load_game
from feldsher.house_rules.editing import own_effects
from feldsher.house_rules.entry_words import told
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.text import Text

BOR = "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --ac 10"
ORC = "add Orc --monster --hp 9 --ac 10"
SWING = "--to-hit 0 --damage 4 --type slashing"
THORNS = """
[effects.thorns]
rules = [{ when = "damage", if = "melee", then = ["attacker hit 1d6 piercing"] }]
"""


def table(system, rules, *lines):
    return Table(system, *lines, rules=tomllib.loads(rules))


def campaign(system, rules, *lines):
    made = Campaign.new("test", system, rules=tomllib.loads(rules))
    for line in lines:
        made.do(line)
    return made


def own(when, *then, condition=""):
    return f"[own.a]\nwhen = '{when}'\nif = \"{condition}\"\nthen = {list(then)}\n"


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("hit Bor 10 slashing", 33),
        ("hit Bor 2 slashing", 40),
        ("hit Bor 10 slashing 4 cold", 29),
        # After the save, and before the resistance.
        ("hit Bor 20 slashing --half Bor", 33),
        ("hit Bor 11 slashing --using rage", 36),
        ("hit Bor 10 slashing --past-defences", 30),
    ],
)
def test_a_rule_before_damage_changes_each_type_of_it(line, hp):
    rule = own("перед получением урона", "взамен урон {урон - 3}", condition="type == 'slashing'")
    table("dnd5e", rule, BOR, line).has("Bor", hp=hp)


def test_rules_before_damage_each_see_what_the_last_left_and_may_roll():
    rules = own("before-damage", "instead damage {damage}-1d10") + own("before-damage", "temp {damage}").replace(
        ".a", ".b"
    )
    t = table("dnd5e", rules, BOR)
    assert [roll["sides"] for roll in t("hit Bor 12 fire", 5).rolls] == [10]
    t.has("Bor", hp=40, temp_hp=0)
    t("hit Bor 3 fire", 9)
    t.has("Bor", hp=40, temp_hp=0)


@pytest.mark.parametrize("amount", ["{damage}-{wounds}d4", "{damage * 999999}"])
def test_a_result_that_cannot_be_rolled_is_skipped_and_the_hit_stands(amount):
    t = table("dnd5e", own("before-damage", f"instead damage {amount}"), BOR)
    assert "“a” skips" in t("hit Bor 10 fire").text
    t.has("Bor", hp=30)


def test_a_rule_before_damage_in_demon_comes_before_the_soak():
    t = table("demon", own("before-damage", "instead damage {damage - 2}"), "add Vic --stamina 1")
    t("hit Vic 2 bashing")
    t("hit Vic 4 bashing", 8)
    t.has("Vic", bashing=1)


def test_a_rule_before_a_fall_keeps_hp_that_there_were_and_the_hit_still_wounds():
    t = table("dnd5e", own("before-fall", "instead hp 5"), BOR, "temp Bor 3", "hit Bor 42 fire")
    t.has("Bor", hp=1, temp_hp=0)
    t("set Bor --hp 20 --wounds 0")
    t("hit Bor 30 fire")
    t.has("Bor", hp=5, status="conscious", wounds=1)
    t("set Bor --hp 2")
    t("hit Bor 2 fire")
    t.has("Bor", hp=2)


@pytest.mark.parametrize(
    ("system", "rule", "said"),
    [
        ("dnd5e", own("damage", "instead damage 0"), "only at these moments: “before taking damage”"),
        ("dnd5e", own("before-damage", "instead hp 1"), "“before a hit leaves 0 HP”"),
        ("dnd5e", own("before-damage", "instead damge 0"), "Did you mean “damage”"),
        ("dnd5e", own("before-damage", "attacker instead damage 0"), "can be changed only"),
        ("dnd5e", own("day", "attacker hit 1 fire"), "There is an attacker or an opponent only"),
        ("dnd5e", own("damage", "temp 1", condition="saved"), "“saved” is known only"),
        ("demon", own("before-fall", "say no"), "There is no moment"),
    ],
)
def test_a_step_that_its_moment_has_no_place_for_is_refused(system, rule, said):
    with pytest.raises(Refusal, match=said):
        campaign(system, rule)


def test_a_rule_strikes_back_at_a_melee_attacker_within_the_same_entry():
    t = table("dnd5e", THORNS, BOR, ORC, "effect Bor thorns", "hit Bor 1 fire")
    t(f"attack Orc Bor {SWING} --ranged", 15)
    t.has("Orc", hp=9)
    t(f"attack Orc Bor {SWING}", 15, 6)
    t.has("Orc", hp=3)
    t("amend 6 attack Orc Bor --to-hit 0 --damage 5 --type cold")
    assert (t["Orc"]["hp"], t["Bor"]["hp"]) == (3, 30)
    t("undo 6")
    assert (t["Orc"]["hp"], t["Bor"]["hp"]) == (9, 35)


def test_two_who_both_strike_back_do_so_once():
    t = table("dnd5e", THORNS, BOR, ORC, "effect Bor thorns --also Orc")
    t(f"attack Orc Bor {SWING}", 15, 2)
    assert (t["Orc"]["hp"], t["Bor"]["hp"]) == (7, 36)


def test_a_rule_strikes_back_in_demon():
    rules = own("damage", "нападавшему урон {урон} башинг без-поглощения", condition="melee")
    t = table("demon", rules, "add Vic", "add Az --strength 1 --dexterity 1 --melee 1")
    t("attack Az Vic --with knife", 8, 2, 8, 8)
    assert (t["Vic"]["lethal"], t["Az"]["bashing"]) == (2, 2)


def test_odds_follow_a_rule_to_the_attacker_and_know_that_the_two_fates_are_tied():
    weak = "add {} --hp 4 --con 10 --level 1 --hit-die d6 --ac 11"
    rules = own("before-damage", "attacker hit 1d6 piercing")
    made = campaign("dnd5e", rules, weak.format("Mia"), weak.format("Ada"))
    odds = made.chances(f"attack Ada Mia {SWING}").values
    assert [odds["chances"][name]["unconscious"] for name in ("Mia", "Ada")] == [Fraction(1, 2), Fraction(1, 4)]
    assert odds["party"]["unconscious"] == Fraction(1, 2)


RIBS = """
[[injuries.cold]]
roll = "1+"
name = "Ribs"
rules = [{ when = "damage", if = "critical", then = ["effect prone"] }, { when = "day", then = ["hit 2 cold"] }]
"""


def test_an_injury_carries_rules_and_keeps_them_when_its_row_changes(feldsher, tmp_path):
    def bor(key):
        return json.loads(feldsher("show Bor --json"))[key]

    (tmp_path / "ribs.toml").write_text(RIBS)
    feldsher(["new", "Ours", "--system", "dnd5e", "--rules", str(tmp_path / "ribs.toml")])
    for line in (BOR, "hit Bor 1 fire --crit", "wait 1d", "injure Bor cold --row 5"):
        feldsher(line)
    assert (bor("hp"), bor("effects")) == (39, [])
    assert "Every day: damage 2 cold" in " ".join(feldsher("show Bor").split())
    feldsher("rules reset")
    feldsher("hit Bor 1 fire --crit")
    assert [each["key"] for each in bor("effects")] == ["prone"]
    feldsher("wait 2d")
    assert bor("hp") == 34
    feldsher("set Bor --hp 2")
    assert json.loads(feldsher("wait 1d --odds --json"))["chances"]["Bor"]["unconscious"] == "1"


def test_a_rows_rules_outlast_an_edit_of_its_spreadsheet(feldsher, tmp_path):
    (tmp_path / "ribs.toml").write_text(RIBS)
    (tmp_path / "cold.csv").write_text("Type,Roll,Name,Applies\ncold,1-9,Ribs,speed: -5\ncold,10+,Chill,\n")
    feldsher(["new", "Ours", "--system", "dnd5e", "--rules", str(tmp_path / "ribs.toml")])
    feldsher(["import", str(tmp_path / "cold.csv")])
    rows = json.loads(feldsher("rules injuries.cold --json"))["rules"]
    assert [(row.get("speed"), len(row.get("rules", ()))) for row in rows] == [(-5, 2), (None, 0)]


def test_the_rules_of_an_injury_and_of_an_effect_are_listed_in_words():
    rules = house_rules(load_game("dnd5e"), tomllib.loads(RIBS + THORNS))
    world, row = replace(default_world("dnd5e"), rules=rules), tomllib.loads(RIBS)["injuries"]["cold"][0]
    assert told(world, "injuries", "cold", row, Text("Ribs", "Рёбра")).ru == (
        "Травма «Рёбра». Выпадает на 1+. Получив урон, если удар критический: эффект «Сбит с ног». "
        "Каждый день: урон 2 холод. (холод)"
    )
    [thorns] = (world.game.explain_effect(world.rules, key).en for key in own_effects(world))
    assert thorns == "On taking damage, if it is a melee attack: to the attacker: damage 1d6 piercing."


def test_a_mistake_in_an_injurys_rule_is_told_with_its_place():
    with pytest.raises(Refusal, match=r"injuries\.cold\.1\.rules\.1\.then\.1.*Prone"):
        campaign("dnd5e", RIBS.replace("effect prone", "effect prnoe"))


DEX = "hit Bor 20 fire --save dex --dc 12"


def test_evasion_comes_before_absorption():
    t = table("dnd5e", "", BOR, "set Bor --hp 10", "effect Bor fire-absorption", "effect Bor evasion")
    t(DEX, 5)
    t.has("Bor", hp=20)


def shipped(key, change):
    """A file may change a shipped trait in part, or give it whole."""
    return f"conditions = ['{key}']\n[effects.{key}]\n{change}"


@pytest.mark.parametrize(
    ("effect", "line", "faces", "hp"),
    [
        ("evades = true", DEX, [5], 30),
        ("evades = true", DEX, [15], 40),
        ("evades = true\nconditions = ['evasion']", DEX, [5], 30),
        ("evades = true", "hit Bor 20 fire --save con --dc 12", [15], 30),
        ("evades = true", DEX + " --past-defences", [15], 40),
        ("offered.sight = { evades = true }", DEX, [15], 30),
        ("offered.sight = { evades = true }", DEX + " --using sight", [15], 40),
        ("absorbs = ['fire', 'acid']\nmax_hp = 9", "hit Bor 6 fire 1 cold", [], 45),
        ("stacks = true\nlevels = [{}]\nlevels_2024 = [{ evades = true }]", DEX, [15], 30),
        ("stacks = true\nlevels = [{}]\nlevels_2024 = [{ evades = true }]\n[rest]\nedition = 2024", DEX, [15], 40),
        ("survives = {}", "hit Bor 60 fire", [], 1),
        ("survives = { up_to = 50, unless = ['critical'] }", "hit Bor 40 fire --crit", [], 0),
        ("survives = { dc = 0, leaves = 'relentless-spent' }", "hit Bor 40 fire --bonus 30", [9], 1),
        (shipped("evasion", "evades = true"), DEX, [5], 30),
        (shipped("evasion", "evades = false"), DEX, [5], 20),
        (shipped("relentless-7", "survives.up_to = 40"), "hit Bor 40 fire", [], 1),
        (shipped("undead-fortitude", "survives.dc = 0"), "hit Bor 40 radiant", [], 0),
    ],
)
def test_a_file_with_the_keys_of_format_2_plays_as_it_did(effect, line, faces, hp):
    t = table("dnd5e", f"[effects.x]\n{effect}", BOR, "effect Bor x")
    t(line, *faces)
    t.has("Bor", hp=hp)


@pytest.mark.parametrize("manual", ["house-rules.md", "ru/house-rules.md"])
def test_the_manuals_spiked_armour(manual):
    blocks = (Path(__file__).parents[2] / "docs" / manual).read_text(encoding="utf-8").split("```")
    [rules] = (block.removeprefix("toml") for block in blocks if "spiked-armour" in block)
    t = table("dnd5e", rules, BOR, ORC, "effect Bor spiked-armour")
    t(f"attack Orc Bor {SWING}", 15, 2)
    assert (t["Orc"]["hp"], t["Bor"]["hp"]) == (7, 39)


@pytest.mark.parametrize(
    ("step", "said"),
    [("set --bashing 1", "“a”: bashing becomes 1"), ("set --armour 2", "“a”: the sheet now says “armour 2”")],
)
def test_a_rule_that_changes_a_sheet_says_so_in_words(step, said):
    assert said in table("demon", own("called", step), "add Vic --stamina 1")("apply a Vic").text
