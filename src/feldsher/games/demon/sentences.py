"""The lists from which a GM builds this game's rules."""

from functools import cached_property

from feldsher.core.sentences.grammar import DICE, EditableSection, Grammar
from feldsher.core.sentences.slots import NO_WORDS, NumberSlot, One, Pattern, Run, phrases
from feldsher.games.demon.language import COMMANDS, CONDITIONS
from feldsher.games.demon.model.terms import TRAITS
from feldsher.games.demon.sections import sections, traits
from feldsher.text import Term, Text

_TRAIT, _DIFFICULTY = Text("trait", "черта"), Text("difficulty", "сложность")


class Sentences(Grammar):
    usual_dc = 6
    dc_is_optional = True
    numbers = (
        Term("bashing", "число уровней башинга", "bashing"),
        Term("lethal", "число леталок", "lethal"),
        Term("aggravated", "число аггравы", "aggravated"),
        Term("the wound penalty", "штраф за раны", "penalty"),
        Term("the number of complications", "число осложнений", "complications"),
        Term("Faith", "запас Веры", "faith_points"),
        Term("Willpower", "запас Воли", "willpower_points"),
        Term("the Faith rating", "постоянная Вера", "faith_rating"),
        Term("the Willpower rating", "постоянная Воля", "willpower_rating"),
        Term("points of Torment", "число пунктов Муки", "torment_points"),
        Term("armour", "класс брони", "armour"),
        *TRAITS,
    )
    endings = (Term("until the scene ends", "до конца сцены", "combat"),)

    def own_conditions(self) -> list[Pattern]:
        return phrases(CONDITIONS)

    def own_rolls(self) -> list[Pattern]:
        count = NumberSlot(DICE, 3, 1, 50)
        return [
            Pattern("traits: {pool}", "черты: {pool}", "{pool}", pool=self._pool),
            Pattern("a pool of {n} die|dice", "пул из {n} кости|костей|костей", "{n}", n=count),
        ]

    def own_commands(self) -> list[Pattern]:
        count, kind = self.count(), self.damage_type
        soak = [Pattern("with soak", "с поглощением", ""), Pattern("with no soak", "без поглощения", " --no-soak")]
        hit = ("damage {n} {kind} {soak}", "урон {n} {kind} {soak}", "hit {n} {kind}{soak}")
        roll = ("a roll of {pool}, difficulty {n}", "бросок: {pool}, сложность {n}", "roll {pool} --difficulty {n}")
        return [
            Pattern(*hit, n=count, kind=kind, soak=One(Text("soak", "поглощение"), soak)),
            Pattern("heal {n} {kind}", "вылечить {n} {kind}", "heal {n} {kind}", n=count, kind=kind),
            *phrases(COMMANDS),
            Pattern("Willpower becomes {n}", "запас Воли становится {n}", "set --willpower-points {n}", n=count),
            Pattern("Faith becomes {n}", "запас Веры становится {n}", "set --faith-points {n}", n=count),
            Pattern("lethal becomes {n}", "леталок становится {n}", "set --lethal {n}", n=count),
            Pattern(*roll, pool=self._pool, n=NumberSlot(_DIFFICULTY, 6, 2, 10)),
        ]

    def own_sections(self) -> list[EditableSection]:
        return sections(self)

    @cached_property
    def _pool(self) -> One:
        trait, count = One(_TRAIT, traits()), NumberSlot(DICE, 1, 1, 50)
        added = [
            Pattern(" plus {trait}", " плюс {trait}", " + {trait}", Text("plus a trait…", "плюс черта…"), trait=trait),
            Pattern(" plus {n}", " плюс {n}", " + {n}", Text("plus dice…", "плюс кости…"), n=count),
            Pattern(" minus {n}", " минус {n}", " - {n}", Text("minus dice…", "минус кости…"), n=count),
        ]
        more = Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), added), NO_WORDS)
        return One(_TRAIT, [Pattern("{trait}{more}", "{trait}{more}", "{trait}{more}", trait=trait, more=more)])
