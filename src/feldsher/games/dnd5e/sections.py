"""The sentences from which a GM builds this game's effects and injuries."""

from feldsher.core.sentences.effects import effects_section
from feldsher.core.sentences.grammar import CHANGE, NUMBER, RESULTS, ROLL, TYPE, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import (
    AmountSlot,
    ByHand,
    NumberSlot,
    One,
    Pattern,
    Typed,
    Worded,
    choices,
    grouped,
)
from feldsher.games.dnd5e.model.mechanics import ALL_DAMAGE, TWICE
from feldsher.games.dnd5e.model.roll_kinds import in_words
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, SKILLS, genitive
from feldsher.text import Term, Text

_DC, _LEVEL = Text("DC", "Сл"), Text("spell level", "уровень магии")
_SAVES, _CHECKS = Text("Saves", "Спасброски"), Text("Checks", "Проверки")
_SELECTORS = {
    _SAVES: [
        "save",
        *(f"{term.key} save" for term in ABILITIES),
        *(f"{kind} save" for kind in ("death", "concentration", "confirmation", "pain", "magic")),
        *(f"{term.key} save" for term in DAMAGE_TYPES),
    ],
    _CHECKS: ["check", *(f"{term.key} check" for term in ABILITIES), *(term.key for term in SKILLS), "initiative"],
    Text("Attacks and damage", "Атаки и урон"): [
        f"{incoming}{how}{kind}"
        for incoming, kind in (("", "attack"), ("incoming ", "attack"), ("", "damage"))
        for how in ("", "melee ", "ranged ", "weapon ", "melee weapon ", "ranged weapon ", "spell ")
    ],
}
_SOURCES = (
    Term("any healing", "любое лечение", "any"),
    Term("a potion", "зелье", "potion"),
    Term("a spell", "заклинание", "spell"),
    Term("a hit die", "кость хитов", "hit-die"),
)


def _changes(grammar: Grammar) -> list[Pattern]:
    save = (
        "ends on a save of {save}, DC {dc}, as a turn ends",
        "спадает при спасброске {save} Сл {dc} в конце хода",
    )
    return [
        *_mechanics(grammar),
        KeyedPattern(
            *save,
            save=One(Text("of what", "чего"), choices(Term(t.en, genitive(t).ru, t.key) for t in ABILITIES)),
            dc=NumberSlot(_DC, 12, 0, 100),
        ),
        OneValue("ends with the coming of {it}", "спадает, когда появляется {it}", "ends_if[]", it=grammar.effect),
        OneValue("current HP rise with the maximum", "с максимумом растут и текущие хиты", "adds_hp"),
        OneValue("counts for one hit of a multiattack", "действует на одно попадание мультиатаки", "once"),
    ]


