"""The house rules as a list of settings, each with its explanation, and typed values turned into a change."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal

from msgspec import Struct, inspect

from feldsher.core.definitions import SettingsGroup
from feldsher.core.field_types import SWITCH
from feldsher.core.settings import AT, Heading, Label, declared, merged
from feldsher.core.world import Game, World
from feldsher.dice.notation import read_formula
from feldsher.house_rules.differences import setting_in_words
from feldsher.house_rules.rulebook import (
    ChangeRules,
    Keys,
    by_key,
    changes_for,
    default_world,
    differing,
    nested,
    settings_of,
)
from feldsher.house_rules.validation import alternatives, bare, unknown_key
from feldsher.text import Refusal, Text, fold
from feldsher.text.cells import whole
from feldsher.text.spelling import excerpt, printable

SettingKind = Literal["switch", "number", "dice", "range", "numbers", "choice"]

NOT_ONE_VALUE = Text(
    "{key} is more than one value. Name a setting in it, or replace it from a file with “import”.",
    "{key} — это не одно значение. Укажите настройку внутри него или замените его из файла командой «импорт».",
)

_QUOTED = Text("“{label}”", "«{label}»")
_NONE = ("false", "off", "no", "none", "нет", "выкл")
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class LabelledSetting(Struct, frozen=True, kw_only=True):
    key: str
    section: Text
    label: Label
    kind: SettingKind
    least: int | None
    most: int | None
    default: Any
    value: Any
    choices: tuple[Any, ...] = ()

    @property
    def about(self) -> Text:
        return Text(self.label.en, self.label.ru)

    @property
    def clause(self) -> str:
        return self.label.clause

    @property
    def ask_first(self) -> bool:
        return self.label.ask_first

    @property
    def changed(self) -> bool:
        return bool(self.value != self.default)

    @property
    def shown(self) -> Text:
        return self.in_words(self.value)

    def in_words(self, value: Any) -> Text:
        return setting_in_words(self.label, value)


@cache
def defaults(system: str) -> Any:
    return settings_of(default_world(system).rules)


def settings(world: World) -> tuple[LabelledSetting, ...]:
    """Those that are one value each. Tables, such as injuries or weapons, are changed by their keys or from a file."""
    usual, listed = defaults(world.game.key), []
    for section, heading in declared(world.game.rules, Heading).items():
        group = getattr(world.rules, section)
        for key, label in declared(type(group), Label).items() if isinstance(group, SettingsGroup) else ():
            shape = _shape(world.game, (section, key))
            if not (kind := _kind(shape)):
                continue
            number, label = bare(shape), label or Label("", key, key)
            setting = LabelledSetting(
                key=f"{section}.{key}",
                section=Text(heading.en, heading.ru) if heading else Text(section, section),
                label=label,
                kind=kind,
                least=number.ge if isinstance(number, inspect.IntType) else None,
                most=number.le if isinstance(number, inspect.IntType) else None,
                default=usual[section][key],
                value=settings_of(getattr(group, key)),
                choices=number.values if isinstance(number, inspect.LiteralType) else (),
            )
            listed.append(setting)
    return tuple(listed)


def in_force(world: World) -> list[LabelledSetting]:
    """Without those that a switch has made idle."""
    every = settings(world)
    off = {each.key for each in every if each.value is False}

    def switches_over(setting: LabelledSetting) -> set[str]:
        section = setting.key.partition(".")[0]
        return {f"{section}.enabled", f"{section}.{setting.label.needs}"} - {setting.key}

    return [each for each in every if off.isdisjoint(switches_over(each))]


@contextmanager
def by_labels(world: World) -> Iterator[None]:
    """A refusal names a setting by its key, as a file does. For a page it is given the label too."""
    try:
        yield
    except Refusal as refusal:
        en, ru = refusal.plain.en, refusal.plain.ru
        for setting in settings(world):
            key, label = rf"\b{re.escape(setting.key)}\b(\[\d+\]|\.\d+)?", _QUOTED.format(label=setting.label.gist)
            en, ru = re.sub(key, label.en, en), re.sub(key, label.ru, ru)
        raise refusal.at(*refusal.fields, in_form=Text(en, ru)) from None


def departures(world: World) -> list[tuple[Keys, Any, Any]]:
    """Each key at which the rules in force differ from the defaults, with the default and the value."""
    return list(differing(default_world(world.game.key).rules, world.rules))


def own_effects(world: World) -> list[str]:
    """The keys of those that the table has added or changed."""
    shipped = default_world(world.game.key).rules.effects
    return [key for key, effect in world.rules.effects.items() if effect != shipped.get(key)]


def change_rules(world: World, values: Mapping[str, Any]) -> ChangeRules:
    """From dotted keys. A value may be text as it was typed."""
    changes: dict[str, Any] = {}
    for key, value in values.items():
        path = path_of(world, key)
        try:
            read = _read(_shape(world.game, path), value, path) if isinstance(value, str) else value
        except Refusal as refusal:
            where = ".".join(path)
            raise (refusal if where in refusal.mentions else Refusal(AT, where=where, refusal=refusal)) from None
        changes = merged(changes, nested(path, read))
    return ChangeRules(changes=changes)


def reset_rules(world: World, key: str | None) -> ChangeRules:
    """Back to the defaults: everything, or all that is under this key."""
    under = path_of(world, key) if key else ()
    reset = (
        (path, value, default)
        for path, default, value in departures(world)
        if path[: len(under)] == under or under[: len(path)] == path
    )
    return ChangeRules(changes=changes_for(reset))


def path_of(world: World, key: str) -> Keys:
    """The path of a dotted key in any letter case.

    The section may be left out if only one has that key, or be named by its heading in either language.
    """
    path, place = [], {name: by_key(section) for name, section in by_key(world.rules).items()}
    steps = printable(key[:300]).split(".")
    if steps[0].lower() not in place:
        homes = [name for name, section in place.items() if _matching(steps[0], section) in section]
        steps = [*homes, *steps] if len(homes) == 1 else [_section(world, steps[0]), *steps[1:]]
    for step in steps:
        path.append(_matching(step, place))
        place = by_key(place.get(path[-1], {})) if isinstance(place, dict) else {}
    _shape(world.game, tuple(path))
    return tuple(path)


def _section(world: World, typed: str) -> str:
    """The section with this heading, or else the first whose heading opens with these words. If none, `typed`."""

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", fold(text))

    wanted = words(typed)
    headings = [
        (section, words(title))
        for section, heading in declared(world.game.rules, Heading).items()
        if heading and wanted
        for title in (heading.en, heading.ru)
    ]
    exact = (section for section, title in headings if title == wanted)
    opening = (section for section, title in headings if title[: len(wanted)] == wanted)
    return next(exact, None) or next(opening, typed)


def _matching(step: str, place: Any) -> str:
    keys = place if isinstance(place, dict) else ()
    return next((key for key in keys if fold(key).replace("-", "_") == fold(step).replace("-", "_")), step)


def _shape(game: Game[Any, Any], path: Keys) -> inspect.Type:
    shape = top = _type_info(game.rules)
    for depth, step in enumerate(path, 1):
        inner = alternatives(shape)[0]
        fields = (
            {field.encode_name: field.type for field in inner.fields} if isinstance(inner, inspect.StructType) else {}
        )
        if isinstance(inner, inspect.DictType):
            shape = inner.value_type
        elif step in fields:
            shape = fields[step]
        elif fields:
            raise unknown_key(path[:depth], list(fields), top)
        else:
            raise Refusal(NOT_ONE_VALUE, key=excerpt(".".join(path[: depth - 1])))
    return shape


def _kind(shape: inspect.Type) -> SettingKind | None:
    if isinstance(shape, inspect.Metadata) and shape.extra_json_schema:
        return "dice" if shape.extra_json_schema["description"] == "dice" else "range"
    match alternatives(shape)[0]:
        case inspect.BoolType():
            return "switch"
        case inspect.IntType():
            return "number"
        case inspect.VarTupleType(item_type=inspect.IntType()):
            return "numbers"
        case inspect.LiteralType():
            return "choice"
    return None


def _read(shape: inspect.Type, typed: str, path: Keys) -> Any:
    """What is still of the wrong type is left for the rules to refuse, as they would in a file."""
    # An expression may end with a quote of its own.
    words = printable(typed) if path[-1] == "if" else printable(typed).strip("\"'")
    match _kind(shape):
        case "switch":
            return SWITCH.read(words, None)
        case "number" | "choice":
            return _number(words)
        case "numbers":
            return [_number(each) for each in re.split(r"[,; ]+", words.strip("[] "))]
        case "dice":
            return read_formula(words).say("en")
    if any(isinstance(each, inspect.StrType | inspect.LiteralType) for each in alternatives(shape)):
        return words
    listed = alternatives(shape)[0]
    if isinstance(listed, inspect.VarTupleType) and not isinstance(bare(listed.item_type), inspect.StructType):
        parts = (each.strip(" \"'") for each in words.strip("[]").split(","))
        return [] if fold(words) in _NONE else list(filter(None, parts))
    if len(path) == 2 and fold(words) in _NONE:
        return False
    raise Refusal(NOT_ONE_VALUE, key=excerpt(".".join(path)))


def _number(words: str) -> int | str:
    return words if (number := whole(words)) is None else number
