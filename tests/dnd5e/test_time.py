"""The order of turns, waiting, rests and downtime."""

import pytest
from dnd5e.heroes import injuries, saves, table

HOUR = 3600


def turns(t, count):
    taken = []
    for _ in range(count):
        t("next")
        taken.append(t.campaign.show()["turn"])
    return taken


def with_a_course():
    """Stove-in ribs: eight checks at DC 13, or 28 days."""
    t = table("token Kira bludgeoning --count 4")
    t("end-combat", 12, 5)
    return t


def test_turns_go_as_added_until_an_order_is_given():
    assert turns(table(), 3) == ["Kira", "Tom", "Kira"]
    t = table("add Rat --monster --hp 3 --count 2", "order Tom Rat Kira")
    assert turns(t, 5) == ["Tom", "Rat 1", "Rat 2", "Kira", "Tom"]
    assert t.campaign.show()["round"] == 2


def test_the_dead_the_removed_and_those_left_out_of_the_order_get_no_turn():
    t = table("add Rat --monster --hp 3 --count 3", "order Rat Tom", "next", "hit Rat 2 3 acid", "remove Rat 1")
    assert turns(t, 3) == ["Rat 3", "Tom", "Rat 3"]


def test_a_latecomer_goes_last():
    assert turns(table("order Tom Kira", "next", "add Rat --monster --hp 3"), 3) == ["Kira", "Rat", "Tom"]


def test_next_goes_on_from_a_turn_taken_out_of_order():
    assert turns(table("add Rat --monster --hp 3", "turn Tom"), 2) == ["Rat", "Kira"]


def test_the_order_ends_with_the_combat():
    assert turns(table("order Tom Kira", "next", "next", "end-combat"), 1) == ["Kira"]


def test_next_ends_one_turn_before_it_starts_another():
    t = table("next", "set Kira --dies-in 2", "set Tom --hp 1", "hit Tom 11 acid")
    assert [roll["why"] for roll in t("next", 14, 10).rolls] == ["confirmation", "death-save"]
    t.has("Kira", dies_in=1)
    t.has("Tom", wounds=1, death_saves=saves(1, 0))


def test_a_wound_confirmed_as_the_turn_passes_bleeds_at_once():
    t = table("hit Tom 11 acid")
    t("turn Tom", 14)
    t.has("Tom", hp=48)


@pytest.mark.parametrize(("seconds", "rounds"), [(5, 0), (6, 1), (11, 1), (12, 2)])
def test_each_full_6_seconds_of_waiting_is_a_death_save(seconds, rounds):
    t = table("set Tom --hp 0")
    t(f"wait {seconds}s", *[10] * rounds)
    t.has("Tom", death_saves=saves(rounds, 0))


def test_waiting_rolls_death_saves_round_by_round_until_nobody_is_dying():
    t = table("set Tom --hp 0", "set Kira --hp 0")
    rolls = t("wait 2h", 10, 1, 10, 9, 10, 1).rolls
    assert [roll["who"] for roll in rolls] == ["Kira", "Tom", "Kira", "Tom", "Kira", "Kira"]
    t.has("Tom", status="dead")
    t.has("Kira", hp=1)


def test_waiting_first_ends_the_turn():
    table("set Kira --dies-in 3", "turn Kira", "wait 6s").has("Kira", dies_in=1)


def test_waiting_is_no_rest_and_nobody_bleeds():
    t = table("hit Kira 30 acid", "temp Kira 2", "set Kira --dies-in 3", "wait 12s", "reprieve Kira", "wait 1w")
    t.has("Kira", hp=70, temp_hp=2, wounds=1)
    t.refuses("recover Kira", 5, saying="after a rest")


@pytest.mark.parametrize(("rest", "hours", "hp"), [("short", 1, 10), ("long", 8, 100)])
def test_a_rest_takes_time_and_closes_no_wound_by_itself(rest, hours, hp):
    t = table("set Kira --hp 10 --wounds 2 --bleeding", f"rest {rest}")
    t.has("Kira", hp=hp, wounds=2, bleeding_wounds=0)
    assert t.campaign.show()["clock"] == hours * HOUR


def test_the_length_of_rests_is_the_tables_to_change():
    t = table("rest short", "rest long", rest={"short_hours": 8, "long_hours": 168})
    assert t.campaign.show()["clock"] == 176 * HOUR


@pytest.mark.parametrize(("name", "face", "hp"), [("Kira", 10, 23), ("Tom", 1, 10)])
def test_a_hit_die_heals_its_face_and_the_modifier(name, face, hp):
    t = table(f"set {name} --hp 10", "rest short")
    t(f"recover {name}", face)
    t.has(name, hp=hp)


@pytest.mark.parametrize("interruption", ["hit Kira 1 acid", "turn Tom", "wait 1m"])
def test_hit_dice_are_spent_before_play_goes_on(interruption):
    table("set Kira --hp 10", "rest short", interruption).refuses("recover Kira", 5, saying="after a rest")


@pytest.mark.parametrize(("name", "had", "has"), [("Kira", 0, 4), ("Kira", 7, 9), ("Tom", 0, 1)])
def test_a_long_rest_brings_back_half_the_hit_dice_and_at_least_one(name, had, has):
    table(f"set {name} --hit-dice {had}", "rest long").has(name, hit_dice=has)


def test_a_hit_die_is_not_wasted_at_full_hp():
    table("rest short").refuses("recover Kira", 5, saying="full HP")


def test_a_long_rest_begun_at_0_hp_is_a_short_one():
    table("set Tom --hp 0 --stable", "rest long").has("Tom", hp=1, rested=True)


def test_each_day_of_downtime_is_a_long_rest_with_hit_dice_spent_on_wounds():
    t = table("set Tom --hp 5 --wounds 3", "downtime 2d")
    t.has("Tom", hp=60, wounds=1, hit_dice=0)
    assert t.campaign.show()["clock"] == 48 * HOUR


@pytest.mark.parametrize(("span", "wounds"), [("7h59m", 3), ("8h", 2), ("47h", 2)])
def test_less_than_a_day_of_downtime_is_a_rest_only_if_it_is_all_there_is_and_holds_a_night(span, wounds):
    table("set Tom --wounds 3", f"downtime {span}").has("Tom", wounds=wounds)


def test_tokens_wait_through_any_rest_for_the_end_of_the_combat():
    table("turn Tom", "token Tom acid", "downtime 2d").has("Tom", tokens={"acid": 1}, injuries=[])


def test_downtime_treats_once_a_day_until_the_course_is_done():
    t = with_a_course()
    t("downtime 8d --medicine 3", 9, *[10] * 7)
    assert injuries(t, "Kira") == ["Stove-in ribs"]
    assert "Stove-in ribs" in t("downtime 1w --medicine 3", 10).text
    assert injuries(t, "Kira") == []


@pytest.mark.parametrize(("days", "left"), [(27, 1), (28, 0)])
def test_untreated_downtime_leaves_it_to_time(days, left):
    t = with_a_course()
    t(f"downtime {days}d --untreated")
    assert len(injuries(t, "Kira")) == left


def test_downtime_can_kill_the_dying():
    t = table("set Tom --hp 0")
    t("downtime 1w", 1, 2)
    t.has("Tom", status="dead", hp=0)
