"""What forms offer and how it is picked: searches, names, attacks, and who takes part in a fight."""

import pytest
from playwright.sync_api import expect
from web.browsing import NARROW, apply, dialog, field, pick, press, row, tap, type_line

MIA = "add Mia --class wizard:5 --hp 30 --con 12 --ac 12"


def test_enter_and_a_tap_add_a_spell_and_leave_the_search_ready_for_the_next(screens, server):
    gm = server.table("dnd5e", demo=False)
    page = screens.gm(gm, lang="ru")
    press(page.locator(".toolbar"), "Добавить персонажа")
    field(page, "class_").locator("select").select_option(label="Волшебник")
    for key, value in {"name": "Мия", "class_": "5", "hp": "30", "con": "12"}.items():
        field(page, key).locator("input").fill(value)
    expect(dialog(page).get_by_role("heading", name="Что получится")).to_be_visible()
    spells, late = field(page, "spell_"), []
    search = spells.locator("input")
    page.route("**/completions*", lambda route: late.append(route))
    search.focus()
    page.keyboard.type("щит\nогненный ш\n\n")
    page.unroute("**/completions*")
    kept = spells.locator("[aria-label^=Убрать]")
    expect(kept).to_have_text(["Щит ×", "Огненный шар ×"])
    page.keyboard.type("волшебная с")
    press(spells, "Волшебная стрела")
    expect(search).to_be_focused()
    page.keyboard.type("ъъъ\n")
    expect(spells.get_by_text("Ничего не нашлось.")).to_be_visible()
    expect(search).to_have_value("ъъъ")
    search.fill("")
    apply(page)
    assert set(gm.sheet("Мия")["spells"]) == {"shield", "fireball", "magic-missile"}


def test_a_search_for_one_name_sends_its_form_only_once_it_holds_the_name(screens, server):
    page = screens.gm(server.table("dnd5e", demo=False))
    type_line(page, "help summon")
    search = dialog(page).locator("input").first
    search.fill("gobl")
    search.press("Enter")
    expect(search).to_have_value("goblin")
    search.press("Enter")
    expect(row(page, "Goblin")).to_be_visible()


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_unticked_group_stays_at_the_table_and_out_of_the_fight(screens, server, by_hand):
    gm = server.table("dnd5e", MIA, "summon goblin --count 2", "add Trol --monster --hp 5", demo=False)
    gm.play("order Mia=17")
    page = screens.gm(gm)
    press(page.locator(".toolbar"), "Start a combat")
    risk = page.locator(".risk")
    expect(risk).to_contain_text("not counting: Trol")
    dialog(page).get_by_label("Goblin ×2").uncheck()
    expect(risk).to_be_hidden()
    dialog(page).get_by_role("searchbox").press_sequentially("goblin\n")
    expect(risk).to_be_visible()
    press(dialog(page), "Set the order by hand" if by_hand else "Roll initiative")
    if by_hand:
        press(dialog(page), "Apply")
        press(dialog(page), "Go ahead")
    expect(page.locator("dialog")).to_have_count(0)
    (order,) = (form for form in gm.ok("GET", "~/actions") if form["entrants"])
    turns = {each["name"]: each["takes_turns"] for each in order["entrants"]}
    assert turns == {"Mia": True, "Trol": True, "Goblin 1": False, "Goblin 2": False, "Goblin": True}
    assert [each["total"] for each in order["entrants"] if each["name"] == "Mia"] == [17]


def test_a_form_folds_the_dead_and_further_names_and_offers_the_attackers_own_attacks(screens, server):
    lines = "summon goblin --count 12", "summon orc", "attack Goblin 1 Orc --with scimitar", "hit Goblin 1 50 fire"
    gm = server.table("dnd5e", MIA, *lines, demo=False)
    page = screens.gm(gm)
    entry = gm.last() - 1
    press(page.locator(f'[data-entry="{entry}"]'), f"Amend entry {entry}")
    attacks = field(page, "with_").locator(".chip")
    expect(attacks).to_have_text(["Scimitar", "Shortbow"])
    expect(dialog(page).locator(".fallen")).to_have_count(0)
    tap(field(page, "name").get_by_text("Others: 13"))
    pick(page, "name", "Orc")
    expect(attacks).to_have_text(["Greataxe", "Javelin"])
    page.keyboard.press("Escape")

    type_line(page, "help hit")
    expect(field(page, "name").locator(".chip:visible")).to_have_count(13)
    tap(field(page, "name").get_by_text("The dead: 1"))
    expect(field(page, "name").locator(".fallen:visible")).to_have_text("Goblin 1")
    page.keyboard.press("Escape")

    page.set_viewport_size(NARROW)
    tap(row(page, "Mia").locator(".square").first)
    expect(field(page, "name").locator(".chip:visible")).to_have_text(["Mia"])
    expect(dialog(page).locator(".pair").first).to_be_in_viewport(ratio=1)
