"""A player's every route, stream and export, in two campaigns that differ only in what is hidden."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from twins import PROBES, STRIKE, UNLIKE, Twins
from web.test_access import FOR_PLAYERS, routes

# What each route is asked, where a bare GET would tell little. The names are those that may be hidden.
ASKED = {
    "list_targets": [{"attacker": name} for name in ("Bor", "Vic", "Wraith", "Shade")],
    "complete": [{"line": line} for line in ("hit ", "show W", "show Sh", "show Z", "reload ")],
    "read_line": [{"line": f"show {name}"} for name in ("Wraith", "Shade", "Wand", "Zedd")],
    "show": [{}, {"name": "Wraith"}, {"name": "Shade"}],
    "read_log": [{"count": 200}],
    "read_story": [{"count": 200}],
}
POSTED = {
    "dnd5e": ["hit Bor 9 fire", "hit Wraith 1 fire", "hit Bor 1 fire --also Shade", "end-combat"],
    "demon": ["hit Vic 1 lethal", "hit Wraith 1 lethal", "first-aid Vic Shade --kit car", "spend Vic diagnose"],
}


def everything_seen(player, system, entries):
    campaign = player.ok("GET", "~")["campaign"]
    seen = []

    def ask(method, path, **more):
        response = player.server.http.request(method, player.path(path), headers=player.headers, **more)
        seen.append(f"{response.status_code} {response.text}")

    for name, method, path in routes(player.server, player.campaign):
        if method == "GET" and name in FOR_PLAYERS - {"follow", "me", "download", "read_entry"}:
            for query in ASKED.get(name, [{}]):
                ask(method, path, params=query)
    for number in entries:
        ask("GET", f"~/log/{number}")
    for line in POSTED[system]:
        for path in ("~/preview", "~/chances"):
            ask("POST", path, json={"line": line})
    for export in player.ok("GET", "~/exports"):
        # The rest are made from the house rules alone.
        if export["key"] in ("record", "party", "party-csv"):
            for subject in [each["key"] for each in export["subjects"]] or [""]:
                data = player.send("GET", f"~/exports/{export['key']}?subject={subject}").content
                if zipfile.is_zipfile(BytesIO(data)):
                    book = zipfile.ZipFile(BytesIO(data))
                    data = b"".join(book.read(part) for part in book.namelist() if part.startswith("xl/"))
                seen.append(data.decode())
    with player.events() as events:
        view = next(events)
    seen.append(json.dumps(view | {"campaign": None}))
    for line in POSTED[system][1:3]:
        ask("POST", "~/actions", json={"line": line})
    return "\n".join(seen).replace(campaign, "")


@pytest.mark.parametrize(("system", "character", "seed"), [("dnd5e", "Bor", 1), ("demon", "Vic", 2)])
def test_campaigns_that_differ_only_in_what_is_hidden_look_the_same(server, system, character, seed):
    twins, tables = Twins(system, seed), [server.table(system), server.table(system)]
    players = [gm.invite(character) for gm in tables]
    for lines in twins.steps(30):
        for gm, line in zip(tables, lines, strict=True):
            if line:
                gm.play(f"{line} --seed {seed}", yes=True)
    plain, haunted = (
        twins.unnumbered(everything_seen(player, system, [pair[which] for pair in twins.shared]), which)
        for which, player in enumerate(players)
    )
    assert re.split("[,\n]", plain) == re.split("[,\n]", haunted)
    assert len(twins.shared) > 12 and "--hidden" in json.dumps(tables[1].ok("GET", "~/log?count=200"))


def test_a_phone_rolls_its_save_as_a_hidden_turn_starts_and_sees_the_entry(server):
    gm = server.table("dnd5e", "add Wraith --monster --hp 9 --hidden", "turn Mia", "hit Bor 16 slashing")
    bor = gm.invite("Bor")
    gm.play("turn Wraith", ask="players")
    bor.answer("20")
    entry = bor.ok("GET", "~/log")[-1]
    assert [roll["faces"] for roll in entry["rolls"]] == [[20]] and "Wraith" not in json.dumps(entry)
    assert entry["entry"] == gm.last()


def test_a_doctors_phone_is_not_asked_for_a_hidden_patient(server):
    lines = ["add Wraith --hidden", "hit Wraith 2 lethal --no-soak", "admit Wraith --doctor Doc --care modern"]
    gm = server.table("demon", *lines)
    doc = gm.invite("Doc")
    assert gm.play("wait 1d", ask="players", yes=True)["entry"]["rolls"]
    assert doc.ok("GET", "~/rolls") == []


def test_no_way_of_sending_dice_tells_two_monsters_apart_without_an_entry(server):
    for lines in UNLIKE:
        gm = server.table("dnd5e", *lines, "set Grum --max-hp 900 --hp 900")
        bor = gm.invite("Bor")
        for faces in PROBES:
            assert bor.play(f"{STRIKE} --dice {faces}")["entry"]["entry"] == gm.last()
        last = gm.last()
        bor.play(STRIKE, ask="everyone")
        if roll := bor.answer("9")["roll"]:
            with gm.events() as events:
                assert [(each["stands"], each["elsewhere"]) for each in next(events)["rolls"]] == [(True, True)]
            bor.ok("DELETE", f"~/rolls/{roll['id']}")
        assert gm.ok("GET", f"~/log/{last + 1}")["rolls"][0]["faces"] == [9]


def test_monsters_of_different_kinds_under_one_name_look_the_same(server):
    tables = [server.table("dnd5e", *lines, "hit Grum 1 fire", "turn Grum") for lines in UNLIKE]
    seen = (everything_seen(gm.invite("Bor"), "dnd5e", range(1, gm.last() + 1)) for gm in tables)
    goblin, troll = (re.split("[,\n]", re.sub(r'"at": ?"[^"]*"', "", each)) for each in seen)
    assert goblin == troll


def test_a_phone_keeps_its_undo_under_a_hidden_entry(server):
    gm = server.table("dnd5e", "add Wraith --monster --hp 9 --hidden")
    bor, full = gm.invite("Bor"), gm.sheet("Bor")["hp"]
    entry = bor.play("hit Bor 1 fire")["entry"]["entry"]
    gm.play("hit Wraith 2 fire")
    with bor.events() as events:
        assert next(events)["undoable"] == entry
    undone = bor.ok("POST", "~/actions", action="undo", fields={"entry": entry})["entry"]
    assert (undone["kind"], gm.sheet("Bor")["hp"], gm.sheet("Wraith")["hp"]) == ("undo", full, 7)


def test_a_link_does_not_pass_to_a_namesake(server):
    gm = server.table("dnd5e")
    bor = gm.invite("Bor")
    for line in ("remove Bor", "summon wight --name Bor"):
        gm.play(line)
    bor.refused(403, "POST", "~/actions", line="attack Bor Mia")
    bor.refused(422, "POST", "~/claim", character="Bor")
    for _ in range(2):
        gm.play("undo")
    assert bor.play("hit Bor 1 fire")["entry"]["author"] == "Bor"
