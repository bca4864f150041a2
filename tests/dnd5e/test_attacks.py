"""A1–A5: sheets, attacks, saves and conditional defences."""

from fractions import Fraction

import pytest
from dnd5e.heroes import saves
from tables import Table

from feldsher.text import Malformed

SWORD = "--to-hit 4 --damage 1d8+2 --type slashing"


def table(*lines, **rules):
    return Table(
        "dnd5e",
        "add Kira --hp 100 --con 16 --level 9 --hit-die d10 --ac 15 --dex 14 --save dex wis --skill medicine",
        "add Tom --hp 20 --con 8 --level 1 --hit-die d6 --ac 10",
        "add Orc --monster --hp 30 --ac 13",
        f"arm Orc Axe {SWORD}",
        *lines,
        rules=rules or None,
    )


def odds(t, line, name):
    return {key: Fraction(value) for key, value in t.campaign.chances(line).values["chances"][name].items()}


@pytest.mark.parametrize(
    ("flags", "faces", "lost"),
    [
        ("", (10,), 0),
        ("", (11, 5), 7),
        ("--bonus 30", (1,), 0),
        ("--bonus -30", (20, 1, 2), 5),
        ("--bonus 1d4", (8, 3, 5), 7),
        ("--advantage", (2, 11, 5), 7),
        ("--cover half", (12,), 0),
        ("--cover half", (13, 1), 3),
        ("--using three-quarters-cover", (15,), 0),
        ("--plus 1d4+1 fire", (20, 1, 2, 3, 4), 13),
    ],
)
def test_a2_the_roll_and_its_damage(flags, faces, lost):
    t = table()
    t(f"attack Orc Kira {flags}", *faces)
    t.has("Kira", hp=100 - lost)
    assert bool(t["Kira"]["tokens"]) == (faces[0] == 20)


def test_a1_what_cannot_be_attacked_or_attack():
    t = table("add Rat --monster --hp 3", "effect Tom stunned")
    t.refuses("attack Orc Rat", saying="--ac")
    t.refuses("attack Rat Orc", saying="has no attacks")
    t.refuses("attack Orc Kira --with bow", saying="Axe")
    t.refuses("attack Orc Kira --also Tom", saying="too few")
    t.refuses(f"attack Tom Orc {SWORD}", saying="Incapacitated")


@pytest.mark.parametrize(
    "line",
    [
        "attack Orc Kira --to-hit 3 --damage 1d4",
        "attack Orc Kira --to-hit 3",
        "attack Orc Kira --save dex --dc 10 --type fire",
        "attack Orc Kira --save dex --dc 10 --with axe",
        "hit Kira 5 fire --save dex",
        "hit Kira 5 fire --none",
        "order",
    ],
)
def test_half_a_command_is_malformed(line):
    with pytest.raises(Malformed):
        table()(line)


@pytest.mark.parametrize(
    ("flags", "faces", "lost"),
    [
        ("--damage 12", (15,), 12),
        ("--with longsword --damage 2d4", (15, 1, 2), 3),
        ("--with longsword --to-hit 10", (5, 4), 5),
        ("--with longsword --type fire", (15, 7), 4),
        ("--with longsword --damage 6 --plus 1d4 cold", (15, 2), 8),
        ("--with breath --damage 20", (20,), 5),
    ],
)
def test_typed_figures_take_the_place_of_those_of_an_attack_on_the_sheet(flags, faces, lost):
    """The effect makes the sheet work a listed weapon's figures out anew."""
    breath = "arm Tom Breath --damage 4d6 --type fire --save dex --dc 10"
    t = table("arm Tom longsword", breath, "set Tom --str 12", "effect Tom deafened", "set Kira --resist fire")
    t(f"attack Tom Kira {flags}", *faces)
    t.has("Kira", hp=100 - lost)
    t.refuses("attack Tom Kira --with breath --to-hit 3", saying="no attack roll")


def test_a3_a_blade_on_the_fallen_is_a_critical_and_an_arrow_is_not():
    t = table("set Tom --hp 0")
    t("attack Orc Tom --ranged", 10, 1)
    t.has("Tom", death_saves=saves(0, 1))
    t("set Tom --failures 0")
    t("attack Orc Tom", 2, 10, 1, 1)
    t.has("Tom", death_saves=saves(0, 2), tokens={"slashing": 1})


