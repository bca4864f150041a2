"""Monsters, the situation, and the GM's last word."""

import pytest
from dnd5e.heroes import injuries, saves, table

OGRE = "add Ogre --monster --hp 59 --resist cold"


@pytest.mark.parametrize(("damage", "status"), [(117, "conscious"), (118, "dead")])
def test_a_monster_only_loses_hp_and_dies_at_0(damage, status):
    table(OGRE, f"hit Ogre {damage} cold --crit").has("Ogre", status=status, risks=0, wounds=0, tokens={})


@pytest.mark.parametrize("line", ["token Ogre acid", "injure Ogre acid --name Limp", "set Ogre --wounds 1"])
def test_a_monster_takes_no_tokens_injuries_or_wounds_from_the_gm(line):
    table(OGRE).refuses(line, saying="is a monster")


def test_a_blast_takes_a_whole_group_and_passes_over_its_dead():
    t = table("add Rat --monster --hp 6 --count 3", "hit Rat 1 6 acid", "hit Kira 7 fire --also Rat --half Rat 3")
    assert [t[f"Rat {number}"]["hp"] for number in (1, 2, 3)] == [0, 0, 3]


@pytest.mark.parametrize(
    ("situation", "faces", "wounds"),
    [
        ("--advantage", [6, 7], 0),
        ("--disadvantage", [7, 6], 1),
        ("--advantage --disadvantage", [7], 0),
        ("--bonus 1d4", [3, 4], 0),
        ("--bonus 1d4", [3, 3], 1),
        ("--bonus -1d4", [7, 1], 1),
        ("--bonus 2", [5], 0),
        ("--advantage --bonus 5 --for Tom", [6], 1),
        ("--advantage --for Kira", [7, 6], 0),
    ],
)
def test_the_situation_changes_a_save(situation, faces, wounds):
    t = table("hit Kira 15 acid")
    t(f"end-turn {situation}", *faces)
    t.has("Kira", wounds=wounds)


@pytest.mark.parametrize(("bonus", "face", "counts"), [(3, 7, saves(1, 0)), (3, 17, saves(1, 0)), (10, 1, saves(0, 2))])
def test_a_bonus_helps_a_death_save_but_a_1_and_a_20_are_the_dies_own(bonus, face, counts):
    t = table("set Tom --hp 0")
    t(f"turn Tom --bonus {bonus}", face)
    t.has("Tom", hp=0, death_saves=counts)


@pytest.mark.parametrize(
    ("tokens", "faces", "total"),
    [(1, [3, 3, 3, 3, 5], 14), (2, [3, 3, 3, 9, 5], 14), (4, [8, 5], 8), (4, [12, 5], 5)],
    ids=["a save with advantage", "a save", "a check", "bare"],
)
def test_the_situation_touches_an_injury_roll_only_if_it_is_a_save(tokens, faces, total):
    t = table(f"token Kira acid --count {tokens}")
    t("end-combat --disadvantage --bonus 2", *faces)
    assert injuries(t, "Kira", "total") == [total]


@pytest.mark.parametrize(
    ("situation", "faces", "told"),
    [("--disadvantage", [4], "save: d20 [4]"), ("--bonus 1d4", [4, 9, 2], "9 +7 +2 = 18")],
)
def test_the_log_tells_the_roll_as_it_was_made(situation, faces, told):
    assert told in table("token Kira acid")(f"end-combat {situation}", 3, 3, 3, 3, *faces).text


@pytest.mark.parametrize(
    ("state", "line", "faces", "after"),
    [
        ("set Kira --hp 0", "stabilise Kira", [1, 9, 1], {"status": "stable"}),
        ("hit Kira 30 acid", "staunch Kira", [1, 11], {"bleeding_wounds": 0}),
        ("set Kira --wounds 1", "treat Kira", [1, 6], {"wounds": 0}),
        ("injure Kira acid --name Burn --pain 15", "act Kira", [1, 7], {"reaction": True}),
    ],
)
def test_the_situation_changes_checks_and_pain_too(state, line, faces, after):
    t = table(state)
    t(f"{line} --advantage --bonus 1", *faces)
    t.has("Kira", **after)


