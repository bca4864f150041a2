import io
import json
import os
import subprocess
import sys

import pytest
from saying import says

from feldsher.cli.tools import tools
from feldsher.core.options import NOT_ROLLED
from feldsher.games import GAMES, load_game
from feldsher.games.dnd5e.model.words import RISK, WOUND_AT_ONCE, WOUND_OPENS
from feldsher.play.lines.commands import COMMANDS

BOR = "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --con-save"


@pytest.fixture
def saltmarsh(feldsher):
    feldsher("new Saltmarsh --system dnd5e")
    feldsher(BOR)
    return feldsher


def test_a_hit_says_what_happened_why_and_what_is_due(saltmarsh):
    assert saltmarsh("hit bor 2d6+4 fire --crit --dice 4,6").splitlines()[:8] == [
        "#2 hit Bor 2d6+4 fire --crit",
        "  Rolling fire damage: 2d6 [4 6] → 14",
        "  Bor takes a critical hit for 14 fire damage [H1]",
        "  Bor: HP 40 → 26 of 40",
        "  Bor: damage 14, wound threshold 14 — a wound may open [W1]",
        "  Bor gains an injury token for the critical hit (fire damage, 1 in all) [T3]",
        "  Bor  ████████░░░░ HP 26/40 · 1 risk · tokens: fire ×1",
        "? Bor: a confirmation save at DC 14 when the turn ends → end-turn",
    ]


def test_the_log_is_read_in_either_language_whichever_it_was_played_in(saltmarsh):
    saltmarsh("урон bor 5 огонь --язык ru")
    assert "Bor takes 5 fire damage" in saltmarsh("log")
    assert "Bor получает 5 урона огнём" in saltmarsh("log 2 --lang ru")


def test_json_has_english_keys_and_values_in_any_language(saltmarsh):
    hit = json.loads(saltmarsh("урон Bor 1к6 огонь крит кости 3 --json --lang ru"))
    assert (hit["entry"], hit["author"], hit["audience"]) == (2, "GM", "everyone")
    assert hit["rolls"] == [{"who": None, "why": "damage", "sides": 6, "faces": [3], "total": 3}]
    assert json.loads(saltmarsh("show bor --json --lang ru"))["tokens"] == {"fire": 1}


def test_set_says_what_it_changed(saltmarsh):
    assert "HP 40/40 → 12/40" in saltmarsh("set Bor --hp 12")


def test_exit_codes_tell_a_refusal_from_a_malformed_line(saltmarsh):
    assert "Did you mean “Bor”" in saltmarsh("hit Borr 3 fire", code=1)
    assert "The GM can overrule this with --force." in saltmarsh("recover Bor", code=1)
    assert "does not take “--loud”" in saltmarsh("hit Bor 3 fire --loud", code=2)
    assert "ru or en" in saltmarsh("show --lang fr", code=2)
    assert len(json.loads(saltmarsh("log --json"))["entries"]) == 1


def test_one_file_holds_many_campaigns(saltmarsh):
    saltmarsh("новая Детройт демон")
    assert "already a campaign" in saltmarsh("new детройт --system dnd5e", code=1)
    saltmarsh("hit Bor 3 fire --campaign saltmarsh")
    assert json.loads(saltmarsh("show --json"))["system"] == "demon"
    assert "Did you mean “Saltmarsh”" in saltmarsh("use Saltmrash", code=1)
    saltmarsh("use SALTMARSH")
    assert "HP 37/40" in saltmarsh("show")
    assert "» Saltmarsh · D&D 5e · 2 entries" in saltmarsh("campaigns")


def test_a_campaign_keeps_its_own_copy_of_its_rules(feldsher, tmp_path):
    rules = tmp_path / "наши.toml"
    rules.write_text("[wounds]\nenabled = false\n", encoding="utf-8-sig")
    feldsher(["new", "A", "--system", "dnd5e", "--rules", str(rules)])
    rules.write_text("[wounds]\nenabeld = false\n", encoding="utf-8")
    assert "enabeld" in feldsher(["new", "B", "--system", "dnd5e", "--rules", str(rules)], code=1)
    feldsher(BOR)
    assert not says(feldsher("hit Bor 30 fire"), RISK, WOUND_AT_ONCE, WOUND_OPENS)
    assert len(json.loads(feldsher("campaigns --json"))["campaigns"]) == 1


