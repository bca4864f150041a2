"""Every route, tried as a stranger and as a player, and what a player can learn of secrets."""

import json
import re

import pytest
from web.hosting import Caller

# A route that is not listed here must refuse a player.
FOR_PLAYERS = {
    "me", "show", "list_actions", "play", "list_rolls", "answer_roll", "cancel_roll", "preview", "complete",
    "read_line", "follow", "read_log", "read_entry", "read_story", "chances", "list_questions", "ask_question",
    "claim_character", "read_rules", "import_file", "list_exports", "download", "read_recap",
    "question_progress", "stop_question", "list_targets", "list_choices",
}  # fmt: skip


def routes(server, campaign):
    for template, methods in server.http.get("/docs/openapi.json").json()["paths"].items():
        path = re.sub(r"{\w+}", "1", template.replace("{campaign}", str(campaign))).removeprefix("/api")
        for method, operation in methods.items():
            yield operation["operationId"], method.upper(), path


def test_a_stranger_gets_nothing_from_any_route(server):
    gm = server.table("dnd5e")
    revoked = gm.invite("Bor")
    gm.ok("DELETE", f"~/players/{revoked.seat}")
    tried = list(routes(server, gm.campaign))
    assert len(tried) > 35
    for key in (None, "1", "1.", server.key[:-1], server.key + "x", revoked.key, "9" * 400 + ".x", "1' OR '1'='1"):
        for _, method, path in tried:
            assert Caller(server, key).refused(401, method, path)["code"] == "no-key"


def test_a_player_is_refused_the_gms_routes_and_every_other_campaign(server):
    gm, other = server.table("dnd5e"), server.table("dnd5e")
    bor = gm.invite("Bor")
    for name, method, path in routes(server, gm.campaign):
        if name not in FOR_PLAYERS:
            bor.refused(403, method, path)
        elif name != "follow":
            assert bor.send(method, path).status_code not in (401, 500), name
    for campaign in (other.campaign, 10**6):
        for _, method, path in routes(server, campaign):
            if "/campaigns/" in path:
                bor.refused(403, method, path)


@pytest.mark.parametrize(
    "order",
    [
        {"line": "hit Mia 3 fire"},
        {"line": "hit Bor 3 fire --also Mia"},
        {"line": "set Bor --hp 45"},
        {"line": "next"},
        {"line": "heal Bor 1d8 --seed 1"},
        {"line": "heal Bor 1 --secret"},
        {"line": "amend 5 heal Bor 5"},
        {"action": "heal", "fields": {"name": "Bor", "amount": 5}, "amend": 5},
        {"action": "heal", "fields": {"name": "Bor", "amount": 5, "force": True}},
    ],
)
def test_a_player_acts_and_asks_only_for_their_own_character(server, order):
    gm = server.table("dnd5e", "hit Bor 9 fire")
    bor = gm.invite("Bor")
    for path in ("~/actions", "~/preview", "~/chances"):
        bor.refused(403, "POST", path, **order)
    bor.refused(403, "POST", "~/actions", line="heal Bor 5", force=True)
    assert gm.last() == 5


def test_a_player_undoes_only_their_own_last_action(server):
    gm = server.table("dnd5e")
    bor, mia = gm.invite("Bor"), gm.invite("Mia")
    first = bor.play("hit Bor 5 fire")["entry"]
    assert first["author"] == "Bor"
    mia.refused(403, "POST", "~/actions", line="undo")
    mia.play("hit Mia 2 cold")
    bor.refused(403, "POST", "~/actions", line="undo")
    bor.refused(403, "POST", "~/actions", line=f"undo {first['entry']}")
    mia.play("undo")
    assert (gm.sheet("Bor")["hp"], gm.sheet("Mia")["hp"]) == (40, 22)


def test_a_character_is_claimed_once_and_kept(server):
    gm = server.table("dnd5e", "add Spy --hp 9 --con 10 --level 1 --hit-die d8 --hidden")
    one, two = gm.invite(), gm.invite()
    one.refused(403, "POST", "~/actions", line="roll d20")
    assert one.ok("POST", "~/claim", character="Bor")["character"] == "Bor"
    assert "Only the GM" in one.refused(422, "POST", "~/claim", character="Mia")["message"]
    for taken in ("Bor", "Goblin 1"):
        assert "cannot be chosen" in two.refused(422, "POST", "~/claim", character=taken)["message"]
    hidden, absent = (two.refused(422, "POST", "~/claim", character=name)["message"] for name in ("Spy", "Spx"))
    assert hidden == absent.replace("Spx", "Spy")
    gm.ok("PUT", f"~/players/{one.seat}", character=None)
    assert two.ok("POST", "~/claim", character="bor")["character"] == "Bor"


