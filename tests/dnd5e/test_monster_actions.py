"""U5: what a monster has and does besides its damage."""

import pytest
from msgspec.structs import replace
from tables import Table

from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.bestiary.finding import shipped
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.terms import CREATURES
from feldsher.games.dnd5e.powers.library import shipped_names
from feldsher.house_rules.rulebook import default_world


def table(*lines):
    """Every save and check of Bor's is +0, but for Acrobatics."""
    return Table(
        "dnd5e",
        "add Bor --hp 100 --level 1 --hit-die d8 --con 10 --dex 14 --ac 10",
        *lines,
        rules={"wounds": {"enabled": False}},
    )


def keys(t, name="Bor"):
    return [held["key"] for held in t[name]["effects"]]


def test_every_monster_has_a_type_and_casters_and_legends_are_whole():
    sheets = [block.sheet for block in shipped().values()]
    casters = [c for c in sheets if c.spells]
    assert all(c.creature in CREATURES for c in sheets)
    assert (len(casters), sum("legendary-actions" in c.traits for c in sheets)) == (36, 30)
    for c in casters:
        counted = {each.key for each in c.uses}
        highest = max(each.slot for each in c.uses) if c.uses else 0
        assert all(s.key in shipped_names() for s in c.spells), c.name
        assert all(s.at_will or s.key in counted or s.level <= highest for s in c.spells), c.name


def test_a_caster_has_the_figures_of_its_stat_block():
    t = table("summon mage", "summon pit-fiend --name Pit", "summon cloud-giant --name Cloud")
    t.has("Mage", creature="humanoid", spell_dc=14, slots={"1": 4, "2": 3, "3": 3, "4": 3, "5": 1})
    assert {"shield-ready", "counterspell-ready"} <= set(t["Mage"]["features"])
    t.has("Cloud", spell_dc=15)
    t("cast Pit fireball --at Bor", *[1] * 8, 18)
    t.has("Bor", hp=92)
    t.has("Pit", slots={}, uses={"hold-monster": 3, "wall-of-fire": 3})


def test_legendary_actions_cost_what_they_say_and_come_back_with_the_turn():
    t = table("summon adult-red-dragon --name Ash")
    t("attack Ash Bor --with tail-attack", 1)
    t("apply legendary-detect Ash", 5)
    t.refuses("attack Ash Bor --with wing-attack", saying="too few legendary actions")
    t("attack Ash Bor --with tail", 1)
    t("apply legendary-actions Ash")
    assert t["Ash"]["uses"]["legendary-actions"] == 0
    t("turn Ash")
    assert t["Ash"]["uses"]["legendary-actions"] == 3


def test_legendary_resistance_makes_three_saves_and_a_remembered_kind_has_them_all():
    t = table("summon adult-red-dragon --name Ash", "set Ash --always legendary-resistance")
    for _ in range(4):
        t("hit Ash 10 cold --save dex --dc 20", 1)
    t.has("Ash", hp=256 - 25)
    t("remember Ash --as Wyrm")
    t("summon Wyrm")
    assert t["Wyrm"]["uses"]["legendary-resistance"] == 3


@pytest.mark.parametrize(("how", "faces", "hp", "reaction"), [("", [19], 52, False), ("--ranged", [19], 47, True)])
def test_a_knight_parries_only_in_melee(how, faces, hp, reaction):
    t = table("summon knight")
    t(f"attack Bor Knight --to-hit 0 --damage 5 --type piercing --choose parry {how}", *faces)
    t.has("Knight", hp=hp, reaction=reaction)


def test_an_attack_that_is_a_reaction_is_made_once_a_round():
    t = table("summon chain-devil --name Kyton")
    t("attack Kyton Bor --with unnerving-mask", 20)
    t.refuses("attack Kyton Bor --with unnerving-mask", saying="no reaction left")


