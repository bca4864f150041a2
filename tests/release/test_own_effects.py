"""Rules files that were written before spells and features were shipped."""

import random
from contextlib import suppress

import pytest
from casters import HEROES, random_move
from evenings import play
from tables import Table

from feldsher.core.automation import engine
from feldsher.core.effects.definitions import effect_names
from feldsher.games.dnd5e.model.mechanics import effect_faults
from feldsher.house_rules.rulebook import default_world
from feldsher.migrations.shipped import Shipped
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text import Refusal

BOR = "add Bor --hp 30 --con 10 --level 1 --hit-die d8 --ac 10"


def test_the_shipped_effects_have_no_faults():
    rules = default_world("dnd5e").rules
    assert [fault.say("en") for fault in (*effect_faults(rules.effects, ()), *engine.faults(rules))] == []


def test_each_shipped_effect_is_found_by_its_name():
    known = effect_names(default_world("dnd5e").rules)
    assert [term.key for term in known if {known.find(term.en), known.find(term.ru)} != {term.key}] == []


def test_an_own_effect_is_not_mixed_with_a_spell_of_its_key():
    t = Table("dnd5e", BOR, "effect Bor haste", rules={"effects": {"haste": {"name": "Hurry", "speed": 5}}})
    t.has("Bor", ac=10, speed=35)


def test_without_a_name_it_changes_the_shipped_one():
    Table("dnd5e", BOR, "effect Bor haste", rules={"effects": {"haste": {"ac": 3}}}).has("Bor", ac=13, speed=60)


@pytest.mark.parametrize("name", ["Haste", "Ускорение"])
def test_an_own_effect_keeps_a_name_that_a_spell_has_too(name):
    t = Table("dnd5e", BOR, f"effect Bor {name}", rules={"effects": {"potion": {"name": name, "speed": 5}}})
    t.has("Bor", ac=10, speed=35)


@pytest.mark.parametrize("part", range(4))
def test_released_effects_can_be_taken_out_though_newer_ones_name_them(part):
    rng, gone = random.Random(part), {}
    for key in sorted(Shipped("dnd5e", (2,)).keys("effects"))[part::4]:
        with suppress(Refusal):  # an injury or a rule of that release needs it
            catalog.create(Store(), "bare", "dnd5e", {"effects": {key: False}})
            gone[key] = False
    assert len(gone) > 10
    campaign = catalog.create(Store(), "bare", "dnd5e", {"effects": gone})
    for name, (sheet, weapon) in HEROES.items():
        play(campaign, f"add {name} --hp 60 --con 14 --ac 15 --class {sheet}")
        play(campaign, f"arm {name} {weapon}")
    for line in ("summon ghoul", "summon mage", "order --roll", "next"):
        play(campaign, line)
    assert sum(bool(play(campaign, random_move(campaign, rng), seed)) for seed in range(60)) > 20


def test_the_manuals_example_takes_rage_out():
    t = Table("dnd5e", "add Rag --hp 30 --con 10 --class barbarian:3", rules={"effects": {"rage": False}})
    t.refuses("effect Rag rage", saying="no effect")
