"""The lists from which a GM builds this game's rules."""

from feldsher.core.sentences.grammar import RESULTS, EditableSection, Grammar
from feldsher.core.sentences.slots import (
    NumberSlot,
    One,
    Pattern,
    choices,
    grouped,
    phrases,
)
from feldsher.games.dnd5e.language import COMMANDS, CONDITIONS
from feldsher.games.dnd5e.model.terms import ABILITIES, SKILLS, genitive
from feldsher.games.dnd5e.sections import sections
from feldsher.text import Term, Text

_DC = Text("DC", "Сл")
_SAVES, _CHECKS = Text("Saves", "Спасброски"), Text("Checks", "Проверки")


class Sentences(Grammar):
    usual_dc = 12
    numbers = (
        Term("the number of wounds", "число ран", "wounds"),
        Term("the number of bleeding wounds", "число кровоточащих ран", "bleeding_wounds"),
        Term("the number of risks", "число рисков", "risks"),
        Term("the number of tokens", "число жетонов", "tokens"),
        Term("the number of injuries", "число травм", "injuries"),
        Term("HP", "число хитов", "hp"),
        Term("maximum HP", "максимум хитов", "max_hp"),
        Term("temporary HP", "число временных хитов", "temp_hp"),
        Term("hit dice left", "число костей хитов", "hit_dice"),
        Term("failed death saves", "число провалов при смерти", "death_saves.failures"),
        Term("level", "уровень", "level"),
        Term("AC", "КД", "ac"),
        Term("speed", "скорость", "speed"),
        *ABILITIES,
    )
    endings = (
        Term("until the combat ends", "до конца боя", "combat"),
        Term("until their next turn", "до своего следующего хода", "next turn"),
        Term("until a short rest", "до короткого отдыха", "short rest"),
        Term("until a long rest", "до продолжительного отдыха", "long rest"),
    )

    def own_conditions(self) -> list[Pattern]:
        kind = self.quoted_type
        return [
            *phrases(CONDITIONS),
            Pattern("resists {type}", "есть сопротивление: {type}", "{type} in resist", type=kind),
            Pattern("does not resist {type}", "нет сопротивления: {type}", "{type} not in resist", type=kind),
        ]

    def own_rolls(self) -> list[Pattern]:
        abilities = sorted(ABILITIES, key=lambda term: term.key != "con")
        saves = (Pattern(f"{t.en} save", f"спасбросок {genitive(t).ru}", f"{t.key} save") for t in abilities)
        checks = (
            Pattern(f"{t.en} check", f"проверка {genitive(t).ru}", f"{t.key} check" if t.key in ABILITIES else t.key)
            for t in (*ABILITIES, *SKILLS)
        )
        death = Pattern("death save", "спасбросок от смерти", "death save")
        focus = Pattern("concentration save", "спасбросок на концентрацию", "concentration save")
        return [*grouped(_SAVES, [*saves, death, focus]), *grouped(_CHECKS, checks)]

    def own_commands(self) -> list[Pattern]:
        dice, count, kind = self.count(dice="1d4"), self.count(), self.damage_type
        how = [
            Pattern("as usual", "как обычно", ""),
            Pattern("as a critical", "как крит", " --crit"),
            Pattern("past defences", "сквозь защиты", " --past-defences"),
        ]
        hit = ("damage {n} {type} {how}", "урон {n} {type} {how}", "hit {n} {type}{how}")
        injury = ("an injury: {type}, row {n}", "травма: {type}, строка {n}", "injure {type} --row {n}")
        save = ("a save of {of}, DC {n}", "спасбросок {of}, Сл {n}", "save {of} --dc {n}")
        check = ("a check of {of}, DC {n}", "проверка {of}, Сл {n}", "check {of} --dc {n}")
        return [
            Pattern(*hit, n=dice, type=kind, how=One(Text("how", "как"), how)),
            Pattern("regain HP: {n}", "вернуть хиты: {n}", "heal {n}", n=dice),
            Pattern("temporary HP: {n}", "временные хиты: {n}", "temp {n}", n=dice),
            *phrases(COMMANDS),
            Pattern("wounds become {n}", "ран становится {n}", "set --wounds {n}", n=count),
            Pattern("HP become {n}", "хитов становится {n}", "set --hp {n}", n=count),
            Pattern("hit dice become {n}", "костей хитов становится {n}", "set --hit-dice {n}", n=count),
            Pattern("an injury token: {type}", "жетон травмы: {type}", "token {type}", type=kind),
            Pattern(*injury, type=kind, n=NumberSlot(RESULTS, 10, 1, 100)),
            Pattern(*save, of=self._tested(*ABILITIES), n=NumberSlot(_DC, 12, 1, 50)),
            Pattern(*check, of=self._tested(*ABILITIES, *SKILLS), n=NumberSlot(_DC, 12, 1, 50)),
        ]

    def own_sections(self) -> list[EditableSection]:
        return sections(self)

    def _tested(self, *terms: Term) -> One:
        return One(Text("of what", "чего"), choices(Term(term.en, genitive(term).ru, term.key) for term in terms))
