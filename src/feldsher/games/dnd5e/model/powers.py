"""Spells, what a feature does when it is used, classes and weapons, as a rules file writes them."""

# msgspec gives each struct its own copy of an empty table.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from feldsher.core.definitions import Commands, SettingsGroup
from feldsher.core.settings import DiceFormula, Small, Wording
from feldsher.text import Text

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
SpellLevel = Annotated[int, Meta(ge=0, le=9)]
Keys = Annotated[tuple[str, ...], Meta(max_length=20)]
# When uses come back: as any turn ends, as their owner's starts, or with a rest.
Back = Literal["turn", "own turn", "short rest", "long rest"]
Property = Literal["finesse", "one-handed", "two-handed", "unarmed"]


class Power(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Expressions read the user's sheet, except in `if` and in the commands for targets. The manual has each key."""

    name: Wording | str = ""
    text: Wording | str = ""
    # None for what is no spell.
    level: SpellLevel | None = None
    takes: Literal["action", "bonus", "reaction", "free", "long"] = "action"
    cost: Commands = ()
    lasts: str = ""
    concentration: bool = False
    # While it lasts, using it again costs nothing.
    again: bool = False
    # It lasts with nobody under it, and its effects can be put on and lifted meanwhile.
    area: bool = False
    on_self: bool = False
    only: Keys = ()
    spares: Keys = ()
    if_: str = field(name="if", default="")
    # Dice of HP, which take the targets from the weakest up.
    pool: str = ""
    # How long its targets may have been dead.
    raises: str = ""
    attack: Literal["melee", "ranged"] | None = None
    # How many darts, rays or beams.
    hits: str | int = ""
    save: Ability | None = None
    dc: str | int = ""
    half: bool = False
    damage: Commands = ()
    healing: str = ""
    # For whoever is hit or fails the save. `repeats` lets them save again as each of their turns ends.
    effects: Keys = ()
    effects_last: str = ""
    effects_level: str | int = ""
    repeats: bool = False
    failure: Commands = ()
    success: Commands = ()
    then: Commands = ()
    own_effects: Keys = ()
    own: Commands = ()
    # How much of its words Feldsher plays.
    played: Literal["all", "part", "none"] = "all"

    def named(self, name: Text) -> "Power":
        """Unless it has a name of its own."""
        return self if self.name else replace(self, name=Wording(name.en, name.ru))


class CharacterClass(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    also: str = ""
    hit_die: Literal[4, 6, 8, 10, 12]
    saves: Annotated[tuple[Ability, ...], Meta(max_length=6)] = ()
    casts_with: Ability | None = None
    caster: Literal["full", "half", "pact"] | None = None
    # By an effect's key, the level at which it comes.
    features: Annotated[dict[str, Annotated[int, Meta(ge=1, le=20)]], Meta(max_length=60)] = {}


class SlotTable(SettingsGroup, frozen=True):
    # For each caster level, the slots of each level from the first up.
    rows: Annotated[tuple[Annotated[tuple[Small, ...], Meta(max_length=9)], ...], Meta(min_length=1, max_length=20)]


class Weapon(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    also: str = ""
    damage: DiceFormula
    type: str
    # The damage in two hands.
    versatile: DiceFormula = ""
    finesse: bool = False
    two_handed: bool = False
    ranged: bool = False
    thrown: bool = False
    unarmed: bool = False
