"""What the manual shows is what programs may rely on, so each thing in it is held against the product.

Its transcripts and Python examples are run by `test_docs.py`, and its routes are checked by `web/test_api.py`.
"""

import dataclasses
import inspect
import json
import re
from contextlib import suppress
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import get_args

import pytest

import feldsher as public
from feldsher import odds
from feldsher.chat.conversation.routing import own_commands
from feldsher.chat.discord.slash import Do
from feldsher.cli.tools import tools
from feldsher.cli.tools.odds import OddsTool, with_own_flags
from feldsher.core.parsing.line import find_verb, parse, split
from feldsher.core.parsing.line_parser import LineParser
from feldsher.house_rules.rulebook import settings_of
from feldsher.house_rules.rules_file import read_settings
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text import Refusal
from feldsher.web.schemas import Code

ROOT = Path(__file__).parents[2]
FOR_DEVELOPERS = ("architecture", "measurements", "changes")
PAGES = [p for p in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]) if p.stem not in FOR_DEVELOPERS]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())

# The terminal takes these out, with their values, before a line is parsed.
TERMINAL_FLAGS = {"--lang", "--язык", "--campaign", "--кампания"}
# Besides each game's ready party.
CAST = {
    ("dnd5e", "en"): "summon ogre; summon troll; summon wolf; summon vampire; summon assassin; "
    "summon mage; summon ghoul; summon lich; summon purple worm --name Worm; summon adult red dragon --name Ash; "
    "summon hill giant --name Grum; remember Grum --as Giant Chief; remove Goblin; summon goblin",
    ("dnd5e", "ru"): "призвать огра; призвать тролля; призвать волка; призвать вампира; призвать гоблина имя Убийца; "
    "призвать мага; призвать упыря; призвать взрослого красного дракона имя Эш; "
    "призвать гоблина имя Шнырь; призвать огра имя Грум; запомнить Грум как Вождь великанов; убрать Гоблин; "
    "призвать гоблина; вооружить Мия «Огненный шар» урон 8к6 огонь спасбросок ловкость сл 14",
    ("demon", "en"): "add Ann; add Bob; add Nurse",
    ("demon", "ru"): "добавить Аня; добавить Боря; добавить Нина",
}
OWN = {"dnd5e": "tests/own/battle_master.toml", "demon": "docs/examples/evocations.toml"}
# What looks like a whole command, and is a part of one, a value, or another program's.
NOT_COMMANDS = {
    *("add --monster", "hit --save", "set --wounds 0", "hit 1d4 fire", "урон 1к4 огонь", "задать раны 0"),
    *("медик Ада медицина 5", "также Нина:Гриф", "имя Бор", "это-лист Бор", "это-лист Борр"),
    *("спасбросок Телосложения", "проверка Силы", "проверка базовой характеристики", "set --class", "set --no-feature"),
    *("/api", "/docs", "/newbot", "/setjoingroups", "--local"),
}


def quoted_in(text):
    spans = re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", text))
    return [span for each in spans if (span := " ".join(each.split())) not in NOT_COMMANDS]


def table_under(heading, page="programming.md"):
    """The cells of each row of the tables with this heading in their first column."""
    tables = re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", (ROOT / "docs" / page).read_text("utf-8"))
    return [[cell.strip() for cell in row.split("|")[1:-1]] for table in tables for row in table.splitlines()]


@cache
def campaigns():
    made = []
    for (system, lang), lines in CAST.items():
        made.append(catalog.create_demo(Store(), "Manual", system, lang, read_settings(ROOT / OWN[system])))
        for line in lines.split("; "):
            made[-1].perform(made[-1].read(split(line)))
    return made


def is_a_line(quoted):
    """It opens as a command is run, has a name or a flag after a small first word, or is a verb and two more words."""
    if re.search("…|NAME|ИМЯ| = ", quoted):
        return False  # a pattern or a condition
    words = quoted.split()
    if len(words) > 2 and any(find_verb(words, campaign.commands) for campaign in campaigns()):
        return True
    return re.match(r"feldsher [a-zа-я]|/[a-z]+( |$)|[a-zа-яё][\w-]+ ([a-zа-я]+ )?(--[a-z]|[A-ZА-Я][a-zа-я])", quoted)


