"""E1 to E4 and E9."""

from fractions import Fraction

import pytest
from demon.mortals import botch, made_of, pool, table
from saying import says

from feldsher import Refusal, odds
from feldsher.core.parsing.line import split
from feldsher.games.demon.rolling import NOT_COUNTED

EFFECTS = {
    "head-shot": {"name": "Head shot", "lasts": "roll", "harder": {"shoot": 2}, "bonus": {"damage": 1}},
    "stim": {"name": "Stimulant", "lasts": "1h", "ignore_penalty": True},
}
SHOT = "shoot Ash Eve --with heavy-pistol --range 10"


def with_effect(*lines, **effect):
    return table(*lines, effects=EFFECTS | {"test": {"name": "Test", **effect}})


def held(t, name):
    return [effect["key"] for effect in t[name]["effects"]]


def told(t, line, *faces):
    return "\n".join(note.say("en") for note in engine(t, line, *faces).notes)


def engine(t, line, *faces):
    campaign = t.campaign._campaign
    return campaign.perform(campaign.read(split(line) + ["--dice", ",".join(map(str, faces))] * bool(faces)))


def questions(t):
    prompts = t.campaign._campaign.world().overview().prompts
    assert not any(prompt.blocks for prompt in prompts)
    return {prompt.key: prompt for prompt in prompts}


@pytest.mark.parametrize(
    ("key", "line", "plain"),
    [
        ("shoot", SHOT, (5, 6)),
        ("firearms", SHOT, (5, 6)),
        ("Ловкость", SHOT, (5, 6)),
        ("attack", "attack Ash Eve --with punch", (3, 6)),
        ("first-aid", "first-aid Ash Eve --kit car", (3, 7)),
        ("soak", "hit Ash 1 bashing", (2, 6)),
        ("stamina", "hit Ash 1 bashing", (2, 6)),
        ("damage", "roll 3 --damage --by Ash", (3, 6)),
        ("action", "roll 3 --by Ash", (3, 6)),
        ("hospital", "wait 1d", (2, 7)),
        ("ability hacking", "roll wits+hacking --by Ash", (3, 6)),
    ],
)
def test_e9_dice_and_difficulty_by_trait_or_kind_of_roll(key, line, plain):
    lines = "hit Eve 2 lethal", "admit Eve --doctor Ash --care village", "set Ash --ability Hacking=1"
    t = with_effect(*lines, "effect Ash test", bonus={key: 2}, harder={key: 1})
    assert made_of(t, "roll perception+crafts --by Lev") == (2, 7)
    assert made_of(t, line) == (plain[0] + 2, plain[1] + 1)
    assert made_of(with_effect(*lines, "effect Ash test", bonus={"occult": 2}), line) == plain


def test_e4_using_reaches_the_attack_and_its_damage_and_is_never_held():
    t = with_effect("set Eve --armour 1")
    rolls = t(f"{SHOT} --using head-shot --dodge 2", *pool(5, 1), *pool(2), *pool(6, 2), 3).rolls
    assert [roll["difficulty"] for roll in rolls] == [8, 6, 6, 6]
    t.has("Ash", effects=[])
    t.refuses("effect Ash head-shot", saying="never held")


def test_e9_the_wound_penalty_is_ignored_but_not_incapacitation():
    t = with_effect("set Eve --lethal 6", "effect Eve stim")
    t.has("Eve", penalty=0)
    assert "− wounds 5 + Stimulant 5" in told(t, "roll 3 --by Eve", *pool(3))
    t("wait 1h")
    t.has("Eve", penalty=-5, effects=[])
    t("set Eve --lethal 7 --no-unconscious")
    t("effect Eve stim")
    t.refuses("roll 3 --by Eve", saying="Incapacitated")


def test_e3_gained_again_it_does_not_stack_and_starts_afresh():
    t = with_effect("effect Eve test", "wait 50m", "effect Eve test", "wait 50m", lasts="1h", bonus={"action": 1})
    assert made_of(t, "roll 3 --by Eve") == (4, 6)


