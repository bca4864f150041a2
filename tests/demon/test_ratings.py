"""K9: Willpower, Faith and Torment. Also what a pool's words may be, and what `--using` reaches."""

import json
from pathlib import Path

import pytest
from demon.mortals import made_of, pool, table
from saying import says

from feldsher.games.demon.actions.fields import CHANGED_NOTHING

DOC = "add Doc --kind demon --willpower-points 7 --faith-points 4 --torment 3"


@pytest.mark.parametrize(
    ("flags", "sheet"),
    [
        ("", (5, 5, 0, 0)),
        ("--kind demon", (5, 5, 3, 3)),
        ("--willpower-points 7 --faith-points 2", (7, 7, 2, 2)),
        ("--willpower-points 2 --willpower-rating 7 --faith-points 0 --faith-rating 4", (2, 7, 0, 4)),
        ("--kind demon --willpower-rating 3 --faith-rating 5", (3, 3, 5, 5)),
    ],
)
def test_a_rating_and_its_points_stand_for_each_other_on_add(flags, sheet):
    doc = table(f"add Doc {flags}")["Doc"]
    assert tuple(doc[f"{key}_{part}"] for key in ("willpower", "faith") for part in ("points", "rating")) == sheet


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        *((each, 7) for each in ("willpower", "will power", "Сила Воли", "на силу воли", "Силой Воли", "воля")),
        ("faith", 4),
        ("Веру", 4),
        ("torment", 3),
        ("Муки", 3),
        ("сила воли + 1", 8),
        ("Сила Воли+Вера-2", 9),
        ("stamina + willpower", 9),
        ("willpower against fear", 7),
    ],
)
def test_a_rating_is_rolled_whole_whatever_the_wounds_and_the_points(typed, dice):
    t = table(DOC, "set Doc --lethal 4 --willpower-points 1 --faith-points 0")
    assert made_of(t, f"roll {typed} --by Doc") == (dice, 6)


def test_it_is_no_exertion_and_needs_only_to_be_awake():
    t = table(DOC, "set Doc --lethal 7 --woken", "admit Doc --doctor Lev --care modern")
    t("roll stamina+willpower --by Doc", *pool(9))
    assert not t["Doc"]["stay"]["strained"]
    t("set Doc --unconscious")
    t.refuses("roll willpower --by Doc", saying="unconscious")


def test_ten_points_of_torment_become_a_dot():
    t = table(DOC, "add Imp --torment 2 --torment-points 23", "set Doc --torment-points 9")
    t.has("Imp", torment=4, torment_points=3)
    t.has("Doc", torment=3, torment_points=9)
    t("задать Doc пункты-муки 10")
    t.has("Doc", torment=4, torment_points=0)


def test_own_rules_and_effects_name_the_ratings():
    rule = {"when": "called", "if": "willpower > 6", "roll": "Сила Воли"}
    rule["failure"] = ["set --torment-points {torment_points + faith_rating + 6}"]
    t = table(DOC, "set Doc --lethal 4", own={"dread": rule}, effects={"awe": {"bonus": {"сила воли": -2}}})
    t("apply dread Doc", *pool(7))
    t.has("Doc", torment=4, torment_points=0)
    assert made_of(t, "roll willpower --by Doc --using awe") == (5, 6)
    assert made_of(t, "roll strength+2 --by Eve --using awe") == (4, 6)


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_stored_campaign_rolls_a_rating_and_is_amended_and_exported(feldsher, tmp_path, folder):
    feldsher(["import", str(Path(__file__).parents[1] / "release" / folder / "demon.json")])
    rating = json.loads(feldsher("show Doc --json"))["willpower_rating"]
    feldsher("set Doc --willpower-points 0")
    assert len(json.loads(feldsher("roll willpower --by Doc --json"))["rolls"][0]["faces"]) == rating >= 5
    first = json.loads(feldsher("log 1 --json"))["entries"][0]["command"]
    feldsher(f"amend 1 {first} --willpower-rating 9")
    feldsher(["export", str(tmp_path / "again.json")])
    feldsher("rename-campaign Old")
    feldsher(["import", str(tmp_path / "again.json")])
    assert json.loads(feldsher("show --json"))["characters"][0]["willpower_rating"] == 9


