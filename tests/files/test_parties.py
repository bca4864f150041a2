"""A party in a spreadsheet, as people and Excel save it."""

import csv
import datetime
import io
import re

import openpyxl
import pytest
from bringing import EventHandler, workbook
from saying import says

from feldsher import odds
from feldsher.games.dnd5e.actions.importing import NO_SAVE
from feldsher.play.permissions import Viewer

ROWS = [
    ["Имя", "Уровень", "Хиты", "Макс. хиты", "Телосложение", "Спасбросок", "Кость хитов", "Сопротивления"],
    ["Бор", 5, 30, 45, 16, "да", "к12", "огонь, холод"],
    ["Ёж", 1, 8, 8, 10, "", "к6", ""],
]
HEADINGS = "name,level,hp,con,hit die"


def as_csv(rows, delimiter=";", encoding="utf-8", ending="\r\n"):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return written.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "file",
    [
        as_csv(ROWS, encoding="cp1251"),
        as_csv(ROWS, ",", "utf-8-sig", "\n"),
        as_csv(ROWS, "\t", "utf-16"),
        as_csv(ROWS, "|", ending="\r"),
        b"sep=;\r\n" + as_csv(ROWS),
        as_csv([["Партия, весна"], [], *ROWS[:2], [""] * 8, ROWS[0], ROWS[2], ["Итого", 6, 38], ["* без ездовых"]]),
        as_csv([[f" {cell} ".upper() for cell in ROWS[0]], *ROWS[1:]]),
        as_csv([["", *row[::-1], ""] for row in ROWS]),
        as_csv([[f"{cell},0" if isinstance(cell, int) else cell for cell in row] for row in ROWS]),
        as_csv(zip(*ROWS, strict=True)),
        workbook(Заметки=[["Сессия в пятницу"]], Партия=[["Наша партия"], [], *ROWS]),
        workbook(Лист1=[[None, "Бор", "Ёж"], *list(zip(*ROWS, strict=True))[1:]]),
    ],
    ids=lambda _: "",
)
def test_however_it_is_saved_it_is_the_same_party(file):
    desk = EventHandler()
    desk.take(file)
    assert desk.names == ["Бор", "Ёж"]
    desk.has("Бор", level=5, hp=30, max_hp=45, con=16, save_bonus=6, hit_die=12, resist=["cold", "fire"])
    desk.has("Ёж", level=1, hp=8, con=10, save_bonus=0, hit_die=6, resist=[])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("name", ["Я", "ЯН", "Ёж", "«Щит» — №1"])
def test_a_few_cyrillic_letters_in_a_short_file_are_read_right(encoding, name):
    desk = EventHandler()
    desk.take(f"{HEADINGS}\n{name},1,9,10,к8".encode(encoding))
    assert desk.names == [name]


