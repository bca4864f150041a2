"""From a request's JSON to a command."""

from collections.abc import Sequence
from typing import TypeVar

from feldsher.core.commands import Action, Command
from feldsher.core.parsing.line import Request, build, find_verb, split, unknown_verb
from feldsher.core.world import World
from feldsher.play.campaign import NOT_AN_ACTION, Campaign
from feldsher.play.corrections import to_try
from feldsher.play.lines.commands import Amend, Redo, Undo
from feldsher.play.permissions import Viewer
from feldsher.text import Malformed, Refusal, Text
from feldsher.web.schemas import Fields, Order

C = TypeVar("C", bound=Command)

ONE_OR_THE_OTHER = Text(
    "Give either a line, or an action with its fields.", "Нужна либо строка команды, либо действие с полями."
)


def read(campaign: Campaign, viewer: Viewer, sent: Order) -> Request:
    if sent.line and sent.line.strip() and not (sent.action or sent.fields or sent.amend):
        return campaign.read(split(sent.line), viewer)
    if sent.line or not sent.action:
        raise Malformed(ONE_OR_THE_OTHER)
    commands: Sequence[type[Command]] = [*(each for each in campaign.game.actions if each.typed), Undo, Redo]
    request = build(named(sent.action, commands), as_typed(sent.fields), world_for(campaign, viewer, sent.amend))
    if sent.amend is None:
        return request
    return Request(Amend(entry=sent.amend, words=(), action=action_in(request)), request.options)


def named(verb: str, commands: Sequence[type[C]]) -> type[C]:
    found = find_verb([verb], commands)
    if found is None:
        raise unknown_verb(verb, commands)
    return found[0]


def as_typed(fields: Fields) -> dict[str, list[str]]:
    return {
        key: [str(each) for each in (given if isinstance(given, list) else [given])] for key, given in fields.items()
    }


def world_for(campaign: Campaign, viewer: Viewer, amend: int | None) -> World:
    """The world that an action would be played in."""
    if amend is None:
        return campaign.world(viewer)
    viewer.check_gm()
    return campaign.world_before(amend)


def action_in(request: Request) -> Action:
    action = request.command.action if isinstance(request.command, Amend) else request.command
    if not isinstance(action, Action):
        raise Refusal(NOT_AN_ACTION, verb=request.command.verb.name)
    return action


def action_to_try(campaign: Campaign, viewer: Viewer, sent: Order) -> tuple[World, Action, Request]:
    """An action that the viewer has a right to, and the world to try it in."""
    request = read(campaign, viewer, sent)
    campaign.check(request, viewer)
    request = to_try(campaign, request, viewer)
    return campaign.world(viewer), action_in(request), request
