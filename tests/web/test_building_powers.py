"""A table's own features, spells and evocations, built by clicking and then played."""

import re

from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, go, opened, pick, press, row, tap, type_line


def choose(within, blank, words):
    within.locator(f'select[data-blank="{blank}"]').last.select_option(label=words)


def number(within, value):
    within.locator("input.number, input.short").last.fill(value)


def start(page, chapter, new, title):
    """Opens the builder, and gives the sentence."""
    if chapter:
        tap(page.locator("summary", has_text=chapter))
    press(page, new)
    return dialog(page).get_by_role("region", name=title, exact=True)


def save(page, words):
    expect(page.locator(".said")).to_contain_text(words)
    assert not re.search("[a-z]{2}", dialog(page).inner_text().lower())
    press(dialog(page), "Сохранить")
    expect(page.locator("dialog")).to_have_count(0)


def rules_page(screens, gm):
    page = screens.gm(gm, lang="ru")
    page.goto(page.url.partition("#")[0] + "#rules")
    return page


def test_a_battle_masters_dice_and_a_manoeuvre(screens, server):
    lines = ["add Бор --class fighter:3 --hp 30 --con 10 --str 16 --ac 16", "arm Бор longsword", "summon ogre"]
    gm = server.table("dnd5e", *lines, demo=False)
    page = rules_page(screens, gm)
    trip = start(page, "Умения и приёмы", "Новое умение", "Умение")
    trip.get_by_label("Название").fill("Подсечка")
    choose(trip, "changes", "своё правило…")
    choose(trip, "when", "попав атакой")
    choose(trip, "if_", "это атака оружием")
    choose(trip, "cost", "+ Новое умение…")
    dice = dialog(page).get_by_role("region", name="Новое умение")
    dice.get_by_label("Название").fill("Кости превосходства")
    expect(page.locator(".said")).to_contain_text("не задано число применений")
    choose(dice, "changes", "применений…")
    number(dice, "4")
    choose(dice, "changes", "применения возвращаются…")
    choose(dice, "it", "после короткого отдыха")
    choose(trip, "does", "без броска")
    choose(trip, "then", "дополнительный урон…")
    choose(trip, "then", "противнику…")
    choose(trip, "step", "эффект…")
    choose(trip, "key", "Сбит с ног")
    choose(trip, "details", "спасбросок, который от него уберегает")
    choose(trip, "value", "Сила")
    choose(trip, "details", "Сл этого спасброска")
    choose(trip, "value", "считается по листу…")
    number(trip, "8")
    for term in ("бонус мастерства", "модификатор Силы"):
        trip.get_by_role("combobox", name="±", exact=True).last.select_option(label="плюс")
        choose(trip, "by", term)
    save(page, "8 + мастерство + модификатор Силы")

    go(page, "table")
    type_line(page, "задать Бор умение «кости превосходства» умение подсечка")
    # The ogre's save is 8 + 4 against DC 13.
    type_line(page, "атака Бор Ogre кости 10,2,6,8")
    expect(dialog(page)).to_contain_text("Подсечка")
    page.wait_for_timeout(500)
    page.keyboard.press("1")
    expect(row(page, "Ogre")).to_contain_text("Сбит с ног")
    expect(opened(page, "Бор")).to_contain_text("3 из 4")
    assert gm.sheet("Ogre")["hp"] == 59 - (2 + 3 + 6)
    gm.play("rest short")
    expect(card(page, "Бор")).to_contain_text("4 из 4")


def test_a_spell_that_grows_with_its_slot(screens, server):
    lines = ["add Мия --class wizard:3 --hp 20 --con 10 --int 16", "summon ogre"]
    gm = server.table("dnd5e", *lines, demo=False)
    page = rules_page(screens, gm)
    spell = start(page, "Свои заклинания", "Новое заклинание", "Заклинание")
    spell.get_by_label("Название").fill("Иней")
    choose(spell, "changes", "урон…")
    choose(spell, "amount", "число костей считается по листу…")
    choose(spell, "more", "плюс")
    choose(spell, "by", "уровень ячейки")
    choose(spell, "type", "холод")
    choose(spell, "changes", "при спасброске или промахе — половина урона")
    expect(page.locator(".said")).to_contain_text("Добавьте спасбросок")
    choose(spell, "changes", "спасбросок…")
    choose(spell, "it", "Телосложения")
    choose(spell, "changes", "накладывает эффект…")
    choose(spell, "it", "+ Новый эффект…")
    chill = dialog(page).get_by_role("region", name="Новый эффект")
    chill.get_by_label("Название").fill("Озноб")
    choose(chill, "lasts", "1 раунд")
    choose(chill, "changes", "КД…")
    save(page, "урон (1 + ячейка)к6 холод")

    go(page, "table")
    press(opened(page, "Мия"), "Заклинание")
    field(page, "what").locator("input").fill("ине")
    press(field(page, "what"), "Иней")
    pick(page, "at", "Ogre")
    press(field(page, "slot"), "2")
    apply(page, "4,5,6,2")
    expect(row(page, "Ogre")).to_contain_text("Озноб")
    assert (gm.sheet("Ogre")["hp"], gm.sheet("Ogre")["ac"], gm.sheet("Мия")["slots"]["2"]) == (44, 10, 1)


def test_an_evocation_with_a_high_torment_side(screens, server):
    lines = ["add Аз --kind demon --stamina 3 --torment 7", "add Вик", "set Вик --bashing 3"]
    gm = server.table("demon", *lines, demo=False)
    page = rules_page(screens, gm)
    rule = start(page, "", "Новое правило", "Правило")
    rule.get_by_label("Название").fill("Разжечь кровь")
    choose(rule, "when", "по команде")
    choose(rule, "cost", "Вера")
    choose(rule, "trait", "Выносливость")
    choose(rule, "success", "каждой цели…")
    choose(rule, "step", "вылечить…")
    choose(rule, "levels", "считается по листу…")
    choose(rule, "first", "запас успеха")
    choose(rule, "success", "а если…")
    choose(rule.locator(".item .item"), "condition", "Мука…")
    number(rule, "7")
    choose(rule, "step", "каждой цели…")
    choose(rule, "step", "теряет пункт Воли")
    expect(page.locator(".odds")).to_contain_text("сама себе цель")
    save(page, "а если Мука ≥ 7, то каждой цели — теряет пункт Воли")

    go(page, "table")
    press(opened(page, "Аз"), "Разжечь кровь")
    pick(page, "at", "Вик")
    apply(page, "10,10,3")
    assert (gm.sheet("Аз")["faith_points"], gm.sheet("Вик")["bashing"], gm.sheet("Вик")["willpower_points"]) == (
        2,
        1,
        4,
    )
