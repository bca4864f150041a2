"""Close combat."""

from msgspec import Struct
from msgspec.structs import replace

from feldsher.games.demon import forge, rolling
from feldsher.games.demon.combat import attacks
from feldsher.games.demon.combat.attacks import Defence, Strike
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, Character, Item, Situation
from feldsher.games.demon.model.house_rules import Rules, melee_kind, name_of
from feldsher.games.demon.model.terms import TRAITS
from feldsher.text import Refusal, Text

USUAL_STRENGTH = 2

NOT_A_WEAPON = Text("“{item}” is not a weapon for close combat.", "«{item}» — не оружие ближнего боя.")


class Swing(Struct, frozen=True, kw_only=True):
    weapon: Item
    defence: Defence | None = None
    # In place of the sheet's, or for an attacker who has none.
    strength: int | None = None
    situation: Situation = PLAIN


def strike(rules: Rules, attacker: Character | int, target: Character | int, swing: Swing) -> Strike:
    kind = melee_kind(rules, swing.weapon.kind)
    if kind is None:
        raise Refusal(NOT_A_WEAPON, item=swing.weapon.name)
    weapon, called, who = rules.melee[kind], name_of(rules.melee, kind), rolling.roller_name(attacker)
    traits = ("dexterity", "brawl" if weapon.brawl else "melee")
    difficulty = weapon.difficulty or rules.dice.difficulty
    attack = rolling.skill_test(rules, attacker, say.BLOW, "K2", traits, difficulty, "attack")

    own = USUAL_STRENGTH if isinstance(attacker, int) else attacker.strength
    strength = own if swing.strength is None else swing.strength
    damage = rolling.flat_test(say.DAMAGE_ROLL, "K2", TRAITS["strength"], strength, rules.dice.difficulty, damage=True)
    damage = damage.plus(called, weapon.damage).by(rules, attacker, "damage", "strength")
    if isinstance(attacker, Character):
        damage = damage.plus(say.WOUNDS, rolling.wound_penalty(rules, attacker))
    return Strike(
        attacker=who,
        attack=forge.with_item(rules, attack, swing.weapon, who),
        situation=swing.situation,
        defender=rolling.roller_name(target),
        defence=attacks.defence_test(rules, target, swing.defence, "K2"),
        damage=replace(damage, keeps_a_die=True),
        kind=weapon.kind,
        weapon=called,
        way="melee",
    )
