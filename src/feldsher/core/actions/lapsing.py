"""A fight that nobody has ended lapses when a long time passes."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from feldsher.core.actions.turn_order import OrderedParty, S
from feldsher.core.definitions import SettingsGroup
from feldsher.core.settings import Label
from feldsher.dice import Dice
from feldsher.text import Phrase
from feldsher.text.durations import MINUTE

LAPSES = Phrase(
    "No fight lasts that long: it is over, and so is its order of turns",
    "Столько бой не длится: он окончен, порядок ходов сброшен",
)


# The formatter would spread the setting over eight lines.
# fmt: off
class FightRules(SettingsGroup, frozen=True):
    lapses_minutes: Annotated[int, Meta(ge=1, le=100_000), Label("",
        "Letting this many minutes pass at once ends a fight that is still going on.",
        "Если разом пропустить столько минут, незаконченный бой завершится сам.")] = 60
# fmt: on


def lapses(rules: FightRules, state: OrderedParty[Any], seconds: int) -> bool:
    return seconds >= rules.lapses_minutes * MINUTE and _is_on(state)


def without_the_order(dice: Dice, state: S) -> S:
    # Players hear nothing of a fight in which only the hidden have stirred.
    dice.tell(LAPSES, concerns=() if _is_on(state.for_players()) else tuple(sorted(state.secrets())))
    characters = tuple(replace(c, initiative=None) for c in state.characters)
    return replace(state, characters=characters, order=(), turn=None, last_turn=None, round=0)


def _is_on(state: OrderedParty[Any]) -> bool:
    return bool(state.round or state.order) or any(c.initiative is not None for c in state.characters)
