"""A whole evening of each game in real browsers: a GM and two phones, from the first run on."""

import re

from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, go, opened, pick, press, row, tap, type_line
from web.hosting import Caller


def seat_players(screens, gm, button, count, **more):
    go(gm, "players")
    for made in range(1, count + 1) if button.startswith("Ссылка") else [count]:
        press(gm, button)
        expect(gm.locator(".seat")).to_have_count(made)
    links = gm.locator(".seat input").all()[:2]
    for link in links:
        expect(link).to_have_value(re.compile("#key="))
    phones = [screens.open(link.input_value(), phone=True, **more) for link in links]
    expect(gm.locator(".seat .tag.good")).to_have_count(2)
    go(gm, "table")
    return phones


def test_an_evening_of_dnd(screens, own_server):
    gm = screens.open(f"{own_server.url}/#key={own_server.key}")
    tap(gm.locator(".games button", has_text="D&D 5e"))
    expect(row(gm, "Bor")).to_contain_text("45/45")
    assert "key" not in gm.url
    bor, mia = seat_players(screens, gm, "A link for each character", 3)
    toolbar = gm.locator(".toolbar")

    press(toolbar, "Start a combat")
    press(dialog(gm), "Set the order by hand")
    for name, total in {"Goblin 1": 19, "Mia": 15, "Bor": 12, "Ada": 9, "Goblin 2": 3}.items():
        gm.get_by_label(f"{name}: initiative").fill(str(total))
    apply(gm)
    press(toolbar, "Next turn")
    expect(bor.locator(".mover")).to_contain_text("Goblin 1")

    # Three taps besides the number.
    press(gm, "Bor: hit")
    gm.keyboard.type("17")
    pick(gm, "damage", "slashing")
    apply(gm)
    expect(card(bor, "Bor")).to_contain_text("HP 28/45")
    expect(gm.locator(".due-now .prompt")).to_contain_text("confirmation save at DC 14")

    # Bor's own die confirms the wound.
    gm.get_by_label("Dice").select_option("players")
    press(toolbar, "Next turn")
    expect(dialog(gm)).to_contain_text("The player can answer on their phone")
    expect(mia.locator("dialog")).to_have_count(0)
    press(dialog(bor), "1")
    expect(row(gm, "Bor")).to_contain_text("wounds 1/6")
    expect(card(mia, "Mia").locator(".tag.turn")).to_be_visible()
    gm.get_by_label("Dice").select_option("nobody")

    press(card(gm, "Mia"), "Hit")
    gm.keyboard.type("6d6")
    pick(gm, "damage", "fire")
    pick(gm, "also", "Goblin 1", "Goblin 2")
    pick(gm, "half", "Ada")
    expect(gm.locator(".brief", has_text="Mia")).to_contain_text("dying 45.4%")
    apply(gm, dice="6,5,4,4,3,2")
    expect(card(mia, "Mia")).to_contain_text("dying")
    expect(row(gm, "Goblin 2")).to_contain_text("dead")
    press(gm.locator("li.prompt", has_text="Mia"), "Stabilise with a kit")
    expect(card(mia, "Mia")).to_contain_text("stable")
    type_line(gm, "heal Mia 7 --magic 1")

    press(card(bor, "Bor"), "Heal")
    bor.keyboard.type("5")
    apply(bor)
    expect(row(gm, "Bor")).to_contain_text("33/45")
    press(bor, "Take it back")
    expect(row(gm, "Bor")).to_contain_text("28/45")

    tap(gm.locator(".entry", has_text="hit Bor 17").get_by_role("button", name="Amend entry"))
    field(gm, "damage").get_by_label("Amount").fill("16")
    field(gm, "crit").locator("input").check()
    apply(gm)
    expect(card(bor, "Bor")).to_contain_text(re.compile("HP 29/45.*Tokens: slashing ×1"))

    press(toolbar, "End the combat")
    apply(gm, dice="5,5,4,4,3,6,2,3,4,5,2,12")
    expect(dialog(gm)).to_contain_text(re.compile(r"Bor.*Cheek slit to the ear.*4d6 \[5 5 4 4\].*1 of 2"))
    press(dialog(gm), "Next")
    expect(dialog(gm)).to_contain_text("Festering burn")
    press(dialog(gm), "Done")
    expect(dialog(mia)).to_contain_text(re.compile("Festering burn.*1 of 1"))
    for phone in (bor, mia):
        press(dialog(phone), "Done")

    press(toolbar, "Rest")
    pick(gm, "length", "short")
    apply(gm)
    expect(row(gm, "Mia")).to_contain_text("wounds")
    press(mia, "Close a wound")
    expect(row(gm, "Mia")).not_to_contain_text("wounds")
    press(toolbar, "Downtime")
    press(dialog(gm), "1 week")
    apply(gm)
    expect(card(bor, "Bor")).to_contain_text("HP 45/45")
    expect(card(bor, "Bor")).not_to_contain_text("Cheek")

    go(gm, "players")
    press(card(gm, "Mia"), "Revoke the link")
    press(dialog(gm), "Revoke")
    expect(mia.locator("main")).to_contain_text("Ask the GM for a new QR code")


