"""One hit on one character, from its damage to its tokens."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.definitions import note
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.in_force import UNCONSCIOUS, InForce, in_force
from feldsher.games.dnd5e.health import traits
from feldsher.games.dnd5e.health.hit_points import after_defences, lose_hp
from feldsher.games.dnd5e.health.lifecycle import happen, settle
from feldsher.games.dnd5e.health.tokens import FALL, fell, gain_tokens
from feldsher.games.dnd5e.health.wounds import risk_or_wound
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import Quality
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES


class Share(Struct, frozen=True):
    type: str
    damage: int


class Taken(Struct, frozen=True):
    """The hit's damage; and its type, followed by any others that got past the defences."""

    damage: int
    types: tuple[str, ...]


def roll_damage(dice: Dice, rules: Rules, shares: tuple[Share, ...], part: tuple[str, str]) -> tuple[Share, ...]:
    """Add one part of a hit to its shares."""
    amount, kind = part
    damage = max(dice.formula(None, say.DAMAGE, amount), 0)
    if not amount.isdecimal():
        dice.tell(say.DAMAGE_ROLLED, type=DAMAGE_TYPES[kind], damage=damage)
    return merged((*shares, Share(kind, damage)))


def merged(shares: Iterable[Share]) -> tuple[Share, ...]:
    """A type named twice is one share."""
    totals: dict[str, int] = {}
    for share in shares:
        totals[share.type] = totals.get(share.type, 0) + share.damage
    return tuple(Share(*each) for each in totals.items())


def take_hit(
    dice: Dice,
    rules: Rules,
    target: Character,
    shares: tuple[Share, ...],
    critical: bool,
    saved: bool,
    situation: Situation = PLAIN,
    qualities: tuple[Quality, ...] = (),
    past_defences: bool = False,
) -> Character:
    force = in_force(rules, target, situation.of(target.name).using)
    defended = None if past_defences else force
    if defended and force.causes:
        target, absorbed = traits.absorb(dice, rules, target, force, {s.type: s.damage >> saved for s in shares})
        if not (shares := tuple(share for share in shares if share.type not in absorbed)):
            return target
    taken = after_all_defences(dice, target, defended, shares, saved, qualities, critical)
    return take_damage(dice, rules, target, taken, critical, situation)


def after_all_defences(
    dice: Dice,
    target: Character,
    force: InForce | None,
    shares: tuple[Share, ...],
    saved: bool,
    qualities: tuple[Quality, ...],
    critical: bool = False,
) -> Taken:
    """H1 and H2."""
    left = {s.type: after_defences(dice, target, force, s.type, s.damage, saved, qualities) for s in shares}
    kind = max(left, key=left.__getitem__)
    if dice.heard:
        _tell_damage(dice, target.name, {each: damage for each, damage in left.items() if damage}, critical)
    return Taken(sum(left.values()), (kind, *(each for each in left if left[each] and each != kind)))


def _tell_damage(dice: Dice, who: str, taken: dict[str, int], critical: bool) -> None:
    total, types = sum(taken.values()), [DAMAGE_TYPES[kind] for kind in taken]
    if not taken:
        dice.tell(say.NO_DAMAGE, who)
    elif len(taken) == 1:
        dice.tell(say.CRITICAL_HIT if critical else say.HIT, who, damage=total, type=types[0])
    else:
        shares = [say.SHARE.format(damage=taken[kind.key], type=kind) for kind in types]
        dice.tell(say.MIXED_CRITICAL_HIT if critical else say.MIXED_HIT, who, damage=total, shares=shares)


def take_damage(
    dice: Dice, rules: Rules, target: Character, taken: Taken, critical: bool, situation: Situation
) -> Character:
    force = in_force(rules, target, situation.of(target.name).using)
    damage, types, kind = taken.damage, taken.types, taken.types[0]
    if not damage:
        return target
    hurt, loss = (
        traits.withstand(dice, rules, target, force, damage, types, critical, situation)
        if force.causes
        else (target, damage)
    )
    hurt = lose_hp(dice, rules, replace(hurt, rested=False), loss, critical)
    if not (hurt.dead or hurt.monster):
        hurt = _wounds_and_tokens(dice, rules, target, hurt, Share(kind, damage), critical, UNCONSCIOUS in force.keys)
    hurt = happen(
        dice,
        rules,
        settle(dice, rules, hurt) if hurt.effects else hurt,
        Moment("damage", situation, damage, types, critical),
    )
    return note(rules, hurt, FALL) if fell(target, hurt) else hurt


def _wounds_and_tokens(
    dice: Dice, rules: Rules, target: Character, hurt: Character, hit: Share, critical: bool, was_down: bool
) -> Character:
    kind, damage = hit.type, hit.damage
    hurt = risk_or_wound(dice, rules, hurt, kind, damage)

    reasons = []
    if fell(target, hurt) and not was_down:
        reasons.append(say.TOKEN_FOR_FALLING)  # T1
    if critical:
        reasons.append(say.TOKEN_FOR_CRITICAL)  # T3
    if was_down and damage > target.hit_die:
        reasons.append(say.TOKEN_WHILE_DOWN)  # T4
    if rules.wounds.open_wound_gives_token and len(hurt.wounds) > len(target.wounds):
        reasons.append(say.TOKEN_FOR_WOUND)  # W1
    for reason in reasons[:1] if rules.tokens.one_per_hit else reasons:  # T5
        hurt = gain_tokens(dice, hurt, kind, reason)
    return hurt
