"""A real `feldsher serve` on this machine alone, and callers of its API."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

import httpx
from evenings import PARTIES

from feldsher.core.parsing.line import split
from feldsher.play import catalog
from feldsher.storage.store import Store

# The computer's address on a network that exists only inside a test's own namespace.
LAN = "192.168.77.1"


class Server:
    def __init__(self, database, port, key):
        self.database, self.port, self.key = database, port, key
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.gm = Caller(self, key)

    def table(self, system, *lines, demo=True):
        """The GM of a new campaign."""
        made = self.gm.ok("POST", "/campaigns", name=secrets.token_hex(6), system=system, demo=False)
        lines = (*PARTIES[system], *lines) if demo else lines
        gm = Caller(self, self.key, made["id"])
        for line in lines:
            gm.play(line)
        return gm


class Caller:
    def __init__(self, server, key, campaign=None, seat=None):
        self.server, self.key, self.campaign, self.seat = server, key, campaign, seat
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def path(self, path):
        return "/api" + path.replace("~", f"/campaigns/{self.campaign}")

    def send(self, method, path, /, content=None, headers=None, **body):
        if content is None and method in ("POST", "PUT"):
            content = json.dumps(body)
        return self.server.http.request(
            method, self.path(path), content=content, headers=self.headers | (headers or {})
        )

    def ok(self, method, path, /, **more):
        response = self.send(method, path, **more)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refused(self, status, method, path, /, **more):
        response = self.send(method, path, **more)
        assert response.status_code == status, response.text
        return response.json()["error"]

    def play(self, line, **more):
        return self.ok("POST", "~/actions", line=line, **more)

    def sheet(self, name):
        return self.ok("GET", f"~?name={name}")

    def last(self):
        return self.ok("GET", "~/log?count=1")[-1]["entry"]

    def invite(self, character=None):
        made = self.ok("POST", "~/players", character=character)
        return Caller(self.server, made["key"], self.campaign, made["id"])

    def answer(self, answer):
        [roll] = self.ok("GET", "~/rolls")
        return self.ok("POST", f"~/rolls/{roll['id']}", step=roll["step"], answer=answer)

    def elsewhere(self, line):
        """Play a line as a terminal would: through the file, with the server none the wiser."""
        with Store(self.server.database) as store:
            campaign = catalog.by_id(store, self.campaign)
            campaign.perform(campaign.read(split(line)))

    @contextmanager
    def events(self):
        with self.server.http.stream("GET", self.path("~/events"), headers=self.headers) as response:
            assert response.status_code == 200
            yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def start(database, *flags, launcher=(sys.executable, "-m", "feldsher"), **more):
    command = [*launcher, "serve", "--no-open", "--json", *flags]
    env = os.environ | {"FELDSHER_DB": str(database), "FELDSHER_LANG": "en", "PYTHONWARNINGS": "default"}
    return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **more)


@contextmanager
def hosting(database, port=0, **more):
    """Anything that the server writes to standard error, such as a traceback, fails the test."""
    database.parent.mkdir(parents=True, exist_ok=True)
    complaints = database.with_name("stderr.txt")
    with complaints.open("w") as stderr, start(database, "--port", str(port), stderr=stderr, **more) as process:
        try:
            said = json.loads(process.stdout.readline() or "null")
            assert said, complaints.read_text()
            server = Server(database, said["port"], said["key"])
            server.process = process
            with server.http:
                yield server
        finally:
            process.kill()
    assert not complaints.read_text(), complaints.read_text()
