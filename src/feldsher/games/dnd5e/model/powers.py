"""Spells, what a feature does when it is used, classes and weapons, as a rules file writes them."""

# msgspec gives each struct its own copy of an empty table.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from feldsher.core.definitions import Commands, SettingsGroup
from feldsher.core.effects.keys import Key
from feldsher.core.effects.values import EffectName, Number
from feldsher.core.effects.written import CONDITION, COST, DAMAGE, DICE, LASTS, SPAN, STEP, SUM, InLanguage, Part
from feldsher.core.settings import DiceFormula, Small, Wording
from feldsher.games.dnd5e.model.key_values import (
    ATTACK,
    CREATURE,
    CREATURE_OR_EFFECT,
    OF_ABILITY,
    PLAYED,
    TAKES,
    USERS_TURN,
)
from feldsher.text import Text

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
SpellLevel = Annotated[int, Meta(ge=0, le=9)]
Keys = Annotated[tuple[str, ...], Meta(max_length=20)]
# When uses come back: as any turn ends, as their owner's starts, or with a rest.
Back = Literal["turn", "own turn", "short rest", "long rest"]
Property = Literal["finesse", "one-handed", "two-handed", "unarmed"]

_EFFECT = EffectName()


# fmt: off
class Variant(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """What differs with an option, which has a name, or from a higher slot on. Each key replaces the power's own."""

    name: Wording | str = ""
    from_slot: Annotated[SpellLevel, Key("from a slot of level {it}", "с ячейки уровня {it}", it=Number(2))] = 0
    rolls_again: Annotated[Annotated[int, Meta(ge=0, le=5)], Key(
        "if it comes up, this many others are rolled for: {it}", "если выпадет, бросить ещё столько раз: {it}",
        it=Number(2))] = 0
    lasts: str | None = None
    concentration: bool | None = None
    only: Keys | None = None
    attack: Literal["melee", "ranged"] | None = None
    save: Ability | None = None
    half: bool | None = None
    damage: Commands | None = None
    effects: Keys | None = None
    effects_last: str | None = None
    effects_end: Literal["turn start", "turn end"] | None = None
    repeats: bool | None = None
    ends: Keys | None = None
    failure: Commands | None = None
    then: Commands | None = None
    own_effects: Keys | None = None
    own: Commands | None = None

    @staticmethod
    def worded_like() -> "type[Power]":
        return Power

    def over(self, power: "Power") -> "Power":
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return replace(power, **{key: given[key] for key in given.keys() - {"name", "from_slot", "rolls_again"}})


class Power(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Expressions read the user's sheet, except in `if` and in the commands for targets. The manual has each key."""

    name: Wording | str = ""
    text: Wording | str = ""
    # None for what is no spell.
    level: Annotated[SpellLevel | None, Key(
        "level {it}", "уровень {it}", it=Number(1),
        heading=Text("Time and cost", "Время и цена"))] = None
    takes: Annotated[Literal["action", "bonus", "reaction", "free", "long"], Key(
        "takes {it}", "время — {it}", it=TAKES)] = "action"
    cost: Annotated[Commands, Key("costs {it}", "цена — {it}", it=COST)] = ()
    # Spent slots or uses that come back, written as a cost is.
    regains: Annotated[Commands, Key("brings back {it}", "возвращает потраченное: {it}", it=COST)] = ()
    lasts: Annotated[str, Key("lasts {it}", "длится {it}", it=LASTS)] = ""
    concentration: Annotated[bool, Key("needs concentration", "требует концентрации")] = False
    # While it lasts, using it again costs nothing.
    again: Annotated[bool, Key("free to repeat while it lasts", "пока длится, повторяется бесплатно")] = False
    # It lasts with nobody under it, and its effects can be put on and lifted meanwhile.
    area: Annotated[bool, Key("an area that lasts with nobody in it", "область: держится и без целей")] = False
    on_self: Annotated[bool, Key(
        "on oneself, if no target is named", "на себя, если цель не названа", heading=Text("Targets", "Цели"))] = False
    only: Annotated[Keys, Key("only for: {it}", "годятся только: {it}", it=CREATURE)] = ()
    # Types of creature, and effects: whoever is immune to one of those is spared too.
    spares: Annotated[Keys, Key("spares: {it}", "не действует на: {it}", it=CREATURE_OR_EFFECT)] = ()
    if_: Annotated[str, Key(
        "only if, for the target: {it}", "только если у цели: {it}", it=CONDITION)] = field(name="if", default="")
    # The conditions that its effects bring. The immune are spared, and its save is one against these.
    against: Annotated[Keys, Key("counts as bringing {it}", "считается наложением эффекта {it}", it=_EFFECT)] = ()
    # Dice of HP, which take the targets from the weakest up.
    pool: Annotated[str, Key(
        "takes the weakest, up to this many HP: {it}", "берёт слабейших, всего хитов: {it}", it=DICE)] = ""
    # How long its targets may have been dead.
    raises: Annotated[str, Key(
        "raises those dead no longer than {it}", "воскрешает, срок со смерти — {it}", it=SPAN)] = ""
    attack: Annotated[Literal["melee", "ranged"] | None, Key(
        "{it}", "{it}", it=ATTACK, heading=Text("Rolls, damage and healing", "Броски, урон и лечение"))] = None
    # How many darts, rays or beams.
    hits: Annotated[str | int, Key("darts or rays: {it}", "число стрел или лучей: {it}", it=SUM)] = ""
    save: Annotated[Ability | None, Key("a save of {it}", "спасбросок {it}", it=OF_ABILITY)] = None
    # As if `--using` named them.
    using: Annotated[Keys, Key("for its rolls, this holds: {it}", "в его бросках учитывается: {it}", it=_EFFECT)] = ()
    hinders: Annotated[Keys, Key(
        "the save has disadvantage for: {it}", "спасбросок с помехой, если цель: {it}", it=CREATURE)] = ()
    dc: Annotated[str | int, Key("a DC of its own: {it}", "своя Сл: {it}", it=InLanguage("sum", "13"))] = ""
    half: Annotated[bool, Key(
        "half damage on a save or a miss", "при спасброске или промахе — половина урона")] = False
    damage: Annotated[Commands, Key("damage {it}", "урон {it}", it=DAMAGE)] = ()
    never_fells: Annotated[bool, Key("its damage leaves at least 1 HP", "урон оставляет хотя бы 1 хит")] = False
    healing: Annotated[str, Key("restores HP: {it}", "возвращает хиты: {it}", it=DICE)] = ""
    # Each target takes what it lacks, in the order named.
    shared: Annotated[bool, Key("its healing is shared out", "лечение делится между целями")] = False
    # For whoever is hit or fails the save. `repeats` lets them save again as each of their turns ends.
    effects: Annotated[Keys, Key(
        "puts on the effect {it}", "накладывает эффект {it}", it=_EFFECT, heading=Text("Effects", "Эффекты"))] = ()
    # For all its targets, saved or not: they are in its area.
    inside: Annotated[Keys, Key("saved or not, the effect {it}", "даже при спасброске — эффект {it}", it=_EFFECT)] = ()
    effects_last: Annotated[str, Key("its effects last {it}", "эффекты длятся {it}", it=LASTS)] = ""
    effects_end: Annotated[Literal["turn start", "turn end"] | None, Key(
        "its effects end {it}", "эффекты спадают {it}", it=USERS_TURN)] = None
    effects_level: Annotated[str | int, Key("its effects' level is {it}", "степень эффектов: {it}", it=SUM)] = ""
    repeats: Annotated[bool, Key(
        "the save is repeated as each turn ends", "спасбросок повторяется в конце хода")] = False
    escape: Annotated[bool, Key("a Strength check breaks free", "можно вырваться проверкой Силы")] = False
    # Effects that it takes off its targets. One that stacks loses a level.
    ends: Annotated[Keys, Key("takes off the effect {it}", "снимает эффект {it}", it=_EFFECT)] = ()
    # One that is higher than its slot takes a check.
    dispels: Annotated[bool, Key("ends the spells on its targets", "рассеивает заклинания на целях")] = False
    failure: Annotated[Commands, Key(
        "on a hit or a failed save: {it}", "при попадании или провале: {it}", it=STEP,
        heading=Text("The rest", "Прочее"))] = ()
    success: Annotated[Commands, Key("on a successful save: {it}", "при успешном спасброске: {it}", it=STEP)] = ()
    then: Annotated[Commands, Key("for each target: {it}", "каждой цели: {it}", it=STEP)] = ()
    own_effects: Annotated[Keys, Key("its user gains the effect {it}", "себе — эффект {it}", it=_EFFECT)] = ()
    own: Annotated[Commands, Key("for its user: {it}", "себе — последствие: {it}", it=STEP)] = ()
    at_random: Annotated[bool, Key(
        "a die picks the variant for each target", "вариант для каждой цели выбирает кость")] = False
    # How much of its words Feldsher plays.
    played: Annotated[Literal["all", "part", "none"], Key("{it}", "{it}", it=PLAYED)] = "all"
    variants: Annotated[tuple[Variant, ...], Meta(max_length=20), Key(
        "a variant {it}", "вариант {it}", it=Part(Variant, named=True))] = ()

    @property
    def options(self) -> list[Variant]:
        """The first is taken unless another is named."""
        return [] if self.at_random else [each for each in self.variants if each.name]

    @property
    def faces(self) -> tuple[Variant, ...]:
        """Those among which a die picks."""
        return tuple(each for each in self.variants if each.name and self.at_random)

    @property
    def plain(self) -> "Power":
        """What a variant is laid over."""
        return replace(self, variants=(), at_random=False)

    @property
    def deals_damage(self) -> bool:
        return bool(self.damage) or any(each.damage for each in self.variants)

    @property
    def touches_targets(self) -> bool:
        done = self.damage, self.healing, self.effects, self.inside, self.ends, self.failure, self.then, self.variants
        return any(done) or bool(self.raises or self.save or self.attack or self.dispels)

    def as_used(self, option: int, slot: int) -> "Power":
        """Options are numbered from 1."""
        power = self
        for each in (*self.options[option - 1 : option], *(each for each in self.variants if not each.name)):
            power = each.over(power) if slot >= each.from_slot else power
        return power

    def named(self, name: Text) -> "Power":
        """Unless it has a name of its own."""
        return self if self.name else replace(self, name=Wording(name.en, name.ru))
# fmt: on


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
