"""Complications: effects that the GM names, and after a stay keeps or lifts."""

from collections import Counter

from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of, vocabulary
from feldsher.dice import Dice
from feldsher.games.demon.effects.lifecycle import what_it_does
from feldsher.games.demon.model.character import Character, Complication
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Phrase, Text, Vocabulary, as_text, fold

MOST = 100

UNNAMED = Complication("a complication of treatment", "осложнение после лечения", unnamed=True)
GAINED = Phrase(
    "a complication, such as a limp or headaches; it has no penalty until the GM names it",
    "осложнение — хромота, головные боли или иное; штрафа нет, пока мастер не решит, какое именно",
    "C4",
    "bad",
)
NAMED = Phrase("the complication is “{what}”{does}", "осложнением оказывается «{what}»{does}", "C4")
KEPT = Phrase("“{what}” stays", "осложнение «{what}» остаётся", "C4")
LIFTED = Phrase("“{what}” is lifted", "осложнение «{what}» снято", "C4", "good")
MAY_STAY = Phrase(
    "the GM says what outlasts the stay: {names}",
    "что останется после выписки, решает мастер: {names}",
    "C4",
    "due",
)
SEVERAL = Text("{what} ×{count}", "{what} ×{count}")


def listed(rules: Rules) -> Vocabulary:
    return vocabulary(rules.effects, [key for key, effect in rules.effects.items() if effect.complication])


def called(rules: Rules, typed: str) -> Complication:
    """Words that are not on the list have no penalty. The GM's own words for one that is are kept."""
    key = listed(rules).find(typed) or ""
    name = name_of(rules.effects, key)
    name = name if key and fold(typed) in map(fold, (key, name.en, name.ru)) else as_text(typed)
    return Complication(name.en, name.ru, key)


def gain(patient: Character, complication: Complication) -> Character:
    gained = replace(complication, in_care=patient.stay is not None)
    return replace(patient, complications=(*patient.complications, gained)[:MOST])


def in_question(patient: Character, complication: Complication) -> bool:
    """Whether the GM is yet to say if it outlasts the stay."""
    return complication.in_care and patient.stay is None


def on_discharge(dice: Dice, patient: Character) -> None:
    if counts := Counter(as_text(each) for each in patient.complications if each.in_care):
        names = [SEVERAL.format(what=what, count=count) if count > 1 else what for what, count in counts.items()]
        dice.tell(MAY_STAY, patient.name, names=names)


def keep(dice: Dice, rules: Rules, patient: Character, place: int, name: str | None) -> Character:
    """Before discharge it settles only the name."""
    kept = called(rules, name) if name else replace(patient.complications[place], unnamed=False)
    dice.tell(NAMED if name else KEPT, patient.name, what=kept, does=what_it_does(rules, kept.key))
    return _instead(patient, place, replace(kept, in_care=patient.stay is not None))


def lift(dice: Dice, patient: Character, place: int) -> Character:
    dice.tell(LIFTED, patient.name, what=patient.complications[place])
    return _instead(patient, place)


def _instead(patient: Character, place: int, *new: Complication) -> Character:
    had = patient.complications
    return replace(patient, complications=had[:place] + new + had[place + 1 :])
