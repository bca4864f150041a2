"""Names, campaigns and files that look alike; what goes on paper; and what is kept between evenings."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, go, opened, press, row, tap

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
A_WEEK_LATER = "const now = Date.now; Date.now = () => now() + 7 * 86400e3"


def test_a_gun_is_added_and_changed_and_its_owner_renamed(screens, server):
    gm = server.table("demon", "add Ray", demo=False)
    page = screens.gm(gm)
    press(page, "Add a weapon")
    field(page, "name").locator("input").fill("Betsy")
    tap(field(page, "kind").locator('[value="double-barrel"]'))
    tap(field(page, "owner").locator('[value="Ray"]'))
    apply(page)
    press(opened(page, "Betsy"), "Change")
    expect(field(page, "shells").locator("input")).to_have_value("2")
    expect(field(page, "name")).to_have_count(0)
    field(page, "shells").locator("input").fill("1")
    apply(page)
    press(opened(page, "Ray"), "Ray: more actions")
    press(dialog(page).locator(".on-record"), "Rename")
    field(page, "to").locator("input").fill("Raymond")
    apply(page)
    expect(row(page, "Betsy")).to_contain_text(re.compile(r"Raymond.*1\D+2"))
    press(opened(page, "Betsy"), "Change")
    tap(field(page, "owner").locator('[value="Raymond"]'))
    apply(page)
    expect(row(page, "Betsy")).not_to_contain_text("Raymond")


def test_a_dropped_file_asks_before_it_makes_a_second_of_anything(screens, server):
    gm = server.table("demon", "add Victor", "add Anna", demo=False)
    page, name = screens.gm(gm), gm.ok("GET", "/campaigns")[-1]["name"]
    page.evaluate(DROP, ["party.csv", "Name,Stamina\nViktor,4\nAnnabel,3\n"])
    press(dialog(page), "Yes, update “Victor”")
    press(dialog(page), "No, add “Annabel”")
    press(dialog(page), "OK")
    expect(page.locator(".roster article h3")).to_have_text(["Victor", "Anna", "Annabel"])

    go(page, "campaigns")
    page.evaluate(DROP, ["old.json", gm.send("GET", "~/exports/campaign").text])
    expect(dialog(page)).to_contain_text("is already here, with 3 entries")
    press(dialog(page), f"Add the file as “{name} 2”")
    press(dialog(page), "OK")
    expect(page.locator("h1")).to_have_text(name)

    press(page, f"{name} 2: rename, put away or delete")
    dialog(page).get_by_label("Its name").fill("Spare")
    press(dialog(page), "Rename")
    press(page, "Spare: rename, put away or delete")
    press(dialog(page), "Put away")
    expect(page.locator("main details li", has_text="Spare")).to_have_count(1)
    tap(page.locator("summary", has_text="Put away"))
    press(page, "Spare: rename, put away or delete")
    press(dialog(page), "Delete")
    press(dialog(page).locator(".footing"), "Delete")
    expect(page.locator("main li", has_text="Spare")).to_have_count(0)
    assert gm.ok("GET", "/campaigns")[-1]["name"] == name


def test_notes_origins_records_and_the_recap(screens, server):
    hero = "--hp 40 --con 14 --level 5 --hit-die d12"
    gm = server.table("dnd5e", f"add Bor {hero}", f"add Mia {hero}", "injure Bor fire --name Burn", demo=False)
    page = screens.gm(gm)
    press(page, "Note")
    field(page, "text").locator("input").fill("Bor owes the healer")
    apply(page)
    go(page, "log")
    page.get_by_label("Whose entries").select_option("Bor")
    expect(page.locator(".entry .number")).to_have_text(["4", "3", "1"])
    gm.play("hit Mia 2 cold")
    gm.play("hit Bor 3 cold")
    expect(page.locator(".entry .number")).to_have_text(["6", "4", "3", "1"])

    go(page, "table")
    expect(card(page, "Bor")).to_contain_text("37/40")
    tap(card(page, "Bor").locator("summary"))
    press(card(page, "Bor"), "How it happened: entry 3")
    expect(dialog(page).locator(".note").first).to_contain_text(re.compile("Bor.*injury: Burn"))
    press(dialog(page), "OK")
    press(page, "Bor: more actions")
    with page.expect_download() as saved:
        press(dialog(page), "Medical record")
    assert saved.value.suggested_filename.endswith("Bor.html")
    assert "Bor owes the healer" in saved.value.path().read_text(encoding="utf-8")

    page.add_init_script(A_WEEK_LATER)
    page.reload()
    expect(dialog(page)).to_contain_text(re.compile("Where we left off.*Bor.*Burn"))
    press(dialog(page), "Send to the chat")
    expect(dialog(page).locator(".complaint")).to_contain_text("No chat is playing")
    press(dialog(page), "Play on")
    gm.play("hit Bor 1 cold")
    expect(card(page, "Bor")).to_contain_text("36/40")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(("system", "tables"), [("dnd5e", 13), ("demon", 0)])
def test_the_russian_handout_is_two_pages_and_at_most_one_for_each_table(screens, server, system, tables):
    handout = server.table(system, demo=False).send("GET", "~/exports/handout", headers={"Accept-Language": "ru"}).text
    page = screens.open("about:blank")
    page.set_content(handout)

    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))

    assert page.locator(".long").count() == tables
    assert not tables or pages() <= 2 + tables
    page.add_style_tag(content=".long { display: none }")
    assert 1 <= pages() <= 2
