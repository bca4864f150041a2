"""An imported hero's classes, features and spells. A file names them in words, which the rules in force explain."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of, vocabulary
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.class_fields import features_of
from feldsher.games.dnd5e.model import uses, weapons
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.powers import library
from feldsher.text import LANGUAGES, Phrase, Term, Vocabulary
from feldsher.text.spelling import excerpt

MOST_NAMED = 20
PACT = Term("pact", "договор", "pact")
SLOTS = Vocabulary(*(Term(f"L{n}", f"{n}ур", uses.slot_key(n)) for n in range(1, 10)), PACT)

UNKNOWN = Phrase(
    "left out, since these rules have no such class, feature or spell: {names}",
    "пропущено, потому что в правилах нет такого класса, умения или заклинания: {names}",
    tone="due",
)
ODD_LEVELS = Phrase(
    "the classes are left out, since their levels do not add up to {level}",
    "классы пропущены: сумма их уровней не равна {level}",
    tone="due",
)
ON_TOP = Phrase(
    "“{name}” is added to the saves in the file; if they include it already, lower them on the sheet",
    "«{name}» прибавляется к спасброскам из файла; если там это уже учтено, уменьшите их в листе",
    tone="due",
)


class Powers(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    # Each with its level, or with 0 for the sheet's. They take the place of the classes that were there.
    classes: tuple[tuple[str, Annotated[int, Meta(ge=0, le=99)]], ...] = ()
    # These are added, since play too puts spells on a sheet.
    features: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    dc: Annotated[int, Meta(ge=0, le=50)] = 0
    # Slots and uses. Like damage, they count only for a newcomer.
    left: tuple[tuple[str, Annotated[int, Meta(ge=0, le=1000)]], ...] = ()


def classes_in(written: str) -> tuple[tuple[str, int], ...]:
    """From `Wizard`, or `Fighter 6 (Champion) / Rogue 1`."""
    plain = re.sub(r"\([^()]*\)", "", written[:200])
    found = re.findall(r"([^\W\d]+(?:[- ][^\W\d]+)*)[ :]*([0-9]{1,2})?", plain)
    return tuple((name, int(level or 0)) for name, level in found)


def with_powers(dice: Dice, rules: Rules, c: Character, powers: Powers, new: bool) -> Character:
    if not (c.has_derived_figures or powers != Powers()):
        return c
    from feldsher.games.dnd5e.powers import features  # only such a sheet pays for this import

    unknown: list[str] = []

    def keys(known: Vocabulary, words: Iterable[str]) -> list[str]:
        found = {word: known.find(word) for word in words}
        unknown.extend(excerpt(word) for word, key in found.items() if not key)
        return list(dict.fromkeys(filter(None, found.values())))

    had, values = c.traits, dict[str, Any]()
    if not c.monster:
        classes = vocabulary(rules.classes)
        values = {
            "class_": _classes(dice, c, classes, powers) if keys(classes, dict(powers.classes)) else (),
            "feature": keys(features_of(rules), powers.features),
            "spell_": keys(library.names(rules), powers.spells),
            "spell_dc": powers.dc or c.own_dc,
        }
    c = features.edited(rules, c, c, values)
    if c.classes:
        c = features.refreshed(rules, _armed(rules, c))
        c = features.refreshed(rules, _without_doubles(c))
    if new:
        counted = Vocabulary(*features_of(rules), *SLOTS) if powers.left else Vocabulary()
        for word, count in powers.left:
            c = _with_left(c, keys(counted, [word]), count)
    if unknown:
        dice.tell(UNKNOWN, c.name, names=unknown[:MOST_NAMED] + ["…"] * (len(unknown) > MOST_NAMED))
    for key in (key for key in c.traits if key not in had and (c.save_bonuses or c.extra_save)):
        if key in rules.effects and "save" in rules.effects[key].bonus:
            dice.tell(ON_TOP, c.name, name=name_of(rules.effects, key))
    return c


def _classes(dice: Dice, c: Character, known: Vocabulary, powers: Powers) -> tuple[tuple[str, int], ...]:
    """As `set --class` takes them."""
    levels = [(known.find(word), level or c.level) for word, level in powers.classes]
    if sum(level for _, level in levels) != c.level:
        dice.tell(ODD_LEVELS, c.name, level=c.level)
        return ()
    return tuple((dict.fromkeys(dict(c.classes), 0) | {key: level for key, level in levels if key}).items())


def _with_left(c: Character, keys: list[str], count: int) -> Character:
    """Never more than the sheet gives, since a file may count slots that it has from elsewhere."""
    for each in c.uses:
        if (PACT.key if each.key == uses.slot_key(each.slot, pact=True) else each.key) in keys:
            c = uses.with_left(c, each.key, min(count, each.most))
    return c


def _armed(rules: Rules, c: Character) -> Character:
    return replace(c, attacks=tuple(weapons.recognised(rules, c, each) for each in c.attacks))


def _without_doubles(c: Character) -> Character:
    """A spreadsheet spells out the multiattacks that Extra Attack gives."""
    derived = {(m.name.say(lang), m.attacks) for m in c.multiattacks if m.derived for lang in LANGUAGES}
    return replace(c, multiattacks=tuple(m for m in c.multiattacks if (m.name.en, m.attacks) not in derived))
