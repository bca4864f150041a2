"""Who is given a link, and who is asked for real dice."""

from playwright.sync_api import expect
from web.browsing import dialog, go, press, type_line

STREET = ("add Vic --armour 1", "add Doc --dexterity 3", "add Boss --armour 2", "add Thug --armour 1 --count 2")


def rolling_their_own(server, system, *lines):
    gm = server.table(system, *lines, demo=False)
    gm.ok("PUT", "~/dice", ask="players")
    return gm


def test_the_gm_is_asked_for_a_hero_with_no_link_and_never_for_a_monster(screens, server):
    gm = rolling_their_own(server, "dnd5e", "add Mia --hp 20 --con 10 --level 1 --hit-die d6", "summon ogre")
    page = screens.gm(gm)
    type_line(page, "hit Ogre 4 fire --also Mia --save dex --dc 12")
    expect(dialog(page).locator(".wanted")).to_contain_text("Mia")
    press(dialog(page), "12")
    expect(page.locator("dialog")).to_have_count(0)
    assert gm.sheet("Mia")["hp"] == 18


def test_a_players_blow_asks_the_gm_for_the_soak_of_a_hero_with_no_link(screens, server):
    gm = rolling_their_own(server, "demon", *STREET)
    page, doc = screens.gm(gm), gm.invite("Doc")
    doc.play("attack Doc Vic --with punch")
    doc.answer("1 success")
    doc.answer("2 successes")
    assert doc.ok("GET", "~/rolls") == [] and [roll["who"] for roll in gm.ok("GET", "~/rolls")] == ["Vic"]
    expect(dialog(page).locator(".wanted")).to_contain_text("Vic")
    press(dialog(page), "1")
    expect(page.locator("dialog")).to_have_count(0)
    assert gm.sheet("Vic")["bashing"] == 1


def test_the_gms_own_characters_get_no_links(screens, server):
    gm = server.table("demon", *STREET, "rename Thug 2 Vasya", "add Twin --count 1 --no-npc", demo=False)
    page = screens.gm(gm)
    go(page, "players")
    unlinked = page.locator(".unlinked li")
    expect(unlinked.locator("b")).to_have_text(["Vic", "Doc", "Boss", "Twin 1"])
    press(unlinked.filter(has_text="Boss"), "Keep for the GM")
    expect(unlinked).to_have_count(3)
    press(page, "A link for each character")
    expect(unlinked).to_have_count(0)
    assert [each["character"] for each in gm.ok("GET", "~/players")] == ["Vic", "Doc", "Twin 1"]


def test_no_roll_waits_on_a_link_to_one_of_the_gms_characters(server):
    gm = rolling_their_own(server, "demon", *STREET)
    gm.invite("Boss")
    assert gm.play("hit Boss 2 lethal", ask="players")["roll"]["who"] == "Boss"
    # As an earlier release left it: a link to one of a group, of whom the GM has said nothing.
    gm.play("set Thug 2 --no-npc")
    gm.invite("Thug 2")
    gm.play("undo")
    assert gm.play("hit Thug 2 2 lethal", ask="players")["roll"]["who"] == "Thug 2"
    gm.play("set Boss --npc")
    for name in ("Boss", "Thug 1"):
        assert gm.play(f"hit {name} 2 lethal", ask="players")["entry"]["rolls"]
