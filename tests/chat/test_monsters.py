from chat.drivers import ANN, GM
from saying import says

from feldsher.games.dnd5e.views.lookups import HP


def test_the_gm_reads_a_stat_block_privately_and_a_player_gets_only_names(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    heard = driver.say(GM, "monsters troll")
    assert "AC 15" in heard.private(GM)
    assert "AC 15" not in heard.public
    listed = driver.say(ANN, "monsters dragon").public
    assert "more. Add a word" in listed
    assert not says(listed, HP) and says(driver.say(GM, "monsters dragon").private(GM), HP)
    assert "Тролль" in driver.say(GM, "призвать тролля").public
