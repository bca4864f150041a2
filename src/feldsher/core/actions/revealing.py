"""Showing the players a hidden character."""

from typing import Annotated, Any

from msgspec.structs import replace

from feldsher.core.commands import Action, Verb, arg
from feldsher.core.field_types import NAMES
from feldsher.core.party import Party
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.text import Predicate, Refusal, Text

REVEALED = Predicate("is revealed to the players", "теперь на виду у игроков")
NOT_HIDDEN = Text("{name} is not hidden.", "{name} и так на виду.")


class Reveal(Action, frozen=True, kw_only=True):
    verb = Verb(
        "reveal",
        "раскрыть",
        "party",
        Text(
            "Show the players a hidden character, and the entries about them",
            "Открыть игрокам скрытого персонажа и записи о нём",
        ),
        Text("reveal Assassin", "раскрыть Убийца"),
    )
    names: Annotated[
        tuple[str, ...], arg(NAMES, "кого", "whom: names, or a whole group", "кого: имена или целая группа")
    ]

    def play(self, dice: Dice, rules: HouseRules, state: Party[Any]) -> Party[Any]:
        hidden = [name for name in self.names if state[name].hidden]
        if not hidden:
            raise Refusal(NOT_HIDDEN, name=self.names[0])
        for name in hidden:
            dice.tell(REVEALED, name)
            state = state.put(replace(state[name], hidden=False))
        return state
