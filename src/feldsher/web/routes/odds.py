"""The chances of an action, and the lab's questions."""

from typing import Annotated, Any

from anyio.to_thread import run_sync
from litestar import Response
from litestar.params import JSONBody, QueryParameter

from feldsher import odds
from feldsher.core.parsing.line import split
from feldsher.core.world import World
from feldsher.play.campaign import Campaign
from feldsher.web import requests
from feldsher.web.routes.context import Context
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import Order, Question
from feldsher.web.server import odds_jobs
from feldsher.web.views.forms import QuestionView
from feldsher.web.views.lab import ProgressView, question_view

Format = Annotated[
    odds_jobs.Format,
    QueryParameter(description="`exact` is the JSON of `--odds --json`. `drawn` is for the page, and may change."),
]
Ticket = Annotated[
    str, QueryParameter(max_length=100, description="Any name for this request, by which to follow it or stop it.")
]
Quick = Annotated[bool, QueryParameter(description="No advice, and a refusal unless the answer comes at once.")]


@route("POST ~/chances", "odds", players=True)
async def chances(
    context: Context, data: JSONBody[Order], format: Format = "exact", quick: Quick = False
) -> Response[Any]:
    """The exact chances of what an action would do"""
    world, action, request = await run_sync(requests.action_to_try, context.campaign, context.viewer, data)
    given = world, action, request.options, quick, context.lang, format
    return _as(format, await context.server.odds_pool.ask(context.seat.id, odds_jobs.chances, *given, quick=quick))


@route("GET ~/questions", "odds", players=True)
def list_questions(context: Context) -> list[QuestionView]:
    """The lab's questions for this game, each with its fields"""
    world, gm = context.campaign.world(context.viewer), context.viewer.gm
    questions = (each for each in odds.questions() if each.game == world.game.key and (gm or not each.of_log))
    return [question_view(each, world, context.lang) for each in questions]


@route("POST ~/questions", "odds", players=True)
async def ask_question(
    context: Context, data: JSONBody[Question], format: Format = "exact", ticket: Ticket = ""
) -> Response[Any]:
    """Answer a question under this campaign's house rules"""
    pool, seat = context.server.odds_pool, context.seat.id
    with pool.watched(seat, ticket) as progress:
        world = await run_sync(_world_for, context, data)
        return _as(format, await pool.ask(seat, odds_jobs.answer, world, data, context.lang, format, progress))


@route("GET ~/questions/progress", "page", players=True)
async def question_progress(context: Context, ticket: Ticket = "") -> ProgressView:
    """How far one's own question has come"""
    return ProgressView(context.server.odds_pool.percent_done(context.seat.id, ticket))


@route("POST ~/questions/stop", "page", players=True)
async def stop_question(context: Context, ticket: Ticket = "") -> None:
    """Stop working out one's own question"""
    context.server.odds_pool.stop(context.seat.id, ticket)


def _world_for(context: Context, asked: Question) -> World:
    if asked.line is not None and asked.question is None:
        of_log = odds.find_question(split(asked.line))[0].of_log
    else:
        of_log = asked.question is not None and requests.named(asked.question, list(odds.questions())).of_log
    return (odds.world_with_log if of_log else Campaign.world)(context.campaign, context.viewer)


def _as(format: odds_jobs.Format, written: Any) -> Response[Any]:
    return Response(written.encode("utf-8-sig"), media_type="text/csv") if format == "csv" else Response(written)
