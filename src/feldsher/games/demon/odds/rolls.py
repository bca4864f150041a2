"""The figures of a pool, a shot and first aid."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, takewhile

from feldsher.core.odds_results import COVERED, Figure, Section, chance, number, numbered, rest_of
from feldsher.dice import Successes
from feldsher.dice.chances.distributions import Distribution
from feldsher.games.demon.health import first_aid
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Term, Text

SUCCESS = Term("success", "успех", "success")
BOTCH = Term("botch", "ботч", "botch")
MEAN_SUCCESSES = Term("successes, on average", "успехов в среднем", "mean")
MEAN_LEVELS = Term("levels, on average", "уровней в среднем", "mean")
HURTS = Term("any damage", "есть урон", "hurt")
STOPS_BLEEDING = Term("can stop the bleeding", "хватит остановить кровь", "can_stop_bleeding")
WAKES = Term("can wake", "хватит разбудить", "can_wake")
STEPS = Text("can buy {steps:healing step|healing steps}", "хватит на {steps:шаг|шага|шагов} лечения")
SUCCESSES = Text("successes", "успехи")
LEVELS = Text("levels after soak", "уровни урона после поглощения")

_BOTCHED = -1


def of_pool(results: Distribution[Successes], mean: Fraction | None = None) -> Section:
    """With its exact `mean`, a pool whose 10s roll again is listed only as far as any endless series is."""
    figures = (
        chance(SUCCESS, 1 - results.chance(lambda result: not result.count), "good"),
        chance(BOTCH, results.chance(lambda result: result.botch), "bad"),
        number(MEAN_SUCCESSES, results.mean(lambda result: result.count) if mean is None else mean),
    )
    shown = results.map(lambda result: _BOTCHED if result.botch else result.count)
    if mean is not None and shown.left_out:
        last = shown.quantile(COVERED)
        shown = Distribution({each: weight for each, weight in shown.weights.items() if each <= last}, shown.total)
    bars = (chance(BOTCH, bar.value, "bad") if bar.key == str(_BOTCHED) else bar for bar in numbered(shown))
    return Section(figures=figures + rest_of(shown), bars=tuple(bars), bars_of=SUCCESSES)


def of_levels(levels: Distribution[int]) -> Section:
    figures = (number(MEAN_LEVELS, levels.mean(int)), chance(HURTS, levels.chance(bool)))
    return Section(figures=figures + rest_of(levels), bars=numbered(levels), bars_of=LEVELS)


def aid_rolled(patient: Character) -> Successes:
    return Successes(patient.aid.successes, patient.aid.botch) if patient.aid else Successes(0)


def of_aid(rules: Rules, patients: Distribution[Character]) -> tuple[Figure, ...]:
    """What the roll could pay for, each thing taken alone."""

    def affords(*choices: Sequence[str]) -> Fraction:
        return patients.chance(lambda patient: any(first_aid.affords(rules, patient, choice) for choice in choices))

    figures = []
    if patients.chance(lambda patient: patient.bleeds_in is not None):
        figures.append(chance(STOPS_BLEEDING, affords(["stabilise"], ["heal"]), "good"))  # any healing stops it
    if patients.chance(lambda patient: patient.unconscious):
        figures.append(chance(WAKES, affords(["wake"]), "good"))
    for steps, share in enumerate(takewhile(bool, (affords(["heal"] * steps) for steps in count(1))), 1):
        label = STEPS.format(steps=steps)
        figures.append(chance(Term(label.en, label.ru, f"can_heal_{steps}"), share, "good"))
    return (*figures, chance(BOTCH, patients.chance(lambda patient: aid_rolled(patient).botch), "bad"))
