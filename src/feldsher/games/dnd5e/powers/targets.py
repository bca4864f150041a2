"""Whom a spell or a feature may be aimed at, and which of them it affects."""

from msgspec.structs import replace

from feldsher.core.automation.calling import NEEDS_A_TARGET
from feldsher.core.automation.scope import Scope
from feldsher.core.party import IS_DEAD
from feldsher.dice import Dice, Why
from feldsher.games.dnd5e.combat.attacking import NO_AC
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power
from feldsher.games.dnd5e.model.terms import CREATURES
from feldsher.games.dnd5e.powers.compiling import compiled, read_reach
from feldsher.games.dnd5e.powers.landing import Cast
from feldsher.text import Phrase, Predicate, Refusal, Text
from feldsher.text.durations import Span

POOL = Why("HP affected", "хиты, на которые хватит силы", "pool")
WRONG_KIND = Phrase(
    "“{name}” cannot be aimed at {who}. It is only for: {kinds}.",
    "«{name}» на эту цель ({who}) не действует. Годятся только: {kinds}.",
    "N2",
)
NOT_DEAD = Text("{who} is not dead.", "{who}: воскрешать некого, персонаж жив.")
DEAD_TOO_LONG = Phrase(
    "{who} has been dead for {span}, and “{name}” reaches back only {most}.",
    "{who}: со смерти прошло {span}, а «{name}» действует не позже чем через {most}.",
    "N3",
)
UNAFFECTED = Predicate("is not affected by “{name}”", "не поддаётся: «{name}» не действует", "N2", key="UNAFFECTED")


def _is_wrong_kind(power: Power, target: Character) -> bool:
    return bool(power.only and target.kind) and target.kind not in power.only


def _does_something(power: Power) -> bool:
    return bool(power.damage or power.healing or power.effects or power.failure or power.then or power.raises)


def needs_a_target(power: Power) -> bool:
    return bool(_does_something(power) or power.ends or power.at_random) and not (power.area or power.again)


def check_targets(dice: Dice, state: State, cast: Cast) -> None:
    power, targets = cast.power, [state[name] for name in cast.targets]
    if needs_a_target(power) and not targets:
        raise Refusal(NEEDS_A_TARGET, name=cast.name)
    suits_the_dead = power.raises or (power.played == "none" and not _does_something(power))
    if targets and not (suits_the_dead or dice.replaying) and all(each.dead for each in targets):
        raise Refusal(IS_DEAD, name=targets[0].name)
    for target in (each for each in targets if not each.masked):
        if _is_wrong_kind(power, target) and target.name not in cast.unknown:
            dice.forbid(WRONG_KIND, name=cast.name, who=target.name, kinds=[CREATURES[key] for key in power.only])
        if power.attack and target.ac is None and not target.dead:
            raise Refusal(NO_AC, name=target.name)
        if power.raises and not target.dead:
            raise Refusal(NOT_DEAD, who=target.name)
        if power.raises and target.died_at is not None:
            gone, most = state.clock - target.died_at, read_reach(power.raises)
            if gone > most:
                dice.forbid(DEAD_TOO_LONG, who=target.name, span=Span(gone), name=cast.name, most=Span(most))


def _ignores(rules: Rules, target: Character, cast: Cast) -> bool:
    """A spell goes by the level of its slot."""
    if cast.power.level is None or target.name == cast.user:
        return False
    levels = (cause.changes.ignores_spells for cause in in_force(rules, target).causes)
    return any(level is not None and cast.casting.slot <= level for level in levels)


def affected_by(dice: Dice, rules: Rules, state: State, cast: Cast, user: Scope) -> list[str]:
    """In the order named."""
    power, steps, names = cast.power, compiled(rules, cast.power), []
    for target in (state[name] for name in cast.targets):
        suits = not steps.condition or steps.condition.value(replace(user, target=target))
        suits = suits and not any(lifecycle.preventing(rules, target, key) for key in power.against)
        spared = any(key == target.kind or lifecycle.preventing(rules, target, key) for key in power.spares)
        spared = spared or _is_shut_out(rules, power, user.target, target) or _ignores(rules, target, cast)
        wrong = target.name in cast.unknown and _is_wrong_kind(power, target)
        if not wrong and (target.masked or target.dead or (suits and not spared)):
            names.append(target.name)
        else:
            dice.tell(UNAFFECTED, target.name, name=cast.name)
    if not (steps.pool and names):
        return names
    left = dice.formula(cast.user, POOL, steps.pool.filled(user))
    dice.tell(say.AMOUNT_ROLLED, cast.user, why=POOL, amount=left)
    for target in sorted((state[name] for name in names if not state[name].masked), key=lambda each: each.hp):
        if 0 < target.hp <= left:
            left -= target.hp
        else:
            names.remove(target.name)
            dice.tell(UNAFFECTED, target.name, name=cast.name)
    return names


def _is_shut_out(rules: Rules, power: Power, user: Character, target: Character) -> bool:
    level = power.level
    return level is not None and in_force(rules, target).stops(level) and not in_force(rules, user).stops(level)
