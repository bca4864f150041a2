import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright
from web.browsing import Screens
from web.hosting import LAN, hosting

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Nothing but the table's own address is ever looked up or connected to.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    # Each new window would otherwise load the pages of its own toolbar.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI,PreloadTopChromeWebUI",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE {LAN}",
]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared: each test makes its own campaign in it."""
    with hosting(tmp_path_factory.mktemp("table") / "Мои игры" / "campaigns.db") as running:
        yield running


@pytest.fixture
def own_server(database):
    with hosting(database) as running:
        yield running


_open = ExitStack()


@pytest.fixture(scope="module")
def browser():
    return _launched()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """On a page that several tests share, a fault fails the one that caused it."""
    try:
        return (yield)
    finally:
        for screens in Screens.in_use:
            screens.check()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """The browser lasts while the tests want it. Playwright holds the thread's event loop, which others need."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            _launched.cache_clear()
            _open.close()


@cache
def _launched():
    path = os.environ.get("FELDSHER_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium: install it, or set FELDSHER_CHROMIUM.")
    expect.set_options(timeout=20_000)
    playwright = _open.enter_context(sync_playwright())
    return _open.enter_context(playwright.chromium.launch(executable_path=path, args=OFFLINE))


@pytest.fixture
def screens(browser):
    opened = Screens(browser)
    yield opened
    opened.close()
    assert not opened.faults
