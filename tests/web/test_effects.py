"""Effects and circumstances, by taps."""

from pathlib import Path

from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, opened, pick, press, row
from web.hosting import Caller

from feldsher import files
from feldsher.migrations.campaigns import HEADING
from feldsher.storage.store import Store


def test_an_effect_goes_on_and_off_in_two_taps_and_a_form_offers_only_what_matters(screens, server):
    gm = server.table("dnd5e", "injure Bor slashing --row 5", "turn Bor")
    phone = screens.player(gm.invite("Bor"))
    press(card(phone, "Bor"), "Effect")
    press(dialog(phone), "Rage")
    expect(card(phone, "Bor")).to_contain_text("10 rounds left")
    page = screens.gm(gm)
    press(opened(page, "Bor"), "Effect")
    press(dialog(page), "✕ Rage")
    expect(card(phone, "Bor")).not_to_contain_text("Rage")

    press(page, "Next turn: options and odds")
    expect(field(page, "circumstances").locator(".chip")).to_have_text(["after a Dash, a climb or a swim"])
    pick(page, "circumstances", "exertion")
    apply(page)
    expect(row(page, "Bor")).to_contain_text("43")


def test_the_gm_of_an_older_campaign_reads_what_has_changed_until_they_say_so(screens, server):
    with Store(server.database) as store:
        exported = (Path(__file__).parents[1] / "release/format-1/dnd5e.json").read_bytes()
        gm = Caller(server, server.key, files.import_file(store, None, exported, "old.json").campaign.id)
    page, phone = screens.gm(gm), screens.player(gm.invite("Bor"))
    expect(dialog(page)).to_be_visible()  # the recap, since the last entry is old
    page.keyboard.press("Escape")
    news = page.get_by_text(HEADING.en)
    expect(news).to_be_visible()
    expect(card(phone, "Bor")).to_be_visible()
    expect(phone.get_by_text(HEADING.en)).to_have_count(0)
    press(page, "OK")
    expect(news).to_have_count(0)
