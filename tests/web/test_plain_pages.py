"""No page speaks of flags or keys."""

import re

from playwright.sync_api import expect
from web.browsing import dialog, go, press, tap, type_line

BOR = "add Бор --class barbarian:5 --hp 50 --con 10 --ac 14"
FOR_TYPING = re.compile(r"--[a-z]|допишите|[a-z]\.[a-z_]{3}|[a-z]=|max-plus-roll")


def test_a_players_log_tells_what_was_not_counted_and_not_what_to_type(screens, server):
    gm = server.table("dnd5e", BOR, "injure Бор slashing --row «Улыбка до уха»", demo=False)
    gm.play("check Бор persuasion --dice 9")
    page = screens.player(gm.invite("Бор"), lang="ru")
    expect(page.locator("body")).to_contain_text("не в счёт, раз не указано")
    expect(page.locator("body")).not_to_contain_text(FOR_TYPING)


def test_the_rules_page_and_the_lab_name_settings_by_their_labels(screens, server):
    page = screens.gm(server.table("dnd5e", BOR, demo=False), lang="ru")
    go(page, "rules")
    tap(page.locator(".chapter summary", has_text="Атаки"))
    page.get_by_label("Как бросают урон при критическом ударе").select_option(label="кости плюс их максимум")
    expect(page.locator("form.rules")).to_contain_text("По умолчанию: кости дважды")
    page.get_by_label("Через сколько часов стабильный").fill("1к4-9")
    expect(page.locator(".pending .complaint")).to_contain_text(
        "«Через сколько часов стабильный персонаж получает 1 хит»:"
    )
    expect(page.locator("form.rules")).not_to_contain_text(FOR_TYPING)

    go(page, "odds")
    tuning = page.locator(".tuning")
    tuning.get_by_label("Сколько нужно").fill("пять")
    press(tuning, "Перебрать значения")
    expect(tuning.locator(".complaint")).to_have_text("«пять» — не число. Напишите цифрами, сколько нужно, например 5.")
    tuning.get_by_label("Сколько нужно").fill("5")
    tuning.get_by_label("Настройка").select_option("recovery.maiming_magic")
    tuning.get_by_label("Какие значения").fill("6..7")
    press(tuning, "Перебрать значения")
    expect(tuning).to_contain_text("Ближе всего к 5,0% значение")
    expect(tuning.locator(".report")).not_to_contain_text(FOR_TYPING)


def test_a_card_to_read_aloud_does_not_call_weeks_of_pain_light(screens, server):
    page = screens.gm(server.table("dnd5e", BOR, "hit Бор 1 fire --crit", demo=False), lang="ru")
    type_line(page, "конец боя кости 3,3,3,3,2,3")
    expect(dialog(page)).to_contain_text("Сл 15")
    expect(dialog(page)).to_contain_text("бросок травмы будет лёгким")
    expect(page.locator("body")).not_to_contain_text("лёгкая")
