"""Gaining effects, and each moment at which one may end."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from feldsher.core.automation import engine
from feldsher.core.automation.triggers import Trigger
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import lasting_of, name_of
from feldsher.core.lasting import CASTERS_END, CASTERS_NEXT_END, CASTERS_TURN, Held, Lasting
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.dice.base import Subject
from feldsher.games.dnd5e.d20 import Situation, mention
from feldsher.games.dnd5e.effects import wording
from feldsher.games.dnd5e.effects.holders import CONCENTRATING, GRAPPLED, holds_on, with_bearers
from feldsher.games.dnd5e.effects.in_force import InForce, in_force, killed, levels_of, max_hp
from feldsher.games.dnd5e.health.hit_points import die, regain_hp
from feldsher.games.dnd5e.health.prone import KNOCKED_DOWN, PRONE, after_waking, can_stand
from feldsher.games.dnd5e.health.tokens import lose_hp_within
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import ROUND, Character, Company, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import Changes
from feldsher.games.dnd5e.model.terms import ABILITIES, genitive
from feldsher.games.dnd5e.resisting import resists, saving_throw
from feldsher.text import Refusal, Text

# The endings that the end of a combat brings about.
WITH_THE_COMBAT = ("combat", "next-turn", CASTERS_TURN, CASTERS_NEXT_END, CASTERS_END)


def usual(rules: Rules, key: str, lasting: Lasting | None = None) -> Held:
    """As its definition gives it, unless it is to last otherwise."""
    own = lasting_of(rules.effects, key)  # refuses one that the table has taken out
    effect, lasting = rules.effects[key], lasting or own
    return replace(holding.timed(key, lasting, ROUND), save=effect.save or None, dc=effect.dc)


def timed_by(held: Held, caster: str | None, until: str) -> Held:
    """Ending with a turn of theirs, or in two rounds if that never comes."""
    return replace(held, until=until, caster=caster, left=2 * ROUND, by_turns=False)


def gain(dice: Dice, rules: Rules, character: Character, gained: Held) -> Character:
    """With no level given, one that stacks goes up by one."""
    effect, name = rules.effects[gained.key], name_of(rules.effects, gained.key)
    had = holding.find(character, gained.key)
    levels = levels_of(rules, effect)
    top = len(levels)
    if gained.level and gained.level > top:
        raise Refusal(say.TOO_HIGH_A_LEVEL if top else say.NO_LEVELS, effect=name, most=top)
    if causes := preventing(rules, character, gained.key):
        dice.tell(say.PREVENTED, character.name, effect=name, causes=causes)
        return character
    if had and not effect.stacks and any(more != Changes() for more in levels[gained.level or 0 : had.level or 0]):
        dice.tell(say.STRONGER_STAYS, character.name, effect=holding.title(rules.effects, had))
        return character
    if gained.tied_to and not holding.find(character, gained.tied_to):
        return character
    if gained.key == PRONE and not character.conscious:  # that follows from their status
        return character
    if had and gained.grip:
        others = (name for name in had.holders if had.grip and name != gained.held_by)
        gained = replace(gained, also_held_by=tuple(others))
    if effect.stacks and not gained.level:
        gained = replace(gained, level=min(((had and had.level) or 0) + 1, top) or None)
    if effect.per_point or effect.lowers:
        gained = replace(gained, amount=(had.amount if had else 0) + (gained.amount or 1), lowers=effect.lowers or "")
    bearer = holding.hold(rules.effects, character, replace(gained, order=character.latest_order + 1))
    if dice.heard and not effect.quiet:
        words, ends = wording.of_effect(rules, gained), ending(rules, replace(gained, held_by=None))
        told = say.GAINS_EFFECT if words.en else say.GAINS_BARE_EFFECT
        dice.tell(told, bearer.name, effect=holding.title(rules.effects, gained), ends=ends, words=words, held=gained)
        if gained.held_by and not gained.tied_to:  # a line of its own, since the holder may be hidden
            dice.tell(say.GRIPPED if gained.grip else say.HELD_BY, bearer.name, effect=name, holder=gained.held_by)
    drained = effect.per_point and effect.max_hp < 0 and in_force(rules, bearer).is_drained(bearer.max_hp)
    if killed(rules, character, bearer) or drained or (effect.lowers and bearer.score(effect.lowers) <= 0):
        dice.tell(say.DIES_OF_IT, bearer.name, effect=name)
        return die(bearer)
    if effect.adds_hp and (added := max_hp(rules, bearer) - max_hp(rules, character)) > 0:
        bearer = regain_hp(dice, rules, bearer, added)
    return settle(dice, rules, bearer)


def preventing(rules: Rules, character: Character, key: str) -> list[Text]:
    if key in character.immune_to:
        return [say.IMMUNITY]
    force = in_force(rules, character)
    return force.preventing(key) + (force.denying("concentration") if key == CONCENTRATING else [])


def end(
    dice: Dice, rules: Rules, character: Character, ends: Callable[[Held], object], why: Text = holding.BY_ITSELF
) -> Character:
    """Take away each effect for which `ends` holds, with all that follows from that."""
    return _after_ending(dice, rules, character, holding.end(dice, rules.effects, character, ends, why))


def _after_ending(dice: Dice, rules: Rules, before: Character, after: Character) -> Character:
    if len(after.effects) < len(before.effects):
        after = after_waking(dice, rules, before, after)
    return settle(dice, rules, after)


def _run_down(dice: Dice, rules: Rules, character: Character, seconds: int, by_turns: bool | None) -> Character:
    return _after_ending(dice, rules, character, holding.run_down(dice, rules.effects, character, seconds, by_turns))


def ending(rules: Rules, held: Held) -> Text:
    ways = [say.UNTIL_A_SAVE.format(ability=genitive(ABILITIES[held.save]), dc=held.dc)] if held.save else []
    if held.escape:
        ways.append(say.UNTIL_AN_ESCAPE.format(dc=held.escape))
    if held.tied_to:
        ways.append(say.TIED_TO.format(effect=name_of(rules.effects, held.tied_to)))
    return holding.ending(held, ROUND, *ways)


def settle(dice: Dice, rules: Rules, character: Character) -> Character:
    """End whatever can no longer last, and bring HP down to the maximum in force. It rolls nothing."""
    if character.effects:
        force = in_force(rules, character)
        if over := [held for held in character.effects if _cannot_last(rules, character, force, held)]:
            return end(dice, rules, character, over.__contains__)
        if not character.conscious and holding.find(character, PRONE):  # that now follows from their status
            character = replace(character, effects=tuple(held for held in character.effects if held.key != PRONE))
    if character.hp > (most := max_hp(rules, character)):
        dice.tell(guarded(rules, character, say.HP_CAPPED), character.name, before=character.hp, most=most)
        return replace(character, hp=most)
    return character


def _cannot_last(rules: Rules, bearer: Character, force: InForce, held: Held) -> bool:
    if held.tied_to and not holding.find(bearer, held.tied_to):
        return True
    if held.key == CONCENTRATING and force.denying("concentration"):
        return True
    return held.key in rules.effects and not force.keys.isdisjoint(rules.effects[held.key].ends_if)


def end_unheld(dice: Dice, rules: Rules, company: Company) -> Company:
    """End whatever its holder has let go of, and each concentration on which nothing hangs any more."""
    while any(held.held_by or held.bearers is not None for c in company for held in c.effects):
        has_let_go = partial(_has_let_go, rules, company)
        freed = tuple(released(dice, rules, c, has_let_go) if c.effects else c for c in company)
        freed = tuple(_unless_idle(dice, rules, with_bearers(c, freed)) if c.effects else c for c in freed)
        if freed == company:
            break
        company = freed
    return company


def without_concentration(dice: Dice, rules: Rules, state: State, name: str) -> State:
    """To make way for another."""
    caster = end(dice, rules, state[name], lambda held: held.key == CONCENTRATING, say.FOR_ANOTHER)
    return replace(state, characters=end_unheld(dice, rules, state.put(caster).characters))


def let_go(dice: Dice, rules: Rules, state: State, leaving: Collection[str]) -> State:
    for bearer in (c for c in state.characters if c.effects and c.name not in leaving):
        state = state.put(released(dice, rules, bearer, lambda holder, held: holder in leaving))
    return state


def _has_let_go(rules: Rules, company: Company, holder: str, held: Held) -> bool:
    return any(c.name == holder and not holds_on(rules, c, held) for c in company)


def released(dice: Dice, rules: Rules, bearer: Character, lets_go: Callable[[str, Held], bool]) -> Character:
    """Each effect whose holder lets go of it ends, unless another still has hold."""
    for held in bearer.effects:
        if not (gone := [holder for holder in held.holders if lets_go(holder, held)]):
            continue
        if (left := held.without_holders(gone)).held_by:
            bearer = replace(bearer, effects=tuple(left if each == held else each for each in bearer.effects))
        else:
            bearer = end(dice, rules, bearer, held.__eq__, say.WITH_GRIP if held.grip else say.WITH_CONCENTRATION)
    return bearer


def _unless_idle(dice: Dice, rules: Rules, caster: Character) -> Character:
    if (concentration := holding.find(caster, CONCENTRATING)) and concentration.bearers == ():
        if concentration.casting and concentration.casting.stays:
            return caster
        return end(dice, rules, caster, concentration.__eq__, say.NOTHING_HANGS)
    return caster


def settle_all(dice: Dice, rules: Rules, state: State) -> State:
    company = tuple(settle(dice, rules, character) for character in state.characters)
    return replace(state, characters=dispatch(dice, rules, company))


def dispatch(dice: Dice, rules: Rules, company: Company) -> Company:
    """`end_unheld`, and then the table's own rules, which may end another concentration in their turn."""
    return engine.dispatch(dice, rules, end_unheld(dice, rules, company), lambda later: end_unheld(dice, rules, later))


