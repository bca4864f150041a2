"""E4 and E8: concentrations and grapples."""

import random
from contextlib import suppress

import pytest
from dnd5e.heroes import table

from feldsher import Refusal

ADA = "add Ada --hp 20 --con 10 --level 5 --hit-die d8 --ac 15"


def party(*lines):
    return table(ADA, "set Kira --ac 15", "set Tom --ac 15", *lines)


def keys(t, *names):
    return [[effect["key"] for effect in t[name]["effects"]] for name in names]


def test_the_same_spell_joins_a_concentration_and_another_ends_it():
    t = party("effect Kira bless --held-by Ada", "effect Tom bless --held-by Ada")
    assert keys(t, "Kira", "Tom", "Ada") == [["bless"], ["bless"], ["concentrating"]]
    t("effect Tom bane --held-by Ada")
    assert keys(t, "Kira", "Tom", "Ada") == [[], ["bane"], ["concentrating"]]
    t("effect Ada concentrating")
    assert keys(t, "Kira", "Tom", "Ada") == [[], [], ["concentrating"]]
    t("undo")
    assert keys(t, "Tom") == [["bane"]]


@pytest.mark.parametrize(
    "ending",
    [
        ["wait 1m"],
        ["lift Kira bless", "lift Tom bless"],
        ["remove Kira", "lift Tom bless"],
        ["lift Tom bless", "remove Kira"],
        ["rename Kira to Kay", "lift Kay bless", "lift Tom bless"],
        ["effect Kira bless --also Tom"],
    ],
    ids=", ".join,
)
def test_a_concentration_ends_with_the_last_thing_that_hung_on_it(ending):
    t = party("effect Kira bless --also Tom --held-by Ada", *ending[:-1])
    assert keys(t, "Ada") == [["concentrating"]]
    t(ending[-1])
    assert keys(t, "Ada") == [[]]
    t("hit Ada 3 fire")


def test_a_spell_that_takes_hold_of_nobody_still_ends_the_last_and_leaves_no_concentration():
    t = party("summon zombie", "effect Kira bless --held-by Ada", "effect Zombie poisoned --held-by Ada")
    assert keys(t, "Kira", "Zombie", "Ada") == [[], [], []]


def test_a_concentration_on_something_that_is_not_kept_goes_on():
    assert keys(party("effect Ada concentrating", "effect Kira bless", "wait 2m"), "Ada") == [["concentrating"]]


def test_a_rage_ends_a_concentration_and_allows_no_other():
    t = party("effect Kira bless --held-by Ada", "effect Ada rage")
    assert keys(t, "Kira", "Ada") == [[], ["rage"]]
    t.refuses("effect Kira bless --held-by Ada", saying="no state to concentrate")


def test_a_blast_strikes_everyone_under_the_effects_that_it_finds():
    t = party("effect Tom bless --held-by Kira", "set Kira --hp 5")
    t("hit Kira 10 fire --also Tom --save dex --dc 15", 2, 13, 2)
    t.has("Tom", hp=55, effects=[])


def test_a_spell_dropped_at_one_blow_of_a_multiattack_does_not_help_against_the_next():
    t = party("summon ghoul", "arm Ghoul Both --of bite --of claws", "effect Ada bless --held-by Ada")
    t("attack Ghoul Ada --with both", *(15, 1, 1, 2, 1), *(15, 1, 1, 9))
    assert keys(t, "Ada") == [["paralysed"]]


@pytest.mark.parametrize(("how", "faces"), [("", [2]), ("--held-by Ada", [2, 3]), ("--magical", [2, 3])])
def test_magic_resistance_counts_in_a_repeated_save_against_magic(how, faces):
    t = party("summon imp", f"effect Imp paralysed --save wis --dc 20 {how}", "turn Imp")
    t("end-turn", *faces)
    assert keys(t, "Imp") == [["paralysed"]]


def test_it_counts_against_what_a_magical_action_left():
    t = party("summon imp", "summon lich")
    t("attack Lich Imp --with frightening-gaze", 2, 3)
    t("turn Imp")
    t("end-turn", 2, 19)
    assert keys(t, "Imp") == [["steeled"]]


def test_a_magic_weapon_does_not_make_its_poison_magical():
    t = party("summon erinyes", "summon dryad", "set Dryad --max-hp 99 --hp 99")
    t("attack Erinyes Dryad --with longbow", 15, 1, 1, 1, 1, 2)
    assert keys(t, "Dryad") == [["poisoned"]]


def test_one_repeated_save_ends_all_that_one_failed_save_brought():
    t = party("summon chuul")
    t("attack Chuul Tom --with tentacles", 2)
    t("turn Tom")
    t("end-turn", 2)
    assert keys(t, "Tom") == [["poisoned", "paralysed"]]
    t("turn Tom")
    t("end-turn", 19)
    assert keys(t, "Tom") == [[]]


