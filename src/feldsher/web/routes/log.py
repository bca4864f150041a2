"""Reading the log."""

from typing import Annotated, Any

from litestar.params import QueryParameter

from feldsher.campaign.reading import read_line
from feldsher.game.line import split
from feldsher.web import orders
from feldsher.web.forms import form
from feldsher.web.routes.declaring import route
from feldsher.web.views import entry_view
from feldsher.web.visits import LARGEST_ID, Id, Visit

Count = Annotated[int, QueryParameter(ge=1, le=200)]
Before = Annotated[int | None, QueryParameter(ge=1, le=LARGEST_ID, description="Only entries before this one.")]


@route("GET ~/log", "log", players=True)
def read_log(visit: Visit, count: Count = 20, before: Before = None) -> list[dict[str, Any]]:
    """The latest entries, oldest first"""
    return [record.describe(visit.lang) for record in visit.campaign.log(visit.viewer, count, before)]


@route("GET ~/log/{entry:int}", "log", players=True)
def read_entry(visit: Visit, entry: Id) -> dict[str, Any]:
    """One entry, with every roll"""
    return visit.campaign.entry(entry, visit.viewer).describe(visit.lang)


@route("GET ~/story", "page", players=True)
def read_story(visit: Visit, count: Count = 20, before: Before = None) -> list[dict[str, Any]]:
    """The log as the page draws it
    A single entry comes unabridged."""
    aloud = visit.campaign.world(visit.viewer).overview().aloud
    return [entry_view(each, aloud, visit.lang, count == 1) for each in visit.campaign.log(visit.viewer, count, before)]


@route("GET ~/log/{entry:int}/form", "page")
def amendment_form(visit: Visit, entry: Id) -> dict[str, Any]:
    """An entry's action as a filled form, with the options that there were at the time"""
    world = visit.campaign.world_before(entry)
    request = read_line(split(visit.campaign.entry(entry).line.en), world, visit.campaign.commands, ())
    action = orders.action_in(request)
    points = None
    for prompt in world.overview().prompts:
        # One that was built up from offers is built again from the start.
        if type(prompt.draft) is type(action) and prompt.draft and prompt.who in visit.campaign.entry(entry).involves:
            action, points = prompt.draft, prompt.points
    fields = orders.fields_in(action, visit.lang) | ({"force": ["yes"]} if request.options.force else {})
    return {"form": form(type(action), world, visit.lang), "fields": fields, "points": points}