def test_an_effect_adds_to_the_damage_that_it_suits_and_leaves_at_least_one():
    weak = {"name": "Weak", "bonus": {"weapon damage": -9}}
    t = table("effect Kira rage", "effect Tom weak", effects={"weak": weak})
    t(f"attack Kira Orc {SWORD} --plus 1 fire", 15, 1)
    t.has("Orc", hp=24)
    t(f"attack Kira Orc {SWORD} --ranged", 15, 1)
    t(f"attack Tom Orc {SWORD}", 15, 1)
    t.has("Orc", hp=20)


def test_a_riders_damage_is_not_doubled_and_makes_one_hit_with_the_rest():
    t = table(f"arm Orc Sting {SWORD} --plus 2d6 poison --save con --dc 13 --effect poisoned")
    t("attack Orc Kira --with sting --advantage", 20, 1, 4, 4, 6, 5, 10)
    t.has("Kira", hp=85, risks=1, effects=[])
    t("attack Orc Kira --with sting", 11, 1, 6, 5, 9)
    t.has("Kira", hp=71)
    assert [effect["key"] for effect in t["Kira"]["effects"]] == ["poisoned"]


def test_a4_each_target_saves_in_the_order_of_adding():
    t = table()
    t("hit Orc 2d6 fire --also Kira --save dex --dc 15", 5, 4, 9, 14)
    assert (t["Kira"]["hp"], t["Orc"]["hp"]) == (96, 21)
    t("урон Orc 9 сила также Kira половина Tom спасбросок ловкость сл 15 ничего", 8, 15)
    assert (t["Kira"]["hp"], t["Tom"]["hp"], t["Orc"]["hp"]) == (87, 20, 21)
    t("effect Kira paralysed")
    t("hit Kira 4 fire --save dex --dc 1")
    t.has("Kira", hp=83)


def test_a_breath_is_rolled_once_and_must_recharge():
    t = table("arm Orc Breath --damage 2d6 --type cold --save con --dc 12 --recharge 5")
    t("attack Orc Kira --with breath --also Tom", 3, 4, 9, 12)
    assert (t["Kira"]["hp"], t["Tom"]["hp"]) == (97, 13)
    t("turn Orc", 4)
    t.refuses("attack Orc Kira --with breath", saying="recharged")
    t("turn Orc", 5)
    t("attack Orc Kira --with breath", 1, 1, 20)
    t("end-combat")
    assert t["Orc"]["attacks"][1]["ready"]


def test_uses_come_back_with_a_long_rest():
    t = table(f"arm Kira Smite {SWORD} --uses 1")
    t("attack Kira Orc", 2)
    t("rest short")
    t.refuses("attack Kira Orc", saying="no uses")
    t("rest long")
    t("attack Kira Orc", 2)


def test_a_multiattack_is_one_entry_and_spares_whoever_falls():
    t = table("arm Orc Multiattack --of axe --of axe --of axe", "set Tom --hp 3")
    t("attack Orc Kira --with мультиатака --then Tom", 11, 1, 10, 1)
    assert (t["Kira"]["hp"], t["Tom"]["status"], t["Tom"]["death_saves"]) == (97, "dying", saves(0, 0))
    t("undo")
    t("attack Orc Kira --with multiattack --then Tom --merciless", 2, 10, 1, 10, 10, 1, 1)
    assert (t["Kira"]["hp"], t["Tom"]["death_saves"]) == (100, saves(0, 2))
    t("disarm Orc axe")
    t.has("Orc", attacks=[], multiattacks=[])


def test_an_amendment_leaves_each_attack_its_own_dice():
    t = table("arm Orc Multiattack --of axe --of axe", "set Kira --ac 14")
    t("attack Orc Kira --with multiattack", 10, 8, 15, 1)
    t("amend 6 set Kira --ac 15")
    t.has("Kira", hp=97)
    t("amend 6 set Kira --dead")
    t.has("Kira", status="dead")


@pytest.mark.parametrize(
    ("hit", "lost"),
    [
        ("slashing", 0),
        ("slashing --silvered", 4),
        ("slashing --spell", 4),
        ("slashing --adamantine", 0),
        ("slashing --past-defences", 8),
        ("fire", 4),
    ],
)
def test_a5_a_defence_and_its_exceptions(hit, lost):
    t = table("set Orc --immune slashing --unless magical silvered", "set Orc --resist all")
    t(f"hit Orc 8 {hit}")
    t.has("Orc", hp=30 - lost, immune=[])


