"""An effect as a sentence, derived from the declarations of its keys."""

import re
from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

from msgspec import Meta, Struct

from feldsher.core.effects import values
from feldsher.core.effects.keys import Field, Nested, fields_of
from feldsher.core.effects.written import InLanguage, Part
from feldsher.core.sentences.grammar import CHANGE, ROLL, EditableSection, Grammar
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues, WholeValue
from feldsher.core.sentences.slots import (
    NO_WORDS,
    NUMBER,
    ByHand,
    NumberSlot,
    One,
    Pattern,
    Slot,
    Typed,
    Worded,
    grouped,
    worded,
)
from feldsher.text import Lang, Text

ALSO = OneValue(
    "also called {it}", "называют также {it}", "also", it=Typed(Text("other words for it", "другие названия"))
)
_ASIDES = Text("Its kind and its end", "Что это за эффект и как он кончается")


class _SignedSlot(NumberSlot):
    """Shown with its sign, which a box for numbers would drop."""

    shape = re.compile("[-+0-9d]+")

    def __init__(self, value: values.Signed, limits: tuple[int, int], lang: Lang) -> None:
        super().__init__(NUMBER, value.usual, *limits)
        self.value, self.lang = value, lang
        self.widget, self.usual = "short", self.shown(self.usual)

    def stored(self, typed: str) -> Any:
        amount = self.value.from_cell(typed, {})
        return amount if isinstance(amount, str) else super().stored(str(amount))

    def shown(self, written: str) -> str:
        return values.signed(written).say(self.lang)


class EffectSentences:
    """What the builder offers for the keys of a game's effects, and of whatever else has such keys."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        # Keys with one type of value share its list, so the page keeps what was picked if one replaces another.
        self._lists: dict[values.Value, Slot] = {}

    def section(self, struct: type[Struct]) -> EditableSection:
        grammar = self.grammar
        effect = KeyedPattern(
            "{name}\nLasts {lasts}\n{changes}\n{text}",
            "{name}\nДлится {lasts}\n{changes}\n{text}",
            name=grammar.name(),
            lasts=grammar.lasts(
                Pattern("until lifted", "пока не снимут", ""), Pattern("one roll", "один бросок", "roll")
            ),
            changes=OtherValues(CHANGE, [*self.changes(struct), ALSO]),
            text=Worded(Text("what to remind the table of", "о чём напоминать за столом"), grammar.lang, "passage"),
        )
        titles = Text("Effects", "Эффекты"), Text("Effect", "Эффект"), Text("New effect", "Новый эффект")
        return EditableSection("effects", *titles, effect, (), 'effect "{key}"')

    def changes(self, struct: type[Struct]) -> list[Pattern]:
        types = get_type_hints(struct, include_extras=True)
        patterns, headings = [], {False: NO_WORDS, True: _ASIDES}
        for field in fields_of(struct).values():
            headings[field.key.aside] = field.key.heading or headings[field.key.aside]
            patterns += grouped(headings[field.key.aside], self._patterns(field, types))
        return [*patterns, self.grammar.carried_rule] if "rules" in types else patterns

    def _patterns(self, field: Field, types: dict[str, Any]) -> list[Pattern]:
        key, it = field.key, field.key.blanks.get("it")
        listed = isinstance(field.default, tuple)
        path = field.name.rstrip("_") + ("[]" if listed else ".{by}" if "by" in key.blanks else "")
        if key.words.en == "{it}" and isinstance(it, values.Choice):
            return [OneValue(words.en, words.ru, path, value) for value, words in it.words.items()]
        en, ru = _for_the_page(key.words.en), _for_the_page(key.words.ru)
        slots = {blank: self._slot(kind, types.get(blank, types[field.name])) for blank, kind in key.blanks.items()}
        if listed and isinstance(it, Nested):
            whole = KeyedPattern("{all}", "{all}", all=OtherValues(CHANGE, self.changes(it.struct), ", "))
            slots["it"] = One(NO_WORDS, [whole])
        if isinstance(it, Part):
            return [WholeValue(en, ru, path, label=key.label, **slots)]
        if slots.keys() <= {"it", "by"}:
            return [OneValue(en, ru, path, label=key.label, **slots)]
        blank = "{" + field.name + "}"
        slots[field.name] = slots.pop("it")
        return [KeyedPattern(en.replace("{it}", blank), ru.replace("{it}", blank), key.label, **slots)]

    def _slot(self, kind: values.Value, annotation: Any) -> Slot:
        if isinstance(kind, values.Signed):
            return _SignedSlot(kind, next(_limits(annotation)), self.grammar.lang)
        if isinstance(kind, values.Number):
            return NumberSlot(NUMBER, kind.usual, *next(_limits(annotation)))
        if kind not in self._lists:
            self._lists[kind] = self._list(kind, annotation)
        return self._lists[kind]

    def _written(self, kind: InLanguage) -> Slot:
        grammar = self.grammar
        match kind.form:
            case "sum":
                return grammar.expressions.amount(int(kind.usual))
            case "condition":
                return grammar.expressions.needed_conditions
            case "amount":
                return grammar.amounts.dice_alone(kind.usual)
            case "damage":
                return grammar.amounts.damage(kind.usual)
            case "cost":
                return grammar.cost
            case "step":
                return grammar.steps.of_a_power
        return grammar.lasts(by_the_clock=kind.form == "span")

    def _part(self, part: Part) -> One:
        slots: dict[str, Slot] = {"all": OtherValues(CHANGE, self.changes(part.struct))}
        if part.named:
            slots["name_"] = Worded(Text("its name, if any", "название, если есть"), self.grammar.lang)
        words = "{name_}\n{all}" if part.named else "\n{all}"
        return One(NO_WORDS, [KeyedPattern(words, words, None, **slots)])

    def _list(self, kind: values.Value, annotation: Any) -> Slot:
        if isinstance(kind, InLanguage):
            return self._written(kind)
        if isinstance(kind, Part):
            return self._part(kind)
        if isinstance(kind, Nested):
            return One(CHANGE, self.changes(kind.struct))
        if isinstance(kind, values.Rolls):
            rolls = [
                pattern
                for title, usual in kind.usual().items()
                for pattern in grouped(title, (worded(kind.listed(each), each) for each in usual))
            ]
            return One(ROLL, [*rolls, ByHand(kind.by_hand)])
        assert isinstance(kind, values.Choice)
        options = [worded(words, key) for key, words in kind.words.items()]
        if isinstance(kind, values.EffectName):
            effects = self.grammar.effect
            return One(kind.label, [*options, *effects.patterns.values()], effects.section) if options else effects
        if isinstance(kind, values.ChoiceOrNumber):
            options.append(worded(kind.added, "{it}", it=self._slot(kind.number, annotation)))
        return One(kind.label, options)


def _for_the_page(words: str) -> str:
    """The page finds a plural after its number, and cannot count the levels above a line."""
    return re.sub(r"\{(\w+):([^}]+)\}", r"{\1} \2", words).replace("{n}", "+1")


def _limits(annotation: Any) -> Iterator[tuple[int, int]]:
    """The least and the most of each number within a type."""
    if isinstance(annotation, Meta) and annotation.ge is not None and annotation.le is not None:
        yield int(annotation.ge), int(annotation.le)
    for each in get_args(annotation):
        yield from _limits(each)
