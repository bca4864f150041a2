"""The ward and the players' phones in real browsers. The tests share one GM's page and two phones, to be quick."""

import re

import pytest
from playwright.sync_api import expect
from saying import pattern
from web.browsing import Screens, apply, card, dialog, field, go, newest, opened, pick, press, tap

from feldsher.games.demon.actions.attacks import Reload
from feldsher.games.demon.actions.care import Discharge, Faith
from feldsher.games.demon.actions.fight import Enhance
from feldsher.games.demon.odds.rolls import BOTCH

BANDAGED = "first-aid Doc Vic --kit field --dice 6,8,9,7,10,3,2,5"


class Evening:
    def __init__(self, screens, server):
        self.screens, self.table = screens, server.table("demon")
        self.seats = {name: self.table.invite(name) for name in ("Gun", "Vic", "Doc")}
        self.gm = screens.gm(self.table)
        self.gun, self.vic = screens.player(self.seats["Gun"]), screens.player(self.seats["Vic"])

    def play(self, *lines):
        for line in lines:
            self.table.play(line, yes=True)


@pytest.fixture(scope="module")
def shared(browser, server):
    screens = Screens(browser)
    yield Evening(screens, server)
    screens.close()
    assert not screens.faults


@pytest.fixture
def evening(shared):
    """The party as it began, whatever the test before did to it."""
    table, first = shared.table, shared.table.last()
    yield shared
    table.ok("PUT", "~/dice", ask="nobody")
    for _ in range(table.last() - first):
        table.play("undo")


def test_a_panels_menu_admits_them_as_the_patient(evening):
    gm = evening.gm
    go(gm, "table")
    for action, key, other in (("Admit", "patient", "doctor"), ("First aid", "patient", "medic")):
        press(opened(gm, "Vic"), "Vic: more actions")
        tap(dialog(gm).locator(".listed", has=gm.get_by_text(action, exact=True)))
        expect(field(gm, key).locator(":checked")).to_have_value("Vic")
        expect(field(gm, other).locator(":checked")).to_have_count(0)
        press(dialog(gm), "Close")


def test_first_aid_is_given_and_spent_in_the_ward(evening):
    gm, table = evening.gm, evening.table
    evening.play("hit Gun 7 lethal", "wait 15m", "hit Vic 4 lethal --dice 2")
    go(gm, "ward")
    press(card(gm, "Vic"), "First aid")
    pick(gm, "medic", "Doc")
    pick(gm, "kit", "field")
    press(dialog(gm), "Apply")
    expect(dialog(gm)).to_contain_text(re.compile(r"Someone could die.*Gun may die.*25.0%"))
    press(dialog(gm), "Cancel")
    expect(gm.locator("dialog")).to_have_count(1)
    press(dialog(gm), "Close")

    evening.play("heal Gun 7 lethal", BANDAGED)
    press(gm.locator("li.prompt"), "Choose")
    expect(gm.locator(".offer").last).to_contain_text("Spend nothing")
    gm.keyboard.press("Enter")
    expect(dialog(gm).locator("[type=submit]")).to_be_disabled()
    assert table.sheet("Vic")["to_spend"] == 5
    press(dialog(gm), "Healing step that also stops the bleeding 4")
    expect(card(gm, "Vic")).to_contain_text("Bleeding")
    apply(gm)
    expect(card(gm, "Vic")).not_to_contain_text("Bleeding")


def test_a_stay_has_one_account_and_its_buttons_stay_put(evening):
    gm = evening.gm
    evening.play("hit Vic 1 aggravated --fire", "admit Vic --doctor Doc --care modern")
    go(gm, "ward")
    day = gm.get_by_role("button", name="A day passes", exact=True)
    place = day.bounding_box()
    tap(day)
    expect(gm.locator(".ward .entry")).to_contain_text("day 1 in care")
    # Before an entry, so that the page has heard of it once it shows that.
    evening.table.ok("PUT", "~/dice", ask="everyone")
    press(gm.locator("li.prompt"), "Give special care")
    expect(gm.locator("li.prompt")).to_have_count(0)

    expect(gm.locator(".ward .entry")).to_contain_text("special-care")
    press(gm, "Until discharge")
    expect(dialog(gm).locator(".wanted")).to_contain_text("(Doc); patient: Vic, day 2")
    press(dialog(gm), "1")
    expect(dialog(gm).locator(".wanted")).to_contain_text("day 3")
    press(dialog(gm), "2")
    expect(card(gm, "Vic")).to_contain_text("Cured on day 3 in care")
    days = [re.compile(each) for each in ("Day 1: no roll", "Day 2: 1 success", "Day 3: 2 successes")]
    expect(card(gm, "Vic").locator(".chart li")).to_have_text(days)
    # The boxes are drawn, and not spelt out too.
    expect(card(gm, "Vic").locator(".chart")).not_to_contain_text("[")
    expect(gm.locator(".ward .entry")).to_contain_text(re.compile("day 2 in care.*mends a step.*day 3 in care"))
    assert day.bounding_box() == place


