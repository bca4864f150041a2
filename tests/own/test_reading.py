"""R3 and R5: what a rules file may say, its mistakes, its words, and sharing it."""

import json
import random
import tomllib
from dataclasses import replace

import pytest
from evenings import new_campaign, play, random_line
from msgspec import structs

from feldsher import Refusal
from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.language import language_of
from feldsher.core.automation.names import keys_that_vary, names_of
from feldsher.core.automation.scope import Scope
from feldsher.core.automation.step_reader import Setting, read_step
from feldsher.core.definitions import OwnRule
from feldsher.core.moments import MOMENTS, Moment
from feldsher.core.parsing.line import find_verb, parse, split
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.odds.counting import as_target
from feldsher.house_rules.own import own_in_words
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.play import catalog
from feldsher.storage.store import Store

SHEETS = {
    "dnd5e": [
        "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --resist fire",
        "set Bor --hp 20 --wounds 2 --tokens 2 fire",
        "injure Bor fire --name Ожог",
        "effect Bor exhaustion --level 2",
    ],
    "demon": ["add Bor --stamina 3", "hit Bor 2 lethal"],
}


def world_of(system, rules=None):
    campaign = catalog.create(Store(), "test", system, rules)
    for line in SHEETS[system]:
        campaign.perform(campaign.read(split(line)))
    return campaign.world()


@pytest.fixture(scope="module")
def worlds():
    return {system: world_of(system) for system in SHEETS}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("10 + wounds * 2 - -1", 15),
        ("макс(10, урон // 2) + min(хиты, 3)", 15),
        ("1 < раны ≤ 2 и не есть(«ярость») или нет", 1),
        ("status = 'в сознании' and type in ('огонь', 'acid') and critical", 1),
        ("'fire' in resist and 'ожог' in травмы and 'cold' not in tokens", 1),
        ("tokens + tokens.fire + жетоны.холод + injuries + death_saves.failures + dies_in", 5),
        ("level_of('истощение') + степень('rage') + Телосложение + skills.stealth", 16),
    ],
)
def test_expressions(worlds, written, value):
    world = worlds["dnd5e"]
    scope = Scope(world.rules, world.state["Bor"], Moment("damage", None, 25, ("fire",), True))
    assert read_expression(world.rules, written, ["damage", "type", "critical"]).value(scope) == value


@pytest.mark.parametrize("system", SHEETS)
def test_every_key_of_a_sheet_has_its_value_and_a_russian_name(worlds, system):
    world = worlds[system]
    scope, keys = Scope(world.rules, world.state["Bor"], Moment("")), names_of(world.rules)
    for name, value in world.describe("en")["characters"][0].items():
        key = keys.find(name)
        assert not key.term.ru.isascii() and keys.find(key.term.ru).value(scope) == key.value(scope), name
        if isinstance(value, int):
            assert key.value(scope) == value, name
    assert {key.partition(".")[0] for key in language_of(world.rules).keys} == world.describe("en")["characters"][
        0
    ].keys()


def test_every_mistake_is_told_at_once_with_its_place_and_the_likely_word(feldsher, tmp_path):
    (file := tmp_path / "bad.toml").write_text("""
    [own.a]
    when = "dya"
    if = "wuonds > 0"
    roll = "con svae"
    failure = ["efect rage", "effect raeg", "lift raeg", "wait 1d", "hit 1 fire --also Mia", "table reelng"]
    [own.b]
    when = "ends raeg"
    if = "status == 'dyng'"
    then = ["heal {damage}"]
    [own.c]
    wehn = "day"
    """)
    told = feldsher(["rules", "check", str(file), "--system", "dnd5e"], 1).replace("\n", " ")
    places = "a.when a.if a.roll a.failure.1 a.failure.2 a.failure.3 a.failure.4 a.failure.5 b.when b.if c.wehn"
    assert [place for place in places.split() if f"own.{place}" not in told] == []
    likely = ("day", "wounds", "save", "effect", "Rage", "Reeling", "dying", "when")
    assert [word for word in likely if f"“{word}”?" not in told] == []


@pytest.mark.parametrize(
    "written",
    ["hp.real", "print('x')", "hp ** 2", "hp if 1 else 2", "[hp for hp in resist]", "-" * 20 + "1", "1+" * 200 + "1"],
)
def test_what_is_only_python_or_too_large_is_refused(worlds, written):
    with pytest.raises(Refusal):
        read_expression(worlds["dnd5e"].rules, written)


