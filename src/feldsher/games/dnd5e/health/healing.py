"""Healing and temporary HP, and what effects do to them."""

from collections.abc import Collection

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.lasting import Lasting
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import mention
from feldsher.games.dnd5e.effects.in_force import InForce, in_force
from feldsher.games.dnd5e.health import hit_points, lifecycle
from feldsher.games.dnd5e.health.hit_points import regain_hp
from feldsher.games.dnd5e.health.prone import after_waking
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import HealingChange


def heal(
    dice: Dice,
    rules: Rules,
    patient: Character,
    amount: int,
    source: str = "any",
    using: tuple[str, ...] = (),
    most: int = 0,
) -> Character:
    """Each change applies in the order in which it was gained, with its own rounding.

    `most` is what the dice could have come to. A change to that comes before the others.
    """
    force, sources = in_force(rules, patient, using), dict.fromkeys(("any", source))
    mention(dice, rules, patient.name, tuple(o for o in force.offers if sources.keys() & o.cause.changes.healing))
    return regain_hp(dice, rules, patient, changed_by(dice, force, patient.name, sources, amount, most))


def changed_by(dice: Dice, force: InForce, who: str, sources: Collection[str], amount: int, most: int) -> int:
    for cause in sorted(force.causes, key=lambda cause: "most" not in cause.changes.healing.values()):
        for change in (cause.changes.healing[each] for each in sources if each in cause.changes.healing):
            before, amount = amount, _changed(amount, change, most)
            dice.cite(who, say.HEALING, say.BECAUSE.format(causes=cause.name))
            dice.tell(say.HEALING_CHANGED, who, before=before, after=amount, cause=cause.name)
    return amount


def after_potion(dice: Dice, rules: Rules, before: Character, after: Character, own_turn: bool) -> Character:
    """Whatever it leaves lasts until the end of the drinker's next turn."""
    for key in (cause.changes.after_potion for cause in in_force(rules, before).causes):
        if key in rules.effects:
            after = lifecycle.gain(
                dice, rules, after, lifecycle.usual(rules, key, Lasting(rounds=2 if own_turn else 1))
            )
    return after


def revive(dice: Dice, rules: Rules, character: Character) -> Character:
    """With 1 HP. Wounds, injuries and tokens stay."""
    dice.tell(say.REVIVED, character.name)
    revived = after_waking(dice, rules, character, lifecycle.survive(dice, rules, hit_points.revive(character)))
    if not character.dead:
        return revived
    if revived.tokens:
        dice.tell(say.TOKENS_AWAIT, character.name)
    return emit(rules, revived, Moment("revive"))


def gain_temp_hp(dice: Dice, rules: Rules, target: Character, amount: int, using: tuple[str, ...] = ()) -> Character:
    """They do not stack: the larger amount stays."""
    if causes := in_force(rules, target, using).denying("temp-hp"):
        dice.tell(say.NO_TEMP_HP, target.name, causes=causes)
        return target
    told = guarded(rules, target, say.TEMP_GAINED if amount > target.temp_hp else say.TEMP_KEPT)
    dice.tell(told, target.name, amount=amount, had=target.temp_hp)
    return replace(target, temp_hp=max(target.temp_hp, amount))


def _changed(amount: int, change: HealingChange, most: int) -> int:
    if isinstance(change, int):
        return max(amount + change, min(amount, 1))
    return {"half": amount // 2, "half up": (amount + 1) // 2, "none": 0, "most": max(amount, most)}[change]