def test_a5_a_defence_can_be_taken_away_type_by_type():
    t = table("set Orc --resist all --immune cold --immune fire --unless magical", "set Orc --no-resist cold")
    assert [(d["kind"], len(d["types"])) for d in t["Orc"]["defences"]] == [("resist", 12), ("immune", 2)]


def test_odds_of_an_attack():
    t = table("arm Orc Multiattack --of axe --of axe", "set Tom --hp 10")
    one = odds(t, "attack Orc Tom", "Tom")
    assert (one["hit"], one["critical"]) == (Fraction(15, 20), Fraction(1, 20))
    assert one["felled"] == Fraction(14, 20) * Fraction(1, 8) + Fraction(1, 20) * Fraction(43, 64)
    assert odds(t, "attack Orc Tom --with multiattack", "Tom")["hit"] == Fraction(15, 16)
    assert odds(t, "hit Tom 10 fire --save dex --dc 16", "Tom")["unconscious"] == Fraction(3, 4)


@pytest.mark.parametrize(
    ("line", "modifier"),
    [
        ("save Kira dex", 6),
        ("спасбросок Kira телосложения", 3),
        ("check Kira medicine", 4),
        ("check Kira stealth", 10),
        ("проверка Kira ловкость рук", 2),
        ("save Orc wis", 7),
    ],
)
def test_a1_saves_and_checks_add_what_the_sheet_says(line, modifier):
    t = table("set Kira --expertise stealth", "set Orc --save-bonus 5 wis", "set Orc --wis 14")
    assert Fraction(t.campaign.chances(line).values["mean"]) == Fraction(21, 2) + modifier
    assert ", success" in t(f"{line} --dc {10 + modifier}", 10).text
    assert ", failure" in t(f"{line} --dc {10 + modifier}", 9).text


def test_a1_the_last_medic_is_remembered_while_they_can_act():
    t = table("set Tom --hp 0")
    t("stabilise Tom --medic Kira", 5)
    t("stabilise Tom --medicine 0", 9)
    t("effect Kira stunned")
    t("stabilise Tom", 9)
    t("lift Kira stunned")
    t("stabilise Tom", 6, 1)
    t.has("Tom", status="stable")
    t("set Tom --wounds 1")
    t("treat Tom --medic Kira --medicine 6", 1)
    assert (t["Tom"]["wounds"], t["Kira"]["skills"]) == (0, {"medicine": 6})
    t("remove Kira")
    assert t.campaign.show()["medic"] is None


def test_a1_hit_dice_of_several_sizes():
    t = table("add Mo --hp 1 --max-hp 90 --con 10 --mixed-dice 2d6+2d10", "rest short")
    t("recover Mo --die d6", 6)
    t("recover Mo", 10)
    t("recover Mo --die d6", 6)
    t.refuses("recover Mo --die d6", saying="no d6")
    t("recover Mo", 10)
    t("rest long")
    t.has("Mo", level=4, hit_die=10, hit_dice=2, hit_dice_left=[10, 10])


def test_old_lines_read_as_before():
    t = table("add Old Speed --monster --hp 3", "add Big Skill --monster --hp 3", "задать Tom спас", "урон Orc сила 3")
    assert (t["Old Speed"]["hp"], t["Big Skill"]["hp"], t["Tom"]["con_save"], t["Orc"]["hp"]) == (3, 3, True, 27)


def test_many_dice_of_extra_damage_keep_the_odds_exact():
    effects = {f"oil-{n}": {"bonus": {"damage": "1d4"}} for n in range(12)}
    given = (f"effect Kim {key}" for key in effects)
    t = Table(
        "dnd5e", "add Kim --monster --hp 5", "add Rat --monster --hp 14 --ac 11", *given, rules={"effects": effects}
    )
    chances = t.campaign.chances("attack Kim Rat --to-hit 0 --damage 1 --type fire").values["chances"]
    # Only twelve 1s leave it alive, and a critical rolls more dice than that.
    assert chances["Rat"]["dead"] == Fraction(1, 2) - Fraction(9, 20) / 4**12


def test_the_odds_of_a_hit_that_one_target_escapes_whole():
    assert odds(table(), "hit Orc 30 fire --half Tom --none", "Orc")["dead"] == 1


def test_a_title_cannot_be_the_end_of_anothers_name():
    table("add Orc 2 --monster --hp 5").refuses(f"arm Orc 2 {SWORD}", saying="another character's name")
