"""A spell or a feature as it is being used, and the steps that it comes to for one target."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.scope import Scope, Step
from feldsher.core.automation.steps import OnSource, RuleScope
from feldsher.core.automation.triggers import Trigger
from feldsher.core.definitions import OwnRule
from feldsher.core.lasting import CASTERS_NEXT_END, CASTERS_TURN, Casting
from feldsher.core.settings import wording
from feldsher.dice import Dice
from feldsher.games.dnd5e.combat.blows import Blow
from feldsher.games.dnd5e.combat.steps import Damage, Inflict, save_against, with_damage_rolled
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model import attacks
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power
from feldsher.games.dnd5e.model.roll_kinds import magic_tags
from feldsher.games.dnd5e.powers.compiling import compiled
from feldsher.games.dnd5e.resisting import D20Roll
from feldsher.text import Text

_BY_THE_CASTER = {"turn start": CASTERS_TURN, "turn end": CASTERS_NEXT_END}


class Cast(Struct, frozen=True, cache_hash=True):
    """One use of a spell or a feature, with its slot, option and targets settled."""

    power: Power
    casting: Casting
    user: str
    targets: tuple[str, ...]
    situation: Situation
    # The targets that are unaffected, and not refused, if they are of the wrong type.
    unknown: tuple[str, ...] = ()

    @property
    def name(self) -> Text:
        return wording(self.power.name)


class _OfAPower(RuleScope, frozen=True):
    def send(self, step: Step) -> Self:
        trigger = Trigger(f"spells.{self.moment.casting.key}", self.cause, OwnRule(when="hit"), "hit")
        sent = replace(self.moment, sent=(trigger, step, 0))
        return replace(self, target=replace(self.target, moments=(*self.target.moments, sent)))


class Ends(Step, frozen=True):
    """Takes off whichever of these effects the target has."""

    keys: tuple[str, ...]

    def run(self, dice: Dice, scope: Scope) -> Scope:
        rules, target = scope.rules, scope.target
        for held in [each for each in target.effects if each.key in self.keys]:
            if rules.effects[held.key].stacks:
                target = lifecycle.ease(dice, rules, target, held)
            else:
                target = lifecycle.end(dice, rules, target, held.__eq__)
        return replace(scope, target=target)


class Named(Step, frozen=True):
    """Commands of a power, which tell its name and read its figures."""

    steps: tuple[Step, ...]
    name: Text
    casting: Casting

    def run(self, dice: Dice, scope: Scope) -> Scope:
        steps = [step for step in self.steps if isinstance(step, OnSource)] if scope.target.dead else self.steps
        inner = _OfAPower(scope.rules, scope.target, replace(scope.moment, casting=self.casting), cause=self.name)
        return replace(scope, target=inner.run(dice, steps).target)

    def children(self) -> Sequence[Step]:
        return self.steps


@lru_cache(maxsize=64)
def steps_for_a_target(rules: Rules, cast: Cast, damage: tuple[Damage, ...], level: int | None) -> tuple[Step, ...]:
    """What reaches a target: its save if it has one, and all that follows."""
    power, steps = cast.power, compiled(rules, cast.power)

    def named(some: tuple[Step, ...]) -> tuple[Step, ...]:
        return (Named(some, cast.name, cast.casting),) if some else ()

    effects = tuple(inflicted(cast, power.effects, level))
    then = (*([Ends(power.ends)] if power.ends else ()), *inflicted(cast, power.inside, level), *named(steps.then))
    if not power.save:
        return (*damage, *effects, *named(steps.failure), *then)
    save = save_against(power.save, cast.casting.dc, power.half, damage, _against(power), *effects)
    if power.hinders and isinstance(save.roll, D20Roll):
        save = replace(save, roll=replace(save.roll, hinders=power.hinders))
    return replace(save, failure=(*effects, *named(steps.failure)), success=named(steps.success)), *then


def inflicted(cast: Cast, keys: tuple[str, ...], level: int | None, own: bool = False) -> Iterator[Inflict]:
    """One save ends them all, so the rest hang on the first. So they do if that is the spell's own."""
    power = cast.power
    repeats = (power.save, cast.casting.dc) if power.save and power.repeats and not own else None
    brief = "" if own else power.effects_last
    for key in keys:
        yield Inflict(
            key=key,
            lasts=brief or power.lasts,
            level=level,
            concentrated=power.concentration,
            casting=cast.casting,
            tied_to=keys[0] if (repeats or keys[0] == cast.casting.key) and key != keys[0] else None,
            repeats=repeats,
            against=(*_against(power), *keys[1:]),
            escape=cast.casting.dc if power.escape and not own else 0,
            until=_BY_THE_CASTER[power.effects_end] if power.effects_end and not own else None,
        )


def _against(power: Power) -> tuple[str, ...]:
    return *magic_tags(magical=False, spell=power.level is not None), *power.against


def blow_of(dice: Dice, cast: Cast, landing: tuple[Step, ...]) -> Blow:
    qualities = attacks.counting_as(() if cast.power.level is None else ("spell",))
    steps = with_damage_rolled(dice, cast.user, landing)
    return Blow(steps, qualities=qualities, source=cast.user, leaves=int(cast.power.never_fells))
