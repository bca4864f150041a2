"""Browsers at the table, and the few things that a person does in one again and again."""

import math
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import ClassVar
from weakref import WeakKeyDictionary

from playwright.sync_api import Error, expect

WIDE, NARROW = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
GUARD = Path(__file__).with_name("guard.js").read_text(encoding="utf-8")
# The browser's own lines in the console. Feldsher never sends a 502, and a server that fails by itself is caught by
# `hosting`, so these two kinds of lost request are always a test's doing.
REFUSED = re.compile(r"Failed to load resource: .* status of 4\d\d .* http://[^/]+/api/")
BROKEN_OFF = re.compile(r"Failed to load resource: (.* status of 502 |net::ERR_(FAILED|CONNECTION|INCOMPLETE|EMPTY))")


class Screens:
    """A script error, an error in the console or a request to anywhere else is a fault, and fails the test.

    The console also hears of a breach of the content security policy, and of what `guard.js` finds.
    """

    in_use: ClassVar[list["Screens"]] = []

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []
        self.in_use.append(self)

    def open(self, url, phone=False, lang="en", **more):
        size = NARROW if phone else WIDE
        context = self.browser.new_context(viewport=size, has_touch=phone, locale=lang, reduced_motion="reduce", **more)
        self.contexts.append(context)
        near = "/".join(url.split("/")[:3]), "data:", "blob:"
        context.set_default_timeout(20_000)
        context.add_init_script(GUARD)
        context.on("weberror", lambda raised: self.faults.append(raised.error.stack or raised.error.message))
        context.on("console", self._hear)
        context.on("request", lambda sent: sent.url.startswith(near) or self.faults.append(sent.url))
        page = context.new_page()
        page.goto(url)
        return page

    def _hear(self, said):
        line = f"{said.text} {said.location['url']}"
        wrong = said.type in ("error", "assert") or "Content Security Policy" in line
        if wrong and not (REFUSED.match(line) or BROKEN_OFF.match(line)):
            self.faults.append(line)

    def check(self):
        """Fail on the faults since the last check."""
        for page in (page for context in self.contexts for page in context.pages):
            # Its answer comes after all that the page has said. One that is just reloading gives none.
            with suppress(Error):
                page.evaluate("0")
        faults, self.faults = self.faults, []
        assert not faults, "\n".join(faults)

    def gm(self, caller, **more):
        page = self.open(f"{caller.server.url}/#key={caller.key}&campaign={caller.campaign}", **more)
        expect(page.locator(".toolbar")).to_be_visible()
        return page

    def player(self, caller, **more):
        return self.open(f"{caller.server.url}/player#key={caller.key}", phone=True, **more)

    def close(self):
        self.in_use.remove(self)
        for context in self.contexts:
            context.close()


def row(page, name):
    return page.locator(f'.roster article[aria-label="{name}"]')


def mover(page):
    """The name in the row that has the turn."""
    return page.locator(".roster [aria-current] h3")


def card(page, name):
    """A panel, a patient or a seat."""
    return page.locator(f'article.card[aria-label="{name}"]').last


def opened(page, name):
    """Their panel, after a tap on their row."""
    press(row(page, name), name)
    return card(page, name)


def target(page, name):
    return dialog(page).locator(f'[data-target="{name}"]')


def newest(page):
    return page.locator(".entry").first


def dialog(page):
    return page.locator("dialog").last


def field(page, key):
    return dialog(page).locator(f'[data-field="{key}"]')


_taps = WeakKeyDictionary()


def tap(target):
    """No faster than a person: a second tap on the same spot at once would be a double tap."""
    target.wait_for()
    # In one step, since the screen may be redrawn between two.
    box = target.evaluate("each => { each.scrollIntoViewIfNeeded(); return each.getBoundingClientRect().toJSON(); }")
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    before, then = _taps.get(target.page, (spot, 0))
    if math.dist(spot, before) < 60:
        time.sleep(max(then + 0.42 - time.monotonic(), 0))
    target.click()
    _taps[target.page] = spot, time.monotonic()


def press(within, words):
    tap(within.get_by_role("button", name=words, exact=True))


def pick(page, key, *values):
    for value in values:
        tap(field(page, key).locator(f'input[value="{value}"]'))


def apply(page, dice=None):
    """Send the open form, with these faces if any."""
    form = page.locator("dialog.drawer")
    if dice:
        tap(form.locator("details.more > summary"))
        field(page, "dice").locator("input").fill(dice)
    tap(form.locator("[type=submit]"))
    expect(form).to_have_count(0)


def type_line(page, line):
    box = page.locator(".command input")
    box.fill(line)
    box.press("Enter")
    expect(box).to_have_value("")


def go(page, tab):
    tap(page.locator(f'nav a[href="#{tab}"]'))
