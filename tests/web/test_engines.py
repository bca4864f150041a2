"""One evening in the engines that are not Chromium's: the GM's window in English, and a phone in Russian."""

import time

import pytest

MIA = "add Mia --class wizard:7 --hp 38 --con 14 --int 18 --ac 12 --spell shield --spell fireball"


@pytest.fixture(params=["firefox", "webkit"])
def engine(request, tmp_path):
    # Selenium takes a while to import, and only one worker needs it.
    from web import engines

    with getattr(engines, request.param)(tmp_path) as opened:
        yield opened


def row(name):
    return f'.roster article[aria-label="{name}"]'


def answer(window, die, faces):
    window.sees("dialog .wanted", die)
    window.type("dialog.notice input", faces, enter=True)


def test_an_evening(engine, server):
    table = server.table("dnd5e", MIA, demo=False)
    gm = engine.open(f"{server.url}/#key={table.key}&campaign={table.campaign}&lang=en")
    phone = engine.open(f"{server.url}/player#key={table.invite('Mia').key}&lang=ru", phone=True)
    phone.sees(".mine .card", "38/38")

    gm.press(".toolbar", "Start a combat")
    for typed, kind in (("ogre", "Ogre"), ("gobl", "Goblin")):
        gm.type("dialog input", typed)
        gm.press("dialog", kind)
    gm.press("dialog", "goblin: one more")
    gm.sees(".risk", "%")
    gm.fits("summoning")
    gm.press("dialog", "Roll initiative")
    gm.sees(".roster [aria-current]")
    gm.sees_no("dialog")

    # Mia rolls her own damage, and even half of it is too much for a goblin.
    gm.choose(".dice-choice select", "players")
    gm.type_line("turn Mia")
    phone.sees(".mine .tag.turn")
    phone.fits("phone")
    phone.tap('[data-kind="spells"] .move', "Огненный шар")
    for name in ("Goblin 1", "Goblin 2", "Ogre"):
        phone.tap(f'dialog [data-target="{name}"]')
    phone.fits("phone-targets")
    phone.tap("dialog .footing .primary")
    answer(phone, "8к6", "2 2 2 2 2 2 2 2")
    gm.sees(".fallen summary", "2")
    assert table.sheet("Ogre")["hp"] in (59 - 16, 59 - 8)

    # 16 against AC 12, which Shield turns into a miss.
    gm.choose(".dice-choice select", "everyone")
    gm.type_line("turn Ogre")
    gm.press('.spotlight [aria-label="Ogre"]', "Greatclub +6")
    gm.sees('[data-target="Mia"]', "75")
    gm.fits("targets")
    gm.tap('[data-target="Mia"]')
    gm.press("dialog .keypad", "10")
    phone.sees("dialog .wanted", "Щит")
    phone.fits("phone-choice")
    # For half a second, a question that comes unawares takes no answer.
    time.sleep(0.5)
    phone.tap("dialog .replies .primary")
    gm.sees(f"{row('Mia')} .armour", "17")
    assert (table.sheet("Mia")["hp"], table.sheet("Mia")["slots"]["1"]) == (38, 3)

    # No shield stops a critical, which gives a token.
    gm.press(".spotlight", "Greatclub +6")
    gm.tap('[data-target="Mia"]')
    gm.sees("dialog .keypad")
    gm.fits("dice")
    gm.press("dialog .keypad", "20")
    answer(gm, "d8", "1 1 1 1")
    phone.sees(".mine .card", "30/38")
    gm.sees(row("Mia"), "◆")
    gm.tap(".entry summary")
    gm.sees(".entry details[open] .typed", "attack Ogre Mia")
    gm.fits("table")
    phone.tap('nav a[href="#table"]')
    phone.sees(row("Ogre"))
    phone.fits("phone-party")
    phone.tap('nav a[href="#me"]')

    gm.choose(".dice-choice select", "nobody")
    gm.press(".toolbar", "End the combat")
    gm.tap("dialog details.more > summary")
    gm.type('dialog [data-field="dice"] input', "2,5,5,2,12,20", enter=True)
    for window, picture, done in ((gm, "card", "Done"), (phone, "phone-card", "Готово")):
        window.sees("dialog .aloud", "Mia")
        window.fits(picture)
        window.press("dialog", done)
    assert len(table.sheet("Mia")["injuries"]) == 1

    gm.press(".toolbar", "Rest")
    gm.tap('dialog [data-field="length"] input[value="short"]')
    gm.fits("form")
    gm.tap("dialog [type=submit]")
    phone.press(".due-now", "Вернуть хиты")
    gm.sees(".entry:first-child", "recover Mia")
    assert table.sheet("Mia")["hp"] > 30
    gm.tap('nav a[href="#ward"]')
    gm.sees('.patient [data-kind="injury"]')
    gm.fits("ward")
    engine.check()

    # The watch was awake all along.
    for window in (gm, phone):
        window.run("document.body.append(`Mia${undefined}`)")
        with pytest.raises(AssertionError, match="Miaundefined"):
            engine.check()
