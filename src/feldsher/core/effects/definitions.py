"""The `[effects]` of a rules file, as far as all games share them: names, and the mistakes that can be in them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Protocol

from msgspec import to_builtins

from feldsher.core.definitions import Definitions, HasNames
from feldsher.core.field_types import LONGEST_NAME, suggestion
from feldsher.core.lasting import Lasting, read_lasting
from feldsher.core.settings import AT, LONGEST_PASSAGE, LONGEST_TITLE, Caution, length_faults, wording
from feldsher.text import Refusal, Term, Text, Vocabulary
from feldsher.text.spelling import excerpt, printable

MOST_EFFECTS = 2000

NO_SUCH_EFFECT = Text(
    "There is no effect “{typed}” in these rules.{hint}", "Эффекта «{typed}» в этих правилах нет.{hint}"
)
BAD_KEY = Text(
    "{where}: “{key}” cannot be a key: it needs 1 to {most} characters, and must not be a number.",
    "{where}: «{key}» не годится в ключи: нужно от 1 до {most} знаков, и это не должно быть число.",
)
SAME_NAME = Text(
    "{where}: “{word}” is also the name of “{other}”. Rename one of them.",
    "{where}: «{word}» — это ещё и название эффекта «{other}». Переименуйте один из них.",
)
UNKNOWN = Text("{where}: “{typed}” is not known here.{hint}", "{where}: слово «{typed}» здесь неизвестно.{hint}")
ONE_OF = Text(" It must be one of: {known}.", " Подойдёт одно из: {known}.")


class HasEffects(Protocol):
    """House rules with an `[effects]` section."""

    @property
    def effects(self) -> Definitions: ...

    def __hash__(self) -> int: ...


def name_of(section: Mapping[str, HasNames], key: str) -> Text:
    """An entry that has since left the rules still has its key to go by."""
    return wording(section[key].name or key if key in section else key)


def lasting_of(effects: Definitions, key: str) -> Lasting:
    if key not in effects:
        raise Refusal(NO_SUCH_EFFECT, typed=key, hint="")
    return read_lasting(effects[key].lasts or "lifted")


def for_one_roll(effects: Definitions, key: str) -> bool:
    return key in effects and lasting_of(effects, key).until == "roll"


def is_circumstance(effects: Definitions, key: str) -> bool:
    """It changes nothing by itself, and matters only to a roll for which something offers a part."""
    return for_one_roll(effects, key) and to_builtins(effects[key]).keys() <= {"name", "also", "text", "lasts"}


def is_trait(effects: Definitions, key: str) -> bool:
    """It is part of what a character is, and so a secret of a monster's."""
    return effects[key].trait


def is_unlisted(effects: Definitions, key: str) -> bool:
    """It can be typed, but would only crowd a list."""
    return effects[key].trait or effects[key].unlisted


def is_quiet(effects: Definitions, key: str | None) -> bool:
    """It is the rules' own bookkeeping, which is no news to anyone."""
    return key is not None and key in effects and effects[key].quiet


def vocabulary(section: Mapping[str, HasNames], keys: Iterable[str] | None = None) -> Vocabulary:
    found = ((key, section.get(key)) for key in (section if keys is None else keys))
    return _vocabulary(tuple((key, each.name or key, each.also) if each else (key, key, "") for key, each in found))


@lru_cache(maxsize=32)
def effect_names(rules: HasEffects) -> Vocabulary:
    return vocabulary(rules.effects)


# Making one takes milliseconds, and every line and every cell of a table asks for it.
@lru_cache(maxsize=64)
def _vocabulary(effects: tuple[tuple[str, Text | str, str], ...]) -> Vocabulary:
    named = ((key, wording(name), also) for key, name, also in effects)
    return Vocabulary(*(Term(name.en, name.ru, key, also) for key, name, also in named))


def unknown_words(where: str, words: Iterable[str], known: Collection[str]) -> Iterator[Refusal]:
    for word in words:
        if word not in known:
            listed = ONE_OF.format(known=list(known)) if len(known) <= 16 else ""
            yield Refusal(UNKNOWN, where=where, typed=excerpt(word), hint=suggestion(word, list(known), listed))


def definition_faults(effects: Definitions, as_shipped: Collection[str] = ()) -> Iterator[Refusal]:
    """A table's own effect may take a name from one that is `as_shipped`."""
    if all(key in as_shipped for key in effects):
        return
    known = vocabulary(effects)
    for key, effect in effects.items():
        where = f"effects.{excerpt(key)}"
        if key != printable(key) or not 0 < len(key) <= LONGEST_NAME or key.isdecimal():
            yield Refusal(BAD_KEY, where="effects", key=excerpt(key), most=LONGEST_NAME)
        elif (other := known.find(key)) != key:
            yield (Caution if key in as_shipped else Refusal)(SAME_NAME, where="effects", word=key, other=other)
        if key in as_shipped:
            continue
        yield from length_faults(f"{where}.name", effect.name, LONGEST_TITLE)
        yield from length_faults(f"{where}.also", effect.also, LONGEST_PASSAGE)
        yield from length_faults(f"{where}.text", effect.text, LONGEST_PASSAGE)
        try:
            lasting_of(effects, key)
        except Refusal as refusal:
            yield Refusal(AT, where=f"{where}.lasts", refusal=refusal)
