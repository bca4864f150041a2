"""R3. The names that an expression can read, and their values."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from feldsher.core.automation.language import Language, Sort, language_of
from feldsher.core.moments import Moment
from feldsher.text import Term, Vocabulary, fold


class Scope(Struct):
    """All that an expression sees."""

    rules: Any
    character: Any
    moment: Moment
    margin: int = 0


class ReadableName(Struct, frozen=True):
    term: Term
    sort: Sort
    # A number, a folded word, or a tuple with the folded names of each thing in a list.
    value: Callable[[Scope], Any]
    words: Vocabulary | None = None
    # Where alone it can be read: at `damage`, or after a `roll`.
    needs: str = ""


class Keys:
    def __init__(self, *keys: ReadableName) -> None:
        self.by_name = {key.term.key: key for key in keys}
        self._vocabulary = Vocabulary(*(key.term for key in keys))

    def find(self, typed: str) -> ReadableName | None:
        return self.by_name.get(typed) or self.by_name.get(self._vocabulary.find(typed) or "")

    def spellings(self) -> list[str]:
        return [word.replace(" ", "_") for key in self.by_name.values() for word in key.term.spellings()]


@lru_cache(maxsize=32)
def keys_of(rules: Any) -> Keys:
    """Every key of `show --json` is one, so a new key needs only its Russian name."""
    language = language_of(rules)
    types = language.words["type"]
    return Keys(
        *_of_sheet(language, language.sheet(rules, language.blank)),
        ReadableName(Term("damage", "урон", "damage"), "number", lambda s: s.moment.damage, None, "damage"),
        ReadableName(
            Term("type", "тип", "type", "тип_урона"), "word", lambda s: "".join(s.moment.types[:1]), types, "damage"
        ),
        ReadableName(Term("types", "типы", "types"), "list", lambda s: _listed(s.moment.types), types, "damage"),
        ReadableName(
            Term("critical", "крит", "critical", "crit"), "number", lambda s: s.moment.critical, None, "damage"
        ),
        ReadableName(Term("margin", "успехи", "margin", "successes запас"), "number", lambda s: s.margin, None, "roll"),
    )


def _of_sheet(language: Language, sheet: dict[str, Any]) -> Iterator[ReadableName]:
    within = (f"{key}.{part}" for key, value in sheet.items() if isinstance(value, dict) for part in value)
    for path in dict.fromkeys([*sheet, *within, *language.russian]):
        top, _, part = path.partition(".")
        ru, *others = language.russian.get(path, path).split()
        # A trait goes by its own name too: `stamina`.
        short = part if top == "traits" and part else path
        term = Term(short.replace("_", " "), ru.replace("_", " "), path, " ".join(others))
        sample = None if part else sheet.get(top)
        word = isinstance(sample, str) or (path in language.words and not isinstance(sample, list | dict))
        sort: Sort = "word" if word else "list" if isinstance(sample, list | dict) else "number"
        yield ReadableName(term, sort, _reader(language, path, sort), language.words.get(path))


def _reader(language: Language, path: str, sort: Sort) -> Callable[[Scope], Any]:
    top, _, part = path.partition(".")
    read = language.quick.get(top) or (lambda rules, character: _sheet(rules, character).get(top))
    if part:
        return lambda scope: (read(scope.rules, scope.character) or {}).get(part) or 0
    if sort == "word":
        return lambda scope: fold(read(scope.rules, scope.character) or "")
    if sort == "list":
        return lambda scope: _listed(read(scope.rules, scope.character) or ())
    return lambda scope: value if isinstance(value := read(scope.rules, scope.character), int) else int(bool(value))


@lru_cache(maxsize=256)
def _sheet(rules: Any, character: Any) -> dict[str, Any]:
    return language_of(rules).sheet(rules, character)


def _listed(value: Any) -> tuple[tuple[str, ...], ...]:
    """A table of counts, such as tokens, lists each key that many times."""
    if isinstance(value, dict):
        value = [key for key, count in value.items() for _ in range(count if isinstance(count, int) else 1)]
    named = (each.values() if isinstance(each, dict) else [each] for each in value)
    return tuple(tuple(fold(word) for word in words if isinstance(word, str)) for words in named)
