"""The GM's and the players' links, and letting phones in."""

import segno
from litestar.params import FromQuery, JSONBody
from msgspec import Struct

from feldsher.play import codes
from feldsher.text import Refusal, Text
from feldsher.web import preferences, seats
from feldsher.web.routes.context import Context, Id, RequestContext
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import Body, Casting, Claim, Me, Player
from feldsher.web.seats import Seat
from feldsher.web.server.network import HOME

OWN_WAY_IN = Text(
    "This device would be shut out too. Do it on the computer where Feldsher is running.",
    "Это устройство тоже потеряет доступ. Закройте стол с компьютера, на котором запущен Фельдшер.",
)


class Key(Struct):
    key: str


class Link(Struct):
    url: str
    # An SVG image, as a data: address.
    qr: str


class Reach(Struct):
    addresses: list[str]


class Opening(Body):
    lan: bool


class ChatCode(Struct):
    code: str
    minutes: int


@route("GET ~/players", "players")
def list_players(context: Context) -> list[Player]:
    """The players' keys"""
    return [_player(seat) for seat in seats.players(context.campaign)]


@route("POST ~/players", "players")
def invite_player(context: Context, data: JSONBody[Casting]) -> Player:
    """Make a key for a player"""
    return _player(seats.invite(context.campaign, data.character))


@route("PUT ~/players/{player:int}", "players")
def recast_player(context: Context, player: Id, data: JSONBody[Casting]) -> Player:
    """Give a player another character, or let them choose again"""
    return _player(seats.assign(context.campaign, player, data.character))


@route("DELETE ~/players/{player:int}", "players")
def revoke_player(context: Context, player: Id) -> None:
    """Revoke a player's key"""
    seats.revoke(context.campaign, player)


@route("POST /key", "players")
def renew_key(context: Context) -> Key:
    """Replace the GM's key, which revokes the one that asked"""
    return Key(seats.renew_gm(context.store).key)


@route("POST ~/claim", "players", players=True)
def claim_character(context: Context, data: JSONBody[Claim]) -> Me:
    """Claim a character for this player's key, once"""
    seat = seats.claim(context.campaign, context.seat.id, data.character)
    return Me(gm=False, campaign=seat.campaign, character=seat.character)


@route("GET ~/players/{player:int}/link", "page")
def player_link(context: Context, player: Id, address: FromQuery[str] = "") -> Link:
    """A player's link and its QR code"""
    return _link(context, address, f"player#key={seats.player(context.campaign, player).key}")


@route("GET ~/link", "page")
def own_link(context: Context, address: FromQuery[str] = "") -> Link:
    """The GM's own, for another device"""
    return _link(context, address, f"#key={context.seat.key}&campaign={context.campaign.id}")


@route("PUT /network", "page")
async def set_network(context: Context, data: JSONBody[Opening]) -> Reach:
    """Let phones in, as `--lan` does, or shut them out"""
    network = context.server.network
    if data.lan:
        await network.open_lan()
    elif context.address != HOME:
        raise Refusal(OWN_WAY_IN)
    else:
        context.server.screens.hang_up(but=HOME)
        await network.close_lan()
    preferences.keep_open_addresses(context.store, network.addresses)
    return Reach(network.addresses)


@route("POST ~/chat-code", "players")
def issue_chat_code(context: Context) -> ChatCode:
    """A one-time code that binds the campaign to a chat"""
    return ChatCode(codes.issue(context.campaign), codes.MINUTES)


def _link(context: RequestContext, address: str, page: str) -> Link:
    """A key stands after the #, so a browser never sends it as part of an address."""
    network = context.server.network
    host = address if address in network.addresses else [*network.addresses, HOME][0]
    url = f"http://{host}:{network.port}/{page}&lang={context.lang}"
    return Link(url, segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True))


def _player(seat: Seat) -> Player:
    return Player(id=seat.id, character=seat.character, key=seat.key)
