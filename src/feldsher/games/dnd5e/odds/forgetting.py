"""What exact dice may drop from a character, so that more endings are equal.

Each shortcut names the fields that it drops, so a new field is kept. None is taken where a table's own rule could
read what it drops. tests/odds/test_shortcuts.py holds them all to dice that forget nothing.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from msgspec.structs import asdict, replace

from feldsher.core.game_odds import Case, read_by_own_rules
from feldsher.dice.chances.exact import Forgetting
from feldsher.games.dnd5e.actions.fight import EndCombat
from feldsher.games.dnd5e.health.recovery import MOST_INJURIES
from feldsher.games.dnd5e.health.severity import Fate, Verdict
from feldsher.games.dnd5e.model.character import Character, Injury, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.odds.bands import band_of
from feldsher.games.dnd5e.odds.dangers import company
from feldsher.games.dnd5e.odds.outlooks import may_end
from feldsher.games.dnd5e.odds.rule_access import acting_as_combat_ends, seeing_as_combat_ends
from feldsher.games.dnd5e.views import sheet
from feldsher.text import Text

Forget = Callable[[Character], Character]

# Between gaining an injury and the end of that `end-combat`, no time passes, nothing mends and the injury bears on no
# roll. So no shipped rule reads these fields of it, unless through the values that they give to the sheet.
_UNREAD_FIELDS = {"type", "name", "text", "effect", "severity", "mend", "mechanics", "order"}
# Nor does one read these values of the sheet.
_UNREAD_KEYS = {"injuries", "speed", "ac", "resist", "immune", "vulnerable"}
# The fields that the figures read, and what several injuries come to in each.
_SUMMARIES: dict[str, Callable[[list[Any]], Any]] = {
    "total": min,
    "pain": lambda pains: 1 if any(pains) else None,
    "maiming": any,
}
_BLANK = Injury(type="", name=Text("", ""))


def for_action(case: Case, name: str | None) -> Forgetting:
    rules = case.world.rules
    if isinstance(case.action, EndCombat):
        state = case.world.state
        followed = company(case, name) if name else state.names()
        return for_end_of_combat(rules, tuple(c for c in state.characters if c.name in followed))
    return {} if case.action.waits else {Character: without_timers(rules)}


def for_end_of_combat(rules: Rules, party: tuple[Character, ...], in_full: bool = True) -> Forgetting:
    """`party` is everyone before their tokens are settled. An own rule may roll or heal next, so it sees everything.

    Without `in_full`, the figures will ask of a new injury only whether it maims, and nothing of HP.
    """
    if acting_as_combat_ends(rules):
        if in_full or seeing_as_combat_ends(rules):
            return {Character: without_timers(rules)}
        return {Verdict: _without_severity, Fate: _with_only_mechanics, Character: without_timers(rules)}
    if not in_full:
        return {Verdict: _without_severity, Fate: partial(_whether_it_maims, rules), Character: _timers_at_one}
    unread = {character.name: _unread_injuries(rules, character) for character in party}
    merge = {character.name: _merging_injuries(character, unread[character.name]) for character in party}
    several = any(len(character.tokens) > 1 for character in party)

    @cache
    def summed_up(fate: Fate) -> Fate:
        """With several types, it pays to sum an injury up before it is suffered, which derives all that is in force."""
        fate = _banded(fate)
        if several and fate.injury and all(test(fate.injury) for test in unread.values()):
            return replace(fate, injury=_summary([fate.injury]))
        return fate

    return {Verdict: _without_severity, Fate: summed_up, Character: lambda c: _timers_at_one(merge[c.name](c))}


def without_timers(rules: Rules) -> Forget:
    """Where no time passes, it matters that someone is stable or felled, and not for how long."""
    return (lambda character: character) if read_by_own_rules(rules, "stable_for", "felled_for") else _timers_at_one


def _timers_at_one(character: Character) -> Character:
    if character.felled_for or character.stable_for:
        return replace(character, felled_for=character.felled_for and 1, stable_for=character.stable_for and 1)
    return character


def _without_severity(verdict: Verdict) -> Verdict:
    """It is only copied into the injury."""
    return replace(verdict, severity="")


def _banded(fate: Fate) -> Fate:
    """The injury is its row's own, less the severity and the exact total that led to the row."""
    if not fate.injury:
        return fate
    return replace(fate, injury=replace(fate.injury, severity=None, total=band_of(fate.injury.total or 1)))


def _whether_it_maims(rules: Rules, fate: Fate) -> Fate:
    """One that brings a condition may end an effect or leave them unconscious, so it keeps its mechanics."""
    if not (injury := fate.injury) or injury.mechanics.conditions or may_end(rules, injury.mechanics):
        return _with_only_mechanics(fate)
    return Fate(replace(_BLANK, maiming=injury.maiming), fate.doomed)


def _with_only_mechanics(fate: Fate) -> Fate:
    """They bear on the rolls of a blind rule."""
    if not (injury := fate.injury):
        return fate
    return Fate(replace(_BLANK, maiming=injury.maiming, mechanics=injury.mechanics), fate.doomed)


def _summary(injuries: list[Injury]) -> Injury:
    return replace(_BLANK, **{key: summed([getattr(i, key) for i in injuries]) for key, summed in _SUMMARIES.items()})


def _unread_injuries(rules: Rules, before: Character) -> Callable[[Injury], bool]:
    """Whether nothing but the figures would read a new injury of this character."""
    # An effect that halves the maximum can round an injury's change away, and then end with the combat.
    bearers, held = {before, replace(before, effects=())}, frozenset(each.key for each in before.effects)

    @cache
    def values_with(*injuries: Injury) -> list[dict[str, Any]]:
        injured = State(characters=tuple(replace(each, injuries=each.injuries + injuries) for each in bearers))
        sheets = sheet.describe(rules, injured, "en")["characters"]
        return [{key: value for key, value in values.items() if key not in _UNREAD_KEYS} for values in sheets]

    @cache
    def unread(injury: Injury) -> bool:
        others = asdict(injury).keys() - _UNREAD_FIELDS - _SUMMARIES.keys()
        if any(getattr(injury, field) != getattr(_BLANK, field) for field in others):
            return False
        if injury.mechanics == _BLANK.mechanics:
            return True
        return not may_end(rules, injury.mechanics, held) and values_with(injury) == values_with()

    return unread


def _merging_injuries(before: Character, unread: Callable[[Injury], bool]) -> Forget:
    """New injuries that nothing will read become one. Otherwise nine rows and thirteen types would be 9^13 endings."""
    had = len(before.injuries)

    @cache
    def merged(new: tuple[Injury, ...]) -> tuple[Injury, ...]:
        kept, rest = [injury for injury in new if not unread(injury)], list(filter(unread, new))
        return (*before.injuries, *kept, *([_summary(rest)] if rest else []))

    def merge(character: Character) -> Character:
        if len(character.injuries) < had + 2 or character.injuries[:had] != before.injuries:
            return character
        return replace(character, injuries=merged(character.injuries[had:]))

    # Near the limit, their number is read too.
    return merge if had + len([*DAMAGE_TYPES]) < MOST_INJURIES else lambda character: character
