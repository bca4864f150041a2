"""M1 to M8, and the healing step."""

import pytest
from demon.mortals import botch, clock, made_of, marked, pool, table, track

from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.house_rules.editing import change_rules

AID = "first-aid Lev Eve --kit car"
SECOND_MEDIC = "first-aid 3 Ash --kit car --meanwhile"


def aided(t, successes, flags=""):
    t(f"first-aid 20 Eve --kit car {flags}", *pool(20, successes))
    return t


def fresh(boxes, *lines):
    return table(marked("Eve", boxes), "set Eve --wounded 0s", *lines)


def botched(*lines):
    t = table(*lines, "hit Eve 1 lethal --no-soak")
    t(AID, *botch(5))
    return t


def woken(*lines):
    t = aided(fresh("XXXX///", *lines), 1)
    t("spend Eve wake")
    return t


@pytest.mark.parametrize(
    ("before", "steps", "price", "after"),
    [
        ("/", 1, 1, ""),
        ("X", 1, 1, "/"),
        ("*XX/", 1, 4, "*XX"),
        ("XXX", 2, 6, "XX"),
        ("XXX", 3, 8, "X/"),
        ("XXX", 6, 12, ""),
    ],
)
def test_a_healing_step_costs_the_marked_boxes_and_is_priced_afresh(before, steps, price, after):
    t, line = aided(fresh(before), price), "spend Eve" + " heal" * steps
    t.refuses(f"{line} diagnose", saying="costs 1")
    t(line)
    assert track(t, "Eve") == after


def test_m1_the_hour_is_60_minutes_to_the_second():
    table("hit Eve 1 lethal", "wait 60m")(AID, *pool(5))
    table("hit Eve 1 lethal", "wait 3601s").refuses(AID, *pool(5), saying="too late")


def test_m1_the_hour_runs_from_the_newest_wound():
    table("hit Eve 1 lethal", "wait 50m", "hit Eve 1 lethal", "wait 50m").has("Eve", first_aid_left=600)


def test_m1_one_try_whoever_rolls_until_a_new_wound():
    t = table("hit Eve 1 lethal")
    t(AID, *pool(5))
    t("hit Eve 1 bashing", *pool(2, 1))
    t.refuses("first-aid 4 Eve --kit field", *pool(6), saying="has been tried")
    t("hit Eve 1 bashing", *pool(2))
    t(AID, *pool(5))


def test_m1_bleeding_is_no_new_wound():
    t = table("hit Eve 3 lethal")
    t("wait 61m", *pool(2, 1), *pool(2, 1), *pool(2))
    t.refuses(AID, *pool(5), saying="too late")


def test_m1_a_try_reaches_only_the_last_hours_levels_with_their_bleeding():
    t = table("hit Eve 1 lethal", "wait 61m", "hit Eve 3 lethal")
    t("round", *pool(2))
    t("set Eve --lethal 0 --bashing 5")
    aided(t, 20).refuses("spend Eve heal heal heal heal heal", saying="too old")
    t("spend Eve heal heal heal heal")
    assert track(t, "Eve") == "/"


def test_m1_a_try_does_not_reach_what_the_last_one_could():
    t = aided(table("hit Eve 2 lethal"), 0)
    t("hit Eve 1 lethal")
    aided(t, 20).refuses("spend Eve heal heal heal", saying="too old")
    t("spend Eve heal heal")
    assert track(t, "Eve") == "XX"


def test_m1_a_forced_try_reaches_everything():
    t = aided(table("hit Eve 2 lethal", "wait 1w"), 6, "--force")
    t("spend Eve heal heal heal heal")
    assert track(t, "Eve") == ""


def test_m1_a_medic_may_treat_themselves_at_their_own_penalty():
    assert made_of(table("hit Lev 2 lethal"), "first-aid Lev Lev --kit car") == (4, 6)


def test_m1_there_is_no_first_aid_for_the_whole():
    table("hit Eve 1 lethal", "heal Eve 1 lethal").refuses(AID, *pool(5), saying="no damage")


def test_m2_ten_minutes_pass_in_which_others_bleed_and_the_patient_does_not():
    t = table("hit Eve 3 lethal", "hit Ash 3 lethal", "wait 15m")
    assert [roll["who"] for roll in t(AID, *pool(5), *pool(2)).rolls] == ["Lev", "Ash"]
    assert clock(t) == 25 * 60
    t.has("Eve", lethal=3, bleeds_in=5 * 60)
    t.has("Ash", lethal=4, bleeds_in=15 * 60)


def test_m2_a_second_medic_moves_no_clock_and_began_with_the_first():
    t = table("hit Eve 1 lethal", "hit Ash 1 lethal", "wait 60m")
    t(AID, *pool(5, 1))
    t(SECOND_MEDIC, *pool(3, 1))
    assert clock(t) == 70 * 60
    t("spend Ash heal")
    assert track(t, "Ash") == "/"


