"""What "at least one" is asked of, and whose fates hang together."""

from dataclasses import replace as with_values

from msgspec.structs import replace

from feldsher.core.automation.compiling import whole_access
from feldsher.core.effects import holding
from feldsher.core.game_odds import Case
from feldsher.dice.chances.distributions import Distribution
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.casting import Apply, Cast
from feldsher.games.dnd5e.actions.fight import Hit
from feldsher.games.dnd5e.combat.striking import has_a_say
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.odds import bands, fates, rule_access
from feldsher.text import Term


def dangers(case: Case, before: Character | None) -> dict[Term, fates.Test]:
    """Each means what the character's own figure of that key does."""
    if before is None:
        return fates.STATES
    harms = {term: test for term, _, test in fates.changes(before) if term in (fates.WOUND, fates.TOKEN, fates.INJURY)}
    had = len(before.injuries)
    harms[bands.MAIMED] = lambda c: c.injuries and not bands.dies(c) and any(i.maiming for i in c.injuries[had:])
    return fates.STATES | harms


def concentrates(character: Character) -> bool:
    return holding.find(character, CONCENTRATING) is not None


def company(case: Case, name: str) -> frozenset[str]:
    """This character, and everyone on whom their fate hangs, directly or not."""
    names = [name]
    for each in names:
        names += _tied_to(case, each).difference(names)
    return frozenset(names)


def _tied_to(case: Case, name: str) -> set[str]:
    """A concentration ends with the last thing that hangs on it, so a caster who minds that needs the bearers too."""
    effects = case.world.state[name].effects if name in case.world.state else ()
    tied = {holder for held in effects for holder in held.holders}
    bearers = {bearer for held in effects for bearer in held.bearers or ()}
    if bearers and rule_access.minding_concentration(case.world.rules):
        tied |= bearers
    if name in (entwined := _entwined(case)):
        tied |= entwined
    elif isinstance(case.action, Attack | Cast | Apply) and case.action.name == name:
        tied |= _striking_back(case)
    return tied


def steady(case: Case, after: Distribution[Character]) -> bool:
    """Whoever still concentrates is also able to keep a grip."""
    borne = {frozenset(held.held_by for held in c.effects if held.held_by) for c in after.weights}
    return len(borne) == 1 and all(map(concentrates, after.weights)) and not (_striking_back(case) or _entwined(case))


def _striking_back(case: Case) -> frozenset[str]:
    """The targets of an attack or a spell, if a rule may do something to whoever aims it."""
    targets = _targets(case)
    return targets if targets and whole_access(case.world.rules).reaches_source else frozenset()


def _entwined(case: Case) -> frozenset[str]:
    """An attacker and all their targets, if what is spent on one is lacking for the next, or they hit themselves."""
    if not isinstance(action := case.action, Attack | Cast | Apply):
        return frozenset()
    targets, user = _targets(case), case.world.state[action.name]
    hurts_user = not isinstance(action, Attack) and user.name in targets and len(targets) > 1
    return targets | {user.name} if hurts_user or has_a_say(case.world.rules, user) else frozenset()


def _targets(case: Case) -> frozenset[str]:
    if isinstance(action := case.action, Attack):
        return frozenset({action.target, *action.also, *action.then})
    return frozenset(action.at if isinstance(action, Cast | Apply) else ())


def narrowed(case: Case, company: frozenset[str]) -> Case:
    """A hit on many is the same hit on each, so the other targets need not be there."""
    hit, state = case.action, case.world.state
    if type(hit) is not Hit:
        return case
    also, half = (tuple(filter(company.__contains__, names)) for names in (hit.also, hit.half))
    few = replace(state, characters=tuple(c for c in state.characters if c.name in company or c.name == hit.name))
    none = hit.none and bool(hit.save or half)  # it is refused where nobody could save
    action = replace(hit, also=also, half=half, none=none)
    return with_values(case, world=with_values(case.world, state=few), action=action)
