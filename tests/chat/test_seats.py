"""Starting a campaign, bringing one, and who may do what."""

import re

from chat.drivers import ANN, BEN, GM, OTHER_GROUP, STRANGER
from chat.loopback import User

from feldsher.play import catalog, codes


def test_a_newcomer_is_led_from_start_to_a_seat(driver):
    assert "No campaign is played here" in driver.say(GM, "hit Bor 3 fire").seen_by(GM)
    assert "Whoever starts a campaign" in driver.say(GM, "start").public
    assert "The GM: Greta" in driver.press(GM, "D&D 5e").public
    assert "out of date" in driver.press(BEN, "Demon: The Fallen").private(BEN)
    driver.say(GM, "add Bor --hp 40 --con 14 --level 5 --hit-die d12")
    driver.say(GM, "add Goblin --monster --hp 7")
    assert list(driver.say(ANN, "claim")[0].buttons) == ["Bor"]
    assert driver.press(ANN, "Bor").public == "Bor: played by Ann"
    assert "Bor already has a player: Ann" in driver.press(BEN, "Bor").private(BEN)
    assert "not a player's character" in driver.say(BEN, "claim Goblin").seen_by(BEN)


def test_a_player_acts_only_for_the_character_that_they_claimed_once(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    driver.say(ANN, "claim bor")
    before = driver.campaign("Saltmarsh").last()
    for user, line, why in [
        (ANN, "claim Mia", "Your character is Bor"),
        (ANN, "hit Mia 5 fire", "only for your own"),
        (ANN, "end-combat", "Only the GM"),
        (ANN, "hit Bor 1d6 fire --seed 1", "Only the GM"),
        (ANN, "undo", "only your own action"),
        (ANN, "amend 1 hit Bor 1 fire", "Only the GM"),
        *((ANN, line, "Only the GM") for line in ["code", "release Bor", "language ru", "unbind --yes"]),
        (ANN, "new Mine demon", "only its GM"),
        (BEN, "hit Bor 5 fire", "no character here"),
        (BEN, "undo", "no character here"),
    ]:
        assert why in driver.say(user, line).seen_by(user), line
    assert driver.campaign("Saltmarsh").last() == before
    assert "HP 45 → 40" in driver.say(ANN, "hit Bor 5 fire").public
    assert "d20 [7]" in driver.say(BEN, "roll d20 --dice 7").public
    assert [each.author for each in driver.campaign("Saltmarsh").log(count=2)] == ["Ann", "Ben"]

    driver.say(GM, "release bor")
    assert "No campaign" in driver.say(ANN, "show", ANN.id).private(ANN)
    assert driver.say(ANN, "claim Mia").public == "Mia: played by Ann"
    driver.say(GM, "remove Mia")
    assert driver.say(ANN, "claim Ada").public == "Ada: played by Ann"


def test_a_player_cannot_sign_as_the_gm(telegram):
    telegram.say(GM, "new Saltmarsh dnd5e")
    assert "· “GM”" in telegram.say(User(9, "GM"), "roll d20").public


def test_two_chats_with_one_campaign_name_know_nothing_of_each_other(driver):
    catalog.create_demo(driver.store, "Kitchen", "demon", "en")
    first = driver.say(GM, "new Saltmarsh dnd5e").public
    driver.say(GM, "add Bor --monster --hp 9")
    assert driver.say(User(3, GM.name), "new Saltmarsh dnd5e", OTHER_GROUP).public == first
    assert "Bor" not in driver.say(BEN, "show", OTHER_GROUP).public
    assert driver.say(BEN, "campaigns", OTHER_GROUP).public == "» 1 · Saltmarsh"
    assert "no campaign 2" in driver.say(BEN, "campaigns 2", OTHER_GROUP).seen_by(BEN)
    assert "There is no “Bor”" in driver.say(GM, "hit Bor 1 fire", OTHER_GROUP).seen_by(GM)
    assert "No campaign" in driver.say(STRANGER, "show", STRANGER.id).private(STRANGER)
    assert [each.name for each in catalog.listed(driver.store)] == ["Kitchen", "Saltmarsh", "Saltmarsh (2)"]

    # Nor does moving the campaign show the name that it was given in the file.
    code = re.search("[-0-9]{19}", driver.say(BEN, "code", OTHER_GROUP).private(BEN))[0]
    assert "“Saltmarsh” (D&D 5e)" in driver.say(BEN, f"bind {code}", -300).public
    assert "No campaign" in driver.say(BEN, "show", OTHER_GROUP).seen_by(BEN)


def test_a_code_brings_the_kitchen_campaign_once(driver):
    kitchen = catalog.create_demo(driver.store, "Kitchen", "demon", "en")
    assert "wrong, used or too old" in driver.say(GM, "bind 1111-2222-3333-4444").seen_by(GM)
    code = codes.issue(kitchen)
    assert "Vic" in driver.say(GM, f"bind {code.replace('-', ' ')}")[0].buttons
    assert "wrong, used or too old" in driver.say(BEN, f"bind {code}", OTHER_GROUP).seen_by(BEN)
    driver.say(GM, "hit Vic 2 bashing --no-soak")
    assert kitchen.describe("en", name="Vic")["bashing"] == 2

    driver.say(ANN, "claim Doc")
    assert "The GM: Ben" in (handed_over := driver.say(BEN, f"bind {codes.issue(kitchen)}").public)
    assert "Doc: played by Ann" in handed_over
    assert "Only the GM" in driver.say(GM, "code").seen_by(GM)

    other = codes.issue(catalog.create(driver.store, "Other", "dnd5e"))
    assert "only its GM" in driver.say(ANN, f"bind {other}").public
    assert "wrong, used or too old" in driver.say(STRANGER, f"bind {other}", OTHER_GROUP).seen_by(STRANGER)


def test_a_chat_goes_back_to_an_earlier_campaign_and_lets_one_go(driver):
    driver.say(GM, "new One dnd5e --demo")
    old = driver.say(GM, "hit Bor 5 fire")
    driver.say(GM, "new Two demon")
    assert "out of date" in driver.press(GM, "↩ Undo", old).private(GM)
    driver.say(ANN, "campaigns")
    assert "only its GM" in driver.press(ANN, "1 · One").private(ANN)
    driver.press(GM, "1 · One")
    assert "HP 40/45" in driver.say(ANN, "show").public
    driver.say(GM, "unbind")
    assert "no longer played here" in driver.press(GM, "Take it out").public
    assert driver.say(GM, "campaigns").public == "1 · Two"
    assert driver.campaign("One").last() == 8


def test_private_messages_follow_the_table_last_played_at(driver):
    driver.say(GM, "new One dnd5e --demo")
    driver.say(GM, "new Two demon --demo", OTHER_GROUP)
    assert driver.say(GM, "roll 3", GM.id).private(GM).startswith("Two\n#6")
    driver.say(GM, "show")
    heard = driver.say(GM, "hit Bor 5 fire", GM.id)
    assert "HP 45 → 40" in heard.public and heard.private(GM).startswith("One\n#8")
    driver.say(GM, "campaigns", GM.id)
    driver.press(GM, "2 · Two")
    assert "Vic" in driver.say(GM, "show", GM.id).private(GM)


def test_answers_are_in_the_language_of_the_chat(driver):
    russian = User(1, "Гоша", "ru")
    assert "Мастер: Гоша" in driver.say(russian, "новая Солтмарш днд демо").public
    assert "хиты 45 → 40" in driver.say(GM, "hit Бор 5 fire").public
    driver.say(russian, "язык английский")
    assert "HP 40 → 35" in driver.say(russian, "урон бор 5 огнём").public


def test_the_gms_thugs_are_offered_to_nobody(driver):
    for line in ("new Street demon", "add Vic", "add Thug --count 2", "add Boss --npc"):
        driver.say(GM, line)
    assert list(driver.say(ANN, "claim")[0].buttons) == ["Vic"]
    assert "not a player's character" in driver.say(ANN, "claim Boss").seen_by(ANN)
