"""A phone that drops off while connecting must not close the table."""

import asyncio
import errno
import socket

import pytest

from feldsher.web.server.network import Listener


class Faulty(socket.socket):
    def accept(self):
        if self.faults:
            raise self.faults.pop()
        return super().accept()


class LoopOfWindows(asyncio.SelectorEventLoop):
    """Its servers close their socket on any error in accept, as those of asyncio's proactor loop do."""

    def _accept_connection(self, protocol, listening, *args, **options):
        if listening.faults:
            listening.faults.pop()
            self._stop_serving(listening)
        else:
            super()._accept_connection(protocol, listening, *args, **options)


async def no_content(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


@pytest.mark.parametrize("number", [errno.ECONNRESET, errno.EINVAL, errno.EMFILE])
def test_the_port_outlives_failed_accepts_and_is_closed_at_the_end(number, caplog):
    listening = Faulty(fileno=socket.create_server(("127.0.0.1", 0)).detach())
    listening.faults = [OSError(number, "dropped") for _ in range(3)]

    async def evening():
        listener = Listener(no_content, [listening])
        reader, writer = await asyncio.open_connection(*listening.getsockname())
        writer.write(b"GET / HTTP/1.1\r\nHost: table\r\n\r\n")
        assert b"204" in await asyncio.wait_for(reader.readline(), 20)
        await listener.stop()
        writer.close()

    with asyncio.Runner(loop_factory=LoopOfWindows) as runner:
        runner.run(evening())
    assert not listening.faults and listening.fileno() == -1 and not caplog.records
