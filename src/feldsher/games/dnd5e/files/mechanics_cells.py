"""A row's mechanics as a spreadsheet's cell, in either language: `speed: -10; if sight: disadvantage: perception`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from feldsher.core.effects.definitions import Definitions, name_of, vocabulary
from feldsher.core.field_types import NOT_A_NUMBER, suggestion
from feldsher.dice.notation import read_formula
from feldsher.formats.cells import is_blank, switch_in
from feldsher.games.dnd5e.model.mechanics import ALL_DAMAGE, TWICE, Changes, Mechanics, mechanics_of
from feldsher.games.dnd5e.model.roll_kinds import in_words, read_selector
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Lang, Refusal, Term, Text, Vocabulary
from feldsher.text.cells import whole
from feldsher.text.spelling import excerpt

# By the fields of `Changes`. One that is not here goes by its key.
_NAMED = Vocabulary(
    Term("advantage", "преимущество", "advantage"),
    Term("disadvantage", "помеха", "disadvantage"),
    Term("fails", "провал", "fails"),
    Term("critical", "крит", "critical"),
    Term("bonus", "бонус", "bonus", "penalty штраф"),
    Term("AC", "КД", "ac", "кз"),
    Term("speed", "скорость", "speed"),
    Term("halves speed", "скорость вдвое", "halves_speed", "half-speed половина-скорости"),
    Term("top speed", "скорость не выше", "top_speed"),
    Term("max HP", "максимум хитов", "max_hp"),
    Term("halves max HP", "максимум хитов вдвое", "halves_max_hp"),
    Term("resist", "сопротивление", "resist", "resistance"),
    Term("immune", "иммунитет", "immune", "immunity"),
    Term("vulnerable", "уязвимость", "vulnerable", "vulnerability"),
    Term("healing", "лечение", "healing"),
    Term("denies", "лишает", "denies"),
    Term("short rest hours", "часов короткого отдыха", "short_rest_hours"),
    Term("long rest hours", "часов продолжительного отдыха", "long_rest_hours"),
    Term("turn end loss", "потеря хитов за ход", "turn_end_loss"),
    Term("after potion", "после зелья", "after_potion"),
    Term("conditions", "состояния", "conditions", "condition"),
    Term("prevents", "защищает от", "prevents"),
    Term("kills", "убивает", "kills"),
    Term("absorbs", "поглощает", "absorbs"),
    Term("evades", "увёртливость", "evades"),
    Term("magic weapons", "магическое оружие", "magic_weapons"),
    Term("down at zero", "не гибнет при нуле", "down_at_zero"),
)
PARTS = Vocabulary(*(_NAMED[key] if key in _NAMED else Term(key, key, key) for key in Changes.__struct_fields__))
_DAMAGE = Vocabulary(*DAMAGE_TYPES, Term("all", "любой", ALL_DAMAGE, "всё весь"))
_DENIED = Vocabulary(
    Term("actions", "действий", "actions", "действия"),
    Term("reaction", "реакции", "reaction", "reactions"),
    Term("concentration", "концентрации", "concentration", "концентрация"),
    Term("temp HP", "временных хитов", "temp-hp", "временные-хиты"),
    Term("hit dice", "костей хитов", "hit-dice", "кости-хитов"),
    Term("long rest", "продолжительного отдыха", "long-rest", "продолжительный-отдых"),
)
_SOURCES = Vocabulary(
    Term("any", "любое", "any"),
    Term("potion", "зелье", "potion", "potions"),
    Term("spell", "заклинание", "spell", "spells"),
    Term("hit die", "кость хитов", "hit-die", "hit-dice кости-хитов"),
)
_SHARES = Vocabulary(
    Term("half", "половина", "half", "вдвое"),
    Term("half up", "половина вверх", "half up"),
    Term("none", "ничего", "none", "нет"),
)
_SECOND = Term("twice", "дважды", TWICE)
_ROLLS = ("advantage", "disadvantage", "fails", "critical")
_IF = Text("if", "если")
_CALLED = " (заявленные)"
_BLANK = Changes()

UNKNOWN = Text("“{typed}” is not known here.{hint}", "слово «{typed}» здесь неизвестно.{hint}")
FOR_EXAMPLE = Text(
    " Write it like “disadvantage: stealth, con save; speed: -10; bonus: attack -1; healing: potion half”.",
    " Пишите так: «помеха: Скрытность, спасброски Телосложения; скорость: -10; бонус: атаки -1; "
    "лечение: зелье половина».",
)
UNCLEAR = Text("“{typed}” is not clear.{hint}", "запись «{typed}» непонятна.{hint}")


def write(effects: Definitions, row: Mechanics, lang: Lang) -> str:
    parts = msgspec.to_builtins(mechanics_of(row))
    offered = parts.pop("offered", {})
    written = list(_written(effects, parts, lang))
    for key, changes in offered.items():
        when = _SECOND.say(lang) if key == TWICE else _circumstance(effects, key, lang)
        written += [f"{_IF.say(lang)} {when}: {part}" for part in _written(effects, changes, lang)]
    return "; ".join(written)


def read(effects: Definitions, cell: str, columns: Mapping[str, str]) -> dict[str, Any]:
    """As a rules file would have them. `columns` are cells that hold one part each, by its key."""
    found: dict[str, Any] = {}
    for key, typed in columns.items():
        if not is_blank(typed):
            _add(effects, found, key, typed)
    for part in (each.strip().removesuffix(".") for each in re.split(r"[;\n]", cell) if not is_blank(each)):
        into = found
        if offered := re.fullmatch(r"(?i)(?:if|если) ([^:]+): ?(.+)", part):
            when = _key(Vocabulary(*vocabulary(effects), _SECOND), offered[1])
            into, part = found.setdefault("offered", {}).setdefault(when, {}), offered[2]
        name, _, typed = re.sub(r"^([^:]*?) (?=[-+−–]?[0-9]+$)", r"\1:", part).partition(":")
        _add(effects, into, _key(PARTS, name), typed.strip())
    return found


def _vocabulary_of(effects: Definitions, key: str) -> Vocabulary:
    if key in ("resist", "immune", "vulnerable", "absorbs"):
        return _DAMAGE
    return _DENIED if key == "denies" else vocabulary(effects)


def _key(known: Vocabulary, typed: str) -> str:
    if key := known.find(typed.strip()):
        return key
    hint = suggestion(typed.strip(), [word for term in known for word in term.spellings()], FOR_EXAMPLE)
    raise Refusal(UNKNOWN, typed=excerpt(typed.strip()), hint=hint)


def _add(effects: Definitions, into: dict[str, Any], key: str, typed: str) -> None:
    blank, listed = getattr(_BLANK, key), [each.strip() for each in typed.split(",") if each.strip()]
    if isinstance(blank, bool):
        into[key] = not typed or switch_in(typed)
    elif not listed:
        raise Refusal(UNCLEAR, typed=PARTS[key], hint=FOR_EXAMPLE)
    elif key in _ROLLS:
        into[key] = [*into.get(key, ()), *(each for each in listed if read_selector(each))]
    elif isinstance(blank, dict):
        into[key] = into.get(key, {}) | dict(map(_healing if key == "healing" else _bonus, listed))
    elif isinstance(blank, tuple):
        into[key] = [*into.get(key, ()), *(_key(_vocabulary_of(effects, key), each) for each in listed)]
    elif isinstance(blank, str):
        into[key] = _key(vocabulary(effects), typed)
    elif (number := whole(_plain_signs(typed))) is None:
        raise Refusal(NOT_A_NUMBER, typed=excerpt(typed))
    else:
        into[key] = number


def _plain_signs(typed: str) -> str:
    return re.sub("[−–—]", "-", typed)


def _bonus(typed: str) -> tuple[str, int | str]:
    found = re.fullmatch(r"(.{1,200}?) ([-+].*)", _plain_signs(typed))
    if found is None:
        raise Refusal(UNCLEAR, typed=excerpt(typed), hint=FOR_EXAMPLE)
    read_selector(found[1])
    amount = found[2].removeprefix("+")
    return found[1], read_formula(amount).say("en") if (number := whole(amount)) is None else number


def _healing(typed: str) -> tuple[str, int | str]:
    words = _plain_signs(typed).split()
    for at in (1, 2):
        source, rest = _SOURCES.find(" ".join(words[:at])), " ".join(words[at:])
        if source and (change := _SHARES.find(rest) or whole(rest)):
            return source, change
    raise Refusal(UNCLEAR, typed=excerpt(typed), hint=FOR_EXAMPLE)


def _written(effects: Definitions, parts: Mapping[str, Any], lang: Lang) -> Iterator[str]:
    for key, value in parts.items():
        if key in _ROLLS:
            listed = [_selector(each, lang) for each in value]
        elif key == "bonus":
            listed = [f"{_selector(each, lang)} {_signed(amount, lang)}" for each, amount in value.items()]
        elif key == "healing":
            listed = [
                f"{_SOURCES[source].say(lang)} {_SHARES[change].say(lang) if change in _SHARES else f'{change:+}'}"
                for source, change in value.items()
            ]
        elif isinstance(value, int):
            listed = [] if value is True else [str(value)]
        else:
            known = _vocabulary_of(effects, key)
            names = {each: known[each].say(lang) for each in ([value] if isinstance(value, str) else value)}
            listed = [each if re.search("[,;:]", name) else name for each, name in names.items()]
        yield f"{PARTS[key].say(lang)}: {', '.join(listed)}".removesuffix(": ")


def _circumstance(effects: Definitions, key: str, lang: Lang) -> str:
    name = name_of(effects, key).say(lang)
    return key if re.search("[;:]", name) or vocabulary(effects).find(name) != key else name


def _selector(written: str, lang: Lang) -> str:
    """In Russian only if that reads back as the same rolls."""
    tags = read_selector(written)
    russian = in_words(written).ru + _CALLED * ("called" in tags)
    with suppress(Refusal):
        if lang == "ru" and read_selector(russian) == tags:
            return russian
    return written


def _signed(amount: int | str, lang: Lang) -> str:
    written = _plain_signs(read_formula(str(amount)).say(lang))
    return written if written.startswith("-") else f"+{written}"
