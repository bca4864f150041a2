"""What each key of an effect means: it is picked by its label or typed in a cell, in each language, and then played.

A line for the builder is the labels to pick and the values to type, in the order of the sentence, with `|` between.
"""

import re
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest
from bringing import EventHandler
from demon import mortals
from tables import Table

from feldsher import Refusal
from feldsher.core.effects.fields import EFFECT
from feldsher.core.effects.keys import effects_brought, effects_named, in_words
from feldsher.core.sentences.grammar import grammar_of
from feldsher.core.sentences.records import FileOnly
from feldsher.core.sentences.saying import steps
from feldsher.core.sentences.slots import One, Piece, Several
from feldsher.games.demon.model import mechanics as demon
from feldsher.games.dnd5e.files import mechanics_cells
from feldsher.games.dnd5e.model import mechanics as dnd5e
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.storage.repository import plain
from feldsher.text import LANGUAGES

DOCS = Path(__file__).parents[2] / "docs"
EFFECTS = {"dnd5e": dnd5e.Effect, "demon": demon.Effect}
# What is no key with words of its own.
NOT_KEYS = {"name", "also", "text", "lasts", "rules", "survives"}
CAST = (
    "add Bor --hp 20 --max-hp 40 --con 10 --level 4 --hit-die d8 --ac 10",
    "add Orc --monster --hp 50 --ac 10 --resist slashing --unless magical",
)
SAVE, CLAW = "hit Bor 8 fire --save wis --dc 10", "attack Orc Bor --to-hit 0 --damage 1d4 --type cold"


class Meaning(NamedTuple):
    """`play` is lines, each with its dice, and what Bor's sheet must then say. `given` stands for gaining the key."""

    en: str
    ru: str
    cells: tuple[str, ...]
    play: list


given = object()


class Refused(NamedTuple):
    line: str


