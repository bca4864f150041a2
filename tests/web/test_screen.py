"""The fight screen: what is in view, how many taps a move takes, and that nothing moves under a finger."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import apply, card, dialog, go, mover, newest, opened, pick, press, row, tap, target

HEROES = ("Mia", "Bor", "Ada", "Rol", "Fox", "Grum")
PARTY = (
    "add Mia --class wizard:7 --hp 90 --con 12 --int 18 --ac 12 --spell fireball --spell magic-missile"
    " --spell fire-bolt --spell misty-step",
    "add Bor --class fighter:4 --hp 90 --con 16 --str 18 --ac 18",
    "arm Bor greataxe",
    "add Ada --class cleric:7 --hp 90 --con 14 --wis 18 --ac 18 --spell cure-wounds",
    *(f"add {name} --hp 90 --con 14 --level 7 --hit-die d10 --ac 15" for name in HEROES[3:]),
    "summon goblin --count 10",
    "summon ogre",
    "summon young-red-dragon --name Dragon",
    "order Goblin=20 Dragon=18 Mia=17 Bor=15 Ada=12 Rol=9 Ogre=8 Fox=5 Grum=2",
)
# Sixteen twos, and every save fails.
BREATH = f"attack Dragon Bor --with fire-breath --also Rol --also Fox --also Grum --dice {'2,' * 16}1,1,1,1"


@pytest.fixture
def gm(server):
    return server.table("dnd5e", *PARTY, demo=False)


def counting_taps(page):
    page.evaluate("addEventListener('pointerdown', () => { window.taps = (window.taps ?? 0) + 1 }, true)")
    return lambda: page.evaluate("() => { const made = window.taps; window.taps = 0; return made }")


def is_whole(part):
    """On the screen, and neither cut off by what scrolls it nor covered."""
    return part.evaluate(
        """(each) => [...each.getClientRects()].every(({left, right, top, bottom}) =>
            [[(left + right) / 2, top + 2], [(left + right) / 2, bottom - 2], [left + 2, (top + bottom) / 2],
              [right - 2, (top + bottom) / 2]].every(([x, y]) =>
                each.contains(document.elementFromPoint(x, y))))"""
    )


def test_a_breath_on_four_among_eighteen_needs_no_scrolling(screens, gm):
    gm.play("turn Dragon")
    gm.play(BREATH)
    page, phone = screens.gm(gm, lang="ru"), screens.player(gm.invite("Fox"), lang="ru")
    rows, results = page.locator(".roster article"), newest(page).locator(".result")
    goblins = [f"Goblin {n}" for n in range(1, 11)]
    expect(rows.locator("h3")).to_have_text([*goblins, "Dragon", "Mia", "Bor", "Ada", "Rol", "Ogre", "Fox", "Grum"])
    expect(row(page, "Bor")).to_contain_text(re.compile(r"15.*58/90.*18.*раны 1/5"))
    expect(results.locator("b")).to_have_text(["Bor", "Rol", "Fox", "Grum"])
    assert all(is_whole(each) for each in (*rows.all(), *results.all()))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(newest(page).locator("strong")).to_contain_text("Dragon атакует")
    expect(card(page, "Dragon").get_by_role("button", name="Огненное дыхание")).to_contain_text("на перезарядке")

    arithmetic = newest(page).locator(".note", has_text="16к6")
    expect(arithmetic).to_be_hidden()
    tap(newest(page).locator("summary"))
    expect(arithmetic).to_be_visible()

    own = newest(phone).locator(".result").first
    expect(own).to_contain_text(re.compile("^Fox.*32"))
    assert is_whole(own)
    gm.play("next")
    expect(phone.locator(".entry").nth(1)).to_contain_text("Mia")
    assert is_whole(own)
    expect(own).to_contain_text(re.compile("^Fox.*32"))
    go(phone, "table")
    expect(row(phone, "Dragon")).not_to_contain_text(re.compile("178|КД"))
    expect(opened(phone, "Dragon").get_by_role("button")).to_have_count(0)


def test_the_panel_follows_the_turn_and_the_dead_fold_away(screens, gm):
    gm.play("turn Mia")
    page = screens.gm(gm)
    expect(opened(page, "Ogre")).to_contain_text("STR 19 +4")
    gm.play("hit Goblin 3 9 fire")
    expect(page.locator(".fallen summary")).to_have_text("The dead: 1")
    expect(row(page, "Goblin 3")).to_be_hidden()
    expect(card(page, "Ogre")).to_be_visible()
    press(page, "Next turn")
    expect(card(page, "Bor")).to_be_visible()
    expect(mover(page)).to_have_text("Bor")
    tap(page.locator(".fallen summary"))
    expect(opened(page, "Goblin 3")).to_contain_text("dead")


@pytest.mark.parametrize("phone", [False, True])
def test_an_attack_takes_two_taps_and_a_spell_three_and_one_for_each_further_target(screens, gm, phone):
    gm.play("turn Bor")
    page = screens.gm(gm, phone=phone)
    taps = counting_taps(page)

    def made(who, move, *targets, then=None):
        gm.play(f"turn {who}")
        expect(newest(page)).to_have_attribute("data-entry", str(entry := gm.last()))
        press(card(page, who), move)
        for name in targets:
            tap(target(page, name))
        if then:
            press(dialog(page), then)
        expect(newest(page)).to_have_attribute("data-entry", str(entry + 1))
        expect(page.locator("dialog")).to_have_count(0)
        assert is_whole(newest(page).locator("strong"))
        return taps(), gm.ok("GET", "~/log?count=1")[0]["command"]

    assert made("Bor", "Greataxe +6", "Ogre") == (2, "attack Bor Ogre --with greataxe")
    assert made("Ada", "Cure Wounds", "Ada", then="Apply") == (3, "cast Ada cure-wounds --at Ada")
    assert made("Mia", "Fire Bolt", "Dragon") == (2, "cast Mia fire-bolt --at Dragon")
    fireball = made("Mia", "Fireball", "Dragon", "Rol", then="Apply")
    assert fireball == (4, "cast Mia fireball --at Dragon --at Rol")
    assert made("Mia", "Misty Step", then="Apply") == (2, "cast Mia misty-step")
    expect(card(page, "Mia").locator(".powers", has_text="Level 3")).to_contain_text("2 of 3")


def test_a_higher_slot_gives_another_dart_and_a_spell_has_its_chances(screens, gm):
    gm.play("turn Mia")
    page = screens.gm(gm)
    press(card(page, "Mia"), "Magic Missile")
    tap(target(page, "Goblin 1"))
    tap(target(page, "Ogre"))
    expect(target(page, "Ogre")).to_contain_text("×2")
    # 3d4+3 is 7 or more but for three ones.
    expect(target(page, "Goblin 1")).to_contain_text("fells 98.4%")
    tap(dialog(page).locator('[data-field="slot"] [value="2"]'))
    expect(target(page, "Ogre")).to_contain_text("×3")
    press(dialog(page), "Apply")
    expect(newest(page)).to_contain_text("Magic Missile")
    assert gm.sheet("Mia")["slots"] == {"1": 4, "2": 2, "3": 3, "4": 1}


def test_the_keys_reach_any_row_an_attack_and_a_spell(screens, gm):
    gm.play("turn Mia")
    page = screens.gm(gm)
    keys = page.keyboard
    expect(card(page, "Mia")).to_be_visible()
    keys.press("s")
    keys.press("Tab")
    keys.press("Enter")
    expect(target(page, "Goblin 1")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter", "Control+Enter"):
        keys.press(key)
    expect(newest(page).locator("code")).to_have_text('cast Mia magic-missile --at "Goblin 1" --at "Goblin 2"')
    expect(page.locator("dialog")).to_have_count(0)
    keys.press("m")
    keys.press("ArrowUp")
    expect(card(page, "Grum")).to_be_visible()
    keys.press("h")
    expect(dialog(page).locator('[data-field="name"] :checked')).to_have_value("Grum")
    keys.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    keys.press("n")
    expect(card(page, "Bor")).to_be_visible()
    keys.press("a")
    expect(dialog(page)).to_contain_text("Bor: Greataxe")
    keys.press("Escape")

    go(page, "ward")
    last = gm.last()
    keys.press("n")
    keys.press("Control+z")
    expect(page.locator(".ward .entry")).to_have_attribute("data-entry", str(last + 1))
    assert gm.ok("GET", "~/log?count=1")[0]["kind"] == "undo"


def test_on_a_phone_no_target_moves_and_no_roll_is_made_unasked(screens, gm):
    gm.play("turn Dragon")
    page = screens.gm(gm, phone=True, lang="ru")
    press(card(page, "Dragon"), "Огненное дыхание")
    expect(target(page, "Grum")).to_be_visible()
    places = [target(page, name).bounding_box() for name in HEROES]
    tap(target(page, "Bor"))
    expect(target(page, "Grum")).to_contain_text("свалит")
    assert [target(page, name).bounding_box() for name in HEROES] == places

    for name in ("Bor", "Fox"):
        gm.play(f"hit {name} 2 slashing --crit")
    phone = screens.player(gm.invite("Fox"), lang="ru")
    gm.play("end-combat", ask="players")
    while gm.ok("GET", "~/rolls")[0]["who"] == "Bor":
        gm.answer("")
    box = dialog(phone).locator("input")
    expect(dialog(phone).locator(".wanted")).to_contain_text("Fox")
    assert is_whole(box)
    [asked] = gm.ok("GET", "~/rolls")
    box.press("Enter")
    expect(dialog(phone).locator(".complaint")).to_contain_text("Впишите, что выпало")
    assert gm.ok("GET", "~/rolls") == [asked]
    box.fill("3")
    expect(dialog(phone).get_by_role("button", name="Бросить за меня")).to_be_disabled()


def test_the_keys_of_a_die_stay_put_from_one_save_to_the_next(screens, gm):
    page = screens.gm(gm, lang="ru")
    gm.play(BREATH.partition(" --dice")[0], ask="everyone")
    gm.answer("")
    places = []
    for name in ("Bor", "Rol", "Fox", "Grum"):
        expect(dialog(page).locator(".wanted")).to_contain_text(name)
        places.append(dialog(page).locator(".keypad").bounding_box())
        gm.answer("1")
    assert places == places[:1] * 4


def test_timers_are_whole_and_an_effect_ends_from_its_row(screens, server):
    gm = server.table("demon", "add Thug --count 12", "hit Thug 7 4 lethal --no-soak", "wait 7m")
    for page in (screens.gm(gm, lang="ru"), screens.gm(gm, lang="ru", phone=True)):
        timers = row(page, "Thug 7").locator(".sign")
        expect(timers).to_have_text([re.compile(r"через \d+ мин"), "помочь за 53 мин"])
        assert all(each.evaluate("(each) => each.scrollWidth <= each.clientWidth") for each in timers.all())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    gm = server.table("dnd5e", "effect Bor poisoned")
    page = screens.gm(gm)
    press(row(page, "Bor"), "Bor, Poisoned: lift")
    expect(row(page, "Bor")).not_to_contain_text("Poisoned")
    assert gm.sheet("Bor")["effects"] == []


def test_a_total_rolled_on_a_phone_joins_the_order_that_the_gm_has_open(screens, server):
    gm = server.table("dnd5e", "order Goblin=10")
    page = screens.gm(gm)
    press(page, "Turn order")
    page.get_by_label("Bor: initiative").fill("12")
    gm.invite("Mia").play("order Mia=19")
    expect(page.get_by_label("Mia: initiative")).to_have_value("19")
    apply(page)
    assert gm.ok("GET", "~")["order"][:3] == ["Mia", "Bor", "Goblin 1"]
    assert gm.sheet("Mia")["initiative"] == 19


def test_the_ward_has_the_gms_hurt_and_a_bleeding_or_a_doctor_changes_where_it_shows(screens, server):
    hurt = "hit Thug 1 4 lethal --no-soak", "hit Vic 4 lethal --no-soak", "admit Vic --doctor Doc --care modern"
    gm = server.table("demon", "add Thug --count 2", *hurt, "set Az --medicine 1", "remove Doc")
    page = screens.gm(gm)
    expect(row(page, "Vic")).to_contain_text("no doctor at work")
    press(opened(page, "Vic"), "Change the doctor")
    pick(page, "doctor", "Az")
    apply(page)
    assert gm.sheet("Vic")["stay"]["doctor"] == "Az"
    go(page, "ward")
    press(card(page, "Thug 1"), "Stop it")
    expect(card(page, "Thug 1")).not_to_contain_text("Bleeding")
    assert not gm.sheet("Thug 1")["bleeding"]


def test_an_amendment_keeps_the_weapon_and_says_what_the_roll_became(screens, server):
    gm = server.table("dnd5e", "arm Bor greataxe", "attack Bor Mia --dice 15,1")
    entry = gm.last()
    fields = gm.ok("GET", f"~/log/{entry}/form")["fields"] | {"damage": ["5"], "to_hit": ["9"]}
    gm.ok("POST", "~/actions", action="attack", fields=fields, amend=entry)
    assert gm.sheet("Mia")["hp"] == 17
    assert gm.ok("GET", "~/story?count=2")[0]["title"] == "Bor attacks Mia with Greataxe"

    gm = server.table("demon", "roll 5 --dice 1,2,3,8,9")
    gm.play(f"amend {gm.last()} roll 3")
    expect(newest(screens.gm(gm)).locator(".result").first).to_contain_text(re.compile("botch", re.IGNORECASE))


def test_players_do_not_read_how_the_gm_typed_a_line(server):
    gm = server.table("dnd5e", "injure Bor fire --name old burn pain")
    shown = (each.ok("GET", "~/story?count=1")[0] for each in (gm, gm.invite("Bor")))
    assert ["--pain" in str(entry["notes"]) for entry in shown] == [True, False]
