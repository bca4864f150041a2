"""Matching what people type to the words that Feldsher knows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from feldsher.text.cases import is_form_of
from feldsher.text.phrases import Lang, Text

_RUSSIAN_ENDING = re.compile(r"(?<=[а-я]{2})(ыми|ими|ого|его|ами|[ыиое]й|ая|ую|[оеыи]е|[ыиое]м|[ыи]х|[аяуюыиеь])$")
# Control codes, and the marks that reorder or break a line, could rewrite what stands around a name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_QUOTES = re.compile("[«»“„”]")
_QUOTED = re.compile(r"«(.+)»|[“„](.+)[”“]")


def fold(word: str) -> str:
    """The form in which words are compared: letter case, ё and spacing do not count."""
    return " ".join(unicodedata.normalize("NFC", word).casefold().replace("ё", "е").split())


def printable(words: str) -> str:
    """One line of text that is safe to show anywhere."""
    return " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", words)).split())


def excerpt(words: str, most: int = 40) -> str:
    """As much of what was typed as a refusal should repeat."""
    shown = printable(words[: most * 4])
    return shown if len(shown) <= most else shown[:most] + "…"


def unquoted(words: str) -> str:
    """Without the «ёлочки» or curly quotes around the whole of it, which a shell or a form leaves in."""
    found = _QUOTED.fullmatch(words.strip())
    inside = found and (found[1] or found[2])
    return inside if inside and inside.find("«") <= inside.find("»") else words


def names_meant(typed: str, known: Iterable[str]) -> list[str]:
    """The name that was typed exactly, or else all of which it is a form: «Машу» is Маша."""
    wanted, folded = fold(typed), {fold(name): name for name in known}
    if wanted in folded:
        return [folded[wanted]]
    # A name may have been stored with its quotes.
    bare, wanted = {_QUOTES.sub("", key): name for key, name in folded.items()}, _QUOTES.sub("", wanted)
    return [bare[wanted]] if wanted in bare else [name for key, name in bare.items() if is_form_of(wanted, key)]


def find_name(typed: str, known: Iterable[str]) -> str | None:
    """The name meant, if only one fits."""
    meant = names_meant(typed, known)
    return meant[0] if len(meant) == 1 else None


def likeliest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for this import

    folded = {fold(each): each for each in known}
    typed = fold(word[:100])
    # A whole word, such as a first name, says more than letters in common.
    close = get_close_matches(typed, [key for key in folded if typed in key.split()], n=1, cutoff=0)
    close = close or get_close_matches(typed, folded, n=1, cutoff=0.6)
    close = close or [key for key in folded if typed and key.startswith(typed)]
    return folded[close[0]] if close else None


class Term(Text, frozen=True):
    """A word with a stable English key, its names in both languages, and other ways to type it."""

    key: str
    also: str = ""

    def spellings(self) -> list[str]:
        return [self.key, self.ru, self.en, *self.also.split()]


class Noun(Term, frozen=True):
    """A term with the forms that sentences need of it, each under the name by which a phrase asks for it."""

    forms: tuple[tuple[str, Text], ...] = ()

    def inflected(self, lang: Lang, form: str) -> str:
        return dict(self.forms)[form].say(lang)


class Vocabulary:
    """A closed set of terms, such as the damage types."""

    def __init__(self, *terms: Term) -> None:
        self._terms = {term.key: term for term in terms}

    def __iter__(self) -> Iterator[Term]:
        return iter(self._terms.values())

    def __contains__(self, key: str) -> bool:
        return key in self._terms

    def __getitem__(self, key: str) -> Term:
        return self._terms[key]

    def spellings(self) -> list[str]:
        return [word for term in self for word in term.spellings()]

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {_RUSSIAN_ENDING.sub("", word): key for word, key in self._exact.items()} | self._exact

    @cached_property
    def _exact(self) -> dict[str, str]:
        return {_hyphenated(word): term.key for term in self for word in term.spellings()}

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[str, str]]]:
        groups: dict[str, list[tuple[str, str]]] = {}
        for spelling, key in self._exact.items():
            groups.setdefault(spelling[:1], []).append((spelling, key))
        return groups

    def find(self, word: str) -> str | None:
        """The key of the term typed, in whatever Russian case: «огнём» is fire. None if several fit."""
        if key := self.find_closely(word):
            return key
        typed = _hyphenated(word)
        keys = {key for spelling, key in self._by_initial.get(typed[:1], ()) if is_form_of(typed, spelling)}
        return keys.pop() if len(keys) == 1 else None

    def find_closely(self, word: str) -> str | None:
        """As `find`, but only the last ending may differ. For where the word may well be something else."""
        typed = _hyphenated(word)
        return self._exact.get(typed) or self._keys.get(typed) or self._keys.get(_RUSSIAN_ENDING.sub("", typed))


def _hyphenated(word: str) -> str:
    return fold(word).replace(" ", "-").replace("_", "-")


LANGUAGE_NAMES = Vocabulary(
    Term("English", "английский", "en", "eng англ"), Term("Russian", "русский", "ru", "rus рус ру")
)
