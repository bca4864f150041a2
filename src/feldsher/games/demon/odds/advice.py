"""Where there is a choice, the same action taken each way."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.effects.definitions import vocabulary
from feldsher.core.game_odds import Case
from feldsher.core.odds_results import DEAD, MEAN, Advice, Figure, chance, number, plain, tabled
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.demon import track
from feldsher.games.demon.actions.attacks import Shoot
from feldsher.games.demon.actions.care import Admit
from feldsher.games.demon.actions.first_aid import FirstAid
from feldsher.games.demon.combat import guns
from feldsher.games.demon.health import first_aid
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, State
from feldsher.games.demon.odds import rolls, stays
from feldsher.text import Refusal, Term, Text, as_text, joined

ONE_SHOT = Text("one shot", "один выстрел")
PRONE = Text("{how}, prone", "{how}, лёжа")
WAYS_TO_FIRE = Text("Ways to fire", "Как стрелять")
DOWN = Term("out of the fight", "цель выбывает", "down")
MOST_DAMAGE = Text("The most damage on average: {best}.", "В среднем больше всего урона: {best}.")
SUREST = Text("{verdict} The surest to do any: {best}.", "{verdict} Надёжнее всего ранит: {best}.")

ALONE = Term("nobody", "никто", "nobody")
WHO_HELPS = Text("Who helps", "Кто помогает")
BEST_HELPERS = Text("The best helpers: {best}.", "Лучшие помощники: {best}.")
NO_HELPERS = Text("Helpers add nothing here.", "Помощники здесь ничего не дают.")

WHICH_CARE = Text("Where to be treated", "Где лечиться")
RATED = Text("rating {rating}", "рейтинг {rating}")
BEST_CARE = Text("The surest and quickest cure: {best}.", "Надёжнее и быстрее всего вылечат: {best}.")
NO_CURE = Text(
    "No care cures this patient: the doctor has no dice to roll, or the aggravated damage needs special care.",
    "Пациента нигде не вылечат: врачу нечего бросать либо для аггравы нужен особый уход.",
)

A = TypeVar("A", bound=Action)
Weighed = dict[Term, dict[str, Figure]]


def advice(case: Case) -> Advice | None:
    if isinstance(case.action, Shoot):
        return _how_to_fire(case, case.action)
    if isinstance(case.action, FirstAid):
        return _whom_to_bring(case, case.action)
    return _which_care(case, case.action) if isinstance(case.action, Admit) else None


def _how_to_fire(case: Case, shoot: Shoot) -> Advice | None:
    weapon, ways = guns.weapon_of(case.world.rules, shoot.shot(case.world.state).gun), {}
    barrels = ["both-barrels"] if weapon.two_barrels else []
    bursts = ["burst", "full-auto"] if weapon.automatic else []
    for mode in ("single", *barrels, *bursts):
        switches = {each.replace("-", "_"): each == mode for each in say.MODES}
        how = say.MODES.get(mode, ONE_SHOT)
        for key, words, prone in ((mode, how, False), (f"{mode}-prone", PRONE.format(how=how), True)):
            ways[Term(words.en, words.ru, key)] = replace(shoot, prone=prone, **switches)
    weighed = _weighed(case, ways, _of_shot)
    standing = [figures for way, figures in weighed.items() if not ways[way].prone]
    weighed = {way: figures for way, figures in weighed.items() if not (ways[way].prone and figures in standing)}
    if len(weighed) < 2:
        return None
    hardest = _best(weighed, lambda figures: figures["mean"].value)
    surest = _best(weighed, lambda figures: figures["hurt"].value)
    verdict = MOST_DAMAGE.format(best=hardest)
    return _advice(verdict if surest == hardest else SUREST.format(verdict=verdict, best=surest), WAYS_TO_FIRE, weighed)


def _of_shot(case: Case, shoot: Shoot) -> Iterable[Figure]:
    if isinstance(name := shoot.target, int):
        levels: Distribution[int] = _endings(case, shoot, lambda dice, state: dice.last)
        fates: tuple[Figure, ...] = ()
    else:
        before: Character = case.world.state[name]
        after: Distribution[Character] = _endings(case, shoot, lambda dice, state: state[name], name)
        levels = after.map(lambda c: sum(harm.levels for harm in c.fresh[len(before.fresh) :]))
        felled = () if before.unconscious else (chance(DOWN, after.chance(lambda c: c.unconscious)),)
        fates = (*felled, chance(DEAD, after.chance(lambda c: c.dead)))
    return chance(rolls.HURTS, levels.chance(bool)), number(rolls.MEAN_LEVELS, levels.mean(int)), *fates


def _whom_to_bring(case: Case, aid: FirstAid) -> Advice | None:
    rules, state = case.world.rules, case.world.state
    busy = {name for medic, patient, _ in aid.pairs for name in (medic, patient)}
    free = [c for c in state.characters if c.name not in busy and track.able(rules, c)]
    asked = [state[name] for name in aid.helper]
    teams = {
        frozenset(c.name for c in team): team
        for team in ([], first_aid.best_helpers(asked), first_aid.best_helpers(free), asked)
    }
    ways = {
        plain(joined(c.name for c in team).en) if team else ALONE: replace(aid, helper=tuple(c.name for c in team))
        for team in teams.values()
    }
    weighed = _weighed(case, ways, _of_aid)
    if len(weighed) < 2:
        return None
    best = _best(weighed, lambda figures: figures["mean"].value)
    return _advice(NO_HELPERS if best == ALONE else BEST_HELPERS.format(best=best), WHO_HELPS, weighed)


def _of_aid(case: Case, aid: FirstAid) -> Iterator[Figure]:
    after: Distribution[Character] = _endings(case, aid, lambda dice, state: state[aid.patient])
    yield number(rolls.MEAN_SUCCESSES, after.mean(lambda patient: rolls.aid_rolled(patient).count))
    shown = ("can_stop_bleeding", "can_heal_1", "botch")
    yield from (figure for figure in rolls.of_aid(case.world.rules, after) if figure.key in shown)


def _which_care(case: Case, admit: Admit) -> Advice | None:
    ways = {term: replace(admit, care=term.key) for term in vocabulary(case.world.rules.care)}
    if isinstance(admit.care, int):
        rated = RATED.format(rating=admit.care)
        ways[Term(rated.en, rated.ru, str(admit.care))] = admit
    weighed = _weighed(case, ways, _of_stay)
    if len(weighed) < 2:
        return None
    possible = {key for figures in weighed.values() for key, figure in figures.items() if figure.value} | {"cured"}
    weighed = {way: {key: f for key, f in figures.items() if key in possible} for way, figures in weighed.items()}
    best = _best(weighed, lambda f: (round(f["cured"].value, 6), -f[MEAN.key].value if MEAN.key in f else 0))
    return _advice(BEST_CARE.format(best=best) if weighed[best]["cured"].value else NO_CURE, WHICH_CARE, weighed)


def _of_stay(case: Case, admit: Admit) -> Iterable[Figure]:
    [state] = _endings(case, admit, lambda dice, state: state).weights
    return stays.of_stay(case.world.rules, state, admit.patient, case.budget, Fraction(9, 10)).figures


def _endings(case: Case, action: Action, keep: Callable[[ExactDice, State], Any], *followed: str) -> Distribution[Any]:
    return case.dice(followed=frozenset(followed)).distribution(
        lambda dice: keep(dice, action.play(dice, case.world.rules, case.world.state))
    )


def _weighed(case: Case, ways: Mapping[Term, A], figures: Callable[[Case, A], Iterable[Figure]]) -> Weighed:
    """The figures of each way that the rules allow."""
    weighed = {}
    for way, action in ways.items():
        try:
            weighed[way] = {figure.key: figure for figure in figures(case, action)}
        except TooHard:
            raise
        except Refusal:
            continue
    return weighed


def _best(weighed: Weighed, merit: Callable[[dict[str, Figure]], Any]) -> Term:
    """The first of equals, which is the simplest."""
    return max(weighed, key=lambda way: merit(weighed[way]))


def _advice(verdict: Text, title: Text, weighed: Weighed) -> Advice:
    rows = ((way, figures.values()) for way, figures in weighed.items())
    return Advice(verdict, tabled("choices", title, as_text(""), rows))
