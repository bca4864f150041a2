"""A table's own evocations (K10), from the file that the manual shows."""

import tomllib
from pathlib import Path

import pytest
from demon.mortals import made_of, pool, track
from tables import Table

from feldsher import Refusal

RULES = tomllib.loads((Path(__file__).parents[2] / "docs/examples/evocations.toml").read_text("utf-8"))
AZ = "add Az --kind demon --stamina 3 --medicine 1 --manipulation 3 --ability intimidation=2 --torment 4"
KINDLE, NAME = "apply kindle-the-blood Az", "apply weight-of-the-name Az"


@pytest.fixture
def t():
    return Table("demon", AZ, "add Vic", "add Gun", "set Vic --bashing 3", rules=RULES)


def effects(t, name):
    return [each["key"] for each in t[name]["effects"]]


@pytest.mark.parametrize(("torment", "boxes"), [(6, "/"), (7, "*/")])
def test_kindled_blood_heals_and_with_high_torment_burns(t, torment, boxes):
    t(f"set Az --torment {torment}")
    t(f"{KINDLE} --at Vic", *pool(4, 2))
    assert (track(t, "Vic"), effects(t, "Vic")) == (boxes, ["kindled"])
    assert (t["Az"]["faith_points"], track(t, "Az"), effects(t, "Az"), effects(t, "Gun")) == (2, "", [], [])


def test_the_name_bows_every_target_on_one_roll(t):
    t(f"{NAME} --at Vic --at Gun", *pool(5, 1))
    assert [effects(t, name) for name in ("Az", "Vic", "Gun")] == [["dread-halo"], ["bowed"], ["bowed"]]
    t.has("Az", faith_points=1, torment_points=0)


def test_the_casters_torment_makes_it_wound_and_one_undo_takes_it_back(t):
    t("set Az --torment 6 --torment-points 9")
    before = t.campaign.show()["characters"]
    t(f"{NAME} --at Gun", *pool(5, 2))
    assert (track(t, "Gun"), effects(t, "Gun")) == ("XX", [])
    t.has("Az", torment=7, torment_points=0)
    t("undo")
    assert t.campaign.show()["characters"] == before


def test_a_failure_costs_the_faith_and_too_little_faith_rolls_nothing(t):
    t(f"{NAME} --at Gun", *pool(5))
    t(f"{NAME} --at Gun")
    assert (t["Az"]["faith_points"], effects(t, "Gun")) == (1, [])


def test_the_halo_holds_only_in_apocalyptic_form(t):
    t("effect Az dread-halo")
    assert made_of(t, "roll manipulation+intimidation --by Az") == (5, 6)
    t("set Az --form apocalyptic")
    assert made_of(t, "roll manipulation+intimidation --by Az") == (7, 6)


def test_targets_are_needed_by_an_evocation_and_by_nothing_else(t):
    t.refuses(KINDLE, saying="needs a target")
    t.refuses("apply adrenaline-shot Az --at Vic --force", saying="takes no targets")


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ({"cost": ["fayth"]}, r"own\.x\.cost: “fayth”.*[Ff]aith"),
        ({"then": ["if {tormnet > 6} target hit 1 lethal"]}, r"own\.x\.then\.1: .*“tormnet”.*torment"),
        ({"then": ["taget hit 1 lethal"]}, r"own\.x\.then\.1: .*“taget”.*target"),
        ({"then": ["if torment hit 1 lethal"]}, r"own\.x\.then\.1: .*in braces"),
        ({"when": "day"}, r"own\.x\.then\.1: Only a rule that is called for"),
    ],
)
def test_a_bad_evocation_is_refused_with_its_place(rule, said):
    with pytest.raises(Refusal, match=said):
        Table("demon", rules={"own": {"x": {"when": "called", "then": ["target hit 1 lethal"], **rule}}})