def dispatch_now(dice: Dice, rules: Rules, character: Character, moment: Moment) -> tuple[Character, Moment]:
    """The rules that traits carry, then those of other effects such as concentration."""
    if not engine.listens(rules, moment.key, character):
        return character, moment
    return engine.dispatch_now(dice, rules, character, moment, held_at(rules, character, moment), character.traits)


def triggers_now(rules: Rules, character: Character, moment: Moment) -> list[Trigger]:
    if not engine.listens(rules, moment.key, character):
        return []
    return engine.triggers_now(rules, character, moment.key, held_at(rules, character, moment))


def held_at(rules: Rules, character: Character, moment: Moment) -> frozenset[str]:
    """The keys of the effects in force. One that is named for a hit counts until that has landed."""
    named = moment.situation.of(character.name).using if moment.situation and moment.comes_first else ()
    return in_force(rules, character, named).keys


def as_turn_starts(dice: Dice, rules: Rules, character: Character) -> Character:
    """A turn opens with what is on the character, a line for each thing."""
    character = end_those_until(dice, rules, character, "next-turn")
    if dice.heard:
        staying = [held for held in character.effects if not can_stand(rules, character, held)]
        for name, words in wording.reminders(rules, character.injuries, staying):
            dice.tell(say.REMINDER, character.name, what=name, words=words)
    return character


