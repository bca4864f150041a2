"""Dice in a line: all that is typed is rolled, or else the line is refused."""

import random

import pytest
from tables import Table

from feldsher import Refusal
from feldsher.dice.notation import read_formula, spelt

BOR = "add Bor --hp 90 --con 14 --level 5 --hit-die d12 --ac 10 --resist fire"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("8d6 / 2", "8d6/2"),
        ("(2к6 + 1) ÷ 2 * 3", "(2d6+1)/2*3"),
        ("3*d6//2", "(1d6*3)/2"),
        ("d4*(d6/2)", "1d4*(1d6/2)"),
        ("10 - d6/2/2", "-1d6/2/2+10"),
        ("20/(d4+1)", "20/(1d4+1)"),
        ("7/2", "3"),
        ("4d6k3", "4d6kh3"),
        ("4к6к3мин2", "4d6min2kh3"),
        ("2d6ro1mi3", "2d6ro1min3"),
        ("1d8 [Slashing] + 3 + 2d6[fire / cold]", "1d8+2d6+3"),
    ],
)
def test_each_has_one_stored_form(typed, stored):
    assert read_formula(typed).say("en") == stored
    assert read_formula(stored) == read_formula(spelt(typed, "ru")) == read_formula(typed)


def test_any_sum_comes_to_what_python_makes_of_it_and_stays_in_its_bounds():
    def grown(depth):
        if depth > 2 or rng.random() < 0.3:
            return rng.choice(["1d4", "2d6", "2", "3", "7"])
        return rng.choice(["{} {} {}", "({}{}{})"]).format(grown(depth + 1), rng.choice("+-*//"), grown(depth + 1))

    rng, read = random.Random(1), 0
    for _ in range(500):
        typed, faces = grown(0), {4: rng.randint(1, 4), 6: rng.randint(2, 12)}
        try:
            formula = read_formula(typed)
        except Refusal as refusal:
            assert "0" in refusal.say("en")
            continue
        read += 1
        total = formula.total(lambda handful, faces=faces: faces[handful.sides])
        assert total == eval(typed.replace("/", "//").replace("1d4", str(faces[4])).replace("2d6", str(faces[6])))
        assert formula.least <= total <= formula.most
        assert read_formula(formula.say("en")) == formula
    assert read > 350


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("3d6 / 2", (1, 2, 4), "= 3"),
        ("3к6 /2 урон_ловушки", (1, 2, 4), "= 3"),
        ("( d4 + 1 ) * 2 - 1", (3,), "= 7"),
        ("5 +1d4", (3,), "= 8"),
        ("4d6k3", (1, 2, 3, 4), "= 9"),
        ("2d6min3", (1, 5), "= 8"),
        (
            "1d8 [slashing] + 2d6 [sneak attack] + 1",
            (3, 1, 1),
            "1d8[slashing]+2d6[sneak attack]+1: d8 [3] 2d6 [1 1] = 6",
        ),
        ("d20 goblin 2", (7,), "goblin 2, 1d20"),
        ("d20 attack through half cover", (7,), "= 7"),
        ("d20 half-orc - second try", (7,), "= 7"),
        ("d20 attack [with a +1 sword]", (7,), "= 7"),
        ("d20 [with a +1 sword]", (7,), "= 7"),
    ],
)
def test_roll_takes_all_of_the_dice(system, typed, faces, shown):
    assert shown in " ".join(Table(system)(f"roll {typed}", *faces).text.split())


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
@pytest.mark.parametrize(
    "typed",
    [
        *("8d6 fire / 2", "1d8 slashing + 2d6 fire", "d20 stealth +5", "d20 5", "d20 (1d4)", "d6 x2", "к6 х 2"),
        *("8d6 half", "8к6 пополам", "d20 plus 5", "к20 плюс 5", "8d6 : 2", "4d6 k3", "4d6 kh", "2d6 min 3", "d6 !"),
        *("d20 >= 15", "d20 +", "d20 + stealth", "d6 [+3]", "d6 [1d4]", "d6 [fire", "d6 fire [+3]", "d6*1.5", "d6/0"),
        *("d6/(d4-1)", "2d6min7", "2d6min3ro1", "2d6rr1", "d20 — 2", "d6 ^ 2"),
        *("8d6 fire half", "8к6 огонь пополам", "4d6 drop lowest", "4к6 без худшего", "4d6 reroll 1", "к20 и 5"),
        *("8d6 \\ 2", "2d6 · 2", "8d6 ½"),
    ],
)
def test_what_could_be_more_dice_is_never_a_label(system, typed):
    t = Table(system)
    with pytest.raises(Refusal):
        t.campaign.do(f"roll {typed}", seed=1)


