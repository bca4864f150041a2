"""Making, listing and reading campaigns."""

from typing import Any

from litestar.params import FromQuery, JSONBody

from feldsher.core.field_types import ANY_NAME
from feldsher.games import GAMES
from feldsher.house_rules import editing
from feldsher.house_rules.rulebook import default_world
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.text import Lang
from feldsher.web.routes.context import Context
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import CampaignChange, Listed, Me, NewCampaign
from feldsher.web.views.wording import view_of


def listed(campaign: Campaign, lang: Lang) -> Listed:
    system = campaign.system
    game = GAMES[system].say(lang) if system in GAMES else system
    return view_of(Listed, campaign, lang, game=game, entries=campaign.last(), put_away=catalog.is_put_away(campaign))


@route("GET /me", "campaigns", players=True)
def me(context: Context) -> Me:
    """Whose key this is"""
    chosen = catalog.chosen(context.store) if context.seat.gm else None
    return Me(
        gm=context.seat.gm, campaign=chosen.id if chosen else context.seat.campaign, character=context.seat.character
    )


@route("GET /campaigns", "campaigns")
def list_campaigns(context: Context) -> list[Listed]:
    """List the campaigns"""
    return [listed(campaign, context.lang) for campaign in catalog.listed(context.store)]


@route("POST /campaigns", "campaigns")
def create_campaign(context: Context, data: JSONBody[NewCampaign]) -> Listed:
    """Start a campaign
    It becomes the chosen one, as after `feldsher new`."""
    store, changes = context.store, editing.change_rules(default_world(data.system), data.settings).changes
    with store.writing():
        if data.demo:
            campaign = catalog.create_demo(store, data.name, data.system, context.lang, changes)
        else:
            campaign = catalog.create(store, data.name, data.system, changes)
        catalog.choose(campaign)
    return listed(campaign, context.lang)


@route("POST ~/use", "campaigns")
def use_campaign(context: Context) -> Listed:
    """Choose the campaign that a terminal and a new GM screen open"""
    catalog.choose(context.campaign)
    return listed(context.campaign, context.lang)


@route("PATCH ~", "campaigns")
def change_campaign(context: Context, data: JSONBody[CampaignChange]) -> Listed:
    """Rename a campaign, put it away or bring it back"""
    with context.store.writing():
        campaign = context.campaign if data.name is None else catalog.rename(context.campaign, data.name)
        if data.put_away is not None:
            catalog.put_away(campaign, data.put_away)
    return listed(campaign, context.lang)


@route("DELETE ~", "campaigns")
def delete_campaign(context: Context) -> None:
    """Delete a campaign, with its links and chats
    It stays in the backups."""
    catalog.delete(context.campaign)


@route("DELETE ~/news", "page")
def clear_news(context: Context) -> None:
    """The GM has read what a migration changed"""
    context.campaign.clear_news()


@route("GET ~", "campaigns", players=True)
def show(context: Context, name: FromQuery[str | None] = None) -> dict[str, Any]:
    """The whole state, or one sheet
    The JSON of `feldsher show --json`."""
    known = name and ANY_NAME.read(name, context.campaign.world(context.viewer))
    return context.campaign.describe(context.lang, context.viewer, known or None)