def test_m2_a_second_medic_is_too_late_if_the_first_began_too_late_for_their_patient():
    t = table("hit Ash 1 lethal", "wait 1s", "hit Eve 1 lethal", "wait 60m")
    t(AID, *pool(5))
    t.refuses(SECOND_MEDIC, *pool(3), saying="too late")


def test_m2_a_second_medic_settled_first_stops_the_blood_before_the_minutes_pass():
    t = table("hit Eve 1 lethal", "hit Ash 7 lethal", "wait 15m")
    t(SECOND_MEDIC, *pool(3, 1))
    t("spend Ash stabilise")
    t(AID, *pool(5))
    assert (t["Ash"]["status"], clock(t)) == ("unconscious", 25 * 60)


@pytest.mark.parametrize(("kit", "dice"), [("improvised", 4), ("car", 5), ("field", 7), ("hospital", 10)])
def test_m3_the_kit_adds_dice(kit, dice):
    assert made_of(fresh("X"), f"first-aid Lev Eve --kit {kit}") == (dice, 6)


@pytest.mark.parametrize(
    ("skills", "added", "advised"),
    [
        ([0], 0, False),
        ([4], 1, False),
        ([2, 2], 2, False),
        ([2, 2, 2], 2, False),
        ([4, 1], 1, False),
        ([4, 0], 0, True),
        ([3, 3, 1], 1, True),
    ],
)
def test_m3_helpers_add_no_more_than_the_weakest_knows(skills, added, advised):
    t = fresh("X", *(f"add Aide{place} --medicine {dots}" for place, dots in enumerate(skills)))
    helpers = "".join(f" --helper Aide{place}" for place in range(len(skills)))
    assert (f"Aide{len(skills) - 1} holds" in t(AID + helpers, *pool(5 + added)).text) == advised


@pytest.mark.parametrize(("helper", "saying"), [("Lev", "cannot also"), ("Eve", "cannot also"), ("Ash", "unconscious")])
def test_m3_who_cannot_help(helper, saying):
    fresh("X", "set Ash --unconscious").refuses(f"{AID} --helper {helper}", *pool(5), saying=saying)


@pytest.mark.parametrize(
    ("mishap", "after"),
    [
        ("unconscious", {"status": "unconscious", "bleeding": False, "complications": []}),
        ("bleeding", {"status": "conscious", "bleeding": True, "complications": []}),
        ("infection", {"status": "conscious", "complications": ["infection"]}),
        ("a swab left inside", {"complications": ["a swab left inside"]}),
    ],
)
def test_m4_the_gm_chooses_what_a_botch_does(mishap, after):
    t = botched()
    t.refuses("spend Eve none", saying="mishap")
    t(f"mishap Eve {mishap}")
    t.has("Eve", mishap=False, lethal=1, **after)


@pytest.mark.parametrize("kind", ["thrall --soaks-lethal", "demon --form apocalyptic"])
def test_m4_those_who_never_bleed_do_not_from_a_botch(kind):
    botched(f"set Eve --kind {kind}").refuses("mishap Eve bleeding", saying="never bleeds")


def test_m4_no_successes_leave_nothing_to_choose():
    t = fresh("X")
    t(AID, 6, 1, 2, 2, 2)
    t.refuses("spend Eve none", saying="No first-aid successes")
    t.refuses("mishap Eve infection", saying="No botched")
    t("round")


def test_m5_stabilising_waking_and_a_diagnosis_cost_one_each():
    t = aided(table("hit Eve 7 lethal"), 2)
    t.refuses("spend Eve stabilise wake diagnose", saying="costs 1")
    t("spend Eve stabilise wake")
    t.has("Eve", bleeding=False, status="conscious", lethal=7)


@pytest.mark.parametrize("purchase", ["stabilise", "none"])
def test_m5_one_spend_settles_it_and_the_rest_are_lost(purchase):
    t = aided(fresh("X"), 5)
    t.has("Eve", to_spend=5)
    t(f"spend Eve {purchase}")
    t.refuses("spend Eve heal", saying="No first-aid successes")


@pytest.mark.parametrize(
    ("boxes", "purchases", "saying"),
    [
        ("X", "stabilise wake", "needs no waking"),
        ("///////", "heal wake", "needs no waking"),
        ("/", "heal heal", "no damage"),
        ("*/", "heal heal", "aggravated"),
        ("X", "diagnose diagnose", "only once"),
        ("X", "heal none", "anything else"),
    ],
)
def test_m5_one_item_that_does_not_apply_refuses_them_all(boxes, purchases, saying):
    aided(fresh(boxes), 10).refuses(f"spend Eve {purchases}", saying=saying)


@pytest.mark.parametrize("line", ["round", "wait 1s", "downtime 1d", "first-aid 3 Ash --kit car"])
def test_m6_an_open_choice_stops_the_clock(line):
    aided(fresh("X", "hit Ash 1 lethal"), 1).refuses(line, saying="spend")
    botched("hit Ash 1 lethal").refuses(line, saying="mishap")


