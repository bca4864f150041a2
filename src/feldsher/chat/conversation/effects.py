"""Buttons for effects: putting one on or taking it off, and counting a circumstance."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from feldsher.chat.conversation.context import Audience, Button, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.messages import drawing
from feldsher.chat.messages.markup import MOST_BUTTONS, Line
from feldsher.core.cards import Card, Choice
from feldsher.core.effects import choosing
from feldsher.core.effects.definitions import name_of
from feldsher.core.parsing.line import find_verb, split
from feldsher.core.world import World
from feldsher.play.campaign import Campaign
from feldsher.play.lines.reading import read_line
from feldsher.play.permissions import NOT_YOURS, Forbidden
from feldsher.play.records import Record
from feldsher.play.visibility import is_hidden
from feldsher.storage.repository import plain
from feldsher.text import Refusal, Text, fold

# A phone shows about this many buttons at once.
LIKELY = 10

EFFECTS_OF = Text("{name}: effect…", "{name}: эффект…")
OFF = Text("✕ {effect}", "✕ {effect}")
OTHERS = Text("Others…", "Другие…")
WHICH = Text(
    "Which effect? To say how long, type it: /effect {name} … --lasts 1h",
    "Какой эффект? Свой срок можно указать в строке: /эффект {name} … длится 1ч",
)
COUNT = Text("↻ Count: {circumstance}", "↻ Учесть: {circumstance}")


def opening(world: World, cards: Sequence[Card], most: int = MOST_BUTTONS) -> list[Button]:
    """A button for each living character that lists effects. There are none if they would be more than `most`."""
    action = choosing.giving(world.game)
    names = [card.name for card in cards if card.status.key != "dead"]
    if action is None or len(names) > most:
        return []
    return [(EFFECTS_OF.format(name=name), ChatRequest(words=(action.verb.name.en, name))) for name in names]


def lifting(world: World, card: Card) -> list[Button]:
    return [(OFF.format(effect=each.label), _button(each)) for each in choosing.to_lift(world, card)]


def choose(context: Context, asked: ChatRequest) -> bool:
    """Answer an `effect` that names no effect with a list of them. False if it is any other request."""
    action = choosing.giving(context.campaign.game) if context.at else None
    if not (found := find_verb(asked.words, [action] if action else [])):
        return False
    viewer = context.viewer
    world, typed = context.campaign.world(viewer), " ".join(found[1]) or viewer.character or ""
    card = next((each for each in world.overview().cards if fold(each.name) == fold(typed)), None)
    if card is None:
        return False
    if not viewer.gm and card.name != viewer.character:
        raise Forbidden(NOT_YOURS)
    first, given = asked.pieces or 0, choosing.to_give(world, card.name)
    buttons = [] if first else lifting(world, card)[: MOST_BUTTONS - LIKELY - 1]
    until = first + (MOST_BUTTONS - 1 if first else LIKELY)
    buttons += [(each.label, _button(each)) for each in given[first:until]]
    if len(given) > until:
        buttons.append((OTHERS, ChatRequest(words=asked.words, pieces=until)))
    to: Audience = "asker" if is_hidden(world, card.name) else "here"
    lines: list[Line] = [drawing.standing(card), [WHICH.format(name=card.name)]]
    context.ask(f"effect {context.event.person.id}", lines, buttons, to, rewrites=first > 0)
    return True


def counting(campaign: Campaign, record: Record) -> Iterator[Button]:
    """For each circumstance that this record offers to count. Each amends it, which only the GM may: it can reroll."""
    offered = dict.fromkeys(note.offer for note in record.notes if note.offer)
    if record.kind != "action" or not offered:
        return
    before, line = campaign.world_before(record.number), split(campaign.entry(record.number).line.en)
    with suppress(Refusal):
        using = getattr(read_line(line, before, campaign.commands, ()).command, "using", None)
        for key in offered:
            if using is not None and key not in using:
                label = COUNT.format(circumstance=name_of(before.rules.effects, key))
                yield label, ChatRequest(words=("amend", str(record.number), *line, f"--using={key}"), at=record.number)


def _button(choice: Choice) -> ChatRequest:
    return ChatRequest(action=(choice.action.verb.name.en, plain(choice.action)))
