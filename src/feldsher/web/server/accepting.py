"""Taking connections from a listening socket, whatever befalls any one of them.

On Windows, asyncio's own server closes the listening socket for good when one accept fails, as it does when a phone
drops off while connecting (CPython issue 93821). The selector loop has no such fault, but there it can neither start
the odds' processes nor watch more than 512 sockets. So the loop stays, and the accepting is done here.
"""

import asyncio
import logging
import socket
from collections.abc import Callable

# A lasting failure, such as having no file descriptors left, must not keep a core busy.
PAUSE = 0.01


async def keep_accepting(listening: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Until cancelled."""
    loop = asyncio.get_running_loop()
    logging.getLogger("asyncio").addFilter(_is_news)
    listening.setblocking(False)
    while True:
        connection = None
        try:
            connection, _ = await loop.sock_accept(listening)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            if connection:
                connection.close()
            await asyncio.sleep(PAUSE)


def _is_news(record: logging.LogRecord) -> bool:
    """Windows' loop also raises a failed accept in a task of its own, which would print a traceback."""
    return "IocpProactor.accept." not in record.getMessage()
