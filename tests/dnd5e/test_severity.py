"""S1 to S4, and the injury roll of I1."""

import pytest
from dnd5e.heroes import injuries, table

DICE = {1: (4, 6), 2: (3, 8), 3: (2, 6), 4: (1, 12)}
# The d20s of each kind of injury roll, and what Kira's comes to.
ROLLS = {
    "save, advantage": ([2, 9], 16),
    "save": ([9], 16),
    "check, advantage": ([2, 9], 12),
    "check": ([9], 12),
    "check, disadvantage": ([9, 2], 5),
    "bare, advantage": ([2, 9], 9),
    "bare": ([9], 9),
    "bare, disadvantage": ([9, 2], 2),
}
# Both ends of every range.
ROWS = [
    (1, [7, 17], "light", "save, advantage"),
    (1, [18, 21], "moderate", "save, advantage"),
    (1, [22, 24], "severe", "bare, advantage"),
    (2, [10, 15], "light", "save, advantage"),
    (2, [8, 9, 16, 19], "moderate", "save"),
    (2, [6, 7, 20, 24], "severe", "bare"),
    (3, [7], "light", "check, advantage"),
    (3, [4, 6, 8, 9], "moderate", "check"),
    (3, [3, 10, 12], "severe", "bare"),
    (4, [3, 5], "extreme", "bare, disadvantage"),
    (4, [6], "moderate", "check, disadvantage"),
    (4, [7], "light", "check, advantage"),
    (4, [8, 9], "moderate", "check"),
    (4, [10, 12], "severe", "bare"),
]