MEANINGS = [
    Meaning(
        "advantage on… | Wisdom saves",
        "преимущество на… | спасброски Мудрости",
        ("advantage: wis save", "преимущество: спасброски Мудрости"),
        [given, (SAVE, 2, 15), {"hp": 16}],
    ),
    Meaning(
        "disadvantage on… | Wisdom saves",
        "помеха на… | спасброски Мудрости",
        ("disadvantage: wis save", "помеха: спасброски Мудрости"),
        [given, (SAVE, 2, 15), {"hp": 12}],
    ),
    Meaning(
        "always fails… | saves that the GM calls for",
        "всегда проваливает… | спасброски по требованию мастера",
        ("fails: called save", "провал: спасброски (заявленные)"),
        [given, SAVE, {"hp": 12}],
    ),
    Meaning(
        "every hit is a critical for… | incoming attacks",
        "при попадании критами становятся… | атаки по персонажу",
        ("critical: incoming attack", "крит: атаки по персонажу"),
        [given, (CLAW, 12, 3, 4), {"hp": 13}],
    ),
    Meaning(
        "a bonus or a penalty to a roll… | +2 | saves",
        "бонус или штраф к броску… | 2 | спасброски",
        ("bonus: save +2", "бонус: спасброски +2"),
        [given, (SAVE, 8), {"hp": 16}, (SAVE, 7), {"hp": 8}],
    ),
    Meaning(
        "a bonus or a penalty to a roll… | -1d4 | saves",
        "бонус или штраф к броску… | −1к4 | спасброски",
        ("penalty: save -1d4", "штраф: спасброски −1к4"),
        [given, (SAVE, 12, 3), {"hp": 12}],
    ),
    Meaning("AC… | +2", "КД… | +2", ("AC: 2", "КД: 2"), [given, (CLAW, 11), (CLAW, 12, 3), {"hp": 17}]),
    Meaning("speed… | -10", "скорость… | −10", ("speed -10", "скорость: -10"), [given, {"speed": 20}]),
    Meaning("speed is doubled", "скорость вдвое больше", ("doubles speed", "двойная скорость"), [given, {"speed": 60}]),
    Meaning("speed is halved", "скорость вдвое меньше", ("halves speed", "скорость вдвое"), [given, {"speed": 15}]),
    Meaning(
        "speed is at most… | 5", "скорость не выше… | 5", ("top speed: 5", "скорость не выше: 5"), [given, {"speed": 5}]
    ),
    Meaning(
        "maximum HP… | +5",
        "максимум хитов… | +5",
        ("max HP: 5", "максимум хитов: 5"),
        [given, {"max_hp": 45, "hp": 20}],
    ),
    Meaning(
        "maximum HP are halved",
        "максимум хитов вдвое меньше",
        ("halves max HP", "максимум хитов вдвое"),
        [given, {"max_hp": 20}],
    ),
    Meaning(
        "resistance to… | fire damage",
        "сопротивление… | урону огнём",
        ("resist: fire", "сопротивление: огонь"),
        [given, "hit Bor 4 fire", {"hp": 18}, "hit Bor 4 cold", {"hp": 14}],
    ),
    Meaning(
        "immunity to… | all damage",
        "иммунитет к… | любому урону",
        ("immune: all", "иммунитет: любой"),
        [given, "hit Bor 4 fire", {"hp": 20}],
    ),
    Meaning(
        "vulnerability to… | fire damage",
        "уязвимость к… | урону огнём",
        ("vulnerable: fire", "уязвимость: огонь"),
        [given, "hit Bor 4 fire", {"hp": 12}],
    ),
    Meaning(
        "healing by… | a potion | restores half, rounded down",
        "лечение… | зельем | даёт половину хитов, с округлением вниз",
        ("healing: potion half", "лечение: зелье половина"),
        [given, "heal Bor 5 --magic 0", {"hp": 22}, "heal Bor 5 --magic 1", {"hp": 27}],
    ),
    Meaning(
        "healing by… | a spell | restores half, rounded up",
        "лечение… | заклинанием | даёт половину хитов, с округлением вверх",
        ("healing: spell half up", "лечение: заклинание половина вверх"),
        [given, "heal Bor 5 --magic 1", {"hp": 23}, "heal Bor 5 --magic 0", {"hp": 28}],
    ),
    Meaning(
        "healing by… | any means | restores nothing",
        "лечение… | любым способом | не возвращает хитов",
        ("healing: any none", "лечение: любое ничего"),
        [given, "heal Bor 5", {"hp": 20}],
    ),
    Meaning(
        "healing by… | a hit die | restores… | -2",
        "лечение… | костью хитов | даёт… | -2",
        ("healing: hit die -2", "лечение: кость хитов -2"),
        [given, "rest short", ("recover Bor", 5), {"hp": 23}, "heal Bor 5", {"hp": 28}],
    ),
    Meaning(
        "no actions", "не совершает действий", ("denies: actions", "лишает: действий"), [given, Refused("act Bor")]
    ),
    Meaning(
        "no reactions", "не совершает реакций", ("denies: reaction", "лишает: реакции"), [given, {"reaction": False}]
    ),
    Meaning(
        "cannot concentrate",
        "не может держать концентрацию",
        ("denies: concentration", "лишает: концентрации"),
        [given, "effect Bor concentrating", {"effects": []}],
    ),
    Meaning(
        "gains no temporary HP",
        "не получает временных хитов",
        ("denies: temp HP", "лишает: временных хитов"),
        [given, "temp Bor 5", {"temp_hp": 0}],
    ),
    Meaning(
        "a long rest returns no hit dice",
        "отдых не возвращает кости хитов",
        ("denies: hit dice", "лишает: костей хитов"),
        [given, "set Bor --hit-dice 1", "rest long", {"hit_dice": 1, "hp": 40}],
    ),
    Meaning(
        "a long rest does no good",
        "продолжительный отдых не идёт впрок",
        ("denies: long rest", "лишает: продолжительного отдыха"),
        [given, "rest long", {"hp": 20}],
    ),
    Meaning(
        "a short rest takes… | 3",
        "короткий отдых длится… | 3",
        ("short rest hours: 3", "часов короткого отдыха: 3"),
        [given, "rest short", {"clock": 3 * 3600}],
    ),
    Meaning(
        "a long rest takes… | 11",
        "продолжительный отдых длится… | 11",
        ("long rest hours: 11", "часов продолжительного отдыха: 11"),
        [given, "rest long", {"clock": 11 * 3600}],
    ),
    Meaning(
        "as each turn ends, loses… | 3",
        "в конце хода теряет… | 3",
        ("turn end loss: 3", "потеря хитов за ход: 3"),
        [given, "turn Bor", {"hp": 20}, "end-turn", {"hp": 17}],
    ),
    Meaning(
        "a potion leaves the effect… | Grappled",
        "после зелья остаётся эффект… | Захват",
        ("after potion: Grappled", "после зелья: Захват"),
        [given, {"speed": 30}, "heal Bor 1 --magic 0", {"speed": 0}],
    ),
    Meaning(
        "brings the effect… | Grappled",
        "даёт вдобавок эффект… | Захват",
        ("conditions: Grappled", "состояния: Захват"),
        [given, {"speed": 0}],
    ),
    Meaning(
        "wards off the effect… | Grappled",
        "защищает от эффекта… | Захват",
        ("prevents: Grappled", "защищает от: Захват"),
        [given, "effect Bor grappled", {"speed": 30}],
    ),
    Meaning("dies", "умирает", ("kills", "убивает"), [given, {"status": "dead"}]),
    Meaning(
        "a monster at 0 HP is down until its turn, and not dead",
        "монстр при 0 хитов не погибает до своего хода",
        (),  # a monster has no injuries
        [given, "set Bor --monster", "hit Bor 20 cold", {"status": "unconscious"}, "turn Bor", {"status": "dead"}],
    ),
    Meaning(
        "weapon attacks are magical",
        "атаки оружием считаются магическими",
        ("magic weapons", "магическое оружие"),
        [given, ("attack Bor Orc --to-hit 0 --damage 8 --type slashing", 15), {"name": "Orc", "hp": 42}],
    ),
    Meaning(
        "only in some circumstance… | Poisoned | speed is halved",
        "только при условии… | Отравление | скорость вдвое меньше",
        ("if Poisoned: halves speed", "если Отравление: скорость вдвое"),
        [given, {"speed": 30}, "effect Bor poisoned", {"speed": 15}],
    ),
    # Only an effect has these, so they have no cell.
    Meaning(
        "maximum HP… | +5 & current HP rise with the maximum",
        "максимум хитов… | +5 & с максимумом растут и текущие хиты",
        (),
        [given, {"max_hp": 45, "hp": 25}],
    ),
    Meaning(
        "speed is halved & ends on a save of… | Wisdom | 14",
        "скорость вдвое меньше & спадает при спасброске… | Мудрости | 14",
        (),
        [given, "set Bor --wis 12", "turn Bor", ("turn Bor", 12), {"speed": 15}, ("end-turn", 13), {"speed": 30}],
    ),
    Meaning(
        "speed is halved & ends with the coming of… | Poisoned",
        "скорость вдвое меньше & спадает, когда появляется эффект… | Отравление",
        (),
        [given, {"speed": 15}, "effect Bor poisoned", "lift Bor poisoned", {"speed": 30}],
    ),
    Meaning(
        "level +1… | speed… | -5 & level +1… | speed… | -10 "
        "& gaining it adds a level, and a rest that ends it takes only one",
        "степень +1… | скорость… | -5 & степень +1… | скорость… | -10 "
        "& наложение добавляет степень, а срок «до отдыха» снимает лишь одну",
        (),
        [given, {"speed": 25}, given, {"speed": 15}],
    ),
]


