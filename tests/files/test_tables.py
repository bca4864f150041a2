"""Injury and severity tables, in and out."""

import datetime
import io
import json
import zipfile

import msgspec
import pytest
from bringing import EventHandler, roll_table, workbook

from feldsher import Refusal, files
from feldsher.dice.ranges import ENDLESS, read_ranges
from feldsher.games.dnd5e.effects.wording import of_mechanics
from feldsher.games.dnd5e.files import mechanics_cells
from feldsher.games.dnd5e.model.house_rules import Mend
from feldsher.games.dnd5e.model.mechanics import Mechanics, mechanics_of
from feldsher.games.dnd5e.model.roll_kinds import read_selector
from feldsher.house_rules.rulebook import default_world, settings_of

BURNS = [
    ("≤1", "Слепота", "Глаза вытекли"),
    ("2–7", "Ожог", "Болит, ноет"),
    ("8-9, 16+", "Шрам", ""),
    ("10 - 15", "Сажа", ""),
]
READ = [
    ("≤1", "Слепота", "Глаза вытекли"),
    ("2-7", "Ожог", "Болит, ноет"),
    ("8-9, 16+", "Шрам", ""),
    ("10-15", "Сажа", ""),
]
SEVERITY = """
**Тяжесть 2** — два жетона → бросьте 2к6
| 2к6 | Результат | Бросок травмы |
|---|---|---|
| 2 | Эскалация | Получите жетон и бросьте по Тяжести 3 |
| 3–7 | Лёгкая | Спасбросок Выносливости с преимуществом |
| 8–10 | Средняя | Проверка Выносливости |
| 11 | Тяжёлая | Чистый 1d20 с помехой |
| 12 | Вы умрёте через три раунда | |
"""


def injuries(desk, kind="fire"):
    return [(row.roll, row.name, row.text) for row in desk.rules.injuries[kind]]


def lines(rows, delimiter):
    return "".join(delimiter.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("typed", "ranges"),
    [
        *[(each, [(5, 8)]) for each in ("5-7", "5–7", "5 — 7", "05-07", "5..7", "5 to 7", "от 5 до 7")],
        *[(each, [(17, ENDLESS)]) for each in ("17+", "≥17", ">16", "17 и выше", "17 or more", "17-20+", "от 17")],
        *[(each, [(-ENDLESS, 2)]) for each in ("≤1", "<= 1", "<2", "1 или меньше", "1 or less", "до 1")],
        *[(each, [(8, 10), (16, 20)]) for each in ("8-9, 16-19", "8-9;16-19", "8–9 и 16–19")],
        ("96-00", [(96, 101)]),
    ],
)
def test_ranges_as_people_type_them(typed, ranges):
    assert [(each.start, each.stop) for each in read_ranges(typed)] == ranges


@pytest.mark.parametrize("typed", ["", "7-5", "5-", "-5", "5.7", "1d6", "1,,2", "1-2-3", "1," * 200 + "1"])
def test_what_is_no_range(typed):
    with pytest.raises(Refusal, match="is not a range"):
        read_ranges(typed)


@pytest.mark.parametrize(
    "file",
    [
        lines(BURNS, ";"),
        lines([("к20", "Травма", "Описание"), *BURNS], "\t").encode("utf-16"),
        lines([("Наша таблица",), (), ("Что выпало", "Что случилось", "Подробности"), *BURNS], ";"),
        "Name,Text,Roll\n" + "".join(f'{name},"{text}","{roll}"\n' for roll, name, text in BURNS),
        "Вот:\n```\n| d20 | Name | Text |\n|:-:|---|---|\n"
        + "".join(f"| {r} | **{n}** | _{t or ' '}_ |\n".replace("_ _", "") for r, n, t in BURNS)
        + "```",
        lines(BURNS, " | "),
        workbook(Лист1=[["№", "Бросок", "Название", "Описание"], *([n, *row] for n, row in enumerate(BURNS, 1))]),
    ],
    ids=lambda _: "",
)
def test_however_it_is_saved_it_is_the_same_table(file):
    desk = EventHandler()
    desk.take(file, table="огонь")
    assert injuries(desk) == READ


def test_the_table_is_rolled_on_and_one_undo_brings_back_the_old():
    desk = EventHandler("dnd5e", "add Bor --hp 40 --con 10 --level 1 --hit-die d8", "token Bor fire")
    before = settings_of(desk.rules)
    desk.take("roll;name;effect;pain;recovery\n1-10;Burn;No Dash;DC 15;2 weeks\n11+;Soot;;;a bath", "fire.csv")
    assert desk.rules.injuries["fire"][1].effect == "a bath"
    desk.do("end-combat --dice 3,3,3,3,4,5")
    [injury] = desk.campaign.world().state["Bor"].injuries
    assert (injury.name.ru, injury.effect.en, injury.pain, injury.mend) == ("Burn", "No Dash", 15, Mend(days=14))
    desk.do("undo")
    desk.do("undo")
    assert settings_of(desk.rules) == before


