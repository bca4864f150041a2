"""What the GM's page says of the backups."""

from hardships import refusing_writes
from playwright.sync_api import expect
from saying import pattern
from web.browsing import dialog, go, press, row

from feldsher.storage.backups import Backups
from feldsher.storage.folders import NOT_BACKED_UP
from feldsher.storage.store import Store


def back_up(server):
    with Store(server.database) as store:
        store.back_up("evening")


def test_the_warning_before_a_restore_is_of_the_campaigns_as_they_now_are(screens, own_server, tmp_path):
    gm = own_server.table("dnd5e")
    back_up(own_server)
    gm.ok("PATCH", "~", content=b'{"name": "Epic"}')
    (export := tmp_path / "epic.json").write_bytes(gm.send("GET", "~/exports/campaign").content)
    page = screens.gm(gm)
    go(page, "files")
    page.locator("input[type=file]").set_input_files(export)
    press(dialog(page), "Add the file as “Epic 2”")
    press(dialog(page), "OK")
    gm.ok("POST", "/campaigns", name="Elsewhere", system="demon")
    page.get_by_role("button", name="Restore").last.click()
    for words in ("“Epic 2” is not in this backup", "“Elsewhere” is not in this backup", "Entries in “Epic” (then"):
        expect(dialog(page)).to_contain_text(words)
    gm.ok("POST", "/campaigns", name="Meanwhile", system="demon")
    press(dialog(page), "Restore")
    expect(page.get_by_text("The list of backups has changed")).to_be_visible()
    assert len(gm.ok("GET", "/campaigns")) == 4


def test_a_failing_second_folder_is_shown_on_every_tab_of_the_gms_alone(screens, own_server, tmp_path):
    gm = own_server.table("dnd5e")
    (stick := tmp_path / "stick").mkdir()
    gm.ok("PUT", "/backups/second-folder", folder=str(stick))
    page, bor = screens.gm(gm), gm.invite("Bor")
    with refusing_writes(stick / "campaigns.db.backups"):
        gm.elsewhere("hit Bor 1 fire")
        expect(page.locator(".alarms")).to_contain_text("The game is saved, but its backup is not")
        with bor.events() as events:
            assert next(events)["troubles"] == []
        go(page, "files")
        expect(page.locator("main .complaint")).to_contain_text(str(stick))
    press(page.locator(".alarms"), "Try again")
    expect(page.locator("body")).not_to_contain_text(pattern(NOT_BACKED_UP))
    stderr = own_server.database.with_name("stderr.txt")  # the server's window has the warning too
    stderr.write_text("".join(line for line in stderr.read_text().splitlines() if str(stick) not in line))


def test_the_first_screen_tells_of_a_spoiled_backup_and_of_what_did_not_come_back(screens, own_server):
    gm = own_server.table("dnd5e")
    back_up(own_server)
    gm.ok("DELETE", "~")
    (Backups(own_server.database).folder / "000000999-ab-lost.db").write_bytes(b"rot" * 999)
    page = screens.open(f"{own_server.url}/#key={gm.key}")
    press(page, "Save what can be saved")
    expect(dialog(page)).to_contain_text("may be lost")
    press(dialog(page), "OK")
    expect(row(page, "Bor")).to_be_visible()
