"""What an action may do to a character."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from feldsher.core.automation.calling import Apply
from feldsher.core.effects.chances import taking_hold
from feldsher.core.game_odds import Case
from feldsher.core.odds_results import DEAD, UNCONSCIOUS, Figure, Section, chance, number, numbered, of_total
from feldsher.dice import Successes
from feldsher.dice.chances.distributions import Distribution
from feldsher.games.demon import track
from feldsher.games.demon.actions.attacks import Attack, Shoot
from feldsher.games.demon.actions.care import Admit, ChangeDoctor
from feldsher.games.demon.actions.clock import UntilDischarge
from feldsher.games.demon.actions.fields import Situated
from feldsher.games.demon.actions.fight import Enhance, RollPool
from feldsher.games.demon.actions.first_aid import FirstAid
from feldsher.games.demon.health import bleeding
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.odds import rolls, stays
from feldsher.text import Term, Text, Tone

BLEEDING = Term("bleeding", "кровотечение", "bleeding")
# First aid only rolls: it helps once its successes are spent.
BEFORE_SPENDING = {
    BLEEDING: Term("bleeding until successes are spent", "кровотечение до траты успехов", BLEEDING.key),
    UNCONSCIOUS: Term("unconscious until successes are spent", "без сознания до траты успехов", UNCONSCIOUS.key),
}
INCAPACITATED = Term("Incapacitated", "недееспособность", "incapacitated")
HEALS = Term("heals", "есть улучшение", "healed")
DISCHARGED = Term("discharged", "выписка", "discharged")
BOXES = Term("boxes marked, on average", "занято ячеек, в среднем", "boxes")
INITIATIVE = Term("initiative, on average", "инициатива в среднем", "initiative")
TOTAL = Text("initiative", "инициатива")
BOXES_MARKED = Text("boxes marked", "занято ячеек")


def company(case: Case, name: str) -> frozenset[str]:
    state, action = case.world.state, case.action
    # Everyone waits for as long as the patients take.
    names = (name, *(action.patients(state) if isinstance(action, UntilDischarge) else ()))
    willpower = isinstance(action, Situated) and action.willpower
    return frozenset(other for each in names for other in stays.company_of(state, each, willpower))


def fate(case: Case, before: Character | None, after: Distribution[Character]) -> Section:
    rules, action = case.world.rules, case.action
    treated = before is not None and isinstance(action, FirstAid) and before.name in action.patients
    labels = BEFORE_SPENDING if treated else {}
    figures = tuple(
        chance(labels.get(term, term), after.chance(holds), "bad") for term, holds in grave_states(rules).items()
    )
    if before is None:
        return Section(figures=figures)
    if treated:
        return replace(rolls.of_pool(after.map(rolls.aid_rolled)), figures=figures + rolls.of_aid(rules, after))
    if isinstance(action, Admit | ChangeDoctor) and before.name == action.patient:
        [patient] = after.weights
        stay = stays.of_stay(rules, case.world.state.put(patient), patient.name, case.budget)
        return replace(stay, figures=figures + stay.figures)
    if len({c.initiative for c in after.weights}) > 1:
        totals = after.map(lambda c: c.initiative or 0)
        return Section(figures=(*figures, number(INITIATIVE, totals.mean(int))), bars=numbered(totals), bars_of=TOTAL)
    if isinstance(action, Apply):
        figures = (*taking_hold(rules, before, after), *figures)
    figures += _changes(rules, before, after, isinstance(action, Shoot | Attack))
    living = Distribution({c: weight for c, weight in after.weights.items() if not c.dead}, after.total)
    if len({(c.marked, c.dead) for c in after.weights}) == 1:
        return Section(figures=figures)
    bars = numbered(living.map(lambda c: c.marked)) + (figures[:1] if figures[0].value else ())
    return Section(figures=(*figures, number(BOXES, after.mean(lambda c: c.marked))), bars=bars, bars_of=BOXES_MARKED)


def dangers(case: Case, before: Character | None) -> dict[Term, Callable[[Character], object]]:
    """Each means what the character's own figure of that key does."""
    tests = grave_states(case.world.rules)
    if before is None:
        return tests
    return tests | {stays.COMPLICATION: lambda c: len(c.complications) > len(before.complications)}


def grave_states(rules: Rules) -> dict[Term, Callable[[Character], object]]:
    return {
        DEAD: lambda c: c.dead,
        UNCONSCIOUS: lambda c: c.status == "unconscious",
        BLEEDING: lambda c: bleeding.ticking(rules, c),
    }


def steady(case: Case, doctor: Distribution[Character]) -> bool:
    """One who is sure to fall may still do so on any day."""
    return len(doctor.weights) == 1 and next(iter(doctor.weights)).status == "conscious"


def result(case: Case, last: Distribution[Any]) -> Section | None:
    if isinstance(case.action, Shoot | Attack) and isinstance(case.action.target, int):
        return rolls.of_levels(last)
    if not isinstance(case.action, RollPool | Enhance):
        return None
    return rolls.of_pool(last) if isinstance(next(iter(last.weights)), Successes) else of_total(last)


def _changes(rules: Rules, before: Character, after: Distribution[Character], aimed: bool) -> tuple[Figure, ...]:
    def harm(c: Character) -> tuple[int, ...]:
        return c.dead, c.marked, c.lethal + c.aggravated, c.aggravated

    # For a blow or a shot this figure is read as the chance to fell, and nobody fells the fallen.
    down = aimed and (before.unconscious or track.incapacitated(rules, before))
    changes: tuple[tuple[Term, Tone, Callable[[Character], object]], ...] = (
        (INCAPACITATED, "bad", lambda c: not (down or c.dead) and track.incapacitated(rules, c)),
        (rolls.HURTS, "plain", lambda c: harm(c) > harm(before)),
        (HEALS, "good", lambda c: harm(c) < harm(before)),
        (DISCHARGED, "good", lambda c: before.stay and not c.stay and not c.dead),
        (stays.COMPLICATION, "bad", lambda c: len(c.complications) > len(before.complications)),
    )
    return tuple(figure for term, tone, holds in changes if (figure := chance(term, after.chance(holds), tone)).value)
