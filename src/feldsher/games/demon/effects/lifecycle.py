"""Gaining an effect, and the moments at which effects end."""

from msgspec.structs import replace

from feldsher.core.automation import engine
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import name_of
from feldsher.core.lasting import Lasting
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.demon.effects import in_force, wording
from feldsher.games.demon.model.character import ROUND, Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.mechanics import NO_RESTS, RESTS
from feldsher.text import Predicate, Refusal, Text, joined

GAINED = Predicate("gains “{effect}” ({ending}){does}", "получает эффект «{effect}» ({ending}){does}", "E9")


def gain(dice: Dice, rules: Rules, character: Character, key: str, lasting: Lasting) -> Character:
    if lasting.until in RESTS:
        raise Refusal(NO_RESTS)
    held = holding.timed(key, lasting, ROUND)
    character = holding.hold(rules.effects, character, held)
    name, ending = name_of(rules.effects, key), holding.ending(held, ROUND)
    dice.tell(GAINED, character.name, effect=name, ending=ending, does=what_it_does(rules, key))
    return character


def settle_all(dice: Dice, rules: Rules, state: State) -> State:
    """The table's own rules take whatever has happened."""
    return replace(state, characters=engine.dispatch(dice, rules, state.characters))


def dispatch_now(dice: Dice, rules: Rules, character: Character, moment: Moment) -> tuple[Character, Moment]:
    if not engine.listens(rules, moment.key):
        return character, moment
    return engine.dispatch_now(dice, rules, character, moment, in_force.keys_in_force(rules, character))


def what_it_does(rules: Rules, key: str) -> Text:
    """To follow an effect's name."""
    does = wording.of_effect(rules, key)
    return joined(["", does], " — ") if does.en else does


def end_those_until(dice: Dice, rules: Rules, character: Character, *moments: str) -> Character:
    return holding.end(dice, rules.effects, character, lambda held: held.until in moments)


def as_time_starts(character: Character, seconds: int) -> Character:
    """A round that was counted as its bearer's turn ended must not be counted again as its seconds pass."""
    if not character.moved:
        return character
    counted = min(seconds, ROUND)
    effects = (replace(h, left=h.left + counted) if h.left and h.by_turns else h for h in character.effects)
    return replace(character, effects=tuple(effects), moved=False)