@pytest.mark.parametrize(
    ("state", "line", "faces", "after"),
    [
        ("--wounds 2 --kit-used", "treat Kira", [9], {"wounds": 1}),
        ("--wounds 2 --hit-dice 0", "recover Kira --wound", [], {"wounds": 1, "hit_dice": 0}),
        ("--hp 50", "recover Kira", [4], {"hp": 57, "hit_dice": 8}),
    ],
)
def test_force_overrules_a_rule_and_the_log_says_so(state, line, faces, after):
    t = table(f"set Kira {state}")
    assert t.refuses(line, *faces, saying="Kira").forceable
    t(f"{line} --force", *faces)
    t.has("Kira", **after)
    assert "the GM overrules" in t.campaign.log()[-1].text


@pytest.mark.parametrize(
    "line", ["hit Tom 1 acid", "heal Tom 5", "temp Tom 5", "turn Tom", "act Tom", "set Tom --hp 5"]
)
def test_not_even_force_plays_the_dead(line):
    table("set Tom --dead").refuses(f"{line} --force", saying="revive")


@pytest.mark.parametrize(
    ("values", "after"),
    [
        ("--hp 0", {"status": "dying", "tokens": {}}),
        ("--hp 0 --failures 3", {"status": "dead"}),
        ("--hp 0 --successes 3", {"status": "stable", "death_saves": saves(0, 0)}),
        ("--max-hp 40", {"hp": 40, "max_hp": 40}),
        ("--max-hp 70 --level 2", {"hp": 60, "max_hp": 70, "hit_dice": 2}),
        ("--con 15 --con-save --extra-save 1", {"save_bonus": 5}),
        ("--wounds 5", {"wounds": 5, "status": "conscious", "bleeding_wounds": 0}),
        ("--risks 2 --temp-hp 4 --no-reaction", {"risks": 2, "temp_hp": 4, "reaction": False}),
        ("--tokens 2 cold --tokens 1 acid", {"tokens": {"cold": 2, "acid": 1}}),
        ("--dies-in 1 --hit-die d8", {"dies_in": 1, "hit_die": 8}),
    ],
)
def test_set_changes_values_and_brings_no_rule_into_play(values, after):
    table(f"set Tom {values}").has("Tom", **after)


@pytest.mark.parametrize(
    ("values", "after"),
    [
        ("--tokens 0 cold", {"tokens": {"acid": 1}}),
        ("--no-tokens", {"tokens": {}}),
        ("--wounds 3", {"status": "conscious"}),
        ("--level 9", {"status": "conscious", "wounds": 4}),
        ("--felled 0s", {"status": "conscious", "wounds": 4}),
        ("--no-bleeding --dies-in 0", {"bleeding_wounds": 0, "dies_in": None}),
    ],
)
def test_set_takes_things_away(values, after):
    t = table("set Tom --wounds 4 --bleeding --felled 3h --dies-in 2 --tokens 2 cold --tokens 1 acid")
    t(f"set Tom {values}")
    t.has("Tom", **after)


@pytest.mark.parametrize(
    ("values", "saying"),
    [
        ("--hp 61", "maximum of 60"),
        ("--stable", "only at 0"),
        ("--failures 1", "not dying"),
        ("--hit-dice 2", "at most 1"),
    ],
)
def test_set_refuses_a_sheet_that_cannot_be(values, saying):
    table().refuses(f"set Tom {values}", saying=saying)


def test_a_rage_starts_and_ends():
    t = table("set Kira --resist slashing --resist piercing", "hit Kira 10 slashing")
    t("set Kira --no-resist slashing")
    t("hit Kira 10 slashing")
    t.has("Kira", hp=85, resist=["piercing"])


@pytest.mark.parametrize("state", ["--dead", "--hp 0 --failures 2 --successes 1 --dies-in 2", "--hp 0 --stable"])
def test_revive_gives_1_hp_clears_the_counts_and_leaves_the_wounds(state):
    t = table("set Tom --wounds 2", "injure Tom acid --name Limp", f"set Tom {state}", "revive Tom")
    t.has("Tom", hp=1, status="conscious", death_saves=saves(0, 0), dies_in=None, wounds=2)
    assert injuries(t, "Tom") == ["Limp"]


def test_revive_is_not_for_the_well():
    table().refuses("revive Tom", saying="neither dead nor dying")


def test_a_first_name_suggests_the_whole_name():
    t = table(*(f"add {name} --monster --hp 5" for name in ("Виктория Виндель", "Ирия")))
    t.refuses("hit Виктория 3 fire", saying="Виктория Виндель")


def test_the_odds_of_an_action_leave_out_whoever_stays_dead():
    t = table("token Kira fire", "set Tom --dead --no-reaction")
    assert list(t.campaign.chances("end-combat").values["chances"]) == ["Kira"]
