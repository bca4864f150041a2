"""A save against something that Feldsher knows, so that whatever helps against just that counts by itself."""

from collections.abc import Collection

from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import Situation, passes
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import SAVED_AGAINST, called_save, magic_tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES

_MAGIC = magic_tags(magical=True, spell=True)


def resists(
    dice: Dice,
    rules: Rules,
    target: Character,
    ability: str,
    dc: int,
    against: Collection[str],
    situation: Situation,
    clause: str,
) -> bool:
    """`against` holds types of damage, `magic` and `spell`, and the keys of the effects that threaten."""
    told = situation.of(target.name)
    known = (SAVED_AGAINST[each] for each in against if each in SAVED_AGAINST)
    told = Situation(told.advantage, told.disadvantage, told.bonus, using=tuple(dict.fromkeys((*told.using, *known))))
    kind = called_save(ability, *(each for each in against if each in DAMAGE_TYPES or each in _MAGIC))
    return dice.step(passes, rules, target, kind, target.save_modifier(ability), dc, told, clause)