def test_m6_the_gm_may_force_the_clock_and_the_choice_stays_open():
    t = aided(fresh("X"), 2)
    t("wait 1m --force")
    assert (t["Eve"]["to_spend"], clock(t)) == (2, 11 * 60)


def test_m6_what_takes_no_time_goes_on():
    t = aided(fresh("X"), 2)
    t("hit Eve 1 lethal")
    t("spend Eve heal")
    assert track(t, "Eve") == "X/"


@pytest.mark.parametrize(
    ("hit", "purchases", "told"),
    [
        (
            "2 lethal --cause a pitchfork",
            "diagnose",
            ["can be moved", "open wound, fair condition", "a pitchfork"],
        ),
        ("3 lethal", "diagnose", ["until the bleeding stops", "a blade or a bullet"]),
        ("3 aggravated --fire", "stabilise diagnose", ["can be moved", "special equipment", "fire (3 aggravated)"]),
        ("7 bashing", "diagnose", ["until steadied", "unconscious", "a blunt blow"]),
        ("7 bashing", "stabilise diagnose", ["can be moved"]),
    ],
)
def test_m7_a_diagnosis_answers_three_questions(hit, purchases, told):
    text = aided(table(f"hit Eve {hit} --no-soak"), 2)(f"spend Eve {purchases}").text
    assert [words for words in told if words not in text] == []


def test_m7_a_diagnosis_knows_the_gun():
    t = table()
    t("shoot 1 Eve --with light-revolver --range 5", 6, *pool(4, 1))
    assert "light revolver" in aided(t, 1)("spend Eve diagnose").text


@pytest.mark.parametrize(
    ("line", "least"),
    [
        ("strain Eve", 6),
        ("strain Eve --difficulty 10", 10),
        ("round --active Eve", 6),
        ("wait 1h --active Eve", 6),
        ("hit Eve 1 lethal", 6),
        ("hit Eve 1 lethal --strain 8", 8),
    ],
)
def test_m8_the_woken_check_stamina_once_with_no_wound_penalty(line, least):
    for face, status in ((least, "conscious"), (least - 1, "unconscious")):
        t = woken()
        t(line, face, 2)
        t.has("Eve", status=status)


def test_m8_the_check_follows_the_soak_and_only_if_damage_gets_through():
    t = woken()
    t("hit Eve 1 bashing", *pool(2, 1))
    t("hit Eve 1 bashing", *pool(2), 6, 1)
    t.has("Eve", status="unconscious")


def test_m8_a_level_lost_to_bleeding_is_new_damage():
    t = woken("set Eve --bleeding")
    t("wait 40m", *pool(2, 1), *pool(2), *pool(2))
    t.has("Eve", status="unconscious", lethal=5)


def test_m8_the_incapacitated_stay_so_and_lie_calm():
    t = woken("set Eve --bleeding")
    t("round")
    t.has("Eve", status="conscious", penalty=None)
    t.refuses("roll 9 --by Eve", saying="can speak")


def test_m8_the_checks_end_with_healing_that_leaves_a_box_clear():
    t = woken()
    t("heal Eve 1 bashing")
    assert t("strain Eve").rolls == []


def test_m8_a_step_that_leaves_the_track_full_neither_wakes_nor_ends_the_checks():
    t = aided(fresh("XXXXXXX"), 8)
    t("spend Eve heal wake")
    t("strain Eve", *pool(2))
    t.has("Eve", status="unconscious", bashing=1)


def test_the_numbers_of_first_aid_are_the_tables_to_change():
    numbers = {"within_minutes": 90, "takes_minutes": 3, "difficulty": 8, "stabilise": 2}
    t = table("hit Eve 1 lethal", "wait 90m", first_aid=numbers, kits={"car": {"dice": 1}})
    t(AID, 8, 8, 7, 7, 7, 7)
    assert clock(t) == 93 * 60
    t.refuses("spend Eve diagnose stabilise", saying="costs 2")


def diagnosis(t):
    t("set Eve --to-spend 1")
    return t("spend Eve diagnose").text


def test_a_gunshot_is_still_one_after_the_gun_is_given_another_name():
    t = table()
    t("shoot 1 Eve --with light-pistol --range 10", 7, 7, 2, 2, 2)
    campaign = t.campaign._campaign
    campaign.perform(Request(change_rules(campaign.world(), {"weapons.light-pistol.name": "Walther"}), Options()))
    assert "for the ambulance: gunshot wound," in diagnosis(t)


def test_a_blow_is_no_gunshot_for_having_a_guns_name():
    t = table("hit Eve 1 bashing --no-soak --cause musket", weapons={"musket": {"damage": 5, "range": 20, "shells": 1}})
    assert "for the ambulance: blunt trauma," in diagnosis(t)