def as_turn_ends(dice: Dice, rules: Rules, character: Character, situation: Situation) -> Character:
    """What effort costs, then each repeated save, and then a round off whatever goes by turns."""
    force = in_force(rules, character, situation.of(character.name).using)
    mention(dice, rules, character.name, tuple(offer for offer in force.offers if offer.cause.changes.turn_end_loss))
    for cause in force.causes:
        if (loss := cause.changes.turn_end_loss) and character.hp:
            dice.tell(say.LOSES_TO, character.name, loss=loss, cause=cause.name)
            kind = next((injury.type for injury in character.injuries if injury.name == cause.name), None)
            character = lose_hp_within(dice, rules, character, loss, kind or character.latest_harm)
    for held in character.effects:
        if held.save and held.dc is not None and not character.dead:
            save = saving_throw(held.save, (*held.against, held.key), "E4")
            with dice.about(Subject(topic=held.key)):
                character, made = resists(dice, rules, character, save, held.dc, situation)
                if made:
                    character = end(dice, rules, character, held.__eq__)
    character, _ = dispatch_now(dice, rules, character, Moment("turn-end", situation))
    return _run_down(dice, rules, character, ROUND, by_turns=True)


def as_casters_turn_starts(dice: Dice, rules: Rules, bearer: Character, caster: str) -> Character:
    if not any(held.caster == caster for held in bearer.effects):
        return bearer
    bearer = end(dice, rules, bearer, lambda held: held.caster == caster and held.until == CASTERS_TURN)
    return replace(
        bearer, effects=tuple(replace(h, until=CASTERS_END) if h.caster == caster else h for h in bearer.effects)
    )