def test_players_roll_their_own_whoever_starts_the_action(evening):
    gm, gun, vic = evening.gm, evening.gun, evening.vic
    go(gm, "table")
    with gm.expect_response("**/dice"):
        gm.get_by_label("Dice").select_option("players")
    shot = evening.table.last() + 1
    press(gun, "Betsy")
    press(dialog(gun), "More options")
    pick(gun, "target", "Vic")
    field(gun, "range").locator("input").fill("4")
    press(dialog(gun), "Apply")
    press(dialog(gun), "1")
    expect(dialog(gun).locator(".wanted")).to_contain_text("damage")
    press(dialog(gun), "2")

    expect(dialog(vic).locator(".wanted")).to_contain_text("soak, against 2 lethal")
    expect(dialog(vic).locator(".note").first).to_contain_text("Gun — ")
    expect(dialog(vic).locator(".key")).to_have_text(["0", "1"])
    expect(dialog(vic)).not_to_contain_text(pattern(BOTCH))
    expect(gun.locator(".reminder")).to_contain_text("Waiting for a roll")
    press(gm.locator(".reminder"), "Roll it here")
    press(dialog(gm), "Leave it to the player")
    press(dialog(vic), "1")
    expect(newest(gun)).to_have_attribute("data-entry", str(shot))
    assert evening.table.ok("GET", f"~/log/{shot}")["command"].startswith("shoot Gun Vic")
    expect(gun.locator("dialog, .reminder")).to_have_count(0)
    expect(gun.locator(".entry").get_by_role("button")).to_have_count(0)
    assert evening.table.sheet("Vic")["lethal"] == 1


def test_a_page_outlasts_failed_requests_and_another_link_beside_it(evening):
    first = evening.gun
    second = first.context.new_page()
    for lost in ("**/api/me", "**/js/table/panel.js"):
        second.route(lost, lambda route: route.abort(), times=1)
    second.route("**/api/me", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    second.goto(f"{evening.table.server.url}/player#key={evening.seats['Doc'].key}")
    expect(second.locator(".mine h3")).to_have_text("Doc")
    expect(second.locator(".banner")).to_be_hidden()
    second.close()
    go(first, "me")
    first.reload()
    expect(first.locator(".mine h3")).to_have_text("Gun")


def test_a_phone_shows_what_waits_and_only_what_is_its_own(evening):
    vic = evening.vic
    evening.play("set Vic --dexterity 3 --medicine 3", "hit Gun 4 lethal")
    go(vic, "table")
    expect(opened(vic, "Betsy")).to_be_visible()
    expect(card(vic, "Betsy").get_by_role("button")).to_have_count(0)
    press(dialog(vic), "Close")
    press(opened(vic, "Gun"), "First aid")
    pick(vic, "kit", "field")
    expect(vic.locator(".brief")).to_be_visible()
    odds, footing = vic.locator(".odds").bounding_box(), vic.locator(".footing").bounding_box()
    assert odds["y"] + odds["height"] <= footing["y"]
    apply(vic, dice="6,8,9,7,10,3,2,5")
    tap(vic.locator(".reminder", has_text="5 successes to spend"))
    expect(vic.locator("li.prompt")).to_be_visible()
    expect(vic.locator(".reminder")).to_have_count(0)

    press(vic, "All my actions")
    offered = set(vic.locator(".listed b").all_inner_texts())
    assert "Shoot" in offered
    assert offered.isdisjoint(each.verb.name.en.capitalize() for each in (Faith, Enhance, Reload, Discharge))
    tap(vic.locator(".listed", has=vic.get_by_text("Shoot", exact=True)))
    expect(field(vic, "with_")).to_contain_text("sawn-off")
    expect(field(vic, "with_")).not_to_contain_text("Betsy")
    press(dialog(vic), "Close")
