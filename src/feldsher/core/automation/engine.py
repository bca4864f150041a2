"""When rules run. A shipped rule emits a moment on a character, and it is dispatched once the shipped rules are done.

A game dispatches after every action and whenever time has moved, so a stored character has no moments. A rule touches
only its own character until then, so odds can go one character at a time.
"""

from collections.abc import Callable, Collection, Hashable, Iterator

from msgspec.structs import replace

from feldsher.core.automation.triggers import Trigger, listeners, of_injuries
from feldsher.core.moments import OCCASIONS, Moment
from feldsher.core.party import C, Member
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.text import Refusal
from feldsher.text.durations import DAY


def emit(rules: HouseRules, character: C, moment: Moment) -> C:
    """Queue a moment, if any rule listens for it. Otherwise the character is returned as it is."""
    if character.dead or not listens(rules, moment.key, character):
        return character
    return replace(character, moments=(*character.moments, replace(moment, causes=character.running)))


def dispatch(
    dice: Dice,
    rules: HouseRules,
    company: tuple[C, ...],
    between: Callable[[tuple[C, ...]], tuple[C, ...]] = lambda company: company,
) -> tuple[C, ...]:
    """Run the rules for every queued moment, taking the characters in their order, until none is left.

    `between` is whatever must follow each pass. One who is in the middle of a rule's command is left to that rule.
    """
    while any(c.moments for c in company) and any(map(_waits, company := _delivered(dice, company))):
        company = between(tuple(_dispatch(dice, rules, c) if _waits(c) else c for c in company))
    return company


def dispatch_now(
    dice: Dice, rules: HouseRules, character: C, moment: Moment, held: Collection[str], first: Collection[str] = ()
) -> tuple[C, Moment]:
    """Run the rules that the character carries at once, as the last of the shipped rules.

    The table's own follow, if the moment comes before its result, and are otherwise queued. `held` are the keys of the
    effects in force, and the rules of those in `first` go first. Gives the moment as the rules have changed it.
    """
    moment = replace(moment, causes=character.running, carried=True)
    if now := sorted(triggers_now(rules, character, moment.key, held), key=lambda each: each.carrier not in first):
        from feldsher.core.automation.running import take_at_once  # only a rule that may strike pays for this import

        character, moment = take_at_once(dice, rules, character, now, moment)
    queued = moment.key in listeners(rules).own and not moment.comes_first
    return emit(rules, character, moment) if queued else character, moment


def triggers_now(rules: HouseRules, character: Member, key: str, held: Collection[str]) -> list[Trigger]:
    """Those that `dispatch_now` would look at."""
    found = listeners(rules)
    now = [each for each in found.carried.get(key, ()) if each.carrier in held] if held else []
    now += [each for each in of_injuries(rules, character) if each.when == key]
    return now + found.own.get(key, []) if OCCASIONS[key].results else now


def listens(rules: HouseRules, key: str, *characters: Member) -> bool:
    found = listeners(rules)
    if key in found.own or key in found.carried:
        return True
    for character in characters:
        if rules.rules_held_by(character) and any(each.when == key for each in of_injuries(rules, character)):
            return True
    return False


def _waits(character: Member) -> bool:
    return not character.running and any(not each.is_for_another(character.name) for each in character.moments)


def _dispatch(dice: Dice, rules: HouseRules, character: C) -> C:
    if not any(each.sent or listens(rules, each.key, character) for each in character.moments):
        return replace(character, moments=())
    from feldsher.core.automation.running import take_moments  # only a rule that may strike pays for this import

    return dice.step(take_moments, rules, character)


def _delivered(dice: Dice, company: tuple[C, ...]) -> tuple[C, ...]:
    """With whatever was sent to one of them in that one's own queue."""
    names = {c.name for c in company}
    post = [each for c in company for each in c.moments if each.is_for_another(c.name) and each.source in names]
    if not post:
        return company

    def queue(c: C) -> tuple[Moment, ...]:
        kept = (each for each in c.moments if not (each.is_for_another(c.name) and each.source in names))
        return (*kept, *(each for each in post if each.source == c.name and dice.follows(c.name)))

    return tuple(replace(c, moments=queue(c)) for c in company)


def time_of_day(rules: HouseRules, clock: int, *company: Member) -> int | None:
    """None if no rule listens for `day`, so that one day's odds still serve for every day."""
    return clock % DAY if listens(rules, "day", *company) else None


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


def new_day(rules: HouseRules, company: tuple[C, ...], situation: Hashable = None) -> tuple[C, ...]:
    moment = Moment("day", situation)
    return tuple(emit(rules, character, moment) for character in company)


def faults(rules: HouseRules, as_shipped: Collection[str] = ()) -> list[Refusal]:
    from feldsher.core.automation.compiling import faults_in  # stored rules are not checked again, so most skip this

    return list(faults_in(rules, as_shipped))
