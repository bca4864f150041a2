"""Every place where a table's settings do not fit the shape of the house rules, each in words.

msgspec decides whether they fit, but it stops at the first fault and speaks only English.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import inspect

from feldsher.core.field_types import suggestion
from feldsher.text import Refusal, Text, joined
from feldsher.text.spelling import excerpt

KeyPath = tuple[str | int, ...]

UNKNOWN_KEY = Text("{where}: there is no such setting.{hint}", "{where}: такой настройки нет.{hint}")
BELONGS_UNDER = Text(" It belongs under [{section}].", " Её место — в разделе [{section}].")
KNOWN_KEYS = Text(" Here there are: {keys}.", " Здесь есть: {keys}.")
MISSING_KEY = Text("{where}: this is missing.", "{where}: не хватает этого значения.")
WRONG_VALUE = Text(
    "{where}: this must be {wanted}, not {found}.{hint}", "{where}: здесь нужно {wanted}, а не {found}.{hint}"
)
WRONG_LENGTH = Text(
    "{where}: there must be from {least} to {most} of these, not {count}.",
    "{where}: значений должно быть от {least} до {most}, а не {count}.",
)
ROW = Text("{table}, row {row}", "{table}, строка {row}")
QUOTED = Text("“{words}”", "«{words}»")
A_NUMBER = Text("a whole number", "целое число")
A_NUMBER_BETWEEN = Text("a whole number from {least} to {most}", "целое число от {least} до {most}")
A_SWITCH = Text("true or false", "true или false")
SOME_TEXT = Text("text in quotes", "значение в кавычках")
ONE_OF = Text("one of {words}", "одно из значений {words}")
A_LIST = Text("a list in [ ]", "перечисление в [ ]")
A_SECTION = Text("a group of settings", "несколько настроек")
EITHER = Text("{one} or {other}", "{one} или {other}")


def bare(shape: inspect.Type) -> inspect.Type:
    return shape.type if isinstance(shape, inspect.Metadata) else shape


def alternatives(shape: inspect.Type) -> list[inspect.Type]:
    shape = bare(shape)
    either = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return [bare(each) for each in either if not isinstance(each, inspect.NoneType)]


def type_errors(
    shape: inspect.Type, value: Any, path: KeyPath = (), top: inspect.Type | None = None
) -> Iterator[Refusal]:
    top = top or shape
    if value is None and isinstance(shape, inspect.UnionType) and shape.includes_none:
        return
    for each in alternatives(shape):
        if isinstance(each, inspect.StructType) and isinstance(value, Mapping):
            yield from _in_section(each, value, path, top)
        elif isinstance(each, inspect.DictType) and isinstance(value, Mapping):
            yield from _in_collection(each, dict(value), path, top)
        elif isinstance(each, inspect.VarTupleType) and isinstance(value, list | tuple):
            yield from _in_collection(each, dict(enumerate(value, 1)), path, top)
        elif not _fits(each, value):
            continue
        return
    first, *others = map(_wanted, alternatives(shape))
    wanted = EITHER.format(one=first, other=others[0]) if others else first
    words = [str(word) for each in alternatives(shape) if isinstance(each, inspect.LiteralType) for word in each.values]
    hint = suggestion(value, words) if isinstance(value, str) else ""
    yield Refusal(WRONG_VALUE, where=_where(path), wanted=wanted, found=_found(value), hint=hint)


def unknown_key(path: KeyPath, known: list[str], top: inspect.Type) -> Refusal:
    key = str(path[-1])
    hint = suggestion(key, known, KNOWN_KEYS.format(keys=known))
    for section in top.fields if isinstance(top, inspect.StructType) else ():
        if isinstance(section.type, inspect.StructType) and key in (field.name for field in section.type.fields):
            hint = BELONGS_UNDER.format(section=section.name) if len(path) <= 2 else hint
    return Refusal(UNKNOWN_KEY, where=_where(path), hint=hint)


def _in_section(
    shape: inspect.StructType, value: Mapping[str, Any], path: KeyPath, top: inspect.Type
) -> Iterator[Refusal]:
    fields = {field.encode_name: field for field in shape.fields}
    for key, each in value.items():
        if key in fields:
            yield from type_errors(fields[key].type, each, (*path, key), top)
        else:
            yield unknown_key((*path, str(key)), list(fields), top)
    for key, field in fields.items():
        if field.required and key not in value:
            yield Refusal(MISSING_KEY, where=_where((*path, key)))


def _in_collection(
    shape: inspect.DictType | inspect.VarTupleType, items: dict[Any, Any], path: KeyPath, top: inspect.Type
) -> Iterator[Refusal]:
    inner = shape.value_type if isinstance(shape, inspect.DictType) else shape.item_type
    least, most = shape.min_length or 0, shape.max_length or len(items)
    if not least <= len(items) <= most:
        yield Refusal(WRONG_LENGTH, where=_where(path), least=least, most=most, count=len(items))
    for key, each in items.items():
        yield from type_errors(inner, each, (*path, key), top)


def _fits(shape: inspect.Type, value: Any) -> bool:
    if isinstance(shape, inspect.IntType) and type(value) is int:
        return (shape.ge is None or value >= shape.ge) and (shape.le is None or value <= shape.le)
    if isinstance(shape, inspect.LiteralType):
        return value in shape.values
    return (type(shape), type(value)) in ((inspect.BoolType, bool), (inspect.StrType, str))


def _wanted(shape: inspect.Type) -> Text:
    match shape:
        case inspect.IntType(ge=None):
            return A_NUMBER
        case inspect.IntType():
            return A_NUMBER_BETWEEN.format(least=shape.ge, most=shape.le)
        case inspect.BoolType():
            return A_SWITCH
        case inspect.StrType():
            return SOME_TEXT
        case inspect.LiteralType():
            return ONE_OF.format(words=shape.values)
    return A_LIST if isinstance(shape, inspect.VarTupleType) else A_SECTION


def _found(value: Any) -> Text | str:
    if isinstance(value, Mapping | list | tuple):
        return A_SECTION if isinstance(value, Mapping) else A_LIST
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    return QUOTED.format(words=excerpt(value)) if isinstance(value, str) else excerpt(str(value).lower())


def _where(path: KeyPath) -> Text:
    """`injuries.fire, row 3, pain`."""
    row = next((at for at, step in enumerate(path) if isinstance(step, int)), len(path))
    table, rest = (".".join(excerpt(str(step)) for step in part) for part in (path[:row], path[row + 1 :]))
    return joined(filter(None, [ROW.format(table=table, row=path[row]) if row < len(path) else table, rest]))