ATOMS = "0 2 999999999 hp wounds lethal stamina status effects penalty damage type 'fire' 'dead' has('dazed') name"
SIGNS = "+ - * // < == != in and or not is ( ) , min( max( has( ' . ** [ ] { λ \0"
COMMANDS = {
    "dnd5e": "hit {} fire|heal {}|temp {}d4|effect stunned|lift prone|set --wounds {}|recover|push|table reeling|act",
    "demon": "hit {} lethal|heal {} bashing|effect dazed|lift dazed|set --bashing {}|strain|discharge|apply r0",
}
LINES = {
    "dnd5e": ["hit Bor 15 fire", "next", "wait 2d", "rest long", "end-combat", "apply r0 Bor --force"],
    "demon": ["hit Bor 2 bashing", "round", "wait 2d", "end-scene", "apply r0 Bor --force"],
}
ATTACKS = {
    "dnd5e": ["add Az --monster --hp 9", "set Bor --ac 1", "attack Az Bor --to-hit 9 --damage 45 --type cold"],
    "demon": ["add Az --strength 4 --dexterity 5 --melee 5", "attack Az Bor --with knife"],
}
# By moment, the steps that only it has.
OF_HITS = {
    "damage": ["attacker {step}"],
    "before-damage": ["attacker {step}", "instead damage {}", "instead damage 9-{}d4"],
    "before-fall": ["attacker {step}", "instead hp {}", "instead hp {}d4"],
}


@pytest.mark.parametrize("system", SHEETS)
def test_any_rule_is_refused_in_words_or_else_plays_and_leaves_nothing_waiting(worlds, system):
    rng, world, played = random.Random(15), worlds[system], 0

    def expression():
        if rng.random() < 0.15:
            return " ".join(rng.choices((ATOMS + " " + SIGNS).split(), k=rng.randint(1, 9)))
        atoms = rng.choices(["0", "1", "3", "effects", "hidden", "initiative"], k=2)
        return f" {rng.choice(['+', '-', '*', '//', '<', 'or'])} ".join(atoms)

    def rule():
        lines = rng.choices(COMMANDS[system].split("|"), k=2)
        when = rng.choice([*(term.key for term in MOMENTS), *OF_HITS, *OF_HITS]).replace("ends", "ends blinded")
        if when in OF_HITS:
            lines[0] = rng.choice(OF_HITS[when]).replace("{step}", lines[0])
        commands = tuple(line.replace("{}", "{" + expression() + "}") for line in lines)
        roll = {"roll": "1d6", "dc": expression(), "failure": commands} if rng.random() < 0.3 else {"then": commands}
        return OwnRule(when=when, if_=expression() * (rng.random() < 0.5), **roll)

    for seed in range(80):
        now = replace(world, rules=structs.replace(world.rules, own={f"r{n}": rule() for n in range(2)}))
        if found := now.rules.faults():
            assert all(fault.say("ru").startswith("own.r") for fault in found)
            continue
        assert all(each.words.en and each.words.ru for each in own_in_words(now))
        for line in ATTACKS[system] + LINES[system]:
            try:
                action = parse(*find_verb(split(line), now.game.actions), now).command
                now, played = action.apply(RecordedDice(Digital(seed), forced=True), now), played + 1
            except Refusal:
                assert line not in ATTACKS[system], now.rules.own  # a rule that cannot act must not stop a hit
            now.game.check(now.rules, now.state)
            assert not any(c.moments or c.running for c in now.state.characters)
    assert played > 40


FIGHTS = {
    "dnd5e": ("hit", "attack", "next", "turn", "end-turn", "end-combat", "effect", "lift", "token"),
    "demon": ("hit", "attack", "shoot", "round", "wait", "effect", "lift", "admit"),
}


@pytest.mark.parametrize("system", SHEETS)
def test_no_fight_changes_a_key_that_is_declared_never_to_vary(system):
    rng, campaign, changed = random.Random(4), new_campaign(system), set()
    world = campaign.world()
    actions = [each for each in world.game.actions if each.verb.name.en in FIGHTS[system]]
    for seed in range(160):
        campaign = campaign if seed % 40 else new_campaign(system)  # by then all may be dead
        before = campaign.world().describe("en")["characters"]
        play(campaign, random_line(campaign, rng, actions=actions), seed)
        after = campaign.world().describe("en")["characters"]
        changed |= {key for was, now in zip(before, after, strict=True) for key in was if was[key] != now[key]}
    assert {"status", "effects"} <= changed
    assert changed.isdisjoint(keys_that_vary(world.rules, "never"))


def test_a_key_that_varies_with_effects_is_the_same_whatever_the_harm():
    """Odds give a rule that reads only such keys a sheet with 1 HP for any above 0, and no tokens or wounds."""
    rng, campaign, differing = random.Random(5), new_campaign("dnd5e"), set()
    rules = campaign.world().rules
    actions = [each for each in campaign.world().game.actions if each.verb.name.en in FIGHTS["dnd5e"]]
    for seed in range(60):
        play(campaign, random_line(campaign, rng, actions=actions), seed)
        for hero in campaign.world().state.characters:
            whole, rough = (language_of(rules).sheet(rules, each) for each in (hero, as_target(hero)))
            differing |= {key for key in whole if whole[key] != rough[key]}
    assert {"hp", "tokens", "wounds"} <= differing
    assert differing.isdisjoint(keys_that_vary(rules, "never", "with-effects"))


def test_a_rule_reads_as_a_sentence():
    festering, _, cautery, _ = (each.words for each in own_in_words(default_world("dnd5e")))
    assert festering.ru == (
        "Каждый день, если есть раны и нет эффекта «Раневая горячка»: спасбросок Телосложения, Сл 10 + раны; "
        "провал — эффект «Раневая горячка»."
    )
    assert "success — one wound closes, damage 1d4 fire;" in cautery.en


