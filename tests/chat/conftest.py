import logging
import ssl
from contextlib import closing, contextmanager
from functools import cache

import pytest
from chat.discord_stand_in import DiscordStandIn
from chat.rooms import SPEED, DiscordRoom, TelegramRoom
from chat.telegram_stand_in import TelegramStandIn

CERTIFICATES = cache(ssl.create_default_context)


@pytest.fixture
def telegram_server(monkeypatch):
    async def close_at_once(session):
        if session._session:
            await session._session.close()

    # aiogram gives its TLS connections a quarter of a second to close, and there are none here.
    monkeypatch.setattr("aiogram.client.session.aiohttp.AiohttpSession.close", close_at_once)
    # Nor need every start load the certificates again.
    monkeypatch.setattr("ssl.create_default_context", CERTIFICATES)
    with TelegramStandIn(SPEED) as server:
        yield server


@pytest.fixture
def discord_server(monkeypatch):
    with DiscordStandIn(SPEED) as server:
        monkeypatch.setattr("discord.http.Route.BASE", server.url)
        yield server


@pytest.fixture
def telegram(telegram_server, database, caplog):
    with watched(TelegramRoom(telegram_server, database), caplog) as room:
        yield room


@pytest.fixture
def discord(discord_server, database, caplog):
    with watched(DiscordRoom(discord_server, database), caplog) as room:
        yield room


@pytest.fixture(params=["telegram", "discord"])
def room(request):
    return request.getfixturevalue(request.param)


@contextmanager
def watched(room, caplog):
    """Whatever a test is about, no limit may be broken, nobody pinged, and no error logged."""
    with closing(room):
        yield room
    assert room.server.violations == []
    assert room.server.pinged == []
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
