"""Reading the log."""

from typing import Annotated, Any

from litestar.params import QueryParameter
from msgspec import Struct

from feldsher.chat.conversation import announcing
from feldsher.core.field_types import ANY_NAME
from feldsher.core.parsing.line import split
from feldsher.play.lines.reading import read_line
from feldsher.play.recap import PartyRecap, recap
from feldsher.play.records import Record
from feldsher.web import requests
from feldsher.web.routes.context import LARGEST_ID, Context, Id, RequestContext
from feldsher.web.routes.declaring import route
from feldsher.web.views.forms import AmendmentView, fields_in, form
from feldsher.web.views.log import EntryView, entry_view

Count = Annotated[int, QueryParameter(ge=1, le=200)]
Before = Annotated[int | None, QueryParameter(ge=1, le=LARGEST_ID, description="Only entries before this one.")]
Of = Annotated[str | None, QueryParameter(max_length=200, description="Only entries about this character or thing.")]


class RecapSent(Struct):
    chats: int
    said: str


def _records(context: RequestContext, count: int, before: int | None, of: str | None) -> list[Record]:
    name = ANY_NAME.read(of, context.campaign.world(context.viewer)) if of else None
    return context.campaign.log(context.viewer, count, before, of=name)


@route("GET ~/log", "log", players=True)
def read_log(context: Context, count: Count = 20, before: Before = None, of: Of = None) -> list[dict[str, Any]]:
    """The latest entries, oldest first"""
    return [record.describe(context.lang) for record in _records(context, count, before, of)]


@route("GET ~/log/{entry:int}", "log", players=True)
def read_entry(context: Context, entry: Id) -> dict[str, Any]:
    """One entry, with every roll"""
    return context.campaign.entry(entry, context.viewer).describe(context.lang)


@route("GET ~/story", "page", players=True)
def read_story(context: Context, count: Count = 20, before: Before = None, of: Of = None) -> list[EntryView]:
    """The log as the page draws it
    A single entry comes unabridged."""
    aloud = context.campaign.world(context.viewer).overview().aloud
    records = (each if context.seat.gm else each.for_players_pages() for each in _records(context, count, before, of))
    return [entry_view(each, aloud, context.lang, count == 1) for each in records]


@route("GET ~/log/{entry:int}/form", "page")
def amendment_form(context: Context, entry: Id) -> AmendmentView:
    """An entry's action as a filled form, with the options that there were at the time"""
    world = context.campaign.world_before(entry)
    request = read_line(split(context.campaign.entry(entry).line.en), world, context.campaign.commands, ())
    action = requests.action_in(request).spelt_in_full(world.state)
    points = None
    for prompt in world.overview().prompts:
        # One that was built up from offers is built again from the start.
        if type(prompt.draft) is type(action) and prompt.draft and prompt.who in context.campaign.entry(entry).involves:
            action, points = prompt.draft, prompt.points
    fields = fields_in(action, context.lang) | ({"force": ["yes"]} if request.options.force else {})
    return AmendmentView(form=form(type(action), world, context.lang), fields=fields, points=points)


@route("GET ~/recap", "log", players=True)
def read_recap(context: Context) -> PartyRecap:
    """Who is hurt, what hinders them and what mends when
    It holds only what players may see, whoever asks."""
    return recap(context.campaign.world(), context.lang)


@route("POST ~/recap", "log")
def send_recap(context: Context) -> RecapSent:
    """Have the bots post the recap in the campaign's chats"""
    return RecapSent(announcing.send_recap(context.campaign), announcing.SENT.say(context.lang))
