"""A choice in the middle of an action: who is asked, who may answer, and what the table learns."""

import pytest
from chat.drivers import ANN, BEN, GM, STRANGER

SWING = "attack Ogre Mia --with greatclub --dice"


def seat(driver):
    for line in (
        "new Saltmarsh dnd5e",
        "add Mia --class wizard:7 --hp 38 --con 14 --int 18 --ac 12 --spell shield",
        "add Rol --class paladin:7 --hp 60 --con 14 --str 18 --cha 16 --ac 20",
        "arm Rol longsword",
        "summon ogre",
    ):
        driver.say(GM, line)
    driver.say(ANN, "claim Mia")
    driver.say(BEN, "claim Rol")
    return driver


@pytest.fixture
def both(driver):
    return seat(driver)


@pytest.fixture
def table(telegram):
    return seat(telegram)


def sheet(driver, name):
    return driver.campaign("Saltmarsh").describe("en", name=name)


def test_only_its_player_or_the_gm_answers_and_only_once_even_after_a_restart(both):
    asked = both.say(GM, f"{SWING} 10")
    assert "Ogre" in asked.public and "Mia: use “Shield”" in asked.public and "For Ann" in asked.public
    assert list(asked.bearing("slot 1").buttons)[-3:] == ["no", "always", "never"]
    both.restart()
    for other in (BEN, STRANGER):
        assert "player or the GM" in both.press(other, "no", asked).private(other)
    assert "No choice is wanted" in both.say(BEN, "answer no").seen_by(BEN)
    assert "attack Ogre Mia" in both.press(ANN, "slot 1", asked).public
    assert "out of date" in both.press(GM, "no", asked).private(GM)
    assert (sheet(both, "Mia")["hp"], sheet(both, "Mia")["slots"]["1"]) == (38, 3)


def test_a_monsters_choice_is_the_gms_alone_whoever_acts(both):
    both.say(GM, "add Ash --monster --hp 90 --class wizard:7 --spell counterspell")
    for sender, left in ((ANN, 2), (GM, 1)):
        asked = both.say(sender, "cast Mia fireball --at Ash")
        assert not asked.public and "Ash: use “Counterspell”" in asked.private(GM)
        assert "Counterspell" not in asked.seen_by(ANN) and ("GM's word" in asked.seen_by(ANN)) == (sender is ANN)
        assert "No choice is wanted" in both.say(ANN, "answer no").seen_by(ANN)
        assert not both.say(GM, "answer maybe").public
        assert sender is GM or not both.say(ANN, "roll d20").public
        played = both.press(GM, "slot 3", asked)
        assert "cast Mia fireball" in played.public and "use “Counterspell" not in played.public
        assert sheet(both, "Ash")["slots"]["3"] == left
        both.say(GM, "turn Ash")


def test_a_player_is_asked_without_learning_of_a_hidden_attacker(table):
    table.say(GM, "set Ogre --hidden", GM.id)
    asked = table.say(GM, f"{SWING} 10", GM.id)
    assert "Mia: use “Shield”" in asked.public and "Ogre" in asked.private(GM)
    played = table.say(ANN, "answer always")
    assert "Ogre" not in asked.seen_by(ANN) + played.seen_by(ANN) and "attack Ogre Mia" in played.private(GM)
    table.say(GM, "turn Mia")
    assert "use “Shield”" not in table.say(GM, f"{SWING} 10", GM.id).seen_by(GM)
    assert sheet(table, "Mia")["slots"]["1"] == 2


@pytest.mark.parametrize(("before", "flag"), [("set Mia --hidden", ""), ("show", "--secret")])
def test_a_hidden_heros_choice_or_one_in_a_secret_action_goes_to_the_gm(table, before, flag):
    table.say(GM, before, GM.id)
    asked = table.say(GM, f"{SWING} 10 {flag}")
    assert not asked.seen_by(ANN) and "Mia: use “Shield”" in asked.private(GM)
    assert "Shield" not in table.say(ANN, "show").seen_by(ANN)


def test_real_dice_go_on_with_their_roller_after_anothers_answer(table):
    table.say(GM, f"{SWING} ask")
    assert "Mia: use “Shield”" in table.say(GM, "dice 10").public
    assert "No roll is wanted" in table.say(GM, "dice 1").seen_by(GM)
    assert "Roll 2d8" in table.say(ANN, "нет", ANN.id).private(GM)
    table.say(GM, "dice 1 1")
    assert sheet(table, "Mia")["hp"] == 32


def test_the_gm_answers_for_a_player_in_their_own_action_and_can_name_a_slot(table):
    table.say(GM, "add Dummy --class fighter:1 --con 10 --hp 90 --ac 5")
    asked = table.say(BEN, "attack Rol Dummy --with longsword --dice 10,1,1,1,1")
    assert list(asked.bearing("no").buttons) == ["slot 1", "slot 2", "no", "always", "never"]
    assert "Divine Smite" in table.say(BEN, "answer").public
    assert "attack Rol Dummy" in table.say(GM, "answer slot 2").public
    assert (sheet(table, "Dummy")["hp"], sheet(table, "Rol")["slots"]["2"]) == (82, 2)


def test_an_action_that_takes_the_place_of_a_waiting_one_says_so(table):
    first = table.say(GM, f"{SWING} 10")
    assert "has been given up" in table.say(GM, f"{SWING} 9").private(GM)
    assert "out of date" in table.press(ANN, "slot 1", first).private(ANN)
    assert "Mia: use “Shield”" in table.say(ANN, "show").public


def test_a_refusal_after_anothers_answer_goes_to_whoever_sent_the_action(table):
    table.say(GM, f"{SWING} 10")
    refused = table.press(ANN, "no")
    assert "2d8" in refused.private(GM) and "2d8" not in refused.seen_by(ANN)
    assert "No choice is wanted" in table.say(ANN, "answer").seen_by(ANN)


def test_spells_and_features_are_used_and_counted(table):
    assert "Fireball" in table.say(ANN, "spells fireb").public
    table.say(ANN, "cast Mia magic missile --at Rol --dice 1,1,1")
    table.say(BEN, "apply lay-on-hands Rol --at Rol --amount 3")
    shown = table.say(ANN, "show").public
    assert sheet(table, "Rol")["hp"] == 57 and "3/4" in shown and "32/35" in shown


def test_a_player_takes_back_a_standing_answer(both):
    both.say(GM, "set Mia --never shield")
    both.press(ANN, "Mia: Ask again", both.say(ANN, "show Mia"))
    assert sheet(both, "Mia")["standing"] == {}


def test_an_aura_is_asked_about_with_what_the_answer_turns_on(table):
    asked = table.say(GM, "save Mia dex --dc 12 --dice 10").public
    assert "use “Aura of Protection”? Yes if the paladin is within 10 feet" in asked and "Charisma modifier" in asked
