"""Attacks and conditional defences as a spreadsheet's cell has them, such as `Bite: +5, 1d8+3 piercing`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from feldsher.dice.notation import read_formula
from feldsher.formats.cells import words_in
from feldsher.games.dnd5e.files import sheet_building
from feldsher.games.dnd5e.files.formulas import amount_of
from feldsher.games.dnd5e.model.attacks import QUALITIES, Attack, Damage, Defence, DefenceKind, Multiattack, Rider
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, PHYSICAL
from feldsher.text import LANGUAGES, Lang, Term, Text, Vocabulary, fold

_MARKS = Vocabulary(
    Term("ranged", "дальнобойная", "ranged", "дальняя"),
    Term("thrown", "метательное", "thrown"),
    Term("save negates", "при успехе ничего", "none"),
    Term("melee", "рукопашная", "melee"),
)
_TYPES = Vocabulary(*DAMAGE_TYPES, Term("all", "любой", "all"))
_DC, _RECHARGE = Text("DC", "Сл"), Text("recharge", "перезарядка")
_PER = {"short": Text("/rest", "/отдых"), "long": Text("/day", "/день")}
_UNLESS, _ONLY = Text("unless", "кроме:"), Text("only", "только")

_NAME = re.compile(r"(.{1,80}): ?(.*)|(.{1,80}?),? \(?((?:[-+−][0-9]|(?:DC|Сл) ?[0-9]).*)", re.I)
_DAMAGE = re.compile(r"\+? ?([0-9dкд][0-9dкд+\-− ]{0,40}?)\)? ([^\W\d]{2,}(?: [^\W\d]{2,})?)(?: |$)")
_EXCEPTION = re.compile(r"\b(?:from |от )?(?:non-?magic|немагическ)|\(? ?\b(unless|except|кроме|only|только)\b")


def listed(c: Character, lang: Lang) -> dict[str, Attack | Multiattack]:
    """All of a character's attacks, by the words for them."""
    return {_written(each, c.attacks, lang): each for each in c.actions}


def _written(attack: Attack | Multiattack, others: Sequence[Attack], lang: Lang) -> str:
    """Without a rider's effects, which only the campaign's own export keeps."""
    if isinstance(attack, Multiattack):
        names = {each.key: each.name.say(lang) for each in others}
        return f"{attack.name.say(lang)}: {', '.join(names.get(key, key) for key in attack.attacks)}"
    parts = [*([] if attack.to_hit is None else [f"{attack.to_hit:+}"]), *_damage(attack.damage, lang)]
    for rider in attack.riders:
        parts += [f"{_DC.say(lang)} {rider.dc} {ABILITIES[rider.ability].say(lang)}"] if rider.ability else []
        parts += _damage(rider.damage, lang)
        if not rider.half:
            parts.append(_MARKS["none"].say(lang))
    parts += [_MARKS[key].say(lang) for key in ("ranged", "thrown") if getattr(attack, key)]
    parts += [QUALITIES[key].say(lang) for key in attack.qualities]
    if attack.recharge:
        parts.append(f"{_RECHARGE.say(lang)} {attack.recharge}")
    if attack.uses:
        parts.append(f"{attack.uses}{_PER[attack.rest].say(lang)}")
    return f"{attack.name.say(lang)}: {', '.join(parts)}"


def _damage(parts: Sequence[Damage], lang: Lang) -> list[str]:
    return [f"{read_formula(part.amount).say(lang)} {DAMAGE_TYPES[part.type].say(lang)}" for part in parts]


def read(cell: str, known: Character | None, remarks: list[Text]) -> dict[str, Any]:
    """Two fields of `Details`. One that is as it was exported stays the `known` one, with what a cell omits."""
    same = {fold(words): each for lang in LANGUAGES for words, each in listed(known, lang).items()} if known else {}
    found = {part: same.get(fold(part)) or _attack(part) for part in map(str.strip, cell.split(";")) if part}
    attacks = [each for each in found.values() if isinstance(each, Attack)]
    found = {part: each or _multiattack(part, attacks) for part, each in found.items()}
    return {
        "attacks": sheet_building.distinct(attacks, [part for part, each in found.items() if not each], remarks),
        "multiattacks": tuple({each.key: each for each in found.values() if isinstance(each, Multiattack)}.values()),
    }


def _multiattack(typed: str, attacks: Sequence[Attack]) -> Multiattack | None:
    name, _, names = typed.rpartition(":")
    keys, unknown = words_in(names, Vocabulary(*(Term(each.name.en, each.name.ru, each.key) for each in attacks)))
    if unknown or not name.strip() or not 0 < len(keys) <= 20:
        return None
    usual, named = Multiattack(attacks=tuple(keys)), sheet_building.named_attack(name)
    if name.strip().capitalize() in (usual.name.en, usual.name.ru):
        return usual
    return Multiattack(attacks=usual.attacks, key=named.key, name=named.name)


