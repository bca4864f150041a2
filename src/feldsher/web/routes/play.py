"""Playing actions, and following the table."""

from typing import Annotated, Any

from anyio.to_thread import run_sync
from litestar import Request as HttpRequest
from litestar.params import FromPath, JSONBody, QueryParameter
from litestar.response import Stream
from msgspec.structs import replace

from feldsher.campaign.commands import Help, Log, Show
from feldsher.campaign.completing import Completion, completions
from feldsher.campaign.records import Record
from feldsher.game.commands import Action
from feldsher.game.line import LONGEST, Request, find_verb, split
from feldsher.game.options import ASK
from feldsher.text import fold
from feldsher.web import orders, previews, reckoning
from feldsher.web.errors import Risky
from feldsher.web.forms import forms
from feldsher.web.rolls import Waiting
from feldsher.web.routes.declaring import route
from feldsher.web.screens import Screen
from feldsher.web.shapes import Answer, Order, Outcome, Play, WantedRoll
from feldsher.web.visits import Visit, Visitor

Line = Annotated[str, QueryParameter(max_length=LONGEST)]


@route("GET ~/actions", "play", players=True)
def list_actions(visit: Visit) -> list[dict[str, Any]]:
    """The actions, each with its fields and their options"""
    return forms(visit.campaign.world(visit.viewer), visit.seat.gm, visit.lang)


@route("POST ~/actions", "play", players=True)
async def play(visit: Visit, data: JSONBody[Play]) -> Outcome:
    """Play an action, or undo, redo or amend"""
    request, in_danger = await run_sync(_read, visit, data)
    if in_danger and (risks := await visit.room.reckoner.ask(visit, reckoning.risks, data, quick=True)):
        raise Risky(risks)
    return _outcome(visit, await run_sync(_perform, visit, data, request))


@route("GET ~/rolls", "play", players=True)
def list_rolls(visit: Visit) -> list[WantedRoll]:
    """The rolls that you are asked for"""
    waiting = visit.room.rolls.wanted_of(visit.campaign.id, visit.seat)
    return [each.shown_to(visit.seat, visit.lang) for each in waiting]


@route("POST ~/rolls/{roll:str}", "play", players=True)
def answer_roll(visit: Visit, roll: FromPath[str], data: JSONBody[Answer]) -> Outcome:
    """Say what came up"""
    return _outcome(visit, visit.room.rolls.answer(visit.campaign, visit.seat, roll, data.step, data.answer))


@route("DELETE ~/rolls/{roll:str}", "play", players=True)
def cancel_roll(visit: Visit, roll: FromPath[str]) -> None:
    """Give up your own action that waits for dice"""
    visit.room.rolls.cancel(visit.campaign, visit.seat, roll)


@route("POST ~/preview", "page", players=True)
def preview(visit: Visit, data: JSONBody[Order]) -> dict[str, Any]:
    """What an action comes to before its first roll"""
    world, action, request = orders.trial(visit.campaign, visit.viewer, data)
    return previews.preview(world, action, request.options.force, visit.seat.gm, visit.lang)


@route("GET ~/completions", "page", players=True)
def complete(visit: Visit, line: Line = "") -> list[Completion]:
    """What could come next in a half-typed line"""
    return completions(line, visit.campaign.world(visit.viewer), visit.campaign.commands, visit.lang)


@route("GET ~/reading", "page", players=True)
def read_line(visit: Visit, line: Line = "") -> dict[str, Any]:
    """What a typed line asks to look at, if it is not one to play"""
    first, *rest = split(line) or ["help"]
    if fold(first) in ("odds", "шансы"):
        return {"look": "question", "at": line.strip()[len(first) :]}
    request = visit.campaign.read([first, *rest], visit.viewer)
    match request.command:
        case Show(name=name):
            return {"look": "sheet", "at": name}
        case Log(entry=entry):
            return {"look": "log", "at": entry}
        case Help(topic=topic):
            found = find_verb(split(topic or ""), visit.campaign.commands)
            return {"look": "help", "at": found and found[0].verb.name.en}
    return {"look": "chances" if request.options.odds else None, "at": line}


@route("GET ~/events", "page", players=True, media_type="text/event-stream")
async def follow(visit: Visit, request: HttpRequest[Any, Any, Any]) -> Stream:
    """Server-sent events: the whole view, then each part of it that changes"""
    address, _ = request.scope["server"] or ("", 0)
    screen = Screen(visit.seat.key, visit.campaign.id, visit.lang, address)
    return Stream(visit.room.screens.follow(screen), media_type="text/event-stream")


def _read(visit: Visitor, data: Play) -> tuple[Request, bool]:
    """The request, and whether it is a wait to ask about first."""
    visit.check_seated()
    request = orders.read(visit.campaign, visit.viewer, data)
    request = Request(request.command, replace(request.options, force=request.options.force or data.force))
    visit.campaign.check(request, visit.viewer)
    if not (isinstance(request.command, Action) and request.command.waits) or data.yes or request.options.yes:
        return request, False
    world = visit.campaign.world(visit.viewer)
    return request, bool(world.game.in_danger(world.rules, world.state))


def _perform(visit: Visitor, data: Play, request: Request) -> Record | Waiting:
    key, options = visit.once(data.id), request.options
    if options.dice == ASK or (data.ask != "nobody" and options.dice is None):
        everyone = options.dice == ASK or data.ask == "everyone"
        return visit.room.rolls.begin(visit.campaign, visit.seat, request, key, everyone)
    return visit.campaign.perform(request, visit.viewer, key=key)


def _outcome(visit: Visitor, result: Record | Waiting | None) -> Outcome:
    if isinstance(result, Record):
        return Outcome(entry=result.describe(visit.lang), repeated=result.repeated)
    return Outcome(roll=result.shown_to(visit.seat, visit.lang) if result else None)
