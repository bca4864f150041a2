"""An earlier release's campaign is migrated once, and then plays like any other.

`played-on-2.db.xz` is the database of `format-1`, played on with the releases themselves. It is never edited.

| Campaign | Holds |
|---|---|
| Old | From the first release: Bor is hamstrung and the hidden Spy has lost a leg (entry 5); Bor is hit (6) |
| Ward | From the first release: Doc has one complication that is now listed, and one that is not |
| Saltmarsh | Then in the second release: an injury (40), `rules update` (41) and a hit (42) |
| Second | An injury, a blessing on Mia's concentration, a behir that is remembered, and three changes of rules |
| Rated | Willpower as an ability, a roll of it (5), and points that are above and below the usual |

`crypt-2.json.xz` is an export of the second release. Zombie 1 stays up on a 19 (entry 5), Zombie 2 on an 18 (6), and
Bor, by the table's own `survives`, on a 17 (7). Entry 6 was then amended to a hit that takes no roll.
"""

import io
import json
import lzma
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from feldsher.cli.main import main
from feldsher.house_rules.rulebook import default_world
from feldsher.migrations.campaigns import HEADING
from feldsher.play import catalog
from feldsher.play.past import world_with_log
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store

HERE = Path(__file__).parent
CAMPAIGNS = ("Old", "Ward", "Saltmarsh", "Second", "Rated")


@pytest.fixture
def old(database):
    database.parent.mkdir()
    database.write_bytes(lzma.decompress((HERE / "played-on-2.db.xz").read_bytes()))
    return database


@pytest.fixture
def crypt(database, tmp_path):
    (tmp_path / "crypt.json").write_bytes(lzma.decompress((HERE / "crypt-2.json.xz").read_bytes()))
    return str(tmp_path / "crypt.json")


@pytest.fixture
def ask(feldsher):
    return lambda line: json.loads(feldsher(f"{line} --json"))


@pytest.fixture
def told(capsys):
    """Runs a line, and gives what it says on standard error."""

    def run(*words):
        capsys.readouterr()
        assert main(list(words)) == 0
        return capsys.readouterr().err

    return run


def world_of(database, name):
    with Store(database) as store:
        return catalog.find(store, name).world()


