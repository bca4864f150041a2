"""When rules run. A shipped rule notes a moment on a character, and `react` takes it once the shipped rules are done.

Rules touch only their own character, so odds still go one character at a time. A game calls `react` after every
action and whenever time has moved, so a stored character has no moments.
"""

from collections.abc import Collection, Hashable, Iterator
from typing import Any

from msgspec.structs import replace

from feldsher.core.automation.definitions import listeners, listens, note
from feldsher.core.moments import Moment
from feldsher.core.party import C
from feldsher.dice import Dice
from feldsher.text import Refusal
from feldsher.text.durations import DAY


def react(dice: Dice, rules: Any, company: tuple[C, ...]) -> tuple[C, ...]:
    """R6: the characters in their order. One who is in the middle of a rule's command is left to that rule."""
    return tuple(_react(dice, rules, c) if c.moments and not c.running else c for c in company)


def _react(dice: Dice, rules: Any, character: C) -> C:
    if not any(listens(rules, moment.key) for moment in character.moments):
        return replace(character, moments=())
    from feldsher.core.automation.running import take_moments  # only a table with rules of its own pays for this import

    return dice.step(take_moments, rules, character)


def waiting(company: tuple[C, ...]) -> bool:
    return any(c.moments and not c.running for c in company)


def happen(
    dice: Dice, rules: Any, character: C, moment: Moment, held: Collection[str], first: Collection[str] = ()
) -> C:
    """`note`, but the rules that the effects in force carry are run at once, as the last of the shipped rules.

    `held` are the keys of those effects. The rules of those in `first` go first.
    """
    found = listeners(rules)
    carried = [each for each in found.carried.get(moment.key, ()) if each.carrier in held] if held else None
    if not carried and moment.key not in found.own:
        return character
    moment = replace(moment, causes=character.running, carried=True)
    if carried:
        from feldsher.core.automation.running import take_carried

        carried.sort(key=lambda each: each.carrier not in first)
        character = take_carried(dice, rules, character, carried, moment)
    return note(rules, character, moment) if moment.key in found.own else character


def time_of_day(rules: Any, clock: int) -> int | None:
    """None if no rule listens for `day`, so that one day's odds still serve for every day."""
    return clock % DAY if listens(rules, "day") else None


def days_in(time: int, seconds: int, round_seconds: int) -> Iterator[tuple[int, bool]]:
    """Cut a wait that starts at this time of day into spans, each with whether a day ends with it.

    No cut falls within a round of the wait, or whoever is dying would miss that round's roll.
    """
    gone = 0
    for midnight in range(DAY - time, seconds + 1, DAY):
        cut = min(-(-midnight // round_seconds) * round_seconds, seconds)
        yield cut - gone, True
        gone = cut
    if seconds > gone:
        yield seconds - gone, False


def new_day(rules: Any, company: tuple[C, ...], situation: Hashable = None) -> tuple[C, ...]:
    moment = Moment("day", situation)
    return tuple(note(rules, character, moment) for character in company)


def faults(rules: Any) -> list[Refusal]:
    """R5."""
    from feldsher.core.automation.reading import (
        own_faults,  # stored rules are not checked again, so most commands skip this
    )

    return list(own_faults(rules))
