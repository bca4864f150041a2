"""The lists from which a GM builds this game's rules, effects, weapons and kits."""

from functools import cached_property

from feldsher.core.sentences.grammar import CHANGE, DICE, NUMBER, ROLL, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import NO_WORDS, ByHand, NumberSlot, One, Pattern, Run, choices, grouped, phrases
from feldsher.games.demon.language import COMMANDS, CONDITIONS
from feldsher.games.demon.model.terms import ABILITIES, RATINGS, ROLL_KINDS, TRAITS
from feldsher.text import Term, Text

_TRAIT, _DIFFICULTY = Text("trait", "черта"), Text("difficulty", "сложность")
_TRAITS, _ABILITIES = Text("Traits", "Черты"), Text("Other abilities", "Прочие Способности")
_DAMAGE = Text("damage", "урон")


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

    def own_changes(self) -> list[Pattern]:
        roll = One(ROLL, [*choices(ROLL_KINDS), *_traits(), ByHand(Text("an ability of your own", "своя Способность"))])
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
            OneValue(*offered, when=self.effect, it=One(CHANGE, changes)),
            OneValue("is offered as a complication", "предлагается как осложнение", "complication"),
        ]

    def own_sections(self) -> list[EditableSection]:
        gun = KeyedPattern(
            "{name}\nDamage {damage} die|dice, range {range} m, holds {shells} round|rounds\n{more}",
            "{name}\nУрон {damage} кость|кости|костей, дальность {range} м, {shells} патрон|патрона|патронов\n{more}",
            name=self.name(),
            damage=NumberSlot(_DAMAGE, 4, 1, 50),
            range=NumberSlot(Text("range", "дальность"), 20, 1, 10_000),
            shells=NumberSlot(Text("rounds", "патроны"), 6, 1, 10_000),
            more=self._more(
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
            kind=self.damage_type,
            more=self._more(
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
            more=self._more(),
        )
        weapon, new = Text("Weapon", "Оружие"), Text("New weapon", "Новое оружие")
        return [
            EditableSection("weapons", Text("Guns", "Огнестрельное оружие"), weapon, new, gun),
            EditableSection("melee", Text("Close-combat weapons", "Оружие ближнего боя"), weapon, new, melee),
            EditableSection(
                "kits", Text("Kits", "Аптечки"), Text("Kit", "Аптечка"), Text("New kit", "Новая аптечка"), kit
            ),
            EditableSection(
                "care", Text("Kinds of care", "Виды ухода"), Text("Care", "Уход"), Text("New care", "Новый уход"), kit
            ),
        ]

    def _more(self, *changes: OneValue) -> OtherValues:
        return OtherValues(CHANGE, [*changes, self.also()])

    @cached_property
    def _pool(self) -> One:
        trait, count = One(_TRAIT, _traits()), NumberSlot(DICE, 1, 1, 50)
        added = [
            Pattern(" plus {trait}", " плюс {trait}", " + {trait}", Text("plus a trait…", "плюс черта…"), trait=trait),
            Pattern(" plus {n}", " плюс {n}", " + {n}", Text("plus dice…", "плюс кости…"), n=count),
            Pattern(" minus {n}", " минус {n}", " - {n}", Text("minus dice…", "минус кости…"), n=count),
        ]
        more = Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), added), NO_WORDS)
        return One(_TRAIT, [Pattern("{trait}{more}", "{trait}{more}", "{trait}{more}", trait=trait, more=more)])


def _traits() -> list[Pattern]:
    first = sorted((*TRAITS, *RATINGS), key=lambda term: term.key != "stamina")
    return [*grouped(_TRAITS, choices(first)), *grouped(_ABILITIES, choices(ABILITIES))]
