"""The notes and the rolls of an earlier release's entries, under today's labels."""

from collections.abc import Iterable

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.world import World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.record import Note, RecordedDice
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Source
from feldsher.text import Refusal

_BY_WORDS = {"starts a turn": "TURN_STARTS"}
# One phrase stands for all that had its clause, which is enough to read the cards aloud.
_BY_CLAUSE = {"I1": "INJURY_ROLLED", "I2": "INJURED", "S2": "SEVERITY_ROLLED", "S3": "EXCESS_HARMLESS", "S4": "DOOMED"}


def keyed(note: Note) -> Note:
    """Formats 1 and 2 stored no key. A note that is still looked for is known by what they did store."""
    key = not note.key and (_BY_WORDS.get(note.text.en) or _BY_CLAUSE.get(note.clause))
    return replace(note, key=key) if key else note


def relabelled(rolls: Iterable[Roll], before: World) -> tuple[Roll, ...]:
    """Format 2 had a purpose of its own for a save to stay up, which a trait's rule now rolls."""
    return tuple(_by_its_rule(roll, before) if roll.why == "survival" else roll for roll in rolls)


def _by_its_rule(roll: Roll, before: World) -> Roll:
    from feldsher.migrations.dnd5e import rule_to_stay_up

    return replace(roll, why="own-rule", owner=roll.who, topic=rule_to_stay_up(before.rules, before.state, roll.who))


def labelled(rolls: tuple[Roll, ...], action: Action, before: World, forced: bool) -> tuple[Roll, ...]:
    """Format 1 did not say whose patient, topic or day a roll was. Playing the action as it was played finds out."""
    dice = RecordedDice(_InOrder(rolls), forced)
    try:
        action.apply(dice, before)
    except Refusal:
        return rolls
    return tuple(dice.rolls) if len(dice.rolls) == len(rolls) else rolls


class _InOrder(Source):
    """Exactly these rolls. Refuses if today's rules want others."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._rolls = iter(rolls)

    def roll(self, want: Want) -> Roll:
        if old := next(self._rolls, None):
            roll = want.came_to(old.result, old.botch, old.faces)
            if replace(roll, owner=None, topic="", day=None) == old:
                return roll
        raise DiceWanted(want)
