"""One attack on one target: the d20, the damage, and then all that a hit brings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from feldsher.core.automation.scope import Scope, Step
from feldsher.core.effects.values import signed
from feldsher.core.field_types import is_whole
from feldsher.dice import Dice, Why
from feldsher.games.dnd5e.combat.blows import Blow, suffer
from feldsher.games.dnd5e.combat.steps import Share, listed, merged, steps_of, with_damage_rolled
from feldsher.games.dnd5e.d20 import PLAIN, Situation, mention, roll_d20
from feldsher.games.dnd5e.effects.in_force import UNTOUCHED, in_force, max_hp
from feldsher.games.dnd5e.masking import is_secret
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import QUALITIES, Attack, Damage, counting_as
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import RollKind, Tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Phrase, Refusal, Text, joined

Result = Literal["miss", "hit", "critical"]

ATTACK_ROLL = Why("attack roll", "бросок атаки", "attack")
DAMAGE_BONUS = Why("extra damage", "дополнительный урон", "damage-bonus")

_ANYONE = Character(name="", hp=1, max_hp=1)
_ANY_ATTACK = frozenset({"attack", "damage", "melee", "ranged", "weapon", "spell", *(t.key for t in DAMAGE_TYPES)})

_RESULTS: dict[Result, Text] = {
    "miss": Text("a miss", "промах"),
    "hit": Text("a hit", "попадание"),
    "critical": Text("a critical hit", "критическое попадание"),
}
ATTACKS = Phrase(
    "{attack} → {target}{how}: {faces}{sum}{against}, {result}",
    "{attack} → {target}{how}: {faces}{sum}{against}, {result}",
    "A2",
)
FAILS = Phrase("{attack} → {target}{how}: a sure miss", "{attack} → {target}{how}: заведомый промах", "A3")
AGAINST = Text(" against AC {ac}", " против КД {ac}")
SECRET_AC = Phrase("AC {ac}", "КД {ac}", "A2", "routine", gm_only=True)
HELPLESS = Phrase(
    "any such hit is a critical ({causes})", "любое такое попадание — критическое ({causes})", "A3", "routine"
)
DAMAGE_CHANGED = Phrase(
    "damage {before} → {after}: {cause} {amount}", "урон {before} → {after}: {cause} {amount}", "E2"
)
DAMAGE_CHANGED_BY_DICE = Phrase(DAMAGE_CHANGED.en + ", {faces}", DAMAGE_CHANGED.ru + ", {faces}", "E2")
TO_HIT = Text("{bonus:+} to hit", "{bonus:+} к попаданию")
RANGED = Text("{bonus:+} to hit, ranged", "{bonus:+} к попаданию, дальнобойная")
NO_AC = Text(
    "{name} has no AC to attack against. Give it first⟨: set “{name}” --ac 13⟩",
    "{name}: КД не указан, атаку не с чем сравнить. Сначала задайте его⟨: задать «{name}» кд 13⟩",
)


class Swing(Step, frozen=True):
    """An attack about to be made, with only as much of the attacker as bears on it. See `swing_of`."""

    attacker: Character
    attack: Attack
    situation: Situation = PLAIN
    # What the table says of the target's rolls. Its `using`, such as cover, also counts for the AC and defences.
    theirs: Situation = PLAIN
    past_defences: bool = False
    magic_weapon: bool = False

    def run(self, dice: Dice, scope: Scope) -> Scope:
        """A miss leaves a margin below 0."""
        if not (blow := aim(dice, scope.rules, scope.target, self)):
            return replace(scope, margin=-1)
        return replace(scope, target=dice.step(suffer, scope.rules, scope.target, blow, self.theirs))

    def words(self, rules: Rules) -> Text:
        attack, (own, following) = self.attack, steps_of(self.attack)
        parts = [] if attack.to_hit is None else [(RANGED if attack.ranged else TO_HIT).format(bonus=attack.to_hit)]
        parts += [listed(rules, own)] if own else []
        parts += [QUALITIES[each] for each in attack.qualities]
        clauses = [listed(rules, steps) for steps in following]
        return joined([joined(parts), *clauses] if parts else clauses, "; ")

    def children(self) -> Sequence[Step]:
        own, following = steps_of(self.attack)
        return (*own, *chain(*following))


def swing_of(rules: Rules, attacker: Character, attack: Attack, situation: Situation = PLAIN) -> Swing:
    """It is the same whatever the attacker's HP, unless those change the damage, so odds work it out once."""
    if any(part.weakened for part in attack.damage) and 2 * attacker.hp <= max_hp(rules, attacker):
        attack = replace(attack, damage=tuple(Damage(p.weakened or p.amount, p.type) for p in attack.damage))
    causes = in_force(rules, attacker, situation.of(attacker.name).using).causes
    magic_weapon = attack.to_hit is not None and any(cause.changes.magic_weapons for cause in causes)
    return Swing(_outline(attacker), attack, situation, magic_weapon=magic_weapon)


