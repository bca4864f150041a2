"""What a spell or a feature does to its targets, once it is paid for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.calling import NEEDS_A_TARGET
from feldsher.core.automation.scope import Scope, Step
from feldsher.core.automation.steps import OnSource, RuleScope
from feldsher.core.automation.triggers import Trigger
from feldsher.core.commands import ALREADY_DEAD
from feldsher.core.definitions import OwnRule
from feldsher.core.lasting import CASTERS_NEXT_END, CASTERS_TURN, Casting
from feldsher.core.moments import Moment
from feldsher.core.party import IS_DEAD
from feldsher.core.settings import wording
from feldsher.dice import Dice, Why
from feldsher.dice.base import Subject
from feldsher.dice.notation import as_rolled, read_formula
from feldsher.games.dnd5e.combat.attacking import NO_AC, Swing, swing_of
from feldsher.games.dnd5e.combat.blows import Blow, land_on_all, suffer
from feldsher.games.dnd5e.combat.steps import Damage, Inflict, save_against, with_damage_rolled
from feldsher.games.dnd5e.combat.striking import strike
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.in_force import in_force, max_hp
from feldsher.games.dnd5e.health import healing, lifecycle, recovery
from feldsher.games.dnd5e.model import attacks
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power, Variant
from feldsher.games.dnd5e.model.roll_kinds import magic_tags
from feldsher.games.dnd5e.model.terms import CREATURES
from feldsher.games.dnd5e.powers.compiling import compiled, read_reach
from feldsher.games.dnd5e.powers.dispelling import dispel
from feldsher.games.dnd5e.resisting import D20Roll
from feldsher.text import Phrase, Predicate, Refusal, Text
from feldsher.text.durations import Span

MOST_HITS = 50
# Odds and loaded dice need an end to rolling again.
MOST_REROLLS = 8
_BY_THE_CASTER = {"turn start": CASTERS_TURN, "turn end": CASTERS_NEXT_END}
POOL = Why("HP affected", "хиты, на которые хватит силы", "pool")
VARIANT = Why("which variant", "какой вариант", "variant")

TOO_MANY_TARGETS = Text(
    "“{name}” has {count:hit|hits}, too few for that many targets.",
    "«{name}» — это {count:попадание|попадания|попаданий}, а целей указано больше.",
)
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
ADDS = Phrase("“{cause}” adds {amount} to the damage", "«{cause}» добавляет к урону {amount}", "U4")
COMES_UP = Phrase("{why}: {faces} → {variant}", "{why}: {faces} → {variant}", "N2")
UNAFFECTED = Predicate("is not affected by “{name}”", "не поддаётся: «{name}» не действует", "N2")


class Cast(Struct, frozen=True, cache_hash=True):
    power: Power
    casting: Casting
    user: str
    targets: tuple[str, ...]
    situation: Situation
    # The targets that are unaffected, and not refused, if they are of the wrong type.
    unknown: tuple[str, ...] = ()

    @property
    def name(self) -> Text:
        return wording(self.power.name)


class _Aimed(Struct, frozen=True):
    """All that is settled before the damage or the healing is rolled."""

    state: State
    cast: Cast
    names: tuple[str, ...]
    level: int | None
    # The damage of each separate hit, if it has such.
    hits: tuple[tuple[Damage, ...], ...] | None = None
    healing: str = ""
    damage: tuple[Damage, ...] = ()


class _OfAPower(RuleScope, frozen=True):
    def send(self, step: Step) -> Self:
        trigger = Trigger(f"spells.{self.moment.casting.key}", self.cause, OwnRule(when="hit"), "hit")
        sent = replace(self.moment, sent=(trigger, step, 0))
        return replace(self, target=replace(self.target, moments=(*self.target.moments, sent)))


class Ends(Step, frozen=True):
    """Takes off whichever of these effects the target has."""

    keys: tuple[str, ...]

    def run(self, dice: Dice, scope: Scope) -> Scope:
        rules, target = scope.rules, scope.target
        for held in [each for each in target.effects if each.key in self.keys]:
            if rules.effects[held.key].stacks:
                target = lifecycle.ease(dice, rules, target, held)
            else:
                target = lifecycle.end(dice, rules, target, held.__eq__)
        return replace(scope, target=target)


class Named(Step, frozen=True):
    """Commands of a power, which tell its name and read its figures."""

    steps: tuple[Step, ...]
    name: Text
    casting: Casting

    def run(self, dice: Dice, scope: Scope) -> Scope:
        steps = [step for step in self.steps if isinstance(step, OnSource)] if scope.target.dead else self.steps
        inner = _OfAPower(scope.rules, scope.target, replace(scope.moment, casting=self.casting), cause=self.name)
        return replace(scope, target=inner.run(dice, steps).target)

    def children(self) -> Sequence[Step]:
        return self.steps


def _is_wrong_kind(power: Power, target: Character) -> bool:
    return bool(power.only and target.kind) and target.kind not in power.only


def check_targets(dice: Dice, state: State, cast: Cast) -> None:
    power, targets = cast.power, [state[name] for name in cast.targets]
    does = power.damage or power.healing or power.effects or power.failure or power.then or power.raises
    if (does or power.ends or power.at_random) and not (targets or power.area or power.again):
        raise Refusal(NEEDS_A_TARGET, name=cast.name)
    suits_the_dead = power.raises or (power.played == "none" and not does)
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


def resolve(dice: Dice, rules: Rules, state: State, cast: Cast, first: bool) -> State:
    """`first` is False for a spell that is used again while it lasts."""
    aimed = dice.step(_aim, rules, state, cast, first)
    state, cast, names = aimed.state, aimed.cast, aimed.names
    if cast.power.at_random:
        return _at_random(dice, rules, state, cast, names)
    if aimed.hits is not None:
        return _one_by_one(dice, rules, state, cast, names, aimed.hits, aimed.level)
    if aimed.healing:
        state = _healed(dice, rules, state, cast, names, aimed.healing)
    if not (names and (landing := _landing(rules, cast, aimed.damage, aimed.level))):
        return state
    if len(names) > 1 or state[names[0]].masked or state[names[0]].dead:
        blow = dice.step(_blow, cast, landing)
        return land_on_all(dice, rules, state, blow, names, cast.situation)
    # Nobody shares this roll, so exact dice need not go through the rest of the action for each total.
    if dice.follows(names[0]):
        state = state.put(dice.step(_alone, rules, state[names[0]], cast, landing, cast.situation))
    return replace(state, characters=lifecycle.end_unheld(dice, rules, state.characters))


def _aim(dice: Dice, rules: Rules, state: State, cast: Cast, first: bool) -> _Aimed:
    power, steps = cast.power, compiled(rules, cast.power)
    scope = Scope(rules, state[cast.user], Moment("called", casting=cast.casting))
    if steps.dc:
        cast = replace(cast, casting=replace(cast.casting, dc=int(steps.dc.value(scope))))
    level = int(steps.effects_level.value(scope)) if steps.effects_level else None
    if first or steps.own:
        gained = _inflicted(cast, power.own_effects if first else (), level, own=True)
        own = (*gained, Named(steps.own, cast.name, cast.casting))
        state = state.put(Scope(rules, scope.target, Moment("called", source=cast.user)).run(dice, own).target)
    names = tuple(_affected(dice, rules, state, cast, scope))
    if power.at_random:
        return _Aimed(state, cast, names, level)
    if power.dispels:
        for name in names:
            state = dispel(dice, rules, state, cast.user, name, cast.casting.slot, cast.situation)
    if power.raises:
        for name in names:
            state = state.put(healing.revive(dice, rules, state[name]))
    damage = tuple(Damage(amount.filled(scope), kind) for amount, kind in steps.damage)
    state, boosted = _boosted(dice, rules, state, cast, damage) if names else (state, damage)
    if damage and power.level is not None:
        own_changes = [cause.changes for cause in in_force(rules, state[cast.user]).causes]
        if any(each.maximises_spells for each in own_changes):
            damage, boosted = _maximised(damage), _maximised(boosted)
        if power.level == 0 and power.save and any(each.potent_cantrips for each in own_changes):
            cast = replace(cast, power=replace(power, half=True))
    if power.attack or steps.hits:
        count = min(int(steps.hits.value(scope)), MOST_HITS) if steps.hits else 1
        return _Aimed(state, cast, names, level, hits=(boosted, *[damage] * (count - 1))[:count])
    if steps.healing and names:
        # What it cures may be just what stands in the way of healing.
        for patient in (c for c in state.characters if power.ends and c.name in names and not (c.masked or c.dead)):
            state = state.put(Ends(power.ends).run(dice, replace(scope, target=patient)).target)
        cast = replace(cast, power=replace(power, ends=())) if power.ends else cast
        return _Aimed(state, cast, names, level, healing=steps.healing.filled(scope), damage=boosted)
    return _Aimed(state, cast, names, level, damage=boosted)


def _boosted(
    dice: Dice, rules: Rules, state: State, cast: Cast, damage: tuple[Damage, ...]
) -> tuple[State, tuple[Damage, ...]]:
    """A spell's first damage roll, with what its caster's rules add."""
    if not damage or cast.power.level is None:
        return state, damage
    moment = Moment("spell-damage", types=tuple(part.type for part in damage), spell_level=cast.casting.slot)
    user, moment = lifecycle.dispatch_now(dice, rules, state[cast.user], moment)
    parts = list(damage)
    for amount, kind, cause in moment.extra:
        kind = kind or parts[0].type
        dice.tell(ADDS, cast.user, cause=cause, amount=read_formula(amount))
        if (place := next((n for n, part in enumerate(parts) if part.type == kind), None)) is None:
            parts.append(Damage(amount, kind))
        else:
            parts[place] = replace(parts[place], amount=f"{parts[place].amount}+{amount}")
    return state.put(user), tuple(parts)


def _maximised(damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
    return tuple(replace(part, amount=str(as_rolled(part.amount, False).most)) for part in damage)


def _ignores(rules: Rules, target: Character, cast: Cast) -> bool:
    """A spell goes by the level of its slot."""
    if cast.power.level is None or target.name == cast.user:
        return False
    levels = (cause.changes.ignores_spells for cause in in_force(rules, target).causes)
    return any(level is not None and cast.casting.slot <= level for level in levels)


def _affected(dice: Dice, rules: Rules, state: State, cast: Cast, user: Scope) -> list[str]:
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


def _at_random(dice: Dice, rules: Rules, state: State, cast: Cast, names: Sequence[str]) -> State:
    """Each variant that comes up is a hit of its own."""
    for name in (name for name in names if not state[name].masked and dice.follows(name)):
        state = dice.step(_variants_on, rules, state, cast, name)
    return state


def _variants_on(dice: Dice, rules: Rules, state: State, cast: Cast, name: str) -> State:
    with dice.about(Subject(owner=name)):
        first = _come_up(dice, name, cast.power.faces)
    places = range(first.rolls_again or 1)
    return dice.fold(_one_variant, rules, state, places, cast, name, None if first.rolls_again else first)


def _one_variant(
    dice: Dice, rules: Rules, state: State, place: int, cast: Cast, name: str, variant: Variant | None
) -> State:
    with dice.about(Subject(owner=name, topic=str(place))):
        variant = variant or dice.step(_another, name, cast.power.faces)
        return dice.step(resolve, rules, state, _as_variant(cast, variant, name), False)


@lru_cache(maxsize=64)
def _as_variant(cast: Cast, variant: Variant, name: str) -> Cast:
    plain = replace(cast.power, variants=(), at_random=False, own=())
    return replace(cast, power=variant.over(plain), targets=(name,))


def _come_up(dice: Dice, name: str, faces: tuple[Variant, ...]) -> Variant:
    variant = faces[dice.formula(name, VARIANT, f"1d{len(faces)}") - 1]
    dice.tell(COMES_UP, name, why=VARIANT, variant=wording(variant.name))
    return variant


def _another(dice: Dice, name: str, faces: tuple[Variant, ...]) -> Variant:
    """One that does not say to roll again."""
    rolled = (_come_up(dice, name, faces) for _ in range(MOST_REROLLS))
    return next(each for each in chain(rolled, faces) if not each.rolls_again)


@lru_cache(maxsize=64)
def _landing(rules: Rules, cast: Cast, damage: tuple[Damage, ...], level: int | None) -> tuple[Step, ...]:
    """What reaches a target: its save if it has one, and all that follows."""
    power, steps = cast.power, compiled(rules, cast.power)

    def named(some: tuple[Step, ...]) -> tuple[Step, ...]:
        return (Named(some, cast.name, cast.casting),) if some else ()

    effects = tuple(_inflicted(cast, power.effects, level))
    then = (*([Ends(power.ends)] if power.ends else ()), *_inflicted(cast, power.inside, level), *named(steps.then))
    if not power.save:
        return (*damage, *effects, *named(steps.failure), *then)
    save = save_against(power.save, cast.casting.dc, power.half, damage, _against(power), *effects)
    if power.hinders and isinstance(save.roll, D20Roll):
        save = replace(save, roll=replace(save.roll, hinders=power.hinders))
    return replace(save, failure=(*effects, *named(steps.failure)), success=named(steps.success)), *then


def _inflicted(cast: Cast, keys: tuple[str, ...], level: int | None, own: bool = False) -> Iterator[Inflict]:
    """One save ends them all, so the rest hang on the first. So they do if that is the spell's own."""
    power = cast.power
    repeats = (power.save, cast.casting.dc) if power.save and power.repeats and not own else None
    brief = "" if own else power.effects_last
    for key in keys:
        yield Inflict(
            key=key,
            lasts=brief or power.lasts,
            level=level,
            concentrated=power.concentration,
            casting=cast.casting,
            tied_to=keys[0] if (repeats or keys[0] == cast.casting.key) and key != keys[0] else None,
            repeats=repeats,
            against=(*_against(power), *keys[1:]),
            escape=cast.casting.dc if power.escape and not own else 0,
            until=_BY_THE_CASTER[power.effects_end] if power.effects_end and not own else None,
        )


