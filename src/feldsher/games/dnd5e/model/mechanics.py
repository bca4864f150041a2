"""What an effect or an injury can change, as a rules file writes it, and the mistakes that can be in that."""

# msgspec gives each struct its own copy of an empty table.
# ruff: noqa: RUF012

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from feldsher.core.definitions import Carried, SettingsGroup
from feldsher.core.effects.definitions import definition_faults
from feldsher.core.effects.keys import MOST_VALUES, Key, Nested, key_faults
from feldsher.core.effects.values import EffectName, Number, Signed, SignedOrDice
from feldsher.core.effects.written import SUM, InLanguage, Part
from feldsher.core.settings import Modifier, Small, Wording
from feldsher.games.dnd5e.model.key_values import (
    BACK,
    CIRCUMSTANCE,
    DENIED,
    OF_ABILITY,
    RESTORES,
    ROLLS,
    SOURCE,
    TO_DAMAGE,
)
from feldsher.games.dnd5e.model.powers import Ability, Back, Power, SpellLevel
from feldsher.text import Refusal, Text

# In a list of damage types.
ALL_DAMAGE = "all"

OF_A_FEATURE = Text("For a feature", "Для умения")
NEEDS_DC = Text("{where}: a save needs its `dc`.", "{where}: для спасброска нужна Сл — ключ `dc`.")

_FEW = Meta(max_length=MOST_VALUES)
Words = Annotated[tuple[str, ...], _FEW]
Hours = Annotated[int, Meta(ge=0, le=720)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]
HealingChange = Literal["half", "half up", "none", "most"] | Modifier
Denied = Literal[
    "actions", "reaction", "spells", "concentration", "grip", "temp-hp", "hit-dice", "long-rest", "attackers-advantage"
]
_EFFECT, _BROUGHT = EffectName(), EffectName(brought=True)


