from chat.drivers import ANN, GM
from hardships import refusing_writes
from saying import says

from feldsher.chat.conversation.safekeeping import NOT_BACKED_UP
from feldsher.storage.backups import Backups


def test_the_gm_alone_hears_once_that_backups_are_failing(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    driver.say(GM, "show", GM.id)
    driver.say(ANN, "claim Bor")
    with refusing_writes(folder := Backups(driver.path).folder):
        heard = [driver.say(ANN, "hit Bor 1 fire") for _ in range(3)]
    told = "".join(each.private(GM) for each in heard)
    assert told.count("its backup is not") == 1 and folder.name not in told
    assert not any(says(each.seen_by(ANN), NOT_BACKED_UP) for each in heard)
