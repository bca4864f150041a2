"""The names that an expression can read, and their values."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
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
    def __init__(self, of_sheet: list[Name], of_moment: list[Name], of_casting: list[Name]) -> None:
        self.of_sheet, self.of_moment, self.of_casting = of_sheet, of_moment, of_casting
        self.by_key = {name.term.key: name for name in (*of_sheet, *of_moment, *of_casting, MARGIN)}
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
    of_casting = [name for name in _of_casting() if name.term.key not in language.lacks]
    return Names(list(_of_sheet(language, language.sheet(rules, language.blank))), of_moment, of_casting)


def keys_that_vary(rules: HouseRules, *how: Varies) -> frozenset[str]:
    return frozenset(key for key, declared in language_of(rules).keys.items() if declared.varies in how)


def _of_moment(language: Language) -> list[Name]:
    types, for_half = language.damage_types, Term("save for half", "спасбросок на половину", "save_for_half")
    spell_level = Term("spell level", "уровень заклинания", "spell_level")
    return [
        Name(Term("damage", "урон", "damage"), lambda s: s.moment.damage, label=Text("the damage", "урон")),
        Name(Term("type", "тип", "type", "тип_урона"), lambda s: "".join(s.moment.types[:1]), types, sort="word"),
        Name(Term("types", "типы", "types"), lambda s: _listed(s.moment.types), types, sort="list"),
        Name(Term("critical", "крит", "critical", "crit"), lambda s: s.moment.critical),
        Name(Term("melee", "вблизи", "melee", "рукопашная ближний_бой"), lambda s: s.moment.melee),
        Name(Term("saved", "спасся", "saved"), lambda s: s.moment.saved),
        Name(for_half, lambda s: s.moment.save_for_half, language.abilities, sort="word"),
        Name(Term("roll", "бросок", "roll"), lambda s: _listed(sorted(s.moment.tags)), language.roll_tags, sort="list"),
        Name(Term("face", "грань", "face"), lambda s: s.moment.face, label=Text("the d20's face", "грань к20")),
        Name(Term("total", "итог", "total"), lambda s: s.moment.total, label=Text("the roll's total", "итог броска")),
        Name(Term("needed", "нужно", "needed"), lambda s: s.moment.needed, label=Text("the DC or AC", "Сл или КД")),
        Name(spell_level, lambda s: s.moment.spell_level, label=Text("the spell's level", "уровень заклинания")),
    ]


def _of_casting() -> Iterator[Name]:
    """Any rule can read these. They are 0 where no spell or feature has set them."""
    for key, field, ru, label in (
        ("slot", "slot", "ячейка", Text("the slot's level", "уровень ячейки")),
        ("cast_dc", "dc", "Сл заклинателя", Text("the caster's DC", "Сл заклинателя")),
        ("cast_mod", "modifier", "модификатор заклинателя", Text("the caster's modifier", "модификатор заклинателя")),
        ("cast_level", "caster_level", "уровень заклинателя", Text("the caster's level", "уровень заклинателя")),
        ("amount", "amount", "величина", Text("the amount", "величина")),
        ("option", "option", "вариант", Text("the option's number", "номер варианта")),
    ):
        yield Name(Term(key.replace("_", " "), ru, key), attrgetter(f"moment.casting.{field}"), label=label)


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
