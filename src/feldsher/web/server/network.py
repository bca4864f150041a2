"""Where the table listens: this machine alone, and the home network only while the GM wants it."""

import asyncio
import errno
import socket
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

import ifaddr
import uvicorn
from litestar.types import ASGIApp

from feldsher.text import Refusal, Text
from feldsher.web.server.accepting import keep_accepting

HOME = "127.0.0.1"
BACKLOG = 2048

PORT_IN_USE = Text(
    "Port {port} is in use. If Feldsher is already running, its table is at http://127.0.0.1:{port}/ . "
    "If not, choose another port: feldsher serve --port {other}",
    "Порт {port} занят. Если Фельдшер уже запущен, стол открыт по адресу http://127.0.0.1:{port}/ . "
    "Если нет, выберите другой порт: feldsher стол порт {other}",
)
CANNOT_LISTEN = Text(
    "The table cannot listen on {address}:{port} ({error}). Choose another port with --port.",
    "Не удалось открыть стол на {address}:{port} ({error}). Выберите другой порт: feldsher стол порт N.",
)
NO_NETWORK = Text(
    "This computer is not on a home network. Join the players' Wi-Fi, or a phone's hotspot, and try again.",
    "Компьютер не подключён к домашней сети. Подключитесь к тому же Wi-Fi, что и игроки, "
    "или к точке доступа на телефоне и повторите.",
)


def home_addresses() -> list[str]:
    """Read from the adapters, with nothing sent. A router's usual range comes first, and nothing public at all."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    near = (each for each in found if not (each.is_global or each.is_loopback or each.is_link_local))
    return [str(each) for each in sorted(near, key=lambda each: ({192: 0, 10: 1}.get(each.packed[0], 2), each))]


def listen(address: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((address, port), backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(PORT_IN_USE, port=port, other=port % 65535 + 1) from None
        raise Refusal(CANNOT_LISTEN, address=address, port=port, error=error.strerror) from None
    # Connections inherit this. Without it a small event waits 40 ms for the one before to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


class Listener(uvicorn.Server):
    """One of two on the same loop, so it leaves signals to whoever runs them. It does its own accepting."""

    def __init__(self, app: ASGIApp, sockets: list[socket.socket]) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._sockets = sockets
        self._serving = asyncio.create_task(self.serve(sockets))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            accepting = [tasks.create_task(keep_accepting(each, self._protocol)) for each in self._sockets]
            await super().main_loop()
            for task in accepting:
                task.cancel()

    async def stop(self) -> None:
        self.should_exit = True
        await self._serving

    def _protocol(self) -> asyncio.Protocol:
        http: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return http(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)


class Network:
    def __init__(self, port: int, discover: Callable[[], list[str]] = home_addresses) -> None:
        self._socket, self._discover = listen(HOME, port), discover
        self.port: int = self._socket.getsockname()[1]
        # Where phones can reach the table. Empty while they cannot.
        self.addresses: list[str] = []
        self._lan: Listener | None = None
        self._changing = asyncio.Lock()

    def start(self, app: ASGIApp) -> None:
        self._app = app
        self._home = Listener(app, [self._socket])

    async def open_lan(self, only: Collection[str] | None = None) -> None:
        """On every home network that this machine is on, or `only` at these of its addresses."""
        async with self._changing:
            if self._lan:
                return
            addresses, sockets, refusal = [], [], Refusal(NO_NETWORK)
            for address in self._discover():
                if only is not None and address not in only:
                    continue
                try:
                    sockets.append(listen(address, self.port))
                    addresses.append(address)
                except Refusal as failed:  # an adapter that is down still lists its address
                    refusal = failed
            if not sockets:
                raise refusal
            self._lan, self.addresses = Listener(self._app, sockets), addresses

    async def close_lan(self) -> None:
        async with self._changing:
            lan, self._lan, self.addresses = self._lan, None, []
            if lan:
                await lan.stop()

    async def stop(self) -> None:
        await asyncio.gather(self.close_lan(), self._home.stop())
