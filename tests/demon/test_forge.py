"""F1 to F5."""

import pytest
from demon.mortals import botch, made_of, pool, table

ENHANCE = "enhance Ash Thing"


def with_thing(kind, *lines, **rules):
    return table(f"item Thing --kind {kind}", *lines, **rules)


def enhanced(kind, successes, flags="", **rules):
    t = with_thing(kind, **rules)
    t(f"{ENHANCE} {flags}", *pool(6, successes))
    return t


@pytest.mark.parametrize(
    ("kind", "complexity"),
    [("hammer", 5), ("armour", 5), ("clock", 7), ("sawn-off", 7), ("rifle", 7), ("car", 8), ("computer", 10)],
)
def test_f1_f2_what_is_mechanical_is_rolled_for_at_its_complexity(kind, complexity):
    assert made_of(with_thing(kind), ENHANCE) == (6, complexity)


@pytest.mark.parametrize("kind", ["clothes", "medicine", "lens", "food"])
def test_f1_the_rest_is_refused(kind):
    with_thing(kind).refuses(f"{ENHANCE} --difficulty 6", *pool(6), saying="does not")


def test_f1_f2_for_another_kind_the_gm_says_whether_and_how_hard():
    t = with_thing("crossbow")
    t.refuses(f"{ENHANCE} --difficulty 6", *pool(6), saying="--mechanical")
    t("item Thing --mechanical")
    t.refuses(ENHANCE, *pool(6), saying="--difficulty")
    assert made_of(t, f"{ENHANCE} --difficulty 9") == (6, 9)


@pytest.mark.parametrize(
    ("thing", "warning"), [("clothes --mechanical", "house rules say"), ("armour --owner Eve", "no armour class")]
)
def test_f1_f4_a_thing_that_will_not_work_as_noted_is_warned_of(thing, warning):
    assert warning in table()(f"item Thing --kind {thing}").text


def test_f2_the_gm_may_set_another_complexity_and_wounds_count():
    assert made_of(with_thing("computer", "set Ash --lethal 2"), f"{ENHANCE} --difficulty 7") == (5, 7)


@pytest.mark.parametrize("sheet", ["--forge 0", "--kind thrall"])
def test_f2_it_takes_a_demon_with_the_lore(sheet):
    with_thing("hammer", f"set Ash {sheet}").refuses(ENHANCE, *pool(6), saying="Lore of the Forge")


@pytest.mark.parametrize(("successes", "own", "others"), [(0, 7, 7), (1, 6, 6), (2, 5, 6), (6, 2, 6)])
def test_f2_f3_each_success_helps_the_caster_and_only_one_anyone_else(successes, own, others):
    t = enhanced("hammer", successes)
    found = [made_of(t, f"roll 3 --difficulty 7 --with Thing {by}")[1] for by in ("--by Ash", "--by Eve", "")]
    assert found == [own, others, others]


def test_f2_a_gun_is_easier_to_hit_with_and_no_more_harmful():
    t = enhanced("light-pistol", 3)
    rolls = t("shoot Ash Eve --with Thing --range 10", 3, 2, 2, 2, 2, 5, 5, 5, 6).rolls
    assert ([roll["difficulty"] for roll in rolls], t["Eve"]["lethal"]) == ([3, 6], 1)


@pytest.mark.parametrize(("flags", "willpower", "difficulty"), [("", 5, 6), ("--permanent", 4, 4)])
def test_f2_it_lasts_the_scene_or_for_good_at_a_point_of_willpower(flags, willpower, difficulty):
    t = enhanced("hammer", 2, flags)
    t("end-scene")
    t.has("Ash", willpower_points=willpower)
    assert made_of(t, "roll 3 --by Ash --with Thing") == (3, difficulty)


@pytest.mark.parametrize("faces", [pool(6), botch(6)], ids=["failure", "botch"])
def test_f2_a_failure_costs_nothing_and_curses_nothing(faces):
    t = with_thing("hammer")
    t(f"{ENHANCE} --permanent --torment", *faces)
    t.has("Ash", willpower_points=5, faith_points=3)
    t.has("Thing", enhancement=None)


@pytest.mark.parametrize(("points", "flags"), [(0, ""), (1, "--willpower")])
def test_f2_the_willpower_must_be_there(points, flags):
    t = with_thing("hammer", f"set Ash --willpower-points {points}")
    t.refuses(f"{ENHANCE} --permanent {flags}", *pool(6, 1), saying="Willpower")


@pytest.mark.parametrize("ending", ["end-scene", "item Thing --no-enhancement"])
def test_f2_another_is_refused_while_one_lasts(ending):
    t = enhanced("hammer", 1)
    t.refuses(ENHANCE, *pool(6, 3), saying="already enhanced")
    t(ending)
    t(ENHANCE, *pool(6, 3))
    assert t["Thing"]["enhancement"]["successes"] == 3


def test_f3_the_cap_is_the_tables_to_change():
    assert made_of(enhanced("hammer", 3, forge={"others_at_most": 2}), "roll 3 --by Eve --with Thing") == (3, 4)


@pytest.mark.parametrize(
    ("owner", "hit", "soak"),
    [("Ash", "Ash 1 bashing", (3, 3)), ("Eve", "Eve 1 aggravated", (1, 5)), ("Ash", "Eve 1 lethal", (1, 6))],
)
def test_f4_enhanced_armour_eases_its_owners_soak(owner, hit, soak):
    t = enhanced("armour", 3)
    for line in (f"item Thing --owner {owner}", "set Ash --armour 1", "set Eve --armour 1"):
        t(line)
    assert made_of(t, f"hit {hit}") == soak


@pytest.mark.parametrize(("state", "line"), [("--armour 0", "hit Ash 1 bashing"), ("--armour 3 --bleeding", "round")])
def test_f4_but_not_when_its_dice_are_out_of_the_pool(state, line):
    t = enhanced("armour --owner Ash", 3)
    t(f"set Ash {state}")
    assert made_of(t, line) == (2, 6)


@pytest.mark.parametrize("user", ["Ash", "Eve"])
@pytest.mark.parametrize(
    ("flags", "faces", "result"),
    [("--torment", [9, 9, 2], (1, False)), ("--torment", [3, 3, 2], (0, True)), ("", [9, 9, 2], (2, False))],
)
def test_f5_on_a_cursed_thing_2s_are_1s_for_everyone(user, flags, faces, result):
    (roll,) = enhanced("hammer", 1, flags)(f"roll 3 --by {user} --with Thing", *faces).rolls
    assert (roll["successes"], roll["botch"]) == result


def test_f5_a_cursed_2_fails_even_at_difficulty_2():
    (roll,) = enhanced("hammer", 4, "--torment")("roll 3 --by Ash --with Thing", 2, 3, 3).rolls
    assert (roll["difficulty"], roll["successes"]) == (2, 1)
