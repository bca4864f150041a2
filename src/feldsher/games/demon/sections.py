"""The sentences from which a GM builds this game's effects, weapons and kits."""

from feldsher.core.sentences.effects import ALSO, EffectSentences
from feldsher.core.sentences.grammar import CHANGE, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import DICE, NumberSlot, Pattern, choices, grouped
from feldsher.games.demon.model.mechanics import Effect
from feldsher.games.demon.model.terms import LISTED_TRAITS
from feldsher.text import Text

_DIFFICULTY = Text("difficulty", "сложность")
_DAMAGE = Text("damage", "урон")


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
        EffectSentences(grammar).section(Effect),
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
    return [each for title, terms in LISTED_TRAITS.items() for each in grouped(title, choices(terms))]
