"""Firefox and WebKit, through Selenium: Playwright drives only its own builds of them."""

import math
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command
from selenium.webdriver.support.select import Select
from web.browsing import GUARD, NARROW, WIDE

SECONDS = 20
# Plain WebDriver cannot read the console.
LISTENER = """
window.faults = [];
const plain = console.error;
console.error = (...words) => { faults.push(words.join(" ")); plain(...words); };
addEventListener("error", (event) => faults.push(event.message ?? `Not loaded: ${event.target.outerHTML}`), true);
addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => faults.push(`${event.violatedDirective} ${event.blockedURI}`));
"""
WATCH = f"if (!window.faults) {{ {LISTENER} {GUARD} }}"
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((each) => each.getClientRects().length)"
FIND = f"""
const named = (each) => !arguments[1] || (each.getAttribute("aria-label") ?? each.textContent).trim() === arguments[1];
const found = {SHOWN}.find((each) => named(each) && !each.disabled);
found?.scrollIntoView({{ block: "nearest" }});
return found && [found, found.getBoundingClientRect().x, found.getBoundingClientRect().y];
"""
# Geckodriver itself turns off updates, telemetry and the checks for a captive portal.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
    # Processes that are started in advance, for pages that never come.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}
# With its usual buttons, WebKit's window cannot be as narrow as a phone.
GTK = {
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }",
    "settings.ini": "[Settings]\ngtk-enable-animations=false",
}


def needed(name, variable=""):
    path = os.environ.get(variable) or shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name}: on Debian, `run.py test` installs it.")
    return path


class Engine:
    """Whatever is a fault in `Screens` is one here, and `check` fails on it."""

    def __init__(self, driver):
        self.driver, self.windows, self.in_front = driver, [], None

    def open(self, url, phone=False):
        # Not a tab, since a hidden page stops following the table.
        if self.windows:
            self.driver.switch_to.new_window("window")
        window = self.in_front = Window(self, self.driver.current_window_handle)
        self.windows.append(window)
        size = NARROW if phone else WIDE
        self.load(url, size)
        assert window.run("return innerWidth") == size["width"]
        return window

    def check(self):
        faults = [fault for window in self.windows for fault in window.run("return faults.splice(0)")]
        assert not faults, faults


class Firefox(Engine):
    def load(self, url, size):
        self.driver.browsing_context.set_viewport(context=self.in_front.handle, viewport=size)
        self.driver.get(url)


class WebKit(Engine):
    def load(self, url, size):
        """Its driver cannot run a script before the page's own, so the watch begins once the page has loaded."""
        self.driver.set_window_rect(x=WIDE["width"] * (len(self.windows) - 1), y=0, **size)
        self.driver.get(url)
        self.driver.execute_script(WATCH)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox", "FELDSHER_FIREFOX")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # With this variable, Firefox would rather crash than connect to another computer.
    env = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "HOME": str(folder)}
    # Given the driver's path, Selenium does not start its Manager, which downloads and reports.
    service = webdriver.FirefoxService(needed("geckodriver", "FELDSHER_GECKODRIVER"), env=env)
    with webdriver.Firefox(options, service) as driver:
        driver.script.add_preload_script(f"() => {{ {WATCH} }}")
        yield Firefox(driver)
        # If Selenium hangs up first, it waits ten seconds for its own listener.
        driver.execute(Command.QUIT)


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    if not os.environ.get("FELDSHER_WEBKIT"):
        pytest.skip("WebKit is slow to install, so it is tried only with FELDSHER_WEBKIT=1.")
    path, xvfb = needed("WebKitWebDriver"), needed("Xvfb")
    (folder / "gtk-3.0").mkdir()
    for name, text in GTK.items():
        (folder / "gtk-3.0" / name).write_text(text)
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    with ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        env = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "NO_AT_BRIDGE": "1",
        }
        yield WebKit(running.enter_context(webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=env))))


class Window:
    """Each step waits for its element, as Playwright's do."""

    def __init__(self, engine, handle):
        self.engine, self.handle, self.tapped = engine, handle, ((0, 0), 0)

    @property
    def driver(self):
        if self.engine.in_front is not self:
            self.engine.driver.switch_to.window(self.handle)
            self.engine.in_front = self
        return self.engine.driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, what, step):
        end, trouble = time.monotonic() + SECONDS, None
        while time.monotonic() < end:
            try:
                if done := step():
                    return done
            except (StaleElementReferenceException, ElementClickInterceptedException) as error:
                trouble = error
            time.sleep(0.05)
        shown = self.run("return [window.faults, document.body.innerText]")
        raise AssertionError(f"Waited in vain for {what}. The faults and the page: {shown}") from trouble

    def find(self, selector):
        return self.until(selector, lambda: self.run(FIND, selector, None))[0]

    def sees(self, selector, words=""):
        script = f"return {SHOWN}.some((each) => each.textContent.includes(arguments[1]))"
        self.until(f"“{words}” in {selector}", lambda: self.run(script, selector, words))

    def sees_no(self, selector):
        self.until(f"{selector} to go", lambda: self.run(f"return !{SHOWN}.length", selector))

    def tap(self, selector, name=None):
        """No faster than a person: a second tap on the same spot at once would be a double tap."""

        def click():
            if found := self.run(FIND, selector, name):
                (element, *spot), (before, then) = found, self.tapped
                if math.dist(spot, before) < 200:
                    time.sleep(max(then + 0.42 - time.monotonic(), 0))
                element.click()
                self.tapped = spot, time.monotonic()
            return found

        self.until(f"“{name}” in {selector}", click)

    def press(self, within, name):
        self.tap(f"{within} button", name)

    def type(self, selector, words, enter=False):
        self.find(selector).send_keys(words + Keys.ENTER * enter)

    def type_line(self, line):
        self.type(".command input", line, enter=True)
        self.until(line, lambda: not self.find(".command input").get_property("value"))

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)

    def fits(self, picture):
        """Nothing sticks out sideways. FELDSHER_PICTURES names a folder for a screenshot of each such moment."""
        if folder := os.environ.get("FELDSHER_PICTURES"):
            time.sleep(1.5)  # WebKit gives the last frame that it has drawn, however old.
            self.driver.save_screenshot(Path(folder) / f"{type(self.engine).__name__}-{picture}.png")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), picture