def picked(slot, words, lang):
    """A blank, filled from the next of these words."""
    if isinstance(slot, Several):
        return picked(slot.each, words, lang)
    if not isinstance(slot, One):
        return [Piece(next(words))]
    patterns = list(slot.patterns.values())
    label = next(words) if len(patterns) > 1 else patterns[0].label.say(lang)
    [pattern] = [each for each in patterns if each.label.say(lang) == label]
    blanks = (name for _, name in steps(pattern, lang) if name)
    return [Piece(pattern.key, {name: picked(pattern.slots[name], words, lang) for name in blanks})]


def built(game, section, line, lang):
    """As a rules file would have it."""
    changes = grammar_of(default_world(game).rules, lang).sections[section].record.slots["changes"]
    parts = (iter(each.split(" | ")) for each in line.split(" & "))
    return changes.write([piece for words in parts for piece in picked(changes, words, lang)])


def with_effect(line, lang, **rules):
    return Table("dnd5e", *CAST, rules={"effects": {"x": built("dnd5e", "effects", line, lang)}, **rules})


def with_row(row):
    return Table("dnd5e", *CAST, rules={"injuries": {"fire": [{"roll": "1+", "name": "Burn", **row}]}})


def imported(cell):
    desk = EventHandler()
    desk.take(f"roll\tname\tapplies\n1+\tBurn\t{cell}", table="fire")
    return plain(desk.rules.injuries["fire"][0])


