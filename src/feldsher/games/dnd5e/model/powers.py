"""Spells, what a feature does when it is used, classes and weapons, as a rules file writes them."""

# msgspec gives each struct its own copy of an empty table.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from feldsher.core.definitions import Commands, SettingsGroup
from feldsher.core.settings import DiceFormula, Small, Wording
from feldsher.text import Text

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
SpellLevel = Annotated[int, Meta(ge=0, le=9)]
Keys = Annotated[tuple[str, ...], Meta(max_length=20)]
# When uses come back: as any turn ends, as their owner's starts, or with a rest.
Back = Literal["turn", "own turn", "short rest", "long rest"]
Property = Literal["finesse", "one-handed", "two-handed", "unarmed"]


class Variant(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    """What differs with an option, which has a name, or from a higher slot on. Each key replaces the power's own."""

    name: Wording | str = ""
    from_slot: SpellLevel = 0
    lasts: str | None = None
    concentration: bool | None = None
    attack: Literal["melee", "ranged"] | None = None
    save: Ability | None = None
    damage: Commands | None = None
    effects: Keys | None = None
    ends: Keys | None = None
    failure: Commands | None = None
    then: Commands | None = None
    own_effects: Keys | None = None

    def over(self, power: "Power") -> "Power":
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return replace(power, **{key: given[key] for key in given.keys() - {"name", "from_slot"}})


class Power(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Expressions read the user's sheet, except in `if` and in the commands for targets. The manual has each key."""

    name: Wording | str = ""
    text: Wording | str = ""
    # None for what is no spell.
    level: SpellLevel | None = None
    takes: Literal["action", "bonus", "reaction", "free", "long"] = "action"
    cost: Commands = ()
    # Spent slots or uses that come back, written as a cost is.
    regains: Commands = ()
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
    # The conditions that its effects bring. The immune are spared, and its save is one against these.
    against: Keys = ()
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
    # For all its targets, saved or not: they are in its area.
    inside: Keys = ()
    effects_last: str = ""
    effects_level: str | int = ""
    repeats: bool = False
    # Effects that it takes off its targets. One that stacks loses a level.
    ends: Keys = ()
    failure: Commands = ()
    success: Commands = ()
    then: Commands = ()
    own_effects: Keys = ()
    own: Commands = ()
    # How much of its words Feldsher plays.
    played: Literal["all", "part", "none"] = "all"
    variants: Annotated[tuple[Variant, ...], Meta(max_length=20)] = ()

    @property
    def options(self) -> list[Variant]:
        """The first is taken unless another is named."""
        return [each for each in self.variants if each.name]

    def as_used(self, option: int, slot: int) -> "Power":
        """Options are numbered from 1."""
        power = self
        for each in (*self.options[option - 1 : option], *(each for each in self.variants if not each.name)):
            power = each.over(power) if slot >= each.from_slot else power
        return power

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
    damage: DiceFormula = ""
    type: str = "bludgeoning"
    # What a hit leaves, as a net does.
    effects: Keys = ()
    # The damage in two hands.
    versatile: DiceFormula = ""
    finesse: bool = False
    two_handed: bool = False
    ranged: bool = False
    thrown: bool = False
    unarmed: bool = False
    # It makes one attack in an action, as one that must be loaded does.
    once: bool = False
    # A feature with which it may use Dexterity, and a die of as many sides as that feature's amount.
    mastered_by: str = ""
    # A feature with which it counts as magical.
    magical_with: str = ""
