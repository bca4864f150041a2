"""H1 to H6."""

import pytest
from dnd5e.heroes import saves, table

DOWN = "set Tom --hp 0"


@pytest.mark.parametrize(
    ("defences", "saved", "lost"),
    [
        ("", "", 11),
        ("", "--half Kira", 5),
        ("--resist cold", "", 5),
        ("--resist cold", "--half Kira", 2),
        ("--vulnerable cold", "", 22),
        ("--vulnerable cold", "--half Kira", 10),
        ("--resist cold --vulnerable cold", "--half Kira", 4),
        ("--immune cold --vulnerable cold", "", 0),
        ("--immune fire --resist acid", "", 11),
    ],
)
def test_h1_halving_rounds_down_each_time_and_doubling_comes_last(defences, saved, lost):
    table(f"set Kira --hp 100 {defences}", f"hit Kira 11 cold {saved}").has("Kira", hp=100 - lost)


def test_h1_each_type_is_halved_by_itself():
    table("hit Kira 5 cold 5 acid --half Kira").has("Kira", hp=96)


def test_h1_a_type_named_twice_is_halved_once():
    table("hit Kira 5 cold 5 cold --half Kira").has("Kira", hp=95)


def test_h1_a_critical_doubles_nothing():
    t = table()
    t("hit Kira 2d4+1 cold --crit", 3, 4)
    t.has("Kira", hp=92)


def test_h1_damage_is_rolled_once_for_every_target():
    t = table("add Rat --monster --hp 20")
    t("hit Kira 2d6 fire 1d4 cold --also Rat --half Tom", 3, 4, 3)
    assert [t[name]["hp"] for name in ("Kira", "Tom", "Rat")] == [90, 56, 10]


@pytest.mark.parametrize(
    ("damage", "kind"),
    [("3 acid 4 cold", "cold"), ("4 acid 4 cold", "acid"), ("4 cold 4 acid", "cold"), ("7 fire 4 acid", "acid")],
)
def test_h2_the_type_is_the_largest_share_after_defences_and_the_first_on_a_tie(damage, kind):
    table("set Kira --resist fire", f"hit Kira {damage} --crit").has("Kira", tokens={kind: 1})


@pytest.mark.parametrize("damage", ["0 acid", "90 poison", "1 fire"])
def test_h2_a_hit_of_no_damage_does_nothing_even_to_the_dying(damage):
    t = table("set Tom --hp 0 --immune poison --resist fire")
    before = t["Tom"]
    t(f"hit Tom {damage} --crit")
    assert t["Tom"] == before


@pytest.mark.parametrize(("damage", "temp_hp", "hp"), [(5, 1, 100), (6, 0, 100), (7, 0, 99)])
def test_h3_temporary_hp_go_first(damage, temp_hp, hp):
    table("temp Kira 6", f"hit Kira {damage} acid").has("Kira", temp_hp=temp_hp, hp=hp)


@pytest.mark.parametrize(("second", "kept"), [(5, 6), (7, 7)])
def test_h3_the_higher_temporary_hp_are_kept(second, kept):
    table("temp Kira 6", f"temp Kira {second}").has("Kira", temp_hp=kept)


def test_h3_temporary_hp_are_not_healing():
    table("set Tom --hp 0 --failures 1", "temp Tom 9").has("Tom", status="dying", death_saves=saves(0, 1))


@pytest.mark.parametrize(("rest", "left"), [("short", 6), ("long", 0)])
def test_h3_only_a_long_rest_ends_temporary_hp(rest, left):
    table("temp Kira 6", f"rest {rest}").has("Kira", temp_hp=left)


def test_h3_a_risk_is_judged_before_temporary_hp_absorb():
    table("temp Kira 20", "hit Kira 15 acid").has("Kira", hp=100, risks=1)


def test_h3_a_hit_absorbed_at_0_hp_gives_its_token_but_no_failure():
    t = table("set Tom --hp 0 --stable", "temp Tom 7", "hit Tom 7 acid")
    t.has("Tom", status="stable", death_saves=saves(0, 0), tokens={"acid": 1})


@pytest.mark.parametrize(("damage", "status"), [(9, "conscious"), (10, "dying"), (69, "dying"), (70, "dead")], ids=str)
def test_h4_what_gets_past_temporary_hp_fells_or_kills(damage, status):
    table("set Tom --hp 6", "temp Tom 4", f"hit Tom {damage} acid").has("Tom", status=status)