def faces(tokens, result):
    count = DICE[tokens][0]
    return [(result + place) // count for place in range(count)]


def doomed(**rules):
    t = table("token Kira acid --count 4", **rules)
    t("end-combat", 1)
    return t


@pytest.mark.parametrize(("tokens", "results", "severity", "roll"), ROWS)
def test_s2_the_result_names_the_severity_and_the_injury_roll(tokens, results, severity, roll):
    t, (d20s, total) = table(), ROLLS[roll]
    for result in results:
        t(f"token Kira acid --count {tokens}")
        assert t("end-combat", *faces(tokens, result), *d20s).rolls[0]["sides"] == DICE[tokens][1]
    assert injuries(t, "Kira", "severity") == [severity] * len(results)
    assert injuries(t, "Kira", "total") == [total] * len(results)
    t.has("Kira", tokens={}, dies_in=None)


@pytest.mark.parametrize(("tokens", "result"), [(1, 4), (1, 6), (2, 3), (2, 5), (3, 2)])
def test_s2_an_escalation_rolls_on_the_next_table(tokens, result):
    t = table(f"token Kira acid --count {tokens}")
    count, sides = DICE[tokens + 1]
    t("end-combat", *faces(tokens, result), *[sides] * count, 9)
    assert injuries(t, "Kira", "severity") == ["severe"]
    t.has("Kira", tokens={})


@pytest.mark.parametrize("result", [1, 2])
def test_s2_death_has_no_injury_roll(result):
    t = table("token Kira acid --count 4")
    t("end-combat", result)
    t.has("Kira", dies_in=3, injuries=[], status="conscious")


def test_s2_an_extra_bonus_helps_a_save_and_not_a_check():
    t = table("set Kira --extra-save 2", "token Kira acid --count 2", "token Kira cold --count 3")
    t("end-combat", *faces(2, 8), 5, *faces(3, 4), 5)
    assert injuries(t, "Kira", "total") == [14, 8]


@pytest.mark.parametrize(("level", "bonus"), [(4, 5), (5, 6), (8, 6), (12, 7), (13, 8), (16, 8), (17, 9), (20, 9)])
def test_proficiency_rises_every_fourth_level(level, bonus):
    table(f"set Kira --level {level}").has("Kira", save_bonus=bonus)


def test_s1_characters_roll_as_added_and_types_as_their_first_tokens_came():
    t = table("token Tom cold --count 4", "token Kira thunder", "token Kira acid --count 4")
    t("token Kira thunder --count 3")
    t("end-combat", 10, 4, 10, 5, 10, 6)
    assert injuries(t, "Kira", "type") == ["thunder", "acid"]
    assert injuries(t, "Kira", "total") + injuries(t, "Tom", "total") == [4, 5, 6]


def test_s1_a_token_from_the_last_confirmation_is_rolled_too():
    t = table("hit Tom 11 cold")
    t("end-combat", 2, *faces(1, 22), 3, 9)
    assert injuries(t, "Tom", "total") == [9]


def test_s1_the_dying_roll_and_the_dead_do_not():
    t = table("token Kira acid", "hit Kira 200 acid", "set Tom --hp 0 --tokens 4 cold")
    t("end-combat", 12, 9)
    t.has("Kira", tokens={"acid": 1}, injuries=[])
    assert injuries(t, "Tom", "total") == [9]


@pytest.mark.parametrize(("face", "dies_in"), [(1, 3), (2, 3), (3, None), (12, None)])
def test_s3_a_fifth_token_is_one_more_d12_which_can_only_kill(face, dies_in):
    t = table("token Kira acid --count 5")
    t("end-combat", 10, 9, face)
    t.has("Kira", dies_in=dies_in)
    assert injuries(t, "Kira", "total") == [9]


def test_s3_excess_is_counted_for_each_type_apart():
    t = table("token Kira acid --count 4", "token Kira cold --count 4")
    assert [roll["sides"] for roll in t("end-combat", 10, 9, 10, 9).rolls] == [12, 20, 12, 20]


def test_s3_everything_is_rolled_even_after_a_death_result():
    t = table("token Kira acid --count 7", "token Kira cold --count 4")
    t("end-combat", 1, 2, 12, 12, 10, 9)
    t.has("Kira", dies_in=3)
    assert injuries(t, "Kira", "type") == ["cold"]


@pytest.mark.parametrize(("on", "excess", "dies_in"), [(True, [1], 3), (False, [], None)])
def test_s3_switch_excess_rolls(on, excess, dies_in):
    t = table("token Kira acid --count 5", excess={"enabled": on})
    t("end-combat", 10, 9, *excess)
    t.has("Kira", dies_in=dies_in)


def test_s3_no_excess_skips_them_once():
    t = table("token Kira acid --count 5")
    t("end-combat --no-excess", 10, 9)
    t("token Kira acid --count 5")
    t("end-combat", 10, 9, 1)
    t.has("Kira", dies_in=3)


def test_s4_the_count_drops_as_their_own_turn_ends():
    t = doomed()
    counts = []
    for name in ("Tom", "Kira", "Tom", "Kira", "Kira"):
        t(f"turn {name}")
        counts.append(t["Kira"]["dies_in"])
    assert counts == [3, 3, 2, 2, 1]
    t("end-turn")
    t.has("Kira", status="dead", dies_in=None)


@pytest.mark.parametrize(("seconds", "dies_in"), [(5, 3), (6, 2), (17, 1), (18, None)])
def test_s4_or_with_each_6_seconds_of_waiting(seconds, dies_in):
    t = doomed()
    t(f"wait {seconds}s")
    t.has("Kira", dies_in=dies_in, status="conscious" if dies_in else "dead")


def test_s4_a_second_result_neither_shortens_nor_restarts_it():
    t = doomed()
    t("wait 6s")
    t("token Kira cold --count 4")
    t("end-combat", 2)
    t.has("Kira", dies_in=2)


def test_s4_no_spell_stops_it_unless_the_table_says_otherwise():
    table("set Kira --dies-in 2", "heal Kira 1 --magic 9").has("Kira", dies_in=2)


def test_s4_a_reprieve_stops_it():
    t = doomed()
    t("reprieve Kira")
    t("wait 1m")
    t.has("Kira", status="conscious", dies_in=None)
    t.refuses("reprieve Kira", saying="not counting down")


@pytest.mark.parametrize(
    ("on", "magic", "dies_in"),
    [(False, "--magic 9", 3), (True, "--magic 5", None), (True, "--magic 4", 3), (True, "", 3)],
)
def test_s4_switch_strong_magic_stops_it_too(on, magic, dies_in):
    t = doomed(countdown={"stopped_by_magic": on})
    t(f"heal Kira 10 {magic}")
    t.has("Kira", dies_in=dies_in)


def test_i1_a_total_below_1_is_1():
    t = table("token Tom acid --count 4")
    t("end-combat", 8, 1)
    assert injuries(t, "Tom", "total") == [1]


def test_i1_a_total_above_20_is_the_last_row():
    t = table("token Kira acid --count 4", "token Tom acid --count 4")
    t("end-combat", 8, 20, 10, 17)
    assert injuries(t, "Kira", "total") == [23]
    assert injuries(t, "Kira") == injuries(t, "Tom")


def test_the_tables_of_severity_are_the_gms_to_change():
    rows = [{"roll": "1-3", "severity": "death"}, {"roll": "4", "severity": "light", "test": "check"}]
    t = table(
        "token Kira acid",
        "token Tom acid --count 5",
        severity={"1": {"dice": "1d4", "rows": rows}},
        excess={"dice": "1d20", "deadly": "20"},
        countdown={"rounds": 5},
    )
    t("end-combat", 4, 9, 10, 9, 20)
    assert injuries(t, "Kira", "total") == [12]
    t.has("Tom", dies_in=5)


def test_s1_whoever_is_brought_back_rolls_the_tokens_that_they_died_with():
    t = table("token Kira fire --count 2", "set Kira --dead", "end-combat")
    assert "are rolled as a combat ends" in t("revive Kira").text
    t("end-combat", 4, 4, 4, 3, 3)
    t.has("Kira", tokens={})
    assert injuries(t, "Kira", "total") == [10]