def play(t, script, gaining):
    for step in script:
        if isinstance(step, dict):
            sheet = {"clock": t.campaign.show()["clock"], **t[step.get("name", "Bor")]}
            sheet["effects"] = [held["key"] for held in sheet["effects"] if held["key"] != "x"]
            assert {key: sheet[key] for key in step} == step
        elif isinstance(step, Refused):
            with pytest.raises(Refusal):
                t(step.line)
        else:
            t(*step) if isinstance(step, tuple) else t(gaining if step is given else step)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("meaning", MEANINGS, ids=lambda meaning: meaning.en[:40])
def test_a_key_does_what_its_label_says(meaning, lang):
    play(with_effect(getattr(meaning, lang), lang), meaning.play, "effect Bor x")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("meaning", [each for each in MEANINGS if each.cells], ids=lambda meaning: meaning.en[:40])
def test_a_key_does_what_its_cell_says(meaning, lang):
    row = imported(meaning.cells[LANGUAGES.index(lang)])
    play(with_row(row), meaning.play, "injure Bor fire --row 1")


@pytest.mark.parametrize(
    ("lang", "line", "cell"),
    [
        ("en", "only in some circumstance… | with a second such injury | speed… | -5", "if twice: speed: -5"),
        ("ru", "только при условии… | при второй такой травме | скорость… | -5", "если дважды: скорость: -5"),
    ],
)
def test_a_part_for_a_second_such_injury(lang, line, cell):
    for row in (built("dnd5e", "injuries", line, lang), imported(cell)):
        play(with_row(row), [given, {"speed": 30}, given, {"speed": 20}], "injure Bor fire --row 1")


@pytest.mark.parametrize(
    ("lang", "line", "cell"),
    [("en", "no reminder as a turn starts", "no reminder"), ("ru", "без напоминания в начале хода", "без напоминания")],
)
def test_only_its_key_keeps_a_reminder_back_and_not_its_words(lang, line, cell):
    words = "No penalty to attacks, but you cannot run."
    for keys, reminded in (({}, True), (built("dnd5e", "injuries", line, lang), False), (imported(cell), False)):
        t = with_row({**keys, "effect": words})
        t("injure Bor fire --row 1")
        assert (words in t("turn Bor").text) == reminded
    for keys, reminded in (({}, True), (built("dnd5e", "effects", line, lang), False)):
        t = Table("dnd5e", *CAST, "effect Bor x", rules={"effects": {"x": {**keys, "text": words}}})
        assert (words in t("turn Bor").text) == reminded


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "level +1… | speed… | -5 & under the rules of 2024, level +1… | speed… | -10"),
        ("ru", "степень +1… | скорость… | -5 & по правилам 2024 года степень +1… | скорость… | -10"),
    ],
)
@pytest.mark.parametrize(("edition", "speed"), [(2014, 25), (2024, 20)])
def test_levels_by_edition(lang, line, edition, speed):
    play(with_effect(line, lang, rest={"edition": edition}), [given, {"speed": speed}], "effect Bor x --level 1")


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "a bonus or a penalty to a roll… | +10 | damage & for one hit of a multiattack"),
        ("ru", "бонус или штраф к броску… | +10 | урон & на одно попадание мультиатаки"),
    ],
)
def test_once(lang, line):
    script = ["summon spy", ("attack Spy Orc --with multiattack --using x", 15, 1, 15, 1), {"name": "Orc", "hp": 34}]
    play(with_effect(line, lang), script, "")


