"""The process: where it listens, how it stops, and what outlives it."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess

import httpx
import pytest
from hardships import hit, hits_stored, new_saga
from web.hosting import Caller, hosting, start

from feldsher.play import catalog, codes
from feldsher.storage.store import Store
from feldsher.text import Refusal
from feldsher.web import seats
from feldsher.web.server.network import Network
from feldsher.web.serving import serving

# Another address of this machine's loopback stands in for the home network.
LAN = "127.0.0.2"


def test_a_port_in_use_gets_a_clear_message(server, database):
    with start(database, "--port", str(server.port), stderr=subprocess.PIPE) as second:
        said = second.stderr.read()
    assert second.returncode == 1
    assert said.startswith(f"Port {server.port} is in use.")
    assert "--port" in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal for one process's Ctrl+C")
def test_ctrl_c_closes_quietly_and_the_links_work_next_time(database):
    with hosting(database) as first:
        gm = first.table("dnd5e")
        bor = gm.invite("Bor")
        bor.ok("POST", "~/chances", line="hit Bor 1d6 fire")
        with bor.events() as events:
            next(events)
            first.process.send_signal(signal.SIGINT)
            assert list(events) == []
        assert first.process.wait(20) == 0
    with hosting(database, first.port) as second:
        assert second.key == first.key
        assert Caller(second, bor.key).ok("GET", "/me")["character"] == "Bor"


def test_a_restore_keeps_the_links_as_they_are_and_a_new_key_revokes_the_old(own_server):
    gm = own_server.table("dnd5e")
    revoked = gm.invite("Mia")
    with Store(own_server.database) as store:
        store.back_up("restore")
        gm.play("hit Bor 5 fire")
        assert codes.redeem(store, gm.ok("POST", "~/chat-code")["code"]).id == gm.campaign
    gm.ok("DELETE", f"~/players/{revoked.seat}")
    bor = gm.invite("Bor")
    assert [backup["number"] for backup in gm.ok("GET", "/backups")["backups"]] == [1, 2]
    with bor.events() as events:
        assert next(events)["table"]["cards"][0]["meter"]["value"] == 40
        gm.ok("POST", "/backups/2/restore")
        assert next(events)["table"]["cards"][0]["meter"]["value"] == 45
    revoked.refused(401, "GET", "/me")

    renewed = Caller(own_server, gm.ok("POST", "/key")["key"])
    gm.refused(401, "GET", "/me")
    assert renewed.ok("GET", "/me")["gm"]
    assert bor.ok("GET", "/me")["character"] == "Bor"


posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")
HIT = "hit Ogre 1 fire --also Troll"


@posix_only
def test_what_the_table_has_answered_is_in_the_file_itself_whatever_befalls_it(feldsher, database, tmp_path):
    new_saga(database)
    with Store(database) as store:
        store.back_up("restore")
    with hosting(database) as server:
        gm, other = Caller(server, server.key, 1), server.table("demon")
        gm.play(HIT)
        other.play("roll 3")
        last, older = other.last(), gm.ok("GET", "/backups")["backups"][-1]
        assert [(each["name"], each["entries"]) for each in older["campaigns"]] == [("Saga", 2)]
        assert "has changed" in gm.refused(422, "POST", "/backups/2/restore?stamp=0")["message"]
        gm.ok("POST", f"/backups/2/restore?name=Saga&stamp={older['stamp']}")
        assert (gm.last(), other.last()) == (2, last)
        hit(database)
        gm.play(HIT)
        away = shutil.copy(database, tmp_path / "away.db")
        assert hits_stored(away) == 2

        database.unlink()
        assert "deleted or moved" in gm.refused(503, "POST", "~/actions", line=HIT)["message"]
        assert not database.exists()
        feldsher("restore")
        gm.play(HIT)
        assert hits_stored(database) == 3

        away.replace(database)
        gm.play(HIT)
        assert gm.last() == 5
        gm.refused(422, "PUT", "/backups/second-folder", folder="stick")
        assert gm.ok("PUT", "/backups/second-folder", folder=f'"{tmp_path}"')["second_in_reach"]
        gm.play(HIT)
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(20)
    assert hits_stored(shutil.copy(database, tmp_path / "alone.db")) == 4
    assert hits_stored(tmp_path / "campaigns.db.backups" / "latest.db") == 4


def test_an_export_past_the_limit_on_files_imports_again(server, feldsher, tmp_path):
    gm = server.table("dnd5e", "hit Bor 5 fire")
    export = gm.send("GET", "~/exports/campaign").content
    large = export.replace(b'"entries": [', b'"entries": [' + b" " * 50_000_000)
    assert Caller(server, server.key, gm.ok("POST", "~/imports", content=large)["campaign"]["id"]).last() == gm.last()
    gm.invite("Bor").refused(413, "POST", "~/imports", content=large)
    (file := tmp_path / "large.json").write_bytes(large)
    assert "is imported" in feldsher(["import", str(file)])
    file.write_bytes(large[:-200])
    assert "breaks off" in feldsher(["import", str(file)], code=1)


def test_phones_get_in_only_while_the_gm_lets_them(database):
    try:
        socket.create_server((LAN, 0)).close()
    except OSError:
        pytest.skip(f"{LAN} is not on this system's loopback")
    with Store(database) as store:
        key, seat = seats.of_gm(store).key, seats.invite(catalog.create_demo(store, "x", "dnd5e", "en"), "Bor")

    async def evening():
        network = Network(0, lambda: [LAN])
        home, away = (f"http://{address}:{network.port}" for address in ("127.0.0.1", LAN))
        headers = {"Authorization": f"Bearer {key}"}
        async with serving(database, network), httpx.AsyncClient(headers=headers, trust_env=False, timeout=30) as http:
            with pytest.raises(httpx.ConnectError):
                await http.get(away)
            assert (await http.put(f"{home}/api/network", json={"lan": True})).json()["addresses"] == [LAN]
            link = (await http.get(f"{home}/api/campaigns/1/players/{seat.id}/link")).json()
            assert link["url"] == f"{away}/player#key={seat.key}&lang=en"
            assert link["qr"].startswith("data:image/svg+xml")
            async with http.stream("GET", f"{away}/api/campaigns/1/events") as stream:
                await http.put(f"{home}/api/network", json={"lan": False})
                await stream.aread()
            with pytest.raises(httpx.ConnectError):
                await http.get(away)
        alone = Network(0, list)
        async with serving(database, alone):
            with pytest.raises(Refusal, match="not on a home network"):
                await alone.open_lan()

    asyncio.run(evening())
