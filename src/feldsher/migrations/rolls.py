"""Format 1 did not say whose patient, topic or day a roll was."""

from collections.abc import Iterable

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.world import World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.record import RecordedDice
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Source
from feldsher.text import Refusal


def labelled(rolls: tuple[Roll, ...], action: Action, before: World, forced: bool) -> tuple[Roll, ...]:
    """Playing the action as it was played finds out."""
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
