"""Options, higher slots that change more than dice, and what else a table's own spell can say."""

import pytest
from tables import Table

from feldsher import Refusal

PARTY = "add Mia --hp 40 --ac 12 --class wizard:9 --con 10", "add Bor --hp 200 --ac 10 --monster"


def with_spell(**spell):
    return Table("dnd5e", *PARTY, rules={"spells": {"zap": {"level": 1, **spell}}})


def held(table, name):
    return {each["key"]: each for each in table[name]["effects"]}


def test_an_option_is_picked_by_name_and_the_first_by_default():
    frost = {"name": {"en": "frost", "ru": "иней"}, "damage": ["{option}d4 cold"]}
    table = with_spell(damage=["5 fire"], variants=[{"name": "flame"}, frost])
    table("cast Mia zap --at Bor")
    table("колдовать Mia zap на Bor вариант иней", 1, 2)
    table.has("Bor", hp=192)
    table.refuses("cast Mia zap --at Bor --option acid", saying="flame, frost")
    table.refuses("cast Mia fireball --at Bor --option cold", saying="no options")


def test_a_higher_slot_can_last_longer_and_drop_the_concentration():
    longer = {"from_slot": 3, "lasts": "1h", "concentration": False}
    table = with_spell(effects=["bane"], lasts="1m", concentration=True, variants=[longer])
    table("cast Mia zap --at Bor --slot 3")
    assert (held(table, "Bor")["bane"]["seconds_left"], held(table, "Mia")) == (3600, {})
    table("cast Mia zap --at Bor --slot 2")
    assert (held(table, "Bor")["bane"]["seconds_left"], list(held(table, "Mia"))) == (60, ["concentrating"])


def test_a_fault_in_a_variant_is_told_with_its_place():
    with pytest.raises(Refusal, match=r"spells\.zap\.variants\.1\.effects"):
        with_spell(variants=[{"name": "a", "effects": ["bain"]}])


def test_ends_takes_off_what_is_there_and_one_level_of_what_stacks():
    table = with_spell(ends=["poisoned", "blinded", "exhaustion"])
    table("effect Bor poisoned")
    table("effect Bor exhaustion --level 2")
    table("cast Mia zap --at Bor")
    assert {key: each["level"] for key, each in held(table, "Bor").items()} == {"exhaustion": 1}


def test_a_command_reads_the_damage_and_reaches_the_caster_even_from_the_slain():
    table = with_spell(damage=["9 fire"], then=["attacker heal {damage // 2}"])
    table("add Rat --hp 2 --monster")
    table("set Mia --hp 10")
    table("cast Mia zap --at Rat")
    table.has("Mia", hp=14)


def test_against_spares_the_immune_and_counts_for_the_save():
    table = with_spell(save="wis", against=["charmed"], effects=["bane"])
    table("add Elf --hp 9 --monster")
    table("effect Elf fey-ancestry")
    table("summon ghoul")
    table("cast Mia zap --at Ghoul")
    table("cast Mia zap --at Elf", 1, 20)
    assert (list(held(table, "Ghoul")), list(held(table, "Elf"))) == ([], ["fey-ancestry"])


def test_whoever_saves_is_still_inside():
    table = with_spell(save="dex", effects=["prone"], inside=["bane"])
    table("cast Mia zap --at Bor", 20)
    assert list(held(table, "Bor")) == ["bane"]


def test_other_effects_end_with_the_spells_own():
    rules = {"spells": {"zap": {"effects": ["zap", "blinded"]}}, "effects": {"zap": {"ac": 1}}}
    table = Table("dnd5e", *PARTY, "cast Mia zap --at Bor", rules=rules)
    assert list(held(table, "Bor")) == ["zap", "blinded"]
    table("lift Bor zap")
    assert not held(table, "Bor")
