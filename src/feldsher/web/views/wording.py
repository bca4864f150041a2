"""Putting what the engine holds in both languages into the reader's."""

from fractions import Fraction
from typing import Any, TypeVar

from msgspec import Struct

from feldsher.core.commands import Command
from feldsher.text import Lang, Text

V = TypeVar("V", bound=Struct)


def said(value: object, lang: Lang) -> Any:
    """As JSON will have it: at any depth a `Text` is a string, a `Fraction` a float, and a kind of command its name."""
    match value:
        case str() | int() | None:  # most are, and the other tests are slow
            return value
        case Text():
            return value.say(lang)
        case Struct():
            return {name: said(getattr(value, name), lang) for name in value.__struct_fields__}
        case tuple() | list():
            return [said(each, lang) for each in value]
        case Fraction():
            return float(value)
        case type() if issubclass(value, Command):
            return value.verb.name.en
    return value


def view_of(view: type[V], source: object, lang: Lang, /, **given: object) -> V:
    """Each field that is not given is the source's of the same name, `said`."""
    taken = {name: said(getattr(source, name), lang) for name in view.__struct_fields__ if name not in given}
    return view(**taken, **given)
