"""What reaches a target once the damage is rolled: its saves and defences, the hit, and the effects that it leaves."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.scope import Scope, Step, every_step
from feldsher.core.automation.steps import Test
from feldsher.core.commands import ALREADY_DEAD
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.combat.hits import after_all_defences, take_damage
from feldsher.games.dnd5e.combat.steps import Inflict, Landing, Share
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model.attacks import Quality
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules


class Impact(Struct, frozen=True, cache_hash=True):
    """A blow, after one target's saves and defences."""

    # Of the `damage` that gets through.
    moment: Moment
    later: tuple[Step, ...]


class Blow(Struct, frozen=True, cache_hash=True):
    """Steps whose damage is rolled."""

    steps: tuple[Step, ...]
    critical: bool = False
    # What it counts as, against a defence.
    qualities: tuple[Quality, ...] = ()
    past_defences: bool = False
    source: str | None = None
    melee: bool = False
    # Those of its attack roll, if it had one, with the attacker's type of creature.
    tags: frozenset[str] = frozenset()
    # The HP below which it takes nobody.
    leaves: int = 0

    @property
    def shares(self) -> list[Share]:
        """All its damage, before any save."""
        return [step for step in every_step(self.steps) if isinstance(step, Share)]

    def meet(
        self, dice: Dice, rules: Rules, target: Character, situation: Situation = PLAIN, saved: bool = False
    ) -> tuple[Character, Impact]:
        """Only a rule that comes before their damage can read the target's HP here, or change the target."""
        moment = Moment("before-damage", situation, critical=self.critical, source=self.source, melee=self.melee)
        before = replace(moment, past_defences=self.past_defences)
        steps = self.steps
        if (
            self.tags
            and not self.past_defences
            and lifecycle.triggers_now(rules, target, replace(moment, key="struck"))
        ):
            target, steps = self._softened(dice, rules, target, moment)
        guarded = bool(lifecycle.triggers_now(rules, target, before))
        hit = Landing(rules, target, before, saved=saved, guarded=guarded).run(dice, steps)
        force = None if self.past_defences else in_force(rules, hit.target, situation.of(target.name).using)
        taken = after_all_defences(dice, hit.target, force, hit.shares, self.qualities, self.critical)
        later = hit.later and tuple(step.after(taken) if isinstance(step, Inflict) else step for step in hit.later)
        moment = replace(moment, key="damage", damage=sum(taken.values()), types=tuple(taken), hp=self.leaves)
        return hit.target, Impact(moment, later)

    def _softened(
        self, dice: Dice, rules: Rules, target: Character, moment: Moment
    ) -> tuple[Character, tuple[Step, ...]]:
        """Once the target's rules have had the attack's own damage as a whole. Each type keeps its share of that."""
        shares = [step for step in self.steps if isinstance(step, Share)]
        whole = sum(share.damage for share in shares)
        struck = replace(moment, key="struck", damage=whole, types=tuple(s.type for s in shares), tags=self.tags)
        target, struck = lifecycle.dispatch_now(dice, rules, target, struck)
        if struck.damage == whole:
            return target, self.steps
        first, *others = (replace(share, damage=share.damage * struck.damage // whole) for share in shares)
        first = replace(first, damage=struck.damage - sum(share.damage for share in others))
        return target, (first, *others, *(step for step in self.steps if not isinstance(step, Share)))


def suffer(
    dice: Dice, rules: Rules, target: Character, blow: Blow, situation: Situation = PLAIN, saved: bool = False
) -> Character:
    """With `saved`, every save is taken as made."""
    target, impact = blow.meet(dice, rules, target, situation, saved)
    # Without a save there is nothing before the hit to merge, and a step would only take memory.
    rolled = any(isinstance(step, Test) for step in blow.steps)
    return dice.step(land, rules, target, impact) if rolled else land(dice, rules, target, impact)


def land(dice: Dice, rules: Rules, target: Character, impact: Impact) -> Character:
    if impact.moment.damage and not target.dead:
        target = take_damage(dice, rules, target, impact.moment)
    return Scope(rules, target, impact.moment).run(dice, impact.later).target if impact.later else target


def land_on_all(
    dice: Dice,
    rules: Rules,
    state: State,
    blow: Blow,
    names: Collection[str],
    situation: Situation,
    saved: Collection[str] = (),
) -> State:
    """On each target in the order of adding. A group's dead are passed over: the fireball is still the same one.

    All are struck at once, so a spell that one of them drops still protects the rest.
    """
    for target in [c for c in state.characters if c.name in names and not c.masked and dice.follows(c.name)]:
        if target.dead:
            dice.tell(ALREADY_DEAD, target.name)
        else:
            state = state.put(dice.step(suffer, rules, target, blow, situation, target.name in saved))
    return replace(state, characters=lifecycle.end_unheld(dice, rules, state.characters))
