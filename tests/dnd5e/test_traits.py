"""A7: monsters' traits."""

import pytest
from dnd5e.heroes import table

from feldsher.games.dnd5e.model.terms import EDGES


def test_a_troll_gets_up_until_fire_or_acid_and_fire_stops_only_one_turn():
    t = table("summon troll", "hit Troll 30 fire", "turn Troll")
    t.has("Troll", hp=54)
    t("turn Troll")
    t.has("Troll", hp=64)
    t("hit Troll 500 slashing --crit")
    t("set Troll --speed 20")
    t.has("Troll", hp=0, status="unconscious")
    t("turn Troll")
    t.has("Troll", hp=10, status="conscious")
    t("hit Troll 10 cold")
    t("hit Troll 1 acid")
    t.has("Troll", status="unconscious")
    t("turn Troll")
    t.has("Troll", status="dead")


def test_a_troll_that_is_down_is_settled_by_a_wait_or_the_end_of_the_combat():
    for ending, hp in (("wait 18s", 30), ("end-combat", 10), ("wait 1h", 84)):
        table("summon troll", "hit Troll 84 cold", ending).has("Troll", hp=hp)
        table("summon troll", "hit Troll 84 fire", ending).has("Troll", status="dead")
    table("summon troll", "hit Troll 50 fire", "wait 18s").has("Troll", hp=54)


def test_other_regenerations_have_their_own_amounts_and_exceptions():
    t = table("summon vampire", "summon oni", "hit Vampire 50 fire --also Oni", "turn Vampire", "turn Oni")
    t.has("Vampire", hp=114)
    t.has("Oni", hp=70)
    for line in ("effect Vampire sunlight --lasts 1h", "turn Vampire", "lift Vampire sunlight"):
        t(line)
    t("hit Vampire 4 radiant")
    t("turn Vampire")
    t.has("Vampire", hp=110)
    t("hit Oni 70 cold")
    t.has("Oni", status="dead")


def test_undead_fortitude_is_a_save_at_five_plus_the_damage():
    t = table("summon zombie --count 4", "set Zombie 1 --hp 5", "set Zombie 2 --hp 5")
    t("hit Zombie 1 10 slashing", 12)
    t("hit Zombie 2 10 slashing", 11)
    t("hit Zombie 3 22 radiant")
    t("hit Zombie 4 22 fire --crit")
    assert [t[f"Zombie {n}"]["hp"] for n in (1, 2, 3, 4)] == [1, 0, 0, 0]


def test_relentless_works_once_between_rests_and_only_against_a_small_hit():
    t = table("summon boar --count 2", "hit Boar 1 7 cold --also Boar 2", "hit Boar 1 7 cold", "hit Boar 2 8 cold")
    t.has("Boar 1", hp=1)
    t.has("Boar 2", status="dead")
    t("rest short")
    t("hit Boar 1 7 cold")
    t.has("Boar 1", hp=1)
    t("hit Boar 1 1 cold")
    t.has("Boar 1", status="dead")


def test_magic_resistance_and_evasion():
    t = table("summon mage", "summon archmage", "summon assassin")
    t("hit Archmage 20 fire --save dex --dc 15 --magical", 1, 20)
    t("hit Mage 20 fire --save dex --dc 15 --magical", 1)
    t("hit Assassin 20 fire --save dex --dc 15", 20)
    assert [t[name]["hp"] for name in ("Archmage", "Mage", "Assassin")] == [89, 20, 78]
    t("hit Assassin 20 fire --save dex --dc 15", 1)
    t("hit Assassin 20 fire --save con --dc 15", 20)
    t.has("Assassin", hp=58)


def test_a_golem_has_magic_fists_feeds_on_lightning_and_cannot_be_poisoned():
    t = table("summon flesh golem", "summon werewolf", "hit Flesh Golem 20 cold", "hit Flesh Golem 8 lightning 1 cold")
    t.has("Flesh Golem", hp=80)
    t("effect Flesh Golem poisoned")
    t("attack Flesh Golem Werewolf --with slam", 10, 1, 1)
    t.has("Flesh Golem", effects=[])
    t.has("Werewolf", hp=52)


