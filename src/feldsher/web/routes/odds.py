"""The chances of an action, and the lab's questions."""

from typing import Annotated, Any

from litestar import Response
from litestar.params import JSONBody, QueryParameter

from feldsher import odds
from feldsher.game.line import split
from feldsher.text import Lang
from feldsher.web import reckoning
from feldsher.web.forms import form
from feldsher.web.orders import fields_in
from feldsher.web.routes.declaring import route
from feldsher.web.shapes import Order, Question
from feldsher.web.visits import Visit

Format = Annotated[
    reckoning.Format,
    QueryParameter(description="`exact` is the JSON of `--odds --json`. `drawn` is for the page, and may change."),
]
Quick = Annotated[bool, QueryParameter(description="No advice, and a refusal unless the answer comes at once.")]


@route("POST ~/chances", "odds", players=True)
async def chances(visit: Visit, data: JSONBody[Order], format: Format = "exact", quick: Quick = False) -> Response[Any]:
    """The exact chances of what an action would do"""
    return _as(format, await visit.room.reckoner.ask(visit, reckoning.chances, data, format, quick, quick=quick))


@route("GET ~/questions", "odds", players=True)
def list_questions(visit: Visit) -> list[dict[str, Any]]:
    """The lab's questions for this game, each with its fields"""
    world = visit.campaign.world(visit.viewer)
    questions = (question for question in odds.QUESTIONS if question.game == world.game.key)
    return [form(each, world, visit.lang) | {"filled": _example(each, visit.lang)} for each in questions]


@route("POST ~/questions", "odds", players=True)
async def ask_question(visit: Visit, data: JSONBody[Question], format: Format = "exact") -> Response[Any]:
    """Answer a question under this campaign's house rules"""
    return _as(format, await visit.room.reckoner.ask(visit, reckoning.answer, data, format))


def _example(question: type[odds.Question], lang: Lang) -> dict[str, list[str]]:
    """Its first example, so that a form starts with an answer beside it."""
    _, *words = split(question.verb.examples.en.partition("\n")[0])
    return fields_in(odds.read_question(words).question, lang)


def _as(format: reckoning.Format, written: Any) -> Response[Any]:
    return Response(written.encode("utf-8-sig"), media_type="text/csv") if format == "csv" else Response(written)
