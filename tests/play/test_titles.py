"""The sentence that heads an entry."""

import random
import re
from pathlib import Path

import pytest
from evenings import A_CALLED_RULE, WAYS_TO, new_campaign, play, random_line

from feldsher import files
from feldsher.core.parsing.line import split
from feldsher.games import GAMES, load_game
from feldsher.play.permissions import ONLOOKER
from feldsher.play.titles import LONGEST, SOMETHING, title_of
from feldsher.storage.store import Store
from feldsher.text import LANGUAGES
from feldsher.web.views.log import entry_view

AXE = "arm Bor Greataxe --to-hit 7 --damage 1d12+4 --type slashing"
WIZARD = "set Mia --class wizard:5 --spell fireball"
BREATH = "attack Drake Bor --with breath --also Mia"
# A flag, a blank that was not filled, or a value that has no words.
RAW = re.compile(r"--|[{}=_]|None|\(\)")


def last(system, *lines):
    campaign = new_campaign(system)
    for line in lines:
        assert play(campaign, line), line
    return campaign, campaign.last()


@pytest.mark.parametrize("system", [game.key for game in GAMES])
def test_every_action_has_a_title(system):
    game = load_game(system)
    assert set(game.actions) == set(game.telling.titles)


@pytest.mark.parametrize("system", [game.key for game in GAMES])
def test_a_title_is_a_sentence_whatever_the_action_holds(system):
    rng, seen = random.Random(1), set()
    campaign = new_campaign(system, rules=A_CALLED_RULE)
    typed = [action for action in campaign.game.actions if action.typed]
    for action in typed:
        start = campaign.last()
        for line in WAYS_TO[system].get(action.verb.name.en, ()):
            play(campaign, line)
        tries = (play(campaign, random_line(campaign, rng, actions=[action])) for _ in range(200))
        record = next(filter(None, tries))
        seen.add(record.verb)
        assert record.title not in (record.line, SOMETHING)
        assert re.search("[а-я]", record.title.ru), record.title
        for lang in LANGUAGES:
            title = record.title.say(lang)
            assert title[0].isupper() and not RAW.search(title), title
        for _ in range(campaign.last() - start):
            play(campaign, "undo")
    assert len(seen) == len(typed)


@pytest.mark.parametrize(
    ("system", "lines", "en", "ru"),
    [
        (
            "dnd5e",
            [AXE, "attack Bor Goblin 2"],
            "Bor attacks Goblin 2 with Greataxe",
            "Bor атакует: Goblin 2 (Greataxe)",
        ),
        ("dnd5e", ["attack Bor Mia --to-hit 1 --damage 1 --type fire"], "Bor attacks Mia", "Bor атакует: Mia"),
        (
            "dnd5e",
            [WIZARD, "add Goblin --monster --hp 7 --count 1", "cast Mia fireball --at Goblin --at Bor"],
            "Mia casts Fireball: Goblin 1–3, Bor",
            "Mia колдует «Огненный шар»: Goblin 1–3, Bor",
        ),
        ("dnd5e", ["order Mia Bor", "next"], "Mia's turn", "Ходит Mia"),
        ("dnd5e", ["rest short"], "A short rest", "Короткий отдых"),
        ("dnd5e", ["wait 18d"], "Time passes: 18 days", "Проходит 18 дней"),
        ("dnd5e", ["check Ada stealth"], "Stealth check: Ada", "Проверка Скрытности: Ada"),
        ("dnd5e", ["rest long", "undo"], "Undone — A long rest", "Отменено — Продолжительный отдых"),
        ("dnd5e", ["turn Bor", "undo", "redo"], "Redone — Bor's turn", "Возвращено — Ходит Bor"),
        ("dnd5e", ["turn Bor", "amend 5 turn Mia"], "Amended — Mia's turn", "Исправлено — Ходит Mia"),
        (
            "dnd5e",
            ["turn Bor", "amend 5 turn Mia", "note x", "undo 5"],
            "Struck out — Mia's turn",
            "Вычеркнуто — Ходит Mia",
        ),
        (
            "dnd5e",
            ["turn Bor", "amend 5 turn Mia", "undo"],
            "A correction is undone — Mia's turn",
            "Отменена правка — Ходит Mia",
        ),
        (
            "demon",
            ["shoot Gun Vic --with Betsy --range 4 --both-barrels"],
            "Gun shoots at Vic (Betsy, both barrels)",
            "Gun стреляет: Vic (Betsy, дуплет)",
        ),
        (
            "demon",
            ["attack 5 Vic --with club --strength 3"],
            "Someone attacks Vic (club)",
            "Некто атакует: Vic (дубинка)",
        ),
        ("demon", ["roll dexterity+brawl --by Doc"], "Doc rolls Dexterity + Brawl", "Doc бросает: Ловкость + Драка"),
    ],
)
def test_what_a_title_says(system, lines, en, ru):
    campaign, number = last(system, *lines)
    title = campaign.entry(number).title
    assert (title.en, title.ru) == (en, ru)


def test_an_attack_keeps_its_name_when_the_attacker_has_left():
    campaign, number = last("dnd5e", "summon young-red-dragon --name Drake", BREATH, "remove Drake")
    assert campaign.entry(number - 1).title.ru == "Drake атакует: Bor, Mia (Огненное дыхание)"


def test_an_action_has_a_title_before_it_is_played():
    campaign, _ = last("dnd5e", AXE)
    for line, title in (("attack Bor Mia", "Bor attacks Mia with Greataxe"), ("undo 5", "Striking out entry 5")):
        assert title_of(campaign.world(), campaign.read(split(line)).command).en == title


def test_a_long_list_is_cut_and_a_long_note_goes_on_below():
    names, text = ["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus"], "word " * 40 + "end"
    campaign, number = last(
        "dnd5e", *(f"add {name} --monster --hp 1" for name in names), f"remove {' '.join(names)}", f"note {text}"
    )
    assert campaign.entry(number - 1).title.en == "Taken out of the game: Ann, Bea, Cy, Di and 3 more"
    view = entry_view(campaign.entry(number), campaign.world().overview().aloud, "en")
    assert len(view.title) <= LONGEST and view.title.endswith("word…")
    assert text in view.results[0].parts[0].text


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (["add Imp --monster --hp 9 --hidden", "hit Bor 3 fire --also Imp"], "Bor takes damage"),
        (["add Imp --monster --hp 9 --hidden", "attack Imp Bor --damage 3 --type fire --to-hit 30"], SOMETHING.en),
        (["summon troll --name Grum"], "Grum joins the game"),
        (["summon troll --name Grum", "effect Goblin 1 regeneration-troll"], "The effect “???”: Goblin 1"),
        (["turn Bor", "amend 5 roll d20 --secret"], "Amended — Something happens"),
    ],
)
def test_what_players_read_of_a_secret(lines, title):
    campaign, number = last("dnd5e", *lines)
    assert campaign.entry(number, ONLOOKER).title.en == title


@pytest.mark.parametrize("released", ["format-1", "format-2"])
@pytest.mark.parametrize("system", [game.key for game in GAMES])
def test_a_released_log_has_titles_and_results(released, system):
    exported = (Path(__file__).parents[1] / "release" / released / f"{system}.json").read_bytes()
    for record in files.import_file(Store(), None, exported, "").campaign.log(count=500):
        assert record.title != record.line and not RAW.search(record.title.ru), record.title
        assert SOMETHING.en not in record.title.en
        if record.kind == "action":
            shown = " ".join(part.text.en for result in record.results() for part in result.parts)
            assert all(note.text.en in shown for note in record.notes if note.tone != "routine")
