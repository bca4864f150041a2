"""Building rules by clicking, and sharing them."""

import re

from playwright.sync_api import expect
from web.browsing import dialog, go, press, row, tap, type_line

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def choose(within, blank, words):
    within.locator(f'select[data-blank="{blank}"]').last.select_option(label=words)


def test_the_infection_rule_is_built_by_clicking_played_shared_and_undone(screens, server):
    lines = ["add Бор --hp 30 --con 14 --level 3 --hit-die d10", "set Бор --wounds 1"]
    gm = server.table("dnd5e", *lines, demo=False)
    page = screens.gm(gm, lang="ru")
    page.goto(page.url.partition("#")[0] + "#rules")
    press(page, "Новое правило")
    rule, effect = (dialog(page).get_by_role("region", name=name, exact=True) for name in ("Правило", "Новый эффект"))
    rule.get_by_label("Название").fill("Заражение")
    choose(rule, "if_", "есть раны")
    choose(rule, "failure", "эффект…")
    choose(rule, "key", "+ Новый эффект…")
    effect.get_by_label("Название").fill("Лихорадка")
    choose(effect, "lasts", "несколько дней…")
    choose(effect, "changes", "помеха на…")
    choose(effect, "it", "спасброски Телосложения")
    words = "Каждый день, если есть раны: спасбросок Телосложения, Сл 12; провал — эффект «Лихорадка»."
    expect(page.locator(".said")).to_contain_text(words)
    # +2 against DC 12 fails on 1–9.
    expect(page.locator(".odds tbody tr")).to_have_text(re.compile(r"Бор\s*100%\s*45,0%\s*55,0%"))
    press(dialog(page), "Опробовать с костями")
    expect(page.locator(".played")).to_contain_text("против Сл 12")
    assert not re.search("[a-z]{2}", dialog(page).inner_text().lower())
    assert gm.last() == 2
    press(dialog(page), "Сохранить")
    expect(page.locator(".chapter").first.locator("li", has_text="Заражение")).to_contain_text(words)
    assert gm.last() == 3

    press(page, "Поделиться…")
    with page.expect_download() as downloaded:
        press(dialog(page), "Скачать")
    shared = downloaded.value.path().read_text(encoding="utf-8")

    go(page, "table")
    type_line(page, "ждать 1д кости 3")
    expect(row(page, "Бор")).to_contain_text("Лихорадка")

    gm.play("undo")
    gm.play("undo")
    page.goto(page.url.partition("#")[0] + "#rules")
    expect(page.locator(".chapter").first.locator("li", has_text="Заражение")).to_have_count(0)
    before = gm.last()
    page.evaluate(DROP, ["наши-правила.toml", shared])
    expect(dialog(page)).to_contain_text(words)
    assert gm.last() == before
    press(dialog(page), "Принять")
    press(dialog(page), "Понятно")
    expect(page.get_by_role("checkbox", name="Заражение")).to_be_checked()
    tap(page.get_by_role("checkbox", name="Раны гноятся"))
    expect(page.get_by_role("checkbox", name="Раны гноятся")).to_be_checked()
