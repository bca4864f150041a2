"""A4. What reaches a target once the damage is rolled: its saves, the hit, and the effects that it leaves."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.commands import ALREADY_DEAD
from feldsher.core.effects.definitions import lasting_of
from feldsher.core.lasting import Held, read_lasting
from feldsher.dice import Dice
from feldsher.games.dnd5e.combat.hits import Share, merged, take_hit
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.effects.holders import GRAPPLED
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.health.prone import KNOCKED_DOWN, PRONE
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import Quality, Rider
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import magic_tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.resisting import resists
from feldsher.text import Phrase, Text

UNKNOWN_EFFECT = Phrase(
    "would gain “{effect}”, which these house rules do not have",
    "здесь полагается эффект «{effect}», но в домашних правилах его нет",
    "A7",
    "due",
)


class Threat(Struct, frozen=True):
    """A rider, and its damage as rolled."""

    rider: Rider
    shares: tuple[Share, ...]


class Blow(Struct, frozen=True, cache_hash=True):
    shares: tuple[Share, ...]
    critical: bool = False
    qualities: tuple[Quality, ...] = ()
    past_defences: bool = False
    threats: tuple[Threat, ...] = ()
    # Who deals it, if that matters afterwards, as it does to a grapple.
    by: str | None = None
    # Only the weapon is magical, and so a save that it calls for is not against magic.
    magic_weapon: bool = False

    @property
    def counts_as(self) -> tuple[Quality, ...]:
        return (*self.qualities, "magical") if self.magic_weapon or "spell" in self.qualities else self.qualities

    @property
    def magic(self) -> tuple[str, ...]:
        """The tags that it gives a save."""
        return magic_tags("magical" in self.qualities, "spell" in self.qualities)


def land(
    dice: Dice,
    rules: Rules,
    state: State,
    blow: Blow,
    names: Collection[str],
    situation: Situation,
    saved: Collection[str] = (),
) -> State:
    """On each target in the order of adding. A group's dead are passed over: the fireball is still the same one.

    All are struck at once, so a spell that one of them drops still protects the rest.
    """
    for target in [c for c in state.characters if c.name in names and not c.masked and dice.follows(c.name)]:
        if target.dead:
            dice.tell(ALREADY_DEAD, target.name)
        else:
            state = state.put(dice.step(suffer, rules, target, blow, situation, target.name in saved))
    return replace(state, characters=lifecycle.release(dice, rules, state.characters))


def suffer(
    dice: Dice, rules: Rules, target: Character, blow: Blow, situation: Situation, saved: bool = False
) -> Character:
    """All the damage that the saves leave is one hit. With `saved`, every save is taken as made."""
    shares, failed = after_saves(dice, rules, target, blow, situation, saved)
    if shares:
        hit = shares, blow.critical, saved and not blow.threats, situation, blow.counts_as, blow.past_defences
        # Without a save there is nothing before the hit to merge, and a step would only take memory.
        target = dice.step(take_hit, rules, target, *hit) if blow.threats else take_hit(dice, rules, target, *hit)
    return afflicted(dice, rules, target, failed)


def after_saves(
    dice: Dice, rules: Rules, target: Character, blow: Blow, situation: Situation, saved: bool = False
) -> tuple[tuple[Share, ...], tuple[Held, ...]]:
    """The damage that is left, and the effects that follow."""
    shares, failed = blow.shares, list[Held]()
    for threat in blow.threats:
        made, evasion = (
            saved or _saves(dice, rules, target, threat.rider, blow, situation),
            _evasion(rules, target, threat, situation),
        )
        if made or evasion:
            half, reasons = not made if evasion else threat.rider.half, [*[say.SAVED] * made, *evasion]
            shares = merged((*shares, *(_lessened(dice, target, each, half, reasons) for each in threat.shares)))
        else:
            shares = merged((*shares, *threat.shares))
        if not made:
            failed += (_effect_of(rules, key, threat.rider, blow) for key in _in_order(threat.rider))
    return shares, tuple(failed)


def afflicted(dice: Dice, rules: Rules, target: Character, failed: tuple[Held, ...]) -> Character:
    for held in failed:
        if target.dead:
            break
        if held.grip and any(had.key == held.key and _outlasts_a_grip(had) for had in target.effects):
            continue
        if held.key in rules.effects:
            target = lifecycle.gain(dice, rules, target, held)
        else:
            dice.tell(UNKNOWN_EFFECT, target.name, effect=held.key)
    return target


def _outlasts_a_grip(held: Held) -> bool:
    """A spell or a web does, so the same condition from a grapple must not take its place."""
    return not held.grip and bool(held.held_by or not (held.left or held.until or held.save or held.tied_to))


def takes_hold(rider: Rider) -> bool:
    return rider.holds or GRAPPLED in rider.effects


def _saves(dice: Dice, rules: Rules, target: Character, rider: Rider, blow: Blow, situation: Situation) -> bool:
    if not rider.ability:
        return False
    against = (*(part.type for part in rider.damage), *blow.magic, *rider.effects)
    return resists(dice, rules, target, rider.ability, rider.dc, against, situation, "A4")


def _evasion(rules: Rules, target: Character, threat: Threat, situation: Situation) -> list[Text]:
    """A7: whatever turns a Dexterity save for half into one for nothing, and a failure into half."""
    if threat.rider.ability != "dex" or not threat.rider.half:
        return []
    force = in_force(rules, target, situation.of(target.name).using)
    return [cause.name for cause in force.causes if cause.changes.evades]


def _lessened(dice: Dice, target: Character, share: Share, half: bool, reasons: list[Text]) -> Share:
    left = share.damage // 2 if half else 0
    dice.tell(say.DEFENCES, target.name, type=DAMAGE_TYPES[share.type], damage=share.damage, left=left, reasons=reasons)
    return Share(share.type, left)


def _effect_of(rules: Rules, key: str, rider: Rider, blow: Blow) -> Held:
    if key not in rules.effects:
        return Held(key=key)
    if key == PRONE and not rider.lasts:
        return KNOCKED_DOWN
    held = lifecycle.usual(rules, key, read_lasting(rider.lasts) if rider.lasts else lasting_of(rules.effects, key))
    if takes_hold(rider):
        held = replace(held, held_by=blow.by, grip=True)
    # One escape or one save ends them all.
    first, *others = _in_order(rider)
    if key != first and (first == GRAPPLED or rider.repeats):
        return replace(held, tied_to=first)
    if rider.repeats and rider.ability:
        held = replace(held, save=rider.ability, dc=rider.dc)
    return replace(held, against=(*blow.magic, *others)) if held.save else held


def _in_order(rider: Rider) -> list[str]:
    """Its effects, beginning with the one that the rest may hang on."""
    return sorted(rider.effects, key=lambda key: key != GRAPPLED)
