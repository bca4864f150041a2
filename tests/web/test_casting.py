"""Choices, spells and helping a friend: in the API, on the GM's screen and on phones."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect
from web.browsing import apply, card, dialog, field, opened, pick, press, tap, type_line
from web.hosting import Caller, hosting

PARTY = (
    "add Mia --class wizard:7 --hp 38 --con 14 --int 18 --ac 12 --spell shield --spell magic-missile",
    "add Rol --class paladin:7 --hp 60 --con 14 --str 18 --cha 16 --ac 20",
    "arm Rol longsword",
    "summon ogre",
)
# 16 against AC 12, which Shield turns into a miss.
CLUBBED = "attack Ogre Mia --with greatclub --dice 10"
SHIELDED_FOE = "add Witch --monster --class wizard:3 --hp 30 --ac 12 --spell shield"


def table(server, *lines):
    return server.table("dnd5e", *PARTY, *lines, demo=False)


def slots(panel, level):
    return panel.locator("h4", has_text=f"Level {level}").locator(".left")


def reply(caller, said):
    [choice] = caller.ok("GET", "~/choices")
    return caller.ok("POST", f"~/rolls/{choice['id']}", step=choice["step"], answer=said)


def test_a_program_is_asked_a_choice_only_if_it_says_so(server):
    gm = table(server)
    mia = gm.invite("Mia")
    assert gm.play(f"{CLUBBED},1,1")["entry"]
    assert gm.sheet("Mia")["hp"] == 32
    asked = gm.play(CLUBBED, choices=True)
    assert (asked["entry"], asked["roll"], asked["choice"]["who"]) == (None, None, "Mia")
    assert [each["key"] for each in asked["choice"]["replies"]] == ["1", "2", "3", "4", "no", "always", "never"]
    assert gm.ok("GET", "~/rolls") == mia.ok("GET", "~/rolls") == []
    reply(mia, "1")
    assert (gm.sheet("Mia")["hp"], gm.sheet("Mia")["ac"]) == (32, 17)


def test_a_choice_outlasts_a_restart(database):
    with hosting(database) as server:
        gm = table(server)
        gm.play(CLUBBED, choices=True)
    with hosting(database) as server:
        assert reply(Caller(server, gm.key, gm.campaign), "yes")["entry"]


def test_a_player_learns_nothing_of_a_monsters_choice(server):
    gm = table(server, SHIELDED_FOE, "set Rol --never divine-smite")
    rol = gm.invite("Rol")
    sent = rol.play("attack Rol Witch --with longsword --dice 6", choices=True)
    with rol.events() as events:
        shown = [sent, next(events)["rolls"], rol.ok("GET", "~/choices")]
    waiting = sent["choice"]
    assert (waiting["who"], waiting["replies"], waiting["notes"], waiting["step"]) == (None, [], [], 0)
    assert "shield" not in json.dumps(shown).lower()
    rol.refused(409, "POST", f"~/rolls/{waiting['id']}", step=1, answer="no")
    reply(gm, "yes")
    assert gm.sheet("Witch")["hp"] == 30


def test_a_hidden_casters_spell_is_not_announced_by_a_question(server):
    gm = table(server, "set Mia --spell counterspell", "add Hag --monster --hidden --class wizard:5 --hp 30")
    mia = gm.invite("Mia")
    assert gm.play("cast Hag magic-missile --at Rol", choices=True)["choice"]["who"] == "Mia"
    assert mia.ok("GET", "~/choices") == []


def test_the_gm_can_answer_in_a_players_own_action(server):
    gm = table(server, "set Mia --never shield")
    gm.invite("Rol").play("attack Rol Mia --with longsword --dice 15,1", choices=True)
    reply(gm, "no")
    assert gm.sheet("Mia")["hp"] == 33


def test_a_preview_and_an_amendment_pass_a_choice_by(server):
    gm = table(server, SHIELDED_FOE, "set Mia --spell counterspell")
    seen = gm.ok("POST", "~/preview", line="cast Witch magic-missile --at Rol")
    assert seen["roll"]["sides"] == 4
    assert "Counterspell" not in json.dumps(seen)
    gm.play(CLUBBED, choices=True)
    entry = reply(gm, "yes")["entry"]["entry"]
    filled = {"action": "attack", "fields": gm.ok("GET", f"~/log/{entry}/form")["fields"], "amend": entry}
    filled["fields"]["bonus"] = ["0"]
    gm.ok("POST", "~/preview", **filled)
    assert gm.ok("POST", "~/actions", **filled, choices=True)["entry"]
    assert (gm.sheet("Mia")["hp"], gm.sheet("Mia")["ac"]) == (38, 17)


def test_a_player_tends_only_a_friend_and_only_as_themselves(server):
    gm = table(server, "hit Mia 38 fire")
    rol, mia = gm.invite("Rol"), gm.invite("Mia")
    for line in ("stabilise Mia", "stabilise Mia --medic Rol --medicine 20", "stabilise Ogre --medic Rol"):
        rol.refused(403, "POST", "~/actions", line=line)
    for line in ("heal Mia 3", "heal Rol 3 --medic Mia", "heal Ogre 3 --medic Rol"):
        rol.refused(403, "POST", "~/actions", line=line)
    mia.refused(422, "POST", "~/actions", line="heal Rol 3 --medic Mia")
    rol.play("heal Mia 3 --medic Rol")
    assert gm.sheet("Mia")["hp"] == 3


def test_a_choice_on_both_screens(server, screens):
    gm = table(server, SHIELDED_FOE)
    page, phone = screens.gm(gm), screens.player(gm.invite("Mia"))
    expect(slots(card(phone, "Mia"), 1)).to_have_text("4 of 4")
    type_line(page, CLUBBED)
    phone.reload()
    expect(dialog(phone).locator(".note").last).to_contain_text("Ogre")
    expect(dialog(page)).to_contain_text("use “Shield”")
    phone.wait_for_timeout(500)
    press(dialog(phone), "Always")
    expect(slots(card(phone, "Mia"), 1)).to_have_text("3 of 4")
    expect(page.locator("dialog")).to_have_count(0)
    assert gm.sheet("Mia")["standing"] == {"shield": True}
    press(card(phone, "Mia"), "Ask again")
    expect(card(phone, "Mia")).not_to_contain_text("Ask again")
    assert gm.sheet("Mia")["standing"] == {}

    gm.play("set Rol --never divine-smite")
    gm.invite("Rol").play("attack Rol Witch --with longsword --dice 6", choices=True)
    expect(dialog(page)).to_contain_text("Witch: use “Shield”")
    page.wait_for_timeout(500)
    page.keyboard.press("2")
    expect(slots(opened(page, "Witch"), 2)).to_have_text("1 of 2")


def test_a_caster_is_added_armed_and_casts_by_taps(server, screens):
    gm = table(server)
    page = screens.gm(gm)
    press(page, "Add a character")
    field(page, "name").locator("input").fill("Ada")
    field(page, "hp").locator("input").fill("30")
    field(page, "con").locator("input").fill("10")
    field(page, "class_").locator("select").select_option(label="Wizard")
    field(page, "class_").locator("input").fill("5")
    for typed, found in (("magic mi", "magic-missile"), ("fireb", "fireball")):
        field(page, "spell_").locator("input").fill(typed)
        press(field(page, "spell_"), found)
    apply(page)
    press(opened(page, "Ada"), "+ Weapon")
    press(field(page, "title"), "Shortsword")
    apply(page)
    expect(card(page, "Ada").locator('[data-kind="attacks"]')).to_contain_text("Shortsword")

    press(card(page, "Ada"), "Another spell")
    expect(field(page, "what").locator(".likely button")).to_have_text(["Magic Missile", "Fireball"])
    press(field(page, "what"), "Magic Missile")
    pick(page, "at", "Ogre")
    press(field(page, "at"), "Once more: Ogre")
    pick(page, "at", "Rol")
    press(field(page, "slot"), "2")
    apply(page, "1,1,1,1")
    assert (gm.sheet("Ogre")["hp"], gm.sheet("Rol")["hp"], gm.sheet("Ada")["slots"]["2"]) == (55, 56, 2)


def test_a_spells_options_are_buttons(server, screens):
    gm = table(server)
    options = [{"name": "Weak", "damage": ["1 fire"]}, {"name": "Strong", "damage": ["5 cold"]}]
    gm.ok("POST", "~/rules", settings={"spells.zap": {"name": "Zap", "level": 0, "variants": options}})
    gm.play("set Mia --spell zap")
    phone = screens.player(gm.invite("Mia"))
    press(card(phone, "Mia"), "Another spell")
    press(field(phone, "what"), "Zap")
    pick(phone, "at", "Ogre")
    press(dialog(phone), "Strong")
    apply(phone)
    assert gm.sheet("Ogre")["hp"] == 54


def test_a_friend_is_stabilised_and_healed_from_a_phone(server, screens):
    gm = table(server, "hit Mia 38 fire")
    phone = screens.player(gm.invite("Rol"))
    press(phone.locator(".due-now"), "Stabilise with a kit")
    expect(phone.locator(".due-now")).not_to_contain_text("dying")
    assert gm.sheet("Mia")["status"] == "stable"
    press(card(phone, "Rol"), "Heal")
    pick(phone, "name", "Mia")
    tap(field(phone, "amount").locator("input"))
    phone.keyboard.type("4")
    apply(phone)
    assert gm.sheet("Mia")["hp"] == 4


def test_a_hidden_foe_real_dice_a_phone_and_an_amendment_in_a_campaign_of_the_last_release(database, screens):
    database.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "release/format-2/campaigns.db", database)
    with hosting(database) as server:
        [old] = (each for each in server.gm.ok("GET", "/campaigns") if each["system"] == "dnd5e")
        gm = Caller(server, server.key, old["id"])
        gm.play("add Zoe --class wizard:7 --hp 38 --con 14 --ac 12 --spell shield")
        gm.play("summon ogre --name Lurker --hidden")
        zoe = gm.invite("Zoe")
        page, phone = screens.gm(gm), screens.player(zoe)

        gm.play("attack Lurker Zoe --with greatclub", ask="everyone", choices=True)
        gm.answer("10")
        expect(dialog(phone)).to_contain_text("use “Shield”")
        expect(phone.locator("body")).not_to_contain_text("Lurker")
        phone.wait_for_timeout(500)
        press(dialog(phone), "No")
        expect(phone.locator("dialog")).to_have_count(0)
        entry = gm.answer("1,1")["entry"]["entry"]
        assert (gm.sheet("Zoe")["hp"], gm.sheet("Zoe")["slots"]["1"]) == (32, 4)

        press(page.locator(f'[data-entry="{entry}"]'), f"Amend entry {entry}")
        tap(dialog(page).locator("details.more > summary"))
        field(page, "choose").locator("input").fill("Shield")
        apply(page)
        assert (gm.sheet("Zoe")["hp"], gm.sheet("Zoe")["slots"]["1"]) == (38, 3)
        assert "Lurker" not in json.dumps(zoe.ok("GET", "~/log"))