@pytest.mark.parametrize("tokens", [["fire"], ["fire", "cold"]])
def test_the_odds_know_of_an_injury_that_kills(tokens):
    severity = {"1": {"dice": "1d4", "rows": [{"roll": "1-4", "severity": "light", "test": "bare"}]}}
    rows = [{"roll": "1-5", "name": "Ashes", "kills": True}, {"roll": "6+", "name": "Burn"}]
    lines = (f"token Bor {kind}" for kind in tokens)
    t = Table("dnd5e", *CAST, *lines, rules={"severity": severity, "injuries": {"fire": rows}})
    assert t.campaign.chances("end-combat").values["chances"]["Bor"]["dead"] == Fraction(1, 4)


def test_whoever_is_brought_back_with_an_injury_that_kills_stays_alive():
    script = [given, "revive Bor", "effect Bor poisoned", {"status": "conscious"}]
    play(with_row({"kills": True}), script, "injure Bor fire --row 1")


def test_a_cell_with_a_circumstances_earlier_name_is_read():
    for cell in ("if against charm or fear: speed: -5", "если от очарования или испуга: скорость: -5"):
        assert imported(cell)["offered"] == {"against-charm": {"speed": -5}}


def listed_effects(t):
    return [term.key for term in EFFECT.options(t.campaign._campaign.world())]


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        *(("en", "a trait or a feature"), ("ru", "особенность или умение")),
        *(("en", "left out of lists of effects"), ("ru", "не предлагается в списках")),
    ],
)
def test_a_trait_is_not_listed_for_a_character(lang, line):
    assert "x" in listed_effects(with_effect("dies", "en"))
    assert "x" not in listed_effects(with_effect(line, lang))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("en", "ru", "roll", "pool_and_difficulty"),
    [
        ("pool… | +2 | Wits", "пул… | +2 | Сообразительность", "", (3, 6)),
        ("difficulty… | +2 | any action", "сложность… | +2 | любое действие", "", (1, 8)),
        ("no wound penalty", "без штрафа за раны", "", (2, 6)),
        (
            "only in some circumstance… | On the run | no wound penalty",
            "только при условии… | На бегу | без штрафа за раны",
            "",
            (1, 6),
        ),
        (
            "only in some circumstance… | On the run | no wound penalty",
            "только при условии… | На бегу | без штрафа за раны",
            " --using running",
            (2, 6),
        ),
    ],
)
def test_a_key_of_demon_does_what_its_label_says(lang, en, ru, roll, pool_and_difficulty):
    effect = built("demon", "effects", en if lang == "en" else ru, lang)
    t = Table("demon", "add Vic", "set Vic --bashing 2", "effect Vic x", rules={"effects": {"x": effect}})
    assert mortals.made_of(t, f"roll wits --by Vic{roll}") == pool_and_difficulty


@pytest.mark.parametrize(
    ("lang", "line"), [("en", "is offered as a complication"), ("ru", "предлагается как осложнение")]
)
def test_a_complication_of_demon(lang, line):
    effects = {"x": {"bonus": {"wits": 2}, **built("demon", "effects", line, lang)}}
    t = Table("demon", "add Vic", "set Vic --complication x", rules={"effects": effects})
    assert mortals.made_of(t, "roll wits --by Vic") == (4, 6)


def first_of(slot):
    """A blank as it starts, with the first of any list that is left to be picked."""
    if not isinstance(slot, One | Several):
        return slot.start()
    return [sample_of(next(iter(getattr(slot, "each", slot).patterns.values())))]


