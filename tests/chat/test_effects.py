"""Effects, circumstances and the update of older rules, as buttons."""

from pathlib import Path

from chat.drivers import ANN, BEN, GM
from saying import says

from feldsher import files
from feldsher.migrations.campaigns import HEADING
from feldsher.play import codes


def test_an_effect_goes_on_and_off_in_two_taps_and_a_player_has_only_their_own(driver):
    def held():
        return [(each["key"], each["level"]) for each in campaign.describe("en", name="Bor")["effects"]]

    driver.say(GM, "new Saltmarsh dnd5e --demo")
    campaign = driver.campaign("Saltmarsh")
    driver.say(ANN, "claim Bor")
    driver.say(BEN, "claim Mia")
    party = driver.say(GM, "show")
    assert "your own character" in driver.press(BEN, "Bor: effect…", party).private(BEN)
    listed = driver.press(ANN, "Bor: effect…", party)
    driver.press(ANN, "Exhaustion", listed)
    assert "out of date" in driver.press(ANN, "Exhaustion", listed).private(ANN)
    assert held() == [("exhaustion", 1)]
    driver.say(ANN, "effect Bor")
    driver.press(ANN, "✕ Exhaustion 1")
    driver.press(GM, "Bor: effect…", party)
    driver.press(GM, "Others…")
    driver.press(GM, "Petrified")
    assert held() == [("petrified", None)]


def test_a_circumstance_that_was_not_counted_is_a_button(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    for line in ("injure Bor slashing --row 5", "turn Bor", "end-turn"):
        driver.say(GM, line)
    driver.press(GM, "↻ Count: after a Dash, a climb or a swim")
    assert driver.campaign("Saltmarsh").describe("en", name="Bor")["hp"] == 43


def test_the_gm_of_an_older_campaign_is_told_once_and_in_private_what_has_changed(driver):
    exported = (Path(__file__).parents[1] / "release/format-1/dnd5e.json").read_bytes()
    files.import_file(driver.store, None, exported, "old.json")
    driver.say(GM, f"bind {codes.issue(driver.campaign('Saltmarsh'))}")
    driver.say(ANN, "claim Bor")
    answers = [driver.say(person, "show") for person in (ANN, GM, GM)]
    assert [says(each.private(GM), HEADING) for each in answers] == [False, True, False]
    assert not any(says(each.public + each.private(ANN), HEADING) for each in answers)
