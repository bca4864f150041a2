"""Effects as buttons: those to put on a character, those to take off, and the circumstances of a roll."""

from contextlib import suppress
from typing import Any

from feldsher.core.cards import Card, Choice
from feldsher.core.commands import Action
from feldsher.core.effects.definitions import name_of
from feldsher.core.effects.fields import EFFECT, GiveEffect
from feldsher.core.parsing.line import build
from feldsher.core.world import Game, World
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.text import Refusal, Text


def giving(game: Game[Any, Any]) -> type[GiveEffect] | None:
    """The game's `effect`, if it has one."""
    return next((action for action in game.actions if issubclass(action, GiveEffect)), None)


def to_give(world: World, name: str) -> list[Choice]:
    """The likeliest first."""
    if (action := giving(world.game)) is None:
        return []
    return [Choice(Text(term.en, term.ru), action(name=name, key=term.key)) for term in EFFECT.options(world)]


def to_lift(world: World, card: Card) -> list[Choice]:
    choices = []
    for detail in card.details:
        for shortcut in detail.shortcuts if detail.key == "effect" else ():
            lift = build(shortcut.action, {key: [value] for key, value in shortcut.given.items()}, world).command
            choices += [Choice(detail.title, lift)] if isinstance(lift, Action) else []
    return choices


def circumstances(world: World, action: Action, forced: bool) -> dict[str, Text]:
    """By key, what `using` names and what else would change the action if it did.

    The action is played through on trial dice, since a roll after the first may have some too.
    """
    if not hasattr(action, "using"):
        return {}
    dice = RecordedDice(Digital(0), forced)
    with suppress(Refusal):
        action.apply(dice, world)
    effects = world.rules.effects
    return {key: name_of(effects, key) for key in effects if key in dice.offered or key in action.using}