def test_h4_a_hit_that_kills_gives_nothing_else():
    table("hit Tom 120 acid --crit").has("Tom", status="dead", tokens={}, risks=0, wounds=0)


@pytest.mark.parametrize(
    ("face", "counts"), [(1, saves(0, 2)), (2, saves(0, 1)), (9, saves(0, 1)), (10, saves(1, 0)), (19, saves(1, 0))]
)
def test_h5_a_death_save_is_a_bare_d20(face, counts):
    t = table("set Kira --hp 0")
    t("turn Kira", face)
    t.has("Kira", status="dying", death_saves=counts)


def test_h5_only_the_dying_characters_own_turn_calls_for_a_save():
    table(DOWN, "turn Kira", "end-turn").has("Tom", death_saves=saves(0, 0))


def test_h5_a_20_gives_1_hp_and_clears_the_counts():
    t = table("set Tom --hp 0 --successes 1 --failures 2")
    t("turn Tom", 20)
    t.has("Tom", hp=1, status="conscious", death_saves=saves(0, 0))


@pytest.mark.parametrize(("failures", "status"), [(1, "dying"), (2, "dead")])
def test_h5_the_third_failure_kills(failures, status):
    t = table(f"set Tom --hp 0 --successes 2 --failures {failures}")
    t("turn Tom", 9)
    t.has("Tom", status=status)


def test_h5_the_third_success_is_stable_for_1d4_hours():
    t = table("set Tom --hp 0 --successes 2 --failures 2")
    t("turn Tom", 10, 2)
    t.has("Tom", hp=0, status="stable", death_saves=saves(0, 0))
    t("turn Tom")
    t("wait 7199s")
    t.has("Tom", hp=0)
    t("wait 1s")
    t.has("Tom", hp=1, status="conscious")


@pytest.mark.parametrize(
    ("how", "faces", "status"),
    [("--medicine 4", [5], "dying"), ("--medicine 4", [6, 1], "stable"), ("--kit", [1], "stable")],
)
def test_h5_a_dc_10_check_or_a_kit_stabilises(how, faces, status):
    t = table(DOWN)
    t(f"stabilise Tom {how}", *faces)
    t.has("Tom", status=status)


def test_h5_only_the_dying_can_be_stabilised():
    table().refuses("stabilise Tom --kit", saying="not dying")


@pytest.mark.parametrize(("amount", "hp", "counts"), [(0, 0, saves(2, 1)), (1, 1, saves(0, 0)), (61, 60, saves(0, 0))])
def test_h5_healing_clears_the_counts_and_stops_at_the_maximum(amount, hp, counts):
    table("set Tom --hp 0 --successes 2 --failures 1", f"heal Tom {amount}").has("Tom", hp=hp, death_saves=counts)


@pytest.mark.parametrize(("hit", "failures"), [("1 acid", 1), ("1 acid --crit", 2), ("59 acid", 1)])
def test_h6_damage_at_0_hp_is_a_failure_and_ends_stability(hit, failures):
    table("set Tom --hp 0 --stable", f"hit Tom {hit}").has("Tom", status="dying", death_saves=saves(0, failures))


@pytest.mark.parametrize(("temp_hp", "status"), [(0, "dead"), (1, "dying")])
def test_h6_maximum_hp_at_once_kills_if_it_gets_past_temporary_hp(temp_hp, status):
    table(DOWN, f"temp Tom {temp_hp}", "hit Tom 60 acid").has("Tom", status=status)


def test_h6_a_hit_that_is_the_third_failure_gives_no_token():
    table("set Tom --hp 0 --failures 1", "hit Tom 25 acid --crit").has("Tom", status="dead", tokens={}, wounds=0)


def test_the_numbers_of_dying_are_the_tables_to_change():
    t = table(DOWN, dying={"save_dc": 15, "saves": 2, "stabilise_dc": 13, "stable_hours": "2d6"})
    t("turn Tom", 14)
    t("turn Tom", 15)
    t("stabilise Tom", 12)
    t.has("Tom", status="dying", death_saves=saves(1, 1))
    t("turn Tom", 15, 5, 6)
    t.has("Tom", status="stable", stable_for=11 * 3600)


def test_h2_a_mixed_hit_tells_each_types_share():
    t = table("set Kira --resist necrotic --immune fire")
    assert "takes 16 damage: 7 piercing, 9 necrotic [H2]" in t("hit Kira 7 piercing 18 necrotic 3 fire").text
    assert "takes 7 piercing damage" in t("hit Kira 7 piercing 3 fire").text
