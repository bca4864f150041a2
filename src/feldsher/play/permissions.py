"""Permissions: who a viewer is, and which actions they may use."""

from msgspec import Struct

from feldsher.core.commands import ANYONE, Action
from feldsher.core.options import Options
from feldsher.core.world import World
from feldsher.text import Refusal, Text

ONLY_THE_GM = Text("Only the GM can do that.", "Это может только мастер.")
NOT_YOURS = Text("You can act only for your own character.", "Действовать можно только за своего персонажа.")


class Forbidden(Refusal):
    """The viewer has no right to this."""


class Viewer(Struct, frozen=True, kw_only=True):
    """A player, unless said to be the GM."""

    name: str
    gm: bool = False
    character: str | None = None

    @property
    def author(self) -> str:
        """As the log shows it. The log knows the GM by a name, which a player or their character may also have."""
        return f"“{self.name}”" if self.name == GM.name and not self.gm else self.name

    def check_gm(self) -> None:
        if not self.gm:
            raise Forbidden(ONLY_THE_GM)


GM = Viewer(name="GM", gm=True)
# Someone with no character, who sees what every player sees.
ONLOOKER = Viewer(name="")


def check_right(viewer: Viewer, action: Action, options: Options, world: World) -> None:
    if viewer.gm:
        return
    actor = action.actor(world.state)
    # A player who could choose the seed could choose the roll, and have the log call it the machine's.
    if actor is None or options.force or options.secret or options.seed is not None:
        raise Forbidden(ONLY_THE_GM)
    if actor not in (ANYONE, viewer.character):
        raise Forbidden(NOT_YOURS)
