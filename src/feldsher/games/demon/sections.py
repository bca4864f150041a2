"""The sentences from which a GM builds this game's effects, weapons and kits."""

from feldsher.core.sentences.effects import ALSO, effects_section
from feldsher.core.sentences.grammar import CHANGE, DICE, NUMBER, ROLL, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import ByHand, NumberSlot, One, Pattern, choices, grouped
from feldsher.games.demon.model.terms import ABILITIES, RATINGS, ROLL_KINDS, TRAITS
from feldsher.text import Text

_DIFFICULTY = Text("difficulty", "сложность")
_TRAITS, _ABILITIES = Text("Traits", "Черты"), Text("Other abilities", "Прочие Способности")
_DAMAGE = Text("damage", "урон")


def _changes(grammar: Grammar) -> list[Pattern]:
    roll = One(ROLL, [*choices(ROLL_KINDS), *traits(), ByHand(Text("an ability of your own", "своя Способность"))])
    less, more = NumberSlot(NUMBER, -1, -50, 50), NumberSlot(NUMBER, 1, -50, 50)
    changes = [
        OneValue(
            "the pool changes by {it}: {roll}", "пул меняется на {it}: {roll}", "bonus.{roll}", it=less, roll=roll
        ),
        OneValue(
            "difficulty changes by {it}: {roll}",
            "сложность меняется на {it}: {roll}",
            "harder.{roll}",
            it=more,
            roll=roll,
        ),
        OneValue("no wound penalty", "нет штрафа за раны", "ignore_penalty"),
    ]
    offered = ("only given {when}: {it}", "только при условии {when}: {it}", "offered.{when}")
    return [
        *changes,
        OneValue(*offered, when=grammar.effect, it=One(CHANGE, changes)),
        OneValue("is offered as a complication", "предлагается как осложнение", "complication"),
    ]


def sections(grammar: Grammar) -> list[EditableSection]:
    gun = KeyedPattern(
        "{name}\nDamage {damage} die|dice, range {range} m, holds {shells} round|rounds\n{more}",
        "{name}\nУрон {damage} кость|кости|костей, дальность {range} м, {shells} патрон|патрона|патронов\n{more}",
        name=grammar.name(),
        damage=NumberSlot(_DAMAGE, 4, 1, 50),
        range=NumberSlot(Text("range", "дальность"), 20, 1, 10_000),
        shells=NumberSlot(Text("rounds", "патроны"), 6, 1, 10_000),
        more=_more(
            OneValue("has a heavy recoil", "сильная отдача", "recoil"),
            OneValue("has two barrels", "два ствола", "two_barrels"),
            OneValue("is sawn off", "это обрез", "sawn_off"),
            OneValue("fires bursts", "стреляет очередями", "automatic"),
        ),
    )
    melee = KeyedPattern(
        "{name}\nDamage: Strength + {damage}, {kind}\n{more}",
        "{name}\nУрон: Сила + {damage}, {kind}\n{more}",
        name=grammar.name(),
        damage=NumberSlot(_DAMAGE, 1, 0, 50),
        kind=grammar.damage_type,
        more=_more(
            OneValue("is rolled on Brawl", "бросают Драку, а не Фехтование", "brawl"),
            OneValue(
                "its difficulty is {it}", "сложность удара {it}", "difficulty", it=NumberSlot(_DIFFICULTY, 7, 2, 10)
            ),
        ),
    )
    kit = KeyedPattern(
        "{name}\nAdds {dice} die|dice\n{more}",
        "{name}\nДаёт {dice} кость|кости|костей\n{more}",
        name=grammar.name(),
        dice=NumberSlot(DICE, 1, -50, 50),
        more=_more(),
    )
    weapon, new = Text("Weapon", "Оружие"), Text("New weapon", "Новое оружие")
    return [
        effects_section(grammar, _changes(grammar)),
        EditableSection("weapons", Text("Guns", "Огнестрельное оружие"), weapon, new, gun),
        EditableSection("melee", Text("Close-combat weapons", "Оружие ближнего боя"), weapon, new, melee),
        EditableSection("kits", Text("Kits", "Аптечки"), Text("Kit", "Аптечка"), Text("New kit", "Новая аптечка"), kit),
        EditableSection(
            "care", Text("Kinds of care", "Виды ухода"), Text("Care", "Уход"), Text("New care", "Новый уход"), kit
        ),
    ]


def _more(*changes: OneValue) -> OtherValues:
    return OtherValues(CHANGE, [*changes, ALSO])


def traits() -> list[Pattern]:
    first = sorted((*TRAITS, *RATINGS), key=lambda term: term.key != "stamina")
    return [*grouped(_TRAITS, choices(first)), *grouped(_ABILITIES, choices(ABILITIES))]
