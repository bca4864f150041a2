"""The amend form says what will really change, and loses nothing of the entry."""

from playwright.sync_api import expect
from web.browsing import NARROW, apply, dialog, field, press


def amend(page, number):
    press(page.locator(f'[data-entry="{number}"]'), f"Amend entry {number}")


def test_the_form_and_the_strike_say_what_changes_and_which_rolls_are_new(screens, server):
    gm = server.table("dnd5e")
    gm.play("add Imp --monster --hp 7")
    gm.play("set Bor --hp 0")
    check = gm.play("stabilise Bor --dice 3")["entry"]["entry"]
    hit = gm.play("hit Imp 6 fire")["entry"]["entry"]
    turn = gm.play("turn Imp")["entry"]["entry"]
    page = screens.gm(gm)
    amend(page, hit)
    field(page, "damage").locator("input[type=text]").fill("7")
    expect(dialog(page).locator(".preview")).to_contain_text("It is nobody's turn now")
    expect(dialog(page).locator(".preview")).to_contain_text("No die is rolled again.")
    page.keyboard.press("Escape")

    amend(page, check)
    dialog(page).locator("details.more > summary").click()
    field(page, "advantage").click()
    expect(dialog(page).locator(".preview")).to_contain_text(f"Entry {check} takes a new roll")
    expect(dialog(page).locator(".odds")).to_contain_text("stable 55.0%")
    page.keyboard.press("Escape")

    press(page.locator(f'[data-entry="{turn}"]'), f"Strike out entry {turn}")
    expect(dialog(page)).to_contain_text("No combat is under way now")


def test_the_form_keeps_a_no_and_every_value_of_a_repeated_flag(screens, server):
    gm = server.table("demon")
    lines = "item Colt --kind shotgun --no-recoil", "set Vic --complication limp --complication cough"
    played = [gm.play(line)["entry"] for line in lines]
    page = screens.gm(gm)
    for entry in played:
        amend(page, entry["entry"])
        expect(dialog(page).locator(".preview")).to_contain_text("Nothing on the sheets changes")
        apply(page)
        assert gm.ok("GET", f"~/log/{entry['entry']}")["command"] == entry["command"]


def test_an_attack_keeps_its_weapon_with_other_damage_and_the_result_comes_first(screens, server):
    gm = server.table("dnd5e", "arm Bor greataxe", "add Ogre --monster --hp 59 --ac 11")
    entry = gm.play("attack Bor Ogre --with greata --dice 15,4")["entry"]["entry"]
    page = screens.gm(
        gm,
    )
    amend(page, entry)
    page.set_viewport_size(NARROW)
    field(page, "damage").locator("input").fill("12")
    preview = dialog(page).locator(".preview")
    expect(preview.locator("p").nth(1)).to_contain_text("55/59 → 47/59")
    expect(preview.locator("p").nth(1)).to_be_in_viewport(ratio=1)
    expect(preview).to_contain_text("Greataxe")
    expect(preview.locator("code")).to_have_count(0)
    apply(page)
    assert gm.ok("GET", f"~/log/{entry}")["command"] == "attack Bor Ogre --with greata --damage 12"


def test_a_smaller_pool_in_a_shot_rolls_nothing_afresh(screens, server):
    gm = server.table("demon")
    entry = gm.play("shoot 5 0 --with heavy-pistol --range 5 --dice 8,3,2,9,7,6,6,2,2,7,7,7")["entry"]["entry"]
    page = screens.gm(gm)
    amend(page, entry)
    field(page, "shooter").locator("input[type=number]").fill("3")
    expect(dialog(page).locator(".preview")).to_contain_text("3d10 [8 3 2]")
    expect(dialog(page).locator(".preview")).to_contain_text("No die is rolled again.")


def test_real_dice_are_asked_only_for_what_a_larger_pool_adds(server):
    gm = server.table("demon")
    entry = gm.play("roll 2 --by Vic --dice 7,1")["entry"]["entry"]
    gm.play(f"amend {entry} roll 4 --by Vic", ask="everyone")
    for face in ("9", "3"):
        gm.answer(face)
    assert gm.ok("GET", f"~/log/{entry}")["rolls"][0]["faces"] == [7, 1, 9, 3]
