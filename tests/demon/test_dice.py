"""D1 to D5."""

import pytest
from demon.mortals import made_of, pool, table

BOTCH = "botch"


def rolled(t, flags, faces, size=None):
    (roll,) = t(f"roll {size or len(faces)} {flags}", *faces).rolls
    assert not (roll["botch"] and roll["successes"])
    return BOTCH if roll["botch"] else roll["successes"]


@pytest.mark.parametrize(
    ("flags", "faces", "result"),
    [
        ("", [5, 5], 0),
        ("", [5, 6], 1),
        ("", [0, 10], 2),
        ("", [6, 7, 1], 1),
        ("--difficulty 9", [8, 9], 1),
        ("--difficulty 9", [8, 1], BOTCH),
    ],
)
def test_d1_a_die_at_the_difficulty_succeeds_and_a_1_cancels(flags, faces, result):
    assert rolled(table(), flags, faces) == result


@pytest.mark.parametrize(
    ("faces", "off", "on"), [([6, 1], 0, 0), ([6, 1, 1], 0, BOTCH), ([5, 1], BOTCH, BOTCH), ([5, 2], 0, 0)]
)
def test_d1_switch_a_botch_is_more_1s_than_successes(faces, off, on):
    assert [rolled(table(dice={"botch_on_more_ones": switch}), "", faces) for switch in (False, True)] == [off, on]


@pytest.mark.parametrize(
    ("flags", "difficulty"),
    [
        ("--harder 4", 10),
        ("--harder 5", 10),
        ("--harder -4", 2),
        ("--harder -5", 2),
        ("--difficulty 13 --harder -4", 9),
        ("--difficulty 0 --harder 3", 3),
    ],
)
def test_d2_the_difficulty_is_clamped_once_at_the_end(flags, difficulty):
    assert made_of(table(), f"roll 3 {flags}") == (3, difficulty)


@pytest.mark.parametrize("line", ["roll 0", "roll 2 --bonus -2", "roll 2 --by Eve", "roll 2 --by Eve --willpower"])
def test_d2_a_pool_of_no_dice_is_refused(line):
    table("set Eve --lethal 4").refuses(line, saying="no dice")


def test_the_switches_for_1s_as_they_come():
    t = table()
    assert rolled(t, "", [6, 1, 1]) == 0
    assert rolled(t, "--damage", [6, 1]) == 1
    assert rolled(t, "--specialty", [10, 1], size=1) == 0


def test_d2_bonus_dice_make_up_for_a_penalty():
    assert made_of(table("set Eve --lethal 4"), "roll 1 --by Eve --bonus 2") == (1, 6)


@pytest.mark.parametrize(("faces", "off", "on"), [([6, 7, 1], 2, 1), ([1, 1, 2], 0, 0), ([6, 1, 1], 1, 0)])
def test_d3_switch_1s_cancel_on_damage_which_never_botches(faces, off, on):
    tables = [table(dice={"ones_cancel_damage": switch, "botch_on_more_ones": True}) for switch in (False, True)]
    assert [rolled(t, "--damage", faces) for t in tables] == [off, on]


@pytest.mark.parametrize(("on", "bashing"), [(False, 1), (True, 2)])
def test_d3_the_switch_touches_soak(on, bashing):
    t = table(dice={"ones_cancel_damage": on})
    t("hit Eve 2 bashing", 6, 1)
    t.has("Eve", bashing=bashing)


@pytest.mark.parametrize(("faces", "successes"), [([1, 1, 2], 1), ([6, 1, 1], 1), ([6, 7, 2], 3)])
def test_d4_willpower_is_a_success_that_nothing_cancels(faces, successes):
    t = table()
    assert rolled(t, "--by Eve --willpower", faces) == successes
    t.has("Eve", willpower_points=4)


def test_d4_willpower_needs_a_point_only_from_someone_with_a_sheet():
    t = table("set Eve --willpower-points 0")
    t.refuses("roll 1 --by Eve --willpower", 2, saying="0 Willpower")
    assert rolled(t, "--willpower", [2]) == 1


@pytest.mark.parametrize(("twice", "faces", "successes"), [(False, [10, 10, 10, 2, 6], 4), (True, [10, 9], 3)])
def test_d4_switch_a_specialty_rolls_10s_again_or_counts_them_twice(twice, faces, successes):
    t = table(dice={"tens_count_twice": twice})
    assert rolled(t, "--specialty", faces, size=2) == successes
    assert rolled(t, "", faces[:2]) == 2


@pytest.mark.parametrize(("on", "successes"), [(True, 0), (False, 1)])
def test_d4_switch_1s_on_the_added_dice_cancel(on, successes):
    assert rolled(table(dice={"added_ones_cancel": on}), "--specialty", [10, 6, 1, 1], size=3) == successes


@pytest.mark.parametrize(
    ("skill", "line", "base"),
    [
        ("medicine", "first-aid Ash Eve --kit car", 6),
        ("firearms", "shoot Ash Eve --with rifle --range 50", 6),
        ("crafts", "enhance Ash Maul", 5),
    ],
)
@pytest.mark.parametrize("dots", [0, 1])
def test_d5_a_skill_at_0_dots_is_one_harder(skill, line, base, dots):
    t = table(f"set Ash --{skill} {dots}", "hit Eve 1 lethal", "item Maul --kind hammer")
    assert made_of(t, line) == (3 + dots, base + (dots == 0))


@pytest.mark.parametrize(
    ("line", "faces"), [("first-aid Ash Eve --kit car", pool(3)), ("admit Eve --doctor Ash --care modern", [])]
)
def test_d5_switch_untrained_medicine_is_refused(line, faces):
    table("hit Eve 1 lethal", dice={"refuse_untrained_medicine": False})(line, *faces)
    t = table("hit Eve 1 lethal", dice={"refuse_untrained_medicine": True})
    t.refuses(line, *faces, saying="no Medicine")
    t("set Ash --dexterity 2 --medicine 1")
    t(line, *faces)