def test_ratings_go_through_a_spreadsheet_and_come_from_foundry(feldsher, tmp_path):
    def ratings(name):
        sheet = json.loads(feldsher(f"show {name} --json"))
        return [sheet[key] for key in ("willpower_points", "willpower_rating", "faith_rating", "torment_points")]

    feldsher("new One --system demon")
    feldsher(f"{DOC} --willpower-rating 9 --torment-points 6")
    assert "Willpower 7 of 9" in feldsher("show Doc")
    feldsher(["export", str(tmp_path / "party.csv"), "--lang", "ru"])
    feldsher("new Two --system demon")
    feldsher(["import", str(tmp_path / "party.csv")])
    assert ratings("Doc") == [7, 9, 4, 6]

    advantages = {"willpower": (6, 2), "faith": ("3", "1"), "torment": (4, 5)}
    system = {"attributes": {"stamina": {"value": 2}}, "health": {"damage": {"lethal": 0}}}
    system["advantages"] = {key: {"permanent": dots, "temporary": points} for key, (dots, points) in advantages.items()}
    (tmp_path / "az.json").write_text(json.dumps({"name": "Az", "type": "Demon", "system": system, "items": []}))
    feldsher(["import", str(tmp_path / "az.json")])
    assert ratings("Az") == [2, 6, 3, 5]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("Сила духа", 6),
        ("силу духа + сила", 9),
        ("Знания улиц+1", 5),
        ("шестому чувству + сила", 3),
        ("сила выбить дверь", 3),
        ("strength [wits fail him]", 3),
        ("6 [stealth]", 6),
    ],
)
def test_a_trait_of_several_words_is_read_whole(typed, dice):
    t = table('add Doc --strength 3 --ability "Сила духа=6" --ability streetwise=4')
    assert made_of(t, f"roll {typed} --by Doc")[0] == dice


def test_strength_with_a_point_spent_is_still_strength():
    t = table(DOC)
    t("бросок сила волей кто Doc", *pool(2))
    t.has("Doc", willpower_points=6)


@pytest.mark.parametrize(
    "typed",
    [
        *("dexterity brawl", "dexterity and brawl", "ловкость и драка", "Сила Волм", "wits знание улиц", "6 stealth"),
        *("willpower points", "strength / 2", "strength 2", "strength * 2", "dexterity, brawl"),
        *("strength + 1d4", "6 +1", "dexterity - wits", "strength kick + brawl"),
    ],
)
def test_a_trait_or_a_sum_is_never_a_label(typed):
    table().refuses(f"roll {typed} --by Eve", saying="“")


def test_what_is_named_for_initiative_counts():
    t = table("set Eve --lethal 4", effects={"ambush": {"lasts": "roll", "bonus": {"initiative": 3}}})
    t("initiative Eve --using ambush --using painkiller", 5)
    t.has("Eve", initiative=5 + 4 + 3)
    t("end-scene")
    t("order --roll --using ambush", 1, 1, 1)
    t.has("Eve", initiative=1 + 4 - 2 + 3)


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("roll 5 --using dazed", True),
        ("roll dexterity+2 --by Lev --using running", True),
        ("shoot Ash Eve --with rifle --range 5 --using tremor", True),
        ("roll dexterity --by Eve --using running", False),
        ("hit Eve 1 bashing --using dazed", False),
        ("initiative Eve 12 --using dazed", False),
        ("wait 1h --using dazed", False),
    ],
)
def test_what_is_named_and_bears_on_no_roll_is_said_not_to(line, counts):
    result = table("set Lev --complication limp").campaign.do(line, seed=1)
    assert says(str(result), CHANGED_NOTHING) != counts