def test_a_whole_rule_replaces_the_old_one_and_one_key_changes_it():
    game = default_world("dnd5e").game
    rules = house_rules(game, {"own": {"cautery": {"when": "day", "then": ["heal 1"]}, "festering": {"dc": 9}}})
    assert (rules.own["cautery"].if_, rules.own["festering"].roll) == ("", "con save")


def test_a_shared_file_holds_what_its_rules_need_and_is_shown_before_it_is_taken(feldsher, tmp_path):
    (ours := tmp_path / "ours.toml").write_text("""
    [effects.ague]
    conditions = ["shivers"]
    [effects.shivers]
    [effects.unrelated]
    [own.marsh]
    when = "day"
    if = "not has('ague')"
    then = ["table reeling", "effect poisoned"]
    """)
    shared = str(tmp_path / "shared.toml")
    feldsher(["new", "Ours", "--system", "dnd5e", "--rules", str(ours)])
    feldsher(["rules", "share", shared, "marsh"])
    written = tomllib.loads((tmp_path / "shared.toml").read_text(encoding="utf-8"))
    assert {key: list(each) for key, each in written.items()} == {
        "own": ["marsh"],
        "tables": ["reeling"],
        "effects": ["ague", "shivers"],
    }
    feldsher(["export", str(tmp_path / "handout.html")])
    assert "Every day, if lacks the effect “ague”" in (tmp_path / "handout.html").read_text(encoding="utf-8")
    mine = json.loads(feldsher("rules own.marsh --json"))["rules"]
    feldsher("new Theirs --system dnd5e")
    assert "Every day" in feldsher(["import", shared], 1) and "marsh" not in feldsher("rules own")
    feldsher(["import", shared, "--read-as", "changes"])
    assert json.loads(feldsher("rules own.marsh --json"))["rules"] == mine


def test_own_rules_survive_being_written_out_and_exported(feldsher, tmp_path):
    feldsher("new Ours --system dnd5e")
    feldsher("rules set own.festering.enabled on")
    feldsher(["rules", "set", "own.festering.if", "has('prone') or status == 'stable'"])
    wanted = json.loads(feldsher("rules own --json"))["rules"]
    assert wanted["festering"]["if"].endswith("'stable'")
    feldsher(["rules", "write", str(tmp_path / "all.toml")])
    feldsher(["export", str(tmp_path / "all.json")])
    feldsher(["new", "Again", "--system", "dnd5e", "--rules", str(tmp_path / "all.toml")])
    assert json.loads(feldsher("rules own --json"))["rules"] == wanted
    feldsher(["import", str(tmp_path / "all.json"), "--name", "Copy"])
    assert json.loads(feldsher("rules own --json"))["rules"] == wanted


def test_an_expression_as_it_is_spelt_for_a_file_is_the_same_expression(worlds):
    rng, rules = random.Random(3), worlds["dnd5e"].rules
    atoms = ["2", "хиты", "tokens.fire", "injuries", "есть('ярость')", "type in ('огонь', 'cold')", "status != 'dead'"]

    def written(depth):
        shape = rng.choice(["({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} < {})", "({} == {})"])
        shape = rng.choice([shape, shape, "({} и {})", "({} or {})", "(not {})", "(-{})", "макс({}, {})"])
        return shape.format(written(depth - 1), written(depth - 1)) if depth else f"({rng.choice(atoms)})"

    for _ in range(150):
        tree = read_expression(rules, written(3), ["type"])
        assert read_expression(rules, tree.spelt("file"), ["type"]) == tree


@pytest.mark.parametrize(
    ("written", "reads", "tests"),
    [
        ("hp > 0 and 1 <= wounds", "", "hp wounds"),
        ("hp != 0 or hp < 1", "", "hp"),
        ("hp > 1", "hp", ""),
        ("hp == 1", "hp", ""),
        ("hp == 3", "hp", ""),
        ("hp - 1 > 0", "hp", ""),
        ("tokens.fire > level", "tokens level", ""),
    ],
)
def test_what_an_expression_reads_is_known_from_its_tree(worlds, written, reads, tests):
    access = read_expression(worlds["dnd5e"].rules, written).access
    assert (access.reads, access.tests) == (set(reads.split()), set(tests.split()))


@pytest.mark.parametrize(
    ("line", "en", "ru"),
    [
        ("урон {уровень}к6 огонь крит", "damage (level)d6 fire (crit)", "урон (уровень)к6 огонь (крит)"),
        ("effect rage --lasts '{hp // 2} rounds'", "effect “Rage” (lasts (hp ÷ 2) rounds)", None),
        ("set --temp=7 --hp={level + 7}", "HP become (level + 7) (temp hp 7)", None),
        ("stabilise", "stabilise", "стабилизировать"),
    ],
)
def test_a_command_is_put_in_words_from_its_parts(worlds, line, en, ru):
    words = read_step(worlds["dnd5e"].rules, line, Setting()).words(worlds["dnd5e"].rules)
    assert (words.en, words.ru) == (en, ru or words.ru)