def read(line, campaign):
    words = split(re.sub(rf"^feldsher |^/| --json| ({'|'.join(TERMINAL_FLAGS)}) \S+", "", line))
    if line.startswith("/") and len(words) == 1:  # only named
        return find_verb(words, (*campaign.commands, *own_commands(), Do))
    if words[0] in ("odds", "шансы") and find_verb(words[1:], odds.questions()):
        asked = parse(OddsTool, words[1:], None).command
        return odds.read_question(with_own_flags(asked).words, campaign.world())
    if found := find_verb(words, own_commands() if line.startswith("/") else tools()):
        return parse(*found, campaign.world())
    return campaign.read(words)


def is_read(line):
    for campaign in campaigns():
        with suppress(Refusal):
            if read(line, campaign):
                return True
    return False


@every_page
def test_each_command_is_read_as_it_is_shown(page):
    lines = list(filter(is_a_line, quoted_in(page.read_text(encoding="utf-8"))))
    assert [line for line in lines if not is_read(line)] == []


def test_the_commands_are_found_in_the_manual_at_all():
    assert sum(bool(is_a_line(each)) for page in PAGES for each in quoted_in(page.read_text(encoding="utf-8"))) > 300


@every_page
def test_each_flag_shown_alone_belongs_to_some_command(page):
    commands = {*(c for each in campaigns() for c in each.commands), *tools(), *own_commands(), *odds.questions()}
    parsers = [LineParser(command, [], None) for command in commands]
    flags = {each.split()[0] for each in quoted_in(page.read_text(encoding="utf-8")) if each.startswith("--")}
    assert {
        flag for flag in flags - TERMINAL_FLAGS - {"--json"} if not any(each.named(flag) for each in parsers)
    } == set()


@every_page
def test_each_setting_exists(page):
    settings = [settings_of(each.world().rules) for each in campaigns()]
    keys = re.findall(r"`([a-z_]+)\.([a-z_]+) = ", page.read_text(encoding="utf-8"))
    assert [(part, key) for part, key in keys if not any(key in each.get(part, ()) for each in settings)] == []


def keys_in(cell):
    """Less the values that follow a key in brackets."""
    return set(quoted_in(re.sub(r"\(.*?\)", "", cell)))


def test_an_entry_and_the_sheets_have_the_keys_shown(feldsher):
    def ask(line):
        return json.loads(feldsher(f"{line} --json"))

    for line in ("new Detroit --system demon", "add Vic", "item Betsy --kind sawn-off"):
        ask(line)
    demon, pool = ask("show"), ask("roll 3 --seed 1")["rolls"][0]
    for line in ("new Saltmarsh --system dnd5e", "add Imp --monster --hp 9", "effect Imp prone"):
        ask(line)
    dnd5e, entry = ask("show"), ask("hit Imp 2d4dl1 fire --seed 1")
    described = {
        "A D&D character": dnd5e["characters"][0],
        "A Demon character": demon["characters"][0],
        "A thing": demon["items"][0],
        "An effect": dnd5e["characters"][0]["effects"][0],
    }
    assert {of: keys_in(keys) for of, keys in table_under("Of")} == {of: set(each) for of, each in described.items()}

    rows = dict(table_under("Key"))
    assert set().union(*map(keys_in, rows), ["target"]) == set(entry)
    assert set(re.findall(r'"(\w+)"', rows["`notes`"])) <= set(entry["notes"][0])
    assert set(re.findall(r'["`](\w+)["`]', rows["`rolls`"])) == {*entry["rolls"][0], *pool}
    whole = re.search(r"(?s)`show` gives (.*?)\. ", (ROOT / "docs" / "programming.md").read_text("utf-8"))[1]
    assert keys_in(whole) == {*dnd5e, *demon}


def test_python_has_the_calls_shown_with_their_parameters_and_exports_no_others():
    exported = set()
    for calls, about in table_under("Call"):
        name, _, parameters = calls.strip("`").partition("(")
        path = name if name.partition(".")[0] in public.__all__ else f"Campaign.{name}"
        exported.add(path.partition(".")[0])
        found = attrgetter(path)(public)
        if dataclasses.is_dataclass(found):
            assert keys_in(about) == {field.name for field in dataclasses.fields(found)}
        elif parameters:
            bare = (each.replace(annotation=each.empty) for each in inspect.signature(found).parameters.values())
            signature = inspect.Signature([each for each in bare if each.name != "self"])
            assert str(signature).replace("'", '"') == f"({parameters}"
    assert exported == set(public.__all__)


def test_a_refusal_over_http_has_the_codes_shown():
    assert {code for _, codes, _ in table_under("Status", "http-api.md") for code in quoted_in(codes)} == set(
        get_args(Code)
    )
