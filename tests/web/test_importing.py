import json

from bringing import long_story_short
from playwright.sync_api import expect
from web.browsing import dialog, go


def test_an_import_is_told_in_the_words_of_the_log(screens, server):
    page = screens.gm(server.table("dnd5e"))
    go(page, "files")
    sheet = json.dumps(long_story_short("Виктория Виндель")).encode()
    page.locator("input[type=file]").set_input_files({"name": "v.json", "mimeType": "text/plain", "buffer": sheet})
    expect(dialog(page).locator(".note").first).to_contain_text("Виктория Виндель joins")
    expect(dialog(page)).not_to_contain_text("undefined")
