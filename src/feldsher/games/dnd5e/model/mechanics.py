"""What an effect or an injury can change, as a rules file writes it, and the mistakes that can be in that."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from feldsher.core.automation.definitions import Carried
from feldsher.core.effects.definitions import definition_faults, unknown_words
from feldsher.core.settings import AT, Modifier, Small, Wording
from feldsher.core.world import SettingsGroup
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.model.roll_kinds import read_selector
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES
from feldsher.text import Refusal, Text

MOST_PARTS = 30
# In a list of damage types.
ALL_DAMAGE = "all"
# A circumstance that holds by itself, for whoever has the same injury twice.
TWICE = "twice"
HEALING_SOURCES = ("any", "potion", "spell", "hit-die")

NEEDS_DC = Text("{where}: a save needs its `dc`.", "{where}: для спасброска нужна Сл — ключ `dc`.")

Words = Annotated[tuple[str, ...], Meta(max_length=MOST_PARTS)]
Hours = Annotated[int, Meta(ge=0, le=720)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]
HealingChange = Literal["half", "half up", "none"] | Modifier
Denied = Literal["actions", "reaction", "concentration", "temp-hp", "hit-dice", "long-rest"]
_DAMAGE_KEYS = tuple(term.key for term in DAMAGE_TYPES)


class Survival(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    """A hit that would leave 0 HP leaves 1."""

    # Only a hit of at most this much.
    up_to: Small | None = None
    # Only on a Constitution save against this plus the damage.
    dc: Small | None = None
    # Types of damage, or `critical`.
    unless: Words = ()
    # An effect that it leaves, and that stops it from working again.
    leaves: str = ""


class Changes(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    """The parts that Feldsher applies. Rolls are picked out by selectors: see `roll_kinds`."""

    advantage: Words = ()
    disadvantage: Words = ()
    # Rolls that fail with no die, and attacks whose every hit is a critical.
    fails: Words = ()
    critical: Words = ()
    # By selector, a number or dice. Damage that it lowers is still at least 1.
    bonus: Annotated[dict[str, Amount | str], Meta(max_length=MOST_PARTS)] = {}  # noqa: RUF012
    ac: Modifier = 0
    # Feet are added first, then the speed is halved, then it is capped.
    speed: Amount = 0
    halves_speed: bool = False
    top_speed: Small | None = None
    max_hp: Amount = 0
    halves_max_hp: bool = False
    resist: Words = ()
    immune: Words = ()
    vulnerable: Words = ()
    # By one of `HEALING_SOURCES`. A number is added, and leaves at least 1.
    healing: Annotated[dict[str, HealingChange], Meta(max_length=MOST_PARTS)] = {}  # noqa: RUF012
    # `hit-dice` are those that a long rest would bring back.
    denies: tuple[Denied, ...] = ()
    short_rest_hours: Hours = 0
    long_rest_hours: Hours = 0
    # HP lost as the bearer's turn ends.
    turn_end_loss: Small = 0
    # An effect that a potion leaves until the end of the bearer's next turn.
    after_potion: str = ""
    # Other effects that are in force for as long as this one is, and those that cannot be gained.
    conditions: Words = ()
    prevents: Words = ()
    kills: bool = False
    # A monster is down at 0 HP and not dead. It dies if it is still so once its turn has started.
    down_at_zero: bool = False
    # Types of damage that heal.
    absorbs: Words = ()
    # A Dexterity save for half leaves none if it is made, and half if it is not.
    evades: bool = False
    magic_weapons: bool = False

    def __hash__(self) -> int:
        """By a few of its parts, since its tables cannot be hashed. Nothing ever changes them."""
        return hash((self.advantage, self.disadvantage, self.speed, self.conditions))


class Mechanics(Changes, frozen=True, kw_only=True, omit_defaults=True):
    # E2: by the key of an effect or a circumstance, what changes only while that is held or named with `--using`.
    offered: Annotated[dict[str, Changes], Meta(max_length=MOST_PARTS)] = {}  # noqa: RUF012


class Effect(Mechanics, frozen=True, omit_defaults=True):
    name: Wording | str = ""
    # Other words for it, with spaces between.
    also: str = ""
    # All that it does, the told parts too. Without it, the mechanics are put into words.
    text: Wording | str = ""
    lasts: str = ""
    # The save that ends it, repeated as the bearer's turn ends.
    save: str = ""
    dc: Small | None = None
    # It ends as soon as one of these is in force.
    ends_if: Words = ()
    # Whatever it adds to maximum HP is added to current HP once.
    adds_hp: bool = False
    # What each level adds to those below it, and the same under the rules of 2024 (A8) if that differs.
    levels: Annotated[tuple[Changes, ...], Meta(max_length=20)] = ()
    levels_2024: Annotated[tuple[Changes, ...], Meta(max_length=20)] = ()
    # Gaining it adds a level, and the rest that would end it takes one away.
    stacks: bool = False
    survives: Survival | None = None
    # Named with `--using` on a multiattack, it counts only until a hit lands.
    once: bool = False
    # It belongs to monsters, and is left out of lists of what to put on a character.
    trait: bool = False
    # R: rules for whoever has it.
    rules: Carried = ()


NOTHING = Mechanics()


def mechanics_of(whole: Mechanics) -> Mechanics:
    """A row or an effect without its words."""
    return Mechanics(**{name: getattr(whole, name) for name in Mechanics.__struct_fields__})


def effect_faults(effects: Mapping[str, Effect]) -> Iterator[Refusal]:
    yield from definition_faults(effects)
    for key, effect in effects.items():
        where = f"effects.{key[:60]}"
        yield from mechanics_faults(f"{where}.", effect, effects)
        yield from unknown_words(f"{where}.ends_if", effect.ends_if, effects)
        yield from unknown_words(f"{where}.save", filter(None, [effect.save]), [term.key for term in ABILITIES])
        if effect.save and effect.dc is None:
            yield Refusal(NEEDS_DC, where=where)
        if stand := effect.survives:
            yield from unknown_words(
                f"{where}.survives.unless", stand.unless, [*(t.key for t in DAMAGE_TYPES), "critical"]
            )
            yield from unknown_words(f"{where}.survives.leaves", filter(None, [stand.leaves]), effects)
        for name, levels in (("levels", effect.levels), ("levels_2024", effect.levels_2024)):
            for level, changes in enumerate(levels, 1):
                yield from _faults_in(f"{where}.{name}.{level}.", changes, effects)


def mechanics_faults(prefix: str, mechanics: Mechanics, effects: Collection[str]) -> Iterator[Refusal]:
    """`prefix` is where it stands in the file, to which the name of a key is added."""
    yield from _faults_in(prefix, mechanics, effects)
    yield from unknown_words(f"{prefix}offered", mechanics.offered, [*effects, TWICE])
    for key, changes in mechanics.offered.items():
        yield from _faults_in(f"{prefix}offered.{key[:60]}.", changes, effects)


def _faults_in(prefix: str, changes: Changes, effects: Collection[str]) -> Iterator[Refusal]:
    selectors = (
        (key, read_selector, selector)
        for key in ("advantage", "disadvantage", "fails", "critical", "bonus")
        for selector in getattr(changes, key)
    )
    for key, read, written in (*selectors, *(("bonus", read_formula, str(each)) for each in changes.bonus.values())):
        try:
            read(written)
        except Refusal as refusal:
            yield Refusal(AT, where=prefix + key, refusal=refusal)
    for key in ("resist", "immune", "vulnerable"):
        yield from unknown_words(prefix + key, getattr(changes, key), (ALL_DAMAGE, *_DAMAGE_KEYS))
    yield from unknown_words(f"{prefix}absorbs", changes.absorbs, _DAMAGE_KEYS)
    yield from unknown_words(f"{prefix}healing", changes.healing, HEALING_SOURCES)
    yield from unknown_words(f"{prefix}conditions", changes.conditions, effects)
    yield from unknown_words(f"{prefix}prevents", changes.prevents, effects)
    yield from unknown_words(f"{prefix}after_potion", filter(None, [changes.after_potion]), effects)
