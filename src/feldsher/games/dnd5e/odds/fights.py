"""A whole fight for one character: attacks, their own turns, and the end of the combat."""

from msgspec import Struct

from feldsher.core.automation.reach import Hits
from feldsher.core.odds_results import Section, chance, number
from feldsher.dice import Dice, Why
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.exact import ExactDice
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.combat.blows import Blow, Impact
from feldsher.games.dnd5e.combat.steps import Share
from feldsher.games.dnd5e.d20 import PLAIN
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import bands, fates, forgetting, outlooks, scripts
from feldsher.games.dnd5e.odds.aftermath import Aftermath
from feldsher.games.dnd5e.odds.counting import FightCounter
from feldsher.games.dnd5e.odds.scripts import ScriptMoment

ATTACK = Why("attack", "атака", "attack")


class IncomingAttack(Struct, frozen=True):
    damage: str
    type: str
    # In percent. The hits include the critical ones.
    hits: int
    crits: int
    spares_the_fallen: bool


def of_fight(
    rules: Rules, hero: Character, attack: IncomingAttack, count: int, per_round: int, budget: Budget
) -> Section:
    """Each attack is one foe's turn. The character has a turn after every `per_round`, and nobody helps them."""
    most = max(formula.most for formula in (read_formula(attack.damage), read_formula(attack.damage).doubled()))
    types = frozenset([attack.type])
    rules = outlooks.striking(rules, [outlooks.in_a_fight(rules, hero, count, Hits(most, types))])
    script: list[ScriptMoment] = []
    for made in range(1, count + 1):
        script.append(ScriptMoment(scripts.lands, attack, (0,), _aim, types=types))
        script.append(ScriptMoment(scripts.turn_ends, PLAIN, (0,)))
        if made % per_round == 0 and made < count:
            script.append(ScriptMoment(scripts.own_turn, PLAIN, (0,)))
    if budget.sampler:
        after = standing = budget.sampler.distributions(scripts.play, rules, (hero,), script)[0]
    else:
        counter = FightCounter(ExactDice(budget, {Character: forgetting.without_timers(rules)}), rules, hero)
        fought = counter.after(list(filter(None, scripts.steps_of(script, 0))))
        after, standing = Aftermath(rules, hero, budget, in_full=True).of(fought)
    had = len(hero.injuries)
    figures = (
        chance(bands.DEATH, after.chance(bands.dies), "bad"),
        chance(fates.INJURY, after.chance(lambda c: not bands.dies(c) and c.injuries[had:]), "bad"),
        *bands.figures(after, had),
        chance(scripts.DOWN, standing.chance(lambda c: not c.dead and not c.conscious), "bad"),
        number(fates.MEAN_HP, standing.mean(lambda c: c.hp)),
    )
    return Section(figures=figures, bars=bands.bars(after, had), bars_of=bands.WORST)


def _aim(dice: Dice, rules: Rules, target: Character, attack: IncomingAttack) -> Blow | Impact | None:
    if target.dead or (attack.spares_the_fallen and not target.conscious):
        return None
    blow = dice.step(_roll_attack, attack)
    return blow and scripts.worked_out(dice, rules, target, blow)


def _roll_attack(dice: Dice, attack: IncomingAttack) -> Blow | None:
    hit, critical = dice.step(_lands, attack)
    if not hit:
        return None
    return Blow((Share(attack.type, max(dice.formula(None, say.DAMAGE, attack.damage, critical), 0)),), critical)


def _lands(dice: Dice, attack: IncomingAttack) -> tuple[bool, bool]:
    roll = dice.total(None, ATTACK, 1, 100)
    return roll <= attack.hits, roll <= attack.crits
