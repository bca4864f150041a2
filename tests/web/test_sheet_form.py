"""The forms of `add` and `set` are a character's sheet."""

import pytest
from playwright.sync_api import expect
from web.browsing import NARROW, apply, dialog, field, pick, press, tap, type_line

from feldsher import Campaign
from feldsher.core.commands import fields_of
from feldsher.web.views.sheets import sheet_values

CLERIC = "add Irma --class cleric:7 --hp 52 --con 14 --wis 18 --resist fire --spell bless"
OPEN = "async (draft) => (await import('/static/js/forms/forms.js')).openForm(draft)"
OVERFLOWING = """(form) => [...form.querySelectorAll('.content, .label, .sheet-tabs button')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth).map((each) => each.textContent)"""


def box(page, key):
    return field(page, key).locator("input")


def last_command(gm):
    return gm.ok("GET", "~/log?count=1")[-1]["command"]


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_every_cell_and_value_of_a_sheet_is_a_field(system):
    campaign = Campaign.new("test", system)
    campaign.do(CLERIC if system == "dnd5e" else "add Irma")
    world = campaign._campaign.world()
    add, set_ = (action for action in world.game.actions if action.layout)
    keys = {each.key for action in (add, set_) for each in fields_of(action)}
    cells = [cell for section in add.layout.sections for block in section.blocks for cell in block.cells]
    assert len({cell.key for cell in cells}) == len(cells)
    assert {key for cell in cells for key in (cell.key, cell.removed_by) if key} <= keys
    assert add.layout.values_of(world.rules, world.state["Irma"]).keys() <= {cell.key for cell in cells}
    assert sheet_values(set_, world, "Irma", "en").single["dead"] == "no"


def test_a_cleric_is_added_on_a_phones_first_screen_and_amended_with_her_class(screens, server):
    gm = server.table("dnd5e")
    page = screens.gm(gm)
    type_line(page, "help add")
    page.set_viewport_size(NARROW)
    for key in ("name", "class_", "hp", "ac", "con", "wis"):
        expect(field(page, key)).to_be_in_viewport(ratio=1)
    field(page, "class_").locator("select").select_option(label="Cleric")
    for key, value in {"name": "Irma", "class_": "7", "hp": "52", "con": "14"}.items():
        box(page, key).fill(value)
    apply(page)
    assert last_command(gm) == "add Irma --hp 52 --con 14 --class cleric:7"

    page.set_viewport_size({"width": 1366, "height": 768})
    entry = gm.last()
    press(page.locator(f'[data-entry="{entry}"]'), f"Amend entry {entry}")
    expect(box(page, "class_")).to_have_value("7")
    box(page, "wis").fill("18")
    apply(page)
    assert (gm.sheet("Irma")["level"], gm.sheet("Irma")["wis"]) == (7, 18)


def test_a_sheet_shows_what_it_holds_and_sends_only_what_is_changed(screens, server):
    gm = server.table("dnd5e", CLERIC, "set Irma --tokens 2 fire")
    page = screens.gm(gm)
    type_line(page, "help set")
    field(page, "name").locator("select").select_option("Bor")
    box(page, "hp").fill("1")
    field(page, "name").locator("select").select_option("Irma")
    expect(box(page, "hp")).to_have_value("52")
    expect(field(page, "resist").locator("summary")).to_have_text("Resistances fire")
    gm.play("hit Irma 2 cold")
    tap(field(page, "resist").locator("summary"))
    pick(page, "resist", "fire", "cold")
    pick(page, "spell_", "bless")
    field(page, "slots").get_by_label("Level 2").fill("1")
    field(page, "tokens").get_by_label("Fire").fill("0")
    field(page, "reaction").click()
    apply(page)
    assert sorted(last_command(gm).split(" --")[1:]) == [
        *("no-reaction", "no-resist fire", "no-spell bless", "resist cold", "slots 1 2", "tokens 0 fire")
    ]
    assert gm.sheet("Irma")["hp"] == 50


def test_dots_and_abilities_in_demon(screens, server):
    gm = server.table("demon", "set Az --ability occult=3 --ability hacking=1")
    page = screens.gm(gm)
    page.evaluate(OPEN, {"action": "set", "fields": {"name": ["Az"]}})
    expect(field(page, "stamina").locator(".dots .on")).to_have_count(3)
    field(page, "wits").locator(".dots i").nth(3).click()
    field(page, "ability").get_by_label("Hacking").fill("0")
    press(field(page, "ability"), "+ more")
    page.keyboard.type("Stealth")
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    apply(page)
    assert last_command(gm) == "set Az --wits 4 --ability hacking=0 --ability stealth=2"


@pytest.mark.parametrize(("system", "name", "key"), [("dnd5e", "Bor", "wounds"), ("demon", "Az", "lethal")])
def test_a_section_is_one_tap_away_and_fits_a_phone_in_russian(screens, server, system, name, key):
    page = screens.gm(server.table(system), phone=True, lang="ru")
    page.evaluate(OPEN, {"action": "set", "fields": {"name": [name]}, "section": "health"})
    expect(field(page, key)).to_be_in_viewport(ratio=1)
    for tab in dialog(page).locator(".sheet-tabs button").all():
        expect(tab).to_be_in_viewport(ratio=1)
    assert dialog(page).evaluate(OVERFLOWING) == []
    press(dialog(page), "Кто это")
    expect(field(page, "hidden")).to_be_in_viewport(ratio=1)