def test_no_route_tells_a_player_of_the_hidden(server):
    secrets = ["add Assassin --hidden --firearms 4", "item Whisper --kind sawn-off --owner Assassin"]
    secrets += ["hit Assassin 5 lethal --no-soak", "roll 7 --secret", "hit Vic 1 bashing --no-soak"]
    gm = server.table("demon", *secrets)
    vic = gm.invite("Vic")
    heard = [vic.send(method, path).text for name, method, path in routes(server, gm.campaign) if name != "follow"]
    heard += [vic.send("GET", f"~/log/{number}").text for number in range(1, 12)]
    heard += [vic.send("GET", f"~/completions?line={line}").text for line in ("hit ", "hit A", "reload ", "show ")]
    heard += [vic.send("GET", f"~/exports/{each['key']}").text for each in vic.ok("GET", "~/exports")]
    heard += [vic.send("GET", path).text for path in ("~?name=Assasin", "~/exports/record?subject=Assasin")]
    for line in ("shoot Vic Assasin --with Betsy --range 3", "first-aid Vic Vic --kit car", "reload Whispr"):
        heard += [vic.send("POST", path, line=line).text for path in ("~/preview", "~/chances", "~/actions")]
    with vic.events() as events:
        heard.append(json.dumps(next(events)))
    assert not [text for text in heard if re.search("Assassin|Whisper|roll 7", text)]
    vic.refused(422, "GET", "~/log/6")
    assert "Assassin" in json.dumps(gm.ok("GET", "~/log"))


def test_a_players_stream_is_silent_about_the_hidden_and_ends_with_the_key(server):
    gm = server.table("dnd5e")
    bor = gm.invite("Bor")
    with bor.events() as events, gm.events() as seen_by_gm:
        next(events), next(seen_by_gm)
        for line in ("add Lurker --monster --hp 30 --hidden", "hit Lurker 4 fire", "roll d20 --secret"):
            gm.play(line)
            assert "log" in next(seen_by_gm)
        gm.play("hit Mia 3 cold")
        news = next(events)
        assert news.keys() == {"log", "table"}
        assert news["log"][-1]["line"] == "hit Mia 3 cold"
        gm.ok("DELETE", f"~/players/{bor.seat}")
        assert list(events) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.test"},
        {"Host": "127.0.0.1.other.test", "Origin": "http://127.0.0.1.other.test"},
    ],
)
def test_another_site_is_refused_even_with_the_key(server, headers):
    gm = server.table("dnd5e")
    gm.refused(403, "POST", "~/actions", headers=headers, line="hit Bor 5 fire")
    gm.refused(403, "GET", "~", headers=headers)
    assert server.http.get("/", headers=headers).status_code == 403
    assert gm.last() == 4


@pytest.mark.parametrize("path", ["/", "/player", "/docs", "/static/js/main.js", "/api/me", "/nothing"])
def test_every_response_carries_the_policy(server, path):
    headers = server.http.get(path).headers
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"
    assert "access-control-allow-origin" not in headers


@pytest.mark.parametrize("path", ["/static/%2e%2e/seats.py", "/static/..%2fseats.py", "/static/js", "/static/%00"])
def test_only_the_pages_own_files_are_served(server, path):
    assert server.http.get(path).status_code in (400, 404)


def test_sizes_have_limits(server):
    gm = server.table("dnd5e")
    assert "256 KB" in gm.refused(413, "POST", "~/actions", line="x" * 300_000)["message"]
    gm.refused(413, "POST", "~/actions", content=iter([b" " * 100_000] * 3))
    assert "50 MB" in gm.refused(413, "POST", "~/imports", content=b" " * 50_000_001)["message"]
    gm.refused(400, "POST", "~/actions", line="x" * 30_000)
    gm.refused(400, "POST", "~/rules", content='{"settings": {"a": ' + "[" * 50_000 + "]" * 50_000 + "}}")


def test_a_character_called_gm_does_not_sign_the_log_as_the_gm(server):
    gm = server.table("demon", "add GM", demo=False)
    gm.invite("GM").play("roll 3 --by GM")
    assert [entry["author"] for entry in gm.ok("GET", "~/log")] == ["GM", "“GM”"]
