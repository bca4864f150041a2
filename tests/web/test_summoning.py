from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, go, pick, press, row, type_line


def test_a_monster_is_looked_up_found_as_it_is_typed_and_summoned(screens, server):
    page = screens.gm(server.table("dnd5e"))
    type_line(page, "monsters troll")
    expect(dialog(page)).to_contain_text("Troll’s Regeneration")
    press(dialog(page), "Summon: Troll")
    kind = field(page, "kind")
    expect(kind.locator("input")).to_have_value("Troll")
    kind.locator("input").fill("hill gi")
    press(kind, "hill-giant")
    kind.locator("input").fill("великан")
    expect(kind).to_contain_text("Ледяной великан")
    press(kind, "Холмовой великан")
    apply(page)
    expect(row(page, "Холмовой великан")).to_contain_text("105/105")


def test_a_foe_joins_a_combat_hidden_and_a_phone_arms_its_hero(screens, server):
    gm = server.table("dnd5e", "add Bor --hp 20 --con 10 --level 1 --hit-die d10", demo=False)
    page, phone = screens.gm(gm), screens.player(gm.invite("Bor"), lang="ru")
    press(page.locator(".toolbar"), "Start a combat")
    for kind in ("Troll", "Bugbear"):
        page.keyboard.type(kind)
        press(dialog(page), kind)
    press(dialog(page), "bugbear: hide from the players")
    press(dialog(page), "Roll initiative")
    expect(row(page, "Bugbear")).to_be_visible()
    go(phone, "table")
    expect(row(phone, "Troll")).to_be_visible()
    expect(phone.locator("body")).not_to_contain_text("Bugbear")

    go(phone, "me")
    press(card(phone, "Bor"), "+ Оружие")
    for key, value in {"title": "Секира", "to_hit": "7", "damage": "1к12+4"}.items():
        field(phone, key).locator("input").fill(value)
    assert field(phone, "damage").locator("input").bounding_box()["width"] > 100
    pick(phone, "type", "slashing")
    apply(phone)
    expect(card(phone, "Bor")).to_contain_text("Секира +7")


def test_the_only_campaign_is_restored_from_the_first_screen(screens, own_server):
    gm = own_server.table("dnd5e")
    gm.ok("DELETE", f"/campaigns/{gm.campaign}")
    page = screens.open(f"{own_server.url}/#key={gm.key}")
    page.get_by_role("button", name="Restore").first.click()
    press(dialog(page), "Restore")
    expect(row(page, "Bor")).to_be_visible()