@pytest.mark.parametrize(
    ("line", "faces", "lost"),
    [
        ("hit Bor 4d6 / 2 cold", (1, 2, 3, 5), 5),
        ("hit Bor cold 15 / 2", (), 7),
        ("hit Bor 1d8 [slashing] + 2d6 [fire]", (3, 4, 4), 7),
        ("урон Bor 1к8 + 2 [рубящий] + 2к6 [огнём] крит", (3, 4, 4), 9),
        ("hit Bor 2d6 [fire damage] + 1d8 + 1 slashing", (4, 4, 3), 8),
        ("hit Bor 2d6[fire]+2", (4, 4), 5),
        ("hit Bor 2d6 [fire] 1d4 [cold] 1 acid", (4, 4, 2), 7),
        ("hit Bor 1d8 [sword] + 2d6 [sneak attack] piercing", (3, 4, 4), 11),
        ("attack Ann Bor --to-hit 0 --damage 2d6 [fire] + 2", (15, 4, 4), 5),
        ("attack Ann Bor --to-hit 0 --damage 1d6min3 / 2 + 1 --type cold", (20, 1, 4), 4),
        ("attack Ann Bor --to-hit 0 --damage 1 --type cold --plus 2d6 [fire] + 1d4 [acid]", (15, 4, 4, 1), 6),
        ("hit Bor 9 cold --save dex --dc 12 --bonus 1d4 [bless] * 2", (6, 3), 4),
    ],
)
def test_damage_takes_them_too_and_a_label_may_name_its_type(line, faces, lost):
    t = Table("dnd5e", BOR, "add Ann --monster --hp 5")
    t(line, *faces)
    t.has("Bor", hp=90 - lost)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("hit Bor 2d6 [fire] cold", "each type"),
        ("hit Bor (1d8 [slashing] + 2d6 [fire]) / 2", "each type"),
        ("hit Bor 2d6 [sword]", "both parts"),
        ("hit Bor 1d8 [slashing] + 2d6 [fier]", "Did you mean “fire”"),
        ("hit Bor 1к8 [рубящй] + 2к6 [огонь]", "Did you mean “рубящий”"),
        ("attack Bor Bor --to-hit 0 --damage 1d8 [slashing] + 2d6 [fire] --type slashing", "--plus"),
    ],
)
def test_a_labelled_type_is_never_dealt_as_another(line, saying):
    Table("dnd5e", BOR).refuses(line, saying=saying)


def test_a_label_of_several_words_comes_back_from_the_logged_line():
    t = Table("dnd5e", BOR)
    line = t("hit Bor 1d6 [sneak attack] + 1 piercing", 3).command
    assert t(line, 3).command == line
    assert len(line.split(" ")) == 4


def test_they_are_amended_and_exported(feldsher, tmp_path):
    for line in ("new One --system dnd5e", BOR, "hit Bor 20 cold", "heal Bor 2d4min2 [big potion] / 2 --dice 1,4"):
        feldsher(line)
    assert "1d8[Slashing]" in feldsher("roll 1d8 [Slashing] --dice 3")
    feldsher("amend 2 hit Bor 10 [cold] + 10 [fire]")
    feldsher(["export", str(tmp_path / "one.json")])
    feldsher("rename-campaign Two")
    feldsher(["import", str(tmp_path / "one.json")])
    assert "78/90" in feldsher("show Bor")
