"""Making, listing and reading campaigns."""

from typing import Any

from litestar.params import FromQuery, JSONBody

from feldsher import files
from feldsher.campaign import shelf
from feldsher.campaign.door import Campaign
from feldsher.campaign.rulebook import default_world
from feldsher.game.kinds import ANY_NAME
from feldsher.games import GAMES
from feldsher.text import Lang
from feldsher.web.routes.declaring import route
from feldsher.web.shapes import Listed, Me, NewCampaign
from feldsher.web.visits import Visit


def listed(campaign: Campaign, lang: Lang) -> Listed:
    system = campaign.system
    game = GAMES[system].say(lang) if system in GAMES else system
    return Listed(id=campaign.id, name=campaign.name, system=system, game=game, entries=campaign.last())


@route("GET /me", "campaigns", players=True)
def me(visit: Visit) -> Me:
    """Whose key this is"""
    chosen = shelf.chosen(visit.store) if visit.seat.gm else None
    return Me(gm=visit.seat.gm, campaign=chosen.id if chosen else visit.seat.campaign, character=visit.seat.character)


@route("GET /campaigns", "campaigns")
def list_campaigns(visit: Visit) -> list[Listed]:
    """List the campaigns"""
    return [listed(campaign, visit.lang) for campaign in shelf.listed(visit.store)]


@route("POST /campaigns", "campaigns")
def create_campaign(visit: Visit, data: JSONBody[NewCampaign]) -> Listed:
    """Start a campaign
    It becomes the chosen one, as after `feldsher new`."""
    changes = files.change_rules(default_world(data.system), data.settings).changes
    with visit.store.writing():
        if data.demo:
            campaign = shelf.create_demo(visit.store, data.name, data.system, visit.lang, changes)
        else:
            campaign = shelf.create(visit.store, data.name, data.system, changes)
        shelf.choose(campaign)
    return listed(campaign, visit.lang)


@route("POST ~/use", "campaigns")
def use_campaign(visit: Visit) -> Listed:
    """Choose the campaign that a terminal and a new GM screen open"""
    shelf.choose(visit.campaign)
    return listed(visit.campaign, visit.lang)


@route("GET ~", "campaigns", players=True)
def show(visit: Visit, name: FromQuery[str | None] = None) -> dict[str, Any]:
    """The whole state, or one sheet
    The JSON of `feldsher show --json`."""
    known = name and ANY_NAME.read(name, visit.campaign.world(visit.viewer))
    return visit.campaign.describe(visit.lang, visit.viewer, known or None)
