"""The exception for whatever the rules or the data do not allow, with a message in both languages."""

import re
from typing import Self

from feldsher.text.phrases import Lang, Phrase, Text

# In a refusal's words, what only someone who types lines has a use for, such as an example of one.
_FOR_TYPING = re.compile("⟨(.*?)⟩")


class TypingHint(Text, frozen=True):
    """Words that only someone who types lines has a use for. A page leaves them out of a refusal or a report."""

    def format(self, **values: object) -> "TypingHint":
        filled = super().format(**values)
        return TypingHint(filled.en, filled.ru)


class Refusal(Exception):
    """The rules or the data refuse. Nothing has been stored."""

    def __init__(self, words: Text, /, **values: object) -> None:
        self.text = _marked_as(r"\1", words).format(**values)
        # Its identity is the constant that it was made from. One that only says where another arose has that one's.
        inner = values.get("refusal")
        self.inner: Refusal | None = (inner.inner or inner) if isinstance(inner, Refusal) else None
        self.phrase: Text = self.inner.phrase if self.inner else words
        self.clause = words.clause if isinstance(words, Phrase) else ""
        # Kept so that a refusal that names a hidden character can be withheld from a player.
        self.mentions = frozenset(value for value in values.values() if isinstance(value, str))
        # The place in a file, if its words begin with one.
        self.where = values.get("where")
        self.forceable = False
        # For a form: the keys of the fields at fault, and other words if these speak of a typed line.
        self.fields: tuple[str, ...] = ()
        plain = {key: _without_typing(value) for key, value in values.items()}
        for_typing = _FOR_TYPING.search(words.en) or any(plain[key] is not values[key] for key in values)
        self.in_form = _marked_as("", words).format(**plain) if for_typing else None
        super().__init__(self.text.en)

    def at(self, *fields: str, in_form: Text | None = None) -> Self:
        """The same refusal, pointing at a form's fields."""
        self.fields, self.in_form = fields, in_form or self.in_form
        return self

    @property
    def plain(self) -> Text:
        """For a page or the log, where nobody types."""
        return self.in_form or self.text

    def say(self, lang: Lang) -> str:
        """The cause and the way out, in "en" or "ru"."""
        return self.text.say(lang) + (f" [{self.clause}]" if self.clause else "")

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from another process, whatever its constructor takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


def _without_typing(value: object) -> object:
    if isinstance(value, Refusal) and value.in_form:
        return value.in_form
    return "" if isinstance(value, TypingHint) else value


def _marked_as(replacement: str, words: Text) -> Text:
    return Text(_FOR_TYPING.sub(replacement, words.en), _FOR_TYPING.sub(replacement, words.ru))


class Malformed(Refusal):
    """The line is not a command at all: an unknown verb or flag, or a missing word."""
