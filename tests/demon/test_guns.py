"""G1 to G4."""

import pytest
from demon.mortals import botch, made_of, pool, table

# Damage, range, shells, and what sets the gun apart.
GUNS = {
    "shotgun": (8, 20, 6, "recoil"),
    "double-barrel": (8, 20, 2, "recoil barrels"),
    "sawn-off": (8, 5, 2, "recoil barrels sawn"),
    "sawn-off-pump": (8, 5, 4, "recoil sawn"),
    "light-revolver": (4, 12, 6, ""),
    "heavy-revolver": (6, 35, 6, ""),
    "light-pistol": (4, 20, 18, ""),
    "heavy-pistol": (5, 30, 8, ""),
    "rifle": (8, 200, 6, ""),
    "small-smg": (4, 25, 31, "automatic"),
    "large-smg": (4, 50, 33, "automatic"),
    "assault-rifle": (7, 150, 43, "automatic"),
}
PISTOL = "shoot Ash Eve --with heavy-pistol --range 10"
OWN = "shoot Ash 0 --with Gun --range 5"


def armed(kind, *lines):
    return table(f"item Gun --kind {kind} --owner Ash", *lines)


@pytest.mark.parametrize("kind", GUNS)
def test_g1_g2_the_difficulty_by_range(kind):
    t, (_, reach, _, marks) = table(), GUNS[kind]
    shot = f"shoot Ash 0 --with {kind} --range"
    found = [made_of(t, f"{shot} {metres}") for metres in (2, 2.1, reach, reach + 0.1, 2 * reach)]
    assert found == [(5, each) for each in ((5, 5, 5, 7, 7) if "sawn" in marks else (4, 6, 6, 8, 8))]
    t.refuses(f"{shot} {2 * reach + 0.1}", saying="Too far")


@pytest.mark.parametrize("kind", GUNS)
def test_each_guns_damage_shells_recoil_and_ways_to_fire(kind):
    t, (damage, _, shells, marks) = armed(kind), GUNS[kind]
    t(OWN, *pool(5, 1), *pool(damage))
    t.has("Gun", shells=shells - 1, recoil="recoil" in marks)
    t("reload Gun")
    for way, mark, saying in (("both-barrels", "barrels", "one barrel"), ("full-auto", "automatic", "bursts")):
        if mark in marks:
            t(f"{OWN} --{way}", *pool(15))
            t.has("Gun", shells=0)
        else:
            t.refuses(f"{OWN} --{way}", *pool(15), saying=saying)


def test_g1_successes_past_the_first_add_damage_dice_and_the_target_soaks():
    t = table("set Eve --armour 2")
    rolls = t(PISTOL, *pool(5, 3), 6, 6, 6, 6, 5, 1, 1, *pool(2, 1)).rolls
    assert [(roll["why"], len(roll["faces"])) for roll in rolls] == [("attack", 5), ("damage", 7), ("soak", 2)]
    t.has("Eve", lethal=3, bleeding=True)


@pytest.mark.parametrize("faces", [pool(5), botch(5), pool(5, 1) + pool(5)], ids=["miss", "botch", "no damage"])
def test_g1_with_no_damage_there_is_no_soak(faces):
    t = table("set Eve --armour 2")
    t(PISTOL, *faces)
    t.has("Eve", lethal=0, first_aid_left=None)


def test_g1_the_shooters_wounds_come_off_the_attack_and_not_the_damage():
    t = table("set Ash --bashing 4")
    t(PISTOL, *pool(3, 1), *pool(5, 2))
    t.has("Eve", lethal=2)


@pytest.mark.parametrize(("dodged", "damage_dice"), [(0, 7), (2, 5), (3, 0), (4, 0)])
def test_g1_a_dodge_comes_off_the_attack(dodged, damage_dice):
    t = table()
    t(f"{PISTOL} --dodge 4", *pool(5, 3), *pool(4, dodged), *[6] * damage_dice)
    t.has("Eve", lethal=damage_dice)


def test_g1_wounds_and_armour_hinder_a_dodge_and_the_unconscious_have_none():
    t = table("set Eve --lethal 2 --armour 2")
    assert len(t(f"{PISTOL} --dodge 5", *pool(5, 1), *pool(3, 1)).rolls[1]["faces"]) == 3
    t("set Eve --unconscious")
    t.refuses(f"{PISTOL} --dodge 5", saying="unconscious")


