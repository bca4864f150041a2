"""A7: the shipped stat blocks, summoning them, and a GM's own."""

import json
import subprocess
import sys

import pytest
from dnd5e.heroes import table
from msgspec.structs import replace

from feldsher.core.parsing.line import parse, split
from feldsher.dice.notation import read_formula
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.monsters import Summon
from feldsher.games.dnd5e.bestiary import finding
from feldsher.games.dnd5e.bestiary.finding import KIND, search, shipped
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.house_rules.rulebook import default_world
from feldsher.play.lines.completion import completions
from feldsher.text.names import is_russian

BY_COMMANDS = {"nightmare-haunting": {"haunted-sleep"}}


def figures(kind):
    return {
        a.key: (a.to_hit, *(f"{part.amount} {part.type}" for part in a.damage)) for a in shipped()[kind].sheet.attacks
    }


def left_by(rider):
    """For someone who fails every save by far."""
    return (*rider.effects, *rider.badly, *([rider.safe] if rider.safe_anyway else []))


def test_four_stat_blocks_as_the_srd_prints_them():
    assert figures("troll") == {"bite": (7, "1d6+4 piercing"), "claw": (7, "2d6+4 slashing")}
    assert figures("ogre") == {"greatclub": (6, "2d8+4 bludgeoning"), "javelin": (6, "2d6+4 piercing")}
    assert figures("goblin") == {"scimitar": (4, "1d6+2 slashing"), "shortbow": (4, "1d6+2 piercing")}
    assert figures("werewolf")["claws"] == (4, "2d4+2 slashing")
    sheets = [shipped()[kind].sheet for kind in ("troll", "ogre", "goblin", "werewolf")]
    assert [(c.hp, c.ac, c.speed, c.dex) for c in sheets] == [
        (84, 15, 30, 13),
        (59, 11, 40, 8),
        (7, 15, 30, 14),
        (58, 12, 30, 13),
    ]
    assert sheets[0].multiattacks[0].attacks == ("bite", "claw", "claw")
    assert sheets[2].check_modifier("stealth") == 6


def test_every_stat_block_hangs_together_and_is_found_by_both_its_names():
    effects = default_world("dnd5e").rules.effects
    assert len(shipped()) == 322
    for block in shipped().values():
        c, dice = block.sheet, read_formula(block.hp_dice)
        keys = [attack.key for attack in c.attacks]
        assert c.hp == (dice.least + dice.most) // 2, block.key
        assert len(set(keys)) == len(keys), block.key
        assert all(each.attacks and set(each.attacks) <= set(keys) for each in c.multiattacks), block.key
        left = [
            key
            for attack in c.attacks
            for rider in attack.riders
            for key in (*left_by(rider), *rider.brings, rider.safe)
            if key
        ]
        assert {*c.traits, *c.immune_to, *left} <= effects.keys(), block.key
        names = [block.name, *(each.name for each in c.attacks), *c.features, *c.other_actions]
        assert all(is_russian(name.ru) and not is_russian(name.en) for name in names), block.key
        assert [KIND.read(name, None).key for name in (block.key, block.name.ru)] == [block.key] * 2


def test_every_action_of_every_monster_is_played_and_does_what_it_says():
    """The target has no AC to speak of and fails every save, so only a 1 saves it."""
    rules = default_world("dnd5e").rules
    hopeless = tuple((ability, -50) for ability in ("str", "dex", "con", "int", "wis", "cha"))
    target = Character(name="Dummy", monster=True, hp=5000, max_hp=5000, ac=0, save_bonuses=hopeless)
    source, played = Digital(1), 0
    for block in shipped().values():
        c = block.sheet
        state, known = State(characters=(c, target)), {attack.key: attack for attack in c.attacks}
        for action in (*c.attacks, *c.multiattacks):
            dice = RecordedDice(source, False, frozenset(state.names()))
            after = Attack(name=c.name, target="Dummy", with_=action.key).play(dice, rules, state)["Dummy"]
            played += 1
            if action.key == "death-glare":  # it deals no damage, and leaves 0 HP
                assert after.hp == 0
                continue
            if any(1 in roll.faces for roll in dice.rolls if roll.sides == 20):
                continue
            made = [known[key] for key in getattr(action, "attacks", [action.key])]
            riders = [rider for attack in made for rider in attack.riders]
            parts = [read_formula(part.amount) for each in (*made, *riders) for part in each.damage]
            parts += [read_formula(rider.amount) for rider in riders if action.key == "nightmare-haunting"]
            assert sum(p.least for p in parts) <= 5000 - after.hp <= 2 * sum(p.most for p in parts), (
                c.name,
                action.key,
            )
            left = {key for rider in riders for key in left_by(rider)} | BY_COMMANDS.get(action.key, set())
            assert {held.key for held in after.effects} == left - ({"stiffening"} if "petrified" in left else set())
    assert played > 900


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("summon troll", ["Troll"]),
        ("summon Hill Giant --count 2", ["Hill Giant 1", "Hill Giant 2"]),
        ("summon wolves count 2", ["Wolf 1", "Wolf 2"]),
        ("призвать тролля", ["Тролль"]),
        ("призвать гоблинов штук 2", ["Гоблин 1", "Гоблин 2"]),
        ("призвать взрослого черного дракона скрыт", ["Взрослый чёрный дракон"]),
        ("призвать оборотня имя Серый Брат", ["Серый Брат"]),
        ("призвать морского конька", ["Морской конёк"]),
    ],
)
def test_a_monster_is_named_in_the_language_typed_and_its_line_reads_back(typed, names):
    t = table(typed)
    assert [c["name"] for c in t.campaign.show()["characters"][2:]] == names
    command = parse(Summon, split(typed)[1:], default_world("dnd5e")).command
    for lang in ("en", "ru"):
        assert table(command.spell(lang)).campaign.show() == t.campaign.show()


