"""Whom to offer as the target of an attack."""

from msgspec import Struct

from feldsher.core.cards import Card, Overview
from feldsher.core.party import NOBODY
from feldsher.text import Refusal


class Targets(Struct, frozen=True):
    """The names of the living. `likely` are the other side, or everyone if that has nobody left."""

    likely: tuple[str, ...]
    others: tuple[str, ...]


def targets(overview: Overview, attacker: str) -> Targets:
    """Give it the viewer's own overview: it then knows nothing that they may not."""
    own = next((card for card in overview.cards if card.name == attacker), None)
    if own is None:
        raise Refusal(NOBODY, name=attacker)
    has_monsters = not all(card.playable for card in overview.cards)

    def side(card: Card) -> bool | str:
        # Where nobody is marked as a monster, a group is the only side that can be told.
        return card.playable if has_monsters else card.drawn_with

    living = [card for card in overview.cards if card.status.key != "dead" and card is not own]
    foes = tuple(card.name for card in living if side(card) != side(own))
    allies = tuple(card.name for card in living if side(card) == side(own))
    return Targets(foes, allies) if foes else Targets(allies, ())
