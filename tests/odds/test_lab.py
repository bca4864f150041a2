"""Tables, comparisons, and the forms that an answer takes."""

import csv
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import pytest
from evenings import new_campaign
from saying import says

from feldsher import chances, odds
from feldsher.cli.terminal import MAY_FORCE
from feldsher.core.odds_results import percent
from feldsher.core.parsing.line import split
from feldsher.games import GAMES, QUESTION_WORDS
from feldsher.house_rules.rulebook import default_world
from feldsher.odds.registry import odds_of
from feldsher.text import LANGUAGES

HARSH = {"hospital": {"complication_on_large_loss": True}}


def sweep(question):
    return chances(question).values["tables"]["sweep"]


def test_each_cell_of_a_table_is_the_answer_to_its_own_question():
    table = sweep("injury --tokens 3..4 --con 8,16 --level 5 --show maimed")
    assert table == {
        str(tokens): {
            str(con): chances(f"injury --tokens {tokens} --con {con} --level 5").values["maimed"] for con in (8, 16)
        }
        for tokens in (3, 4)
    }
    assert sweep("pool 1..2 --difficulty 6/7 --show 2")["1"] == {"6": 0, "7": 0}
    assert sweep("пул 4 воля=все")["yes"]["botch"] == 0
    assert (
        sweep("hospital --pool 5 --care all --lethal 2")["modern"]["mean"]
        == chances("hospital --pool 8 --lethal 2").values["mean"]
    )


def test_a_case_that_the_rules_refuse_leaves_a_gap_and_says_why():
    answer = chances("shot --pool 6 --with sawn-off/rifle --range 2,5/30")
    assert answer.values["tables"]["sweep"]["sawn-off"]["30"] is None
    assert list(answer.values["tables"]["sweep"]["rifle"]) == ["2.5", "30"]
    assert "Too far" in answer.text


def test_a_form_asks_what_a_line_does():
    [question] = [each for each in odds.questions() if each.verb.name.en == "hospital"]
    typed = {"pool": ["3..5"], "care": ["все"], "lethal": ["2"]}
    assert odds.fill_question(question, typed) == odds.read_question(split("госпиталь пул 3..5 уход все леталки 2"))


def test_two_sets_of_rules_side_by_side():
    question = "hospital --pool 4 --lethal 4"
    rows = chances(question, against=HARSH).values["tables"]["comparison"]
    assert rows["complication"] == {
        "before": chances(question).values["complication"],
        "after": chances(question, rules=HARSH).values["complication"],
    }
    assert rows["mean"]["before"] == rows["mean"]["after"]
    by_pool = chances("hospital --pool 3..4 --lethal 4 --show complication", against=HARSH)
    assert by_pool.values["tables"]["comparison"]["4"] == rows["complication"]
    assert list(chances("hospital --pool 3/4 --lethal 1/2", against=HARSH).values["tables"]) == ["before", "after"]
    assert "the same odds" in chances("pool 5", against=HARSH).text


@pytest.mark.parametrize(
    ("game", "changes", "rows"),
    [("demon", HARSH, {"complication"}), ("dnd5e", {"excess": {"enabled": False}}, {"death", "maimed", "pain"})],
)
def test_the_effects_of_a_change_list_only_what_differs(game, changes, rows):
    world = default_world(game)
    report = odds.effects(game, world.rules, odds.under(world, changes).rules)
    assert {row.key for row in report.tables[0].rows} == rows


def test_a_long_table_reports_its_progress_and_a_program_is_refused_past_the_budget():
    query, told = odds.read_question(split("pool 1..3 --difficulty 5/6")), []
    odds.answer(query, asking=odds.Asking(progress=lambda done, count: told.append((done, count))))
    assert told == [(done, 6) for done in range(1, 7)]
    with pytest.raises(odds.TooHard):
        odds.answer(query, asking=odds.Asking(seconds=-1, estimate="never"))


def test_threads_and_processes_get_the_same_answer():
    query = odds.read_question(split("hospital --pool 4..6 --lethal 3"))
    with ThreadPoolExecutor(4) as threads:
        reports = list(threads.map(odds.answer, [query] * 4))
    assert reports == [pickle.loads(pickle.dumps(odds.answer(pickle.loads(pickle.dumps(query)))))] * 4


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_example_is_understood(lang):
    world = new_campaign("dnd5e").world()
    for question in odds.questions():
        for example in question.verb.examples.say(lang).replace("Бор", "Bor").splitlines():
            assert type(odds.read_question(split(example)[1:], world).question) is question


def test_only_the_certain_is_shown_as_certain():
    shares = (
        0,
        Fraction(1, 10**9),
        Fraction(1, 400),
        Fraction(1, 2),
        Fraction(9995, 10**4),
        1 - Fraction(1, 10**99),
        1,
    )
    assert [percent(Fraction(share)).ru for share in shares] == [
        "0%",
        "<0,01%",
        "0,25%",
        "50,0%",
        "99,95%",
        ">99,99%",
        "100%",
    ]


