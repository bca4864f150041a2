"""A table's own subclass, from a rules file alone."""

import tomllib
from pathlib import Path

import pytest
from tables import Table

RULES = tomllib.loads(Path(__file__).with_name("battle_master.toml").read_text("utf-8"))


@pytest.fixture
def t():
    return Table(
        "dnd5e",
        "add Bor --class fighter:3 --hp 30 --con 10 --str 16 --dex 14 --ac 16 --feature superiority-dice"
        " --feature precision-attack --feature trip-attack --feature parry-manoeuvre",
        "arm Bor longsword",
        "summon ogre",
        rules=RULES,
    )


def test_precision_turns_a_near_miss_and_is_not_spent_on_a_natural_1(t):
    t("attack Bor Ogre --choose precision-attack", 1)
    t("attack Bor Ogre --choose precision-attack", 2, 3)
    t("attack Bor Ogre --choose precision-attack", 2, 4, 5)
    assert (t["Ogre"]["hp"], t["Bor"]["uses"]["superiority-dice"]) == (51, 2)


@pytest.mark.parametrize(("save", "effects"), [(8, ["prone"]), (9, [])])
def test_a_trip_adds_its_die_and_calls_for_a_save(t, save, effects):
    t("attack Bor Ogre --choose trip-attack", 10, 2, 6, save)
    assert (t["Ogre"]["hp"], [each["key"] for each in t["Ogre"]["effects"]]) == (48, effects)


def test_a_parry_takes_the_reaction(t):
    t("attack Ogre Bor --with greatclub --choose parry-manoeuvre", 15, 3, 3, 5)
    t.has("Bor", hp=27, reaction=False)


def test_the_dice_run_out_and_come_back_and_grow(t):
    t("set Bor --uses 0 superiority-dice")
    t("attack Bor Ogre --choose trip-attack", 10, 2)
    t("rest short")
    assert t["Bor"]["uses"]["superiority-dice"] == 4
    t("set Bor --class fighter:7")
    assert t["Bor"]["uses"]["superiority-dice"] == 5