def test_a_drain_is_the_damage_that_got_through_and_adds_up():
    t = table("summon wight", "set Bor --resist necrotic")
    t("attack Wight Bor --with life-drain", 15, 6, 12)
    t("attack Wight Bor --with life-drain", 15, 2, 12)
    t("attack Wight Bor --with life-drain", 15, 2, 13)
    t.has("Bor", hp=92, max_hp=94)
    t("rest long")
    t.has("Bor", hp=100, max_hp=100)


def test_a_vampire_drains_and_regains_only_the_necrotic_damage():
    t = table("summon vampire", "hit Vampire 30 fire")
    t("attack Vampire Bor --with bite", 15, 1, 2, 2, 3)
    t.has("Bor", hp=88, max_hp=93)
    t.has("Vampire", hp=144 - 30 + 7)


def test_a_shadow_drains_strength_with_the_last_die_and_kills_at_none():
    t = table("summon shadow", "set Bor --str 5")
    t("attack Shadow Bor", 15, 1, 1, 4)
    t.has("Bor", hp=96, str=1)
    t("attack Shadow Bor", 15, 1, 1, 1)
    t.has("Bor", status="dead")


def test_a_grapple_is_escaped_with_the_better_skill_and_its_harm_ends_with_it():
    t = table("summon chain-devil --name Kyton")
    t.refuses("escape Bor", saying="held by nothing")
    t("attack Kyton Bor --with chain", 15, 1, 1)
    t("turn Bor", 2, 3)
    t.has("Bor", hp=89)
    t("escape Bor", 11)
    assert keys(t) == ["grappled", "restrained", "barbed-chain"]
    t("escape Bor", 12)
    assert keys(t) == []


def test_a_web_takes_strength_and_a_plain_grapple_needs_a_dc():
    t = table("summon giant-spider --name Spider")
    t("attack Spider Bor --with web", 15)
    t("escape Bor", 11)
    assert keys(t) == ["restrained"]
    t("escape Bor", 12)
    t("effect Bor grappled")
    t.refuses("escape Bor", saying="no escape DC")
    t("escape Bor --dc 5", 3)
    assert keys(t) == []


def test_swallowing_ends_the_grapple_and_digests():
    t = table("summon giant-toad --name Toad")
    t("attack Toad Bor --with bite", 15, 1, 1)
    t("attack Toad Bor --with swallow", 15, 15, 1, 1)
    assert set(keys(t)) == {"blinded", "restrained"}
    t("turn Bor", 1, 2, 3)
    t.has("Bor", hp=86)


def test_whoever_has_faced_one_dragon_is_safe_from_it_for_a_day_but_not_from_another():
    t = table("summon adult-red-dragon --name Ash", "summon adult-red-dragon --name Ember")
    t("attack Ash Bor --with frightful-presence", 20)
    t("rename Ash Soot")
    t("attack Soot Bor --with frightful-presence")
    t("attack Ember Bor --with frightful-presence", 1)
    assert "frightened" in keys(t)
    t("wait 24h")
    t("attack Soot Bor --with frightful-presence", 20)


def test_a_ghoul_does_not_paralyse_the_undead():
    t = table("summon ghoul", "summon zombie")
    t("attack Ghoul Zombie --with claws", 15, 1, 1)
    assert keys(t, "Zombie") == []


@pytest.mark.parametrize(("face", "left"), [(9, ["poisoned"]), (8, ["poisoned", "slumbering"])])
def test_failing_by_five_does_more_and_damage_wakes(face, left):
    t = table("summon drow")
    t("attack Drow Bor --with hand-crossbow", 15, 1, face)
    assert keys(t) == left
    t("hit Bor 1 fire")
    assert "slumbering" not in keys(t)


@pytest.mark.parametrize(("face", "left"), [(13, []), (12, ["petrified"])])
def test_a_second_failure_petrifies(face, left):
    t = table("summon gorgon")
    t("attack Gorgon Bor --with petrifying-breath", 12)
    t.has("Bor", speed=0)
    t("turn Bor")
    t("end-turn", face)
    assert keys(t) == left


