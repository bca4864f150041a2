"""What "at least one" is asked of, and whose fates hang together."""

from collections.abc import Callable
from dataclasses import replace as with_values
from typing import Any

from msgspec.structs import replace

from feldsher.core.automation.compiling import whole_access
from feldsher.core.effects import holding
from feldsher.core.game_odds import Case
from feldsher.core.odds_results import DEAD, UNCONSCIOUS
from feldsher.dice.chances.distributions import Distribution
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.fight import Hit
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.health.lifecycle import with_holders
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.odds import bands, fates, rule_access
from feldsher.text import Term


def dangers(case: Case, before: Character | None) -> dict[Term, Callable[[Character], Any]]:
    """Each means what the character's own figure of that key does."""
    tests: dict[Term, Callable[[Character], Any]] = {
        DEAD: lambda c: c.dead,
        UNCONSCIOUS: lambda c: not c.dead and not c.conscious,
        fates.DOOMED: lambda c: not c.dead and c.dies_in,
    }
    if before is None:
        return tests
    had, tokens = len(before.injuries), sum(held.count for held in before.tokens)
    return tests | {
        fates.WOUND: lambda c: len(c.wounds) > len(before.wounds),
        fates.TOKEN: lambda c: c.tokens and sum(held.count for held in c.tokens) > tokens,
        fates.INJURY: lambda c: len(c.injuries) > had,
        bands.MAIMED: lambda c: c.injuries and not fates.dies(c) and any(i.maiming for i in c.injuries[had:]),
    }


def concentrates(character: Character) -> bool:
    return holding.find(character, CONCENTRATING) is not None


def company(case: Case, name: str) -> frozenset[str]:
    """A concentration ends with the last thing that hangs on it, so a caster who minds that needs the bearers too."""
    state, found = case.world.state, frozenset[str]()
    more = with_holders(state, name)
    if isinstance(case.action, Attack) and case.action.name in more:
        more = more.union(*(with_holders(state, each) for each in _striking_back(case)))
    while more != found:
        found = more
        bearers = [
            each for c in state.characters if c.name in found for held in c.effects for each in held.bearers or ()
        ]
        if bearers and rule_access.minding_concentration(case.world.rules):
            more = found.union(*(with_holders(state, each) for each in bearers))
    return found


def steady(case: Case, after: Distribution[Character]) -> bool:
    """Whoever still concentrates is also able to keep a grip."""
    borne = {frozenset(held.held_by for held in c.effects if held.held_by) for c in after.weights}
    return len(borne) == 1 and all(map(concentrates, after.weights)) and not _striking_back(case)


def _striking_back(case: Case) -> frozenset[str]:
    """The targets of an attack, if a rule may do something to their attacker."""
    if isinstance(attack := case.action, Attack) and whole_access(case.world.rules).reaches_source:
        return frozenset({attack.target, *attack.also, *attack.then})
    return frozenset()


def narrowed(case: Case, company: frozenset[str]) -> Case:
    """A hit on many is the same hit on each, so the other targets need not be there."""
    hit, state = case.action, case.world.state
    if type(hit) is not Hit:
        return case
    also, half = (tuple(filter(company.__contains__, names)) for names in (hit.also, hit.half))
    few = replace(state, characters=tuple(c for c in state.characters if c.name in company or c.name == hit.name))
    return with_values(case, world=with_values(case.world, state=few), action=replace(hit, also=also, half=half))
