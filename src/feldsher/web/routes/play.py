"""Playing actions, and following the table."""

from functools import partial
from typing import Annotated

from anyio import from_thread
from anyio.to_thread import run_sync
from litestar.params import FromPath, JSONBody, QueryParameter
from litestar.response import Stream

from feldsher import odds
from feldsher.core.field_types import NAME
from feldsher.core.parsing.line import LONGEST
from feldsher.core.targets import Aims
from feldsher.play import flow
from feldsher.play.corrections import Correction
from feldsher.play.lines.completion import Completion, completions
from feldsher.web import playing, preferences, requests
from feldsher.web.routes.context import LARGEST_ID, Context
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import Answer, Body, Order, Outcome, Play
from feldsher.web.server.streams import Screen
from feldsher.web.views import lines, previews
from feldsher.web.views.forms import FormView, forms
from feldsher.web.views.lab import FoeView, foes_in
from feldsher.web.views.rolls import WantedRoll, roll_view
from feldsher.web.views.sheets import SheetValues, sheet_values
from feldsher.web.views.targets import TargetsView, targets_view

Line = Annotated[str, QueryParameter(max_length=LONGEST)]
Before = Annotated[int | None, QueryParameter(ge=1, le=LARGEST_ID)]


class WhoRolls(Body):
    ask: preferences.Ask


@route("GET ~/actions", "play", players=True)
def list_actions(context: Context) -> list[FormView]:
    """The actions, each with its fields and their options"""
    return forms(context.campaign.world(context.viewer), context.seat.gm, context.lang)


@route("POST ~/actions", "play", players=True)
async def play(context: Context, data: JSONBody[Play]) -> Outcome:
    """Play an action, or undo, redo or amend"""
    ask = partial(context.server.odds_pool.ask, context.seat.id, odds.risks, quick=True)
    return await run_sync(
        playing.play, context.campaign, context.seat, data, context.lang, partial(from_thread.run, ask)
    )


@route("GET ~/rolls", "play", players=True)
def list_rolls(context: Context) -> list[WantedRoll]:
    """The rolls that you are asked for"""
    campaign, seat = context.campaign, context.seat
    left = (each for each in flow.awaited_by(campaign, seat.sender) if seat.gm and each.left_to_the_gm)
    asked = *flow.asked_of(campaign, seat.sender), *left
    world = campaign.world(context.viewer)
    return [roll_view(each, seat, context.lang, world) for each in asked if not each.want.question]


@route("GET ~/choices", "play", players=True)
def list_choices(context: Context) -> list[WantedRoll]:
    """The choices that you can make, each answered as a roll is"""
    campaign, seat = context.campaign, context.seat
    asked = *flow.asked_of(campaign, seat.sender), *(flow.awaited_by(campaign, seat.sender) if seat.gm else ())
    return [roll_view(each, seat, context.lang, campaign.world(seat.viewer)) for each in asked if each.want.question]


@route("POST ~/rolls/{roll:str}", "play", players=True)
def answer_roll(context: Context, roll: FromPath[str], data: JSONBody[Answer]) -> Outcome:
    """Say what came up"""
    result = flow.answer(context.campaign, context.seat.sender, roll, data.step, data.answer)
    return playing.outcome(context.campaign, result, context.seat, context.lang)


@route("DELETE ~/rolls/{roll:str}", "play", players=True)
def cancel_roll(context: Context, roll: FromPath[str]) -> None:
    """Give up your own action that waits for dice"""
    flow.cancel(context.campaign, context.seat.sender, roll)


@route("PUT ~/dice", "page")
def choose_who_rolls(context: Context, data: JSONBody[WhoRolls]) -> None:
    """Whose rolls the pages ask for, whoever starts the action"""
    preferences.choose_who_rolls(context.campaign, data.ask)


@route("POST ~/preview", "page", players=True)
def preview(context: Context, data: JSONBody[Order]) -> previews.PreviewView:
    """What an action comes to before its first roll"""
    world, action, request = requests.action_to_try(context.campaign, context.viewer, data)
    if isinstance(action, Correction):
        return previews.of_correction(world, action, request.options, context.lang)
    return previews.preview(world, action, request.options.force, context.seat.gm, context.lang)


@route("GET ~/sheet-values", "page")
def read_sheet_values(context: Context, action: Line, name: Line, before: Before = None) -> SheetValues:
    """What a character's sheet holds in the fields of an action, now or before an entry"""
    world = requests.world_for(context.campaign, context.viewer, before)
    return sheet_values(requests.named(action, world.game.actions), world, NAME.read(name, world), context.lang)


@route("POST ~/targets", "page", players=True)
def list_targets(context: Context, data: JSONBody[Order], attacker: Line = "") -> TargetsView:
    """Whom to offer as the target of this character's attack or spell"""
    world, aiming = context.campaign.world(context.viewer), None
    if issubclass(requests.named(data.action or "", world.game.actions), Aims):
        _, action, _ = requests.action_to_try(context.campaign, context.viewer, data)
        aiming = action.aiming(world.rules, world.state) if isinstance(action, Aims) else None
    return targets_view(world, attacker, aiming, context.lang)


@route("GET ~/foes", "page")
def list_foes(context: Context, summon: Line) -> list[FoeView]:
    """The living monsters by group, each with the kind that this action would summon by its name"""
    world = context.campaign.world()
    return foes_in(world, requests.named(summon, world.game.actions))


@route("GET ~/completions", "page", players=True)
def complete(context: Context, line: Line = "") -> list[Completion]:
    """What could come next in a half-typed line"""
    return completions(line, context.campaign.world(context.viewer), context.campaign.commands, context.lang)


@route("GET ~/reading", "page", players=True)
def read_line(context: Context, line: Line = "") -> lines.Reading | None:
    """What a typed line asks to look at, if it is not one to play"""
    return playing.reading(context.campaign, context.viewer, line, context.lang)


@route("GET ~/events", "page", players=True, media_type="text/event-stream")
async def follow(context: Context) -> Stream:
    """Server-sent events: the whole view, then each part of it that changes"""
    screen = Screen(context.seat.key, context.campaign.id, context.lang, context.address)
    return Stream(context.server.screens.follow(screen), media_type="text/event-stream")