def test_a_spiders_venom_leaves_its_prey_stable():
    t = table("summon giant-spider --name Spider", "set Bor --hp 5")
    t("attack Spider Bor --with bite", 15, 1, 1, 1, 1)
    t.has("Bor", hp=0, status="stable")
    assert keys(t) == ["poisoned", "paralysed"]


def test_mummy_rot_withers_day_by_day():
    t = table("summon mummy")
    t("attack Mummy Bor --with rotting-fist", 15, 1, 1, 1, 1, 1, 1)
    t("heal Bor 5")
    t.has("Bor", hp=92)
    t("wait 1d", 6, 6, 6)
    t.has("Bor", hp=82, max_hp=82)


def test_an_infernal_wound_grows_with_each_hit():
    t = table("summon bearded-devil --name Devil")
    t("attack Devil Bor --with glaive", 15, 1, 1)
    t("attack Devil Bor --with glaive", 15, 1, 1)
    t("turn Bor", 4, 5)
    t.has("Bor", hp=83)


def test_a_healing_touch_has_its_uses_and_cures():
    t = table("summon unicorn", "hit Bor 20 fire", "effect Bor poisoned")
    t("apply healing-touch-unicorn Unicorn --at Bor", 3, 4)
    t.has("Bor", hp=89, effects=[])
    assert t["Unicorn"]["uses"]["healing-touch-unicorn"] == 2


def test_an_imp_is_unseen_until_it_attacks():
    t = table("summon imp", "apply turning-unseen Imp")
    t("attack Imp Bor", 1, 2)
    assert keys(t, "Imp") == []


def test_a_pudding_splits():
    t = table("summon black-pudding --name Ooze")
    t("hit Ooze 9 slashing --choose splitting")
    t.has("Ooze", hp=42, max_hp=42)


def test_a_command_that_names_a_lost_effect_does_not_stop_the_hit():
    rules, hag = default_world("dnd5e").rules, shipped()["night-hag"].sheet
    rules = replace(rules, effects={key: each for key, each in rules.effects.items() if key != "haunted-sleep"})
    state = State(characters=(hag, Character(name="Bor", hp=50, max_hp=50)))
    dice = RecordedDice(Digital(1), False, frozenset(state.names()))
    after = Attack(name=hag.name, target="Bor", with_="nightmare-haunting").play(dice, rules, state)
    assert [held.key for held in after["Bor"].effects] == ["withered"]


def test_with_no_attack_named_the_first_single_one_is_made():
    t = table("summon troll")
    t("attack Troll Bor", 15, 1)
    t.has("Bor", hp=95)


def test_what_lasts_through_the_monsters_next_turn_outlasts_the_targets():
    t = table("summon vrock", "turn Vrock")
    t("attack Vrock Bor --with stunning-screech", 1)
    t("rename Vrock Beak")
    t("turn Bor")
    t("turn Beak")
    assert keys(t) == ["stunned"]
    t("end-turn")
    assert keys(t) == []


def test_a_lich_spares_the_undead_and_pays_for_a_cantrip():
    t = table("summon lich", "summon zombie")
    t("attack Lich Zombie --with disrupt-life", *[1] * 6)
    t.has("Zombie", hp=22)
    t.refuses("apply legendary-cantrip Lich", saying="too little left")


def test_a_ghast_resists_turning_by_itself():
    t = table("summon ghast", "set Bor --class cleric:2")
    t("apply turn-undead Bor --at Ghast", 1, 20)
    assert keys(t, "Ghast") == []


@pytest.mark.parametrize(("slot", "faces", "hp"), [(6, [], 110), (7, [*[1] * 12, 1, 1], 98)])
def test_a_rakshasa_ignores_the_lower_spells(slot, faces, hp):
    t = table("summon rakshasa", "set Bor --class wizard:13")
    t(f"cast Bor fireball --at Rakshasa --slot {slot}", *faces)
    t.has("Rakshasa", hp=hp)


def test_a_balors_critical_rolls_its_dice_three_times():
    t = table("summon balor")
    t("attack Balor Bor --with longsword", 20, *[1] * 18)
    t.has("Bor", hp=74)


