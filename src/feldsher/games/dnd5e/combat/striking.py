"""An attack in which the attacker's own rules have a say: before and after its roll, on a miss, and on a hit."""

from functools import lru_cache

from msgspec.structs import replace

from feldsher.core.automation.scope import Scope
from feldsher.core.automation.triggers import listeners
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.combat.attacking import Swing, contest, roll_blow, swing_of, tags_of
from feldsher.games.dnd5e.combat.blows import suffer
from feldsher.games.dnd5e.effects.holders import hangs_on
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules

_OWN_MOMENTS = ("before-attack", "after-attack", "miss", "hit")


@lru_cache(maxsize=256)
def has_a_say(rules: Rules, attacker: Character) -> bool:
    """If not, an attack changes only its target."""
    return any(lifecycle.triggers_now(rules, attacker, Moment(key)) for key in _OWN_MOMENTS)


def strike(dice: Dice, rules: Rules, state: State, attacker: str, target: str, swing: Swing) -> tuple[State, bool]:
    """The state afterwards, and whether the attack landed."""
    if attacker == target or not has_a_say(rules, state[attacker]):
        struck = swing.run(dice, Scope(rules, state[target], Moment("called")))
        return state.put(struck.target), struck.margin >= 0
    mine, theirs, landed = dice.step(_exchange, rules, state[attacker], state[target], swing)
    return state.put(mine).put(theirs), landed


def with_the_felled(dice: Dice, rules: Rules, before: State, after: State, name: str) -> State:
    """Once this character's rules have heard of each foe that their action has brought down."""
    if lifecycle.triggers_now(rules, after[name], Moment("fells")) or "fells" in listeners(rules).own:
        for foe in (c for c in before.characters if c.hp and c.monster != after[name].monster):
            if not after[foe.name].hp:
                moment = Moment("fells", tags=frozenset({foe.kind}))
                after = after.put(lifecycle.dispatch_now(dice, rules, after[name], moment)[0])
    return after


def rolled_with_a_say(
    dice: Dice, rules: Rules, attacker: Character, target: Character, swing: Swing
) -> tuple[Character, Character, Moment]:
    """Both sides after the attack roll, and the moment of the hit or the miss."""
    attack = swing.attack
    tags = tags_of("attack", attack) | {target.kind, "wounded" if target.hp < max_hp(rules, target) else ""}
    tags |= {"marked" for held in target.effects if hangs_on(held, attacker.name)}
    tags |= {"held" for held in target.effects if held.grip and attacker.name in held.holders}
    moment = Moment("before-attack", swing.situation, source=target.name, melee=not attack.ranged, tags=tags)
    types = tuple(part.type for part in attack.damage[:1])
    attacker, _ = lifecycle.dispatch_now(dice, rules, attacker, replace(moment, types=types))
    attacker, target, result = dice.step(contest, rules, attacker, target, _by(rules, attacker, swing), moment)
    attacker, _ = lifecycle.dispatch_now(dice, rules, attacker, replace(moment, key="after-attack"))
    return attacker, target, result


def _by(rules: Rules, attacker: Character, swing: Swing) -> Swing:
    """They may have gained an effect since it was planned."""
    return replace(swing, attacker=swing_of(rules, attacker, swing.attack).attacker)


def _exchange(
    dice: Dice, rules: Rules, attacker: Character, target: Character, swing: Swing
) -> tuple[Character, Character, bool]:
    attacker, target, moment = rolled_with_a_say(dice, rules, attacker, target, swing)
    if moment.key != "hit":
        return attacker, target, False
    attacker, moment = lifecycle.dispatch_now(dice, rules, attacker, moment)
    blow = dice.step(roll_blow, rules, _by(rules, attacker, swing), moment.critical, moment.extra)
    return attacker, dice.step(suffer, rules, target, blow, swing.theirs), True
