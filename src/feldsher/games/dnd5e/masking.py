"""What players may not know of a monster that they can see: its HP, its AC and the rest of its figures."""

from functools import cache

from msgspec.structs import replace

from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Phrase

FIGURES_SECRET = Phrase(
    "Players are not shown a monster's figures", "Числа монстров игрокам не показываются", "", "routine", gm_only=True
)


def is_secret(rules: Rules, character: Character) -> bool:
    return character.monster and not rules.players.see_monsters


def guarded(rules: Rules, character: Character, phrase: Phrase) -> Phrase:
    """For a phrase that gives this character's figures: the same, but for the GM alone if they are secret."""
    return _for_the_gm(phrase) if is_secret(rules, character) else phrase


def mask(rules: Rules, c: Character) -> Character:
    """It is built from what players may know, so a new field of the sheet is secret unless it is named here."""
    if c.masked or not is_secret(rules, c):
        return c
    return Character(
        name=c.name,
        group=c.group,
        monster=True,
        hidden=c.hidden,
        dead=c.dead,
        effects=tuple(held for held in c.effects if held.key not in rules.effects or not rules.effects[held.key].trait),
        initiative=c.initiative,
        hp=min(c.hp, 1),
        max_hp=1,
        masked="hurt" if c.hp < max_hp(rules, c) else "unhurt",
    )


def mask_all(rules: Rules, state: State) -> State:
    return replace(state, characters=tuple(mask(rules, c) for c in state.characters))


@cache
def _for_the_gm(phrase: Phrase) -> Phrase:
    return replace(phrase, gm_only=True)
