"""The README's first command, in the clean copy that `run.py test` has set up on the newest Python."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from bringing import foundry_actor
from playwright.sync_api import expect
from web.browsing import apply, card, dialog, go, mover, press, row, type_line
from web.hosting import hosting

from feldsher.chat.libraries import NEWEST_PYTHON

FOLDER = Path(os.environ.get("FELDSHER_NEWCOMER", ""))
PYTHON = FOLDER / "python" / ("python.exe" if os.name == "nt" else "bin/python")
LAUNCHER = (PYTHON, FOLDER / "copy" / "run.py")

pytestmark = pytest.mark.skipif("FELDSHER_NEWCOMER" not in os.environ, reason="`run.py test` sets it up, by micromamba")


@pytest.fixture(autouse=True)
def nothing_of_this_computers(monkeypatch):
    for name in ("PYTHONPATH", "FELDSHER_TELEGRAM_TOKEN", "FELDSHER_DISCORD_TOKEN"):
        monkeypatch.delenv(name, raising=False)


def printed(*command):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
    return done.stdout + done.stderr


def test_a_fight_with_an_imported_sheet(screens, database):
    with hosting(database, launcher=LAUNCHER) as server:
        gm = server.table("dnd5e", demo=False)
        page = screens.gm(gm)
        go(page, "files")
        sheet = {"name": "ada.json", "mimeType": "application/json", "buffer": json.dumps(foundry_actor()).encode()}
        page.locator("input[type=file]").set_input_files(sheet)
        press(dialog(page), "OK")
        go(page, "table")
        type_line(page, "set Ada --ac 14")
        phone = screens.player(gm.invite("Ada"))
        expect(card(phone, "Ada")).to_contain_text(re.compile(r"20\s*/\s*26"))

        press(page.locator(".toolbar"), "Start a combat")
        page.keyboard.type("gobl")
        press(dialog(page), "Goblin")
        expect(page.locator(".risk")).to_contain_text(re.compile(r"death .?[\d.]+%"))  # from a worker process
        press(dialog(page), "Roll initiative")
        expect(mover(page)).to_be_visible()
        type_line(page, "attack Goblin Ada --with scimitar --dice 20,1,1")
        expect(card(phone, "Ada")).to_contain_text(re.compile(r"16\s*/\s*26"))
        type_line(page, "hit Goblin 7 slashing")
        expect(row(page, "Goblin")).to_contain_text("dead")
        press(page.locator(".toolbar"), "End the combat")
        apply(page)
        expect(mover(page)).to_have_count(0)


def test_every_form_is_the_same_as_on_this_python(server, database):
    with hosting(database, launcher=LAUNCHER) as newest:
        for system in ("dnd5e", "demon"):
            assert newest.table(system).ok("GET", "~/actions") == server.table(system).ok("GET", "~/actions")


def test_a_bot_gets_only_its_own_libraries_or_is_told_which_python_it_needs(screens, database):
    version = tuple(map(int, re.findall(r"\d+", printed(PYTHON, "--version"))[:2]))
    if version > NEWEST_PYTHON["telegram"]:
        cause = "aiogram, does not work on Python {}.{}".format(*version)
        said = " ".join(printed(*LAUNCHER, "bot", "telegram").split())
        assert cause in said and ".venv" not in said  # which the advice on a failed installation names
        with hosting(database, launcher=LAUNCHER) as server:
            page = screens.gm(server.table("dnd5e", demo=False))
            go(page, "players")
            form = page.get_by_role("form", name="Telegram")
            form.get_by_label("Token").fill("4242:never-sent")
            press(form, "Start")
            expect(form).to_contain_text(cause)
    assert "FELDSHER_DISCORD_TOKEN" in printed(*LAUNCHER, "бот", "дискорд")
    installed = {path.name for path in FOLDER.glob("copy/.venv/**/site-packages/*")}
    assert "discord" in installed and "aiogram" not in installed
