"""Darts, rays and spell attacks, each of which is a hit of its own."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from feldsher.core.automation.scope import Step
from feldsher.core.commands import ALREADY_DEAD
from feldsher.dice import Dice
from feldsher.dice.base import Subject
from feldsher.games.dnd5e.combat.attacking import Swing, swing_of
from feldsher.games.dnd5e.combat.blows import suffer
from feldsher.games.dnd5e.combat.steps import Damage
from feldsher.games.dnd5e.combat.striking import strike
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model import attacks
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.powers.landing import Cast, blow_of, steps_for_a_target
from feldsher.text import Refusal, Text

TOO_MANY_TARGETS = Text(
    "“{name}” has {count:hit|hits}, too few for that many targets.",
    "«{name}» — это {count:попадание|попадания|попаданий}, а целей указано больше.",
)


def one_by_one(
    dice: Dice,
    rules: Rules,
    state: State,
    cast: Cast,
    affected: Sequence[str],
    hits: Sequence[tuple[Damage, ...]],
    level: int | None,
) -> State:
    """Each is a hit of its own. They go to the names in turn, and the last takes the rest.

    Those aimed at someone who is not `affected` are lost.
    """
    names = cast.targets
    if len(names) > (count := len(hits)):
        raise Refusal(TOO_MANY_TARGETS, name=cast.name, count=count)
    aimed = enumerate([*names, *names[-1:] * (count - len(names))])
    landing = tuple(
        (place, name, hits[place])
        for place, name in aimed
        if name in affected and not state[name].masked and dice.follows(name)
    )
    # As a fold, exact dice follow each state between two hits, and not each way to it.
    return dice.fold(_one_hit, rules, state, landing, cast, level)


def _one_hit(
    dice: Dice, rules: Rules, state: State, hit: tuple[int, str, tuple[Damage, ...]], cast: Cast, level: int | None
) -> State:
    (place, name, damage), power = hit, cast.power
    situation = cast.situation if power.save else PLAIN
    if state[name].dead:
        dice.tell(ALREADY_DEAD, name)
        return state
    with dice.about(Subject(topic=str(place or ""))):
        if power.attack:
            swing = _swing(rules, state[cast.user], cast, damage, level)
            state, landed = strike(dice, rules, state, cast.user, name, swing)
            if power.half and not (landed or power.save):
                halves = tuple(replace(part, amount=f"({part.amount})/2") for part in damage)
                state = state.put(dice.step(land_alone, rules, state[name], cast, halves, situation))
        else:
            landing = steps_for_a_target(rules, cast, damage, level)
            state = state.put(dice.step(land_alone, rules, state[name], cast, landing, situation))
    return replace(state, characters=lifecycle.dispatch(dice, rules, state.characters))


@lru_cache(maxsize=64)
def _swing(rules: Rules, user: Character, cast: Cast, damage: tuple[Damage, ...], level: int | None) -> Swing:
    return replace(
        swing_of(rules, user, _attack(cast, damage), cast.situation), more=steps_for_a_target(rules, cast, (), level)
    )


def _attack(cast: Cast, damage: tuple[Damage, ...]) -> attacks.Attack:
    return attacks.Attack(
        key=cast.casting.key,
        name=cast.name,
        to_hit=cast.casting.dc - 8,
        damage=tuple(attacks.Damage(part.amount, part.type) for part in damage),
        ranged=cast.power.attack == "ranged",
        qualities=() if cast.power.level is None else ("spell",),
    )


def land_alone(
    dice: Dice, rules: Rules, target: Character, cast: Cast, landing: tuple[Step, ...], situation: Situation
) -> Character:
    return suffer(dice, rules, target, dice.step(blow_of, cast, landing), situation)
