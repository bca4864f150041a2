"""The form of the turn order shows the totals, and keeps every edit that is made in it."""

import pytest
from playwright.sync_api import expect
from web.browsing import apply, dialog, press, type_line

SYSTEMS = pytest.mark.parametrize("system", ["dnd5e", "demon"])
SHEETS = {"dnd5e": "--hp 9 --con 10 --level 1 --hit-die d8", "demon": ""}


def table(server, system, *lines):
    party = (f"add {name} {SHEETS[system]}" for name in ("Ann", "Bob", "Cy", "Di"))
    return server.table(system, *party, *lines, demo=False)


def total(page, name):
    return dialog(page).get_by_label(f"{name}: initiative")


def standing(gm):
    return [(name, gm.sheet(name)["initiative"]) for name in gm.ok("GET", "~")["order"]]


@SYSTEMS
def test_totals_are_shown_and_outlast_an_arrow_a_cross_and_a_new_total(screens, server, system):
    gm = table(server, system, "order Ann=20 Bob=15 Cy=10 Di=5", "next")
    page = screens.gm(gm)
    type_line(page, "help order")
    expect(total(page, "Bob")).to_have_value("15")
    press(dialog(page), "Bob: earlier")
    press(dialog(page), "Cy: leave out")
    total(page, "Di").fill("25")
    press(dialog(page), "Apply")
    press(dialog(page), "Go ahead")
    expect(page.locator("dialog")).to_have_count(0)
    assert standing(gm) == [("Di", 25), ("Bob", 15), ("Ann", 20)]

    type_line(page, "help order")
    press(dialog(page), "+ Cy")
    total(page, "Ann").fill("")
    dialog(page).get_by_label("Roll for those with no total").check()
    apply(page, dice="8")
    assert dict(standing(gm)) == {"Di": 25, "Bob": 15, "Ann": 8 if system == "dnd5e" else 12, "Cy": 10}


@SYSTEMS
def test_those_crossed_out_do_not_roll(screens, server, system):
    gm = table(server, system)
    page = screens.gm(gm)
    type_line(page, "help order")
    press(dialog(page), "Bob: leave out")
    press(dialog(page), "Roll afresh for all")
    press(dialog(page), "Apply")
    press(dialog(page), "Go ahead")
    expect(page.locator("dialog")).to_have_count(0)
    assert sorted(name for name, rolled in standing(gm) if rolled) == ["Ann", "Cy", "Di"]
    assert gm.sheet("Bob")["initiative"] is None


def test_a_total_typed_into_an_amended_roll_leaves_the_other_dice(screens, server):
    gm = table(server, "dnd5e", "order Ann=20 Bob=15 Cy=10 Di=5")
    entry = gm.play("order --roll --dice 1,2,3,4")["entry"]["entry"]
    page = screens.gm(gm)
    press(page.locator(f'[data-entry="{entry}"]'), f"Amend entry {entry}")
    total(page, "Ann").fill("19")
    apply(page)
    assert standing(gm) == [("Ann", 19), ("Di", 4), ("Cy", 3), ("Bob", 2)]


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["set Ann --unconscious", "order --roll"], "next"),
        (["set Ann --lethal 7 --no-unconscious", "order --roll"], "next"),
        (["order Ann Bob --whole --roll"], "next"),
        (["initiative Ann"], "order"),
    ],
)
def test_a_fight_waits_only_for_those_who_can_roll(server, lines, first):
    with table(server, "demon", *lines).events() as events:
        assert next(events)["table"]["shortcuts"][0]["action"] == first
