"""The chance of ending up with an effect."""

from collections.abc import Collection, Iterator
from typing import Any

from feldsher.core.effects.definitions import name_of
from feldsher.core.odds_results import Figure, chance
from feldsher.core.party import Member
from feldsher.core.world import HouseRules
from feldsher.dice.chances.distributions import Distribution
from feldsher.text import Term


def taking_hold(
    rules: HouseRules, before: Member, after: Distribution[Any], untold: Collection[str] = ()
) -> Iterator[Figure]:
    """For each effect that they may gain, or gain a level of. Many a spell or rule changes nothing else."""
    had = {held.key: held.level or 0 for held in before.effects}

    def new(character: Member) -> frozenset[str]:
        return frozenset(held.key for held in character.effects if (held.level or 0) > had.get(held.key, -1))

    gained = after.map(new)
    for key in sorted(frozenset[str]().union(*gained.weights).difference(untold)):
        name = name_of(rules.effects, key)
        yield chance(Term(name.en, name.ru, f"effect {key}"), gained.chance(lambda keys: key in keys))  # noqa: B023
