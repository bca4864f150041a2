"""U1 to U3: what a class and a listed weapon put on a sheet."""

import pytest
from tables import Table

from feldsher.games.dnd5e.actions.class_fields import COUNTED, HELD_FEATURE


def hero(words, *lines):
    return Table("dnd5e", f"add Bor --hp 40 --con 10 {words}", *lines)


def slots(t):
    return {int(level): left for level, left in t["Bor"]["slots"].items()}


def figures(t, key):
    attack = next(each for each in t["Bor"]["attacks"] if each["key"] == key)
    return attack["to_hit"], [part["amount"] for part in attack.get("damage", ())]


@pytest.mark.parametrize(
    ("name", "die", "saves", "dc"),
    [
        ("barbarian", 12, "str con", None),
        ("bard", 8, "dex cha", 17),
        ("cleric", 8, "wis cha", 16),
        ("druid", 8, "int wis", 16),
        ("fighter", 10, "str con", None),
        ("monk", 8, "str dex", None),
        ("paladin", 10, "wis cha", 17),
        ("ranger", 10, "str dex", 16),
        ("rogue", 8, "dex int", None),
        ("sorcerer", 6, "con cha", 17),
        ("warlock", 8, "wis cha", 17),
        ("wizard", 6, "int wis", 15),
    ],
)
def test_each_class_from_its_first_level_to_its_last(name, die, saves, dc):
    t = hero(f"--class {name}:1")
    assert {key for key, bonus in t["Bor"]["saves"].items() if bonus} == set(saves.split())
    t("set Bor --level 20 --int 12 --wis 14 --cha 16")
    t.has("Bor", hit_die=die, spell_dc=dc, classes={name: 20})


@pytest.mark.parametrize(
    ("classes", "wanted"),
    [
        ("wizard:1", [2]),
        ("cleric:7", [4, 3, 3, 1]),
        ("bard:20", [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("paladin:1", []),
        ("ranger:2", [2]),
        ("paladin:5", [4, 2]),
        ("ranger:20", [4, 3, 3, 3, 2]),
        ("warlock:5", [0, 0, 2]),
        ("warlock:17", [0, 0, 0, 0, 4]),
        ("fighter:20", []),
        ("paladin:5 fighter:3", [4, 2]),
        ("paladin:5 sorcerer:1", [4, 2]),
        ("paladin:3 ranger:3", [3]),
        ("ranger:4 wizard:3", [4, 3, 2]),
        ("warlock:3 sorcerer:3", [4, 4]),
    ],
)
def test_slots(classes, wanted):
    t = hero(" ".join(f"--class {each}" for each in classes.split()))
    assert slots(t) == {level: count for level, count in enumerate(wanted, 1) if count}


def test_a_pact_slot_goes_first_and_alone_comes_back_with_a_short_rest():
    t = hero("--class warlock:1 --class cleric:1")
    for _ in range(2):
        t("cast Bor healing-word --at Bor", 1)
    t("rest short")
    assert slots(t) == {1: 2}
    t("rest long")
    assert slots(t) == {1: 3}


def test_a_level_brings_features_and_keeps_what_is_spent():
    t = hero("--class paladin:4", "apply lay-on-hands Bor --at Bor --amount 3", "set Bor --class paladin:5")
    assert (t["Bor"]["uses"]["lay-on-hands"], slots(t)) == (22, {1: 4, 2: 2})
    assert "extra-attack" in t["Bor"]["features"]
    t("set Bor --level 1")
    t.has("Bor", features=["lay-on-hands", "curing-hands"], slots={}, uses={"lay-on-hands": 2})


def test_a_second_class_adds_levels_and_no_saves():
    t = hero("--class fighter:3", "set Bor --class wizard:2")
    t.has("Bor", level=5, saves={"str": 3, "dex": 0, "con": 3, "int": 0, "wis": 0, "cha": 0})
    t.refuses("set Bor --class rogue:16", saying="20 is the most")


def test_what_is_typed_wins():
    t = hero("--class wizard:5 --hit-die d10 --save dex --spell-dc 19", "set Bor --no-feature arcane-recovery")
    t.has("Bor", hit_die=10, level=5)
    t("set Bor --slots 6 1")
    t("set Bor --level 6")
    t.has("Bor", spell_dc=19, features=[])
    assert (t["Bor"]["saves"]["dex"], t["Bor"]["saves"]["int"], slots(t)[1]) == (3, 0, 6)


def test_a_typed_hit_die_outlasts_a_level():
    hero("--class wizard:5 --hit-die d10", "set Bor --class wizard:6").has("Bor", hit_die=10, level=6)


@pytest.mark.parametrize(
    ("weapon", "wanted"),
    [
        ("greatsword", (4, ["2d6+2"])),
        ("rapier", (6, ["1d8+4"])),
        ("longbow", (6, ["1d8+4"])),
        ("javelin", (4, ["1d6+2"])),
        ("blowgun", (6, ["5"])),
        ("unarmed-strike", (4, ["3"])),
        ("net", (6, [])),
    ],
)
def test_a_weapon_takes_its_ability(weapon, wanted):
    assert figures(hero("--class fighter:1 --str 14 --dex 18", f"arm Bor {weapon}"), weapon) == wanted


def test_a_weapon_follows_the_sheet_and_a_typed_attack_does_not():
    t = hero("--class fighter:1", "arm Bor longsword --magic 1", "arm Bor Bite --to-hit 3 --damage 1d4 --type piercing")
    t("set Bor --str 18 --level 5")
    assert figures(t, "longsword") == (8, ["1d8+5"])
    assert figures(t, "longsword-two-hands") == (8, ["1d10+5"])
    assert figures(t, "bite") == (3, ["1d4"])


def test_a_net_restrains():
    t = hero("--class fighter:1", "arm Bor net", "summon ogre")
    t("attack Bor Ogre", 15)
    assert (t["Ogre"]["hp"], [each["key"] for each in t["Ogre"]["effects"]]) == (59, ["restrained"])


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("monk:5", 2),
        ("fighter:11", 3),
        ("fighter:20", 4),
        ("ranger:5 --class fighter:5", 2),
        ("warlock:5 --feature thirsting-blade", 2),
    ],
)
def test_extra_attack(words, count):
    hero(f"--class {words}", "arm Bor mace", "summon ogre")("attack Bor Ogre --with multiattack", *[1] * count)


@pytest.mark.parametrize(("level", "weapon"), [(4, "mace"), (5, "heavy-crossbow")])
def test_no_extra_attack_too_early_or_with_a_crossbow(level, weapon):
    hero(f"--class fighter:{level}", f"arm Bor {weapon}").has("Bor", multiattacks=[])


def test_extra_attack_answers_to_multiattack_in_russian():
    t = Table("dnd5e", "add Bor --class fighter:5 --hp 40 --con 10", "arm Bor mace", "add Orc --monster --hp 9 --ac 15")
    assert len(t("атака Bor Orc мультиатака", 2, 2).rolls) == 2


def test_lists_offer_the_features_and_uses_that_somebody_has():
    world = Table("dnd5e", "add Bor --class fighter:2 --hp 20 --con 10 --feature archery").campaign._campaign.world()
    assert {term.key for term in COUNTED.options(world)} == {"second-wind", "action-surge"}
    assert {term.key for term in HELD_FEATURE.options(world)} == {"second-wind", "action-surge", "archery"}