def test_pack_tactics_and_sunlight_count_only_when_named():
    t = table("summon kobold", "set Kira --ac 15")
    assert "Pack Tactics" in str(t("attack Kobold Kira --with dagger", 2))
    t("attack Kobold Kira --with dagger --using pack-tactics", 2, 15, 1)
    t("attack Kobold Kira --with dagger --using sunlight", 15, 2)
    t.has("Kira", hp=97)


def test_a_mephit_bursts_when_dead_and_a_swarm_is_never_healed():
    t = table("summon ice mephit", "hit Ice Mephit 30 fire", "summon swarm of rats --name Rats", "hit Rats 5 fire")
    t("attack Ice Mephit Kira --with death-burst", 4, 1)
    t("heal Rats 5")
    t.has("Kira", hp=96)
    t.has("Rats", hp=19)
    t.refuses("attack Ice Mephit Kira --with claws", saying="is dead")


@pytest.mark.parametrize(
    ("kind", "helped"),
    [
        ("knight", {"frightened"}),
        ("cultist", {"charmed", "frightened"}),
        ("drow", {"charmed"}),
        ("duergar", {"charmed", "paralysed", "poisoned"}),
        ("ettin", {"charmed", "frightened", "stunned", "blinded"}),
        ("goat", {"prone"}),
    ],
)
def test_a_trait_helps_against_just_the_conditions_that_it_names(kind, helped):
    t = table(f"summon {kind} --name It")
    for key in ("charmed", "frightened", "paralysed", "poisoned", "stunned", "blinded", "prone"):
        t(f"attack Kira It --save str --dc 2 --effect {key}", *[19] * (2 if key in helped else 1))
    t.has("It", effects=[])


def test_brave_is_offered_against_fear_and_not_against_charm():
    t = table("summon knight")
    assert "with advantage (Brave)" in t("save Knight wis --using against-fear", 3, 9).text
    assert EDGES["advantage"].en not in t("save Knight wis --using against-charm", 3).text


def test_a_duergar_resists_spells_and_not_all_magic():
    t = table("summon duergar")
    t("hit Duergar 4 fire --save dex --dc 9 --spell", 3, 19)
    t("hit Duergar 4 fire --save dex --dc 9 --magical", 3)
    t("save Duergar wis --spell", 3, 19)
    t.has("Duergar", hp=20)


def test_assassinate_gives_advantage_and_a_critical_only_against_the_surprised():
    t = table("summon assassin", "set Kira --ac 10 --immune poison")
    poison = [1] * 7
    t("attack Assassin Kira --with shortsword --using assassinate", 3, 15, 1, *poison, 19)
    t.has("Kira", hp=96, tokens={})
    t("attack Assassin Kira --with shortsword --using target-surprised", 15, 1, 1, *poison, 19)
    t.has("Kira", hp=91, tokens={"piercing": 1})


def test_each_part_of_a_trait_is_offered_once():
    t = table("summon assassin", "set Kira --ac 10")
    said = t("attack Assassin Kira --with shortsword", 1).text
    assert (said.count("advantage on attacks"), said.count("every hit is a critical")) == (1, 1)


@pytest.mark.parametrize(("faces", "hp"), [((15, 1, 2, 2, 15, 1), 90), ((2, 15, 1, 2, 2), 93)])
def test_sneak_attack_goes_to_the_first_hit_of_a_multiattack(faces, hp):
    t = table("summon spy", "set Kira --ac 10")
    t("attack Spy Kira --with multiattack --using sneak-attack-2d6", *faces)
    t.has("Kira", hp=hp)


@pytest.mark.parametrize(("key", "blow"), [("magic", "fire --magical"), ("cold", "cold")])
def test_an_own_effect_named_as_magic_or_a_type_of_damage_takes_no_advantage_away(key, blow):
    effects = {key: {"name": "Sniffles"}, "ward": {"name": "Ward", "advantage": [f"{key} save"]}}
    t = table("effect Kira ward", effects=effects)
    t(f"hit Kira 4 {blow} --save dex --dc 9", 3, 19)
    t.has("Kira", hp=98)