def test_a_severity_table_is_read_from_its_words_and_title():
    desk = EventHandler()
    desk.take(SEVERITY)
    table = desk.rules.severity["2"]
    assert table.dice == "2d6"
    assert [(row.roll, row.severity, row.test, row.edge) for row in table.rows] == [
        ("2", "escalation", "bare", None),
        ("3-7", "light", "save", "advantage"),
        ("8-10", "moderate", "check", None),
        ("11", "severe", "bare", "disadvantage"),
        ("12", "death", "bare", None),
    ]
    desk.refuses(SEVERITY, "the last table cannot escalate", table="4")
    desk.refuses(SEVERITY.replace("Проверка Выносливости", ""), "Row 7: “Средняя” does not say what to roll")


@pytest.mark.parametrize(
    "file",
    [
        "## Fire\n|d20|Injury|\n|-|-|\n|1+|Burn|\n\n## Травмы от холода\n|d20|Injury|\n|-|-|\n|1+|Chill|",
        "Fire\n1-20;Burn\nCold\n1-20;Chill",
        "type,roll,name\nfire,1+,Burn\ncold,1+,Chill",
        "d20,Fire,Cold\n1+,Burn,Chill",
        workbook(Огонь=[["1+", "Burn"]], Холод=[["1+", "Chill"]]),
    ],
    ids=lambda _: "",
)
def test_several_tables_in_one_file_are_one_entry(file):
    desk, picky = EventHandler(), EventHandler()
    desk.take(file)
    assert (injuries(desk), injuries(desk, "cold")) == ([("1+", "Burn", "")], [("1+", "Chill", "")])
    assert desk.campaign.last() == 1
    picky.take(file, table="cold")
    assert [len(injuries(picky, kind)) for kind in ("fire", "cold")] == [9, 1]


def test_a_table_that_does_not_say_which_it_is_asks():
    refusal = EventHandler().refuses(lines(BURNS, ";"), "4 rows. Which table does it replace?")
    assert isinstance(refusal, files.WhichTable)
    assert len(refusal.choices) == 13
    EventHandler().refuses(lines(BURNS, ";"), "Did you mean “fire”?", table="fier")
    EventHandler("demon").refuses(lines(BURNS, ";"), "This file is for D&D 5e", table="fire")


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        *[
            (f"1-4;A\n{date};B\n8+;C", "Row 2: Excel has turned")
            for date in ("05.июл", "7-May", "05.07.2024", "5/7/24", "45478", "5.7")
        ],
        (workbook(A=[["1-4", "A"], [datetime.date(2024, 7, 5), "B"]]), "Row 2: Excel has turned"),
        (
            "| Результат | Бросок Травмы |\n|---|---|\n| Лёгкая | Спасбросок |\n| Тяжёлая | Чистый 1d20 |",
            "no column of ranges",
        ),
        ("Ожог;Болит\nШрам;Не болит", "if they were lost in copying"),
        ("roll;name;text\n1-4;A;a\n;B;b\n8+;C;c", "Row 3 has no range"),
        ("1-4;A\n7-5;B\n8+;C", "Row 2: “7-5” is not a range"),
        ("1-4;A\n8+;C", "no row for 5–7"),
        ("d20;Injury\n3-4;A\n5+;C", "no row for 1–2"),
        ("1-5;A\n5+;C", "more than one row for 5"),
        ("roll,name\n1-4,A, and worse\n5+,C", "Row 2 has more cells"),
        ("roll;name\n1-4;\n5+;C", "Row 2: there is nothing beside the range"),
        ("roll;name;pain\n1+;A;sharp", "Row 2: Pain DC: “sharp” is not a whole number"),
        ("".join(f"{n};A\n" for n in range(1, 202)), "at most 200 rows"),
        ("roll;name;text\n1+;A;" + "long " * 900, "at most 4000 characters"),
        (roll_table((1, 3, {"text": "A"}), (4, 5, {"text": "B"}), formula="1d6"), "2 rows on 1d6: no row for 6"),
        (roll_table((1, 1, {"text": "A"}), (1, 6, {"text": "B"}), formula="1d6"), "more than one row for 1"),
        ({"name": "T", "formula": "1d2", "results": [{"text": "A", "weight": 1}]}, "no column of ranges"),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_a_spoilt_table_is_refused_with_its_place(file, saying):
    EventHandler().refuses(file, saying, table="fire")


def test_a_foundry_table_becomes_plain_text():
    desk = EventHandler()
    old = {
        "text": "<p><b>Lost eye.</b> See @UUID[Compendium.a.b]{Blinded}<br>for [[/r 1d4]] days<script>x()</script></p>"
    }
    new = {"name": "Limp &amp; groan", "description": "<p>@Compendium[a.b]{Slowed}, [[/r 2d6 # ow]]</p>"}
    said = desk.take(roll_table((1, 2, old), (3, 6, new), name="Injuries (Slashing)", formula="d6"))
    assert injuries(desk, "slashing") == [
        ("1-2", "Lost eye", "See Blinded for 1d4 days"),
        ("3+", "Limp & groan", "Slowed, 2d6"),
    ]
    assert "the last row now covers 3+" in said
    assert "made for 1d6" in said


