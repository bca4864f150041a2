"""Files that could be taken in more than one way, and tables as they are really published."""

import json

import pytest
from bringing import EventHandler, roll_table
from saying import says

from feldsher.storage.repository import plain
from feldsher.text.encodings import ASSUMED, READ_AS

FOES = "name,health,armor_class\nBog Rat,9,11\nMud Crab,14,15"


def rolls(table, kind):
    return {row.roll: row.name for row in table.rules.injuries[kind]}


def two_rows(name, low=1, high=20, formula="1d20"):
    return roll_table((low, 8, {"text": "Bad"}), (9, high, {"text": "Mild"}), name=name, formula=formula)


def test_an_assumed_encoding_is_said_and_another_can_be_named():
    file, table = "name,hp,monster\nBjörn,9,yes", EventHandler()
    assert "taken to be Windows-1251" in table.take(file.encode("cp1252"))
    table.do("undo")
    assert "read as Windows-1252" in table.take(file.encode("cp1252"), encoding="1252")
    assert not says(table.take(file, encoding="866"), ASSUMED, READ_AS)
    assert table.names == ["Björn"]


def test_names_and_hp_are_offered_as_monsters_and_known_heroes_stay_heroes():
    table = EventHandler("dnd5e", "add Bor --hp 40 --con 14 --level 5 --hit-die d12")
    question = table.refuses(FOES, "Add them as monsters")
    table.take(f"{FOES}\nBor,40,16", **{question.option: question.choices[0].key})
    table.has("Mud Crab", monster=True, hp=14, ac=15)
    table.has("Bor", monster=False, ac=16)


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        ("Player,Level,HP\nAnn,3,20\nBo,4,31", "Ann: the file does not give"),
        ("Hero Name,Dex Score\nAnn,15\nBo,9\nCy,11", "Ann: the file does not give"),
        ("Level,HP\n3,20\n4,31", "no column is headed “Name”"),
        ("Ann,15\nBo,9\nCy,11", "Nothing here is a party or a table"),
    ],
)
def test_a_list_of_people_is_not_taken_for_a_table(file, saying):
    EventHandler().refuses(file, saying)


def test_one_row_replaces_a_table_only_if_asked_to():
    table, row = EventHandler(), "6-9 | Blisters"
    before = table.rules.injuries["fire"]
    question = table.refuses(row, "covers only 6–9", table="fire")
    assert [each.key for each in question.choices] == ["rows", "whole"]
    table.take(row, table="fire", read_as="rows")
    assert list(rolls(table, "fire"))[4:7] == ["5", "6-9", "10"]
    assert table.rules.injuries["fire"][0].name == before[0].name
    table.take(row, table="fire", read_as="whole")
    assert rolls(table, "fire") == {"1+": "Blisters"}


def test_an_earlier_export_of_the_rules_restores_them():
    table = EventHandler()
    before, exported = table.rules, table.export("rules", "ru")
    table.take(two_rows("Fire"))
    table.take('[effects.cursed]\nname = "Cursed"\n[wounds]\nthreshold = 3')
    table.take(exported, read_as="changes")
    assert len(table.rules.injuries["fire"]) == 2
    table.take(exported.splitlines()[0] + b"\n[wounds]\nthreshold = 4")
    assert len(table.rules.injuries["fire"]) == 2
    assert "as shipped again" in table.take(exported)
    assert plain(table.rules) == plain(before)


@pytest.mark.parametrize(
    ("file", "chance"),
    [
        (two_rows("Fire", 3, 18, "3d6"), "25.9%"),
        ("# Fire\n| 1d6 + 1d8 | Injury |\n|---|---|\n| 2-8 | Bad |\n| 9-14 | Mild |", "56.2%"),
    ],
)
def test_a_table_on_other_dice_reaches_down_to_1_and_says_how_its_odds_change(file, chance):
    table = EventHandler()
    said = table.take(file)
    assert f"the lowest row had {chance[:-2]}" in said
    assert "on a bare d20 it has 40.0%" in said
    assert rolls(table, "fire") == {"1-8": "Bad", "9+": "Mild"}


def test_a_pack_fills_every_type_that_it_names_and_skips_the_rest():
    lines = [
        two_rows("Fire", high=3) | {"_id": "a"},
        two_rows("Cold / Acid", 3, 17, "3d6"),
        roll_table((1, 2, {"text": "Left"}), name="Which finger", formula="1d4"),
        two_rows("Poison") | {"_id": "b"},
        two_rows("Fire") | {"_id": "a"},
        {"$$deleted": True, "_id": "b"},
    ]
    table = EventHandler()
    assert "“Which finger”" in table.take("\n".join(map(json.dumps, lines)))
    assert [len(table.rules.injuries[kind]) for kind in ("fire", "cold", "acid", "poison")] == [2, 2, 2, 9]
    table.refuses("\n".join(map(json.dumps, lines))[:-20], "line 6")


@pytest.mark.parametrize(
    "file",
    [
        "[notes]\n\n# Fire\n| d20 | Injury |\n|---|---|\n| 1-8 | Bad |\n| 9-20 | Mild |",
        "[up](a.md)\n<!-- draft -->\n## Fire\n|d20|Name|\n|--|--|\n|1-8|Bad|\n\\page\n|d20|Name|\n|--|--|\n|9-20|Mild|",
        "<h2>Fire</h2><table><tr><th>d20<th>Injury<tr><td>1-8</td>\n<td><p>Bad</p><tr><td>9-20<td>Mild</table>",
        "# Fire\n|d20|Injury|\n|--|--|\n|1-8|Bad|\n|9-20|Mild|\n# Costs\n|Cure|Price|\n|--|--|\n|Salve|cheap|",
    ],
)
def test_a_table_is_found_among_notes(file):
    table = EventHandler()
    table.take(file)
    assert rolls(table, "fire") == {"1-8": "Bad", "9+": "Mild"}


def test_major_is_severe_and_another_die_is_not_dropped_in_silence():
    table = EventHandler()
    said = table.take("Severity 1: 1d6\n1-3;Minor: save\n4-6;Major: roll a d12")
    assert "4-6 asks for d12, which is left out" in said
    assert [row.severity for row in table.rules.severity["1"].rows] == ["light", "severe"]


def test_the_terminal_asks_each_question_in_turn(feldsher, monkeypatch, tmp_path):
    (tmp_path / "row.txt").write_text("6-9 | Blisters")
    feldsher("new Saltmarsh --system dnd5e")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    answers = iter(["", "custard", "огонь", "1"])
    monkeypatch.setattr("builtins.input", lambda: next(answers))
    assert "Nothing was imported" in feldsher(f"import {tmp_path / 'row.txt'}", 1)
    assert "fire: the rows for 6–9 are replaced" in feldsher(f"import {tmp_path / 'row.txt'}")