def _against(power: Power) -> tuple[str, ...]:
    return *magic_tags(magical=False, spell=power.level is not None), *power.against


def _blow(dice: Dice, cast: Cast, landing: tuple[Step, ...]) -> Blow:
    qualities = attacks.counting_as(() if cast.power.level is None else ("spell",))
    steps = with_damage_rolled(dice, cast.user, landing)
    return Blow(steps, qualities=qualities, source=cast.user, leaves=int(cast.power.never_fells))


def _one_by_one(
    dice: Dice,
    rules: Rules,
    state: State,
    cast: Cast,
    affected: Sequence[str],
    hits: Sequence[tuple[Damage, ...]],
    level: int | None,
) -> State:
    """Each is a hit of its own. They go to the names in turn, and the last takes the rest.

    Those aimed at someone who is not `affected` are lost.
    """
    names = cast.targets
    if len(names) > (count := len(hits)):
        raise Refusal(TOO_MANY_TARGETS, name=cast.name, count=count)
    aimed = enumerate([*names, *names[-1:] * (count - len(names))])
    landing = tuple(
        (place, name, hits[place])
        for place, name in aimed
        if name in affected and not state[name].masked and dice.follows(name)
    )
    # As a fold, exact dice follow each state between two hits, and not each way to it.
    return dice.fold(_one_hit, rules, state, landing, cast, level)