@pytest.mark.parametrize(
    "question", ["bleeding --lethal 3 --stamina 3", "pool 40", "injury --tokens 4 --con 9 --level 1"]
)
def test_a_shortened_chart_loses_nothing_and_keeps_words_apart(question):
    [section] = odds.answer(odds.read_question(split(question))).sections
    bars = odds.chart(section, 5)
    assert len(bars) <= 11 and sum(bar.value for bar in bars) == sum(bar.value for bar in section.bars)
    assert {bar.key for bar in section.bars if not bar.key.isdecimal()} <= {bar.key for bar in bars}


def test_the_terminal_draws_bars_and_gives_json_in_lowest_terms(feldsher, database):
    assert "botch   13.0% ████" in feldsher("odds pool 2 --difficulty 8")
    assert "13,0%" in feldsher("шансы пул 2 сложность 8 --lang ru")
    answer = json.loads(feldsher("odds pool 2 --difficulty 8 --json"))
    assert (answer["outcomes"], answer["mean"]) == (
        {"botch": "13/100", "0": "21/50", "1": "9/25", "2": "9/100"},
        "27/50",
    )
    assert "odds fight" in feldsher("odds") and "--both-barrels" in feldsher("odds help shot")
    assert not database.exists()


def test_a_fraction_of_more_digits_than_python_prints_is_still_whole(feldsher):
    above, below = json.loads(feldsher("odds hospital --pool 70 --aggravated 7 --special --json"))["mean"].split("/")
    assert len(below) > 4300
    wanted = chances("hospital --pool 70 --aggravated 7 --special").values["mean"]
    assert Fraction(Decimal(above)) / Fraction(Decimal(below)) == wanted


def test_a_narrow_terminal_cuts_no_number_short(feldsher, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    drawn = feldsher("odds pool 1..2 --difficulty 2..10")
    assert drawn.count("%") == 18 and max(map(len, drawn.splitlines())) <= 40


def test_rules_come_from_a_file_or_a_named_campaign(feldsher, tmp_path):
    path = tmp_path / "наши правила.toml"
    path.write_text("[dice]\ndifficulty = 8\n", encoding="utf-8")
    feldsher(f'new Detroit --system demon --rules "{path}"')
    assert "50.0%" in feldsher("odds pool 1")
    assert "30.0%" in feldsher(f'odds pool 1 --rules "{path}"')
    assert "30.0%" in feldsher("odds pool 1 --campaign Detroit")
    compared = json.loads(feldsher(f'odds --against "{path}" pool 1 --json'))
    assert compared["tables"]["comparison"]["success"] == {"before": "1/2", "after": "3/10"}
    assert "nowhere.toml" in feldsher("odds pool 1 --rules nowhere.toml", code=1)
    assert "needs a value" in feldsher("odds pool 1 --rules", code=2)


def test_an_action_takes_odds_before_or_after_it(feldsher):
    for line in ("new Detroit --system demon", "add Imp --count 3", "add Gun --firearms 2"):
        feldsher(line)
    after = feldsher("shoot Gun Imp 1 --with rifle --range 9 --odds --json")
    assert feldsher("шансы выстрел Gun Imp 1 из винтовки дистанция 9 --json") == after
    assert "before the dice" in feldsher("odds roll 3 --dice 1,2,3", code=1)
    assert "no odds" in feldsher("undo --odds", code=1)
    assert "nobody's sheet" in feldsher("round --odds")
    for number in (1, 2, 3):
        feldsher(f"hit Imp {number} 7 lethal")
    assert feldsher("wait 20m --odds").count("25.0%") == 6  # one table: dead, and any damage


@pytest.mark.parametrize(("lang", "delimiter", "half"), [("en", ",", "0.5"), ("ru", ";", "0,5")])
def test_csv_opens_in_a_spreadsheet_and_a_name_is_no_formula(feldsher, tmp_path, lang, delimiter, half):
    path = tmp_path / "шансы.csv"
    for line in ("new Detroit --system demon", "add =SUM(A1) --stamina 1", "hit =SUM(A1) 7 lethal"):
        feldsher(line)
    feldsher(f'odds wait 20m --csv "{path}" --lang {lang}')
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    who, _, value, exact = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=delimiter))[1]
    assert (who, value, exact) == ("'=SUM(A1)", half, "1 / 2")
    assert feldsher(f"odds pool 1/2 --difficulty 6/7 --csv - --lang {lang}").splitlines()[1].split(delimiter)[:2] == [
        "1",
        half,
    ]
    assert "must end in .csv" in feldsher("odds pool 1 --csv campaigns.db", code=1)
    assert "cannot be written" in feldsher(f'odds pool 1 --csv "{tmp_path}/no/such.csv"', code=1)


def test_a_refused_question_does_not_offer_to_be_forced(feldsher):
    said = feldsher("odds shot --pool 3 --with rifle --range 900", code=1)
    assert "400 m at most" in said and not says(said, MAY_FORCE)


def test_a_games_question_words_are_those_of_its_questions():
    _, *later = GAMES
    assert {key: set(words.split()) for key, words in QUESTION_WORDS.items()} == {
        game.key: {word for each in odds_of(game.key).questions for word in each.verb.spellings()} for game in later
    }
