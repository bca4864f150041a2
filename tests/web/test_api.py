"""Playing through the API: once only, with real dice, and asking before a deadly wait."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from evenings import new_campaign, play_evening

from feldsher.core.parsing.line import build
from feldsher.play.log.steps import action_of
from feldsher.storage.repository import Repository
from feldsher.web.views.forms import fields_in


def test_a_line_and_fields_are_the_same_action(server):
    gm = server.table("dnd5e")
    fields = {"name": "Bor", "damage": ["2к6 огонь", "3 cold"], "crit": True, "dice": "3,4"}
    by_fields = gm.ok("POST", "~/actions", action="урон", fields=fields)["entry"]
    assert by_fields["command"] == "hit Bor 2d6 fire 3 cold --crit"
    assert by_fields["rolls"][0]["faces"] == [3, 4]
    gm.ok("POST", "~/actions", action="hit", fields={"name": "Bor", "damage": "1 acid"}, amend=by_fields["entry"])
    assert gm.sheet("Bor")["hp"] == 44


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_a_filled_form_gives_back_the_action_that_filled_it(system):
    campaign = new_campaign(system)
    records = play_evening(campaign, seed=5, length=150, corrections=False)
    assert len({record.line.en.split()[0] for record in records}) > 12
    for record in records:
        with campaign.store.reading() as db:
            action = action_of(campaign.game, Repository(db, campaign.id).entry(record.number).step)
        before = campaign.world_before(record.number)
        for lang in ("en", "ru"):
            assert build(type(action), fields_in(action, lang), before).command == action


def test_a_refusal_speaks_the_readers_language_and_can_be_overruled(server):
    gm = server.table("demon", "hit Vic 1 lethal --no-soak", "wait 2h")
    late = {"line": "first-aid Doc Vic --kit car"}
    error = gm.refused(422, "POST", "~/actions", headers={"Accept-Language": "ru-RU,en"}, **late)
    assert error["forceable"]
    assert "мин" in error["message"]
    assert not gm.invite("Doc").refused(422, "POST", "~/actions", **late)["forceable"]
    assert gm.play(**late, force=True)["entry"]["forced"]


def test_a_form_is_refused_without_the_example_of_a_line(server):
    gm = server.table("demon", "item Rifle --kind rifle", demo=False)
    asked = {"action": "item", "fields": {"name": "Rifle"}}
    english = gm.refused(422, "POST", "~/actions", **asked)
    assert english["message"] == "Say what to change, such as --shells 1 or --no-owner."
    assert (english["in_form"], english["fields"]) == ("Say what to change.", ["shells", "no-owner"])
    russian = gm.refused(422, "POST", "~/actions", headers={"Accept-Language": "ru"}, **asked)
    assert russian["in_form"] == "Укажите, что изменить."


def test_a_request_sent_many_times_at_once_applies_once(server):
    gm = server.table("dnd5e")
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(lambda _: gm.play("hit Bor 5 fire", id="tap"), range(6)))
    assert sorted(outcome["repeated"] for outcome in outcomes) == [False] + [True] * 5
    assert gm.sheet("Bor")["hp"] == 40
    assert not gm.invite("Bor").play("hit Bor 1 fire", id="tap")["repeated"]


def test_real_dice_are_asked_for_roll_by_roll(server):
    gm = server.table("demon")
    roll = gm.play("shoot Gun Vic --with Betsy --range 4", ask="everyone")["roll"]
    assert (roll["who"], roll["count"], roll["sides"], roll["difficulty"]) == ("Gun", 5, 10, 6)
    path = f"~/rolls/{roll['id']}"
    assert "cannot come up" in gm.refused(422, "POST", path, step=roll["step"], answer="9 successes")["message"]
    assert gm.answer("7 9 2 4 5")["roll"]["count"] == 9
    gm.refused(409, "POST", path, step=roll["step"], answer="7 9 2 4 5")
    assert (gm.answer("2 успеха")["roll"]["who"], gm.last()) == ("Vic", 5)
    assert gm.answer("3")["entry"]["entry"] == 6
    assert gm.sheet("Vic")["lethal"] == 2


def test_the_gms_action_asks_each_phone_for_its_own_rolls(server):
    gm = server.table("dnd5e", "hit Bor 15 fire", "hit Mia 12 fire", "hit Ada 13 cold")
    bor, mia = gm.invite("Bor"), gm.invite("Mia")
    roll = gm.play("end-turn", ask="players")["roll"]
    assert mia.ok("GET", "~/rolls") == []
    mia.refused(409, "POST", f"~/rolls/{roll['id']}", step=roll["step"], answer="20")
    bor.refused(409, "DELETE", f"~/rolls/{roll['id']}")
    assert bor.ok("GET", "~/rolls") == [roll | {"mine": False, "line": None, "title": None, "notes": []}]
    assert bor.answer("19") == {"entry": None, "roll": None, "choice": None, "repeated": False}
    # The game moves on meanwhile, and Bor's answer still stands.
    gm.elsewhere("temp Ada 2")
    assert mia.answer("2")["entry"] is None
    # Ada has no phone.
    assert gm.answer("15")["entry"]
    rolls = gm.ok("GET", "~/log")[-1]["rolls"]
    assert [each["who"] for each in rolls] == ["Bor", "Mia", "Ada"]
    assert [each["faces"] for each in rolls] == [[19], [2], [15]]


def test_no_phone_is_asked_where_that_would_tell_a_secret(server):
    gm = server.table("demon", "add Sniper --hidden")
    gm.invite("Vic")
    assert gm.play("hit Vic 1 bashing --secret", ask="players")["entry"]
    assert gm.play("first-aid Sniper Vic --kit car --force", ask="players")["entry"]
    assert gm.play("hit Vic 1 bashing", ask="players")["roll"]["who"] == "Vic"


def test_a_waiting_action_ends_with_its_players_seat(server):
    gm = server.table("demon")
    gun = gm.invite("Gun")
    gun.play("shoot Gun Vic --with Betsy --range 4", ask="players")
    assert len(gun.ok("GET", "~/rolls")) == 1 and gm.ok("GET", "~/rolls") == []
    for character in ("Doc", "Gun"):
        gm.ok("PUT", f"~/players/{gun.seat}", character=character)
        assert gun.ok("GET", "~/rolls") == []


@pytest.mark.parametrize(
    ("line", "look"),
    [
        ("odds wait 1h", "chances"),
        ("odds first-aid Doc Vic --kit car", "chances"),
        ("шансы выстрел Gun Vic из Betsy дистанция 4", "chances"),
        ("odds first-aid --pool 6 --kit field --lethal 3", "question"),
        ("odds pool 6", "question"),
    ],
)
def test_odds_before_an_action_are_that_actions_as_in_a_terminal(server, line, look):
    gm = server.table("demon", "hit Vic 1 lethal --no-soak")
    reading = gm.ok("GET", f"~/reading?line={line}")
    assert reading["look"] == look
    gm.ok("POST", f"~/{'chances' if look == 'chances' else 'questions'}", line=reading["line"])


def test_giving_up_does_not_bring_better_digital_rolls(server):
    gun = server.table("demon", "set Gun --dexterity 5 --firearms 5").invite("Gun")
    seen = set()
    for _ in range(4):
        gun.play("shoot Gun Vic --with Betsy --range 4 --bonus 30", ask="everyone")
        roll = gun.answer("")["roll"]
        seen.add(json.dumps(roll["notes"]))
        gun.ok("DELETE", f"~/rolls/{roll['id']}")
    assert len(seen) == 1


def test_a_wait_that_could_kill_shows_the_risk_and_asks(server):
    gm = server.table("demon", "hit Vic 5 lethal --no-soak")
    assert gm.play("wait 1m")["entry"]
    error = gm.refused(409, "POST", "~/actions", line="wait 3h")
    assert error["code"] == "risky"
    assert "Vic" in error["risks"][0]
    assert "%" in error["risks"][0]
    assert gm.last() == 7
    assert gm.play("wait 3h", yes=True)["entry"]["entry"] == 8


def test_a_preview_builds_the_pool_and_tells_no_result(server):
    gm = server.table("demon", "hit Vic 2 lethal --no-soak")
    preview = gm.ok("POST", "~/preview", line="first-aid Doc Vic --kit field")
    assert preview["roll"]["text"] == "first aid: pool 8 (Dexterity 3 + Medicine 3 + field kit 2), difficulty 6"
    assert (preview["notes"], gm.last()) == ([], 6)


def test_odds_are_exact_and_follow_the_house_rules(server):
    gm = server.table("dnd5e")
    assert gm.ok("POST", "~/chances", line="hit Goblin 1 2d6 fire")["chances"]["Goblin 1"]["dead"] == "7/12"
    assert gm.ok("POST", "~/questions", line="pool 1")["outcomes"] == {"botch": "1/10", "0": "2/5", "1": "1/2"}
    assert gm.send("POST", "~/questions?format=csv", line="pool 1..3").content.startswith(b"\xef\xbb\xbf")
    assert gm.ok("POST", "~/rules/effects", settings={"wounds.threshold": "6"})["tables"]
    assert gm.last() == 4


def test_a_program_gets_an_estimate_by_asking_for_one(server):
    gm = server.table("dnd5e")
    answer = gm.ok("POST", "~/questions", line="injury --tokens 6 --con 10 --level 1 --estimate --seed 1")
    assert answer["estimate"] == {"runs": 10_000, "margin": 0.0098}
    deaths, runs = map(int, answer["death"].split("/"))
    assert abs(deaths / runs - 91 / 216) < 0.015


def test_a_long_question_does_not_hold_up_play(server):
    gm = server.table("demon")
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(gm.send, "POST", "~/questions", line="hospital --pool 5..16 --lethal 1..7")
        for _ in range(5):
            gm.play("roll 5")
        assert not long.done()
        assert long.result().status_code in (200, 422)


def test_a_change_of_rules_is_an_entry(server):
    gm = server.table("dnd5e")

    def threshold():
        return next(each["value"] for each in gm.ok("GET", "~/rules") if each["key"] == "wounds.threshold")

    gm.refused(422, "POST", "~/rules", settings={"wounds.threshold": "many"})
    gm.ok("POST", "~/rules", settings={"wounds.threshold": 9})
    assert threshold() == 9
    gm.play("undo")
    assert threshold() == 12


def test_a_campaign_goes_out_as_a_file_and_comes_back(server):
    gm = server.table("dnd5e", "hit Bor 5 fire")
    response = gm.send("GET", "~/exports/campaign")
    assert response.headers["content-disposition"].startswith("attachment;")
    assert server.key.partition(".")[2] not in response.text
    gm.invite("Bor").refused(422, "POST", "~/imports", content=response.content)
    copy = gm.ok("POST", "/imports", content=response.content)["campaign"]
    assert gm.ok("GET", f"/campaigns/{copy['id']}")["characters"] == gm.ok("GET", "~")["characters"]


def test_the_manual_lists_every_promised_route(server):
    paths = server.http.get("/docs/openapi.json").json()["paths"]
    promised = {
        f"`{method.upper()} {path.removeprefix('/api').replace('/campaigns/{campaign}', '~')}`"
        for path, methods in paths.items()
        for method, operation in methods.items()
        if operation["tags"] != ["page"]
    }
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
    assert {
        line.split("|")[1].strip()
        for line in manual.splitlines()
        if line.startswith(tuple(f"| `{m} " for m in ("GET", "POST", "PUT", "PATCH", "DELETE")))
    } == promised
