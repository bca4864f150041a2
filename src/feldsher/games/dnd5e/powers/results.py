"""What a spell or a feature does to its targets, once it is paid for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.scope import Scope
from feldsher.core.moments import Moment
from feldsher.core.settings import wording
from feldsher.dice import Dice, Why
from feldsher.dice.base import Subject
from feldsher.dice.notation import as_rolled, read_formula
from feldsher.games.dnd5e.combat.blows import land_on_all
from feldsher.games.dnd5e.combat.steps import Damage
from feldsher.games.dnd5e.effects.in_force import in_force, max_hp
from feldsher.games.dnd5e.health import healing, lifecycle, recovery
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power, Variant
from feldsher.games.dnd5e.powers.compiling import Compiled, compiled
from feldsher.games.dnd5e.powers.dispelling import dispel
from feldsher.games.dnd5e.powers.landing import Cast, Ends, Named, blow_of, inflicted, steps_for_a_target
from feldsher.games.dnd5e.powers.rays import land_alone, one_by_one
from feldsher.games.dnd5e.powers.targets import affected_by
from feldsher.text import Phrase

MOST_HITS = 50
# Odds and loaded dice need an end to rolling again.
MOST_REROLLS = 8
VARIANT = Why("which variant", "какой вариант", "variant")
NO_HEALING_LEFT = Phrase(
    "all the healing of “{name}” has gone to those named earlier",
    "всё лечение от «{name}» ушло на тех, кто назван раньше",
    "N2",
    key="NO_HEALING_LEFT",
)
ADDS = Phrase("“{cause}” adds {amount} to the damage", "«{cause}» добавляет к урону {amount}", "U4", key="ADDS_DAMAGE")
COMES_UP = Phrase("{why}: {faces} → {variant}", "{why}: {faces} → {variant}", "N2", key="COMES_UP")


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


def resolve(dice: Dice, rules: Rules, state: State, cast: Cast, first: bool) -> State:
    """`first` is False for a spell that is used again while it lasts."""
    aimed = dice.step(_aim, rules, state, cast, first)
    state, cast, names = aimed.state, aimed.cast, aimed.names
    if cast.power.at_random:
        return _at_random(dice, rules, state, cast, names)
    if aimed.hits is not None:
        return one_by_one(dice, rules, state, cast, names, aimed.hits, aimed.level)
    if aimed.healing:
        state = _healed(dice, rules, state, cast, names, aimed.healing)
    if not (names and (landing := steps_for_a_target(rules, cast, aimed.damage, aimed.level))):
        return state
    if len(names) > 1 or state[names[0]].masked or state[names[0]].dead:
        blow = dice.step(blow_of, cast, landing)
        return land_on_all(dice, rules, state, blow, names, cast.situation)
    # Nobody shares this roll, so exact dice need not go through the rest of the action for each total.
    if dice.follows(names[0]):
        state = state.put(dice.step(land_alone, rules, state[names[0]], cast, landing, cast.situation))
    return replace(state, characters=lifecycle.end_unheld(dice, rules, state.characters))


def count_of_hits(power: Power, steps: Compiled, user: Scope) -> int | None:
    """None for a power that has no separate hits."""
    return min(int(steps.hits.value(user)), MOST_HITS) if steps.hits else 1 if power.attack else None


def _aim(dice: Dice, rules: Rules, state: State, cast: Cast, first: bool) -> _Aimed:
    power, steps = cast.power, compiled(rules, cast.power)
    scope = Scope(rules, state[cast.user], Moment("called", casting=cast.casting))
    if steps.dc:
        cast = replace(cast, casting=replace(cast.casting, dc=int(steps.dc.value(scope))))
    level = int(steps.effects_level.value(scope)) if steps.effects_level else None
    if first or steps.own:
        gained = inflicted(cast, power.own_effects if first else (), level, own=True)
        own = (*gained, Named(steps.own, cast.name, cast.casting))
        state = state.put(Scope(rules, scope.target, Moment("called", source=cast.user)).run(dice, own).target)
    names = tuple(affected_by(dice, rules, state, cast, scope))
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
    if (count := count_of_hits(power, steps, scope)) is not None:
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
    return replace(cast, power=variant.over(replace(cast.power.plain, own=())), targets=(name,))


def _come_up(dice: Dice, name: str, faces: tuple[Variant, ...]) -> Variant:
    variant = faces[dice.formula(name, VARIANT, f"1d{len(faces)}") - 1]
    dice.tell(COMES_UP, name, why=VARIANT, variant=wording(variant.name))
    return variant


def _another(dice: Dice, name: str, faces: tuple[Variant, ...]) -> Variant:
    """One that does not say to roll again."""
    rolled = (_come_up(dice, name, faces) for _ in range(MOST_REROLLS))
    return next(each for each in chain(rolled, faces) if not each.rolls_again)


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
            dice.tell(NO_HEALING_LEFT, patient.name, name=cast.name)
            continue
        amount, most = (amount - given, given) if shared else (amount, amount + short)
        healed = healing.heal(dice, rules, patient, given, source, cast.situation.using, most=most)
        state = state.put(recovery.by_magic(dice, rules, healed, slot) if is_spell else healed)
    return state
