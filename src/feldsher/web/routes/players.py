"""Players' links, and letting their phones in."""

import segno
from litestar.params import FromQuery, JSONBody
from msgspec import Struct

from feldsher.campaign import codes
from feldsher.web import seats
from feldsher.web.network import HOME, Network
from feldsher.web.routes.declaring import route
from feldsher.web.seats import Seat
from feldsher.web.shapes import Body, Casting, Claim, Me, Player
from feldsher.web.visits import Id, Visit, Visitor


class Link(Struct):
    url: str
    # An SVG image, as a data: address.
    qr: str


class Reach(Struct):
    lan: bool
    addresses: list[str]


class Opening(Body):
    lan: bool


class ChatCode(Struct):
    code: str
    minutes: int


@route("GET ~/players", "players")
def list_players(visit: Visit) -> list[Player]:
    """The players' keys"""
    return [_player(seat) for seat in seats.players(visit.campaign)]


@route("POST ~/players", "players")
def invite_player(visit: Visit, data: JSONBody[Casting]) -> Player:
    """Make a key for a player"""
    return _player(seats.invite(visit.campaign, data.character))


@route("PUT ~/players/{player:int}", "players")
def recast_player(visit: Visit, player: Id, data: JSONBody[Casting]) -> Player:
    """Give a player another character, or let them choose again"""
    seat = seats.assign(visit.campaign, player, data.character)
    visit.room.rolls.forget(seat.id)
    return _player(seat)


@route("DELETE ~/players/{player:int}", "players")
def revoke_player(visit: Visit, player: Id) -> None:
    """Revoke a player's key"""
    seats.revoke(visit.campaign, player)
    visit.room.rolls.forget(player)


@route("POST ~/claim", "players", players=True)
def claim_character(visit: Visit, data: JSONBody[Claim]) -> Me:
    """Claim a character for this player's key, once"""
    seat = seats.claim(visit.campaign, visit.seat.id, data.character)
    return Me(gm=False, campaign=seat.campaign, character=seat.character)


@route("GET ~/players/{player:int}/link", "page")
def player_link(visit: Visit, player: Id, address: FromQuery[str] = "") -> Link:
    """A player's link and its QR code"""
    return _link(visit, address, f"player#key={seats.player(visit.campaign, player).key}")


@route("GET ~/link", "page")
def own_link(visit: Visit, address: FromQuery[str] = "") -> Link:
    """The GM's own, for another device"""
    return _link(visit, address, f"#key={visit.seat.key}&campaign={visit.campaign.id}")


@route("GET /network", "page")
async def read_network(visit: Visit) -> Reach:
    """Whether phones can reach the table"""
    return _reach(visit.room.network)


@route("PUT /network", "page")
async def set_network(visit: Visit, data: JSONBody[Opening]) -> Reach:
    """Let phones in, as `--lan` does, or shut them out"""
    if data.lan:
        await visit.room.network.open_lan()
    else:
        visit.room.screens.hang_up(but=HOME)
        await visit.room.network.close_lan()
    return _reach(visit.room.network)


@route("POST ~/chat-code", "players")
def issue_chat_code(visit: Visit) -> ChatCode:
    """A one-time code that binds the campaign to a chat"""
    return ChatCode(codes.issue(visit.campaign), codes.MINUTES)


def _link(visit: Visitor, address: str, page: str) -> Link:
    """A key stands after the #, so a browser never sends it as part of an address."""
    network = visit.room.network
    host = address if address in network.addresses else [*network.addresses, HOME][0]
    url = f"http://{host}:{network.port}/{page}&lang={visit.lang}"
    return Link(url, segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True))


def _player(seat: Seat) -> Player:
    return Player(id=seat.id, character=seat.character, key=seat.key)


def _reach(network: Network) -> Reach:
    return Reach(bool(network.addresses), network.addresses)