@pytest.mark.parametrize(
    ("flags", "roll"),
    [
        ("--aim 2", (7, 6)),
        ("--aim 3", (8, 6)),
        ("--aim 4", (8, 6)),
        ("--cover 1", (5, 7)),
        ("--cover 3", (5, 9)),
        ("--burst", (7, 7)),
        ("--full-auto", (15, 8)),
        ("--full-auto --cover 3", (15, 10)),
        ("--full-auto --cover 3 --harder -2 --bonus 1", (16, 9)),
    ],
)
def test_g1_aiming_cover_and_automatic_fire(flags, roll):
    assert made_of(armed("small-smg"), f"{OWN} {flags}") == roll


def test_g1_full_auto_needs_half_a_magazine_and_empties_it():
    armed("small-smg", "item Gun --shells 15").refuses(f"{OWN} --full-auto", *pool(15), saying="needs 16")
    t = armed("small-smg", "item Gun --shells 16")
    t(f"{OWN} --full-auto", *pool(15))
    t.refuses(OWN, *pool(5), saying="reload")


def test_g1_a_burst_is_three_rounds():
    t = armed("small-smg", "item Gun --shells 5")
    t(f"{OWN} --burst", *pool(7))
    t.refuses(f"{OWN} --burst", *pool(7), saying="has 2 left")


def test_g1_a_shot_is_fired_in_one_way():
    armed("small-smg").refuses(f"{OWN} --burst --full-auto", saying="Choose one")


@pytest.mark.parametrize(
    ("kind", "metres", "difficulty"), [("double-barrel", 2, 6), ("double-barrel", 20, 8), ("sawn-off", 2, 7)]
)
def test_g3_both_barrels_are_ten_dice_two_harder_and_one_damage_roll(kind, metres, difficulty):
    t = table()
    attack, _ = t(f"shoot Ash Eve --with {kind} --range {metres} --both-barrels", *pool(15, 4), *pool(11, 2)).rolls
    assert (attack["difficulty"], t["Eve"]["lethal"]) == (difficulty, 2)


def test_g3_both_barrels_need_two_shells():
    t = armed("double-barrel")
    t(OWN, *pool(5))
    t.refuses(f"{OWN} --both-barrels", *pool(15), saying="needs 2")


@pytest.mark.parametrize(("strength", "standing", "prone"), [(4, 6, 6), (3, 6, 6), (2, 7, 6), (1, 8, 7)])
def test_g4_recoil_adds_the_shortfall_in_strength(strength, standing, prone):
    t = armed("shotgun", f"set Ash --strength {strength}")
    assert [made_of(t, line)[1] for line in (OWN, f"{OWN} --prone")] == [standing, prone]


@pytest.mark.parametrize(("kind", "flag", "difficulty"), [("rifle", "--recoil", 8), ("shotgun", "--no-recoil", 6)])
def test_g4_the_gm_says_which_guns_kick(kind, flag, difficulty):
    assert made_of(armed(kind, f"item Gun {flag}", "set Ash --strength 1"), OWN) == (5, difficulty)


@pytest.mark.parametrize(("flags", "roll"), [("", (4, 6)), ("--strength 1", (4, 8)), ("--aim 5", (9, 6))])
def test_a_shooter_with_no_sheet_is_trained_and_strong_unless_the_gm_says(flags, roll):
    assert made_of(table(), f"shoot 4 Eve --with shotgun --range 10 {flags}") == roll


def test_a_target_with_no_sheet_is_its_soak_dice():
    text = table()("shoot Ash 2 --with light-pistol --range 10", *pool(5, 1), *pool(4, 4), *pool(2, 1)).text
    assert "takes 3 lethal" in text


def test_a_table_may_add_a_gun():
    t = table(weapons={"musket": {"damage": 3, "range": 7, "shells": 1, "recoil": True}})
    attack, _ = t("shoot Eve Lev --with musket --range 8", *pool(2, 1), *pool(3, 2)).rolls
    assert (attack["difficulty"], t["Lev"]["lethal"]) == (10, 2)
