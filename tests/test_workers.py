"""The pool of processes that the server and the bots share."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from anyio import BrokenWorkerProcess
from chat.loopback import wait_until

from feldsher.workers import AT_ONCE, Workers

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_an_urgent_job_does_not_wait_for_long_ones_and_those_can_be_stopped():
    async def main():
        workers = Workers()
        long = [asyncio.create_task(workers.run(time.sleep, 600)) for _ in range(AT_ONCE + 1)]
        await asyncio.sleep(0.1)
        assert await workers.run(os.getpid, urgent=True) != os.getpid()
        for task in long:
            task.cancel()
        await asyncio.wait(long)
        assert await workers.run(abs, -2) == 2

    asyncio.run(asyncio.wait_for(main(), 60))


def test_a_process_that_dies_fails_only_its_own_job():
    async def main():
        workers = Workers()
        with pytest.raises(BrokenWorkerProcess):
            await workers.run(os._exit, 1)
        assert await workers.run(abs, -2) == 2

    asyncio.run(main())


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


async def pid_after(workers, seconds, urgent=False):
    """As an expression, since a worker cannot import this module."""
    return await workers.run(eval, f"__import__('time').sleep({seconds}) or __import__('os').getpid()", urgent=urgent)


@on_linux
def test_no_job_fails_for_processes_that_died_while_idle():
    async def main():
        workers = Workers()
        jobs = [pid_after(workers, 0.5, urgent) for urgent in (True, False) for _ in range(AT_ONCE)]
        for pid in set(await asyncio.gather(*jobs)):
            os.kill(pid, signal.SIGKILL)
            # The loop gets no turn, so the pool has not heard of it.
            wait_until(lambda pid=pid: not is_running(pid))
        assert await workers.run(abs, -2) == 2

    asyncio.run(main())


@on_linux
def test_a_dead_process_that_is_due_to_be_retired_fails_no_job(monkeypatch):
    monkeypatch.setattr("anyio.to_process.WORKER_MAX_IDLE_TIME", 0)

    async def main():
        workers = Workers()
        older, _ = await asyncio.gather(workers.run(os.getpid), pid_after(workers, 2))
        os.kill(older, signal.SIGKILL)
        await asyncio.sleep(0.5)
        assert await workers.run(abs, -2) == 2

    asyncio.run(main())


BUSY_SERVER = """
import asyncio, os
from feldsher.workers import Workers

async def main():
    workers = Workers()
    pid = await workers.run(os.getpid)
    asyncio.get_running_loop().call_later(0.3, lambda: print(pid, flush=True))
    await workers.run(exec, "import time\\nend = time.time() + 60\\nwhile time.time() < end: pass")

asyncio.run(main())
"""


@on_linux
def test_a_busy_process_ends_when_the_one_that_started_it_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_SERVER], stdout=subprocess.PIPE) as server:
        worker = int(server.stdout.readline())
        assert is_running(worker)
        server.kill()
    wait_until(lambda: not is_running(worker), 10)


REAPED_EARLY = """
import asyncio, contextlib, os, signal
from feldsher.workers import Workers

async def main():
    pid = await Workers().run(os.getpid)
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ChildProcessError):
        os.waitpid(pid, 0)
    await asyncio.sleep(0.05)

for _ in range(3):
    asyncio.run(main())
"""


@on_linux
def test_nothing_is_printed_when_a_process_is_collected_before_asyncio_sees_it_end():
    done = subprocess.run([sys.executable, "-c", REAPED_EARLY], capture_output=True, text=True, check=True)
    assert done.stderr == ""
