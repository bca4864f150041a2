"""Connections for both services' libraries: through a proxy or not, and with certificates to trust."""

import ssl
from functools import cache
from typing import Any

import aiohttp_socks as socks
import certifi
from aiohttp import ClientConnectionError, TCPConnector
from aiohttp.connector import Connection

from feldsher.chat.proxy.choosing import Proxy

_TYPES = {"socks4": socks.ProxyType.SOCKS4, "socks5": socks.ProxyType.SOCKS5}


def connector(proxy: Proxy | None, **options: Any) -> TCPConnector:
    options["ssl"] = trusted()
    return _Proxied(proxy, **options) if proxy else TCPConnector(**options)


@cache
def trusted() -> ssl.SSLContext:
    """The system's root certificates, which may hold an antivirus's or an office's own, and certifi's.

    Python from python.org has none on macOS, and Windows fetches a root only once a program of its own has needed it.
    """
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class _Proxied(socks.ProxyConnector):
    def __init__(self, proxy: Proxy, **options: Any) -> None:
        super().__init__(
            proxy.host,
            proxy.port,
            _TYPES.get(proxy.scheme, socks.ProxyType.HTTP),
            proxy.user or None,
            proxy.password or None,
            # The proxy looks names up: where a service is blocked, so may its name be.
            rdns=True,
            proxy_ssl=trusted() if proxy.scheme == "https" else None,
            **options,
        )

    async def connect(self, *args: Any, **options: Any) -> Connection:
        """The libraries retry after aiohttp's own errors only."""
        try:
            return await super().connect(*args, **options)
        except (socks.ProxyError, socks.ProxyConnectionError, socks.ProxyTimeoutError, EOFError) as error:
            raise ClientConnectionError(f"proxy: {error}") from error
