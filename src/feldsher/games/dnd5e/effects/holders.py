"""Who holds what: the spells that hang on a concentration, and those whom a grappler has hold of.

Odds and a table's own rules work on part of the party. So whoever is not in the company is taken to stay as they were:
a holder holds on, and a bearer keeps the spell.
"""

from msgspec.structs import replace

from feldsher.core.effects import holding
from feldsher.core.lasting import Held
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.model.character import Character, Company
from feldsher.games.dnd5e.model.house_rules import Rules

CONCENTRATING = "concentrating"
GRAPPLED = "grappled"


def hangs_on(held: Held, caster: str) -> bool:
    return held.held_by == caster and not held.grip


def holds_on(rules: Rules, holder: Character, held: Held) -> bool:
    """Whether this effect, which is in their hands or on their concentration, still is."""
    if held.grip:
        force = in_force(rules, holder)
        return "incapacitated" not in force.keys and holder.conscious and not force.denying("grip")
    return holding.find(holder, CONCENTRATING) is not None


def with_bearers(caster: Character, company: Company) -> Character:
    """With their concentration's `bearers` brought up to date."""
    if not (concentration := holding.find(caster, CONCENTRATING)):
        return caster
    present = {c.name: any(hangs_on(held, caster.name) for held in c.effects) for c in company}
    known = concentration.bearers or ()
    bearers = tuple(name for name in dict.fromkeys((*known, *present)) if present.get(name, True))
    if bearers == known:
        return caster
    updated = replace(concentration, bearers=bearers)
    return replace(caster, effects=tuple(updated if held is concentration else held for held in caster.effects))
