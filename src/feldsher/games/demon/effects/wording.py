"""What an effect does, in words."""

from feldsher.core.effects.definitions import name_of
from feldsher.core.settings import wording
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.mechanics import OWN_ABILITY, Changes, tag_of
from feldsher.games.demon.model.terms import ROLL_KINDS, trait_name
from feldsher.text import Text, joined

DICE = Text("pool {amount:+} ({rolls})", "пул {amount:+} ({rolls})")
DIFFICULTY = Text("difficulty {amount:+} ({rolls})", "сложность {amount:+} ({rolls})")
NO_PENALTY = Text("no wound penalty", "без штрафа за раны")
ONLY_IF = Text("with “{circumstance}”: {changes}", "если «{circumstance}» — {changes}")


def of_effect(rules: Rules, key: str) -> Text:
    """Empty for one that does nothing, or is not in these rules."""
    if (effect := rules.effects.get(key)) is None:
        return Text("", "")
    offered = [
        ONLY_IF.format(circumstance=name_of(rules.effects, circumstance), changes=_parts(changes))
        for circumstance, changes in effect.offered.items()
    ]
    told = wording(effect.text)
    parts = [*_parts(effect), *offered]
    if effect.rules and not told.en:
        from feldsher.core.automation.words import carried_in_words  # only such an effect pays for this import

        return joined([*[joined(parts, "; ")] * bool(parts), *carried_in_words(rules, key)], ". ")
    if not (told.en and parts):
        return joined(parts, "; ") if parts else told
    return joined([Text(told.en.rstrip("."), told.ru.rstrip(".")), *parts], "; ")


def _parts(changes: Changes) -> list[Text]:
    parts = [
        words.format(amount=amount, rolls=[_roll(word) for word, each in by_roll.items() if each == amount])
        for words, by_roll in ((DICE, changes.bonus), (DIFFICULTY, changes.harder))
        for amount in dict.fromkeys(by_roll.values())
    ]
    return [*[NO_PENALTY] * changes.ignore_penalty, *parts]


def _roll(word: str) -> Text:
    return ROLL_KINDS[tag] if (tag := tag_of(word)) in ROLL_KINDS else trait_name(word.removeprefix(OWN_ABILITY))
