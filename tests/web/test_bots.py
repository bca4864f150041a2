"""The bots on the GM's screen, against the Telegram stand-in."""

import json
import stat
import sys

import pytest
from chat.loopback import User, wait_until
from chat.proxy_stand_in import PASSWORD, ProxyStandIn
from chat.telegram_stand_in import TOKEN, TelegramStandIn
from playwright.sync_api import expect
from web.browsing import press
from web.hosting import hosting

SECRET = TOKEN.partition(":")[2]


@pytest.fixture
def telegram(monkeypatch, telegram_library):
    with TelegramStandIn(2000) as stand_in:
        monkeypatch.setenv("FELDSHER_TELEGRAM_API", stand_in.url)
        monkeypatch.delenv("FELDSHER_TELEGRAM_TOKEN", raising=False)
        monkeypatch.delenv("FELDSHER_DISCORD_TOKEN", raising=False)
        yield stand_in


def test_the_gm_pastes_a_token_and_runs_the_bot_and_the_token_goes_nowhere_else(screens, telegram, database):
    with hosting(database) as server, ProxyStandIn(telegram) as proxy:
        gm = server.table("dnd5e")
        page = screens.gm(gm)
        page.get_by_role("link", name="Players").click()
        form = page.get_by_role("form", name="Telegram")
        press(form, "Start")
        expect(form).to_contain_text("Paste the bot's token first")
        form.get_by_label("Token").fill(f" {TOKEN} ")
        form.get_by_label("Proxy").fill(proxy.url("socks5"))
        form.get_by_label("Who may start").select_option("nobody")
        press(form, "Start")
        expect(form.get_by_role("link", name="https://t.me/FeldsherBot")).to_be_visible(timeout=60_000)
        telegram.write(-100, User(1, "Sam"), "/new Mine dnd5e")
        wait_until(lambda: "limits who may start" in telegram.said_in(-100))
        assert b"sendMessage" in proxy.carried
        press(form, "Stop")
        expect(form.get_by_role("status")).to_have_text("off")
        press(form, "Save")

        def holding(secret):
            files = (path for path in database.parent.rglob("*") if path.is_file())
            return [path for path in files if secret.encode() in path.read_bytes()]

        [file] = holding(SECRET)
        assert file.name == "campaigns-bot-secrets.json" and proxy.url("socks5") in file.read_text()
        assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
        shown = json.dumps(gm.ok("GET", "/bots")) + page.content() + form.get_by_label("Proxy").input_value()
        assert SECRET not in shown and PASSWORD[2:] not in shown
        press(form, "Forget the token")
        expect(form.get_by_role("button", name="Forget the token")).to_be_hidden()
        assert not holding(SECRET)


def test_a_bad_proxy_saves_nothing(server):
    before = server.gm.ok("GET", "/bots")
    change = json.dumps({"token": TOKEN, "proxy": "tg://proxy?server=host&port=1"})
    assert "MTProto" in server.gm.refused(422, "PATCH", "/bots/telegram", content=change)["message"]
    assert server.gm.ok("GET", "/bots") == before
