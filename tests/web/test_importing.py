import json
import re

from bringing import darkness_actor, foundry_actor, foundry_class, long_story_short
from playwright.sync_api import expect
from web.browsing import dialog, go, press
from web.test_builder import DROP


def test_an_import_is_told_in_the_words_of_the_log(screens, server):
    page = screens.gm(server.table("dnd5e"))
    go(page, "files")
    sheet = json.dumps(long_story_short("Виктория Виндель")).encode()
    page.locator("input[type=file]").set_input_files({"name": "v.json", "mimeType": "text/plain", "buffer": sheet})
    expect(dialog(page).locator(".note").first).to_contain_text("Виктория Виндель joins")
    expect(dialog(page)).not_to_contain_text("undefined")


def expect_told(page, words):
    expect(dialog(page)).to_contain_text(words)
    expect(dialog(page)).not_to_contain_text(re.compile("undefined|null|NaN"))
    press(dialog(page), "Понятно")
    expect(page.locator("dialog")).to_have_count(0)


def pick(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_every_way_in_is_told_in_whole_sentences(screens, server):
    gm = server.table("dnd5e", demo=False)
    page = screens.gm(gm, lang="ru")
    go(page, "files")
    page.evaluate(DROP, ["v.json", json.dumps(long_story_short("Виктория Виндель"))])
    expect_told(page, "Виктория Виндель теперь в кампании")
    actor = foundry_actor(foundry_class())
    pick(page, "actor.json", json.dumps(actor).encode())
    expect_told(page, f"{actor['name']} теперь в кампании")
    page.locator("textarea").fill("Имя\tХиты\tТелосложение\tУровень\tКость хитов\nЯн\t9\t10\t1\tк8")
    press(page, "Импортировать текст")
    expect_told(page, "Ян теперь в кампании")
    pick(page, "rules.toml", b"[wounds]\nthreshold = 14")
    expect_told(page, "14")

    phone = screens.player(gm.invite("Виктория Виндель"), lang="ru")
    expect(phone.locator("main")).to_contain_text("Виктория Виндель")
    phone.evaluate("location.hash = 'files'")
    pick(phone, "v.json", json.dumps(long_story_short("Виктория Виндель", level=6)).encode())
    expect_told(phone, re.compile(r"Виктория Виндель[ :]"))


def test_a_demons_sheet_is_told_so_too(screens, server):
    page, actor = screens.gm(server.table("demon", demo=False), lang="ru"), darkness_actor()
    page.evaluate(DROP, ["actor.json", json.dumps(actor)])
    expect_told(page, f"{actor['name']} теперь в кампании")
