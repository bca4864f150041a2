"""R1 to R7, with given dice."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from tables import Table

from feldsher import odds
from feldsher.core.parsing.line import split
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.play import catalog
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store

BOR = "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --con-save"
MIA = "add Mia --hp 12 --con 10 --level 1 --hit-die d6"
VIC = "add Vic --stamina 2"
INFECTION = """
[effects.fever]
lasts = "3d"
[own.infection]
when = "day"
if = "раны > 0 и не есть('fever')"
roll = "спасбросок Телосложения"
dc = "10 + wounds"
failure = ["эффект fever", "hit 1d4 necrotic"]
"""
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def table(system, rules, *lines):
    return Table(system, *lines, rules=tomllib.loads(rules))


def keys(table, name):
    return [each["key"] for each in table[name]["effects"]]


def stored(system, rules, *lines):
    campaign = catalog.create(Store(), "test", system, tomllib.loads(rules))
    for line in lines:
        campaign.perform(campaign.read(split(line)))
    return campaign


@pytest.mark.parametrize(
    ("when", "quiet", "line", "faces"),
    [
        ("turn", "turn Mia", "turn Bor", ()),
        ("damage", "hit Bor 0 fire", "hit Bor 1 fire", ()),
        ("fall", "hit Bor 13 fire", "hit Bor 27 fire", ()),
        ("wound", "hit Bor 1 fire", "hit Bor 28 fire", ()),
        ("injury", "token Bor fire", "injure Bor fire --name Burn", ()),
        ("combat-end", "end-turn", "end-combat", ()),
        ("short-rest", "rest short --only Mia", "rest short", ()),
        ("long-rest", "rest short", "rest long", ()),
        ("day", "wait 23h", "wait 1h", ()),
        ("ends rage", "effect Bor rage", "lift Bor rage", ()),
        ("кончается ярость", "effect Bor rage", "wait 1h", ()),
        ("called", "wait 1d", "apply mark Bor", ()),
    ],
)
def test_each_moment_comes_when_it_should_and_not_before(when, quiet, line, faces):
    rule = f"[own.mark]\nwhen = '{when}'\nif = \"name == 'bor'\"\nthen = ['temp 7']"
    t = table("dnd5e", rule, BOR, MIA, quiet)
    t.has("Bor", temp_hp=0)
    t(line, *faces)
    t.has("Bor", temp_hp=7)
    t.has("Mia", temp_hp=0)


@pytest.mark.parametrize(
    ("when", "quiet", "line"),
    [
        ("turn", "wait 1m", "round"),
        ("damage", "round", "hit Vic 1 lethal"),
        ("wound", "round", "hit Vic 1 lethal"),
        ("fall", "hit Vic 6 bashing --no-soak", "hit Vic 1 bashing --no-soak"),
        ("combat-end", "round", "end-scene"),
        ("day", "wait 23h", "wait 1h"),
        ("ends dazed", "effect Vic dazed --lasts 1h", "wait 1h"),
        ("called", "round", "применить mark Vic"),
    ],
)
def test_each_moment_in_demon(when, quiet, line):
    t = table("demon", f"[own.mark]\nwhen = '{when}'\nthen = ['set --willpower-points {{воля - 1}}']", VIC, quiet)
    t.has("Vic", willpower_points=5)
    t(line)
    t.has("Vic", willpower_points=4)


def test_a_rule_is_part_of_its_entry_and_keeps_its_faces_when_amended():
    t = table("dnd5e", INFECTION, BOR, MIA, "set Bor --wounds 1", "set Mia --wounds 0")
    t("wait 1d", 5, 3)
    t.has("Bor", hp=37)
    t("amend 4 set Mia --wounds 1", 20)
    assert (keys(t, "Bor"), keys(t, "Mia"), t["Bor"]["hp"]) == (["fever"], [], 37)
    t("undo")
    t("undo")
    assert (keys(t, "Bor"), t["Bor"]["hp"]) == ([], 40)


def test_days_go_by_the_campaigns_clock_however_time_passes():
    t = table("dnd5e", "[own.day]\nwhen = 'day'\nthen = ['temp {temp_hp + 1}']", BOR, "wait 86394s", "next", "next")
    t.has("Bor", temp_hp=1)
    t("wait 71h")
    t.has("Bor", temp_hp=3)
    t("rest short")
    t.has("Bor", temp_hp=4)


def test_shipped_rules_roll_first_then_each_character_takes_the_rules_in_the_files_order():
    rule = "[own.{0}]\nwhen = 'damage'\nroll = '{0}'\ndc = 1\n".format
    t = table("dnd5e", rule("d6") + rule("d4"), BOR, MIA, "effect Mia concentrating")
    entry = t("hit Mia 1 fire --also Bor", 9, 1, 2, 3, 4)
    rolled = [(roll["who"], roll["sides"]) for roll in entry.rolls]
    assert rolled == [("Mia", 20), ("Bor", 6), ("Bor", 4), ("Mia", 6), ("Mia", 4)]
    assert entry.rolls[0]["why"] == "concentration" and not keys(t, "Mia")


def test_no_rule_sets_itself_off_even_through_another():
    rules = "[own.a]\nwhen = 'damage'\nthen = ['effect prone', 'lift prone']\n"
    t = table("dnd5e", rules + "[own.b]\nwhen = 'ends prone'\nthen = ['hit 1 cold']", BOR, "hit Bor 5 fire")
    t.has("Bor", hp=34)


def test_monsters_are_left_out_unless_asked_for_and_the_dead_always():
    rule = "[own.{0}]\nwhen = 'damage'\nmonsters = {1}\nthen = ['hit {2} cold']\n".format
    t = table("dnd5e", rule("a", "false", 10) + rule("b", "true", 1), "add Orc --monster --hp 30", "hit Orc 5 fire")
    t.has("Orc", hp=24)
    assert DAMAGE_TYPES["cold"].en not in str(t("hit Orc 24 fire"))


def test_a_refused_command_is_skipped_and_said_even_if_the_action_was_forced():
    t = table("dnd5e", "[own.a]\nwhen = 'called'\nthen = ['recover', 'hit {1 // wounds} cold', 'temp 3']", BOR)
    told = str(t("apply a Bor --force"))
    assert "skips “recover”" in told and "divides by zero" in told
    t.has("Bor", temp_hp=3, hit_dice=5, hp=40)


def test_a_demons_roll_takes_the_wound_penalty_and_a_botch_stands_in_for_failure():
    rule = "[own.a]\nwhen = 'called'\nroll = 'выносливость'\nsuccess = ['heal {successes} bashing']\n"
    outcomes = "failure = ['set --faith-points 1']\nbotch = ['set --faith-points 2']"
    t = table("demon", rule + outcomes, VIC, "hit Vic 2 bashing --no-soak")
    t("apply a Vic", 1)
    t.has("Vic", faith_points=2)
    t("apply a Vic", 6)
    t.has("Vic", bashing=1)
    t("hit Vic 4 bashing --no-soak")
    t("apply a Vic")
    t.has("Vic", faith_points=1)


def test_odds_are_exact_with_a_table_and_a_skipped_command():
    rules = """
    [own.a]
    when = "damage"
    then = ["lift prone", "table luck"]
    [tables.luck]
    dice = "1d4"
    rows = [{ roll = 1, then = ["staunch", "hit 1d6 cold"] }, { roll = "2-4" }]
    """
    campaign = stored("dnd5e", rules, MIA)
    report = odds.of_request(campaign.world(), campaign.read(split("hit Mia 7 fire")))
    assert {each.key: each.value for each in report.sections[0].figures}["unconscious"] == Fraction(1, 12)


def test_a_called_rule_has_a_button_for_those_it_can_touch():
    campaign = stored("dnd5e", "[own.cautery]\nenabled = true", BOR, "add Orc --monster --hp 9")
    hero, orc = ([each.label.ru for each in card.shortcuts] for card in campaign.world().overview().cards)
    assert "Прижигание" in hero and "Прижигание" not in orc


@pytest.mark.parametrize(("system", "add", "name"), [("dnd5e", BOR, "Bor"), ("demon", VIC, "Vic")])
def test_an_effects_called_rule_is_only_for_whoever_has_it(system, add, name):
    rules = "[effects.brand]\n[[effects.brand.rules]]\nwhen = 'called'\nname = 'Cool it'\nthen = ['lift brand']"
    table(system, rules, add).refuses(f"apply brand {name}", saying="does not have the effect")
    branded = (add, f"effect {name} brand")
    for lines, offered in ((branded, True), ((*branded, f"apply brand {name}"), False)):
        [card] = stored(system, rules, *lines).world().overview().cards
        assert ("Cool it" in [each.label.en for each in card.shortcuts]) == offered


def test_players_learn_nothing_of_a_hidden_characters_rule():
    rules = "[own.a]\nwhen = 'day'\nif = 'hidden'\nroll = '1d2'\ndc = 3\nfailure = ['hit 1d4 necrotic', 'say boo']"
    campaign = stored("dnd5e", rules, BOR, MIA + " --hidden", "wait 1d")
    everything = str(campaign.log())
    seen = str(campaign.log(viewer=Viewer(name="Ann", character="Bor")))
    assert all(word in everything and word not in seen for word in ("Mia", "necrotic", "boo", "own-rule"))


def test_the_work_of_one_action_is_limited():
    many = "".join(f"[own.r{n}]\nwhen = 'damage'\nthen = ['temp 9', 'hit 1 cold']\n" for n in range(30))
    table("dnd5e", many, BOR).refuses("hit Bor 1 fire", saying="set one another off")
    idle = "".join(f"[own.r{n}]\nwhen = 'day'\nif = 'wounds'\nthen = ['temp 1']\n" for n in range(90))
    table("dnd5e", idle, BOR, MIA).refuses("wait 100w", saying="too much in one action")


def test_the_shipped_rules_are_off_until_chosen_and_then_play():
    t = table("dnd5e", "", BOR, "set Bor --wounds 2", "wait 1d")
    t.refuses("apply cautery Bor", saying="is off")
    on = "[own]\nfestering.enabled = true\ncrushing-blow.enabled = true\ncautery.enabled = true"
    t = table("dnd5e", on, BOR, "set Bor --wounds 2")
    t("wait 1d", 6)
    assert "“Cauterise”: wounds become 1" in t("apply cautery Bor", 2, 3).text
    t("hit Bor 20 cold", 2, 2)
    assert (keys(t, "Bor"), t["Bor"]["wounds"]) == (["wound-fever", "exhaustion", "prone"], 1)
    on = "[own]\nuntended-wounds.enabled = true\nstaggering-blow.enabled = true\nadrenaline-shot.enabled = true"
    t = table("demon", on, VIC, "hit Vic 3 lethal", "set Vic --no-bleeding", "apply adrenaline-shot Vic")
    assert keys(t, "Vic") == ["dazed", "adrenaline-rush"]
    t("wait 1d", 2, 3, 3)
    t.has("Vic", bashing=2, effects=[])


def test_the_rules_of_a_hard_winter():
    t = table("dnd5e", (EXAMPLES / "hard-winter.toml").read_text(encoding="utf-8"), BOR, "effect Bor out-in-the-cold")
    t("wait 1d", 2)
    t("wait 1d", 6)
    assert t["Bor"]["effects"][1]["level"] == 2
    t("lift Bor exhaustion")
    t("effect Bor alight")
    t("turn Bor", 4)
    t("hit Bor 1 piercing 1 cold")
    assert (keys(t, "Bor"), t["Bor"]["hp"]) == (["out-in-the-cold"], 34)
    t("effect Bor venom")
    t("wait 3h", 2, 3, 20)
    assert (keys(t, "Bor"), t["Bor"]["hp"]) == (["out-in-the-cold"], 31)
    t("injure Bor cold --name Stitches")
    t("hit Bor 1 bludgeoning --crit")
    t("apply brandy Bor", 1, 2, 3, 4, 4)
    t.has("Bor", wounds=1, temp_hp=14)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("'Old war wound'", "Old war wound"),
        ("'Miner's lung'", "Miner's lung"),
        ("«A 'red' eye»", "A 'red' eye"),
    ],
)
def test_r4_single_quotes_join_words_in_a_rules_command(written, name):
    rules = f"""[own.a]
    when = "called"
    then = ["effect poisoned --lasts '2 rounds'", "injure fire --name {written}"]"""
    bor = table("dnd5e", rules, BOR, "apply a Bor")["Bor"]
    assert (bor["effects"][0]["seconds_left"], bor["injuries"][0]["name"]) == (12, name)


def test_a_long_account_keeps_the_roll_that_brought_something():
    campaign = stored("dnd5e", INFECTION, BOR, "set Bor --wounds 1")
    record = campaign.perform(campaign.read(split("wait 14d --dice " + "20," * 13 + "1,3")))
    [rolled] = (note.say("en") for note in record.account() if "d20" in note.say("en"))
    assert "(infection): d20 [1]" in rolled


def test_r1_the_dying_have_turns_in_a_wait_and_nobody_else_does():
    rules = """[own.venom]
    when = "turn"
    if = "has('poisoned')"
    then = ["hit 1d4 poison"]"""
    t = table("dnd5e", rules, BOR, MIA, "hit Mia 6 fire", "hit Mia 6 fire")
    t("effect Mia poisoned --also Bor --lasts 6s")
    t("wait 12s", 10, 1, 10)
    t.has("Mia", death_saves={"successes": 2, "failures": 1})
    t.has("Bor", hp=40)
