import logging
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest
from chat.discord_stand_in import DiscordStandIn
from chat.drivers import SPEED, DiscordDriver, TelegramDriver
from chat.telegram_stand_in import TelegramStandIn
from yarl import URL


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("feldsher.chat.delivery.dispatcher.FIRST_PAUSE", 0.005)


@pytest.fixture
def telegram_server(monkeypatch, telegram_library):
    async def close_at_once(session):
        if session._session:
            await session._session.close()

    # aiogram gives its TLS connections a quarter of a second to close, and there are none here.
    monkeypatch.setattr("aiogram.client.session.aiohttp.AiohttpSession.close", close_at_once)
    # Nor need it load certificates, which go unused, at every start.
    monkeypatch.setattr("aiogram.client.session.aiohttp.ssl", Mock())
    with TelegramStandIn(SPEED) as server:
        yield server


@pytest.fixture
def discord_server(monkeypatch):
    with DiscordStandIn(SPEED) as server:
        monkeypatch.setattr("discord.http.Route.BASE", server.url)
        monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", URL(server.url) / "gateway")
        # The library's pause before it reconnects.
        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0.001)
        yield server


@pytest.fixture
def telegram(telegram_server, database, caplog):
    with watched(TelegramDriver(telegram_server, database), caplog) as driver:
        yield driver


@pytest.fixture
def discord(discord_server, database, caplog):
    with watched(DiscordDriver(discord_server, database), caplog) as driver:
        yield driver


@pytest.fixture(params=["telegram", "discord"])
def driver(request):
    return request.getfixturevalue(request.param)


@contextmanager
def watched(driver, caplog):
    """Whatever a test is about, no limit may be broken, nobody pinged, and no error logged."""
    with closing(driver):
        yield driver
    assert driver.server.violations == []
    assert driver.server.pinged == []
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
