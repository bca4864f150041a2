"""Whole fights on the GM's screen and a phone, with the taps counted."""

import re

from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, mover, newest, opened, pick, press, row, tap, target

from feldsher.games.dnd5e.views.shortcuts import START

PERCENT = r"\d+(\.\d+)?%"


def counting_taps(page):
    """A function that gives the taps since it was last called."""
    page.evaluate("addEventListener('pointerdown', () => { window.taps = (window.taps ?? 0) + 1 }, true)")
    return lambda: page.evaluate("() => { const made = window.taps; window.taps = 0; return made }")


def answer(page, faces):
    expect(dialog(page).locator(".wanted")).to_be_visible()
    asked = dialog(page).locator("input").element_handle()
    asked.fill(faces)
    asked.press("Enter")
    asked.wait_for_element_state("hidden")


def test_a_fight_from_summoning_to_injury_cards(screens, server):
    gm = server.table(
        "dnd5e",
        *(f"add {name} --hp 60 --con 16 --level 5 --hit-die d12 --ac 15" for name in ("Bor", "Mia", "Ada", "Kit")),
        "arm Bor Greataxe --to-hit 7 --damage 1d12+4 --type slashing",
        demo=False,
    )
    page, phone = screens.gm(gm), screens.player(gm.invite("Bor"))
    taps, toolbar = counting_taps(page), page.locator(".toolbar")
    monsters = page.locator(".roster article h3:not([data-hero])")
    expect(card(phone, "Bor")).to_be_visible()
    expect(phone.get_by_role("button", name=START.label.en)).to_have_count(0)

    press(toolbar, "Start a combat")
    page.keyboard.type("trol")
    press(dialog(page), "Troll")
    page.keyboard.type("gobl")
    press(dialog(page), "Goblin")
    for _ in range(3):
        press(dialog(page), "goblin: one more")
    expect(page.locator(".risk")).to_contain_text(re.compile(f"death .?{PERCENT}.*injury"))
    press(dialog(page), "Roll initiative")
    expect(mover(page)).to_be_visible()
    expect(page.locator("dialog")).to_have_count(0)
    expect(monsters).to_have_count(5)
    assert taps() == 7

    gm.play("summon wolf --count 6")
    gm.play("summon ogre")
    expect(monsters).to_have_count(12)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    gm.play("turn Goblin 3")
    expect(mover(page)).to_have_text("Goblin 3")
    press(card(page, "Goblin 3"), "Scimitar +4")
    # AC 15 needs 11 or more, and 2d6+2 cannot take 60 HP.
    expect(target(page, "Mia")).to_contain_text(re.compile(r"hits 50(\.0)?%fells 0(\.0)?%"))
    tap(target(page, "Mia"))
    expect(newest(page)).to_contain_text(re.compile('attack "?Goblin 3"? Mia --with scimitar'))
    assert taps() == 2

    gm.play("turn Troll")
    press(card(page, "Troll"), "Multiattack")
    tap(target(page, "Ada"))
    expect(target(page, "Ada")).to_contain_text(re.compile(f"×3.*hits {PERCENT}fells"))
    press(dialog(page), "Attack")
    expect(newest(page)).to_contain_text("attack Troll Ada --with multiattack")
    assert taps() == 3

    # With real dice, a critical gives Bor a token.
    gm.play("turn Ogre")
    gm.play("attack Ogre Bor --with greatclub --dice 20,1,1,1,1")
    press(phone, "Menu")
    phone.get_by_label("Dice").select_option("everyone")
    press(phone.get_by_role("dialog"), "Close")
    press(phone, "Greataxe +7")
    expect(target(phone, "Goblin 1")).to_contain_text("unhurt")
    expect(dialog(phone)).not_to_contain_text(re.compile("%|7/7"))
    tap(target(phone, "Goblin 1"))
    answer(phone, "15")
    answer(phone, "9")
    expect(row(page, "Goblin 1")).to_contain_text("dead")
    press(card(phone, "Bor"), "Save")
    pick(phone, "ability", "wis")
    apply(phone)
    answer(phone, "12")
    expect(newest(page)).to_contain_text("save Bor wis")

    press(toolbar, "End the combat")
    apply(page)
    expect(page.locator(".aloud")).to_be_visible()
    expect(dialog(phone).locator(".aloud")).to_contain_text("Bor")
    phone.keyboard.press("Escape")
    press(card(phone, "Bor"), "Initiative")
    answer(phone, "17")
    expect(newest(page)).to_contain_text(re.compile("Bor — initiative.*17"))


def test_a_fight_in_demon(screens, server):
    gm = server.table("demon", "add Bandit --count 3")
    page = screens.gm(gm)
    taps = counting_taps(page)
    press(page.locator(".toolbar"), "Start a fight")
    expect(mover(page)).to_be_visible()
    assert taps() == 1

    press(opened(page, "Bandit 2"), "Attack")
    pick(page, "with_", "knife")
    expect(target(page, "Doc")).to_contain_text(re.compile(f"hurts {PERCENT}"))
    tap(target(page, "Doc"))
    expect(newest(page)).to_contain_text(re.compile('Bandit 2"? Doc --with knife'))

    # A shot needs its range once.
    press(opened(page, "Gun"), "Betsy")
    tap(target(page, "Bandit 1"))
    expect(field(page, "range")).to_have_attribute("data-wrong", "")
    page.keyboard.type("4")
    tap(target(page, "Bandit 1"))
    expect(newest(page)).to_contain_text(re.compile('shoot Gun "?Bandit 1"? --with Betsy --range 4'))
    taps()
    press(card(page, "Gun"), "Betsy")
    tap(target(page, "Bandit 3"))
    expect(newest(page)).to_contain_text(re.compile('shoot Gun "?Bandit 3"? --with Betsy --range 4'))
    assert taps() == 2


def test_the_risk_counts_those_at_the_table_whose_kind_the_bestiary_has(screens, server):
    gm = server.table(
        "dnd5e",
        "add Mia --hp 9 --con 8 --level 1 --hit-die d6 --ac 12",
        "призвать гоблин --count 3",
        'rename "Гоблин 2" Snik',
        "hit Snik 1 fire",
        'hit "Гоблин 3" 50 fire',
        "add Trol --monster --hp 5",
        demo=False,
    )
    assert gm.ok("GET", "~/foes?summon=summon") == [
        {"group": "Гоблин", "count": 2, "kind": "Гоблин", "names": ["Гоблин 1", "Snik"]},
        {"group": "Trol", "count": 1, "kind": None, "names": ["Trol"]},
    ]
    gm.invite("Mia").refused(403, "GET", "~/foes?summon=summon")
    page = screens.gm(gm)
    press(page.locator(".toolbar"), "Start a combat")
    expect(dialog(page).locator(".toggle")).to_have_text(["Гоблин ×2", "Trol"])
    expect(page.locator(".risk")).to_contain_text(re.compile(rf"{PERCENT}.*\(not counting: Trol\)"))
