"""E7: who is prone, and until when."""

import pytest
from dnd5e.heroes import table


def prone(t, name="Tom"):
    return "prone" in [effect["key"] for effect in t[name]["effects"]]


@pytest.mark.parametrize(
    "lines",
    [
        ["set Tom --hp 0", "heal Tom 5"],
        ["set Tom --hp 0", "set Tom --hp 5"],
        ["set Tom --hp 0", "effect Tom aid"],
        ["set Tom --dead", "revive Tom"],
        ["set Tom --wounds 4 --felled 1h", "set Tom --wounds 1"],
        ["effect Tom unconscious", "lift Tom unconscious"],
        ["effect Tom unconscious --held-by Kira", "lift Kira concentrating"],
        ["summon mage", "effect Tom unconscious --held-by Mage", "remove Mage"],
    ],
    ids=", ".join,
)
def test_whoever_comes_round_is_prone_until_their_turn(lines):
    t = table(*lines[:-1])
    assert not prone(t)
    t(lines[-1])
    t("turn Kira")
    assert prone(t)
    t("turn Tom")
    assert not prone(t)


def test_a_natural_20_and_regeneration_leave_them_standing():
    t = table("set Tom --hp 0", "summon troll", "hit Troll 84 cold")
    t("turn Tom", 20)
    t("turn Troll")
    t.has("Tom", hp=1, effects=[])
    t.has("Troll", hp=10, effects=[])


def knocked_down(*lines):
    t = table("set Tom --ac 10", "summon wolf", *lines)
    t("attack Wolf Tom", 15, 1, 1, 2)
    return t


def test_standing_up_takes_some_speed():
    t = knocked_down("effect Tom grappled")
    t("turn Tom")
    assert prone(t)
    t("lift Tom grappled")
    t("turn Tom")
    assert not prone(t)


def test_it_is_not_listed_beside_a_status_from_which_it_follows():
    knocked_down("set Tom --hp 2").has("Tom", status="dying", effects=[])
    t = knocked_down()
    t("set Tom --hp 0")
    t.has("Tom", effects=[])


def test_whoever_the_gm_laid_down_stays_down_through_their_turn():
    assert prone(table("effect Tom prone", "turn Tom"))


@pytest.mark.parametrize("ending", ["end-combat", "wait 1s", "rest short", "rest long", "downtime 1w"])
def test_nobody_stays_prone_or_grappled_after_the_fight(ending):
    t = knocked_down("effect Kira prone", "effect Kira grappled")
    t(ending)
    t.has("Tom", effects=[])
    t.has("Kira", effects=[])


def test_whoever_comes_round_in_a_wait_is_up_by_its_end():
    t = table("set Tom --hp 0 --stable", "wait 4h")
    t.has("Tom", hp=1, effects=[])


@pytest.mark.parametrize(
    ("lasts", "ending"), [("1m", "wait 1m"), ("combat", "end-combat"), ("short-rest", "rest short")]
)
def test_so_is_a_sleeper_whose_caster_lets_go_at_its_very_end(lasts, ending):
    t = table(f"effect Kira concentrating --lasts {lasts}", "effect Tom unconscious --held-by Kira", ending)
    t.has("Tom", effects=[])
