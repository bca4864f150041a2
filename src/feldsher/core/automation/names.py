"""The names that an expression can read, and their values."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from feldsher.core.automation.expressions import Name, Sort
from feldsher.core.automation.language import Language, SheetKey, Varies, language_of
from feldsher.core.automation.scope import Scope
from feldsher.core.party import Member
from feldsher.core.world import HouseRules
from feldsher.text import Term, Text, Vocabulary, fold

MARGIN = Name(
    Term("margin", "успехи", "margin", "successes запас"),
    lambda scope: scope.margin,
    label=Text("the roll's margin", "запас успеха"),
)


class Names:
    def __init__(self, of_sheet: list[Name], of_moment: list[Name]) -> None:
        self.of_sheet, self.of_moment = of_sheet, of_moment
        self.by_key = {name.term.key: name for name in (*of_sheet, *of_moment, MARGIN)}
        self._vocabulary = Vocabulary(*(name.term for name in self.by_key.values()))

    def find(self, typed: str) -> Name | None:
        return self.by_key.get(typed) or self.by_key.get(self._vocabulary.find(typed) or "")

    def spellings(self) -> list[str]:
        return [word.replace(" ", "_") for word in self._vocabulary.spellings()]


@lru_cache(maxsize=32)
def names_of(rules: HouseRules) -> Names:
    """Every key of `show --json` is one, so a new key needs only its Russian name."""
    language = language_of(rules)
    of_moment = [name for name in _of_moment(language) if name.term.key not in language.lacks]
    return Names(list(_of_sheet(language, language.sheet(rules, language.blank))), of_moment)


def keys_that_vary(rules: HouseRules, *how: Varies) -> frozenset[str]:
    return frozenset(key for key, declared in language_of(rules).keys.items() if declared.varies in how)


def _of_moment(language: Language) -> list[Name]:
    types, for_half = language.damage_types, Term("save for half", "спасбросок на половину", "save_for_half")
    return [
        Name(Term("damage", "урон", "damage"), lambda s: s.moment.damage, label=Text("the damage", "урон")),
        Name(Term("type", "тип", "type", "тип_урона"), lambda s: "".join(s.moment.types[:1]), types, sort="word"),
        Name(Term("types", "типы", "types"), lambda s: _listed(s.moment.types), types, sort="list"),
        Name(Term("critical", "крит", "critical", "crit"), lambda s: s.moment.critical),
        Name(Term("melee", "вблизи", "melee", "рукопашная ближний_бой"), lambda s: s.moment.melee),
        Name(Term("saved", "спасся", "saved"), lambda s: s.moment.saved),
        Name(for_half, lambda s: s.moment.save_for_half, language.abilities, sort="word"),
    ]


def _of_sheet(language: Language, sheet: dict[str, Any]) -> Iterator[Name]:
    within = (f"{key}.{part}" for key, value in sheet.items() if isinstance(value, dict) for part in value)
    for path in dict.fromkeys([*language.keys, *sheet, *within]):
        top, _, part = path.partition(".")
        declared = language.keys.get(path, SheetKey(path))
        ru, *others = declared.ru.split()
        # A trait goes by its own name too: `stamina`.
        short = part if top == "traits" and part else path
        term = Term(short.replace("_", " "), ru.replace("_", " "), path, " ".join(others))
        sort = _sort_of(None if part else sheet.get(top), declared)
        yield Name(term, _reader(language, path, sort), declared.words, declared.label, sort=sort)


def _sort_of(sample: object, declared: SheetKey) -> Sort:
    if isinstance(sample, list | dict):
        return "list"
    return "word" if isinstance(sample, str) or declared.words else "number"


def _reader(language: Language, path: str, sort: Sort) -> Callable[[Scope], Any]:
    top, _, part = path.partition(".")
    read = language.keys.get(top, SheetKey(top)).read or (lambda rules, character: _sheet(rules, character).get(top))
    if part:
        return lambda scope: (read(scope.rules, scope.target) or {}).get(part) or 0
    if sort == "word":
        return lambda scope: fold(read(scope.rules, scope.target) or "")
    if sort == "list":
        return lambda scope: _listed(read(scope.rules, scope.target) or ())
    return lambda scope: value if isinstance(value := read(scope.rules, scope.target), int) else int(bool(value))


@lru_cache(maxsize=256)
def _sheet(rules: HouseRules, character: Member) -> dict[str, Any]:
    return language_of(rules).sheet(rules, character)


def _listed(value: Any) -> tuple[tuple[str, ...], ...]:
    """A table of counts, such as tokens, lists each key that many times."""
    if isinstance(value, dict):
        value = [key for key, count in value.items() for _ in range(count if isinstance(count, int) else 1)]
    named = (each.values() if isinstance(each, dict) else [each] for each in value)
    return tuple(tuple(fold(word) for word in words if isinstance(word, str)) for words in named)
