"""The sentences from which a GM builds this game's effects and injuries."""

from feldsher.core.sentences.effects import EffectSentences
from feldsher.core.sentences.grammar import CHANGE, RESULTS, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import (
    NUMBER,
    NumberSlot,
    Typed,
    Worded,
    grouped,
)
from feldsher.games.dnd5e.model.mechanics import Effect, Mechanics
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Text

_DC, _LEVEL = Text("DC", "Сл"), Text("spell level", "уровень магии")


def sections(grammar: Grammar) -> list[EditableSection]:
    keys = EffectSentences(grammar)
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
        name=grammar.name(),
        roll=Typed(RESULTS, widget="short"),
        changes=OtherValues(
            CHANGE, [*grouped(Text("Pain and mending", "Боль и заживление"), mending), *keys.changes(Mechanics)]
        ),
        text=Worded(Text("what to read aloud", "что прочесть вслух"), grammar.lang, "passage"),
        effect=Worded(Text("what it does, in words", "как действует, словами"), grammar.lang, "passage"),
    )
    return [
        keys.section(Effect),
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
