"""Mechanics in words, for an effect or an injury whose author wrote none."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from feldsher.core.automation.triggers import Trigger, carried_by_injury, listeners
from feldsher.core.effects.holding import title
from feldsher.core.effects.keys import in_words
from feldsher.core.lasting import Held
from feldsher.core.settings import wording
from feldsher.games.dnd5e.effects.in_force import levels_of, times
from feldsher.games.dnd5e.model.character import Injury
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import Changes
from feldsher.text import Text, joined


def of_mechanics(rules: Rules, *all_changes: Changes, asides: bool = False) -> Text:
    counts = Counter(part for changes in all_changes for part in _parts(rules, changes, asides))
    return joined((joined([part, f"×{count}"], " ") if count > 1 else part for part, count in counts.items()), "; ")


def _parts(rules: Rules, changes: Changes, asides: bool) -> list[Text]:
    if not asides:
        return in_words(changes, rules.effects)
    from feldsher.core.automation import key_words  # only a definition has keys that are written in the language

    return key_words.in_words(rules, changes, asides)


def of_effect(rules: Rules, held: Held) -> Text:
    effect = rules.effects.get(held.key)
    if effect is None:
        return Text("", "")
    whole = times(effect, held.amount) if effect.per_point and held.amount else effect
    words = _of_effect(rules, held.key, [whole, *levels_of(rules, effect)[: held.level or 0]])
    return joined([words, *(of_effect(rules, Held(key=key)) for key in held.brings)], " ") if held.brings else words


def of_definition(rules: Rules, key: str) -> Text:
    """With every level, unless its own words say it all."""
    effect = rules.effects[key]
    in_play = replace(effect, levels=levels_of(rules, effect), levels_2024=())
    if effect.trait and effect.feature:  # its title says so
        in_play = replace(in_play, trait=False, feature=False)
    return _of_effect(rules, key, [in_play], asides=True)


def _of_effect(rules: Rules, key: str, changes: Sequence[Changes], asides: bool = False) -> Text:
    if text := rules.effects[key].text:
        return wording(text)
    carried = [each for each in listeners(rules).rules if each.carrier == key]
    return _with_rules(rules, of_mechanics(rules, *changes, asides=asides), carried)


def of_injury(rules: Rules, injury: Injury) -> Text:
    if injury.effect.en:
        return injury.effect
    return _with_rules(
        rules, of_mechanics(rules, injury.mechanics), carried_by_injury(rules, injury.name, injury.mechanics.rules)
    )


def _with_rules(rules: Rules, words: Text, carried: Sequence[Trigger]) -> Text:
    if not carried:
        return words
    from feldsher.core.automation import compiling  # only what carries a rule pays for this import

    told = joined((compiling.in_words(rules, each) for each in carried if each.enabled), " ")
    return joined([words, told], ". ") if words.en else told


def reminders(rules: Rules, injuries: Iterable[Injury], effects: Iterable[Held]) -> list[tuple[Text, Text]]:
    """The name and the words of each that a turn opens with."""
    lines = [(injury.name, of_injury(rules, injury)) for injury in injuries if not injury.mechanics.no_reminder]
    for held in effects:
        if held.key in rules.effects and not rules.effects[held.key].no_reminder:
            lines.append((title(rules.effects, held), of_effect(rules, held)))
    return [(name, words) for name, words in dict.fromkeys(lines) if words.en]