def test_an_evening_of_demon_in_russian(screens, server):
    made = server.gm.ok(
        "POST", "/campaigns", name="Детройт", system="demon", demo=True, headers={"Accept-Language": "ru"}
    )
    table = Caller(server, server.key, made["id"])
    gm = screens.gm(table, lang="ru")
    doc, gun = seat_players(screens, gm, "Ссылка с выбором персонажа", 2, lang="ru")
    press(doc, "Док")
    expect(gun.get_by_role("button", name="Док")).to_have_count(0)
    press(gun, "Гриф")
    type_line(gm, "добавить Убийца скрыт")
    expect(row(gm, "Убийца")).to_contain_text("втайне")

    press(gun, "Меню")
    gun.get_by_label("Кости").select_option("everyone")
    press(gun, "Закрыть")
    press(gun, "Бетси")
    press(dialog(gun), "Ещё…")
    pick(gun, "target", "Вик")
    field(gun, "range").locator("input").fill("4")
    expect(gun.locator(".pool")).to_contain_text("пул 5 (Ловкость 3 + Стрельба 2)")
    press(gun, "Шансы и советы")
    expect(dialog(gun)).to_contain_text("В среднем больше всего урона: дуплет, лёжа.")
    assert "Убийца" not in gun.content()
    press(dialog(gun), "Понятно")
    apply(gun)
    dialog(gun).locator("input").fill("7 9 2 4 5")
    press(dialog(gun), "Ввести")
    expect(dialog(gun).locator(".wanted")).to_contain_text("9к10")
    press(dialog(gun), "4")
    # The armour's one die is the machine's, and either way more than two levels get through.
    expect(opened(gm, "Вик")).to_contain_text("Теряет кровь")
    type_line(gm, "задать Вик леталки 4")

    press(gm.locator(".toolbar"), "Ждать")
    press(dialog(gm), "1 день")
    press(dialog(gm), "Применить")
    expect(dialog(gm)).to_contain_text(re.compile(r"Вик: .*\d%"))
    press(dialog(gm), "Отмена")
    expect(gm.locator("dialog")).to_have_count(1)
    press(dialog(gm), "Закрыть")

    go(doc, "table")
    press(opened(doc, "Вик"), "Первая помощь")
    expect(dialog(doc)).to_contain_text("На первую помощь осталось 1 ч")
    pick(doc, "kit", "car")
    expect(doc.locator(".die")).to_have_count(6)
    pick(doc, "kit", "field")
    expect(doc.locator(".die")).to_have_count(8)
    expect(doc.locator(".brief")).to_contain_text("хватит остановить кровь")
    apply(doc, dice="6,8,9,7,10,3,2,5")
    go(doc, "me")
    expect(gun.locator("li.prompt")).to_have_count(0)
    press(doc, "Выбрать")
    press(dialog(doc), "Лечить и заодно остановить кровь 4")
    expect(dialog(doc)).to_contain_text("Осталось: 1 из 5")
    expect(doc.locator(".offer")).to_have_text(["Остановить кровь 1", "Диагноз 1"])
    press(dialog(doc), "Диагноз 1")
    expect(card(gm, "Вик")).to_contain_text("Теряет кровь")
    apply(doc)
    expect(card(gm, "Вик")).not_to_contain_text("Теряет кровь")

    press(card(gm, "Вик"), "На лечение")
    pick(gm, "doctor", "Док")
    pick(gm, "care", "modern")
    expect(gm.locator(".brief")).to_contain_text("осложнение")
    apply(gm)
    table.elsewhere("wait 1d --dice 6,7,8,9,10,6,7,2,3,4")
    go(gm, "ward")
    expect(card(gm, "Вик").locator(".chart li")).to_have_text([re.compile("День 1: 7 успехов")])
    press(gm, "Прошёл день")
    expect(gm.locator(".clock")).to_contain_text("2 дня")

    go(gm, "table")
    press(opened(gm, "Убийца"), "Убийца: другие действия")
    tap(dialog(gm).locator(".listed", has_text="Раскрыть"))
    apply(gm)
    go(gun, "table")
    expect(row(gun, "Убийца")).to_be_visible()
