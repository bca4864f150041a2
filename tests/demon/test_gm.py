"""The situation, and the GM's last word."""

import pytest
from demon.mortals import made_of, marked, pool, table, track
from tables import Table

# What sets a roll up, the action, who rolls, and their dice at difficulty 6.
ROLLS = [
    ([], "roll 4 --by Eve", "Eve", 4),
    ([], "hit Eve 1 bashing", "Eve", 2),
    (["hit Eve 1 lethal"], "first-aid Lev Eve --kit car", "Lev", 5),
    (["set Eve --woken"], "strain Eve", "Eve", 2),
    (["set Eve --bleeding"], "round", "Eve", 2),
    (["set Eve --bleeding"], "wait 20m", "Eve", 2),
    (["item Lock --kind clock"], "enhance Ash Lock --difficulty 6", "Ash", 6),
    ([], "shoot Ash 0 --with rifle --range 9", "Ash", 5),
]


@pytest.mark.parametrize(("lines", "line", "who", "dice"), ROLLS)
def test_every_pool_takes_the_whole_situation(lines, line, who, dice):
    t = table(*lines)
    # A 10 and the die it calls for, an 8 that meets the harder difficulty and 7s that do not, and Willpower.
    faces = [10, *[7] * dice, 8, *(pool(10) if line.startswith("shoot") else [])]
    roll = t(f"{line} --bonus 1 --harder 2 --specialty --willpower", *faces).rolls[0]
    assert (roll["who"], roll["difficulty"], roll["successes"]) == (who, 8, 3)
    t.has(who, willpower_points=4)


def test_willpower_is_not_spent_on_a_soak_that_is_not_rolled():
    table("hit Eve 1 lethal --willpower").has("Eve", lethal=1, willpower_points=5)


@pytest.mark.parametrize(
    ("state", "line", "roll"),
    [
        ("set Eve --lethal 1", "first-aid Lev Eve --kit car", (5, 6)),
        ("set Eve --lethal 7", "roll 8 --by Eve", (3, 6)),
        ("set Eve --willpower-points 0", "roll 2 --by Eve --willpower", (2, 6)),
        ("item Gun --kind sawn-off", "shoot Ash 0 --with Gun --range 11", (5, 7)),
        ("item Gun --kind rifle --shells 0", "shoot Ash 0 --with Gun --range 11", (5, 6)),
        ("item Pie --kind food", "enhance Ash Pie --difficulty 4", (6, 4)),
    ],
)
def test_force_overrules_a_rule_and_the_log_says_so(state, line, roll):
    t = table(state)
    assert t.refuses(line, saying="[").forceable
    assert made_of(t, f"{line} --force") == roll
    assert "the GM overrules" in t.campaign.log()[-1].text


def test_force_buys_what_the_successes_cannot():
    t = table(marked("Eve", "**"), "set Eve --to-spend 1", "spend Eve heal --force")
    assert (track(t, "Eve"), t["Eve"]["to_spend"]) == ("*X", 0)


@pytest.mark.parametrize(
    "line", ["hit Eve 1 lethal", "heal Eve 1 lethal", "roll 3 --by Eve", "first-aid Lev Eve --kit car", "strain Eve"]
)
def test_not_even_force_plays_the_dead(line):
    table("hit Eve 8 lethal").refuses(f"{line} --force", saying="revive")


def test_the_defaults_of_a_sheet():
    t = table("add Imp --kind demon")
    attributes = dict.fromkeys(("strength", "dexterity", "stamina", "perception", "intelligence"), 2)
    attributes |= dict.fromkeys(("charisma", "manipulation", "appearance", "wits"), 2)
    traits = attributes | dict.fromkeys(
        ("medicine", "firearms", "brawl", "melee", "dodge", "crafts", "forge", "torment"), 0
    )
    t.has("Eve", kind="mortal", traits=traits, armour=0, willpower_points=5, faith_points=0)
    t.has("Imp", form="host", traits=traits, willpower_points=5, faith_points=3)


@pytest.mark.parametrize(
    ("values", "after"),
    [
        ("--lethal 4", {"penalty": -2, "bleeding": False, "first_aid_left": None}),
        ("--lethal 4 --wounded 45m", {"first_aid_left": 15 * 60}),
        ("--lethal 4 --bashing 3", {"status": "unconscious"}),
        ("--lethal 7 --no-unconscious", {"status": "conscious", "woken": True}),
        ("--bleeding", {"bleeding": True, "bleeds_in": 20 * 60}),
        ("--complication stammer", {"complications": ["stammer"]}),
        ("--soaks-lethal", {"kind": "thrall"}),
        ("--dead", {"status": "dead"}),
    ],
)
def test_set_changes_values_and_keeps_the_rest_in_step(values, after):
    table(f"set Eve {values}").has("Eve", **after)


@pytest.mark.parametrize(
    ("values", "after"),
    [("--lethal 6", {"status": "conscious", "bleeding": True}), ("--no-bleeding", {"lethal": 7, "bleeding": False})],
)
def test_set_is_not_healing(values, after):
    table("hit Eve 7 lethal", f"set Eve {values}").has("Eve", **after)


@pytest.mark.parametrize(
    ("values", "saying"),
    [
        ("--lethal 4 --bashing 4", "only 7"),
        ("--form apocalyptic", "not a demon"),
        ("--armour 6", "class 5"),
        ("--bank 2", "not admitted"),
    ],
)
def test_set_refuses_a_sheet_that_cannot_be(values, saying):
    table().refuses(f"set Eve {values}", saying=saying)


def test_the_revived_are_unconscious_as_hurt_as_they_were_and_not_bleeding():
    t = table("hit Eve 3 aggravated", "hit Eve 5 lethal", "revive Eve", "wait 1d")
    t.has("Eve", status="unconscious", bleeding=False)
    assert track(t, "Eve") == "***XXXX"
    t.refuses("revive Eve", saying="not dead")


def test_nobody_is_both_active_and_calm():
    table().refuses("round --active Eve --calm Eve", saying="both")


def test_handing_a_thing_over_names_its_new_owner():
    t = Table("demon", "add Vic", "item Betsy --kind shotgun")
    assert t("item Betsy --owner Vic").text == "Betsy: now belongs to Vic"
    assert t("item Betsy --no-owner").text == "Betsy has no owner now"
