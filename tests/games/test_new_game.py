"""A game is its folder and its line in the registry. Nothing else knows of it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import feldsher

SOURCE = Path(feldsher.__file__).parent

GAME = """
from typing import Annotated

from feldsher.core.cards import Card, Overview
from feldsher.core.commands import Action, Verb
from feldsher.core.party import Member, Party
from feldsher.core.settings import Label, Small
from feldsher.core.common_fields import NewName
from feldsher.core.world import Game, HouseRules
from feldsher.core.definitions import SettingsGroup
from feldsher.text import Term, Text, as_text


class Start(SettingsGroup, frozen=True):
    luck: Annotated[Small, Label("L1", "Luck to begin with.", "Удача в начале игры.", ask_first=True)]
    unlabelled: bool


class Rules(HouseRules, frozen=True, eq=False):
    start: Start


class Mouse(Member, frozen=True, kw_only=True):
    luck: int


class State(Party[Mouse], frozen=True, kw_only=True):
    pass


class Add(Action, frozen=True, kw_only=True):
    verb = Verb("add", "добавить", "party", Text("Add a mouse", "Добавить мышь"), Text("add Pip", "добавить Пип"))
    name: NewName

    def play(self, dice, rules, state):
        return state.recruit(dice, Mouse(name=self.name, luck=rules.start.luck), None)


def card(mouse):
    well, luck = Term("well", "в порядке", "well"), as_text(str(mouse.luck))
    return Card(name=mouse.name, about=luck, status=well, health=luck, hurt=False, hidden=mouse.hidden)


GAME = Game(
    key="mice",
    rules=Rules,
    state=State,
    actions=(Add,),
    check=lambda rules, state: None,
    overview=lambda rules, state: Overview(cards=tuple(map(card, state.characters))),
    describe=lambda rules, state, lang: {"characters": [{"name": c.name, "luck": c.luck} for c in state.characters]},
    in_danger=lambda rules, state: (),
    demo_party=Text("add Pip", "добавить Пип"),
    demo_scene=Text("add Tom", "добавить Том"),
)
"""

EVENING = """
import sys
from feldsher.cli.main import main
for line in sys.argv[1:]:
    assert main(line.split()) == 0, line
assert {name for name in sys.modules if name.startswith("feldsher.games.") and name.endswith(".files")} == set()
"""


def test_nothing_outside_a_game_names_it():
    # The package's own docstring says what the product is for, and a new game has no older format to migrate.
    allowed = (SOURCE / "games", SOURCE / "migrations", SOURCE / "__init__.py")
    named = [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in SOURCE.rglob("*.*")
        if path.suffix in (".py", ".js", ".css", ".html", ".sql") and not any(map(path.is_relative_to, allowed))
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(r"(?i)dnd|d&d|\b5e\b|demon(?!str)|\bднд|демон(?!стр)", line)
    ]
    assert named == []


def test_a_third_game_needs_only_its_folder_and_one_line(tmp_path):
    games = shutil.copytree(SOURCE, tmp_path / "feldsher") / "games"
    registry = (games / "__init__.py").read_text(encoding="utf-8")
    registry = registry.replace("Vocabulary(\n", 'Vocabulary(\n    Term("Mice", "Мыши", "mice"),\n')
    (games / "mice").mkdir()
    for name, text in {
        "__init__.py": registry,
        "mice/__init__.py": "",
        "mice/game.py": GAME,
        "mice/rules.toml": "[start]\nluck = 3\nunlabelled = true\n",
    }.items():
        (games / name).write_text(text, encoding="utf-8")
    lines = [
        *("new Barn --system mice", "add Pip", "rules", "rules set luck 5", "add Tom", "add Ann", "undo", "show"),
        *("rules write ours.toml --lang ru", "import ours.toml", "export page.html", "export barn.json"),
        *("import barn.json --name Copy", "show --campaign Copy --json"),
    ]
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", EVENING, *lines],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    shown = json.loads(done.stdout.splitlines()[-1])["characters"]
    assert [(each["name"], each["luck"]) for each in shown] == [("Pip", 3), ("Tom", 5)]
    written = (tmp_path / "ours.toml").read_text(encoding="utf-8")
    assert "# ★ L1. Удача в начале игры.\nluck = 5\n" in written
    assert tomllib.loads(written) == {"start": {"luck": 5, "unlabelled": True}}
    assert "Luck to begin with." in (tmp_path / "page.html").read_text(encoding="utf-8")