# fmt: off
class Changes(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    """The parts that Feldsher applies. Rolls are picked out by selectors: see `roll_kinds`."""

    advantage: Annotated[Words, Key("advantage on {it}", "преимущество на {it}", "преимущество", it=ROLLS)] = ()
    disadvantage: Annotated[Words, Key("disadvantage on {it}", "помеха на {it}", "помеха", it=ROLLS)] = ()
    fails: Annotated[Words, Key("always fails {it}", "всегда проваливает {it}", "провал", it=ROLLS)] = ()
    critical: Annotated[Words, Key(
        "every hit is a critical for {it}", "при попадании критами становятся {it}", "крит", it=ROLLS)] = ()
    critical_from: Annotated[Annotated[int, Meta(ge=2, le=20)] | None, Key(
        "weapon attacks are criticals from a face of {it}", "атаки оружием критические уже с грани {it}",
        "крит с грани", it=Number(19))] = None
    rerolls: Annotated[Words, Key(
        "a d20's 1, or a damage die's 1 or 2, is rolled again once for {it}",
        "единица на к20, а на костях урона и двойка, один раз перебрасывается: {it}", "переброс", it=ROLLS)] = ()
    halves_damage: Annotated[Words, Key(
        "deals half for {it}", "вдвое слабее {it}", "урон вдвое", it=ROLLS)] = ()
    critical_dice: Annotated[Annotated[int, Meta(ge=0, le=20)], Key(
        "a melee critical adds {it:die|dice} of the weapon", "крит вблизи добавляет {it:кость|кости|костей} оружия",
        "кости крита", it=Number(1))] = 0
    least_face: Annotated[dict[str, Annotated[int, Meta(ge=2, le=19)]], _FEW, Key(
        "the d20 counts as at least {it} for {by}", "к20 даёт не меньше {it}: {by}", "грань не ниже",
        it=Number(10), by=ROLLS)] = {}
    least_total: Annotated[dict[str, Small], _FEW, Key(
        "the total is at least {it} for {by}", "итог не ниже {it}: {by}", "итог не ниже", it=Number(10), by=ROLLS)] = {}
    # Damage that it lowers is still at least 1.
    bonus: Annotated[dict[str, Amount | str], _FEW, Key(
        "{it} to {by}", "{it} на {by}", "бонус, штраф, penalty",
        Text("a bonus or a penalty to a roll…", "бонус или штраф к броску…"), it=SignedOrDice(-1), by=ROLLS)] = {}
    ac: Annotated[Modifier, Key("AC {it}", "КД {it}", "КД, кз", it=Signed(-1))] = 0
    base_ac: Annotated[Small, Key(
        "AC before bonuses is at least {it} + Dexterity", "КД без прибавок не ниже {it} + Ловкость", "базовый КД",
        it=Number(13))] = 0
    least_ac: Annotated[Small, Key("AC is at least {it}", "КД не ниже {it}", "КД не ниже", it=Number(16))] = 0
    # Feet are added first, then the speed is doubled or halved, then it is capped.
    speed: Annotated[Amount, Key("speed {it} feet", "скорость {it} фт.", "скорость", it=Signed(-10))] = 0
    halves_speed: Annotated[bool, Key(
        "speed is halved", "скорость вдвое меньше", "скорость вдвое, половина скорости, half speed")] = False
    doubles_speed: Annotated[bool, Key(
        "speed is doubled", "скорость вдвое больше", "двойная скорость, double speed")] = False
    top_speed: Annotated[Small | None, Key(
        "speed is at most {it} feet", "скорость не выше {it} фт.", "скорость не выше", it=Number(5))] = None
    max_hp: Annotated[Amount, Key("maximum HP {it}", "максимум хитов {it}", "максимум хитов", it=Signed(-10))] = 0
    halves_max_hp: Annotated[bool, Key(
        "maximum HP are halved", "максимум хитов вдвое меньше", "максимум хитов вдвое")] = False
    resist: Annotated[Words, Key(
        "resistance to {it}", "сопротивление {it}", "сопротивление, resistance", it=TO_DAMAGE)] = ()
    resist_nonmagical: Annotated[Words, Key(
        "resistance to {it}, unless it is magical", "сопротивление {it}, если урон немагический",
        "сопротивление немагическому",
        Text("resistance to what is not magical…", "сопротивление немагическому…"), it=TO_DAMAGE)] = ()
    immune: Annotated[Words, Key("immunity to {it}", "иммунитет к {it}", "иммунитет, immunity", it=TO_DAMAGE)] = ()
    vulnerable: Annotated[Words, Key(
        "vulnerability to {it}", "уязвимость к {it}", "уязвимость, vulnerability", it=TO_DAMAGE)] = ()
    # By the spell's own level, whatever its slot. A caster who is shielded too is taken to be inside the barrier.
    stops_spells: Annotated[Annotated[int, Meta(ge=0, le=9)] | None, Key(
        "spells up to level {it} have no effect", "заклинания до уровня {it} включительно не действуют",
        "не действуют заклинания", it=Number(5))] = None
    # A number is added, and leaves at least 1.
    healing: Annotated[dict[str, HealingChange], _FEW, Key(
        "healing by {by} {it}", "лечение {by} {it}", "лечение", by=SOURCE, it=RESTORES)] = {}
    denies: Annotated[tuple[Denied, ...], Key("{it}", "{it}", "лишает", it=DENIED)] = ()
    short_rest_hours: Annotated[Hours, Key(
        "a short rest takes {it} h", "короткий отдых длится {it} ч", "часов короткого отдыха", it=Number(8))] = 0
    long_rest_hours: Annotated[Hours, Key(
        "a long rest takes {it} h", "продолжительный отдых длится {it} ч", "часов продолжительного отдыха",
        it=Number(12))] = 0
    turn_end_loss: Annotated[Small, Key(
        "as each turn ends, loses {it} HP", "в конце хода теряет {it:хит|хита|хитов}", "потеря хитов за ход",
        it=Number(1))] = 0
    # It lasts until the end of the bearer's next turn.
    after_potion: Annotated[str, Key(
        "a potion leaves the effect {it}", "после зелья остаётся эффект {it}", "после зелья", it=_BROUGHT)] = ""
    # They are in force for as long as this one is.
    conditions: Annotated[Words, Key(
        "brings the effect {it}", "даёт вдобавок эффект {it}", "состояния, condition", it=_BROUGHT)] = ()
    prevents: Annotated[Words, Key(
        "wards off the effect {it}", "защищает от эффекта {it}", "защищает от", it=_EFFECT)] = ()
    kills: Annotated[bool, Key("dies", "умирает", "убивает")] = False
    # The monster dies if it is still at 0 HP once its turn has started.
    down_at_zero: Annotated[bool, Key(
        "a monster at 0 HP is down until its turn, and not dead", "монстр при 0 хитов не погибает до своего хода",
        "не гибнет при нуле")] = False
    potent_cantrips: Annotated[bool, Key(
        "their cantrips deal half on a save", "заговоры наносят половину урона и при спасброске",
        "мощные заговоры")] = False
    maximises_spells: Annotated[bool, Key(
        "the damage dice of their spells give their maximum", "кости урона заклинаний дают максимум",
        "максимум урона заклинаний")] = False
    ignores_spells: Annotated[SpellLevel | None, Key(
        "others' spells need a slot above level {it}", "чужие заклинания действуют лишь с ячейки выше уровня {it}",
        "не берут заклинания", it=Number(5))] = None
    magic_weapons: Annotated[bool, Key(
        "weapon attacks are magical", "атаки оружием считаются магическими", "магическое оружие")] = False

    def __hash__(self) -> int:
        """By a few of its parts, since its tables cannot be hashed. Nothing ever changes them."""
        return hash((self.advantage, self.disadvantage, self.speed, self.conditions))


_CHANGES = Nested(Changes)
Levels = Annotated[tuple[Changes, ...], Meta(max_length=20)]


class Mechanics(Changes, frozen=True, kw_only=True, omit_defaults=True):
    # What changes only while an effect or a circumstance is held, or named with `--using`.
    offered: Annotated[dict[str, Changes], _FEW, Key(
        "{by} — {it}", "{by} — {it}", label=Text("only in some circumstance…", "только при условии…"),
        by=CIRCUMSTANCE, it=_CHANGES)] = {}
    no_reminder: Annotated[bool, Key(
        "no reminder as a turn starts", "без напоминания в начале хода", "без напоминания",
        aside=True, for_gm=True)] = False
    # Rules for whoever has it.
    rules: Carried = ()


class Effect(Mechanics, frozen=True, omit_defaults=True):
    name: Wording | str = ""
    # Other words for it, with spaces between.
    also: str = ""
    # All that it does, the told parts too. Without it, the mechanics are put into words.
    text: Wording | str = ""
    lasts: str = ""
    save: Annotated[str, Key(
        "ends on a save of {it}, DC {dc}, as a turn ends", "спадает при спасброске {it} Сл {dc} в конце хода",
        aside=True, it=OF_ABILITY, dc=Number(12))] = ""
    dc: Small | None = None
    ends_if: Annotated[Words, Key(
        "ends with the coming of {it}", "спадает, когда появляется эффект {it}", aside=True, it=_EFFECT)] = ()
    # They stay on the sheet, and their time runs.
    suspends: Annotated[Words, Key(
        "meanwhile this does not count: {it}", "на это время не действует {it}", it=_EFFECT)] = ()
    # For the attack roll alone, whichever of the two makes it.
    opponents_have: Annotated[Words, Key(
        "in an attack, the opponent counts as having {it}", "при атаке противник считается под эффектом {it}",
        it=_EFFECT)] = ()
    adds_hp: Annotated[bool, Key("current HP rise with the maximum", "с максимумом растут и текущие хиты")] = False
    # What each level adds to those below it.
    levels: Annotated[Levels, Key("level {n}: {it}", "степень {n}: {it}", aside=True, it=_CHANGES)] = ()
    levels_2024: Annotated[Levels, Key(
        "under the rules of 2024, level {n}: {it}", "по правилам 2024 года степень {n}: {it}",
        aside=True, it=_CHANGES)] = ()
    stacks: Annotated[bool, Key(
        "gaining it adds a level, and a rest that ends it takes only one",
        "наложение добавляет степень, а срок «до отдыха» снимает лишь одну", aside=True)] = False
    # Named with `--using` on a multiattack, it counts only until a hit lands.
    once: Annotated[bool, Key("for one hit of a multiattack", "на одно попадание мультиатаки")] = False
    # For a mark by which rules keep track of something.
    quiet: Annotated[bool, Key(
        "comes and goes with no word in the log", "появляется и спадает без записи в журнале",
        aside=True, for_gm=True)] = False
    # Only a rule or a spell puts it on. Unlike a trait, it is no secret on a monster.
    unlisted: Annotated[bool, Key(
        "left out of lists of effects", "не предлагается в списках", aside=True, for_gm=True)] = False
    # It is left out of lists of what to put on a character.
    trait: Annotated[bool, Key("a trait or a feature", "особенность или умение", aside=True)] = False
    # Heroes have it, and `--feature` offers it. Unless it is a trait too, it is in force only while held, as Rage is.
    feature: Annotated[bool, Key("heroes can have it", "бывает у героев", aside=True)] = False
    # For a trait: expressions for its uses, the attacks that it allows in an action, and how much of it there is.
    uses: Annotated[str | Small, Key(
        "uses: {it}", "применений: {it}", aside=True, heading=OF_A_FEATURE, it=InLanguage("sum", "3"))] = ""
    back: Annotated[Back, Key("uses come back {it}", "применения возвращаются {it}", aside=True, it=BACK)] = "long rest"
    # Another feature, whose uses then come `back` as this one says.
    brings_back: Annotated[str, Key(
        "so do the uses of {it}", "так же возвращается и умение {it}", aside=True, it=_EFFECT)] = ""
    attacks: Annotated[str | Small, Key(
        "attacks in an action: {it}", "атак за действие: {it}", aside=True, it=InLanguage("sum", "2"))] = ""
    amount: Annotated[str | Small, Key("its amount is {it}", "величина: {it}", aside=True, it=SUM)] = ""
    # Its numbers are for each point of its amount. Gaining it again adds to that.
    per_point: Annotated[bool, Key(
        "its numbers are for each point of its amount", "числа даны за каждую единицу величины", aside=True)] = False
    # The ability that it lowers by its amount. At 0, that kills.
    lowers: Annotated[Ability | None, Key(
        "lowers by its amount the score of {it}",
        "снижает на свою величину значение {it}", aside=True, it=OF_ABILITY)] = None
    # The trait that its owner's friends have, with the same amount, while the owner is conscious.
    aura: Annotated[str, Key(
        "an aura that gives friends {it}", "аура, дающая союзникам {it}", aside=True, it=_EFFECT)] = ""
    # What `apply` does with it.
    action: Annotated[Power | None, Key("when used {it}", "при применении {it}", aside=True, it=Part(Power))] = None
# fmt: on


NOTHING = Mechanics()


def mechanics_of(whole: Mechanics) -> Mechanics:
    """A row or an effect without its words."""
    return Mechanics(**{name: getattr(whole, name) for name in Mechanics.__struct_fields__})


def effect_faults(effects: Mapping[str, Effect], as_shipped: Collection[str]) -> Iterator[Refusal]:
    yield from definition_faults(effects, as_shipped)
    for key, effect in effects.items():
        if key in as_shipped:
            continue
        where = f"effects.{key[:60]}"
        yield from key_faults(f"{where}.", effect, effects)
        if effect.save and effect.dc is None:
            yield Refusal(NEEDS_DC, where=where)