def test_rows_that_no_injury_roll_reaches_are_pointed_out():
    said = EventHandler().take(
        roll_table((1, 50, {"text": "A"}), (51, 100, {"text": "B"}), formula="1d100"), table="fire"
    )
    assert "injuries.fire: 51+ can never be rolled" in said


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("key", ["tables", "tables-csv", "foundry"])
def test_exported_tables_come_back_the_same_in_both_languages(key, lang):
    desk = EventHandler()
    before, exported = settings_of(desk.rules), desk.export(key, lang)
    if key == "foundry":
        with zipfile.ZipFile(io.BytesIO(exported)) as bundle:
            exported = [json.loads(bundle.read(name)) for name in bundle.namelist()]
        assert len(exported) == 17
    desk.take(exported)
    assert settings_of(desk.rules) == before


def test_a_foundry_table_covers_its_dice_and_an_edit_made_there_comes_back():
    desk = EventHandler()
    severity = json.loads(desk.export("foundry", subject="2"))
    rolled = [n for result in severity["results"] for n in range(result["range"][0], result["range"][1] + 1)]
    assert (severity["formula"], sorted(rolled)) == ("3d8", list(range(3, 25)))
    fire = json.loads(desk.export("foundry", subject="fire"))
    fire["results"][0]["description"] = "<p><strong>Ash</strong></p><p>a &lt; b</p>"
    desk.take(fire)
    first = desk.rules.injuries["fire"][0]
    assert (first.name, first.text, first.mend) == ("Ash", "a < b", Mend(magic=6))


@pytest.mark.parametrize("shape", ["{} — {}. {}", "{}: {} - {}", "- **{}** – {}: {}", "**{}:** {}. {}", "{}) {}. {}"])
def test_a_table_typed_as_a_list_is_read(shape):
    desk = EventHandler()
    lines = [shape.format(*row) if row[2] else shape.format(row[0], row[1], "")[:-2].rstrip(" -") for row in BURNS]
    desk.take("\n".join(["## Огонь", "", *lines]))
    assert injuries(desk) == READ


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_shipped_rows_cell_is_read_as_the_mechanics_that_it_was_written_from(lang):
    rules = default_world("dnd5e").rules

    def meant(mechanics):
        return of_mechanics(rules, mechanics_of(mechanics), asides=True), [
            read_selector(each) for part in (mechanics, *mechanics.offered.values()) for each in part.disadvantage
        ]

    for each in (*(row for rows in rules.injuries.values() for row in rows), *rules.effects.values()):
        cell = mechanics_cells.write(rules.effects, each, lang)
        assert meant(msgspec.convert(mechanics_cells.read(rules.effects, cell, {}), Mechanics)) == meant(each), cell


@pytest.mark.parametrize(
    "file",
    [
        "roll|name|maiming|applies\n1+|Limp|yes|speed -10; disadvantage: death saves; healing: potion half",
        "Бросок|Название|Увечье|Помеха|Скорость|Что применять\n"
        "1+|Хромота|да|спасброски от смерти|−10|Лечение: зелья половина.",
    ],
    ids=["en", "ru"],
)
def test_mechanics_typed_in_further_columns_are_played(file):
    desk = EventHandler("dnd5e", "add Bor --hp 1 --max-hp 40 --con 10 --level 1 --hit-die d8")
    desk.take(file.replace("|", "\t"), table="fire")
    for line in ("injure Bor fire --row 12", "heal Bor 9 --magic 0"):
        desk.do(line)
    bor = desk.campaign.describe("en", name="Bor")
    assert (bor["speed"], bor["hp"], bor["injuries"][0]["maiming"]) == (20, 5, True)
    desk.do("set Bor --hp 0")
    desk.do("turn Bor --dice 15,3")
    assert desk.campaign.describe("en", name="Bor")["death_saves"]["failures"] == 1


@pytest.mark.parametrize(
    ("cell", "saying"),
    [
        ("disadvantge: stealth", "Row 2: “disadvantge” is not known here. Did you mean “disadvantage”?"),
        ("disadvantage: stelth", "“stelth” is not a kind of roll. Did you mean"),
        ("if sihgt: fails: perception", "Did you mean “sight”?"),
        ("speed: slow", "“slow” is not a whole number"),
        ("bonus: attack", "“attack” is not clear"),
        ("disadvantage", "is not clear"),
        ("ac: 900", "injuries.fire, row 1, ac"),
    ],
)
def test_bad_mechanics_are_refused_with_their_row(cell, saying):
    EventHandler().refuses(f"roll\tname\tapplies\n1+\tLimp\t{cell}", saying, table="fire")


def test_with_no_column_of_mechanics_a_row_keeps_them_while_its_effect_is_the_same():
    desk = EventHandler()
    effect = desk.rules.injuries["fire"][0].effect.ru
    desk.take(f"roll\tname\teffect\n1-4\tA\t{effect}\n5+\tB\tOther", table="fire")
    assert [row.halves_speed for row in desk.rules.injuries["fire"]] == [True, False]