@pytest.mark.parametrize(
    "ending",
    [
        "hit Snake 100 fire",
        "effect Snake stunned",
        "remove Snake",
        "lift Tom grappled",
        "end-combat",
        "wait 6s",
        "rest short",
    ],
)
def test_a_grapple_ends_with_all_that_came_with_it(ending):
    t = party("summon giant-constrictor-snake --name Snake")
    t("attack Snake Tom --with constrict", 15, 1, 1)
    t("hit Snake 1 fire")
    assert keys(t, "Tom", "Snake") == [["grappled", "restrained"], []]
    t(ending)
    t.has("Tom", speed=30, effects=[])


def test_whoever_is_swallowed_is_free_once_the_swallower_dies():
    t = party("summon giant-frog --name Frog")
    t("attack Frog Tom --with swallow", 15, 1)
    assert keys(t, "Tom") == [["blinded", "restrained"]]
    t("hit Frog 50 fire")
    assert keys(t, "Tom") == [[]]


def test_a_typed_grapple_takes_no_concentration_and_leaves_one_alone():
    t = party("effect Kira bless --held-by Ada", "effect Tom grappled --held-by Ada", "lift Ada concentrating")
    assert keys(t, "Kira", "Tom") == [[], ["grappled"]]
    t("hit Ada 1 fire")
    t("effect Ada paralysed")
    assert keys(t, "Tom") == [[]]
    t.refuses("effect Tom grappled --held-by Ada", saying="no state to hold")


LINES = [
    "effect {a} bless --also {c} --held-by {b}",
    "effect {a} paralysed --held-by {b} --save wis --dc 12",
    "effect {a} unconscious --held-by {b} --lasts 12s",
    "effect {a} grappled --held-by {b}",
    "effect {a} rage",
    "attack {a} {b} --to-hit 9 --damage 1 --type fire --effect grappled --effect restrained",
    "hit {a} 3d12 fire --also {b} --save dex --dc 12",
    "heal {a} 20",
    "lift {a} bless",
    "turn {a}",
    "wait 12s",
    "rename {a} to New{n}",
    "remove {a}",
    "add New{n} --monster --hp 30 --ac 10 --hidden",
    "undo",
    "undo {earlier}",
]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_played_holders_and_bearers_agree(seed):
    t, chance = party("add Rat --monster --hp 30 --ac 10 --count 2"), random.Random(seed)
    for n in range(50):
        a, b, c = (f'"{each["name"]}"' for each in chance.choices(t.campaign.show()["characters"], k=3))
        with suppress(Refusal):
            t.campaign.do(chance.choice(LINES).format(a=a, b=b, c=c, n=n, earlier=7 + n // 2) + f" --seed {n}")
        sheets = {each["name"]: each for each in t.campaign.show()["characters"]}
        if not sheets:
            break
        held = [effect for sheet in sheets.values() for effect in sheet["effects"] if effect["held_by"]]
        for name, sheet in sheets.items():
            own = {each["key"] for each in sheet["effects"]}
            theirs = {each["key"] for each in held if each["held_by"] == name}
            assert len(theirs - {"grappled", "restrained"}) == ("concentrating" in own)
            assert not {"rage", "concentrating"} <= own and ("restrained" not in own or "grappled" in own)
            if sheet["status"] != "conscious" or own & {"paralysed", "unconscious"}:
                assert not theirs
        assert {each["held_by"] for each in held} <= sheets.keys()


@pytest.mark.parametrize("how", ["hit {} 99 fire", "remove {}"])
@pytest.mark.parametrize(
    ("first", "then", "left"), [("Snake", "Crab", ["grappled"]), ("Crab", "Snake", ["grappled", "restrained"])]
)
@pytest.mark.parametrize("crab_leads", [True, False])
def test_whoever_two_have_hold_of_is_free_once_both_let_go(how, first, then, left, crab_leads):
    t = party("summon giant-constrictor-snake --name Snake", "summon giant-crab --name Pinch")
    attacks = ["attack Pinch Tom", "attack Snake Tom --with constrict"]
    for line in attacks if crab_leads else attacks[::-1]:
        t.campaign.do(f"{line} --bonus 20 --seed 5")
    t("rename Pinch to Crab")
    t(how.format(first))
    assert keys(t, "Tom") == [left]
    t(how.format(then))
    assert keys(t, "Tom") == [[]]


def test_a_web_outlasts_a_grapple_that_came_after_it():
    t = party("summon giant-constrictor-snake --name Snake", "effect Tom restrained")
    t("attack Snake Tom --with constrict", 15, 15, 1, 1)
    t("hit Snake 99 fire")
    assert keys(t, "Tom") == [["restrained"]]


def test_the_gm_can_name_who_holds_a_grapple_that_had_no_holder():
    t = party("effect Tom grappled", "effect Tom grappled --held-by Ada")
    assert t["Tom"]["effects"][0]["held_by"] == "Ada"
    t("remove Ada")
    assert keys(t, "Tom") == [[]]


def test_a_spell_outlasts_a_grapple_that_came_after_it():
    t = party("summon giant-constrictor-snake --name Snake", "effect Tom restrained --held-by Ada --lasts 1m")
    t("attack Snake Tom --with constrict", 15, 15, 1, 1)
    t("hit Snake 99 fire")
    assert keys(t, "Tom", "Ada") == [["restrained"], ["concentrating"]]
