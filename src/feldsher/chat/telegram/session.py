"""aiogram's HTTP session, adapted."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from aiogram import Bot, methods
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse, ClientSession

from feldsher.chat.proxy.choosing import Proxy
from feldsher.chat.proxy.connector import connector


class _Unparsed(methods.TelegramMethod[Any]):
    __returning__ = object
    __api_method__ = ""


class Session(AiohttpSession):
    # Seconds by which this computer's clock is ahead of Telegram's. A wrong clock must not make commands look old.
    clock_ahead = 0.0

    def __init__(self, api: TelegramAPIServer, proxy: Proxy | None) -> None:
        super().__init__(api=api)
        self._through = proxy

    async def create_session(self) -> ClientSession:
        if self._session is None or self._session.closed:
            self._session = ClientSession(
                connector=connector(self._through, **self._connector_init), middlewares=[self._compare_clocks]
            )
        return self._session

    def check_response(self, bot: Bot, method: Any, status_code: int, content: str) -> methods.Response[Any]:
        """Results that hold messages are left as plain JSON.

        Otherwise one odd field would fail a request that Telegram had carried out, and it would be repeated for ever.
        """
        if isinstance(method, methods.GetUpdates | methods.SendMessage | methods.EditMessageText):
            method = _Unparsed()
        return super().check_response(bot, method, status_code, content)

    async def _compare_clocks(self, request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        response = await send(request)
        with suppress(KeyError, ValueError):
            self.clock_ahead = time.time() - parsedate_to_datetime(response.headers["Date"]).timestamp()
        return response