def is_offensive(rules: Rules, key: str) -> bool:
    """Whether this effect does anything to its bearer's own attacks."""
    force = in_force(rules, _ANYONE, (key,))
    on = replace(force.on_roll(_ANY_ATTACK), offers=())
    return on != UNTOUCHED or any(cause.changes.magic_weapons for cause in force.causes)


def aim(dice: Dice, rules: Rules, target: Character, swing: Swing) -> Blow | None:
    """The attacker's own dice. None is a miss."""
    result = "hit" if swing.attack.to_hit is None else dice.step(roll_to_hit, rules, _outline(target), swing)
    return None if result == "miss" else dice.step(roll_blow, rules, swing, result == "critical")


def roll_to_hit(dice: Dice, rules: Rules, target: Character, swing: Swing) -> Result:
    attacker, attack = swing.attacker, swing.attack
    if target.ac is None:
        raise Refusal(NO_AC, name=target.name)
    force = in_force(rules, target, swing.theirs.using)
    ac, kind = force.ac(target.ac), RollKind(ATTACK_ROLL, _tags("attack", attack))
    roll = roll_d20(dice, rules, attacker, kind, attack.to_hit or 0, swing.situation, against=force)
    lands = roll.face == 20 or (roll.face > 1 and roll.total >= ac)
    result: Result = "miss" if not lands else "critical" if roll.face == 20 or roll.critical else "hit"
    if dice.heard:
        secret = is_secret(rules, target)
        told = {"attack": attack.name, "target": target.name, "how": roll.how, "sum": roll, "result": _RESULTS[result]}
        dice.tell(
            ATTACKS if roll.face else FAILS, attacker.name, against="" if secret else AGAINST.format(ac=ac), **told
        )
        if secret:
            dice.tell(SECRET_AC, target.name, ac=ac)
        if result == "critical" and roll.face != 20:
            dice.tell(HELPLESS, target.name, causes=roll.critical)
    return result


def roll_blow(dice: Dice, rules: Rules, swing: Swing, critical: bool) -> Blow:
    """The attack's own damage, then what effects add to it, and then that of whatever follows."""
    who, attack = swing.attacker.name, swing.attack
    own, following = steps_of(attack)
    shares = merged(_with_bonuses(dice, rules, swing, [part.rolled(dice, who, critical) for part in own], critical))
    steps = (*shares, *with_damage_rolled(dice, who, chain(*following)))
    # A magic weapon gets past a defence, but a save that it calls for is not against magic.
    qualities = counting_as(attack.qualities, swing.magic_weapon)
    return Blow(steps, critical, qualities, swing.past_defences, who, attack.to_hit is not None and not attack.ranged)


def _with_bonuses(dice: Dice, rules: Rules, swing: Swing, shares: list[Share], critical: bool) -> list[Share]:
    """Each counts once, for the first part that it suits. Together they leave at least 1."""
    who, force = swing.attacker.name, in_force(rules, swing.attacker, swing.situation.of(swing.attacker.name).using)
    counted: list[tuple[Text, str]] = []
    for place, share in enumerate(shares if force.causes or force.offers else ()):
        on = force.on_roll(_tags("damage", swing.attack) | {share.type})
        mention(dice, rules, who, () if place else on.offers)
        if bonuses := tuple(bonus for bonus in on.bonuses if bonus not in counted):
            least = min(share.damage, 1)
            total = dice.fold(_add_bonus, rules, share.damage, bonuses, who, least, critical)
            shares[place] = Share(share.type, max(total, least))
        counted += on.bonuses
    return shares


def _add_bonus(
    dice: Dice, rules: Rules, total: int, bonus: tuple[Text, str], who: str, least: int, critical: bool
) -> int:
    cause, amount = bonus
    after = total + dice.formula(who, DAMAGE_BONUS, amount, critical)
    dice.cite(who, say.DAMAGE, say.BECAUSE.format(causes=cause))
    told = DAMAGE_CHANGED if is_whole(amount) else DAMAGE_CHANGED_BY_DICE
    dice.tell(told, who, cause=cause, amount=signed(amount), before=max(total, least), after=max(after, least))
    return after


def _tags(roll: str, attack: Attack) -> Tags:
    return frozenset(
        {roll, "ranged" if attack.ranged else "melee", "spell" if "spell" in attack.qualities else "weapon"}
    )


def _outline(c: Character) -> Character:
    """All that an attack roll reads of either side."""
    bare = Character(name=c.name, hp=int(c.conscious), max_hp=1, monster=c.monster, ac=c.ac)
    return _shared(replace(bare, effects=c.effects, injuries=c.injuries, traits=c.traits))


@lru_cache(maxsize=1024)
def _shared(outline: Character) -> Character:
    """Equal ones are one object, which exact dice compare at no cost."""
    return outline
