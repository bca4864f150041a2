"""What the pages promise, one thing at a time."""

import re
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, go, mover, newest, opened, pick, press, row, tap, type_line


def test_an_update_leaves_a_half_filled_form_alone_and_a_sleeping_phone_catches_up(screens, server):
    gm = server.table("dnd5e")
    phone = screens.player(gm.invite("Bor"))
    press(card(phone, "Bor"), "Hit")
    phone.keyboard.type("1")
    gm.elsewhere("hit Bor 4 cold")
    gm.play("add Troll --monster --hp 80")
    expect(phone.locator(".entries")).to_contain_text("Troll")
    phone.keyboard.type("2")
    pick(phone, "damage", "acid")
    apply(phone)
    expect(card(phone, "Bor")).to_contain_text("HP 29/45")

    sleep = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    sleep += "document.dispatchEvent(new Event('visibilitychange')) }"
    with gm.events() as events:
        phone.evaluate(sleep, True)
        next(event for event in events if not event.get("players", [{"online": True}])[0]["online"])
    gm.play("heal Bor 6")
    expect(card(phone, "Bor")).to_contain_text("HP 29/45")
    phone.evaluate(sleep, False)
    expect(card(phone, "Bor")).to_contain_text("HP 35/45")


def test_a_double_tap_and_a_lost_answer_each_apply_once(screens, server):
    gm = server.table("demon")
    page = screens.gm(gm)
    box = page.get_by_role("button", name="A round passes", exact=True).bounding_box()
    # The taps carry their own times, since a busy machine would stretch the gap between them.
    mouse, now = page.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        timed = {"type": kind, "clickCount": step // 2 + 1, "timestamp": now + step * 0.04}
        mouse.send("Input.dispatchMouseEvent", spot | timed)
    expect(page.locator(".clock")).to_have_text("3 s")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/actions", lose_the_answer, times=1)
    type_line(page, "round")
    expect(page.locator(".clock")).to_have_text("6 s")
    assert gm.last() == 7


def test_names_and_notes_stay_text(screens, server):
    name = "<img src=x onerror=alert(1)>"
    gm = server.table("dnd5e", f'add "{name}" --hp 9 --con 10 --level 1 --hit-die d8')
    gm.play(f'injure "{name}" fire --name "<script>alert(2)</script>"')
    page = screens.gm(gm)
    expect(row(page, name).locator("h3")).to_have_text(name)
    expect(opened(page, name).locator("h3")).to_have_text(name)
    expect(page.locator(".entries")).to_contain_text("<script>alert(2)</script>")
    press(card(page, name), "Hit")
    expect(field(page, "name")).to_contain_text(name)
    expect(page.locator("body script, img[src=x]")).to_have_count(0)


def test_the_keyboard_alone_is_enough(screens, server):
    gm = server.table("dnd5e", "order Bor Mia")
    page = screens.gm(gm)
    keys = page.keyboard
    keys.press("n")
    expect(mover(page)).to_have_text("Bor")
    keys.press("/")
    keys.type("hit Mi")
    expect(page.locator(".completions button")).to_have_text(["Mia"])
    keys.press("Tab")
    keys.type("5 fyre\n")
    expect(page.locator(".command .complaint")).to_contain_text("Did you mean “fire”?")
    for _ in "yre":
        keys.press("Backspace")
    keys.type("ire\n")
    expect(row(page, "Mia")).to_contain_text("17/22")
    keys.press("Escape")
    keys.press("Control+z")
    expect(row(page, "Mia")).to_contain_text("22/22")

    keys.press("ArrowDown")
    keys.press("ArrowDown")
    hit = card(page, "Ada").get_by_role("button", name="Hit", exact=True)
    hit.press("Enter")
    keys.type("4")
    keys.press("Tab")
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(newest(page)).to_contain_text("hit Ada 4 bludgeoning")
    expect(hit).to_be_focused()
    type_line(page, "odds pool 1")
    expect(dialog(page)).to_contain_text("50.0%")


def test_a_refusal_by_the_rules_can_be_overruled_and_an_old_entry_struck(screens, server):
    gm = server.table("demon", "hit Vic 1 lethal --no-soak", "wait 2h", *["roll 3"] * 22)
    page = screens.gm(gm)
    page.locator(".command input").fill("first-aid Doc Vic --kit car --dice 2,2,2,2,2,2")
    page.keyboard.press("Enter")
    press(dialog(page), "Overrule them")
    expect(newest(page)).to_contain_text("--force")
    press(page, "Earlier")
    press(page, "Strike out entry 7")
    press(dialog(page), "Strike out")
    expect(page.locator('[data-entry="7"]')).to_contain_text("struck out")
    expect(page.locator(".clock")).to_have_text("10 min")


def test_a_new_campaign_its_rules_and_its_files(screens, server):
    page = screens.gm(server.table("demon", demo=False))
    go(page, "campaigns")
    page.get_by_label("Its name").fill("Солтмарш")
    page.get_by_label("One hit gives at most one token").check()
    press(page, "Start the campaign")
    expect(page.locator("h1")).to_have_text("Солтмарш")

    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    }"""
    page.evaluate(drop, ["party.json", '{"name": "Bo'])
    expect(dialog(page).locator(".complaint")).to_be_visible()
    press(dialog(page), "OK")
    page.evaluate(drop, ["партия.csv", "Имя;Хиты;Телосложение;Уровень;Кость хитов\nЁж;30;14;3;к10\n"])
    press(dialog(page), "OK")
    expect(row(page, "Ёж")).to_contain_text("30/30")

    go(page, "rules")
    tap(page.locator("summary", has_text="Wounds"))
    threshold = page.get_by_label("plus the Constitution modifier gives a risk")
    expect(page.get_by_label("One hit gives at most one token")).to_be_checked()
    threshold.fill("6")
    expect(page.locator(".pending table").first).to_contain_text(re.compile("before.*after"))
    press(page, "Apply from now on")
    expect(page.locator(".pending .note").first).to_contain_text("is now 6, and was 12")
    expect(threshold).to_have_value("6")
    press(page, "Undo the change")
    expect(threshold).to_have_value("12")

    go(page, "files")
    page.locator("textarea").fill(
        "| d20 | Injury | Effect |\n|---|---|---|\n| 1-10 | Scar | None |\n| 11+ | Bruise | None |"
    )
    press(page, "Import the text")
    press(dialog(page), "fire")
    expect(dialog(page).locator(".note").first).to_be_visible()
    press(dialog(page), "OK")
    page.get_by_label("If a file is not Unicode").select_option("Windows-1252")
    foes = {"name": "foes.csv", "mimeType": "text/csv", "buffer": "Name,HP\nBjörn,9".encode("cp1252")}
    page.locator("input[type=file]").set_input_files(foes)
    press(dialog(page), "as monsters")
    expect(dialog(page)).to_contain_text("Björn")
    press(dialog(page), "OK")
    with page.expect_download() as saved:
        press(page, "Download: The whole campaign")
    assert saved.value.suggested_filename == "feldsher-Солтмарш.json"
    page.locator("input[type=file]").set_input_files(saved.value.path())
    press(dialog(page), "Add the file as “Солтмарш 2”")
    press(dialog(page), "Switch to it")
    expect(page.locator("h1")).to_have_text("Солтмарш 2")


@pytest.mark.parametrize(
    ("system", "phone", "theme", "lang"), [("dnd5e", False, "light", "en"), ("demon", True, "dark", "ru")]
)
def test_axe_finds_nothing_serious_and_nothing_sticks_out(screens, server, system, phone, theme, lang):
    gm, axe, looks = server.table(system), Axe(), {"lang": lang, "color_scheme": theme}
    *scene, last = {
        "dnd5e": ["hit Bor 17 slashing --crit", "turn Mia --dice 4", "hit Mia 22 fire --also Goblin",
                  "end-combat --seed 1"],
        "demon": ["hit Gun 4 lethal --no-soak", "admit Gun --doctor Doc --care modern", "wait 1d --yes --seed 1",
                  "hit Vic 4 lethal --no-soak", "first-aid Doc Vic --kit car --dice 6,7,8,9,10,2"],
    }[system]  # fmt: skip
    for line in scene:
        gm.play(line)

    def check(page, ready):
        expect(page.locator(ready).first).to_be_visible()
        expect(page.locator(".stale")).to_have_count(0)
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
        serious = [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert not serious, ready
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), ready

    page = screens.gm(gm, phone=phone, **looks)
    check(page, ".roster article")
    tap(page.locator(".roster .who").first)
    check(page, ".card")
    tap(page.locator(".card .actions button").first)
    page.keyboard.type("3" if phone else "3d6")
    pick(page, *(("kind", "bashing") if phone else ("damage", "fire")))
    check(page, ".brief")
    page.keyboard.press("Escape")
    gm.play(last)
    if phone:
        tap(page.locator("li.prompt .primary"))
    check(page, ".offer" if phone else ".aloud")
    page.keyboard.press("Escape")
    player = gm.invite("Doc" if phone else "Bor")
    ready = {"ward": ".detail", "log": ".entry", "odds": ".bars", "players": ".seat", "rules": ".setting"}
    for tab, selector in (ready | {"files": ".items li", "campaigns": ".games"}).items():
        page.evaluate("(tab) => { location.hash = tab }", tab)
        check(page, selector)
    page.goto(f"{server.url}/player#key={player.key}")
    check(page, ".mine .card")
    player.play("roll 5" if phone else "roll d20", ask="everyone")
    check(page, ".keypad")
    page.goto(f"{server.url}/docs")
    tap(page.locator(".route summary").first)
    tap(page.locator(".route[open] button"))
    expect(page.locator(".route[open] pre")).to_contain_text('"gm": true')
    check(page, ".route")


def test_open_pages_take_a_campaigns_new_name(screens, server):
    gm = server.table("dnd5e")
    pages = screens.player(gm.invite("Bor")), screens.gm(gm)
    expect(card(pages[0], "Bor")).to_be_visible()
    gm.ok("PATCH", "~", content='{"name": "Greenest"}')
    for page in pages:
        expect(page.locator("h1")).to_have_text("Greenest")
        expect(page).to_have_title("Greenest · Feldsher")
