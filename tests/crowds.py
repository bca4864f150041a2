"""The terminal, the server and a bot, each a real process, writing to one campaign at once."""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

import httpx
from chat.loopback import User, wait_until
from chat.telegram_stand_in import TelegramStandIn
from hardships import hits_stored, new_saga

from feldsher import Campaign

# Each front end deals its own type of damage, so that the log tells them apart.
LINES = {
    "terminal": "hit Ogre 1 fire --also Troll",
    "server": "hit Ogre 1 cold --also Troll",
    "bot": "hit Ogre 1 acid --also Troll",
}
CHAT, GM = -100, User(1, "GM")
# The writers wait for each other after this many actions, so that the fastest does not finish alone.
LAP = 20


@contextmanager
def running(path, line, **env):
    with subprocess.Popen(
        [sys.executable, "-m", "feldsher", *line.split(), "--campaign", "Saga", "--json"],
        env={**os.environ, **env, "FELDSHER_DB": str(path), "FELDSHER_LANG": "en", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()
        assert process.stderr.read() == ""


def write_at_once(path, laps):
    """Gives how often the log passes from one writer to another. The server and the bot get each request twice."""
    new_saga(path)
    with running(path, "code") as process:
        code = json.load(process.stdout)["code"]
    with (
        TelegramStandIn(speed=1000) as telegram,
        running(path, "bot telegram", **telegram.environment),
        running(path, "serve --port 0 --no-open") as server,
        running(path, "play") as terminal,
        httpx.Client(trust_env=False, timeout=60) as client,
        ThreadPoolExecutor(3) as pool,
    ):
        table = json.loads(server.stdout.readline())
        client.headers["Authorization"] = f"Bearer {table['key']}"
        telegram.write(CHAT, GM, f"/bind {code}")
        wait_until(lambda: "Saga" in telegram.said_in(CHAT), 60)

        def type_in(_):
            print(LINES["terminal"], file=terminal.stdin, flush=True)
            assert json.loads(terminal.stdout.readline())["command"] == LINES["terminal"]

        def post(number):
            url, order = f"http://127.0.0.1:{table['port']}/api/campaigns/1/actions", {"id": str(number)}
            answers = [client.post(url, json=order | {"line": LINES["server"]}).json() for _ in range(2)]
            assert [answer["repeated"] for answer in answers] == [False, True]

        def send(_):
            telegram.deliver(telegram.write(CHAT, GM, "/" + LINES["bot"]))

        with Campaign.open("Saga", database=path) as saga:
            for done in range(0, laps * LAP, LAP):
                lap = range(done, done + LAP)
                list(pool.map(lambda write, lap=lap: [write(number) for number in lap], (type_in, post, send)))
                wait_until(lambda lap=lap: saga.log(1)[0].entry >= 2 + 3 * lap.stop)
            telegram.wait_until_taken()
            played = [result.command for result in saga.log(3 * laps * LAP)]
        assert telegram.violations == []
    assert hits_stored(path) == 3 * laps * LAP
    assert Counter(played) == dict.fromkeys(LINES.values(), laps * LAP)
    return sum(one != other for one, other in pairwise(played))