def sections(grammar: Grammar) -> list[EditableSection]:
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
            CHANGE, [*grouped(Text("Pain and mending", "Боль и заживление"), mending), *_mechanics(grammar)]
        ),
        text=Worded(Text("what to read aloud", "что прочесть вслух"), grammar.lang, "passage"),
        effect=Worded(Text("what it does, in words", "как действует, словами"), grammar.lang, "passage"),
    )
    return [
        effects_section(grammar, _changes(grammar)),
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


def _mechanics(grammar: Grammar) -> list[Pattern]:
    rolls = [
        pattern
        for title, selectors in _SELECTORS.items()
        for pattern in grouped(title, (Pattern(in_words(s).en, in_words(s).ru, s) for s in selectors))
    ]
    called = [
        Pattern("saves that the GM calls for", "спасброски по требованию мастера", "called save"),
        Pattern("checks that the GM calls for", "проверки по требованию мастера", "called check"),
    ]
    rolls += [*grouped(_SAVES, called[:1]), *grouped(_CHECKS, called[1:])]
    roll = One(ROLL, [*rolls, ByHand(Text("a typed roll", "бросок вручную"))])
    kind = One(TYPE, choices([*DAMAGE_TYPES, Term("all damage", "любой урон", ALL_DAMAGE)]))
    shift, hours, small = (
        NumberSlot(NUMBER, -10, -1000),
        NumberSlot(NUMBER, 8, 1, 720),
        NumberSlot(NUMBER, 1, 0, 100),
    )
    amount = One(NUMBER, [Pattern("{n}", "{n}", "{n}", NUMBER, n=AmountSlot(NUMBER, "-1", grammar.lang))])
    heals = [
        Pattern("gives half, rounded down", "даёт половину, округляя вниз", "half"),
        Pattern("gives half, rounded up", "даёт половину, округляя вверх", "half up"),
        Pattern("gives nothing", "не даёт ничего", "none"),
        Pattern("changes by {n}", "меняется на {n}", "{n}", n=NumberSlot(NUMBER, -1, -50, 50)),
    ]
    source, healing = One(Text("source", "источник"), choices(_SOURCES)), One(Text("change", "изменение"), heals)
    changes = [
        OneValue("disadvantage on {it}", "помеха на {it}", "disadvantage[]", it=roll),
        OneValue("advantage on {it}", "преимущество на {it}", "advantage[]", it=roll),
        OneValue("modifier {it} to {roll}", "поправка {it} на {roll}", "bonus.{roll}", it=amount, roll=roll),
        OneValue("always fails {it}", "всегда проваливает {it}", "fails[]", it=roll),
        OneValue("every hit is a critical for {it}", "критами становятся {it}", "critical[]", it=roll),
        OneValue("AC changes by {it}", "КД меняется на {it}", "ac", it=NumberSlot(NUMBER, -1, -50, 50)),
        OneValue("speed changes by {it} feet", "скорость меняется на {it} фт.", "speed", it=shift),
        OneValue("speed is halved", "скорость вдвое меньше", "halves_speed"),
        OneValue("speed is at most {it} feet", "скорость не выше {it} фт.", "top_speed", it=small),
        OneValue("maximum HP change by {it}", "максимум хитов меняется на {it}", "max_hp", it=shift),
        OneValue("maximum HP are halved", "максимум хитов вдвое меньше", "halves_max_hp"),
        OneValue("resistance: {it}", "сопротивление: {it}", "resist[]", it=kind),
        OneValue("immunity: {it}", "иммунитет: {it}", "immune[]", it=kind),
        OneValue("vulnerability: {it}", "уязвимость: {it}", "vulnerable[]", it=kind),
        OneValue("healing: {by} {it}", "лечение: {by} {it}", "healing.{by}", by=source, it=healing),
        OneValue("no actions", "не совершает действий", "denies[]", "actions"),
        OneValue("no reactions", "не совершает реакций", "denies[]", "reaction"),
        OneValue("cannot concentrate", "не может держать концентрацию", "denies[]", "concentration"),
        OneValue("gains no temporary HP", "не получает временных хитов", "denies[]", "temp-hp"),
        OneValue("a rest returns no hit dice", "отдых не возвращает кости хитов", "denies[]", "hit-dice"),
        OneValue("a long rest does no good", "продолжительный отдых не идёт впрок", "denies[]", "long-rest"),
        OneValue("a short rest takes {it} h", "короткий отдых длится {it} ч", "short_rest_hours", it=hours),
        OneValue("a long rest takes {it} h", "продолжительный отдых длится {it} ч", "long_rest_hours", it=hours),
        OneValue("as a turn ends, loses {it} HP", "в конце хода теряет {it} хит|хита|хитов", "turn_end_loss", it=small),
        OneValue("brings the effect {it}", "даёт вдобавок эффект {it}", "conditions[]", it=grammar.effect),
        OneValue("wards off the effect {it}", "защищает от эффекта {it}", "prevents[]", it=grammar.effect),
        OneValue("a potion leaves {it}", "после зелья остаётся {it}", "after_potion", it=grammar.effect),
        OneValue("kills", "убивает", "kills"),
    ]
    one = One(CHANGE, changes)
    twice = ("with a second such injury: {it}", "при второй такой травме: {it}", f"offered.{TWICE}")
    offered = ("only given {when}: {it}", "только при условии {when}: {it}", "offered.{when}")
    return [*changes, OneValue(*twice, it=one), OneValue(*offered, when=grammar.effect, it=one)]
