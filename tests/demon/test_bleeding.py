"""B1 to B4."""

import pytest
from demon.mortals import clock, made_of, pool, table

SOAKED, LOST = pool(2, 1), pool(2)


def bleeding(*lines, **switches):
    return table("hit Eve 3 lethal", *lines, bleeding=switches)


@pytest.mark.parametrize(
    ("hit", "bleeds"),
    [("2 lethal", False), ("3 lethal", True), ("2 aggravated", False), ("3 aggravated", True), ("10 bashing", False)],
)
def test_b1_more_than_two_lethal_or_aggravated_start_it(hit, bleeds):
    table(f"hit Eve {hit} --no-soak").has("Eve", bleeding=bleeds)


def test_b1_two_hits_do_not_add_up():
    table("hit Eve 2 lethal", "hit Eve 2 aggravated").has("Eve", bleeding=False)


@pytest.mark.parametrize(("soaked", "bleeds"), [(1, True), (2, False)])
def test_b1_levels_are_counted_after_soak(soaked, bleeds):
    t = table("set Eve --armour 2")
    t("hit Eve 4 lethal", *pool(2, soaked))
    t.has("Eve", bleeding=bleeds)


def test_b1_a_second_hit_neither_stacks_nor_restarts_the_timer():
    t = bleeding("wait 15m", "hit Eve 3 lethal")
    t("wait 5m", *LOST)
    t.has("Eve", lethal=7)


def test_b2_in_calm_it_ticks_every_20_minutes():
    t = bleeding("wait 1199s")
    t("wait 1s", *LOST)
    t("wait 59m", *SOAKED, *LOST)
    t.has("Eve", lethal=5, bleeding=True)


@pytest.mark.parametrize(
    ("line", "ticks", "seconds"),
    [("round", 1, 3), ("round --calm Eve", 0, 3), ("wait 8s --active Eve", 2, 8), ("wait 9s --active Eve", 3, 9)],
)
def test_b2_in_action_it_ticks_every_3_seconds(line, ticks, seconds):
    t = bleeding()
    t(line, *LOST * ticks)
    assert (t["Eve"]["lethal"], clock(t)) == (3 + ticks, seconds)


def test_b2_the_20_minutes_run_from_the_last_tick_even_a_soaked_one():
    t = bleeding("wait 19m")
    t("round", *SOAKED)
    t("wait 1199s")
    t("wait 1s", *LOST)


def test_b2_stamina_alone_soaks_it():
    assert made_of(bleeding("set Eve --stamina 4 --armour 3"), "round") == (4, 6)


@pytest.mark.parametrize(("on", "faces", "lethal"), [(True, [6, 1], 3), (False, [], 4)])
def test_b2_switch_a_tick_can_be_soaked(on, faces, lethal):
    t = bleeding(soak=on)
    t("round", *faces)
    t.has("Eve", lethal=lethal)


def test_b2_whoever_passes_out_is_calm_from_then_on_and_can_still_die():
    t = bleeding("wait 1211s --active Eve", soak=False)
    t.has("Eve", lethal=7, status="unconscious")
    t("wait 1s --active Eve")
    t.has("Eve", status="dead", bleeding=False)


def test_b2_ticks_come_in_the_order_of_their_times():
    t = table("hit Ash 3 lethal", "wait 1m", "hit Eve 3 lethal", "hit Lev 3 lethal")
    assert [roll["who"] for roll in t("wait 39m", *SOAKED * 4).rolls] == ["Ash", "Eve", "Lev", "Ash"]


@pytest.mark.parametrize(
    ("kind", "bleeds"),
    [("thrall", True), ("demon", True), ("thrall --soaks-lethal", False), ("demon --form apocalyptic", False)],
)
def test_b3_who_never_bleeds(kind, bleeds):
    table(f"set Eve --kind {kind}", "hit Eve 3 aggravated").has("Eve", bleeding=bleeds)


def test_b3_the_form_suspends_bleeding_and_its_timer():
    t = table("hit Ash 3 lethal", "wait 15m", "form Ash apocalyptic", "round", "wait 1d", "form Ash host", "wait 299s")
    t("wait 1s", *LOST)
    t.has("Ash", lethal=4)


def test_b3_a_wound_taken_in_the_form_does_not_bleed_afterwards():
    table("form Ash apocalyptic", "hit Ash 3 aggravated", "form Ash host").has("Ash", bleeding=False)


def test_b3_only_a_demon_has_the_form():
    table().refuses("form Eve apocalyptic", saying="not a demon")


@pytest.mark.parametrize("healing", ["heal Ash 1 lethal", "heal Ash 1 bashing", "faith Ash bashing"])
def test_b4_healing_any_level_stops_it(healing):
    table("hit Ash 3 lethal", "hit Ash 1 bashing --no-soak", healing).has("Ash", bleeding=False)


def test_b4_a_step_that_only_turns_lethal_to_bashing_counts():
    t = bleeding()
    t("first-aid Lev Eve --kit car", *pool(5, 3))
    t("spend Eve heal")
    t.has("Eve", lethal=2, bashing=1, bleeding=False)


@pytest.mark.parametrize(("on", "care", "held"), [(True, "village", True), (True, "home", False), (False, "5", False)])
def test_b4_switch_care_rated_0_or_more_holds_it_and_other_care_is_warned_of(on, care, held):
    t = bleeding(held_by_care=on)
    assert ("does not hold" in t(f"admit Eve --doctor Lev --care {care}").text) != held
    t("wait 20m", *[] if held else LOST)
    t.has("Eve", lethal=3 if held else 4, bleeding=not held)


@pytest.mark.parametrize(("successes", "resumes"), [(2, True), (3, False)])
def test_b4_it_resumes_on_discharge_unless_a_step_was_bought(successes, resumes):
    t = bleeding("admit Eve --doctor Lev --care village")
    t("wait 1d", *pool(6, successes))
    t("discharge Eve")
    t.has("Eve", bleeding=resumes)


def test_the_numbers_of_bleeding_are_the_tables_to_change():
    t = table("hit Eve 2 lethal", "wait 10m", bleeding={"more_than": 1, "calm_minutes": 5, "soak": False})
    t.has("Eve", lethal=4)
