"""The lists from which a GM builds this game's rules, effects, features, spells and injuries."""

from feldsher.core.automation.language import RollRequest
from feldsher.core.sentences.effects import ALSO, EffectSentences
from feldsher.core.sentences.grammar import CHANGE, RESULTS, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, Marked, OneValue, OtherValues
from feldsher.core.sentences.slots import NO_WORDS, NUMBER, NumberSlot, Pattern, Typed, Worded, grouped
from feldsher.games.dnd5e.model.mechanics import OF_A_FEATURE, Effect, Mechanics
from feldsher.games.dnd5e.model.powers import Power
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, SKILLS
from feldsher.text import Term, Text

_DC, _LEVEL = Text("DC", "Сл"), Text("spell level", "уровень магии")

_NAMED_LIST = "{name}\n{changes}\n{text}"


class Sentences(Grammar):
    usual_dc = 12
    counted = "features"
    endings = (
        Term("until the combat ends", "до конца боя", "combat"),
        Term("until their next turn", "до своего следующего хода", "next turn"),
        Term("until a short rest", "до короткого отдыха", "short rest"),
        Term("until a long rest", "до продолжительного отдыха", "long rest"),
    )

    def own_rolls(self) -> list[Pattern]:
        def offered(title: Text, written: list[str]) -> list[Pattern]:
            rolls = (self.language.read_roll(RollRequest(each, NO_WORDS, "")) for each in written)
            return grouped(title, (Pattern(roll.words.en, roll.words.ru, roll.written) for roll in rolls))

        saved = [*sorted((term.key for term in ABILITIES), key=lambda key: key != "con"), "death", "concentration"]
        return [
            *offered(Text("Saves", "Спасброски"), [f"{key} save" for key in saved]),
            *offered(Text("Checks", "Проверки"), [f"{term.key} check" for term in (*ABILITIES, *SKILLS)]),
        ]

    def own_sections(self) -> list[EditableSection]:
        keys = EffectSentences(self)
        many, dc = NumberSlot(NUMBER, 3, 1, 10_000), NumberSlot(_DC, 12, 1, 100)
        mending = [
            OneValue("hurts: DC {it}", "болит: Сл {it}", "pain", it=dc),
            OneValue("mends in {it} day|days", "заживает за {it} день|дня|дней", "mend.days", it=many),
            OneValue("mends with a short rest", "заживает за короткий отдых", "mend.short_rest"),
            OneValue("long rests to mend: {it}", "нужно продолжительных отдыхов: {it}", "mend.long_rests", it=many),
            OneValue("treatments to mend: {it}", "нужно успешных обработок: {it}", "mend.treatments", it=many),
            OneValue("a treatment's DC is {it}", "Сл обработки — {it}", "mend.treatment_dc", it=dc),
            OneValue(
                "magic mends it from level {it}",
                "лечится магией от уровня {it}",
                "mend.magic",
                it=NumberSlot(_LEVEL, 0, 0, 9),
            ),
            OneValue("is a maiming", "это увечье", "maiming"),
            OneValue("is no maiming", "это не увечье", "maiming", False),
        ]
        injury = KeyedPattern(
            "{name}\nComes up on {roll}\n{changes}\n{text}\n{effect}",
            "{name}\nВыпадает на {roll}\n{changes}\n{text}\n{effect}",
            name=self.name(),
            roll=Typed(RESULTS, widget="short"),
            changes=OtherValues(
                CHANGE, [*grouped(Text("Pain and mending", "Боль и заживление"), mending), *keys.changes(Mechanics)]
            ),
            text=Worded(Text("what to read aloud", "что прочесть вслух"), self.lang, "passage"),
            effect=Worded(Text("what it does, in words", "как действует, словами"), self.lang, "passage"),
        )
        return [
            keys.section(Effect),
            self._features(keys),
            self._spells(keys),
            EditableSection(
                "injuries",
                Text("Injuries", "Травмы"),
                Text("Injury", "Травма"),
                Text("New injury", "Новая травма"),
                injury,
                tuple(DAMAGE_TYPES),
                "injure {key} --row {result}",
            ),
        ]

    def _features(self, keys: EffectSentences) -> EditableSection:
        marks = {"trait": True, "feature": True}
        *changes, rule = (each for each in keys.changes(Effect) if each.key.partition("=")[0] not in marks)
        own = [each for each in changes if each.group == OF_A_FEATURE]
        always = grouped(Text("Always in force", "Действует всегда"), (each for each in changes if not each.group.en))
        listed = OtherValues(CHANGE, [rule, ALSO, *own, *always])
        feature = Marked(_NAMED_LIST, _NAMED_LIST, marks, name=self.name(), changes=listed, text=self._text())
        titles = Text("Features and manoeuvres", "Умения и приёмы"), Text("Feature", "Умение")
        return EditableSection("features", *titles, Text("New feature", "Новое умение"), feature, within="effects")

    def _spells(self, keys: EffectSentences) -> EditableSection:
        changes = OtherValues(CHANGE, keys.changes(Power), first=["level"])
        spell = KeyedPattern(_NAMED_LIST, _NAMED_LIST, name=self.name(), changes=changes, text=self._text())
        titles = Text("Our own spells", "Свои заклинания"), Text("Spell", "Заклинание")
        return EditableSection("spells", *titles, Text("New spell", "Новое заклинание"), spell)

    def _text(self) -> Worded:
        return Worded(Text("what it does, in words", "как действует, словами"), self.lang, "passage")
