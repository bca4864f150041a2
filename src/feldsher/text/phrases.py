"""A piece of text holds both languages side by side, so that neither can be forgotten."""

from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import Any, Literal
from zlib import crc32

from msgspec import Struct

Lang = Literal["en", "ru"]
LANGUAGES: tuple[Lang, ...] = ("en", "ru")
# A routine line may be left out of a long account.
Tone = Literal["plain", "routine", "good", "bad", "due"]


class Text(Struct, frozen=True):
    en: str
    ru: str

    def say(self, lang: Lang) -> str:
        return self.ru if lang == "ru" else self.en

    def format(self, **values: object) -> "Text":
        """Fill in `{name}`. `{n:die|dice}` and `{n:кость|кости|костей}` give a number with its noun.

        A value with a `say` method is put in the right language, and a tuple or list is joined with commas.
        `{type:dative}` asks a value for that form of itself, through its `inflected` method, and `{words:capital}`
        opens a sentence with it.
        """
        en, ru = _filled(self.en, values, "en"), _filled(self.ru, values, "ru")
        # At the end of a sentence, the full stop of our one abbreviation serves for both.
        return Text(en, ru.replace("дн..", "дн."))


class Phrase(Text, frozen=True):
    """What a rule says, with the clause that makes it so."""

    clause: str = ""
    tone: Tone = "plain"
    # True to leave the note out of what players read.
    gm_only: bool = False
    # Give one to a phrase that is looked for in the log. It is stored, so it never changes, and outlives a rewording.
    key: str = ""

    @property
    def identity(self) -> str:
        """What its notes are stored under. With no key, a checksum of its words still tells it from any other."""
        return self.key or f"{crc32(self.en.encode()):x}"


class Predicate(Phrase, frozen=True):
    """A phrase that, in both languages, goes on from a name to make one sentence: “Bor” “comes to”."""


def as_text(words: Text | str) -> Text:
    return Text(words.en, words.ru) if isinstance(words, Text) else Text(words, words)


def joined(parts: Iterable[Text | str], separator: str = ", ") -> Text:
    texts = [as_text(part) for part in parts]
    return Text(separator.join(text.en for text in texts), separator.join(text.ru for text in texts))


def enumerated(parts: Iterable[Text | str]) -> Text:
    """Russian wants «и» before the last, or the list reads as cut short."""
    *first, last = map(as_text, parts)
    return Text(joined([*first, last]).en, f"{joined(first).ru} и {last.ru}" if first else last.ru)


def capitalised(words: Text) -> Text:
    return Text(*(each[:1].upper() + each[1:] for each in (words.en, words.ru)))


def plural(count: int, forms: list[str]) -> str:
    count = abs(count)
    if len(forms) == 2:
        return forms[count != 1]
    if count % 100 in range(11, 15):
        return forms[2]
    return forms[0 if count % 10 == 1 else 1 if count % 10 in (2, 3, 4) else 2]


def _filled(template: str, values: dict[str, object], lang: Lang) -> str:
    pieces = _parsed(template)
    return "".join([text + _written(values[key], spec or "", lang) if key else text for text, key, spec, _ in pieces])


@lru_cache(maxsize=2048)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    """Kept, since a long wait tells thousands of lines."""
    return list(Formatter().parse(template))


def _written(value: Any, spec: str, lang: Lang) -> str:
    if spec == "capital":
        words = _written(value, "", lang)
        return words[:1].upper() + words[1:]
    if spec and hasattr(value, "inflected"):
        return str(value.inflected(lang, spec))
    if hasattr(value, "say"):
        return format(value.say(lang), spec)
    if isinstance(value, tuple | list):
        return ", ".join(_written(each, spec, lang) for each in value)
    if "|" in spec:
        return f"{_written(value, '', lang)} {plural(value, spec.split('|'))}"
    written = format(value, spec)
    if isinstance(value, float) and lang == "ru":
        written = written.replace(".", ",")
    return written.replace("-", "−") if isinstance(value, int | float) else written
