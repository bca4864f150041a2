"""Who is asking. A route is the GM's alone unless it says that players may use it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.params import PathParameter, SkipValidation

from feldsher.core.commands import Action
from feldsher.core.options import Options
from feldsher.core.parsing import line
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import ONLY_THE_GM, Forbidden, Viewer
from feldsher.storage.repository import NO_CAMPAIGN
from feldsher.storage.store import Store
from feldsher.text import Lang
from feldsher.web import seats
from feldsher.web.routes.errors import NoKey, NotFound, language
from feldsher.web.schemas import Outcome
from feldsher.web.seats import Seat
from feldsher.web.server.state import ServerState

# SQLite's integers end somewhere past this.
LARGEST_ID = 10**12

Id = Annotated[int, PathParameter(ge=0, le=LARGEST_ID)]


@dataclass
class RequestContext:
    server: ServerState
    store: Store
    seat: Seat
    lang: Lang
    campaign_id: int
    # The address of this machine that the request came in by, which no header can change.
    address: str

    @property
    def viewer(self) -> Viewer:
        return self.seat.viewer

    @cached_property
    def campaign(self) -> Campaign:
        campaign = catalog.by_id(self.store, self.campaign_id) if 0 < self.campaign_id <= LARGEST_ID else None
        if campaign is None:
            raise NotFound(NO_CAMPAIGN)
        return campaign

    def perform(self, action: Action, request_id: str | None) -> Outcome:
        """For a change of rules, which only the GM makes and which asks for no dice."""
        record = self.campaign.perform(line.Request(action, Options()), key=self.seat.request_key(request_id))
        return Outcome(entry=record.describe(self.lang), repeated=record.repeated)


Context = NamedDependency[SkipValidation[RequestContext]]


async def admit(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    """Runs before a byte of the body is read. The key is in a header, which no other site can make a browser send."""
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    with connection.app.state.server.stores.lend() as store:
        seat = seats.find(store, key) if scheme.lower() == "bearer" else None
    if seat is None:
        raise NoKey
    connection.state.seat = seat
    theirs = connection.path_params.get("campaign", seat.campaign) == seat.campaign
    if not seat.gm and not (handler.opt.get("players") and theirs):
        raise Forbidden(ONLY_THE_GM)


async def context(request: Request[Any, Any, Any]) -> AsyncIterator[RequestContext]:
    server: ServerState = request.app.state.server
    campaign_id = request.path_params.get("campaign", 0)
    address, _ = request.scope["server"] or ("", 0)
    with server.stores.lend() as store:
        yield RequestContext(server, store, request.state.seat, language(request), campaign_id, address)
    server.screens.nudge()