def _attack(typed: str) -> Attack | None:
    """None unless every word is understood."""
    if not (found := _NAME.fullmatch(typed[:500])):
        return None
    rest = re.sub(r"[,()]| to hit\b| damage\b| урона?\b| plus\b", " ", fold(found[2] or found[4] or ""))
    rest = " ".join(rest.replace("−", "-").split())
    fields: dict[str, Any] = {"qualities": ()}
    # Each save, and the damage after it. The first has no save.
    groups: list[tuple[dict[str, Any], list[Damage]]] = [({}, [])]
    if bonus := re.match(r"([-+][0-9]{1,2})(?: |$)", rest):
        fields["to_hit"], rest = sheet_building.bounded(int(bonus[1])), rest[bonus.end() :]
    while rest:
        if (taken := _take(rest, fields, groups)) is None:
            return None
        rest = rest[taken:].lstrip()
    (_, damage), *saves = groups
    riders = tuple(Rider(**save, damage=tuple(parts)) for save, parts in saves if parts)
    if not (riders or damage) or (damage and "to_hit" not in fields):
        return None
    return sheet_building.named_attack(found[1] or found[3], damage=tuple(damage), riders=riders, **fields)


def _take(rest: str, fields: dict[str, Any], groups: list[tuple[dict[str, Any], list[Damage]]]) -> int | None:
    """Read one part off the front of `rest`, and give its length."""
    if (found := re.match(r"(?:dc|сл) ?([0-4]?[0-9]) (\w+)", rest)) and (ability := ABILITIES.find(found[2])):
        groups.append(({"ability": ability, "dc": int(found[1])}, []))
        return found.end()
    if found := re.match(r"(?:recharge|перезарядка) ([2-6])(?:[-–]6)?\b", rest):
        fields["recharge"] = int(found[1])
        return found.end()
    if found := re.match(r"([1-9])/(?:(rest|отдых)|day|день)", rest):
        fields |= {"uses": int(found[1]), "rest": "short" if found[2] else "long"}
        return found.end()
    if (found := _DAMAGE.match(rest)) and (amount := amount_of(found[1], {})):
        for words in (found[2], found[2].split()[0]):
            if kind := DAMAGE_TYPES.find(words):
                groups[-1][1].append(Damage(amount, kind))
                return found.start(2) + len(words)
    for words in (" ".join(rest.split()[:count]) for count in (3, 2, 1)):
        if quality := QUALITIES.find(words):
            fields["qualities"] += (quality,)
        elif (mark := _MARKS.find(words)) is None:
            continue
        elif mark == "none":
            groups[-1][0]["half"] = False
        elif mark != "melee":
            fields[mark] = True
        return len(words)
    return None


def written_defences(defences: Sequence[Defence], kind: str, lang: Lang) -> Iterator[str]:
    for each in (each for each in defences if each.kind == kind):
        limits = ((_UNLESS, each.unless), (_ONLY, each.only))
        said = [f"{word.say(lang)} {', '.join(QUALITIES[k].say(lang) for k in keys)}" for word, keys in limits if keys]
        yield f"{', '.join(_TYPES[key].say(lang) for key in each.types)} ({' '.join(said)})"


def read_defences(cell: str, kind: DefenceKind) -> tuple[str, list[Defence]]:
    """What is left of the cell, and the defences in it that have exceptions, in our words or a stat block's."""
    plain, defences = [], []
    for part in fold(cell).split(";"):
        if not (found := _EXCEPTION.search(part[:1000])):
            plain.append(part)
            continue
        types, unknown = words_in(part[: found.start()].replace("(", ""), _TYPES)
        limits: dict[str, Any] = {"unless": () if found[1] else ("magical",), "only": ()}
        into = "unless"
        for word in re.findall(r"\w+", part[found.start() :]):
            into = "only" if word in (_ONLY.en, _ONLY.ru) else into
            quality = "silvered" if "серебр" in word else "adamantine" if "адамант" in word else QUALITIES.find(word)
            if quality and quality not in limits["unless"]:
                limits[into] += (quality,)
        if not (types and any(limits.values())):
            plain.append(part)
            continue
        # In “cold, slashing from nonmagical attacks”, the exception is not for cold.
        limited = types if found[1] else [each for each in types if each in PHYSICAL] or types
        plain += [*(each for each in types if each not in limited), *unknown]
        defences.append(Defence(kind, tuple(limited), **limits))
    return ";".join(plain), defences
