"""The party at a glance, in terms that any front end can draw without knowing a rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from feldsher.text import Term, Text, Tone

if TYPE_CHECKING:
    from feldsher.game.commands import Action


class Meter(Struct, frozen=True):
    value: int
    most: int
    extra: int = 0


class Box(Struct, frozen=True):
    # None in an empty box.
    mark: Term | None
    sign: str
    # None for the last box, where nothing can be rolled.
    penalty: int | None


class Fact(Struct, frozen=True):
    key: str
    text: Text
    tone: Tone = "plain"
    # How much is left of a countdown.
    meter: Meter | None = None


class Detail(Struct, frozen=True):
    """An injury, a complication or a stay: something with a title and a few lines under it."""

    key: str
    title: Text
    lines: tuple[Fact, ...] = ()


class Card(Struct, frozen=True, kw_only=True):
    name: str
    about: Text
    status: Term
    # The meter or the boxes in words.
    health: Text
    hurt: bool
    hidden: bool
    meter: Meter | None = None
    boxes: tuple[Box, ...] = ()
    facts: tuple[Fact, ...] = ()
    details: tuple[Detail, ...] = ()
    sheet: tuple[Text, ...] = ()
    # Whether a player might claim this character: not a monster.
    playable: bool = True


class Choice(Struct, frozen=True):
    label: Text
    action: Action
    price: int | None = None


class Prompt(Struct, frozen=True):
    """Something that waits for a decision."""

    key: str
    who: str
    text: Text
    choices: tuple[Choice, ...] = ()
    # An action to build up from its `offers`, where the choices are only the likeliest of many.
    draft: Action | None = None
    # True if play cannot go on until it is settled.
    blocks: bool = False


class Overview(Struct, frozen=True, kw_only=True):
    cards: tuple[Card, ...]
    prompts: tuple[Prompt, ...] = ()
    facts: tuple[Fact, ...] = ()
    # Things that are not characters, by name.
    things: tuple[Detail, ...] = ()
    order: tuple[str, ...] = ()
    turn: str | None = None