def bodies(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("SELECT campaign, number, body FROM entries ORDER BY 1, 2").fetchall()


def edited_export(tmp_path, format, edit):
    """The fixture's D&D export, with each of its rulebooks edited as a table might have."""
    export = json.loads((HERE / f"format-{format}" / "dnd5e.json").read_bytes())
    for rules in export["rulebooks"].values():
        edit(rules)
    (tmp_path / "edited.json").write_text(json.dumps(export), encoding="utf-8")
    return str(tmp_path / "edited.json")


def test_the_first_releases_injuries_count_as_soon_as_it_is_opened_and_no_entry_changes(old, ask):
    before = bodies(old)
    ask("use Old")
    assert [ask(f"show {name}")["speed"] for name in ("Bor", "Spy")] == [20, 15]
    assert bodies(old) == before
    assert ask("hit Bor 1 fire")["entry"] == 7


def test_undo_redo_and_amend_never_bring_back_the_old_way_of_playing(old, ask):
    def speed_after(*lines):
        for line in lines:
            ask(line)
        return ask("show Bor")["speed"]

    assert speed_after("use Old", "hit Bor 1 fire", "undo", "undo") == 20
    assert speed_after("undo") == 30
    assert speed_after("injure Bor slashing --row 1") == 15
    assert speed_after("undo", "redo", "undo", "end-combat --dice 3,3,3,3,3,3,3,3,3,3,1,1") == 20
    assert speed_after("amend 3 hit Bor 4 slashing --crit") == 20
    assert ask("show Bor")["hp"] == 36
    assert speed_after("undo 4") == 20
    assert speed_after("undo", "undo") == 20


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_it_is_exported_whole_on_either_side_of_its_first_new_entry(old, ask, feldsher, tmp_path, name):
    def shown():
        return ask("show") | {"campaign": None}

    ask(f"use {name}")
    for number, line in enumerate(["show", "note Evening", "undo", "undo"]):
        ask(line)
        was, path = shown(), str(tmp_path / f"{number}.json")
        feldsher(["export", path])
        feldsher(["import", path])
        assert shown() == was
    while ask("show")["characters"]:
        ask("undo")


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_entry_can_be_played_again(old, ask, name):
    def party():
        return [(c["name"], c["effects"], c.get("speed"), c.get("traits")) for c in ask("show")["characters"]]

    ask(f"use {name}")
    was = party()
    first = next(each for each in ask("log --count 100")["entries"] if each["command"].startswith("add"))
    ask(f"amend {first['entry']} {first['command']} --seed 1")
    assert party() == was


def test_a_logged_change_of_rules_brings_back_no_row_of_the_first_release(database, tmp_path, ask):
    export = json.loads((HERE / "format-1" / "dnd5e.json").read_bytes())
    change = next(each for each in export["entries"] if each["step"].get("verb") == "change-rules")
    # As `rules reset` wrote it.
    change["step"]["fields"]["changes"] |= {"injuries": {"fire": export["rulebooks"]["1"]["injuries"]["fire"]}}
    (tmp_path / "reset.json").write_text(json.dumps(export), encoding="utf-8")
    ask(f'import "{tmp_path / "reset.json"}"')
    ask(f"amend 1 {ask('log 1')['entries'][0]['command']} --seed 1")
    assert world_of(database, "Saltmarsh").rules.injuries["fire"] == default_world("dnd5e").rules.injuries["fire"]


def test_a_logged_rules_update_is_amended_across_struck_and_undone(old, ask):
    ask("use Saltmarsh")
    ask("amend 40 injure Mia slashing --row 3")
    assert ask("show Mia")["speed"] == 20
    ask("undo 41")
    assert ask("show Mia")["speed"] == 20
    for _ in range(4):
        ask("undo")
    assert ask("log --count 1")["entries"][0]["command"] == "undo 41: rules-update"
    ask("injure Mia slashing --row 1")
    assert ask("show Mia")["speed"] == 15


def test_the_gm_is_told_once_and_a_program_never(old, told):
    answers = [told(*line.split(), "--campaign", "Old") for line in ("show --json", "show", "undo", "redo", "show")]
    assert [HEADING.en in each for each in answers] == [False, True, False, False, False]
    assert "Spy: “Leg hewn off” now counts" in answers[1]
    assert "«заикание» в списке нет" in told("use", "Ward", "--lang", "ru")


def test_the_prompt_tells_the_gm_before_the_first_line_is_played(old, told, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert [HEADING.en in told("play", "--campaign", "Old") for _ in range(2)] == [True, False]


def test_players_read_nothing_of_the_hidden_when_an_old_entry_is_undone(old, ask):
    for line in ("use Old", "hit Bor 1 fire", "undo", "undo", "undo"):
        ask(line)
    with Store(old) as store:
        log = catalog.find(store, "Old").log(Viewer(name="Ann", gm=False, character="Bor"), count=100)
    assert {name for record in log for name in (*record.involves, *(note.who for note in record.notes))} <= {
        "Bor",
        None,
    }
    assert log[-1].kind == "undo"


def test_once_migrated_it_loads_no_conversion(old, ask):
    ask("use Old")
    check = "from feldsher.cli.main import main; import sys; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    for line in ("show", "hit Bor 1 fire", "show"):
        loaded = subprocess.run(
            [sys.executable, "-c", check, *line.split(), "--json"], capture_output=True, text=True, check=True
        ).stderr.split()
        assert "feldsher.migrations" in loaded
        assert "feldsher.migrations.campaigns" not in loaded


def test_an_old_backup_is_migrated_as_it_is_restored(old, ask, told):
    for line in ("use Old", "lift Bor 1", "hit Bor 9 fire"):
        told(*line.split())
    upgrade = next(each["number"] for each in ask("backups")["backups"] if each["kind"] == "upgrade")
    ask(f"restore {upgrade} --campaign Old")
    assert HEADING.en in told("show")
    assert (ask("show Bor")["speed"], ask("show Bor")["hp"]) == (20, 35)


def test_programs_that_open_it_at_once_all_get_it_migrated(old):
    line = [sys.executable, "-m", "feldsher", "hit", "Bor", "1", "fire", "--campaign", "Old", "--json"]
    running = [subprocess.Popen(line, stdout=subprocess.PIPE) for _ in range(3)]
    assert sorted(json.loads(each.communicate()[0])["entry"] for each in running) == [7, 8, 9]
    assert world_of(old, "Old").describe("en")["characters"][0]["speed"] == 20


def test_a_kill_in_the_middle_leaves_the_file_as_it_was(old, ask, told):
    before = bodies(old)
    killed = """
import os, sqlite3, sys
from pathlib import Path
from feldsher.storage.store import Store

def connect(*args, real=sqlite3.connect, **more):
    db = real(*args, **more)
    db.set_trace_callback(lambda sql: "SET news" in sql and sql.endswith("id = 3") and os._exit(9))
    return db

sqlite3.connect = connect
Store(Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", killed, str(old)], check=False).returncode == 9
    with closing(sqlite3.connect(old)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
    assert HEADING.en in told("use", "Old")
    assert (ask("show Bor")["speed"], bodies(old)) == (20, before)


def test_damage_to_what_the_migration_kept_loses_nothing(old, ask, told):
    ask("use Old")
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE campaigns SET migrated = x'00', news = x'00'")
    assert told("show") == ""
    assert ask("show Bor")["speed"] == 20


def test_one_damaged_campaign_keeps_no_other_shut(old, ask):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE campaigns SET snapshot = x'00' WHERE name = 'Saltmarsh'")
    assert ask("show Bor --campaign Old")["speed"] == 20


@pytest.mark.parametrize("stored", ["campaigns.db", "dnd5e.json", "demon.json"])
@pytest.mark.parametrize("format", [1, 2])
def test_every_effect_and_row_that_the_table_left_alone_is_todays(feldsher, database, format, stored):
    if stored.endswith(".db"):
        database.parent.mkdir()
        shutil.copyfile(HERE / f"format-{format}" / stored, database)
    else:
        feldsher(["import", str(HERE / f"format-{format}" / stored)])
    world = world_of(database, "Detroit" if stored == "demon.json" else "Saltmarsh")
    rules, shipped = world.rules, default_world(world.game.key).rules
    assert {key: rules.effects.get(key) for key in shipped.effects} == shipped.effects
    assert rules.faults() == []
    if world.game.key == "dnd5e":
        edited = [kind for kind in shipped.injuries if rules.injuries[kind] != shipped.injuries[kind]]
        assert (edited, rules.players.see_monsters) == ((["acid"], True) if format == 1 else ([], False))


def test_what_the_table_edited_switched_on_or_took_away_stays_so(old):
    rules = world_of(old, "Second").rules
    assert (rules.effects["brave"].ac, list(rules.effects["brave"].offered)) == (1, ["against-charm"])
    assert rules.own["festering"].enabled
    assert default_world("dnd5e").rules.effects.keys() - rules.effects.keys() == {"assassinate"}


def test_a_table_may_now_choose_what_was_once_shipped(old, feldsher, tmp_path):
    (tmp_path / "rules.toml").write_text(
        '[effects.against-charm]\nname = { en = "against charm or fear", ru = "от очарования или испуга" }\n',
        encoding="utf-8",
    )
    feldsher(["import", str(tmp_path / "rules.toml"), "--campaign", "Second"])
    assert world_of(old, "Second").rules.effects["against-charm"].name.en == "against charm or fear"


def test_a_moved_row_in_one_language_is_known_and_an_edited_one_is_named_and_left(database, tmp_path, told):
    def edit(rules):
        leg, _, hamstrung, *_ = rules["injuries"]["slashing"]
        english = {key: leg[key]["en"] for key in ("name", "text", "effect")}
        rules["injuries"]["slashing"] = [leg | english | {"roll": "1-9"}, hamstrung | {"roll": "10+", "pain": 5}]

    assert "Scar, Bruise, Hamstrung" in told("import", edited_export(tmp_path, 1, edit))
    first, second = world_of(database, "Saltmarsh").rules.injuries["slashing"]
    assert (first.roll, first.halves_speed, second.speed) == ("1-9", True, 0)


def test_a_row_that_the_table_stripped_to_its_words_is_not_taken_for_the_first_releases(database, tmp_path, feldsher):
    feldsher(["import", edited_export(tmp_path, 2, lambda rules: rules["injuries"]["psychic"][6].pop("offered"))])
    assert not world_of(database, "Saltmarsh").rules.injuries["psychic"][6].offered


def test_an_effect_that_was_taken_out_returns_if_a_shipped_row_now_needs_it(database, tmp_path, feldsher):
    def edit(rules):
        """As the second release kept the first one's rules."""
        effects = json.loads((HERE / "format-2" / "dnd5e.json").read_bytes())["rulebooks"]["1"]["effects"]
        kept = {key: each for key, each in effects.items() if "against-disease" not in json.dumps([key, each])}
        rules |= {"effects": kept, "outdated": True}

    feldsher(["import", edited_export(tmp_path, 1, edit)])
    assert "against-disease" in world_of(database, "Saltmarsh").rules.effects


def test_a_held_injury_gains_what_its_row_has(old, ask):
    rolled = ask("save Bor wis --dc 10 --using against-fear --seed 1 --campaign Second")["rolls"]
    assert len(rolled[0]["faces"]) == 2


@pytest.mark.parametrize(
    "before", [[], ["remove Behir", "summon Wyrm --name Behir"], ["amend 1 add Bor --hp 41 {hero}"]]
)
def test_a_swallower_lets_go_as_it_dies(old, ask, before):
    def effects():
        return {each["key"] for each in ask("show Bor")["effects"]} - {"bless", "prone", "unconscious"}

    for line in ("use Second", *before):
        ask(line.format(hero="--con 10 --level 3 --hit-die d8"))
    ask("set Bor --max-hp 400 --hp 400 --ac 10")
    ask("attack Behir Bor --with swallow --bonus 20 --seed 1")
    assert effects() == {"blinded", "restrained"}
    ask("hit Behir 500 fire")
    assert effects() == set()


def test_a_concentration_ends_with_the_last_effect_on_it(old, ask):
    ask("remove Bor --campaign Second")
    assert ask("show Mia --campaign Second")["effects"] == []


def test_a_save_to_stay_up_keeps_its_d20_when_it_is_played_again(crypt, feldsher, ask):
    def faces(entry):
        return [roll["faces"] for roll in ask(f"log {entry}")["entries"][0]["rolls"]]

    feldsher(["import", crypt])
    assert ask('amend 4 hit "Zombie 1" 16 slashing --also "Zombie 2"')["rolls"] == []
    assert ask('amend 6 hit "Zombie 2" 8 slashing')["rolls"] == []
    assert [faces(entry) for entry in (5, 6, 7)] == [[[19]], [[18]], [[17]]]
    assert [c["hp"] for c in ask("show")["characters"]] == [1, 1, 1]
    assert len(ask('hit "Zombie 1" 1 cold --dice 20')["rolls"]) == 1


def test_the_news_leaves_out_what_plays_as_it_did(crypt, told):
    _, rows, effects = told("import", crypt).splitlines()
    assert rows == "Rows of the injury tables brought up to date: 1."
    changed = ["Rage", "against charm", "Limited Magic Immunity", "Duergar Resilience", "Brave"]
    assert effects.partition(": ")[2].split(", ")[:5] == changed


def test_an_old_rules_file_changes_only_the_traits_that_it_changed_and_their_words(database, tmp_path, feldsher):
    traits = "evasion.evades = true\nacid-absorption.absorbs = ['acid']\nundead-fortitude.survives.dc = 8"
    (tmp_path / "old.toml").write_text(f"[effects]\n{traits}", encoding="utf-8")
    feldsher(["new", "Again", "--system", "dnd5e", "--rules", str(tmp_path / "old.toml")])
    effects, shipped = world_of(database, "Again").rules.effects, default_world("dnd5e").rules.effects
    assert [key for key in shipped if effects[key] != shipped[key]] == ["undead-fortitude"]
    assert effects["undead-fortitude"].text == ""


def test_an_order_that_waited_for_dice_is_dropped_only_if_it_has_a_total_in_the_old_shape(old):
    with closing(sqlite3.connect(old)) as db, db:
        for name in ("Bor", "Bor=12"):
            body = json.dumps(["order", None, {"command": {"names": [name], "roll": True}}]).encode()
            db.execute("INSERT INTO pending_actions VALUES (1, ?, ?)", (name, body))
    with Store(old) as store:
        assert store.select(str, "SELECT sender FROM pending_actions WHERE sender LIKE 'Bor%'") == ["Bor"]


def test_demons_listed_complications_get_their_penalties(old, ask):
    assert len(ask("roll dexterity --by Doc --seed 1 --campaign Ward")["rolls"][0]["faces"]) == 2


def test_demons_sheets_gain_ratings_and_a_roll_of_one_is_played_again(old, ask):
    ask("use Rated")
    ratings = {c["name"]: (c["willpower_rating"], c["faith_rating"]) for c in ask("show")["characters"]}
    assert ratings == {"Az": (7, 3), "Vic": (4, 0), "Eve": (8, 3)}
    assert ask("amend 4 set Vic --willpower-rating 4")["rolls"] == []
    assert len(ask("log 5")["entries"][0]["rolls"][0]["faces"]) == 6


def test_an_export_may_replace_the_first_releases_export_of_the_same_campaign(feldsher, tmp_path):
    path = shutil.copyfile(HERE / "format-1" / "demon.json", tmp_path / "ours.json")
    feldsher(["import", str(path)])
    feldsher("roll d20")
    feldsher(["export", str(path)])
    assert json.loads(path.read_bytes())["version"] == 3


@pytest.mark.parametrize(("format", "wanted"), [(1, {"heavy revolver": True}), (2, {"knife": False})])
def test_an_old_wound_from_a_gun_is_known_for_a_gunshot(database, feldsher, format, wanted):
    feldsher(f"import {HERE / f'format-{format}' / 'demon.json'} --name Shot")
    with Store(database) as store:
        log = world_with_log(catalog.find(store, "Shot")).log
    wounds = [wound for past in log for c in past.after.characters for wound in c.wounds]
    assert {wound.cause.en: wound.gunshot for wound in wounds if wound.cause} == wanted