def test_cells_as_players_fill_them_in():
    desk = EventHandler()
    said = desk.take(
        "Character;Player;Class;Lvl;HP;CON;Con save;Resists;Imunities\n"
        "Bor;Tom;Barbarian 3 / Wizard (Evoker) 2;5;30/45;16 (+3);+7;fire and psychic, bears;\n"
        "Mia;Ann;Cleric;4;22;10;1;—;"
    )
    desk.has("Bor", hp=30, max_hp=45, con=16, con_save=True, save_bonus=7, hit_die=12, resist=["fire", "psychic"])
    desk.has("Mia", hp=22, max_hp=22, con_save=False, save_bonus=1, hit_die=8)
    for words in (
        "taken from the class",
        "“bears” was not understood",
        "not read: Player",
        "Did you mean “Immunities”",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (f"{HEADINGS}\nBor,5,40,+2,d8", "Bor, Constitution: “+2” is a modifier"),
        (f"{HEADINGS}\nBor,5,4.5,14,d8", "Bor, HP: “4.5” is not a whole number"),
        (f"{HEADINGS}\nBor,5,05.дек,14,d8", "Excel has turned this into a date"),
        (
            workbook(A=[HEADINGS.split(","), ["Bor", 5, datetime.date(2024, 12, 5), 14, "d8"]]),
            "into a date, 2024-12-05",
        ),
        (f"{HEADINGS}\nBor,5,40,14,d7", "Bor, Hit die: “d7” is not one of these"),
        (f"{HEADINGS}\nBor,5,40,14,", "does not give Hit die"),
        (f"{HEADINGS}\nBor, the Bold,5,40,14,d8", "Row 2 has more cells"),
        (f'{HEADINGS}\nBor,5,40,14,d8\n"Mia,5', "Row 3: a quotation mark is never closed"),
        (f"{HEADINGS}\n,5,40,14,d8", "Row 2 has no name"),
        (f"{HEADINGS},хиты\nBor,5,40,14,d8,30", "“hp” and “хиты” mean the same"),
        (f"{HEADINGS},max hp\nBor,5,30/40,14,d8,50", "does not agree with the maximum"),
        (HEADINGS, "no characters"),
        ("Имя;Сила;Выносливость;Стрельба\nВик;2;3;1", "This file is for Demon"),
        ("Dear diary,\ntoday we fought", "Nothing here is a party or a table"),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_what_cannot_be_read_is_refused_with_its_place(file, saying):
    EventHandler().refuses(file, saying)


def test_a_column_or_two_updates_those_who_are_here():
    desk = EventHandler(
        "dnd5e", "add Bor --hp 30 --max-hp 40 --con 14 --level 5 --hit-die d12", "add Imp --monster --hp 7"
    )
    assert "taken as the maximum" in desk.take("name,level,hp,monster\nbor,6,48,\nImp,,7,")
    desk.has("Bor", level=6, con=14, hp=38, max_hp=48)
    desk.has("Imp", monster=True)


def test_a_demon_party_with_dots():
    desk = EventHandler("demon")
    said = desk.take("Персонаж;Вид;Сила;Выносливость;Кузня;Воля\nАз;демон;●●●○○;4;1;7\nВик;;2;3;;\n")
    desk.has("Аз", kind="demon", strength=3, stamina=4, forge=1, willpower_points=7, faith_points=3)
    desk.has("Вик", kind="mortal", stamina=3, willpower_points=5)
    assert "Вик — not in the file, and so as usual: Dexterity 2" in said
    desk.refuses(as_csv(ROWS), "This file is for D&D 5e")


def test_npc_heads_the_names_only_where_no_other_column_does():
    desk = EventHandler("demon")
    desk.take("NPC;Kind;Wits\nBoss;demon;3\n")
    desk.take("NPC;Name;Wits\nyes;Spy;4\n")
    desk.has("Boss", kind="demon", wits=3)
    desk.has("Spy", npc=True, wits=4)


@pytest.mark.parametrize("key", ["party", "party-csv"])
@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("system", "lines"),
    [
        (
            "dnd5e",
            [
                "add =1+1 --hp 3 --max-hp 9 --con 8 --level 2 --hit-die d6 --extra-save -1 --resist force --hidden",
                "add '@Imp --monster --hp 7",
            ],
        ),
        ("demon", ["add +Az --kind demon --forge 2 --armour 1", "add Vic --soaks-lethal", "set Vic --lethal 2"]),
        ("demon", ["add Vic", "add Thug --count 2", "set Thug 2 --no-npc", "add Boss --npc"]),
    ],
)
def test_an_exported_party_comes_back_the_same(system, lines, key, lang):
    ours, theirs = EventHandler(system, *lines), EventHandler(system)
    theirs.take(ours.export(key, lang))
    assert theirs.campaign.describe("en") == ours.campaign.describe("en")


def test_no_exported_text_runs_as_a_formula():
    rows = [{"roll": "1+", "name": "=cmd|' /C calc'!A0", "text": "@SUM(A1)", "effect": "-2+3"}]
    desk = EventHandler("dnd5e", "add =1+1 --monster --hp 7", rules={"injuries": {"fire": rows}})
    for key, cells in [("party", ["=1+1"]), ("tables", [*rows[0].values()][1:])]:
        book = openpyxl.load_workbook(io.BytesIO(desk.export(key)))
        found = {cell.value: cell.data_type for sheet in book for row in sheet.rows for cell in row}
        assert [found[cell] for cell in cells] == ["s"] * len(cells)
        written = [
            cell for row in csv.reader(io.StringIO(desk.export(f"{key}-csv").decode("utf-8-sig"))) for cell in row
        ]
        assert {f"'{cell}" for cell in cells} <= set(written)
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in written)


def test_a_players_export_has_no_hidden_characters():
    desk = EventHandler("demon", "add Vic", "add Assassin --hidden")
    exported = desk.export("party-csv", viewer=Viewer(name="Ann"))
    assert b"Vic" in exported
    assert b"Assassin" not in exported


def test_a_party_with_no_column_for_the_save_is_told_so():
    assert "not proficient in Constitution saves" in EventHandler().take(f"{HEADINGS}\nBor,5,45,16,d12")
    assert not says(EventHandler().take(as_csv(ROWS)), NO_SAVE)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_no_formula_begins_in_any_csv_whichever_delimiter_reads_it(lang):
    name = "a;=1+1,@x"
    desk = EventHandler("dnd5e", f'add "{name}" --hp 9 --con 10 --level 1 --hit-die d6')
    chances = odds.of_request(desk.campaign.world(), desk.campaign.read(["hit", name, "1d4", "fire"])).csv(lang)
    party = desk.export("party-csv", lang)
    for written in (chances, party.decode("utf-8-sig")):
        assert "a;'=1+1,'@x" in written and not re.search("[;,][=@]", written)
    again = EventHandler()
    again.take(party)
    again.has(name, hp=9)
