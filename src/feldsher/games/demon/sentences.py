"""The lists from which a GM builds this game's rules, effects and gear."""

from functools import cached_property

from feldsher.core.automation.steps import Roll
from feldsher.core.commands import Field
from feldsher.core.field_types import Kind
from feldsher.core.sentences.effects import ALSO, EffectSentences
from feldsher.core.sentences.grammar import CHANGE, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import (
    DICE,
    NO_WORDS,
    NumberSlot,
    One,
    Parsed,
    Pattern,
    Piece,
    Run,
    Slot,
    choices,
    grouped,
)
from feldsher.games.demon.actions.traits import POOL, traits_in
from feldsher.games.demon.language import Pool
from feldsher.games.demon.model.mechanics import Effect
from feldsher.games.demon.model.terms import LISTED_TRAITS
from feldsher.text import Term, Text

_TRAIT, _POOL = Text("trait", "черта"), "{trait}{more}"
_DIFFICULTY = Text("difficulty", "сложность")
_DAMAGE = Text("damage", "урон")


class Sentences(Grammar):
    usual_dc = 6
    dc_is_optional = True
    endings = (Term("until the scene ends", "до конца сцены", "combat"),)

    def own_rolls(self) -> list[Pattern]:
        count = NumberSlot(DICE, 3, 1, 50)
        return [
            Pattern("traits: {pool}", "черты: {pool}", "{pool}", pool=self._pool),
            Pattern("a pool of {n} die|dice", "пул из {n} кости|костей|костей", "{n}", n=count),
        ]

    def roll_piece(self, roll: Roll) -> Piece:
        assert isinstance(roll, Pool)
        if roll.traits:
            return Piece("{pool}", {"pool": [_pool_piece(roll.written)]})
        return Piece("{n}", {"n": [Piece(roll.written)]})

    def slot_for(self, field: Field, kind: Kind) -> Slot | None:
        return self._pool if kind is POOL else super().slot_for(field, kind)

    def own_sections(self) -> list[EditableSection]:
        gun = KeyedPattern(
            "{name}\nDamage {damage} die|dice, range {range} m, holds {shells} round|rounds\n{more}",
            "{name}\nУрон {damage} кость|кости|костей, дальность {range} м, {shells} патрон|патрона|патронов\n{more}",
            name=self.name(),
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
            name=self.name(),
            damage=NumberSlot(_DAMAGE, 1, 0, 50),
            kind=self.amounts.type,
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
            name=self.name(),
            dice=NumberSlot(DICE, 1, -50, 50),
            more=_more(),
        )
        weapon, new = Text("Weapon", "Оружие"), Text("New weapon", "Новое оружие")
        return [
            EffectSentences(self).section(Effect),
            EditableSection("weapons", Text("Guns", "Огнестрельное оружие"), weapon, new, gun),
            EditableSection("melee", Text("Close-combat weapons", "Оружие ближнего боя"), weapon, new, melee),
            EditableSection(
                "kits", Text("Kits", "Аптечки"), Text("Kit", "Аптечка"), Text("New kit", "Новая аптечка"), kit
            ),
            EditableSection(
                "care", Text("Kinds of care", "Виды ухода"), Text("Care", "Уход"), Text("New care", "Новый уход"), kit
            ),
        ]

    @cached_property
    def _pool(self) -> One:
        traits = (each for title, terms in LISTED_TRAITS.items() for each in grouped(title, choices(terms)))
        trait, count = One(_TRAIT, traits), NumberSlot(DICE, 1, 1, 50)
        added = [
            Pattern(" plus {trait}", " плюс {trait}", " + {trait}", Text("plus a trait…", "плюс черта…"), trait=trait),
            Pattern(" plus {n}", " плюс {n}", " + {n}", Text("plus dice…", "плюс кости…"), n=count),
            Pattern(" minus {n}", " минус {n}", " - {n}", Text("minus dice…", "минус кости…"), n=count),
        ]
        more = Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), added), NO_WORDS)
        return Parsed(_TRAIT, [Pattern(_POOL, _POOL, _POOL, trait=trait, more=more)], _pool_piece)


def _pool_piece(written: str) -> Piece:
    named, added = traits_in(written)
    more = [Piece(" + {trait}", {"trait": [Piece(each)]}) for each in named[1:]]
    if added:
        more.append(Piece(" + {n}" if added > 0 else " - {n}", {"n": [Piece(str(abs(added)))]}))
    return Piece(_POOL, {"trait": [Piece(each) for each in named[:1]], "more": more})


def _more(*changes: OneValue) -> OtherValues:
    return OtherValues(CHANGE, [*changes, ALSO])
