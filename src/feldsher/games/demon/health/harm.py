"""Soaking damage, taking it, and staying awake."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.demon import rolling, track
from feldsher.games.demon.effects.lifecycle import dispatch_now
from feldsher.games.demon.forge import with_item
from feldsher.games.demon.health import bleeding
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import UNASKED, Character, Harm, Item, Situation, Wound
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE, TRAITS
from feldsher.games.demon.rolling import PoolRoll, flat_test, trait_test
from feldsher.text import Text

WOUNDS_REMEMBERED = 5

AGAINST = Text("against {levels} {kind}", "{kind} ×{levels}")


class Blow(Struct, frozen=True):
    levels: int
    kind: str
    fire: bool = False
    soakable: bool = True
    cause: Text | None = None
    # The difficulty of staying awake, if the GM names one.
    strain: int | None = None
    source: str | None = None
    attack: Literal["melee", "shot"] | None = None

    def moment(self, key: str) -> Moment:
        return Moment(key, None, self.levels, (self.kind,), source=self.source, melee=self.attack == "melee")


def soak_test(rules: Rules, target: Character, blow: Blow, armour: Item | None) -> PoolRoll:
    test = trait_test(target, say.SOAK, "H3", (), rules.health.soak_difficulty, damage=True).by(rules, target, "soak")
    if blow.kind == "bashing" or (blow.kind == "lethal" and target.tough):
        test = test.plus(TRAITS["stamina"], target.stamina).by(rules, target, "stamina")
    if target.armour and not (blow.kind == "aggravated" and blow.fire):
        test = with_item(rules, test.plus(say.ARMOUR, target.armour), armour, target.name)
    return test


def take_blow(
    dice: Dice, rules: Rules, target: Character, blow: Blow, armour: Item | None, situation: Situation
) -> Character:
    """The situation is the soak's."""
    target, moment = dispatch_now(dice, rules, target, blow.moment("before-damage"))
    if target.dead:
        return target
    levels, test = moment.damage, soak_test(rules, target, blow, armour)
    if levels and blow.soakable and rolling.size(rules, test, situation) > 0:
        target = rolling.pay_willpower(dice, target, situation.willpower)
        with dice.describing(label=AGAINST.format(levels=levels, kind=DAMAGE[blow.kind]) if dice.heard else None):
            levels -= rolling.roll(dice, rules, target.name, test, situation).count
    if levels <= 0:
        dice.tell(say.UNHURT, target.name)
        return target
    return dice.step(_wound, rules, target, replace(blow, levels=levels))


def tick(dice: Dice, rules: Rules, bleeder: Character, situation: Situation) -> Character:
    """Bleeding deals a level of lethal, unless Stamina soaks it, and its timer starts again."""
    bleeder = replace(bleeder, bleeds_in=bleeding.calm_interval(rules))
    test = flat_test(
        say.BLEEDING_SOAK, "B2", TRAITS["stamina"], bleeder.stamina, rules.health.soak_difficulty, damage=True
    ).by(rules, bleeder, "soak", "stamina")
    if rules.bleeding.soak and rolling.size(rules, test, situation) > 0:
        situation = rolling.while_willpower_lasts(bleeder, situation)
        bleeder = rolling.pay_willpower(dice, bleeder, situation.willpower)
        if rolling.roll(dice, rules, bleeder.name, test, situation, routine=True).count:
            return bleeder
    dice.tell(say.LOSES_BLOOD, bleeder.name)
    bleeder = replace(bleeder, fresh=(*bleeder.fresh, Harm(0, 1, wound=False)))
    return stay_awake(dice, rules, track.mark(dice, rules, bleeder, 1, "lethal"))


def stay_awake(
    dice: Dice, rules: Rules, patient: Character, difficulty: int | None = None, situation: Situation = UNASKED
) -> Character:
    """Someone woken by first aid checks Stamina, and passes out on a failure."""
    if not patient.woken:
        return patient
    test = flat_test(
        say.STAMINA_CHECK, "M8", TRAITS["stamina"], patient.stamina, difficulty or rules.first_aid.strain_difficulty
    ).by(rules, patient, "stamina")
    if rolling.size(rules, test, situation) > 0:
        patient = rolling.pay_willpower(dice, patient, situation.willpower)
        if rolling.roll(dice, rules, patient.name, test, situation).count:
            return patient
    dice.tell(say.PASSES_OUT, patient.name)
    return track.fall(rules, patient)


def _wound(dice: Dice, rules: Rules, target: Character, blow: Blow) -> Character:
    wound = Wound(blow.levels, blow.kind, blow.cause, blow.fire, gunshot=blow.attack == "shot")
    wounds = (*target.wounds, wound)[-WOUNDS_REMEMBERED:]
    target = replace(target, fresh=(*target.fresh, Harm(0, blow.levels)), tried=False, steady=False, wounds=wounds)
    hurt = track.mark(dice, rules, target, blow.levels, blow.kind)
    if hurt.dead:
        return hurt
    hurt = stay_awake(dice, rules, bleeding.after_hit(dice, rules, hurt, blow.levels, blow.kind), blow.strain)
    hurt, _ = dispatch_now(dice, rules, hurt, blow.moment("damage"))
    return emit(rules, hurt, Moment("wound"))
