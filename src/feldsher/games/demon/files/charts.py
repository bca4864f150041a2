"""Health, kits, care, weapons and the Forge for the handout, with the chances that each row gives."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from feldsher.core.effects.definitions import name_of
from feldsher.core.odds_results import percent, rounded
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.chances.exact import ExactDice
from feldsher.formats.game_files import Chart, ChartCell
from feldsher.games.demon import rolling
from feldsher.games.demon.combat import attacks, close_combat, guns
from feldsher.games.demon.health import bleeding, first_aid, hospital
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, Item, Stay
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE
from feldsher.games.demon.rolling import PoolRoll
from feldsher.text import Refusal, Text, joined

# Whom the chances are for: three dots in an Attribute, and three in a Skill.
POOL = 6

DICE, DIFFICULTY = Text("Dice", "Кости"), Text("Difficulty", "Сложность")
OUTCOMES = (Text("Success", "Успех"), Text("Botch", "Ботч"), Text("Mean successes", "Успехов в среднем"))
HEALTH = Text("Health boxes", "Ячейки здоровья")
FOR_A_POOL = Text(
    "For a pool of {pool:die|dice} before this table, at difficulty {difficulty}.",
    "Для пула из {pool:кости|костей|костей} без учёта этой таблицы, при сложности {difficulty}.",
)
BOX = Text("box {number}", "ячейка {number}")
INCAPACITATED = Text("Incapacitated", "недееспособность")
KITS = Text("First aid", "Первая помощь")
CARE = Text("A day in care", "День лечения")
WEAPONS = Text("Weapons", "Оружие")
FOR_A_SHOT = Text(
    "One shot at the weapon's range, with {pool:die|dice} and Strength enough, at a target with no soak.",
    "Один выстрел на дальности оружия: пул из {pool:кости|костей|костей}, Силы хватает, цель не поглощает урон.",
)
ARMS = (Text("Damage", "Урон"), Text("Range, m", "Дальность, м"), Text("Shells", "Патроны"))
SHOTS = (Text("Wounds", "Ранит"), Text("Starts bleeding", "Кровотечение"), Text("Mean levels", "Уровней в среднем"))
MELEE = Text("Close combat", "Ближний бой")
FOR_A_BLOW = Text(
    "One blow with {pool:die|dice} and Strength {strength}, at a target with no defence and no soak.",
    "Один удар: пул из {pool:кости|костей|костей}, Сила {strength}, цель не защищается и не поглощает урон.",
)
FORGE = Text("The Forge", "Кузня")
FOR_THE_FORGE = Text("For a pool of {pool:die|dice}.", "Для пула из {pool:кости|костей|костей}.")
GUN = Text("any gun", "огнестрельное оружие")
NO_ROLL = ("—",) * 3


def charts(rules: Rules) -> Iterator[Chart]:
    dice, heavy = ExactDice(), partial(bleeding.is_heavy, rules)

    def outcomes(test: PoolRoll) -> list[ChartCell]:
        roll = rolling.roll, rules, None, test
        return _figures(dice, roll, lambda r: r.count > 0, lambda r: r.botch, lambda r: r.count)

    def plain(difficulty: int) -> PoolRoll:
        return rolling.flat_test(say.ATTACK, "", say.POOL, POOL, difficulty)

    health: list[list[ChartCell]] = []
    for number, penalty in enumerate(rules.health.penalties, 1):
        test = rolling.hindered(rules, Character(name="", bashing=number), plain(rules.dice.difficulty))
        health.append([[BOX.format(number=number)], _signed(penalty), *outcomes(test)])
    health.append([[INCAPACITATED], "—", *NO_ROLL])
    yield Chart(HEALTH, _for(rules.dice.difficulty), ["", DICE, *OUTCOMES], health)

    kits: list[list[ChartCell]] = [
        [[name_of(rules.kits, key)], _signed(kit.dice), *outcomes(first_aid.aid_test(rules, POOL, key, ()))]
        for key, kit in rules.kits.items()
    ]
    yield Chart(KITS, _for(rules.first_aid.difficulty), ["", DICE, *OUTCOMES], kits)

    care: list[list[ChartCell]] = []
    for key, each in rules.care.items():
        test = hospital.day_test(rules, POOL, Stay(doctor=POOL, rating=each.dice, roll_in=1))
        care.append([[name_of(rules.care, key)], _signed(each.dice), *outcomes(test)])
    yield Chart(CARE, _for(rules.hospital.difficulty), ["", DICE, *OUTCOMES], care)

    weapons: list[list[ChartCell]] = []
    for key, gun in rules.weapons.items():
        shot = (guns.shoot_stranger, rules, POOL, 0, guns.Shot(gun=Item(name=key, kind=key), metres=gun.range))
        figures = _figures(dice, shot, bool, heavy, int)
        weapons.append([[name_of(rules.weapons, key)], str(gun.damage), str(gun.range), str(gun.shells), *figures])
    yield Chart(WEAPONS, FOR_A_SHOT.format(pool=POOL), ["", *ARMS, *SHOTS], weapons)

    melee: list[list[ChartCell]] = []
    for key, arm in rules.melee.items():
        blow = (attacks.on_stranger, rules, close_combat.strike(rules, POOL, Item(name=key, kind=key)), 0)
        wounds, bleeds, mean = _figures(dice, blow, bool, heavy, int)
        damage = joined([f"+{arm.damage}", DAMAGE[arm.kind]])
        melee.append([[name_of(rules.melee, key)], damage, wounds, "—" if arm.kind == "bashing" else bleeds, mean])
    if melee:
        about = FOR_A_BLOW.format(pool=POOL, strength=close_combat.USUAL_STRENGTH)
        yield Chart(MELEE, about, ["", ARMS[0], *SHOTS], melee)

    things = [(name_of(rules.things, key), each.complexity) for key, each in rules.things.items() if each.mechanical]
    forge: list[list[ChartCell]] = [
        [[name], str(complexity), *outcomes(plain(complexity))]
        for name, complexity in [(GUN, rules.forge.gun_complexity), *things]
        if complexity
    ]
    yield Chart(FORGE, FOR_THE_FORGE.format(pool=POOL), ["", DIFFICULTY, *OUTCOMES], forge)


def _figures(dice: ExactDice, rule: tuple[Any, ...], *measures: Callable[[Any], int]) -> list[ChartCell]:
    """Two chances and a mean, or dashes where the rules allow no roll."""
    try:
        distribution = dice.distribution(*rule)
    except TooHard:
        raise
    except Refusal:
        return list(NO_ROLL)
    one, other, mean = (Fraction(distribution.mean(measure)) for measure in measures)
    return [percent(one), percent(other), rounded(mean)]


def _for(difficulty: int) -> Text:
    return FOR_A_POOL.format(pool=POOL, difficulty=difficulty)


def _signed(dice: int) -> Text | str:
    return Text("{dice:+}", "{dice:+}").format(dice=dice) if dice else "0"
