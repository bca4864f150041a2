"""Losing a doctor, and changing one."""

import pytest
from demon.mortals import marked, pool, table

from feldsher.play.permissions import ONLOOKER

ADMITTED = (marked("Eve", "XXX"), "admit Eve --doctor Lev --care village")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("remove Lev", "has left the campaign"),
        ("hit Lev 8 lethal", "is dead"),
        ("set Lev --dead", "is dead"),
        ("hit Lev 7 bashing --no-soak", "is not fit to work"),
        ("set Lev --intelligence 0 --medicine 0", "has no dice left"),
    ],
)
def test_whatever_takes_the_doctor_away_says_so_once(line, why):
    t = table(*ADMITTED)
    assert f"the treatment stops, for Lev {why}" in t(line).text
    assert "treatment" not in t("set Ash --wits 3").text


def test_only_a_doctors_own_patients_are_told_of_and_so_is_their_return():
    t = table(*ADMITTED, marked("Ash", "X"), "admit Ash --doctor 4 --care village")
    assert t("set Lev --unconscious").text.count("the treatment stops") == 1
    assert "Lev can go on with the treatment" in t("set Lev --no-unconscious").text
    assert "treatment" not in t("rename Lev Leo").text


def test_players_do_not_read_of_a_hidden_doctors_loss():
    for line in ("remove Lev", "set Lev --dead"):
        t = table("set Lev --hidden", *ADMITTED)
        assert "the treatment stops" in t(line).text
        door = t.campaign._campaign
        seen = door.seen(door.last(), ONLOOKER)
        assert not seen or not any("Lev" in note.say("en") or "stops" in note.say("en") for note in seen.notes)


def test_a_new_doctor_keeps_the_bank_the_day_and_the_care():
    t = table(*ADMITTED)
    t("wait 30h", *pool(6, 2))
    before = t["Eve"]["stay"]
    t("remove Lev")
    t("change-doctor Eve 4")
    t.has("Eve", bank=2, stay=before | {"doctor": 4})
    t("wait 18h", *pool(4, 1))
    t.has("Eve", lethal=2, bashing=1, bank=0)


def test_the_old_doctors_willpower_is_not_asked_of_the_new_but_the_places_bonus_stays():
    t = table(marked("Eve", "XXX"), "admit Eve --doctor Lev --care village --willpower --bonus 2")
    t("change-doctor Eve Ash")
    t("wait 1d", *pool(4, 1))
    t.has("Ash", willpower_points=5)
    t.has("Eve", bank=1)


def test_worse_care_warns_of_the_bleeding_that_it_lets_go():
    t = table(*ADMITTED, "set Eve --bleeding")
    assert "does not hold the bleeding" in t("change-doctor Eve Lev --care home").text
    t.has("Eve", bleeding=True)


def test_a_change_needs_a_patient_and_a_living_doctor():
    table().refuses("change-doctor Eve Lev", saying="not admitted")
    table(*ADMITTED, "set Ash --dead").refuses("change-doctor Eve Ash", saying="is dead")


def test_a_change_has_the_odds_of_the_stay():
    t = table(*ADMITTED)
    poor, good = (t.campaign.chances(f"change-doctor Eve {pool}").values["chances"]["Eve"] for pool in (2, 9))
    assert poor["complication"] > good["complication"] > 0
