"""The watch that every browser test is under can fail, and lets pass only what it should."""

import pytest
from playwright.sync_api import expect
from web.browsing import Screens, newest

LEAKS = {
    "Виндельundefinedтеперь": "main.append(`Виндель${undefined}теперь`)",
    "Bornull": "main.append(`Bor${null}`); main.lastChild.remove()",
    "NaN%": "main.append('1%'); main.lastChild.data = `${0 / 0}%`; main.lastChild.data = '2%'",
    "[object Object]": "main.title = {}; main.title = ''",
    "undefined: hit": "const i = document.createElement('i'); i.ariaLabel = `${i.who}: hit`; main.append(i)",
    "“undefined” in <input": "document.querySelector('input').value = undefined",
    "null · Feldsher": "document.title = `${null} · Feldsher`",
    "a complaint": "console.error('a complaint')",
    "thrown": "queueMicrotask(() => { throw new Error('thrown') })",
    "/static/gone.js": "await fetch('/static/gone.js')",
}


@pytest.fixture(scope="module")
def shared(browser, server):
    screens, gm = Screens(browser), server.table("dnd5e", demo=False)
    yield screens, gm, screens.gm(gm)
    screens.close()


@pytest.mark.parametrize("told", LEAKS, ids=range(len(LEAKS)))
def test_a_leak_or_an_error_is_a_fault(shared, told):
    screens, _, page = shared
    with page.context.expect_event("weberror" if told == "thrown" else "console"):
        page.evaluate(f"async () => {{ const main = document.querySelector('main'); {LEAKS[told]} }}")
    with pytest.raises(AssertionError) as failure:
        screens.check()
    assert told in str(failure.value)


def test_so_is_one_from_the_server_and_one_in_a_page_that_the_test_opens_itself(shared):
    screens, gm, page = shared
    gm.play("add Mianull --monster --hp 1")
    expect(newest(page)).to_contain_text("Mianull")
    with pytest.raises(AssertionError, match="Mianull"):
        screens.check()
    with page.context.new_page() as second:
        second.set_content("<p>DC NaN")
        with pytest.raises(AssertionError, match="DC NaN"):
            screens.check()


def test_a_refusal_or_a_request_that_the_test_breaks_is_none_but_the_servers_failure_is(shared):
    screens, _, page = shared
    page.route("**/api/lost", lambda route: route.abort())
    page.route("**/api/failed", lambda route: route.fulfill(status=500))
    for path in ("me", "lost", "failed"):
        with page.expect_console_message():
            page.evaluate(f"void fetch('/api/{path}').catch(() => {{}})")
    with pytest.raises(AssertionError, match=r"^[^\n]*status of 500 [^\n]*/api/failed$"):
        screens.check()