@pytest.mark.parametrize(
    ("lasts", "lines"),
    [
        ("2 rounds", ["round", "round"]),
        ("2 rounds", ["wait 5s", "wait 1s"]),
        ("2 rounds", ["next"] * 5),
        ("2 rounds", ["next", "next", "round", "next", "next"]),
        ("6s", ["next"] * 7),
        ("next turn", ["order Lev Eve", "next", "next"]),
        ("next turn", ["round"]),
        ("scene", ["wait 1d", "end-scene"]),
        ("forever", ["wait 1d", "end-scene", "lift Eve test"]),
    ],
)
def test_e4_it_ends_with_the_last_of_these(lasts, lines):
    t = with_effect("effect Eve test", *lines[:-1], lasts=lasts)
    assert held(t, "Eve") == ["test"]
    t(lines[-1])
    assert held(t, "Eve") == []


def test_e4_an_effect_that_ends_in_a_wait_bears_only_on_the_rolls_before():
    t = with_effect("set Eve --lethal 3 --bleeding", "effect Eve test", lasts="30m", bonus={"soak": 1})
    assert [len(roll["faces"]) for roll in t("wait 40m", *pool(3, 1), *pool(2, 1)).rolls] == [3, 2]


def test_e2_an_offer_is_mentioned_only_where_it_can_be_taken():
    t = table("set Eve --complication limp")
    assert "limp is not counted" in told(t, "roll dexterity --by Eve", *pool(2))
    assert not says(told(t, "attack Ash Eve --with punch --defence block", *pool(5)), NOT_COUNTED)
    assert made_of(t, "roll dexterity --by Eve --using running") == (2, 7)


def test_e2_a_turn_opens_with_what_hinders():
    assert "Eve: Blinded — Cannot see; difficulty +2" in told(table("effect Eve blinded"), "next")


def test_the_odds_count_an_effect_and_name_it():
    campaign = table("effect Eve dazed").campaign._campaign
    report = odds.of_request(campaign.world(), campaign.read(split("roll 3 --by Eve")))
    assert report.sections[0].figures[0].value == Fraction(1, 2)
    assert [note.en for note in report.notes] == ["Eve: roll, pool −2 (Dazed)"]


def test_e9_the_gm_is_asked_which_and_then_whether_it_stays_and_play_goes_on():
    t = table("set Eve --lethal 1", "admit Eve --doctor 2 --care village")
    t("wait 1d", *botch(2))
    assert made_of(t, "roll wits --by Eve") == (2, 6)
    t("wait 1d", *pool(2))
    offered = {choice.label.en: choice.action for choice in questions(t)["complication"].choices}
    t(offered["headaches"].spell("en"))
    assert made_of(t, "roll wits --by Eve") == (2, 7)
    assert not questions(t)
    t("wait 1d", *pool(2, 2))
    t("wait 1d")
    stays, passes = (choice.action.spell("ru") for choice in questions(t)["complication-stays"].choices)
    for answer, left in ((stays, ["headaches"]), (passes, [])):
        t(answer)
        t.has("Eve", complications=left)
        assert not questions(t)
        t("undo")


def test_e9_a_mishap_from_the_list_has_its_penalty_once_and_own_words_have_none():
    t = table("mishap Ash a sore thumb --force", "mishap Ash моторика --force", "effect Ash motor-control")
    assert made_of(t, "roll dexterity --by Ash") == (2, 6)
    t("lift Ash motor-control")
    t("lift Ash motor-control")
    t.has("Ash", complications=["a sore thumb"], effects=[])
    assert made_of(t, "roll dexterity --by Ash") == (3, 6)


def test_a_replayed_lift_of_an_effect_that_is_gone_does_nothing():
    t = table("effect Eve dazed", "set Eve --complication limp", "lift Eve dazed", "undo 4")
    t.has("Eve", complications=["limp"], effects=[])


@pytest.mark.parametrize(
    ("effect", "saying"),
    [
        ({"harder": {"shooot": 1}}, "effects.test.harder: “shooot” is not known here. Did you mean “shoot”?"),
        ({"bonsu": {"shoot": 1}}, "Did you mean “bonus”?"),
        ({"offered": {"runing": {}}}, "Did you mean “running”?"),
        ({"lasts": "long rest"}, "effects.test.lasts: This game has no rests"),
    ],
)
def test_a_bad_effect_is_refused_with_its_place(effect, saying):
    with pytest.raises(Refusal) as caught:
        with_effect(**effect)
    assert saying in caught.value.say("en")


def test_effects_whose_names_differ_in_a_number_are_not_taken_for_one_another():
    t = table("effect Eve one", effects={"one": {"name": "Serum 1"}, "two": {"name": "Serum 2"}})
    told = t("amend 4 effect Eve two").text
    assert "Eve gains “Serum 2”\nEve is no longer under “Serum 1”" in told
