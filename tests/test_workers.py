"""The pool of processes that the server and the bots share."""

import asyncio
import os
import time

import pytest
from anyio import BrokenWorkerProcess

from feldsher.workers import AT_ONCE, Workers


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