def _one_hit(
    dice: Dice, rules: Rules, state: State, hit: tuple[int, str, tuple[Damage, ...]], cast: Cast, level: int | None
) -> State:
    (place, name, damage), power = hit, cast.power
    situation = cast.situation if power.save else PLAIN
    if state[name].dead:
        dice.tell(ALREADY_DEAD, name)
        return state
    with dice.about(Subject(topic=str(place or ""))):
        if power.attack:
            swing = _swing(rules, state[cast.user], cast, damage, level)
            state, landed = strike(dice, rules, state, cast.user, name, swing)
            if power.half and not (landed or power.save):
                halves = tuple(replace(part, amount=f"({part.amount})/2") for part in damage)
                state = state.put(dice.step(_alone, rules, state[name], cast, halves, situation))
        else:
            landing = _landing(rules, cast, damage, level)
            state = state.put(dice.step(_alone, rules, state[name], cast, landing, situation))
    return replace(state, characters=lifecycle.dispatch(dice, rules, state.characters))


@lru_cache(maxsize=64)
def _swing(rules: Rules, user: Character, cast: Cast, damage: tuple[Damage, ...], level: int | None) -> Swing:
    return replace(swing_of(rules, user, _attack(cast, damage), cast.situation), more=_landing(rules, cast, (), level))