def as_casters_turn_ends(dice: Dice, rules: Rules, bearer: Character, caster: str) -> Character:
    return end(dice, rules, bearer, lambda held: held.caster == caster and held.until == CASTERS_END)


def as_time_passes(dice: Dice, rules: Rules, character: Character, seconds: int, by_turns: bool | None) -> Character:
    if by_turns is None and seconds >= ROUND:
        character = end_those_until(dice, rules, character, "next-turn")
    return _run_down(dice, rules, character, seconds, by_turns)


def after_the_struggle(dice: Dice, rules: Rules, company: Company) -> Company:
    """Nobody stays prone or in another's grip past the combat, or through a wait or a rest.

    `end_unheld` comes first, since a spell that ends with these may wake a sleeper, who then gets up too.
    """
    return tuple(
        end(dice, rules, c, _of_a_struggle) if any(map(_of_a_struggle, c.effects)) and dice.follows(c.name) else c
        for c in end_unheld(dice, rules, company)
    )


def _of_a_struggle(held: Held) -> bool:
    """One that the GM has given a time of its own keeps that."""
    return held.grip or (held.key in (PRONE, GRAPPLED) and not held.left and held.until in (None, KNOCKED_DOWN.until))


def after_rest(dice: Dice, rules: Rules, character: Character, long: bool) -> Character:
    """A long rest is a short one too. It takes only one level off an effect that stacks."""
    ends = ("short-rest", "long-rest") if long else ("short-rest",)
    due = (held for held in character.effects if held.until in ends and held.key in rules.effects)
    easing = [held for held in due if rules.effects[held.key].stacks]
    for held in easing:
        character = ease(dice, rules, character, held)
    kept = {held.key for held in easing}
    return end(dice, rules, character, lambda held: held.until in ends and held.key not in kept)


def ease(dice: Dice, rules: Rules, character: Character, held: Held) -> Character:
    if (held.level or 1) == 1:
        return holding.end(dice, rules.effects, character, held.__eq__)
    eased = replace(held, level=(held.level or 1) - 1)
    dice.tell(say.EASES, character.name, effect=name_of(rules.effects, held.key), level=eased.level)
    return holding.hold(rules.effects, character, eased)


def survive(dice: Dice, rules: Rules, revived: Character) -> Character:
    """Whoever comes back to life does so a level short of whatever killed them, and free of a fatal drain."""
    for held in revived.effects:
        effect = rules.effects.get(held.key)
        if effect and held.amount and (held.lowers or effect.max_hp < 0):
            revived = (
                holding.end(dice, rules.effects, revived, held.__eq__) if _is_fatal(rules, revived, held) else revived
            )
        elif effect and any(changes.kills for changes in (effect, *levels_of(rules, effect)[: held.level or 0])):
            revived = ease(dice, rules, revived, held)
    return revived


def _is_fatal(rules: Rules, bearer: Character, drain: Held) -> bool:
    return bearer.score(drain.lowers) <= 0 if drain.lowers else in_force(rules, bearer).is_drained(bearer.max_hp)


def end_those_until(dice: Dice, rules: Rules, character: Character, *endings: str) -> Character:
    if not character.effects:
        return character
    return end(dice, rules, character, lambda held: held.until in endings)
