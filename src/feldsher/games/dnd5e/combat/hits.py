"""One hit on one character, from its damage to its tokens."""

from collections.abc import Sequence

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.combat.steps import Share
from feldsher.games.dnd5e.effects.in_force import UNCONSCIOUS, InForce, in_force
from feldsher.games.dnd5e.health.hit_points import after_defences, lose_hp
from feldsher.games.dnd5e.health.lifecycle import dispatch_now, settle
from feldsher.games.dnd5e.health.tokens import FALL, fell, gain_tokens
from feldsher.games.dnd5e.health.wounds import risk_or_wound
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import Quality
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES


def after_all_defences(
    dice: Dice,
    target: Character,
    force: InForce | None,
    shares: Sequence[Share],
    qualities: tuple[Quality, ...],
    critical: bool,
) -> dict[str, int]:
    """By type, the damage that got past the defences. The first is the hit's own type."""
    left = {s.type: after_defences(dice, target, force, s.type, s.damage, qualities) for s in shares if s.damage}
    taken = {kind: damage for kind, damage in left.items() if damage}
    if dice.heard and shares:
        _tell_damage(dice, target.name, taken, critical)
    if not taken:
        return taken
    main = max(taken, key=taken.__getitem__)
    return {main: taken[main]} | taken


def _tell_damage(dice: Dice, who: str, taken: dict[str, int], critical: bool) -> None:
    total, types = sum(taken.values()), [DAMAGE_TYPES[kind] for kind in taken]
    if not taken:
        dice.tell(say.NO_DAMAGE, who)
    elif len(taken) == 1:
        dice.tell(say.CRITICAL_HIT if critical else say.HIT, who, damage=total, type=types[0])
    else:
        shares = [say.SHARE.format(damage=taken[kind.key], type=kind) for kind in types]
        dice.tell(say.MIXED_CRITICAL_HIT if critical else say.MIXED_HIT, who, damage=total, shares=shares)


def take_damage(dice: Dice, rules: Rules, target: Character, hit: Moment) -> Character:
    was_down = UNCONSCIOUS in in_force(rules, target, hit.situation.of(target.name).using).keys
    hurt, loss = target, hit.damage
    if 0 < target.hp <= loss - target.temp_hp:
        hurt, fall = dispatch_now(dice, rules, target, replace(hit, key="before-fall"))
        if hurt.dead:
            return hurt
        loss = min(loss, max(hurt.temp_hp + hurt.hp - fall.hp, 0)) if fall.hp else loss
    hurt = lose_hp(dice, rules, replace(hurt, rested=False), loss, hit.critical)
    if not (hurt.dead or hurt.monster):
        hurt = _wounds_and_tokens(dice, rules, target, hurt, hit, was_down)
    hurt, _ = dispatch_now(dice, rules, settle(dice, rules, hurt) if hurt.effects else hurt, hit)
    return emit(rules, hurt, FALL) if fell(target, hurt) else hurt


def _wounds_and_tokens(
    dice: Dice, rules: Rules, target: Character, hurt: Character, hit: Moment, was_down: bool
) -> Character:
    kind, damage = hit.types[0], hit.damage
    hurt = risk_or_wound(dice, rules, hurt, kind, damage)

    reasons = []
    if fell(target, hurt) and not was_down:
        reasons.append(say.TOKEN_FOR_FALLING)
    if hit.critical:
        reasons.append(say.TOKEN_FOR_CRITICAL)
    if was_down and damage > target.hit_die:
        reasons.append(say.TOKEN_WHILE_DOWN)
    if rules.wounds.open_wound_gives_token and len(hurt.wounds) > len(target.wounds):
        reasons.append(say.TOKEN_FOR_WOUND)
    for reason in reasons[:1] if rules.tokens.one_per_hit else reasons:
        hurt = gain_tokens(dice, hurt, kind, reason)
    return hurt
