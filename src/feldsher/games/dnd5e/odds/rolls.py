"""The chances of the d20s themselves, which leave no trace on a sheet: to hit, and to make a save or a check."""

from fractions import Fraction
from math import prod

from feldsher.core.game_odds import Case
from feldsher.core.odds_results import Figure, Section, chance, number, numbered, of_total
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.rolls import CalledRoll
from feldsher.games.dnd5e.combat.attacking import Result, Swing, may_answer, roll_blow, roll_to_hit
from feldsher.games.dnd5e.combat.striking import has_a_say, rolled_with_a_say
from feldsher.games.dnd5e.health.pain import worst_pain
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Term, Text

HIT = Term("a hit", "попадание", "hit")
ANY_HIT = Term("at least one hit", "хотя бы одно попадание", "hit")
CRITICAL = Term("a critical", "критическое попадание", "critical")
MEAN_DAMAGE = Term("damage of a hit, on average", "урон при попадании, в среднем", "damage")
DAMAGE = Text("damage", "урон")
SUCCESS = Term("success", "успех", "success")
ALL_SUCCEED = Term("all succeed", "успех у всех", "success")


def to_hit(case: Case, attack: Attack, target: Character) -> tuple[Figure, ...]:
    """A miss changes nothing, so the chance that all miss is the product of each one's."""
    rules, dice = case.world.rules, case.dice()
    aimed = [swing for swing, names in attack.plan(rules, case.world.state) if target.name in names]
    rolls = [
        dice.distribution(_result, rules, case.world.state[attack.name], target, s)
        for s in aimed
        if s.attack.to_hit is not None
    ]
    made = Fraction(1)
    if rolls and worst_pain(case.world.state[attack.name]):
        made = dice.distribution(_is_made, rules, case.world.state, attack).chance(bool)
    if len(rolls) == 1:
        lands, critical = rolls[0].chance(lambda r: r != "miss"), rolls[0].chance(lambda r: r == "critical")
        return chance(HIT, made * lands), chance(CRITICAL, made * critical)
    missed = prod((roll.chance(lambda r: r == "miss") for roll in rolls), start=Fraction(1))
    return (chance(ANY_HIT, made * (1 - missed)),) if rolls else ()


def _is_made(dice: Dice, rules: Rules, state: State, attack: Attack) -> bool:
    return attack.past_pain(dice, rules, state)[1]


def _result(dice: Dice, rules: Rules, attacker: Character, target: Character, swing: Swing) -> Result:
    """Once both sides have taken the choices that the odds go by."""
    if not (has_a_say(rules, attacker) or may_answer(rules, target)):
        return roll_to_hit(dice, rules, target, swing)
    moment = rolled_with_a_say(dice, rules, attacker, target, swing)[2]
    return "miss" if moment.key != "hit" else "critical" if moment.critical else "hit"


def against_the_unknown(case: Case, attack: Attack) -> Section | None:
    """A player who may not know the target's figures gets only their own: the damage of the first attack."""
    rules, state = case.world.rules, case.world.state
    if not state[attack.target].masked:
        return None
    swing = attack.plan(rules, state)[0][0]

    def damage(dice: Dice) -> int:
        return sum(share.damage for share in dice.step(roll_blow, rules, swing, False).shares)

    totals = case.dice().distribution(damage)
    return Section(figures=(number(MEAN_DAMAGE, totals.mean(int)),), bars=numbered(totals), bars_of=DAMAGE)


def of_called_roll(case: Case, action: CalledRoll) -> Section:
    """With no DC, it is the total of the one named first."""
    rules, state, dice = case.world.rules, case.world.state, case.dice()
    if action.dc is None:
        return of_total(dice.distribution(action.roll, rules, state[action.name]))
    made = {c.name: dice.distribution(action.roll, rules, c).chance(bool) for c in action.rollers(state)}
    if len(made) == 1:
        return Section(figures=(chance(SUCCESS, made[action.name], "good"),))
    each = (chance(Term(name, name, f"success {name}"), share) for name, share in made.items())
    return Section(figures=(*each, chance(ALL_SUCCEED, prod(made.values(), start=Fraction(1)), "good")))
