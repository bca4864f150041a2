"""E6. The first release's campaigns play as they did until `rules update`."""

import json
import shutil
from pathlib import Path

import pytest

from feldsher.cli.main import main
from feldsher.house_rules.rulebook import default_world
from feldsher.play import catalog
from feldsher.storage.store import Store

RELEASED = Path(__file__).with_name("format-1")


@pytest.fixture(params=["database", "export"])
def old(request, feldsher, database):
    """Runs a line in the D&D campaign, and gives its JSON."""
    if request.param == "database":
        database.parent.mkdir()
        shutil.copyfile(RELEASED / "campaigns.db", database)
        feldsher("use Saltmarsh")
    else:
        feldsher(["import", str(RELEASED / "dnd5e.json")])
    return lambda line: json.loads(feldsher(f"{line} --json --lang ru"))


def rules_in(database):
    with Store(database) as store:
        return catalog.chosen(store).world().rules


def test_old_injuries_are_words_until_the_update_and_again_once_it_is_undone(old, database):
    old("injure Mia slashing --row 1")
    old("injure Mia slashing --row 2")
    before = old("show")
    assert (old("show Mia")["speed"], old("show Mia")["injuries"][1]["name"]) == (30, "Рука по локоть")
    said = " ".join(note["text"] for note in old("rules update")["notes"])
    assert "Scar, Bruise" in said
    assert (old("show Mia")["speed"], old("show Mia")["injuries"][1]["name"]) == (15, "Отрубленная рука")
    rules, shipped = rules_in(database), default_world("dnd5e").rules
    assert [kind for kind in shipped.injuries if rules.injuries[kind] != shipped.injuries[kind]] == ["acid"]
    assert (rules.wounds.threshold, rules.outdated) == (10, False)
    assert "уже обновлены" in old("rules update")["notes"][0]["text"]
    old("undo")
    old("undo")
    assert old("show") == before
    assert rules_in(database).outdated


def test_the_update_is_played_again_after_an_amendment_and_survives_an_export(old, feldsher, tmp_path):
    injured = old("injure Mia fire --row 17")["entry"]
    old("rules update")
    old(f"amend {injured} injure Mia slashing --row 3")
    assert old("show Mia")["speed"] == 20
    for command in ("export", "import"):
        feldsher([command, str(tmp_path / "again.json")])
    assert old("show Mia")["speed"] == 20
    old("undo")
    old("undo")
    old("injure Mia slashing --row 3")
    assert old("show Mia")["speed"] == 30


def test_new_commands_work_at_once_and_a_change_of_rules_is_no_update(old, database):
    old("rules set wounds.bleed 2")
    old("effect Mia grappled")
    assert old("show Mia")["speed"] == 0
    assert rules_in(database).outdated
    assert rules_in(database).players.see_monsters


def test_an_edited_row_is_named_and_left_and_a_moved_one_is_known(old, database, tmp_path, feldsher):
    rows = json.loads((RELEASED / "dnd5e.json").read_bytes())["rulebooks"]["1"]["injuries"]["slashing"]
    leg, hamstrung = (row["effect"]["en"] for row in (rows[0], rows[2]))
    lines = [
        "roll\tname\ttext\teffect\tmagic",
        f"1-9\t{rows[0]['name']['en']}\t{rows[0]['text']['en']}\t{leg}\t{rows[0]['mend']['magic']}",
        f"10+\t{rows[2]['name']['en']}\t{rows[2]['text']['en']}\tOnly a limp. {hamstrung}\t6",
    ]
    (tmp_path / "slashing.csv").write_text("\n".join(lines), encoding="utf-8")
    feldsher(["import", str(tmp_path / "slashing.csv")])
    old("injure Mia slashing --row 10")
    said = [note["text"] for note in old("rules update")["notes"]]
    assert sum(rows[2]["name"]["ru"] in each for each in said) == 2
    first, second = rules_in(database).injuries["slashing"]
    assert (first.roll, first.halves_speed, second.speed, old("show Mia")["speed"]) == ("1-9", True, 0, 30)


@pytest.mark.parametrize("name", ["Saltmarsh", "Detroit"])
def test_the_terminal_offers_it_once_and_never_to_a_program(database, capsys, name):
    database.parent.mkdir()
    shutil.copyfile(RELEASED / "campaigns.db", database)
    offered = []
    for line in ("show --json", "show", "show", "rules update", "show"):
        assert main([*line.split(), "--campaign", name]) == 0
        offered.append("rules update" in capsys.readouterr().err)
    assert offered == [False, True, False, False, False]


def test_demons_old_complications_get_their_penalties_only_with_the_update(feldsher, tmp_path):
    def pool():
        return len(json.loads(feldsher("roll dexterity --by Doc --seed 1 --json"))["rolls"][0]["faces"])

    def give(value):
        """As the first release kept them, in every state of the file."""
        if isinstance(value, dict) and value.get("name") == "Doc" and "complications" in value:
            value["complications"] = [{"en": each, "ru": each} for each in ("Потеря моторики", "заикание")]
        for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            give(each)

    archive = json.loads((RELEASED / "demon.json").read_bytes())
    archive |= {"start": archive["now"], "entries": []}
    give(archive)
    (tmp_path / "old.json").write_text(json.dumps(archive), encoding="utf-8")
    feldsher(["import", str(tmp_path / "old.json")])
    feldsher("effect Vic painkiller")
    before = pool()
    assert "“заикание” is not on the list" in feldsher("rules update")
    assert pool() == before - 1


def test_an_export_may_replace_the_first_releases_export_of_the_same_campaign(feldsher, tmp_path):
    path = shutil.copyfile(RELEASED / "demon.json", tmp_path / "ours.json")
    feldsher(["import", str(path)])
    feldsher("roll d20")
    feldsher(["export", str(path)])
    assert json.loads(path.read_bytes())["version"] == 3