def _attack(cast: Cast, damage: tuple[Damage, ...]) -> attacks.Attack:
    return attacks.Attack(
        key=cast.casting.key,
        name=cast.name,
        to_hit=cast.casting.dc - 8,
        damage=tuple(attacks.Damage(part.amount, part.type) for part in damage),
        ranged=cast.power.attack == "ranged",
        qualities=() if cast.power.level is None else ("spell",),
    )


def _alone(
    dice: Dice, rules: Rules, target: Character, cast: Cast, landing: tuple[Step, ...], situation: Situation
) -> Character:
    return suffer(dice, rules, target, dice.step(_blow, cast, landing), situation)


def _healed(dice: Dice, rules: Rules, state: State, cast: Cast, names: Sequence[str], written: str) -> State:
    """The dice are rolled once for all."""
    amount, slot = max(dice.formula(cast.user, say.HEALING, written), 0), cast.casting.slot
    short = max(as_rolled(written, False).most - amount, 0)
    if not written.isdecimal():
        dice.tell(say.AMOUNT_ROLLED, cast.user, why=say.HEALING, amount=amount)
    is_spell = cast.power.level is not None
    if is_spell:
        given = healing.changed_by(
            dice, in_force(rules, state[cast.user]), cast.user, ["given"], amount, amount + short
        )
        amount, short = given, max(short - max(given - amount, 0), 0)
        others = frozenset({"another"} if set(names) - {cast.user} else ())
        moment = Moment("healing", tags=others, total=amount, spell_level=slot)
        user, moment = lifecycle.dispatch_now(dice, rules, state[cast.user], moment)
        state, amount = state.put(user), moment.total
    shared, source = cast.power.shared, "spell" if is_spell else "any"
    patients = [state[name] for name in dict.fromkeys(names)] if shared else state.characters
    for patient in [c for c in patients if c.name in names and not (c.masked or c.dead)]:
        given = min(amount, max_hp(rules, patient) - patient.hp) if shared else amount
        if shared and not amount:
            dice.tell(UNAFFECTED, patient.name, name=cast.name)
            continue
        amount, most = (amount - given, given) if shared else (amount, amount + short)
        healed = healing.heal(dice, rules, patient, given, source, cast.situation.using, most=most)
        state = state.put(recovery.by_magic(dice, rules, healed, slot) if is_spell else healed)
    return state
