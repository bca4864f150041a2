"""Mechanics in words, for an effect or an injury whose author wrote none."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of
from feldsher.core.effects.holding import title
from feldsher.core.effects.keys import in_words
from feldsher.core.lasting import Held
from feldsher.core.settings import wording
from feldsher.games.dnd5e.effects.in_force import levels_of
from feldsher.games.dnd5e.model.character import Injury
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import Changes, Effect, Survival
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Text, joined

_SURVIVES = Text("a felling hit leaves 1 HP", "после смертельного удара остаётся с 1 хитом")
_UP_TO = Text(" if it deals at most {most}", ", если урон не больше {most}")
_ON_A_SAVE = Text(
    " on a Constitution save at DC {dc} + the damage", " при успешном спасброске Телосложения Сл {dc} + урон"
)
_UNLESS = Text(" (unless: {cases})", " (исключения: {cases})")
_CRITICAL = Text("a critical", "крит")


def of_mechanics(rules: Rules, *all_changes: Changes, asides: bool = False) -> Text:
    counts = Counter(part for changes in all_changes for part in in_words(changes, rules.effects, asides))
    counts.update(_of_survival(rules, c.survives) for c in all_changes if isinstance(c, Effect) and c.survives)
    return joined((joined([part, f"×{count}"], " ") if count > 1 else part for part, count in counts.items()), "; ")


def of_effect(rules: Rules, held: Held) -> Text:
    effect = rules.effects.get(held.key)
    if effect is None:
        return Text("", "")
    levels = levels_of(rules, effect)[: held.level or 0]
    words = wording(effect.text) if effect.text else of_mechanics(rules, effect, *levels)
    if effect.text or not effect.rules:
        return words
    from feldsher.core.automation.words import carried_in_words  # only such an effect pays for this import

    return joined((each for each in (words, *carried_in_words(rules, held.key)) if each.en), ". ")


def of_definition(rules: Rules, key: str) -> Text:
    """With every level, unless its own words say it all."""
    effect = rules.effects[key]
    in_play = replace(effect, levels=levels_of(rules, effect), levels_2024=())
    return wording(effect.text) if effect.text else of_mechanics(rules, in_play, asides=True)


def of_injury(rules: Rules, injury: Injury) -> Text:
    return injury.effect if injury.effect.en else of_mechanics(rules, injury.mechanics)


def reminders(rules: Rules, injuries: Iterable[Injury], effects: Iterable[Held]) -> list[tuple[Text, Text]]:
    """The name and the words of each that a turn opens with."""
    lines = [(injury.name, of_injury(rules, injury)) for injury in injuries if not injury.mechanics.no_reminder]
    for held in effects:
        if held.key in rules.effects and not rules.effects[held.key].no_reminder:
            lines.append((title(rules.effects, held), of_effect(rules, held)))
    return [(name, words) for name, words in dict.fromkeys(lines) if words.en]


def _of_survival(rules: Rules, stand: Survival) -> Text:
    cases: list[Text] = [DAMAGE_TYPES[key] if key in DAMAGE_TYPES else _CRITICAL for key in stand.unless]
    cases += [name_of(rules.effects, stand.leaves)] if stand.leaves else []
    limit = _UP_TO.format(most=stand.up_to) if stand.up_to else ""
    save = "" if stand.dc is None else _ON_A_SAVE.format(dc=stand.dc)
    return joined([_SURVIVES, limit, save, _UNLESS.format(cases=cases) if cases else ""], "")
