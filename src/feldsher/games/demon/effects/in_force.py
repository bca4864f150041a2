"""What is in force on a character, derived afresh from their complications and effects."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.effects.definitions import for_one_roll, name_of
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.mechanics import Changes, tag_of
from feldsher.text import Text

Parts = tuple[tuple[Text, int], ...]


class Offer(Struct, frozen=True):
    """Naming `key` with `--using` would change the roll."""

    key: str
    # The effect in force that asks about it. None for one that anybody may name, such as a called shot.
    asked_by: Text | None = None


class OnRoll(Struct, frozen=True):
    """All that bears on one kind of roll, each part with the name of its cause."""

    dice: Parts = ()
    difficulty: Parts = ()
    ignores_wounds: Text | None = None
    offers: tuple[Offer, ...] = ()
    # Of the keys named with `--using`, those that bear on the roll.
    counted: tuple[str, ...] = ()


def keys_in_force(rules: Rules, character: Character) -> tuple[str, ...]:
    """Each only once."""
    if not (character.effects or character.complications):
        return ()
    complications = (each.key for each in character.complications)
    keys = dict.fromkeys([*complications, *(held.key for held in character.effects)])
    revealed = character.form == "apocalyptic"
    return tuple(key for key in keys if key in rules.effects and (revealed or not rules.effects[key].apocalyptic))


@lru_cache(maxsize=4096)
def on_roll(rules: Rules, keys: tuple[str, ...], tags: tuple[str, ...]) -> OnRoll:
    """What the effects with these keys, held or named for the moment, do to a roll of this kind and these traits."""
    wanted = set(map(tag_of, tags))

    def total(by_roll: dict[str, int]) -> int:
        return sum(amount for word, amount in by_roll.items() if tag_of(word) in wanted)

    def bears(changes: Changes) -> bool:
        return bool(total(changes.bonus) or total(changes.harder) or (changes.ignore_penalty and "action" in wanted))

    causes: list[tuple[Text, Changes]] = []
    offers = [
        Offer(key)
        for key, effect in rules.effects.items()
        if key not in keys and bears(effect) and for_one_roll(rules.effects, key)
    ]
    for key in dict.fromkeys(key for key in keys if key in rules.effects):
        name, effect = name_of(rules.effects, key), rules.effects[key]
        causes.append((name, effect))
        for circumstance, changes in effect.offered.items():
            if circumstance in keys:
                causes.append((name, changes))
            elif bears(changes) and for_one_roll(rules.effects, circumstance):
                offers.append(Offer(circumstance, name))
    return OnRoll(
        dice=tuple((name, added) for name, changes in causes if (added := total(changes.bonus))),
        difficulty=tuple((name, added) for name, changes in causes if (added := total(changes.harder))),
        ignores_wounds=next((name for name, changes in causes if changes.ignore_penalty), None),
        offers=tuple(offers),
    )


def with_named(rules: Rules, held: tuple[str, ...], using: tuple[str, ...], tags: tuple[str, ...]) -> OnRoll:
    named = (*held, *using)
    whole = on_roll(rules, named, tags)
    if not using:
        return whole

    def does(keys: tuple[str, ...]) -> object:
        effects = on_roll(rules, keys, tags)
        return sorted(effects.dice, key=str), sorted(effects.difficulty, key=str), bool(effects.ignores_wounds)

    counted = (key for key in using if does(named) != does(tuple(each for each in named if each != key)))
    return replace(whole, counted=tuple(counted))


def ignores_wounds(rules: Rules, character: Character) -> Text | None:
    keys = keys_in_force(rules, character)
    return on_roll(rules, keys, ()).ignores_wounds if keys else None
