"""An effect as a sentence."""

from feldsher.core.sentences.grammar import CHANGE, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import Pattern, Typed, Worded
from feldsher.text import Text

ALSO = OneValue(
    "also called {it}", "называют также {it}", "also", it=Typed(Text("other words for it", "другие названия"))
)


def effects_section(grammar: Grammar, changes: list[Pattern]) -> EditableSection:
    effect = KeyedPattern(
        "{name}\nLasts {lasts}\n{changes}\n{text}",
        "{name}\nДлится {lasts}\n{changes}\n{text}",
        name=grammar.name(),
        lasts=grammar.lasts(Pattern("until lifted", "пока не снимут", ""), Pattern("one roll", "один бросок", "roll")),
        changes=OtherValues(CHANGE, [*changes, grammar.carried_rule, ALSO]),
        text=Worded(Text("what to remind the table of", "о чём напоминать за столом"), grammar.lang, "passage"),
    )
    titles = Text("Effects", "Эффекты"), Text("Effect", "Эффект"), Text("New effect", "Новый эффект")
    return EditableSection("effects", *titles, effect, (), 'effect "{key}"')
