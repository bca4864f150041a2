"""Taking a character or a thing out of the campaign."""

from dataclasses import replace
from typing import Annotated

from feldsher.core.commands import Action, Verb, arg
from feldsher.core.field_types import AnyName
from feldsher.core.party import NOBODY
from feldsher.core.world import World
from feldsher.dice import Dice
from feldsher.text import Predicate, Refusal, Text

REMOVED = Predicate("leaves the campaign", "больше не в кампании")


class Remove(Action, frozen=True, kw_only=True):
    verb = Verb(
        "remove",
        "убрать удалить",
        "party",
        Text("Take a character or a thing out of the campaign", "Убрать из кампании персонажа или предмет"),
        Text("remove Goblin 3\nremove Goblin", "убрать Гоблин 3\nубрать Гоблин"),
    )
    names: Annotated[
        tuple[str, ...],
        arg(AnyName(groups=True), "кого", "whom: names, or a whole group", "кого: имена или целая группа"),
    ]

    def apply(self, dice: Dice, world: World) -> World:
        for name in self.names:
            if name not in world.state.names():
                raise Refusal(NOBODY, name=name)
            dice.tell(REMOVED, name)
        state = world.game.let_go(dice, world.rules, world.state, self.names)
        return replace(world, state=state.without(self.names)).settled(dice)