def sample_of(pattern):
    return Piece(pattern.key, {name: first_of(slot) for name, slot in pattern.slots.items()})


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", EFFECTS)
def test_every_key_is_in_the_builder_the_words_the_cell_and_the_manual(game, lang):
    world, struct = default_world(game), EFFECTS[game]
    effects, keys = world.rules.effects, set(struct.__struct_fields__) - NOT_KEYS
    changes = grammar_of(world.rules, lang).sections["effects"].record.slots["changes"]
    patterns = [each for each in changes.each.patterns.values() if not isinstance(each, FileOnly)]
    assert len({each.label.say(lang) for each in patterns}) == len(patterns)
    samples = [changes.write([sample_of(each)]) for each in patterns if each.key not in ("rules[]", "also")]
    assert {key for sample in samples for key in sample} - NOT_KEYS == keys
    for sample in samples:
        effect = msgspec.convert(sample, struct)
        assert in_words(effect, effects, asides=True), sample
        if game == "dnd5e" and sample.keys() <= set(dnd5e.Mechanics.__struct_fields__):
            cell = mechanics_cells.write(effects, effect, lang)
            assert lang == "en" or not re.search("[a-z]", cell)
            read = msgspec.convert(mechanics_cells.read(effects, cell, {}), struct)
            assert in_words(read, effects, asides=True) == in_words(effect, effects, asides=True), sample

    manual = (DOCS / ("effects.md" if lang == "en" else "ru/effects.md")).read_text(encoding="utf-8")
    both, of_dnd5e, of_demon = re.split("^### .*$", manual, flags=re.M)
    rows = re.findall(r"^\| (`.*?) \|", both + (of_dnd5e if game == "dnd5e" else of_demon), re.M)
    assert keys - set(re.findall(r"`(\w+)", " ".join(rows))) == set()


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            {"resist": ["fire", "cold"], "vulnerable": ["acid"]},
            "resistance to fire damage, cold damage; vulnerability to acid damage",
        ),
        ({"bonus": {"attack": -1, "save": -1, "damage": "1d4"}}, "−1 to attacks, saves; +1d4 to damage"),
        ({"levels": [{}, {"ac": 1, "kills": True}]}, "level 2: AC +1, dies"),
        (
            {"save": "con", "dc": 11, "top_speed": 0},
            "speed is at most 0 feet; ends on a save of Constitution, DC 11, as a turn ends",
        ),
    ],
)
def test_an_effect_in_words(effect, words):
    game = default_world("dnd5e").game
    assert game.explain_effect(house_rules(game, {"effects": {"x": effect}}), "x").en == words


@pytest.mark.parametrize(
    ("game", "effect", "said"),
    [
        ("dnd5e", {"levels": [{}, {"resist": ["fier"]}]}, "effects.x.levels.2.resist: “fier” .* “fire”"),
        (
            "dnd5e",
            {"offered": {"sight": {"fails": ["stelth"]}}},
            "effects.x.offered.sight.fails: “stelth” .* “stealth”",
        ),
        ("dnd5e", {"offered": {"sihgt": {"ac": 1}}}, "effects.x.offered: “sihgt” .* “sight”"),
        ("dnd5e", {"healing": {"potoin": -1}}, "effects.x.healing: “potoin” .* “potion”"),
        ("dnd5e", {"after_potion": "poisond"}, "effects.x.after_potion: “poisond” .* “poisoned”"),
        ("dnd5e", {"bonus": {"save": "much"}}, "effects.x.bonus: “much”"),
        ("dnd5e", {"save": "wiz", "dc": 10}, "effects.x.save: “wiz” .* “wis”"),
        (
            "demon",
            {"offered": {"running": {"harder": {"witz": 1}}}},
            "effects.x.offered.running.harder: “witz” .* “wits”",
        ),
    ],
)
def test_a_slip_is_told_with_its_place_and_the_likely_word(game, effect, said):
    with pytest.raises(Refusal, match=re.compile(said, re.I)):
        house_rules(default_world(game).game, {"effects": {"x": effect}})


def test_a_number_past_its_limits_is_refused_in_the_builder():
    assert built("dnd5e", "effects", "speed… | -1000", "en") == {"speed": -1000}
    with pytest.raises(Refusal, match="50"):
        built("dnd5e", "effects", "AC… | 51", "en")


def test_the_effects_that_some_changes_name_and_bring():
    effect = {
        "resist": ["poison"],
        "prevents": ["charmed"],
        "offered": {"sight": {"conditions": ["blinded"]}, "twice": {"ac": -1}},
        "ends_if": ["unconscious"],
        "levels": [{}, {"after_potion": "poisoned"}],
    }
    changes = msgspec.convert(effect, dnd5e.Effect)
    assert sorted(effects_named(changes)) == ["blinded", "charmed", "poisoned", "sight", "unconscious"]
    assert sorted(effects_brought(changes)) == ["blinded", "poisoned"]
