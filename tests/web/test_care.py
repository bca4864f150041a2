"""What the GM is told as doctors go and time passes, and the changes that a button makes."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import dialog, press, type_line

WARD = ("add Вик", "add Док --intelligence 3 --medicine 3", "set Вик --lethal 3")


def test_a_removed_doctor_is_missed_and_replaced_with_the_bank_kept(screens, server):
    gm = server.table("demon", *WARD, "admit Вик --doctor Док --care village", "set Вик --bank 2", demo=False)
    page = screens.gm(gm, lang="ru")
    type_line(page, "убрать Док")
    expect(page.locator("main")).to_contain_text("лечение встало — Док больше не в кампании")
    type_line(page, "сменить врача Вик 5")
    expect(page.locator("main")).to_contain_text("лечение продолжается")
    assert (gm.sheet("Вик")["bank"], gm.sheet("Вик")["stay"]["doctor"]) == (2, 5)


def test_a_deadly_wait_that_is_too_hard_to_count_is_still_called_deadly(screens, server):
    bleeding = "set Вик --bleeding", "hit Док 3 lethal"
    gm = server.table("demon", *WARD, *bleeding, "admit Вик --doctor Док --care home", demo=False)
    page = screens.gm(gm, lang="ru")
    page.locator(".command input").fill("до выписки")
    page.locator(".command input").press("Enter")
    expect(dialog(page)).to_contain_text(re.compile(r"Вик: за это время почти верная смерть — в \d+ из \d+"))
    press(dialog(page), "Отмена")
    assert gm.sheet("Вик")["status"] == "conscious"


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_a_fight_does_not_outlast_a_wait_of_days(screens, server, system):
    gm = server.table(system, "order --roll --seed 1", "next")
    page = screens.gm(gm)
    expect(page.get_by_role("button", name="Next turn").first).to_be_visible()
    type_line(page, "wait 18d")
    expect(page.locator("main")).to_contain_text("No fight lasts that long")
    expect(page.get_by_role("button", name="Next turn")).to_have_count(0)


@pytest.mark.parametrize(
    ("system", "lines", "key"),
    [
        ("dnd5e", ["add Vic --hp 50 --con 10 --level 3 --hit-die d8", "hit Vic 24 fire"], "bleeding_wounds"),
        ("demon", ["add Vic", "hit Vic 3 lethal"], "bleeding"),
    ],
)
def test_the_gm_stops_a_bleeding_with_no_roll(server, system, lines, key):
    gm = server.table(system, *lines, demo=False)
    assert gm.sheet("Vic")[key]
    entry = gm.ok("POST", "~/actions", action="set", fields={"name": "Vic", "bleeding": "no"})["entry"]
    assert not gm.sheet("Vic")[key] and "stops bleeding" in str(entry)
