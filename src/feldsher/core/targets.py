"""Whom to offer as the target of an attack."""

from typing import Any, Literal, Protocol, runtime_checkable

from msgspec import Struct

from feldsher.core.cards import Card, Overview
from feldsher.core.party import NOBODY
from feldsher.text import Refusal, Term, Text


class Targets(Struct, frozen=True):
    """`likely` are the side that is wanted, or the other if that has nobody left."""

    likely: tuple[str, ...]
    others: tuple[str, ...]


Side = Literal["foes", "friends", "dead", "nobody"]


class Aiming(Struct, frozen=True, kw_only=True):
    """What a spell or a feature asks for. It depends on its other fields, and only a tap on it reads its rules."""

    side: Side
    about: Text | None = None
    # As in `Aim`.
    rolls: int = 0
    # True if it can do without a target.
    optional: bool = False
    # False if the aim's figures mean nothing for it.
    harms: bool = False
    # The fields that stand beside the targets; and those with values to pick from, of which the first is the usual one.
    options: tuple[str, ...] = ()
    choices: dict[str, list[Term]] = {}


@runtime_checkable
class Aims(Protocol):
    """An action that is whole without its targets."""

    def aiming(self, rules: Any, state: Any) -> Aiming: ...


def targets(overview: Overview, attacker: str, power: Aiming | None = None) -> Targets:
    """Give it the viewer's own overview: it then knows nothing that they may not."""
    own = next((card for card in overview.cards if card.name == attacker), None)
    if own is None:
        raise Refusal(NOBODY, name=attacker)
    has_monsters = any(card.monster for card in overview.cards)

    def side(card: Card) -> bool | str:
        # Where nobody is marked as a monster, a group is the only side that can be told.
        return card.monster if has_monsters else card.drawn_with

    living = [card for card in overview.cards if card.status.key != "dead" and card is not own]
    living.sort(key=lambda card: card.playable == own.playable)
    foes = tuple(card.name for card in living if side(card) != side(own))
    allies = tuple(card.name for card in living if side(card) == side(own))
    if power is None:
        return Targets(foes, allies) if foes else Targets(allies, ())
    if power.side == "foes" and foes:
        return Targets(foes, (*allies, attacker))
    if power.side in ("foes", "friends"):
        return Targets((attacker, *allies), foes)
    dead = [card for card in overview.cards if card.status.key == "dead" and power.side == "dead"]
    return Targets(tuple(card.name for card in sorted(dead, key=lambda card: side(card) != side(own))), ())
