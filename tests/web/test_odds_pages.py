"""What the lab and the builder show of odds and of a removal."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import dialog, press, tap

BOR = "add Бор --hp 30 --con 14 --level 3 --hit-die d10"
# The words that are drawn on more than one line.
BROKEN = """table => [...table.querySelectorAll("th, caption")].flatMap((cell) =>
  [...cell.textContent.matchAll(/\\p{L}+|\\d+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(cell.firstChild, word.index);
    range.setEnd(cell.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""
FEVER = """
[effects.fever]
name = "Лихорадка"
lasts = "3d"
[own.infection]
name = "Заражение"
when = "day"
roll = "{roll}"
{against}
failure = ["effect fever"]
"""


@pytest.mark.parametrize("phone", [False, True])
def test_a_two_way_table_keeps_its_words_whole(screens, server, phone):
    page = screens.gm(server.table("demon", demo=False), lang="ru", phone=phone)
    page.goto(page.url.partition("#")[0] + "#odds")
    page.locator('[data-field="pool"] input').fill("1..14")
    page.locator('[data-field="difficulty"] input').fill("2..10")
    table = page.locator(".answer table")
    expect(table.locator("tbody td")).to_have_count(14 * 9)
    assert table.evaluate(BROKEN) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def rules_page(screens, gm, rules="", **more):
    if rules:
        gm.ok("POST", "~/imports?filename=rules.toml", content=rules.encode())
    page = screens.gm(gm, lang="ru", **more)
    page.goto(page.url.partition("#")[0] + "#rules")
    return page


def edit(page, name):
    tap(page.get_by_role("button", name=re.compile(f"^Изменить.*{name}")).first)


@pytest.mark.parametrize(
    ("system", "hero", "roll", "against", "chance"),
    [
        # +2 against DC 12 fails on 1–9.
        ("dnd5e", BOR, "con save", "dc = 12", "45,0%"),
        # One die fails on 1–5.
        ("demon", "add Бор --stamina 1", "stamina", "dc = 6", "50,0%"),
    ],
    ids=["dnd5e", "demon"],
)
def test_the_builder_gives_the_chance_of_an_effect(screens, server, system, hero, roll, against, chance):
    page = rules_page(screens, server.table(system, hero, demo=False), FEVER.format(roll=roll, against=against))
    edit(page, "Заражение")
    expect(dialog(page).locator(".figure", has_text="Лихорадка")).to_have_text(f"Лихорадка {chance}")


def test_a_removal_says_whom_it_touches_and_can_be_thought_better_of(screens, server):
    gm = server.table("dnd5e", BOR, demo=False)
    page = rules_page(screens, gm, '[effects.fever]\nname = "Лихорадка"\ntext = "Знобит."', phone=True)
    last = gm.play("effect Бор fever")["entry"]["entry"]
    tap(page.locator("summary", has_text="Эффекты").first)
    edit(page, "Лихорадка")
    press(dialog(page), "Удалить")
    expect(dialog(page)).to_contain_text(re.compile("Удалить «Лихорадка».*Кого коснётся: Бор"))
    press(dialog(page), "Отмена")
    assert gm.last() == last


def test_removing_an_injury_says_which_row_takes_its_results(screens, server):
    gm = server.table("dnd5e", demo=False)
    page = rules_page(screens, gm)
    chapter = page.locator("details.chapter", has=page.get_by_text("Травмы", exact=True)).first
    tap(chapter.locator("summary"))
    tap(chapter.locator("li").first.get_by_role("button"))
    press(dialog(page), "Удалить")
    expect(dialog(page)).to_contain_text("теперь выпадает на 1–2")
    press(dialog(page), "Удалить")
    expect(page.locator("dialog")).to_have_count(0)
    expect(chapter.locator("li").first).to_contain_text(re.compile("1.2;"))