@pytest.mark.parametrize(
    ("hp", "save", "status"), [(115, [], "conscious"), (114, [15], "conscious"), (114, [14], "dead")]
)
def test_a_solars_arrow_slays_the_weak(hp, save, status):
    t = table("summon solar", f"set Bor --max-hp 300 --hp {hp}")
    t("attack Solar Bor --with slaying-longbow", 10, *[1] * 8, *save)
    t.has("Bor", status=status)


def test_a_phantasm_draws_an_attack_and_a_hit_destroys_it():
    t = table("summon cloaker", "apply phantasms Cloaker")
    blow = "attack Bor Cloaker --to-hit 0 --damage 5 --type slashing"
    t(blow, 13, 4)
    t(blow, 14, 3)
    for face in (4, 5, 7):
        t(blow, 14, face)
    t.has("Cloaker", hp=73, effects=[])


def test_a_darkmantle_blinds_with_advantage_and_keeps_that_while_it_holds():
    t = table("summon darkmantle --name Dark")
    t("attack Dark Bor --advantage", 1, 15, 1)
    assert keys(t) == ["clung-to", "head-wrapped"]
    t("escape Bor", 13)
    assert keys(t) == []
    t("attack Dark Bor", 15, 1)
    t("attack Dark Bor", 1, 15, 1)
    assert (keys(t), keys(t, "Dark")) == (["clung-to"], [])


@pytest.mark.parametrize(("face", "left"), [(15, ["blinded", "restrained"]), (9, [])])
def test_a_worm_may_disgorge(face, left):
    t = table("summon purple-worm --name Worm")
    t("attack Worm Bor --with bite", 15, 1, 1, 1, 1)
    t("apply disgorge-21 Worm", face)
    assert keys(t) == left


def test_an_aboleths_slave_has_no_reaction_and_saves_again_when_hurt():
    t = table("summon aboleth", "set Bor --class rogue:5")
    t("attack Aboleth Bor --with enslave", 1)
    t("attack Aboleth Bor --with tail --choose uncanny-dodge", 15, 1, 1, 1, 14)
    t.has("Bor", hp=92, effects=[])


def test_a_wisp_consumes_only_the_fallen():
    t = table("summon will-o-wisp --name Wisp", "set Wisp --hp 1", "apply consume-life Wisp --at Bor", "set Bor --hp 0")
    t("apply consume-life Wisp --at Bor", 9, 1, 2, 3)
    t.has("Bor", status="dead")
    t.has("Wisp", hp=7)


def test_a_priest_spends_a_slot_on_one_turns_blows():
    t = table("summon priest", "turn Priest", "apply divine-eminence Priest --amount 2")
    t("attack Priest Bor", 15, 1, 1, 1, 1, 1)
    t("end-turn")
    t.has("Bor", hp=95)
    t.has("Priest", effects=[], slots={"1": 4, "2": 2, "3": 2})


def test_a_golems_haste_recharges():
    t = table("summon clay-golem --name Clay", "turn Clay", "apply golems-haste Clay")
    t("turn Bor")
    t("turn Clay", 4)
    t.has("Clay", ac=16, uses={"golems-haste": 0})
    t("turn Bor")
    t("turn Clay", 5)
    t.has("Clay", ac=14, uses={"golems-haste": 1})


def test_a_guardians_shield_is_for_one_attack_even_a_miss():
    t = table("summon shield-guardian --name Guard", "summon ogre", "apply guardians-shield Guard --at Bor")
    t("attack Ogre Bor", 5)
    t.has("Bor", hp=100, ac=10)


@pytest.mark.parametrize(("kind", "key"), [("darkmantle", "darkness-aura"), ("octopus", "ink-5")])
def test_murk_blinds(kind, key):
    t = table(f"summon {kind} --name Foe", f"apply {key} Foe --at Bor")
    t("attack Bor Foe --to-hit 0 --damage 1 --type slashing", 20, 1)