def test_a_name_stays_text(saltmarsh):
    saltmarsh(["add", "[red]:smile:{x}[/]", "--monster", "--hp", "3"])
    assert "[red]:smile:{x}[/]" in saltmarsh("show")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_demo_help_and_plain_dice_need_no_campaign_and_leave_no_file(feldsher, database, lang):
    shown = feldsher(f"demo --lang {lang}")
    assert "[T3]" in shown and "[M3]" in shown
    assert "D&D 5e" in feldsher(f"--help --lang {lang}")
    assert "= 12" in feldsher(f"roll 2d6+3 --dice 4,5 --lang {lang}")
    assert "feldsher " in feldsher(f"show --lang {lang}", code=1)
    assert not database.parent.exists()


@pytest.mark.parametrize("game", [game.key for game in GAMES])
def test_every_command_has_help_with_an_example(feldsher, game):
    feldsher(f"new A --system {game}")
    for command in (*(action for action in load_game(game).actions if action.typed), *COMMANDS, *tools()):
        assert "feldsher " in feldsher([command.verb.name.ru, "--help", "--lang", "ru"]).partition("Примеры")[2]


def test_dice_are_asked_for_on_standard_input(saltmarsh, monkeypatch):
    saltmarsh("token Bor fire")
    monkeypatch.setattr("sys.stdin", io.StringIO("12\n"))
    assert "the input has ended" in saltmarsh("end-combat --dice ask", code=1)
    monkeypatch.setattr("sys.stdin", io.StringIO("12\n9\n"))
    assert [roll["total"] for roll in json.loads(saltmarsh("end-combat --dice ask --json"))["rolls"]] == [12, 9]


def test_with_no_terminal_a_deadly_wait_goes_ahead(saltmarsh):
    saltmarsh("set Bor --dies-in 1")
    assert "the count runs out" in saltmarsh("wait 1m")


@pytest.mark.parametrize("encoding", ["ascii", "cp866", "cp1252"])
def test_output_survives_any_code_page(saltmarsh, encoding):
    env = {**os.environ, "PYTHONIOENCODING": encoding, "FELDSHER_LANG": "ru"}
    done = subprocess.run([sys.executable, "-m", "feldsher", "show"], env=env, capture_output=True, check=True)
    assert "████ хиты 40/40" in done.stdout.decode("utf-8")


@pytest.mark.parametrize(("system", "word"), [("ru_RU.UTF-8", "Фельдшер"), ("de_DE.UTF-8", "Feldsher")])
def test_the_language_is_the_systems_unless_chosen(feldsher, monkeypatch, system, word):
    monkeypatch.delenv("FELDSHER_LANG")
    monkeypatch.setenv("LC_ALL", system)
    assert feldsher("--version").startswith(word)


@pytest.mark.parametrize(
    "line", ["new Other --system demon", "rules write FILE", "code", "delete-campaign Saltmarsh --yes"]
)
def test_odds_on_a_command_that_rolls_nothing_changes_nothing(saltmarsh, tmp_path, line):
    words = [str(tmp_path / "ours.toml") if word == "FILE" else word for word in line.split()]
    assert says(saltmarsh([*words, "--odds"], 1), NOT_ROLLED)
    assert [each["campaign"] for each in json.loads(saltmarsh("campaigns --json"))["campaigns"]] == ["Saltmarsh"]
    assert not (tmp_path / "ours.toml").exists()


def test_a_tilde_is_the_home_folder_wherever_a_file_is_named(saltmarsh, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    saltmarsh("rules write ~/ours.toml --system demon")
    saltmarsh("new Other --system demon --rules ~/ours.toml")
    saltmarsh("odds pool 3 --rules ~/ours.toml --csv ~/pool.csv")
    assert (tmp_path / "pool.csv").exists()
