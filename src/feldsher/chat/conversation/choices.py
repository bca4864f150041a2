"""Prompts as buttons, and whether a button is still valid."""

from collections.abc import Iterable, Iterator

import msgspec

from feldsher.chat.conversation.context import Audience, Button, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.messages import drawing
from feldsher.core.cards import Prompt
from feldsher.core.commands import Action
from feldsher.core.world import World
from feldsher.play.campaign import Stale
from feldsher.play.visibility import is_hidden
from feldsher.storage.repository import plain
from feldsher.text import Text, joined

# A prompt's button outlasts this many entries about other characters.
MOST_BETWEEN = 50

OUT_OF_DATE = Text(
    "That button is out of date, so nothing was done. /show has the present choices.",
    "Эта кнопка устарела, поэтому ничего не сделано. Свежие кнопки выводит /показать.",
)
BY_PIECES = Text("Choose one by one…", "Выбрать по одному…")
ONE_MORE = Text("+ {what} ({price})", "+ {what} ({price})")
CHOSEN = Text("So far: ", "Пока получается: ")
DONE = Text("✓ Done", "✓ Готово")
AFRESH = Text("Start again", "Заново")


def buttons(prompts: Iterable[Prompt], at: int) -> Iterator[Button]:
    for prompt in prompts:
        for choice in prompt.choices:
            yield joined([prompt.who, choice.label], ": "), _button(choice.action, prompt, at)
        if prompt.draft:
            yield joined([prompt.who, BY_PIECES], ": "), _button(prompt.draft, prompt, at, pieces=0)


def action_of(asked: ChatRequest, world: World) -> Action:
    verb, fields = asked.action or (None, None)
    for action in world.game.actions:
        if action.verb.name.en == verb:
            return msgspec.convert(fields, action)
    raise Stale(OUT_OF_DATE)


def check_fresh(context: Context, asked: ChatRequest) -> None:
    """Three players can each answer their own prompt from one message, but none of them twice."""
    if asked.at is None:
        return
    campaign = context.campaign
    # By what the presser sees, or a button that had gone stale would tell of a hidden entry.
    if not campaign.moved_on(asked.at, context.viewer):
        return
    since = campaign.log(context.viewer, MOST_BETWEEN + 1, after=asked.at)
    if asked.about is None or not 0 < len(since) <= MOST_BETWEEN or any(asked.about in each.involves for each in since):
        raise Stale(OUT_OF_DATE)
    _prompt(campaign.world(context.viewer), asked)


def build_up(context: Context, asked: ChatRequest, draft: Action) -> None:
    """Show an action that is bought piece by piece, with a priced button for each thing that could be added."""
    world, at = context.campaign.world(context.viewer), context.campaign.last()
    prompt, pieces = _prompt(world, asked), asked.pieces or 0
    offered = [
        (ONE_MORE.format(what=offer.label, price=offer.price), _button(offer.action, prompt, at, pieces + 1))
        for offer in draft.offers(world.rules, world.state)
    ]
    offered += [(DONE, _button(draft, prompt, at))]
    if prompt.draft and draft != prompt.draft:
        offered += [(AFRESH, _button(prompt.draft, prompt, at, pieces + 1))]
    to: Audience = "asker" if is_hidden(world, prompt.who) else "here"
    context.say([drawing.due(prompt), [CHOSEN, (draft.line(world), "bold")]], offered, to, rewrites=pieces > 0)


def _prompt(world: World, asked: ChatRequest) -> Prompt:
    """The prompt that a button was made for, if it is still open."""
    action = action_of(asked, world)
    for prompt in world.overview().prompts:
        offered = type(prompt.draft) is type(action) or action in (choice.action for choice in prompt.choices)
        if prompt.who == asked.about and offered:
            return prompt
    raise Stale(OUT_OF_DATE)


def _button(action: Action, prompt: Prompt, at: int, pieces: int | None = None) -> ChatRequest:
    return ChatRequest(action=(action.verb.name.en, plain(action)), at=at, about=prompt.who, pieces=pieces)
