"""Running the table until told to stop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from feldsher.web.app import create_app
from feldsher.web.borders import bordered
from feldsher.web.network import Network
from feldsher.web.room import Room


@asynccontextmanager
async def serving(path: Path, network: Network) -> AsyncIterator[Room]:
    room = Room(path, network)
    network.start(bordered(create_app(room), lambda: network.addresses))
    watching = asyncio.create_task(room.screens.watch())
    try:
        yield room
    finally:
        room.screens.hang_up()
        await network.stop()
        watching.cancel()
        room.screens.let_go()
        room.stores.close()
