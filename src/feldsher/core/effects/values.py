"""The types of value that an effect's keys take. Each knows its words, its mistakes and its form in a cell."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from feldsher.core.definitions import Definitions
from feldsher.core.effects.definitions import name_of, unknown_words, vocabulary
from feldsher.core.field_types import NOT_A_NUMBER, suggestion
from feldsher.core.settings import AT
from feldsher.dice.notation import read_formula
from feldsher.text import Lang, Refusal, Term, Text, Vocabulary, as_text
from feldsher.text.cells import whole
from feldsher.text.phrases import enumerated
from feldsher.text.spelling import excerpt

UNKNOWN = Text("“{typed}” is not known here.{hint}", "слово «{typed}» здесь неизвестно.{hint}")


class Value:
    def said(self, value: Any, effects: Definitions) -> object:
        """What stands for it in a sentence."""
        return value

    def together(self, said: list[Any]) -> object:
        """What stands for several, from what stands for each."""
        return said

    def faults(self, where: str, value: Any, effects: Definitions) -> Iterator[Refusal]:
        try:
            self.said(value, effects)
        except Refusal as refusal:
            yield Refusal(AT, where=where, refusal=refusal)

    def from_cell(self, typed: str, effects: Definitions) -> Any:
        """As a rules file would have it."""
        raise NotImplementedError

    def to_cell(self, value: Any, effects: Definitions, lang: Lang) -> str:
        return str(value)


class Number(Value):
    """The builder starts with `usual`, and keeps to the limits in the field's type."""

    def __init__(self, usual: int) -> None:
        self.usual = usual

    def from_cell(self, typed: str, effects: Definitions) -> int | str:
        if (number := whole(_hyphened(typed))) is None:
            raise Refusal(NOT_A_NUMBER, typed=excerpt(typed))
        return number


class Signed(Number):
    """A number that is added to something."""

    def said(self, value: int | str, effects: Definitions) -> Text:
        return signed(str(value))

    def to_cell(self, value: int | str, effects: Definitions, lang: Lang) -> str:
        return _hyphened(signed(str(value)).say(lang))


class SignedOrDice(Signed):
    def from_cell(self, typed: str, effects: Definitions) -> int | str:
        with suppress(Refusal):
            return super().from_cell(typed, effects)
        return _hyphened(read_formula(_hyphened(typed).removeprefix("+")).say("en"))


class Choice(Value):
    """One of some terms. A term names it in a cell, and beside the term are its words in a sentence."""

    def __init__(self, label: Text, words: Mapping[Term, Text]) -> None:
        self.label, self.terms = label, Vocabulary(*words)
        self.words = {term.key: each for term, each in words.items()}

    def said(self, value: str, effects: Definitions) -> Text:
        return self.words.get(value) or as_text(value)

    def faults(self, where: str, value: str, effects: Definitions) -> Iterator[Refusal]:
        return unknown_words(where, [value], self.words)

    def from_cell(self, typed: str, effects: Definitions) -> Any:
        return key_in(self.terms, typed)

    def to_cell(self, value: str, effects: Definitions, lang: Lang) -> str:
        return self.terms[value].say(lang)


class ChoiceOrNumber(Choice):
    """`added` are the words for a number, which stands in them as `{it}`."""

    number = Signed(-1)

    def __init__(self, label: Text, words: Mapping[Term, Text], added: Text) -> None:
        super().__init__(label, words)
        self.added = added

    def said(self, value: str | int, effects: Definitions) -> Text:
        return self.words[value] if isinstance(value, str) else self.added.format(it=self.number.said(value, effects))

    def faults(self, where: str, value: str | int, effects: Definitions) -> Iterator[Refusal]:
        return super().faults(where, value, effects) if isinstance(value, str) else iter(())

    def from_cell(self, typed: str, effects: Definitions) -> str | int:
        return self.terms.find(typed) or self.number.from_cell(typed, effects)

    def to_cell(self, value: str | int, effects: Definitions, lang: Lang) -> str:
        return self.terms[value].say(lang) if isinstance(value, str) else self.number.to_cell(value, effects, lang)


class EffectName(Choice):
    """Any effect of the rules, or one of `others`. With `brought`, the key puts that effect in force."""

    def __init__(self, others: Mapping[Term, Text] | None = None, brought: bool = False) -> None:
        super().__init__(Text("effect", "эффект"), others or {})
        self.brought = brought

    def said(self, value: str, effects: Definitions) -> Text:
        return self.words.get(value) or name_of(effects, value)

    def faults(self, where: str, value: str, effects: Definitions) -> Iterator[Refusal]:
        return unknown_words(where, [value], [*effects, *self.words])

    def from_cell(self, typed: str, effects: Definitions) -> str:
        return self.terms.find_closely(typed) or key_in(vocabulary(effects), typed)

    def to_cell(self, value: str, effects: Definitions, lang: Lang) -> str:
        """By its key if its name would not be read back."""
        if value in self.terms:
            return self.terms[value].say(lang)
        name = name_of(effects, value).say(lang)
        return value if re.search("[,;:]", name) or vocabulary(effects).find(name) != value else name


class Rolls(Value):
    """Words that pick out some rolls, which each game reads in its own way."""

    # What the builder calls one that is typed and not picked.
    by_hand: Text

    def usual(self) -> Mapping[Text, Iterable[str]]:
        """Those that the builder lists, under their headings."""
        raise NotImplementedError

    def said(self, value: str, effects: Definitions) -> Text:
        raise NotImplementedError

    def together(self, said: list[Any]) -> Text:
        return enumerated(said)

    def listed(self, value: str) -> Text:
        """Its words in that list, where no two may read alike."""
        return self.said(value, {})


def signed(amount: str) -> Text:
    """`+1d4`, `−2`."""
    formula = Text("{formula}", "{formula}").format(formula=read_formula(amount))
    return Text(*(each.replace("-", "−") if each[0] in "-−" else f"+{each}" for each in (formula.en, formula.ru)))


def key_in(known: Vocabulary, typed: str, hint: Text | str = "") -> str:
    """`hint` is for when no known word is like it."""
    if key := known.find(typed):
        return key
    raise Refusal(UNKNOWN, typed=excerpt(typed), hint=suggestion(typed, known.spellings(), hint))


def _hyphened(typed: str) -> str:
    return re.sub("[−–—]", "-", typed)
