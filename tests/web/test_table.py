"""The GM's screen in the middle of an evening. The tests share one page, and each puts its campaign back."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import Screens, apply, dialog, field, mover, newest, pick, press, row, tap


@pytest.fixture(scope="module")
def shared(browser, server):
    screens, gm = Screens(browser), server.table("dnd5e", "order Mia Bor Ada Goblin", "next")
    yield gm, screens.gm(gm)
    screens.close()
    assert not screens.faults


@pytest.fixture
def table(shared):
    gm, page = shared
    start = gm.last()
    yield gm, page
    for entry in reversed(gm.ok("GET", "~/story?count=200")):
        if entry["entry"] > start and entry["kind"] == "action" and not entry["struck"]:
            gm.play("undo")
    expect(mover(page)).to_have_text("Mia")


def test_a_result_is_seen_however_far_the_log_is_scrolled(table):
    gm, page = table
    player = gm.invite("Bor")
    for _ in range(20):
        gm.play("roll d20")
    expect(newest(page)).to_have_attribute("data-entry", str(gm.last()))
    page.locator(".entry").last.scroll_into_view_if_needed()
    player.play("heal Bor 3")
    # The newest stays on top, and the reader keeps their place under it.
    expect(newest(page)).to_contain_text("heal Bor 3")
    expect(newest(page)).to_be_in_viewport(ratio=1)
    expect(page.locator(".entry").nth(1)).not_to_be_in_viewport()
    press(page, "Next turn")
    expect(newest(page)).to_contain_text("Bor starts a turn")
    expect(newest(page)).to_be_in_viewport()
    expect(page.locator(".entry").nth(1)).to_be_in_viewport()


def test_the_order_opens_as_it_stands_and_asks_before_dropping_anyone(table):
    gm, page = table
    gm.play("add Wolf --monster --hp 11")
    expect(row(page, "Wolf")).to_be_visible()
    press(page, "Turn order")
    names = page.locator(".ordering b")
    expect(names).to_have_text(["Mia", "Bor", "Ada", "Goblin 1", "Goblin 2", "Wolf"])
    names.last.drag_to(names.nth(1), target_position={"x": 5, "y": 0})
    press(dialog(page), "Ada: leave out")
    press(dialog(page), "Apply")
    expect(dialog(page)).to_contain_text("Left out of the order, and so with no turns: Ada.")
    press(dialog(page), "Cancel")
    expect(page.locator("dialog")).to_have_count(1)
    press(dialog(page), "+ Ada")
    apply(page)
    expect(page.locator(".roster article h3")).to_have_text(["Mia", "Wolf", "Bor", "Goblin 1", "Goblin 2", "Ada"])


def test_the_dying_come_first_and_have_a_next_round_after_the_combat(table):
    gm, page = table
    for line in ("hit Bor 16 cold", "end-turn --dice 1", "hit Bor 16 cold", "hit Mia 22 cold", "hit Ada 31 cold"):
        gm.play(line)
    gm.play("hit Ada 1 cold")
    prompts = page.locator(".due-now .prompt")
    expect(prompts.first).to_contain_text("Ada: dying")
    expect(prompts.nth(1)).to_contain_text("Mia: dying")
    expect(prompts.nth(1)).to_be_in_viewport(ratio=1)
    assert prompts.count() >= 4
    expect(page.locator(".due-now h2")).to_have_text(f"Due now {prompts.count()}")

    gm.play("stabilise Ada --kit")
    gm.play("end-combat --seed 1")
    press(page.locator("dialog"), "Close")
    press(page, "Next round")
    expect(newest(page)).to_contain_text(re.compile("Mia.*death save.*wait 6s"))


def test_no_tap_form_or_focus_is_lost(table):
    _, page = table
    page.get_by_label("Dice").select_option("everyone")
    page.keyboard.press("Tab")
    page.keyboard.press("m")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("h")
    page.keyboard.type("1d4")
    pick(page, "damage", "fire")
    apply(page)
    press(dialog(page), "Cancel")
    expect(field(page, "damage").get_by_label("Amount")).to_have_value("1d4")
    field(page, "damage").get_by_label("Amount").fill("2")
    apply(page)
    expect(row(page, "Goblin 2")).to_contain_text("5/7")
    expect(row(page, "Goblin 2").locator(".who")).to_be_focused()
    page.get_by_label("Dice").select_option("nobody")

    # All three taps come before the first is answered.
    held = []
    page.route("**/actions", lambda route: held.append(route), times=1)
    button = page.get_by_role("button", name=re.compile(r"^Next turn( ?\+\d)?$"))
    for _ in range(3):
        button.click()
        page.wait_for_timeout(130)
    expect(button).to_have_attribute("data-waiting", "2")
    held[0].continue_()
    expect(mover(page)).to_have_text("Goblin 1")

    press(page, "End the combat")
    apply(page)
    expect(page.get_by_role("button", name="Start a combat")).to_be_focused()


def test_a_refusal_points_at_its_field(table):
    _, page = table
    press(page, "Bor: hit")
    page.keyboard.type("8\n")
    expect(page.locator('[data-field="damage"][data-wrong] + .at-field')).to_have_text(
        "Give the amount and choose its type."
    )
    page.keyboard.press("Escape")

    press(page, "All actions")
    expect(dialog(page)).not_to_contain_text("--")
    tap(dialog(page).locator(".listed", has=page.get_by_text("Add", exact=True)))
    page.keyboard.type("Kit\n")
    expect(page.locator(".at-field")).to_contain_text("add “Monster”")
    expect(page.locator(".at-field")).not_to_contain_text("--")
    expect(field(page, "hp").locator("input")).to_be_focused()
    page.keyboard.press("Escape")
