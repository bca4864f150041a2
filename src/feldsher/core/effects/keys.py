"""An effect's keys. Each is declared once, by a `Key` in its field's type, and all else about it follows from that."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, get_args, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from feldsher.core.definitions import Definitions
from feldsher.core.effects.values import EffectName, Value
from feldsher.text import Refusal, Text, joined
from feldsher.text.spelling import excerpt

# The most values in one key's list or table.
MOST_VALUES = 30


class Key:
    """The words serve both the description and the builder, and `blanks` give the type of each `{blank}` in them.

    The blank `it` is the value, or each value of a list or a table, and a switch has none. In a table `by` is what
    the value stands under, and in a list `{n}` is its place. Any other blank is the field of that name.

    `cell` is its Russian name in a spreadsheet, then any other names, with commas between. In English it goes by its
    field's name. The builder lists it by its first words, or by `label`. An `aside` says what kind of effect this is
    or how it ends, and is told only where the effect is defined. In the builder's list, a `heading` stands over this
    key and those after it. One that is `for_gm` says only how Feldsher shows the effect, and no handout prints it.
    """

    def __init__(
        self,
        en: str,
        ru: str,
        cell: str = "",
        label: Text | None = None,
        aside: bool = False,
        heading: Text | None = None,
        for_gm: bool = False,
        **blanks: Value,
    ) -> None:
        self.words, self.cell, self.label, self.aside, self.blanks = Text(en, ru), cell, label, aside, blanks
        self.heading, self.for_gm = heading, for_gm


class Nested(Value):
    """More keys, within a key."""

    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct

    def said(self, value: Struct, effects: Definitions) -> Text:
        return joined(in_words(value, effects))


class Field(Struct, frozen=True):
    name: str
    key: Key
    # It tells a switch, a list and a table from a single value.
    default: Any

    def entries(self, changes: Struct) -> list[dict[str, Any]]:
        """Each value that these changes give it, as the blanks of its words. Empty if it is left as it was."""
        value = getattr(changes, self.name)
        if value is None or value == self.default:
            return []
        if isinstance(value, dict):
            return [{"by": by, "it": each} for by, each in value.items()]
        if isinstance(value, tuple):
            return [{"it": each} for each in value]
        return [{blank: value if blank == "it" else getattr(changes, blank) for blank in self.key.blanks}]


@cache
def fields_of(struct: type[Struct]) -> dict[str, Field]:
    """Those that have a `Key`, by name. Those of a base come first, and asides last.

    A struct whose keys stand in for another's names it in `worded_like`, and so has that one's words.
    """
    defaults = {f.name: f.default if f.default_factory is NODEFAULT else f.default_factory() for f in fields(struct)}
    found = [
        Field(name, mark, defaults[name])
        for name, annotation in get_type_hints(struct, include_extras=True).items()
        for mark in get_args(annotation)
        if isinstance(mark, Key)
    ]
    if like := getattr(struct, "worded_like", None):
        found += [field for name, field in fields_of(like()).items() if name in defaults]
    return {field.name: field for field in sorted(found, key=lambda field: field.key.aside)}


def in_words(
    changes: Struct, effects: Definitions, asides: bool = False, say: Callable[[Value, Any], object] | None = None
) -> list[Text]:
    """`say` words a value in place of its type, for those that need more than the effects."""
    told = (field for field in fields_of(type(changes)).values() if asides or not field.key.aside)
    say = say or (lambda kind, value: kind.said(value, effects))
    return [words for field in told for words in _sentences(field, changes, say)]


def for_players(changes: Struct) -> Struct:
    """Without the keys that are for the GM."""
    return replace(changes, **{name: f.default for name, f in fields_of(type(changes)).items() if f.key.for_gm})


def key_faults(prefix: str, changes: Struct, effects: Definitions) -> Iterator[Refusal]:
    """`prefix` is where the changes stand in the file, to which the name of a key is added."""
    for path, kind, value in _values(changes):
        yield from kind.faults(prefix + path, value, effects)


def effects_named(changes: Any) -> list[str]:
    """The keys of the effects that these changes name, at any level and in any offered part. Not those of rules."""
    values = _values(changes)
    return [value for _, kind, value in values if isinstance(kind, EffectName) and value not in kind.terms]


@lru_cache(maxsize=1024)
def effects_brought(changes: Struct) -> list[str]:
    """Those of `effects_named` that the changes can put in force."""
    return [value for _, kind, value in _values(changes) if isinstance(kind, EffectName) and kind.brought]


def given(changes: Struct) -> list[tuple[Value, Any]]:
    """Every value, with its type."""
    return [(kind, value) for _, kind, value in _values(changes)]


def _values(changes: Struct, prefix: str = "") -> Iterator[tuple[str, Value, Any]]:
    """Every value at any depth, with the path to its key and its type."""
    changed = [field for name, field in fields_of(type(changes)).items() if getattr(changes, name) != field.default]
    for field in changed:
        for place, entry in enumerate(field.entries(changes), 1):
            for blank, value in entry.items():
                if isinstance(field.key.blanks[blank], Nested):
                    yield from _values(value, f"{prefix}{field.name}.{excerpt(str(entry.get('by', place)))}.")
                else:
                    yield prefix + field.name, field.key.blanks[blank], value


def _sentences(field: Field, changes: Struct, say: Callable[[Value, Any], object]) -> Iterator[Text]:
    """A list is told in one sentence, and so is all of a table that has the same value."""
    key = field.key
    entries = [
        {blank: say(key.blanks[blank], value) for blank, value in entry.items()} for entry in field.entries(changes)
    ]
    if isinstance(field.default, dict):
        for it in dict.fromkeys(entry["it"] for entry in entries):
            under = [entry["by"] for entry in entries if entry["it"] == it]
            yield key.words.format(it=it, by=key.blanks["by"].together(under))
    elif len(entries) > 1 and not isinstance(key.blanks["it"], Nested):
        yield key.words.format(it=key.blanks["it"].together([entry["it"] for entry in entries]))
    else:
        for place, entry in enumerate(entries, 1):
            if entry.get("it") != Text("", ""):  # a level that adds nothing
                yield key.words.format(n=place, **entry)
