"""Attacks with the weapons of the rules, whose figures follow the sheet."""

import re

from msgspec.structs import replace

from feldsher.core.settings import wording
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.model.attacks import Attack, Damage, Multiattack, Rider
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Property
from feldsher.text import Text, fold

_IN_TWO_HANDS = Text("{name} (two hands)", "{name} (двумя руками)")
_SEVERAL = Text("{name} ×{count}", "{name} ×{count}")


def attacks_with(rules: Rules, key: str, magic: int) -> list[Attack]:
    """A versatile weapon gives two. `following` fills in their figures."""
    weapon = rules.weapons[key]
    name = wording(weapon.name or key)
    kinds: dict[Property, bool] = {"finesse": weapon.finesse, "unarmed": weapon.unarmed}
    has = tuple(each for each, so in kinds.items() if so)
    usual = Attack(
        key=key,
        name=name,
        ranged=weapon.ranged,
        thrown=weapon.thrown,
        qualities=("magical",) if magic else (),
        properties=has if weapon.unarmed else (*has, "two-handed" if weapon.two_handed else "one-handed"),
        riders=(Rider(effects=weapon.effects),) if weapon.effects else (),
        weapon=key,
        magic=magic,
    )
    both = replace(usual, key=f"{key}-two-hands", name=_IN_TWO_HANDS.format(name=name), thrown=False)
    return [usual, replace(both, properties=(*has, "two-handed"))] if weapon.versatile else [usual]


def following(rules: Rules, owner: Character, attack: Attack) -> Attack:
    """With the figures that the sheet now gives it. Its bearer is taken to be proficient."""
    if not (weapon := rules.weapons.get(attack.weapon)):
        return attack
    sides = dict(owner.amounts).get(weapon.mastered_by, 0)
    abilities = ("str", "dex") if weapon.finesse or sides else ("dex",) if weapon.ranged else ("str",)
    added = max(map(owner.modifier, abilities)) + attack.magic
    dice = weapon.versatile if weapon.versatile and "two-handed" in attack.properties else weapon.damage
    if not dice:
        return replace(attack, to_hit=added + owner.proficiency)
    dice = f"1d{sides}" if sides > read_formula(dice).most else dice
    amount = str(max(int(dice) + added, 0)) if dice.isdecimal() else f"{dice}{added:+}" if added else dice
    return replace(attack, to_hit=added + owner.proficiency, damage=(Damage(amount, weapon.type),))


def recognised(rules: Rules, owner: Character, attack: Attack) -> Attack:
    """An imported attack that is named as a weapon is that weapon. It follows the sheet only if its figures do."""
    name = re.sub(r",? \+[1-3]$", "", fold(attack.name.en))
    listed = () if attack.weapon or attack.properties else (a for k in rules.weapons for a in attacks_with(rules, k, 0))
    if not (usual := next((each for each in listed if name in (fold(each.name.en), fold(each.name.ru))), None)):
        return attack
    attack = replace(attack, properties=usual.properties)
    for magic in range(4 if "magical" in attack.qualities else 1):
        linked = replace(attack, weapon=usual.weapon, magic=magic)
        if following(rules, owner, linked) == linked:
            return linked
    return attack


def in_force(rules: Rules, owner: Character, attack: Attack) -> Attack:
    """An effect may have drained an ability since the sheet was edited."""
    if not (attack.weapon and owner.effects):
        return attack
    now = following(rules, owner, attack)
    return replace(attack, to_hit=now.to_hit, damage=now.damage + attack.damage[1:])


def _may_repeat(rules: Rules, attack: Attack) -> bool:
    once = attack.weapon in rules.weapons and rules.weapons[attack.weapon].once
    return attack.to_hit is not None and not (once or "spell" in attack.qualities)


def refreshed(rules: Rules, owner: Character, count: int) -> Character:
    """`count` attacks go to an action. That gives a multiattack with each weapon, beside any that were typed."""
    attacks = tuple(following(rules, owner, each) for each in owner.attacks)
    typed = [each for each in owner.multiattacks if not each.derived]
    repeated = [each for each in attacks if count > 1 and _may_repeat(rules, each)]
    derived = [
        Multiattack(
            key=f"multiattack-{each.key}" if place or typed else "multiattack",
            name=_SEVERAL.format(name=each.name, count=count),
            attacks=(each.key,) * count,
            derived=True,
        )
        for place, each in enumerate(repeated)
    ]
    return replace(owner, attacks=attacks, multiattacks=(*typed, *derived))
