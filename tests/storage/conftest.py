import json
import time

import pytest


@pytest.fixture
def days_pass(monkeypatch):
    clock = [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    return lambda days=1: clock.append(clock.pop() + days * 86_400)


@pytest.fixture
def listed(feldsher):
    return lambda: [(each["kind"], each["campaigns"]) for each in json.loads(feldsher("backups --json"))["backups"]]


@pytest.fixture
def entries(feldsher):
    """Each campaign's name, and how many entries it has."""
    return lambda: {each["campaign"]: each["entries"] for each in json.loads(feldsher("campaigns --json"))["campaigns"]}