def test_a_second_of_a_kind_is_numbered_and_each_rolls_its_own_hp():
    t = table("summon troll", "summon troll")
    t.has("Troll 2", hp=84)
    t("summon goblin --count 2 --roll-hp", 1, 2, 6, 6)
    t.has("Goblin 1", hp=3, max_hp=3)
    t.has("Goblin 2", hp=12, max_hp=12)
    t.refuses("summon ogre --name Kira", saying="is taken")


def test_a_near_miss_is_refused_with_the_likely_names():
    t = table()
    t.refuses("summon trol", saying="Did you mean “troll”?")
    t.refuses("summon red dragon", saying="adult-red-dragon")
    t.refuses("summon ?!", saying="There is no monster")
    assert [block.key for block in search("крас драк молод", None)] == ["young-red-dragon"]
    assert [block.key for block in search("gob", None)] == ["goblin"]


def test_a_replay_does_not_read_the_shipped_file(monkeypatch):
    t = table("summon ogre", "hit Ogre 9 fire")
    ogre = shipped()["ogre"]
    monkeypatch.setitem(finding.shipped(), "ogre", replace(ogre, sheet=replace(ogre.sheet, hp=1, max_hp=1)))
    t("undo 2")
    t.has("Ogre", hp=50, max_hp=59)


def test_an_everyday_command_does_not_open_the_shipped_file(feldsher):
    feldsher("new Test --system dnd5e")
    feldsher("summon ogre")
    code = (
        "from feldsher.cli.main import main; main('hit Ogre 1 fire'.split());"
        "from feldsher.games.dnd5e.bestiary.finding import shipped; raise SystemExit(shipped.cache_info().misses)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_a_gms_own_monster_is_remembered_unhurt_and_survives_an_export(feldsher, tmp_path):
    feldsher("new Test --system dnd5e")
    for line in ("summon goblin --count 2", "set Goblin 1 --max-hp 21", "effect Goblin 1 regeneration-10"):
        feldsher(line)
    feldsher("effect Goblin 1 prone")
    feldsher("remember Goblin 1 --as Вожак гоблинов --hp-dice 6d6 --trait pack-tactics")
    feldsher(["export", str(tmp_path / "all.json")])
    feldsher(["import", str(tmp_path / "all.json")])
    feldsher("призвать вожака гоблинов")
    shown = json.loads(feldsher("show Вожак гоблинов --json"))
    assert (shown["hp"], shown["effects"]) == (21, [])
    block = feldsher("monsters вожак")
    assert all(words in block for words in ("your own", "6d6", "Pack Tactics", "Regeneration 10"))
    feldsher("forget Вожак гоблинов")
    assert "There is no monster" in feldsher("monsters вожак", 1)
    assert "own monsters" in feldsher("forget goblin", 1)


def test_an_own_monster_stands_in_for_the_shipped_one_of_its_name():
    t = table("add Troll --monster --hp 5", "remember Troll", "remove Troll", "summon troll")
    t.has("Troll", hp=5)
    t.refuses("summon troll --roll-hp", saying="no dice for its HP")
    t.refuses("remember Kira", saying="is a hero")


def test_the_list_in_the_terminal(feldsher):
    feldsher("new Test --system dnd5e")
    assert len(json.loads(feldsher("monsters --json"))["monsters"]) == 322
    [troll] = json.loads(feldsher("монстры тролль --json"))["monsters"]
    assert (troll["key"], troll["ac"], troll["hp"], troll["challenge"]) == ("troll", 15, 84, "5")
    assert "Регенерация тролля" in feldsher("монстры troll --lang ru")


def test_a_kind_is_completed_by_any_of_its_words_in_either_language():
    world = default_world("dnd5e")

    def offered(line):
        return [(each.word, each.replaces) for each in completions(line, world, world.game.actions, "en")]

    assert offered("summon red you") == [("young-red-dragon", 7)]
    assert offered("призвать trol") == [("Тролль", 4)]
    assert ("--count", 0) in offered("summon troll ")
    assert offered("summon troll --cou") == [("--count", 5)]
