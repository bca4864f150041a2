"""Injury tokens."""

from msgspec.structs import replace

from feldsher.core.automation.engine import emit
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.dnd5e.health.hit_points import lose_hp
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Tokens
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Phrase

FALL = Moment("fall")


def tokens_of(character: Character, kind: str) -> int:
    return sum(held.count for held in character.tokens if held.type == kind)


def with_tokens(character: Character, kind: str, count: int) -> Character:
    counts = {held.type: held.count for held in character.tokens} | {kind: count}
    return replace(character, tokens=tuple(Tokens(kind, count) for kind, count in counts.items() if count))


def gain_tokens(dice: Dice, character: Character, kind: str, reason: Phrase, count: int = 1) -> Character:
    held = tokens_of(character, kind) + count
    dice.tell(reason, character.name, type=DAMAGE_TYPES[kind], count=count, held=held, die=character.hit_die)
    return with_tokens(character, kind, held)


def fell(before: Character, after: Character) -> bool:
    """Someone already unconscious cannot fall, and the dead gain nothing."""
    return before.conscious and not after.conscious and not after.dead


def lose_hp_within(dice: Dice, rules: Rules, character: Character, damage: int, kind: str) -> Character:
    """Harm that is no hit, and so gives nothing but the token for falling."""
    hurt = lose_hp(dice, rules, character, damage)
    return after_a_fall(dice, rules, character, hurt, kind)


def after_a_fall(dice: Dice, rules: Rules, before: Character, after: Character, kind: str) -> Character:
    """If they fell, a hero gains a token, and the table's own rules hear of it."""
    if not fell(before, after):
        return after
    return emit(rules, after if after.monster else gain_tokens(dice, after, kind, say.TOKEN_FOR_FALLING), FALL)
