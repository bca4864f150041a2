"""The effects in a table's rules, in words."""

from msgspec import Struct

from feldsher.core.effects.definitions import is_circumstance, is_trait, lasting_of, name_of
from feldsher.core.world import World
from feldsher.house_rules.rulebook import default_world
from feldsher.text import LANGUAGES, Text


class EffectInWords(Struct, frozen=True, kw_only=True):
    key: str
    name: Text
    lasts: Text
    words: Text
    circumstance: bool
    trait: bool
    # True if the table added or changed it.
    own: bool


def effects_in_words(world: World) -> list[EffectInWords]:
    effects = world.rules.effects
    shipped = default_world(world.game.key).rules.effects if effects else {}
    return [
        EffectInWords(
            key=key,
            name=name_of(effects, key),
            lasts=Text(*map(lasting_of(effects, key).say, LANGUAGES)),
            words=world.game.explain_effect(world.rules, key),
            circumstance=is_circumstance(effects, key),
            trait=is_trait(effects, key),
            own=effect != shipped.get(key),
        )
        for key, effect in effects.items()
        # A shipped trait is explained on its monster's sheet.
        if not is_trait(effects, key) or effect != shipped.get(key)
    ]
